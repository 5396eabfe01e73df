//! Two animals meet when their timed paths bring them near each other at the same instant. Their paths end there.
//!
//! Meetings are settled in order of time and then of number, since one that stops may stand in the way of a third.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

use bevy_ecs::prelude::*;

use super::crowd::Crowd;
use super::mating::{Courtship, suits};
use super::motion::Motion;
use super::path::Path;
use super::perception::is_available;
use super::population::Roster;
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::Encounter;
use super::targeting::Target;
use super::{Clock, Habitat, for_each_animal};
use crate::map::Point;

/// Solid bodies come no nearer than this many body lengths, which is about side by side.
pub(super) const TOUCHING: f64 = 0.5;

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
    /// Animals that might meet, lower number first.
    pairs: Mutex<Vec<[AgentId; 2]>>,
    /// Each animal in those pairs, with the pair's place in the list.
    pairs_of: Vec<(AgentId, usize)>,
}

fn find_pairs(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    crowd: Res<Crowd>,
    meetings: Res<Meetings>,
    mut animals: Query<(&AgentId, &Path, &Target, &Rodent)>,
) {
    let params = habitat.params();
    let add = |a: AgentId, b: AgentId| meetings.pairs.lock().expect("no thread panics").push([a.min(b), a.max(b)]);
    let closing_m = 2.0 * params.speed_m_s * (clock.end_s() - clock.start_s()) + params.body_length_m;
    // Mates that see less far than this can run into each other without having seen each other.
    let blunders = params.perception_m < closing_m;
    for_each_animal(&mut animals, |(&id, path, target, rodent)| {
        let searches = params.solid_bodies || blunders && rodent.breeding == Breeding::Ready;
        if *target == Target::None && !searches {
            return;
        }
        // Of two that meet, the one that strays further from its start finds the other within this range.
        let (start, range_m) = (path.knots()[0].at, 2.0 * path.reach_m() + params.body_length_m);
        if let Target::Mate { id: mate, at } = *target
            && at.distance(start) <= range_m.max(closing_m)
        {
            add(id, mate);
        }
        if searches && range_m > params.body_length_m {
            crowd.each_within(start, range_m, |member| {
                let matters = params.solid_bodies || suits(rodent, member.presence);
                member
                    .presence
                    .mouse()
                    .filter(|&other| matters && other != id)
                    .into_iter()
                    .for_each(|other| add(id, other));
            });
        }
    });
}

type Party<'a> = (&'a mut Path, &'a Rodent, &'a Courtship, &'a Motion);

fn settle_meetings(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    meetings: ResMut<Meetings>,
    mut animals: Query<Party>,
) {
    let Meetings { list, pairs, pairs_of } = meetings.into_inner();
    let pairs = pairs.get_mut().expect("no thread panics");
    list.clear();
    pairs.sort_unstable();
    pairs.dedup();
    let foresee = |animals: &Query<Party>, index: usize, from_s: f64| {
        let [a, b] = pairs[index].map(|id| animals.get(roster.entity(id)?).ok());
        let (t_s, stopped) = first_meeting(&habitat, a?, b?, from_s)?;
        // Times are never negative, so their bits sort as they do.
        Some(Reverse((t_s.to_bits(), index, stopped)))
    };
    let mut due: BinaryHeap<_> =
        (0..pairs.len()).filter_map(|index| foresee(&animals, index, clock.start_s())).collect();
    pairs_of.clear();
    if !due.is_empty() {
        pairs_of.extend(pairs.iter().enumerate().flat_map(|(index, pair)| pair.map(|id| (id, index))));
        pairs_of.sort_unstable();
    }
    // The meeting that now holds for each pair. Any other in the queue was foreseen before a path changed.
    let mut foreseen = vec![None; if due.is_empty() { 0 } else { pairs.len() }];
    due.iter().for_each(|&next| foreseen[next.0.1] = Some(next));
    // Each meeting stops one of the pair or both, and once both have stopped they meet no more.
    let mut stops = vec![0; foreseen.len()];
    while let Some(next @ Reverse((bits, index, stopped))) = due.pop() {
        if stops[index] >= 2 || foreseen[index] != Some(next) {
            continue;
        }
        let (t_s, pair) = (f64::from_bits(bits), pairs[index]);
        list.push(Meeting { t_s, pair, stopped });
        stops[index] += stopped.iter().filter(|stopped| **stopped).count();
        for id in [0, 1].into_iter().filter(|&party| stopped[party]).map(|party| pair[party]) {
            if let Some((mut path, ..)) = roster.entity(id).and_then(|entity| animals.get_mut(entity).ok()) {
                path.cut_short(t_s);
            }
        }
        for id in pair {
            let first = pairs_of.partition_point(|&(other, _)| other < id);
            for &(_, index) in
                pairs_of[first..].iter().take_while(|&&(other, _)| other == id).filter(|&&(_, index)| stops[index] < 2)
            {
                foreseen[index] = foresee(&animals, index, t_s);
                due.extend(foreseen[index]);
            }
        }
    }
    pairs.clear();
}

type Seen<'a> = (&'a Path, &'a Rodent, &'a Courtship, &'a Motion);

/// When two animals first meet from `from_s` on, and which of them stop.
fn first_meeting(habitat: &Habitat, a: Seen, b: Seen, from_s: f64) -> Option<(f64, [bool; 2])> {
    // It may have gone into its nest since the crowd was gathered.
    (!a.3.is_withdrawn() && !b.3.is_withdrawn()).then_some(())?;
    let (map, body_m, paths) = (habitat.map(), habitat.params().body_length_m, [a.0, b.0]);
    let in_sight = |a: Point, b: Point| map.in_sight(a, b);
    let in_touch = |a: Point, b: Point| map.within_touch(a, b);
    let apart_m = |t_s: f64| a.0.at(t_s).distance(b.0.at(t_s));
    let (solid, start_m) = (habitat.params().solid_bodies, apart_m(from_s));
    let mates =
        a.1.sex != b.1.sex && a.1.species == b.1.species && is_available(a.1, a.2, a.3) && is_available(b.1, b.2, b.3);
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
