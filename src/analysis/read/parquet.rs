//! Parquet tables, such as those of `thigmo run --tracks parquet`. One is turned into CSV, and then read like any other.

use std::cell::Cell;
use std::panic;
use std::path::Path;
use std::sync::Once;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use crate::error::{Error, Result};
use crate::files::MAX_FILE_BYTES;
use crate::table_text::check_rows;

pub(super) const MARK: &[u8] = b"PAR1";

/// It stops once the text is as long as a file may be.
pub(super) fn as_csv(path: &Path) -> Result<Vec<u8>> {
    without_panic(|| convert(path)).unwrap_or_else(|| Err(unreadable("it is damaged")))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::input(format!(
        "this Parquet file cannot be read ({cause}); save it again, with Snappy compression or as CSV"
    ))
}

fn convert(path: &Path) -> Result<Vec<u8>> {
    let file = SerializedFileReader::try_from(path).map_err(unreadable)?;
    let groups = file.metadata().row_groups().iter();
    check_rows(groups.map(|group| group.num_rows() as usize).fold(0, usize::saturating_add))?;
    let columns = file.metadata().file_metadata().schema().get_fields();
    if let Some(column) = columns.iter().find(|column| !column.is_primitive()) {
        return Err(Error::input(format!("the column `{}` holds lists or records; leave it out", column.name())));
    }
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(columns.iter().map(|column| column.name())).map_err(unreadable)?;
    for row in file.get_row_iter(None).map_err(unreadable)? {
        table.write_record(row.map_err(unreadable)?.into_columns().into_iter().map(cell)).map_err(unreadable)?;
        if table.get_ref().len() as u64 >= MAX_FILE_BYTES {
            break;
        }
    }
    table.into_inner().map_err(unreadable)
}

fn cell((_, field): (String, Field)) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text,
        other => other.to_string(),
    }
}

/// The Parquet library panics at some kinds of damage. That is the file's fault, so it is neither fatal nor printed.
fn without_panic<T>(work: impl FnOnce() -> T + panic::UnwindSafe) -> Option<T> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get() {
                usual(panic);
            }
        }));
    });
    IS_EXPECTED.set(true);
    let outcome = panic::catch_unwind(work).ok();
    IS_EXPECTED.set(false);
    outcome
}
