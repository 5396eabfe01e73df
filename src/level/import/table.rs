//! Rows of codes in a text file, and the checks that they make a rectangle.

use std::collections::HashMap;
use std::ops::Range;

use super::Remarks;
use super::grid::{Codes, Grid, is_text};
use super::source::Line;
use crate::error::{Error, Result};
use crate::map::{Cell, MAX_CELLS, Map};
use crate::units::parse_number;

#[derive(Default)]
pub(super) struct Table {
    pub codes: Codes,
    pub cells: Vec<u16>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub line: usize,
    /// Its stretch of the table's cells.
    pub cells: Range<usize>,
}

/// The values on a line, whichever of spaces, tabs, semicolons or commas divide them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let decimal = has_decimal_commas(line);
    line.split(move |letter| divides(letter) || (letter == ',' && !decimal)).filter(|word| !word.is_empty())
}

fn divides(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | '|' | '"')
}

/// Whether something else divides the values, and each comma lies within one.
pub(super) fn has_decimal_commas(line: &str) -> bool {
    let mut values = line.split(divides).filter(|value| !value.is_empty());
    let within = |value: &str| !value.starts_with(',') && !value.ends_with(',') && value.matches(',').count() < 2;
    line.contains(',') && values.clone().nth(1).is_some() && values.all(within)
}

/// A header's count of rows or columns.
pub(super) fn count(text: &str, what: &str, line: usize) -> Result<usize> {
    let whole = parse_number(text).filter(|number| *number >= 1.0 && number.fract() == 0.0);
    let refusal = || Error::input(format!("the number of {what} is `{text}`; give a whole number above 0"));
    whole.map(|number| number as usize).ok_or_else(|| refusal().at_line(line))
}

/// Refuses a size past the limits, before anything of that size is read.
pub(super) fn checked_size(columns: usize, rows: usize) -> Result<Cell> {
    Map::check_size(columns, rows, 1.0).map(|()| Cell::new(columns as i32, rows as i32))
}

/// It leaves room for labels and notes, which are dropped later.
pub(super) fn check_cells(cells: usize) -> Result<()> {
    if cells > MAX_CELLS + MAX_CELLS / 100 {
        let most = MAX_CELLS / 1_000_000;
        return Err(Error::input(format!("the grid is past the limit of {most} million cells; crop it")));
    }
    Ok(())
}

