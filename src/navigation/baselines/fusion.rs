//! Behaviour fusion, for the paper's comparison with Wang and Liu (2004): all three behaviours share in every decision.
//!
//! It blends their preferences and then picks a heading. Blending the headings that each prefers would steer between
//! two good ways, into the obstacle.

use crate::fuzzy::{Rules, Vocabulary};
use crate::navigation::behaviours::{self, BEHAVIOURS, DESIRABILITY, INPUTS, STEERING};
use crate::navigation::method::CONSTANTS;
use crate::navigation::steering::Command;
use crate::navigation::{RAYS, Situation};

const IMPORTANCE: usize = 2;

pub(in crate::navigation) const WORDS: Vocabulary = Vocabulary {
    inputs: &INPUTS,
    outputs: &["speed", "desirability", "importance"],
    behaviours: &BEHAVIOURS,
    constants: &CONSTANTS,
};

pub(in crate::navigation) fn blend(rules: &Rules, situation: &Situation) -> Command {
    let degrees = rules.fuzzify(&behaviours::inputs(rules, situation));
    let (mut sums, mut totals) = ([0.0; RAYS], [f32::MIN_POSITIVE; RAYS]);
    for behaviour in 0..BEHAVIOURS.len() {
        let desirability = rules.centroid(behaviour, DESIRABILITY, &degrees, 0.5);
        let importance = rules.centroid(behaviour, IMPORTANCE, &degrees, 0.5);
        for ray in 0..RAYS {
            sums[ray] += importance[ray].abs() * desirability[ray];
            totals[ray] += importance[ray].abs();
        }
    }
    let (ray, angle) = behaviours::peak(&std::array::from_fn(|ray| sums[ray] / totals[ray]));
    Command { turn: angle * rules.constant(STEERING), speed: behaviours::speed(rules, BEHAVIOURS.len(), &degrees, ray) }
}
