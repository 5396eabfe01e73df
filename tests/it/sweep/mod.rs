//! `thigmo sweep`, and the formats of tracks.

mod cluster;
mod design;
mod refusals;
mod resume;
mod tracks;

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Row, table, thigmo};

/// Twelve runs, no two alike.
const SMALL: &str = "sweep open-field --vary mice=4,6 --vary speed_m_s=0.1,0.3 --seeds 3 --for 40s";

fn rows(folder: &Path) -> Vec<Row> {
    table(folder.join("results.csv"))
}

fn column(rows: &[Row], name: &str) -> Vec<String> {
    rows.iter().map(|row| row.text(name).into()).collect()
}

fn summary(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap()
}

fn assert_same_results(found: &Path, wanted: &Path) {
    for name in ["results.csv", "means.csv", "report.html"] {
        assert!(fs::read(found.join(name)).unwrap() == fs::read(wanted.join(name)).unwrap(), "{name} differs");
    }
}

/// Its message, given that the input was sound but not all of the work could be done.
fn falls_short(folder: &Path, arguments: &str) -> String {
    let output = thigmo(folder, arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "thigmo {arguments}: {message}");
    message
}
