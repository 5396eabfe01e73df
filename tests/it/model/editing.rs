//! Edits to a level, and to a run of it.

use thigmo::internal::{
    Cell, CellBox, Compass, Contours, Edit, Face, Point, Shape, Terrain, TerrainId, Thing, Zone, shapes,
};
use thigmo::{Level, Sex, Simulation};

use super::{mouse, paths, samples};
use crate::plan::Plan;
use crate::support::{Random, seeds};

pub(super) fn random_edit(random: &mut Random, level: &Level) -> Edit {
    let map = level.map();
    let [a, b] = [(); 2].map(|()| Point::new(random.between(-0.1, 1.1), random.between(-0.1, 1.1)) * map.size_m());
    let index = random.below(level.things().len() + 1);
    let terrain = random.pick(&[TerrainId::WALL, TerrainId::WALL, TerrainId::OPEN, TerrainId::HOLE, TerrainId::ROOM]);
    match random.below(12) {
        0..4 => Edit::paint(shapes::line(map, &[a, b], random.between(0.0, 4.0) * map.cell_m()), terrain),
        4 => Edit::paint(
            shapes::flood(map, map.cell_at(a), |cell| map.terrain_id(cell) == map.terrain_id(map.cell_at(a))),
            terrain,
        ),
        5 => Edit::InsertThing(index, Thing::mouse(a, random.pick(&[Sex::Female, Sex::Male]))),
        6 => Edit::InsertThing(index, Thing::food(a)),
        7 => Edit::RemoveThing(index),
        8 => Edit::ReplaceThing(
            index,
            if random.unit() < 0.5 { Thing::scattered(random.below(5)) } else { Thing::mouse(b, Sex::Male) },
        ),
        9 => {
            let shapes = [
                Shape::Rectangle { from: a, to: b },
                Shape::Circle { centre: a, radius_m: b.x },
                Shape::Polygon { corners: vec![a, b, a * b] },
            ];
            Edit::SetZones(vec![Zone { name: "a \"nest\", é\\\n".into(), shape: shapes[random.below(3)].clone() }])
        }
        10 => {
            let mut terrains = map.terrains().to_vec();
            terrains[4].affinity = random.unit();
            terrains.extend(Terrain::added_to(&terrains, "straw"));
            Edit::SetTerrains(terrains)
        }
        _ => Edit::Several(vec![random_edit(random, level), random_edit(random, level)]),
    }
}

fn random_level(random: &mut Random, seed: u64) -> Level {
    let cell_m = random.pick(&[0.01, 0.05, 0.1, 1.0]);
    Plan::random(random, cell_m).level("Mice(count: 8)", random.pick(&["paper", "wild"]), "", seed)
}

#[test]
fn edits_undone_give_the_same_level_and_redone_the_same_result_and_every_stage_saves_and_opens() {
    let mut accepted = 0;
    for seed in seeds(60) {
        let random = &mut Random(seed);
        let mut level = random_level(random, seed);
        let (mut stages, mut undo) = (vec![level.clone()], Vec::new());
        for _ in 0..25 {
            let edit = match random.below(10) {
                0 => level
                    .resampled(level.map().cell_m() * random.pick(&[0.7, 1.5]))
                    .map(|level| Edit::Replace(level.into())),
                1 => level
                    .framed(CellBox { min: Cell::new(1, -2), max: level.map().size() - 2 })
                    .map(|level| Edit::Replace(level.into())),
                _ => Ok(random_edit(random, &level)),
            };
            match edit.and_then(|edit| level.apply(&edit)) {
                Ok(back) => (undo.push(back), stages.push(level.clone())).0,
                Err(_) => assert!(level == stages[stages.len() - 1], "seed {seed}: a refused edit changed the level"),
            }
            assert!(Level::from_ron(&level.to_ron()).unwrap() == level, "seed {seed}");
        }
        accepted += undo.len();
        let mut redo = Vec::new();
        for (back, stage) in undo.iter().zip(&stages).rev() {
            redo.push(level.apply(back).unwrap());
            assert!(level == *stage, "seed {seed}: undo");
        }
        for (forward, stage) in redo.iter().rev().zip(&stages[1..]) {
            level.apply(forward).unwrap();
            assert!(level == *stage, "seed {seed}: redo");
        }
    }
    assert!(accepted > 900, "{accepted}");
}

#[test]
fn edits_during_a_run_never_leave_a_mouse_in_a_wall_or_let_one_through() {
    for seed in seeds(60) {
        let random = &mut Random(seed);
        let mut simulation = Simulation::new(&random_level(random, seed));
        for _ in 0..25 {
            _ = simulation.apply(&random_edit(random, simulation.level()));
            let plan = Plan::of(simulation.level());
            assert_eq!(
                simulation.population(),
                simulation.level().things().iter().map(Thing::mice).sum::<usize>(),
                "seed {seed}"
            );
            assert!(
                simulation.animals().iter().all(|animal| !plan.is_wall(plan.square(animal.at.into()))),
                "seed {seed}"
            );
            for _ in 0..6 {
                simulation.tick();
                let crosses =
                    |path: &Vec<(f64, [f64; 2])>| path.windows(2).any(|leg| plan.touches_wall(leg[0].1, leg[1].1));
                assert!(!paths(&simulation).values().any(crosses), "seed {seed}");
            }
        }
    }
}

