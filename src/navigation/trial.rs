//! One attempt to get from a start to a goal, and what is measured of it.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::baselines::Roadmap;
use super::{Escape, Navigator, Scan, Settings, Situation};
use crate::map::{Map, Point, direction};

/// An attempt fails once its path is this many times the shortest.
const LONGEST_DETOUR: f64 = 20.0;
/// A step that ends nearer to a wall than this many sensor cells is a near miss.
const NEAR_MISS_CELLS: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task {
    pub from: Point,
    pub to: Point,
    pub shortest_m: f64,
    /// Chooses the first heading and the sensor's noise.
    pub seed: u64,
}

impl Task {
    /// Draws evenly from 0 to 1. Each `stream` of a seed has its own numbers.
    pub fn dice(seed: u64, stream: u64) -> impl FnMut() -> f64 {
        let mut generator = Pcg32::seed_from_u64(Pcg32::seed_from_u64(seed).next_u64() ^ stream);
        move || f64::from(generator.next_u32()) / 4_294_967_296.0
    }

    pub fn longest_m(&self) -> f64 {
        LONGEST_DETOUR * self.shortest_m
    }

    /// Within a quarter turn of the goal, so that it starts in view.
    pub fn first_facing(&self) -> Point {
        let towards = (self.to - self.from).normalize_or(Point::X);
        towards.rotate(direction((Self::dice(self.seed, 1)() - 0.5) * std::f64::consts::FRAC_PI_2))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    pub reached: bool,
    pub path_m: f64,
    pub time_s: f64,
    pub decisions: u64,
    pub escape_decisions: u64,
    /// Steps that a wall stopped.
    pub collisions: u64,
    pub near_misses: u64,
    /// The sum, the least and the greatest of the turns, in radians either way.
    pub turned: f64,
    pub least_turn: f64,
    pub greatest_turn: f64,
    /// The sum of the changes of speed from each decision to the next, up or down.
    pub speed_changes_m_s: f64,
}

/// `visit` is told each place reached, and whether the escape routine led there.
pub fn attempt(
    map: &Map,
    navigator: &Navigator,
    settings: &Settings,
    task: &Task,
    mut visit: impl FnMut(Point, bool),
) -> Trial {
    let (mut at, mut facing, mut unit) = (task.from, task.first_facing(), Task::dice(task.seed, 0));
    let (mut escape, mut roadmap, mut last_m) = (Escape::default(), Roadmap::default(), None);
    let mut trial = Trial::default();
    // One that stands still has failed when it could have gone the longest path twice.
    let most_decisions = (2.0 * task.longest_m() / settings.stride_m()) as u64;
    let has_arrived = |at: Point| at.distance(task.to) <= settings.arrival_m() && map.in_sight(at, task.to);
    while !has_arrived(at) && trial.path_m < task.longest_m() && trial.decisions < most_decisions {
        let scan = Scan::take(map, at, facing, settings, &mut unit);
        let situation = Situation::new(scan, facing, task.to - at, settings);
        let mut step = navigator.decide_with(&mut escape, &mut roadmap, &situation, settings);
        if step.length_m > 0.0 && !map.can_walk(at, at + step.course * step.length_m) {
            (trial.collisions, step.length_m) = (trial.collisions + 1, 0.0);
        }
        (at, facing) = (at + step.course * step.length_m, step.course);
        visit(at, step.escaping);
        let turn = f64::from(step.turn.abs());
        trial.least_turn = if trial.decisions == 0 { turn } else { trial.least_turn.min(turn) };
        trial.greatest_turn = trial.greatest_turn.max(turn);
        trial.turned += turn;
        let change_m = last_m.replace(step.length_m).map_or(0.0, |last_m: f64| (step.length_m - last_m).abs());
        trial.speed_changes_m_s += change_m / settings.interval_s();
        trial.path_m += step.length_m;
        trial.decisions += 1;
        trial.escape_decisions += u64::from(step.escaping);
        trial.near_misses += u64::from(map.nearest_wall(at, NEAR_MISS_CELLS * settings.cell_m).is_some());
    }
    trial.time_s = trial.decisions as f64 * settings.interval_s();
    if has_arrived(at) {
        visit(task.to, false);
        trial.path_m += at.distance(task.to);
        trial.time_s += at.distance(task.to) / settings.speed_m_s;
        trial.reached = trial.path_m <= task.longest_m();
    }
    trial
}
