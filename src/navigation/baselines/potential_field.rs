//! A fuzzy potential field, for the paper's comparison with Makita and others (1994). The goal pulls, and every wall in
//! view pushes with a force that fuzzy rules set. Part of the push acts sideways, which carries it round obstacles.

use glam::Vec2;

use crate::fuzzy::{Rules, Vocabulary};
use crate::navigation::behaviours::{self, INPUTS, STEERING};
use crate::navigation::method::CONSTANTS;
use crate::navigation::sensor::{WAYS, angle_of};
use crate::navigation::steering::Command;
use crate::navigation::{RAYS, Situation};

const PUSH: usize = 1;
const SWIRL: usize = 3;
const MOMENTUM: usize = 4;

pub(in crate::navigation) const WORDS: Vocabulary = Vocabulary {
    inputs: &INPUTS,
    outputs: &["speed", "push"],
    behaviours: &["repulsion"],
    constants: &[CONSTANTS[0], CONSTANTS[1], CONSTANTS[2], ("swirl", 0.0, 20.0), ("momentum", 0.0, 20.0)],
};

pub(in crate::navigation) fn descend(rules: &Rules, situation: &Situation) -> Command {
    let degrees = rules.fuzzify(&behaviours::inputs(rules, situation));
    let (pushes, [ahead, left]) = (rules.centroid(0, PUSH, &degrees, 0.0), &*WAYS);
    let push: Vec2 = (0..RAYS).map(|ray| -pushes[ray] * Vec2::new(ahead[ray], left[ray])).sum();
    let pull = situation.goal.normalize_or_zero();
    // Sideways, on the side to which it is already heading, and only as far as the push opposes the pull.
    let sideways = push.perp().normalize_or_zero() * push.perp().x.signum() * (-push.dot(pull)).max(0.0);
    let force = pull + push + rules.constant(SWIRL) * sideways + rules.constant(MOMENTUM) * Vec2::X;
    Command { turn: angle_of(force) * rules.constant(STEERING), speed: behaviours::speed(rules, 1, &degrees, RAYS / 2) }
}
