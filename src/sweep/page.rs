//! The report of a sweep.

use super::design::Design;
use super::factor::Values;
use super::means::{curves, over_seeds, rank_correlation};
use super::table::{Outcome, Table};
use crate::report::{self, Chart, Datum, Mark, Page, Series, number};
use crate::sim::MODEL_VERSION;

/// They tell this report from that of an analysis, which has the same name.
pub(super) const LAST_WORDS: &str = "Beside this page, plan/plan.ron runs it again.";
const MOST_ROWS: usize = 200;
/// In one plot. The tables have them all.
const MOST_MARKS: usize = 600;

pub(super) fn html(design: &Design, table: &Table) -> String {
    let name = design.plan().name.trim();
    let mut page = Page::new(if name.is_empty() { "Experiment" } else { name });
    let (varying, constant): (Vec<_>, Vec<_>) =
        table.by_interest(design).into_iter().partition(|&measure| table.varies(measure));
    describe(&mut page, design, table);
    if !varying.is_empty() {
        sensitivity(&mut page, design, table, &varying);
        plots(&mut page, design, table, &varying);
        means(&mut page, design, table, &varying);
    }
    let constant = Vec::from_iter(constant.into_iter().filter_map(|measure| {
        let value = table.outcomes.iter().find_map(|outcome| outcome.value(measure))?;
        Some(format!(
            "{} = {}",
            table.measures[measure],
            if value.fract() == 0.0 { value.to_string() } else { number(value) }
        ))
    }));
    if !constant.is_empty() {
        page.heading("The same in every run").paragraph(&constant.join(", "));
    }
    let version = env!("CARGO_PKG_VERSION");
    page.note(&format!("thigmo {version}, model {MODEL_VERSION}. {LAST_WORDS}"));
    page.finish()
}

fn describe(page: &mut Page, design: &Design, table: &Table) {
    let plan = design.plan();
    page.paragraph(&format!("{}, from seed {}.", design.size_text(), plan.first_seed));
    let levels = format!("Level: {}", Vec::from_iter(plan.levels.iter().map(|level| level.name.as_str())).join(", "));
    let varied = plan.vary.iter().map(|axis| {
        let drawn = if axis.list().is_none() { ", in a Latin hypercube" } else { "" };
        format!("{} ({}): {}{drawn}", axis.factor.label(), axis.factor.name(), axis.values_text())
    });
    let set =
        Vec::from_iter(plan.set.iter().map(|(factor, value)| format!("{} = {}", factor.name(), factor.text(*value))));
    let set = (!set.is_empty()).then(|| format!("In every run: {}", set.join(", ")));
    page.list([levels].into_iter().chain(varied).chain(set));
    let [failed, missing] = ["failed", "missing"].map(|status| table.numbers(status).len());
    if failed + missing > 0 {
        page.heading("Unfinished");
        page.paragraph(&format!("Runs failed: {failed}. Runs missing: {missing}. The figures leave them out."));
        let failures = (1..).zip(&table.outcomes).filter_map(|(run, outcome)| match outcome {
            Outcome::Failed(cause) => Some(format!("Run {run}: {cause}")),
            _ => None,
        });
        page.list(failures.take(10));
    }
}

fn sensitivity(page: &mut Page, design: &Design, table: &Table, measures: &[usize]) {
    let spans = Vec::from_iter(design.varied().into_iter().filter(|&axis| design.axes()[axis].list().is_none()));
    if spans.is_empty() {
        return;
    }
    let mut grid = report::Table::new(
        ["Measure".into()].into_iter().chain(spans.iter().map(|&it| design.axes()[it].factor.label())),
    );
    for &measure in measures {
        let cells = spans.iter().map(|&axis| rank_correlation(design, table, measure, axis).text());
        grid.row([table.measures[measure].clone()].into_iter().chain(cells));
    }
    page.heading("Sensitivity").table(grid).note(
        "Spearman's rank correlation over the hypercube's points, with its 95% interval. It sees steady rises and \
         falls only; look at the plots for humps.",
    );
}

