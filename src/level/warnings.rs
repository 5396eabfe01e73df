//! What is probably a slip in a level: places that mice or people cannot reach, and gaps that a real mouse could not pass.

use std::cell::LazyCell;

use super::{Level, Thing};
use crate::map::{Cell, Map, Passage, Point, Setting, shapes};
use crate::units::{hour_text, length_text, trimmed};

/// The largest of each kind are listed, up to this many.
const MOST_OF_A_KIND: usize = 30;
/// A mouse's width, in body lengths.
const BODY_WIDTH: f64 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub at: Point,
    /// A word or two, to stand on the map.
    pub label: &'static str,
    pub text: String,
}

/// Free cells that connect.
struct Region {
    cells: usize,
    /// Its cell nearest to its middle.
    middle: Cell,
    reaches_edge: bool,
    mice: usize,
}

pub fn warnings(level: &Level) -> Vec<Warning> {
    let map = &*level.map;
    let (mut regions, region_of) = regions(map, |cell| !map.is_wall(cell));
    let region_at = |at: Point| region_of[map.index(map.cell_at(at))] as usize;
    for mouse in level.things.iter().filter(|thing| thing.mice() > 0) {
        mouse.at().into_iter().for_each(|at| regions[region_at(at)].mice += 1);
    }
    let placed = regions.iter().any(|region| region.mice > 0);
    let main = (0..regions.len()).max_by_key(|&index| (regions[index].mice, regions[index].cells)).unwrap_or(0);
    // The empty ground round an enclosure is no sealed room.
    let is_outside = |region: &Region| placed && region.reaches_edge && region.mice == 0;
    let mut sealed: Vec<&Region> = regions
        .iter()
        .enumerate()
        .filter(|&(index, region)| index != main && !is_outside(region))
        .map(|(_, region)| region)
        .collect();
    sealed.sort_by_key(|region| std::cmp::Reverse(region.cells));
    let sealed = sealed.into_iter().map(|region| {
        let area = trimmed(region.cells as f64 * map.cell_m().powi(2), 4);
        let text = format!(
            "{area} m² is walled off from the rest: no mouse can get in or out. Add a door or a hole if one should."
        );
        Warning { at: map.centre(region.middle), label: "sealed", text }
    });
    let food = level.things.iter().filter(|thing| matches!(thing, Thing::Food { .. })).filter_map(Thing::at);
    let starved = food.filter(|&at| region_at(at) != main && regions[region_at(at)].mice == 0);
    let starved =
        starved.map(|at| Warning { at, label: "out of reach", text: "Walls keep the mice from this food.".into() });
    starved
        .take(MOST_OF_A_KIND)
        .chain(sealed.take(MOST_OF_A_KIND))
        .chain(stranded(level).into_iter().take(MOST_OF_A_KIND))
        .chain(narrow_gaps(map, BODY_WIDTH * level.params.body_length_m))
        .collect()
}

/// People who cannot walk to a stop, and vehicles with no road.
fn stranded(level: &Level) -> Vec<Warning> {
    let map = &*level.map;
    let walkable = |cell: Cell| !map.is_wall(cell) && map.terrain(cell).passage != Passage::Hole;
    let region_of = LazyCell::new(|| regions(map, walkable).1);
    let has_road = LazyCell::new(|| map.bounds().cells().any(|cell| map.terrain(cell).setting == Setting::Road));
    let region_at =
        |at: Point| Some(map.cell_at(at)).filter(|&cell| walkable(cell)).map(|cell| region_of[map.index(cell)]);
    let warning = |thing: &Thing| match thing {
        Thing::Person { at, routine, .. } => {
            let stop = routine.iter().find(|stop| region_at(stop.at) != region_at(*at))?;
            let text = format!(
                "This person cannot walk to the stop at {}. People need doors, not holes.",
                hour_text(stop.hour)
            );
            Some(Warning { at: *at, label: "no way", text })
        }
        Thing::Vehicle { at } if !*has_road => Some(Warning {
            at: *at,
            label: "no road",
            text: "The map has no road for this vehicle. Paint a street.".into(),
        }),
        _ => None,
    };
    level.things.iter().filter_map(warning).collect()
}

/// Also, for each free cell, its region's place in the list.
fn regions(map: &Map, is_free: impl Fn(Cell) -> bool) -> (Vec<Region>, Vec<u32>) {
    let count = map.size().element_product() as usize;
    let (mut regions, mut region_of, mut seen) = (Vec::new(), vec![0; count], vec![false; count]);
    for start in map.bounds().cells() {
        if !is_free(start) || seen[map.index(start)] {
            continue;
        }
        let cells = shapes::flood_unseen(map, start, &mut seen, &is_free);
        cells.iter().for_each(|&cell| region_of[map.index(cell)] = regions.len() as u32);
        let mean = cells.iter().map(|cell| cell.as_i64vec2()).sum::<glam::I64Vec2>() / cells.len() as i64;
        regions.push(Region {
            cells: cells.len(),
            middle: cells.iter().copied().min_by_key(|cell| cell.as_i64vec2().distance_squared(mean)).unwrap_or(start),
            reaches_edge: cells.iter().any(|&cell| !map.bounds().grown(-1).contains(cell)),
            mice: 0,
        });
    }
    (regions, region_of)
}

/// Short runs of free cells between two walls, open on both sides. One warning stands for each stretch of them.
fn narrow_gaps(map: &Map, body_width_m: f64) -> Vec<Warning> {
    let most_cells = (body_width_m / map.cell_m() - 1e-9) as i32;
    let mut found: Vec<Warning> = Vec::new();
    let mut in_gaps = std::collections::HashSet::new();
    for cell in map.bounds().cells().filter(|&cell| most_cells > 0 && !map.is_wall(cell)) {
        for across in [Cell::X, Cell::Y].into_iter().filter(|&across| map.is_wall(cell - across)) {
            let Some(width) = (1..=most_cells).find(|&width| map.is_wall(cell + across * width)) else { continue };
            let open = |side: Cell| (0..width).any(|along| !map.is_wall(cell + across * along + side));
            if !(open(across.perp()) && open(-across.perp())) {
                continue;
            }
            let continues =
                crate::map::CellBox::spanning(cell, cell).grown(most_cells).cells().any(|near| in_gaps.contains(&near));
            in_gaps.insert(cell);
            if !continues {
                let (gap, body) = (length_text(f64::from(width) * map.cell_m()), length_text(body_width_m));
                let text = format!(
                    "This gap of {gap} is narrower than a mouse ({body}), but simulated mice go through it. Close it or widen it."
                );
                found.push(Warning { at: map.centre(cell), label: "narrow gap", text });
            }
            if found.len() == MOST_OF_A_KIND {
                return found;
            }
        }
    }
    found
}
