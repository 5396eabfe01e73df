//! How long it takes to seek in, save and open a run of one hour with 100 mice, and 120 days of the village.

use std::time::Instant;

use thigmo::Level;
use thigmo::internal::{Overlay, Overlays, Timeline, Watcher};

const RUN_S: f64 = 3600.0;
const VILLAGE_S: f64 = 120.0 * 86_400.0;
const TARGET_S: f64 = 0.3;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// As the window seeks: with trails, up to a frame. Returns the worst time.
fn seek_about(what: &str, timeline: Timeline, seeks: usize) -> f64 {
    let run_s = timeline.end_s();
    let mut watcher = Watcher::new(timeline);
    watcher.show(&Overlays::from([Overlay::Trails]), None);
    let mut dice = 1u64;
    let mut times_s = Vec::from_iter((0..seeks).map(|_| {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let t_s = run_s * (dice >> 11) as f64 / (1u64 << 53) as f64;
        let (frame, time_s) = timed(|| {
            watcher.seek(t_s);
            watcher.frame(t_s)
        });
        assert!(!frame.animals.is_empty() && !frame.trails.is_empty());
        time_s
    }));
    times_s.sort_by(f64::total_cmp);
    println!("  {seeks} seeks, {what}: median {:.3} s, worst {:.3} s", times_s[seeks / 2], times_s[seeks - 1]);
    times_s[seeks - 1]
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Returns the worst seek.
fn measure(what: &str, level: &Level, run_s: f64, seeks: usize) -> Outcome<f64> {
    let folder = tempfile::tempdir()?;
    let (path, mut timeline) = (folder.path().join("run.thigmo"), Timeline::new(level));
    println!("{what}: run in {:.2} s", timed(|| timeline.seek(run_s)).1);
    let (saved, save_s) = timed(|| timeline.save(run_s / 2.0, &path, |_| true));
    assert!(saved?);
    let (opened, open_s) = timed(|| Timeline::open(&path));
    println!("  saved in {save_s:.2} s as {:.1} MB, opened in {open_s:.2} s", path.metadata()?.len() as f64 / 1e6);
    Ok(seek_about("as run", timeline, seeks).max(seek_about("as opened", opened?.timeline, seeks)))
}

fn main() -> Outcome<()> {
    let mut village = Level::open("village")?;
    village.set("dt", "1h")?;
    measure("village, 120 days in steps of an hour", &village, VILLAGE_S, 20)?;
    let mut house = Level::open("house")?;
    house.set_mice(100)?;
    let worst_s = measure("house, 100 mice, one hour", &house, RUN_S, 200)?;
    if worst_s < TARGET_S { Ok(()) } else { Err(format!("a seek in the house took longer than {TARGET_S} s").into()) }
}
