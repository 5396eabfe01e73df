//! What the runs gave. Any number under `counts` or `outcomes` in a run's summary is a measure.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::design::Design;
use super::factor::{Factor, tidy};
use super::folder::{MEANS, REPORT, RESULTS, Sweep};
use super::{means, page};
use crate::error::Result;
use crate::files::{Draft, write_together};
use crate::table_text::text_field;

const OWN_COLUMNS: [&str; 5] = ["run", "point", "seed", "status", "error"];

pub(crate) struct Table {
    pub(crate) measures: Vec<String>,
    /// One for each run of the design.
    pub(crate) outcomes: Vec<Outcome>,
}

pub(crate) enum Outcome {
    /// With a value, or none, for each measure.
    Done(Vec<Option<f64>>),
    Failed(String),
    Missing,
}

impl Outcome {
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Done(_) => "done",
            Self::Failed(_) => "failed",
            Self::Missing => "missing",
        }
    }

    pub(crate) fn value(&self, measure: usize) -> Option<f64> {
        if let Self::Done(values) = self { values[measure] } else { None }
    }
}

impl Table {
    /// As far as the sweep has got.
    pub(crate) fn of(sweep: &Sweep) -> Self {
        // Each measure is known by the keys that lead to it, and takes its place when it is first met.
        let (mut paths, mut places) = (Vec::<Vec<String>>::new(), HashMap::new());
        let mut found = Vec::new();
        for run in 0..sweep.design.runs() {
            found.push(sweep.summary(run).map(|summary| {
                let mut values = Vec::new();
                for section in ["counts", "outcomes"].into_iter().filter(|section| summary[section].is_object()) {
                    each_number(&summary[section], &mut vec![section.into()], &mut |path, value| {
                        let place = *places.entry(path.to_vec()).or_insert(paths.len());
                        paths.extend((place == paths.len()).then(|| path.to_vec()));
                        values.push((place, value));
                    });
                }
                values
            }));
        }
        // A `null` that stands for a whole group of figures is no measure of its own.
        let is_group =
            |path: &Vec<String>| paths.iter().any(|other| other.len() > path.len() && other.starts_with(path));
        let kept = Vec::from_iter((0..paths.len()).filter(|&place| !is_group(&paths[place])));
        let outcomes = found.into_iter().enumerate().map(|(run, found)| match found {
            Some(found) => {
                let mut values = vec![None; paths.len()];
                found.into_iter().for_each(|(place, value)| values[place] = value);
                Outcome::Done(kept.iter().map(|&place| values[place]).collect())
            }
            None => sweep.failure(run).map_or(Outcome::Missing, Outcome::Failed),
        });
        Self {
            outcomes: outcomes.collect(),
            measures: headings(kept.iter().map(|&place| &paths[place]), &sweep.design),
        }
    }

    /// The runs with this status, counted from 1.
    pub(crate) fn numbers(&self, status: &str) -> Vec<usize> {
        (1..).zip(&self.outcomes).filter(|(_, outcome)| outcome.status() == status).map(|(run, _)| run).collect()
    }

    /// Whether the runs differ in a measure.
    pub(crate) fn varies(&self, measure: usize) -> bool {
        differ(&self.outcomes, measure)
    }

    /// The measures, with first those in which seeds differ, and last those that are the same in every run.
    pub(crate) fn by_interest(&self, design: &Design) -> Vec<usize> {
        let mut measures = Vec::from_iter(0..self.measures.len());
        let by_chance = |measure| self.outcomes.chunks(design.plan().seeds).any(|runs| differ(runs, measure));
        measures.sort_by_cached_key(|&measure| (!by_chance(measure), !self.varies(measure)));
        measures
    }

    /// Writes the two tables and the report, over the sweep's own. Returns the folder to which any others were moved.
    pub(crate) fn publish(&self, sweep: &Sweep) -> Result<Option<PathBuf>> {
        let (design, headings) = (&sweep.design, point_headings(&sweep.design));
        let files = [
            (RESULTS, self.results_csv(design), headings.as_str()),
            (MEANS, self.means_csv(design), &headings),
            (REPORT, page::html(design, self), page::LAST_WORDS),
        ];
        let drafts = files.iter().map(|(name, text, _)| Draft::holding(&sweep.path.join(name), text.as_bytes()));
        let drafts: Vec<Draft> = drafts.collect::<Result<_>>()?;
        let lacks = |name: &str, sign: &str| {
            fs::read(sweep.path.join(name)).is_ok_and(|there| !String::from_utf8_lossy(&there).contains(sign))
        };
        let others = files.iter().filter(|(name, _, sign)| lacks(name, sign)).map(|(name, ..)| (*name, None));
        let earlier = write_together(&sweep.path, others)?;
        drafts.into_iter().try_for_each(Draft::finish)?;
        if self.numbers("done").len() == design.runs() {
            sweep.tidy();
        }
        Ok(earlier)
    }

