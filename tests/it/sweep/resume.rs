//! Sweeps that are killed, split up, or have runs that fail.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::{SMALL, assert_same_results, column, falls_short, rows};
use crate::support::{refuses, scratch, succeeds};

fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
    command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// A summary holds its run's wall time, so a run done again would differ.
fn finished(folder: &Path) -> BTreeMap<PathBuf, String> {
    let runs = fs::read_dir(folder.join("runs")).into_iter().flatten().map(|run| run.unwrap().path());
    runs.map(|run| (run.clone(), fs::read_to_string(run.join("summary.json")).unwrap())).collect()
}

fn wait_until(done: impl Fn() -> bool) {
    // The limit only turns a hang into a failure.
    let give_up = Instant::now() + Duration::from_secs(120);
    while !done() {
        assert!(Instant::now() < give_up);
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_sweep_killed_again_and_again_redoes_nothing_and_ends_the_same() {
    let folder = scratch();
    let (here, sweep) = (folder.path(), "sweep open-field --vary mice=4,6,8 --seeds 10 --for 1min");
    succeeds(here, &format!("{sweep} --out whole"));
    let (out, mut before) = (here.join("killed"), BTreeMap::new());
    for (more, later_ms) in [(0, 0), (0, 3), (0, 6), (1, 0), (1, 2), (2, 5), (3, 1)] {
        let mut child = start(here, &format!("{sweep} --threads 2 --out killed"));
        wait_until(|| finished(&out).len() >= (before.len() + more).min(30));
        std::thread::sleep(Duration::from_millis(later_ms));
        child.kill().unwrap();
        child.wait().unwrap();
        let now = finished(&out);
        assert!(before.iter().all(|(run, summary)| now[run] == *summary));
        assert!(!before.is_empty() || now.len() < 30, "it was not killed in time");
        before = now;
    }
    succeeds(here, "sweep --out killed");
    assert!(before.iter().all(|(run, summary)| finished(&out)[run] == *summary));
    assert_same_results(&out, &here.join("whole"));
}

#[test]
fn results_are_the_same_for_any_threads_or_shards() {
    let folder = scratch();
    let here = folder.path();
    // Enough mice that a run given several threads uses them.
    let sweep = "sweep maze --vary mice=6,600 --vary speed_m_s=0.1..0.4 --hypercube 2 --seeds 2 --for 3s";
    succeeds(here, &format!("{sweep} --threads 1 --out one"));
    for threads in [3, 16] {
        succeeds(here, &format!("{sweep} --threads {threads} --out {threads}"));
        assert_same_results(&here.join(threads.to_string()), &here.join("one"));
    }
    let shards = [1, 2, 3].map(|nth| start(here, &format!("{sweep} --shard {nth}/3 --out shared")));
    shards.into_iter().for_each(|mut shard| assert!(shard.wait().unwrap().success()));
    succeeds(here, "sweep --merge --out shared");
    assert_same_results(&here.join("shared"), &here.join("one"));

    succeeds(here, &format!("{sweep} --shard 1/2 --out a"));
    succeeds(here, &format!("{sweep} --shard 2/2 --out b"));
    succeeds(here, "sweep --merge a b --out gathered");
    assert_same_results(&here.join("gathered"), &here.join("one"));
}

#[test]
fn a_merge_names_the_missing_and_a_damaged_run_is_done_again() {
    let folder = scratch();
    let here = folder.path();
    for nth in [1, 2, 4] {
        succeeds(here, &format!("{SMALL} --shard {nth}/4 --out out"));
    }
    fs::write(here.join("out/runs/4/summary.json"), "{\"complete\": tr").unwrap();
    assert!(falls_short(here, "sweep --merge --out out").contains("missing runs: 3-4, 7, 11;"));
    let rows = rows(&here.join("out"));
    assert_eq!(column(&rows[1..5], "status"), ["done", "missing", "missing", "done"]);
    assert_eq!(rows[2].text("events_mating"), "");
    assert!(succeeds(here, "sweep --out out").contains("12 of 12 runs done"));
}

#[test]
#[cfg(unix)]
fn a_run_that_crashes_does_not_stop_the_rest() {
    let folder = scratch();
    let here = folder.path();
    let sweep = "sweep open-field --vary mice=1,12,2 --seeds 2 --for 1min --sample 0.1s";
    // Only the tracks of twelve mice pass this limit on the size of a file, for which the system kills their runs.
    let script = format!("ulimit -c 0; ulimit -f 200; exec \"$0\" {sweep} --out out");
    let output =
        Command::new("bash").current_dir(here).args(["-c", &script, env!("CARGO_BIN_EXE_thigmo")]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("failed runs: 3-4;"), "{message}");
    let rows = rows(&here.join("out"));
    assert_eq!(column(&rows, "status"), ["done", "done", "failed", "failed", "done", "done"]);
    assert!(rows[2].text("error").contains("killed"));

    succeeds(here, &format!("{sweep} --out out"));
    succeeds(here, &format!("{sweep} --out whole"));
    assert_same_results(&here.join("out"), &here.join("whole"));
}

#[test]
fn a_run_past_the_limit_on_mice_fails_until_that_is_raised() {
    let folder = scratch();
    let here = folder.path();
    let message = falls_short(here, "sweep maze --vary mice=30,2 --seeds 1 --for 1s --max-mice 20 --out out");
    assert!(message.contains("run 1 failed: stopped because the population passed 20\n"), "{message}");
    assert!(succeeds(here, "sweep --max-mice 40 --out out").contains("2 of 2 runs done"));
}

#[test]
fn a_sweep_under_way_is_not_begun_twice() {
    let folder = scratch();
    let here = folder.path();
    let mut first = start(here, "sweep dead-end --seeds 1 --dt 0.02s --for 20h --threads 1 --out out");
    wait_until(|| fs::read_dir(here.join("out/unfinished/1-of-1")).is_ok_and(|mut work| work.next().is_some()));
    let message = refuses(here, "sweep --out out");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(message.contains("under way already"), "{message}");
}
