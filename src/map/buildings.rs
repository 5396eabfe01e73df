//! Buildings: the pieces of indoor floor that touch.

use super::{Cell, CellBox, Compass, Map, Passage, Point, Setting};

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
        let mut buildings = Self::default();
        for first in map.bounds().cells().filter(|&cell| indoors(cell)) {
            buildings.labels.resize(map.size().element_product() as usize, 0);
            let label = buildings.list.len() as u32 + 1;
            let mut claim = |cell: Cell| {
                let free = indoors(cell) && buildings.labels[map.index(cell)] == 0;
                free.then(|| buildings.labels[map.index(cell)] = label).map(|()| cell)
            };
            let (mut cells, mut done) = (Vec::from_iter(claim(first)), 0);
            while let Some(&cell) = cells.get(done) {
                cells.extend(Compass::ALL.into_iter().filter_map(|way| claim(cell + way.step())));
                done += 1;
            }
            let Some(bounds) = CellBox::around(cells.iter().copied()) else { continue };
            let centre = cells.iter().map(|&cell| map.centre(cell)).sum::<Point>() / cells.len() as f64;
            let places = cells.iter().map(|&cell| map.centre(cell));
            let middle = super::nearest(centre, places, |&at| at).unwrap_or(centre);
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
