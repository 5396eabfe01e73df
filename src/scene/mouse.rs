//! A mouse from above, its badges, and its food.

use std::f32::consts::TAU;

use super::{Align, Canvas, Overlay, Overlays, Pixel, View, theme};
use crate::level::{Condition, Sex};
use crate::map::{Map, Point};
use crate::sim::{Animal, Desire};

/// Below this length a mouse is a plain mark: a round one for a female, a square one for a male.
pub(super) const SMALLEST_BODY_PX: f32 = 11.0;

/// True to scale when zoomed in. Otherwise enlarged to stay visible, the less so the more mice there are.
pub(super) fn drawn_length_px(canvas: &Canvas, view: &View, body_length_m: f64, mice_in_view: usize) -> f32 {
    let true_px = (body_length_m * view.px_per_m) as f32;
    match mice_in_view {
        ..=100 => true_px.max(18.0 * canvas.scale),
        101..=600 => true_px.max(12.0 * canvas.scale),
        601..=5000 => true_px.max(6.5 * canvas.scale),
        _ => true_px.clamp(5.0 * canvas.scale, 10.0 * canvas.scale),
    }
}

fn on_screen(direction: Point) -> Pixel {
    Pixel::new(direction.x as f32, -direction.y as f32)
}

pub(super) struct Pose {
    pub(super) at: Pixel,
    pub(super) facing: Pixel,
    pub(super) length_px: f32,
    /// How far the tail curls, in radians.
    pub(super) curl: f32,
    /// How much of its length is seen: less than 1 when it rears against a wall.
    pub(super) stretch: f32,
}

impl Pose {
    /// From body lengths forward and sideways.
    fn point(&self, forward: f32, aside: f32) -> Pixel {
        self.at + self.facing.rotate(Pixel::new(forward * self.stretch, aside)) * self.length_px
    }

    fn tail(&self) -> [Pixel; 9] {
        let mut tip = Pixel::new(-0.38, 0.0);
        std::array::from_fn(|joint| {
            tip -= Pixel::from_angle(self.curl * joint as f32 / 8.0) * 0.095;
            self.point(tip.x, tip.y)
        })
    }
}

pub(super) fn animal(canvas: &mut Canvas, view: &View, map: &Map, animal: &Animal, length_px: f32) {
    let at = view.pixel(animal.at);
    if length_px < SMALLEST_BODY_PX * canvas.scale {
        let half = length_px * 0.32;
        return match animal.sex {
            Sex::Female => canvas.circle(at, half * 1.15, theme::coat(animal.sex)),
            Sex::Male => canvas.rectangle(at - half, at + half, 0.0, theme::coat(animal.sex)),
        };
    }
    let length_px = if animal.condition == Condition::Immature { 0.8 * length_px } else { length_px };
    // The tail sways with the ground covered, so it is still when the mouse is; and it lags in a turn.
    let sway = 0.35 * ((animal.at.x + 0.7 * animal.at.y) * 22.0).sin() as f32;
    let curl = if animal.motion == "asleep" { 2.6 } else { sway + 1.2 * animal.facing.perp_dot(animal.course) as f32 };
    let nose_m = f64::from(length_px / 2.0) / view.px_per_m;
    let stretch = (map.open_distance(animal.at, animal.facing, nose_m) / nose_m).max(0.7) as f32;
    let pose = |curl| Pose { at, facing: on_screen(animal.facing), length_px, curl, stretch };
    // It curls aside rather than lie through a wall.
    let free = |pose: &Pose| map.in_sight(animal.at, view.place(pose.tail()[8]));
    let pose = [0.0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2, 3.2, -3.2]
        .into_iter()
        .map(|more| pose(curl + more))
        .find(free)
        .unwrap_or(pose(curl));
    body(canvas, &pose, animal.sex, animal.condition == Condition::Pregnant);
}

