//! Opening a run that another model made: its past is played back, and the present model goes on from its end.

use std::path::Path;

use serde_json::{Value, json};
use thigmo::internal::{Bookmark, Change, Edit, Marks, Opened, Point, Shape, TerrainId, Thing, Timeline, Zone};
use thigmo::internal::{MODEL_VERSION, Overlay, Overlays, Watcher};
use thigmo::{AgentId, Animal, EventKind, Level, Sex};

use super::file::{rewrite, saved_and_opened};
use super::story::{paint, set_params, yard};
use crate::support::scratch;

const END_S: f64 = 60.0;

/// Every kind of change, a second apart from 10 s on.
fn original() -> Timeline {
    let mut timeline = Timeline::new(&yard(8, 3));
    let mut terrains = timeline.level().map().terrains().to_vec();
    terrains[3].affinity = 0.9;
    let zone = Zone { name: "nest".into(), shape: Shape::Circle { centre: Point::ONE, radius_m: 0.5 } };
    let edits = [
        Edit::InsertThing(2, Thing::mouse(Point::new(5.0, 3.0), Sex::Male)),
        Edit::ReplaceThing(2, Thing::mouse(Point::new(5.0, 3.0), Sex::Female)),
        Edit::MoveStart(2, Point::new(5.5, 3.5)),
        Edit::Several(vec![Edit::InsertThing(3, Thing::food(Point::ONE)), Edit::RemoveThing(3)]),
        Edit::SetTerrains(terrains),
        Edit::SetZones(vec![zone]),
        Edit::SetWords { name: "Cour".into(), about: "Une année".into() },
        Edit::SetUnderlay(None),
    ];
    let others = [
        paint((40, 5), (41, 15), TerrainId::WALL),
        Change::RemoveAnimal(AgentId(8)),
        Change::MoveAnimal(AgentId(1), Point::new(1.0, 3.0)),
        set_params(&[("perception_m", "3")]),
    ];
    for (t_s, change) in (10..).zip(edits.map(Change::Level).into_iter().chain(others)) {
        timeline.seek(f64::from(t_s));
        timeline.change(change).unwrap();
    }
    timeline.seek(END_S);
    let bookmarks = vec![Bookmark { t_s: 12.5, label: "arrivée".into() }];
    timeline.marks = Marks { bookmarks, in_s: Some(10.0), out_s: Some(30.0) };
    timeline
}

/// Another model gives another run from the same seed, so a replay would show.
fn as_earlier_model(lines: &mut [Value]) {
    lines[0]["model"] = json!(MODEL_VERSION - 1);
    let level = &mut lines[1]["level"];
    level["ron"] = json!(level["ron"].as_str().unwrap().replace("seed: 3", "seed: 4"));
    level["params"]["whisker_m"] = json!(0.02);
    level["params"].as_object_mut().unwrap().remove("meal_s");
}

fn with_other_components(lines: &mut [Value]) {
    as_earlier_model(lines);
    lines.iter_mut().filter_map(|line| line.get_mut("mice")).for_each(|mice| *mice = json!([{ "tail": 1 }]));
}

fn reopened(timeline: &Timeline, at_s: f64, path: &Path, alter: fn(&mut [Value])) -> Opened {
    assert!(timeline.save(at_s, path, |_| true).unwrap());
    rewrite(path, |lines| alter(lines));
    Timeline::open(path).unwrap()
}

fn assert_alike(found: &[Animal], wanted: &[Animal], within_m: f64) {
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.iter().zip(wanted) {
        assert_eq!((found.id, found.sex), (wanted.id, wanted.sex));
        assert!(found.at.distance(wanted.at) <= within_m, "{found:?} is not at {wanted:?}");
    }
}

