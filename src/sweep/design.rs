//! The runs that a plan calls for: every level, with every listed value, at every point of the hypercube, by seed.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::factor::{Axis, Factor, Values};
use super::plan::Plan;
use crate::error::{Error, Result};
use crate::level::Level;
use crate::results::TrackFormat;
use crate::units::duration_text;

const MOST_RUNS: usize = 100_000;

/// Runs and points are counted from 0 here, and from 1 wherever a user sees them.
#[derive(Clone)]
pub(crate) struct Design {
    plan: Plan,
    /// The level, and then what the plan varies.
    axes: Vec<Axis>,
    /// For each point, its value on each axis.
    points: Vec<Vec<f64>>,
    /// For each axis, how many points in a row share a value, and how many values there are.
    rhythms: Vec<(usize, usize)>,
}

impl Design {
    pub(crate) fn of(plan: Plan) -> Result<Self> {
        check(&plan)?;
        let levels = Values::List((0..plan.levels.len()).map(|nth| nth as f64).collect());
        let axes = [vec![Axis { factor: Factor::Level, values: levels }], plan.vary.clone()].concat();
        let draws = plan.hypercube.unwrap_or(1);
        let sizes = || axes.iter().filter_map(Axis::list).map(<[f64]>::len).chain([draws]);
        let runs = sizes().chain([plan.seeds]).map(|size| size as f64).product::<f64>();
        if runs > MOST_RUNS as f64 {
            return Err(Error::input(format!(
                "that makes {runs} runs, past the limit of {MOST_RUNS}; use fewer values or seeds, or a hypercube"
            )));
        }
        let mut dice = Pcg32::seed_from_u64(plan.first_seed);
        let mut points = vec![Vec::new(); sizes().product()];
        // The first list changes slowest, and the hypercube's points fastest.
        let (mut period, mut rhythms) = (points.len(), Vec::new());
        for axis in &axes {
            let (values, repeats) = match &axis.values {
                Values::List(values) => {
                    period /= values.len();
                    (values.clone(), period)
                }
                &Values::Span { from, to, log } => (strata(&axis.factor, [from, to], log, draws, &mut dice), 1),
            };
            points.iter_mut().enumerate().for_each(|(nth, point)| point.push(values[nth / repeats % values.len()]));
            rhythms.push((repeats, values.len()));
        }
        let design = Self { plan, axes, points, rhythms };
        // Each level must have the species and the places that the plan names.
        (0..design.runs())
            .step_by(design.rhythms[0].0 * design.plan.seeds)
            .try_for_each(|run| design.level_of(run).map(drop))?;
        Ok(design)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The places of the axes that take more than one value.
    pub(crate) fn varied(&self) -> Vec<usize> {
        (0..self.axes.len()).filter(|&axis| self.axes[axis].list().is_none_or(|list| list.len() > 1)).collect()
    }

    pub(crate) fn points(&self) -> &[Vec<f64>] {
        &self.points
    }

    /// Which of an axis's listed or drawn values a point has.
    pub(super) fn place(&self, point: usize, axis: usize) -> usize {
        let (repeats, values) = self.rhythms[axis];
        point / repeats % values
    }

    /// The names of an axis's values, unless they are quantities.
    pub(crate) fn categories(&self, axis: usize) -> Vec<String> {
        let list = self.axes[axis].list().filter(|_| !self.axes[axis].factor.is_quantity());
        list.unwrap_or_default().iter().map(|value| self.value_text(axis, *value)).collect()
    }

    pub(crate) fn runs(&self) -> usize {
        self.points.len() * self.plan.seeds
    }

    pub(crate) fn point_of(&self, run: usize) -> usize {
        run / self.plan.seeds
    }

    pub(crate) fn seed_of(&self, run: usize) -> u64 {
        self.plan.first_seed + (run % self.plan.seeds) as u64
    }

    pub(crate) fn level_of(&self, run: usize) -> Result<Level> {
        let point = &self.points[self.point_of(run)];
        let mut level = self.plan.levels[point[0] as usize].level.clone();
        let mut settings = self.plan.set.clone();
        settings.extend(self.axes.iter().map(|axis| axis.factor.clone()).zip(point.iter().copied()));
        // The general must not undo the particular.
        settings.sort_by_key(|(factor, _)| (*factor != Factor::Preset, matches!(factor, Factor::Trait(_, Some(_)))));
        settings.into_iter().try_for_each(|(factor, value)| factor.apply(value, &mut level))?;
        if !self.plan.release.is_empty() {
            level.release(level.mice(), &self.plan.release)?;
        }
        level.set_seed(self.seed_of(run));
        Ok(level)
    }

    /// A value on an axis as tables show it: a word, or a number in the unit of the axis's title.
    pub(crate) fn value_text(&self, axis: usize, value: f64) -> String {
        match &self.axes[axis].factor {
            Factor::Level => self.plan.levels[value as usize].name.clone(),
            factor if factor.is_quantity() => value.to_string(),
            factor => factor.text(value),
        }
    }

    /// Like `60 runs of 10min: 6 points × 10 seeds`.
    pub(crate) fn size_text(&self) -> String {
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (points, seeds) = (count(self.points.len(), "point"), count(self.plan.seeds, "seed"));
        format!("{} of {}: {points} × {seeds}", count(self.runs(), "run"), duration_text(self.plan.duration_s))
    }
}

fn check(plan: &Plan) -> Result<()> {
    let names = Vec::from_iter(plan.levels.iter().map(|level| level.name.to_lowercase()));
    let twice = names.iter().enumerate().find(|(nth, name)| names[..*nth].contains(name));
    let span = plan.vary.iter().find(|axis| axis.list().is_none());
    Err(Error::input(match (twice, span, plan.hypercube) {
        _ if names.is_empty() => "there is no level to run; name one".into(),
        _ if plan.seeds == 0 => "there are no seeds; ask for at least 1".into(),
        _ if plan.first_seed.checked_add(plan.seeds as u64).is_none() => {
            "the seeds would be too large; start lower".into()
        }
        _ if plan.tracks != TrackFormat::Csv && plan.sample_s.is_none() => {
            "`tracks` gives a format, but none are taken; give `sample` a time, like 1s".into()
        }
        (Some((_, name)), ..) => format!("two levels are called `{name}`; leave one out, or rename its file"),
        (_, Some(axis), None) => format!(
            "`{}` has a range with no step; add one, like `{} by STEP`, or draw from it with a hypercube",
            axis.factor.name(),
            axis.values_text()
        ),
        (_, None, Some(_)) => "the hypercube has no range to draw from; give one with no step, like 0.1..0.4".into(),
        (.., Some(0 | 1)) => "a hypercube needs at least 2 points".into(),
        _ => return Ok(()),
    }))
}

/// One value from each of `count` equal parts of a span, in random order.
fn strata(factor: &Factor, [from, to]: [f64; 2], log: bool, count: usize, dice: &mut Pcg32) -> Vec<f64> {
    // Each whole number gets an equal share of the span, the ends too.
    let top = if *factor == Factor::Mice { to + 1.0 } else { to };
    let at = |part: f64| match part / count as f64 {
        share if log => from * libm::pow(top / from, share),
        share => from + (top - from) * share,
    };
    let draw = |part: usize| {
        // Keeping clear of the part's ends leaves room to round to a few digits.
        let value = at(part as f64 + 0.01 + 0.98 * f64::from(dice.next_u32()) / f64::from(u32::MAX));
        let decimals = (3.0 - libm::log10(at(part as f64 + 1.0) - at(part as f64))).clamp(0.0, 17.0) as usize;
        let value = if *factor == Factor::Mice { value.floor() } else { value };
        (dice.next_u64(), format!("{value:.decimals$}").parse().unwrap_or(value).clamp(from, to))
    };
    let mut drawn = Vec::from_iter((0..count).map(draw));
    drawn.sort_by_key(|(order, _)| *order);
    drawn.into_iter().map(|(_, value)| value).collect()
}
