//! Plans that cannot be run, or not there.

use std::fs;

use super::SMALL;
use crate::support::{refuses, scratch, succeeds};

#[test]
fn a_changed_plan_is_refused_in_an_old_folder() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, "import open-field --out open-field.ron");
    let sweep = SMALL.replace("open-field", "open-field.ron");
    succeeds(here, &format!("{sweep} --out out"));
    let before = fs::read(here.join("out/results.csv")).unwrap();
    for (from, to, words) in [
        ("--seeds 3", "--seeds 4", "seeds: 3"),
        ("40s", "41s", "duration: \"40s\""),
        ("0.1,0.3", "0.3,0.1", "0.1, 0.3"),
        ("40s", "40s --seed 2", "first_seed: 1"),
        ("40s", "40s --set pause_s=1", "set: {}"),
        ("40s", "40s --sample 1s", "sample"),
        ("open-field.ron", "maze", "open-field"),
    ] {
        let message = refuses(here, &format!("{} --out out", sweep.replace(from, to)));
        assert!(message.contains("plan has changed") && message.contains(words), "{message}");
    }
    assert!(refuses(here, "sweep --seeds 5 --out out").contains("seeds: 3"));
    succeeds(here, "sweep dead-end --seeds 1 --for 1s --out other");
    assert!(refuses(here, "sweep --merge other --out out").contains("its plan is another"));
    succeeds(here, "import open-field --set pause_s=3 --out open-field.ron");
    assert!(refuses(here, &format!("{sweep} --out out")).contains("another version of the level"));
    assert_eq!(fs::read(here.join("out/results.csv")).unwrap(), before);
}

#[test]
fn other_results_are_not_written_over() {
    let folder = scratch();
    let here = folder.path();
    fs::write(here.join("results.csv"), "field notes").unwrap();
    assert!(refuses(here, &format!("{SMALL} --out .")).contains("results.csv"));
    assert!(refuses(here, &format!("{SMALL} --out results.csv")).contains("another folder"));
    assert_eq!(fs::read_to_string(here.join("results.csv")).unwrap(), "field notes");
}

#[test]
fn bad_flags_are_refused_before_anything_is_written() {
    let folder = scratch();
    for (flags, words) in [
        ("", "no sweep has been begun"),
        ("--merge", "no sweep has been begun"),
        ("--vary sped_m_s=1,2", "did you mean `speed_m_s`"),
        ("--vary speed_m_s", "has no `=`"),
        ("--vary speed_m_s=", "0 values"),
        ("--vary speed_m_s=1,99", "cannot be `99`"),
        ("--vary perception_m=0,5,1,5", "5 twice"),
        ("--vary speed_m_s=0.1..0.4", "no step"),
        ("--vary speed_m_s=0.4..0.1by0.1", "smaller end first"),
        ("--vary speed_m_s=0.1..0.4by0", "above 0"),
        ("--vary speed_m_s=0.1..0.4by1e-12", "longer step"),
        ("--vary perception_m=0..4log --hypercube 5", "above 0"),
        ("--vary preset=wild..paper", "list its values"),
        ("--vary mice=1.5", "whole number"),
        ("--vary mice=2,4 --hypercube 5", "no range"),
        ("--vary mice=2..4 --hypercube 0", "at least 2"),
        ("--vary mice=2,4 --mice 3", "twice"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary owl.embryos=1,2", "no species `owl`"),
        ("--vary level=maze,maze", "two levels"),
        ("--vary level=", "no level"),
        ("house --vary level=maze", "none before"),
        ("--vary mice=1..9000by1 --vary dart_s=1..600by1", "past the limit"),
        ("--seeds 2 --seed 18446744073709551615", "too large"),
        ("--seeds 0", "at least 1"),
        ("--seeds 1 --tracks parquet", "`sample`"),
        ("--seeds 1 --shard 0/4", "count from 1"),
        ("--seeds 1 --shard 1/2 --merge", "cannot be used with"),
    ] {
        let message = refuses(folder.path(), &format!("sweep {flags} --out out"));
        assert!(message.contains(words), "{flags}: {message}");
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn a_fault_in_a_plan_is_told_with_its_line() {
    let folder = scratch();
    let plan = "Plan(\n format: 1,\n levels: [\"maze\"],\n duration: \"1s\",\n vary: {\n \"pause_s\": [1, 2],\n },\n)";
    for (from, to, line, words) in [
        ("format: 1", "format: 2, novelty: 3", 2, "update thigmo"),
        ("format: 1", "format: 1, model: 0", 2, "version 0 of the model"),
        ("maze", "mazes", 3, "did you mean `maze`"),
        ("maze", "gone.ron", 3, "gone.ron"),
        ("duration", "duraton", 4, "did you mean `duration`"),
        ("1s", "1 fortnight", 4, "not a duration"),
        ("vary: {", "set: (pause_s: 1), vary: {", 5, "braces"),
        ("pause_s", "paws", 6, "no parameter"),
        ("[1, 2]", "[0,5, 1,5]", 6, "decimal"),
        ("[1, 2]", "[1, -2]", 6, "cannot be `-2`"),
        ("[1, 2]", "[1], \"pause_s\": [2]", 6, "twice"),
    ] {
        fs::write(folder.path().join("plan.ron"), plan.replace(from, to)).unwrap();
        let message = refuses(folder.path(), "sweep plan.ron --out out");
        assert!(message.contains(&format!("plan.ron:{line}: ")) && message.contains(words), "{to}: {message}");
    }
}
