//! The terrain as square pictures, each of many cells, so that only those which change or come into view are made.

use super::View;
use crate::map::{Cell, CellBox, Map};

const CHUNK_TEXELS: i32 = 256;

/// A square of the map, at one texel to `cells_per_texel` cells each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chunk {
    index: Cell,
    cells_per_texel: i32,
}

/// The chunks in view, coarse enough that no texel is much smaller than a pixel: thin walls fade, and do not flicker.
pub fn chunks(map: &Map, view: &View) -> impl Iterator<Item = Chunk> + use<> {
    let cells_per_px = 1.0 / (view.px_per_m * map.cell_m());
    let cells_per_texel = (cells_per_px.ceil().clamp(1.0, 4096.0) as u32).next_power_of_two() as i32;
    let (cells, side) = (view.cells(map), CHUNK_TEXELS * cells_per_texel);
    let any = cells.size().min_element() > 0;
    CellBox { min: cells.min / side, max: cells.max / side }
        .cells()
        .filter(move |_| any)
        .map(move |index| Chunk { index, cells_per_texel })
}

impl Chunk {
    pub fn cells(self, map: &Map) -> CellBox {
        let side = CHUNK_TEXELS * self.cells_per_texel;
        CellBox { min: self.index * side, max: (self.index + 1) * side - 1 }.within(map.bounds())
    }

    /// Its size in texels, and their sRGB bytes from the top row down.
    pub fn picture(self, map: &Map) -> ([usize; 2], Vec<u8>) {
        let (cells, step) = (self.cells(map), self.cells_per_texel);
        let size = (cells.size() + step - 1) / step;
        let texels = (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| cells.min + Cell::new(x, y) * step));
        let bytes = texels.flat_map(|min| {
            let block = CellBox { min, max: min + step - 1 }.within(cells);
            let sum = block
                .cells()
                .map(|cell| glam::UVec3::from_array(map.terrain(cell).colour.map(u32::from)))
                .sum::<glam::UVec3>();
            (sum / block.size().element_product() as u32).to_array().map(|channel| channel as u8)
        });
        ([size.x as usize, size.y as usize], bytes.collect())
    }
}
