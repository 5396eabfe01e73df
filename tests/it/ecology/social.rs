//! Rivals, scent, ranges, contacts and spread.

use std::collections::HashSet;

use thigmo::{EventKind, Sex};

use super::{DAY_S, Story, drawn, mean, pen};
use crate::plan::distance;

#[test]
fn males_chase_males_from_round_their_nests_unless_that_is_off() {
    for dt in ["1s", "10min"] {
        let things = "Mice(count: 8), Nest(at: (0.3, 0.3)), Nest(at: (11.7, 0.3))";
        let story =
            |range_m| Story::of(&pen(12, 2).level(things, "wild", &format!("dt={dt} territory_m={range_m}"), 1), 0.3);
        let (on, off) = (story(2.0), story(0.0));
        assert!(on.count(EventKind::Chase) > 3 && off.count(EventKind::Chase) == 0);
        for chase in on.all(EventKind::Chase) {
            assert!([chase.id, chase.other.unwrap()].iter().all(|id| on.lives()[&id.0].sex == Sex::Male));
            assert!([[0.3, 0.3], [11.7, 0.3]].iter().any(|&nest| distance(chase.at.to_array(), nest) <= 2.0));
        }
    }
}

#[test]
fn scent_marks_bring_mates_together_sooner() {
    for dt in ["1s", "10min"] {
        let hours_to_mate = |scent: &str| {
            mean((0..30).map(|seed| {
                let settings = format!("dt={dt} scent_s={scent} awake_night_share=1 perception_m=0.5");
                let mut run = thigmo::Simulation::new(&pen(40, 10).level("Mice(count: 2)", "wild", &settings, seed));
                while run.time_s() < 12.0 * 3600.0 && run.take_events().iter().all(|it| it.kind != EventKind::Mating) {
                    run.step();
                }
                run.time_s() / 3600.0
            }))
        };
        let (with, without) = (hours_to_mate("3h"), hours_to_mate("0"));
        println!("dt {dt}: {with:.2} h with scent, {without:.2} h without");
        assert!(with < 0.75 * without);
    }
}

#[test]
fn the_home_range_is_the_ellipse_of_the_track() {
    let level = pen(8, 4).level("Mouse(at: (1.0, 1.0), sex: Male)", "paper", "dt=1s contacts=true", 1);
    let mut places = Vec::new();
    let story = Story::watched(&level, 0.5, |run| places.push(run.animals()[0].at));
    let centre = [mean(places.iter().map(|at| at.x)), mean(places.iter().map(|at| at.y))];
    let [sd_x, sd_y] = [0, 1].map(|axis| mean(places.iter().map(|at| (at[axis] - centre[axis]).powi(2))).sqrt());
    let life = &story.lives()[&1];
    assert!((life.home_range_m2.unwrap() / (std::f64::consts::PI * 5.991 * sd_x * sd_y) - 1.0).abs() < 0.05);
    assert!((life.dispersal_m.unwrap() - distance(centre, [1.0, 1.0])).abs() < 0.3);
    assert!((life.travelled_m / (0.25 * 0.5 * DAY_S) - 1.0).abs() < 0.01);
}

#[test]
fn dispersers_settle_further_from_home() {
    let settled_m = |share: f64| {
        let young = "Mouse(at: (100.0, 0.5), sex: Female, condition: Immature),".repeat(30);
        let sites =
            String::from_iter((0..20).map(|nth| format!("Nest(at: ({nth}0.0, 0.2)), Food(at: ({nth}1.0, 0.2)),")));
        let settings = format!(
            "dt=1h weaning_d=1 female_maturity_d=2 awake_night_share=0.2 dispersal_share={share} dispersal_m=60"
        );
        let story = Story::of(&pen(200, 2).level(&(young + &sites), "wild", &settings, 1), 4.0);
        assert_eq!(story.count(EventKind::Dispersal), (30.0 * share) as usize);
        mean(story.lives().values().filter_map(|life| life.dispersal_m))
    };
    assert!(settled_m(1.0) > 1.5 * settled_m(0.0), "{} {}", settled_m(1.0), settled_m(0.0));
}

