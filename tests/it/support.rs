//! Running the program, and reading what it writes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

/// Runs `thigmo` in `folder`, with no display. Arguments are separated by spaces.
pub fn thigmo(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.args(arguments.split_whitespace()).output().unwrap()
}

/// What it printed, given that it succeeded.
pub fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = thigmo(folder, arguments);
    assert!(output.status.success(), "thigmo {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Its message, given that it refused the input.
pub fn refuses(folder: &Path, arguments: &str) -> String {
    let output = thigmo(folder, arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "thigmo {arguments}: {message}");
    message
}

/// The `--help` of a command, or of the program, with no line wrapped.
pub fn help(command: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_thigmo"));
    let output = program.args(command.split_whitespace()).arg("--help").env("COLUMNS", "1000").output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// The commands that `--help` lists.
pub fn commands() -> &'static [String] {
    static COMMANDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let help = help("");
        let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help").map(String::from).collect()
    });
    &COMMANDS
}

pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

pub fn real_data(file: &str) -> PathBuf {
    let folder = std::env::var_os("THIGMO_DATA")
        .map_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data"), PathBuf::from);
    std::path::absolute(folder.join(file)).unwrap()
}

pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    pub fn place(&self) -> [f64; 2] {
        [self.number("x_m"), self.number("y_m")]
    }
}

pub fn table(file: impl AsRef<Path>) -> Vec<Row> {
    csv::Reader::from_path(file).unwrap().into_deserialize().map(|row| Row(row.unwrap())).collect()
}

/// A seeded generator for property tests (SplitMix64).
pub struct Random(pub u64);

impl Random {
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + self.unit() * (high - low)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.unit() * limit as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// The seeds of a property test. `THIGMO_CASES=20` tries twenty times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("THIGMO_CASES").map_or(1, |factor| factor.parse().unwrap())
}