fn assert_same_past(played: &mut Timeline, original: &mut Timeline, times_s: &[f64]) {
    let look = |animal: &Animal| (animal.desire, animal.motion);
    let level = |level: &Level| (level.map().clone(), level.things().to_vec());
    for &t_s in times_s {
        played.seek(t_s);
        original.seek(t_s);
        let (found, wanted) = (played.animals_at(t_s), original.animals_at(t_s));
        assert_alike(&found, &wanted, 1e-4);
        assert!(found.iter().map(look).eq(wanted.iter().map(look)), "at {t_s} s");
        assert!(found.iter().zip(&wanted).all(|(a, b)| (a.heading_deg() - b.heading_deg()).to_radians().cos() > 0.999));
        assert!(level(played.level()) == level(original.level()), "the level at {t_s} s");
        assert_eq!((played.steps(), played.population()), (original.steps(), original.population()));
    }
}

#[test]
fn an_earlier_models_past_is_played_back_and_says_so() {
    let (folder, mut original) = (scratch(), original());
    for alter in [as_earlier_model, with_other_components] {
        let Opened { mut timeline, at_s, remark } = reopened(&original, 33.3, &folder.path().join("a.thigmo"), alter);
        assert!(remark.unwrap().contains("earlier model"));
        assert_eq!((at_s, timeline.time_s(), timeline.earliest_s(), timeline.end_s()), (33.3, 33.4, 0.0, END_S));
        original.seek(at_s);
        assert_alike(&timeline.animals_at(at_s), &original.animals_at(at_s), 0.03);
        assert!(timeline.events().len() > 0 && timeline.events().eq(original.events()));
        assert_eq!(timeline.marks, original.marks);
        assert!(original.script().is_some() && timeline.script().is_none(), "a script would give another past");
        assert_same_past(&mut timeline, &mut original, &[59.8, 0.0, 18.4, 9.8, 10.2, 44.0, 19.6, 3.2]);
    }
}

#[test]
fn the_present_model_goes_on_from_the_last_snapshot() {
    let (folder, mut original) = (scratch(), original());
    let mut opened = reopened(&original, 0.0, &folder.path().join("a.thigmo"), as_earlier_model);
    assert!(opened.remark.unwrap().contains("last snapshot"));
    while !opened.timeline.has_reached(90.0) {
        opened.timeline.tick();
    }
    original.seek(90.0);
    assert_eq!(opened.timeline.animals_at(90.0), original.animals_at(90.0));
    assert!(opened.timeline.events().eq(original.events()));
}

#[test]
fn with_other_components_it_goes_on_from_each_mouses_place_and_condition() {
    let (folder, original) = (scratch(), original());
    let mut timeline = reopened(&original, END_S, &folder.path().join("a.thigmo"), with_other_components).timeline;
    let (found, wanted) = (timeline.animals_at(END_S), original.animals_at(END_S));
    assert_alike(&found, &wanted, 0.0);
    assert!(found.iter().zip(&wanted).all(|(a, b)| (a.heading_deg() - b.heading_deg()).to_radians().cos() > 0.9999));
    let states = |run: &Timeline| Vec::from_iter(wanted.iter().map(|it| run.inspect(it.id, END_S).unwrap().state));
    assert!(original.events().any(|event| event.kind == EventKind::Mating), "no mouse has a condition to keep");
    assert_eq!((states(&timeline), timeline.steps()), (states(&original), original.steps()));
    timeline.change(Change::Level(Edit::InsertThing(0, Thing::mouse(Point::ONE, Sex::Male)))).unwrap();
    timeline.seek(END_S + 20.0);
    let later = timeline.animals_at(END_S + 20.0);
    assert_eq!(later.last().unwrap().id, AgentId(10));
    assert!(later.iter().zip(&wanted).any(|(later, was)| later.at.distance(was.at) > 0.5));
}

