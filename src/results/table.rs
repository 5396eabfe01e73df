//! A CSV file written row by row.

use std::fmt::Arguments;
use std::io::Write;
use std::path::Path;

use crate::error::Result;
use crate::files::{Draft, write_failed};

pub(super) struct Table(Draft);

impl Table {
    pub(super) fn begin(path: &Path, header: &str) -> Result<Self> {
        let mut table = Self(Draft::begin(path)?);
        table.row(format_args!("{header}")).map(|()| table)
    }

    /// Any text of the user's in it must come from `text_field`.
    pub(super) fn row(&mut self, row: Arguments) -> Result<()> {
        writeln!(self.0, "{row}").map_err(|error| write_failed(self.0.path(), error))
    }

    pub(super) fn into_draft(mut self) -> Result<Draft> {
        self.0.flush().map_err(|error| write_failed(self.0.path(), error))?;
        Ok(self.0)
    }
}

/// Quotes a user's text as CSV needs, and keeps a spreadsheet from running it as a formula.
pub(super) fn text_field(text: &str) -> String {
    let guard = if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
