//! `thigmo run` stopped, killed, resumed and extended.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{refuses, scratch, succeeds};

const TABLES: [&str; 6] = ["tracks.csv", "events.csv", "zones.csv", "population.csv", "pedigree.csv", "contacts.csv"];
const RUN: &str = "run open-field --mice 6 --seed 5";

fn summary(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap()
}

fn assert_same_results(found: &Path, wanted: &Path) {
    for name in TABLES.into_iter().chain(["level.ron"]) {
        assert!(fs::read(found.join(name)).ok() == fs::read(wanted.join(name)).ok(), "{name} differs");
    }
    let [mut found, mut wanted] = [found, wanted].map(summary);
    [&mut found, &mut wanted].into_iter().for_each(|summary| summary["wall_time_s"] = Value::Null);
    assert_eq!(found, wanted);
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_finished_run_extended_is_the_longer_run() {
    for (flags, first) in [("", "20s"), ("", "20.05s"), ("--dt 7.5s --sample 0.3s", "24.2s"), ("--sample none", "0s")] {
        let folder = scratch();
        let here = folder.path();
        succeeds(here, &format!("{RUN} {flags} --for 61s --out whole"));
        succeeds(here, &format!("{RUN} {flags} --for {first} --out short"));
        succeeds(here, &format!("{RUN} {flags} --for {first} --checkpoint 7s --out parts"));
        succeeds(here, "run --resume --for 40s --out parts");
        succeeds(here, &format!("{RUN} {flags} --resume --for 61s --out parts"));
        assert_same_results(&here.join("parts"), &here.join("whole"));
        assert_same_results(&here.join("parts/earlier-1"), &here.join("short"));
        assert_eq!(names_in(&here.join("whole")).len(), if flags.ends_with("none") { 9 } else { 10 });
    }
}

#[test]
fn what_conflicts_with_the_checkpoint_is_refused() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, &format!("{RUN} --for 5s --checkpoint 1min --out out"));
    let before = (names_in(&here.join("out")), summary(&here.join("out")));
    for (flags, words) in [
        ("house", "another map"),
        ("open-field --seed 5", "6 mice"),
        ("--seed 6", "--seed 5"),
        ("--mice 7", "6 mice"),
        ("--dt 1s", "dt=0.1s"),
        ("--preset paper", "--preset wild"),
        ("--set speed_m_s=1", "speed_m_s"),
        ("--cell 0.02", "another map"),
        ("--sample none", "--sample 0.2s"),
        ("--for 4s", "--for 5s"),
        ("--checkpoint 0s", "cannot be"),
    ] {
        let message = refuses(here, &format!("run {flags} --resume --out out"));
        assert!(message.contains(words), "{flags}: {message}");
    }
    assert!(succeeds(here, "run --resume --seed 5 --mice 6 --threads 1 --out out").contains("already complete"));
    assert_eq!((names_in(&here.join("out")), summary(&here.join("out"))), before);
    assert!(refuses(here, "run --resume --out elsewhere").contains("no checkpoint"));
    assert!(!here.join("elsewhere").exists());
}

#[cfg(unix)]
mod signals {
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::support::table;

    /// Long enough that it is still going when the signal comes.
    const LONG: &str = "--for 2h";

    /// A run that is frozen once it has written this much of its tracks.
    struct Frozen(Child);

    impl Frozen {
        fn past(bytes: u64, here: &Path, arguments: &str) -> Self {
            let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
            command.current_dir(here).args(arguments.split_whitespace()).args(["--out", "out"]);
            let mut run = Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
            while !here.join("out/thigmo-unfinished/tracks.csv").metadata().is_ok_and(|about| about.len() > bytes) {
                assert!(run.0.try_wait().unwrap().is_none(), "the run ended too soon");
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            run.signal("STOP");
            run
        }

        fn signal(&self, name: &str) {
            assert!(
                Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap().success()
            );
        }

        fn interrupt(mut self) {
            self.signal("INT");
            self.signal("CONT");
            assert_eq!(self.0.wait().unwrap().code(), Some(1));
        }
    }

    impl Drop for Frozen {
        fn drop(&mut self) {
            _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }

    #[test]
    fn ctrl_c_leaves_valid_files_and_resuming_completes_them() {
        let folder = scratch();
        let (here, out) = (folder.path(), &folder.path().join("out"));
        succeeds(here, &format!("{RUN} {LONG} --out whole"));
        Frozen::past(100_000, here, &format!("{RUN} {LONG}")).interrupt();
        let (stopped, rows) = (summary(out), table(out.join("tracks.csv")));
        assert_eq!(stopped["complete"], false);
        let stopped_s = stopped["duration_s"].as_f64().unwrap();
        assert_eq!(rows.len(), 6 * ((stopped_s / 0.2 + 1e-6) as usize + 1));
        assert_eq!(table(out.join("zones.csv")).len(), 6);
        for name in &TABLES[..2] {
            let [part, whole] = [out, &here.join("whole")].map(|folder| fs::read(folder.join(name)).unwrap());
            assert!(part.ends_with(b"\n") && whole.starts_with(&part), "{name}");
        }
        let bytes = out.join("tracks.csv").metadata().unwrap().len();
        drop(Frozen::past(bytes + 100_000, here, "run --resume"));
        assert_eq!(summary(out), stopped);
        succeeds(here, "run --resume --out out");
        assert_same_results(out, &here.join("whole"));
        assert_eq!(
            names_in(out),
            [
                "checkpoint.gz",
                "contacts.csv",
                "events.csv",
                "genotypes.gen",
                "level.ron",
                "pedigree.csv",
                "population.csv",
                "risk_rodent.asc",
                "summary.json",
                "tracks.csv",
                "zones.csv"
            ]
        );
    }

    #[test]
    fn a_run_killed_again_and_again_resumes_to_the_same_bytes() {
        let folder = scratch();
        let (here, out) = (folder.path(), &folder.path().join("out"));
        succeeds(here, &format!("{RUN} {LONG} --dt 2.5s --sample 0.2s --out whole"));
        succeeds(here, "run enclosure --for 1s --checkpoint 1s --out out");
        let earlier = summary(out);
        drop(Frozen::past(100_000, here, &format!("{RUN} {LONG} --dt 2.5s --sample 0.2s --checkpoint 301s")));
        drop(Frozen::past(2_000_000, here, "run --resume"));
        assert_eq!(summary(out), earlier);
        succeeds(here, "run --resume --out out");
        assert_same_results(out, &here.join("whole"));
        assert_eq!(summary(&out.join("earlier-1")), earlier);
        assert!(!out.join("thigmo-unfinished").exists());
    }

    #[test]
    fn a_new_run_harms_neither_a_live_run_nor_a_killed_one() {
        let folder = scratch();
        let here = folder.path();
        let live = Frozen::past(100_000, here, &format!("{RUN} {LONG} --checkpoint 10min"));
        for arguments in ["run enclosure --for 1s --out out", "run --resume --out out"] {
            assert!(refuses(here, arguments).contains("another run"));
        }
        drop(live);
        succeeds(here, "run enclosure --for 1s --out out");
        succeeds(here, "run --resume --out out/earlier-1");
        assert_eq!(summary(&here.join("out/earlier-1"))["duration_s"], 7200.0);
        assert_eq!(summary(&here.join("out"))["duration_s"], 1.0);
    }
}
