//! Bad input, limits and accidents, across every reader and every command.

#[cfg(target_os = "linux")]
mod accidents;
mod fixtures;
#[cfg(target_os = "linux")]
mod fuzz_commands;
mod fuzz_readers;
pub mod fuzzer;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod names;
mod overwriting;
mod tables;
mod values;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::{scratch, succeeds};

const LEVEL: &str = include_str!("../../fixtures/format-1/level.ron");
const FIT: &str = include_str!("../../fixtures/format-1/fit.ron");
const PLAN: &str = include_str!("../../fixtures/format-1/plan.ron");

/// Each command that writes, but `fit`, which is slow and has its own test. All can share the folder `out` of a `desk`.
const WRITERS: [&str; 12] = [
    "sweep open-field --seeds 1 --for 1s --out out",
    "run open-field --for 2s --checkpoint 1s --save-run --out out",
    "run open-field --mice 3 --for 2s --tracks parquet --out out",
    "analyse mouse.csv --out out",
    "blind mouse.csv --clips 2 --clip-length 2s --out out",
    "navigate nav-corner --navigator shortest --runs 1 --out out",
    "import house --out out/level.ron",
    "export house --out out/occupancy.png",
    "export house --out out/map.asc",
    "record open-field --size 64x64 --out out/paths.png",
    "record open-field --for 0.2s --size 64x64 --out out/frames",
    "remake still.png --out out/paths.png",
];

/// A folder that holds `mouse.csv`, `still.png` and the level of the fixtures.
fn desk() -> TempDir {
    let folder = folder_with(&[("mouse.csv", mouse(15)), ("level.ron", LEVEL.into())]);
    succeeds(folder.path(), "record open-field --size 64x64 --out still.png");
    folder
}

/// A `t,x,y` table of a mouse that circles in the open field, with ten rows a second.
fn mouse(seconds: u32) -> String {
    let row = |t_s: f64| format!("{t_s},{:.4},{:.4}\n", 0.2 + 0.1 * t_s.cos(), 0.2 + 0.1 * t_s.sin());
    (0..=10 * seconds).fold("t,x,y\n".into(), |text, frame| text + &row(f64::from(frame) / 10.0))
}

fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = scratch();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
}

/// Every file under a folder, with its bytes.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = |path: PathBuf| fs::read(&path).map_or(files_in(&path), |bytes| BTreeMap::from([(path, bytes)]));
    paths.flat_map(files).collect()
}

/// Runs `thigmo` after some commands of the shell, such as `ulimit`.
fn thigmo_after(prelude: &str, folder: &Path, arguments: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -c 0; {prelude}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_thigmo")]);
    shell.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    shell.args(arguments.split_whitespace()).output().unwrap()
}

/// With 1 GB of memory. The cap on processor time only ends a hang.
fn thigmo_capped(folder: &Path, arguments: &str) -> Output {
    // The C library reserves address space for each thread, which on many cores would alone pass the cap.
    thigmo_after("export MALLOC_ARENA_MAX=2; ulimit -v 1048576; ulimit -t 60", folder, arguments)
}

fn message(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}
