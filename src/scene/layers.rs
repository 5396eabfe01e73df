//! Maps of what the run has left on the ground: scent marks, contacts and first arrivals. Each has a key.

use std::sync::Arc;

use super::heat::{Ramp, shade_in};
use super::{Align, Canvas, Colour, Frame, Pixel, View, theme};
use crate::map::{Buildings, Cell, CellBox, Map, Point};
use crate::sim::{FirstArrival, RiskMap};
use crate::units::span_text;

const SCENT: Ramp = [[200.0, 50.0, 160.0, 30.0], [200.0, 50.0, 160.0, 120.0], [150.0, 20.0, 130.0, 220.0]];
const RISK: Ramp = [[255.0, 120.0, 130.0, 120.0], [220.0, 25.0, 60.0, 205.0], [85.0, 0.0, 45.0, 240.0]];
/// From early to late.
const ARRIVAL: Ramp = [[75.0, 45.0, 140.0, 175.0], [30.0, 170.0, 165.0, 190.0], [205.0, 235.0, 70.0, 215.0]];
const SCENT_M: f64 = 0.12;
/// With more marks or squares than this in view, only the strongest in each few pixels is drawn.
const MOST_SPOTS: usize = 10_000;
const PATCH_PX: f32 = 5.0;

/// When each building was first entered.
#[derive(Clone, Debug)]
pub struct Arrivals {
    pub buildings: Arc<Buildings>,
    pub first: Vec<Option<FirstArrival>>,
}

/// What a layer's colours mean.
pub(super) struct Key {
    pub(super) title: String,
    pub(super) ramp: Ramp,
    /// The meaning of its two ends, or nothing while the layer is empty.
    pub(super) ends: Option<[String; 2]>,
}

/// Draws those that the frame holds, and returns their keys.
pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, view: &View) -> Vec<Key> {
    let has_people = frame.contents.people;
    let keys = [
        frame.arrivals.as_ref().map(|arrivals| first_arrivals(canvas, view, frame, arrivals)),
        frame.risk.as_ref().map(|map| risk(canvas, view, map, has_people)),
        frame.scent.as_ref().map(|marks| scent(canvas, view, marks)),
    ];
    keys.into_iter().flatten().collect()
}

fn scent(canvas: &mut Canvas, view: &View, marks: &[(Point, f64)]) -> Key {
    let radius = ((SCENT_M * view.px_per_m) as f32).clamp(2.0 * canvas.scale, 14.0 * canvas.scale);
    let spots = marks.iter().filter(|(at, _)| view.shows(*at, SCENT_M)).map(|&(at, strength)| (at, strength as f32));
    if spots.clone().nth(MOST_SPOTS).is_some() {
        patches(canvas, view, spots, 0.0, |strength| shade_in(&SCENT, strength));
    } else {
        spots.for_each(|(at, strength)| canvas.circle(view.pixel(at), radius, shade_in(&SCENT, strength)));
    }
    let ends = (!marks.is_empty()).then(|| ["faint".into(), "fresh".into()]);
    Key { title: "Scent marks".into(), ramp: SCENT, ends }
}

/// The greatest value in each patch of the view. A patch is a whole number of squares of `square_m`, if that is not 0.
fn patches(
    canvas: &mut Canvas,
    view: &View,
    spots: impl Iterator<Item = (Point, f32)>,
    square_m: f64,
    shade: impl Fn(f32) -> Colour,
) {
    let least_m = f64::from(PATCH_PX * canvas.scale) / view.px_per_m;
    let side_m = if square_m > 0.0 { (least_m / square_m).ceil() * square_m } else { least_m };
    let first = ((view.centre - view.size_m() / 2.0) / side_m).floor();
    let grid = CellBox { min: Cell::ZERO, max: (view.size_m() / side_m).as_ivec2() + 1 };
    let (columns, mut most) = (grid.size().x, vec![0.0; grid.size().element_product() as usize]);
    for (at, value) in spots {
        let patch = (at / side_m - first).as_ivec2().clamp(grid.min, grid.max);
        let most = &mut most[(patch.y * columns + patch.x) as usize];
        *most = value.max(*most);
    }
    for (patch, most) in grid.cells().zip(most).filter(|(_, most)| *most > 0.0) {
        let [a, b] = [patch, patch + 1].map(|corner| view.pixel((first + corner.as_dvec2()) * side_m));
        canvas.rectangle(a, b, 0.0, shade(most));
    }
}

