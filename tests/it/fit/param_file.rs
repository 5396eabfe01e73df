//! `--params`, and the `lab` preset that is such a file.

use std::fs;
use std::path::Path;

use crate::support::{refuses, scratch, succeeds};

const FILE: &str =
    "Parameters(\n    format: 1,\n    params: {\n        \"speed_m_s\": 0.4,\n        \"dart_s\": \"3s\",\n    },\n)\n";

fn parameters(folder: &Path, arguments: &str) -> serde_json::Value {
    succeeds(folder, &format!("run {arguments} --for 1s --out trial"));
    let summary: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("trial/summary.json")).unwrap()).unwrap();
    summary["parameters"].clone()
}

#[test]
fn the_lab_preset_is_wild_under_the_fitted_file() {
    let folder = scratch();
    fs::write(folder.path().join("fitted.ron"), include_str!("../../../assets/lab.ron")).unwrap();
    let [lab, fitted, wild] = ["--preset lab", "--params fitted.ron", ""]
        .map(|flags| parameters(folder.path(), &format!("open-field {flags}")));
    assert!(lab == fitted && lab != wild);
}

#[test]
fn a_parameter_file_counts_for_more_than_the_preset_and_for_less_than_set() {
    let folder = scratch();
    fs::write(folder.path().join("p.ron"), format!("\u{feff}{}", FILE.replace('\n', "\r\n"))).unwrap();
    let values = parameters(folder.path(), "open-field --set dart_s=5 --params p.ron --preset paper");
    assert_eq!(["speed_m_s", "dart_s", "pause_s"].map(|name| values[name].as_f64().unwrap()), [0.4, 5.0, 0.0]);
}

#[test]
fn a_change_of_preset_keeps_a_value_of_the_level_on_which_the_two_presets_agree() {
    let folder = scratch();
    let level = "Level(cell_m: 1, map: [\"..\"], params: {\"speed_m_s\": 0.7})";
    fs::write(folder.path().join("own.ron"), level).unwrap();
    assert_eq!(parameters(folder.path(), "own.ron --preset paper")["speed_m_s"], 0.7);
    assert_ne!(parameters(folder.path(), "own.ron --preset lab")["speed_m_s"], 0.7);
}

#[test]
fn a_bad_parameter_file_is_refused_with_its_line_and_cause() {
    let folder = scratch();
    for (from, to, expected) in [
        ("format: 1,", "format: 2, more: [],", "p.ron:2: this file has format 2"),
        ("    format: 1,\n", "", "`format` is missing"),
        ("speed_m_s", "sped_m_s", "p.ron:4: there is no parameter `sped_m_s`; did you mean `speed_m_s`?"),
        ("0.4", "40", "p.ron:4: `speed_m_s` cannot be `40`"),
        ("0.4", "0,4", "p.ron:4: syntax error: this line has a decimal comma"),
        ("\"dart_s\": \"3s\"", "\"speed_m_s\": 1", "p.ron:5: `speed_m_s` is set twice"),
        ("Parameters", "Level", "this is a level"),
        (FILE, "", "the file is empty"),
    ] {
        fs::write(folder.path().join("p.ron"), FILE.replace(from, to)).unwrap();
        let message = refuses(folder.path(), "run open-field --params p.ron --out trial");
        assert!(message.contains(expected), "{message}");
    }
    assert!(
        refuses(folder.path(), "record open-field --params none.ron --out a.png").contains("none.ron: cannot read")
    );
}
