//! Sweeps under Slurm. Only the one that `.ci/slurm` starts is ever given a job.

#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use super::{SMALL, assert_same_results};
use crate::support::{scratch, succeeds};

/// Returns when the queue is empty.
fn with_slurm(folder: &Path, program: &Path, arguments: &str, out: &str) -> Output {
    let mut command = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(".ci/slurm"));
    command.current_dir(folder).arg(program).args(arguments.split(' ')).args(["--out", out]).output().unwrap()
}

#[test]
#[ignore = "needs Slurm"]
fn a_job_array_gives_the_results_of_one_machine() {
    let folder = scratch();
    let (here, out) = (folder.path(), "Aïda's 50%j $food");
    succeeds(here, &format!("{SMALL} --out whole"));
    let program = here.join("the lab's $thigmo");
    fs::copy(env!("CARGO_BIN_EXE_thigmo"), &program).unwrap();

    let refused = with_slurm(here, &program, &format!("{SMALL} --slurm --sbatch=--partition=none"), out);
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("nvalid partition"));
    succeeds(&here.join(out), "sweep --shard 2/4 --out .");

    let output = with_slurm(here, &program, "sweep --slurm --tasks 4 --sbatch=--time=5", out);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_same_results(&here.join(out), &here.join("whole"));
    let log = |name: &str| fs::read_to_string(here.join(out).join("slurm").join(name));
    for task in [1, 3, 4] {
        assert!(log(&format!("1_{task}.log")).unwrap().contains(&format!("Shard {task}/4: 3 of 3 runs done")));
    }
    assert!(log("1_2.log").is_err(), "a finished shard was submitted");
}

#[test]
fn without_slurm_the_scripts_are_written_and_can_be_run_by_hand() {
    let folder = scratch();
    let here = folder.path();
    let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
    command.current_dir(here).env("PATH", here).args(format!("{SMALL} --slurm --tasks 2 --out out").split(' '));
    let output = command.output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("login node"));
    let run = |script: &str, task: &str| {
        let mut shell = Command::new("sh");
        shell
            .current_dir(here.join("out"))
            .arg(script)
            .env("SLURM_ARRAY_TASK_ID", task)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(run("slurm/array.sh", "1") && !run("slurm/merge.sh", ""));
    assert!(run("slurm/array.sh", "2") && run("slurm/merge.sh", ""));
}
