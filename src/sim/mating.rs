//! A mature male and a receptive female that meet court, mate, and go their own ways. She is then pregnant.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryItem};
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
use super::pursuit::{Pursuit, Trail};
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::{Encounter, Phase};
use super::targeting::Target;
use super::whole::{One, Surroundings};
use super::{Clock, Effort, Habitat, for_each_animal, greeting, journey, list_from_animals};
use crate::level::Sex;
use crate::map::{Point, Side};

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

type Wooer<'a> = (&'a AgentId, &'a Courtship, &'a Rodent, &'a Path);
type Wooing<'a> = (Wooer<'a>, &'a mut Motion, &'a mut Target, &'a mut Trail);
/// Each on its own, and any partner that it looks at.
type Wooers = (Query<'static, 'static, Wooing<'static>>, Query<'static, 'static, Wooer<'static>>);

/// What ends a stage of courtship.
enum Turn {
    Mount([AgentId; 2]),
    Part([AgentId; 2]),
    /// Its partner has fled, died or been changed by an edit.
    Left(AgentId),
}

/// Each partner keeps up its own side of a pursuit, on any thread. Pairs share no animal, so their order does not matter.
fn court(
    (habitat, clock, roster, log): (Res<Habitat>, Res<Clock>, Res<Roster>, Res<Log>),
    mut animals: ParamSet<(Wooers, Query<Partner>)>,
) {
    let (now_s, mut turns, (mut wooers, others)) = (clock.end_s(), Vec::new(), animals.p0());
    let go_on = |(own @ (&id, _, rodent, _), mut motion, mut target, mut trail): QueryItem<Wooing>, partner| {
        let other = roster.entity(partner).and_then(|entity| others.get(entity).ok());
        let Some(other) = other.filter(|other| other.1.partner() == Some(id) && suits(rodent, other.2)) else {
            return Some(Turn::Left(id));
        };
        let is_male = rodent.sex == Sex::Male;
        let [(_, stage, _, his), (.., hers)] = if is_male { [own, other] } else { [other, own] };
        let accepted = match *stage {
            Courtship::Following { until_s, .. } if now_s < until_s + PATIENCE_S => now_s >= until_s,
            Courtship::Mating { until_s, .. } if now_s < until_s => return None,
            _ => return is_male.then_some(Turn::Part([id, partner])),
        };
        let pursuit = Pursuit::new(&habitat, his.end(), hers, accepted);
        if pursuit.ends_in_mounting() {
            return is_male.then_some(Turn::Mount([id, partner]));
        } else if !is_male {
            pursuit.lead_on(&mut motion);
        } else if let Some(at) = pursuit.follow(&mut trail, &mut motion) {
            *target = Target::Mate { id: partner, at };
        }
        None
    };
    list_from_animals(
        &mut wooers,
        Effort::Glance,
        &mut turns,
        #[inline(always)]
        |wooing, turns| {
            if let Some(partner) = wooing.0.1.partner() {
                turns.extend(go_on(wooing, partner));
            }
        },
    );
    let mut animals = animals.p1();
    for turn in turns {
        match turn {
            Turn::Mount(ids) => couple(&mut animals, &roster, ids).map(|couple| mate(&habitat, &log, couple, now_s)),
            Turn::Part(ids) => couple(&mut animals, &roster, ids).map(|couple| part(&habitat, couple, now_s)),
            Turn::Left(id) => (roster.entity(id).and_then(|entity| animals.get_mut(entity).ok()))
                .map(|mut one| (*one.courtship, *one.motion) = (Courtship::Single, Motion::ADRIFT)),
        };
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
