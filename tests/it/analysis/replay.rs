//! Real animals in videos.

use image::RgbImage;
use serde_json::Value;

use super::{Desk, circle, frames};
use crate::plan::Place;
use crate::support::{refuses, succeeds};

/// Its clock starts at 100 s, and it is lost between 4 and 8 s after that.
fn desk() -> Desk {
    let track = frames("t,x,y", 25, 10, |_, t_s| match circle(0.12)(t_s) {
        _ if t_s > 4.0 && t_s < 8.0 => String::new(),
        [x, y] => format!("{},{x},{y}", t_s + 100.0),
    });
    Desk::with(&[("a.csv", &track)])
}

/// For each panel of a still, whether a place is under white fur.
fn is_white(desk: &Desk, name: &str, [x, y]: Place) -> Vec<bool> {
    let picture: RgbImage = image::open(desk.file(name)).unwrap().into_rgb8();
    let sidecar: Value = serde_json::from_str(&desk.text(&format!("{name}.thigmo.json"))).unwrap();
    let is_white = |panel: &Value| {
        let [left, bottom, scale] =
            [&panel["origin_px"][0], &panel["origin_px"][1], &panel["px_per_m"]].map(|it| it.as_f64().unwrap());
        picture.get_pixel((left + x * scale) as u32, (bottom - y * scale) as u32).0 == [255; 3]
    };
    sidecar["panels"].as_array().unwrap().iter().map(is_white).collect()
}

#[test]
fn a_real_mouse_is_filmed_where_it_was_and_not_in_a_gap() {
    let desk = desk();
    let film = |flags: &str| succeeds(desk.path(), &format!("record open-field --tracks a.csv --size 640x360 {flags}"));
    film("--from 2s --out beside.png");
    assert_eq!(is_white(&desk, "beside.png", circle(0.12)(2.0)), [true, false]);
    assert_eq!(is_white(&desk, "beside.png", circle(0.12)(3.5)), [false, false]);
    film("--from 9s --together --mice 0 --out together.png");
    assert_eq!(is_white(&desk, "together.png", circle(0.12)(9.0)), [true]);
    film("--from 4.1s --out gap.png");
    assert_eq!(is_white(&desk, "gap.png", circle(0.12)(4.0)), [false, false]);
    assert!(refuses(desk.path(), "record open-field --tracks a.csv --compare paper --out x.png").contains("--compare"));
}

#[test]
fn a_video_with_a_real_mouse_is_remade_without_its_track_file() {
    let desk = desk();
    succeeds(
        desk.path(),
        "record open-field --tracks a.csv --for 1s --fps 5 --size 320x180 --overlay heat --out a.gif",
    );
    std::fs::remove_file(desk.file("a.csv")).unwrap();
    succeeds(desk.path(), "remake a.gif --out b.gif");
    assert!(std::fs::read(desk.file("a.gif")).unwrap() == std::fs::read(desk.file("b.gif")).unwrap());
}
