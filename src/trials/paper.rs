//! The evaluation in section 7 of Jaafar and McKenzie (2008), with the paper's figures beside ours.

use super::tables::{Sheet, TALLY, percent, runs_csv, success, tally};
use super::{Course, Outcome, Pilot, Run, Workers, picture};
use crate::error::Result;
use crate::navigation::{Method, Trial};
use crate::report::statistics::{Estimate, Summary};
use crate::report::{self, Chart, Html, Mark, Page, Series, number};
use crate::units::trimmed;

/// Every file that the evaluation writes beside `runs.csv` and `paths.png`.
pub(crate) const FILES: [&str; 4] = ["report.html", "comparison.png", "no-escape.csv", "noise.csv"];
const FUZZY: &str = "fuzzy";
const NOISES: [f64; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];
/// Each level of section 7.2, with the paper's rise and maximum of SSI, and of VSI.
const NOISY: [(&str, [&str; 2], [&str; 2]); 2] =
    [("nav-clutter", ["1.47", "4.2"], ["4.35", "1.65"]), ("nav-maze", ["1.89", "3.5"], ["5.24", "1.78"])];

type Measure = fn(&Trial) -> f64;

/// The baseline, the measure, and the paper's saving on it.
const CLAIMS: [(&str, &str, Measure, &str); 5] = [
    ("fusion", "time", |trial| trial.time_s, "16%"),
    ("fusion", "path", |trial| trial.path_m, "17.4%"),
    ("fusion", "decisions", |trial| trial.decisions as f64, "8.04%"),
    ("roadmap", "path", |trial| trial.path_m, "6.33%"),
    ("potential-field", "path", |trial| trial.path_m, "11.59%"),
];

const INDICES: [(&str, Measure); 3] = [
    ("SI, % of steps clear of walls", |trial| 100.0 - 100.0 * trial.near_misses as f64 / trial.decisions as f64),
    ("SSI, degrees a decision", |trial| trial.turned.to_degrees() / trial.decisions as f64),
    ("VSI, cm/s a decision", |trial| 100.0 * trial.speed_changes_m_s / trial.decisions as f64),
];

pub(crate) struct Evaluation {
    /// Every pilot on every level.
    pub(crate) usual: Vec<Outcome>,
    no_escape: Vec<Outcome>,
    /// For each of `NOISY`, each of `NOISES`.
    noisy: Vec<Outcome>,
}

impl Evaluation {
    /// `courses` are the built-in navigation levels, and `pilots` those of `Pilot::all`.
    pub(crate) fn run(courses: Vec<Course>, pilots: &[Pilot], workers: &Workers) -> Result<Self> {
        let stage = |from: f64, to: f64, courses, pilots| {
            let go_on = |share: f64| (workers.go_on)(from + (to - from) * share);
            Workers { go_on: &go_on, ..*workers }.run(courses, pilots)
        };
        let mut no_escape = courses.clone();
        no_escape.iter_mut().for_each(|course| course.level.params.escape = false);
        let mut noisy = Vec::new();
        for (name, ..) in NOISY {
            for (mut course, noise) in courses.iter().filter(|it| it.name() == name).cycle().cloned().zip(NOISES) {
                course.level.params.sensor_noise = noise;
                noisy.push(course);
            }
        }
        Ok(Self {
            usual: stage(0.0, 0.35, courses, pilots)?,
            no_escape: stage(0.35, 0.95, no_escape, &pilots[..Method::ALL.len()])?,
            noisy: stage(0.95, 1.0, noisy, &pilots[..1])?,
        })
    }

