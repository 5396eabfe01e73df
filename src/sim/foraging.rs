//! Optimal foraging among remembered patches. A mouse keeps to a patch until it pays less than its average meal, and
//! then chooses another by affinity, expected yield and distance.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::dice::Dice;
use super::drive::Drive;
use super::event::EventKind;
use super::journey::{self, Errand};
use super::motion::{Halt, Motion};
use super::rare::Blank;
use super::whole::{One, Surroundings};
use crate::level::{Params, Species};
use crate::map::Point;

const MOST_REMEMBERED: usize = 16;
/// A patch this far off is worth half as much as one at hand.
const HALVING_M: f64 = 10.0;
/// After this long a mouse expects a patch to have made up half of what it lacked.
const RECOVERY_S: f64 = 6.0 * 3600.0;
/// The weight of the last meal in the average.
const LEARNING: f64 = 0.1;
/// A yield must be below this share of the average for a mouse to notice.
const NOTICEABLY_LESS: f64 = 0.95;
/// A patch that holds this many meals yields half a meal.
const HALF_YIELD_MEALS: f64 = 2.0;
/// An underfed mouse is hungry again in this share of the usual time.
const UNDERFED_INTERVAL: f64 = 0.4;
/// The chance that it looks for new food when the best that it knows of yields nothing. It is less for a better yield.
const SEARCH_SHARE: f64 = 0.15;

