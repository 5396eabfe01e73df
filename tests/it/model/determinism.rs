//! The same level and seed give the same run.

use std::fs;

use thigmo::internal::{Overlay, Params, Point, Tally, Timeline, Watcher};
use thigmo::{AgentId, Level, Simulation, Snapshot};

use crate::plan::configured;
use crate::support::{Row, scratch, succeeds, table};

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
fn a_town_so_large_that_every_phase_is_shared_out_gives_the_same_files_on_any_number_of_threads() {
    let folder = scratch();
    let run = |threads: u32| {
        let flags = "--mice 17000 --dt 0.5s --for 10s --sample 10s";
        succeeds(folder.path(), &format!("run village {flags} --threads {threads} --out {threads}"));
        let files = ["tracks.csv", "events.csv", "contacts.csv", "pedigree.csv"];
        files.map(|file| fs::read(folder.path().join(threads.to_string()).join(file)).unwrap())
    };
    let alone = run(1);
    assert!(alone.iter().all(|file| file.len() > 100_000));
    assert!(alone == run(3));
}

#[test]
fn the_tables_give_the_places_and_times_of_the_run_rounded_as_usual() {
    let folder = scratch();
    succeeds(folder.path(), "run house --mice 60 --for 60s --sample 0.1s --out run");
    let mut level = Level::open("house").unwrap();
    level.set_mice(60).unwrap();
    let (mut simulation, mut tracks) =
        (Simulation::new(&level), table(folder.path().join("run/tracks.csv")).into_iter());
    let expect_place = |row: &Row, at: Point| {
        assert_eq!([row.text("x_m"), row.text("y_m")], [format!("{:.4}", at.x), format!("{:.4}", at.y)]);
    };
    for step in 0..=600 {
        (step > 0).then(|| simulation.step());
        simulation.animals().iter().for_each(|animal| expect_place(&tracks.next().unwrap(), animal.at));
    }
    let (rows, events) = (table(folder.path().join("run/events.csv")), simulation.take_events());
    assert!(rows.len() == events.len() && rows.len() > 100);
    for (row, event) in rows.iter().zip(events) {
        expect_place(row, event.at);
        assert_eq!(row.text("t_s"), format!("{:.3}", event.t_s).parse::<f64>().unwrap().to_string());
    }
}

#[test]
fn stored_counts_and_parameters_from_before_the_newest_were_added_still_read() {
    let tally: Tally = serde_json::from_str(r#"{"fates": [3, 4]}"#).unwrap();
    assert_eq!(tally.deaths(), 7);
    let params: Params = serde_json::from_str(r#"{"speed_m_s": 0.4}"#).unwrap();
    assert_eq!((params.speed_m_s, params.perception_m), (0.4, 2.0));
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

/// Every pair of them would take gigabytes.
#[test]
#[cfg(target_os = "linux")]
fn a_heap_of_bodies_fits_in_a_gigabyte_and_runs_alike_on_any_number_of_threads() {
    let folder = scratch();
    let run = |threads: u32| {
        let run =
            format!("run open-field --mice 20000 --for 0.2s --set contacts=false --threads {threads} --out {threads}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -v 1000000 && exec \"$0\" {run}"), env!("CARGO_BIN_EXE_thigmo")]);
        assert!(shell.current_dir(&folder).output().unwrap().status.success());
        fs::read(folder.path().join(threads.to_string()).join("tracks.csv")).unwrap()
    };
    assert!(run(1) == run(2));
}
