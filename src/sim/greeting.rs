//! Mice that meet stop and sniff. Then each goes on, steps round the other, or turns back.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::event::{Event, EventKind, Log};
use super::mating::Courtship;
use super::meeting::Meetings;
use super::motion::{Halt, Haste, Motion};
use super::path::Path;
use super::population::Roster;
use super::rodent::{AgentId, Rodent};
use super::schedule::Encounter;
use super::targeting::Target;
use super::{Clock, Habitat, chosen};
use crate::map::Point;

/// A mouse that has just sniffed another does not stop to sniff again for this long.
const SATISFIED_S: f64 = 8.0;
/// A mouse that cannot get by another forgets its target for this long.
const THWARTED_S: f64 = 20.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((stop_to_sniff, move_on).chain().in_set(Encounter::Greeting));
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manners {
    curious_from_s: f64,
    /// The animal that last stopped it.
    met: Option<AgentId>,
}

impl Manners {
    /// It has had enough of company, from `t_s` on and for a while.
    pub(super) fn satisfy(&mut self, t_s: f64) {
        self.curious_from_s = t_s + SATISFIED_S;
    }
}

/// Halts the animal on `own` path, turned to the other.
pub(super) fn sniff(own: &Path, other: &Path, until_s: f64) -> Motion {
    let facing = (other.end() - own.end()).normalize_or(own.course());
    Motion::Halted { why: Halt::Sniffing { until_s, course: own.course() }, facing }
}

type Greeter<'a> = (&'a Path, &'a Courtship, &'a mut Motion, &'a mut Manners, &'a mut Dice);

fn stop_to_sniff(
    habitat: Res<Habitat>,
    meetings: Res<Meetings>,
    roster: Res<Roster>,
    log: Res<Log>,
    mut animals: Query<Greeter>,
) {
    let sniff_s = habitat.params().sniff_s;
    for meeting in &meetings.list {
        let [Some(a), Some(b)] = meeting.pair.map(|id| roster.entity(id)) else { continue };
        let Ok(pair) = animals.get_many_mut([a, b]) else { continue };
        let (t_s, paths) = (meeting.t_s, [pair[0].0, pair[1].0]);
        let mut sniffer = None;
        for (party, (path, courtship, mut motion, mut manners, mut dice)) in pair.into_iter().enumerate() {
            if !meeting.stopped[party] || motion.halt().is_some() {
                continue;
            }
            let flees = matches!(*motion, Motion::Bound { haste: Haste::Fleeing, .. });
            if sniff_s > 0.0 && *courtship == Courtship::Single && !flees && t_s >= manners.curious_from_s {
                let until_s = t_s + dice.skewed(sniff_s, 0.4);
                *motion = sniff(path, paths[1 - party], until_s);
                manners.satisfy(until_s);
                sniffer.get_or_insert(party);
            } else {
                // A mere bump: it only needs to find a way round, and not both at the same instant.
                let why = Halt::Sniffing { until_s: t_s + dice.between(0.0, 0.3), course: path.course() };
                *motion = Motion::Halted { why, facing: path.course() };
            }
            manners.met = Some(meeting.pair[1 - party]);
        }
        if let Some(party) = sniffer {
            let (id, other) = (meeting.pair[party], meeting.pair[1 - party]);
            log.record(Event::new(t_s, EventKind::Sniffing, id, Some(other), paths[party].end()));
        }
    }
}

type Stander<'a> = (&'a AgentId, &'a Motion);
type Leaver<'a> = (Greeter<'a>, &'a Target, &'a mut Rodent);

