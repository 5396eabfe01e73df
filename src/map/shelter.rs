//! Where a mouse can hide.

use std::collections::BTreeMap;

use super::{Cell, CellBox, Map, Passage, Point};

const BLOCK_M: f64 = 0.5;

/// One place in each small block of the map that has any cover or hole, by the block's row and column.
pub struct Refuges(BTreeMap<(i32, i32), Point>);

impl Map {
    /// Whether cats and people cannot see what is here.
    pub fn shelters(&self, at: Point) -> bool {
        matches!(self.terrain(self.cell_at(at)).passage, Passage::Cover | Passage::Hole)
    }
}

fn block(at: Point) -> Cell {
    (at / BLOCK_M).as_ivec2()
}

impl Refuges {
    pub fn of(map: &Map) -> Self {
        let mut blocks = BTreeMap::<_, Vec<Point>>::new();
        for at in map.bounds().cells().map(|cell| map.centre(cell)).filter(|&at| map.shelters(at)) {
            blocks.entry((block(at).y, block(at).x)).or_default().push(at);
        }
        Self(blocks.into_iter().filter_map(|(block, places)| Some((block, super::most_central(&places)?))).collect())
    }

    pub fn within(&self, at: Point, radius_m: f64) -> impl Iterator<Item = Point> {
        let CellBox { min, max } = CellBox::spanning(block(at - radius_m), block(at + radius_m));
        let places = (min.y..=max.y).flat_map(move |row| self.0.range((row, min.x)..=(row, max.x)));
        places.map(|(_, &place)| place).filter(move |place| place.distance(at) <= radius_m)
    }
}
