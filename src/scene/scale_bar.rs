//! The scale bar.

use super::{Align, Canvas, Pixel, View, theme};
use crate::units::length_text;

const TEXT: f32 = 13.0;

/// A bar of a round length, whose left end is at `left`. Returns its width with its label.
pub fn scale_bar(canvas: &mut Canvas, view: &View, left: Pixel) -> f32 {
    let most_m = f64::from(120.0 * canvas.scale) / view.px_per_m;
    let decade = 10f64.powf(most_m.log10().floor());
    let length_m = [5.0, 2.0, 1.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|&length_m| length_m <= most_m)
        .unwrap_or(decade);
    let (right, tick) = (left + Pixel::X * (length_m * view.px_per_m) as f32, Pixel::Y * 4.0 * canvas.scale);
    for line in [[left, right], [left - tick, left + tick], [right - tick, right + tick]] {
        canvas.line(line, 1.5, theme::INK);
    }
    let (label, gap) = (length_text(length_m), 7.0 * canvas.scale);
    let width = right.x - left.x + gap + canvas.text_width(TEXT, &label);
    canvas.text(right + Pixel::X * gap, Align::Left, TEXT, label, theme::INK);
    width
}
