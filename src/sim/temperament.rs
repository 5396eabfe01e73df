//! How one animal differs from the next, and how it calms down as a place becomes familiar.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::rodent::AgentId;
use crate::level::Params;

/// No animal is further than this many SDs from the average.
const MOST_UNUSUAL: f64 = 2.5;
/// The correlation of each trait with general activity: a fast mouse also pauses less, and ventures out more.
const WITH_ACTIVITY: [f64; 6] = [1.0, -0.7, 0.4, 0.0, 0.0, 0.0];

/// Each trait is in SDs from the average animal, so that a change of a parameter applies at once.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Temperament {
    arrived_s: f64,
    pace: f32,
    idleness: f32,
    boldness: f32,
    fidgeting: f32,
    girth: f32,
    excitability: f32,
}

impl Temperament {
    /// It has a generator of its own, so that animals that are all alike move as if it did not exist.
    pub(super) fn new(seed: u64, id: AgentId, arrived_s: f64) -> Self {
        let mut dice = Dice::new(!seed, id.0);
        let activity = dice.normal();
        let [pace, idleness, boldness, fidgeting, girth, excitability] = WITH_ACTIVITY.map(|shared| {
            let score = shared * activity + (1.0 - shared * shared).sqrt() * dice.normal();
            score.clamp(-MOST_UNUSUAL, MOST_UNUSUAL) as f32
        });
        Self { arrived_s, pace, idleness, boldness, fidgeting, girth, excitability }
    }

    /// 1 when it is put down, and fading to 0.
    fn novelty(&self, params: &Params, now_s: f64) -> f64 {
        let matters = params.novelty_unrest + params.novelty_speed > 0.0;
        if matters { libm::exp((self.arrived_s - now_s) / params.habituation_s) } else { 0.0 }
    }

    /// 1 once it knows the place.
    fn unrest(&self, params: &Params, now_s: f64) -> f64 {
        1.0 + params.novelty_unrest * self.novelty(params, now_s)
    }

    /// Its speed over that of an average animal.
    pub(super) fn pace_factor(&self, params: &Params) -> f64 {
        factor(self.pace, params.speed_spread)
    }

    pub(super) fn speed_m_s(&self, params: &Params, now_s: f64) -> f64 {
        let hurry = match self.novelty(params, now_s) {
            0.0 => 0.0,
            novelty => params.novelty_speed * factor(self.excitability, params.novelty_spread) * novelty,
        };
        params.speed_m_s * self.pace_factor(params) * (1.0 + hurry)
    }

    /// Its pauses over those of an average animal that knows the place.
    pub(super) fn patience(&self, params: &Params, now_s: f64) -> f64 {
        factor(self.idleness, params.pause_spread) / self.unrest(params, now_s)
    }

    pub(super) fn shuffle_share(&self, params: &Params, now_s: f64) -> f64 {
        params.shuffle_share * 2.0 / (1.0 + self.unrest(params, now_s))
    }

    /// The chance that a dart from a wall leads into the open.
    pub(super) fn leaving_share(&self, params: &Params, now_s: f64) -> f64 {
        let per_s = params.excursions_per_min / 60.0 * factor(self.boldness, params.excursion_spread);
        1.0 - libm::exp(-per_s * params.dart_s / self.unrest(params, now_s).sqrt())
    }

    /// Its wobble and sway over those of an average animal.
    pub(super) fn fidgeting(&self, params: &Params) -> f64 {
        factor(self.fidgeting, params.fidget_spread)
    }

    /// How much further from a wall it keeps than an average animal.
    pub(super) fn extra_gap_m(&self, params: &Params) -> f64 {
        f64::from(self.girth) * params.gap_spread * params.wall_gap_m
    }
}

/// Log-normal over animals, with a mean of 1.
fn factor(score: f32, spread: f64) -> f64 {
    libm::exp(spread * (f64::from(score) - spread / 2.0))
}
