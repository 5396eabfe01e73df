//! How long `thigmo record` takes, and whether its memory grows with the video's length. It fails if a target is missed.

use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

const TARGET_S: f64 = 30.0;
/// How much more memory a video ten times as long may take. The frames that wait for the encoder vary by this much.
const TARGET_GROWTH_MB: f64 = 4.0;

struct Cost {
    wall_s: f64,
    /// Known only on Linux.
    peak_mb: Option<f64>,
}

fn peak_mb(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    kilobytes.trim().parse().ok().map(|kilobytes: f64| kilobytes / 1024.0)
}

fn record(flags: &str, file: &str) -> Cost {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let (out, started) = (folder.path().join(file), Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
    command.arg("record").args(flags.split(' ')).arg("--out").arg(&out).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut child, mut peak) = (command.spawn().expect("thigmo starts"), None);
    while child.try_wait().expect("thigmo can be waited for").is_none() {
        peak = peak_mb(child.id()).or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    let cost = Cost { wall_s: started.elapsed().as_secs_f64(), peak_mb: peak };
    let file_mb = out.metadata().expect("thigmo writes the video").len() as f64 / 1e6;
    let memory = peak.map_or("unknown".into(), |peak_mb| format!("{peak_mb:.1} MiB"));
    println!("{flags:46} {file}  {:5.1} s  {file_mb:5.1} MB  peak memory {memory}", cost.wall_s);
    cost
}

fn main() -> ExitCode {
    let minute = record("house --for 60s", "a.mp4");
    record("house --for 60s --follow 1", "a.mp4");
    let mut misses = Vec::from_iter((minute.wall_s > TARGET_S).then(|| format!("a minute took over {TARGET_S} s")));
    for file in ["a.mp4", "a.gif"] {
        let [short, long] =
            ["10min", "100min"].map(|length| record(&format!("house --for {length} --speed 30 --size 640x360"), file));
        if short.peak_mb.zip(long.peak_mb).is_some_and(|(short_mb, long_mb)| long_mb > short_mb + TARGET_GROWTH_MB) {
            misses.push(format!("memory grew with the length of {file}"));
        }
    }
    misses.iter().for_each(|miss| println!("MISSED: {miss}"));
    if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
