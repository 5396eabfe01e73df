//! What stands round a map to make it readable: the scale bar and the legend.

use super::mouse::{self, Pose};
use super::{Align, Canvas, Frame, Pixel, View, theme};
use crate::level::{Condition, Sex, Thing};
use crate::sim::Desire;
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

#[derive(Clone, Copy)]
enum Key {
    Mouse(Sex, bool),
    Wants(Desire),
    Food,
    Heat,
}

/// One row that ends at `right`. Its last entries are left out if it would be wider than `room`.
pub fn legend(canvas: &mut Canvas, frame: &Frame, right: Pixel, room: f32) {
    let has_food = frame.level.things.iter().any(|thing| matches!(thing, Thing::Food { .. }));
    let sleeps = frame.level.params.awake_night_share.min(frame.level.params.awake_day_share) < 1.0;
    let may_conceive =
        frame.animals.len() > 1 || frame.animals.iter().any(|animal| animal.condition == Condition::Pregnant);
    let keys = [
        (Key::Heat, "time spent, little to much", frame.heat.is_some()),
        (Key::Mouse(Sex::Female, false), "female", true),
        (Key::Mouse(Sex::Male, false), "male", true),
        (Key::Wants(Desire::Reproduction), "wants a mate", true),
        (Key::Wants(Desire::Foraging), "wants food", has_food),
        (Key::Wants(Desire::Rest), "rests", sleeps),
        (Key::Mouse(Sex::Female, true), "pregnant", may_conceive),
        (Key::Food, "food", has_food),
    ];
    let scale = canvas.scale;
    let icon_width = |key: Key| scale * if matches!(key, Key::Mouse(..) | Key::Heat) { 38.0 } else { 18.0 };
    let mut width = -14.0 * scale;
    let mut entries = Vec::new();
    for (key, label, _) in keys.into_iter().filter(|(.., applies)| *applies) {
        let start = width + 14.0 * scale;
        let end = start + icon_width(key) + canvas.text_width(TEXT, label);
        if end > room {
            break;
        }
        entries.push((key, label, start));
        width = end;
    }
    for (key, label, start) in entries {
        let text_at = right + Pixel::X * (start - width + icon_width(key));
        match key {
            Key::Mouse(sex, pregnant) => {
                let pose = Pose {
                    at: text_at - Pixel::X * 14.0 * scale,
                    facing: Pixel::X,
                    length_px: 19.0 * scale,
                    curl: 0.6,
                    stretch: 1.0,
                };
                mouse::body(canvas, &pose, sex, pregnant);
            }
            Key::Wants(desire) => mouse::badge(canvas, text_at - Pixel::X * 10.0 * scale, 10.0 * scale, desire),
            Key::Heat => (0..4).for_each(|step| {
                let corner = text_at + Pixel::new(8.0 * step as f32 - 38.0, -5.0) * scale;
                canvas.rectangle(
                    corner,
                    corner + Pixel::new(8.0, 10.0) * scale,
                    0.0,
                    super::heat::shade(step as f32 / 3.0),
                );
            }),
            Key::Food => mouse::food(canvas, text_at - Pixel::X * 11.0 * scale, 17.0 * scale),
        }
        canvas.text(text_at, Align::Left, TEXT, label, theme::INK);
    }
}
