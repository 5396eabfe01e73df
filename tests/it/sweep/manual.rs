//! The examples in `docs/experiments.md`, run as they stand.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::rows;
use crate::support::{scratch, succeeds, table};

const MANUAL: &str = include_str!("../../../docs/experiments.md");

fn blocks(language: &str) -> Vec<&'static str> {
    MANUAL
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn printed_by(folder: &Path, program: &str, language: &str) -> String {
    fs::write(folder.join("example"), blocks(language).concat()).unwrap();
    let output = Command::new(program).current_dir(folder).arg("example").output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs R, and Python with pandas and pyarrow"]
fn the_manuals_examples_run_and_read_the_right_numbers() {
    let folder = scratch();
    let here = folder.path();
    fs::write(here.join("plan.ron"), blocks("ron")[0]).unwrap();
    for line in blocks("sh").concat().lines().filter(|line| !line.contains("--slurm")) {
        succeeds(here, line.split('#').next().unwrap().strip_prefix("thigmo ").unwrap());
    }
    let runs = rows(&here.join("sight"));
    let means = Vec::from_iter(
        runs.chunk_by(|a, b| a.text("point") == b.text("point"))
            .map(|runs| runs.iter().map(|run| run.number("events_sighting")).sum::<f64>() / runs.len() as f64),
    );
    assert!(means.len() == 3 && means[0] != means[2]);
    succeeds(here, "run enclosure --out plain");
    let samples = table(here.join("plain/tracks.csv")).len() as f64;
    for (program, language) in [("Rscript", "r"), ("python3", "python")] {
        let printed = printed_by(here, program, language);
        let numbers = Vec::from_iter(printed.split_whitespace().filter_map(|word| word.parse::<f64>().ok()));
        for wanted in means.iter().chain([&samples]) {
            assert!(numbers.iter().any(|number| (number - wanted).abs() < 1e-4), "{wanted} is not in: {printed}");
        }
    }
}
