//! What makes the wild mouse an animal.

use thigmo::{EventKind, Level, Simulation};

use super::{mouse, paths, samples, share, way};
use crate::plan::{Plan, configured, distance};
use crate::support::{Random, seeds};

#[test]
fn a_wild_mouse_darts_pauses_lingers_in_corners_and_crosses_the_open_and_a_paper_mouse_does_not() {
    let measure = |preset, settings: &str| {
        let run = |seed| {
            samples(
                &mut Simulation::new(&configured(
                    Level::open("open-field").unwrap(),
                    preset,
                    &format!("dt=0.2s {settings}"),
                    seed,
                )),
                1500,
            )
            .split_off(10)
        };
        let samples: Vec<_> = (0..8).flat_map(run).collect();
        let from_wall = |at: &[f64; 2]| at.map(|metres| metres.min(0.4 - metres));
        [
            share(samples.windows(2), |step| distance(step[0], step[1]) < 0.002),
            share(&samples, |at| from_wall(at).iter().any(|gap| *gap < 0.05)),
            share(&samples, |at| from_wall(at).iter().all(|gap| *gap < 0.1)),
            share(&samples, |at| from_wall(at).iter().all(|gap| *gap > 0.1)),
        ]
    };
    let ([paused, by_wall, in_corner, in_centre], paper) = (measure("wild", ""), measure("paper", ""));
    println!(
        "open field, wild: paused {paused:.2}, by a wall {by_wall:.2}, in a corner {in_corner:.2}, in the centre {in_centre:.3}"
    );
    assert!(paper[0] < 0.001 && paper[1] == 1.0 && paper[3] == 0.0, "{paper:?}");
    assert!((0.25..0.6).contains(&paused) && (0.6..0.97).contains(&by_wall) && (0.005..0.2).contains(&in_centre));
    let passing = measure("wild", "corner_stop_share=0")[2];
    assert!(in_corner > passing + 0.05, "{in_corner} against {passing}");
}

#[test]
fn the_distance_covered_does_not_depend_on_the_time_step() {
    let plan = Plan::from_fn(30, 30, 0.1, |_| false);
    let covered_m = |dt| {
        // In a long step, every mouse has the average temperament.
        let settings = format!("dt={dt} awake_night_share=1 speed_spread=0 pause_spread=0");
        let level = |seed| plan.level("Mice(count: 1)", "wild", &settings, seed);
        let length_m = |seed| {
            way(&mut Simulation::new(&level(seed)), 1200.0).windows(2).map(|leg| distance(leg[0], leg[1])).sum::<f64>()
        };
        (0..10).map(length_m).sum::<f64>()
    };
    let (fine, coarse) = (covered_m("0.05s"), covered_m("1min"));
    assert!((fine / coarse - 1.0).abs() < 0.04, "{fine} m against {coarse} m");
}

#[test]
fn solid_bodies_never_overlap_at_any_instant() {
    let mut close_calls = 0;
    for seed in seeds(30) {
        let random = &mut Random(seed);
        let plan = if seed % 2 == 0 {
            Plan::from_fn(10, 8, 0.1, |_| false)
        } else {
            Plan::maze(random, 4, 1 + seed as usize % 3, 0.1)
        };
        let mut simulation = Simulation::new(&plan.level(
            "Mice(count: 12)",
            "wild",
            &format!("dt={}", random.pick(&[0.05, 0.2, 1.0])),
            seed,
        ));
        for _ in 0..400 {
            let start_s = simulation.time_s();
            simulation.tick();
            for instant in 1..=5 {
                let animals =
                    simulation.animals_at(start_s + (simulation.time_s() - start_s) * f64::from(instant) / 5.0);
                for (a, b) in animals.iter().flat_map(|a| animals.iter().filter(|b| a.id < b.id).map(move |b| (a, b))) {
                    assert!(a.at.distance(b.at) > 0.0399, "seed {seed} at {start_s} s: {a:?} and {b:?}");
                    close_calls += usize::from(a.at.distance(b.at) < 0.06);
                }
            }
        }
    }
    assert!(close_calls > 500, "{close_calls}");
}

#[test]
fn mice_that_meet_stop_and_sniff_and_then_pass_or_turn_back() {
    let things =
        "Mouse(at: (4.7, 0.03), sex: Male, heading_deg: 0), Mouse(at: (5.3, 0.03), sex: Male, heading_deg: 180)";
    let passed = |retreat_share: f64| {
        share(0..40, |seed| {
            let settings = format!("retreat_share={retreat_share} turn_back_share=0 excursions_per_min=0");
            let mut simulation =
                Simulation::new(&Plan::from_fn(100, 20, 0.1, |_| false).level(things, "wild", &settings, seed));
            while !simulation.take_events().iter().any(|event| event.kind == EventKind::Sniffing) {
                assert!(simulation.time_s() < 30.0, "seed {seed}: they never met");
                simulation.step();
            }
            simulation.step();
            let met = simulation.animals();
            assert!(
                met.iter().all(|one| one.motion == "sniffing") && (met[0].at.distance(met[1].at) - 0.08).abs() < 1e-6
            );
            assert!(paths(&simulation).values().all(|path| path[0].1 == path[path.len() - 1].1));
            way(&mut simulation, 15.0);
            let after = simulation.animals();
            after[0].at.x > after[1].at.x
        })
    };
    assert_eq!(passed(1.0), 0.0);
    assert!(passed(0.0) > 0.9, "{}", passed(0.0));
}

