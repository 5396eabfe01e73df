//! Real animals, played back from their tracks on a run's clock. They are white, and the run does not know of them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::mouse::{self, Coat};
use super::{Canvas, Colour, Frame, Heat, Overlay, Overlays, Pixel, TRAIL_S, View, overlays, theme};
use crate::analysis::{Fix, Method, Track};
use crate::map::{Map, Point};

pub const MOST_REPLAYED: usize = 100;
const FUR: Colour = Colour::rgb([255, 255, 255]);
const TRAIL: Colour = Colour::rgb([96, 100, 110]);
/// A track has no heading, so the body points away from hips that are dragged this far behind its middle.
const HIPS_M: f64 = 0.025;

/// In a file it is each animal's name with its times and places as one text, which keeps a sidecar short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<(String, String)>", try_from = "Vec<(String, String)>")]
pub struct Replay(Vec<Replayed>);

#[derive(Clone, Debug, PartialEq)]
struct Replayed {
    track: Track,
    /// At each fix.
    facings: Vec<Point>,
    max_gap_s: f64,
}

impl Replay {
    /// Cleans the first tracks, and starts each file's clock at 0.
    pub fn of(tracks: &[Track]) -> Self {
        let file = |track: &Track| track.name.split('/').next().unwrap_or_default().to_owned();
        let mut starts_s = HashMap::new();
        let tracks = tracks.iter().filter(|track| !track.fixes.is_empty()).take(MOST_REPLAYED);
        for track in tracks.clone() {
            let start_s = starts_s.entry(file(track)).or_insert(f64::MAX);
            *start_s = track.fixes[0].t_s.min(*start_s);
        }
        let replayed = |track: &Track| {
            let start_s = starts_s[&file(track)];
            let tidy =
                |fix: Fix| Fix { t_s: ((fix.t_s - start_s) * 1e6).round() / 1e6, at: crate::level::tidy(fix.at) };
            Replayed::new(track.name.clone(), Method::default().cleaned(track).into_iter().map(tidy).collect())
        };
        Self(tracks.map(replayed).collect())
    }

    /// The name and the place of each animal that was in sight of its tracker then.
    pub fn places(&self, t_s: f64) -> impl Iterator<Item = (&str, Point)> {
        self.0.iter().filter_map(move |animal| Some((animal.track.name.as_str(), animal.pose(t_s)?.0)))
    }

    /// Where they have spent their time up to `t_s`.
    pub(super) fn heat(&self, map: &Map, t_s: f64) -> Heat {
        let (mut heat, on_map) = (Heat::new(map), |fix: Fix| fix.at.clamp(Point::ZERO, map.size_m()));
        for animal in &self.0 {
            let legs = animal.between(0.0, t_s).windows(2).filter(|leg| leg[1].t_s - leg[0].t_s <= animal.max_gap_s);
            legs.for_each(|leg| heat.add(on_map(leg[0]), on_map(leg[1]), leg[1].t_s - leg[0].t_s));
        }
        heat
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, frame: &Frame, view: &View, shown: &Overlays) {
        let (t_s, level) = (frame.t_s, &frame.level);
        let length_px = mouse::drawn_length_px(canvas, view, level.params.body_length_m, self.0.len());
        let poses = Vec::from_iter(self.0.iter().filter_map(|animal| Some((animal, animal.pose(t_s)?))));
        for (animal, (at, _)) in poses.iter().filter(|_| shown.contains(&Overlay::Trails)) {
            let past = animal.between(t_s - TRAIL_S, t_s);
            let unbroken = past.chunk_by(|from, to| to.t_s - from.t_s <= animal.max_gap_s).next_back();
            let places = unbroken.unwrap_or_default().iter().map(|fix| fix.at).chain([*at]);
            overlays::trail(canvas, view, &Vec::from_iter(places), TRAIL, overlays::TRAIL_PARTS);
        }
        for (animal, (at, facing)) in poses {
            let pixel = view.pixel(at);
            let pose = mouse::among_walls(view, &level.map, at, facing, length_px, 0.0);
            mouse::body(canvas, &pose, Coat::plain(FUR));
            let fits_on_its_back = canvas.text_width(11.0, &animal.track.name) < 0.3 * length_px;
            let below = Pixel::Y * (0.45 * length_px + 10.0 * canvas.scale);
            let name_at = pixel + if fits_on_its_back { mouse::on_screen(facing) * -0.12 * length_px } else { below };
            canvas.tag(name_at, 11.0, &animal.track.name, theme::INK);
        }
    }
}

