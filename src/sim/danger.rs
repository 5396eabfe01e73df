//! A mouse that perceives a cat, a person or a moving vehicle runs to cover or a hole, and stays still for a while.

use bevy_ecs::prelude::*;

use super::desire::Reason;
use super::event::EventKind;
use super::journey::{self, Errand};
use super::mating::Courtship;
use super::motion::Halt;
use super::perception::{InView, Percepts};
use super::rodent::AgentId;
use super::schedule::Choice;
use super::targeting::Target;
use super::whole::{Choosing, One, Surroundings, in_turn};
use super::{Habitat, chosen};
use crate::level::Params;
use crate::map::{Point, direction};

/// How far a mouse runs, at most.
const FLIGHT_M: f64 = 3.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(take_flight.in_set(Choice::Flight));
}

fn take_flight(
    mut mice: Choosing<&Reason>,
    percepts: Query<&Percepts>,
    in_view: Res<InView>,
    mut around: Surroundings,
) {
    if !in_view.has_danger() {
        return;
    }
    let (now_s, startled) = (around.clock.start_s(), chosen(&mut mice.p0(), |reason| *reason == Reason::SeesDanger));
    in_turn(startled, &mut mice.p1(), &mut around, |one, around| {
        let slot = around.roster.entity(*one.id).and_then(|entity| percepts.get(entity).ok()?.danger);
        if let Some(danger) = slot.map(|slot| in_view.danger(slot)) {
            flee(one, around, danger.id, danger.at, now_s);
        }
    });
}

/// Whether it would react to a danger in sight.
pub(super) fn is_alert(one: &One) -> bool {
    one.motion.perceives()
        && !matches!(*one.errand, Errand::Flee(_))
        && !matches!(one.motion.halt(), Some(Halt::Hiding { .. }))
}

pub(super) fn flee(one: &mut One, around: &mut Surroundings, by: AgentId, from: Point, now_s: f64) {
    around.interrupt(one, now_s);
    around.record(EventKind::Flight, one, Some(by), now_s);
    if let Errand::Feed(at) = *one.errand {
        one.memory.shun(at);
    }
    run_from(one, &around.habitat, from, now_s);
    *one.reason = Reason::Fleeing;
}

/// To the nearest shelter that is not towards the danger or, with none, as far from it as it can get.
pub(super) fn run_from(one: &mut One, habitat: &Habitat, danger: Point, now_s: f64) {
    let (map, here) = (habitat.map(), one.path.end());
    journey::cancel(one);
    (*one.courtship, *one.target) = (Courtship::Single, Target::None);
    let is_safe = |at: &Point| at.distance(here) < at.distance(danger) && map.can_walk(here, *at);
    let refuge = || crate::map::nearest(here, habitat.refuges().within(here, FLIGHT_M).filter(is_safe), |&at| at);
    let away = || {
        let ends = (0..8)
            .map(|eighth| direction(f64::from(eighth) * std::f64::consts::FRAC_PI_4))
            .map(|way| here + way * (map.open_distance(here, way, FLIGHT_M) - habitat.params().body_length_m).max(0.0));
        ends.filter(is_safe).max_by(|a, b| a.distance_squared(danger).total_cmp(&b.distance_squared(danger)))
    };
    let to = if map.shelters(here) { None } else { refuge().or_else(away) };
    if !to.is_some_and(|to| journey::begin(one, habitat, Errand::Flee(to))) {
        hide(one, habitat.params(), now_s);
    }
}

pub(super) fn hide(one: &mut One, params: &Params, now_s: f64) {
    let until_s = now_s + one.dice.between(0.5, 1.5) * params.hide_s;
    one.halt(Halt::Hiding { until_s });
}
