//! The timeline, saved runs, and videos made from the window.

use std::fs;

use bevy_egui::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use thigmo::Level;

use super::{CTRL, User};
use crate::support::succeeds;

const PAIR: &str = "Mouse(at: (1.0, 1.5), sex: Male), Mouse(at: (2.58, 1.5), sex: Female)";

#[test]
fn a_click_on_an_event_goes_to_its_place_and_moment() {
    let mut user = User::in_yard(PAIR);
    let middle = user.bench().pixel([2.0, 1.5].into());
    user.play_until(20.0);
    user.press("Events");
    user.press("0:03.0  Male 1 mates with female 2");
    assert!((user.now_s() - 3.0).abs() < 1e-6 && user.bench().pixel([1.75, 1.5].into()).distance(middle) < 1.0);
    user.key(Key::PageUp);
    assert_eq!(user.now_s(), 0.0);
    user.key(Key::PageDown);
    user.key(Key::ArrowLeft);
    assert!((user.now_s() - 2.9).abs() < 1e-6, "{}", user.now_s());
}

#[test]
fn dragging_along_the_timeline_shows_the_past_with_the_walls_it_had() {
    let mut user = User::in_yard("Mice(count: 3)");
    user.play_until(40.0);
    user.key(Key::B);
    user.click([2.05, 1.55]);
    user.play_until(60.0);
    let (latest, bar) = (user.bench().frame().clone(), user.widget("Timeline").rect());
    user.stroke(
        Modifiers::NONE,
        &[bar.lerp_inside([0.9, 0.5]), bar.lerp_inside([0.5, 0.5]), bar.lerp_inside([0.2, 0.5])],
    );
    assert!((0.18..0.24).contains(&(user.now_s() / latest.t_s)) && user.bench().frame().level != latest.level);
    user.key(Key::End);
    assert!(user.now_s() >= latest.t_s && user.bench().frame().level == latest.level);
}

#[test]
fn an_edit_in_the_past_starts_a_new_future_only_after_a_warning() {
    let mut user = User::in_yard(PAIR);
    user.key(Key::ArrowRight);
    user.key(Key::K);
    user.play_until(10.0);
    user.key(Key::B);
    user.click([3.05, 2.55]);
    user.play_until(20.0);
    [Key::PageUp; 2].into_iter().for_each(|key| user.key(key));
    user.click([1.55, 1.55]);
    assert!(user.sees("Change the past?") && user.sees("Your later edits go with it"));
    user.press("Cancel");
    assert!(!user.is_wall([1.55, 1.55]));
    user.click([1.55, 1.55]);
    user.press("Start a new future");
    user.key(Key::End);
    assert!((user.now_s() - 0.1).abs() < 1e-9 && user.is_wall([1.55, 1.55]) && !user.is_wall([3.05, 2.55]));
    assert!(*user.bench().frame().level == user.level());
    [Key::Z; 2].into_iter().for_each(|key| user.chord(CTRL, key));
    assert!(user.is_wall([3.05, 2.55]) && *user.bench().frame().level == user.level() && user.now_s() > 0.0);
}

#[test]
fn a_thing_placed_in_the_past_is_added_to_the_level_of_that_time() {
    let mut user = User::in_yard(PAIR);
    user.key(Key::T);
    user.play_until(2.0);
    user.click([0.5, 0.5]);
    user.key(Key::ArrowLeft);
    user.key(Key::ArrowRight);
    assert!(*user.bench().frame().level == user.level(), "stepping back and on hid the edit");
    [Key::ArrowLeft; 3].into_iter().for_each(|key| user.key(key));
    user.click([3.5, 0.5]);
    user.press("Start a new future");
    assert_eq!(user.level().things()[2..], [thigmo::internal::Thing::food([3.5, 0.5].into())]);
    assert!(*user.bench().frame().level == user.level());
}

#[test]
fn a_run_with_bookmarks_is_not_dropped_unasked() {
    let mut user = User::in_yard(PAIR);
    user.key(Key::ArrowRight);
    user.key(Key::K);
    for (answer, t_s) in [("Cancel", 0.1), ("Drop it", 0.0)] {
        user.press("Restart");
        user.press(answer);
        assert_eq!(user.now_s(), t_s);
    }
}

#[test]
fn bookmarks_count_as_saved_only_once_the_run_is() {
    let mut user = User::in_yard(PAIR);
    user.key(Key::K);
    let save_as = |user: &mut User, name: &str| {
        user.menu("File", "Save the run");
        user.chord(CTRL, Key::A);
        user.enter(name);
    };
    // No file system takes so long a name.
    save_as(&mut user, &"n".repeat(300));
    user.wait_to_see("writing failed");
    user.press("Restart");
    user.press("Cancel");
    save_as(&mut user, "night");
    user.wait_to_see("Saved the run");
    user.press("Restart");
    assert!(!user.sees("Drop it"));
    // The same bookmark, on another run.
    user.key(Key::K);
    user.press("Restart");
    assert!(user.sees("Drop it"));
}

