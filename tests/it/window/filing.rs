//! Files from the window: nothing is lost, whatever goes wrong.

use std::fs;
use std::time::{Duration, SystemTime};

use bevy_egui::egui::{Key, Modifiers};
use thigmo::Level;

use super::{CTRL, User};
use crate::plan::Plan;

fn with_unsaved_wall() -> User {
    let mut user = User::in_yard("Mice(count: 2)");
    user.key(Key::B);
    user.click([1.05, 1.05]);
    user
}

/// With a time that differs even where the file system's clock is coarse.
fn overwrite(user: &User, text: &str, later_s: u64) {
    fs::write(user.file("next"), text).unwrap();
    fs::File::options()
        .write(true)
        .open(user.file("next"))
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(later_s))
        .unwrap();
    fs::rename(user.file("next"), user.file("yard.ron")).unwrap();
}

#[test]
fn save_writes_the_level_and_clears_the_unsaved_mark() {
    let mut user = with_unsaved_wall();
    assert!(user.sees("unsaved changes"));
    user.chord(CTRL, Key::S);
    assert!(
        !user.sees("unsaved changes")
            && Level::open(user.file("yard.ron")).unwrap() == user.level()
            && user.walls() == 1
    );
    user.chord(CTRL | Modifiers::SHIFT, Key::S);
    user.chord(CTRL, Key::A);
    user.enter("copy");
    user.wait_to_see("copy.ron");
    assert!(Level::open(user.file("copy.ron")).unwrap() == user.level());
    user.press("Level:");
    user.press("yard.ron");
    assert!(user.bench().title().starts_with("yard.ron"));
}

#[test]
fn closing_asks_before_losing_work() {
    let mut user = with_unsaved_wall();
    for (answer, closes) in [("Cancel", false), ("Save", true)] {
        user.harness.state_mut().ask_to_close();
        user.wait_to_see("Save your changes?");
        user.press(answer);
        assert_eq!(user.bench().is_closed(), closes);
    }
    assert!(Level::open(user.file("yard.ron")).unwrap() == user.level() && user.walls() == 1);
}

#[test]
fn a_broken_level_gets_a_message_and_the_open_one_is_kept() {
    let mut user = with_unsaved_wall();
    let before = user.level();
    fs::write(user.file("broken.ron"), "Level(cell_m: 1, map: [\n\"..\",\n\"..\",\n\".\",\n])").unwrap();
    user.open("broken.ron");
    user.press("Don't save");
    assert!(user.sees("broken.ron:4: row 3 has 1 cells, the others 2"));
    assert!(user.level() == before && user.sees("unsaved changes"));
}

#[test]
fn a_level_changed_on_disk_reloads_but_never_over_unsaved_work() {
    let mut user = User::in_yard("");
    let [one, two] = [1.0, 2.0].map(|edge| Plan::from_fn(40, 30, 0.1, |[x, _]| x < edge));
    overwrite(&user, &one.text(""), 5);
    user.wait_to_see("changed on disk");
    assert_eq!(user.walls(), 300);
    overwrite(&user, "Level(", 10);
    user.wait_to_see("yard.ron:1:");
    assert!(user.sees("unsaved changes"));
    user.key(Key::B);
    user.click([3.05, 2.05]);
    overwrite(&user, &two.text(""), 15);
    user.wait_to_see("The file has changed");
    assert_eq!(user.walls(), 301);
    user.press("Load the file");
    assert_eq!(user.walls(), 600);
    user.chord(CTRL, Key::Z);
    assert_eq!(user.walls(), 301);
}

#[test]
fn unsaved_work_is_offered_after_a_crash_but_not_while_its_window_lives() {
    let mut user = with_unsaved_wall();
    let unsaved = user.level();
    user.wait_until("there is an autosave", |user| user.file("memory/autosave/1.json").exists());
    let first = std::mem::replace(&mut user.harness, User::launch(user.folder.path()));
    user.settle();
    assert!(!user.sees("Recover unsaved work?"));
    drop(first);
    user.harness = User::launch(user.folder.path());
    user.wait_to_see("Recover unsaved work?");
    user.press("Recover");
    assert!(user.level() == unsaved);
    user.chord(CTRL, Key::S);
    user.harness = User::launch(user.folder.path());
    user.settle();
    assert!(!user.sees("Recover unsaved work?") && user.level() == unsaved);
}

#[test]
fn a_grid_is_imported_by_choosing_its_wall_code() {
    let mut user = User::in_yard("");
    fs::write(user.file("pen.csv"), "7,7,7,7\n7,5,5,7\n7,7,5,7\n").unwrap();
    user.open("pen.csv");
    user.wait_to_see("There is no wall yet");
    user.press("7");
    user.press("wall");
    user.fill_in("Cell size", "0.5");
    user.wait_to_see("2 m × 1.5 m");
    user.wait_until("the preview has walls", |user| !user.sees("There is no wall yet"));
    user.press("Import");
    assert_eq!(user.plan().free_squares(), [(2, 0), (1, 1), (2, 1)]);
    assert!(!user.bench().frame().animals.is_empty());
}

#[test]
fn a_picture_gets_its_scale_from_two_clicked_points() {
    let mut user = User::in_yard("");
    image::GrayImage::from_fn(200, 100, |x, _| image::Luma([if x < 20 { 0 } else { 255 }]))
        .save(user.file("plan.png"))
        .unwrap();
    user.open("plan.png");
    user.wait_to_see("10 m × 5 m");
    user.press("Two points");
    user.fill_in("Between them", "3");
    // The picture fills the preview's width, less a margin of 8 on each side; these are half that apart.
    let preview = user.widget("Preview").rect().shrink(8.0);
    for share in [0.25, 0.75] {
        user.stroke(Modifiers::NONE, &[preview.lerp_inside([share, 0.5])]);
    }
    user.wait_to_see("6 m × 3 m");
    user.press("Import");
    assert!(user.is_wall([0.5, 1.0]) && !user.is_wall([0.7, 1.0]));
}

#[test]
fn the_import_dialog_tells_its_guess_of_the_units_and_peoples_the_map() {
    let mut user = User::in_yard("");
    let ring = "[[0,0],[9,0],[9,6],[0,6],[0,0]]";
    let crs = r#""crs":{"type":"name","properties":{"name":"EPSG:2154"}}"#;
    let house = format!(r#"{{"type":"Feature","geometry":{{"type":"Polygon","coordinates":[{ring}]}}}}"#);
    fs::write(user.file("house.geojson"), format!(r#"{{"type":"FeatureCollection",{crs},"features":[{house}]}}"#))
        .unwrap();
    user.open("house.geojson");
    user.wait_to_see("taken as true metres");
    user.fill_in("Cell size", "20cm");
    user.choose("Coordinates", "feet");
    user.wait_until("the guess has gone", |user| !user.sees("taken as true metres"));
    user.choose("Coordinates", "metres");
    user.press("Add food, nests, people and traps");
    user.wait_to_see("person: 1");
    user.press("Import");
    assert!(["Food(", "Nest(", "Person("].iter().all(|thing| user.level().to_ron().contains(thing)));
}
