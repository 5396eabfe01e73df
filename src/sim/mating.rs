//! A mature male and a receptive female that meet court, mate, and go their own ways. She is then pregnant.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::event::{Event, EventKind, Log};
use super::genes::Genome;
use super::life::Life;
use super::meeting::Meetings;
use super::motion::{Halt, Motion};
use super::path::Path;
use super::perception::is_available;
use super::population::Roster;
use super::rare::Rare;
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::{Encounter, Phase};
use super::targeting::Target;
use super::whole::{One, Surroundings};
use super::{Clock, Effort, Habitat, for_each_animal, greeting, journey, list_from_animals};
use crate::level::Sex;
use crate::map::{Point, Side};

// Distances, in body lengths.
const FOLLOWING_GAP: f64 = 1.15;
const MOUNTING_GAP: f64 = 0.6;
const FURTHEST_LEAD: f64 = 4.0;
/// A male that cannot reach the waiting female gives up after this long.
const PATIENCE_S: f64 = 15.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(recover.in_set(Phase::Physiology));
    schedule.add_systems((pair_up, court).chain().in_set(Encounter::Mating));
}

/// Both partners are always at the same stage.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Courtship {
    Single,
    /// She goes on along the walls until `until_s`, and then waits for him.
    Leading {
        male: AgentId,
        until_s: f64,
    },
    Following {
        female: AgentId,
        until_s: f64,
    },
    Mating {
        partner: AgentId,
        until_s: f64,
    },
}

impl Courtship {
    pub(super) fn partner(&self) -> Option<AgentId> {
        match *self {
            Self::Single => None,
            Self::Leading { male: partner, .. }
            | Self::Following { female: partner, .. }
            | Self::Mating { partner, .. } => Some(partner),
        }
    }

    /// A following male keeps up, without pauses of his own.
    pub(super) fn is_pursuing(&self) -> bool {
        matches!(self, Self::Following { .. })
    }
}

/// The way that a courted female has gone, from the last place on it that the male could go straight to.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trail(Rare<Vec<Point>>);

/// Whether the two could mate, if both were ready.
pub(super) fn suits(one: &Rodent, other: &Rodent) -> bool {
    one.sex != other.sex && one.species == other.species
}

