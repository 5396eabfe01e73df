//! The terrain as square pictures, each of many cells, so that only those which change or come into view are made.

use glam::U64Vec3;

use super::View;
use crate::map::{Cell, CellBox, Map};

const CHUNK_TEXELS: i32 = 128;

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
        let palette =
            Vec::from_iter(map.terrains().iter().map(|terrain| U64Vec3::from_array(terrain.colour.map(u64::from))));
        let mut bytes = Vec::with_capacity(3 * size.element_product() as usize);
        for corner in (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| cells.min + Cell::new(x, y) * step)) {
            let block = CellBox { min: corner, max: corner + step - 1 }.within(cells);
            let mut sum = U64Vec3::ZERO;
            for y in block.min.y..block.max.y + 1 {
                map.row(y)[block.min.x as usize..block.max.x as usize + 1]
                    .iter()
                    .for_each(|id| sum += palette[usize::from(id.0)]);
            }
            bytes.extend(
                (sum.as_vec3() / block.size().element_product() as f32).to_array().map(|channel| channel as u8),
            );
        }
        ([size.x as usize, size.y as usize], bytes)
    }
}
