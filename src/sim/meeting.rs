//! Two animals meet when their timed paths bring them near each other at the same instant. Their paths end there.
//!
//! Meetings are settled in order of time and then of number, since one that stops may stand in the way of a third.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;

use super::crowd::{Crowd, LEAST_SQUARE, Placed};
use super::mating::{Courtship, suits};
use super::motion::Motion;
use super::parallel::list_from;
use super::path::Path;
use super::perception::is_available;
use super::population::Roster;
use super::rodent::{AgentId, Rodent};
use super::schedule::Encounter;
use super::targeting::Target;
use super::{Clock, Effort, Habitat, list_from_animals};
use crate::map::Point;

/// Solid bodies come no nearer than this many body lengths, which is about side by side.
pub(super) const TOUCHING: f64 = 0.5;

/// In a heap of bodies, one that moves can meet only so many of the nearest.
const MOST_NEAR: usize = 128;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((find_pairs, settle_meetings).chain().in_set(Encounter::Meeting));
}

#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) t_s: f64,
    pub(super) pair: [AgentId; 2],
    /// Which of the two were stopped by it.
    pub(super) stopped: [bool; 2],
}

#[derive(Resource, Default)]
pub(super) struct Meetings {
    /// This tick's, earliest first.
    pub(super) list: Vec<Meeting>,
    /// Animals that might meet.
    pairs: Vec<Pair>,
}

#[derive(Clone, Copy)]
struct Pair {
    /// Lower number first.
    ids: [AgentId; 2],
    /// When they will meet unless a path changes first, and which of them will stop.
    foreseen: Option<(f64, [bool; 2])>,
}

/// A disc that holds all of an animal's path through the tick.
#[derive(Clone, Copy)]
struct Sweep {
    middle: Point,
    radius_m: f32,
    id: AgentId,
}

impl Placed for Sweep {
    fn at(&self) -> Point {
        self.middle
    }
}

type Seen<'a> = (&'a Path, &'a Rodent, &'a Courtship, &'a Motion);

fn find_pairs(
    (habitat, clock, roster): (Res<Habitat>, Res<Clock>, Res<Roster>),
    meetings: ResMut<Meetings>,
    mut animals: Query<(&AgentId, &Target, Seen)>,
    parties: Query<Seen>,
    mut sweeps: Local<(Vec<Sweep>, Crowd<Sweep>)>,
) {
    let (params, start_s, pairs) = (habitat.params(), clock.start_s(), &mut meetings.into_inner().pairs);
    let closing_m = 2.0 * params.speed_m_s * (clock.end_s() - start_s) + params.body_length_m;
    let pair = |one: AgentId, other: AgentId| {
        let ids = [one.min(other), one.max(other)];
        let [a, b] = parties.get_many([roster.entity(ids[0])?, roster.entity(ids[1])?]).ok()?;
        Some(Pair { ids, foreseen: first_meeting(&habitat, a, b, start_s) })
    };
    pairs.shrink_to(pairs.len() + pairs.len() / 2 + 1024);
    pairs.clear();
    let pursue = |own: AgentId, path: &Path, mate: AgentId, at: Point| {
        let range_m = closing_m.max(2.0 * path.reach_m() + params.body_length_m);
        (at.distance(path.knots()[0].at) <= range_m).then(|| pair(own, mate)).flatten()
    };
    list_from_animals(
        &mut animals,
        Effort::Glance,
        pairs,
        #[inline(always)]
        |(&id, target, (path, ..)), pairs| {
            if let Target::Mate { id: mate, at } = *target {
                pairs.extend(pursue(id, path, mate, at));
            }
        },
    );
    // Mates that see less far than they close can run into each other without having seen each other.
    if !params.solid_bodies && params.perception_m >= closing_m {
        return;
    }
    let (unsorted, crowd) = &mut *sweeps;
    unsorted.clear();
    list_from_animals(
        &mut animals,
        Effort::Toil,
        unsorted,
        #[inline(always)]
        |(&id, _, (path, rodent, courtship, motion)), found| {
            let can_meet =
                if params.solid_bodies { !motion.is_withdrawn() } else { is_available(rodent, courtship, motion) };
            if can_meet {
                let (middle, radius_m) = path.sweep();
                found.push(Sweep { middle, radius_m: radius_m as f32, id });
            }
        },
    );
    crowd.rebuild(habitat.map().size_m(), LEAST_SQUARE * params.body_length_m, unsorted.iter().copied());
    // The excess covers rounding.
    let within_m = |a: &Sweep, b: &Sweep| 1.0001 * (f64::from(a.radius_m + b.radius_m) + params.body_length_m);
    list_from(crowd.members(), pairs, |own, pairs| {
        // Of two that meet, the one that sweeps the wider disc finds the other.
        if own.radius_m > 0.0 {
            crowd.each_of_nearest(
                own.middle,
                within_m(own, own),
                MOST_NEAR,
                |it| it.id.0,
                |other| {
                    let is_near = own.middle.distance_squared(other.middle) <= within_m(own, other).powi(2);
                    if is_near & (other.id != own.id) && (other.radius_m, other.id) < (own.radius_m, own.id) {
                        pairs.extend(pair(own.id, other.id));
                    }
                },
            );
        }
    });
}

type Party<'a> = (&'a mut Path, &'a Rodent, &'a Courtship, &'a Motion);

