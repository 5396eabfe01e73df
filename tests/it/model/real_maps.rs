//! The model on the paper's authors' own maps, and on a city.

use std::fs;

use thigmo::{Level, Simulation};

use super::mating::shows_figure_6;
use super::{mouse, samples, share};
use crate::plan::{Plan, configured};
use crate::support::{Random, real_data, scratch, succeeds};

/// The level that thigmo imports, and the oracle's own reading of the same file.
fn open(file: &str, cell_m: f64, walls: &[&str]) -> (Level, Plan) {
    let (path, folder) = (real_data(file), scratch());
    let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
    let lines = text.lines().skip(4).filter(|line| !line.trim().is_empty());
    let is_raster = file.ends_with(".txt");
    let row = |line: &str| match is_raster {
        true => line.split_whitespace().map(|code| walls.contains(&code)).collect(),
        false => line.chars().map(|letter| "@OT".contains(letter)).collect(),
    };
    let flags: String = walls.iter().map(|code| format!(" --terrain {code}=wall")).collect();
    fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    succeeds(
        folder.path(),
        &format!("import {} --cell {cell_m} --out map.ron{flags}", path.file_name().unwrap().display()),
    );
    (Level::open(folder.path().join("map.ron")).unwrap(), Plan { rows: lines.map(row).collect(), cell_m })
}

#[test]
#[ignore = "needs the real data"]
fn on_each_real_map_a_paper_mouse_keeps_within_a_cell_of_the_walls() {
    let rasters = [
        ("simmasto/maze.txt", 1.0, &["7"][..]),
        ("simmasto/mbour-enclosure.txt", 0.5, &["7", "0"]),
        ("simmasto/dodel-market.txt", 1.0, &["24"]),
    ];
    let maps = ["Berlin_1_256", "maze-32-32-2", "random-64-64-10", "room-64-64-8", "warehouse-10-20-10-2-1"]
        .map(|name| format!("maps/{name}.map"));
    for (file, cell_m, walls) in rasters.into_iter().chain(maps.iter().map(|file| (file.as_str(), 1.0, &[][..]))) {
        let (mut level, plan) = open(file, cell_m, walls);
        level.set_mice(1).unwrap();
        let by_wall = |at: &[f64; 2]| plan.wall_distance(*at, 2.0 * cell_m) <= cell_m;
        let shares = (0..20).map(|seed| {
            let samples = samples(&mut Simulation::new(&configured(level.clone(), "paper", "dt=1s", seed)), 3000);
            assert!(samples.iter().all(|&at| !plan.is_wall(plan.square(at))));
            share(samples.iter().skip_while(|at| !by_wall(at)), by_wall)
        });
        let shares: Vec<f64> = shares.collect();
        println!("{file}: lowest share by a wall in 20 seeds {:.4}", shares.iter().copied().fold(1.0, f64::min));
        assert!(shares.iter().all(|share| *share >= 0.95), "{file}: {shares:?}");
    }
}

#[test]
#[ignore = "needs the real data"]
fn a_wild_pair_in_a_pen_at_mbour_gives_the_figure_6_sequence_within_a_night() {
    let (level, plan) = open("simmasto/mbour-enclosure.txt", 0.5, &["7", "0"]);
    let mut pen: Vec<_> = plan.region(plan.square([4.0, 4.0])).into_iter().collect();
    pen.sort_unstable();
    let text = level.to_ron();
    let without_things = &text[..text.find("    things:").unwrap()];
    let [wild, paper] = ["wild", "paper"].map(|preset| {
        share(0..100, |seed| {
            let random = &mut Random(seed);
            let pair = ["Female", "Male"].map(|sex| mouse(plan.centre(random.pick(&pen)), sex)).concat();
            let level = Level::from_ron(&format!("{without_things} things: [{pair}])")).unwrap();
            shows_figure_6(&configured(level, preset, "dt=0.5s", seed), &plan, 12.0 * 3600.0, false)
        })
    });
    println!("Mbour, one night: wild {:.0} of 100, paper {:.0} of 100", wild * 100.0, paper * 100.0);
    assert!(wild >= 0.9);
}
