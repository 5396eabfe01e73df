//! Sighting, approach and mating: the paper's Figure 6.

use thigmo::{Desire, EventKind, Level, Simulation};

use super::{mouse, share};
use crate::plan::{Plan, configured, distance};

/// Whether a pair goes through the whole sequence within `limit_s`, judged by places and events alone.
pub(super) fn shows_figure_6(level: &Level, plan: &Plan, limit_s: f64, must_start_on_walls: bool) -> bool {
    let mut simulation = Simulation::new(level);
    let by_wall = |at: thigmo::internal::Point| plan.wall_distance(at.into(), 0.2) < 0.1;
    let (mut wall_time_s, mut sighted_m, mut mated_s, mut back) = ([0.0; 2], None, None, [false; 2]);
    while simulation.time_s() < mated_s.map_or(limit_s, |mated_s| mated_s + 120.0) {
        let (before, before_s) = (simulation.animals(), simulation.time_s());
        simulation.step();
        let pair = simulation.animals();
        let apart_m = pair[0].at.distance(pair[1].at);
        for event in simulation.take_events() {
            match event.kind {
                EventKind::Sighting => {
                    assert!(!plan.touches_wall(before[0].at.into(), before[1].at.into()), "a sighting through a wall");
                    sighted_m = sighted_m.or(Some(before[0].at.distance(before[1].at)));
                }
                EventKind::Mating if apart_m < 0.1 && sighted_m.is_some_and(|sighted_m| sighted_m >= apart_m) => {
                    mated_s = Some(event.t_s)
                }
                _ => {}
            }
        }
        for one in 0..2 {
            wall_time_s[one] +=
                if sighted_m.is_none() && by_wall(pair[one].at) { simulation.time_s() - before_s } else { 0.0 };
            back[one] |= mated_s.is_some() && pair[one].motion == "along_wall" && by_wall(pair[one].at);
        }
        if back == [true; 2] && apart_m > 1.0 {
            return !must_start_on_walls || wall_time_s.iter().all(|time_s| *time_s > 1.0);
        }
    }
    false
}

#[test]
fn the_enclosure_gives_the_figure_6_sequence() {
    let enclosure = Level::open("enclosure").unwrap();
    for preset in ["paper", "wild"] {
        let shown = share(0..100, |seed| {
            shows_figure_6(&configured(enclosure.clone(), preset, "", seed), &Plan::of(&enclosure), 300.0, true)
        });
        println!("enclosure, {preset}: the sequence within 5 min in {:.0} of 100 seeds", shown * 100.0);
        assert!(shown >= 0.9, "{preset}: {shown}");
    }
}

fn events_in(level: &Level, duration_s: f64) -> Vec<thigmo::Event> {
    let mut simulation = Simulation::new(level);
    while simulation.time_s() < duration_s {
        simulation.step();
    }
    simulation.take_events()
}

#[test]
fn a_wall_hides_a_mate() {
    // Both walls are so thin that the two pass within a body length of each other.
    let straight = Plan::from_fn(41, 20, 0.01, |[x, _]| (0.2..0.21).contains(&x));
    let diagonal = Plan::from_fn(30, 30, 0.01, |[x, y]| (x - y).abs() < 0.001);
    for (plan, preset) in [straight, diagonal].iter().flat_map(|plan| [(plan, "paper"), (plan, "wild")]) {
        for seed in 0..5 {
            let level = plan.level(
                &(mouse([0.05, 0.15], "Female") + &mouse([0.28, 0.05], "Male")),
                preset,
                "wall_gap_m=0.01",
                seed,
            );
            assert_eq!(events_in(&level, 300.0), [], "{preset}, seed {seed}");
        }
    }
}

#[test]
fn only_a_mature_male_and_a_receptive_female_mate_and_she_only_once() {
    let plan = Plan::from_fn(8, 8, 0.1, |_| false);
    for preset in ["paper", "wild"] {
        let matings = |other: &str| {
            let level = plan.level(
                &format!("{} Mouse(at: (0.6, 0.6), {other})", mouse([0.2, 0.2], "Male")),
                preset,
                "male_recovery_s=5",
                3,
            );
            events_in(&level, 200.0).iter().filter(|event| event.kind == EventKind::Mating).count()
        };
        assert_eq!(matings("sex: Female"), 1);
        assert_eq!(
            ["sex: Male", "sex: Female, condition: Immature", "sex: Female, condition: Pregnant"].map(matings),
            [0; 3]
        );
    }
}

#[test]
fn a_male_mates_again_only_after_recovering() {
    let things = mouse([0.2, 0.2], "Male") + &mouse([0.6, 0.6], "Female") + &mouse([0.2, 0.6], "Female");
    let level = Plan::from_fn(8, 8, 0.1, |_| false).level(&things, "paper", "male_recovery_s=50 mating_s=2", 1);
    let times: Vec<f64> = events_in(&level, 100.0)
        .iter()
        .filter(|event| event.kind == EventKind::Mating)
        .map(|event| event.t_s)
        .collect();
    assert!(times.len() == 2 && (52.0..56.0).contains(&(times[1] - times[0])), "{times:?}");
}