fn recover(clock: Res<Clock>, mut animals: Query<&mut Rodent>) {
    let now_s = clock.start_s();
    for_each_animal(
        &mut animals,
        Effort::Glance,
        #[inline(always)]
        |mut rodent| rodent.bypass_change_detection().recover(now_s),
    );
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Partner {
    id: &'static AgentId,
    path: &'static Path,
    genome: &'static Genome,
    life: &'static mut Life,
    trail: &'static mut Trail,
    rodent: &'static mut Rodent,
    courtship: &'static mut Courtship,
    motion: &'static mut Motion,
    target: &'static mut Target,
    manners: &'static mut greeting::Manners,
    dice: &'static mut Dice,
}

/// The male, then the female.
type Couple<'w, 's> = [PartnerItem<'w, 's>; 2];

fn couple<'w, 's>(
    animals: &'w mut Query<'_, 's, Partner>,
    roster: &Roster,
    [a, b]: [AgentId; 2],
) -> Option<Couple<'w, 's>> {
    let [a, b] = animals.get_many_mut([roster.entity(a)?, roster.entity(b)?]).ok()?;
    match (a.rodent.sex, b.rodent.sex) {
        _ if a.rodent.species != b.rodent.species => None,
        (Sex::Male, Sex::Female) => Some([a, b]),
        (Sex::Female, Sex::Male) => Some([b, a]),
        _ => None,
    }
}

fn pair_up(
    habitat: Res<Habitat>,
    meetings: Res<Meetings>,
    roster: Res<Roster>,
    log: Res<Log>,
    mut animals: Query<Partner>,
) {
    let params = habitat.params();
    for meeting in &meetings.list {
        let available =
            |couple: &Couple| couple.iter().all(|one| is_available(&one.rodent, &one.courtship, &one.motion));
        let Some([mut male, mut female]) = couple(&mut animals, &roster, meeting.pair).filter(available) else {
            continue;
        };
        if params.following_s == 0.0 {
            mate(&habitat, &log, [male, female], meeting.t_s);
            continue;
        }
        let sniffed_s = meeting.t_s + params.sniff_s;
        let until_s = sniffed_s + female.dice.between(0.7, 1.3) * params.following_s;
        *male.courtship = Courtship::Following { female: *female.id, until_s };
        *female.courtship = Courtship::Leading { male: *male.id, until_s };
        *male.motion = greeting::sniff(male.path, female.path, sniffed_s);
        *female.motion = greeting::sniff(female.path, male.path, sniffed_s);
        *female.target = Target::None;
        *male.trail = Trail::default();
        log.record(Event::new(meeting.t_s, EventKind::Courtship, *male.id, Some(*female.id), male.path.end()));
    }
}

fn mate(habitat: &Habitat, log: &Log, [mut male, mut female]: Couple, t_s: f64) {
    let until_s = t_s + habitat.params().mating_s;
    let facing = (female.path.end() - male.path.end()).normalize_or(male.path.course());
    log.record(Event::new(t_s, EventKind::Mating, *male.id, Some(*female.id), male.path.end()));
    sire(habitat, (*male.id, &mut male.rodent, male.genome), (&mut female.rodent, &mut female.life), t_s);
    let ids = [*female.id, *male.id];
    for (mut one, partner) in [male, female].into_iter().zip(ids) {
        *one.courtship = Courtship::Mating { partner, until_s };
        *one.motion = Motion::Halted { why: Halt::Mating, facing };
        *one.target = Target::None;
        one.manners.satisfy(until_s);
    }
}

fn sire(
    habitat: &Habitat,
    (id, male, genome): (AgentId, &mut Rodent, &Genome),
    (female, life): (&mut Rodent, &mut Life),
    t_s: f64,
) {
    life.conceive(female, (id, genome), &habitat.level.species(female.species).traits, t_s);
    male.breeding =
        Breeding::Recovering { until_s: t_s + habitat.params().mating_s + habitat.params().male_recovery_s };
}

/// In a long step, a pair that shares a place stands still for as long as courting and mating would take.
pub(super) fn mate_at_once(mut pair: [&mut One; 2], around: &mut Surroundings, now_s: f64) {
    pair.sort_by_key(|one| one.rodent.sex == Sex::Female);
    let (params, partners) = (around.habitat.params(), [*pair[1].id, *pair[0].id]);
    let until_s = now_s + params.following_s + params.mating_s;
    for (one, partner) in pair.iter_mut().zip(partners) {
        around.interrupt(one, now_s);
        journey::cancel(one);
        one.halt(Halt::Mating);
        *one.courtship = Courtship::Mating { partner, until_s };
    }
    let [male, female] = pair;
    around.record(EventKind::Mating, male, Some(*female.id), now_s);
    sire(&around.habitat, (*male.id, &mut male.rodent, male.genome), (&mut female.rodent, &mut female.life), now_s);
}

type Wooer<'a> = (&'a AgentId, &'a Courtship, &'a Rodent);

