//! Files of format 1, which every later version must open whole. Never change or regenerate them.

use std::fs;
use std::path::Path;

use serde_json::Value;
use thigmo::internal::{Change, Edit, Opened, Passage, Point, Role, Setting, Species, Timeline};
use thigmo::{EventKind, Level};

use super::{FIT, LEVEL, PLAN, folder_with};
use crate::support::{succeeds, table};
use crate::timeline::file::rewrite;

fn summary(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap()
}

/// Each `"name": number` of the text is among the values. Returns how many there are.
fn assert_numbers_kept(text: &str, values: &Value) -> usize {
    let pair = |part: &str| {
        let (name, number) = part.rsplit_once("\": ")?;
        Some((name.rsplit('"').next()?.to_owned(), number.parse::<f64>().ok()?))
    };
    let pairs = text.split(',').filter_map(pair);
    pairs.inspect(|(name, number)| assert_eq!(values[name].as_f64(), Some(*number), "{name}")).count()
}

fn assert_whole(level: &Level) {
    let text = level.to_ron();
    for part in [
        "Ferme d",
        r#"about: "A store, a \"shop\" and a lane.""#,
        "\"#rrrrossKK#Hegg#\"",
        "Mouse(at: (0.75, 2.25), sex: Female, condition: Pregnant, heading_deg: 90.0, navigator: Walls",
        "Mouse(at: (1.25, 2.75), sex: Male, condition: Immature, species: \"spiny_mouse\", navigator: Fuzzy",
        "Mice(count: 2, at: (5.25, 1.25), species: \"black_rat\"",
        "Food(at: (4.25, 2.25), stock_g: 120.0, renewal_g_d: 30.0",
        "routine: [(hour: 6.5, at: (0.75, 1.25)), (hour: 21.5, at: (4.75, 2.25))], bed_hour: 23.0",
        "capture_probability: 0.9, bait_m: 0.75, grid: (columns: 3, rows: 2, spacing_m: 1.25, angle_deg: 5.0",
        "schedule: (first_night: 1, nights: 3, every_d: 10, set_hour: 18.0, check_hour: 6.0",
        "Trap(at: (7.25, 2.75), kind: Kill",
        "Exit(at: (7.25, 0.75), radius_m: 0.25, arrivals_d: 0.5, species: \"multimammate_mouse\"",
        "Rectangle(from: (0.5, 2.0), to: (2.5, 3.0))",
        "Circle(centre: (4.25, 2.25), radius_m: 0.4)",
        "Polygon(corners: [(5.5, 2.0), (7.5, 2.0), (5.5, 3.0)])",
        r#"(origin: (500000.0, 1800000.0), units_per_m: (2.0, 4.0), prj: "LOCAL_CS[\"farm\"]")"#,
        "(file: \"plan.png\", at: (0.5, 0.25), width_m: 8.0)",
        "(\"patience\", 3)",
        "about: \"Acomys\"",
        "preset: \"lab\"",
        "seed: 7",
    ] {
        assert!(text.contains(part), "{part}");
    }
    let (map, kitchen) = (level.map(), level.map().terrain((8, 4).into()));
    assert_eq!((level.things().len(), map.size_m()), (13, Point::new(8.0, 3.5)));
    assert_eq!((kitchen.setting, kitchen.affinity, kitchen.colour), (Setting::Indoors, 0.9, [0xf1, 0xc9, 0xa0]));
    let passages = [(11, 4), (11, 3), (12, 3)].map(|cell| map.terrain(cell.into()).passage);
    assert_eq!(passages, [Passage::Cover, Passage::Wall, Passage::Hole]);
}

#[test]
fn a_level_of_format_1_opens_whole() {
    assert_whole(&Level::from_ron(LEVEL).unwrap());
    let folder = folder_with(&[("level.ron", LEVEL)]);
    succeeds(folder.path(), "run level.ron --for 1s --out out");
    let summary = summary(&folder.path().join("out"));
    let (traits, params) = LEVEL[LEVEL.find("Acomys").unwrap()..].split_once("params:").unwrap();
    assert_eq!(assert_numbers_kept(traits, &summary["species"]["spiny_mouse"]), 20);
    assert!(assert_numbers_kept(params, &summary["parameters"]) > 40);
    let values = ["dt", "start_time", "male_recovery_s"].map(|name| summary["parameters"][name].as_f64().unwrap());
    assert_eq!((values, &summary["parameters"]["round_corners"]), ([0.2, 21.5, 7200.0], &Value::Bool(false)));
}