#[test]
fn mice_are_awake_at_the_start_and_for_the_stated_shares_of_night_and_day() {
    let level = Plan::from_fn(40, 40, 1.0, |_| false).level("Mice(count: 20)", "wild", "dt=5min perception_m=0", 1);
    let mut simulation = Simulation::new(&level);
    let awake: Vec<f64> = (0..288)
        .map(|_| {
            simulation.step();
            share(simulation.animals(), |animal| animal.motion != "asleep")
        })
        .collect();
    let [night, day] = [&awake[..144], &awake[144..]].map(|half| half.iter().sum::<f64>() / 144.0);
    assert!(awake[0] == 1.0 && (night - 0.7).abs() < 0.05 && (day - 0.08).abs() < 0.03, "night {night}, day {day}");
}

#[test]
fn mice_spend_more_time_on_ground_that_they_prefer() {
    let row = format!("\"{}{}\",", "c".repeat(10), "=".repeat(10));
    let level =
        Level::from_ron(&format!("Level(cell_m: 0.1, map: [{}], things: [Mice(count: 1)])", row.repeat(10))).unwrap();
    let under_cover = |weight| {
        let settings = format!("affinity_weight={weight} awake_night_share=1 dt=1s");
        share(
            (0..4).flat_map(|seed| {
                samples(&mut Simulation::new(&configured(level.clone(), "wild", &settings, seed)), 3000)
            }),
            |at| at[0] < 1.0,
        )
    };
    assert!((under_cover(0) - 0.5).abs() < 0.06 && under_cover(1) > 0.7, "{} and {}", under_cover(0), under_cover(1));
}

#[test]
fn a_hungry_mouse_goes_to_food_that_it_sees_and_not_to_food_behind_a_wall() {
    let plan = Plan::from_fn(21, 10, 0.1, |[x, _]| (1.0..1.1).contains(&x));
    let meals = |food_x: f64| {
        let things = format!("{} Food(at: ({food_x}, 0.5))", mouse([0.2, 0.2], "Male"));
        let mut simulation = Simulation::new(&plan.level(&things, "wild", "meal_interval_s=60", 1));
        way(&mut simulation, 600.0);
        let meals = simulation.take_events();
        assert!(
            meals.iter().all(|meal| meal.kind == EventKind::Feeding && distance(meal.at.into(), [food_x, 0.5]) <= 0.08)
        );
        meals.len()
    };
    assert!((6..=12).contains(&meals(0.5)), "{}", meals(0.5));
    assert_eq!(meals(1.15), 0);
}

#[test]
fn no_mouse_pushes_for_long_at_one_that_sleeps_or_cannot_be_passed() {
    let corridor = Plan::from_fn(30, 3, 0.05, |[_, y]| !(0.05..0.1).contains(&y));
    let blocked = "Mouse(at: (0.2, 0.075), sex: Male), Mouse(at: (0.7, 0.075), sex: Female, condition: Pregnant), Mouse(at: (1.2, 0.075), sex: Female), Food(at: (0.05, 0.075))";
    let room = Plan::from_fn(12, 10, 0.1, |_| false);
    let settings = "sleep_cycle_s=900 awake_night_share=0.6";
    for (seed, level) in (0..4)
        .flat_map(|seed| {
            [
                corridor.level(blocked, "wild", "awake_night_share=1", seed),
                room.level("Mice(count: 8)", "wild", settings, seed),
            ]
        })
        .enumerate()
    {
        let mut simulation = Simulation::new(&level);
        // Where each was, and when, the last time that it was asleep or had gone three body lengths.
        let mut anchors = Vec::from_iter(simulation.animals().iter().map(|animal| (animal.at, 0.0)));
        while simulation.time_s() < 3600.0 {
            simulation.step();
            for (animal, (at, since_s)) in simulation.animals().iter().zip(&mut anchors) {
                if animal.motion == "asleep" || animal.at.distance(*at) > 0.24 {
                    (*at, *since_s) = (animal.at, simulation.time_s());
                }
                assert!(simulation.time_s() - *since_s < 120.0, "case {seed}: {animal:?} since {since_s} s");
            }
        }
    }
}

#[test]
fn a_wild_mouse_does_not_circle_a_table_leg() {
    let plan = Plan::from_fn(61, 61, 0.05, |at| distance(at, [1.525, 1.525]) < 0.01);
    for seed in 0..30 {
        let level = plan.level(&mouse([1.4, 1.525], "Male"), "wild", "excursions_per_min=0.01", seed);
        let way = way(&mut Simulation::new(&level), 40.0);
        let lap_m = 4.0 * 0.05 + std::f64::consts::TAU * 0.03;
        let beside = way.windows(2).skip(1).take_while(|leg| distance(leg[1], [1.525, 1.525]) < 0.13);
        assert!(beside.map(|leg| distance(leg[0], leg[1])).sum::<f64>() < 3.0 * lap_m, "seed {seed}");
        assert!(way.iter().any(|&at| distance(at, [1.525, 1.525]) > 0.75), "seed {seed}: it kept coming back");
    }
}

#[test]
fn the_motion_in_a_track_is_what_the_mouse_does_at_that_instant() {
    let mut simulation = Simulation::new(&configured(Level::open("house").unwrap(), "wild", "dt=1s", 1));
    let (mut moving, mut still) = (0, 0);
    for tick in 0..200 {
        simulation.tick();
        for t_s in [0.137, 0.519, 0.871].map(|within_s| f64::from(tick) + within_s) {
            for (before, now) in simulation.animals_at(t_s - 1e-7).iter().zip(simulation.animals_at(t_s)) {
                let travels = [
                    "to_wall",
                    "along_wall",
                    "excursion",
                    "crossing",
                    "approach",
                    "dodging",
                    "on_route",
                    "fleeing",
                    "chasing",
                ]
                .contains(&now.motion);
                assert_eq!(travels, before.at != now.at, "{now:?} at {t_s} s");
                *if travels { &mut moving } else { &mut still } += 1;
            }
        }
    }
    assert!(moving > 1000 && still > 1000);
}