/// In order of number, because one that starts to step round makes the other wait for it.
fn move_on(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut animals: ParamSet<(Query<Stander>, Query<Leaver>)>,
) {
    let now_s = clock.end_s();
    let is_due = |motion: &Motion| matches!(*motion, Motion::Halted { why: Halt::Sniffing { until_s, .. }, .. } if now_s >= until_s);
    let (due, mut animals) = (chosen(&mut animals.p0(), is_due), animals.p1());
    for entity in due.into_iter().filter_map(|id| roster.entity(id)) {
        let other = in_the_way(&habitat, &roster, &animals, entity);
        let Ok(((path, courtship, mut motion, _, mut dice), target, mut rodent)) = animals.get_mut(entity) else {
            continue;
        };
        let Some(Halt::Sniffing { course, .. }) = motion.halt() else { continue };
        *motion = match other {
            Some((_, Motion::Dodging { .. })) => continue,
            Some((other, _)) => {
                let (motion, thwarted) = get_clear(&habitat, path.end(), course, other, &mut dice);
                // With no room to get by, it gives up on its mate for a while, and does not push for ever.
                if thwarted && target.mate().is_some() && *courtship == Courtship::Single {
                    rodent.lose_interest(now_s + THWARTED_S);
                }
                motion
            }
            None if courtship.is_pursuing() => Motion::ADRIFT,
            None => dodge_to(&habitat, path.end(), course).unwrap_or(Motion::ADRIFT),
        };
    }
}

/// The place and motion of the animal that this one has to get clear of.
fn in_the_way(habitat: &Habitat, roster: &Roster, animals: &Query<Leaver>, entity: Entity) -> Option<(Point, Motion)> {
    let ((path, courtship, _, manners, _), ..) = animals.get(entity).ok()?;
    let look = |id: Option<AgentId>| {
        let ((other, _, motion, ..), ..) = animals.get(roster.entity(id?)?).ok()?;
        (other.end().distance(path.end()) < 1.5 * habitat.params().body_length_m).then_some((other.end(), *motion))
    };
    let stranger = look(manners.met.filter(|&met| Some(met) != courtship.partner()));
    // A following male has no need to get clear of his female.
    stranger.or_else(|| look(courtship.partner().filter(|_| !courtship.is_pursuing())))
}

/// Goes on, steps round the other, or turns back. True if there is no room to go on.
fn get_clear(habitat: &Habitat, here: Point, course: Point, other: Point, dice: &mut Dice) -> (Motion, bool) {
    let towards = (other - here).normalize_or(course);
    let ahead = course.dot(towards) > 0.0;
    let onward = if ahead { get_round(habitat, here, other, dice) } else { dodge_to(habitat, here, course) };
    let chosen = onward.filter(|_| !ahead || !dice.chance(habitat.params().retreat_share));
    (chosen.or_else(|| retreat(habitat, here, course, towards)).unwrap_or(Motion::ADRIFT), onward.is_none())
}

fn retreat(habitat: &Habitat, here: Point, course: Point, towards: Point) -> Option<Motion> {
    let ways = [-course, -towards, towards.perp(), -towards.perp()].into_iter();
    ways.filter(|way| way.dot(towards) < 1e-9).find_map(|way| dodge_to(habitat, here, way))
}

/// A short step that sets the course, so that the animal takes to the wall in that direction.
fn dodge_to(habitat: &Habitat, here: Point, way: Point) -> Option<Motion> {
    let next = here + way * habitat.params().body_length_m / 4.0;
    habitat
        .map()
        .can_walk(here, next + way * habitat.params().body_length_m / 8.0)
        .then_some(Motion::Dodging { next, then: None })
}

/// Steps out to whichever side has room and goes past or, where a wall lies just beyond the other, goes off to one side.
fn get_round(habitat: &Habitat, here: Point, other: Point, dice: &mut Dice) -> Option<Motion> {
    let (map, body_m) = (habitat.map(), habitat.params().body_length_m);
    let (towards, apart_m) = ((other - here).normalize_or(Point::X), here.distance(other));
    let first = if dice.chance(0.5) { towards.perp() } else { -towards.perp() };
    let past = [first, -first].into_iter().find_map(|aside| {
        let next = here + aside * 0.65 * body_m + towards * (apart_m - 0.55 * body_m).max(0.0);
        let then = other + (aside * 0.6 + towards * 0.7) * body_m;
        let roomy = map.can_walk(here, next + aside * 0.15 * body_m) && map.can_walk(next, then);
        roomy.then_some(Motion::Dodging { next, then: Some(then) })
    });
    let mut sidesteps = [first, -first].into_iter().map(|aside| here + aside * body_m);
    past.or_else(|| sidesteps.find(|&next| map.can_walk(here, next)).map(|next| Motion::Dodging { next, then: None }))
}
