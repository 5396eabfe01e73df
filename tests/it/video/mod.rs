//! Videos and pictures, read back with decoders that share no code with the writers.

mod files;
mod filming;
mod mp4;
mod pictures;
mod refusals;
mod village;

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};
use serde_json::Value;

use crate::support::Row;

/// A small, quick video.
const TINY: &str = "--size 160x120 --fps 10";
/// A bare pen of 3 m by 2 m, with one male.
const PEN: &str =
    r#"Level(format: 1, name: "Pen", cell_m: 1.0, map: ["...", "..."], things: [Mouse(at: (1.0, 0.5), sex: Male)])"#;

fn pen() -> tempfile::TempDir {
    let folder = crate::support::scratch();
    fs::write(folder.path().join("pen.ron"), PEN).unwrap();
    folder
}

/// Every name in a folder, hidden ones too, in order.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn picture(file: impl AsRef<Path>) -> RgbImage {
    image::open(file).unwrap().into_rgb8()
}

fn pictures(folder: &Path) -> Vec<RgbImage> {
    names(folder).iter().map(|name| picture(folder.join(name))).collect()
}

fn sidecar(folder: &Path, export: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.join(format!("{export}.thigmo.json"))).unwrap()).unwrap()
}

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap())
}

/// By the manual's formula, from one of a sidecar's panels.
fn pixel_of(panel: &Value, [x_m, y_m]: [f64; 2]) -> [f64; 2] {
    let ([left, bottom], px_per_m) = (numbers(&panel["origin_px"]), panel["px_per_m"].as_f64().unwrap());
    [left + x_m * px_per_m, bottom - y_m * px_per_m]
}

fn is_male_coat(Rgb([r, _, b]): Rgb<u8>) -> bool {
    i32::from(b) - i32::from(r) > 60
}

fn is_female_coat(Rgb([r, _, b]): Rgb<u8>) -> bool {
    i32::from(r) - i32::from(b) > 150
}

/// The middle of the pixels of some colour within an area (left, top, width, height), if there are any.
fn middle_of(picture: &RgbImage, [left, top, width, height]: [f64; 4], test: fn(Rgb<u8>) -> bool) -> Option<[f64; 2]> {
    let places: Vec<[f64; 2]> = picture
        .enumerate_pixels()
        .filter(|(.., colour)| test(**colour))
        .map(|(x, y, _)| [f64::from(x) + 0.5, f64::from(y) + 0.5])
        .filter(|[x, y]| (left..left + width).contains(x) && (top..top + height).contains(y))
        .collect();
    let mean = |axis: usize| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64;
    (!places.is_empty()).then(|| [mean(0), mean(1)])
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Frames and rows go in step. The only male in each frame must be within 2 px of the place in its row.
fn assert_male_follows(frames: &[RgbImage], panel: &Value, rows: &[Row]) {
    assert!(frames.len() <= rows.len() && !frames.is_empty());
    for (frame, row) in frames.iter().zip(rows) {
        let seen = middle_of(frame, numbers(&panel["area_px"]), is_male_coat).expect("a male is in the picture");
        let miss_px = distance(seen, pixel_of(panel, row.place()));
        assert!(miss_px <= 2.0, "{miss_px} px out at {} s", row.text("t_s"));
    }
    let [first, last] = [0, frames.len() - 1].map(|index| pixel_of(panel, rows[index].place()));
    assert!(distance(first, last) > 20.0, "he must move for this to show anything");
}
