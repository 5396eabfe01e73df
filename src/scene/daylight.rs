//! Day and night: the ground darkens after dusk, and a sun or a moon stands beside the hour.

use super::canvas::circle_points;
use super::{Canvas, Colour, Frame, Pixel, View, theme};
use crate::map::Point;
use crate::sim::{hour, is_night};

const NIGHT: Colour = Colour([25, 50, 145, 48]);
/// Faster than this, in simulated seconds a second, day and night would make the picture flash.
const FASTEST_SPEED: f64 = 6.0 * 3600.0;

/// Darkens the map at night, if the hour matters to anything on it. Call it before `draw`.
pub fn nightfall(canvas: &mut Canvas, frame: &Frame, view: &View, speed: f64) {
    let (level, params) = (&frame.level, &frame.level.params);
    let keeps_hours = frame.contents.people || frame.contents.cats || !frame.contents.traps.is_empty();
    let matters = params.awake_night_share != params.awake_day_share || keeps_hours;
    // Twilight takes the first hour of the night and the last.
    let is_dark = |minutes: i32| is_night((hour(params, frame.t_s) + f64::from(minutes) / 60.0).rem_euclid(24.0));
    let darkness = (0..60).take_while(|&minutes| is_dark(-minutes - 1) && is_dark(minutes)).count() as f32 / 60.0;
    if matters && darkness > 0.0 && speed <= FASTEST_SPEED {
        let [a, b] =
            [Point::ZERO, level.map.size_m()].map(|at| view.pixel(at).clamp(view.corner, view.corner + view.size));
        canvas.rectangle(a, b, 0.0, NIGHT.faded(darkness));
    }
}

/// It is 16 wide, before scaling.
pub fn sun_or_moon(canvas: &mut Canvas, frame: &Frame, at: Pixel) {
    let scale = canvas.scale;
    if is_night(hour(&frame.level.params, frame.t_s)) {
        let sky = Colour::rgb([40, 55, 115]);
        canvas.circle(at, 8.0 * scale, sky);
        canvas.circle(at, 5.2 * scale, theme::BACKDROP);
        canvas.circle(at + Pixel::new(2.4, -1.6) * scale, 4.4 * scale, sky);
    } else {
        let sun = Colour::rgb([235, 160, 0]);
        canvas.circle(at, 4.0 * scale, sun);
        circle_points(Pixel::ZERO, scale, 8).for_each(|way| canvas.line([at + way * 5.5, at + way * 8.0], 1.4, sun));
    }
}
