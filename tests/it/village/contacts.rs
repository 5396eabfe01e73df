//! Contacts and first arrivals, by pair and by place.

use std::collections::HashMap;
use std::fs;

use super::{DAY_S, Raster, Run, sum};
use crate::support::Row;

#[test]
fn a_pairs_row_is_the_sum_of_its_single_contacts() {
    let flags = "farm.ron --for 30d --sample none";
    let (run, each) = (Run::of(flags), Run::of(&format!("{flags} --contact-bin 1h")).table("contacts.csv"));
    let key = |row: &Row| ["id", "other_id", "kind", "building"].map(|column| row.text(column).to_owned());
    let mut wanted = HashMap::new();
    for row in &each {
        assert_eq!(row.number("count"), 1.0);
        let (count, first_s, last_s) = wanted.entry(key(row)).or_insert((0.0, f64::MAX, 0.0));
        (*count, *first_s, *last_s) = (*count + 1.0, row.number("t_s").min(*first_s), row.number("t_s").max(*last_s));
    }
    let edges = run.table("contacts.csv");
    let found = edges.iter().map(|row| (key(row), (row.number("count"), row.number("t_s"), row.number("last_s"))));
    assert!(wanted == found.collect() && edges.len() == wanted.len() && 10 * edges.len() < each.len());

    let (counts, buildings) = (run.counts(), run.table("buildings.csv"));
    for (kind, total) in counts["contacts"].as_object().unwrap() {
        let rows = Vec::from_iter(each.iter().filter(|row| row.text("kind") == kind));
        assert!(!rows.is_empty() && total == rows.len(), "{kind}");
        assert!(rows.iter().all(|row| (row.text("other_species") == "person") == kind.starts_with("human")));
        let in_shop = rows.iter().filter(|row| row.text("building") == "2").count();
        assert!(counts["zone_contacts"]["shop"][kind] == in_shop && buildings[1].number(kind) == in_shop as f64);
    }
}

#[test]
fn the_risk_maps_hold_the_contacts_where_they_happened() {
    let run = Run::of("farm.ron --for 5d --sample none --contact-bin 1h");
    let contacts = run.table("contacts.csv");
    for whom in ["human", "rodent"] {
        let risk = Raster::read(&run.path(&format!("risk_{whom}.asc")));
        assert_eq!([risk.header["xllcorner"], risk.header["yllcorner"], risk.header["cellsize"]], [5e5, 1.8e6, 2.0]);
        assert_eq!(fs::read_to_string(run.path(&format!("risk_{whom}.prj"))).unwrap(), "LOCAL_CS[\"farm\"]");
        let mut squares = HashMap::new();
        for row in contacts.iter().filter(|row| row.text("kind").starts_with(whom)) {
            *squares.entry([row.number("map_x"), row.number("map_y")].map(|it| it as i64 / 2)).or_insert(0.0) += 1.0;
        }
        let total: f64 = squares.values().sum();
        assert!(squares.len() > 2 && total == risk.rows.concat().iter().sum::<f64>());
        // A contact on the very edge of a square may be rounded into the next.
        let off = squares.iter().map(|(square, count)| (risk.at(square.map(|it| 2.0 * it as f64 + 1.0)) - count).abs());
        assert!(off.sum::<f64>() < 0.05 * total, "{whom}");
    }
}

#[test]
fn a_buildings_first_arrival_is_when_a_track_first_enters_it() {
    let run = Run::of(
        "farm.ron --release 11,1 --mice 10 --for 40min --dt 1s --sample 0.25s --set awake_night_share=1 --set start_time=23:00",
    );
    let (tracks, map) = (run.table("tracks.csv"), Raster::read(&run.path("first_arrival.asc")));
    assert!(tracks.iter().filter(|row| row.number("t_s") == 0.0 && !row.text("sex").is_empty()).all(|row| {
        let [x, y] = row.place();
        (x - 11.0).hypot(y - 1.0) < 1.5
    }));
    let buildings = run.table("buildings.csv");
    assert_eq!(buildings.len(), 2);
    for (building, (name, east)) in buildings.iter().zip([("room", 0.5..3.5), ("shop", 4.0..7.0)]) {
        let inside =
            |row: &&Row| !row.text("sex").is_empty() && east.contains(&row.place()[0]) && row.place()[1] >= 2.5;
        let (seen_s, first_s) = (tracks.iter().find(inside).unwrap().number("t_s"), building.number("first_arrival_s"));
        assert!(seen_s > 5.0 && (seen_s - first_s).abs() <= 1.0, "{name}: {seen_s} s, {first_s} s");
        assert_eq!((building.text("terrain"), building.number("area_m2")), (name, 6.0));
        assert!((map.at([building.number("map_x"), building.number("map_y")]) - first_s / DAY_S).abs() < 1e-5);
    }
    assert_eq!(map.at([500_009.0, 1_800_001.0]), map.header["NODATA_value"]);
}

#[test]
fn the_granarys_holes_are_its_only_way_in() {
    let contacts_within = |flags: &str| {
        let run = Run::of(&format!("granary --dt 1h --for 3d --sample none {flags}"));
        let contacts = run.table("contacts.csv");
        assert!(!contacts.is_empty());
        sum(contacts.iter().filter(|row| row.text("building") == "1" && row.text("other_species") == "person"), "count")
    };
    assert!(contacts_within("") > 20.0);
    assert_eq!(contacts_within("--terrain hole=wall"), 0.0);
}
