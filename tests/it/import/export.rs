//! `thigmo export`

use thigmo::Level;

use super::{Folder, features, walls};

/// Its own terrains have colours on the wrong side of any threshold.
const ODD_COLOURS: &str = r##"Level(cell_m: 0.25, map: ["#WWf.", "#.Do.", "b.Dc=", "#W..."], terrains: [
    (letter: 'W', name: "glass", passage: Wall, colour: "#ffffff"), (letter: 'D', name: "soil", colour: "#201000")])"##;

/// The flags that name as walls the codes that an export listed as such.
fn wall_flags(printed: &str) -> String {
    let keys = printed.lines().filter(|line| line.ends_with(" wall") || line.ends_with("(a wall)"));
    keys.map(|line| format!(" --terrain {}=wall", line.split_whitespace().next().unwrap())).collect()
}

#[test]
fn exporting_then_importing_gives_the_same_walls() {
    let folder = Folder::with("odd.ron", ODD_COLOURS);
    for (source, level) in [("odd.ron", Level::from_ron(ODD_COLOURS)), ("house", Level::open("house"))] {
        let level = level.unwrap();
        folder.succeed(&format!("export {source} --out m.png"));
        assert_eq!(walls(&folder.import(&format!("m.png --cell {}", level.map().cell_m()))), walls(&level));
        let flags = wall_flags(&folder.succeed(&format!("export {source} --out m.ASC")));
        let again = folder.import(&format!("m.ASC {flags}"));
        assert_eq!((walls(&again), again.map().cell_m()), (walls(&level), level.map().cell_m()));
    }
}

#[test]
fn a_grid_is_written_top_row_first_with_the_codes_that_are_listed() {
    let folder = Folder::with("l.ron", r##"Level(cell_m: 0.5, map: ["#.r", "..#"])"##);
    let printed = folder.succeed("export l.ron --out m.asc");
    assert!(["0  open ground", "1  wall", "4  room"].iter().all(|key| printed.contains(key)), "{printed}");
    let expected = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 0.5\nNODATA_value -9999\n1 0 4\n0 0 1\n";
    assert_eq!(folder.text("m.asc"), expected);
}

#[test]
fn a_grid_keeps_the_georeference() {
    for (name, bytes) in features::samples() {
        let folder = Folder::with(name, bytes).and("f.prj", features::web_mercator_prj());
        folder.succeed(&format!("export {name} --cell 0.5 --out m.asc"));
        let (first, again) = (format!("{name} --cell 0.5"), "m.asc --terrain 1=wall --terrain 4=room");
        assert_eq!(walls(&folder.import(again)), walls(&folder.import(&first)));
        let tolerance = if name.ends_with("shp") { 1e-3 } else { 1e-8 };
        for (before, after) in folder.tracks(&first).into_iter().zip(folder.tracks(again)) {
            assert!(before.1.distance(after.1) < tolerance, "{before:?} became {after:?}");
        }
    }
}

#[test]
fn an_export_harms_no_earlier_file() {
    let folder = Folder::with("m.png", "earlier").and("town.prj", "a shapefile's");
    folder.succeed("export house --out m.png");
    assert_eq!(folder.text("m-earlier-1.png"), "earlier");
    for out in ["town.asc", "m.tiff"] {
        assert_eq!(folder.thigmo(&format!("export house --out {out}")).0, Some(2));
        assert!(!folder.path(out).exists());
    }
    assert_eq!(folder.text("town.prj"), "a shapefile's");
}