    fn results_csv(&self, design: &Design) -> String {
        let measures = String::from_iter(self.measures.iter().map(|name| format!(",{name}")));
        let mut text = format!("run,{},seed,status{measures},error\n", point_headings(design));
        for (run, outcome) in self.outcomes.iter().enumerate() {
            let values = (0..self.measures.len()).map(|measure| format!(",{}", cell(outcome.value(measure))));
            let error = if let Outcome::Failed(cause) = outcome { text_field(cause) } else { String::new() };
            let (point, seed) = (point_cells(design, design.point_of(run)), design.seed_of(run));
            text += &format!("{},{point},{seed},{}{},{error}\n", run + 1, outcome.status(), String::from_iter(values));
        }
        text
    }

    fn means_csv(&self, design: &Design) -> String {
        let mut text = format!("{},measure,n,mean,sd,low_95,high_95\n", point_headings(design));
        for point in 0..design.points().len() {
            let cells = point_cells(design, point);
            for (measure, name) in self.measures.iter().enumerate() {
                let figures = means::figures(means::over_seeds(design, self, measure, &[point]));
                text += &format!("{cells},{name},{}\n", figures.map(cell).join(","));
            }
        }
        text
    }
}

fn differ(outcomes: &[Outcome], measure: usize) -> bool {
    let mut values = outcomes.iter().filter_map(|outcome| outcome.value(measure));
    values.next().is_some_and(|first| values.any(|value| value != first))
}

fn cell(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn point_headings(design: &Design) -> String {
    design.axes().iter().fold("point".into(), |text, axis| text + "," + &axis.factor.column())
}

fn point_cells(design: &Design, point: usize) -> String {
    let cells = design.points()[point].iter().enumerate().map(|(axis, value)| match design.value_text(axis, *value) {
        number if design.axes()[axis].factor.is_quantity() => number,
        word => text_field(&word),
    });
    cells.fold((point + 1).to_string(), |text, cell| text + "," + &cell)
}

/// Yes and no are 1 and 0, and `null` is a number that this run could not give.
fn each_number(value: &Value, path: &mut Vec<String>, take: &mut impl FnMut(&[String], Option<f64>)) {
    let parts: Vec<(String, &Value)> = match value {
        Value::Object(parts) => parts.iter().map(|(key, part)| (key.clone(), part)).collect(),
        Value::Array(parts) => (1..).map(|nth: usize| nth.to_string()).zip(parts).collect(),
        Value::Bool(yes) => return take(path, Some(f64::from(*yes))),
        Value::Number(_) | Value::Null => return take(path, value.as_f64().map(tidy)),
        Value::String(_) => return,
    };
    for (key, part) in parts {
        path.push(key);
        each_number(part, path, take);
        path.pop();
    }
}

/// `counts.events.mating` is `events_mating`. The section is named too only where that would clash.
fn headings<'a>(paths: impl Iterator<Item = &'a Vec<String>>, design: &Design) -> Vec<String> {
    let factors = Factor::settable().chain(design.axes().iter().map(|axis| axis.factor.clone()));
    let mut taken = Vec::from_iter(OWN_COLUMNS.map(String::from).into_iter().chain(factors.map(|it| it.column())));
    let fixed = taken.len();
    for path in paths {
        let plain = |keys: &[String]| keys.join("_").replace(|letter: char| !letter.is_alphanumeric(), "_");
        let choices =
            [plain(&path[1..]), plain(path)].into_iter().chain((2..).map(|nth| format!("{}_{nth}", plain(path))));
        let mut fit = choices.filter(|name| name.starts_with(char::is_alphabetic) && !taken.contains(name));
        let name = fit.next().unwrap_or_default();
        taken.push(name);
    }
    taken.split_off(fixed)
}
