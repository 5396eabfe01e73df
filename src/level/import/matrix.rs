//! Bare matrices, top row first: codes as a spreadsheet, R or NumPy writes them, or a map typed as letters.

use super::grid::{Codes, is_text};
use super::source::Source;
use super::table::{Row, Table, check_cells, checked_size, has_decimal_commas, words};
use super::{Content, Format, Remarks};
use crate::error::{Error, Result};
use crate::units::parse_number;

pub(super) const FORMAT: Format = Format { name: "CSV or text matrices", endings: &[], recognises, read };

/// How many lines are looked at to tell what divides the cells.
const SAMPLE_LINES: usize = 200;
/// Room for as many cells as a side may have, each with every digit of a float.
const LONGEST_ROW_BYTES: usize = 4 << 20;
/// Fewer numbers than this could count upwards by chance, as codes.
const SHORTEST_NUMBERING: usize = 5;

enum Layout {
    Delimited(u8),
    Spaced,
    /// Nothing divides the cells.
    Letters,
}

/// Any text could be a matrix, so this leaves alone the endings of formats that have more to say about a fault.
fn recognises(source: &Source) -> bool {
    let is_binary = source.text().chars().take(4096).any(|letter| letter.is_control() && !letter.is_whitespace());
    let is_claimed = super::FORMATS.iter().any(|format| source.ends_in(format.endings));
    !is_binary && !is_claimed && source.lines_from(&["cell_m"]).is_none()
}

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    if let Some((line, _)) = source.lines().find(|(_, text)| text.len() > LONGEST_ROW_BYTES) {
        let cause = format!("this row is longer than the limit of {} MB; crop the grid", LONGEST_ROW_BYTES >> 20);
        return Err(Error::input(cause).at_line(line));
    }
    let layout = layout(source);
    let mut table = split(source, &layout)?;
    let texts: Vec<bool> = table.codes.names().map(is_text).collect();
    let numbers: Vec<bool> = table.codes.names().map(|name| parse_number(name).is_some()).collect();
    let has_mostly_numbers = |row: &&Row| {
        let count =
            |kind: &[bool]| table.cells[row.cells.clone()].iter().filter(|&&code| kind[usize::from(code)]).count();
        count(&numbers) > count(&texts)
    };
    let numeric_cells: usize = table.rows.iter().filter(has_mostly_numbers).map(|row| row.cells.len()).sum();
    if !matches!(layout, Layout::Letters) && 3 * numeric_cells > table.cells.len() {
        let top_line = table.rows.first().map(|row| row.line);
        table.drop_notes(remarks);
        table.drop_last_column_of_words(remarks);
        drop_margins(&mut table);
        drop_column_numbers(&mut table, remarks);
        let had_heading = table.rows.first().map(|row| row.line) != top_line;
        drop_row_labels(&mut table, had_heading, remarks);
        table.check_numbers()?;
    } else {
        drop_margins(&mut table);
    }
    let widest = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let columns = if source.options.pad_rows { widest } else { table.usual_width() };
    if columns < 2 || table.rows.len() < 2 {
        return Err(Error::input("this is not a map: a matrix needs at least 2 rows of 2 codes"));
    }
    let size = checked_size(columns, table.rows.len())?;
    table.into_grid(size, source.options.pad_rows, remarks).map(Content::Grid)
}

fn layout(source: &Source) -> Layout {
    let lines: Vec<&str> = source.text().lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES).collect();
    let most = |test: &dyn Fn(&str) -> bool| 2 * lines.iter().filter(|line| test(line)).count() > lines.len();
    let divides = |delimiter: &u8| {
        let delimiter = char::from(*delimiter);
        most(&|line| {
            let is_decimal = delimiter == ',' && has_decimal_commas(line) && !line.contains('"');
            line.contains(delimiter) && !is_decimal && !line.split(delimiter).any(is_several_numbers)
        })
    };
    match b";\t,|".iter().copied().find(divides) {
        Some(delimiter) => Layout::Delimited(delimiter),
        None if most(&|line| words(line).nth(1).is_none()) => Layout::Letters,
        // Typed walls with spaces for floor.
        None if source.text().contains("###") && most(&|line| !line.contains(char::is_numeric)) => Layout::Letters,
        None => Layout::Spaced,
    }
}

