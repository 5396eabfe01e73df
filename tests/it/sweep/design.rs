//! Which runs a plan makes, and what the tables say of them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use super::{SMALL, assert_same_results, column, rows, summary};
use crate::support::{scratch, succeeds, table};

#[test]
fn each_row_is_the_run_that_its_columns_describe() {
    let folder = scratch();
    let here = folder.path();
    let flags = "--for 30s --mice 8 --set pause_s=0.2";
    let vary = "--vary level=open-field,dead-end --vary preset=paper,wild --vary perception_m=0.1..0.3by0.1";
    succeeds(here, &format!("sweep {vary} --seeds 2 --seed 7 {flags} --keep-files --out out"));
    let rows = rows(&here.join("out"));
    let mut seen = BTreeSet::new();
    for row in &rows {
        let [level, preset, sight, seed] = ["level", "preset", "perception_m", "seed"].map(|name| row.text(name));
        assert!(["0.1", "0.2", "0.3"].contains(&sight) && ["7", "8"].contains(&seed));
        assert!(seen.insert([level, preset, sight, seed]));
        let same = format!("--preset {preset} --set perception_m={sight} --seed {seed} --sample none");
        succeeds(here, &format!("run {level} {flags} {same} --out alone"));
        let events = table(here.join("alone/events.csv"));
        for kind in ["sighting", "sniffing", "mating"] {
            let count = events.iter().filter(|event| event.text("event") == kind).count();
            assert_eq!(row.number(&format!("events_{kind}")), count as f64);
        }
        let kept = here.join("out/runs").join(row.text("run"));
        assert_eq!(summary(&kept)["parameters"], summary(&here.join("alone"))["parameters"]);
        assert!(fs::read(kept.join("events.csv")).unwrap() == fs::read(here.join("alone/events.csv")).unwrap());
    }
    assert_eq!(seen.len(), 2 * 2 * 3 * 2);
    assert!(BTreeSet::from_iter(column(&rows, "events_sniffing")).len() > 3);
}

#[test]
fn a_trait_of_one_species_is_varied_for_it_alone() {
    let folder = scratch();
    let here = folder.path();
    let flags = "--vary black_rat.embryos=3,9 --vary embryos=5 --seeds 1 --for 1s --keep-files";
    succeeds(here, &format!("sweep dead-end {flags} --out out"));
    assert_eq!(column(&rows(&here.join("out")), "black_rat_embryos"), ["3", "9"]);
    let level = fs::read_to_string(here.join("out/runs/2/level.ron")).unwrap();
    let line_of = |species: &str| level.lines().find(|line| line.contains(&format!("name: \"{species}\""))).unwrap();
    assert!(line_of("black_rat").contains("\"embryos\": 9") && line_of("house_mouse").contains("\"embryos\": 5"));
}

#[test]
fn any_number_of_founders_is_let_go_at_the_place_given() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, "sweep enclosure --release 3,0.7 --vary mice=2,6 --seeds 1 --for 1s --sample 1s --out out");
    succeeds(here, "run enclosure --release 3,0.7 --mice 6 --for 1s --sample 1s --out alone");
    assert!(fs::read(here.join("out/runs/2/tracks.csv")).unwrap() == fs::read(here.join("alone/tracks.csv")).unwrap());
}

#[test]
fn a_figure_that_is_switched_off_is_empty_and_not_zero() {
    let folder = scratch();
    succeeds(folder.path(), "sweep open-field --mice 6 --vary contacts=off,on --seeds 1 --for 20s --out out");
    let text = fs::read_to_string(folder.path().join("out/results.csv")).unwrap();
    let names = Vec::from_iter(text.lines().next().unwrap().split(',').filter(|name| name.contains("contacts_")));
    let rows = rows(&folder.path().join("out"));
    assert!(names.iter().all(|name| rows[0].text(name).is_empty()));
    assert!(names.iter().map(|name| rows[1].number(name)).sum::<f64>() > 0.0);
}

#[test]
fn a_hypercube_has_one_point_in_each_slice_of_each_range() {
    let folder = scratch();
    let here = folder.path();
    let vary = "--vary speed_m_s=0.1..0.5 --vary sniff_s=0.01..10log --vary mice=1..20 --vary round_corners=on,off";
    succeeds(here, &format!("sweep open-field {vary} --hypercube 20 --seeds 1 --for 20s --out out"));
    let rows = rows(&here.join("out"));
    assert_eq!(rows.len(), 40);
    let mut orders = BTreeSet::new();
    for half in rows.chunks(20) {
        assert_eq!(BTreeSet::from_iter(column(half, "round_corners")).len(), 1);
        let shares: [(_, fn(f64) -> _); 3] = [
            ("speed_m_s", |speed| (speed - 0.1) / 0.4),
            ("sniff_s", |sniff| (sniff.log10() + 2.0) / 3.0),
            ("mice_at_start", |mice| (mice - 0.5) / 20.0),
        ];
        for (name, share) in shares {
            let mut slices = Vec::from_iter(half.iter().map(|row| (share(row.number(name)) * 20.0).floor() as i32));
            orders.insert(slices.clone());
            slices.sort();
            assert_eq!(slices, Vec::from_iter(0..20), "{name}");
        }
    }
    assert_eq!(orders.len(), 3);

    // With no ties, Spearman's correlation is 1 - 6 sum(d²) / (n³ - n).
    let rank =
        |nth: usize, name| rows[..20].iter().filter(|row| row.number(name) < rows[nth].number(name)).count() as f64;
    let squares: f64 = (0..20).map(|nth| (rank(nth, "speed_m_s") - rank(nth, "mice")).powi(2)).sum();
    let report = fs::read_to_string(here.join("out/report.html")).unwrap();
    let cells = report.split_once("<tr><td>mice</td><td>").unwrap().1;
    let shown: f64 = cells.split(' ').next().unwrap().parse().unwrap();
    assert!((shown - (1.0 - 6.0 * squares / 7980.0)).abs() < 0.001, "{shown}");
}

