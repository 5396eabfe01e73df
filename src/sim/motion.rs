//! What an animal is doing with its legs.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::dice::Dice;
use super::gait::Gait;
use super::journey::Route;
use super::path::Path;
use super::rail::WallHeading;
use super::rare::Rare;
use super::steering::Steering;
use super::temperament::Temperament;
use super::words::words;
use crate::map::{Point, Side};

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Motion {
    /// About to choose the nearest wall, and to keep it on `side` if that is settled.
    Adrift { side: Option<Side> },
    /// Going to the place before the nearest wall.
    ToWall { landing: Point },
    /// Following the wall that `WallHeading` names.
    AlongWall,
    /// Going straight over open ground, with no wall to follow.
    Crossing { to: Point },
    /// A curving trip into the open. Once `left_m` is used up, it makes for a wall. `bend` is in radians a metre.
    Excursion { left_m: f64, bend: f64 },
    /// Going straight to a target, to stop `short_m` before it.
    Approach { to: Point, short_m: f64 },
    /// Going to the next turn of an errand's route.
    Bound { next: Point, haste: Haste },
    /// Going where the fuzzy navigator says, on an errand with no route.
    Navigating,
    /// Stepping round another animal, or away from it.
    Dodging { next: Point, then: Option<Point> },
    /// Standing still and turning to `facing`, until the concern that halted it lets it go.
    Halted { why: Halt, facing: Point },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Halt {
    /// `course` is the way that it was going.
    Sniffing {
        until_s: f64,
        course: Point,
    },
    /// A courted female waits for the male.
    Waiting,
    Mating,
    Feeding {
        until_s: f64,
    },
    /// By a wall, for want of a nest.
    Asleep,
    /// Asleep in its nest.
    Nesting,
    /// A pup.
    Nestling,
    Suckling {
        until_s: f64,
    },
    Hiding {
        until_s: f64,
    },
    Trapped {
        until_s: f64,
    },
    /// At the end of its route.
    Arrived,
    /// Dead, or gone by an exit, in this tick.
    Gone,
}

impl Halt {
    /// When it ends, if time alone ends it.
    pub(super) fn until_s(self) -> Option<f64> {
        match self {
            Self::Feeding { until_s }
            | Self::Suckling { until_s }
            | Self::Hiding { until_s }
            | Self::Trapped { until_s } => Some(until_s),
            _ => None,
        }
    }
}

/// An animal in haste runs without pauses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Haste {
    None,
    Fleeing,
    Chasing,
}

impl Haste {
    /// Over `speed_m_s`.
    pub(super) const SPEED: f64 = 2.0;
}

impl Motion {
    pub(super) const ADRIFT: Self = Self::Adrift { side: None };

    #[inline(always)]
    pub(super) fn halt(&self) -> Option<Halt> {
        if let Self::Halted { why, .. } = self { Some(*why) } else { None }
    }

    #[inline(always)]
    pub(super) fn is_asleep(&self) -> bool {
        matches!(self.halt(), Some(Halt::Asleep | Halt::Nesting))
    }

    /// In a nest or a trap, where nothing sees it or bumps into it.
    #[inline(always)]
    pub(super) fn is_withdrawn(&self) -> bool {
        use Halt::*;
        matches!(self.halt(), Some(Nesting | Nestling | Suckling { .. } | Trapped { .. } | Gone))
    }

    #[inline(always)]
    pub(super) fn perceives(&self) -> bool {
        !self.is_asleep() && !self.is_withdrawn()
    }

    #[inline]
    pub(super) fn activity(&self, pausing: bool) -> Activity {
        match self {
            Self::Halted { why: Halt::Sniffing { .. }, .. } => Activity::Sniffing,
            Self::Halted { why: Halt::Waiting, .. } => Activity::Waiting,
            Self::Halted { why: Halt::Mating, .. } => Activity::Mating,
            Self::Halted { why: Halt::Feeding { .. }, .. } => Activity::Feeding,
            Self::Halted { why: Halt::Asleep | Halt::Nesting, .. } => Activity::Asleep,
            Self::Halted { why: Halt::Nestling, .. } => Activity::InNest,
            Self::Halted { why: Halt::Suckling { .. }, .. } => Activity::Suckling,
            Self::Halted { why: Halt::Hiding { .. }, .. } => Activity::Hiding,
            Self::Halted { why: Halt::Trapped { .. }, .. } => Activity::Trapped,
            Self::Halted { why: Halt::Arrived | Halt::Gone, .. } => Activity::Pause,
            _ if pausing => Activity::Pause,
            Self::Adrift { .. } | Self::ToWall { .. } => Activity::ToWall,
            Self::AlongWall => Activity::AlongWall,
            Self::Crossing { .. } => Activity::Crossing,
            Self::Excursion { .. } => Activity::Excursion,
            Self::Approach { .. } => Activity::Approach,
            Self::Navigating => Activity::Navigating,
            Self::Dodging { .. } => Activity::Dodging,
            Self::Bound { haste: Haste::None, .. } => Activity::OnRoute,
            Self::Bound { haste: Haste::Fleeing, .. } => Activity::Fleeing,
            Self::Bound { haste: Haste::Chasing, .. } => Activity::Chasing,
        }
    }
}

words! {
    /// A motion as an observer would score it.
    pub(super) Activity {
        ToWall = "to_wall",
        AlongWall = "along_wall",
        Crossing = "crossing",
        Excursion = "excursion",
        Approach = "approach",
        Dodging = "dodging",
        Pause = "pause",
        Sniffing = "sniffing",
        Waiting = "waiting",
        Mating = "mating",
        Feeding = "feeding",
        Asleep = "asleep",
        OnRoute = "on_route",
        Fleeing = "fleeing",
        Chasing = "chasing",
        Hiding = "hiding",
        InNest = "in_nest",
        Suckling = "suckling",
        Trapped = "trapped",
        Navigating = "navigating",
    }
}

/// One animal on the move: all that the rules of movement read and write.
pub(super) struct Walker<'a> {
    pub(super) habitat: &'a Habitat,
    /// Its species' speed, over `speed_m_s`.
    pub(super) speed_factor: f64,
    pub(super) route: &'a mut Rare<Route>,
    pub(super) path: &'a mut Path,
    pub(super) heading: &'a mut WallHeading,
    pub(super) gait: &'a mut Gait,
    pub(super) steering: &'a mut Steering,
    pub(super) temperament: &'a Temperament,
    pub(super) dice: &'a mut Dice,
}

impl Walker<'_> {
    /// Ends the bout with a pause that would last `mean_s` for an average animal.
    pub(super) fn linger(&mut self, mean_s: f64) {
        let now_s = self.path.end_s();
        self.gait.pause(now_s, mean_s * self.temperament.patience(self.habitat.params(), now_s), self.dice);
    }
}