    /// Each table, under its title.
    pub(crate) fn sheets(&self) -> [(&'static str, Sheet); 6] {
        [
            ("The fuzzy navigator on each level (sections 7.1 and 7.2)", self.levels()),
            ("Turns at the narrow door, in radians a decision (Table 1)", self.turns()),
            ("Safety and smoothness as the sensor's noise rises (section 7.2)", self.noise()),
            ("How smoothness changes from no noise to the most", self.rises()),
            ("The nine environments together (sections 7.3 and 7.4)", self.methods()),
            ("What the fuzzy navigator saves in the nine environments", self.savings()),
        ]
    }

    /// In the order of `FILES`.
    pub(crate) fn files(&self) -> Result<[Vec<u8>; 4]> {
        let comparison = picture(environments(&self.usual), &Method::ALL.map(Method::name))?;
        Ok([self.page().into_bytes(), comparison, runs_csv(&self.no_escape), runs_csv(&self.noisy)])
    }

    fn levels(&self) -> Sheet {
        let mut sheet =
            Sheet::new(&[&["level"], &TALLY[..], &["reached without escape", "error of the mean"]].concat());
        for (usual, without) in self.usual.iter().zip(&self.no_escape) {
            // The paper's test of consistency: the worst relative standard error of time, path and decisions.
            let errors = CLAIMS[..3].iter().map(|(_, _, measure, _)| {
                let Summary { count, mean, sd } = over(usual.of(FUZZY), *measure);
                100.0 * sd / (count as f64).sqrt() / mean
            });
            let [unaided, ..] = tally(without.of(FUZZY));
            let error = format!("{}%", number(errors.fold(f64::NAN, f64::max)));
            sheet.row([usual.course.name()].into_iter().chain(tally(usual.of(FUZZY))).chain([unaided, error]));
        }
        sheet
    }

    fn turns(&self) -> Sheet {
        let mut sheet = Sheet::new(&["turn of a run", "mean (95%)", "SD", "paper's mean", "paper's SD"]);
        let rows: [(&str, Measure, &str, &str); 4] = [
            ("least", |trial| trial.least_turn, "0.025038", "0.001685"),
            ("greatest", |trial| trial.greatest_turn, "0.026493", "0.001662"),
            ("range", |trial| trial.greatest_turn - trial.least_turn, "0.0014541", "0.000770"),
            ("mean", |trial| trial.turned / trial.decisions as f64, "", ""),
        ];
        for (name, measure, mean, sd) in rows {
            let door = self.usual.iter().filter(|outcome| outcome.course.name() == "nav-narrow-door");
            let ours = over(door.flat_map(|outcome| outcome.of(FUZZY)), measure);
            sheet.row([name.into(), ours.estimate().text(), number(ours.sd), mean.into(), sd.into()]);
        }
        sheet
    }

    fn noise(&self) -> Sheet {
        let mut sheet =
            Sheet::new(&[&["level", "noise", "reached", "collisions"], &INDICES.map(|it| it.0)[..]].concat());
        for Outcome { course, runs } in &self.noisy {
            let [reached, _, _, collisions] = tally(runs.iter());
            let indices = INDICES.map(|(_, index)| over(runs.iter(), index).estimate().text());
            let noise = trimmed(course.level.params.sensor_noise, 1);
            sheet.row([course.name(), noise, reached, collisions].into_iter().chain(indices));
        }
        sheet
    }

    fn rises(&self) -> Sheet {
        let mut sheet = Sheet::new(&["level", "index", "times larger (95%)", "paper", "greatest", "paper"]);
        for ((name, steering, speed), outcomes) in NOISY.into_iter().zip(self.noisy.chunks(NOISES.len())) {
            for ((label, index), [rise, most]) in INDICES[1..].iter().zip([steering, speed]) {
                // Runs are paired by seed, and the mean of their ratios is a geometric one.
                let pairs = outcomes[0].runs.iter().zip(&outcomes[NOISES.len() - 1].runs);
                let logs = Summary::of(pairs.map(|(calm, noisy)| libm::log(index(&noisy.trial) / index(&calm.trial))));
                let Estimate { value, low, high } = logs.estimate();
                let ours = Estimate { value: libm::exp(value), low: libm::exp(low), high: libm::exp(high) };
                let greatest = outcomes.iter().map(|it| over(it.runs.iter(), *index).mean).fold(0.0, f64::max);
                sheet.row([name.into(), label.to_string(), ours.text(), rise.into(), number(greatest), most.into()]);
            }
        }
        sheet
    }

    fn methods(&self) -> Sheet {
        let more = ["lowest success (95%)", "paper", "reached without escape", "lowest without"];
        let mut sheet = Sheet::new(&[&["navigator"], &TALLY[..], &more].concat());
        for pilot in Pilot::all().iter().map(Pilot::name).filter(|&pilot| pilot != "shortest") {
            let [(figures, lowest), ([unaided, ..], lowest_unaided)] = [&self.usual, &self.no_escape].map(|outcomes| {
                let each = environments(outcomes).iter().map(|outcome| success(outcome.of(pilot)));
                let lowest = each.min_by(|a, b| a.value.total_cmp(&b.value)).map(percent).unwrap_or_default();
                (tally(environments(outcomes).iter().flat_map(|outcome| outcome.of(pilot))), lowest)
            });
            let paper = [(FUZZY, "90%"), ("fusion", "70%")].into_iter().find(|it| it.0 == pilot).map_or("", |it| it.1);
            let has_escape = Method::ALL.map(Method::name).contains(&pilot);
            let without = if has_escape { [unaided, lowest_unaided] } else { Default::default() };
            sheet.row([pilot.into()].into_iter().chain(figures).chain([lowest, paper.into()]).chain(without));
        }
        sheet
    }

    fn savings(&self) -> Sheet {
        let mut sheet = Sheet::new(&["against", "in", "paper", "ours (95%)", "without escape (95%)"]);
        for (baseline, what, measure, paper) in CLAIMS {
            let [usual, without] = [&self.usual, &self.no_escape].map(|outcomes| {
                // An environment is the replicate. Only the seeds on which both reached the goal count.
                let saving = |outcome: &Outcome| {
                    let pairs = outcome.of(FUZZY).zip(outcome.of(baseline));
                    let pairs = pairs.filter(|(ours, theirs)| ours.trial.reached && theirs.trial.reached);
                    1.0 - over(pairs.clone().map(|it| it.0), measure).mean / over(pairs.map(|it| it.1), measure).mean
                };
                percent(Summary::of(environments(outcomes).iter().map(saving)).estimate())
            });
            sheet.row([baseline.into(), what.into(), paper.into(), usual, without]);
        }
        sheet
    }

    fn page(&self) -> String {
        let mut page = Page::new("The fuzzy navigator of Jaafar and McKenzie (2008)");
        page.paragraph(
            "The paper prints no rules, escape routine, levels or baselines, so all of these are reconstructions. \
             Brackets hold 95% intervals. The manual's page on navigation defines each measure.",
        );
        for (title, Sheet(rows)) in self.sheets() {
            let mut table = report::Table::new(&rows[0]);
            rows[1..].iter().for_each(|row| table.row(row));
            page.heading(title).table(table);
        }
        page.heading("Charts").figures(320, self.charts().iter().map(Chart::figure));
        for (title, source) in [("The fuzzy navigator's paths", "paths.png"), ("The four methods' paths", FILES[1])] {
            page.heading(title)
                .markup(Html(format!("<img alt=\"{title}\" style=\"max-width:100%\" src=\"{source}\">")));
        }
        page.finish()
    }

    /// After the paper's Figures 6, 7, 9, 10 and 12.
    fn charts(&self) -> Vec<Chart> {
        let by_noise = INDICES.map(|(label, index)| {
            let series = NOISY.iter().zip(self.noisy.chunks(NOISES.len())).enumerate().map(|(k, (level, outcomes))| {
                let data =
                    outcomes.iter().zip(NOISES).map(|(it, noise)| over(it.runs.iter(), index).estimate().at(noise));
                Series::new(level.0, k, Mark::JoinedPoints, data)
            });
            series.fold(Chart::new(&label[..label.find(',').unwrap_or(0)], "sensor noise", label), Chart::with)
        });
        let by_environment = |title: &str, label: &str, outcomes: &[Outcome], measure: Measure| {
            let series = Method::ALL.into_iter().enumerate().map(|(k, method)| {
                let means = environments(outcomes).iter().map(|outcome| over(outcome.of(method.name()), measure).mean);
                Series::new(method.name(), k, Mark::JoinedPoints, (1..).map(f64::from).zip(means))
            });
            series.fold(Chart::new(title, "environment", label), Chart::with)
        };
        let comparisons = [
            by_environment("Path", "m", &self.usual, |trial| trial.path_m),
            by_environment("Time", "s", &self.usual, |trial| trial.time_s),
            by_environment("Success without escape", "%", &self.no_escape, |trial| 100.0 * f64::from(trial.reached)),
        ];
        by_noise.into_iter().chain(comparisons).collect()
    }
}

fn over<'a>(runs: impl Iterator<Item = &'a Run>, measure: Measure) -> Summary {
    Summary::of(runs.map(|run| measure(&run.trial)))
}

/// The nine of rising difficulty, which come last.
fn environments(outcomes: &[Outcome]) -> &[Outcome] {
    &outcomes[outcomes.len() - 9..]
}
