//! Means over seeds, and how a measure goes with each factor.

use std::collections::BTreeMap;

use super::design::Design;
use super::table::Table;
use crate::report::statistics::{Estimate, Summary};

/// More curves than this in one plot cannot be told apart.
const MOST_CURVES: usize = 6;

/// Every point has the same seeds, so several points are first averaged within each seed, which is the replicate.
pub(super) fn over_seeds(design: &Design, table: &Table, measure: usize, points: &[usize]) -> Summary {
    let seeds = design.plan().seeds;
    let values =
        |seed: usize| points.iter().filter_map(move |point| table.outcomes[point * seeds + seed].value(measure));
    Summary::of((0..seeds).map(|seed| Summary::of(values(seed)).mean))
}

/// The count, the mean, the standard deviation and the interval's ends, to eight figures.
pub(super) fn figures(summary: Summary) -> [Option<f64>; 5] {
    let Estimate { low, high, .. } = summary.estimate();
    let rounded = |figure: f64| format!("{figure:.7e}").parse().ok().filter(|_| figure.is_finite());
    [summary.count as f64, summary.mean, summary.sd, low, high].map(rounded)
}

/// A measure along one axis.
pub(crate) struct Curve {
    /// Empty if it is the only one.
    pub(crate) name: String,
    /// In rising order of x, which for a factor that is no quantity is near the value's place in its list.
    pub(crate) means: Vec<(f64, Estimate)>,
}

/// One curve for each value of the first other short list, averaged over any further axes.
pub(crate) fn curves(design: &Design, table: &Table, measure: usize, axis: usize) -> Vec<Curve> {
    let is_short = |other: &usize| design.axes()[*other].list().is_some_and(|list| list.len() <= MOST_CURVES);
    let split = design.varied().into_iter().filter(|other| *other != axis).find(is_short);
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    for point in 0..design.points().len() {
        groups.entry(split.map_or(0, |split| design.place(point, split))).or_default().push(point);
    }
    let curve = |points: Vec<usize>| Curve {
        name: split.map_or(String::new(), |split| {
            let value = design.value_text(split, design.points()[points[0]][split]);
            format!("{}: {value}", design.axes()[split].factor.axis_title())
        }),
        means: along(design, table, measure, axis, points),
    };
    let mut curves = Vec::from_iter(groups.into_values().map(curve));
    if !design.axes()[axis].factor.is_quantity() {
        // Side by side, so that their intervals do not hide each other.
        let middle = (curves.len() - 1) as f64 / 2.0;
        for (nth, curve) in curves.iter_mut().enumerate() {
            curve.means.iter_mut().for_each(|(x, _)| *x += 0.1 * (nth as f64 - middle));
        }
    }
    curves
}

fn along(design: &Design, table: &Table, measure: usize, axis: usize, mut points: Vec<usize>) -> Vec<(f64, Estimate)> {
    let is_quantity = design.axes()[axis].factor.is_quantity();
    let x = |point: usize| if is_quantity { design.points()[point][axis] } else { design.place(point, axis) as f64 };
    points.sort_by_key(|&point| design.place(point, axis));
    let groups = points.chunk_by(|&a, &b| design.place(a, axis) == design.place(b, axis));
    let mut means =
        Vec::from_iter(groups.map(|group| (x(group[0]), over_seeds(design, table, measure, group).estimate())));
    means.retain(|(_, mean)| mean.value.is_finite());
    means.sort_by(|a, b| a.0.total_cmp(&b.0));
    means
}

/// Spearman's correlation of a measure with a factor over the hypercube's points, with Bonett and Wright's interval.
pub(super) fn rank_correlation(design: &Design, table: &Table, measure: usize, axis: usize) -> Estimate {
    let means = along(design, table, measure, axis, (0..design.points().len()).collect());
    let (xs, ys) = (ranks(means.iter().map(|it| it.0).collect()), ranks(means.iter().map(|it| it.1.value).collect()));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let value = (product(&xs, &ys) / (product(&xs, &xs) * product(&ys, &ys)).sqrt()).clamp(-1.0, 1.0);
    let margin = 1.96 * ((1.0 + value * value / 2.0) / (means.len() as f64 - 3.0)).sqrt();
    let [low, high] = [-margin, margin].map(|margin| libm::tanh(libm::atanh(value) + margin));
    Estimate { value, low, high }
}

/// Less their mean. Equal values share a rank.
fn ranks(values: Vec<f64>) -> Vec<f64> {
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let (below, up_to) = (sorted.partition_point(|it| it < value), sorted.partition_point(|it| it <= value));
        ((below + up_to) as f64 - sorted.len() as f64) / 2.0
    };
    values.iter().map(rank).collect()
}
