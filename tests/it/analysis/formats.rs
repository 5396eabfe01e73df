//! One track, saved by each tracker and each spreadsheet, gives one result.

use std::fs;

use super::{Desk, assert_near, frames, plain};
use crate::plan::{Place, Plan};
use crate::support::{Row, succeeds, table};

/// An oval that is off the middle, so that any flip, shift or scale shows in the figures.
fn oval(t_s: f64) -> Place {
    [0.15 + 0.12 * t_s.cos(), 0.25 + 0.07 * t_s.sin()]
}

/// A camera straight above, with 2 pixels to the millimetre and the floor's top-left corner at (100, 50).
fn above([x, y]: Place) -> Place {
    [100.0 + 2000.0 * x, 850.0 - 2000.0 * y]
}

fn tilted([x, y]: Place) -> Place {
    let depth = 1.0 + 0.3 * x + 0.9 * y;
    [(200.0 + 1900.0 * x + 150.0 * y) / depth, (900.0 + 80.0 * x - 1700.0 * y) / depth]
}

fn cells([x, y]: Place) -> String {
    format!("{x},{y}")
}

fn corners(camera: fn(Place) -> Place) -> [String; 4] {
    [[0.0, 0.0], [0.4, 0.0], [0.4, 0.4], [0.0, 0.4]].map(camera).map(cells)
}

#[track_caller]
fn assert_is_the_oval(animal: &Row) {
    let clean = Desk::with(&[("a.csv", &plain(12, oval))]).analyse("a.csv --level open-field").remove(0);
    let columns = ["duration_s", "distance_m", "wall_distance_m", "centre_share", "turn_deg", "left_turn_share"];
    assert_near(animal, 0.002, &columns.map(|column| (column, clean.number(column))));
}

#[track_caller]
fn assert_holds_the_oval(bytes: impl AsRef<[u8]>, flags: &str) {
    let desk = Desk::with(&[]);
    fs::write(desk.file("a.csv"), bytes).unwrap();
    let animals = desk.analyse(&format!("a.csv --level open-field {flags}"));
    assert_eq!(animals.len(), 1);
    assert_is_the_oval(&animals[0]);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = plain(12, oval);
    assert_holds_the_oval(format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")), "");
    assert_holds_the_oval(clean.replace(',', ";").replace('.', ","), "");
    assert_holds_the_oval(clean.replace(',', "\t").replace("t\tx\ty", "Mouse 3, day 2\n\nTime (s)\tX\tY"), "");
    assert_holds_the_oval(format!("# {}", clean.replace(',', "  ")), "");
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, clean.as_bytes()).unwrap();
    assert_holds_the_oval(packed.finish().unwrap(), "");
}

#[test]
fn units_come_from_the_column_names_or_the_flags() {
    let in_cm =
        |header| frames(header, 25, 12, |frame, t_s| format!("{},{}", 40 * frame, cells(oval(t_s).map(|m| 100.0 * m))));
    assert_holds_the_oval(in_cm("time_ms,x_cm,y_cm"), "");
    assert_holds_the_oval(in_cm("time,x,y\n(ms),(cm),(cm)"), "");
    assert_holds_the_oval(in_cm("time_ms,x,y"), "--track-units cm");
    assert_holds_the_oval(in_cm("frame,x_cm,y_cm"), "--fps 1000");
    assert_holds_the_oval(frames("x,y", 25, 12, |_, t_s| cells(oval(t_s))), "--fps 25");
}

#[test]
fn pixels_are_placed_by_four_corners_or_by_their_size() {
    let through =
        |camera: fn(Place) -> Place| frames("t,x,y", 25, 12, |_, t_s| format!("{t_s},{}", cells(camera(oval(t_s)))));
    assert_holds_the_oval(through(tilted), &format!("--corners {}", corners(tilted).join(",")));
    assert_holds_the_oval(through(above), "--pixel-size 0.5mm --origin 100,850");
    assert_holds_the_oval(format!("# cm_per_px: 0.05\n{}", through(above)), "--origin 100,850");
    assert_holds_the_oval(through(|[x, y]| [1000.0 * x, 400.0 - 1000.0 * y]), "--pixel-size 1mm");
}

#[test]
fn corners_are_those_of_the_floor_where_a_level_draws_its_walls() {
    let walled = Plan::from_fn(6, 6, 0.1, |place| place.iter().any(|it| !(0.1..0.5).contains(it)));
    let track = frames("t,x,y", 25, 12, |_, t_s| format!("{t_s},{}", cells(tilted(oval(t_s)))));
    let desk = Desk::with(&[("a.csv", &track), ("box.ron", &walled.level("", "paper", "", 1).to_ron())]);
    assert_is_the_oval(&desk.analyse(&format!("a.csv --level box.ron --corners {}", corners(tilted).join(",")))[0]);
}

/// The three rows of names above a DeepLabCut table, or four with individuals.
fn deeplabcut_header(parts: &[(&str, &str)]) -> String {
    let row = |title: &str, cell: &dyn Fn(&(&str, &str)) -> String| {
        parts.iter().fold(title.to_owned(), |row, part| format!("{row},{0},{0},{0}", cell(part))) + "\n"
    };
    let individuals = if parts[0].0.is_empty() { String::new() } else { row("individuals", &|part| part.0.into()) };
    let names = row("scorer", &|_| "DLC_resnet50".into()) + &individuals + &row("bodyparts", &|part| part.1.into());
    names + "coords" + &",x,y,likelihood".repeat(parts.len())
}

