//! Lines and areas turned into cells.
//!
//! A line takes every cell that it passes through, however thin it is, so a wall at any angle is watertight.

use super::{Cell, CellBox, Map, Point, nearest_on_segment};

/// The cells of a line through `points`, `thickness_m` wide with round ends. Each comes once, and is on the grid.
pub fn line(map: &Map, points: &[Point], thickness_m: f64) -> Vec<Cell> {
    let mut cells = Vec::new();
    let lone_point = (points.len() == 1).then(|| (points[0], points[0]));
    for (a, b) in points.windows(2).map(|leg| (leg[0], leg[1])).chain(lone_point) {
        add_segment(map, a, b, thickness_m / 2.0, &mut cells);
    }
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    cells
}

/// The same for a closed line.
pub fn outline(map: &Map, ring: &[Point], thickness_m: f64) -> Vec<Cell> {
    line(map, &[ring, &ring[..ring.len().min(1)]].concat(), thickness_m)
}

fn add_segment(map: &Map, a: Point, b: Point, radius_m: f64, cells: &mut Vec<Cell>) {
    let cell_m = map.cell_m();
    let x_at = |y: f64| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
    // The columns that the segment spans between two heights, widened by a margin.
    let columns = |low: f64, high: f64, margin_m: f64| {
        let (x0, x1) =
            if (b.y - a.y).abs() < 1e-9 { (a.x, b.x) } else { (x_at(low - margin_m), x_at(high + margin_m)) };
        map.cell_at(Point::splat(x0.min(x1) - margin_m)).x.max(0)
            ..=map.cell_at(Point::splat(x0.max(x1) + margin_m)).x.min(map.size().x - 1)
    };
    let spine = CellBox::spanning(map.cell_at(a), map.cell_at(b));
    let body =
        CellBox::spanning(map.cell_at(a.min(b) - radius_m), map.cell_at(a.max(b) + radius_m)).within(map.bounds());
    for y in body.min.y..=body.max.y {
        let (low, high) = (f64::from(y) * cell_m, f64::from(y + 1) * cell_m);
        let crossed = (spine.min.y..=spine.max.y).contains(&y).then(|| columns(low, high, 0.0));
        cells.extend(columns(low, high, radius_m).map(|x| Cell::new(x, y)).filter(|&cell| {
            // The nudge settles centres that lie exactly on the edge: one side takes them and the other does not.
            let centre = map.centre(cell) - Point::new(1e-6, 2e-6) * cell_m;
            crossed.as_ref().is_some_and(|crossed| crossed.contains(&cell.x))
                || centre.distance(nearest_on_segment(centre, a, b)) < radius_m
        }));
    }
}

/// The cells on the grid whose centres lie inside an odd number of `rings`, so that an inner ring is a hole.
pub fn area(map: &Map, rings: &[impl AsRef<[Point]>]) -> Vec<Cell> {
    let mut crossings: Vec<(i32, f64)> = Vec::new();
    for (a, b) in rings.iter().flat_map(|ring| sides(ring.as_ref())) {
        let rows = CellBox::spanning(map.cell_at(a), map.cell_at(b));
        for y in rows.min.y.max(0)..=rows.max.y.min(map.size().y - 1) {
            crossings.extend(crossing_x(a, b, map.centre(Cell::splat(y)).y).map(|x| (y, x)));
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let first_column_from = |x: f64| (x / map.cell_m() - 0.5).ceil().clamp(0.0, f64::from(map.size().x)) as i32;
    let runs =
        crossings.chunks_exact(2).map(|run| (run[0].0, first_column_from(run[0].1)..first_column_from(run[1].1)));
    runs.flat_map(|(y, columns)| columns.map(move |x| Cell::new(x, y))).collect()
}

/// Whether a place lies inside a closed line.
pub fn encloses(ring: &[Point], point: Point) -> bool {
    sides(ring).filter(|&(a, b)| crossing_x(a, b, point.y).is_some_and(|x| x <= point.x)).count() % 2 == 1
}

/// The sides of a closed line.
pub fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn crossing_x(a: Point, b: Point, y: f64) -> Option<f64> {
    ((a.y <= y) != (b.y <= y)).then(|| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
}

/// The cells that `belongs` accepts and that connect to `start` through their sides, as mice travel.
pub fn flood(map: &Map, start: Cell, belongs: impl Fn(Cell) -> bool) -> Vec<Cell> {
    flood_unseen(map, start, &mut vec![false; map.size().element_product() as usize], belongs)
}

/// The same, passing over cells marked in `seen` (listed as by `Map::index`) and marking those that it returns.
pub fn flood_unseen(map: &Map, start: Cell, seen: &mut [bool], belongs: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut take = |cell: Cell| {
        map.bounds().contains(cell) && belongs(cell) && !std::mem::replace(&mut seen[map.index(cell)], true)
    };
    let mut cells = Vec::from_iter(take(start).then_some(start));
    let mut done = 0;
    while let Some(&cell) = cells.get(done) {
        cells.extend(super::Compass::ALL.map(|way| cell + way.step()).into_iter().filter(|&next| take(next)));
        done += 1;
    }
    cells
}
