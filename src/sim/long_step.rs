//! Steps too long for darts and pauses. Animals travel the runways at their mean speed, and each decides
//! what to do on coming into a place or ending a halt. Those moments are taken in order of time, and a leg carries over
//! into the next tick, so the length of the step has no bearing on what happens.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;

use super::desire::{self, Desire, Reason};
use super::habitat::RUNWAY_LEG_M;
use super::journey::{self, Errand};
use super::mating::Courtship;
use super::motion::{Activity, Halt, Haste, Motion};
use super::movement::MOST_FALSE_STARTS;
use super::neighbours::{self, Neighbours, Other};
use super::path::{Leg, Pace};
use super::places::Who;
use super::rodent::{AgentId, Breeding};
use super::runway::Runway;
use super::schedule::Phase;
use super::targeting::Target;
use super::whole::{One, Surroundings, Whole};
use super::{Habitat, danger, gait, rhythm, visiting};
use crate::level::Params;
use crate::map::Point;

/// One that has nowhere to go waits this long.
const STUCK_S: f64 = 60.0;
/// An animal that stays within one place thinks again after this long, or this many legs.
const LONGEST_STRIDE_S: f64 = 40.0;
/// Near a danger, it looks round this often.
const LOOKING_M: f64 = 0.25;
const MOST_LEGS: u32 = 64;
/// The share of excursions that end with the mouse going the other way along its wall.
const REVERSING_EXCURSIONS: f64 = 0.25;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(live_through_step.in_set(Phase::Movement));
}

/// Times are never negative, so their bits sort as they do.
type Queue = BinaryHeap<Reverse<(u64, AgentId)>>;

fn live_through_step(
    mut mice: Query<Whole>,
    mut neighbours: ResMut<Neighbours>,
    mut around: Surroundings,
    mut queue: Local<Queue>,
) {
    let (start_s, end_s) = (around.clock.start_s(), around.clock.end_s());
    let due = |id: AgentId, t_s: f64| (t_s < end_s).then_some(Reverse((t_s.to_bits(), id)));
    let speed_m_s = gait::mean_speed_m_s(around.habitat.params());
    mice.iter_mut().for_each(|mut one| {
        one.path.take_up(start_s, &mut one.route.ahead);
        if one.rodent.breeding == Breeding::Pup {
            one.path.stay(end_s);
        }
        queue.extend(due(*one.id, one.path.end_s()));
    });
    for other in &mut neighbours.0 {
        other.path.take_up(start_s, &mut other.ahead);
        queue.extend(due(other.id, other.path.end_s()));
    }
    while let Some(Reverse((bits, id))) = queue.pop() {
        let now_s = f64::from_bits(bits);
        let next_s = match around.roster.entity(id).is_none().then(|| neighbours.get(id)).flatten() {
            None => take_turn(&mut mice, &mut neighbours, &mut around, id, speed_m_s, now_s),
            Some(other) => {
                neighbours::act(other, &mut mice, &mut around);
                startle_mice(other, &mut mice, &mut around, now_s);
                Some(other.path.end_s())
            }
        };
        next_s.and_then(|next_s| due(id, next_s)).into_iter().for_each(|turn| queue.push(turn));
        while let Some(id) = around.ledger.interrupted.pop() {
            queue.extend(due(id, now_s));
        }
    }
    mice.iter_mut().for_each(|mut one| one.path.hold_over(end_s, &mut one.route.ahead));
    neighbours.0.iter_mut().for_each(|other| other.path.hold_over(end_s, &mut other.ahead));
}

fn perceives(habitat: &Habitat, eye: Point, at: Point) -> bool {
    eye.distance(at) <= habitat.params().perception_m && habitat.map().in_sight(eye, at)
}

fn startle_mice(other: &Other, mice: &mut Query<Whole>, around: &mut Surroundings, now_s: f64) {
    if !other.is_alarming() {
        return;
    }
    let at = other.path.at(now_s);
    for id in around.places.near(around.habitat.map(), at, around.habitat.params().perception_m, Who::RODENTS) {
        let Some(mut one) = around.roster.one(mice, id) else { continue };
        if danger::is_alert(&one) && perceives(&around.habitat, one.path.at(now_s), at) {
            danger::flee(&mut one, around, other.id, at, now_s);
        }
    }
}

