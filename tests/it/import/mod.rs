//! Importing and exporting maps. Each test writes its own files.

mod doors;
mod export;
mod features;
mod fuzz;
mod grids;
mod options;
mod pictures;
mod real_data;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use thigmo::Level;
use thigmo::internal::{Cell, ImportOptions, Map, Point};

/// A scratch folder in which the program runs.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, content)
    }

    fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The exit status, and all that was printed.
    fn thigmo(&self, arguments: &str) -> (Option<i32>, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
        let output = command.current_dir(self.0.path()).args(arguments.split_whitespace()).output().unwrap();
        (output.status.code(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> String {
        let (status, printed) = self.thigmo(arguments);
        assert_eq!(status, Some(0), "{arguments}: {printed}");
        printed
    }

    #[track_caller]
    fn import_with_notes(&self, arguments: &str) -> (Level, String) {
        let notes = self.succeed(&format!("import {arguments} --out imported.ron"));
        let level = Level::open(self.path("imported.ron")).unwrap();
        fs::remove_file(self.path("imported.ron")).unwrap();
        (level, notes)
    }

    #[track_caller]
    fn import(&self, arguments: &str) -> Level {
        self.import_with_notes(arguments).0
    }

    /// Checks that the import exits with 2, writes nothing, and says each of `words`.
    #[track_caller]
    fn refuses(&self, arguments: &str, words: &[&str]) {
        let (status, printed) = self.thigmo(&format!("import {arguments} --out refused.ron"));
        assert_eq!(status, Some(2), "{arguments}: {printed}");
        assert!(!self.path("refused.ron").exists());
        words.iter().for_each(|word| assert!(printed.contains(word), "{arguments}: no `{word}` in: {printed}"));
    }

    /// Each row of a short run's tracks, as its place in the level and its map coordinates.
    #[track_caller]
    fn tracks(&self, arguments: &str) -> Vec<(Point, Point)> {
        self.succeed(&format!("run {arguments} --for 1s --out run"));
        let text = self.text("run/tracks.csv");
        let header: Vec<&str> = text.lines().next().unwrap().split(',').collect();
        let columns = ["x_m", "y_m", "map_x", "map_y"].map(|name| header.iter().position(|it| *it == name).unwrap());
        let rows = text.lines().skip(1).map(|row| {
            let [x, y, map_x, map_y] = columns.map(|column| row.split(',').nth(column).unwrap().parse().unwrap());
            (Point::new(x, y), Point::new(map_x, map_y))
        });
        let rows: Vec<_> = rows.collect();
        assert!(!rows.is_empty());
        rows
    }
}

/// The options that these flags give, for tests that import in their own process.
fn options(flags: &str) -> ImportOptions {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        options: ImportOptions,
    }
    Flags::parse_from(std::iter::once("thigmo").chain(flags.split_whitespace())).options
}

fn rows(map: &Map, letter: impl Fn(Cell) -> char) -> Vec<String> {
    (0..map.size().y).rev().map(|y| (0..map.size().x).map(|x| letter(Cell::new(x, y))).collect()).collect()
}

/// The map as a level file draws it.
fn letters(level: &Level) -> Vec<String> {
    rows(level.map(), |cell| level.map().terrain(cell).letter)
}

fn walls(level: &Level) -> Vec<String> {
    rows(level.map(), |cell| if level.map().is_wall(cell) { '#' } else { '.' })
}

fn name_at(level: &Level, x: i32, y: i32) -> &str {
    &level.map().terrain(Cell::new(x, y)).name
}

/// The connected spaces, largest first, by a flood fill that shares no code with the program's.
fn spaces(map: &Map) -> Vec<Vec<Cell>> {
    let (width, height) = (map.size().x, map.size().y);
    let mut free: Vec<bool> = (0..width * height).map(|n| !map.is_wall(Cell::new(n % width, n / width))).collect();
    let mut spaces = Vec::new();
    for start in 0..width * height {
        let (mut stack, mut space) = (vec![(start % width, start / width)], Vec::new());
        while let Some((x, y)) = stack.pop() {
            if (0..width).contains(&x)
                && (0..height).contains(&y)
                && std::mem::take(&mut free[(y * width + x) as usize])
            {
                space.push(Cell::new(x, y));
                stack.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            }
        }
        spaces.extend((!space.is_empty()).then_some(space));
    }
    spaces.sort_by_key(|space| std::cmp::Reverse(space.len()));
    spaces
}

/// Checks that no mouse can walk or see from the middle of the map to its corner's space.
#[track_caller]
fn assert_middle_is_sealed(map: &Map, case: &str) {
    let (spaces, middle) = (spaces(map), map.size() / 2);
    let [inside, outside] = [middle, Cell::ZERO].map(|cell| spaces.iter().find(|it| it.contains(&cell)).expect(case));
    assert!(!inside.contains(&Cell::ZERO), "{case}: the wall leaks");
    let sample = |space: &[Cell]| Vec::from_iter(space.iter().step_by(1 + space.len() / 60).map(|&it| map.centre(it)));
    let (eyes, targets) = (sample(inside), sample(outside));
    assert!(
        eyes.iter().all(|&eye| targets.iter().all(|&it| !map.in_sight(eye, it))),
        "{case}: the wall is see-through"
    );
}

fn dice(seed: u64) -> rand_pcg::Pcg64 {
    rand::SeedableRng::seed_from_u64(seed)
}
