//! The fuzzy navigator's sensor: as it lies on the map, and as a dial for the inspector.

use std::f32::consts::{FRAC_PI_2, PI};

use super::{Align, Canvas, Colour, Figure, Pixel, View, theme};
use crate::map::direction;
use crate::navigation::{Scan, ray_angle};
use crate::sim::Navigation;

/// Round the dial's fan, for the scores and then the goal.
const SCORES_PX: f32 = 18.0;
const GOAL_PX: f32 = 12.0;

/// Each ray as far as it read, with a dot where it met a wall. `place` takes an angle and a distance in sensor cells.
fn rays(canvas: &mut Canvas, scan: &Scan, place: impl Fn(f32, f32) -> Pixel) {
    for (ray, &reading) in scan.readings.iter().enumerate() {
        let end = place(ray_angle(ray as f32), reading);
        canvas.line([place(0.0, 0.0), end], 1.0, theme::SENSOR.faded(0.6));
        if reading < scan.range {
            canvas.circle(end, 2.2 * canvas.scale, theme::WARNING);
        }
    }
}

pub(super) fn on_map(canvas: &mut Canvas, view: &View, navigation: &Navigation, cell_m: f64) {
    let Navigation { at, situation, .. } = navigation;
    rays(canvas, &situation.scan, |angle, cells| {
        view.pixel(*at + situation.facing.rotate(direction(angle.into())) * f64::from(cells) * cell_m)
    });
}

/// The view ahead, facing up from `eye` and `radius` pixels across each way: sectors tinted by their crowding, the
/// rays, a bar for each heading's score, the goal, and the course taken.
pub fn sensor_dial(canvas: &mut Canvas, navigation: &Navigation, eye: Pixel, radius: f32) {
    let Navigation { situation, reasoning, .. } = navigation;
    let (scan, rim) = (&situation.scan, radius - SCORES_PX - GOAL_PX);
    let at = |angle: f32, px: f32| eye + Pixel::from_angle(-FRAC_PI_2 - angle) * px;
    let arc = |from: f32, span: f32, px: f32| (0..=24).map(move |k| at(from + span * k as f32 / 24.0, px));
    let sectors = scan.sectors();
    let span = PI / sectors.len() as f32;
    for (nth, sector) in sectors.iter().enumerate() {
        let from = span * nth as f32 - FRAC_PI_2;
        for fill in [Colour::rgb([255; 3]), theme::WARNING.faded(0.35 * sector.crowding.sqrt())] {
            canvas.figures.push(Figure::Fan { centre: eye, rim: arc(from, span, rim).chain([eye]).collect(), fill });
        }
        canvas.ring(arc(from, span, rim).chain([eye]), 1.0, theme::INK.faded(0.2));
    }
    rays(canvas, scan, |angle, cells| at(angle, rim * cells / scan.range));
    for (ray, score) in reasoning.scores.iter().enumerate() {
        let ink = if ray == reasoning.chosen { theme::ACCENT } else { theme::INK.faded(0.25) };
        canvas.line([2.0, 2.0 + score * SCORES_PX].map(|px| at(ray_angle(ray as f32), rim + px)), 9.0, ink);
    }
    let ink = if navigation.escape.is_some() { theme::WARNING } else { theme::ACCENT };
    let (turn, length) = (navigation.turn(), rim * (0.2 + 0.45 * navigation.speed_share as f32));
    canvas.line([eye, at(turn, length)], 3.0, ink);
    canvas.convex([at(turn, length + 10.0), at(turn + 6.0 / length, length), at(turn - 6.0 / length, length)], ink);
    let is_ahead = situation.bearing.abs() <= FRAC_PI_2;
    let goal = at(situation.bearing.clamp(-FRAC_PI_2, FRAC_PI_2), radius - GOAL_PX / 2.0);
    canvas.circle(goal, 4.5, theme::HEART);
    if !is_ahead {
        let align = if situation.bearing > 0.0 { Align::Left } else { Align::Right };
        canvas.text(goal + Pixel::Y * 12.0, align, 11.0, "goal behind", theme::HEART);
    }
}