/// Returns when the animal is next due, unless it is gone or an interruption has made this turn out of date.
fn take_turn(
    mice: &mut Query<Whole>,
    neighbours: &mut Neighbours,
    around: &mut Surroundings,
    id: AgentId,
    speed_m_s: f64,
    now_s: f64,
) -> Option<f64> {
    let mut one = around.roster.one(mice, id).filter(|one| one.path.end_s() == now_s)?;
    one.rodent.recover(now_s);
    one.rhythm.keep_time(around.habitat.params(), now_s, &mut one.dice);
    if visiting::has_moved((&one.whereabouts, &one.path, &one.rodent, &one.life)) {
        let company = visiting::take_stock(&mut one, around, now_s);
        if !company.is_empty() {
            visiting::meet(mice, around, id, &company, now_s);
            one = around.roster.one(mice, id)?;
        }
    }
    let (here, reach_m) = (one.path.end(), around.habitat.params().perception_m + RUNWAY_LEG_M);
    let near = (!neighbours.0.is_empty()).then(|| around.places.near(around.habitat.map(), here, reach_m, Who::OTHERS));
    let place_of = |id| neighbours.get(id).filter(|it| it.is_alarming()).map(|it| (id, it.path.at(now_s)));
    let dangers = smallvec::SmallVec::<[_; 4]>::from_iter(near.into_iter().flatten().filter_map(place_of));
    for _ in 0..MOST_FALSE_STARTS {
        decide(&mut one, &dangers, around, now_s);
        if one.life.end.is_some() {
            return None;
        }
        let activity = go(&mut one, around, speed_m_s, now_s);
        if one.path.end_s() > now_s {
            stop_on_seeing(&mut one, &dangers, &around.habitat, speed_m_s, now_s);
            one.path.label_after(now_s, activity, *one.desire);
            return Some(one.path.end_s());
        }
    }
    one.path.stay(now_s + STUCK_S);
    Some(one.path.end_s())
}

/// Ends the legs just added at the first point from which a danger would be perceived.
fn stop_on_seeing(one: &mut One, dangers: &[(AgentId, Point)], habitat: &Habitat, speed_m_s: f64, now_s: f64) {
    if dangers.is_empty() || !danger::is_alert(one) || one.motion.halt().is_some() {
        return;
    }
    let end_s = one.path.end_s();
    let mut looks_s = (1..).map(|nth| now_s + f64::from(nth) * LOOKING_M / speed_m_s).take_while(|&t_s| t_s < end_s);
    if let Some(t_s) = looks_s.find(|&t_s| dangers.iter().any(|&(_, at)| perceives(habitat, one.path.at(t_s), at))) {
        one.path.end_at(t_s);
        (*one.motion, one.route.runway) = (Motion::ADRIFT, None);
    }
}

/// The phases from physiology to targeting, for one animal.
fn decide(one: &mut One, dangers: &[(AgentId, Point)], around: &mut Surroundings, now_s: f64) {
    let here = one.path.end();
    match (*one.motion, *one.courtship) {
        (_, Courtship::Mating { until_s, .. }) if now_s < until_s => {}
        (Motion::Bound { next, haste }, Courtship::Single) if next.distance_squared(here) < 1e-12 => {
            *one.motion = journey::next_turn(&mut one.route.turns, haste, one.path.course());
        }
        (Motion::Bound { .. }, Courtship::Single) => {}
        (Motion::Halted { why: Halt::Asleep, .. }, _) if !one.rhythm.wants_sleep() => *one.motion = Motion::ADRIFT,
        (Motion::Halted { why, .. }, Courtship::Single)
            if !matches!(why, Halt::Sniffing { .. } | Halt::Waiting | Halt::Mating) => {}
        // This also ends whatever only a short step can go on with.
        _ => (*one.motion, *one.courtship, *one.target) = (Motion::ADRIFT, Courtship::Single, Target::None),
    }
    journey::carry_on(one, around, now_s);
    if let Some(&(by, at)) =
        dangers.iter().find(|(_, at)| danger::is_alert(one) && perceives(&around.habitat, here, *at))
    {
        danger::flee(one, around, by, at, now_s);
    }
    let body = (&*one.rodent, &*one.courtship, &*one.motion, &*one.errand, &*one.rhythm, &*one.appetite);
    let reason = desire::reason(body, now_s, false, false);
    journey::plan(one, around, reason, now_s);
    *one.desire = reason.desire();
    let is_by_wall = || {
        let node = one.route.runway.and_then(|runway| around.habitat.runways().node(runway.node));
        node.is_some_and(|node| node.along.is_some() && node.at.distance_squared(here) < 1e-12)
    };
    let is_idle = *one.errand == Errand::None && one.motion.halt().is_none();
    if reason == Reason::Driven(Desire::Rest)
        && is_idle
        && is_by_wall()
        && rhythm::is_fit_to_sleep_at(&around.habitat, here)
    {
        one.halt(Halt::Asleep);
    }
}

