//! `--populate`, `--release` and `--species`.

use std::collections::HashSet;
use std::fs;

use thigmo::Level;
use thigmo::internal::{Cell, Passage, Setting, Thing, shapes, warnings};

use super::{Run, farm, summary};
use crate::support::{Random, real_data, refuses, scratch, seeds, succeeds, table};

/// A SimMasto raster in Dodel's codes: a yard with a room and a kitchen, a shop, and a slanting road. It has no doors.
fn hamlet() -> String {
    let code = |x: i32, y: i32| {
        let boxes = [(4, 4, 12, 11, 6), (14, 4, 19, 9, 8), (30, 4, 36, 10, 3), (2, 2, 24, 18, 25)];
        let within = boxes.into_iter().find(|&(x0, y0, x1, y1, _)| (x0..=x1).contains(&x) && (y0..=y1).contains(&y));
        let road = if y == 25 + x / 4 { 27 } else { 0 };
        within.map_or(road, |(x0, y0, x1, y1, code)| if x == x0 || x == x1 || y == y0 || y == y1 { 24 } else { code })
    };
    let rows = (0..50).map(|y| Vec::from_iter((0..60).map(|x| code(x, y).to_string())).join(" ") + "\n");
    format!("DSAA\n60\n50\n0 27\n{}", String::from_iter(rows))
}

fn terrains_under(level: &Level, noun: &str) -> Vec<String> {
    let places = level.things().iter().filter(|thing| thing.noun() == noun).filter_map(Thing::at);
    places.map(|at| level.map().terrain(level.map().cell_at(at)).name.clone()).collect()
}

#[test]
fn things_go_where_the_terrain_says() {
    let folder = scratch();
    let here = folder.path();
    fs::write(here.join("hamlet.txt"), hamlet()).unwrap();
    assert!(refuses(here, "import hamlet.txt --populate --out h.ron").contains("add `--doors`"));
    succeeds(here, "import hamlet.txt --doors --populate --out h.ron");
    let level = Level::open(here.join("h.ron")).unwrap();
    assert_eq!(terrains_under(&level, "food"), ["kitchen", "shop"]);
    assert_eq!(terrains_under(&level, "person"), ["room"]);
    assert_eq!(terrains_under(&level, "vehicle"), ["main road"]);
    assert_eq!(terrains_under(&level, "exit"), ["main road"; 2]);
    assert_eq!(["nest", "group of mice", "cat", "trap"].map(|noun| terrains_under(&level, noun).len()), [2, 2, 1, 2]);
    assert!(warnings(&level).is_empty() && level.peopling().unwrap().is_empty());
    let map = level.map();
    let roads = Vec::from_iter(map.bounds().cells().filter(|&cell| map.terrain(cell).setting == Setting::Road));
    assert_eq!(shapes::flood(map, roads[0], |cell| roads.contains(&cell)).len(), roads.len());

    succeeds(here, "import hamlet.txt --terrain 6=granary --terrain 8=lawn --terrain 25=lane --out named.ron");
    let named = Level::open(here.join("named.ron")).unwrap();
    let settings = [(8, 7), (16, 7), (20, 15)].map(|(x, y)| named.map().terrain(Cell::new(x, 49 - y)).setting);
    assert_eq!(settings, [Setting::Indoors, Setting::Outdoors, Setting::Road]);
}

#[test]
fn any_map_gets_food_that_its_mice_can_reach_and_undo_takes_it_all_back() {
    for seed in seeds(60) {
        let mut random = Random(seed);
        let (columns, rows, cell_m) = (1 + random.below(40), 1 + random.below(40), random.pick(&[0.02, 0.5, 3.0]));
        let letters = random.pick(&["..#", ".", "....#oc", "rrrrrs#", "...===#", "="]).as_bytes();
        let mut row = || String::from_iter((0..columns).map(|_| char::from(random.pick(letters))));
        let rows = Vec::from_iter((0..rows).map(|_| row()));
        let Ok(bare) = Level::from_ron(&format!("Level(cell_m: {cell_m:?}, map: {rows:?}, things: [Mice(count: 3)])"))
        else {
            continue;
        };
        let mut level = bare.clone();
        let undo = match bare.peopling() {
            Ok(edit) => level.apply(&edit).unwrap(),
            Err(refusal) => {
                assert!(letters.contains(&b'r') && refusal.to_string().contains("walled off"), "seed {seed}");
                continue;
            }
        };
        let places =
            |noun: &'static str| level.things().iter().filter(move |it| it.noun() == noun).filter_map(Thing::at);
        let (map, mice) = (level.map(), places("group of mice").next().unwrap_or_else(|| panic!("seed {seed}")));
        let reached = HashSet::<Cell>::from_iter(shapes::flood(map, map.cell_at(mice), |cell| !map.is_wall(cell)));
        assert!(
            places("food").count() > 0
                && places("food").chain(places("nest")).all(|at| reached.contains(&map.cell_at(at)))
        );
        assert!(places("person").all(|at| map.terrain(map.cell_at(at)).passage != Passage::Hole));
        assert!(warnings(&level).iter().all(|warning| warning.label != "no way"), "seed {seed}");
        level.apply(&undo).unwrap();
        assert!(level == bare);
    }
}

