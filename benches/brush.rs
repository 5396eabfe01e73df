//! What one movement of the brush costs on a map of 2,000 x 2,000 cells, beside rebuilding all wall contours.
//!
//! The time covers the editor's level, the run, tracing again every contour that the stroke outdated (which a run
//! puts off until a mouse needs it), and repainting the picture of the ground.

use std::time::Instant;

use thigmo::internal::*;
use thigmo::{Error, Level};

const STROKES: u32 = 200;

/// Rooms of 60 x 60 cells with a slanted wall in each.
fn town(cell_m: f64) -> Result<Level, Error> {
    let mut level = Level::blank("town", Point::splat(2000.0 * cell_m), cell_m, 0.0)?;
    let is_wall = |cell: &Cell| match (cell.x % 60, cell.y % 60) {
        (0..2, along) | (along, 0..2) => along < 48,
        (x, y) => (15..45).contains(&x) && (x / 2 + 15..x / 2 + 17).contains(&y),
    };
    level.apply(&Edit::paint(level.map().bounds().cells().filter(is_wall), TerrainId::WALL))?;
    level.set_mice(200).map(|()| level)
}

fn trace(contours: &Contours, map: &Map, cells: CellBox) {
    for tile in cells.within(map.bounds()).tiles().cells() {
        std::hint::black_box(contours.piece(map, Face { cell: tile * TILE_CELLS, wall: Compass::East }));
    }
}

fn main() -> Result<(), Error> {
    println!("A stroke 3 cells thick and 40 long, {STROKES} times, in ms");
    for cell_m in [1.0, 0.05, 0.01] {
        let mut level = town(cell_m)?;
        let (mut run, mut contours) = (Timeline::new(&level), Contours::new(level.map(), 0.03));
        let started = Instant::now();
        trace(&contours, level.map(), level.map().bounds());
        let whole_ms = started.elapsed().as_secs_f64() * 1e3;
        let view = View::fitting(Point::ZERO, level.map().size_m(), Pixel::ZERO, Pixel::splat(700.0), 0.0);
        let mut times_ms = Vec::new();
        for nth in 0..STROKES {
            let from = Point::new(100.0 + f64::from(nth) * 9.0, 100.0 + f64::from(nth * 137 % 1700)) * cell_m;
            let started = Instant::now();
            let cells = shapes::line(level.map(), &[from, from + Point::new(32.0, 24.0) * cell_m], 3.0 * cell_m);
            let changed = CellBox::around(cells.iter().copied()).expect("the stroke is on the map");
            let edit = Edit::paint(cells, TerrainId::WALL);
            level.apply(&edit)?;
            run.change(Change::Level(edit))?;
            let map = level.map();
            contours.forget(map, changed);
            trace(&contours, map, changed.grown(contours.reach_cells(map)));
            for chunk in
                ground::chunks(map, &view).filter(|chunk| chunk.cells(map).within(changed).size().min_element() > 0)
            {
                std::hint::black_box(chunk.picture(map));
            }
            times_ms.push(started.elapsed().as_secs_f64() * 1e3);
            run.tick();
        }
        times_ms.sort_by(f64::total_cmp);
        let [median, worst] = [times_ms[times_ms.len() / 2], times_ms[times_ms.len() - 1]];
        println!(
            "cells of {cell_m:4} m: median {median:5.1}, worst {worst:5.1}; all contours from nothing {whole_ms:6.0}"
        );
    }
    Ok(())
}
