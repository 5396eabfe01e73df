//! Stills, figures and GIFs.

use std::fs;

use image::Rgb;

use super::{PEN, numbers, pen, picture, pictures, pixel_of, sidecar};
use crate::support::{scratch, succeeds};

/// The words of an SVG file, as they are written in it.
fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>')).map(|(_, text)| text).collect()
}

#[test]
fn the_sidecar_says_where_each_cell_is_painted() {
    let folder = scratch();
    let rows = ["#...", "..#.", ".##."];
    fs::write(folder.path().join("a.ron"), format!("Level(format: 1, name: \"A\", cell_m: 0.5, map: {rows:?})"))
        .unwrap();
    for view in ["", "--view 0.25,0.1,1.7,1.3"] {
        succeeds(folder.path(), &format!("record a.ron --size 333x301 {view} --out a.png"));
        let (picture, sidecar) = (picture(folder.path().join("a.png")), sidecar(folder.path(), "a.png"));
        let is_dark = |[x, y]: [f64; 2]| picture[(x as u32, y as u32)][0] < 100;
        // Just inside each of the four cells that meet at every inner corner.
        for (column, row) in (1..4).flat_map(|column| (1..3).map(move |row| (column, row))) {
            let [x, y] = pixel_of(&sidecar["panels"][0], [0.5 * column as f64, 1.5 - 0.5 * row as f64]);
            for (west, north) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let is_wall = rows[row - north].as_bytes()[column - west] == b'#';
                assert_eq!(is_dark([x + 1.0 - 2.0 * west as f64, y + 1.0 - 2.0 * north as f64]), is_wall, "{view}");
            }
        }
    }
}

#[test]
fn a_wall_thinner_than_a_pixel_still_shows() {
    let folder = scratch();
    let row: String = (0..900).map(|column| if column % 97 == 50 { '#' } else { '.' }).collect();
    let level = format!("Level(format: 1, name: \"A\", cell_m: 0.01, map: {:?})", vec![row; 300]);
    fs::write(folder.path().join("a.ron"), level).unwrap();
    succeeds(folder.path(), "record a.ron --size 320x240 --out a.png");
    let (picture, sidecar) = (picture(folder.path().join("a.png")), sidecar(folder.path(), "a.png"));
    for column in (50..900).step_by(97) {
        let [x, y] = pixel_of(&sidecar["panels"][0], [0.01 * (f64::from(column) + 0.5), 1.5]).map(|px| px as u32);
        assert!(picture[(x, y)][0] + 20 < picture[(x + 3, y)][0], "column {column}");
    }
}

#[test]
fn the_figure_of_a_mating_has_four_panels_in_the_order_of_the_paper() {
    let folder = scratch();
    succeeds(folder.path(), "record enclosure --preset paper --around mating --out a.svg");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let mut texts = texts(&svg).into_iter();
    for words in ["a)", "follow the walls", "b)", "approach", "c)", "They mate", "d)", "back to the walls"] {
        assert!(texts.any(|text| text.contains(words)), "{words}");
    }
    assert_eq!(sidecar(folder.path(), "a.svg")["panels"].as_array().unwrap().len(), 4);
}

#[test]
fn svg_text_is_escaped() {
    let folder = pen();
    succeeds(folder.path(), "record pen.ron --title <b>R&D\u{1}</b> --out a.svg");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(texts(&svg).contains(&"&lt;b&gt;R&amp;D &lt;/b&gt;"), "{svg}");
}

#[test]
fn an_accent_is_drawn_however_it_was_typed() {
    let folder = scratch();
    let [bare, acute, apart, grave] = ["Senegal", "S\u{e9}negal", "Se\u{301}negal", "S\u{e8}negal"].map(|name| {
        fs::write(folder.path().join("a.ron"), PEN.replace("Pen", name)).unwrap();
        succeeds(folder.path(), "record a.ron --size 400x300 --out a.png");
        picture(folder.path().join("a.png"))
    });
    assert!(acute == apart && acute != bare && acute != grave);
}

#[test]
fn nothing_is_drawn_on_a_map_but_what_is_in_it() {
    let folder = pen();
    succeeds(folder.path(), "record pen.ron --mice 0 --view 1,0.8,0.5,0.3 --for 0.1s --size 200x150 --out frames");
    let [left, top, width, height] =
        numbers(&sidecar(folder.path(), "frames")["panels"][0]["area_px"]).map(|px| px as u32);
    let frame = &pictures(&folder.path().join("frames"))[0];
    let ground: Rgb<u8> = frame[(left, top)];
    assert!((top..top + height).all(|y| (left..left + width).all(|x| frame[(x, y)] == ground)));
    assert!(frame[(left, top - 1)] != ground && frame[(left, top + height)] != ground);
}

#[test]
fn a_gif_shows_the_painted_frames_for_exactly_their_time() {
    let folder = scratch();
    for out in ["a.gif", "frames"] {
        succeeds(folder.path(), &format!("record house --for 6s --speed 3 --fps 15 --size 301x201 --out {out}"));
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = options.read_info(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let (mut screen, mut hundredths) = (image::RgbaImage::new(301, 201), 0);
    for painted in pictures(&folder.path().join("frames")) {
        let frame = gif.read_next_frame().unwrap().unwrap();
        let patch = image::RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        image::imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
        hundredths += frame.delay;
        let errors =
            screen.pixels().zip(painted.pixels()).map(|(a, b)| (0..3).map(|k| a[k].abs_diff(b[k])).max().unwrap());
        let errors: Vec<u8> = errors.collect();
        assert!(errors.iter().all(|error| *error < 48), "{:?}", errors.iter().max());
        assert!(errors.iter().filter(|error| **error == 0).count() > errors.len() * 2 / 3);
    }
    assert!(gif.read_next_frame().unwrap().is_none());
    assert_eq!(hundredths, 200);
}
