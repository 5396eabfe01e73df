//! What holds on any map, at any cell size and time step.

use std::collections::{BTreeMap, HashSet};

use thigmo::internal::Point;
use thigmo::{Animal, EventKind, Simulation};

use super::{mouse, paths, samples, way};
use crate::plan::{Plan, distance};
use crate::support::{Random, seeds};

const CELLS_M: [f64; 7] = [0.01, 0.02, 0.05, 0.1, 0.37, 1.0, 3.0];

fn random_run(seed: u64, more: &str) -> (Plan, Simulation) {
    let random = &mut Random(seed);
    let cell_m = random.pick(&CELLS_M);
    let plan = Plan::random(random, cell_m);
    let settings = format!(
        "dt={} speed_m_s={} wall_gap_m={} round_corners={} perception_m={} {more}",
        random.pick(&["0.02s", "0.1s", "0.7s", "1s", "10s", "1h"]),
        random.pick(&[0.05, 0.25, 2.0]),
        random.pick(&[0.005, 0.03, 0.03, 0.1]),
        random.pick(&[true, true, false]),
        (random.between(1.0, 12.0) * cell_m).min(100.0),
    );
    let level = plan.level("Mice(count: 8)", random.pick(&["paper", "wild"]), &settings, seed);
    (plan, Simulation::new(&level))
}

#[test]
fn no_path_touches_a_wall_leaves_the_grid_or_jumps() {
    let mut travelled_m = 0.0;
    for seed in seeds(150) {
        let (plan, mut simulation) = random_run(seed, "");
        let mut last = paths(&simulation);
        while simulation.steps() < 150 && simulation.time_s() < 3600.0 {
            simulation.tick();
            let now = paths(&simulation);
            for (id, path) in &now {
                assert_eq!(path.first(), last[id].last(), "seed {seed}: mouse {id} jumped");
                assert_eq!(path.last().unwrap().0, simulation.time_s(), "seed {seed}");
                for leg in path.windows(2) {
                    assert!(leg[1].0 >= leg[0].0, "seed {seed}: time ran backwards");
                    assert!(!plan.touches_wall(leg[0].1, leg[1].1), "seed {seed}: mouse {id} went {leg:?}");
                    travelled_m += distance(leg[0].1, leg[1].1);
                }
            }
            last = now;
        }
    }
    assert!(travelled_m > 10_000.0, "the mice barely moved: {travelled_m} m");
}

#[test]
fn a_mouse_makes_for_the_nearest_mate_in_range_that_no_wall_hides() {
    let (mut seen, mut seen_past_a_hidden_one, mut none) = (0, 0, 0);
    for seed in seeds(120) {
        let random = &mut Random(seed);
        let cell_m = random.pick(&CELLS_M);
        let (plan, range_m) = (Plan::random(random, cell_m), (random.between(0.5, 20.0) * cell_m).min(100.0));
        let [x, y] = plan.centre(random.pick(&plan.free_squares()));
        // A throng among a few strays is the hard case for finding neighbours.
        let things = format!("Mice(count: 40), Mice(count: {}, at: ({x:?}, {y:?}))", random.pick(&[0, 10, 150]));
        let mut simulation = Simulation::new(&plan.level(&things, "paper", &format!("perception_m={range_m}"), seed));
        let before = simulation.animals();
        simulation.tick();
        let sightings = simulation.take_events().into_iter().filter(|event| event.kind == EventKind::Sighting);
        let sighted = BTreeMap::from_iter(sightings.map(|event| (event.id, event.other.unwrap())));
        for one in &before {
            let apart_m = |other: &Animal| distance(one.at.into(), other.at.into());
            let mut mates = Vec::from_iter(before.iter().filter(|it| it.sex != one.sex && apart_m(it) <= range_m));
            mates.sort_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
            let expected = mates.iter().position(|mate| !plan.touches_wall(one.at.into(), mate.at.into()));
            assert_eq!(sighted.get(&one.id), expected.map(|nth| &mates[nth].id), "seed {seed}: {:?}", one.id);
            *match expected {
                Some(0) => &mut seen,
                Some(_) => &mut seen_past_a_hidden_one,
                None => &mut none,
            } += 1;
        }
    }
    assert!(seen.min(seen_past_a_hidden_one).min(none) > 200, "{seen}, {seen_past_a_hidden_one}, {none}");
}

#[test]
fn sight_is_symmetric_and_never_passes_between_walls_that_touch_at_a_corner() {
    for seed in seeds(60) {
        let random = &mut Random(seed);
        // Powers of two keep the oracle's arithmetic exact for lines through the very corners.
        let cell_m = random.pick(&[0.015625, 0.125, 1.0, 4.0]);
        let plan = Plan::random(random, cell_m);
        let (level, free) = (plan.level("", "paper", "", 1), plan.free_squares());
        for _ in 0..300 {
            let [a, b] = [(); 2].map(|()| plan.centre(random.pick(&free)));
            let expected = !plan.touches_wall(a, b);
            assert_eq!(level.map().in_sight(a.into(), b.into()), expected, "seed {seed}: {a:?} to {b:?}");
            assert_eq!(level.map().in_sight(b.into(), a.into()), expected, "seed {seed}: {b:?} to {a:?}");
        }
    }
    let level = Plan::drawn(0.1, &[".#", "#."]).level("", "paper", "", 1);
    assert!(!level.map().in_sight(Point::new(0.05, 0.15), Point::new(0.15, 0.05)));
}

