//! A finished fit, in words and as a parameter file.

use super::linear::{column_means, covariance};
use super::search::Estimate;
use super::unknowns::param;
use crate::analysis::Figures;
use crate::level::param_file;

/// A figure this many SDs from the model's mean is one that the model does not give.
const POOR_SDS: f64 = 2.0;

pub(crate) struct Fit {
    pub(super) estimates: Vec<Estimate>,
    /// The animals that were kept out, against the model as fitted to the others.
    pub(super) unseen: Option<Comparison>,
    pub(super) in_the_end: Comparison,
    pub(crate) remarks: Vec<String>,
}

pub(super) struct Comparison {
    names: String,
    /// For each of the usual figures: the real animals' mean, and the simulated ones' mean and SD.
    rows: Vec<[f64; 3]>,
}

impl Comparison {
    pub(super) fn of(names: &[&str], real: &[Vec<f64>], simulated: &[Vec<f64>]) -> Self {
        let (real, means, covariance) = (column_means(real), column_means(simulated), covariance(simulated));
        let row = |index: usize| [real[index], means[index], covariance[index][index].sqrt()];
        let names = if names.len() > 8 { format!("{} animals", names.len()) } else { names.join(", ") };
        Self { names, rows: (0..Figures::ALL.len()).map(row).collect() }
    }

    fn misses_sds(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().map(|[real, mean, sd]| (mean - real) / sd.max(1e-9))
    }

    fn table(&self) -> String {
        let rows = Figures::ALL.iter().zip(&self.rows).zip(self.misses_sds()).map(|((figure, row), miss_sds)| {
            let [real, mean, sd] = row.map(rounded);
            format!("  {:20}{real:>9}{mean:>9}{sd:>10}{miss_sds:>+13.1}\n", figure.column)
        });
        format!(
            "  {:20}{:>9}{:>9}{:>10}{:>13}\n{}",
            "figure",
            "tracks",
            "model",
            "its SD",
            "miss in SDs",
            String::from_iter(rows)
        )
    }
}

impl Fit {
    /// How well the model gives the usual figures.
    pub(crate) fn report(&self) -> String {
        let unseen = self.unseen.as_ref().map_or_else(
            || "No animal was kept out to test the fit, which needs three or more.\n".into(),
            |unseen| format!("Animals kept out ({}), against a fit to the others:\n{}", unseen.names, unseen.table()),
        );
        let Self { in_the_end, .. } = self;
        let misses = Figures::ALL.iter().zip(in_the_end.misses_sds());
        let poor = Vec::from_iter(misses.filter(|(_, sds)| sds.abs() > POOR_SDS).map(|(figure, _)| figure.column));
        let warning = if poor.is_empty() {
            String::new()
        } else {
            format!("\nThe fit is poor for {}. Check the level and the scale of the tracks.\n", poor.join(", "))
        };
        format!("{unseen}\nAll animals ({}), against the final fit:\n{}{warning}", in_the_end.names, in_the_end.table())
    }

    /// The text of the file that `--params` reads.
    pub(crate) fn to_ron(&self, level_name: &str) -> String {
        let values = self.estimates.iter().map(|&(name, value, interval)| {
            let interval = interval.map(|interval| interval.map(rounded));
            let comment = interval.map_or("between mice".into(), |[low, high]| format!("{low} to {high}"));
            (param(name), rounded(value), comment)
        });
        let notes = format!(
            "Fitted by `thigmo fit` in the level {level_name:?}. Use it with --params.\n\
             Beside each value is a rough 95% interval, which takes the model to be right.\n\n{}",
            self.report()
        );
        param_file::write(&notes, &Vec::from_iter(values))
    }
}

/// To three significant figures.
fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
