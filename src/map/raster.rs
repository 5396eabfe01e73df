//! The grid of cells.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::wall_bits::WallBits;
use super::{Passage, Point, Terrain, TerrainId};
use crate::error::{Error, Result};

/// Column and row, counted from the bottom left.
pub type Cell = IVec2;

pub const MAX_CELLS: usize = 64_000_000;
const MAX_SIDE_CELLS: usize = 100_000;
pub const CELL_RANGE_M: RangeInclusive<f64> = 0.005..=1000.0;
/// The side of the squares by which drawings and contours are rebuilt after an edit.
pub const TILE_CELLS: i32 = 32;

/// A rectangle of cells that includes both its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellBox {
    pub min: Cell,
    pub max: Cell,
}

impl CellBox {
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let boxes = cells.into_iter().map(|cell| Self::spanning(cell, cell));
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn grown(self, cells: i32) -> Self {
        Self { min: self.min - cells, max: self.max + cells }
    }

    /// The part inside `other`, which may be empty.
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Moved as little as it takes to lie inside `other`, or to share its bottom-left corner if it cannot.
    pub fn pushed_into(self, other: Self) -> Self {
        let min = self.min.min(other.max + 1 - self.size()).max(other.min);
        Self { min, max: min + self.size() - 1 }
    }

    pub fn size(self) -> Cell {
        (self.max - self.min + 1).max(Cell::ZERO)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    /// Row by row, from the bottom.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y)))
    }

    /// The tiles that hold these cells.
    pub fn tiles(self) -> Self {
        Self { min: self.min.div_euclid(Cell::splat(TILE_CELLS)), max: self.max.div_euclid(Cell::splat(TILE_CELLS)) }
    }
}

/// A raster of terrains, with square cells.
#[derive(Clone, Debug)]
pub struct Map {
    size: Cell,
    cell_m: f64,
    pub(super) cells_per_m: f64,
    /// `size` again, for comparing with places.
    pub(super) extent: Point,
    terrains: Vec<Terrain>,
    cells: Vec<TerrainId>,
    pub(super) walls: WallBits,
    /// When each tile last changed. Only drawings use it; it is no part of the state.
    stamps: Vec<u64>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.cell_m, &self.terrains, &self.cells)
            == (other.size, other.cell_m, &other.terrains, &other.cells)
    }
}

/// Rounds down numbers that fit a `Cell`.
///
/// `floor` would be a call into the C library on processors as old as a release must run on, and a cast checks its range.
#[inline(always)]
pub(crate) fn whole_parts(cells: Point) -> Cell {
    /// Adding this leaves the nearest whole number in the low bits.
    const SHIFT: f64 = 1.5 * (1_u64 << 52) as f64;
    let shifted = cells + SHIFT;
    let nearest = Cell::new(shifted.x.to_bits() as i32, shifted.y.to_bits() as i32);
    nearest - Cell::from((shifted - SHIFT).cmpgt(cells))
}

