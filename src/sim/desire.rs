//! What an animal wants: first from its body, then from what it perceives.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::crowd::{Crowd, Presence};
use super::foraging::Appetite;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::perception::Percepts;
use super::rhythm::Rhythm;
use super::rodent::{Breeding, Rodent};
use super::schedule::Phase;
use super::{Clock, for_each_animal};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(select_desires.in_set(Phase::DesireSelection));
}

/// What an animal wants now.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Desire {
    None,
    Reproduction,
    Foraging,
    Rest,
}

impl Desire {
    /// Its word in `tracks.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Reproduction => "reproduction",
            Self::Foraging => "foraging",
            Self::Rest => "rest",
        }
    }
}

/// Why it wants that, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    Courting,
    Asleep,
    SeesMate,
    Eating,
    SeesFood,
    Sleepy,
    ReadyToMate,
    Content,
}

impl Reason {
    pub(super) fn desire(self) -> Desire {
        match self {
            Self::Courting | Self::SeesMate | Self::ReadyToMate => Desire::Reproduction,
            Self::Eating | Self::SeesFood => Desire::Foraging,
            Self::Asleep | Self::Sleepy => Desire::Rest,
            Self::Content => Desire::None,
        }
    }
}

pub(super) type Body<'a> = (&'a Rodent, &'a Courtship, &'a Motion, &'a Rhythm, &'a Appetite);

#[inline]
pub(super) fn reason(
    (rodent, courtship, motion, rhythm, appetite): Body,
    now_s: f64,
    seen: impl Iterator<Item = Presence> + Clone,
) -> Reason {
    let ready = rodent.breeding == Breeding::Ready;
    match motion.halt() {
        _ if *courtship != Courtship::Single => Reason::Courting,
        Some(Halt::Asleep) => Reason::Asleep,
        _ if ready && seen.clone().any(|presence| super::mating::suits(rodent.sex, presence)) => Reason::SeesMate,
        Some(Halt::Feeding { .. }) => Reason::Eating,
        _ if rhythm.wants_sleep() => Reason::Sleepy,
        _ if appetite.is_hungry(now_s) && seen.clone().any(|presence| presence == Presence::Food) => Reason::SeesFood,
        _ if ready => Reason::ReadyToMate,
        _ => Reason::Content,
    }
}

fn select_desires(clock: Res<Clock>, crowd: Res<Crowd>, mut animals: Query<(Body, &Percepts, &mut Desire)>) {
    let now_s = clock.start_s();
    for_each_animal(&mut animals, |(body, percepts, mut desire)| {
        *desire = reason(body, now_s, percepts.members(&crowd).map(|member| member.presence)).desire();
    });
}
