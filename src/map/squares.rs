//! The map cut into equal squares, and each square into the parts between which no animal can pass without leaving it or
//! going through a hole.

use std::ops::Range;

use super::{Cell, CellBox, Compass, Map, Passage, Point};

/// Any further parts of a square count as one.
const LAST_PART: u8 = u8::MAX - 1;

/// Squares are numbered row by row, from the bottom.
pub struct Squares {
    side_cells: i32,
    grid: CellBox,
    /// For each cell, by row: its part plus 1, or 0 until its square is first needed. A row is empty until any of its is.
    parts: Vec<Box<[u8]>>,
}

fn side_cells(map: &Map, side_m: f64) -> i32 {
    (side_m / map.cell_m()).round().max(1.0) as i32
}

impl Squares {
    /// Their side is the whole number of cells nearest to `side_m`.
    pub fn new(map: &Map, side_m: f64) -> Self {
        let side_cells = side_cells(map, side_m);
        let grid = CellBox { min: Cell::ZERO, max: map.bounds().max / side_cells };
        Self { side_cells, grid, parts: vec![Box::default(); map.size().y as usize] }
    }

    pub fn have_side(&self, map: &Map, side_m: f64) -> bool {
        self.side_cells == side_cells(map, side_m)
    }

    pub fn side_m(&self, map: &Map) -> f64 {
        f64::from(self.side_cells) * map.cell_m()
    }

    /// Columns and rows.
    pub fn size(&self) -> Cell {
        self.grid.size()
    }

    /// Call it when the map has changed.
    pub fn forget_parts(&mut self) {
        self.parts.fill(Box::default());
    }

    /// The square that a place is in, and the part of it.
    #[inline]
    pub fn locate(&mut self, map: &Map, at: Point) -> (u32, u8) {
        let cell = map.cell_at(at).clamp(Cell::ZERO, map.bounds().max);
        let corner = cell.as_uvec2() / self.side_cells as u32;
        let square = corner.y * (self.grid.max.x + 1) as u32 + corner.x;
        if self.parts[cell.y as usize].get(cell.x as usize).is_none_or(|&part| part == 0) {
            self.divide(map, square, |_, _| {});
        }
        (square, *self.part(cell) - 1)
    }

    /// The centre of a part's cell that is nearest to the middle of its square.
    pub fn middle(&mut self, map: &Map, square: u32, part: u8) -> Point {
        let (cells, mut own) = (self.cells(map, square), Vec::new());
        let middle = (cells.min + cells.max) / 2;
        self.divide(map, square, |cell, of| own.extend((of == part).then_some(cell)));
        map.centre(own.into_iter().min_by_key(|cell| cell.distance_squared(middle)).unwrap_or(middle))
    }

    /// The squares that a disc touches, as one run for each row.
    #[inline]
    pub fn rows_near(&self, map: &Map, at: Point, radius_m: f64) -> impl Iterator<Item = Range<usize>> {
        let [min, max] = [at - radius_m, at + radius_m].map(|at| (at / self.side_m(map)).as_ivec2());
        let (near, columns) = (CellBox { min, max }.within(self.grid), self.grid.max.x + 1);
        let rows = (near.min.y..near.max.y + 1).filter(move |_| near.min.x <= near.max.x);
        rows.map(move |y| (y * columns + near.min.x) as usize..(y * columns + near.max.x + 1) as usize)
    }

    fn part(&mut self, cell: Cell) -> &mut u8 {
        &mut self.parts[cell.y as usize][cell.x as usize]
    }

    fn cells(&self, map: &Map, square: u32) -> CellBox {
        let columns = self.grid.max.x + 1;
        let min = Cell::new(square as i32 % columns, square as i32 / columns) * self.side_cells;
        CellBox { min, max: min + self.side_cells - 1 }.within(map.bounds())
    }

    /// Notes the part of each cell of a square, and tells `found` of each that is free. Walls go with the first part.
    fn divide(&mut self, map: &Map, square: u32, mut found: impl FnMut(Cell, u8)) {
        let (cells, mut part) = (self.cells(map, square), 0);
        for row in self.parts[cells.min.y as usize..=cells.max.y as usize].iter_mut().filter(|row| row.is_empty()) {
            *row = vec![0; map.size().x as usize].into();
        }
        let passage = |cell: Cell| (!map.is_wall(cell)).then(|| map.terrain(cell).passage == Passage::Hole);
        cells.cells().for_each(|cell| *self.part(cell) = map.is_wall(cell).into());
        let mut open = smallvec::SmallVec::<[Cell; 32]>::new();
        for first in cells.cells() {
            if *self.part(first) != 0 {
                continue;
            }
            let kind = passage(first);
            open.push(first);
            while let Some(cell) = open.pop() {
                if *self.part(cell) == 0 && passage(cell) == kind {
                    *self.part(cell) = part + 1;
                    found(cell, part);
                    open.extend(Compass::ALL.map(|way| cell + way.step()).into_iter().filter(|&it| cells.contains(it)));
                }
            }
            part = (part + 1).min(LAST_PART);
        }
    }
}