fn fresh_stamp() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Map {
    /// Refuses a grid past the limits. Call it before allocating anything of that size.
    pub fn check_size(columns: usize, rows: usize, cell_m: f64) -> Result<()> {
        if !CELL_RANGE_M.contains(&cell_m) {
            let (least, most) = CELL_RANGE_M.into_inner();
            return Err(Error::input(format!("a cell of {cell_m} m is out of range; use {least} to {most} m")));
        }
        if columns == 0 || rows == 0 {
            return Err(Error::input("the map has no cells"));
        }
        if columns.max(rows) > MAX_SIDE_CELLS || columns * rows > MAX_CELLS {
            return Err(Error::input(format!(
                "{columns} x {rows} cells is past the limit of {} million cells and {MAX_SIDE_CELLS} a side; use larger cells or a smaller area",
                MAX_CELLS / 1_000_000
            )));
        }
        Ok(())
    }

    /// `terrains` must start with the standard ones, and `terrain_at` must name only those listed.
    pub fn from_fn(
        columns: usize,
        rows: usize,
        cell_m: f64,
        terrains: Vec<Terrain>,
        terrain_at: impl FnMut(Cell) -> TerrainId,
    ) -> Result<Self> {
        Self::check_size(columns, rows, cell_m)?;
        let size = Cell::new(columns as i32, rows as i32);
        let bounds = CellBox { min: Cell::ZERO, max: size - 1 };
        let mut cells = Vec::with_capacity(columns * rows);
        bounds.cells().map(terrain_at).for_each(|terrain| cells.push(terrain));
        let walls = wall_bits(size, &terrains, &cells);
        let stamps = vec![fresh_stamp(); bounds.tiles().size().element_product() as usize];
        Ok(Self { size, cell_m, cells_per_m: 1.0 / cell_m, extent: size.as_dvec2(), terrains, cells, walls, stamps })
    }

    /// Columns and rows.
    pub fn size(&self) -> Cell {
        self.size
    }

    pub fn size_m(&self) -> Point {
        self.size.as_dvec2() * self.cell_m
    }

    pub fn cell_m(&self) -> f64 {
        self.cell_m
    }

    pub fn bounds(&self) -> CellBox {
        CellBox { min: Cell::ZERO, max: self.size - 1 }
    }

    pub fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    #[inline]
    pub fn cell_at(&self, point: Point) -> Cell {
        // The nudge puts 0.3 m in cell 3 of a 0.1 m grid, where a person expects it.
        whole_parts((point * self.cells_per_m + 1e-9).clamp(Point::splat(-1e8), Point::splat(1e8)))
    }

    pub fn centre(&self, cell: Cell) -> Point {
        (cell.as_dvec2() + 0.5) * self.cell_m
    }

    /// The cell's place in a row-by-row list of this map's cells.
    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.size.x as usize + cell.x as usize
    }

    pub fn row(&self, y: i32) -> &[TerrainId] {
        &self.cells[self.index(Cell::new(0, y))..][..self.size.x as usize]
    }

    /// Everything beyond the grid is wall.
    pub fn terrain_id(&self, cell: Cell) -> TerrainId {
        if self.bounds().contains(cell) { self.cells[self.index(cell)] } else { TerrainId::WALL }
    }

    pub fn terrain(&self, cell: Cell) -> &Terrain {
        &self.terrains[usize::from(self.terrain_id(cell).0)]
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.bounds().contains(cell) || self.walls.get(cell.x, cell.y)
    }

    pub fn has_free_cell(&self) -> bool {
        self.bounds().cells().any(|cell| !self.is_wall(cell))
    }

    /// Cells beyond the grid and unlisted terrains are passed over.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = (Cell, TerrainId)>) {
        let stamp = fresh_stamp();
        for (cell, id) in cells {
            if let Some(terrain) = self.terrains.get(usize::from(id.0)).filter(|_| self.bounds().contains(cell)) {
                self.walls.set(cell.x, cell.y, terrain.passage == Passage::Wall);
                let (index, tile) = (self.index(cell), self.tile_index(cell / TILE_CELLS));
                self.cells[index] = id;
                self.stamps[tile] = stamp;
            }
        }
    }

    /// The list must hold every terrain that a cell has.
    pub fn set_terrains(&mut self, terrains: Vec<Terrain>) {
        let passages = |terrains: &[Terrain]| terrains.iter().map(|terrain| terrain.passage).collect::<Vec<_>>();
        if passages(&terrains) != passages(&self.terrains) {
            self.walls = wall_bits(self.size, &terrains, &self.cells);
        }
        self.terrains = terrains;
        self.stamps.fill(fresh_stamp());
    }

    pub(super) fn tile_index(&self, tile: Cell) -> usize {
        tile.y as usize * (self.size.x as u32).div_ceil(TILE_CELLS as u32) as usize + tile.x as usize
    }

    /// A number that changes whenever the look of these cells may have.
    pub fn stamp(&self, cells: CellBox) -> u64 {
        let stamps = cells.within(self.bounds()).tiles().cells().map(|tile| self.stamps[self.tile_index(tile)]);
        stamps.fold(0, |sum, stamp| sum.wrapping_mul(0x100_0000_01b3).wrapping_add(stamp))
    }
}

fn wall_bits(size: Cell, terrains: &[Terrain], cells: &[TerrainId]) -> WallBits {
    let mut is_wall = [false; 256];
    is_wall.iter_mut().zip(terrains).for_each(|(wall, terrain)| *wall = terrain.passage == Passage::Wall);
    WallBits::new(size.x, size.y, |x, y| is_wall[usize::from(cells[y as usize * size.x as usize + x as usize].0)])
}
