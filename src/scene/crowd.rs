//! A frame's rodents, counted and sorted by place once, so that drawing it costs only what is in view.

use glam::UVec2;

use super::View;
use crate::level::{Condition, Sex};
use crate::map::Point;
use crate::sim::{Animal, Stage};

const MICE_A_SQUARE: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub females: usize,
    pub pregnant: usize,
    pub asleep: usize,
    pub juveniles: usize,
    pub pups: usize,
}

#[derive(Clone, Debug)]
pub struct Crowd {
    pub counts: Counts,
    squares_per_m: f64,
    last_square: UVec2,
    /// Where each square's animals begin in the two lists below, row by row, and then where the last ends.
    starts: Vec<u32>,
    places: Vec<Point>,
    /// Into the frame's animals.
    indices: Vec<u32>,
}

impl Crowd {
    pub(super) fn of(animals: &[Animal], map_size_m: Point) -> Self {
        let squares_per_m = (animals.len() as f64 / MICE_A_SQUARE / map_size_m.element_product()).sqrt();
        let last_square = (map_size_m * squares_per_m).as_uvec2();
        let mut crowd = Self {
            counts: Counts::default(),
            squares_per_m,
            last_square,
            starts: vec![0; (last_square + 1).element_product() as usize + 1],
            places: vec![Point::ZERO; animals.len()],
            indices: vec![0; animals.len()],
        };
        for animal in animals {
            let square = crowd.number(crowd.square(animal.at));
            crowd.starts[square] += 1;
            crowd.counts.add(animal);
        }
        // A counting sort: each entry becomes its square's end, and falls back to its start as the square is filled.
        (1..crowd.starts.len()).for_each(|square| crowd.starts[square] += crowd.starts[square - 1]);
        for (index, animal) in animals.iter().enumerate() {
            let square = crowd.number(crowd.square(animal.at));
            crowd.starts[square] -= 1;
            let seat = crowd.starts[square] as usize;
            (crowd.places[seat], crowd.indices[seat]) = (animal.at, index as u32);
        }
        crowd
    }

    /// The nearest, for a place off the map.
    fn square(&self, at: Point) -> UVec2 {
        (at * self.squares_per_m).as_uvec2().min(self.last_square)
    }

    fn number(&self, square: UVec2) -> usize {
        (square.y * (self.last_square.x + 1) + square.x) as usize
    }

    /// The place and the index of each animal in a rectangle, in no useful order.
    pub(super) fn within(&self, min: Point, max: Point) -> impl Iterator<Item = (Point, u32)> {
        let (first, last) = (self.square(min), self.square(max));
        let rows = (first.y..=last.y).flat_map(move |y| {
            let [from, to] = [first.x, last.x + 1].map(|x| self.starts[self.number(UVec2::new(x, y))] as usize);
            self.places[from..to].iter().copied().zip(self.indices[from..to].iter().copied())
        });
        rows.filter(move |(at, _)| at.cmpge(min).all() && at.cmple(max).all())
    }

    /// The indices of those within `reach_m` of being seen.
    pub(super) fn in_view(&self, view: &View, reach_m: f64) -> impl Iterator<Item = u32> {
        let half = view.size_m() / 2.0 + reach_m;
        self.within(view.centre - half, view.centre + half).map(|(_, index)| index)
    }
}

impl Counts {
    fn add(&mut self, animal: &Animal) {
        self.females += usize::from(animal.sex == Sex::Female);
        self.pregnant += usize::from(animal.condition == Condition::Pregnant);
        self.asleep += usize::from(animal.is_asleep());
        self.juveniles += usize::from(animal.stage == Stage::Juvenile);
        self.pups += usize::from(animal.stage == Stage::Pup);
    }
}
