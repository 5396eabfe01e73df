//! What stands still on the map: food, nests, traps and exits.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::canvas::circle_points;
use super::{Canvas, Colour, Figure, Frame, Pixel, View, theme};
use crate::level::{Thing, TrapKind};
use crate::sim::SiteStatus;

/// Below this width a symbol loses its fine detail.
const SMALLEST_DETAIL_PX: f32 = 11.0;
/// With more sites than this in view, food and nests are plain dots.
const MOST_SYMBOLS: usize = 500;

pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, view: &View, size: f32) {
    let px = |length_m: f64| (length_m * view.px_per_m) as f32;
    let are_many = frame.sites.iter().filter(|site| view.shows(site.at, 0.0)).nth(MOST_SYMBOLS).is_some();
    frame.contents.traps.iter().for_each(|&index| trap_rows(canvas, view, &frame.level.things[index]));
    for site in &frame.sites {
        let (at, thing) = (view.pixel(site.at), frame.level.things.get(site.origin));
        let (reach_m, kind) = match thing {
            Some(&Thing::Trap { bait_m, kind, .. }) => (bait_m, kind),
            Some(&Thing::Exit { radius_m, .. }) => (radius_m, TrapKind::Live),
            _ => (0.0, TrapKind::Live),
        };
        if !view.shows(site.at, reach_m + f64::from(size) / view.px_per_m) {
            continue;
        }
        let mut reach = |colour: Colour| {
            if px(reach_m) > 0.7 * size {
                canvas.circle(at, px(reach_m), colour.faded(0.08));
                canvas.ring(circle_points(at, px(reach_m), 48), 1.0, colour.faded(0.45));
            }
        };
        match site.status {
            SiteStatus::Food { .. } if are_many => canvas.circle(at, 0.45 * size, theme::FOOD),
            SiteStatus::Nest if are_many => canvas.circle(at, 0.45 * size, theme::STRAW),
            SiteStatus::Food { stock_g, capacity_g } => food(canvas, at, size, (stock_g / capacity_g.max(1e-9)) as f32),
            SiteStatus::Nest => nest(canvas, at, size),
            SiteStatus::Trap { set, sprung, .. } => {
                if set && !sprung {
                    reach(theme::WARNING);
                }
                trap(canvas, at, size, kind, set, sprung);
            }
            SiteStatus::Exit => {
                reach(theme::EXIT);
                exit(canvas, at, size);
            }
        }
    }
}

/// A thread along each row shows which traps belong together.
fn trap_rows(canvas: &mut Canvas, view: &View, thing: &Thing) {
    let &Thing::Trap { at, grid, .. } = thing else { return };
    let places = Vec::from_iter(grid.places(at));
    for row in places.chunks(if grid.columns > 1 { grid.columns as usize } else { places.len().max(1) }) {
        if let [first, .., last] = *row {
            canvas.line([view.pixel(first), view.pixel(last)], 1.0, theme::WARNING.faded(0.3));
        }
    }
}

/// A dish, as full as its `share` of the stock.
pub(super) fn food(canvas: &mut Canvas, at: Pixel, size: f32, share: f32) {
    let (radius, share, detailed) = (0.5 * size, share.clamp(0.0, 1.0), size >= SMALLEST_DETAIL_PX * canvas.scale);
    canvas.circle(at, radius, theme::FOOD_RIM);
    let inside = radius - (0.07 * size).clamp(0.8 * canvas.scale, 2.5 * canvas.scale);
    canvas.circle(at, inside, theme::BACKDROP);
    if share > 0.98 {
        canvas.circle(at, inside, theme::FOOD);
    } else if share > 0.02 {
        let arc = (0..=20).map(|k| at + Pixel::from_angle(share * TAU * k as f32 / 20.0 - FRAC_PI_2) * inside);
        canvas.figures.push(Figure::Fan { centre: at, rim: arc.chain([at]).collect(), fill: theme::FOOD });
    }
    for grain in (0..6).map(|k| (k as f32 + 0.5) / 6.0).filter(|turn| detailed && *turn < share) {
        canvas.circle(at + Pixel::from_angle(grain * TAU - FRAC_PI_2) * 0.58 * inside, 0.2 * inside, theme::GRAIN);
    }
}

/// A ring of straw.
pub(super) fn nest(canvas: &mut Canvas, at: Pixel, size: f32) {
    let width = (0.17 * size / canvas.scale).max(1.1);
    canvas.circle(at, 0.45 * size, theme::STRAW.faded(0.25));
    canvas.ring(circle_points(at, 0.45 * size, 14), width, theme::STRAW);
    if size >= SMALLEST_DETAIL_PX * canvas.scale {
        for way in circle_points(Pixel::ZERO, size, 9) {
            let straw = [at + way * 0.36 - way.perp() * 0.16, at + way * 0.56 + way.perp() * 0.24];
            canvas.line(straw, (0.3 * width).max(0.9), theme::DARK_STRAW);
        }
    }
}

/// A box, or for a kill trap a diamond: grey when shut, open when set, and filled once it has caught an animal.
pub(super) fn trap(canvas: &mut Canvas, at: Pixel, size: f32, kind: TrapKind, set: bool, sprung: bool) {
    let corner = if kind == TrapKind::Live { Pixel::splat(0.45 * size) } else { Pixel::X * 0.62 * size };
    let corners = [corner, corner.perp(), -corner, -corner.perp()].map(|corner| at + corner);
    let ink = if set || sprung { theme::WARNING } else { theme::IDLE };
    canvas.convex(corners, if sprung { ink } else { theme::PLATE });
    canvas.ring(corners, (0.1 * size / canvas.scale).clamp(1.1, 2.5), ink);
    if set && !sprung {
        canvas.circle(at, 0.14 * size, ink);
    }
}

/// A sign with an arrow.
pub(super) fn exit(canvas: &mut Canvas, at: Pixel, size: f32) {
    let size = size.max(9.0 * canvas.scale);
    let point = |x: f32, y: f32| at + Pixel::new(x, y) * size;
    canvas.rectangle(point(-0.55, -0.45), point(0.55, 0.45), 0.15 * size, theme::EXIT);
    canvas.line([point(-0.36, 0.0), point(0.1, 0.0)], 0.16 * size / canvas.scale, theme::BACKDROP);
    canvas.convex([point(0.02, -0.3), point(0.42, 0.0), point(0.02, 0.3)], theme::BACKDROP);
}
