//! Who an animal is.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::{Condition, Sex};

/// An animal's number. Numbers start at 1 and are never reused within a run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rodent {
    pub(super) sex: Sex,
    pub(super) breeding: Breeding,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Breeding {
    Immature,
    /// A mature male, or a receptive female.
    Ready,
    Pregnant {
        sire: Option<AgentId>,
    },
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
}

impl From<Condition> for Breeding {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Ready => Self::Ready,
            Condition::Immature => Self::Immature,
            Condition::Pregnant => Self::Pregnant { sire: None },
        }
    }
}

/// The place in the level's list of the thing that put this animal here.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin(pub(super) usize);