#[test]
fn means_and_intervals_are_students() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, &format!("{SMALL} --out out"));
    let (rows, means) = (rows(&here.join("out")), table(here.join("out/means.csv")));
    let means = Vec::from_iter(means.iter().filter(|row| row.text("measure") == "events_sniffing"));
    assert_eq!(means.len(), 4);
    assert!(means.iter().any(|row| row.number("sd") > 0.0));
    for (found, runs) in means.into_iter().zip(rows.chunks(3)) {
        let values = Vec::from_iter(runs.iter().map(|run| run.number("events_sniffing")));
        let mean = values.iter().sum::<f64>() / 3.0;
        // From a printed table of t, for 2 degrees of freedom.
        let margin = 4.303 * (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 2.0 / 3.0).sqrt();
        assert_eq!(found.text("speed_m_s"), runs[0].text("speed_m_s"));
        for (name, wanted) in [("n", 3.0), ("mean", mean), ("low_95", mean - margin), ("high_95", mean + margin)] {
            assert!((found.number(name) - wanted).abs() < 1e-5 + 1e-3 * margin, "{name}");
        }
    }
}

#[test]
fn whatever_a_summary_counts_becomes_a_column() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, "sweep dead-end --seeds 2 --for 1s --out out");
    let mut second = summary(&here.join("out/runs/2"));
    second["counts"]["taken"] = json!({"barn owl": 3});
    second["outcomes"] = json!({"lag_s": 1.5, "seed": 4, "by_week": [7, null], "gone": true, "word": "no"});
    fs::write(here.join("out/runs/2/summary.json"), second.to_string()).unwrap();
    succeeds(here, "sweep --merge --out out");
    let rows = rows(&here.join("out"));
    for (name, wanted) in [
        ("taken_barn_owl", ["", "3"]),
        ("lag_s", ["", "1.5"]),
        ("seed", ["1", "2"]),
        ("outcomes_seed", ["", "4"]),
        ("by_week_1", ["", "7"]),
        ("by_week_2", ["", ""]),
        ("gone", ["", "1"]),
    ] {
        assert_eq!(column(&rows, name), wanted, "{name}");
    }
}

#[test]
fn a_plan_however_saved_is_the_same_as_its_flags() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, &format!("{SMALL} --out flags"));
    fs::create_dir(here.join("plans")).unwrap();
    succeeds(here, "import open-field --out plans/open-field.ron");
    let plan = "\u{feff}// Crowding\r\nPlan(\r\n  format: 1, levels: [\"open-field.ron\"], duration: \"40 s\", seeds: 9,\r\n\
                vary: {\"Mice\": [4, 6], \"speed_m_s\": \"0,1; 0,3\"},\r\n)\r\n";
    fs::write(here.join("plans/a.RON"), plan).unwrap();
    succeeds(here, "sweep plans/a.RON --seeds 3 --out file");
    assert_same_results(&here.join("file"), &here.join("flags"));
    succeeds(here, "sweep flags/plan/plan.ron --out again");
    assert_same_results(&here.join("again"), &here.join("flags"));
}

#[test]
fn a_users_words_stay_text() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, "import dead-end --out =a,b&c.ron");
    let plan = r#"Plan(format: 1, name: "<i>Barn</i>", levels: ["=a,b&c.ron", "open-field"], duration: 1, seeds: 1)"#;
    fs::write(here.join("plan.ron"), plan).unwrap();
    succeeds(here, "sweep plan.ron --out out");
    assert_eq!(column(&rows(&here.join("out")), "level"), ["'=a,b&c", "open-field"]);
    let report = fs::read_to_string(here.join("out/report.html")).unwrap();
    assert!(report.contains("&lt;i&gt;Barn") && report.contains("b&amp;c") && !report.contains("b&c"));
}

#[test]
fn a_plan_in_another_folder_finds_every_built_in_level() {
    let folder = scratch();
    std::fs::write(folder.path().join("plan.ron"), "Plan(format: 1, levels: [\"nav-corner\"], duration: 0, seeds: 1)")
        .unwrap();
    assert!(succeeds(folder.path(), "sweep ./plan.ron --out out").contains("1 of 1 runs done"));
}
