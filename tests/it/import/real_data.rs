//! Other people's maps, from the folder that `THIGMO_DATA` names.

use std::path::{Path, PathBuf};

use geo::{Distance, Geodesic};
use thigmo::Level;
use thigmo::internal::{Point, import};

use super::{Folder, options, spaces, walls};

fn data(file: &str) -> PathBuf {
    std::path::absolute(Path::new(&std::env::var_os("THIGMO_DATA").unwrap_or("../shared/data".into())).join(file))
        .unwrap()
}

fn open(files: &[&str], flags: &str) -> Level {
    let mut options = options(flags);
    options.layers = files[1..].iter().map(|file| data(file)).collect();
    import(&data(files[0]), &options).unwrap().0
}

const DODEL: [&str; 2] = ["simmasto/dodel-compounds.txt", "simmasto/dodel-rooms.txt"];

#[test]
#[ignore = "needs the real data"]
fn every_real_map_imports_and_runs() {
    let mbour = "--terrain 7=wall --terrain 0=wall --cell 0.5";
    let maps: [(&[&str], &str, [f64; 2]); 17] = [
        (&["simmasto/maze.txt"], "--terrain 7=wall", [37.0, 23.0]),
        (&["simmasto/mbour-enclosure.txt"], mbour, [46.0, 24.0]),
        (&["simmasto/mbour-enclosure-short-row.txt"], &format!("{mbour} --pad-rows"), [46.0, 24.0]),
        (&["simmasto/dodel-market.txt"], "--terrain 24=wall", [234.0, 239.0]),
        (&DODEL, "--terrain 24=wall --doors", [586.0, 599.0]),
        (&["maps/Berlin_1_256.map"], "", [256.0, 256.0]),
        (&["maps/maze-32-32-2.map"], "", [32.0, 32.0]),
        (&["maps/random-64-64-10.map"], "", [64.0, 64.0]),
        (&["maps/room-64-64-8.map"], "", [64.0, 64.0]),
        (&["maps/warehouse-10-20-10-2-1.map"], "", [161.0, 63.0]),
        (&["plans/autolab.png"], "--width 20 --cell 0.1", [20.0, 17.0]),
        (&["plans/hospital_section.png"], "--width 40", [40.0, 16.3]),
        (&["plans/frieburg.png"], "--cell 0.1", [100.0, 89.8]),
        (&["gis/hab10.asc"], "--terrain 0=wall", [75_000.0, 54_000.0]),
        (&["gis/luneray-buildings.geojson"], "", [2300.0, 1460.0]),
        (&["gis/luneray-buildings.shp"], "--solid", [2300.0, 1460.0]),
        (&["gis/luneray-roads.shp", "gis/luneray-buildings.shp"], "--terrain lines=street", [2375.0, 1750.0]),
    ];
    for (files, flags, size_m) in maps {
        let (level, folder) = (open(files, flags), Folder::new());
        assert!((level.map().size_m() / Point::from(size_m) - 1.0).abs().max_element() < 0.01, "{files:?}");
        level.save(folder.path("l.ron")).unwrap();
        folder.succeed("run l.ron --for 10s --out run");
        assert!(folder.text("run/tracks.csv").lines().count() > 100, "{files:?}");
    }
}

#[test]
#[ignore = "needs the real data"]
fn the_short_row_at_mbour_is_named() {
    let folder = Folder::with("mbour.txt", std::fs::read(data("simmasto/mbour-enclosure-short-row.txt")).unwrap());
    folder.refuses("mbour.txt --terrain 7=wall", &["mbour.txt:42:", "row 38 has 91 cells", "--pad-rows"]);
}

#[test]
#[ignore = "needs the real data"]
fn doors_join_all_the_rooms_of_dodel_and_luneray() {
    for (files, flags) in [(&DODEL[..], "--terrain 24=wall"), (&["gis/luneray-buildings.shp"], "")] {
        assert!(spaces(open(files, flags).map()).len() > 400);
        assert_eq!(spaces(open(files, &format!("{flags} --doors")).map()).len(), 1);
    }
}

#[test]
#[ignore = "needs the real data"]
fn luneray_has_its_geodesic_size_from_web_mercator_and_from_degrees() {
    let town: serde_json::Value =
        std::fs::read_to_string(data("gis/luneray-buildings.geojson")).unwrap().parse().unwrap();
    let rings =
        town["features"].as_array().unwrap().iter().map(|feature| feature["geometry"]["coordinates"][0].clone());
    let corners: Vec<Point> = rings.flat_map(|ring| serde_json::from_value::<Vec<Point>>(ring).unwrap()).collect();
    let (min, max) = corners.iter().fold((Point::MAX, Point::MIN), |(min, max), &it| (min.min(it), max.max(it)));
    let middle = (min + max) / 2.0;
    let geodesic_m = |a: (f64, f64), b: (f64, f64)| Geodesic.distance(geo::Point::from(a), b.into());
    let true_m = [geodesic_m((min.x, middle.y), (max.x, middle.y)), geodesic_m((middle.x, min.y), (middle.x, max.y))];
    for file in ["gis/luneray-buildings.shp", "gis/luneray-buildings.geojson"] {
        let rows = walls(&open(&[file], "--cell 1"));
        let span = |places: Vec<usize>| (places.iter().max().unwrap() - places.iter().min().unwrap()) as f64;
        let width_m = span(rows.iter().flat_map(|row| [row.find('#'), row.rfind('#')]).flatten().collect());
        let height_m = span((0..rows.len()).filter(|&row| rows[row].contains('#')).collect());
        println!("{file}: {width_m} by {height_m} m, against {true_m:.1?}");
        assert!((Point::new(width_m, height_m) - Point::from(true_m)).abs().max_element() <= 1.0);
    }
}
