//! Errands: going to a place that is remembered rather than seen, along the walls, and what is done on getting there.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::desire::{Desire, Reason};
use super::motion::{Halt, Haste, Motion};
use super::navigating::{self, Voyage};
use super::path::Knot;
use super::rare::Blank;
use super::rhythm::Rhythm;
use super::rodent::Rodent;
use super::runway::Runway;
use super::schedule::{Choice, Encounter};
use super::targeting::STOP_SHORT;
use super::whole::{Choosing, One, Surroundings, in_turn};
use super::{Habitat, chosen, danger, foraging, home, trapping};
use crate::map::Point;

/// A mouse that others have stopped this often on one errand lets it be for a while.
const MOST_STALLS: u8 = 12;
const THWARTED_S: f64 = 20.0;
/// One that is stopped within this many body lengths of its goal is as good as there.
const NEAR_ENOUGH: f64 = 3.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(plan_errands.in_set(Choice::Errands));
    schedule.add_systems(finish_errands.in_set(Encounter::Arriving));
}

/// Each holds the place that it leads to.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Errand {
    #[default]
    None,
    Feed(Point),
    /// To look for new food.
    Search(Point),
    Home(Point),
    /// To the goal of that desire's `Drive`.
    For(Desire, Point),
    /// To where a receptive female went next.
    Trail(Point),
    /// Into the trap with this place in the list of fixtures.
    Bait(Point, u32),
    Flee(Point),
    Chase(Point),
}

impl Errand {
    /// Its goal, and what that is.
    pub(super) fn goal(self) -> Option<(Point, &'static str)> {
        Some(match self {
            Self::None => return None,
            Self::Feed(at) => (at, "food"),
            Self::Search(at) => (at, "somewhere to look for food"),
            Self::Home(at) => (at, "the nest"),
            Self::For(desire, at) => (at, desire.drive()?.goal?.0),
            Self::Trail(at) => (at, "the next scent mark"),
            Self::Bait(at, _) => (at, "a trap's bait"),
            Self::Flee(at) => (at, "somewhere to hide"),
            Self::Chase(at) => (at, "an intruder"),
        })
    }

    /// Whether it goes on whatever the body wants.
    pub(super) fn runs_its_course(self) -> bool {
        matches!(self, Self::Bait(..) | Self::Flee(_) | Self::Chase(_))
    }