impl Replayed {
    fn new(name: String, fixes: Vec<Fix>) -> Self {
        let start = fixes.first().map_or(Point::ZERO, |fix| fix.at);
        let first_move = fixes.iter().map(|fix| fix.at - start).find(|moved| moved.length() > HIPS_M);
        let mut facing = first_move.unwrap_or(Point::X).normalize_or(Point::X);
        let mut hips = start - facing * HIPS_M;
        let drag = |fix: &Fix| {
            facing = (fix.at - hips).normalize_or(facing);
            hips = fix.at - facing * HIPS_M;
            facing
        };
        let facings = fixes.iter().map(drag).collect();
        let track = Track { name, fixes, exact: true };
        Self { max_gap_s: Method::default().longest_bridged_s(&track), track, facings }
    }

    fn between(&self, from_s: f64, to_s: f64) -> &[Fix] {
        let fixes = &self.track.fixes;
        let end = fixes.partition_point(|fix| fix.t_s <= to_s);
        &fixes[fixes[..end].partition_point(|fix| fix.t_s < from_s)..end]
    }

    /// Its place and the way that it faces; `None` in a long gap, and after its end.
    fn pose(&self, t_s: f64) -> Option<(Point, Point)> {
        let fixes = &self.track.fixes;
        let next = fixes.partition_point(|fix| fix.t_s < t_s);
        let (to, last) = (fixes.get(next)?, next.saturating_sub(1));
        // It waits at its first place while its tracker settles.
        let span_s = to.t_s - fixes[last].t_s.min(t_s);
        let share = if next == 0 { 1.0 } else { 1.0 - (to.t_s - t_s) / span_s };
        let facing = self.facings[last].lerp(self.facings[next], share).normalize_or(self.facings[next]);
        (span_s <= self.max_gap_s).then(|| (fixes[last].at.lerp(to.at, share), facing))
    }
}

impl From<Replay> for Vec<(String, String)> {
    fn from(replay: Replay) -> Self {
        let text = |fixes: &[Fix]| fixes.iter().map(|Fix { t_s, at }| format!("{t_s} {} {} ", at.x, at.y)).collect();
        replay.0.iter().map(|animal| (animal.track.name.clone(), text(&animal.track.fixes))).collect()
    }
}

impl TryFrom<Vec<(String, String)>> for Replay {
    type Error = &'static str;

    fn try_from(animals: Vec<(String, String)>) -> Result<Self, Self::Error> {
        let replayed = |(name, text): (String, String)| {
            let number = |word: &str| word.parse().ok().filter(|number: &f64| number.abs() < 1e30);
            let numbers: Vec<f64> = text.split_whitespace().map(number).collect::<Option<_>>()?;
            let (rows, []) = numbers.as_chunks() else { return None };
            let fixes = Vec::from_iter(rows.iter().map(|&[t_s, x, y]| Fix { t_s, at: Point::new(x, y) }));
            fixes.is_sorted_by(|a, b| a.t_s <= b.t_s).then(|| Replayed::new(name, fixes))
        };
        let animals = animals.into_iter().take(MOST_REPLAYED).map(replayed).collect::<Option<_>>();
        animals.map(Self).ok_or("a real animal's track is damaged")
    }
}
