//! Whole journeys, judged by the oracle for walls.

use thigmo::Level;
use thigmo::internal::Point;
use thigmo::internal::navigation::*;

use super::{assert_near, usual};
use crate::plan::{Place, Plan, distance};
use crate::support::{Random, seeds};

fn level(plan: &Plan) -> Level {
    Level::from_ron(&plan.text("")).unwrap()
}

/// The centres of two squares that are connected.
fn ends(plan: &Plan, random: &mut Random) -> [Place; 2] {
    let (free, start) = (plan.free_squares(), random.pick(&plan.free_squares()));
    let region = plan.region(start);
    [start, random.pick(&Vec::from_iter(free.into_iter().filter(|it| region.contains(it))))].map(|it| plan.centre(it))
}

/// Checks every step, and what the trial says of them. It may go `leeway` times further than usual.
fn journey(plan: &Plan, method: Method, settings: &Settings, [from, to]: [Place; 2], leeway: f64, seed: u64) -> Trial {
    let level = level(plan);
    let shortest = Corners::of(level.map()).unwrap().shortest_path(from.into(), to.into()).unwrap();
    let task = Task { from: from.into(), to: to.into(), shortest_m: leeway * length_m(&shortest), seed };
    let (mut last, mut path_m) = (from, 0.0);
    let trial = attempt(level.map(), &Navigator::built_in(method), settings, &task, |at, _| {
        let at = at.to_array();
        assert!(!plan.touches_wall(last, at), "seed {seed}: {method:?} went from {last:?} to {at:?}");
        assert!(at == to || distance(last, at) <= settings.cell_m / 4.0 + 1e-9);
        (last, path_m) = (at, path_m + distance(last, at));
    });
    assert_near(trial.path_m, path_m, 1e-6);
    assert_eq!((trial.collisions, trial.reached), (0, last == to), "seed {seed}: {method:?}");
    trial
}

#[test]
fn no_method_touches_a_wall_on_any_map_with_any_noise() {
    for seed in seeds(160) {
        let mut random = Random(seed);
        let cell_m = random.pick(&[0.02, 0.05, 0.1, 0.3]);
        let plan = Plan::random(&mut random, cell_m);
        let settings =
            Settings { noise: random.pick(&[0.0, 0.1, 0.5, 1.0]), optimism: random.unit() as f32, ..usual() };
        journey(&plan, Method::ALL[seed as usize % 4], &settings, ends(&plan, &mut random), 0.3, seed);
    }
}

#[test]
fn given_time_the_escape_routine_solves_mazes_and_speckle_that_the_behaviours_cannot() {
    let mut unaided = 0;
    for seed in seeds(40) {
        let mut random = Random(seed);
        let plan = if seed % 2 == 0 { Plan::maze(&mut random, 6, 2, 0.1) } else { Plan::random(&mut random, 0.2) };
        let ends = ends(&plan, &mut random);
        assert!(journey(&plan, Method::Fuzzy, &usual(), ends, 10.0, seed).reached, "seed {seed}");
        let trial = journey(&plan, Method::Fuzzy, &Settings { escape: false, ..usual() }, ends, 0.25, seed);
        assert_eq!(trial.escape_decisions, 0);
        unaided += u64::from(trial.reached);
    }
    assert!((1..seeds(40).end * 3 / 4).contains(&unaided), "{unaided}");
}

#[test]
fn it_finds_a_hole_narrower_than_its_usual_gap_and_a_goal_tucked_in_a_corner() {
    let plan = Plan::from_fn(40, 30, 0.04, |[x, y]| (0.8..0.88).contains(&x) && !(0.2..0.24).contains(&y));
    for seed in 0..10 {
        assert!(journey(&plan, Method::Fuzzy, &usual(), [[0.3, 0.9], [1.59, 1.19]], 1.0, seed).reached, "seed {seed}");
    }
}

#[test]
fn the_shortest_path_is_pulled_tight_round_corners_and_never_slips_between_them() {
    let shortest = |rows: &[&str], from: Place, to: Place| {
        let level = level(&Plan::drawn(1.0, rows));
        Corners::of(level.map()).unwrap().shortest_path(from.into(), to.into()).map(|path| length_m(&path))
    };
    assert_near(shortest(&["...", ".#.", ".#."], [0.5, 0.5], [2.5, 0.5]).unwrap(), 1.0 + 2.0 * 0.5f64.hypot(1.5), 1e-4);
    assert_eq!(shortest(&["#.", ".#"], [0.5, 0.5], [1.5, 1.5]), None);
}

#[test]
fn the_shortest_path_equals_brute_force_over_every_joint_of_the_grid() {
    for seed in seeds(25) {
        let mut random = Random(seed);
        let plan = Plan::from_fn(7, 6, 1.0, |_| random.unit() < 0.28);
        let [from, to] = ends(&plan, &mut random);
        let corners = plan.free_squares().into_iter().map(|square| plan.centre(square));
        let corners = corners.flat_map(|[x, y]| {
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(i, j)| [x + i * 0.49999, y + j * 0.49999])
        });
        let mut open = Vec::from_iter(corners.chain([to]).map(|place| (f64::INFINITY, place)));
        let mut here = (0.0, from);
        while here.1 != to {
            for (gone_m, place) in open.iter_mut().filter(|(_, place)| !plan.touches_wall(here.1, *place)) {
                *gone_m = gone_m.min(here.0 + distance(here.1, *place));
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
            here = open.pop().unwrap();
        }
        let path = Corners::of(level(&plan).map()).unwrap().shortest_path(Point::from(from), Point::from(to)).unwrap();
        assert_near(length_m(&path), here.0, 1e-3);
    }
}
