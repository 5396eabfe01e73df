//! The method of simulated moments: move the parameters until simulated mice have the real ones' mean profile.
//!
//! Each round tries many nudges of all the parameters at once, finds by regression how the profile answers to each,
//! and takes a Gauss-Newton step. A number counts for less the more it varies between mice, or repeats another.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::linear::{Cholesky, Matrix, column_means, covariance, dot, products, transposed};
use super::profile::FIGURES;
use super::trials::Trial;
use super::unknowns::{SPREADS, UNKNOWNS, param};
use crate::level::Params;

/// Runs in a round: with nudged parameters, and with the estimates themselves.
pub(super) const NUDGED_RUNS: usize = 64;
pub(super) const PLAIN_RUNS: usize = 40;
/// A nudge, and the longest step, in scores.
const NUDGE: f64 = 0.25;
const LONGEST_STEP: f64 = 1.2;
/// The share of the covariance that is replaced by plain variances, since no model is right in every detail.
const SHRINKAGE: f64 = 0.3;
/// How much more the nine usual figures count, being those by which mice are most often compared.
const FIGURE_WEIGHT: f64 = 2.0;
/// What is usual for a spread counts as much as this many animals.
const USUAL_SPREAD_ANIMALS: f64 = 3.0;
const WIDEST_SPREAD: f64 = 2.5;

pub(super) struct Search<'a> {
    trial: &'a Trial<'a>,
    go_on: &'a (dyn Fn() -> bool + Sync),
    random: Pcg32,
    scores: Vec<f64>,
    /// The standard errors of the scores.
    errors: Vec<f64>,
    spreads: Vec<f64>,
    /// For each unknown, the change of the profile with its score.
    slopes: Matrix,
}

