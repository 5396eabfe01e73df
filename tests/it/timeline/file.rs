//! Saving a run, and opening it with the same model.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use serde_json::Value;
use thigmo::internal::{Bookmark, Change, Marks, Opened, Timeline};
use thigmo::{AgentId, Level};

use super::story::{Story, yard};
use crate::support::{Random, scratch, seeds, succeeds, table};

pub fn unpacked(path: &Path) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    text
}

pub fn pack(path: &Path, text: &str) {
    let mut packer = flate2::write::GzEncoder::new(fs::File::create(path).unwrap(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).and_then(|()| packer.try_finish()).unwrap();
}

/// Changes the lines of a file and gives it a true checksum, as another release might have written it.
pub fn rewrite(path: &Path, change: impl FnOnce(&mut Vec<Value>)) {
    let mut lines = Vec::from_iter(unpacked(path).lines().map(|line| serde_json::from_str(line).unwrap()));
    lines.pop();
    change(&mut lines);
    seal(path, &String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
}

/// Packs lines with their true checksum.
pub fn seal(path: &Path, text: &str) {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    pack(path, &format!("{text}{{\"crc32\":\"{:08x}\"}}\n", crc.sum()));
}

pub fn saved_and_opened(timeline: &Timeline, at_s: f64, path: &Path) -> Opened {
    assert!(timeline.save(at_s, path, |_| true).unwrap());
    Timeline::open(path).unwrap()
}

#[test]
fn a_run_saved_and_opened_goes_on_the_same() {
    let folder = scratch();
    for (seed, budget_bytes) in seeds(3).zip([512 << 20, 150_000, 1000].into_iter().cycle()) {
        let (mut random, mut timeline) = (Random(20 + seed), Timeline::with_budget(&yard(120, seed), budget_bytes));
        let (story, end_s) = (Story::told(&mut random, &mut timeline), timeline.end_s());
        let (at_s, case) = (random.between(timeline.earliest_s(), end_s), format!("seed {seed}"));
        let bookmarks = vec![Bookmark { t_s: at_s, label: "près du \"nid\"\n".into() }];
        timeline.marks = Marks { bookmarks, in_s: Some(1.5), out_s: Some(end_s) };
        let mut opened = saved_and_opened(&timeline, at_s, &folder.path().join("run.thigmo"));
        assert_eq!((opened.at_s, opened.remark, opened.timeline.end_s()), (at_s, None, end_s), "{case}");
        assert_eq!(opened.timeline.marks, timeline.marks);
        assert!(opened.timeline.change_times_s().eq(timeline.change_times_s()));
        assert_eq!(opened.timeline.earliest_s(), timeline.earliest_s());
        timeline.seek(at_s);
        assert_eq!(opened.timeline.animals_at(at_s), timeline.animals_at(at_s), "{case}");
        let truth = story.truth(end_s);
        truth.assert_plays_on(&mut opened.timeline, &case);
        truth.assert_seeks(&mut opened.timeline, &mut random, end_s, &case);
    }
}

#[test]
fn a_change_made_while_paused_within_a_tick_is_there_on_opening() {
    let (folder, mut timeline) = (scratch(), Timeline::new(&yard(6, 1)));
    for at_s in [0.0, 5.03] {
        timeline.seek(at_s);
        timeline.change(Change::RemoveAnimal(AgentId(timeline.population() as u32))).unwrap();
        let opened = saved_and_opened(&timeline, at_s, &folder.path().join("run.thigmo"));
        assert_eq!(opened.timeline.animals_at(at_s), timeline.animals_at(at_s));
    }
}

#[test]
fn a_cancelled_save_harms_no_file() {
    let (folder, mut timeline) = (scratch(), Timeline::new(&yard(6, 1)));
    let path = folder.path().join("run.thigmo");
    timeline.seek(20.0);
    fs::write(&path, "precious").unwrap();
    for limit in [0.0, 0.5, 1.0] {
        assert!(!timeline.save(5.0, &path, |share| share < limit).unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    assert!(timeline.save(5.0, &path.join("within.thigmo"), |_| panic!("the work has begun")).is_err());
}

#[test]
fn the_tracks_of_a_long_run_are_thinned_evenly() {
    let (folder, mut level) = (scratch(), Level::open("open-field").unwrap());
    level.set("dt", "1s").unwrap();
    let (path, mut timeline) = (folder.path().join("run.thigmo"), Timeline::new(&level));
    timeline.seek(110_000.0);
    assert!(timeline.save(110_000.0, &path, |_| true).unwrap());
    let text = unpacked(&path);
    let times_us = text.lines().filter_map(|line| line.strip_prefix('[')?.split(',').next()?.parse::<u64>().ok());
    assert!(times_us.eq((0..=110_000_000_000).step_by(400_000)));
}

#[test]
fn a_headless_run_saves_the_run_that_its_tables_show() {
    let folder = scratch();
    succeeds(folder.path(), "run enclosure --mice 6 --for 30s --sample 10s --save-run --out out");
    let path = folder.path().join("out/run.thigmo");
    assert!(Timeline::is_saved_run(&path) && !Timeline::is_saved_run(folder.path().join("out/level.ron")));
    let mut timeline = Timeline::open(&path).unwrap().timeline;
    assert_eq!((timeline.end_s(), timeline.events().len()), (30.0, table(folder.path().join("out/events.csv")).len()));
    for row in table(folder.path().join("out/tracks.csv")) {
        timeline.seek(row.number("t_s"));
        let animal = timeline.animals_at(row.number("t_s"))[row.number("id") as usize - 1];
        assert!(animal.at.distance(row.place().into()) < 1e-4);
    }
}