#[test]
fn deeplabcut_gives_the_bodys_centre_where_it_is_likely_enough() {
    let header = deeplabcut_header(&["nose", "Body_Center", "tail", "bl", "br", "tr", "tl"].map(|part| ("", part)));
    let export = frames(&header, 25, 12, |frame, t_s| {
        let [nose, middle, tail] = [9.0, 0.0, -9.0].map(|ahead| cells(tilted(oval(t_s)).map(|px| px + ahead)));
        // Three wrong frames in a row get past the test for jumps.
        let middle = if (42..45).contains(&frame) { "500,500,0.3".into() } else { middle + ",0.99" };
        format!("{frame},{nose},1,{middle},{tail},1,{},1", corners(tilted).join(",1,"))
    });
    assert_holds_the_oval(&export, "--fps 25 --corners bl,br,tr,tl");
    assert_holds_the_oval(&export, "--fps 25 --corners bl,br,tr,tl --body-part nose,tail --likelihood 0.1");
    let trusting = Desk::with(&[("a.csv", &export)]).analyse("a.csv --fps 25 --corners bl,br,tr,tl --likelihood 0.1");
    assert!(trusting[0].number("turn_deg") > 14.0);
}

#[test]
fn deeplabcut_gives_each_of_several_animals() {
    let header = deeplabcut_header(&[("ann", "centre"), ("bob", "centre"), ("unseen", "centre"), ("single", "feeder")]);
    let export =
        frames(&header, 25, 12, |frame, t_s| format!("{frame},{},1,300,300,1,,,,9,9,1", cells(above(oval(t_s)))));
    let animals = Desk::with(&[("pair.csv", &export)]).analyse("pair.csv --fps 25 --pixel-size 0.5mm --origin 100,850");
    assert_eq!(Vec::from_iter(animals.iter().map(|animal| animal.text("animal"))), ["pair/ann", "pair/bob"]);
    assert_is_the_oval(&animals[0]);
    assert_eq!(animals[1].number("distance_m"), 0.0);
}

#[test]
fn eztrack_gives_its_own_frame_rate() {
    let export = frames(",File,FPS,Location_Thresh,Start_Frame,Frame,X,Y,ROI_coordinates", 25, 12, |frame, t_s| {
        format!("{frame},day 1.mp4,25.0,99.5,50.0,{frame},{},\"Poly(xs: [1, 2])\"", cells(above(oval(t_s))))
    });
    assert_holds_the_oval(export, &format!("--corners {}", corners(above).join(",")));
}

#[test]
fn ethovision_reads_in_any_language() {
    let headers = [
        (
            "Number of header lines:",
            "\"Trial time\";\"Recording time\";\"X center\";\"Y center\";\"Area\";",
            "cm",
            100.0,
        ),
        ("标题行数：", "\"试用时间\";\"录制时间\";\"X 中心\";\"Y 中心\";\"区域\";", "毫米", 1000.0),
    ];
    for (count, names, unit, per_m) in headers {
        let header = format!(
            "\"{count}\";\"5\";\n\"Trial ID\";\"0\";\n\" \";\n{names}\n\"s\";\"s\";\"{unit}\";\"{unit}\";\"\";"
        );
        let export = frames(&header, 25, 12, |frame, t_s| match oval(t_s).map(|m| (m - 0.2) * per_m) {
            _ if frame == 77 => format!("{t_s};{t_s};\"-\";\"-\";\"-\";"),
            [x, y] => format!("{t_s};{t_s};{x};{y};3;"),
        });
        let bytes: Vec<u8> = format!("\u{feff}{export}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_holds_the_oval(bytes, &format!("--origin {}", cells([-0.2 * per_m; 2])));
    }
}

#[test]
fn a_runs_folder_is_measured_row_for_row_on_its_own_level() {
    let desk = Desk::with(&[]);
    succeeds(desk.path(), "run enclosure --mice 3 --for 30s --sample 0.2s --out trial");
    let (animals, rows) = (desk.analyse("trial"), table(desk.file("trial/tracks.csv")));
    assert_eq!(animals.len(), 3);
    for animal in &animals {
        let own = rows.iter().filter(|row| format!("trial/{}", row.text("id")) == animal.text("animal"));
        let distance_m = own.clone().zip(own.skip(1)).map(|(a, b)| crate::plan::distance(a.place(), b.place())).sum();
        assert_near(animal, 1e-6, &[("distance_m", distance_m), ("duration_s", 30.0)]);
    }
}

#[test]
fn cats_people_and_vehicles_are_left_out_unless_asked_for() {
    let tracks = frames("t_s,id,species,sex,x_m,y_m", 5, 4, |_, t_s| {
        let rows = (1..).zip(["house_mouse", "cat", "person", "vehicle", "black_rat"]);
        Vec::from_iter(rows.map(|(id, species)| format!("{t_s},{id},{species},,{}", cells(oval(t_s))))).join("\n")
    });
    let desk = Desk::with(&[("run.csv", &tracks)]);
    let names =
        |arguments| Vec::from_iter(desk.analyse(arguments).iter().map(|animal| animal.text("animal").to_owned()));
    assert_eq!(names("run.csv"), ["run/1", "run/5"]);
    assert_eq!(names("run.csv --species cat,person"), ["run/2", "run/3"]);
}