/// A parameter's value, and for most a 95% interval.
pub(super) type Estimate = (&'static str, f64, Option<[f64; 2]>);

impl<'a> Search<'a> {
    pub(super) fn new(trial: &'a Trial, seed: u64, go_on: &'a (dyn Fn() -> bool + Sync)) -> Self {
        let (scores, errors) = (vec![0.0; UNKNOWNS.len()], vec![1.0; UNKNOWNS.len()]);
        let spreads = SPREADS.iter().map(|spread| spread.usual).collect();
        Self { trial, go_on, random: Pcg32::seed_from_u64(seed), scores, errors, spreads, slopes: Matrix::new() }
    }

    pub(super) fn estimates(&self) -> Vec<Estimate> {
        let means = UNKNOWNS.iter().zip(&self.scores).zip(&self.errors).map(|((unknown, &score), error)| {
            (unknown.name, unknown.value(score), Some([-1.96, 1.96].map(|sds| unknown.value(score + sds * error))))
        });
        means.chain(SPREADS.iter().zip(&self.spreads).map(|(spread, &value)| (spread.name, value, None))).collect()
    }

    fn params(&self, scores: &[f64], spreads: &[f64]) -> Params {
        let mut params = self.trial.level.params.clone();
        UNKNOWNS
            .iter()
            .zip(scores)
            .for_each(|(unknown, &score)| (param(unknown.name).put)(&mut params, unknown.value(score)));
        SPREADS.iter().zip(spreads).for_each(|(spread, &value)| (param(spread.name).put)(&mut params, value));
        params
    }

    fn run_all(&mut self, sets: &[Params]) -> Option<Vec<Matrix>> {
        self.trial.run_all(sets, self.random.next_u32().into(), self.go_on)
    }

    /// The profiles of mice with the present estimates.
    pub(super) fn simulate(&mut self) -> Option<Matrix> {
        self.run_all(&vec![self.params(&self.scores, &self.spreads); PLAIN_RUNS]).map(|runs| runs.concat())
    }

    /// Goes the share `stride` of the way to the best fit to the `real` profiles. A short one averages out chance.
    pub(super) fn round(&mut self, real: &[Vec<f64>], stride: f64) -> Option<()> {
        let (simulated, slopes) = (self.simulate()?, self.measure_slopes()?);
        let earlier = std::mem::replace(&mut self.slopes, slopes);
        for (slope, earlier) in self.slopes.iter_mut().flatten().zip(earlier.iter().flatten()) {
            *slope += (earlier - *slope) * (1.0 - 0.75 * stride);
        }
        let (real_covariance, simulated_covariance) = (covariance(real), covariance(&simulated));
        let misfit =
            column_means(real).into_iter().zip(column_means(&simulated)).map(|(real, simulated)| real - simulated);
        let weigh = weights(&real_covariance, &simulated_covariance, real.len() as f64);
        let slopes: Matrix = self.slopes.iter().map(|slopes| weigh(slopes)).collect();
        self.step(&slopes, &weigh(&Vec::from_iter(misfit)), stride);
        self.match_spreads(&real_covariance, &simulated_covariance, real.len() as f64, stride);
        Some(())
    }

    /// The mice are all alike here, so that only the nudges tell them apart.
    fn measure_slopes(&mut self) -> Option<Matrix> {
        let mut nudges = Matrix::new();
        while nudges.len() < NUDGED_RUNS {
            let signs = self.random.next_u64();
            let nudge =
                |size: f64| (0..UNKNOWNS.len()).map(move |bit| if signs >> bit & 1 == 0 { size } else { -size });
            // Each has its opposite, which cancels the profile's mean and its curvature.
            nudges.extend([NUDGE, -NUDGE].map(|size| Vec::from_iter(nudge(size))));
        }
        let nudged = |nudge: &Vec<f64>| {
            let scores = Vec::from_iter(self.scores.iter().zip(nudge).map(|(score, nudge)| score + nudge));
            self.params(&scores, &[0.0; SPREADS.len()])
        };
        let sets = Vec::from_iter(nudges.iter().map(nudged));
        let profiles: Matrix = self.run_all(&sets)?.iter().map(|mice| column_means(mice)).collect();
        let nudges = transposed(&nudges);
        let regression = Cholesky::of(&products(&nudges, &nudges));
        Some(transposed(&Vec::from_iter(
            products(&transposed(&profiles), &nudges).iter().map(|sums| regression.solve(sums)),
        )))
    }

    fn step(&mut self, slopes: &[Vec<f64>], misfit: &[f64], stride: f64) {
        let mut information = products(slopes, slopes);
        // What was believed beforehand: a score of 0 with an SD of 1.
        information.iter_mut().enumerate().for_each(|(index, row)| row[index] += 1.0);
        let pull = Vec::from_iter(slopes.iter().zip(&self.scores).map(|(slopes, score)| dot(slopes, misfit) - score));
        let information = Cholesky::of(&information);
        let step = information.solve(&pull);
        let longest = step.iter().fold(LONGEST_STEP, |longest, step| step.abs().max(longest));
        for (index, step) in step.iter().enumerate() {
            self.scores[index] += step * stride * LONGEST_STEP / longest;
            let unit = Vec::from_iter((0..UNKNOWNS.len()).map(|other| f64::from(other == index)));
            self.errors[index] = information.solve(&unit)[index].sqrt();
        }
    }

    fn match_spreads(&mut self, real: &Matrix, simulated: &Matrix, animals: f64, stride: f64) {
        let trust = (animals - 1.0) / (animals - 1.0 + USUAL_SPREAD_ANIMALS);
        for (spread, value) in SPREADS.iter().zip(&mut self.spreads) {
            let scaled = UNKNOWNS.iter().zip(&self.slopes).filter(|(unknown, _)| spread.scales.contains(&unknown.name));
            let slope: f64 = scaled.map(|(unknown, slopes)| unknown.per_logarithm(slopes[spread.marker])).sum();
            let lacking = real[spread.marker][spread.marker] - simulated[spread.marker][spread.marker];
            let matching = (*value * *value + lacking / (slope * slope).max(1e-12))
                .clamp(0.0, (WIDEST_SPREAD * spread.usual).powi(2));
            let wanted = (trust * matching + (1.0 - trust) * spread.usual * spread.usual).sqrt();
            *value += (wanted - *value) * stride * 0.7;
        }
    }
}

/// Turns a difference of mean profiles into numbers whose squares add up to how unlikely it is.
fn weights(real: &Matrix, simulated: &Matrix, animals: f64) -> impl Fn(&[f64]) -> Vec<f64> {
    let variances =
        Vec::from_iter((0..real.len()).map(|index| (real[index][index] + simulated[index][index]) / 2.0 + 1e-10));
    let mut of_mean = simulated.clone();
    for (index, row) in of_mean.iter_mut().enumerate() {
        row.iter_mut().for_each(|value| *value *= (1.0 - SHRINKAGE) / animals);
        row[index] += SHRINKAGE * variances[index] / animals;
    }
    let of_mean = Cholesky::of(&of_mean);
    move |difference| {
        let figures = (0..FIGURES).map(|index| difference[index] * (FIGURE_WEIGHT * animals / variances[index]).sqrt());
        of_mean.whitened(difference).into_iter().chain(figures).collect()
    }
}
