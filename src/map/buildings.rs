//! Buildings: the pieces of indoor floor that touch.

use super::shapes::flood_unseen;
use super::{Cell, CellBox, Map, Passage, Point, Setting, most_central};

#[derive(Clone, Debug, PartialEq)]
pub struct Building {
    pub bounds: CellBox,
    pub area_m2: f64,
    /// The middle of the cell of it that is nearest to its centre.
    pub middle: Point,
}

/// A map's buildings, in the order of their first cells, row by row from the bottom.
#[derive(Debug, Default, PartialEq)]
pub struct Buildings {
    pub list: Vec<Building>,
    /// For each cell, its building's place in the list plus 1, or 0. Empty if there are none.
    labels: Vec<u32>,
}

impl Buildings {
    pub fn of(map: &Map) -> Self {
        let indoors =
            |cell: Cell| map.terrain(cell).setting == Setting::Indoors && map.terrain(cell).passage != Passage::Wall;
        let (mut buildings, mut seen) = (Self::default(), vec![false; map.size().element_product() as usize]);
        for first in map.bounds().cells().filter(|&cell| indoors(cell)) {
            let cells = flood_unseen(map, first, &mut seen, indoors);
            let places = Vec::from_iter(cells.iter().map(|&cell| map.centre(cell)));
            let Some((bounds, middle)) = CellBox::around(cells.iter().copied()).zip(most_central(&places)) else {
                continue;
            };
            buildings.labels.resize(seen.len(), 0);
            cells.iter().for_each(|&cell| buildings.labels[map.index(cell)] = buildings.list.len() as u32 + 1);
            buildings.list.push(Building { bounds, area_m2: cells.len() as f64 * map.cell_m() * map.cell_m(), middle });
        }
        buildings
    }

    /// The place in the list of the building that a cell of the same map belongs to.
    #[inline]
    pub fn at(&self, map: &Map, cell: Cell) -> Option<usize> {
        let label = self.labels.get(map.bounds().contains(cell).then(|| map.index(cell))?)?;
        (*label as usize).checked_sub(1)
    }
}
