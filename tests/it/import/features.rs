//! GIS footprints and lines. True lengths come from the `geo` crate's geodesics, which the program does not use.

use std::io::Cursor;

use geo::{Destination, Distance, Geodesic};
use rand::RngExt;
use serde_json::{Value, json};
use shapefile::{Polygon, PolygonRing, Polyline, ShapeWriter};
use thigmo::Level;
use thigmo::internal::{Cell, CellBox, Point, import};

use super::{Folder, assert_middle_is_sealed, dice, letters, name_at, options, spaces};

pub(super) const LON_LAT_PRJ: &str = r#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#;

type Ring = Vec<[f64; 2]>;

fn prj(name: &str, method: &str, unit_m: f64) -> String {
    format!(
        r#"PROJCS["{name}",{LON_LAT_PRJ},PROJECTION["{method}"],PARAMETER["false_easting",0],UNIT["unit",{unit_m}]]"#
    )
}

pub(super) fn web_mercator_prj() -> String {
    prj("WGS 84 / Pseudo-Mercator", "Mercator_1SP", 1.0)
}

fn web_mercator([lon, lat]: [f64; 2]) -> [f64; 2] {
    [lon.to_radians(), (45.0 + lat / 2.0).to_radians().tan().ln()].map(|angle| angle * 6_378_137.0)
}

