//! Floor plans as pictures.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use rand::RngExt;
use thigmo::internal::{Point, import, load_picture};

use super::{Folder, assert_middle_is_sealed, dice, letters, options, walls};

const WALLS: [&str; 3] = ["####", "#...", "##.#"];

fn is_wall(x: u32, y: u32) -> bool {
    WALLS[y as usize].as_bytes()[x as usize] == b'#'
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    encoded(picture, ImageFormat::Png)
}

fn greys(wall: u8, floor: u8) -> GrayImage {
    GrayImage::from_fn(4, 3, |x, y| Luma([if is_wall(x, y) { wall } else { floor }]))
}

/// A PNG with two colours in a palette, of which the second is transparent. The `image` crate writes no such file.
fn palette_png(width: u32, height: u32, rows: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, rows).unwrap();
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 3, 0, 0, 0]].concat();
    let chunks = [
        ("IHDR", header),
        ("PLTE", vec![0; 6]),
        ("tRNS", vec![255, 0]),
        ("IDAT", packed.finish().unwrap()),
        ("IEND", vec![]),
    ];
    let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in chunks {
        let (body, mut check) = ([name.as_bytes(), &data].concat(), flate2::Crc::new());
        check.update(&body);
        bytes.extend([&(data.len() as u32).to_be_bytes()[..], &body, &check.sum().to_be_bytes()].concat());
    }
    bytes
}

pub(super) fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let deep = |floor: u16| ImageBuffer::from_fn(4, 3, |x, y| Luma([if is_wall(x, y) { 0 } else { floor }]));
    let indices =
        WALLS.iter().flat_map(|row| [0].into_iter().chain(row.bytes().map(|letter| u8::from(letter != b'#'))));
    vec![
        ("grey.png", png(greys(30, 240))),
        ("deep.png", png(deep(60_000))),
        ("mask.png", png(deep(1))),
        ("clear.png", png(RgbaImage::from_fn(4, 3, |x, y| Rgba([0, 0, 0, if is_wall(x, y) { 255 } else { 0 }])))),
        ("palette.png", palette_png(4, 3, &indices.collect::<Vec<_>>())),
        ("photo.JPG", encoded(greys(0, 255), ImageFormat::Jpeg)),
        ("binary.pgm", [b"P5 4 3 255\n", &greys(0, 255).into_raw()[..]].concat()),
        ("plain.pgm", b"P2\n# a plan\n4 3\n15\n0 0 0 0\n0 15 15 15\n0 0 15 0\n".into()),
        ("misnamed.jpg", png(greys(0, 255))),
    ]
}

#[test]
fn dark_is_wall_in_every_kind_of_picture() {
    for (name, bytes) in samples() {
        assert_eq!(walls(&Folder::with(name, bytes).import(&format!("{name} --cell 0.1"))), WALLS, "{name}");
    }
}

#[test]
fn a_photograph_is_turned_as_its_camera_noted() {
    let sideways = encoded(image::imageops::rotate270(&greys(0, 255)), ImageFormat::Jpeg);
    let turn_clockwise = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let folder = Folder::with("p.jpg", [&sideways[..2], turn_clockwise, &sideways[2..]].concat());
    assert_eq!(walls(&folder.import("p.jpg --cell 1")), WALLS);
    assert_eq!(load_picture(&folder.path("p.jpg")).unwrap().dimensions(), (4, 3));
}

#[test]
fn a_picture_needs_a_scale_and_takes_it_in_three_ways() {
    let folder = Folder::with("p.png", png(greys(0, 255)));
    folder.refuses("p.png", &["p.png", "--width", "--cell", "--scale"]);
    for scale in ["--cell 0.5", "--width 2", "--scale 0,0,3,4=2.5", "--width 2 --cell 0.25"] {
        assert_eq!(folder.import(&format!("p.png {scale}")).map().size_m(), Point::new(2.0, 1.5), "{scale}");
    }
}

#[test]
fn pixels_finer_than_a_centimetre_are_merged() {
    let folder = Folder::with("p.png", png(GrayImage::from_fn(400, 400, |x, _| Luma([if x == 0 { 0 } else { 255 }]))));
    let level = folder.import("p.png --width 0.4");
    assert_eq!((level.map().cell_m(), &walls(&level)[0][..3]), (0.01, "#.."));
}

