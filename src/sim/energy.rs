//! An animal's reserve, counted in grams of food. Living burns it, and meals make it up.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::rodent::{Breeding, Rodent};
use crate::level::species::Traits;
use crate::units::DAY_S;

// Daily needs, as shares of an adult's.
const JUVENILE_NEED: f64 = 0.7;
const PREGNANT_NEED: f64 = 1.2;
const NEED_FOR_EACH_PUP: f64 = 0.25;
/// A juvenile's reserve, as a share of an adult's.
const JUVENILE_RESERVE: f64 = 0.4;
/// Below this share of its reserve an animal feeds more often and looks for new food, and a female does not breed.
const UNDERFED: f64 = 0.8;
/// Below this share a mother has no milk.
const DRY: f64 = 0.4;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Energy {
    /// Of a full reserve.
    pub(super) share: f64,
    as_of_s: f64,
    pub(super) eaten_g: f64,
}

fn reserve_share(rodent: &Rodent) -> f64 {
    if rodent.breeding == Breeding::Immature { JUVENILE_RESERVE } else { 1.0 }
}

impl Energy {
    pub(super) fn full(now_s: f64) -> Self {
        Self { share: 1.0, as_of_s: now_s, eaten_g: 0.0 }
    }

    /// A pup lives on its mother's reserve.
    pub(super) fn burn(&mut self, rodent: &Rodent, traits: &Traits, now_s: f64) {
        let own_need = match rodent.breeding {
            Breeding::Pup => 0.0,
            Breeding::Immature => JUVENILE_NEED,
            Breeding::Pregnant { .. } | Breeding::InLabour => PREGNANT_NEED,
            _ => 1.0,
        };
        if traits.food_g_d > 0.0 {
            let need = own_need + NEED_FOR_EACH_PUP * f64::from(rodent.pups);
            self.share -= need * (now_s - self.as_of_s) / DAY_S / (traits.starvation_d * reserve_share(rodent));
        }
        self.as_of_s = now_s;
    }

    /// Eats as much of what is offered as it has room for, and returns that.
    pub(super) fn eat(&mut self, rodent: &Rodent, traits: &Traits, offered_g: f64, now_s: f64) -> f64 {
        self.burn(rodent, traits, now_s);
        let full_g = traits.food_g_d * traits.starvation_d * reserve_share(rodent);
        let meal_g = offered_g.min((1.0 - self.share) * full_g);
        if meal_g > 0.0 {
            self.share += meal_g / full_g;
            self.eaten_g += meal_g;
        }
        meal_g.max(0.0)
    }

    pub(super) fn is_underfed(&self) -> bool {
        self.share < UNDERFED
    }

    pub(super) fn has_milk(&self) -> bool {
        self.share >= DRY
    }
}