fn is_several_numbers(field: &str) -> bool {
    field.split_whitespace().filter(|word| parse_number(word).is_some()).nth(1).is_some()
}

fn split(source: &Source, layout: &Layout) -> Result<Table> {
    let mut table = Table::default();
    let mut record = csv::StringRecord::new();
    // Excel takes its delimiter from a line like `sep=;`.
    let lines = source.lines().filter(|(_, text)| !text.trim().is_empty() && !text.starts_with("sep="));
    for (line, text) in lines.clone() {
        // No header gives the size, but the first rows foretell it.
        if table.rows.len() == SAMPLE_LINES {
            check_cells(table.usual_width() * lines.clone().count())?;
        }
        match *layout {
            Layout::Letters => table.push(line, text.trim_end().split_inclusive(|_| true))?,
            Layout::Spaced => table.push(line, words(text))?,
            Layout::Delimited(delimiter) if !text.contains('"') => {
                table.push(line, text.split(char::from(delimiter)))?
            }
            Layout::Delimited(delimiter) => {
                let mut reader =
                    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(text.as_bytes());
                reader.read_record(&mut record).map_err(|error| Error::input(error.to_string()).at_line(line))?;
                table.push(line, record.iter().map(|field| field.trim().trim_matches('"')))?;
            }
        }
    }
    Ok(table)
}

/// Leaves out the empty rows and columns that a spreadsheet puts round a matrix.
fn drop_margins(table: &mut Table) {
    let Ok(blank) = table.codes.add(Codes::BLANK) else { return };
    let Table { cells, rows, .. } = table;
    let filled = |row: &Row| {
        let own = &cells[row.cells.clone()];
        Some((own.iter().position(|&code| code != blank)?, own.iter().rposition(|&code| code != blank)? + 1))
    };
    let Some((left, right)) = rows.iter().filter_map(filled).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return rows.clear();
    };
    let first = rows.iter().find(|row| filled(row).is_some()).map_or(0, |row| row.line);
    let last = rows.iter().rfind(|row| filled(row).is_some()).map_or(0, |row| row.line);
    for row in rows.iter_mut() {
        row.cells = (row.cells.start + left).min(row.cells.end)..(row.cells.start + right).min(row.cells.end);
    }
    // Where blank cells stand for floor, an empty row is floor too; elsewhere it is only spacing.
    let blanks_count = rows.iter().any(|row| filled(row).is_some() && cells[row.cells.clone()].contains(&blank));
    rows.retain(|row| (first..=last).contains(&row.line) && (blanks_count || filled(row).is_some()));
}

/// Leaves out a top row that numbers the columns, as pandas writes by default.
fn drop_column_numbers(table: &mut Table, remarks: &mut Remarks) {
    let Some(top) = table.rows.first() else { return };
    let has_corner = table.values(top).next().is_some_and(|corner| corner == Codes::BLANK || is_text(corner));
    let last_recurs = table.cells[top.cells.end..].contains(&table.cells[top.cells.end - 1]);
    if counts_upwards(table.values(top).skip(has_corner.into()), if has_corner { 3 } else { SHORTEST_NUMBERING })
        && (has_corner || !last_recurs)
    {
        remarks.push(format!("line {} numbers the columns, and is left out of the map", top.line));
        table.rows.remove(0);
    }
}

/// Leaves out a first column that numbers or names the rows, as R and pandas write by default.
fn drop_row_labels(table: &mut Table, had_heading: bool, remarks: &mut Remarks) {
    let firsts = table.rows.iter().map(|row| table.values(row).next().unwrap_or_default());
    if firsts.clone().all(is_text) || counts_upwards(firsts, if had_heading { 3 } else { SHORTEST_NUMBERING }) {
        remarks.push("the first column labels the rows, and is left out of the map".into());
        table.rows.iter_mut().for_each(|row| row.cells.start = (row.cells.start + 1).min(row.cells.end));
    }
}

/// Whether there are at least `least` values, which count up from 0 or 1.
fn counts_upwards<'a>(values: impl Iterator<Item = &'a str> + Clone, least: usize) -> bool {
    let from = |start: usize| (start..).zip(values.clone()).all(|(number, value)| value.parse() == Ok(number));
    values.clone().count() >= least && (from(0) || from(1))
}
