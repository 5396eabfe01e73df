//! Trials of navigators on levels: the runs, their tables and pictures, and the evaluation of Jaafar and McKenzie (2008).

mod course;
pub(crate) mod paper;
mod picture;
mod scenario;
pub(crate) mod tables;
mod wall_follower;

pub(crate) use course::{Course, Seeds};
pub(crate) use picture::picture;

use crate::error::{Error, Result};
use crate::map::Point;
use crate::navigation::{Corners, Method, Navigator, Task, Trial, attempt, length_m};
use crate::parallel::in_parallel;
use crate::units::length_text;

const MOST_RUNS: usize = 200_000;
/// Of the shortest path. A run may take forty times as many.
const MOST_STEPS: f64 = 500_000.0;
/// Only so many of a course's errands are drawn.
const MOST_DRAWN: usize = 25;

/// Whatever can be sent from a start to a goal.
#[derive(Clone)]
pub(crate) enum Pilot {
    Sensing(Navigator),
    /// The model's own mouse.
    WallFollower,
    /// The yardstick, which has the map.
    Shortest,
}

impl Pilot {
    pub(crate) fn all() -> Vec<Self> {
        let sensing = Method::ALL.map(|method| Self::Sensing(Navigator::built_in(method)));
        sensing.into_iter().chain([Self::WallFollower, Self::Shortest]).collect()
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Sensing(navigator) => navigator.method().name(),
            Self::WallFollower => "wall-follower",
            Self::Shortest => "shortest",
        }
    }
}

pub(crate) struct Run {
    pub(crate) pilot: &'static str,
    pub(crate) task: Task,
    pub(crate) trial: Trial,
    /// Enough of the path to draw it, if it is to be drawn. True where the escape routine led.
    trace: Vec<(Point, bool)>,
}

/// A course with its runs: errand by errand, and for each, pilot by pilot.
pub(crate) struct Outcome {
    pub(crate) course: Course,
    pub(crate) runs: Vec<Run>,
}

impl Outcome {
    pub(crate) fn of(&self, pilot: &str) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().filter(move |run| run.pilot == pilot)
    }
}

/// Who does the runs.
pub(crate) struct Workers<'a> {
    pub(crate) threads: usize,
    /// Is told the share done, and returns false to stop.
    pub(crate) go_on: &'a (dyn Fn(f64) -> bool + Sync),
}

impl Workers<'_> {
    /// Sends every pilot on every errand. The results do not depend on the number of threads.
    pub(crate) fn run(&self, courses: Vec<Course>, pilots: &[Pilot]) -> Result<Vec<Outcome>> {
        check_runs(courses.iter().map(|course| course.errands.len() * pilots.len()).sum())?;
        let corners =
            courses.iter().map(|course| Corners::of(&course.level.map).map_err(|it| it.in_file(&course.source)));
        let corners: Vec<Corners> = corners.collect::<Result<_>>()?;
        let jobs =
            courses.iter().enumerate().flat_map(|(course, it)| (0..it.errands.len()).map(move |nth| (course, nth)));
        let jobs = Vec::from_iter(jobs);
        let done = in_parallel(jobs.len(), self.threads, |job| {
            if !(self.go_on)(job as f64 / jobs.len() as f64) {
                return Err(Error::other("stopped before the end; nothing was written"));
            }
            let (course, nth) = jobs[job];
            run_errand(&courses[course], &corners[course], nth, pilots)
        })?;
        let mut outcomes = Vec::from_iter(courses.into_iter().map(|course| Outcome { course, runs: Vec::new() }));
        for ((course, _), runs) in jobs.into_iter().zip(done) {
            outcomes[course].runs.extend(runs);
        }
        Ok(outcomes)
    }
}

fn check_runs(runs: usize) -> Result<()> {
    if runs > MOST_RUNS {
        return Err(Error::input(format!("{runs} runs is past the limit of {MOST_RUNS}; lower `--runs`")));
    }
    Ok(())
}

fn run_errand(course: &Course, corners: &Corners, nth: usize, pilots: &[Pilot]) -> Result<Vec<Run>> {
    let (errand, map, settings) = (&course.errands[nth], &*course.level.map, course.level.params.navigation());
    let shortest = corners.shortest_path(errand.from, errand.to);
    let shortest =
        shortest.ok_or_else(|| course.blame(errand, "walls part the start from the goal; move one of them"))?;
    let task = Task { from: errand.from, to: errand.to, shortest_m: length_m(&shortest), seed: errand.seed };
    if task.shortest_m > MOST_STEPS * settings.stride_m() {
        let way = length_text(task.shortest_m);
        return Err(
            course.blame(errand, format!("{way} is past the limit of {MOST_STEPS} steps; raise `sensor_cell_m`"))
        );
    }
    let pixel_m = map.size_m().max_element() / 1000.0;
    let run = |pilot: &Pilot| {
        let mut trace = Vec::from_iter((nth < MOST_DRAWN).then_some((task.from, false)));
        let mut visit = |at: Point, escaping: bool| {
            if trace.last().is_some_and(|(last, _)| last.distance(at) > pixel_m) {
                trace.push((at, escaping));
            }
        };
        let trial = match pilot {
            Pilot::Sensing(usual) if usual.method() == Method::Fuzzy && course.level.navigator_rules.is_some() => {
                attempt(map, course.level.navigator(), &settings, &task, visit)
            }
            Pilot::Sensing(navigator) => attempt(map, navigator, &settings, &task, visit),
            Pilot::WallFollower => wall_follower::attempt(&course.level, &task, visit),
            Pilot::Shortest => {
                shortest.iter().for_each(|&at| visit(at, false));
                let (path_m, decisions) = (task.shortest_m, shortest.len() as u64 - 1);
                Trial { reached: true, path_m, time_s: path_m / settings.speed_m_s, decisions, ..Trial::default() }
            }
        };
        Run { pilot: pilot.name(), task, trial, trace }
    };
    Ok(pilots.iter().map(run).collect())
}