/// Pairs share no animal, so their order does not matter.
fn court(
    (habitat, clock, roster, log): (Res<Habitat>, Res<Clock>, Res<Roster>, Res<Log>),
    mut animals: ParamSet<(Query<Wooer>, Query<Partner>)>,
) {
    let (now_s, mut found, mut wooers) = (clock.end_s(), Vec::new(), animals.p0());
    let others = wooers;
    // A true pair is listed by its male, and one whose partner has fled, died or been changed by an edit is listed alone.
    let list = |id: AgentId, rodent: &Rodent, partner: AgentId| {
        let other = roster.entity(partner).and_then(|entity| others.get(entity).ok());
        let is_true =
            other.is_some_and(|(_, courtship, other)| courtship.partner() == Some(id) && suits(rodent, other));
        (!is_true || rodent.sex == Sex::Male).then_some((id, is_true.then_some(partner)))
    };
    list_from_animals(
        &mut wooers,
        Effort::Glance,
        &mut found,
        #[inline(always)]
        |(&id, courtship, rodent), found| {
            if let Some(partner) = courtship.partner() {
                found.extend(list(id, rodent, partner));
            }
        },
    );
    let mut animals = animals.p1();
    for (id, partner) in found {
        if let Some(couple) = partner.and_then(|partner| couple(&mut animals, &roster, [id, partner])) {
            match *couple[0].courtship {
                Courtship::Following { until_s, .. } if now_s < until_s + PATIENCE_S => {
                    follow(&habitat, &log, couple, now_s, now_s >= until_s)
                }
                Courtship::Mating { until_s, .. } if now_s < until_s => {}
                _ => part(&habitat, couple, now_s),
            }
        } else if let Some(mut one) = roster.entity(id).and_then(|entity| animals.get_mut(entity).ok()) {
            (*one.courtship, *one.motion) = (Courtship::Single, Motion::ADRIFT);
        }
    }
}

fn follow(habitat: &Habitat, log: &Log, [mut male, mut female]: Couple, now_s: f64, accepted: bool) {
    let (body_m, his, hers) = (habitat.params().body_length_m, male.path.end(), female.path.end());
    let (in_sight, lead) = (habitat.map().in_sight(his, hers), his.distance(hers) / body_m);
    if accepted && in_sight && lead <= MOUNTING_GAP * 1.2 {
        return mate(habitat, log, [male, female], now_s);
    }
    // Just round a corner from him she goes on, or he would only bump her.
    let waits = if in_sight { accepted || lead > FURTHEST_LEAD } else { lead > FOLLOWING_GAP };
    match female.motion.halt() {
        None if waits => *female.motion = Motion::Halted { why: Halt::Waiting, facing: female.path.course() },
        Some(Halt::Waiting) if !waits => *female.motion = Motion::ADRIFT,
        _ => {}
    }
    let trail = &mut *male.trail.0;
    trail.extend(female.path.knots().iter().map(|knot| knot.at));
    trail.dedup();
    let Some(furthest) = trail.iter().rposition(|&at| habitat.map().can_walk(his, at)) else { return };
    trail.drain(..furthest);
    // Where a corner hides her, he goes right up to the last of her trail that he can get to.
    let gap = if trail.len() > 1 {
        0.0
    } else if accepted {
        MOUNTING_GAP
    } else {
        FOLLOWING_GAP
    };
    *male.target = Target::Mate { id: *female.id, at: trail[0] };
    if !matches!(*male.motion, Motion::Halted { .. } | Motion::Dodging { .. }) {
        *male.motion = Motion::Approach { to: trail[0], short_m: gap * body_m };
    }
}

/// Each takes the way along the wall that leads away from the other.
fn part(habitat: &Habitat, mut couple: Couple, now_s: f64) {
    let (his, hers) = (couple[0].path.end(), couple[1].path.end());
    let leftwards =
        habitat.map().nearest_face(his).map_or(Point::ZERO, |face| face.along(Side::Left).step().as_dvec2());
    let side = if leftwards.dot(his - hers) >= 0.0 { Side::Left } else { Side::Right };
    for (one, side) in couple.iter_mut().zip([side, side.other()]) {
        *one.trail = Trail::default();
        // A pair that failed to mate would otherwise start again at once, in the same bad place.
        one.rodent.lose_interest(now_s + one.dice.between(1.0, 2.0) * PATIENCE_S);
        (*one.courtship, *one.target, *one.motion) =
            (Courtship::Single, Target::None, Motion::Adrift { side: Some(side) });
    }
}
