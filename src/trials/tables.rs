//! Runs as tables: a row for each run, and a row for each navigator on each level.

use super::{Outcome, Run};
use crate::report::number;
use crate::report::statistics::{Estimate, Summary, proportion};
use crate::table_text::text_field;
use crate::units::trimmed;

const COLUMNS: &str = "level,navigator,seed,reached,path_m,shortest_m,time_s,decisions,collisions,escape_decisions,\
                       from_x_m,from_y_m,to_x_m,to_y_m,sensor_noise";

pub(crate) fn runs_csv(outcomes: &[Outcome]) -> Vec<u8> {
    let mut text = format!("{COLUMNS}\n");
    for Outcome { course, runs } in outcomes {
        let (level, noise) = (text_field(&course.name()), course.level.params.sensor_noise);
        for Run { pilot, task, trial, .. } in runs {
            let list = |numbers: &[f64]| Vec::from_iter(numbers.iter().map(|&it| trimmed(it, 4))).join(",");
            text += &format!(
                "{level},{pilot},{},{},{},{},{},{},{},{noise}\n",
                task.seed,
                trial.reached,
                list(&[trial.path_m, task.shortest_m, trial.time_s]),
                trial.decisions,
                trial.collisions,
                trial.escape_decisions,
                list(&[task.from.x, task.from.y, task.to.x, task.to.y]),
            );
        }
    }
    text.into_bytes()
}

/// Rows of words, the first of which are the headings.
pub(crate) struct Sheet(pub(super) Vec<Vec<String>>);

impl Sheet {
    pub(super) fn new(headings: &[&str]) -> Self {
        Self(vec![headings.iter().map(|&heading| heading.into()).collect()])
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.push(cells.into_iter().collect());
    }
}

/// In columns, for a terminal.
impl std::fmt::Display for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = Vec::from_iter((0..self.0[0].len()).map(width));
        self.0.iter().try_for_each(|row| {
            let cells = Vec::from_iter(row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")));
            writeln!(f, "{}", cells.join("  ").trim_end())
        })
    }
}

pub(super) fn success<'a>(runs: impl Iterator<Item = &'a Run> + Clone) -> Estimate {
    proportion(runs.clone().filter(|run| run.trial.reached).count(), runs.count())
}

/// Over the runs that reached the goal.
pub(super) fn detour<'a>(runs: impl Iterator<Item = &'a Run>) -> Estimate {
    Summary::of(runs.filter(|run| run.trial.reached).map(|run| run.trial.path_m / run.task.shortest_m)).estimate()
}

pub(super) fn percent(share: Estimate) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| trimmed(100.0 * share, 1));
    match (share.value.is_finite(), (share.low + share.high).is_finite()) {
        (false, _) => number(f64::NAN),
        (true, false) => format!("{value}%"),
        (true, true) => format!("{value}% ({low} to {high})"),
    }
}

pub(super) const TALLY: [&str; 4] = ["reached", "path / shortest (95%)", "by escape", "collisions"];

/// The figures that `TALLY` names.
pub(super) fn tally<'a>(runs: impl Iterator<Item = &'a Run> + Clone) -> [String; 4] {
    let total = |count: fn(&Run) -> u64| runs.clone().map(count).sum::<u64>();
    let escaping = total(|run| run.trial.escape_decisions) as f64 / total(|run| run.trial.decisions).max(1) as f64;
    [
        format!("{} of {}", total(|run| run.trial.reached.into()), total(|_| 1)),
        detour(runs.clone()).text(),
        format!("{:.0}%", 100.0 * escaping),
        total(|run| run.trial.collisions).to_string(),
    ]
}

pub(crate) fn summary(outcomes: &[Outcome], pilots: &[&str]) -> Sheet {
    let mut sheet = Sheet::new(&[&["level", "navigator"], &TALLY[..]].concat());
    for outcome in outcomes {
        for pilot in pilots {
            sheet.row([outcome.course.name(), pilot.to_string()].into_iter().chain(tally(outcome.of(pilot))));
        }
    }
    sheet
}