pub(super) fn body(canvas: &mut Canvas, pose: &Pose, sex: Sex, pregnant: bool) {
    let (length, scale) = (pose.length_px, canvas.scale);
    let edge = (length / scale * 0.022).clamp(0.8, 2.0);
    let tail = pose.tail();
    canvas.line(tail[..5].iter().copied(), (length / scale * 0.05).max(1.3), theme::TAIL);
    canvas.line(tail[4..].iter().copied(), (length / scale * 0.035).max(1.0), theme::TAIL);
    // A teardrop: round at the rump, pointed at the nose.
    let girth = if pregnant { 0.26 } else { 0.2 };
    let outline = (0..22)
        .map(|k| TAU * k as f32 / 22.0)
        .map(|angle| pose.point(0.5 * angle.cos(), 1.14 * girth * angle.sin() * (angle / 2.0).sin().powf(0.5)));
    canvas.convex(outline.clone(), theme::coat(sex));
    canvas.ring(outline, edge, theme::INK);
    for aside in [-1.0, 1.0] {
        canvas.circle(pose.point(0.17, aside * 0.165), 0.09 * length + edge * scale * 0.8, theme::INK);
        canvas.circle(pose.point(0.17, aside * 0.165), 0.09 * length, theme::SKIN);
        if length > 28.0 * scale {
            canvas.circle(pose.point(0.34, aside * 0.06), 0.022 * length, theme::INK);
            for sweep in [0.36, 0.45, 0.54] {
                canvas.line(
                    [pose.point(0.45, aside * 0.04), pose.point(sweep, aside * 0.24)],
                    edge * 0.4,
                    theme::INK.faded(0.6),
                );
            }
        }
    }
    canvas.circle(pose.point(0.485, 0.0), 0.032 * length, theme::SKIN);
}

/// Its desire, and its number and heading if those are shown.
pub(super) fn annotate(canvas: &mut Canvas, view: &View, animal: &Animal, length_px: f32, shown: &Overlays) {
    let (at, scale) = (view.pixel(animal.at), canvas.scale);
    let size = (length_px * 0.22).clamp(7.0 * scale, 14.0 * scale);
    let clear_of_body = length_px * (0.27 + 0.25 * animal.facing.y.abs() as f32);
    badge(canvas, at - Pixel::Y * (clear_of_body + size * 0.8), size, animal.desire);
    if shown.contains(&Overlay::Labels) {
        canvas.tag(at + Pixel::Y * (clear_of_body + 10.0 * scale), 11.0, animal.id.0.to_string(), theme::INK);
    }
    if shown.contains(&Overlay::Headings) {
        let way = on_screen(animal.facing);
        let tip = at + way * (0.55 * length_px + 20.0 * scale);
        canvas.line([at + way * 0.55 * length_px, tip - way * 4.0 * scale], 1.4, theme::INK);
        canvas.convex(
            [tip, tip + (way.perp() * 3.5 - way * 7.0) * scale, tip - (way.perp() * 3.5 + way * 7.0) * scale],
            theme::INK,
        );
    }
}

/// Each desire has a shape of its own, so colour is never the only sign.
pub(super) fn badge(canvas: &mut Canvas, at: Pixel, size: f32, desire: Desire) {
    if desire == Desire::None {
        return;
    }
    let point = |x: f32, y: f32| at + Pixel::new(x, y) * size;
    canvas.circle(at, 0.72 * size, theme::PLATE);
    match desire {
        Desire::Reproduction => {
            canvas.circle(point(-0.23, -0.14), 0.27 * size, theme::HEART);
            canvas.circle(point(0.23, -0.14), 0.27 * size, theme::HEART);
            canvas.convex([point(-0.44, 0.02), point(0.0, -0.2), point(0.44, 0.02), point(0.0, 0.5)], theme::HEART);
        }
        Desire::Foraging => canvas.convex([point(0.0, -0.52), point(0.48, 0.34), point(-0.48, 0.34)], theme::ACCENT),
        Desire::Rest => canvas.text(point(0.0, 0.0), Align::Centre, 1.25 * size / canvas.scale, "Z", theme::INK),
        _ => {}
    }
}

/// A little heap of grain.
pub(super) fn food(canvas: &mut Canvas, at: Pixel, length_px: f32) {
    let radius = 0.12 * length_px.max(14.0 * canvas.scale);
    for grain in super::canvas::circle_points(at, 1.7 * radius, 5).chain([at]) {
        canvas.circle(grain, radius + 0.8 * canvas.scale, theme::INK.faded(0.75));
        canvas.circle(grain, radius, theme::GRAIN);
    }
}
