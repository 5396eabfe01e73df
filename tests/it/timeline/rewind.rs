//! Going back, and going on.

use thigmo::internal::{Change, Point, TerrainId, Timeline};
use thigmo::{AgentId, Simulation};

use super::file::saved_and_opened;
use super::story::{Story, paint, yard};
use crate::plan::Plan;
use crate::support::{Random, scratch, seeds};

fn seeks_like_a_plain_run(seed: u64, budget_bytes: usize) -> Timeline {
    let (mut random, mut timeline) = (Random(seed), Timeline::with_budget(&yard(120, seed), budget_bytes));
    let (story, end_s) = (Story::told(&mut random, &mut timeline), timeline.end_s());
    story.truth(end_s).assert_seeks(&mut timeline, &mut random, end_s, &format!("seed {seed}, {budget_bytes} bytes"));
    timeline
}

#[test]
fn seeking_anywhere_and_playing_on_is_the_uninterrupted_run() {
    for seed in seeds(3) {
        assert_eq!(seeks_like_a_plain_run(seed, 512 << 20).earliest_s(), 0.0);
    }
}

#[test]
fn a_tiny_budget_limits_rewind_and_changes_nothing_else() {
    for seed in seeds(1) {
        let earliest_s = [200_000, 110_000, 1000].map(|bytes| seeks_like_a_plain_run(10 + seed, bytes).earliest_s());
        assert!(earliest_s[2] > 0.0, "{earliest_s:?}");
    }
}

#[test]
fn a_long_run_gives_up_its_start_and_keeps_its_recent_past() {
    let (mut timeline, mut plain) = (Timeline::with_budget(&yard(4, 1), 100_000), Simulation::new(&yard(4, 1)));
    while timeline.earliest_s() == 0.0 {
        timeline.tick();
        assert!(timeline.time_s() < 1e5, "the snapshots outgrow their budget");
    }
    let earliest_s = timeline.earliest_s();
    assert!(earliest_s < timeline.end_s() - 600.0, "{earliest_s} s of {} s", timeline.end_s());
    timeline.seek(earliest_s + 60.0);
    (0..timeline.steps()).for_each(|_| plain.step());
    assert_eq!(timeline.animals_at(timeline.time_s()), plain.animals());
}

#[test]
fn forgetting_early_changes_keeps_the_recent_past() {
    let mut timeline = Timeline::with_budget(&yard(120, 1), 2 << 20);
    let mut story = Story { level: yard(120, 1), changes: Vec::new() };
    for stroke in 0..60 {
        timeline.seek(f64::from(stroke) * 5.0);
        let change = paint((0, 0), (59, 20 + stroke % 5), [TerrainId::ROOM, TerrainId::OPEN][stroke as usize % 2]);
        timeline.change(change.clone()).unwrap();
        story.changes.push((timeline.time_s(), change));
    }
    let (earliest_s, end_s) = (timeline.earliest_s(), timeline.end_s());
    assert!(0.0 < earliest_s && earliest_s < end_s - 20.0, "{earliest_s} s");
    let folder = scratch();
    let opened = saved_and_opened(&timeline, end_s, &folder.path().join("run.thigmo")).timeline;
    assert!(timeline.script().is_none() && opened.script().is_none(), "a script would lack the first strokes");
    timeline.seek(0.0);
    assert_eq!(timeline.time_s(), earliest_s);
    story.truth(end_s).assert_seeks(&mut timeline, &mut Random(1), end_s, "forgetting");
}

#[test]
fn a_change_in_the_past_starts_a_new_future() {
    let (level, mut timeline) = (yard(20, 1), Timeline::new(&yard(20, 1)));
    timeline.seek(40.0);
    timeline.change(Change::RemoveAnimal(AgentId(1))).unwrap();
    timeline.seek(60.0);
    timeline.seek(20.0);
    assert_eq!(timeline.end_s(), 60.0);
    let change = Change::MoveAnimal(AgentId(2), Point::new(5.0, 3.0));
    timeline.change(change.clone()).unwrap();
    assert_eq!((timeline.end_s(), Vec::from_iter(timeline.change_times_s())), (20.0, vec![20.0]));
    assert!(timeline.events().all(|event| event.t_s <= 20.0));
    timeline.seek(60.0);
    assert_eq!(timeline.population(), 20);
    Story { level, changes: vec![(20.0, change)] }.truth(60.0).assert_seeks(&mut timeline, &mut Random(1), 60.0, "new");
}

#[test]
fn a_refused_change_keeps_the_future() {
    let mut timeline = Timeline::new(&yard(4, 1));
    timeline.seek(30.0);
    timeline.seek(10.0);
    assert!(timeline.change(paint((0, 0), (59, 39), TerrainId::WALL)).is_err());
    assert!(timeline.change(Change::MoveAnimal(AgentId(1), Point::NAN)).is_err());
    assert_eq!((timeline.end_s(), timeline.change_times_s().count()), (30.0, 0));
}

#[test]
fn a_snapshot_read_from_text_goes_on_exactly() {
    let mut simulation = Simulation::new(&yard(30, 1));
    (0..200).for_each(|_| simulation.step());
    let text = serde_json::to_string(&simulation.snapshot()).unwrap();
    let mut copy = Simulation::restore(&serde_json::from_str(&text).unwrap());
    (0..200).for_each(|_| [&mut simulation, &mut copy].into_iter().for_each(Simulation::step));
    assert_eq!(copy.animals(), simulation.animals());
}

/// Memory is that of a whole process, so the test runs itself again, alone.
#[test]
#[cfg(target_os = "linux")]
fn many_edits_on_a_large_map_take_bounded_memory() {
    const ALONE: &str = "THIGMO_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.args(["--exact", std::thread::current().name().unwrap()]).env(ALONE, "1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let level = Plan::from_fn(2000, 2000, 0.1, |_| false).level("Mice(count: 4)", "wild", "", 1);
    let mut timeline = Timeline::with_budget(&level, 24 << 20);
    // Kept whole, the strokes would take 240 MB, and a map beside each 450 MB.
    for stroke in 0..100 {
        timeline.seek(f64::from(stroke) * 6.0);
        timeline.change(paint((0, stroke), (1999, stroke + 99), TerrainId(3 + stroke as u8 % 2))).unwrap();
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak_kb: usize = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(peak_kb < 120_000 && timeline.earliest_s() > 0.0, "{peak_kb} kB");
}
