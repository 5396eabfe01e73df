//! What cannot be filmed is refused with its cause, and nothing is written.

use std::fs;

use super::{TINY, names};
use crate::support::{refuses, scratch, succeeds};

#[test]
fn absurd_requests_are_refused() {
    let folder = scratch();
    for (flags, cause) in [
        ("--size 0x0", "out of range"),
        ("--size 100000x100000", "out of range"),
        ("--size 4294967295p", "out of range"),
        ("--size big", "like 1280x720"),
        ("--fps 0", "1 to 120"),
        ("--fps -3", "--fps"),
        ("--speed 0", "out of range"),
        ("--speed -1", "out of range"),
        ("--speed NaN", "a speed is a number"),
        ("--for 0s", "above 0"),
        ("--for 100d", "raise the speed"),
        ("--from -1s", "between 0 and"),
        ("--view 0,0,1", "four numbers"),
        ("--view 0,0,inf,1", "four numbers"),
        ("--view 0,0,-1,1", "sides must be"),
        ("--view 50,50,1,1", "outside the map"),
        ("--follow 99", "no mouse 99"),
        ("--overlay trials", "did you mean `trails`"),
        ("--panels 1s,2s", "makes a still"),
        ("--around matting", "did you mean `mating`"),
        ("--around feeding", "without food"),
        ("--around mating --mice 1", "fewer than two"),
        ("--around mating --within 1s", "no mating within 1s"),
        ("--around mating --follow 99", "no mouse 99"),
        ("--compare wild", "same run twice"),
        ("--compare sped_m_s=1", "speed_m_s"),
        ("--compare nowhere", "no file or built-in level"),
        ("--compare paper --compare wild --compare maze", "once or twice"),
    ] {
        let message = refuses(folder.path(), &format!("record enclosure --out a.mp4 {flags}"));
        assert!(message.contains(cause), "{flags}: {message}");
        assert_eq!(names(folder.path()), [""; 0], "{flags}");
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let folder = scratch();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    fs::create_dir(folder.path().join("folder.mp4")).unwrap();
    let long = format!("{}.mp4", "a".repeat(245));
    for (out, cause) in [
        ("notes/a.mp4", "cannot write there"),
        ("notes/frames/", "cannot write there"),
        (&long, "cannot write there"),
        ("folder.mp4", "is a folder"),
        ("notes", "in use"),
        (".", "in use"),
        ("a.avi", ".mp4, .gif"),
    ] {
        // Reaching the first frame would take hours.
        let message = refuses(folder.path(), &format!("record --from 3000d --out {out}"));
        assert!(message.contains(cause), "{out}: {message}");
    }
    assert_eq!(names(folder.path()), ["folder.mp4", "notes"]);
}

#[test]
fn a_missing_damaged_or_newer_sidecar_is_refused() {
    let folder = scratch();
    assert!(refuses(folder.path(), "remake a.mp4").contains("a.mp4.thigmo.json: there is no such file"));
    succeeds(folder.path(), &format!("record enclosure --for 1s {TINY} --out a.mp4"));
    let path = folder.path().join("a.mp4.thigmo.json");
    let sound = fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        (sound[..sound.len() / 2].into(), "not a sound sidecar"),
        (sound.replacen("\"format\": 1", "\"format\": 2", 1), "newer thigmo"),
        (sound.replacen("\"fps\": 10", "\"fps\": 0", 1), "out of range"),
        (sound.replacen("cell_m: 0.1", "cell_m: 0.0", 1), "out of range"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(refuses(folder.path(), "remake a.mp4").contains(cause), "{cause}");
    }
}
