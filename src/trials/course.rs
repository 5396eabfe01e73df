//! What is to be tried on one map: its starts, goals and seeds.

use std::path::{Path, PathBuf};

use super::{check_runs, scenario};
use crate::error::{Error, Result};
use crate::level::{ImportOptions, Level, Thing};
use crate::map::{Map, Point};
use crate::navigation::Task;
use crate::units::trimmed;

/// A level's mouse starts up to this share of its distance from the goal away from its place.
const SCATTER: f64 = 0.1;
/// As in the paper.
const USUAL_RUNS: usize = 25;

#[derive(Clone)]
pub(crate) struct Course {
    pub(super) source: PathBuf,
    pub(crate) level: Level,
    pub(super) errands: Vec<Errand>,
}

#[derive(Clone)]
pub(super) struct Errand {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) seed: u64,
    /// In a scenario file.
    line: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Seeds {
    pub(crate) first: u64,
    /// For each task.
    pub(crate) runs: Option<usize>,
}

impl Course {
    /// A scenario's tasks, or else the way from the level's first mouse to its first food, unless `ends` say otherwise.
    /// Also returns remarks for the user.
    pub(crate) fn open(
        source: &Path,
        options: &ImportOptions,
        ends: [Option<Point>; 2],
        seeds: Seeds,
    ) -> Result<(Self, Vec<String>)> {
        let refuse = |cause: String| Error::input(cause).in_file(source);
        let (level, remarks, tasks, runs, scatter) = if scenario::is_one(source) {
            if ends != [None; 2] {
                return Err(refuse(
                    "a scenario has its own tasks; leave out `--from` and `--to`, or name its map".into(),
                ));
            }
            let (level, remarks, tasks) = scenario::read(source, options)?;
            (level, remarks, tasks, seeds.runs.unwrap_or(1), 0.0)
        } else {
            let (level, remarks) = Level::open_with(source, options)?;
            let first = |is: fn(&&Thing) -> bool| level.things.iter().find(is).and_then(Thing::at);
            let from = ends[0].or(first(|thing| matches!(thing, Thing::Mouse { .. })));
            let to = ends[1].or(first(|thing| matches!(thing, Thing::Food { .. })));
            let from = from.ok_or_else(|| refuse("no mouse is placed to start from; give `--from x,y`".into()))?;
            let to = to.ok_or_else(|| refuse("there is no food to be the goal; give `--to x,y`".into()))?;
            let places =
                [footing(&level.map, from, "start").map_err(refuse)?, footing(&level.map, to, "goal").map_err(refuse)?];
            let scatter = if ends[0].is_some() { 0.0 } else { SCATTER };
            (level, remarks, vec![(None, places)], seeds.runs.unwrap_or(USUAL_RUNS), scatter)
        };
        check_runs(tasks.len().saturating_mul(runs))?;
        let each_run = tasks.iter().flat_map(|task| std::iter::repeat_n(task, runs));
        let errands = each_run.zip(0..).map(|(&(line, [from, to]), nth)| {
            let seed = seeds.first.wrapping_add(nth);
            Errand { from: scattered(&level.map, from, scatter * from.distance(to), seed), to, seed, line }
        });
        Ok((Self { source: source.into(), errands: errands.collect(), level }, remarks))
    }

    /// What results call it.
    pub(crate) fn name(&self) -> String {
        self.source.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn blame(&self, errand: &Errand, cause: impl Into<String>) -> Error {
        errand.line.into_iter().fold(Error::input(cause).in_file(&self.source), Error::at_line)
    }
}

/// The place itself, or one just beside it if it touches a wall.
pub(super) fn footing(map: &Map, at: Point, what: &str) -> Result<Point, String> {
    let text = |place: Point| place.to_array().map(|metres| trimmed(metres, 4)).join(",");
    let free = map.nearest_free_place(at).unwrap_or(at);
    if !map.bounds().contains(map.cell_at(at)) {
        Err(format!("the {what} at {} is outside the map, which runs from 0,0 to {} m", text(at), text(map.size_m())))
    } else if map.is_wall(map.cell_at(at)) {
        let cell = text(map.centre(map.cell_at(free)));
        Err(format!(
            "the {what} at {} is in a wall; the nearest free cell is at {cell}, from the bottom left",
            text(at)
        ))
    } else {
        Ok(free)
    }
}

/// A place within `reach_m` that can be walked to in a straight line.
fn scattered(map: &Map, at: Point, reach_m: f64, seed: u64) -> Point {
    let mut unit = Task::dice(seed, 2);
    let offsets = (0..100).map(|_| Point::new(unit(), unit()) * 2.0 - 1.0).filter(|offset| offset.length() <= 1.0);
    offsets.map(|offset| at + offset * reach_m).find(|&place| map.can_walk(at, place)).unwrap_or(at)
}
