//! The shared tracks of real mice, and real exports.

use std::fs;

use super::{Desk, assert_near};
use crate::support::real_data;

pub(super) const CORNERS: &str = "--corners 292,688,901,660,871,73,285,81";

#[test]
#[ignore = "needs the shared data"]
fn six_real_mice_have_their_reference_figures() {
    let animals = Desk::with(&[]).analyse(&format!("{} --level open-field {CORNERS}", real_data("tracks").display()));
    let notes = fs::read_to_string(real_data("tracks/README.md")).unwrap();
    let row = |first: &str| {
        let line = notes.lines().find(|line| line.starts_with(&format!("| {first} |"))).unwrap();
        Vec::from_iter(
            line.split('|').skip(2).map(|cell| cell.trim_matches([' ', '`'])).filter(|cell| !cell.is_empty()),
        )
    };
    assert_eq!((animals.len(), row("mouse").len()), (6, 9));
    let mut worst: f64 = 0.0;
    for animal in &animals {
        for (column, reference) in row("mouse").into_iter().zip(row(animal.text("animal"))) {
            worst = worst.max((animal.number(column) / reference.parse::<f64>().unwrap() - 1.0).abs());
        }
    }
    println!("the largest of 54 differences is {:.2}%", 100.0 * worst);
    assert!(worst < 0.005, "rounding to three figures explains at most 0.5%, and the difference is {worst}");
}

#[test]
#[ignore = "needs the shared data"]
fn real_exports_go_as_far_as_their_own_distance_columns_say() {
    let (desk, file) = (Desk::with(&[]), |name: &str| real_data(&format!("tracks/formats/{name}")));
    let sum = |text: &str, separator: char, column: usize| -> f64 {
        text.lines().filter_map(|line| line.split(separator).nth(column)?.parse::<f64>().ok()).sum()
    };
    let unsmoothed = "--level open-field --skip 0 --jump 1m";
    let animal = |name: &str, flags: &str| desk.analyse(&format!("{} {flags}", file(name).display())).remove(0);

    let distance_px = sum(&fs::read_to_string(file("eztrack.csv")).unwrap(), ',', 11);
    let mouse = animal("eztrack.csv", &format!("{unsmoothed} --step 33.3333ms --pixel-size 0.7mm"));
    assert_near(&mouse, 0.002, &[("distance_m", distance_px * 0.0007), ("duration_s", 299.0 / 30.0)]);

    let text = encoding_rs::UTF_16LE.decode(&fs::read(file("ethovision.txt")).unwrap()).0.into_owned();
    let fish = animal("ethovision.txt", &format!("{unsmoothed} --step 1ms"));
    assert_near(&fish, 0.005, &[("distance_m", sum(&text, ';', 7) / 1000.0)]);

    // Column 52 is the body's centre, and the maze's arms end in tracked corners.
    let text = fs::read_to_string(file("deeplabcut.csv")).unwrap();
    let likelihoods = text.lines().filter_map(|line| line.split(',').nth(54)?.parse::<f64>().ok());
    let likely = likelihoods.filter(|likelihood| *likelihood >= 0.6).count();
    assert_near(&animal("deeplabcut.csv", "--fps 25 --pixel-size 0.5mm"), 0.0, &[("rows", likely as f64)]);
}