pub(super) const HUNGER: Drive = Drive {
    urgency: 10,
    holds: |(.., appetite), now_s| appetite.has_a_lead && appetite.is_hungry(now_s),
    why: |mouse, it| match mouse.memory.patches[..] {
        [] => format!("{it} is underfed, and knows of no food."),
        _ => format!("{it} is hungry, and knows where there is food."),
    },
    set_out: |one, around, now_s| set_out(one, &around.habitat, now_s),
    goal: None,
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Appetite {
    hungry_from_s: f64,
    /// It remembers some food, or is underfed enough to go looking.
    pub(super) has_a_lead: bool,
}

impl Appetite {
    pub(super) fn new(params: &Params, now_s: f64, dice: &mut Dice) -> Self {
        Self { hungry_from_s: now_s + dice.unit() * params.meal_interval_s, has_a_lead: false }
    }

    pub(super) fn is_hungry(&self, now_s: f64) -> bool {
        now_s >= self.hungry_from_s
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Patch {
    pub(super) at: Point,
    /// What it last offered, as a share of a full meal.
    pub(super) yield_share: f64,
    visited_s: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FoodMemory {
    pub(super) patches: Vec<Patch>,
    pub(super) average_yield: f64,
    /// The last patch, and whether the mouse means to go back to it or to leave it.
    last: Option<(Point, bool)>,
}

impl Blank for FoodMemory {
    const BLANK: &Self = &Self { patches: Vec::new(), average_yield: 1.0, last: None };
}

impl Patch {
    fn expected_yield(&self, now_s: f64) -> f64 {
        let since_s = (now_s - self.visited_s).max(0.0);
        self.yield_share + (1.0 - self.yield_share) * since_s / (since_s + RECOVERY_S)
    }

    fn worth(&self, habitat: &Habitat, from: Point, now_s: f64) -> f64 {
        let affinity = habitat.map().terrain(habitat.map().cell_at(self.at)).affinity;
        (0.1 + affinity) * self.expected_yield(now_s) / (1.0 + from.distance(self.at) / HALVING_M)
    }
}

impl FoodMemory {
    pub(super) fn knows(&self, at: Point) -> bool {
        self.patches.iter().any(|patch| patch.at == at)
    }

    /// A full memory loses the patch that is furthest from `here`.
    pub(super) fn learn(&mut self, at: Point, here: Point, now_s: f64) {
        self.patches.push(Patch { at, yield_share: self.average_yield, visited_s: now_s });
        if self.patches.len() > MOST_REMEMBERED {
            self.patches.sort_by(|a, b| a.at.distance_squared(here).total_cmp(&b.at.distance_squared(here)));
            self.patches.pop();
        }
    }

    fn forget(&mut self, at: Point) {
        self.patches.retain(|patch| patch.at != at);
        self.last = None;
    }

    /// It will go elsewhere next, if it knows of anywhere.
    pub(super) fn shun(&mut self, at: Point) {
        self.last = Some((at, false));
    }

    fn choice(&self, habitat: &Habitat, from: Point, now_s: f64) -> Option<Patch> {
        let rank = |patch: &Patch| {
            let loyalty =
                self.last.filter(|(at, _)| *at == patch.at).map_or(0, |(_, stays)| if stays { 1 } else { -1 });
            (loyalty, patch.worth(habitat, from, now_s).to_bits())
        };
        self.patches.iter().copied().max_by_key(rank)
    }
}

/// Call it when memory or energy has changed.
pub(super) fn review(one: &mut One, params: &Params) {
    one.appetite.has_a_lead = !one.memory.patches.is_empty() || one.energy.is_underfed() && params.search_m > 0.0;
}

/// Sends a hungry mouse to food that it remembers and can reach, or else to look for some.
fn set_out(one: &mut One, habitat: &Habitat, now_s: f64) {
    let (params, here) = (habitat.params(), one.path.end());
    let may_search = one.energy.is_underfed() && params.search_m > 0.0;
    while let Some(patch) = one.memory.choice(habitat, here, now_s) {
        if may_search && one.dice.chance(SEARCH_SHARE * (1.0 - patch.expected_yield(now_s))) {
            break;
        }
        if journey::begin(one, habitat, Errand::Feed(patch.at)) {
            return;
        }
        one.memory.forget(patch.at);
    }
    review(one, params);
    let to = may_search.then(|| journey::somewhere(one, habitat, params.search_m)).flatten();
    if !to.is_some_and(|to| journey::begin(one, habitat, Errand::Search(to))) {
        one.appetite.hungry_from_s = now_s + params.meal_interval_s;
    }
}

/// A mouse has come to where it remembers food.
pub(super) fn eat(one: &mut One, around: &mut Surroundings, at: Point, now_s: f64) {
    let (level, params) = (&around.habitat.level, around.habitat.params());
    let Some(site) = around.habitat.fixtures.food_at(at) else {
        one.memory.forget(at);
        return review(one, params);
    };
    let traits = &level.species(one.rodent.species).traits;
    let full_g = (params.meal_g * traits.food_g_d / Species::built_in()[0].traits.food_g_d).max(1e-9);
    let stock_g = around.sites.renew(&around.habitat, site, now_s, &mut around.ledger.tally);
    let yield_share = *stock_g / (*stock_g + HALF_YIELD_MEALS * full_g);
    let meal_g = one.energy.eat(&one.rodent, traits, yield_share * full_g, now_s);
    *stock_g -= meal_g;
    around.ledger.tally.eaten_g += meal_g;

    let memory = &mut **one.memory;
    memory.last = Some((at, yield_share >= NOTICEABLY_LESS * memory.average_yield));
    memory.average_yield += LEARNING * (yield_share - memory.average_yield);
    let remembered = memory.patches.iter_mut().filter(|patch| patch.at == at);
    remembered.for_each(|patch| *patch = Patch { at, yield_share, visited_s: now_s });

    let until_s = now_s + params.meal_s;
    let interval_s = params.meal_interval_s * if one.energy.is_underfed() { UNDERFED_INTERVAL } else { 1.0 };
    one.appetite.hungry_from_s = until_s + one.dice.between(0.5, 1.5) * interval_s;
    let facing = (at - one.path.end()).normalize_or(one.path.course());
    *one.motion = Motion::Halted { why: Halt::Feeding { until_s }, facing };
    around.record(EventKind::Feeding, one, None, now_s);
}