#[test]
fn contacts_need_a_shared_place_and_count_once_an_hour() {
    for dt in ["1s", "10min"] {
        // Two rooms within one 2 m square. The person is in the first, with mice 1 and 2.
        let things = "Mice(count: 2, at: (0.25, 0.75)), Mouse(at: (1.75, 0.75), sex: Male), Person(at: (0.25, 0.25), bed_hour: 19)";
        let story = Story::of(&drawn(0.5, &["..#.", "..#."], things, &format!("dt={dt} awake_night_share=1"), 1), 0.2);
        let key = |it: &thigmo::internal::Contact| (it.id.0, it.other.0, it.direct, (it.t_s / 3600.0) as u32);
        let distinct = HashSet::<_>::from_iter(story.contacts.iter().map(key));
        let pairs =
            HashSet::from_iter(story.contacts.iter().map(|it| (it.id.0, it.other.0, it.other_species.is_none())));
        assert_eq!(distinct.len(), story.contacts.len());
        assert_eq!(pairs, HashSet::from([(1, 2, false), (1, 4, true), (2, 4, true)]));
        assert_eq!(story.contacts.iter().filter(|it| (it.id.0, it.other.0, it.direct) == (1, 2, true)).count(), 5);
    }
}

#[test]
fn there_is_no_contact_through_a_hole() {
    let things = "Mice(count: 4, at: (1.75, 0.75)), Person(at: (0.25, 0.25), bed_hour: 19)";
    let story = Story::of(&drawn(0.5, &["..o.", "..#."], things, "dt=1s", 1), 0.1);
    let mut human = story.contacts.iter().filter(|contact| contact.other_species.is_none()).peekable();
    assert!(human.peek().is_some() && human.all(|contact| contact.at.x < 1.0));
}

#[test]
fn a_mouse_with_a_nest_and_food_does_not_leave_by_an_exit() {
    let left = |nest: &str| {
        let things = format!("Mouse(at: (0.5, 0.5), sex: Male), Food(at: (1.0, 0.5)), Exit(at: (5.5, 1.0)), {nest}");
        Story::of(&pen(6, 2).level(&things, "wild", "dt=1h", 1), 1.0).count(EventKind::Emigration)
    };
    assert_eq!([left(""), left("Nest(at: (0.2, 0.2))")], [1, 0]);
}

#[test]
fn a_place_is_shared_only_within_the_window() {
    let shared = |window: &str| {
        // The person leaves at 19:06, and the mouse cannot get there for 20 minutes.
        let things = "Mouse(at: (0.5, 0.5), sex: Male), Food(at: (299.0, 0.5)), Person(at: (299.0, 0.5), bed_hour: 19, routine: [(hour: 19.1, at: (301.0, 29.0))])";
        let plan = crate::plan::Plan::from_fn(302, 30, 1.0, |[x, y]| x < 298.0 && y > 1.0);
        let settings = format!("dt=1min familiar_m=400 meal_interval_s=1 contact_window_s={window} contacts=true");
        let story = Story::of(&plan.level(things, "paper", &settings, 1), 0.02);
        assert!(story.run.tally().eaten_g > 0.0 && story.contacts.iter().all(|contact| !contact.direct));
        story.contacts.len()
    };
    assert_eq!([shared("10min"), shared("20min")], [0, 1]);
}

#[test]
fn the_first_arrival_in_a_building_is_when_a_track_first_enters_it() {
    let rows = [
        "#########################",
        "#rrr#.......#rrr#...#rrr#",
        "#rrro.......orrr....#rrr#",
        "#########################",
    ];
    for dt in ["0.5s", "1h"] {
        let mut entered_s = None;
        let level = drawn(1.0, &rows, "Mice(count: 3, at: (2.0, 2.0))", &format!("dt={dt}"), 1);
        let story = Story::watched(&level, 0.25, |run| {
            run.each_path(None, |_, knots| {
                let inside = knots.filter(|(_, at)| (13.0..16.0).contains(&at.x)).map(|(t_s, _)| t_s);
                entered_s = inside.chain(entered_s).reduce(f64::min);
            });
        });
        let arrivals = Vec::from_iter(story.run.first_arrivals().into_iter().map(|first| first.map(|first| first.t_s)));
        assert!(arrivals.len() == 3 && arrivals[0].unwrap() <= 0.5 && arrivals[2].is_none());
        assert!((arrivals[1].unwrap() - entered_s.unwrap()).abs() <= 0.5, "{arrivals:?} {entered_s:?}");
    }
}

#[test]
fn a_sleeper_in_a_throng_has_a_contact_with_every_mouse() {
    let level = pen(2, 2).level("Mice(count: 150), Person(at: (1.0, 1.0), bed_hour: 19)", "wild", "dt=1h", 1);
    let story = Story::of(&level, 0.08);
    let in_second_hour = story.contacts.iter().filter(|it| it.other_species.is_none() && it.direct && it.t_s >= 3600.0);
    assert!(in_second_hour.count() > 140);
}
