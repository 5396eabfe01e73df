//! The paper's action selection (section 6). Each behaviour gives every candidate heading a fuzzy desirability, its
//! alpha-levels make that a weight, and the Hurwicz criterion chooses among the headings.

use super::behaviours::{self, BEHAVIOURS, DESIRABILITY, INPUTS, STEERING};
use super::steering::Command;
use super::{Fan, RAYS, Situation};
use crate::fuzzy::{Degrees, Firing, Rules, hurwicz};

fn weights(rules: &Rules, degrees: &Degrees<RAYS>) -> [Fan; BEHAVIOURS.len()] {
    std::array::from_fn(|behaviour| rules.weight(behaviour, DESIRABILITY, degrees))
}

pub(super) fn select(rules: &Rules, situation: &Situation, optimism: f32) -> Command {
    let degrees = rules.fuzzify(&behaviours::inputs(rules, situation));
    let (ray, angle) = behaviours::peak(&hurwicz(&weights(rules, &degrees), optimism));
    Command { turn: angle * rules.constant(STEERING), speed: behaviours::speed(rules, BEHAVIOURS.len(), &degrees, ray) }
}

/// How the behaviours judged a situation.
#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning {
    /// Each heading's Hurwicz score.
    pub scores: Fan,
    /// The ray that won.
    pub chosen: usize,
    /// For the heading that won: each input's name, value and memberships.
    pub inputs: Vec<(&'static str, f32, Vec<Firing>)>,
    /// Each behaviour's name, its weight for every heading, and the rules that fire for the heading that won.
    pub behaviours: Vec<(&'static str, Fan, Vec<Firing>)>,
    /// The behaviour whose weight counts for most in the winning score: the keenest to an optimist, else the least keen.
    pub winner: usize,
}

/// What `select` works out, kept for a person to read.
pub fn explain(rules: &Rules, situation: &Situation, optimism: f32) -> Reasoning {
    let values = behaviours::inputs(rules, situation);
    let degrees = rules.fuzzify(&values);
    let weights = weights(rules, &degrees);
    let scores = hurwicz(&weights, optimism);
    let (chosen, _) = behaviours::peak(&scores);
    let mut ranked = [0, 1, 2];
    ranked.sort_by(|&a, &b| weights[a][chosen].total_cmp(&weights[b][chosen]));
    let [worst, _, best] = ranked;
    let best_counts_most = optimism * weights[best][chosen] > (1.0 - optimism) * weights[worst][chosen];
    let input = |k: usize| (INPUTS[k], values[k][chosen], rules.memberships(k, &degrees, chosen));
    let behaviour = |k: usize| (BEHAVIOURS[k], weights[k], rules.firing(k, &degrees, chosen));
    Reasoning {
        scores,
        chosen,
        inputs: (0..INPUTS.len()).map(input).collect(),
        behaviours: (0..BEHAVIOURS.len()).map(behaviour).collect(),
        winner: if best_counts_most { best } else { worst },
    }
}
