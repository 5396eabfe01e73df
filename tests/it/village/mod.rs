//! Long runs as a field biologist makes them: the built-in village and granary, their results, and peopled maps.

mod books;
mod contacts;
mod long_runs;
mod peopling;
mod trapping;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Row, scratch, succeeds, table};

/// Two rooms and a yard, with something of everything.
const FARM: &str = include_str!("../../fixtures/farm.ron");

const DAY_S: f64 = 86_400.0;

/// The results of one run, in a folder that holds `farm.ron`.
struct Run(tempfile::TempDir);

fn farm() -> tempfile::TempDir {
    let folder = scratch();
    fs::write(folder.path().join("farm.ron"), FARM).unwrap();
    folder
}

impl Run {
    fn of(arguments: &str) -> Self {
        let folder = farm();
        succeeds(folder.path(), &format!("run {arguments} --out out"));
        Self(folder)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("out").join(file)
    }

    fn table(&self, file: &str) -> Vec<Row> {
        table(self.path(file))
    }

    fn counts(&self) -> Value {
        summary(&self.path(""))["counts"].take()
    }
}

fn summary(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap()
}

fn by_id(rows: &[Row]) -> HashMap<&str, &Row> {
    let found = HashMap::from_iter(rows.iter().map(|row| (row.text("id"), row)));
    assert_eq!(found.len(), rows.len(), "an animal has two rows");
    found
}

fn sum<'a>(rows: impl IntoIterator<Item = &'a Row>, column: &str) -> f64 {
    rows.into_iter().map(|row| row.number(column)).sum()
}

/// By its row in `pedigree.csv`.
fn is_alive(life: &Row, t_s: f64) -> bool {
    life.number("entered_s") <= t_s && (life.text("end_s").is_empty() || life.number("end_s") > t_s)
}

/// An ESRI ASCII grid.
struct Raster {
    header: HashMap<String, f64>,
    /// From the top.
    rows: Vec<Vec<f64>>,
}

impl Raster {
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        let header = text.lines().take(6).map(|line| line.split_once(' ').unwrap());
        let header: HashMap<_, f64> = header.map(|(name, value)| (name.to_owned(), value.parse().unwrap())).collect();
        let rows: Vec<Vec<f64>> =
            text.lines().skip(6).map(|row| row.split(' ').map(|value| value.parse().unwrap()).collect()).collect();
        assert!(rows.len() as f64 == header["nrows"] && rows.iter().all(|row| row.len() as f64 == header["ncols"]));
        Self { header, rows }
    }

    /// In the grid's own coordinates.
    fn at(&self, [x, y]: [f64; 2]) -> f64 {
        let square = |value: f64, corner: &str| ((value - self.header[corner]) / self.header["cellsize"]) as usize;
        self.rows[self.rows.len() - 1 - square(y, "yllcorner")][square(x, "xllcorner")]
    }
}
