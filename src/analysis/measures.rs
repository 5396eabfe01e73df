//! All that is measured of one animal.

use super::figures::{mean, onsets};
use super::{Arena, Bands, Distribution, Figure, Figures, Method, Samples, Track};
use crate::error::{Error, Result};
use crate::level::{Level, Zone};
use crate::map::Point;

/// Animals that are summed up together.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub animals: Vec<Measures>,
}

#[derive(Clone, Debug)]
pub struct Measures {
    pub name: String,
    /// The rows that had a place, and those of them that cleaning dropped.
    pub rows: usize,
    pub dropped_rows: usize,
    pub samples: Samples,
    /// In the order of [`columns`].
    pub values: Vec<f64>,
    /// In the order of [`Distribution::ALL`].
    observations: [Vec<f64>; 5],
}

/// Beside the nine, in the order in which `Measures::of` lists them.
const FURTHER: [Figure; 12] = [
    Figure { column: "duration_s", label: "Time tracked (s)" },
    Figure { column: "distance_m", label: "Distance (m)" },
    Figure { column: "moving_speed_m_s", label: "Speed while moving (m/s)" },
    Figure { column: "wall_distance_m", label: "Mean distance to a wall (m)" },
    Figure { column: "centre_entries", label: "Centre entries" },
    Figure { column: "bouts", label: "Bouts" },
    Figure { column: "bout_mean_s", label: "Mean bout (s)" },
    Figure { column: "bout_mean_m", label: "Mean bout (m)" },
    Figure { column: "pauses", label: "Pauses" },
    Figure { column: "pause_mean_s", label: "Mean pause (s)" },
    Figure { column: "left_turn_share", label: "Share of turning to the left" },
    Figure { column: "gap_s", label: "Time lost in gaps (s)" },
];

/// The column and the label of each value of an animal in this level: the nine figures, some more, and the zones.
pub fn columns(level: &Level) -> Vec<(String, String)> {
    let fixed = Figures::ALL.iter().chain(&FURTHER).map(|figure| (figure.column.into(), figure.label.into()));
    let of_zone = |Zone { name, .. }: &Zone| {
        [
            (format!("zone_{name}_share"), format!("Zone {name}: share of time")),
            (format!("zone_{name}_entries"), format!("Zone {name}: entries")),
        ]
    };
    fixed.chain(level.zones.iter().flat_map(of_zone)).collect()
}

impl Group {
    /// Leaves out, with a remark, any animal that was not followed for a whole step.
    pub fn measure(
        name: &str,
        tracks: &[Track],
        level: &Level,
        (method, bands): (Method, Bands),
        remarks: &mut Vec<String>,
    ) -> Result<Self> {
        method.check(tracks)?;
        let slowest_s = tracks.iter().map(Track::interval_s).fold(0.0, f64::max);
        if slowest_s > 1.25 * method.step_s {
            remarks.push(format!(
                "some rows are {slowest_s:.2} s apart, more than a step of {} s, so speeds and turns come out too low; \
                 compare only tracks that were sampled alike",
                method.step_s
            ));
        }
        let arena = Arena { map: level.map(), bands };
        let animals = tracks.iter().map(|track| Measures::of(track, &arena, &level.zones, &method));
        let (animals, brief): (Vec<_>, Vec<_>) = animals.partition(|animal| animal.samples.tracked_s() > 0.0);
        if animals.is_empty() {
            return Err(Error::input(format!(
                "no animal is left for a whole step of {} s, once its first {} s and its jumps are dropped; \
                 check the times, --skip and --jump",
                method.step_s, method.skip_s
            )));
        }
        if let Some(first) = brief.first() {
            remarks.push(format!("animals too brief to measure are left out: {}, such as {}", brief.len(), first.name));
        }
        let is_jumpy = |animal: &&Measures| animal.rows > 100 && 5 * animal.dropped_rows > animal.rows;
        remarks.extend(animals.iter().filter(is_jumpy).take(5).map(|Measures { name, rows, dropped_rows, .. }| {
            format!("cleaning dropped {dropped_rows} of the {rows} rows of {name}; check the scale, --skip and --jump")
        }));
        Ok(Self { name: name.into(), animals })
    }

    /// Each animal's value in one of the [`columns`].
    pub fn column(&self, index: usize) -> impl Iterator<Item = f64> + '_ {
        self.animals.iter().map(move |animal| animal.values.get(index).copied().unwrap_or(f64::NAN))
    }
}

impl Measures {
    fn of(track: &Track, arena: &Arena, zones: &[Zone], method: &Method) -> Self {
        let samples = method.samples(track);
        let (step_s, duration_s) = (samples.step_s, samples.tracked_s());
        let figures = Figures::of(&samples, arena, method.pause_m_s);
        let walls_m: Vec<f64> = samples.places.iter().flatten().map(|&at| arena.wall_distance_m(at)).collect();
        let speeds: Vec<Option<f64>> = samples.steps().map(|step| step.map(|step| step.length() / step_s)).collect();
        let moves = |speed_m_s: &Option<f64>| speed_m_s.map(|speed_m_s| speed_m_s >= method.pause_m_s);
        let spells_s = |moving: bool| {
            let spells = speeds.chunk_by(|a, b| moves(a) == moves(b)).filter(|spell| moves(&spell[0]) == Some(moving));
            Vec::from_iter(spells.map(|spell| spell.len() as f64 * step_s))
        };
        let (bouts_s, pauses_s) = (spells_s(true), spells_s(false));
        let speeds_m_s: Vec<f64> = speeds.into_iter().flatten().collect();
        let moving_m_s = || speeds_m_s.iter().copied().filter(|speed_m_s| *speed_m_s >= method.pause_m_s);
        let turns_deg: Vec<f64> = samples.turns_deg(method.pause_m_s).collect();
        let turned_deg = |part: fn(f64) -> f64| turns_deg.iter().copied().map(part).sum::<f64>();
        let further = [
            duration_s,
            speeds_m_s.iter().sum::<f64>() * step_s,
            mean(moving_m_s()),
            mean(walls_m.iter().copied()),
            (figures.centre_entries_min * duration_s / 60.0).round(),
            bouts_s.len() as f64,
            mean(bouts_s.iter().copied()),
            moving_m_s().sum::<f64>() * step_s / bouts_s.len() as f64,
            pauses_s.len() as f64,
            mean(pauses_s.iter().copied()),
            turned_deg(|turn_deg| turn_deg.max(0.0)) / turned_deg(f64::abs),
            samples.steps().filter(Option::is_none).count() as f64 * step_s,
        ];
        let in_zone = |zone: &Zone| {
            let inside = samples.places.iter().map(|at| at.map(|at: Point| zone.shape.contains(arena.on_map(at))));
            [mean(inside.clone().flatten().map(f64::from)), onsets(inside)]
        };
        Self {
            name: track.name.clone(),
            rows: track.fixes.len(),
            dropped_rows: track.fixes.len() - method.cleaned(track).len(),
            values: figures.values().into_iter().chain(further).chain(zones.iter().flat_map(in_zone)).collect(),
            observations: [walls_m, speeds_m_s, bouts_s, pauses_s, turns_deg],
            samples,
        }
    }

    pub fn observations(&self, of: Distribution) -> &[f64] {
        &self.observations[of as usize]
    }
}
