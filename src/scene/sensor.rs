//! The fuzzy navigator's sensor, as it lies on the map.

use super::{Canvas, View, theme};
use crate::map::direction;
use crate::navigation::ray_angle;
use crate::sim::Navigation;

/// Each ray as far as it read, with a dot where it met a wall.
pub(super) fn rays(canvas: &mut Canvas, view: &View, navigation: &Navigation, cell_m: f64) {
    let (scan, eye) = (&navigation.situation.scan, navigation.at);
    for (ray, &reading) in scan.readings.iter().enumerate() {
        let way = navigation.situation.facing.rotate(direction(ray_angle(ray as f32).into()));
        let end = view.pixel(eye + way * f64::from(reading) * cell_m);
        canvas.line([view.pixel(eye), end], 1.0, theme::SENSOR.faded(0.6));
        if reading < scan.range {
            canvas.circle(end, 2.2 * canvas.scale, theme::WARNING);
        }
    }
}
