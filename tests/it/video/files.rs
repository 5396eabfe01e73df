//! What an export leaves on disk: remakes, earlier files, failure and cancelling.

use std::fs;
use std::path::Path;

use thigmo::internal::{Camera, Cell, Change, Edit, Film, Point, Recipe, Shot, TerrainId, Timeline, Watcher, export};
use thigmo::{AgentId, Level};

use super::{TINY, names, pictures};
use crate::support::{scratch, succeeds, thigmo};

fn bytes(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join(name)).unwrap()
}

fn tiny() -> Recipe {
    Recipe { for_s: 3.0, fps: 10, size: [240, 160], ..Recipe::default() }
}

fn enclosure() -> Timeline {
    Timeline::new(&Level::open("enclosure").unwrap())
}

#[test]
fn a_remake_is_the_same_file() {
    for (flags, ending) in [
        ("house --seed 7 --from 20s --for 2s --follow 3 --overlay heat,labels --set speed_m_s=0.33", "mp4"),
        ("house --around sighting --from 10s --speed 4 --title Été", "mp4"),
        ("enclosure --around mating --speed 10", "gif"),
        ("maze --compare open-field --for 1s", "mp4"),
        ("enclosure --around mating", "svg"),
        ("enclosure --compare paper --panels 0,5s", "png"),
    ] {
        let folder = scratch();
        succeeds(folder.path(), &format!("record {flags} {TINY} --out a.{ending}"));
        succeeds(folder.path(), &format!("remake a.{ending}"));
        let [first, again] = ["a", "a-again-1"].map(|name| bytes(folder.path(), &format!("{name}.{ending}")));
        assert!(first == again, "{flags}");
    }
}

#[test]
fn a_remake_repeats_the_edits_made_during_the_run() {
    let folder = scratch();
    let mut timeline = enclosure();
    let wall = Edit::paint((1..20).map(|y| Cell::new(12, y)), TerrainId::WALL);
    for (t_s, change) in [
        (0.0, Change::MoveAnimal(AgentId(1), Point::new(0.5, 0.5))),
        (20.0, Change::Level(wall)),
        (21.5, Change::RemoveAnimal(AgentId(2))),
    ] {
        timeline.seek(t_s);
        timeline.change(change).unwrap();
    }
    timeline.seek(2000.0);
    let recipe = Recipe { from_s: 19.0, camera: Camera::Follow { id: AgentId(2), width_m: 5.0 }, ..tiny() };
    for (timeline, name) in [(timeline, "edited.mp4"), (enclosure(), "untouched.mp4")] {
        export(timeline, &recipe, &folder.path().join(name), |_| true).unwrap().unwrap();
    }
    succeeds(folder.path(), "remake edited.mp4.thigmo.json --out again.mp4");
    let [edited, again, untouched] =
        ["edited.mp4", "again.mp4", "untouched.mp4"].map(|name| bytes(folder.path(), name));
    assert!(edited == again && edited != untouched);
}

#[test]
fn a_run_that_has_forgotten_its_start_is_filmed_from_what_is_left_and_promises_no_remake() {
    let (folder, mut timeline) = (scratch(), Timeline::with_budget(&Level::open("enclosure").unwrap(), 0));
    timeline.seek(2000.0);
    // With no budget, the change is forgotten at once, and all before it.
    timeline.change(Change::RemoveAnimal(AgentId(1))).unwrap();
    let film = |from_s| export(timeline.clone(), &Recipe { from_s, ..tiny() }, &folder.path().join("a.gif"), |_| true);
    assert!(film(10.0).unwrap_err().to_string().contains("remembered only from 33:20"));
    assert_eq!(film(2000.0).unwrap().unwrap().sidecar, None);
    assert_eq!(names(folder.path()), ["a.gif"]);
}

#[test]
fn filming_live_gives_the_frames_that_an_export_gives() {
    let (folder, recipe) = (scratch(), Recipe { for_s: 30.0, speed: 5.0, ..tiny() });
    let mut film = Film::begin(&folder.path().join("live"), recipe.size, recipe.fps).unwrap();
    let mut watcher = Watcher::new(enclosure());
    watcher.show(&recipe.overlays, None);
    let size_m = watcher.timeline.level().map().size_m();
    let shot = Shot { centre: size_m / 2.0, size_m, overlays: recipe.overlays.clone(), speed: recipe.speed };
    for t_s in (0..60).map(|frame| f64::from(frame) / 2.0) {
        watcher.advance(t_s);
        film.add(&watcher.frame(t_s), &shot).unwrap();
    }
    assert_eq!(film.finish(Some((&watcher.timeline, &recipe))).unwrap().frames, 60);
    succeeds(folder.path(), "remake live --out again");
    assert!(pictures(&folder.path().join("live")) == pictures(&folder.path().join("again")));
}