fn plots(page: &mut Page, design: &Design, table: &Table, measures: &[usize]) {
    let varied = design.varied();
    page.heading("Plots");
    if varied.is_empty() {
        page.figures(320, measures.iter().map(|&measure| by_seed(design, table, measure).figure()));
        return;
    }
    let whiskers = if design.plan().seeds > 1 && varied.iter().any(|&axis| design.axes()[axis].list().is_some()) {
        " Whiskers and bands are 95% intervals."
    } else {
        ""
    };
    page.note(&format!("Each mark is a mean over seeds, and over any factor that its plot does not show.{whiskers}"));
    let pairs = measures.iter().flat_map(|&measure| varied.iter().map(move |&axis| (measure, axis)));
    // Each measure gets whole rows.
    let width_px = match varied.len() {
        2 => 480,
        4 | 8 => 240,
        _ => 320,
    };
    page.figures(width_px, pairs.map(|(measure, axis)| by_factor(design, table, measure, axis).figure()));
}

fn by_seed(design: &Design, table: &Table, measure: usize) -> Chart {
    let values =
        (0..design.runs()).filter_map(|run| Some((design.seed_of(run) as f64, table.outcomes[run].value(measure)?)));
    let name = &table.measures[measure];
    Chart::new(name, "Seed", name).with(Series::new("", 0, Mark::Dots, values.take(MOST_MARKS)))
}

fn by_factor(design: &Design, table: &Table, measure: usize, axis: usize) -> Chart {
    let (name, own) = (&table.measures[measure], &design.axes()[axis]);
    let mut chart =
        Chart::new(&format!("{name} by {}", own.factor.label().to_lowercase()), &own.factor.axis_title(), name);
    chart.categories = design.categories(axis);
    chart.log_x = matches!(own.values, Values::Span { log: true, .. });
    let curves = curves(design, table, measure, axis);
    for (nth, curve) in curves.iter().enumerate() {
        let means = curve.means.iter().step_by((curve.means.len() * curves.len()).div_ceil(MOST_MARKS).max(1));
        let (mark, data): (_, Vec<Datum>) = match own.list() {
            None => (Mark::Dots, means.map(|(x, mean)| (*x, mean.value).into()).collect()),
            Some(list) if own.factor.is_quantity() => (
                if list.len() > 20 { Mark::Line } else { Mark::JoinedPoints },
                means.map(|(x, mean)| mean.at(*x)).collect(),
            ),
            Some(_) => (Mark::Points, means.map(|(x, mean)| mean.at(*x)).collect()),
        };
        chart.series.push(Series::new(&curve.name, nth, mark, data));
    }
    chart
}

fn means(page: &mut Page, design: &Design, table: &Table, measures: &[usize]) {
    let varied = design.varied();
    let mean = |measure: usize, point| over_seeds(design, table, measure, &[point]).estimate().text();
    let grid = if varied.is_empty() {
        let mut grid = report::Table::new(["Measure", "Mean"]);
        measures.iter().for_each(|&measure| grid.row([&table.measures[measure], &mean(measure, 0)]));
        grid
    } else {
        let factors = varied.iter().map(|&axis| design.axes()[axis].factor.axis_title());
        let mut grid =
            report::Table::new(factors.chain(measures.iter().map(|&measure| table.measures[measure].clone())));
        for (point, values) in design.points().iter().enumerate().take(MOST_ROWS) {
            let factors = varied.iter().map(|&axis| design.value_text(axis, values[axis]));
            grid.row(factors.chain(measures.iter().map(|&measure| mean(measure, point))));
        }
        grid
    };
    let rest = if design.points().len() > MOST_ROWS {
        format!("These are the first {MOST_ROWS} points. ")
    } else {
        String::new()
    };
    page.heading("Means").table(grid).note(&format!(
        "Means over seeds, with Student's 95% intervals. {rest}means.csv has every point, and results.csv every run."
    ));
}
