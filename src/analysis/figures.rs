//! The nine figures by which an open-field test is summed up.

use super::{Arena, Samples, Whereabouts};

/// What a column of figures is.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Its name in a table.
    pub column: &'static str,
    /// Its name for a reader, with its unit.
    pub label: &'static str,
}

/// A figure is NaN if the track has nothing to measure it by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub speed_m_s: f64,
    pub speed_p95_m_s: f64,
    pub wall_share: f64,
    pub corner_share: f64,
    pub centre_share: f64,
    pub centre_entries_min: f64,
    pub pause_share: f64,
    pub pauses_min: f64,
    pub turn_deg: f64,
}

impl Figures {
    /// In the order of [`Self::values`].
    pub const ALL: [Figure; 9] = [
        Figure { column: "speed_m_s", label: "Mean speed (m/s)" },
        Figure { column: "speed_p95_m_s", label: "Speed, 95th percentile (m/s)" },
        Figure { column: "wall_share", label: "Share of time by a wall" },
        Figure { column: "corner_share", label: "Share of time in corners" },
        Figure { column: "centre_share", label: "Share of time in the centre" },
        Figure { column: "centre_entries_min", label: "Centre entries a minute" },
        Figure { column: "pause_share", label: "Share of time paused" },
        Figure { column: "pauses_min", label: "Pauses a minute" },
        Figure { column: "turn_deg", label: "Mean turn (degrees)" },
    ];

    /// A step slower than `pause_m_s` is a pause.
    pub fn of(samples: &Samples, arena: &Arena, pause_m_s: f64) -> Self {
        let places: Vec<_> = samples.places.iter().map(|at| at.map(|at| arena.whereabouts(at))).collect();
        let share = |test: fn(&Whereabouts) -> bool| mean(places.iter().flatten().map(|place| test(place).into()));
        let speeds_m_s = samples.steps().map(|step| step.map(|step| step.length() / samples.step_s));
        let paused = speeds_m_s.clone().map(|speed_m_s| speed_m_s.map(|speed_m_s| speed_m_s < pause_m_s));
        let mut speeds_m_s: Vec<f64> = speeds_m_s.flatten().collect();
        let minutes = speeds_m_s.len() as f64 * samples.step_s / 60.0;
        Self {
            speed_m_s: mean(speeds_m_s.iter().copied()),
            speed_p95_m_s: percentile(&mut speeds_m_s, 0.95),
            wall_share: share(|place| place.by_wall),
            corner_share: share(|place| place.in_corner),
            centre_share: share(|place| place.in_centre),
            centre_entries_min: onsets(places.iter().map(|place| place.map(|place| place.in_centre))) / minutes,
            pause_share: mean(paused.clone().flatten().map(f64::from)),
            pauses_min: onsets(paused) / minutes,
            turn_deg: mean(samples.turns_deg(pause_m_s).map(f64::abs)),
        }
    }

    pub fn values(&self) -> [f64; 9] {
        [
            self.speed_m_s,
            self.speed_p95_m_s,
            self.wall_share,
            self.corner_share,
            self.centre_share,
            self.centre_entries_min,
            self.pause_share,
            self.pauses_min,
            self.turn_deg,
        ]
    }
}

/// How often a state is seen to begin. Being in it at the start, or after a gap, does not count.
pub(super) fn onsets(states: impl Iterator<Item = Option<bool>>) -> f64 {
    let count = |(count, last), state| (count + u32::from(last == Some(false) && state == Some(true)), state);
    f64::from(states.fold((0, None), count).0)
}

/// NaN for no values.
pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The value below which `share` of them lie, interpolated as R and NumPy do; NaN for none. It reorders them.
pub fn percentile(values: &mut [f64], share: f64) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let rank = share * (values.len() - 1) as f64;
    let (_, &mut low, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    low + (above.iter().copied().reduce(f64::min).unwrap_or(low) - low) * rank.fract()
}