#[test]
fn playback_has_trails_and_never_crosses_a_wall() {
    let folder = scratch();
    let mut watcher =
        Watcher::new(reopened(&original(), 0.0, &folder.path().join("a.thigmo"), as_earlier_model).timeline);
    watcher.show(&Overlays::from([Overlay::Trails]), Some(AgentId(2)));
    watcher.seek(40.1);
    let frame = watcher.frame(40.1);
    assert!(frame.trails.len() >= 6 && frame.trails.iter().any(|(_, trail)| trail.len() > 20));
    watcher.seek(0.0);
    for t_s in (0..1400).map(|frame| f64::from(frame) * 0.05) {
        watcher.advance(t_s);
        let frame = watcher.frame(t_s);
        let map = frame.level.map();
        assert!(frame.animals.iter().all(|animal| !map.is_wall(map.cell_at(animal.at))), "at {t_s} s");
    }
}

#[test]
fn saving_again_keeps_the_old_past_through_a_third_model() {
    let (folder, mut original) = (scratch(), original());
    let path = folder.path().join("a.thigmo");
    let mut second = reopened(&original, 0.0, &path, with_other_components).timeline;
    second.seek(100.0);
    let mut again = saved_and_opened(&second, 20.2, &path);
    assert!(again.remark.unwrap().contains("Up to 1:00.0"));
    assert_same_past(&mut again.timeline, &mut original, &[20.2, 1.0, 59.8]);
    again.timeline.seek(100.0);
    assert_eq!(again.timeline.animals_at(100.0), second.animals_at(100.0));
    let mut third = reopened(&again.timeline, 80.0, &path, with_other_components);
    assert!(third.remark.unwrap().contains("Up to 1:40.0"));
    assert_same_past(&mut third.timeline, &mut original, &[30.0, 1.0]);
    assert_same_past(&mut third.timeline, &mut second, &[60.2, 99.8]);
}

#[test]
fn a_change_in_a_played_back_past_hands_over_to_the_present_model() {
    let (folder, mut original) = (scratch(), original());
    let path = folder.path().join("a.thigmo");
    let mut timeline = reopened(&original, 15.4, &path, as_earlier_model).timeline;
    assert!(timeline.change(paint((0, 0), (59, 39), TerrainId::WALL)).is_err());
    assert_eq!(timeline.end_s(), END_S);
    timeline.change(Change::RemoveAnimal(AgentId(1))).unwrap();
    original.seek(15.4);
    assert_alike(&timeline.animals_at(15.4), &original.animals_at(15.4)[1..], 1e-3);
    assert_eq!(timeline.end_s(), 15.4);
    assert!(timeline.events().all(|event| event.t_s <= 15.4));
    timeline.seek(40.0);
    let future = timeline.animals_at(40.0);
    assert!(future.iter().any(|animal| animal.id == AgentId(8)));
    for mut run in [saved_and_opened(&timeline, 40.0, &path).timeline, timeline] {
        assert_same_past(&mut run, &mut original, &[12.2, 15.2]);
        run.seek(40.0);
        assert_eq!(run.animals_at(40.0), future);
    }
}

/// Never write this file again: it stands for those that users hold.
#[test]
fn a_file_of_format_1_opens_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1.thigmo");
    let Opened { mut timeline, at_s, remark } = Timeline::open(path).unwrap();
    assert!(remark.is_some());
    assert_eq!((at_s, timeline.end_s(), timeline.change_times_s().count()), (33.4, END_S, 12));
    assert_eq!((timeline.marks.bookmarks[0].label.as_str(), timeline.marks.out_s), ("arrivée", Some(30.0)));
    assert_eq!(timeline.events().len(), 25);
    let animals = timeline.animals_at(at_s);
    assert_eq!(Vec::from_iter(animals.iter().map(|animal| animal.id.0)), [1, 2, 3, 4, 5, 6, 7, 9]);
    assert!(animals[0].at.distance(Point::new(0.03, 2.2985)) < 1e-9);
    let level = timeline.level().to_ron();
    for part in ["Une année", "nest", "affinity: 0.9", "\"perception_m\": 3", "Mouse(at: (5.5, 3.5), sex: Female)"] {
        assert!(level.contains(part), "{part}");
    }
    assert!(timeline.level().map().is_wall((40, 10).into()));
    timeline.seek(END_S + 10.0);
    assert_eq!(timeline.population(), 8);
}
