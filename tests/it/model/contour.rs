//! Where exactly a mouse walks beside a wall.

use std::collections::HashSet;

use thigmo::{Level, Simulation};

use super::{mouse, samples, share, way};
use crate::plan::{Plan, distance};
use crate::support::Random;

/// The share of a maze's wall-side cells that a lone mouse passes through.
fn maze_coverage(seed: u64, width: usize, cell_m: f64, settings: &str) -> f64 {
    let plan = Plan::maze(&mut Random(seed), 8, width, cell_m);
    let by_wall: Vec<_> = plan
        .free_squares()
        .into_iter()
        .filter(|&square| Plan::beside(square).iter().any(|&next| plan.is_wall(next)))
        .collect();
    let level = plan.level("Mice(count: 1)", "paper", &format!("dt=1s speed_m_s={cell_m} {settings}"), seed);
    let way = way(&mut Simulation::new(&level), 3000.0);
    let visited: HashSet<_> = way.windows(2).flat_map(|leg| plan.touched(leg[0], leg[1])).collect();
    share(by_wall, |square| visited.contains(&square))
}

#[test]
fn a_lone_mouse_passes_every_wall_side_cell_of_twenty_perfect_mazes() {
    for (width, cell_m) in [(1, 1.0), (3, 1.0), (1, 0.1), (2, 0.1), (1, 0.05)] {
        for seed in 0..20 {
            assert_eq!(maze_coverage(seed, width, cell_m, ""), 1.0, "maze {seed}, {width} cells of {cell_m} m wide");
        }
    }
}

#[test]
fn the_printed_rule_loses_the_wall_at_outside_corners() {
    for width in [1, 3] {
        let mean = (0..20).map(|seed| maze_coverage(seed, width, 1.0, "round_corners=false")).sum::<f64>() / 20.0;
        println!("printed rule, corridors {width} wide: {mean:.2} of wall-side cells");
        assert!((0.1..0.7).contains(&mean), "{mean}");
    }
}

#[test]
fn a_mouse_leaves_a_dead_end() {
    for (seed, rule) in (0..20).zip([true, false].into_iter().cycle()) {
        let level =
            crate::plan::configured(Level::open("dead-end").unwrap(), "paper", &format!("round_corners={rule}"), seed);
        let samples = samples(&mut Simulation::new(&level), 3000);
        let deepest = samples.iter().position(|at| at[0] > 2.4).unwrap_or(0);
        assert!(samples[deepest..].iter().any(|at| at[0] < 0.9), "seed {seed}");
        assert!(!rule || samples[deepest][0] > 2.4, "seed {seed}: it never went in");
    }
}

#[test]
fn the_gap_to_a_straight_wall_is_the_same_whatever_the_cell_size() {
    for (cell_m, gap_m) in
        [0.01, 0.02, 0.05, 0.1, 0.5, 1.0].into_iter().flat_map(|cell_m| [(cell_m, 0.03), (cell_m, 0.12)])
    {
        let cells = (6.0f64 / cell_m).round() as usize;
        let plan = Plan::from_fn(cells, cells, cell_m, |[x, y]| (2.0..4.0).contains(&x) && (2.0..4.0).contains(&y));
        for start in [[0.5, 3.0], [1.7, 3.0]] {
            let level = plan.level(&mouse(start, "Male"), "paper", &format!("wall_gap_m={gap_m} speed_m_s=1"), 1);
            let gaps: Vec<f64> = samples(&mut Simulation::new(&level), 300)[10..]
                .iter()
                .map(|&at| plan.wall_distance(at, 0.3))
                .collect();
            let exact = share(&gaps, |gap| (gap - gap_m).abs() < 0.0005);
            assert!(exact > 0.88, "{cell_m} m cells, from {start:?}: {exact} at {gap_m} m");
            assert!(
                gaps.iter().all(|gap| (0.85..1.45).contains(&(gap / gap_m))),
                "{cell_m} m cells, gap {gap_m}: {gaps:?}"
            );
        }
    }
}

#[test]
fn a_mouse_goes_down_the_middle_of_a_gap_narrower_than_twice_its_own() {
    for (cell_m, width_m) in [(0.01, 0.02), (0.01, 0.05), (0.04, 0.04)] {
        let in_tunnel = |y: f64| (0.2..0.2 + width_m).contains(&y);
        let plan = Plan::from_fn((1.2 / cell_m) as usize, (0.48 / cell_m) as usize, cell_m, |[x, y]| {
            (0.4..0.8).contains(&x) && !in_tunnel(y)
        });
        let samples = samples(&mut Simulation::new(&plan.level(&mouse([0.1, 0.1], "Male"), "paper", "", 1)), 400);
        let inside: Vec<_> = samples.iter().filter(|at| (0.43..0.77).contains(&at[0])).collect();
        assert!(inside.len() > 20 && samples.iter().any(|at| at[0] > 1.1), "it did not go through {width_m} m");
        assert!(inside.iter().all(|at| (at[1] - 0.2 - width_m / 2.0).abs() < 0.001), "{inside:?}");
    }
}

#[test]
fn a_round_wall_is_followed_smoothly_and_not_stair_by_stair() {
    for cell_m in [0.01, 0.02, 0.05, 0.1] {
        let cells = (3.2f64 / cell_m).round() as usize;
        let plan = Plan::from_fn(cells, cells, cell_m, |at| distance(at, [1.6, 1.6]) > 1.5);
        let mut simulation = Simulation::new(&plan.level(&mouse([1.6, 0.4], "Male"), "paper", "", 1));
        let samples = &samples(&mut simulation, 800)[30..];
        assert!(samples.iter().all(|&at| (0.02..0.03 + cell_m).contains(&plan.wall_distance(at, 0.3))), "{cell_m} m");
        // Following each stair would take 4/pi, or 1.27, times as long to go round.
        let swept: f64 = samples
            .windows(2)
            .map(|pair| {
                let [a, b] = [pair[0], pair[1]].map(|[x, y]| [x - 1.6, y - 1.6]);
                (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1])
            })
            .sum();
        let detour = 0.025 * (samples.len() - 1) as f64 / (swept.abs() * 1.47);
        assert!(detour < 1.05, "{cell_m} m cells: {detour}");
    }
}

#[test]
fn the_paper_mouse_goes_to_the_nearest_wall_and_takes_either_way_along_it() {
    let plan = Plan::from_fn(30, 30, 0.1, |_| false);
    let went_north = share(0..200, |seed| {
        let samples = samples(&mut Simulation::new(&plan.level(&mouse([2.2, 1.4], "Male"), "paper", "", seed)), 40);
        assert!(samples[..30].iter().all(|at| (at[1] - 1.4).abs() < 1e-9 && at[0] > 2.2));
        samples[39][1] > 1.4
    });
    assert!((0.38..0.62).contains(&went_north), "{went_north}");
}