#[test]
fn a_fit_of_format_1_sets_every_value() {
    let folder = folder_with(&[("fit.ron", FIT)]);
    succeeds(folder.path(), "run open-field --preset paper --params fit.ron --for 1s --out out");
    let parameters = &summary(&folder.path().join("out"))["parameters"];
    assert_eq!(assert_numbers_kept(&FIT.replace("s\",", ",").replace(": \"", ": "), parameters), 26);
}

#[test]
fn a_plan_of_format_1_runs_as_it_says() {
    let folder = folder_with(&[("level.ron", LEVEL), ("plan.ron", PLAN)]);
    succeeds(folder.path(), "sweep plan.ron --out out");
    let (out, rows) = (folder.path().join("out"), table(folder.path().join("out/results.csv")));
    let columns = ["level", "mice_at_start", "preset", "seed", "speed_m_s", "perception_m"];
    let cells = |row: usize| columns.map(|column| rows[row].text(column)).join(" ");
    assert_eq!(
        (rows.len(), cells(0), cells(7)),
        (8, "level 2 paper 40 0.294 0.2".into(), "enclosure 4 paper 40 0.243 7.15".into())
    );
    let summary = summary(&out.join("runs/8"));
    let values = [&summary["duration_s"], &summary["sample_s"], &summary["parameters"]["pause_s"]].map(Value::as_f64);
    assert_eq!(values, [1.0, 0.5, 2.0].map(Some));
    let level = fs::read_to_string(out.join("runs/8/level.ron")).unwrap();
    assert!(level.contains("Mice(count: 4, at: (0.75, 0.75)") && level.contains("\"embryos\": 6.0"));
    assert!(out.join("runs/8/tracks.csv.gz").is_file());
    assert!(fs::read_to_string(out.join("report.html")).unwrap().contains("Crowding, &quot;in short&quot;"));
}

/// Model 2 made it from that level, so a later one plays it back.
#[test]
fn a_saved_run_of_format_1_with_cats_and_traps_opens_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/run.thigmo");
    let Opened { mut timeline, .. } = Timeline::open(path).unwrap();
    assert_whole(timeline.level());
    let captures = timeline.events().filter(|event| event.kind == EventKind::Capture);
    assert_eq!(Vec::from_iter(captures.map(|event| (event.id.0, (event.t_s * 10.0).round()))), [(2, 38.0), (1, 118.0)]);
    assert_eq!((timeline.end_s(), timeline.events().len()), (40.0, 13));
    timeline.seek(20.0);
    let (animals, neighbours) = (timeline.animals_at(20.0), timeline.neighbours_at(20.0));
    assert_eq!(Vec::from_iter(animals.iter().map(|animal| animal.species.0)), [0, 3, 0, 0, 0, 1, 1]);
    assert!(animals[0].motion == "trapped" && animals[0].at.distance(Point::new(1.886, 2.605)) < 0.02);
    assert_eq!(Vec::from_iter(neighbours.iter().map(|it| it.role)), [Role::Cat, Role::Person, Role::Vehicle]);
    assert!(neighbours[0].at.distance(Point::new(6.212, 0.519)) < 0.02);
    timeline.seek(45.0);
    assert_eq!((timeline.population(), timeline.neighbours_at(45.0).len()), (7, 3));
}

#[test]
fn a_saved_change_of_species_opens_without_a_trait_that_came_later() {
    let folder = crate::support::scratch();
    let (path, mut timeline) = (folder.path().join("a.thigmo"), Timeline::new(&Level::open("open-field").unwrap()));
    let mut species = Species::built_in().to_vec();
    species[1].traits.embryos = 12.5;
    timeline.seek(1.0);
    timeline.change(Change::Level(Edit::SetSpecies(species))).unwrap();
    timeline.seek(2.0);
    assert!(timeline.save(2.0, &path, |_| true).unwrap());
    rewrite(&path, |lines| {
        let traits = lines[1].pointer_mut("/changes/0/1/Level/0/Edit/SetSpecies/1/traits").unwrap();
        traits.as_object_mut().unwrap().remove("gestation_d").unwrap();
    });
    assert!(Timeline::open(&path).unwrap().timeline.level().to_ron().contains("\"embryos\": 12.5"));
}
