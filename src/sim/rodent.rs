//! Who an animal is.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::drive::Urges;
use super::records::Stage;
use crate::level::{Condition, Sex, SpeciesId};

/// An animal's number. Numbers start at 1 and are never reused within a run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rodent {
    pub(super) sex: Sex,
    pub(super) species: SpeciesId,
    pub(super) breeding: Breeding,
    /// How many she is suckling.
    pub(super) pups: u8,
    pub(super) urges: Urges,
    /// It is on its way to settle elsewhere.
    pub(super) dispersing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Breeding {
    Pup,
    /// Weaned.
    Immature,
    /// An adult female between one oestrus and the next.
    Anoestrus,
    /// A mature male, or a receptive female.
    Ready,
    Pregnant {
        sire: Option<AgentId>,
    },
    InLabour,
    /// A male that has just mated, or an adult that has just failed to.
    Recovering {
        until_s: f64,
    },
}

impl Rodent {
    pub(super) fn lose_interest(&mut self, until_s: f64) {
        if self.breeding == Breeding::Ready {
            self.breeding = Breeding::Recovering { until_s };
        }
    }

    pub(super) fn recover(&mut self, now_s: f64) {
        if matches!(self.breeding, Breeding::Recovering { until_s } if now_s >= until_s) {
            self.breeding = Breeding::Ready;
        }
    }

    pub(super) fn is_in_labour(&self) -> bool {
        self.breeding == Breeding::InLabour
    }

    pub(super) fn stage(&self) -> Stage {
        match self.breeding {
            Breeding::Pup => Stage::Pup,
            Breeding::Immature => Stage::Juvenile,
            _ => Stage::Adult,
        }
    }

    pub(super) fn condition(&self) -> Condition {
        match self.breeding {
            Breeding::Pup | Breeding::Immature => Condition::Immature,
            Breeding::Pregnant { .. } | Breeding::InLabour => Condition::Pregnant,
            Breeding::Ready | Breeding::Anoestrus | Breeding::Recovering { .. } => Condition::Ready,
        }
    }
}

/// The place in the level's list of the thing that put this animal here.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin(pub(super) usize);

impl Origin {
    /// It was born in the run, or came in by an exit.
    pub(super) const NONE: Self = Self(usize::MAX);
}
