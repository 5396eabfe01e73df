//! A program that is killed, or whose disk fills, leaves earlier files whole.
//!
//! A limit on the size of files stops a write at a known byte. It kills the program there, unless the signal is
//! ignored; the write then fails as on a full disk.

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{WRITERS, desk, files_in, message, thigmo_after};
use crate::support::succeeds;

#[track_caller]
fn assert_unharmed(before: &BTreeMap<PathBuf, Vec<u8>>, folder: &Path, command: &str) {
    let now = files_in(folder);
    for (path, bytes) in before {
        assert!(now.get(path) == Some(bytes), "{command}: {} is harmed", path.display());
    }
    // What is half written must not pass for a result.
    for path in now.keys().filter(|path| !before.contains_key(*path)).map(|path| path.to_string_lossy()) {
        assert!(path.contains("/.thigmo-") || path.contains("unfinished/"), "{command}: {path} is left");
    }
}

#[test]
fn a_full_disk_or_death_in_mid_write_harms_no_earlier_file() {
    let folder = desk();
    let (here, out) = (folder.path(), folder.path().join("out"));
    for command in WRITERS {
        succeeds(here, command);
        let before = files_in(&out);
        let output = thigmo_after("trap '' XFSZ; ulimit -f 1", here, command);
        let is_told = message(&output).contains("writing failed") && message(&output).contains("out/");
        assert!(output.status.code() == Some(1) && is_told, "{command}: {}", message(&output));
        let mut left = files_in(&out);
        left.retain(|path, _| path.extension().is_none_or(|ending| ending != "lock"));
        assert!(left == before, "{command}");
        assert!(thigmo_after("ulimit -f 1", here, command).status.signal().is_some(), "{command}");
        assert_unharmed(&before, &out, command);
        succeeds(here, command);
        std::fs::remove_dir_all(&out).unwrap();
    }
}

#[test]
fn a_sweep_whose_disk_fills_keeps_its_finished_runs_and_goes_on_later() {
    let folder = desk();
    let (here, runs) = (folder.path(), folder.path().join("out/runs"));
    succeeds(here, "sweep open-field --seeds 2 --for 1s --shard 1/2 --out out");
    let before = files_in(&runs);
    let output = thigmo_after("trap '' XFSZ; ulimit -f 1", here, "sweep --out out");
    assert!(output.status.code() == Some(1) && message(&output).contains("writing failed"), "{}", message(&output));
    assert!(files_in(&runs) == before);
    assert!(succeeds(here, "sweep --out out").contains("2 of 2 runs done"));
}

#[test]
fn killing_a_run_or_a_recording_harms_no_earlier_file() {
    let folder = desk();
    let (here, out) = (folder.path(), folder.path().join("out"));
    for command in ["run open-field --out out", "record open-field --size 64x64 --fps 10 --out out/frames"] {
        succeeds(here, &format!("{command} --for 0.5s"));
        let (before, mut program) = (files_in(&out), Command::new(env!("CARGO_BIN_EXE_thigmo")));
        program.current_dir(here).args(command.split(' ')).args(["--for", "10h"]).stderr(Stdio::null());
        let mut child = program.spawn().unwrap();
        while !files_in(&out).iter().any(|(path, bytes)| !before.contains_key(path) && !bytes.is_empty()) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(9));
        assert_unharmed(&before, &out, command);
        succeeds(here, &format!("{command} --for 0.5s"));
    }
}
