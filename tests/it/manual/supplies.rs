//! The files that the examples take the reader to have. All are generated, but for Dodel's.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use serde_json::json;
use shapefile::{Point, Polygon, PolygonRing, Polyline, ShapeWriter};

use super::root;
use crate::support::{scratch, succeeds, table};

/// In the real data.
pub(super) const REAL: [&str; 2] = ["simmasto/dodel-compounds.txt", "simmasto/dodel-rooms.txt"];
/// The floor's corners in the examples, in pixels.
const CORNERS: [[f64; 2]; 4] = [[292.0, 688.0], [901.0, 660.0], [871.0, 73.0], [285.0, 81.0]];

type File = (&'static str, Vec<u8>);

pub(super) fn lay_out(folder: &Path) {
    static FILES: LazyLock<Vec<File>> = LazyLock::new(|| [rasters(), features(), mice()].concat());
    for (name, bytes) in FILES.iter() {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
}

fn rasters() -> Vec<File> {
    let plan = fs::read(root().join("docs/images/import-plan.png")).unwrap();
    let row = |y| String::from_iter((0..48).map(|x| if x % 8 > 4 && y % 8 < 3 { '@' } else { '.' })) + "\n";
    let town = format!("type octile\nheight 24\nwidth 48\nmap\n{}", String::from_iter((0..24).map(row)));
    let scenario = "version 1\n1\ttown.map\t48\t24\t2\t4\t12\t12\t14\n";
    vec![
        ("plan.png", plan.clone()),
        ("docs/images/import-plan.png", plan),
        ("pens.txt", "7 7 7 7 7\n7 5 5 5 5\n7 5 5 5 7\n7 7 5 7 7\n".into()),
        ("town.map", town.clone().into()),
        ("maps/town.map", town.into()),
        ("Berlin_1_256.scen", scenario.into()),
        ("maps/town.scen", scenario.into()),
    ]
}

fn features() -> Vec<File> {
    // A step is about a metre.
    let degrees =
        |corners: &[[f64; 2]]| Vec::from_iter(corners.iter().map(|[x, y]| [1e-5 * x - 14.4, 1e-5 * y + 16.5]));
    let square = |x: f64| degrees(&[[x, 5.0], [x, 13.0], [x + 8.0, 13.0], [x + 8.0, 5.0], [x, 5.0]]);
    let (house, garden, road) = (square(2.0), square(14.0), degrees(&[[0.0, 0.0], [30.0, 0.0]]));
    let geojson = |kind: &str, coordinates| json!({"type": kind, "coordinates": coordinates}).to_string().into_bytes();
    let points = |line: &[[f64; 2]]| Vec::from_iter(line.iter().map(|&[x, y]| Point::new(x, y)));
    let houses = shp(&Polygon::new(PolygonRing::Outer(points(&house))));
    let prj = br#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],UNIT["degree",0.0174532925199433]]"#;
    let mut files = vec![
        ("houses.geojson", geojson("Polygon", json!([house]))),
        ("gardens.geojson", geojson("Polygon", json!([garden]))),
        ("roads.geojson", geojson("LineString", json!(road))),
        ("village.shp", houses.clone()),
        ("houses.shp", houses),
        ("roads.shp", shp(&Polyline::new(points(&road)))),
    ];
    files.extend(["village.prj", "houses.prj", "roads.prj"].map(|name| (name, prj.into())));
    files
}

fn shp(shape: &impl shapefile::record::EsriShape) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    ShapeWriter::new(&mut bytes).write_shape(shape).unwrap();
    bytes.into_inner()
}

/// A simulated mouse stands in for the real ones, filmed at 25 frames a second for just as long as a fit needs.
fn mice() -> Vec<File> {
    let folder = scratch();
    succeeds(folder.path(), "run open-field --preset lab --for 62s --sample 0.04s --save-run --out run");
    let mut plain = String::from("t,x,y\n");
    let mut deeplabcut = String::from("scorer,net,net,net\nbodyparts,centre,centre,centre\ncoords,x,y,likelihood\n");
    for (frame, row) in table(folder.path().join("run/tracks.csv")).iter().enumerate() {
        let [east, north] = row.place().map(|metres| metres / 0.4);
        let weights = [(1.0 - east) * (1.0 - north), east * (1.0 - north), east * north, (1.0 - east) * north];
        let [x, y] = [0, 1].map(|axis| CORNERS.iter().zip(weights).map(|(at, weight)| at[axis] * weight).sum::<f64>());
        plain += &format!("{},{x:.0},{y:.0}\n", row.text("t_s"));
        deeplabcut += &format!("{frame},{x:.1},{y:.1},0.99\n");
    }
    let mut files = vec![
        ("dlc.csv", deeplabcut.into()),
        ("answers.csv", "clip,answer\n1,real\n2,simulated\n".into()),
        ("night.thigmo", fs::read(folder.path().join("run/run.thigmo")).unwrap()),
    ];
    files.extend(["f1.csv", "m2.csv", "real/f1.csv", "TRACKS/f1.csv"].map(|name| (name, plain.clone().into())));
    files
}
