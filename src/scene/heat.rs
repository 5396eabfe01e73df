//! Where animals have spent their time.

use super::{Canvas, Colour, View};
use crate::map::{Cell, CellBox, Map, Point};

const MOST_SQUARES_A_SIDE: f64 = 160.0;
const SMALLEST_SQUARE_M: f64 = 0.02;

/// The sRGB and opacity of the start, middle and end of a scale.
pub(super) type Ramp = [[f32; 4]; 3];

/// From little time to much. It darkens all the way, so it needs no colour vision.
const RAMP: Ramp = [[252.0, 200.0, 90.0, 90.0], [225.0, 80.0, 60.0, 190.0], [80.0, 15.0, 100.0, 235.0]];

#[derive(Clone, Debug)]
pub struct Heat {
    square_m: f64,
    squares: CellBox,
    time_s: Vec<f64>,
}

impl Heat {
    pub(super) fn new(map: &Map) -> Self {
        let wanted_m = (map.size_m().max_element() / MOST_SQUARES_A_SIDE).max(SMALLEST_SQUARE_M);
        // Squares line up with cells, so that heat does not spill into walls more than it must.
        let cells = wanted_m / map.cell_m();
        let square_m = map.cell_m() * if cells < 1.0 { 1.0 / (1.0 / cells).floor() } else { (cells - 1e-9).ceil() };
        let squares = CellBox { min: Cell::ZERO, max: (map.size_m() / square_m).as_ivec2() };
        Self { square_m, squares, time_s: vec![0.0; squares.size().element_product() as usize] }
    }

    /// Spreads the time of one leg of a path along it.
    pub(super) fn add(&mut self, from: Point, to: Point, duration_s: f64) {
        let parts = (2.0 * from.distance(to) / self.square_m).ceil().max(1.0);
        for part in 0..parts as usize {
            let square = (from.lerp(to, (part as f64 + 0.5) / parts) / self.square_m)
                .as_ivec2()
                .clamp(Cell::ZERO, self.squares.max);
            self.time_s[(square.y * self.squares.size().x + square.x) as usize] += duration_s / parts;
        }
    }

    /// The scale is logarithmic and spans three decades, or a sleeper would outshine every runway.
    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View) {
        let most_s = self.time_s.iter().copied().fold(0.0, f64::max);
        for (square, time_s) in self.squares.cells().zip(&self.time_s).filter(|(_, time_s)| **time_s > 0.0) {
            if view.shows(square.as_dvec2() * self.square_m, self.square_m) {
                let [a, b] = [square, square + 1].map(|corner| view.pixel(corner.as_dvec2() * self.square_m));
                canvas.rectangle(a, b, 0.0, shade(1.0 + (time_s / most_s).log10() as f32 / 3.0));
            }
        }
    }
}

/// From 0 for little time to 1 for the most.
pub(super) fn shade(share: f32) -> Colour {
    shade_in(&RAMP, share)
}

pub(super) fn shade_in(ramp: &Ramp, share: f32) -> Colour {
    let level = 2.0 * share.clamp(0.0, 0.999);
    let [low, high] = [0, 1].map(|next| glam::Vec4::from(ramp[level as usize + next]));
    Colour(low.lerp(high, level.fract()).to_array().map(|channel| channel as u8))
}
