//! Reading tracks, measuring them, replaying them, and the blind test.

mod blind;
mod browser;
mod formats;
mod geometry;
mod real_data;
mod refusals;
mod replay;
mod report;

use std::f64::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use crate::plan::Place;
use crate::support::{Row, scratch, succeeds, table};

/// A folder in which a user has put some files.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(scratch());
        files.iter().for_each(|(name, text)| fs::write(desk.file(name), text).unwrap());
        desk
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    /// The rows of `animals.csv`.
    fn analyse(&self, arguments: &str) -> Vec<Row> {
        succeeds(self.path(), &format!("analyse {arguments} --out out"));
        table(self.file("out/animals.csv"))
    }
}

/// A header, and a line for each frame from 0 to `seconds`.
fn frames(header: &str, fps: u32, seconds: u32, line: impl Fn(u32, f64) -> String) -> String {
    (0..=fps * seconds)
        .fold(format!("{header}\n"), |text, frame| text + &line(frame, f64::from(frame) / f64::from(fps)) + "\n")
}

/// A `t,x,y` table in metres, at 25 frames a second.
fn plain(seconds: u32, place: impl Fn(f64) -> Place) -> String {
    frames("t,x,y", 25, seconds, |_, t_s| format!("{t_s},{},{}", place(t_s)[0], place(t_s)[1]))
}

/// Anticlockwise round the middle of the open field, once in 6 s.
fn circle(radius_m: f64) -> impl Fn(f64) -> Place + Copy {
    move |t_s| [0.2 + radius_m * (TAU * t_s / 6.0).cos(), 0.2 + radius_m * (TAU * t_s / 6.0).sin()]
}

#[track_caller]
fn assert_near(animal: &Row, tolerance: f64, expected: &[(&str, f64)]) {
    for (column, expected) in expected {
        let found = animal.number(column);
        assert!((found - expected).abs() <= tolerance * expected.abs() + 1e-6, "{column} is {found}, not {expected}");
    }
}
