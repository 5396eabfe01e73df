//! How long it takes to seek in, save and open a run of one hour with 100 mice.

use std::time::Instant;

use thigmo::Level;
use thigmo::internal::{Overlay, Overlays, Timeline, Watcher};

const RUN_S: f64 = 3600.0;
const SEEKS: usize = 200;
const TARGET_S: f64 = 0.3;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// As the window seeks: with trails, up to a frame. Returns the worst time.
fn seek_about(what: &str, timeline: Timeline) -> f64 {
    let mut watcher = Watcher::new(timeline);
    watcher.show(&Overlays::from([Overlay::Trails]), None);
    let mut dice = 1u64;
    let mut times_s = Vec::from_iter((0..SEEKS).map(|_| {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let t_s = RUN_S * (dice >> 11) as f64 / (1u64 << 53) as f64;
        let (frame, time_s) = timed(|| {
            watcher.seek(t_s);
            watcher.frame(t_s)
        });
        assert!(frame.animals.len() == 100 && !frame.trails.is_empty());
        time_s
    }));
    times_s.sort_by(f64::total_cmp);
    println!("  {SEEKS} seeks, {what}: median {:.3} s, worst {:.3} s", times_s[SEEKS / 2], times_s[SEEKS - 1]);
    times_s[SEEKS - 1]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("hour.thigmo");
    let mut level = Level::open("house")?;
    level.set_mice(100)?;
    let mut timeline = Timeline::new(&level);
    println!("house, 100 mice, one hour: run in {:.2} s", timed(|| timeline.seek(RUN_S)).1);
    let (saved, save_s) = timed(|| timeline.save(RUN_S / 2.0, &path, |_| true));
    assert!(saved?);
    let (opened, open_s) = timed(|| Timeline::open(&path));
    println!("  saved in {save_s:.2} s as {:.1} MB, opened in {open_s:.2} s", path.metadata()?.len() as f64 / 1e6);
    let worst_s = seek_about("as run", timeline).max(seek_about("as opened", opened?.timeline));
    if worst_s < TARGET_S { Ok(()) } else { Err(format!("a seek took longer than {TARGET_S} s").into()) }
}
