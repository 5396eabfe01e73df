//! From what a method wants to what the body does. All methods share these limits on turning and on speed.

use std::f32::consts::FRAC_PI_4;

use super::sensor::RAY_SPACING;
use super::{RAYS, Settings, Situation};
use crate::fuzzy::lesser;
use crate::map::{Point, direction};

/// The longest step between two decisions, in sensor cells.
pub(super) const STRIDE: f32 = 0.25;
const SHARPEST_TURN: f32 = FRAC_PI_4;
/// A step covers at most this share of the ground known to be free, since a corner can stand between two rays.
const SAFE_SHARE: f32 = 0.6;
/// And it stops this far short, so that ever shorter steps never end on a wall.
const SAFE_MARGIN_M: f64 = 0.001;

#[derive(Clone, Copy, Debug)]
pub(super) struct Command {
    pub(super) turn: f32,
    /// A share of the top speed.
    pub(super) speed: f32,
}

/// The outcome of one decision: turn, then go straight until the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// Radians to the left.
    pub turn: f32,
    /// The unit vector after that turn.
    pub course: Point,
    pub length_m: f64,
    /// Whether the escape routine made the decision.
    pub escaping: bool,
}

impl Command {
    pub(super) fn step(self, situation: &Situation, settings: &Settings, escaping: bool) -> Step {
        let turn = self.turn.clamp(-SHARPEST_TURN, SHARPEST_TURN);
        // With much of a turn still to make, it turns on the spot.
        let speed = self.speed.clamp(0.0, 1.0) * (1.0 - 2.0 * (self.turn - turn).abs() / SHARPEST_TURN).max(0.0);
        // Two rays on each side of the new course.
        let first = (turn / RAY_SPACING + RAYS as f32 / 2.0 - 1.5) as usize;
        let free =
            situation.scan.at_least(situation.scan.readings[first..first + 4].iter().copied().fold(f32::MAX, lesser));
        let safe_m = f64::from(SAFE_SHARE * free) * settings.cell_m - SAFE_MARGIN_M;
        let length_m = (f64::from(speed) * settings.stride_m()).min(safe_m).max(0.0);
        Step { turn, course: situation.facing.rotate(direction(f64::from(turn))).normalize(), length_m, escaping }
    }
}