/// Contacts with people or, where there are none to meet, between rodents. The scale is logarithmic.
fn risk(canvas: &mut Canvas, view: &View, map: &RiskMap, has_people: bool) -> Key {
    let count = |counts: &[u32; _]| RiskMap::total(counts, has_people);
    let most = map.squares.iter().map(|(.., kinds)| count(kinds)).max().unwrap_or(0);
    let shade = |count: f32| shade_in(&RISK, count.ln() / (most.max(2) as f32).ln());
    let corner = |column: usize, row: usize| Point::new(column as f64, row as f64) * map.side_m;
    let squares = map.squares.iter().map(|(column, row, kinds)| (corner(*column, *row), count(kinds) as f32));
    let squares = squares.filter(|&(corner, count)| count > 0.0 && view.shows(corner, map.side_m));
    if squares.clone().nth(MOST_SPOTS).is_some() {
        patches(canvas, view, squares.map(|(corner, count)| (corner + map.side_m / 2.0, count)), map.side_m, shade);
    } else {
        for (corner, count) in squares {
            canvas.rectangle(view.pixel(corner), view.pixel(corner + map.side_m), 0.0, shade(count));
        }
    }
    let title = if has_people { "Contacts with people" } else { "Contacts between rodents" };
    Key { title: title.into(), ramp: RISK, ends: (most > 0).then(|| ["1".into(), most.max(2).to_string()]) }
}

fn first_arrivals(canvas: &mut Canvas, view: &View, frame: &Frame, Arrivals { buildings, first }: &Arrivals) -> Key {
    let map = &frame.level.map;
    let times_s = first.iter().map(|first| first.map(|first| first.t_s).filter(|t_s| *t_s <= frame.t_s));
    let reached = Vec::from_iter(times_s.enumerate().filter_map(|(index, t_s)| Some((index, t_s?))));
    let latest_s = reached.iter().map(|(_, t_s)| *t_s).fold(1.0, f64::max);
    for &(index, t_s) in &reached {
        let Some(building) = buildings.list.get(index) else { continue };
        let inside = |cell: Cell| buildings.at(map, cell) == Some(index);
        fill(canvas, view, map, building.bounds, inside, shade_in(&ARRIVAL, (t_s / latest_s) as f32));
        let width_px = (f64::from(building.bounds.size().x) * map.cell_m() * view.px_per_m) as f32;
        let room_px = (width_px - 16.0 * canvas.scale) / 1.6;
        let words = (room_px > 0.0 && view.shows(building.middle, 0.0)).then(|| span_text(t_s));
        if let Some(words) = words.filter(|words| canvas.text_width(11.0, words) < room_px) {
            canvas.tag(view.pixel(building.middle), 11.0, words, theme::INK);
        }
    }
    let title = format!("First arrival: {} of {} buildings", reached.len(), first.len());
    Key { title, ramp: ARRIVAL, ends: (!reached.is_empty()).then(|| ["start".into(), span_text(latest_s)]) }
}

/// Colours some of the cells of an area, in strips no finer than a pixel.
fn fill(canvas: &mut Canvas, view: &View, map: &Map, area: CellBox, inside: impl Fn(Cell) -> bool, colour: Colour) {
    let (area, step) = (area.within(view.cells(map)), (1.0 / (view.px_per_m * map.cell_m())).max(1.0) as i32);
    let pixel = |x: i32, y: i32| view.pixel(Cell::new(x, y).min(area.max + 1).as_dvec2() * map.cell_m());
    for y in (area.min.y..=area.max.y).step_by(step as usize) {
        let mut columns = (area.min.x..=area.max.x).step_by(step as usize);
        while let Some(first) = columns.find(|&x| inside(Cell::new(x, y))) {
            let after = columns.find(|&x| !inside(Cell::new(x, y))).unwrap_or(area.max.x + 1);
            canvas.rectangle(pixel(first, y), pixel(after, y + step), 0.0, colour);
        }
    }
}

/// One under the other, in the top-left corner of the view.
pub(super) fn keys(canvas: &mut Canvas, view: &View, keys: Vec<Key>) {
    const STEPS: usize = 16;
    let scale = canvas.scale;
    for (nth, Key { title, ramp, ends }) in keys.into_iter().enumerate() {
        let width = (canvas.text_width(12.0, &title) / scale).max(110.0);
        let at = |x: f32, y: f32| view.corner + Pixel::new(12.0 + x, 6.0 + 52.0 * nth as f32 + y) * scale;
        canvas.rectangle(at(-6.0, 0.0), at(width + 6.0, 48.0), 4.0 * scale, theme::PLATE);
        canvas.text(at(0.0, 11.0), Align::Left, 12.0, title, theme::INK);
        for step in 0..STEPS {
            let [left, right] = [step, step + 1].map(|step| width * step as f32 / STEPS as f32);
            canvas.rectangle(at(left, 21.0), at(right, 30.0), 0.0, shade_in(&ramp, step as f32 / (STEPS - 1) as f32));
        }
        let [low, high] = ends.unwrap_or(["none".into(), String::new()]);
        canvas.text(at(0.0, 39.0), Align::Left, 11.0, low, theme::INK);
        canvas.text(at(width, 39.0), Align::Right, 11.0, high, theme::INK);
    }
}
