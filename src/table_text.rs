//! Tables as text: their rows and cells, as trackers and spreadsheets save them, and a user's words as one cell.

use crate::error::{Error, Result};
use crate::files::decode_text;
use crate::units::{parse_number, parse_stopwatch};

const MISSING: [&str; 8] = ["", "-", "na", "nan", "n/a", "#n/a", "null", "none"];
const MAX_MAGNITUDE: f64 = 1e15;
const MAX_ROWS: usize = 10_000_000;
const MAX_ROW_BYTES: usize = 1 << 20;
/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_MARKS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A table's text, unless it has more rows or longer ones than can be held.
pub(crate) fn text_of(bytes: &[u8]) -> Result<String> {
    if bytes.chunks_exact(MAX_ROW_BYTES).any(|part| !part.contains(&b'\n') && !part.contains(&b'\r')) {
        let most = MAX_ROW_BYTES >> 20;
        return Err(Error::input(format!("a row is longer than the limit of {most} MB; check that this is a table")));
    }
    let text = decode_text(bytes);
    check_rows(text.lines().take(MAX_ROWS + 1).count()).map(|()| text)
}

/// A row that holds several animals counts once for each.
pub(crate) fn check_rows(rows: usize) -> Result<()> {
    if rows > MAX_ROWS {
        let most = MAX_ROWS / 1_000_000;
        return Err(Error::input(format!("it has more than the limit of {most} million rows; sample less often")));
    }
    Ok(())
}

pub(crate) struct Row {
    pub(crate) line: usize,
    cells: csv::StringRecord,
}

/// The rows that are not blank.
pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = move |mut cells: csv::StringRecord| {
        // The reader's place is before any empty lines that it skipped.
        let line = cells.position().map_or(0, |place| {
            place.line() as usize + text.as_bytes()[place.byte() as usize..].iter().take_while(|&&b| b == b'\n').count()
        });
        if separator == b' ' {
            // NumPy writes `# t x y`, whose mark is no column.
            let words = Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty())).join(" ");
            cells = words.replacen("# ", "#", 1).split(' ').collect();
        }
        Row { line, cells }
    };
    reader.into_records().map_while(|cells| cells.ok()).map(row).filter(|row| row.cells().any(|cell| !cell.is_empty()))
}

impl Row {
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    /// A spreadsheet's `#N/A` or `#DIV/0!` is a value.
    pub(crate) fn is_comment(&self) -> bool {
        let is_value = |rest: &str| rest == "N/A" || rest.ends_with('!') && !rest.contains(char::is_lowercase);
        self.cell(0).strip_prefix('#').is_some_and(|rest| !is_value(rest))
    }

    /// A quote that is never closed would take the rows after it for a note, and they would be lost unseen.
    pub(crate) fn check_quotes(&self, width: usize) -> Result<()> {
        let is_row = |line: &str| {
            let numbers = |mark: char| line.split(mark).filter_map(parse_number).count();
            [',', ';', '\t'].into_iter().any(|mark| line.split(mark).count() == width && numbers(mark) >= 2)
        };
        if self.cells.as_slice().lines().skip(1).any(is_row) {
            return Err(self.refuse("a `\"` in this row is not closed, and hides the rows below; remove it"));
        }
        Ok(())
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    /// Empty past the row's end.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub(crate) fn refuse(&self, cause: impl Into<String>) -> Error {
        Error::input(cause).at_line(self.line)
    }

    /// `None` for a missing value.
    pub(crate) fn number(&self, column: usize) -> Result<Option<f64>> {
        let cell = self.cell(column);
        // No tracker groups thousands, so a comma is a decimal one.
        let number = cell.parse().or_else(|_| cell.replacen(',', ".", 1).replacen('\u{2212}', "-", 1).parse());
        match number.ok().filter(|number: &f64| number.abs() < MAX_MAGNITUDE) {
            None if !MISSING.iter().any(|mark| cell.eq_ignore_ascii_case(mark)) => {
                let shown: String = cell.chars().take(40).collect();
                let column = column + 1;
                Err(self.refuse(format!("`{shown}` in column {column} is not a usable number; mend it or empty it")))
            }
            number => Ok(number),
        }
    }

    /// Like `number`, but also reads a clock's `0:01:05.2`.
    pub(crate) fn time(&self, column: usize) -> Result<Option<f64>> {
        let clock = Some(self.cell(column)).filter(|cell| cell.contains(':'));
        let clock_s = clock.and_then(|clock| parse_stopwatch(&clock.replace(',', ".")));
        clock_s.map_or_else(|| self.number(column), |clock_s| Ok(Some(clock_s)))
    }
}

/// Quotes a user's text as CSV needs, and keeps a spreadsheet from running it as a formula.
pub(crate) fn text_field(text: &str) -> String {
    let guard = if text.trim_start_matches(' ').starts_with(FORMULA_MARKS) { "'" } else { "" };
    if text.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// A cell without the guard that `text_field` may have given it.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.trim_start_matches(' ').starts_with(FORMULA_MARKS)).unwrap_or(cell)
}