/// Adds to the path a halt, or legs as far as the next place, unless the animal must first decide again.
fn go(one: &mut One, around: &mut Surroundings, mean_m_s: f64, now_s: f64) -> Activity {
    let (habitat, motion) = (&*around.habitat, *one.motion);
    let (map, params) = (habitat.map(), habitat.params());
    let (speed_m_s, activity) = match motion {
        Motion::Halted { why, facing } => {
            let until_s = match (why, *one.courtship) {
                (Halt::Asleep | Halt::Nesting, _) => Some(one.rhythm.next_change_s(params, now_s)),
                (_, Courtship::Mating { until_s, .. }) => Some(until_s),
                _ => why.until_s(),
            };
            if let Some(until_s) = until_s.filter(|&until_s| until_s > now_s) {
                one.path.stay_facing(facing, until_s);
            }
            return motion.activity(false);
        }
        Motion::Bound { haste, .. } => {
            one.route.runway = None;
            (if haste == Haste::None { mean_m_s } else { Haste::SPEED * params.speed_m_s }, motion.activity(false))
        }
        _ => (mean_m_s, Activity::AlongWall),
    };
    let speed_m_s =
        speed_m_s * habitat.level.species(one.rodent.species).traits.speed_factor * one.temperament.pace_factor(params);
    let leg_s = 1.01 * params.place_m.min(RUNWAY_LEG_M) / speed_m_s;
    for _ in 0..MOST_LEGS {
        let to = if let Motion::Bound { next, .. } = *one.motion { Some(next) } else { wander(one, habitat) };
        let pace = Pace { speed_m_s, until_s: one.path.end_s() + leg_s };
        let leg = to.map_or(Leg::Blocked, |to| one.path.walk(map, to, pace));
        if leg == Leg::Blocked {
            (*one.motion, one.route.runway) = (Motion::ADRIFT, None);
        }
        let goes_on = leg == Leg::Arrived && !one.whereabouts.lured && one.path.end_s() < now_s + LONGEST_STRIDE_S;
        if !goes_on || Some(around.places.at(map, one.path.end())) != one.whereabouts.place {
            break;
        }
        if let Motion::Bound { next, .. } = &mut *one.motion {
            let Some(turn) = one.route.turns.pop() else { break };
            *next = turn;
        }
    }
    activity
}

/// The chance of at least one event, near enough, where so many are expected.
fn at_least_one(expected: f64) -> f64 {
    1.0 - 1.0 / (1.0 + expected * (1.0 + expected / 2.0))
}

/// Along the wall, turning back and crossing over about as often as darts and excursions would make it.
fn wander(one: &mut One, habitat: &Habitat) -> Option<Point> {
    let (runways, params, here) = (habitat.runways(), habitat.params(), one.path.end());
    Runway::onward(&mut one.route.runway, runways, here, &mut one.dice, |runway, node, dice| {
        let on = runway.along(node, dice);
        let darting_s = runways.at(on.node).distance(here) / params.speed_m_s;
        let excursions = params.excursions_per_min / 60.0 * darting_s;
        if let Some(&across) = (excursions > 0.0).then(|| dice.pick(&node.across)).flatten() {
            let reach = runways.at(across).distance(here) / (1.5 * params.excursion_m);
            if dice.chance(at_least_one(excursions / (1.0 + reach * reach * reach))) {
                return Runway::new(across, dice);
            }
        }
        let reversals = params.turn_back_share * darting_s / params.dart_s + REVERSING_EXCURSIONS * excursions;
        let cells = [here, runways.at(on.node)].map(|at| habitat.map().cell_at(at));
        let goes_back = dice.chance(at_least_one(2.0 * reversals) / 2.0) || super::rail::balks(habitat, cells, dice);
        if goes_back { Runway { side: runway.side.other(), ..runway }.along(node, dice) } else { on }
    })
}

/// How far from its wall a wandering mouse has strayed over a leg of this length, on excursions that are not drawn.
pub(super) fn stray_m(one: &mut One, params: &Params, leg_m: f64) -> f64 {
    let excursions = params.excursions_per_min / 60.0 * leg_m / params.speed_m_s;
    let strays = one.route.runway.is_some() && one.dice.chance(at_least_one(excursions));
    if strays { one.dice.skewed(params.excursion_m / 2.0, 0.9) } else { 0.0 }
}
