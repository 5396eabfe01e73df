//! Where the tracks lie in a table, and the fixes that such a layout picks out of its rows.

use std::collections::HashMap;

use super::ReadOptions;
use crate::analysis::Fix;
use crate::error::{Error, Result};
use crate::level::species::NOT_RODENTS;
use crate::map::Point;
use crate::table_text::Row;

const MAX_ANIMALS: usize = 100_000;

/// Where a row's time comes from.
#[derive(Clone, Copy)]
pub(super) enum Clock {
    Column {
        column: usize,
        unit_s: f64,
    },
    /// One row for each frame.
    Rows {
        frame_s: f64,
    },
}

/// The columns of one tracked point.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) likelihood: Option<usize>,
}

/// What a file says of its x and y.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Unknown,
    Metres(f64),
    /// With their length, if the file notes it.
    Pixels(Option<f64>),
}

/// Where the tracks are in a table.
pub(super) struct Layout {
    pub(super) first_row: usize,
    pub(super) width: usize,
    pub(super) clock: Clock,
    /// The animals that each row holds, each the mean of some points.
    pub(super) animals: Vec<(String, Vec<Spot>)>,
    /// The floor's four corners, if they are tracked.
    pub(super) landmarks: Vec<Spot>,
    /// The column that says which animal a row is of.
    pub(super) id: Option<usize>,
    pub(super) species: Option<usize>,
    pub(super) unit: Unit,
    pub(super) exact: bool,
    pub(super) remarks: Vec<String>,
}

impl Layout {
    /// One animal, and nothing else.
    pub(super) fn simple(first_row: usize, width: usize, clock: Clock, spot: Spot, unit: Unit) -> Self {
        Self {
            first_row,
            width,
            clock,
            animals: vec![(String::new(), vec![spot])],
            landmarks: Vec::new(),
            id: None,
            species: None,
            unit,
            exact: false,
            remarks: Vec::new(),
        }
    }
}

/// The length of a frame, which the user must give if the file does not.
pub(super) fn frame_s(fps: Option<f64>) -> Result<f64> {
    let refusal = || Error::input("the file has frames but no times; give the video's frame rate, such as --fps 25");
    fps.filter(|fps| (1e-6..1e6).contains(fps)).map(f64::recip).ok_or_else(refusal)
}

/// A file's fixes, in its own coordinates.
pub(super) struct Table {
    pub(super) animals: Vec<(String, Vec<Fix>)>,
    /// Every place at which each landmark was seen.
    pub(super) landmarks: Vec<Vec<Point>>,
}

pub(super) fn collect(
    rows: impl Iterator<Item = Row>,
    layout: &Layout,
    options: &ReadOptions,
    remarks: &mut Vec<String>,
) -> Result<Table> {
    let mut table = Table { animals: Vec::new(), landmarks: vec![Vec::new(); layout.landmarks.len()] };
    let mut numbers = HashMap::new();
    let (mut frames, mut repeats, mut first_repeat) = (Vec::new(), 0, None);
    for row in rows {
        row.check_quotes(layout.width)?;
        if row.is_comment() {
            continue;
        }
        if row.cells().skip(layout.width).any(|cell| !cell.is_empty()) {
            return Err(row.refuse(format!(
                "the row has {} cells, and the column names {}; if its commas are decimal ones, separate cells by `;`",
                row.width(),
                layout.width
            )));
        }
        if layout.species.is_some_and(|column| !is_wanted(row.cell(column), &options.species)) {
            continue;
        }
        for (spot, seen) in layout.landmarks.iter().zip(&mut table.landmarks) {
            seen.extend(place(&row, &[*spot], options.likelihood)?);
        }
        for (name, spots) in &layout.animals {
            let id = layout.id.map_or(name.as_str(), |column| row.cell(column));
            let number = numbers.get(id).copied().unwrap_or_else(|| {
                numbers.insert(id.to_owned(), frames.len());
                table.animals.push((id.into(), Vec::new()));
                frames.push(0.0);
                frames.len() - 1
            });
            if number == MAX_ANIMALS {
                return Err(
                    row.refuse(format!("there are more animals than the limit of {MAX_ANIMALS}; check the ids"))
                );
            }
            let t_s = match layout.clock {
                Clock::Column { column, unit_s } => row.time(column)?.map(|time| time * unit_s),
                Clock::Rows { frame_s } => Some(frames[number] * frame_s),
            };
            frames[number] += 1.0;
            let Some((t_s, at)) = t_s.zip(place(&row, spots, options.likelihood)?) else { continue };
            let fixes = &mut table.animals[number].1;
            match fixes.last().map(|last| last.t_s) {
                Some(last_s) if t_s < last_s => {
                    return Err(row.refuse(format!(
                        "time goes back from {last_s} s to {t_s} s; sort the rows by time, \
                         or name each animal or trial in a column `id`"
                    )));
                }
                Some(last_s) if t_s == last_s => {
                    (repeats, first_repeat) = (repeats + 1, first_repeat.or(Some(row.line)))
                }
                _ => fixes.push(Fix { t_s, at }),
            }
        }
    }
    if let Some(line) = first_repeat {
        if 3 * repeats > table.animals.iter().map(|(_, fixes)| fixes.len()).sum::<usize>() {
            let cause = "many rows share a time; name each animal in a column `id`, or give the times more decimals";
            return Err(Error::input(cause).at_line(line));
        }
        remarks.push(format!("rows that repeat a time are left out: {repeats}, the first on line {line}"));
    }
    drop_unseen(&mut table, layout, options, remarks).map(|()| table)
}

fn drop_unseen(table: &mut Table, layout: &Layout, options: &ReadOptions, remarks: &mut Vec<String>) -> Result<()> {
    let listed = table.animals.len();
    table.animals.retain(|(_, fixes)| fixes.len() >= 2);
    if table.animals.is_empty() {
        let way_out = if listed == 0 && layout.species.is_some() {
            "check that it has rows of the --species that you want"
        } else if listed > 0 && layout.animals[0].1[0].likelihood.is_some() {
            &format!("try another --body-part, or a --likelihood below {}", options.likelihood)
        } else {
            "check the export"
        };
        return Err(Error::input(format!("no animal has two rows with a time and a place; {way_out}")));
    }
    if table.animals.len() < listed {
        remarks.push(format!("animals found in fewer than two rows are left out: {}", listed - table.animals.len()));
    }
    Ok(())
}

fn is_wanted(species: &str, wanted: &[String]) -> bool {
    if wanted.is_empty() {
        return !NOT_RODENTS.iter().any(|other| species.eq_ignore_ascii_case(other));
    }
    wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case("all") || wanted.eq_ignore_ascii_case(species))
}

/// The mean of some points, if all were found.
fn place(row: &Row, spots: &[Spot], least_likelihood: f64) -> Result<Option<Point>> {
    let mut sum = Point::ZERO;
    for spot in spots {
        let likelihood = spot.likelihood.map_or(Ok(Some(1.0)), |column| row.number(column))?;
        match (row.number(spot.x)?, row.number(spot.y)?, likelihood) {
            (Some(x), Some(y), Some(likelihood)) if likelihood >= least_likelihood => sum += Point::new(x, y),
            _ => return Ok(None),
        }
    }
    Ok(Some(sum / spots.len() as f64))
}
