//! The terrain in pixels. Each pixel is the mean of the ground that it covers, so edges are smooth and a wall thinner
//! than a pixel grows faint instead of flickering.

use glam::Vec3;
use tiny_skia::Pixmap;

use super::paint::blank;
use crate::map::{Cell, Map};
use crate::scene::{View, theme};

/// The picture of a view's area, kept for as long as the view and the map stay the same.
#[derive(Default)]
pub(super) struct Ground(Option<(View, u64, Pixmap)>);

impl Ground {
    pub(super) fn picture(&mut self, map: &Map, view: &View) -> &Pixmap {
        let stamp = map.stamp(map.bounds());
        self.0.take_if(|(then, stamp_then, _)| then != view || *stamp_then != stamp);
        &self.0.get_or_insert_with(|| (*view, stamp, paint(map, view))).2
    }
}

/// The cells under one row or column of pixels, each with its share of the pixel.
type Cover = Vec<(i32, f32)>;

/// `first` is the edge of the first pixel and `step` the way to the next, in cells.
fn covers(pixels: u32, first: f64, step: f64, cells: i32) -> Vec<Cover> {
    let cover = |pixel: u32| {
        let [a, b] = [pixel, pixel + 1].map(|edge| (first + f64::from(edge) * step).clamp(0.0, f64::from(cells)));
        let (low, high) = (a.min(b), a.max(b));
        let share = |cell: i32| ((high.min(f64::from(cell + 1)) - low.max(f64::from(cell))) / step.abs()) as f32;
        (low as i32..high.ceil() as i32).map(|cell| (cell, share(cell))).collect()
    };
    (0..pixels).map(cover).collect()
}

pub(super) fn paint(map: &Map, view: &View) -> Pixmap {
    let mut picture = blank([view.size.x as u32, view.size.y as u32]);
    let (top_left, step) = (view.place(view.corner) / map.cell_m(), 1.0 / (view.px_per_m * map.cell_m()));
    let columns = covers(picture.width(), top_left.x, step, map.size().x);
    let rows = covers(picture.height(), top_left.y, -step, map.size().y);
    let mut seen = columns.iter().flatten().map(|(column, _)| *column);
    let Some(west) = seen.next() else { return picture };
    // Colours are taken from the backdrop's, so that what lies beyond the map adds nothing.
    let colour = |channels: &[u8]| Vec3::new(channels[0].into(), channels[1].into(), channels[2].into());
    let backdrop = colour(&theme::BACKDROP.0);
    let tints: Vec<Vec3> = map.terrains().iter().map(|terrain| colour(&terrain.colour) - backdrop).collect();
    let mut strip = vec![Vec3::ZERO; (seen.next_back().unwrap_or(west) - west + 1) as usize];
    let (mut strip_before, row_bytes, bytes) = (strip.clone(), 4 * columns.len(), picture.data_mut());
    for (y, cover) in rows.iter().enumerate() {
        std::mem::swap(&mut strip, &mut strip_before);
        strip.fill(Vec3::ZERO);
        for &(row, share) in cover {
            for (sum, column) in strip.iter_mut().zip(west..) {
                *sum += tints[usize::from(map.terrain_id(Cell::new(column, row)).0)] * share;
            }
        }
        if y > 0 && strip == strip_before {
            bytes.copy_within((y - 1) * row_bytes..y * row_bytes, y * row_bytes);
            continue;
        }
        for (pixel, cover) in bytes[y * row_bytes..].chunks_exact_mut(4).zip(&columns) {
            let tint: Vec3 = cover.iter().map(|&(column, share)| strip[(column - west) as usize] * share).sum();
            pixel[..3].copy_from_slice(&(backdrop + tint + 0.5).to_array().map(|channel| channel as u8));
        }
    }
    picture
}