#[test]
fn a_saved_run_opens_at_the_same_moment_with_its_marks_and_edits() {
    let mut user = User::with(&Level::open("house").unwrap());
    user.play_until(5.0);
    user.key(Key::K);
    let marked = user.bench().frame().clone();
    user.play_until(10.0);
    user.key(Key::B);
    user.click([4.0, 0.5]);
    user.chord(CTRL, Key::S);
    let edited = user.level();
    while user.now_s() > marked.t_s {
        user.key(Key::PageUp);
    }
    user.press("File");
    user.press_starting("Save the run");
    user.key(Key::Enter);
    user.wait_to_see("Saved the run");
    user.harness = User::launch(user.folder.path());
    user.open("yard.thigmo");
    assert!(user.now_s() == marked.t_s && user.bench().frame().animals == marked.animals && user.level() == edited);
    user.press("Events");
    assert!(user.sees(&format!("0:{:04.1}", (marked.t_s * 10.0 + 1e-6).floor() / 10.0)));
}

#[test]
fn the_in_out_range_is_exported_as_the_command_line_would() {
    let mut user = User::in_yard(PAIR);
    user.key(Key::I);
    (0..5).for_each(|_| user.key(Key::ArrowRight));
    user.key(Key::O);
    user.chord(CTRL, Key::E);
    assert!(user.sees("0:00.5 of video"));
    user.press("Choose a file…");
    user.key(Key::Enter);
    user.wait_to_see("Saved the export");
    succeeds(user.folder.path(), "record yard.ron --for 0.5s --out headless.mp4");
    assert!(fs::read(user.file("yard.mp4")).unwrap() == fs::read(user.file("headless.mp4")).unwrap());
}

#[test]
fn a_live_recording_can_be_made_again_from_its_sidecar() {
    let mut user = User::in_yard(PAIR);
    user.press("⏺ Record");
    user.key(Key::Plus);
    user.key(Key::N);
    user.key(Key::B);
    user.click([2.05, 2.05]);
    user.key(Key::ArrowUp);
    user.chord(CTRL, Key::R);
    user.wait_to_see("of video");
    succeeds(user.folder.path(), "remake yard-1.mp4 --out again.mp4");
    let [live, again] = ["yard-1.mp4", "again.mp4"].map(|name| fs::read(user.file(name)).unwrap());
    // An MP4's `stsz` box gives the number of frames.
    let frames =
        |mp4: &[u8]| mp4.windows(16).find(|bytes| bytes.starts_with(b"stsz")).map(|bytes| bytes[12..].to_vec());
    assert!(frames(&live).is_some() && frames(&live) == frames(&again));
    assert!((again.len() as f64 / live.len() as f64 - 1.0).abs() < 0.1, "{} and {}", live.len(), again.len());
}

#[test]
fn a_cancelled_export_says_so_and_leaves_nothing() {
    let mut user = User::in_yard(PAIR);
    user.chord(CTRL, Key::E);
    user.fill_in("To", "5:00:00");
    user.press("Choose a file…");
    user.harness.key_press(Key::Enter);
    user.wait_until("it is exporting", |user| user.sees("Exporting"));
    user.harness.step();
    user.press("Cancel");
    assert!(user.sees("Exporting was cancelled"));
    let files = Vec::from_iter(fs::read_dir(user.folder.path()).unwrap().map(|entry| entry.unwrap().file_name()));
    assert!(files.iter().all(|name| name == "yard.ron" || name == "memory"), "{files:?}");
}

#[test]
fn an_undo_that_restarts_the_run_asks_before_dropping_its_bookmarks() {
    let mut user = User::in_yard(PAIR);
    let first = user.level();
    user.fill_in("Seed", "2");
    user.key(Key::K);
    user.chord(CTRL, Key::Z);
    assert!(user.level() != first);
    user.press("Drop it");
    assert!(user.level() == first);
}

#[test]
fn an_export_that_would_be_refused_says_so_before_a_file_is_chosen() {
    let mut user = User::in_yard(PAIR);
    user.chord(CTRL, Key::E);
    user.harness.get_by_value("Video (MP4)").click();
    user.settle();
    user.press("Animation (GIF)");
    user.fill_in("Frames a second", "60");
    user.key(Key::Enter);
    assert!(user.sees("use 1 to 50"));
}

#[test]
fn a_video_exported_at_an_event_shows_what_follows_it_in_real_time() {
    let mut user = User::in_yard(PAIR);
    user.play_until(10.0);
    user.key(Key::ArrowUp);
    user.press("Events");
    user.press("0:03.0  Male 1 mates with female 2");
    user.chord(CTRL, Key::E);
    assert!(user.sees("0:18.0 of video"), "{:?}", user.words());
}
