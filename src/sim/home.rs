//! The nest: finding one, sleeping, giving birth and suckling in it, leaving it for good, and the range round it.

use std::f64::consts::PI;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::desire::Desire;
use super::drive::Drive;
use super::journey::{self, Errand};
use super::motion::{Halt, Motion};
use super::rodent::Breeding;
use super::whole::{One, Surroundings};
use crate::map::Point;

/// A mouse without pups moves to a nest that it comes upon this far from its own.
const TOO_FAR_M: f64 = 25.0;
/// An animal's place is noted this often while it is on the move, as in radio-tracking.
const FIX_INTERVAL_S: f64 = 60.0;
const FEWEST_FIXES: f64 = 30.0;
/// The chi-squared value that encloses 95%, with two degrees of freedom.
const CHI_SQUARED_95: f64 = 5.991;

pub(super) const NURSING: Drive = Drive {
    urgency: 40,
    holds: |(rodent, _, _, _, rhythm, _), now_s| {
        rodent.pups > 0 && (rhythm.wants_sleep() || rodent.urges.is_due(Desire::Suckling, now_s))
    },
    why: |_, _| "Her pups are waiting in the nest.".into(),
    set_out: |one, around, _| {
        // Walls have come between her and her pups.
        if !make_for_nest(one, &around.habitat) {
            one.rodent.pups = 0;
        }
    },
    goal: None,
};

/// With no nest to go to, a sleepy mouse just lies down by a wall.
pub(super) const SLEEP: Drive = Drive {
    urgency: 30,
    holds: |(_, _, _, _, rhythm, _), _| rhythm.wants_sleep(),
    why: |_, it| format!("{it} has been awake long enough for this time of day."),
    set_out: |one, around, _| _ = make_for_nest(one, &around.habitat),
    goal: None,
};

pub(super) const DISPERSAL: Drive = Drive {
    urgency: 20,
    holds: |(rodent, ..), _| rodent.dispersing,
    why: |_, it| format!("{it} has no nest, and is going to settle somewhere else."),
    set_out: |one, around, _| disperse(one, &around.habitat),
    goal: Some(("somewhere to settle", |one, _, _| settle(one))),
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Home {
    pub(super) at: Option<Point>,
    /// Where it was born, or came into the run.
    start: Point,
    /// Where it means to settle, once it has chosen.
    bound_for: Option<Box<Point>>,
    /// When a mother was last with her pups.
    pub(super) suckled_s: f64,
    /// A male chases no other until then.
    pub(super) calm_until_s: f64,
    fixes: Fixes,
}

/// Sums over places, measured from `Home::start`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Fixes {
    next_s: f64,
    count: f64,
    sum: Point,
    squares: Point,
    products: f64,
}

impl Home {
    pub(super) fn new(start: Point, now_s: f64) -> Self {
        Self { at: None, start, bound_for: None, suckled_s: now_s, calm_until_s: 0.0, fixes: Fixes::default() }
    }

    pub(super) fn take_fix(&mut self, at: Point, now_s: f64) {
        let (fixes, at) = (&mut self.fixes, at - self.start);
        if now_s >= fixes.next_s {
            (fixes.next_s, fixes.count) = (now_s + FIX_INTERVAL_S, fixes.count + 1.0);
            (fixes.sum, fixes.squares, fixes.products) =
                (fixes.sum + at, fixes.squares + at * at, fixes.products + at.x * at.y);
        }
    }

    /// The area of the range, and how far its middle is from the start.
    pub(super) fn range(&self) -> Option<(f64, f64)> {
        let Fixes { count, sum, squares, products, .. } = self.fixes;
        let mean = sum / count;
        let (variance, covariance) = (squares / count - mean * mean, products / count - mean.x * mean.y);
        let area_m2 = PI * CHI_SQUARED_95 * (variance.element_product() - covariance * covariance).max(0.0).sqrt();
        (count >= FEWEST_FIXES).then_some((area_m2, mean.length()))
    }
}

/// Whether it would move in to a nest that it perceives.
pub(super) fn wants(one: &One, nest: Point) -> bool {
    let is_far = |own: Point| own.distance_squared(nest) > TOO_FAR_M * TOO_FAR_M;
    !one.rodent.dispersing && one.rodent.pups == 0 && one.home.at.is_none_or(is_far)
}

/// False if it has none, or has to give it up for want of a way there.
fn make_for_nest(one: &mut One, habitat: &Habitat) -> bool {
    one.home.at = one.home.at.filter(|&at| journey::begin(one, habitat, Errand::Home(at)));
    one.home.at.is_some()
}

/// With no nest to go to, a mother makes one by the wall where she is.
pub(super) fn set_out_to_give_birth(one: &mut One, around: &mut Surroundings, now_s: f64) {
    if make_for_nest(one, &around.habitat) {
        return;
    }
    let runways = around.habitat.runways();
    let by_wall = runways.join(one.path.end()).and_then(|(node, _)| runways.node(node)).map(|node| node.at);
    if !by_wall.is_some_and(|at| journey::begin(one, &around.habitat, Errand::Home(at))) {
        go_in(one, around, now_s);
    }
}

pub(super) fn go_in(one: &mut One, around: &mut Surroundings, now_s: f64) {
    let labours = one.rodent.is_in_labour();
    if labours {
        one.home.at.get_or_insert(one.path.end());
        one.rodent.breeding = Breeding::Anoestrus;
        around.ledger.delivering.push((*one.id, now_s));
    }
    let until_s = now_s + around.habitat.params().suckling_s;
    one.halt(if labours || one.rodent.pups > 0 { Halt::Suckling { until_s } } else { Halt::Nesting });
    one.home.suckled_s = now_s;
}

/// A spell of suckling or of sleep in the nest is over.
pub(super) fn stay_or_come_out(one: &mut One, around: &mut Surroundings, now_s: f64) {
    one.home.suckled_s = now_s;
    one.rodent.urges.put_off(Desire::Suckling, now_s + around.habitat.params().suckling_interval_s);
    if one.rodent.is_in_labour() {
        go_in(one, around, now_s);
    } else if one.rhythm.wants_sleep() {
        one.halt(Halt::Nesting);
    } else {
        *one.motion = Motion::ADRIFT;
    }
}

/// It gives up its nest, and will look for another some way off.
pub(super) fn leave(one: &mut One) {
    (one.home.at, one.home.bound_for, one.rodent.dispersing) = (None, None, true);
}

/// The same for good: its range and its knowledge of food start afresh.
pub(super) fn leave_birthplace(one: &mut One) {
    leave(one);
    (one.home.fixes, *one.memory) = Default::default();
}

fn disperse(one: &mut One, habitat: &Habitat) {
    let mean_m = habitat.level.species(one.rodent.species).traits.dispersal_m;
    let to = one.home.bound_for.as_deref().copied().or_else(|| journey::somewhere(one, habitat, mean_m));
    one.home.bound_for = to.map(Box::new);
    if !to.is_some_and(|to| journey::begin(one, habitat, Errand::For(Desire::None, to))) {
        settle(one);
    }
}

fn settle(one: &mut One) {
    (one.home.bound_for, one.rodent.dispersing) = (None, false);
}