fn settle_meetings(habitat: Res<Habitat>, roster: Res<Roster>, meetings: ResMut<Meetings>, mut animals: Query<Party>) {
    let Meetings { list, pairs } = meetings.into_inner();
    list.clear();
    if pairs.iter().all(|pair| pair.foreseen.is_none()) {
        return;
    }
    let key = |[a, b]: [AgentId; 2]| u64::from(a.0) << 32 | u64::from(b.0);
    pairs.sort_unstable_by_key(|pair| key(pair.ids));
    pairs.dedup_by_key(|pair| pair.ids);
    // Times are never negative, so their bits sort as they do.
    let turn = |index: usize, pair: &Pair| pair.foreseen.map(|(t_s, stopped)| Reverse((t_s.to_bits(), index, stopped)));
    let mut due = BinaryHeap::from_iter(pairs.iter().enumerate().filter_map(|(index, pair)| turn(index, pair)));
    // Each animal in a pair, with the pair's place in the list.
    let mut pairs_of = Vec::from_iter((0..).zip(&*pairs).flat_map(|(index, pair)| pair.ids.map(|id| (id, index))));
    pairs_of.sort_unstable_by_key(|&(id, _): &(AgentId, u32)| id);
    // Each meeting stops one of the pair or both, and once both have stopped they meet no more.
    let mut stops = vec![0_u8; pairs.len()];
    while let Some(next @ Reverse((bits, index, stopped))) = due.pop() {
        // Any other turn in the queue was foreseen before a path changed.
        if stops[index] >= 2 || turn(index, &pairs[index]) != Some(next) {
            continue;
        }
        let (t_s, pair) = (f64::from_bits(bits), pairs[index].ids);
        list.push(Meeting { t_s, pair, stopped });
        stops[index] += u8::from(stopped[0]) + u8::from(stopped[1]);
        for id in [0, 1].into_iter().filter(|&party| stopped[party]).map(|party| pair[party]) {
            if let Some((mut path, ..)) = roster.entity(id).and_then(|entity| animals.get_mut(entity).ok()) {
                path.cut_short(t_s);
            }
        }
        for id in pair {
            let own = pairs_of[pairs_of.partition_point(|&(other, _)| other < id)..].iter().take_while(|it| it.0 == id);
            for index in own.map(|&(_, index)| index as usize).filter(|&index| stops[index] < 2) {
                let [a, b] = pairs[index].ids.map(|id| animals.get(roster.entity(id)?).ok());
                pairs[index].foreseen = a.zip(b).and_then(|(a, b)| first_meeting(&habitat, a, b, t_s));
                due.extend(turn(index, &pairs[index]));
            }
        }
    }
}

/// When two animals first meet from `from_s` on, and which of them stop.
fn first_meeting(habitat: &Habitat, a: Seen, b: Seen, from_s: f64) -> Option<(f64, [bool; 2])> {
    // A target may have gone into its nest since it was seen.
    (!a.3.is_withdrawn() && !b.3.is_withdrawn()).then_some(())?;
    let (map, body_m, paths) = (habitat.map(), habitat.params().body_length_m, [a.0, b.0]);
    let in_sight = |a: Point, b: Point| map.in_sight(a, b);
    let in_touch = |a: Point, b: Point| map.within_touch(a, b);
    let apart_m = |t_s: f64| a.0.at(t_s).distance(b.0.at(t_s));
    let (solid, start_m) = (habitat.params().solid_bodies, apart_m(from_s));
    let mates = suits(a.1, b.1) && is_available(a.1, a.2, a.3) && is_available(b.1, b.2, b.3);
    if mates && start_m <= body_m && in_sight(a.0.at(from_s), b.0.at(from_s)) {
        return Some((from_s, [true; 2]));
    }
    // Those that are already close, stepping round another, or both courting, stop only if they touch.
    let dodging = [a.3, b.3].iter().any(|motion| matches!(motion, Motion::Dodging { .. }));
    let courting = *a.2 != Courtship::Single && *b.2 != Courtship::Single;
    let greet = mates || solid && start_m > 1.001 * body_m && !dodging && !courting;
    let nose_to_nose = greet.then(|| closing_within(paths, body_m, from_s, in_sight)).flatten();
    let touch = solid.then(|| closing_within(paths, TOUCHING * body_m, from_s, in_touch)).flatten();
    nose_to_nose.map(|(t_s, _)| (t_s, [true; 2])).into_iter().chain(touch).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The first time at which two paths are within `near_m`, `linked` and still closing; and which moves towards the other.
fn closing_within(
    paths: [&Path; 2],
    near_m: f64,
    from_s: f64,
    linked: impl Fn(Point, Point) -> bool,
) -> Option<(f64, [bool; 2])> {
    let mut start_s = from_s;
    let mut from = paths.map(|path| path.at(start_s));
    loop {
        let next_knot = |path: &Path| path.knots().iter().map(|knot| knot.t_s).find(|&t_s| t_s > start_s);
        let end_s = next_knot(paths[0])?.min(next_knot(paths[1])?);
        let to = paths.map(|path| path.at(end_s));
        let moves = [to[0] - from[0], to[1] - from[1]];
        if let Some(share) = share_until_near(from[1] - from[0], moves[1] - moves[0], near_m) {
            let [a, b] = [0, 1].map(|party| from[party] + moves[party] * share);
            let towards = [moves[0].dot(b - a) > 0.0, moves[1].dot(a - b) > 0.0];
            if towards != [false; 2] && linked(a, b) {
                return Some(((start_s + share * (end_s - start_s)).min(end_s), towards));
            }
        }
        (start_s, from) = (end_s, to);
    }
}

/// The share of the move `change` after which the shrinking gap `gap` is first within `near_m`.
fn share_until_near(gap: Point, change: Point, near_m: f64) -> Option<f64> {
    let (closing, rate2) = (-gap.dot(change), change.length_squared());
    let discriminant = closing * closing - rate2 * (gap.length_squared() - near_m * near_m);
    let share = ((closing - discriminant.sqrt()) / rate2).max(0.0);
    (closing > 1e-12 && discriminant >= 0.0 && share <= 1.0).then_some(share)
}