#[test]
fn an_earlier_video_is_kept_with_its_sidecar() {
    let folder = scratch();
    succeeds(folder.path(), &format!("record --for 1s {TINY} --out a.mp4"));
    let first = [bytes(folder.path(), "a.mp4"), bytes(folder.path(), "a.mp4.thigmo.json")];
    succeeds(folder.path(), &format!("record --for 2s {TINY} --out a.mp4"));
    assert_eq!(names(folder.path()), ["a-earlier-1.mp4", "a-earlier-1.mp4.thigmo.json", "a.mp4", "a.mp4.thigmo.json"]);
    assert!(first == [bytes(folder.path(), "a-earlier-1.mp4"), bytes(folder.path(), "a-earlier-1.mp4.thigmo.json")]);
}

/// A folder with an earlier file for each format, and what it should still hold after a failure.
fn folder_in_use() -> (tempfile::TempDir, impl Fn()) {
    let folder = scratch();
    fs::create_dir(folder.path().join("a")).unwrap();
    let earlier = ["a.gif", "a.mp4", "a.mp4.thigmo.json", "a.png", "a/frame-000000.png"];
    earlier.iter().for_each(|name| fs::write(folder.path().join(name), name).unwrap());
    let (path, before) = (folder.path().to_owned(), names(folder.path()));
    (folder, move || {
        assert_eq!(names(&path), before);
        earlier.iter().for_each(|name| assert_eq!(bytes(&path, name), name.as_bytes()));
    })
}

#[test]
fn cancelling_at_any_stage_leaves_everything_as_it_was() {
    let (folder, assert_unharmed) = folder_in_use();
    for name in ["a.mp4", "a.gif", "a.png", "a"] {
        for stop_at in [0.0, 0.5, 1.0] {
            let recipe = Recipe { from_s: 30.0, for_s: 1.0, ..tiny() };
            assert_eq!(export(enclosure(), &recipe, &folder.path().join(name), |share| share < stop_at), Ok(None));
            assert_unharmed();
        }
    }
}

#[test]
fn progress_only_rises_and_ends_at_one() {
    let (folder, mut shares) = (scratch(), Vec::new());
    let note = |share| {
        shares.push(share);
        true
    };
    export(enclosure(), &Recipe { from_s: 100.0, ..tiny() }, &folder.path().join("a.gif"), note).unwrap();
    assert!(shares.is_sorted() && shares[0] == 0.0 && shares.last() == Some(&1.0), "{shares:?}");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_gives_a_message_and_harms_nothing() {
    let (folder, assert_unharmed) = folder_in_use();
    // The limit on a file's size makes writing fail as a full disk does. The larger lets the sidecar through.
    for (name, blocks) in [("a.mp4", 1), ("a.mp4", 16), ("a.gif", 16), ("a.png", 16), ("a", 16)] {
        let script = format!(
            "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" record enclosure --for 5s --size 640x360 --out {name}"
        );
        let mut shell = std::process::Command::new("sh");
        let output = shell.current_dir(&folder).args(["-c", &script, env!("CARGO_BIN_EXE_thigmo")]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("writing failed"), "{name}: {message}");
        assert_unharmed();
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_with_a_message_and_harms_nothing() {
    use std::process::{Command, Stdio};
    let (folder, assert_unharmed) = folder_in_use();
    let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
    command.current_dir(&folder).args(format!("record --for 9h {TINY} --out a").split(' ')).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // Its draft shows that it is listening.
    while !names(folder.path())[0].starts_with(".thigmo-") {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("stopped at your request")
    );
    assert_unharmed();
}

#[test]
fn a_remake_warns_if_another_model_made_the_video() {
    let folder = scratch();
    succeeds(folder.path(), "record maze --size 320x240 --out still.png");
    let warns = || String::from_utf8(thigmo(folder.path(), "remake still.png").stderr).unwrap().contains("otherwise");
    assert!(!warns());
    let file = folder.path().join("still.png.thigmo.json");
    let mut sidecar: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    sidecar["model"] = 0.into();
    fs::write(&file, sidecar.to_string()).unwrap();
    assert!(warns());
}