#[test]
fn contours_updated_after_an_edit_equal_contours_traced_from_nothing() {
    for seed in seeds(10) {
        let random = &mut Random(seed);
        let (cell_m, gap_m) = (random.pick(&[0.01, 0.05, 1.0]), 0.03);
        let mut map = Plan::from_fn(150, 110, cell_m, |_| random.unit() < 0.01).level("", "paper", "", 1).map().clone();
        let mut updated = Contours::new(&map, gap_m);
        for stroke in 0..14 {
            let from = Point::new(random.unit(), random.unit()) * map.size_m();
            let length_m = cell_m * if stroke < 6 { 90.0 } else { 4.0 };
            let to = from + Point::new(random.between(-1.0, 1.0), random.between(-0.3, 0.3)) * length_m;
            let (cells, terrain) = (
                shapes::line(&map, &[from, to], 3.0 * cell_m),
                random.pick(&[TerrainId::WALL, TerrainId::WALL, TerrainId::OPEN]),
            );
            map.paint(cells.iter().map(|&cell| (cell, terrain)));
            updated.forget(&map, CellBox::around(cells).unwrap());
            let fresh = Contours::new(&map, gap_m);
            for face in map.bounds().cells().flat_map(|cell| Compass::ALL.map(|wall| Face { cell, wall })) {
                assert_eq!(updated.piece(&map, face), fresh.piece(&map, face), "seed {seed}, {face:?}");
            }
        }
    }
}

#[test]
fn a_mouse_that_a_new_wall_covers_moves_to_the_nearest_free_place() {
    let mut simulation =
        Simulation::new(&Plan::from_fn(20, 20, 0.1, |_| false).level(&mouse([0.93, 1.0], "Male"), "paper", "", 1));
    simulation
        .apply(&Edit::paint(CellBox { min: Cell::new(5, 2), max: Cell::new(10, 17) }.cells(), TerrainId::WALL))
        .unwrap();
    for at in [simulation.animals()[0].at, simulation.level().things()[0].at().unwrap()] {
        assert!((1.1..1.12).contains(&at.x) && (at.y - 1.0).abs() < 0.011, "{at}");
    }
}

#[test]
fn a_mouse_follows_a_wall_painted_across_its_way_and_leaves_one_that_is_erased() {
    let things = "Mouse(at: (0.3, 0.03), sex: Male, heading_deg: 0)";
    let mut simulation = Simulation::new(&Plan::from_fn(30, 20, 0.1, |_| false).level(things, "paper", "", 1));
    let barrier = CellBox { min: Cell::new(10, 0), max: Cell::new(10, 19) };
    samples(&mut simulation, 5);
    simulation.apply(&Edit::paint(barrier.cells(), TerrainId::WALL)).unwrap();
    let on_barrier = *samples(&mut simulation, 45).last().unwrap();
    assert!((on_barrier[0] - 0.97).abs() < 1e-6 && on_barrier[1] > 0.4, "{on_barrier:?}");
    simulation.apply(&Edit::paint(barrier.cells(), TerrainId::OPEN)).unwrap();
    assert!((samples(&mut simulation, 30)[29][1] - 0.03).abs() < 1e-6);
}

#[test]
fn a_line_at_any_angle_and_thickness_is_watertight_to_mice_and_to_sight() {
    for seed in seeds(200) {
        let random = &mut Random(seed);
        let cell_m = random.pick(&[0.01, 0.1, 1.0]);
        let mut level = Plan::from_fn(24, 24, cell_m, |_| false).level("", "paper", "", 1);
        let angle = if seed % 4 == 0 { (seed / 4 * 45) as f64 } else { random.between(0.0, 180.0) }.to_radians();
        let way = Point::new(angle.cos(), angle.sin());
        let through = (Point::splat(12.0) + if seed % 8 == 0 { 0.0 } else { random.between(-2.0, 2.0) }) * cell_m;
        let thickness_m = random.pick(&[0.0, 0.3, 1.0, 2.5]) * cell_m;
        let cells =
            shapes::line(level.map(), &[through - way * 30.0 * cell_m, through + way * 30.0 * cell_m], thickness_m);
        level.apply(&Edit::paint(cells, TerrainId::WALL)).unwrap();
        let plan = Plan::of(&level);
        let (left, right): (Vec<_>, Vec<_>) = plan
            .free_squares()
            .into_iter()
            .partition(|&square| way.perp_dot(Point::from(plan.centre(square)) - through) > 0.0);
        let reached = plan.region(left[left.len() / 2]);
        assert!(!right.iter().any(|square| reached.contains(square)), "seed {seed}");
        for _ in 0..100 {
            assert!(
                !level.map().in_sight(plan.centre(random.pick(&left)).into(), plan.centre(random.pick(&right)).into()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_wall_painted_over_the_last_ticks_paths_shows_no_mouse_inside_it() {
    let mut covered = 0;
    for (seed, dt) in seeds(12).zip(["1s", "1h"].into_iter().cycle()) {
        let level = Plan::from_fn(30, 20, 0.1, |_| false).level("Mice(count: 10)", "wild", &format!("dt={dt}"), seed);
        let mut simulation = Simulation::new(&level);
        simulation.step();
        let times_s = [0.1, 0.4, 0.7].map(|share| share * simulation.time_s());
        let places =
            |run: &Simulation| Vec::from_iter(times_s.iter().flat_map(|&t_s| run.animals_at(t_s)).map(|it| it.at));
        let before = places(&simulation);
        let half = CellBox { min: Cell::ZERO, max: Cell::new(14, 19) };
        simulation.apply(&Edit::paint(half.cells(), TerrainId::WALL)).unwrap();
        covered += before.iter().filter(|at| at.x < 1.5).count();
        assert!(places(&simulation).iter().all(|at| at.x > 1.5), "seed {seed}");
    }
    assert!(covered > 50, "{covered}");
}