#[test]
fn mates_approach_in_a_straight_line_and_meet_when_the_geometry_says() {
    let plan = Plan::from_fn(40, 40, 0.1, |_| false);
    for dt in ["0.02s", "0.1s", "1s"] {
        let level =
            plan.level(&(mouse([1.4, 1.5], "Male") + &mouse([2.6, 2.4], "Female")), "paper", &format!("dt={dt}"), 1);
        let mating = events_in(&level, 4.0).into_iter().find(|event| event.kind == EventKind::Mating).unwrap();
        // They start 1.5 m apart, close at 0.5 m/s, and meet a body length apart.
        assert!((mating.t_s - (1.5 - 0.08) / 0.5).abs() < 1e-6, "dt {dt}: {mating:?}");
        assert!(distance(mating.at.into(), [1.4 + 0.8 * 0.71, 1.5 + 0.6 * 0.71]) < 1e-6);
    }
}

#[test]
fn mice_that_cross_the_same_spot_at_different_times_do_not_meet() {
    // Blind, at one speed and half a lap apart, each covers the other's ground within every step.
    let things =
        "Mouse(at: (0.3, 0.03), sex: Male, heading_deg: 0), Mouse(at: (0.3, 0.57), sex: Female, heading_deg: 180)";
    let level = Plan::from_fn(6, 6, 0.1, |_| false).level(
        things,
        "paper",
        "dt=1s speed_m_s=2 perception_m=0 solid_bodies=true sniff_s=1",
        1,
    );
    assert_eq!(events_in(&level, 60.0), []);
    let head_on = Level::from_ron(&level.to_ron().replace("180.0", "0.0")).unwrap();
    assert_eq!(events_in(&head_on, 1.0).first().map(|event| event.kind), Some(EventKind::Mating));
}

#[test]
fn in_the_wild_the_male_follows_the_female_and_mating_takes_time() {
    for seed in 0..20 {
        let mut simulation =
            Simulation::new(&configured(Level::open("enclosure").unwrap(), "wild", "following_s=8 mating_s=5", seed));
        let (mut courting, mut mating_s) = (false, 0.0);
        let mut gaps_m = Vec::new();
        while simulation.time_s() < 600.0 {
            simulation.step();
            courting |= simulation.take_events().iter().any(|event| event.kind == EventKind::Courtship);
            let pair = simulation.animals();
            if pair.iter().all(|one| one.motion == "mating") {
                mating_s += 0.1;
            } else if courting && mating_s == 0.0 {
                assert!(pair.iter().all(|one| one.desire == Desire::Reproduction));
                gaps_m.push(pair[0].at.distance(pair[1].at));
            }
        }
        assert!((4.85..5.15).contains(&mating_s), "seed {seed}: mated for {mating_s} s");
        assert!(
            (56..200).contains(&gaps_m.len()) && gaps_m.iter().all(|gap_m| *gap_m < 0.5),
            "seed {seed}: {gaps_m:?}"
        );
    }
}

#[test]
fn a_male_follows_a_female_round_corners_whatever_the_time_step() {
    for settings in ["dt=0.1s", "dt=1s", "dt=0.1s speed_m_s=2"] {
        let events = Vec::from_iter(
            (0..20)
                .flat_map(|seed| events_in(&configured(Level::open("house").unwrap(), "wild", settings, seed), 240.0)),
        );
        let [courtships, matings] = [EventKind::Courtship, EventKind::Mating]
            .map(|kind| events.iter().filter(|event| event.kind == kind).count());
        assert!(
            matings > 40 && courtships * 20 <= matings * 21,
            "{settings}: {courtships} courtships, {matings} matings"
        );
    }
}

#[test]
fn mates_that_cannot_see_each_other_still_mate_when_they_run_into_each_other() {
    let things =
        "Mouse(at: (0.4, 0.03), sex: Male, heading_deg: 0), Mouse(at: (1.48, 0.03), sex: Female, heading_deg: 180)";
    for dt in ["0.1s", "1s"] {
        let level = Plan::from_fn(20, 20, 0.1, |_| false).level(things, "paper", &format!("dt={dt} perception_m=0"), 1);
        assert!(
            matches!(events_in(&level, 4.0)[..], [mating] if mating.kind == EventKind::Mating && (mating.t_s - 2.0).abs() < 1e-6),
            "{dt}"
        );
    }
}

#[test]
fn after_mating_by_a_wall_the_two_go_opposite_ways() {
    let things = mouse([9.5, 0.4], "Male") + &mouse([10.5, 0.5], "Female");
    for (seed, preset) in (0..20).zip(["paper", "wild"].into_iter().cycle()) {
        let settings = "turn_back_share=0 excursions_per_min=0";
        let mut simulation =
            Simulation::new(&Plan::from_fn(200, 100, 0.1, |_| false).level(&things, preset, settings, seed));
        let mut mated = None;
        while simulation.time_s() < 40.0 {
            simulation.step();
            mated = Some(simulation.animals()).filter(|pair| pair[0].motion == "mating").or(mated);
        }
        let (mated, now) = (mated.unwrap(), simulation.animals());
        for (one, other) in [(0, 1), (1, 0)] {
            let away = (mated[one].at.x - mated[other].at.x).signum();
            assert!((now[one].at.x - mated[one].at.x) * away > 1.0, "{preset}, seed {seed}");
        }
    }
}
