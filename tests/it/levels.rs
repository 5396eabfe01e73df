//! The level file: what reads, and what a broken one is told.

use std::fs;

use thigmo::internal::Point;
use thigmo::{Level, Sex, Simulation};

use crate::support::{refuses, scratch, succeeds};

const TWO_MICE: &str = r#########"Level(
    format: 1,
    name: "Two mice",
    cell_m: 0.1,
    map: [            // walls and open ground
        "########",
        "#.....##",
        "#......#",
        "########",
    ],
    things: [
        Mouse(at: (0.25, 0.15), sex: Female),   // an adult
        Mouse(at: (0.55, 0.25), sex: Male),
        Food(at: (0.45, 0.25)),
    ],
)
"#########;

#[test]
fn the_first_row_is_the_top_and_the_origin_the_bottom_left() {
    let level = Level::from_ron(TWO_MICE).unwrap();
    let is_wall = |x, y| level.map().is_wall(level.map().cell_at(Point::new(x, y)));
    assert!(is_wall(0.65, 0.25) && !is_wall(0.65, 0.15));
    let animals: Vec<_> = Simulation::new(&level)
        .animals()
        .iter()
        .map(|animal| (animal.id.0, animal.sex, animal.at.to_array()))
        .collect();
    assert_eq!(animals, [(1, Sex::Female, [0.25, 0.15]), (2, Sex::Male, [0.55, 0.25])]);
}

#[test]
fn a_mouse_exactly_on_any_face_of_a_wall_starts_just_beside_it() {
    for at in [[0.1, 0.15], [0.7, 0.15], [0.25, 0.1], [0.25, 0.3], [0.7, 0.1]] {
        let level = Level::from_ron(&TWO_MICE.replace("0.25, 0.15", &format!("{}, {}", at[0], at[1]))).unwrap();
        assert!(Simulation::new(&level).animals()[0].at.distance(at.into()) < 0.02, "{at:?}");
    }
}

#[test]
fn the_level_in_the_manual_opens_and_runs() {
    let manual = include_str!("../../docs/levels.md");
    let text = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let mut simulation = Simulation::new(&Level::from_ron(text).unwrap());
    simulation.step();
    assert_eq!((simulation.population(), simulation.time_s()), (4, 0.05));
}

#[test]
fn a_broken_level_is_told_its_file_line_and_cause() {
    let faults = [
        ("cell_m: 0.1,", "cell_m: 0.1", 5, "comma"),
        ("\"#......#\",", "\"#.......#\",", 8, "row 3 has 9 cells, the others 8"),
        ("\"########\",\n        \"#.....##\"", "\"#######\",\n        \"#.....##\"", 6, "row 1 has 7 cells"),
        ("#......#", "#..?...#", 8, "unknown letter `?` in row 3, column 4"),
        ("name:", "nmae:", 3, "unknown field `nmae`; did you mean `name`?"),
        ("sex: Male", "sex: Male, colour: 3", 13, "unknown field `colour`"),
        ("Food(", "Cheese(", 14, "`Cheese`"),
        ("(0.55, 0.25)", "(0.65, 0.25)", 13, "in a wall"),
        ("(0.55, 0.25)", "(5.5, 0.25)", 13, "outside the map"),
        ("(0.55, 0.25)", "(NaN, 0.25)", 13, "`at` cannot be NaN"),
        (", sex: Male", "", 13, "`sex` is missing"),
        ("format: 1,", "format: 2, weather: Rain{},", 2, "newer"),
        ("cell_m: 0.1", "cell_m: -0.1", 4, "out of range"),
        ("cell_m: 0.1", "cell_m: NaN", 4, "out of range"),
        ("Food(at: (0.45, 0.25))", "Mice(count: 99000000)", 14, "past the limit"),
        ("    ],\n)", "    ],\n    params: {\"speed\": 1},\n)", 16, "did you mean `speed_m_s`?"),
        ("    ],\n)", "    ],\n    params: {\n\"dt\": \"3h\"},\n)", 17, "`dt` cannot be `3h`"),
        ("    ],\n)", "    ],\n    preset: \"tame\",\n)", 16, "no preset `tame`"),
        ("    ],\n)", "    ],\n    terrains: [(letter: 'x', affinity: 7)],\n)", 16, "use 0 to 1"),
        ("    ],\n)", "    ],\n    params: {speed_m_s: 1},\n)", 16, "names in quotes"),
        ("    ],\n)\n", "    ],", 15, ""),
    ];
    let folder = scratch();
    for (good, bad, line, cause) in faults {
        fs::write(folder.path().join("yard.ron"), TWO_MICE.replacen(good, bad, 1)).unwrap();
        let message = refuses(folder.path(), "run yard.ron --for 1s --out results");
        assert!(message.contains(&format!("yard.ron:{line}: ")) && message.contains(cause), "{bad}: {message}");
        assert!(!folder.path().join("results").exists());
    }
}

#[test]
fn a_level_reads_the_same_however_an_editor_saved_it() {
    let (text, folder) = (TWO_MICE.replace("Two mice", "Enclos d'été"), scratch());
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16,
        latin1,
    ] {
        fs::write(folder.path().join("YARD.RON"), bytes).unwrap();
        assert!(Level::open(folder.path().join("YARD.RON")).unwrap() == Level::from_ron(&text).unwrap());
    }
}

#[test]
fn every_built_in_level_is_listed_runs_and_survives_saving() {
    let folder = scratch();
    let listing = succeeds(folder.path(), "levels");
    let lines = listing.lines().filter(|line| !line.ends_with(':'));
    let (experiments, names): (Vec<_>, Vec<_>) =
        lines.filter_map(|line| line.split_whitespace().next()).partition(|name| name.starts_with("nav-"));
    assert_eq!(experiments.len(), 17);
    assert_eq!(names, ["house", "village", "granary", "enclosure", "open-field", "dead-end", "open-domain", "maze"]);
    for name in names.into_iter().chain(experiments) {
        let (level, file) = (Level::open(name).unwrap(), folder.path().join("saved.ron"));
        level.save(&file).unwrap();
        assert!(Level::open(&file).unwrap() == level, "{name}");
        let mut simulation = Simulation::new(&level);
        let start = simulation.animals();
        (0..100).for_each(|_| simulation.step());
        assert!(
            !start.is_empty() && simulation.animals().iter().zip(&start).all(|(now, then)| now.at != then.at),
            "{name}"
        );
    }
}
