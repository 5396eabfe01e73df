//! The parameters that are estimated, and what is believed of each before any track is seen.

use super::profile::{EARLY_HURRY, PAUSE_SHARE, RESTING_GAP, TOP_SPEED, TURN, WALL_SHARE};
use crate::level::params::Param;

/// A parameter of the average mouse. It is estimated as a score, which is 0 at `usual` and has an SD of 1 beforehand.
pub(super) struct Unknown {
    pub(super) name: &'static str,
    usual: f64,
    /// The SD of its logarithm or, for a share, of its log odds.
    doubt: f64,
}

const fn unknown(name: &'static str, usual: f64, doubt: f64) -> Unknown {
    Unknown { name, usual, doubt }
}

pub(super) const UNKNOWNS: &[Unknown] = &[
    unknown("speed_m_s", 0.25, 0.5),
    unknown("wall_gap_m", 0.025, 0.3),
    unknown("running_gap_m", 0.01, 0.6),
    unknown("look_ahead_s", 0.25, 0.6),
    unknown("wobble_deg", 6.0, 0.6),
    unknown("dart_s", 1.5, 0.5),
    unknown("speed_up_s", 0.15, 0.5),
    unknown("pause_s", 0.5, 0.6),
    unknown("shuffle_share", 0.5, 0.9),
    unknown("corner_stop_share", 0.3, 0.9),
    unknown("corner_s", 1.5, 0.6),
    unknown("turn_back_share", 0.1, 0.9),
    unknown("excursions_per_min", 20.0, 0.8),
    unknown("excursion_m", 0.4, 0.5),
    unknown("excursion_deg", 50.0, 0.3),
    unknown("novelty_speed", 0.3, 0.8),
    unknown("novelty_unrest", 1.0, 0.9),
    unknown("habituation_s", 90.0, 0.5),
    unknown("sway_m", 0.004, 0.9),
    unknown("tracker_noise_m", 0.0003, 0.8),
];

/// A difference between mice. It is as large as makes simulated mice differ in one number as much as the real ones do.
pub(super) struct Spread {
    pub(super) name: &'static str,
    pub(super) usual: f64,
    /// The parameters that differ.
    pub(super) scales: &'static [&'static str],
    /// The place of that number in a profile.
    pub(super) marker: usize,
}

pub(super) const SPREADS: &[Spread] = &[
    Spread { name: "speed_spread", usual: 0.2, scales: &["speed_m_s"], marker: TOP_SPEED },
    Spread { name: "pause_spread", usual: 0.1, scales: &["pause_s", "corner_s"], marker: PAUSE_SHARE },
    Spread { name: "excursion_spread", usual: 0.3, scales: &["excursions_per_min"], marker: WALL_SHARE },
    Spread { name: "fidget_spread", usual: 0.3, scales: &["wobble_deg", "sway_m"], marker: TURN },
    Spread { name: "gap_spread", usual: 0.1, scales: &["wall_gap_m"], marker: RESTING_GAP },
    Spread { name: "novelty_spread", usual: 0.3, scales: &["novelty_speed"], marker: EARLY_HURRY },
];

pub(super) fn param(name: &str) -> &'static Param {
    Param::named(name).expect("every unknown is a parameter")
}

impl Unknown {
    pub(super) fn value(&self, score: f64) -> f64 {
        let scaled = self.usual * libm::exp(score * self.doubt);
        let value = if self.name.ends_with("_share") { scaled / (scaled + 1.0 - self.usual) } else { scaled };
        let range = param(self.name).range();
        value.clamp(*range.start(), *range.end())
    }

    /// A slope against its score, as one against its logarithm.
    pub(super) fn per_logarithm(&self, slope: f64) -> f64 {
        slope / self.doubt
    }
}