    fn serves(self, reason: Reason) -> bool {
        match self {
            Self::None => false,
            Self::Feed(_) | Self::Search(_) => reason == Reason::Driven(Desire::Foraging),
            Self::Home(_) => matches!(reason, Reason::Driven(Desire::Rest | Desire::Suckling) | Reason::InLabour),
            Self::For(desire, _) => reason == Reason::Driven(desire),
            Self::Trail(_) => reason == Reason::ReadyToMate,
            Self::Bait(..) | Self::Chase(_) => !matches!(reason, Reason::SeesMate | Reason::Courting),
            Self::Flee(_) => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Route {
    /// The turns that come after the one that it is going to, last first.
    pub(super) turns: Vec<Point>,
    /// In place of turns, for a mouse that uses the fuzzy navigator.
    pub(super) voyage: Option<Box<Voyage>>,
    stalls: u8,
    idle_until_s: f64,
    /// In long steps: the runway that it wanders, and the legs that reach into the next tick.
    pub(super) runway: Option<Runway>,
    pub(super) ahead: Vec<Knot>,
}

impl Blank for Route {
    const BLANK: &Self =
        &Self { turns: Vec::new(), voyage: None, stalls: 0, idle_until_s: 0.0, runway: None, ahead: Vec::new() };
}

/// The motion of one that has reached a turn of its route.
pub(super) fn next_turn(turns: &mut Vec<Point>, haste: Haste, facing: Point) -> Motion {
    turns.pop().map_or(Motion::Halted { why: Halt::Arrived, facing }, |next| Motion::Bound { next, haste })
}

/// False, with nothing changed, if there is no way there.
pub(super) fn begin(one: &mut One, habitat: &Habitat, errand: Errand) -> bool {
    let here = one.path.end();
    let Some((to, _)) = errand.goal() else { return false };
    let haste = match errand {
        Errand::Flee(_) => Haste::Fleeing,
        Errand::Chase(_) => Haste::Chasing,
        _ => Haste::None,
    };
    let short_m = if matches!(errand, Errand::Feed(_)) { STOP_SHORT * habitat.params().body_length_m } else { 0.0 };
    if haste == Haste::None && navigating::is_chosen(one, &habitat.level) {
        if !navigating::set_out(one, habitat, errand, to, short_m) {
            return false;
        }
        (*one.motion, one.route.turns) = (Motion::Navigating, Vec::new());
    } else {
        let straight = haste != Haste::None && habitat.map().can_walk(here, to);
        let Some(mut turns) = (if straight { Some(vec![to]) } else { habitat.route(here, to) }) else { return false };
        turns.reverse();
        if short_m > 0.0 {
            turns[0] = to.move_towards(*turns.get(1).unwrap_or(&here), short_m);
        }
        *one.motion = next_turn(&mut turns, haste, one.path.course());
        (one.route.turns, one.route.voyage) = (turns, None);
    }
    let stalls = if *one.errand == errand { one.route.stalls + 1 } else { 0 };
    (one.route.stalls, *one.errand) = (stalls, errand);
    true
}

pub(super) fn cancel(one: &mut One) {
    *one.errand = Errand::None;
    one.route.turns.clear();
    if matches!(*one.motion, Motion::Bound { .. } | Motion::Navigating | Motion::Halted { why: Halt::Arrived, .. }) {
        *one.motion = Motion::ADRIFT;
    }
}

/// A place by a wall that the animal can reach, in any direction and about `mean_m` off.
pub(super) fn somewhere(one: &mut One, habitat: &Habitat, mean_m: f64) -> Option<Point> {
    let (map, runways, here) = (habitat.map(), habitat.runways(), one.path.end());
    let own_node = runways.join(here)?.0;
    (0..6).find_map(|_| {
        let wanted = (here + one.dice.direction() * one.dice.skewed(mean_m, 0.7)).clamp(Point::ZERO, map.size_m());
        let node = runways.join(map.nearest_free_place(wanted)?)?.0;
        runways.connects(own_node, node).then(|| runways.node(node)).flatten().map(|node| node.at)
    })
}

/// Makes the errand suit the reason: ends it, takes it up again after a stop, or begins a new one.
pub(super) fn plan(one: &mut One, around: &mut Surroundings, reason: Reason, now_s: f64) {
    if *one.errand != Errand::None && !one.errand.serves(reason) {
        cancel(one);
    }
    if reason == Reason::SeesMate && matches!(one.motion.halt(), Some(Halt::Feeding { .. })) {
        *one.motion = Motion::ADRIFT;
    }
    if matches!(*one.motion, Motion::Bound { .. } | Motion::Navigating | Motion::Halted { .. } | Motion::Dodging { .. })
    {
        return;
    }
    if let Some((to, _)) = one.errand.goal() {
        let (here, errand) = (one.path.end(), *one.errand);
        if here.distance(to) <= NEAR_ENOUGH * around.habitat.params().body_length_m
            && around.habitat.map().in_sight(here, to)
        {
            return arrive(one, around, now_s);
        }
        if one.route.stalls >= MOST_STALLS || !begin(one, &around.habitat, errand) {
            cancel(one);
            one.route.idle_until_s = now_s + THWARTED_S;
        }
    } else if now_s >= one.route.idle_until_s {
        match reason {
            Reason::InLabour => home::set_out_to_give_birth(one, around, now_s),
            Reason::Driven(desire) => desire.drive().into_iter().for_each(|drive| (drive.set_out)(one, around, now_s)),
            _ => {}
        }
    }
}

fn arrive(one: &mut One, around: &mut Surroundings, now_s: f64) {
    *one.motion = Motion::ADRIFT;
    one.route.turns.clear();
    match std::mem::take(&mut *one.errand) {
        Errand::Feed(at) => foraging::eat(one, around, at, now_s),
        Errand::Home(_) => home::go_in(one, around, now_s),
        Errand::For(desire, _) => {
            desire.drive().and_then(|drive| drive.goal).into_iter().for_each(|(_, act)| act(one, around, now_s))
        }
        Errand::Bait(_, site) => trapping::spring(one, around, site as usize, now_s),
        Errand::Flee(_) => danger::hide(one, around.habitat.params(), now_s),
        Errand::None | Errand::Search(_) | Errand::Trail(_) | Errand::Chase(_) => {}
    }
}

fn is_due((motion, rhythm, rodent): (&Motion, &Rhythm, &Rodent), now_s: f64) -> bool {
    match motion {
        Motion::Halted { why: Halt::Arrived, .. } => true,
        Motion::Halted { why: Halt::Nesting, .. } => !rhythm.wants_sleep() || rodent.is_in_labour(),
        Motion::Halted { why, .. } => why.until_s().is_some_and(|until_s| now_s >= until_s),
        _ => false,
    }
}

/// Does what an animal came for, or ends a halt whose time is up.
pub(super) fn carry_on(one: &mut One, around: &mut Surroundings, now_s: f64) {
    match one.motion.halt().filter(|_| is_due((&one.motion, &one.rhythm, &one.rodent), now_s)) {
        None => {}
        Some(Halt::Arrived) => arrive(one, around, now_s),
        Some(Halt::Suckling { .. } | Halt::Nesting) => home::stay_or_come_out(one, around, now_s),
        Some(Halt::Trapped { .. }) => trapping::release(one, around, now_s),
        Some(_) => *one.motion = Motion::ADRIFT,
    }
}

fn plan_errands(mut mice: Choosing<(&Errand, &Motion, &Reason)>, mut around: Surroundings) {
    let now_s = around.clock.start_s();
    let planners = chosen(
        &mut mice.p0(),
        #[inline(always)]
        |(errand, motion, &reason)| match (errand, motion) {
            // Most have nothing to plan, and their motion need not be fetched.
            (Errand::None, _) if !reason.is_an_errand() && reason != Reason::SeesMate => false,
            (errand, Motion::Bound { .. } | Motion::Navigating) => !errand.serves(reason),
            (Errand::None, Motion::Halted { why, .. }) => {
                reason == Reason::SeesMate && matches!(why, Halt::Feeding { .. })
            }
            (Errand::None, _) => reason.is_an_errand(),
            _ => true,
        },
    );
    in_turn(planners, &mut mice.p1(), &mut around, |one, around| plan(one, around, *one.reason, now_s));
}

fn finish_errands(mut mice: Choosing<(&Motion, &Rhythm, &Rodent)>, mut around: Surroundings) {
    let now_s = around.clock.end_s();
    let due = chosen(
        &mut mice.p0(),
        #[inline(always)]
        |mouse| is_due(mouse, now_s),
    );
    in_turn(due, &mut mice.p1(), &mut around, |one, around| carry_on(one, around, now_s));
}
