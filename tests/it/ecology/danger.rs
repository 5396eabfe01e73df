//! Cats, people and vehicles, and what mice do about them.

use thigmo::internal::{Fate, Role};
use thigmo::{Desire, EventKind};

use super::{Story, assert_share, drawn, pen};
use crate::plan::{Plan, distance};

const STEPS: [&str; 2] = ["0.5s", "10min"];

#[test]
fn a_cat_catches_its_share_of_the_mice_that_it_stalks() {
    for dt in STEPS {
        let settings = format!("dt={dt} cat_rest_s=10 cat_success_share=0.3 solid_bodies=false season_d=0");
        let stories = [1, 2, 3].map(|seed| {
            Story::of(&pen(5, 5).level("Mice(count: 80), Cat(at: (2.0, 2.0))", "wild", &settings, seed), 0.02)
        });
        let [caught, stalked] =
            [EventKind::Death, EventKind::Stalk].map(|kind| stories.iter().map(|it| it.count(kind)).sum());
        assert_share(caught, stalked, 0.3);
        assert!(stories[0].all(EventKind::Death).all(|it| it.cause == Some(Fate::Cat) && it.other.unwrap().0 == 81));
    }
}

#[test]
fn walls_and_cover_hide_mice_and_a_hole_stops_a_cat() {
    for dt in STEPS {
        let story = |row: &str, mice: &str| {
            let things = format!("Mice(count: 4, at: ({mice}, 0.25)), Cat(at: (0.25, 0.25))");
            Story::watched(&drawn(0.5, &[row], &things, &format!("dt={dt} cat_rest_s=20"), 1), 0.05, |run| {
                assert!(!row.contains(['o', '#']) || run.neighbours_at(run.time_s())[0].at.x < 1.0);
            })
        };
        let walled = story("..#....", "2.5");
        assert_eq!(walled.count(EventKind::Stalk) + walled.count(EventKind::Flight), 0);
        assert_eq!(story("ccccccc", "2.5").count(EventKind::Stalk), 0);
        assert!(story("..o....", "2.5").all(EventKind::Stalk).all(|stalk| stalk.at.x < 1.0));
        assert!(story(".......", "2.5").count(EventKind::Stalk) > 0);
    }
}

#[test]
fn a_mouse_that_sees_a_person_runs_to_cover_and_hides_there() {
    for dt in ["0.1s", "30s"] {
        let things = "Mouse(at: (2.0, 0.75), sex: Male), Person(at: (0.5, 0.75))";
        let level = drawn(0.5, &["........", "......c.", "........"], things, &format!("dt={dt} hide_s=100"), 1);
        let mut seen = Vec::new();
        Story::watched(&level, 30.0 / 86_400.0, |run| {
            seen.extend(
                [0.1, 20.0]
                    .into_iter()
                    .filter(|t_s| dt == "30s" || (run.time_s() - t_s).abs() < 1e-6)
                    .map(|t_s| run.animals_at(t_s)[0]),
            );
        });
        assert_eq!((seen[0].desire, seen[0].motion), (Desire::Flee, "fleeing"), "{dt}");
        assert_eq!((seen[1].desire, seen[1].motion), (Desire::Hide, "hiding"), "{dt}");
        assert!(distance(seen[1].at.to_array(), [3.25, 0.75]) < 0.25);
    }
}

#[test]
fn people_keep_their_hours_by_doors_and_vehicles_keep_to_roads() {
    let rows = [
        "####################",
        "#rrrr#sssssss#.....#",
        "#rrrrosssssss#.....#",
        "##.#######.###.....#",
        "====================",
        "====================",
        "====================",
        "........====........",
        "........====........",
    ];
    let things =
        "Person(at: (1.5, 7.5), routine: [(hour: 8, at: (12.5, 7.5)), (hour: 13.5, at: (17.5, 6.5))], bed_hour: 21),
        Vehicle(at: (3.0, 3.0))";
    let walls_to_people = rows.map(|row| row.replace('o', "#"));
    let plan = Plan::drawn(1.0, &walls_to_people.each_ref().map(String::as_str));
    for dt in [1.0, 3600.0] {
        let (mut last, mut driven_m) = (Vec::new(), 0.0);
        Story::watched(&drawn(1.0, &rows, things, &format!("dt={dt}"), 1), 1.5, |run| {
            for t_s in (0..dt as usize).rev().map(|ago_s| run.time_s() - ago_s as f64) {
                let now = run.neighbours_at(t_s);
                let [person, vehicle] = [0, 1].map(|index| now[index].at.to_array());
                assert_eq!([now[0].role, now[1].role], [Role::Person, Role::Vehicle]);
                assert!(!plan.is_wall(plan.square(person)));
                assert_eq!(rows[8 - vehicle[1] as usize].as_bytes()[vehicle[0] as usize], b'=');
                driven_m += last.get(1).map_or(0.0, |was: &thigmo::internal::Neighbour| was.at.distance(now[1].at));
                match (19.0 + t_s / 3600.0) % 24.0 {
                    8.1..13.5 => assert!(person == [12.5, 7.5] && now[0].motion == "still"),
                    13.6..21.0 if t_s > 360.0 => assert_eq!(person, [17.5, 6.5]),
                    ..8.0 | 21.1.. => assert!(person == [1.5, 7.5] && now[0].motion == "asleep"),
                    _ => {}
                }
                last = now;
            }
        });
        assert!(driven_m > 1000.0);
    }
}
