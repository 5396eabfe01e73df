//! The wall follower as a baseline: the model's own `paper` mouse, which does not know where the goal is. It keeps to
//! the walls until the goal comes in sight, within `perception_m`, and then goes straight there.

use crate::level::{Level, Preset, Sex, Thing};
use crate::map::Point;
use crate::navigation::{Task, Trial};
use crate::sim::Simulation;

/// Its time is counted in the navigators' decisions, so that the two can be compared.
pub(super) fn attempt(level: &Level, task: &Task, mut visit: impl FnMut(Point, bool)) -> Trial {
    let (map, params, settings) = (&level.map, &level.params, level.params.navigation());
    let mut alone = Level { things: vec![Thing::mouse(task.from, Sex::Male)], seed: task.seed, ..level.clone() };
    alone.set_preset(Preset::Paper);
    alone.params.dt = 1.0;
    // With no food and no search for any, it has no errand to take it from the wall.
    alone.params.search_m = 0.0;
    let sees_goal = |at: Point| at.distance(task.to) <= params.perception_m && map.in_sight(at, task.to);
    let (mut simulation, mut trial, mut at) = (Simulation::new(&alone), Trial::default(), task.from);
    let most_s = 2.0 * task.longest_m() / params.speed_m_s;
    trial.reached = sees_goal(at);
    while !trial.reached && trial.path_m < task.longest_m() && simulation.time_s() < most_s {
        simulation.step();
        simulation.each_path(None, |_, knots| {
            for (t_s, end) in knots {
                let (start, start_s) = (at, trial.time_s);
                let looks = (start.distance(end) / settings.stride_m()).ceil() as u32;
                for share in (1..=looks).map(|look| f64::from(look) / f64::from(looks)) {
                    if !trial.reached {
                        let next = start.lerp(end, share);
                        trial.collisions += u64::from(!map.in_sight(at, next));
                        (trial.path_m, trial.time_s) =
                            (trial.path_m + at.distance(next), start_s + (t_s - start_s) * share);
                        (at, trial.reached) = (next, sees_goal(next));
                        visit(at, false);
                    }
                }
            }
        });
    }
    if trial.reached {
        visit(task.to, false);
        trial.path_m += at.distance(task.to);
        trial.time_s += at.distance(task.to) / params.speed_m_s;
        trial.reached = trial.path_m <= task.longest_m();
    }
    Trial { decisions: (trial.time_s / settings.interval_s()).ceil() as u64, ..trial }
}
