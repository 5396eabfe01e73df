//! Timing one `thigmo run`, as a user would start it.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Run {
    pub agent_steps: f64,
    /// The steps, and writing their events.
    pub stepping_s: f64,
    pub whole_s: f64,
    /// In millions of bytes.
    pub peak_mb: Option<f64>,
}

fn peak_mb(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    kib.trim().parse().ok().map(|kib: f64| kib * 1024.0 / 1e6)
}

impl Run {
    /// `flags` are separated by spaces. No tracks are written.
    pub fn of(map: &Path, flags: &str) -> Outcome<Self> {
        let (out, began) = (tempfile::tempdir()?, Instant::now());
        let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
        command.arg("run").arg(map).args(flags.split(' ')).args(["--sample", "none", "--out"]).arg(out.path());
        let (mut child, mut peak) = (command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?, None);
        while child.try_wait()?.is_none() {
            peak = peak_mb(child.id()).or(peak);
            std::thread::sleep(Duration::from_millis(20));
        }
        let (whole_s, output) = (began.elapsed().as_secs_f64(), child.wait_with_output()?);
        if !output.status.success() {
            return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        let summary: serde_json::Value = serde_json::from_slice(&fs::read(out.path().join("summary.json"))?)?;
        let figure = |name: &str| summary[name].as_f64().ok_or("the summary lacks a figure");
        Ok(Self { agent_steps: figure("agent_steps")?, stepping_s: figure("wall_time_s")?, whole_s, peak_mb: peak })
    }
}