/// A mouse that follows walls must get round all of the wall that it is on. One that sticks or shuttles does not.
#[test]
fn a_lone_mouse_never_sticks_or_oscillates() {
    let mut judged = 0;
    for seed in seeds(200) {
        let random = &mut Random(seed);
        let cell_m = random.pick(&CELLS_M);
        let plan = Plan::random(random, cell_m);
        let (start, dt) = (random.pick(&plan.free_squares()), random.pick(&["0.05s", "0.3s", "1s", "30s"]));
        let region = plan.region(start);
        // Smaller places leave a mouse no room to do other than stand.
        if region.len() < 6 || region.iter().all(|&square| distance(plan.centre(square), plan.centre(start)) < 0.2) {
            continue;
        }
        judged += 1;
        let speed_m_s = (cell_m * 5.0).min(5.0);
        let level =
            plan.level(&mouse(plan.centre(start), "Male"), "paper", &format!("dt={dt} speed_m_s={speed_m_s}"), seed);
        let mut simulation = Simulation::new(&level);
        way(&mut simulation, 20.0);
        let (from_s, way) = (simulation.time_s(), way(&mut simulation, 60.0));
        let length_m: f64 = way.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
        assert!(length_m > 0.98 * speed_m_s * (simulation.time_s() - from_s), "seed {seed}: stuck after {length_m} m");
        // Going round even a one-cell post visits its four sides; shuttling visits two cells.
        let visited: HashSet<_> = way.windows(2).flat_map(|leg| plan.touched(leg[0], leg[1])).collect();
        assert!(visited.len() >= 4, "seed {seed}: shuttles among {visited:?}");
        let reverses = |bend: &[[f64; 2]]| {
            distance(bend[0], bend[2]) < 0.2 * distance(bend[0], bend[1]).min(distance(bend[1], bend[2]))
        };
        let shuttles = way.windows(4).filter(|bends| reverses(&bends[..3]) && reverses(&bends[1..])).count();
        assert!(shuttles * 20 < way.len(), "seed {seed}: {shuttles} to-and-fros in {} legs", way.len());
    }
    assert!(judged > 100);
}

#[test]
fn no_wild_mouse_in_company_stays_put_for_minutes() {
    for seed in seeds(40) {
        let random = &mut Random(seed);
        let cell_m = random.pick(&[0.05, 0.1, 0.3]);
        let plan = if seed % 2 == 0 {
            Plan::random(random, cell_m)
        } else {
            Plan::maze(random, 4, 1 + seed as usize % 3, cell_m)
        };
        let settings = format!("awake_night_share=1 dt={}", random.pick(&["0.1s", "0.5s", "1s"]));
        let mut simulation = Simulation::new(&plan.level("Mice(count: 6)", "wild", &settings, seed));
        way(&mut simulation, 120.0);
        let starts = simulation.animals();
        let mut furthest_m = BTreeMap::new();
        while simulation.time_s() < 420.0 {
            simulation.step();
            for (now, start) in simulation.animals().iter().zip(&starts) {
                furthest_m
                    .entry(now.id)
                    .and_modify(|far: &mut f64| *far = far.max(now.at.distance(start.at)))
                    .or_insert(0.0);
            }
        }
        for start in starts
            .iter()
            .filter(|start| plan.region(plan.square(start.at.into())).len() as f64 * cell_m * cell_m > 0.25)
        {
            assert!(
                furthest_m[&start.id] > 0.15,
                "seed {seed}: mouse {} stayed within {} m",
                start.id.0,
                furthest_m[&start.id]
            );
        }
    }
}

#[test]
fn a_one_cell_pocket_holds_its_mice() {
    for (cell_m, preset) in CELLS_M.into_iter().flat_map(|cell_m| [(cell_m, "paper"), (cell_m, "wild")]) {
        for (plan, rule) in [(Plan::drawn(cell_m, &["#.#", ".#.", "#.#"]), true), (Plan::drawn(cell_m, &["."]), false)]
        {
            let mut simulation =
                Simulation::new(&plan.level("Mice(count: 3)", preset, &format!("round_corners={rule}"), 1));
            let home = plan.square(simulation.animals()[0].at.into());
            assert!(samples(&mut simulation, 300).iter().all(|&at| plan.square(at) == home), "{cell_m} m, {preset}");
        }
    }
}

#[test]
fn with_no_wall_a_mouse_follows_the_limits_of_the_grid() {
    let plan = Plan::from_fn(20, 12, 0.1, |_| false);
    let mut simulation = Simulation::new(&plan.level(&mouse([1.0, 0.5], "Female"), "paper", "", 1));
    let samples = &samples(&mut simulation, 400)[30..];
    assert!(samples.iter().all(|&at| (plan.wall_distance(at, 1.0) - 0.03).abs() < 1e-6));
    for corner in [[0.0, 0.0], [2.0, 0.0], [2.0, 1.2], [0.0, 1.2]] {
        assert!(samples.iter().any(|&at| distance(at, corner) < 0.06), "missed {corner:?}");
    }
}

#[test]
fn the_longest_step_is_an_hour_and_covers_an_hour_of_ground() {
    let plan = Plan::from_fn(10, 10, 1.0, |_| false);
    let mut simulation = Simulation::new(&plan.level(&mouse([5.0, 1.0], "Male"), "paper", "dt=1h", 1));
    let length_m: f64 = way(&mut simulation, 3600.0).windows(2).map(|leg| distance(leg[0], leg[1])).sum();
    assert_eq!((simulation.steps(), simulation.time_s()), (1, 3600.0));
    assert!((length_m - 900.0).abs() < 1e-6, "{length_m}");
}
