//! `thigmo fit`

use std::fs;
use std::path::Path;

use super::{open_field, track};
use crate::plan::Place;
use crate::support::{refuses, scratch, succeeds};

fn write_track(folder: &Path, name: &str, step_s: f64, places: &[Place]) -> String {
    let rows = places.iter().enumerate().map(|(row, [x, y])| format!("{:.2},{x:.4},{y:.4}\n", row as f64 * step_s));
    fs::write(folder.join(name), format!("t,x,y\n{}", String::from_iter(rows))).unwrap();
    name.into()
}

/// The value that a fitted file gives a parameter.
fn fitted(file: &str, name: &str) -> f64 {
    let value = file.split_once(&format!("\"{name}\": ")).unwrap().1.split_once(',').unwrap().0;
    value.trim_matches(['"', 's']).parse().unwrap()
}

/// Each is far from where the search starts, and has the share by which its estimate may miss.
const TRUTH: [(&str, f64, f64); 14] = [
    ("speed_m_s", 0.18, 0.15),
    ("wall_gap_m", 0.032, 0.1),
    ("look_ahead_s", 0.45, 0.35),
    ("wobble_deg", 11.0, 0.25),
    ("dart_s", 2.4, 0.15),
    ("speed_up_s", 0.28, 0.25),
    ("pause_s", 0.9, 0.25),
    ("shuffle_share", 0.3, 0.45),
    ("corner_stop_share", 0.55, 0.2),
    ("corner_s", 3.0, 0.35),
    ("turn_back_share", 0.25, 0.45),
    ("excursions_per_min", 9.0, 0.35),
    ("novelty_speed", 0.7, 0.3),
    ("sway_m", 0.002, 0.25),
];

#[test]
#[ignore = "takes a minute"]
fn a_fit_recovers_the_parameters_of_simulated_mice() {
    let folder = scratch();
    let settings = String::from_iter(TRUTH.map(|(name, value, _)| format!(" --set {name}={value}")));
    for seed in 1..=12 {
        let run = format!("run open-field --preset lab --for 5min --seed {seed} --out {seed}");
        succeeds(folder.path(), &format!("{run}{settings} --set speed_spread=0.1 --set novelty_spread=0.2"));
    }
    succeeds(folder.path(), "fit 1 2 3 4 5 6 7 8 9 10 11 12 --level open-field --out fitted.ron");
    let file = fs::read_to_string(folder.path().join("fitted.ron")).unwrap();
    let missed = TRUTH.into_iter().filter(|&(name, truth, leeway)| {
        println!("| `{name}` | {truth} | {} |", fitted(&file, name));
        (fitted(&file, name) / truth - 1.0).abs() > leeway
    });
    println!("{file}");
    assert_eq!(Vec::from_iter(missed), []);
    assert!((0.05..0.16).contains(&fitted(&file, "speed_spread")));
}

#[test]
fn a_fit_is_tested_on_an_animal_that_it_has_not_seen_and_can_be_run() {
    let folder = scratch();
    let mouse = |name: &str, speed_m_s: f64, duration_s: f64| {
        let level = open_field("lab", &format!("speed_m_s={speed_m_s} speed_spread=0"), name.as_bytes()[0].into());
        write_track(folder.path(), &format!("{name}.csv"), 0.2, &track(&level, duration_s))
    };
    let files = [mouse("a", 0.13, 62.0), mouse("b", 0.13, 62.0), mouse("racer", 0.5, 62.0), mouse("d", 0.13, 20.0)];
    fs::write(folder.path().join("fitted.ron"), "earlier").unwrap();
    let report = succeeds(folder.path(), &format!("fit {} --level open-field --out fitted.ron", files.join(" ")));
    assert!(report.contains("Animals kept out (racer)") && report.contains("All animals (a, b, racer)"), "{report}");
    let speeds = report.lines().filter(|line| line.trim_start().starts_with("speed_m_s"));
    let model_m_s = Vec::from_iter(speeds.map(|line| line.split_whitespace().nth(2).unwrap().parse::<f64>().unwrap()));
    let slow_m_s = super::length_m(&track(&open_field("lab", "speed_m_s=0.13 speed_spread=0", 97), 62.0)) / 62.0;
    // The first fit knows only the slow mice.
    assert!((model_m_s[0] / slow_m_s - 1.0).abs() < 0.25 && model_m_s[1] > 1.2 * model_m_s[0], "{report}");
    assert_eq!(fs::read_to_string(folder.path().join("fitted-earlier-1.ron")).unwrap(), "earlier");
    succeeds(folder.path(), "run house --params fitted.ron --for 5s --out trial");
}

#[test]
fn tracks_that_cannot_be_fitted_are_refused_with_the_cause() {
    let folder = scratch();
    let places = track(&open_field("lab", "", 1), 100.0);
    for (step_s, places, flags, expected) in [
        (0.2, &places[..100], "", "no animal is tracked for 1min"),
        (2.0, &places[..], "", "has a row only every 2.00s"),
        (0.2, &[[0.1, 0.1]; 500][..], "", "hardly moves"),
        (0.2, &places[..], "--step 5s", "needs a --step from"),
    ] {
        write_track(folder.path(), "a.csv", step_s, places);
        let message = refuses(folder.path(), &format!("fit a.csv --level open-field --out fitted.ron {flags}"));
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "nothing should be left behind");
}
