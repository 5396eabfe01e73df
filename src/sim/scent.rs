//! A receptive female marks her way. A male that finds a mark, before it fades, goes where she went.

use serde::{Deserialize, Serialize};

use super::journey::{self, Errand};
use super::places::Place;
use super::rodent::Breeding;
use super::whole::{One, Surroundings};
use crate::level::{Params, Sex, SpeciesId};
use crate::map::Point;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mark {
    pub(super) at: Point,
    part: u8,
    species: SpeciesId,
    t_s: f64,
    /// Where she was on entering the next place.
    onward: Point,
}

impl Mark {
    /// From 1 down to 0: the chance that a male notices it.
    pub(super) fn strength(&self, params: &Params, now_s: f64) -> f64 {
        if params.scent_s > 0.0 { libm::exp(-(now_s - self.t_s).max(0.0) / params.scent_s) } else { 0.0 }
    }
}

/// An animal has gone from `was_at` in one place into another.
pub(super) fn mark_or_follow(
    one: &mut One,
    around: &mut Surroundings,
    was_at: Point,
    [left, entered]: [Place; 2],
    now_s: f64,
) {
    let (params, species) = (around.habitat.params(), one.rodent.species);
    if params.scent_s == 0.0 || one.rodent.breeding != Breeding::Ready {
        return;
    }
    if one.rodent.sex == Sex::Female {
        let mark = Mark { at: was_at, part: left.part, species, t_s: now_s, onward: one.path.end() };
        around.places.of(left).mark = Some(Box::new(mark));
        around.places.of(entered).mark.take_if(|mark| mark.part == entered.part && mark.species == species);
        return;
    }
    let is_free =
        one.is_at_large() && matches!(*one.errand, Errand::None | Errand::Trail(_)) && one.target.mate().is_none();
    let mark = around
        .places
        .of(entered)
        .mark
        .as_deref()
        .copied()
        .filter(|mark| mark.part == entered.part && mark.species == species);
    if let Some(mark) = mark.filter(|mark| is_free && one.dice.chance(mark.strength(params, now_s))) {
        journey::begin(one, &around.habitat, Errand::Trail(mark.onward));
    }
}