fn rectangle([x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> Ring {
    vec![[x0, y0], [x0, y1], [x1, y1], [x1, y0], [x0, y0]]
}

/// A building 60 m from west to east and 40 m from south to north.
fn building_at(lon: f64, lat: f64) -> Ring {
    let corner = geo::Point::new(lon, lat);
    rectangle([lon, lat], [Geodesic.destination(corner, 90.0, 60.0).x(), Geodesic.destination(corner, 0.0, 40.0).y()])
}

fn collection(geometries: &[Value]) -> Value {
    let feature = |geometry| json!({"type": "Feature", "properties": {}, "geometry": geometry});
    json!({"type": "FeatureCollection", "features": Vec::from_iter(geometries.iter().map(feature))})
}

fn polygon(ring: &Ring) -> String {
    collection(&[json!({"type": "Polygon", "coordinates": [ring]})]).to_string()
}

fn points(ring: &[[f64; 2]]) -> Vec<shapefile::Point> {
    ring.iter().map(|&[x, y]| shapefile::Point::new(x, y)).collect()
}

fn shp(shape: &impl shapefile::record::EsriShape) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    ShapeWriter::new(&mut bytes).write_shape(shape).unwrap();
    bytes.into_inner()
}

fn polygon_shp(ring: &Ring) -> Vec<u8> {
    shp(&Polygon::new(PolygonRing::Outer(points(ring))))
}

pub(super) fn samples() -> [(&'static str, Vec<u8>); 2] {
    let ring = building_at(1.0, 50.0);
    let shapes =
        [json!({"type": "Polygon", "coordinates": [ring]}), json!({"type": "LineString", "coordinates": ring[..2]})];
    [
        ("f.geojson", collection(&shapes).to_string().into()),
        ("f.shp", polygon_shp(&ring.into_iter().map(web_mercator).collect())),
    ]
}

/// The middles of the outermost walls, south-west and north-east.
fn wall_corners(level: &Level) -> [Point; 2] {
    let map = level.map();
    let walls = CellBox::around(map.bounds().cells().filter(|&cell| map.is_wall(cell))).unwrap();
    [map.centre(walls.min), map.centre(walls.max)]
}

#[test]
fn a_footprints_sides_have_their_geodesic_lengths_in_any_coordinates() {
    for (lon, lat) in [(-16.9, 0.0), (-14.4, 16.5), (0.9, 49.8), (147.0, -43.0), (19.0, 69.6), (-120.0, 78.0)] {
        let ring = building_at(lon, lat);
        let projected: Ring = ring.iter().copied().map(web_mercator).collect();
        let mut with_crs: Value = polygon(&projected).parse().unwrap();
        with_crs["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}});
        // EPSG's formula for Mercator's projection of the ellipsoid.
        let on_ellipsoid = |&[lon, lat]: &[f64; 2]| {
            let ([x, y], e_sin) = (web_mercator([lon, lat]), 0.081_819_19 * lat.to_radians().sin());
            [x, y + 6_378_137.0 * 0.081_819_19 / 2.0 * ((1.0 - e_sin) / (1.0 + e_sin)).ln()]
        };
        let folder = Folder::with("a.geojson", polygon(&ring))
            // GeoJSON converted from a shapefile often lies beside that file's .prj.
            .and("a.prj", web_mercator_prj())
            .and("a.shp", polygon_shp(&projected))
            .and("b.geojson", with_crs.to_string())
            .and("c.SHP", polygon_shp(&ring))
            .and("c.PRJ", LON_LAT_PRJ)
            .and("d.shp", polygon_shp(&ring.iter().map(on_ellipsoid).collect()))
            .and("d.prj", prj("World_Mercator", "Mercator", 1.0))
            .and("e.shp", polygon_shp(&projected));
        for file in ["a.geojson", "a.shp", "b.geojson", "c.SHP", "d.shp", "e.shp --units web-mercator"] {
            let [min, max] = wall_corners(&folder.import(&format!("{file} --cell 0.1")));
            let error = ((max - min) / Point::new(60.0, 40.0) - 1.0).abs().max_element();
            assert!(error < 0.001, "{file} at latitude {lat} measures {}", max - min);
        }
    }
}

#[test]
fn projected_metres_and_feet_are_taken_as_they_are() {
    let ring = rectangle([500_000.0, 4_000_000.0], [500_100.0, 4_000_050.0]);
    let wkt2 = r#"PROJCRS["x",BASEGEOGCRS["y",ELLIPSOID["z",6378137,298.25,LENGTHUNIT["metre",1]]],CONVERSION["c",METHOD["Lambert Conic Conformal (2SP)"]],CS[Cartesian,2],AXIS["easting (X)",east,LENGTHUNIT["US survey foot",0.304800609601219]]]"#;
    let with_heights =
        format!(r#"COMPD_CS["x",{},VERT_CS["h",UNIT["foot",0.3048]]]"#, prj("UTM 28N", "Transverse_Mercator", 1.0));
    for (text, width_m) in [
        (prj("UTM 28N", "Transverse_Mercator", 1.0), 100.0),
        (prj("Long Island", "Lambert_Conformal_Conic", 0.304_800_6), 30.48),
        (wkt2.into(), 30.48),
        (with_heights, 100.0),
        ("Projection UTM\nZone 28\nUnits METERS\nZunits FEET".into(), 100.0),
    ] {
        let folder = Folder::with("f.shp", polygon_shp(&ring)).and("f.prj", &text);
        let [min, max] = wall_corners(&folder.import("f.shp --cell 0.2"));
        assert!((max.x - min.x - width_m).abs() <= 0.2, "{text}: {}", max - min);
    }
}

#[test]
fn tracks_give_longitude_and_latitude_after_saving_and_cropping() {
    let folder = Folder::with("f.geojson", polygon(&building_at(0.9, 49.8)));
    let whole = folder.import("f.geojson --cell 0.1");
    assert_eq!(Level::from_ron(&whole.to_ron()).unwrap(), whole);
    let cropped = whole.framed(CellBox { min: Cell::new(-30, 2), max: Cell::new(400, 300) }).unwrap();
    for level in [whole, cropped] {
        level.save(folder.path("f.ron")).unwrap();
        let [corner, _] = wall_corners(&level);
        for (at, on_map) in folder.tracks("f.ron") {
            let Point { x: east_m, y: north_m } = at - corner;
            let true_place =
                Geodesic.destination((0.9, 49.8).into(), east_m.atan2(north_m).to_degrees(), east_m.hypot(north_m));
            assert!(Geodesic.distance(true_place, (on_map.x, on_map.y).into()) < 0.005, "{at} is at {on_map}");
        }
    }
}

#[test]
fn an_outline_is_a_wall_its_inside_a_room_and_a_hole_a_courtyard() {
    let (outer, court) = (rectangle([0.0, 0.0], [8.0, 8.0]), rectangle([3.0, 3.0], [5.0, 5.0]));
    let shed = rectangle([10.0, 2.0], [12.0, 6.0]);
    let rings =
        vec![PolygonRing::Outer(points(&outer)), PolygonRing::Inner(points(&court)), PolygonRing::Outer(points(&shed))];
    let shapes = json!({"type": "MultiPolygon", "coordinates": [[outer, court], [shed]]});
    let folder = Folder::with("f.json", shapes.to_string()).and("f.shp", shp(&Polygon::with_rings(rings)));
    for file in ["f.json", "f.shp"] {
        let middle_row = |flags| letters(&folder.import(&format!("{file} --units metres --cell 1 {flags}")))[8].clone();
        assert_eq!(middle_row(""), "....#rr#.#rr#.#r#....");
        assert_eq!(middle_row("--solid"), "....####.####.###....");
        assert_eq!(middle_row("--terrain inside=shop --terrain outside=garden"), "gggg#ss#g#ss#g#s#gggg");
    }
}

#[test]
fn a_gis_wall_of_any_angle_and_thickness_is_watertight() {
    let (mut dice, folder) = (dice(3), Folder::new());
    for case in 0..200 {
        let (sides, start) = (dice.random_range(4..9), if case < 10 { 0.0 } else { dice.random_range(0.0..6.3) });
        let corner =
            |n: i32| Point::from_angle(start + std::f64::consts::TAU * f64::from(n % sides) / f64::from(sides));
        let ring: Ring = (0..=sides).map(|n| (corner(n) * 8.0).into()).collect();
        let line = json!({"type": "LineString", "coordinates": ring}).to_string();
        std::fs::write(folder.path("f.json"), if case % 2 == 0 { polygon(&ring) } else { line }).unwrap();
        let (cell_m, thickness_m) = (dice.random_range(0.1..1.5), 10_f64.powf(dice.random_range(-3.0..0.3)));
        let flags = format!("--units metres --cell {cell_m} --wall-thickness {thickness_m}");
        let (level, _) = import(&folder.path("f.json"), &options(&flags)).unwrap();
        assert_middle_is_sealed(level.map(), &format!("{ring:?} {flags}"));
    }
}

#[test]
fn walls_are_as_thick_as_asked() {
    let folder = Folder::with("f.json", polygon(&rectangle([0.0, 0.0], [4.0, 4.0])));
    let rows = letters(&folder.import("f.json --units m --cell 0.1 --wall-thickness 50cm"));
    assert_eq!(rows[rows.len() / 2].matches('#').count(), 10);
}

#[test]
fn roads_lie_under_buildings_even_from_another_coordinate_system() {
    let ring = building_at(0.9, 49.8);
    let ([west, south], [east, north]) = (ring[0], ring[2]);
    let road = [2.0 * west - east, 2.0 * east - west].map(|lon| web_mercator([lon, (south + north) / 2.0]));
    let folder = Folder::with("roads.shp", shp(&Polyline::new(points(&road))))
        .and("roads.prj", web_mercator_prj())
        .and("houses.geojson", polygon(&ring));
    for code in ["lines", "roads"] {
        let level = folder.import(&format!("roads.shp houses.geojson --terrain {code}=street --line-width 5 --cell 1"));
        let rows = letters(&level);
        let mut across: Vec<char> = rows[rows.len() / 2].chars().collect();
        across.dedup();
        assert_eq!(String::from_iter(across), ".=#r#=.");
        assert_eq!(rows.iter().filter(|row| row.as_bytes()[30] == b'=').count(), 5);
        assert_eq!(spaces(level.map()).len(), 2);
    }
    assert!(folder.import_with_notes("roads.shp").1.contains("lines are walls"));
}

#[test]
fn features_are_drawn_on_a_raster_where_their_coordinates_say() {
    let grid = format!("ncols 8\nnrows 6\nxllcorner 700\nyllcorner 900\ncellsize 1\n{}", "3 3 3 3 3 3 3 3\n".repeat(6));
    let folder = Folder::with("land.asc", grid).and("f.json", polygon(&rectangle([701.5, 901.5], [704.5, 903.5])));
    let level = folder.import("land.asc f.json --terrain 3=garden");
    assert_eq!(
        [(0, 2), (1, 2), (2, 2), (4, 3), (4, 4)].map(|(x, y)| name_at(&level, x, y)),
        ["garden", "wall", "room", "wall", "garden"]
    );
    folder.refuses("f.json land.asc", &["land.asc", "name the raster first"]);
    let folder = folder.and("far.json", polygon(&rectangle([9e5, 9e5], [9e5 + 5.0, 9e5 + 5.0])));
    folder.refuses("land.asc far.json", &["far.json", "one coordinate system"]);
    folder.refuses("f.json far.json", &["far.json", "one coordinate system"]);
}

#[test]
fn unusable_features_are_refused_with_the_cause() {
    let village = polygon(&rectangle([1.0, 50.0], [1.1, 50.1]));
    let point = collection(&[json!({"type": "Point", "coordinates": [1, 2]})]).to_string();
    let shapes = polygon_shp(&building_at(1.0, 50.0));
    Folder::with("f.json", &village).refuses("f.json --cell 0.1", &["f.json", "km", "past the limit"]);
    Folder::with("f.json", point).refuses("f.json", &["no polygons or lines"]);
    Folder::with("f.json", format!("\n\n{}", &village[..70])).refuses("f.json", &["f.json:3:", "not valid GeoJSON"]);
    Folder::with("f.json", polygon(&rectangle([0.0, 0.0], [4.0, 3.0])))
        .refuses("f.json", &["metres or degrees", "--units"]);
    Folder::with("f.json", polygon(&rectangle([0.0, 0.0], [400.0, 300.0])))
        .refuses("f.json --units degrees", &["do not fit"]);
    Folder::with("f.shp", &shapes[..180]).refuses("f.shp", &["f.shp", "shape 1 is damaged"]);
    Folder::with("f.shp", &shapes).and("f.prj", "somewhere").refuses("f.shp", &["f.prj", "--units"]);
}
