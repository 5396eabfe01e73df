//! Weeks of a compound with everything in it, in long steps: rewinding, saving, and playing back.

use serde_json::json;
use thigmo::internal::{Change, Edit, MODEL_VERSION, Overlay, Overlays, Point, Thing, Timeline, Watcher};
use thigmo::{EventKind, Level, Simulation};

use super::file::{rewrite, saved_and_opened, unpacked};
use crate::support::scratch;

pub const DAY_S: f64 = 86_400.0;

/// 12 m by 8 m: two rooms, a yard and a road. Its exit is walled off, or it would empty so small a place.
pub const COMPOUND: &str = r###"Level(format: 1, name: "Compound", cell_m: 1.0, seed: 2,
    map: [
        "..........#.",
        ".#####.#####",
        ".#rrr#.#rr#.",
        ".#rrro.orr#.",
        ".##.##.####.",
        "............",
        "cc..........",
        "============",
    ],
    things: [
        Mice(count: 10, at: (3.5, 5.0)),
        Mice(count: 2, at: (6.5, 2.5), species: "black_rat"),
        Food(at: (4.5, 5.5), stock_g: 400, renewal_g_d: 150),
        Food(at: (9.5, 4.5), stock_g: 400, renewal_g_d: 150),
        Nest(at: (2.2, 5.8)),
        Cat(at: (10.5, 2.0)),
        Person(at: (2.5, 4.5), routine: [(hour: 7, at: (6.5, 1.5)), (hour: 18, at: (4.5, 5.2))]),
        Vehicle(at: (6.0, 0.5)),
        Trap(at: (2.0, 2.9), grid: (columns: 3, spacing_m: 3.0)),
        Exit(at: (11.5, 7.5), radius_m: 0.3, arrivals_d: 0.5),
    ],
    params: {"familiar_m": 20, "cat_success_share": 0.003, "dt": "1h"},
)"###;

pub fn compound() -> Level {
    Level::from_ron(COMPOUND).unwrap()
}

fn month() -> Timeline {
    let mut timeline = Timeline::new(&compound());
    timeline.seek(30.0 * DAY_S);
    for kind in [EventKind::Birth, EventKind::Death, EventKind::Capture, EventKind::Arrival] {
        assert!(timeline.events().any(|event| event.kind == kind), "the run has no {kind:?} to bring back");
    }
    timeline
}

fn plain(until_s: f64) -> Simulation {
    let mut simulation = Simulation::new(&compound());
    while simulation.time_s() < until_s {
        simulation.step();
    }
    simulation
}

#[test]
fn a_month_of_long_steps_rewinds_and_reopens_as_the_plain_run_with_its_counts() {
    let (folder, timeline) = (scratch(), month());
    let opened = saved_and_opened(&timeline, 26.0 * DAY_S, &folder.path().join("run.thigmo")).timeline;
    for (day, mut timeline) in [(24.3, timeline), (27.7, opened)] {
        let (t_s, truth) = (day * DAY_S, plain(day * DAY_S));
        timeline.seek(t_s);
        assert!(timeline.snapshot() == truth.snapshot(), "day {day}");
        assert_eq!(timeline.neighbours_at(t_s), truth.neighbours_at(t_s));
        let readings = timeline.readings();
        assert_eq!((readings[0].t_s(), readings[readings.len() - 1].t_s()), (0.0, truth.time_s()));
        let earlier = &readings[readings.len() - 40];
        assert_eq!(earlier.tally, *plain(earlier.t_s()).tally());
    }
}

#[test]
fn samples_and_counts_stay_few_however_long_the_run_and_after_a_new_future() {
    let (folder, mut timeline) = (scratch(), month());
    timeline.seek(20.0 * DAY_S);
    timeline.change(Change::Level(Edit::InsertThing(0, Thing::Nest { at: Point::new(8.5, 5.5) }))).unwrap();
    assert!(timeline.readings().iter().all(|reading| reading.t_s() <= 20.0 * DAY_S));
    timeline.seek(60.0 * DAY_S);
    assert!((300..=1025).contains(&timeline.readings().len()), "{}", timeline.readings().len());
    let path = folder.path().join("run.thigmo");
    saved_and_opened(&timeline, 0.0, &path);
    let samples = unpacked(&path).lines().filter(|line| line.starts_with('[')).count();
    assert_eq!(samples, 60 * 24 + 1, "one to a step");
}

#[test]
fn an_earlier_models_past_keeps_species_stages_neighbours_and_counts() {
    let (folder, mut original, t_s) = (scratch(), month(), 28.5 * DAY_S);
    let path = folder.path().join("run.thigmo");
    saved_and_opened(&original, t_s, &path);
    rewrite(&path, |lines| lines[0]["model"] = json!(MODEL_VERSION - 1));
    let played = Timeline::open(&path).unwrap().timeline;
    original.seek(t_s);
    assert!(played.simulation().is_none());
    let looks = |run: &Timeline| Vec::from_iter(run.animals_at(t_s).iter().map(|it| (it.id, it.species, it.stage)));
    let wanted = looks(&original);
    assert!(wanted.iter().any(|it| it.1 != wanted[0].1) && wanted.iter().any(|it| it.2 != wanted[0].2));
    assert_eq!(looks(&played), wanted);
    let (found, wanted) = (played.neighbours_at(t_s), original.neighbours_at(t_s));
    assert_eq!((found.len(), wanted.len()), (3, 3));
    for (found, wanted) in found.iter().zip(&wanted) {
        assert_eq!((found.id, found.role, found.motion), (wanted.id, wanted.role, wanted.motion));
        assert!(found.at.distance(wanted.at) < 1e-4);
    }
    let places = |run: &Timeline| Vec::from_iter(run.sites().iter().map(|site| (site.number, site.at)));
    assert_eq!((places(&played), played.readings().pop()), (places(&original), original.readings().pop()));
}

#[test]
fn in_long_steps_a_trail_is_still_the_last_few_seconds() {
    let mut watcher = Watcher::new(Timeline::new(&compound()));
    watcher.show(&Overlays::from([Overlay::Trails]), None);
    let mut longest_m: f64 = 0.0;
    for t_s in (1..40).map(|frame| f64::from(frame) * 1111.0) {
        watcher.advance(t_s);
        let frame = watcher.frame(t_s);
        assert_eq!(frame.trails.len(), frame.animals.len());
        for ((_, trail), then) in frame.trails.iter().zip(watcher.timeline.animals_at(t_s - 12.0)) {
            assert!(t_s % 3600.0 < 12.0 || trail[0].distance(then.at) < 1e-6, "mouse {} at {t_s} s", then.id.0);
            longest_m = longest_m.max(trail.windows(2).map(|leg| leg[0].distance(leg[1])).sum());
        }
    }
    assert!(longest_m > 1.0);
}
