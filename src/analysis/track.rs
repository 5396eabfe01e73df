//! One animal's places over time: as they were recorded, then cleaned and evenly spaced.

use crate::error::{Error, Result};
use crate::map::Point;

/// The jump limit is meant for video. Between rows further apart than this, it grows in proportion.
const VIDEO_INTERVAL_S: f64 = 0.1;
/// Times in files are rounded.
const SLACK_S: f64 = 1e-6;
const MAX_SAMPLES: f64 = 20e6;

/// Where an animal was found, in the level's metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    pub t_s: f64,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub name: String,
    /// Each is later than the last. Frames in which the animal was not found have none.
    pub fixes: Vec<Fix>,
    /// Whether it comes straight from a simulation, and so has no tracker's jumps to clean away.
    pub exact: bool,
}

/// How tracks are cleaned and cut into steps. The default is the method of the reference figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    /// Dropped from the start, while a tracker settles.
    pub skip_s: f64,
    /// A row further than this from the median of the five round it is a tracker's jump.
    pub jump_m: f64,
    /// The time between samples.
    pub step_s: f64,
    /// A longer gap is left empty, and a shorter one bridged by a straight line.
    pub max_gap_s: f64,
    /// A slower step is a pause.
    pub pause_m_s: f64,
}

impl Default for Method {
    fn default() -> Self {
        Self { skip_s: 0.5, jump_m: 0.03, step_s: 0.2, max_gap_s: 2.0, pause_m_s: 0.04 }
    }
}

/// Places at even times.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples {
    pub start_s: f64,
    pub step_s: f64,
    /// `None` in a long gap.
    pub places: Vec<Option<Point>>,
}

impl Track {
    pub fn duration_s(&self) -> f64 {
        self.fixes.last().map_or(0.0, |last| last.t_s - self.fixes[0].t_s)
    }

    /// On the straight line between two fixes, or at the nearer end of the track. It must have a fix.
    pub fn place_at(&self, t_s: f64) -> Point {
        let next = self.fixes.partition_point(|fix| fix.t_s <= t_s);
        let from = self.fixes[next.saturating_sub(1)];
        let to = self.fixes.get(next).filter(|_| next > 0);
        to.map_or(from.at, |to| from.at.lerp(to.at, (t_s - from.t_s) / (to.t_s - from.t_s)))
    }

    /// The usual time between its rows.
    pub fn interval_s(&self) -> f64 {
        let mut intervals_s: Vec<f64> = self.fixes.windows(2).map(|pair| pair[1].t_s - pair[0].t_s).collect();
        super::percentile(&mut intervals_s, 0.5)
    }
}

impl Method {
    /// Refuses tracks that together have too many samples to hold.
    pub fn check(&self, tracks: &[Track]) -> Result<()> {
        let total_s: f64 = tracks.iter().map(Track::duration_s).sum();
        if total_s / self.step_s > MAX_SAMPLES {
            let hours = total_s / 3600.0;
            return Err(Error::input(format!(
                "the tracks last {hours:.0} hours in all, which is past the limit of {} million steps; \
                 check that their times are seconds, or give a longer --step",
                MAX_SAMPLES / 1e6
            )));
        }
        Ok(())
    }

    /// The rows left without the start and the jumps.
    pub fn cleaned(&self, track: &Track) -> Vec<Fix> {
        if track.exact {
            return track.fixes.clone();
        }
        let settled = track.fixes.partition_point(|fix| fix.t_s < track.fixes[0].t_s + self.skip_s - SLACK_S);
        let rows = &track.fixes[settled..];
        let jump_m = self.jump_m * (track.interval_s() / VIDEO_INTERVAL_S).max(1.0);
        let is_sound = |&(index, fix): &(usize, &Fix)| {
            fix.at.distance(median_place(&rows[index.saturating_sub(2)..rows.len().min(index + 3)])) <= jump_m
        };
        rows.iter().enumerate().filter(is_sound).map(|(_, fix)| *fix).collect()
    }

    /// The rows of a track that was sampled slowly are not gaps.
    pub fn longest_bridged_s(&self, track: &Track) -> f64 {
        self.max_gap_s.max(1.5 * track.interval_s()) + SLACK_S
    }

    /// Cleans a track, and resamples it from the first row left.
    pub fn samples(&self, track: &Track) -> Samples {
        let fixes = self.cleaned(track);
        let (step_s, start_s) = (self.step_s, fixes.first().map_or(0.0, |fix| fix.t_s));
        let count = fixes.last().map_or(0, |last| ((last.t_s - start_s + SLACK_S) / step_s) as usize + 1);
        let max_gap_s = self.longest_bridged_s(track);
        let mut before = 0;
        let place = |sample: usize| {
            let t_s = start_s + sample as f64 * step_s;
            while fixes.get(before + 1).is_some_and(|next| next.t_s <= t_s + SLACK_S) {
                before += 1;
            }
            let from = fixes[before];
            match fixes.get(before + 1).filter(|_| t_s > from.t_s + SLACK_S) {
                None => Some(from.at),
                Some(to) if to.t_s - from.t_s > max_gap_s => None,
                Some(to) => Some(from.at.lerp(to.at, (t_s - from.t_s) / (to.t_s - from.t_s))),
            }
        };
        Samples { start_s, step_s, places: (0..count).map(place).collect() }
    }
}

/// Of at most five rows, coordinate by coordinate.
fn median_place(rows: &[Fix]) -> Point {
    Point::from([0, 1].map(|axis| {
        let mut values = [f64::INFINITY; 5];
        values.iter_mut().zip(rows).for_each(|(value, fix)| *value = fix.at[axis]);
        values.sort_unstable_by(f64::total_cmp);
        (values[(rows.len() - 1) / 2] + values[rows.len() / 2]) / 2.0
    }))
}

impl Samples {
    /// The displacement from each sample to the next, or `None` in a gap.
    pub fn steps(&self) -> impl Iterator<Item = Option<Point>> + Clone + '_ {
        self.places.windows(2).map(|pair| Some(pair[1]? - pair[0]?))
    }

    /// The time for which the animal was followed, without the gaps.
    pub fn tracked_s(&self) -> f64 {
        self.steps().flatten().count() as f64 * self.step_s
    }

    /// The changes of direction between successive moving steps, in degrees, anticlockwise positive.
    pub fn turns_deg(&self, pause_m_s: f64) -> impl Iterator<Item = f64> + '_ {
        let moving = self.steps().map(move |step| step.filter(|step| step.length() / self.step_s >= pause_m_s));
        moving.clone().zip(moving.skip(1)).filter_map(|(from, to)| {
            let (from, to) = from.zip(to)?;
            Some(libm::atan2(from.perp_dot(to), from.dot(to)).to_degrees())
        })
    }
}
