//! The terrain as square pictures, each of many cells, so that only those which change or come into view are made.

use super::View;
use crate::map::{Cell, CellBox, Map};

const CHUNK_TEXELS: i32 = 128;
const MOST_CELLS_PER_TEXEL: i32 = 4096;

/// A square of the map, at one texel to `cells_per_texel` cells each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chunk {
    index: Cell,
    cells_per_texel: i32,
}

/// The chunks in view, coarse enough that no texel is much smaller than a pixel: thin walls fade, and do not flicker.
pub fn chunks(map: &Map, view: &View) -> impl Iterator<Item = Chunk> + use<> {
    let cells_per_px = 1.0 / (view.px_per_m * map.cell_m());
    let cells_per_texel =
        (cells_per_px.ceil().clamp(1.0, MOST_CELLS_PER_TEXEL.into()) as u32).next_power_of_two() as i32;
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

    /// The chunk that holds this one, at half the detail.
    pub fn coarser(self) -> Option<Self> {
        let cells_per_texel = 2 * self.cells_per_texel;
        (cells_per_texel <= MOST_CELLS_PER_TEXEL).then_some(Self { index: self.index / 2, cells_per_texel })
    }

    /// Its size in texels, and their sRGB bytes from the top row down.
    pub fn picture(self, map: &Map) -> ([usize; 2], Vec<u8>) {
        const BITS: u64 = 21;
        let (cells, step) = (self.cells(map), self.cells_per_texel);
        let size = (cells.size() + step - 1) / step;
        // With the three channels in one number, a cell costs one addition. A texel's row of cells cannot overflow it.
        let mut palette = [0; 256];
        for (packed, terrain) in palette.iter_mut().zip(map.terrains()) {
            *packed = terrain.colour.into_iter().fold(0, |packed, channel| packed << BITS | u64::from(channel));
        }
        let mut bytes = Vec::with_capacity(3 * size.element_product() as usize);
        for bottom in (0..size.y).rev().map(|row| cells.min.y + row * step) {
            let (rows, mut sums) = (bottom..(bottom + step).min(cells.max.y + 1), vec![[0; 3]; size.x as usize]);
            let runs = |y: i32| map.row(y)[cells.min.x as usize..=cells.max.x as usize].chunks(step as usize);
            for y in rows.clone() {
                for (sum, run) in sums.iter_mut().zip(runs(y)) {
                    let packed: u64 = run.iter().map(|id| palette[usize::from(id.0)]).sum();
                    *sum = [0, 1, 2].map(|k| sum[k] + (packed >> (BITS * (2 - k as u64))) % (1 << BITS));
                }
            }
            for (sum, run) in sums.into_iter().zip(runs(bottom)) {
                bytes.extend(sum.map(|channel| (channel as f32 / (run.len() * rows.len()) as f32) as u8));
            }
        }
        ([size.x as usize, size.y as usize], bytes)
    }
}
