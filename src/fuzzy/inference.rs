//! Mamdani inference (section 3): from crisp inputs to each behaviour's fuzzy outputs, and on to crisp ones.

use super::{Trapezoid, alpha_weight, greater, lesser};

/// With limits, inference needs no allocation.
pub(super) const MOST_INPUT_TERMS: usize = 32;
pub(super) const MOST_OUTPUT_TERMS: usize = 9;

/// The contents of a rule file. Inputs, outputs, behaviours and constants are numbered as in its `Vocabulary`.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) terms: Vec<InputTerm>,
    pub(super) outputs: Vec<Output>,
    /// For each behaviour, for each output.
    pub(super) rules: Vec<Vec<Vec<Rule>>>,
    pub(super) constants: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct InputTerm {
    pub(super) input: usize,
    pub(super) name: String,
    pub(super) shape: Trapezoid,
}

#[derive(Clone, Debug)]
pub(super) struct Output {
    /// In rising order.
    pub(super) shapes: Vec<Trapezoid>,
    pub(super) centroids: Vec<f32>,
    pub(super) barriers: [f32; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// Input terms, all of which must hold.
    pub(super) conditions: Vec<usize>,
    /// A term of the output.
    pub(super) conclusion: usize,
    pub(super) text: String,
}

/// How far each case belongs to each input term.
pub struct Degrees<const N: usize>([[f32; N]; MOST_INPUT_TERMS]);

/// A membership or a rule in words, and how strongly it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    pub words: String,
    pub strength: f32,
}

impl Rule {
    /// The least of its conditions (eqs 4 and 8).
    #[inline(always)]
    fn strength<const N: usize>(&self, degrees: &Degrees<N>) -> [f32; N] {
        let mut strengths = [1.0; N];
        for &term in &self.conditions {
            for (strength, degree) in strengths.iter_mut().zip(&degrees.0[term]) {
                *strength = lesser(*strength, *degree);
            }
        }
        strengths
    }
}

impl Rules {
    pub fn constant(&self, index: usize) -> f32 {
        self.constants[index]
    }

    pub fn fuzzify<const N: usize>(&self, inputs: &[[f32; N]]) -> Degrees<N> {
        let mut degrees = Degrees([[0.0; N]; MOST_INPUT_TERMS]);
        for (degrees, term) in degrees.0.iter_mut().zip(&self.terms) {
            *degrees = term.shape.membership(&inputs[term.input]);
        }
        degrees
    }

    /// The alpha-level weight of a behaviour's fuzzy output: the union of conclusions cut off at their strengths (eq. 6).
    pub fn weight<const N: usize>(&self, behaviour: usize, output: usize, degrees: &Degrees<N>) -> [f32; N] {
        let Output { shapes, barriers, .. } = &self.outputs[output];
        let mut heights = [[0.0; N]; MOST_OUTPUT_TERMS];
        for rule in &self.rules[behaviour][output] {
            for (height, strength) in heights[rule.conclusion].iter_mut().zip(rule.strength(degrees)) {
                *height = greater(*height, strength);
            }
        }
        alpha_weight(shapes, &heights[..shapes.len()], *barriers)
    }

    /// A behaviour's crisp output by the centroid method (eqs 7 and 9), or `unfired` where no rule fires.
    pub fn centroid<const N: usize>(
        &self,
        behaviour: usize,
        output: usize,
        degrees: &Degrees<N>,
        unfired: f32,
    ) -> [f32; N] {
        let (mut moments, mut totals) = ([0.0; N], [0.0; N]);
        for rule in &self.rules[behaviour][output] {
            let (centroid, strengths) = (self.outputs[output].centroids[rule.conclusion], rule.strength(degrees));
            for case in 0..N {
                moments[case] += strengths[case] * centroid;
                totals[case] += strengths[case];
            }
        }
        std::array::from_fn(|case| if totals[case] > 0.0 { moments[case] / totals[case] } else { unfired })
    }

    /// The terms of an input to which one case belongs at all.
    pub fn memberships<const N: usize>(&self, input: usize, degrees: &Degrees<N>, case: usize) -> Vec<Firing> {
        let terms = self.terms.iter().zip(&degrees.0).filter(|(term, _)| term.input == input);
        holding(terms.map(|(term, degrees)| (&term.name, degrees[case])))
    }

    /// The rules of a behaviour that fire for one case.
    pub fn firing<const N: usize>(&self, behaviour: usize, degrees: &Degrees<N>, case: usize) -> Vec<Firing> {
        holding(self.rules[behaviour].iter().flatten().map(|rule| (&rule.text, rule.strength(degrees)[case])))
    }
}

fn holding<'a>(all: impl Iterator<Item = (&'a String, f32)>) -> Vec<Firing> {
    let held = all.filter(|&(_, strength)| strength > 0.0);
    held.map(|(words, strength)| Firing { words: words.clone(), strength }).collect()
}