#[test]
fn the_threshold_and_invert_choose_the_walls() {
    let folder = Folder::with("pale.png", png(greys(170, 250))).and("negative.png", png(greys(255, 0)));
    folder.refuses("pale.png --cell 1", &["no pixel is a wall", "--threshold", "#aaaaaa: 8"]);
    for flags in
        ["pale.png --threshold 0.8", "pale.png --threshold 80%", "pale.png --threshold 200", "negative.png --invert"]
    {
        assert_eq!(walls(&folder.import(&format!("{flags} --cell 1"))), WALLS, "{flags}");
    }
}

#[test]
fn named_colours_become_terrains_even_in_a_jpeg() {
    let stripes = [[0, 0, 0], [255, 255, 255], [0, 128, 0], [255, 0, 0]];
    let mut dice = dice(1);
    let mut speckle = |value: u8| value.saturating_add_signed(dice.random_range(-9..9));
    let flat = RgbImage::from_fn(64, 16, |x, _| Rgb(stripes[x as usize / 16]));
    let noisy = RgbImage::from_fn(64, 16, |x, y| Rgb(flat[(x, y)].0.map(&mut speckle)));
    let folder = Folder::with("p.png", png(flat)).and("p.jpg", encoded(noisy, ImageFormat::Jpeg));
    for file in ["p.png", "p.jpg"] {
        let middles = |flags: &str| -> String {
            letters(&folder.import(&format!("{file} --cell 1 {flags}")))[8].chars().skip(8).step_by(16).collect()
        };
        assert_eq!(middles("--terrain #008000=cover --terrain #FF0000=furniture"), "#.cf");
        assert_eq!(middles("--terrain #ff0000=wall --terrain background=room"), "rrr#");
    }
}

#[test]
fn a_colour_takes_its_smoothed_edge_but_not_grey_or_a_like_colour_beside_it() {
    let (green, edge, other) = ([60, 110, 80], [109, 146, 124], [50, 120, 60]);
    let stripes = [green, green, green, edge, [255; 3], [100; 3], other, other, other];
    let folder = Folder::with("p.png", png(RgbImage::from_fn(9, 3, |x, _| Rgb(stripes[x as usize]))));
    assert_eq!(letters(&folder.import("p.png --cell 1 --terrain #3c6e50=cover"))[0], "cccc.####");
}

#[test]
fn a_drawn_wall_of_any_angle_and_thickness_stays_watertight_in_any_cells() {
    let (mut dice, folder) = (dice(2), Folder::new());
    for _ in 0..100 {
        let turn = Point::from_angle(dice.random_range(0.0..1.6));
        let (thickness_px, cell_m) = (dice.random_range(0.7_f64..3.0), dice.random_range(0.03..0.9));
        // A turned square, smoothed as a drawing program would: each pixel is as dark as the line covers it.
        let plan = GrayImage::from_fn(120, 120, |x, y| {
            let covers = |n: &u32| {
                let at = Point::new(f64::from(x * 6 + n % 6) + 0.5, f64::from(y * 6 + n / 6) + 0.5) / 6.0;
                (turn.rotate(at - 60.0).abs().max_element() - 30.0).abs() < thickness_px / 2.0
            };
            Luma([255 - ((0..36).filter(covers).count() * 255 / 36) as u8])
        });
        std::fs::write(folder.path("p.png"), png(plan)).unwrap();
        let (level, _) = import(&folder.path("p.png"), &options(&format!("--width 12 --cell {cell_m}"))).unwrap();
        assert_middle_is_sealed(level.map(), &format!("{turn}, {thickness_px} px, cells of {cell_m} m"));
    }
}

#[test]
fn a_grey_floor_beside_a_wall_is_not_wall() {
    let plan = GrayImage::from_fn(12, 12, |x, _| Luma([[0, 160, 160, 160, 160, 160, 255][x.min(6) as usize]]));
    assert_eq!(walls(&Folder::with("p.png", png(plan)).import("p.png --cell 1")), ["#..........."; 12]);
}

#[test]
fn a_huge_or_damaged_picture_is_refused() {
    Folder::with("p.png", palette_png(60_000, 60_000, &[0; 9])).refuses("p.png --cell 1", &["60000 x 60000", "limit"]);
    Folder::with("p.pgm", "P5 2000000000 2000000000 255\n").refuses("p.pgm --cell 1", &["p.pgm", "limit"]);
    Folder::with("p.png", &png(greys(0, 255))[..50]).refuses("p.png --cell 1", &["p.png", "cannot be read"]);
    Folder::with("p.png", "a web page").refuses("p.png --cell 1", &["not a PNG"]);
}