impl Table {
    /// The numbers that follow a header. Comments, and notes after the last row, are left out.
    pub(super) fn of_numbers<'a>(lines: impl Iterator<Item = Line<'a>>, remarks: &mut Remarks) -> Result<Self> {
        let mut table = Self::default();
        for (line, text) in lines {
            table.push(line, words(text))?;
        }
        table.drop_notes(remarks);
        table.drop_last_column_of_words(remarks);
        table.check_numbers().map(|()| table)
    }

    pub(super) fn push<'a>(&mut self, line: usize, values: impl Iterator<Item = &'a str>) -> Result<()> {
        let start = self.cells.len();
        let mut last = None;
        for value in values {
            // Neighbours are mostly alike, which saves looking them up.
            let code = match last {
                Some((same, code)) if same == value => code,
                _ => self.codes.add(value).map_err(|error| error.at_line(line))?,
            };
            last = Some((value, code));
            self.cells.push(code);
        }
        self.rows.push(Row { line, cells: start..self.cells.len() });
        check_cells(self.cells.len().max(self.rows.len() * 8)).map_err(|error| error.at_line(line))
    }

    pub(super) fn values(&self, row: &Row) -> impl Iterator<Item = &str> + Clone {
        self.cells[row.cells.clone()].iter().map(|&code| self.codes.name(code))
    }

    /// Leaves out comments, and lines of words above and below the numbers.
    pub(super) fn drop_notes(&mut self, remarks: &mut Remarks) {
        // A spreadsheet's errors, like `#DIV/0!`, are faulty cells and not comments.
        let opens_comment = |first: &str| first.starts_with(['#', '/', '%']) && !first.ends_with(['!', '?']);
        let is_comment = |row: &Row| self.values(row).next().is_some_and(opens_comment);
        let is_data = |row: &Row| {
            let filled = self.values(row).filter(|value| *value != Codes::BLANK);
            !is_comment(row) && 2 * filled.clone().filter(|value| is_text(value)).count() < filled.count()
        };
        let first = self.rows.iter().position(is_data).unwrap_or(0);
        let last = self.rows.iter().rposition(is_data).unwrap_or(self.rows.len());
        let keep: Vec<bool> =
            (0..).zip(&self.rows).map(|(n, row)| (first..=last).contains(&n) && !is_comment(row)).collect();
        let notes = self.rows.iter().zip(&keep).filter(|(row, keep)| !**keep && self.values(row).any(is_text));
        let lines: Vec<String> = notes.map(|(row, _)| row.line.to_string()).take(10).collect();
        if !lines.is_empty() {
            remarks.push(format!("lines of words are left out of the map: {}", lines.join(", ")));
        }
        let mut keep = keep.into_iter();
        self.rows.retain(|_| keep.next() == Some(true));
    }

    /// Leaves out a column of notes beside the rows. A lone word there is more likely a slip.
    pub(super) fn drop_last_column_of_words(&mut self, remarks: &mut Remarks) {
        let widest = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let lasts = self.rows.iter().filter(|row| row.cells.len() == widest).filter_map(|row| self.values(row).last());
        let filled = lasts.filter(|value| *value != Codes::BLANK);
        // A value like `7,wet` holds a cell, which must not be lost.
        let is_note = |value: &str| is_text(value) && value.starts_with(char::is_alphabetic);
        if filled.clone().count() > 1 && filled.clone().all(is_note) {
            remarks.push(format!("column {widest} holds words, and is left out of the map"));
            self.rows.iter_mut().filter(|row| row.cells.len() == widest).for_each(|row| row.cells.end -= 1);
        }
    }

    pub(super) fn check_numbers(&self) -> Result<()> {
        let texts: Vec<bool> = self.codes.names().map(is_text).collect();
        for row in &self.rows {
            let cells = &self.cells[row.cells.clone()];
            if let Some(column) = cells.iter().position(|&code| texts[usize::from(code)]) {
                let value: String = self.codes.name(cells[column]).chars().take(30).collect();
                let cause = if value.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite) {
                    "could have a decimal comma or a thousands comma; write it without the comma"
                } else {
                    "is not a number; correct it"
                };
                return Err(Error::input(format!("`{value}` in column {} {cause}", column + 1)).at_line(row.line));
            }
        }
        Ok(())
    }

    /// The commonest length of a row, and the longer of two that are as common.
    pub(super) fn usual_width(&self) -> usize {
        let mut tally = HashMap::new();
        self.rows.iter().for_each(|row| *tally.entry(row.cells.len()).or_insert(0) += 1);
        tally.into_iter().max_by_key(|&(width, rows)| (rows, width)).map_or(0, |(width, _)| width)
    }

    /// Some programs break long rows over several lines, or write all on one. This makes each a row again.
    pub(super) fn unwrap_rows(&mut self, size: Cell) {
        let (columns, rows) = (size.x as usize, size.y as usize);
        let total: usize = self.rows.iter().map(|row| row.cells.len()).sum();
        if self.rows.len() != rows && total == columns * rows {
            self.cells = self.rows.iter().flat_map(|row| &self.cells[row.cells.clone()]).copied().collect();
            let line = self.rows[0].line;
            self.rows = (0..rows).map(|row| Row { line, cells: row * columns..(row + 1) * columns }).collect();
        }
    }

    /// The grid, if the rows have the `size` that a header states or that most of them have.
    pub(super) fn into_grid(self, size: Cell, pad_rows: bool, remarks: &mut Remarks) -> Result<Grid> {
        let (columns, rows) = (size.x as usize, size.y as usize);
        if self.rows.len() != rows {
            let (found, usual) = (self.rows.len(), self.usual_width());
            let cause = format!(
                "there are {found} rows of {usual} cells, and the header says {rows} rows of {columns}; correct the header, or check that the file is whole"
            );
            let line = self.rows.get(rows).or(self.rows.last()).map_or(1, |row| row.line);
            return Err(Error::input(cause).at_line(line));
        }
        let mut cells = Vec::with_capacity(columns * rows);
        for (number, row) in (1..).zip(&self.rows) {
            let (found, own) = (row.cells.len(), &self.cells[row.cells.clone()]);
            if found > columns || found == 0 || (found < columns && !pad_rows) {
                let way_out = if (1..columns).contains(&found) {
                    "add what is missing, or give `--pad-rows` to repeat its last cell"
                } else {
                    "correct the row"
                };
                let cause = format!("row {number} has {found} cells, not {columns}; {way_out}");
                return Err(Error::input(cause).at_line(row.line));
            }
            cells.extend_from_slice(own);
            cells.resize(number * columns, own[found - 1]);
        }
        let mut short = (1..).zip(&self.rows).filter(|(_, row)| row.cells.len() < columns);
        if let Some((number, row)) = short.next() {
            remarks.push(format!("short rows padded: {}, from row {number} on line {}", 1 + short.count(), row.line));
        }
        Ok(Grid::new(size, self.codes, cells))
    }
}
