//! An adult male chases other adult males of his species from round his nest. Of two that nest there, the elder wins.

use super::event::EventKind;
use super::journey::{self, Errand};
use super::records::Stage;
use super::whole::{One, Surroundings};
use super::{danger, home};
use crate::level::{Params, Sex};

/// Neither chases, nor is chased, again for this long.
const CALM_S: f64 = 600.0;

pub(super) fn may_quarrel(one: &One, params: &Params, now_s: f64) -> bool {
    let is_adult_male = one.rodent.sex == Sex::Male && one.rodent.stage() == Stage::Adult;
    params.territory_m > 0.0 && is_adult_male && one.is_at_large() && now_s >= one.home.calm_until_s
}

/// Both may quarrel, and they are in one place.
pub(super) fn quarrel([a, b]: [&mut One; 2], around: &mut Surroundings, now_s: f64) {
    let territory_m = around.habitat.params().territory_m;
    let is_at_home = |one: &One| one.home.at.is_some_and(|nest| nest.distance(one.path.at(now_s)) <= territory_m);
    let a_wins = match (is_at_home(a), is_at_home(b)) {
        (false, false) => return,
        (true, true) => (a.life.born_s, *a.id) < (b.life.born_s, *b.id),
        (a_is, _) => a_is,
    };
    let (his_place, other_place) = (a.path.at(now_s), b.path.at(now_s));
    if !around.habitat.map().can_walk(his_place, other_place) {
        return;
    }
    let (owner, intruder) = if a_wins { (a, b) } else { (b, a) };
    around.interrupt(owner, now_s);
    around.interrupt(intruder, now_s);
    (owner.home.calm_until_s, intruder.home.calm_until_s) = (now_s + CALM_S, now_s + CALM_S);
    around.record(EventKind::Chase, owner, Some(*intruder.id), now_s);
    if intruder.home.at == owner.home.at {
        home::leave(intruder);
    }
    journey::begin(owner, &around.habitat, Errand::Chase(intruder.path.end()));
    danger::run_from(intruder, &around.habitat, owner.path.end(), now_s);
}
