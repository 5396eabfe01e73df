//! What an animal is doing with its legs.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::dice::Dice;
use super::gait::Gait;
use super::path::Path;
use super::steering::Steering;
use super::temperament::Temperament;
use super::wall_following::WallHeading;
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
    Asleep,
}

impl Motion {
    pub(super) const ADRIFT: Self = Self::Adrift { side: None };

    pub(super) fn halt(&self) -> Option<Halt> {
        if let Self::Halted { why, .. } = self { Some(*why) } else { None }
    }

    pub(super) fn activity(&self, pausing: bool) -> Activity {
        match self {
            Self::Halted { why: Halt::Sniffing { .. }, .. } => Activity::Sniffing,
            Self::Halted { why: Halt::Waiting, .. } => Activity::Waiting,
            Self::Halted { why: Halt::Mating, .. } => Activity::Mating,
            Self::Halted { why: Halt::Feeding { .. }, .. } => Activity::Feeding,
            Self::Halted { why: Halt::Asleep, .. } => Activity::Asleep,
            _ if pausing => Activity::Pause,
            Self::Adrift { .. } | Self::ToWall { .. } => Activity::ToWall,
            Self::AlongWall => Activity::AlongWall,
            Self::Crossing { .. } => Activity::Crossing,
            Self::Excursion { .. } => Activity::Excursion,
            Self::Approach { .. } => Activity::Approach,
            Self::Dodging { .. } => Activity::Dodging,
        }
    }
}

/// A motion as an observer would score it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Activity {
    ToWall,
    AlongWall,
    Crossing,
    Excursion,
    Approach,
    Dodging,
    Pause,
    Sniffing,
    Waiting,
    Mating,
    Feeding,
    Asleep,
}

impl Activity {
    /// Its word in `tracks.csv`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::ToWall => "to_wall",
            Self::AlongWall => "along_wall",
            Self::Crossing => "crossing",
            Self::Excursion => "excursion",
            Self::Approach => "approach",
            Self::Dodging => "dodging",
            Self::Pause => "pause",
            Self::Sniffing => "sniffing",
            Self::Waiting => "waiting",
            Self::Mating => "mating",
            Self::Feeding => "feeding",
            Self::Asleep => "asleep",
        }
    }
}

/// One animal on the move: all that the rules of movement read and write.
pub(super) struct Walker<'a> {
    pub(super) habitat: &'a Habitat,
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
