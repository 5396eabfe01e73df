//! Traps: their schedules, their chances, and where they do best.

use std::collections::HashSet;

use thigmo::EventKind;
use thigmo::internal::Fate;

use super::{DAY_S, Story, assert_share, pen};

const STEADY: &str = "food_g_d=0 mortality_d=0 season_d=0 contacts=false";

#[test]
fn a_live_trap_holds_one_mouse_a_night_on_its_nights_until_it_is_checked() {
    let things = "Mice(count: 6), Trap(at: (0.5, 0.1), grid: (columns: 2, spacing_m: 3), capture_probability: 0.5,
        schedule: (first_night: 2, nights: 2, every_d: 5, set_hour: 18, check_hour: 6))";
    let story = Story::watched(&pen(4, 3).level(things, "wild", &format!("dt=10min {STEADY}"), 1), 10.0, |run| {
        let trapped = run.animals().into_iter().filter(|mouse| mouse.motion == "trapped");
        assert!(
            trapped
                .into_iter()
                .all(|mouse| [[0.5, 0.1], [3.5, 0.1]].iter().any(|&trap| mouse.at.distance(trap.into()) < 0.3))
        );
    });
    // The run starts at 19:00 in night 1.
    let night = |t_s: f64| ((t_s + 3600.0) / DAY_S) as u32 + 1;
    let caught = HashSet::from_iter(story.captures.iter().map(|it| (night(it.t_s), it.session, it.occasion, it.trap)));
    let nights = [(2, 1, 1), (3, 1, 2), (7, 2, 1), (8, 2, 2)].into_iter();
    assert_eq!(story.captures.len(), 8);
    assert_eq!(
        caught,
        nights.flat_map(|(night, session, nth)| [1, 2].map(|trap| (night, session, nth, trap))).collect::<HashSet<_>>()
    );
    assert_eq!(
        story.all(EventKind::Release).filter(|release| (release.t_s % DAY_S - 11.0 * 3600.0).abs() < 1e-3).count(),
        8
    );
    let mut marked = HashSet::new();
    assert!(story.captures.iter().all(|capture| capture.recapture != marked.insert(capture.id)));
}

#[test]
fn a_mouse_goes_in_at_its_first_encounter_with_the_capture_probability() {
    for dt in ["1s", "1min"] {
        let things = "Mouse(at: (0.3, 0.3), sex: Male), Trap(at: (0.6, 0.3), kind: Kill, capture_probability: 0.3)";
        let story = |seed| Story::of(&pen(1, 1).level(things, "wild", &format!("dt={dt}"), seed), 60.0 / DAY_S);
        let deaths = Vec::from_iter((0..200).flat_map(|seed| story(seed).ended));
        assert_share(deaths.len(), 200, 0.3);
        assert!(deaths.iter().all(|life| life.end.unwrap().1 == Fate::Trap));
    }
}

#[test]
fn wholly_trap_shy_mice_are_never_caught_again() {
    let recaptures = |shyness: f64| {
        let things = "Mice(count: 4), Trap(at: (0.5, 0.1), grid: (columns: 4, spacing_m: 1))";
        let story =
            Story::of(&pen(4, 3).level(things, "wild", &format!("dt=1h {STEADY} trap_shyness={shyness}"), 1), 6.0);
        (story.captures.len(), story.captures.iter().filter(|capture| capture.recapture).count())
    };
    assert_eq!(recaptures(1.0), (4, 0));
    assert!(recaptures(0.0).1 > 10);
}

#[test]
fn traps_by_walls_catch_more_than_traps_in_the_open() {
    for (dt, nights) in [("1s", 2.0), ("1h", 20.0)] {
        let caught = |y_m: f64| {
            let things = format!(
                "Mice(count: 12), Trap(at: (3.0, {y_m:?}), grid: (columns: 8, spacing_m: 1.5), capture_probability: 0.03)"
            );
            Story::of(&pen(16, 6).level(&things, "wild", &format!("dt={dt} {STEADY}"), 1), nights).captures.len()
        };
        let [by_wall, in_open] = [0.1, 2.0].map(caught);
        println!("dt {dt}, {} trap-nights: {by_wall} by the wall, {in_open} in the open", 8.0 * nights);
        assert!(by_wall >= 5 && by_wall > 2 * in_open);
    }
}
