//! A mouse that has moved takes stock of the place that it is in: of what is there, and of who.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::life::Life;
use super::neighbours::Neighbours;
use super::path::Path;
use super::perception::is_available;
use super::places::{Place, Who};
use super::rare::Rare;
use super::records::FirstArrival;
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::Encounter;
use super::whole::{Choosing, One, Surroundings, Whole};
use super::{chosen, contacts, mating, scent, sensing, territory};
use crate::level::Sex;
use crate::map::Point;

/// Coming back to a trap or an exit within this time is part of the same encounter.
const SAME_ENCOUNTER_S: f64 = 600.0;
/// In a throng, a mouse has dealings only with so many of the last to come.
const MOST_COMPANY: usize = 64;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(visit_places.in_set(Encounter::Visiting));
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Whereabouts {
    /// Where it last took stock.
    pub(super) at: Point,
    pub(super) place: Option<Place>,
    /// The hour of the run in which it entered that place.
    period: u64,
    /// A fixture is near, so it takes stock at every move and not only in each new cell.
    pub(super) lively: bool,
    /// A trap, an exit or something easy to miss is near, so in a long step it takes stock after every leg and not only in each new place.
    pub(super) lured: bool,
    /// The traps and exits that it has lately come upon, and when.
    encounters: Rare<Vec<(Point, f64)>>,
}

impl Whereabouts {
    pub(super) fn new(at: Point) -> Self {
        Self { at, place: None, period: 0, lively: true, lured: true, encounters: Rare::default() }
    }

    /// It has been put down at `at`, or what lies round it has changed.
    pub(super) fn look_again(&mut self, at: Point) {
        (self.at, self.lively, self.lured) = (at, true, true);
    }

    /// Whether this begins a new encounter with the trap or exit at `at`.
    pub(super) fn meets_anew(&mut self, at: Point, now_s: f64) -> bool {
        self.encounters.retain(|&(_, t_s)| now_s - t_s < SAME_ENCOUNTER_S);
        let is_new = self.encounters.iter().all(|&(other, _)| other != at);
        self.encounters.extend(is_new.then_some((at, now_s)));
        is_new
    }
}

pub(super) type Visitor<'a> = (&'a Whereabouts, &'a Path, &'a Rodent, &'a Life);

pub(super) fn has_moved((whereabouts, path, rodent, life): Visitor) -> bool {
    (whereabouts.at != path.end() || whereabouts.place.is_none())
        && life.end.is_none()
        && rodent.breeding != Breeding::Pup
}

fn visit_places(mut mice: Choosing<Visitor>, neighbours: Res<Neighbours>, mut around: Surroundings) {
    let (habitat, now_s) = (&*around.habitat, around.clock.end_s());
    let (map, params) = (habitat.map(), habitat.params());
    let is_bare = habitat.fixtures.list.is_empty() && neighbours.0.is_empty() && habitat.buildings().list.is_empty();
    if is_bare && !params.contacts && params.scent_s == 0.0 && params.territory_m == 0.0 {
        return;
    }
    let due = chosen(
        &mut mice.p0(),
        #[inline(always)]
        |visitor @ (whereabouts, path, ..)| {
            (whereabouts.lively || map.cell_at(whereabouts.at) != map.cell_at(path.end())) && has_moved(visitor)
        },
    );
    let mut mice = mice.p1();
    for id in due {
        let Some(mut one) = around.roster.one(&mut mice, id) else { continue };
        let company = take_stock(&mut one, &mut around, now_s);
        meet(&mut mice, &mut around, id, &company, now_s);
    }
}

/// Returns the others of its species in the place, if it has anything to do with them.
pub(super) fn take_stock(one: &mut One, around: &mut Surroundings, now_s: f64) -> SmallVec<[AgentId; 4]> {
    let (id, species, at) = (*one.id, one.rodent.species, one.path.end());
    let place = around.places.at(around.habitat.map(), at);
    let (from, left) = (std::mem::replace(&mut one.whereabouts.at, at), one.whereabouts.place.replace(place));
    around.ledger.reached.note(&around.habitat, FirstArrival { t_s: now_s, id, species, at });
    one.home.take_fix(at, now_s);
    let period = std::mem::replace(&mut one.whereabouts.period, contacts::period(now_s));
    if left != Some(place) || period != one.whereabouts.period {
        contacts::move_in(around, (id, Who::Rodent(species)), [left, Some(place)], at, now_s);
    }
    sensing::notice(one, around, place, from, now_s);
    if let Some(left) = left.filter(|&left| left != place && one.life.end.is_none()) {
        scent::mark_or_follow(one, around, from, [left, place], now_s);
    }
    let may_mate = around.clock.is_long() && is_available(&one.rodent, &one.courtship, &one.motion);
    let looks_about = left != Some(place) || around.clock.is_long() && one.rodent.sex == Sex::Female;
    if !(looks_about && (may_mate || territory::may_quarrel(one, around.habitat.params(), now_s))) {
        return SmallVec::new();
    }
    let visits = around.places.of(place).visits.iter().rev().take(MOST_COMPANY);
    let present = visits.filter(|it| it.goes_on() && it.part == place.part && it.who == Who::Rodent(species));
    present.map(|it| it.id).filter(|&other| other != id).collect()
}

/// Rivals quarrel. In a long step, mates also mate; in a short one they find each other by sight.
pub(super) fn meet(mice: &mut Query<Whole>, around: &mut Surroundings, id: AgentId, company: &[AgentId], now_s: f64) {
    for &other in company {
        let Some([mut one, mut other]) = around.roster.two(mice, [id, other]) else { continue };
        let is_free =
            |one: &One| is_available(&one.rodent, &one.courtship, &one.motion) && !one.errand.runs_its_course();
        if one.rodent.sex != other.rodent.sex && around.clock.is_long() && is_free(&one) && is_free(&other) {
            mating::mate_at_once([&mut one, &mut other], around, now_s);
        } else if [&one, &other].iter().all(|one| territory::may_quarrel(one, around.habitat.params(), now_s)) {
            territory::quarrel([&mut one, &mut other], around, now_s);
        }
    }
}