#[test]
fn a_peopled_maze_keeps_its_mice_alive() {
    let counts = Run::of("maze --populate --dt 1h --for 30d --sample none").counts();
    assert!(counts["births"].as_u64().unwrap() > 0 && counts["deaths_by_cause"]["starvation"] == 0, "{counts}");
}

#[test]
fn founders_are_released_where_and_as_what_the_flags_say() {
    let folder = farm();
    let here = folder.path();
    let vole = "\u{feff}Species(name: \"bank vole\", like: \"black_rat\",\r\n traits: {\"gestation_d\": 18})";
    fs::write(here.join("vole.ron"), vole).unwrap();
    let flags = "--release 2,3.5 --release 10,5;1,5 --mice 7 --species vole.ron --set bank_vole.embryos=4";
    succeeds(here, &format!("run farm.ron {flags} --for 1h --checkpoint 1h --out out"));
    let tracks = table(here.join("out/tracks.csv"));
    let founders = Vec::from_iter(tracks.iter().filter(|row| row.number("t_s") == 0.0 && !row.text("sex").is_empty()));
    assert!(founders.iter().all(|row| row.text("species") == "bank_vole"));
    assert_eq!(
        Vec::from_iter(founders.iter().map(|row| row.place()[0] > 6.0)),
        [false, false, false, false, true, true, true]
    );
    let traits = &summary(&here.join("out"))["species"]["bank_vole"];
    assert_eq!([&traits["gestation_d"], &traits["embryos"], &traits["weaning_d"]], [18.0, 4.0, 26.0]);
    succeeds(here, &format!("run --resume {flags} --for 2h --out out"));
    assert_eq!(Run::of("farm.ron --species Black-Rat --for 0s").counts()["species"]["black_rat"]["total"], 12);

    fs::write(here.join("bad.ron"), "Species(name: \"x\",\n traits: {\"gestation\": 18})").unwrap();
    for (flags, cause) in [
        ("--release 0.1,0.1", "is in a wall"),
        ("--release -3,2", "outside the map"),
        ("--release 1,5,2,5", "like 12.5,40"),
        ("--species blak_rat", "did you mean `black_rat`?"),
        ("--species none.ron", "none.ron: cannot read"),
        ("--species bad.ron", "bad.ron: there is no trait `gestation`; did you mean `gestation_d`?"),
        ("--max-mice 0", "--max-mice"),
        ("--contact-bin 0s", "cannot be"),
    ] {
        let message = refuses(here, &format!("run farm.ron {flags} --out x"));
        assert!(message.contains(cause), "{flags}: {message}");
    }
    let listing = succeeds(here, "params");
    assert!(traits.as_object().unwrap().keys().all(|name| listing.contains(&format!("  {name} "))));
}

#[test]
#[ignore = "needs the real data"]
fn all_of_the_model_runs_on_dodel() {
    let [compounds, rooms] = ["compounds", "rooms"].map(|layer| real_data(&format!("simmasto/dodel-{layer}.txt")));
    let layers = format!("{} --layer {}", compounds.display(), rooms.display());
    let run = Run::of(&format!("{layers} --doors --populate --dt 1h --for 10d --sample 1d --set gestation_d=7"));
    let counts = run.counts();
    for figure in ["/births", "/captures", "/deaths_by_cause/cat", "/contacts/human_direct", "/food/eaten_g"] {
        assert!(counts.pointer(figure).unwrap().as_f64().unwrap() > 0.0, "{figure}");
    }
    assert!(counts["mice"].as_f64().unwrap() > run.table("population.csv")[0].number("total"));
    assert!(run.table("buildings.csv").len() > 400 && counts["buildings_reached"].as_u64().unwrap() > 200);
    assert_eq!(warnings(&Level::open(run.path("level.ron")).unwrap()), []);
}
