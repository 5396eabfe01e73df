//! Cats, people and vehicles: true to scale when close, and as symbols from afar.

use std::f32::consts::TAU;

use super::canvas::circle_points;
use super::mouse::on_screen;
use super::{Canvas, Colour, Frame, Pixel, View, theme};
use crate::sim::{Neighbour, Role};

/// Nose to rump, shoulder to shoulder, and bumper to bumper.
pub fn length_m(role: Role) -> f64 {
    match role {
        Role::Cat | Role::Person => 0.45,
        Role::Vehicle => 3.8,
    }
}

/// `least_px` is the width of the smallest symbol.
pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, view: &View, least_px: f32) {
    for neighbour in &frame.neighbours {
        let Neighbour { role, at, facing, motion, prey, .. } = *neighbour;
        if let Some(prey) = prey.and_then(|prey| frame.animal(prey)) {
            canvas.dashes(view.pixel(at), view.pixel(prey.at), 2.0, theme::WARNING);
            let radius = least_px.max((frame.level.params.body_length_m * view.px_per_m) as f32);
            canvas.ring(circle_points(view.pixel(prey.at), radius, 24), 1.5, theme::WARNING);
        }
        if view.shows(at, length_m(role) + f64::from(least_px) / view.px_per_m) {
            let (true_px, at, facing) = ((length_m(role) * view.px_per_m) as f32, view.pixel(at), on_screen(facing));
            let asleep = motion == "asleep";
            match role {
                Role::Cat if true_px > 2.0 * least_px => whole_cat(canvas, at, facing, true_px, asleep),
                Role::Cat => cat_face(canvas, at, 1.1 * least_px, asleep),
                Role::Person => person(canvas, at, true_px.max(least_px), asleep),
                Role::Vehicle => vehicle(canvas, at, facing, true_px.max(1.3 * least_px)),
            }
        }
    }
}

pub(super) fn cat_face(canvas: &mut Canvas, at: Pixel, size: f32, asleep: bool) {
    let point = |up: f32, aside: f32| at + Pixel::new(aside, -up) * size;
    canvas.circle(at, 0.44 * size + 0.9 * canvas.scale, theme::PLATE);
    canvas.circle(at, 0.44 * size, theme::CAT);
    for side in [-1.0, 1.0] {
        canvas.convex([point(0.05, 0.44 * side), point(0.68, 0.42 * side), point(0.36, 0.05 * side)], theme::CAT);
        if asleep {
            canvas.line([point(0.03, 0.08 * side), point(0.03, 0.3 * side)], 1.0, theme::IDLE);
        } else {
            canvas.circle(point(0.04, 0.18 * side), 0.1 * size, theme::GRAIN);
        }
    }
}

fn whole_cat(canvas: &mut Canvas, at: Pixel, facing: Pixel, length: f32, asleep: bool) {
    let point = |forward: f32, aside: f32| at + facing.rotate(Pixel::new(forward, aside)) * length;
    let (mut tip, curl) = (Pixel::new(-0.4, 0.0), if asleep { 3.4 } else { 0.9 });
    let tail = (0..9).map(|joint| {
        let joint_at = point(tip.x, tip.y);
        tip -= Pixel::from_angle(curl * joint as f32 / 8.0) * 0.07;
        joint_at
    });
    canvas.line(tail, 0.06 * length / canvas.scale, theme::CAT);
    let body = (0..24).map(|k| Pixel::from_angle(TAU * k as f32 / 24.0));
    canvas.convex(body.map(|way| point(0.38 * way.x - 0.1, if asleep { 0.21 } else { 0.14 } * way.y)), theme::CAT);
    canvas.circle(point(0.37, 0.0), 0.125 * length, theme::CAT);
    for side in [-1.0, 1.0] {
        canvas.convex([point(0.4, 0.1 * side), point(0.27, 0.22 * side), point(0.26, 0.04 * side)], theme::CAT);
        canvas.convex([point(0.35, 0.11 * side), point(0.29, 0.17 * side), point(0.29, 0.08 * side)], theme::SKIN);
        canvas.circle(point(0.43, 0.05 * side), 0.02 * length, if asleep { theme::IDLE } else { theme::GRAIN });
    }
}

/// A head and shoulders on a disc, which is pale in sleep.
pub(super) fn person(canvas: &mut Canvas, at: Pixel, size: f32, asleep: bool) {
    let point = |x: f32, y: f32| at + Pixel::new(x, y) * size;
    canvas.circle(at, 0.5 * size, if asleep { theme::PERSON_ASLEEP } else { theme::PERSON });
    canvas.circle(point(0.0, -0.16), 0.15 * size, theme::BACKDROP);
    let shoulders = [(-0.27, 0.3), (-0.22, 0.1), (-0.1, 0.03), (0.1, 0.03), (0.22, 0.1), (0.27, 0.3)];
    canvas.convex(shoulders.map(|(x, y)| point(x, y)), theme::BACKDROP);
}

pub(super) fn vehicle(canvas: &mut Canvas, at: Pixel, facing: Pixel, length: f32) {
    let mut part = |back: f32, front: f32, half: f32, fill: Colour| {
        let (cut, side) = (0.035, half - 0.035);
        let right = [(back, side), (back + cut, half), (front - cut, half), (front, side)];
        let corners = right.into_iter().chain(right.into_iter().rev().map(|(x, y)| (x, -y)));
        canvas.convex(corners.map(|(x, y)| at + facing.rotate(Pixel::new(x, y)) * length), fill);
    };
    part(-0.5, 0.5, 0.22, theme::VEHICLE);
    part(0.1, 0.27, 0.17, theme::GLASS);
    part(-0.38, -0.3, 0.17, theme::GLASS);
}
