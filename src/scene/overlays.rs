//! What is drawn to explain the mice: senses, trails, zones and the grid.

use std::f64::consts::TAU;

use super::canvas::circle_points;
use super::{Canvas, Colour, Figure, Frame, Pixel, View, theme};
use crate::level::Zone;
use crate::map::{Map, Point, direction};
use crate::sim::{Animal, Inspection};

/// More than this would be a blur, and slow.
const MOST_DISCS: usize = 200;
const MOST_SIGHT_LINES: usize = 40;
const RAYS: usize = 360;
/// Among more mice than this, the rays of all discs together are limited.
const MANY_MICE: usize = 1000;
const MOST_RAYS: usize = 12_000;
pub(super) const TRAIL_PARTS: usize = 10;
const TRAIL_WIDTH_M: f64 = 0.006;

/// The grid's edge is a wall, so it is drawn as one.
pub(super) fn edge(canvas: &mut Canvas, view: &View, map: &Map) {
    let (low, high) = (view.pixel(Point::ZERO), view.pixel(map.size_m()));
    canvas.ring(
        [low, Pixel::new(high.x, low.y), high, Pixel::new(low.x, high.y)],
        2.0,
        Colour::rgb(map.terrain(-crate::map::Cell::ONE).colour),
    );
}

/// Every cell's edge or, where those would crowd, every fifth, tenth, fiftieth...
pub(super) fn grid(canvas: &mut Canvas, view: &View, map: &Map) {
    let mut steps = [1, 5, 10, 50, 100, 500, 1000, 5000].into_iter();
    let Some(step) = steps.find(|&step| f64::from(step) * map.cell_m() * view.px_per_m >= 7.0) else { return };
    let cells = view.cells(map);
    let ends = [cells.min, cells.max + 1].map(|corner| corner.as_dvec2() * map.cell_m());
    for axis in 0..2 {
        for line in (cells.min[axis]..=cells.max[axis]).filter(|line| line % step == 0) {
            let ends = ends.map(|mut end| {
                end[axis] = f64::from(line) * map.cell_m();
                view.pixel(end)
            });
            canvas.line(ends, 1.0, Colour([120, 120, 120, 60]));
        }
    }
}

pub(super) fn zone(canvas: &mut Canvas, view: &View, zone: &Zone) {
    let ring: Vec<Pixel> = zone.shape.ring().into_iter().map(|corner| view.pixel(corner)).collect();
    let top = ring.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
    let highest: Vec<f32> = ring.iter().filter(|corner| corner.y < top + 0.01).map(|corner| corner.x).collect();
    canvas.ring(ring, 1.5, theme::ZONE.faded(0.8));
    canvas.tag(
        Pixel::new(highest.iter().sum::<f32>() / highest.len() as f32, top),
        12.0,
        zone.name.clone(),
        theme::ZONE,
    );
}

/// Of the first of these animals that perceive anything.
pub(super) fn discs(canvas: &mut Canvas, view: &View, frame: &Frame, animals: &[&Animal]) {
    let awake = animals.iter().filter(|animal| animal.perceives());
    let (awake, level) = (Vec::from_iter(awake.take(MOST_DISCS)), &frame.level);
    let rays = if frame.animals.len() > MANY_MICE { RAYS.min(MOST_RAYS / awake.len().max(1)) } else { RAYS };
    for animal in awake {
        disc(canvas, view, &level.map, animal.at, level.params.perception_m, rays, theme::coat(animal.sex).faded(0.6));
    }
}

/// The perception disc, less what walls hide.
fn disc(canvas: &mut Canvas, view: &View, map: &Map, eye: Point, radius_m: f64, rays: usize, colour: Colour) {
    // Rays start askew, or some would run exactly along cell edges.
    let ways = (0..rays).map(|ray| direction(TAU * (ray as f64 + 0.37) / rays as f64));
    let rim: Vec<Pixel> = ways.map(|way| view.pixel(eye + way * map.open_distance(eye, way, radius_m))).collect();
    canvas.figures.push(Figure::Fan { centre: view.pixel(eye), rim, fill: colour.faded(0.2) });
}

/// The selected animal's disc, a line to what it perceives, and a cross on what walls hide.
pub(super) fn senses(canvas: &mut Canvas, view: &View, map: &Map, inspection: &Inspection) {
    let Inspection { animal, perception_m, noticed, target, .. } = inspection;
    let eye = view.pixel(animal.at);
    if animal.perceives() {
        disc(canvas, view, map, animal.at, *perception_m, RAYS, theme::ACCENT);
        canvas.ring(circle_points(eye, (perception_m * view.px_per_m) as f32, 96), 1.0, theme::ACCENT.faded(0.55));
    }
    for other in noticed.iter().take(MOST_SIGHT_LINES) {
        let to = view.pixel(other.at);
        if other.hidden {
            let way = (other.at - animal.at).normalize_or_zero();
            let cut = view.pixel(animal.at + way * map.open_distance(animal.at, way, *perception_m));
            canvas.line([eye, to], 1.0, theme::INK.faded(0.22));
            for arm in [Pixel::new(4.0, 4.0), Pixel::new(4.0, -4.0)].map(|arm| arm * canvas.scale) {
                canvas.line([cut - arm, cut + arm], 2.0, theme::WARNING);
            }
        } else {
            canvas.line([eye, to], 1.2, theme::ACCENT);
        }
    }
    // A target that is reached by a route gets that route instead.
    if let Some((_, at)) = target.as_ref().filter(|_| inspection.household.route.is_empty()) {
        canvas.line([eye, view.pixel(*at)], 2.2, theme::HEART);
    }
}

pub(super) fn selection(canvas: &mut Canvas, at: Pixel, length_px: f32) {
    let radius = 0.62 * length_px + 3.0 * canvas.scale;
    canvas.circle(at, radius, theme::PLATE.faded(0.6));
    canvas.ring(circle_points(at, radius, 40), 2.0, theme::ACCENT);
}

/// It fades towards its older end, in so many parts.
pub(super) fn trail(canvas: &mut Canvas, view: &View, places: &[Point], colour: Colour, parts: usize) {
    // Close up, a hairline would be lost beside the mouse.
    let width = ((TRAIL_WIDTH_M * view.px_per_m) as f32 / canvas.scale).clamp(2.2, 4.0);
    let legs = places.len().saturating_sub(1);
    for part in 0..parts {
        let stretch = &places[(legs * part / parts).min(places.len())..places.len().min(legs * (part + 1) / parts + 1)];
        if stretch.len() > 1 && stretch.iter().any(|&place| view.shows(place, 1.0)) {
            canvas.line(
                stretch.iter().map(|&place| view.pixel(place)),
                width,
                colour.faded(0.9 * ((part + 1) as f32 / parts as f32).powf(0.8)),
            );
        }
    }
}
