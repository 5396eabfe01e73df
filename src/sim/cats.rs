//! A cat patrols by night, stalks a mouse that it sees in the open, and rests after each hunt.

use bevy_ecs::prelude::*;

use super::clock::{hour, is_night, since_dusk_h};
use super::event::EventKind;
use super::habitat::RUNWAY_LEG_M;
use super::neighbours::{Doing, Other};
use super::path::Leg;
use super::places::Who;
use super::records::Fate;
use super::rodent::AgentId;
use super::runway::Runway;
use super::whole::{One, Surroundings, Whole};
use super::{Habitat, danger};
use crate::map::{Point, nearest};

const PATROL_M_S: f64 = 0.4;
const STALK_M_S: f64 = 1.0;
/// It looks where its prey has got to after each stride.
const STALK_STRIDE_M: f64 = 0.4;
const POUNCE_M: f64 = 0.4;
/// It gives up this long after it should have got there.
const PATIENCE_S: f64 = 10.0;
/// At each turn it sits and watches with this chance, for so long.
const SITTING_SHARE: f64 = 0.5;
const SITTING_S: f64 = 15.0;
const CROSSING_SHARE: f64 = 0.2;

pub(super) fn act(cat: &mut Other, mice: &mut Query<Whole>, around: &mut Surroundings) {
    let (params, here, now_s) = (around.habitat.params(), cat.path.end(), cat.path.end_s());
    if let Doing::Stalking { prey, unnoticed, until_s } = cat.doing {
        return stalk(cat, around.roster.one(mice, prey).filter(|_| now_s < until_s), unnoticed, around);
    }
    if !params.cats_hunt || !is_night(hour(params, now_s)) {
        return cat.wait(Doing::Asleep, (24.0 - since_dusk_h(hour(params, now_s))).min(1.0) * 3600.0);
    }
    let sighting = |id: AgentId| {
        let at = seen_at(here, &around.roster.one(mice, id)?, &around.habitat, now_s)?;
        (at.distance(here) <= params.cat_sight_m).then_some((id, at))
    };
    let near = around.places.near(around.habitat.map(), here, params.cat_sight_m + RUNWAY_LEG_M, Who::RODENTS);
    let in_sight = near.into_iter().filter_map(sighting);
    let Some((prey, _)) = nearest(here, in_sight, |&(_, at)| at) else { return patrol(cat, &around.habitat) };
    let unnoticed = cat.dice.chance(params.cat_success_share);
    (cat.doing, cat.runway) =
        (Doing::Stalking { prey, unnoticed, until_s: now_s + params.cat_sight_m / STALK_M_S + PATIENCE_S }, None);
    if let Some(one) = around.roster.one(mice, prey) {
        around.record(EventKind::Stalk, &one, Some(cat.id), now_s);
    }
}

/// Where a mouse is, if neither a wall, its nest nor cover hides it.
fn seen_at(eye: Point, one: &One, habitat: &Habitat, now_s: f64) -> Option<Point> {
    let at = (!one.motion.is_withdrawn()).then(|| one.path.at(now_s))?;
    (!habitat.map().shelters(at) && habitat.footways().map.in_sight(eye, at)).then_some(at)
}

fn stalk(cat: &mut Other, prey: Option<One>, unnoticed: bool, around: &mut Surroundings) {
    let (here, now_s) = (cat.path.end(), cat.path.end_s());
    if let Some((at, mut one)) = prey.and_then(|one| Some((seen_at(here, &one, &around.habitat, now_s)?, one))) {
        if at.distance(here) > POUNCE_M {
            let to = at.move_towards(here, POUNCE_M / 2.0);
            if cat.stride(&around.habitat, to, STALK_M_S, STALK_STRIDE_M) != Leg::Blocked {
                return;
            }
        } else if unnoticed {
            around.end_life(&mut one, Fate::Cat, Some(cat.id), now_s);
        } else if danger::is_alert(&one) || one.motion.is_asleep() {
            danger::flee(&mut one, around, cat.id, here, now_s);
        }
    }
    let rest_s = cat.dice.between(0.5, 1.5) * around.habitat.params().cat_rest_s;
    cat.wait(Doing::Asleep, rest_s);
}

fn patrol(cat: &mut Other, habitat: &Habitat) {
    let (footways, here, now_s) = (habitat.footways(), cat.path.end(), cat.path.end_s());
    if cat.dice.chance(SITTING_SHARE) {
        return cat.wait(Doing::Still, SITTING_S);
    }
    let home = habitat.level.things.get(cat.origin).and_then(|thing| thing.at()).unwrap_or(here);
    if cat.turns.is_empty() && here.distance(home) > habitat.params().cat_range_m {
        let way = footways.map.nearest_free_place(home).and_then(|home| footways.route(here, home, 0.0, None));
        // Half way back will do.
        cat.turns = way.map_or(Vec::new(), |way| way[..way.len().div_ceil(2)].iter().rev().copied().collect());
        cat.runway = None;
    }
    let dice = &mut cat.dice;
    let to = cat.turns.last().copied().or_else(|| {
        Runway::onward(&mut cat.runway, footways, here, dice, |runway, node, dice| {
            let across = dice.chance(CROSSING_SHARE).then(|| dice.pick(&node.across)).flatten();
            if let Some(&node) = across { Runway::new(node, dice) } else { runway.along(node, dice) }
        })
    });
    cat.doing = Doing::Moving;
    match to.map(|to| cat.stride(habitat, to, PATROL_M_S, 1.01 * RUNWAY_LEG_M)) {
        Some(Leg::Arrived) => _ = cat.turns.pop(),
        Some(Leg::OutOfTime) => {}
        Some(Leg::Blocked) | None => (cat.turns, cat.runway) = Default::default(),
    }
    if cat.path.end_s() == now_s {
        cat.wait(Doing::Still, SITTING_S);
    }
}
