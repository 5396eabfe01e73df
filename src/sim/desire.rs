//! What an animal wants: first from its body, then from what it perceives.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::foraging::Appetite;
use super::journey::Errand;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::perception::Percepts;
use super::rhythm::Rhythm;
use super::rodent::{Breeding, Rodent};
use super::schedule::Phase;
use super::{Clock, Effort, for_each_animal};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(select_desires.in_set(Phase::DesireSelection));
}

/// What an animal wants now.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(Reason)]
#[non_exhaustive]
pub enum Desire {
    None,
    Reproduction,
    Foraging,
    Rest,
    /// To give birth, in a nest.
    Spawning,
    Suckling,
    Flee,
    Hide,
}

impl Desire {
    #[doc(hidden)]
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Reproduction,
        Self::Foraging,
        Self::Rest,
        Self::Spawning,
        Self::Suckling,
        Self::Flee,
        Self::Hide,
    ];

    /// Its word in `tracks.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Reproduction => "reproduction",
            Self::Foraging => "foraging",
            Self::Rest => "rest",
            Self::Spawning => "spawning",
            Self::Suckling => "suckling",
            Self::Flee => "flee",
            Self::Hide => "hide",
        }
    }
}

/// Why it wants that, most pressing first. It is worked out anew before each use, so is no part of a snapshot.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Reason {
    Pup,
    Trapped,
    Asleep,
    Suckling,
    Hiding,
    Fleeing,
    SeesDanger,
    Courting,
    InLabour,
    SeesMate,
    Eating,
    PupsWait,
    Sleepy,
    Dispersing,
    Hungry,
    ReadyToMate,
    #[default]
    Content,
}

impl Reason {
    pub(super) fn desire(self) -> Desire {
        match self {
            Self::Fleeing | Self::SeesDanger => Desire::Flee,
            Self::Hiding => Desire::Hide,
            Self::InLabour => Desire::Spawning,
            Self::Suckling | Self::PupsWait => Desire::Suckling,
            Self::Courting | Self::SeesMate | Self::ReadyToMate => Desire::Reproduction,
            Self::Eating | Self::Hungry => Desire::Foraging,
            Self::Pup | Self::Asleep | Self::Sleepy => Desire::Rest,
            Self::Trapped | Self::Dispersing | Self::Content => Desire::None,
        }
    }

    /// Whether it sends the animal to a place that it remembers or chooses.
    pub(super) fn is_an_errand(self) -> bool {
        matches!(self, Self::InLabour | Self::PupsWait | Self::Sleepy | Self::Dispersing | Self::Hungry)
    }
}

pub(super) type Body<'a> = (&'a Rodent, &'a Courtship, &'a Motion, &'a Errand, &'a Rhythm, &'a Appetite);

#[inline(always)]
pub(super) fn reason(
    (rodent, courtship, motion, errand, rhythm, appetite): Body,
    now_s: f64,
    sees_danger: bool,
    sees_mate: bool,
) -> Reason {
    let ready = matches!(rodent.breeding, Breeding::Ready);
    match motion.halt() {
        Some(Halt::Nestling) => Reason::Pup,
        Some(Halt::Trapped { .. } | Halt::Gone) => Reason::Trapped,
        Some(Halt::Asleep | Halt::Nesting) => Reason::Asleep,
        Some(Halt::Suckling { .. }) => Reason::Suckling,
        Some(Halt::Hiding { .. }) => Reason::Hiding,
        _ if matches!(errand, Errand::Flee(_)) => Reason::Fleeing,
        _ if sees_danger => Reason::SeesDanger,
        _ if !matches!(courtship, Courtship::Single) => Reason::Courting,
        _ if rodent.is_in_labour() => Reason::InLabour,
        _ if ready && sees_mate => Reason::SeesMate,
        Some(Halt::Feeding { .. }) => Reason::Eating,
        _ if rodent.pups > 0 && (rhythm.wants_sleep() || now_s >= rodent.suckle_at_s) => Reason::PupsWait,
        _ if rhythm.wants_sleep() => Reason::Sleepy,
        _ if rodent.dispersing => Reason::Dispersing,
        _ if appetite.has_a_lead && appetite.is_hungry(now_s) => Reason::Hungry,
        _ if ready => Reason::ReadyToMate,
        _ => Reason::Content,
    }
}

fn select_desires(clock: Res<Clock>, mut animals: Query<(Body, &Percepts, &mut Reason, &mut Desire)>) {
    let now_s = clock.start_s();
    for_each_animal(
        &mut animals,
        Effort::Glance,
        #[inline(always)]
        |(body, percepts, mut why, mut desire)| {
            let reason = reason(body, now_s, percepts.danger.is_some(), percepts.mate.is_some());
            (*why.bypass_change_detection(), *desire.bypass_change_detection()) = (reason, reason.desire());
        },
    );
}
