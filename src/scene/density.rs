//! Too many mice to draw one by one, shown as how thickly they stand.

use super::heat::{Ramp, shade_in};
use super::layers::Key;
use super::{Canvas, Colour, Figure, Frame, View};
use crate::map::Point;
use crate::units::trimmed;

/// Before scaling.
const SQUARE_PX: f64 = 4.0;
/// In a larger view the squares grow instead.
const MOST_SQUARES: f64 = 30_000.0;
/// The scale leaves this share of the occupied squares past its end, or one nest would outshine a town.
const BEYOND_SCALE: f64 = 0.01;
const SHADES: usize = 64;
/// From few to many. It darkens all the way, so it needs no colour vision, and shares no hue with the heat map.
const RAMP: Ramp = [[170.0, 230.0, 210.0, 30.0], [50.0, 175.0, 205.0, 115.0], [25.0, 50.0, 175.0, 205.0]];

/// The mice in a grid of small squares that covers all of the map that is in view.
pub struct Density {
    /// The grid's bottom-left and top-right corners.
    pub min: Point,
    pub max: Point,
    pub columns: usize,
    /// Row by row from the top. A mouse is shared among its square and the eight round it.
    pub mice: Vec<f32>,
}

impl Density {
    /// `scale` is the canvas's.
    pub fn of(frame: &Frame, view: &View, scale: f32) -> Self {
        let (whole_m, half_m) = (frame.level.map.size_m(), view.size_m() / 2.0);
        let least_px = (f64::from(view.size.element_product()) / MOST_SQUARES).sqrt();
        // The squares are fixed to the map, so that the picture does not shimmer as it is panned.
        let squares = (whole_m * view.px_per_m / least_px.max(SQUARE_PX * f64::from(scale))).ceil();
        let side_m = whole_m / squares;
        // With a rim out of sight, since the outermost squares take no share from beyond.
        let first = (((view.centre - half_m) / side_m).floor() - 1.0).clamp(Point::ZERO, squares - 1.0);
        let after = (((view.centre + half_m) / side_m).ceil() + 1.0).clamp(first + 1.0, squares);
        let (min, max, size) = (first * side_m, after * side_m, (after - first).as_uvec2());
        let (columns, per_m) = (size.x as usize, side_m.recip());
        let mut mice = vec![0.0; size.element_product() as usize];
        frame.crowd.within(min, max).for_each(|(at, _)| {
            let square = ((at - min) * per_m).as_uvec2().min(size - 1);
            mice[(size.y - 1 - square.y) as usize * columns + square.x as usize] += 1.0;
        });
        Self { min, max, columns, mice: shared(&mice, columns) }
    }

    /// The mice in a square at the dark end of the scale.
    fn most(&self) -> f32 {
        let mut occupied = Vec::from_iter(self.mice.iter().copied().filter(|mice| *mice > 0.0));
        let beyond = (occupied.len() as f64 * BEYOND_SCALE) as usize;
        if occupied.is_empty() { 1.0 } else { *occupied.select_nth_unstable_by(beyond, |a, b| b.total_cmp(a)).1 }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View, opacity: f32) -> Key {
        let shades: [Colour; SHADES] =
            std::array::from_fn(|nth| shade_in(&RAMP, nth as f32 / (SHADES - 1) as f32).faded(opacity));
        let (most, clear) = (self.most(), shades[0].faded(0.0));
        let shade = |mice: f32| shades[((mice * (SHADES as f32 / most)) as usize).min(SHADES - 1)];
        let colours = self.mice.iter().map(|&mice| if mice > 0.0 { shade(mice) } else { clear }).collect();
        let (a, b) = (view.pixel(self.min), view.pixel(self.max));
        canvas.figures.push(Figure::Wash { min: a.min(b), max: a.max(b), columns: self.columns, colours });

        let per_m2 = f64::from(most) * self.mice.len() as f64 / (self.max - self.min).element_product();
        let (unit, most) = if per_m2 < 1.0 { ("hectare", per_m2 * 1e4) } else { ("m²", per_m2) };
        // Two figures, or the label would never be still.
        let step = 10f64.powf(most.log10().floor() - 1.0);
        let ends = ["0".into(), format!("{} or more", trimmed((most / step).round() * step, 6))];
        Key { title: format!("Mice per {unit}"), ramp: RAMP, ends: Some(ends) }
    }
}

/// Gives a quarter of each square's count to each side, across and then down. What would leave the grid stays.
fn shared(counts: &[f32], columns: usize) -> Vec<f32> {
    let mix = |before: f32, own: f32, after: f32| 0.25 * (before + after) + 0.5 * own;
    let mut across = Vec::with_capacity(counts.len());
    for row in counts.chunks_exact(columns) {
        across.extend((0..columns).map(|x| mix(row[x.saturating_sub(1)], row[x], row[(x + 1).min(columns - 1)])));
    }
    let (rows, mut down) = (Vec::from_iter(across.chunks_exact(columns)), Vec::with_capacity(counts.len()));
    for y in 0..rows.len() {
        let (above, below) = (rows[y.saturating_sub(1)], rows[(y + 1).min(rows.len() - 1)]);
        down.extend((0..columns).map(|x| mix(above[x], rows[y][x], below[x])));
    }
    down
}
