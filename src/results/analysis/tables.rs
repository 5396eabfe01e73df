//! The CSV files of an analysis. What could not be measured is an empty cell.

use super::Analysis;
use crate::analysis::{Distribution, Group, Measures, Occupancy, columns};
use crate::report::statistics::Summary;
use crate::table_text::text_field;
use crate::units::trimmed;

fn cells(values: impl IntoIterator<Item = f64>) -> String {
    let cell = |value: f64| if value.is_finite() { trimmed(value + 0.0, 7) } else { String::new() };
    Vec::from_iter(values.into_iter().map(cell)).join(",")
}

/// Each animal, with the cells that name it.
fn named(groups: &[Group]) -> impl Iterator<Item = (String, &Measures)> {
    groups.iter().flat_map(|group| {
        group.animals.iter().map(|animal| (format!("{},{}", text_field(&animal.name), text_field(&group.name)), animal))
    })
}

pub(super) fn animals(analysis: &Analysis) -> String {
    let names = Vec::from_iter(columns(analysis.level).iter().map(|(column, _)| text_field(column))).join(",");
    let mut text = format!("animal,group,{names},rows,dropped_rows\n");
    for (name, Measures { values, rows, dropped_rows, .. }) in named(analysis.groups) {
        text += &format!("{name},{},{rows},{dropped_rows}\n", cells(values.iter().copied()));
    }
    text
}

pub(super) fn distributions(groups: &[Group]) -> String {
    let mut text = String::from("animal,group,measure,from,to,count,share\n");
    for bins in Distribution::ALL.map(|of| of.bins(groups)) {
        for (name, animal) in named(groups) {
            let (counts, all) = (bins.counts(animal), animal.observations(bins.of));
            for (bin, (from, &count)) in bins.edges().zip(&counts).enumerate() {
                let to = from + bins.width;
                let to = if bin + 1 == counts.len() { all.iter().copied().fold(to, f64::max) } else { to };
                let numbers = cells([from, to, count as f64, count as f64 / all.len() as f64]);
                text += &format!("{name},{},{numbers}\n", bins.of.words()[0]);
            }
        }
    }
    text
}

pub(super) fn occupancy(groups: &[Group], occupancies: &[Occupancy]) -> String {
    let mut text = String::from("group,x_m,y_m,share\n");
    for (group, occupancy) in groups.iter().zip(occupancies) {
        let name = text_field(&group.name);
        text.extend(occupancy.squares().map(|(at, share)| format!("{name},{}\n", cells([at.x, at.y, share]))));
    }
    text
}

/// `None` for one group.
pub(super) fn comparison(analysis: &Analysis) -> Option<String> {
    let [one, other] = analysis.groups else { return None };
    let mut text = String::from(
        "figure,n,mean,sd,against_n,against_mean,against_sd,difference,difference_low,difference_high,\
         hedges_g,hedges_g_low,hedges_g_high\n",
    );
    for (index, (column, _)) in columns(analysis.level).iter().enumerate() {
        let [one, other] = [one, other].map(|group| Summary::of(group.column(index)));
        let groups = [one, other].map(|group| [group.count as f64, group.mean, group.sd]);
        let contrasts = [one.minus(other), one.effect_size(other)].map(|it| [it.value, it.low, it.high]);
        text += &format!("{},{}\n", text_field(column), cells(groups.into_iter().chain(contrasts).flatten()));
    }
    Some(text)
}
