//! Places for many animals that are let go at once.

use std::cell::OnceCell;

use bevy_ecs::prelude::*;

use super::Habitat;
use super::dice::Dice;
use super::path::Path;
use super::population::Roster;
use crate::map::{Cell, Map, NumberMap, Point};

/// Chooses free places evenly, and apart from other solid bodies for as long as there is room.
pub(super) struct Scatter {
    /// The number of free cells up to the end of each row.
    free_cells: OnceCell<Vec<usize>>,
    /// Places taken, by the square of one body's width that each lies in.
    taken: NumberMap<Cell, Point>,
    body_m: Option<f64>,
}

impl Scatter {
    pub(super) fn new(world: &World) -> Self {
        let params = world.resource::<Habitat>().params();
        let body_m = params.solid_bodies.then_some(params.body_length_m);
        let mut scatter = Self { free_cells: OnceCell::new(), taken: NumberMap::default(), body_m };
        let places: Vec<_> = world
            .resource::<Roster>()
            .entities()
            .filter_map(|entity| world.get::<Path>(entity))
            .map(Path::end)
            .collect();
        places.into_iter().for_each(|place| _ = scatter.claim(place));
        scatter
    }

    /// Anywhere on the map or, with `near`, in the clear within a distance of that place.
    pub(super) fn place(&mut self, map: &Map, near: Option<(Point, f64)>, dice: &mut Dice) -> Point {
        let mut place = Point::ZERO;
        for _ in 0..20 {
            place = match near {
                None => self.any_free_place(map, dice),
                Some((at, radius_m)) => {
                    let way = dice.direction();
                    let beside = at + way * map.open_distance(at, way, radius_m) * 0.9 * dice.unit().sqrt();
                    if map.can_walk(at, beside) { beside } else { at }
                }
            };
            if self.claim(place) {
                break;
            }
        }
        place
    }

    fn any_free_place(&self, map: &Map, dice: &mut Dice) -> Point {
        let count = |sum: &mut usize, y: i32| {
            *sum += free_in_row(map, y).count();
            Some(*sum)
        };
        let free_cells = self.free_cells.get_or_init(|| (0..map.size().y).scan(0, count).collect());
        let nth = (dice.unit() * free_cells[free_cells.len() - 1] as f64) as usize;
        let row = free_cells.partition_point(|&sum| sum <= nth);
        // Guessing is quick on an open row; counting along it is certain.
        let guesses = (0..8).map(|_| Cell::new(dice.between(0.0, f64::from(map.size().x)) as i32, row as i32));
        let guessed = guesses.into_iter().find(|&cell| !map.is_wall(cell));
        let cell = guessed.or_else(|| free_in_row(map, row as i32).nth(free_cells[row] - 1 - nth)).unwrap_or_default();
        map.centre(cell) + Point::new(dice.between(-0.4, 0.4), dice.between(-0.4, 0.4)) * map.cell_m()
    }

    fn claim(&mut self, place: Point) -> bool {
        let Some(body_m) = self.body_m else { return true };
        let square = (place / body_m).as_ivec2();
        let around = crate::map::CellBox::spanning(square, square).grown(1).cells();
        let near = around.filter_map(|square| self.taken.get(&square)).any(|other| other.distance(place) < body_m);
        !near && !self.taken.contains_key(&square) && self.taken.insert(square, place).is_none()
    }
}

fn free_in_row(map: &Map, y: i32) -> impl Iterator<Item = Cell> {
    (0..map.size().x).map(move |x| Cell::new(x, y)).filter(|&cell| !map.is_wall(cell))
}
