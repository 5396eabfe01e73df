//! Grids of codes, in each format and as people really save them.

use geo::{Distance, Geodesic};
use thigmo::internal::{Cell, Point, Thing};

use super::features::LON_LAT_PRJ;
use super::{Folder, letters, name_at, walls};

/// No mirror or turn of it looks the same.
const ROWS: &str = "7 7 7 7 7\n7 5 5 5 5\n7 5 7 5 7\n7 7 7 5 5\n";
const WALLS: [&str; 4] = ["#####", "#....", "#.#.#", "###.."];
const ESRI_HEADER: &str = "ncols 5\nnrows 4\nxllcorner 1000\nyllcorner 2000\ncellsize 0.5\nNODATA_value -9999\n";

pub(super) fn samples() -> [(&'static str, String); 7] {
    let bottom_first: String = ROWS.lines().rev().map(|row| format!("{row}\n")).collect();
    [
        ("simmasto.txt", format!("DSAA\n5\n4\n0 1\n{ROWS}")),
        ("surfer.grd", format!("DSAA\n5 4\n1000.25 1002.25\n2000.25 2001.75\n5 7\n{bottom_first}")),
        ("esri.asc", format!("{ESRI_HEADER}{ROWS}")),
        ("spaced.txt", ROWS.into()),
        ("commas.csv", ROWS.replace(' ', ",")),
        ("typed.txt", WALLS.join("\n")),
        (
            "moving.map",
            format!("type octile\nheight 4\nwidth 5\nmap\n@@OTW\n{}\n", WALLS[1..].join("\n").replace('#', "@")),
        ),
    ]
}

#[test]
fn each_grid_format_gives_the_same_walls_whatever_its_file_is_called() {
    for (name, text) in samples() {
        for name in [name, &name.to_uppercase(), "map.dat"] {
            assert_eq!(walls(&Folder::with(name, &text).import(&format!("{name} --terrain 7=wall"))), WALLS, "{text}");
        }
    }
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    type Habit = fn(&str) -> Vec<u8>;
    let habits: [Habit; 6] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
        |text| format!("\n\n{}\n\n", text.replace('\n', "  \n\n")).into(),
        |text| text.to_lowercase().into(),
        |text| text.to_uppercase().into(),
    ];
    let spreadsheet_habits: [Habit; 7] = [
        |text| text.replace([' ', ','], "\t").replace('\n', "\t\t\t\n").into(),
        |text| text.replace([' ', ','], ";").replace('.', ",").replace("7;", "7,0;").into(),
        |text| text.replace(' ', ",").replace('\n', ",,\n,,,,,,\n").into(),
        |text| text.replace([' ', ','], ", ").into(),
        |text| {
            text.lines().flat_map(|row| format!("\"{}\"\n", row.replace([' ', ','], "\",\"")).into_bytes()).collect()
        },
        |text| format!("Pens at the field station, 2019\n{text}Drawn in May\n").into(),
        |text| text.replace("\n7 5 7", "\n# the block\n7 5 7").into(),
    ];
    for (name, text) in samples() {
        let more = if text.contains('7') { &spreadsheet_habits[..] } else { &[] };
        let clean = Folder::with(name, &text).import(&format!("{name} --terrain 7=wall"));
        for saved in habits.iter().chain(more).map(|habit| habit(&text)) {
            let read = Folder::with(name, &saved).import(&format!("{name} --terrain 7=wall"));
            assert_eq!(read, clean, "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn the_labels_that_r_and_pandas_write_are_left_out() {
    let numbered = |from: usize, row: fn(usize, &str) -> String| -> String {
        (from..).zip(ROWS.lines()).map(|(number, cells)| row(number, cells)).collect()
    };
    let files = [
        format!(
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n{}",
            numbered(1, |n, row| format!("\"{n}\",{}\n", row.replace(' ', ",")))
        ),
        format!("\"V1\" \"V2\" \"V3\" \"V4\" \"V5\"\n{}", numbered(1, |n, row| format!("\"{n}\" {row}\n"))),
        format!(",0,1,2,3,4\n{}", numbered(0, |n, row| format!("{n},{}\n", row.replace(' ', ",")))),
        format!("0,1,2,3,4\n{}", ROWS.replace(' ', ",")),
        numbered(1, |_, row| format!("{row} checked\n")),
    ];
    for text in files {
        let (level, notes) = Folder::with("m.csv", &text).import_with_notes("m.csv --terrain 7=wall");
        assert_eq!(walls(&level), WALLS, "{text}");
        assert!(notes.contains("left out"), "{notes}");
    }
}

#[test]
fn blank_cells_of_a_sheet_are_floor() {
    let folder = Folder::with("m.csv", ",,,,\n,1,1,1,\n,1,,,\n,,,,\n,1,1,,\n");
    assert_eq!(walls(&folder.import("m.csv --terrain 1=wall")), ["###", "#..", "...", "##."]);
}

#[test]
fn a_sheet_may_name_its_terrains() {
    let folder = Folder::with("m.csv", "Wall,wall,W\nroom,cover,hole\n");
    assert_eq!(letters(&folder.import("m.csv --terrain w=block")), ["##b", "rco"]);
}

#[test]
fn a_raster_whose_wall_is_not_named_lists_its_codes() {
    let folder = Folder::with("m.txt", ROWS);
    folder.refuses("m.txt", &["m.txt", "--terrain", "5: 8", "7: 12"]);
    folder.refuses("m.txt --terrain 9=wall", &["5: 8", "7: 12"]);
    assert!(walls(&folder.import("m.txt --no-walls")).iter().all(|row| row == "....."));
}

#[test]
fn codes_become_the_terrains_named_and_the_others_stay_apart() {
    let folder = Folder::with("m.txt", "9 1 2 3\n4 6 8 -1\n");
    let flags = "--terrain 9=WALL --terrain 1..3=room --terrain 2=granary --terrain -1=hole --terrain 77=cover";
    let (level, notes) = folder.import_with_notes(&format!("m.txt {flags}"));
    let names: Vec<_> =
        [1, 0].into_iter().flat_map(|y| (0..4).map(move |x| (x, y))).map(|(x, y)| name_at(&level, x, y)).collect();
    assert_eq!(names, ["wall", "room", "granary", "room", "code 4", "code 6", "code 8", "hole"]);
    assert!(notes.contains("`granary` is a new terrain") && notes.contains("no `77`"), "{notes}");
}

#[test]
fn more_codes_than_terrains_keep_the_commonest() {
    let row = |code: fn(usize) -> usize| (0..300).map(|n| code(n).to_string()).collect::<Vec<_>>().join(" ");
    let folder = Folder::with("m.txt", format!("{}\n{}\n", row(|n| n * 2), row(|_| 1001)));
    let (level, notes) = folder.import_with_notes("m.txt --terrain 0=wall");
    assert_eq!((name_at(&level, 0, 0), name_at(&level, 299, 1)), ("code 1001", "open ground"));
    assert!(notes.contains("rarest"), "{notes}");
}

#[test]
fn an_imported_level_has_its_files_name_and_some_mice() {
    let (level, notes) = Folder::with("north-pen.txt", ROWS).import_with_notes("north-pen.txt --terrain 7=wall");
    assert!(level.to_ron().contains("name: \"north-pen\""));
    assert!(matches!(level.things(), [Thing::Mice { count: 2..=20, .. }]));
    assert!(level.map().cell_m() == 1.0 && notes.contains("no cell size"), "{notes}");
}

#[test]
fn a_cell_size_scales_a_bare_grid_and_resamples_one_that_has_a_scale() {
    let folder = Folder::with("m.txt", ROWS).and("m.asc", format!("{ESRI_HEADER}{ROWS}"));
    for (arguments, columns, width_m) in
        [("m.txt --cell 0.25", 5, 1.25), ("m.asc --cell 25cm", 10, 2.5), ("m.txt --width 10 --cell 0,5", 20, 10.0)]
    {
        let level = folder.import(&format!("{arguments} --terrain 7=wall"));
        assert_eq!((level.map().size().x, level.map().size_m().x), (columns, width_m), "{arguments}");
    }
}

#[test]
fn a_short_row_is_named_and_can_be_padded() {
    let folder = Folder::with("m.txt", format!("DSAA\n5\n4\n5 7\n{}", ROWS.replace("7 5 5 5 5", "7 5 5 5")));
    folder.refuses("m.txt --terrain 7=wall", &["m.txt:6:", "row 2 has 4 cells", "--pad-rows"]);
    assert_eq!(walls(&folder.import("m.txt --terrain 7=wall --pad-rows")), WALLS);
}

#[test]
fn rows_may_be_wrapped_but_a_long_row_does_not_mend_a_short_one() {
    let wrapped = format!("{ESRI_HEADER}{}", ROWS.replace("7 5", "7\n5"));
    assert_eq!(walls(&Folder::with("m.asc", wrapped).import("m.asc --terrain 7=wall")), WALLS);
    let shifted = format!("{ESRI_HEADER}{}", ROWS.replacen("7\n7", "7 7\n", 1));
    Folder::with("m.asc", shifted).refuses("m.asc --terrain 7=wall", &["m.asc:7:", "row 1 has 6 cells"]);
}

#[test]
fn a_broken_grid_gets_its_file_line_and_cause() {
    let esri = format!("{ESRI_HEADER}{ROWS}");
    let cases = [
        ("m.asc", esri.replace("7 5 7 5", "7 5 x 5"), "m.asc:9: `x` in column 3 is not a number"),
        ("m.asc", esri.replace("nrows 4", "nrows 6"), "m.asc:10: there are 4 rows of 5 cells"),
        ("m.asc", esri.replace("nrows 4", "nrows -4"), "m.asc:2: the number of rows is `-4`"),
        ("m.asc", esri.replace("cellsize 0.5", "cellsize 0"), "m.asc:5: `cellsize` is `0`"),
        ("m.asc", esri.replace("cellsize", "celsize"), "m.asc:5: unknown keyword `celsize`; did you mean `cellsize`"),
        ("m.asc", esri.replace("xllcorner 1000\n", ""), "no `xllcorner`"),
        ("m.asc", esri.replace("ncols 5\nnrows 4", "ncols 90000\nnrows 90000"), "past the limit"),
        ("m.asc", ROWS.into(), "no `ncols`"),
        ("m.txt", "DSAA\n99999999999999\n99999999999999\n0 1\n1".into(), "past the limit"),
        ("m.txt", "DSAA\n5\n".into(), "ends within its header"),
        ("m.grd", "DSAA\n5 4\n3 1\n".into(), "m.grd:3: x runs from `3` to `1`"),
        ("m.grd", "DSBB\0\0\0\0".into(), "Surfer 6 Text Grid"),
        ("m.csv", "7;7;7\n7;1,000;7\n".into(), "m.csv:2: `1,000` in column 2 could have a decimal comma"),
        ("m.txt", "7 7 7,wet\n7 5 7,dry\n".into(), "m.txt:1: `7,wet` in column 3"),
        ("m.csv", "#DIV/0!,7,7\n7,5,7\n7,7,7\n".into(), "m.csv:1: `#DIV/0!` in column 1"),
        ("m.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.x\n".into(), "m.map:6: unknown letter `X` in column 2"),
        ("m.map", "type octile\nwidth 2\nmap\n..\n".into(), "no `height`"),
        ("m.txt", "7 7\n7 7\n".into(), "every cell is a wall"),
        ("m.txt", " \n".into(), "the file is empty"),
        ("m.bin", "\0\u{1}\u{2}\u{3}".into(), "it reads PNG"),
        ("m.xlsx", "PK".into(), "save the sheet as CSV"),
        ("m.dbf", "x".into(), "name the .shp"),
    ];
    for (name, text, message) in cases {
        Folder::with(name, text).refuses(&format!("{name} --terrain 7=wall"), &[name, message]);
    }
}

#[test]
fn missing_data_is_wall_unless_it_is_the_only_ground() {
    let grid = |rows: String| Folder::with("m.asc", format!("{ESRI_HEADER}{rows}"));
    let bounded = grid(ROWS.replace("7 5 5 5 5", "7 5 5 -9999 -9999.0"));
    assert_eq!(letters(&bounded.import("m.asc --terrain 7=wall"))[1], "#..##");
    for code in ["nodata", "NODATA", "-9999"] {
        assert_eq!(letters(&bounded.import(&format!("m.asc --terrain 7=wall --terrain {code}=cover")))[1], "#..cc");
    }
    assert_eq!(walls(&grid(ROWS.replace('5', "-9999")).import("m.asc --terrain 7=wall")), WALLS);
}

#[test]
fn layers_stack_and_show_through_their_zeros() {
    let folder =
        Folder::with("yard.txt", "2 2 2\n2 9 2\n").and("rooms.csv", "0,6,9\nNA,0,6\n").and("small.txt", "1 1\n1 1");
    let flags = "--terrain 9=wall --terrain 6=room --terrain 2=garden";
    for files in ["yard.txt rooms.csv", "yard.txt --layer rooms.csv"] {
        assert_eq!(letters(&folder.import(&format!("{files} {flags}"))), ["gr#", "g#r"]);
    }
    folder.refuses(&format!("yard.txt small.txt {flags}"), &["small.txt", "2 x 2", "3 x 2"]);
    folder.refuses(&format!("yard.txt absent.txt {flags}"), &["absent.txt", "cannot read"]);
}

#[test]
fn a_placed_layer_lands_where_its_coordinates_say() {
    let patch = |x: f64, cell: f64| format!("ncols 2\nnrows 1\nxllcorner {x}\nyllcorner 2001\ncellsize {cell}\n3 3\n");
    let folder = Folder::with("m.asc", format!("{ESRI_HEADER}{ROWS}")).and("near.asc", patch(1001.0, 0.5));
    assert_eq!(letters(&folder.import("m.asc near.asc --terrain 7=wall --terrain 3=cover"))[1], "#.cc.");
    let folder = folder.and("far.asc", patch(5000.0, 0.5)).and("coarse.asc", patch(1001.0, 1.0));
    folder.refuses("m.asc far.asc --terrain 7=wall", &["far.asc", "outside"]);
    folder.refuses("m.asc coarse.asc --terrain 7=wall", &["coarse.asc", "resample"]);
}

#[test]
fn tracks_have_the_grids_coordinates_from_a_corner_a_centre_or_nodes() {
    let [_, (_, surfer), (_, by_corner), ..] = samples();
    let by_centre =
        by_corner.replace("xllcorner 1000", "xllcenter 1000.25").replace("yllcorner 2000", "YLLCENTER 2000.25");
    for text in [by_corner, by_centre, surfer] {
        for (at, on_map) in Folder::with("m.txt", &text).tracks("m.txt --terrain 7=wall") {
            assert!(on_map.distance(at + Point::new(1000.0, 2000.0)) < 2e-4, "{text}: {at} is at {on_map}");
        }
    }
}

#[test]
fn a_grid_in_degrees_has_its_true_size() {
    let row = format!("7 {}\n", "5 ".repeat(99));
    let text = format!("ncols 100\nnrows 100\nxllcorner 10\nyllcorner 60\ncellsize 0.00001\n{}", row.repeat(100));
    let corner = geo::Point::new(10.0, 60.0);
    let true_m = [(10.001, 60.0), (10.0, 60.001)].map(|far| Geodesic.distance(corner, far.into()));
    for folder in [Folder::with("m.asc", &text).and("m.prj", LON_LAT_PRJ), Folder::with("m.asc", &text)] {
        let level = folder.import("m.asc --terrain 7=wall");
        assert!((level.map().size_m() / Point::from(true_m) - 1.0).abs().max_element() < 0.005);
        assert!((0..level.map().size().y).all(|y| level.map().is_wall(Cell::new(0, y))));
        for (at, on_map) in folder.tracks("m.asc --terrain 7=wall") {
            assert!(on_map.distance(Point::new(10.0, 60.0) + at / level.map().size_m() * 0.001) < 1e-8);
        }
    }
}
