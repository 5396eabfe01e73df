//! The same level and seed give the same run.

use std::fs;

use thigmo::internal::{Overlay, Timeline, Watcher};
use thigmo::{AgentId, Level, Simulation, Snapshot};

use crate::plan::configured;
use crate::support::{scratch, succeeds};

#[test]
fn the_files_are_the_same_with_one_thread_or_two_and_differ_with_the_seed() {
    let folder = scratch();
    for preset in ["paper", "wild"] {
        // Enough mice that the work is really split between threads.
        let run = |name: &str, flags: &str| {
            let out = format!("{preset}-{name}");
            succeeds(
                folder.path(),
                &format!(
                    "run house --mice 1300 --set perception_m=0.5 --preset {preset} --for 8s --sample 1s --out {out} {flags}"
                ),
            );
            ["tracks.csv", "events.csv"].map(|file| fs::read(folder.path().join(&out).join(file)).unwrap())
        };
        let alone = run("one", "--threads 1");
        assert!(alone == run("two", "--threads 2") && alone == run("five", "--threads 5"), "{preset}");
        assert!(alone[0] != run("other", "--seed 2")[0]);
    }
}

#[test]
fn a_restored_snapshot_goes_on_exactly_as_the_run_did() {
    for (seed, preset, dt) in [(1, "wild", "0.1s"), (2, "paper", "0.3s"), (3, "wild", "2.5s"), (4, "wild", "1s")] {
        let mut level = configured(Level::open("house").unwrap(), preset, &format!("dt={dt} sleep_cycle_s=100"), seed);
        level.set_mice(40).unwrap();
        let (mut whole, mut pieced) = (Simulation::new(&level), Simulation::new(&level));
        for _ in 0..12 {
            let stored = serde_json::to_string(&pieced.snapshot()).unwrap();
            pieced = Simulation::restore(&serde_json::from_str::<Snapshot>(&stored).unwrap());
            for _ in 0..47 {
                whole.tick();
                pieced.tick();
                assert_eq!(whole.animals(), pieced.animals());
                assert_eq!(whole.take_events(), pieced.take_events());
            }
        }
        assert!(whole.snapshot() == pieced.snapshot());
    }
}

#[test]
fn watching_a_run_does_not_change_it() {
    let level = Level::open("house").unwrap();
    let (mut headless, mut watcher) = (Simulation::new(&level), Watcher::new(Timeline::new(&level)));
    watcher.show(&[Overlay::Trails, Overlay::Heat].into(), Some(AgentId(3)));
    for frame in 1..=3600 {
        let t_s = f64::from(frame) / 60.0;
        watcher.advance(t_s);
        assert!(watcher.frame(t_s).inspection.is_some());
    }
    (0..600).for_each(|_| headless.step());
    assert!(watcher.timeline.snapshot() == headless.snapshot());
}

#[test]
fn a_results_folder_reproduces_itself() {
    let folder = scratch();
    succeeds(
        folder.path(),
        "run enclosure --mice 5 --seed 77 --preset paper --dt 0.25s --set speed_m_s=0.31 --for 1min --out first",
    );
    succeeds(folder.path(), "run first/level.ron --for 1min --out second");
    for file in ["tracks.csv", "events.csv", "level.ron"] {
        assert!(
            fs::read(folder.path().join("first").join(file)).unwrap()
                == fs::read(folder.path().join("second").join(file)).unwrap(),
            "{file}"
        );
    }
}
