//! The geometry of the drawing tools: where a point snaps, what a typed size means, and which cells a shape takes.

use super::placing::{Kind, TrapLayout};
use super::tool::{Settings, Tool, ZoneShape};
use crate::level::{Shape, tidy};
use crate::map::{Cell, CellBox, Compass, Map, Passage, Point, TerrainId, degrees, direction, shapes};
use crate::units::{length_text, parse_length};

/// Doors and holes go through walls up to this thick, or three cells if that is more.
const THICKEST_WALL_M: f64 = 1.5;
const SNAP_PX: f64 = 6.0;

/// How the points of a gesture make a figure.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Segment,
    Box,
    Oval,
    /// From its centre.
    Circle,
    Corners,
}

pub(super) struct Sketch<'a> {
    pub(super) map: &'a Map,
    pub(super) tool: Tool,
    pub(super) settings: &'a Settings,
    pub(super) px_per_m: f64,
}

impl Sketch<'_> {
    /// `None` for a tool that draws no figure.
    pub(super) fn form(&self) -> Option<Form> {
        Some(match (self.tool, self.settings.zone_shape) {
            (Tool::Line | Tool::Ruler, _) => Form::Segment,
            (Tool::Rectangle | Tool::Area | Tool::Scatter, _) | (Tool::Zone, ZoneShape::Rectangle) => Form::Box,
            (Tool::Ellipse, _) => Form::Oval,
            (Tool::Zone, ZoneShape::Circle) => Form::Circle,
            (Tool::Polygon, _) | (Tool::Zone, ZoneShape::Polygon) => Form::Corners,
            (Tool::Place, _) if self.settings.kind == Kind::Trap => match self.settings.trap_layout {
                TrapLayout::Single => return None,
                TrapLayout::Line => Form::Segment,
                TrapLayout::Grid => Form::Box,
            },
            _ => return None,
        })
    }

    fn cells_across(&self, length_m: f64) -> i32 {
        (length_m / self.map.cell_m()).round().max(1.0) as i32
    }

    /// The thickness that the grid can really give.
    pub(super) fn thickness_m(&self) -> f64 {
        let wanted_m = if self.tool == Tool::Eraser { self.settings.eraser_m } else { self.settings.thickness_m };
        f64::from(self.cells_across(wanted_m)) * self.map.cell_m()
    }

    /// Shapes snap to the grid, so that what is measured is what is drawn. A ruler or a zone snaps only when near it.
    pub(super) fn snap(&self, at: Point) -> Point {
        let (cell_m, corner) = (self.map.cell_m(), (at / self.map.cell_m()).round() * self.map.cell_m());
        let is_stroke = matches!(self.tool, Tool::Line | Tool::Brush | Tool::Eraser)
            || self.tool == Tool::Polygon && !self.settings.filled;
        match self.tool {
            _ if is_stroke && (self.thickness_m() / cell_m).round() % 2.0 == 1.0 => {
                self.map.centre(self.map.cell_at(at))
            }
            Tool::Place => self.rounded(at),
            Tool::Ruler | Tool::Zone if (corner - at).abs().max_element() * self.px_per_m > SNAP_PX => self.rounded(at),
            _ => corner,
        }
    }

    /// To the power of ten that is about a pixel.
    pub(super) fn rounded(&self, at: Point) -> Point {
        let step_m = 10f64.powf((2.0 / self.px_per_m).log10().floor());
        tidy((at / step_m).round() * step_m)
    }

    /// Where the pointer puts the next point. `constrained` keeps to squares, circles and steps of 15 degrees.
    pub(super) fn next_point(&self, from: Point, pointer: Point, constrained: bool) -> Point {
        let (snapped, span) = (self.snap(pointer), self.snap(pointer) - from);
        match self.form().filter(|_| constrained) {
            Some(Form::Box | Form::Oval) => from + span.signum() * span.abs().max_element(),
            Some(Form::Segment | Form::Corners) => {
                let way = direction(((degrees(pointer - from) / 15.0).round() * 15.0).to_radians());
                from + way * span.dot(way)
            }
            _ => snapped,
        }
    }

    /// The next point from a typed `4`, `40cm`, `4 x 3` or, for a line, `4 x 30` (length and degrees).
    /// What the text leaves open comes from `towards`.
    pub(super) fn typed_point(&self, from: Point, towards: Point, typed: &str) -> Option<Point> {
        let (first, second) =
            typed.split_once(['x', 'X', '*', '×']).map_or((typed, None), |(first, second)| (first, Some(second)));
        // In `40 x 30 cm`, both are centimetres.
        let unit = typed.trim().trim_start_matches(|letter: char| !"cmk".contains(letter));
        let is_area = matches!(self.form()?, Form::Box | Form::Oval);
        let shared_unit = if is_area && !first.contains(char::is_alphabetic) { unit } else { "" };
        let length_m =
            parse_length(&format!("{first}{shared_unit}"), 1.0).filter(|length_m| (1e-3..1e6).contains(length_m))?;
        let span = towards - from;
        if is_area {
            let height_m = second
                .map_or(Some(length_m), |second| parse_length(second, 1.0))
                .filter(|height_m| (1e-3..1e6).contains(height_m))?;
            let way = Point::select(span.cmplt(Point::splat(-1e-9)), Point::NEG_ONE, Point::ONE);
            return Some(from + way * Point::new(length_m, height_m));
        }
        let way = match second {
            Some(angle) => direction(crate::units::parse_number(angle.trim().trim_end_matches('°'))?.to_radians()),
            None => span.normalize_or(Point::X),
        };
        Some(from + way * length_m)
    }

    /// The figure's edge, for a preview.
    pub(super) fn edge(&self, points: &[Point]) -> Vec<Point> {
        match (self.form(), points) {
            (Some(Form::Oval), &[a, b]) => oval(a, b, 0.0),
            (Some(Form::Box | Form::Circle), &[_, _]) => self.zone(points).ring(),
            _ => points.to_vec(),
        }
    }

    pub(super) fn zone(&self, points: &[Point]) -> Shape {
        match (self.form(), points) {
            (Some(Form::Box), &[a, b]) => Shape::Rectangle { from: tidy(a.min(b)), to: tidy(a.max(b)) },
            (Some(Form::Circle), &[a, b]) => {
                Shape::Circle { centre: tidy(a), radius_m: tidy(Point::splat(a.distance(b))).x }
            }
            _ => Shape::Polygon { corners: points.iter().copied().map(tidy).collect() },
        }
    }

    /// The size of the figure, or of its last side.
    pub(super) fn measure(&self, points: &[Point]) -> String {
        let [.., a, b] = *points else { return String::new() };
        let inside = if self.tool.paints() && !self.settings.filled { " inside" } else { "" };
        match self.form() {
            Some(Form::Box | Form::Oval) => {
                format!("{} × {}{inside}", length_text((b - a).x.abs()), length_text((b - a).y.abs()))
            }
            Some(Form::Circle) => format!("radius {}", length_text(a.distance(b))),
            _ => format!("{}, {:.0}°", length_text(a.distance(b)), degrees(b - a).round() % 360.0),
        }
    }

    /// The cells between two corners.
    pub(super) fn cell_box(&self, a: Point, b: Point) -> CellBox {
        let [min, max] = [a.min(b), a.max(b)].map(|corner| self.map.cell_at(corner + self.map.cell_m() / 2.0));
        CellBox { min, max: max - 1 }
    }

    /// The outline of a rectangle or an ellipse stands outside it, so that an enclosure has the floor that was measured.
    pub(super) fn cells(&self, points: &[Point]) -> Vec<Cell> {
        let (map, thickness_m, filled) = (self.map, self.thickness_m(), self.settings.filled);
        match (self.form(), points) {
            (Some(Form::Box), &[a, b]) => {
                let inside = self.cell_box(a, b);
                let outside = inside.grown(if filled { 0 } else { self.cells_across(thickness_m) });
                outside.within(map.bounds()).cells().filter(|&cell| filled || !inside.contains(cell)).collect()
            }
            (Some(Form::Oval), &[a, b]) if filled => shapes::area(map, &[oval(a, b, 0.0)]),
            (Some(Form::Oval), &[a, b]) => shapes::outline(map, &oval(a, b, thickness_m / 2.0), thickness_m),
            // The edge is added so that a sliver of an area is still watertight.
            (Some(Form::Corners), _) if filled => [shapes::area(map, &[points]), slivers(map, points)].concat(),
            (Some(Form::Corners), _) => shapes::outline(map, points, thickness_m),
            _ => shapes::line(map, points, thickness_m),
        }
    }

    /// What the eraser turns these cells into.
    pub(super) fn erased(&self, cells: Vec<Cell>) -> Vec<(Cell, TerrainId)> {
        let Some(area) = CellBox::around(cells.iter().copied()).filter(|_| self.settings.walls_only) else {
            return cells.into_iter().map(|cell| (cell, TerrainId::OPEN)).collect();
        };
        let ground = crate::level::ground_around(self.map, area);
        cells
            .into_iter()
            .filter(|&cell| matches!(self.map.terrain(cell).passage, Passage::Wall | Passage::Hole))
            .map(|cell| (cell, ground))
            .collect()
    }

    /// A door or a hole through the wall at or beside a place, by the shortest way. Empty if there is no such wall.
    pub(super) fn opening(&self, at: Point) -> Vec<(Cell, TerrainId)> {
        let map = self.map;
        let near = map.nearest_wall(at.clamp(Point::ZERO, map.size_m()), SNAP_PX / self.px_per_m).map(|(cell, _)| cell);
        let Some(cell) = near.filter(|&cell| map.bounds().contains(cell)) else { return Vec::new() };
        let longest = self.cells_across(THICKEST_WALL_M).max(3);
        // The run of wall through a cell, as the free cells at its two ends.
        let run = |cell: Cell, way: Cell| {
            let end = |way: Cell| (1..=longest).map(|steps| cell + way * steps).find(|&next| !map.is_wall(next));
            Some([end(-way)?, end(way)?])
        };
        let thickness = |[a, b]: [Cell; 2]| (b - a).max_element() - 1;
        let ways = [Compass::East, Compass::North].map(Compass::step).into_iter();
        let Some((way, ends)) =
            ways.filter_map(|way| Some((way, run(cell, way)?))).min_by_key(|(_, ends)| thickness(*ends))
        else {
            return Vec::new();
        };
        let ground = ends
            .into_iter()
            .find(|&end| map.terrain(end).passage == Passage::Ground)
            .map_or(TerrainId::OPEN, |end| map.terrain_id(end));
        let (terrain, width_m) = if self.tool == Tool::Door {
            (ground, self.settings.door_m)
        } else {
            (TerrainId::HOLE, self.settings.hole_m)
        };
        let width = self.cells_across(width_m);
        let mut cells = Vec::new();
        // Out to each side, following the wall if it slants, and stopping where it meets another.
        for (side, count) in [(way.perp(), (width + 1) / 2), (-way.perp(), width / 2 + 1)] {
            let mut last = Some(ends);
            for _ in 0..count {
                let Some([a, b]) = last.filter(|&last| thickness(last) <= 2 * thickness(ends) + 1) else { break };
                cells.extend(CellBox::spanning(a + way, b - way).cells().map(|cell| (cell, terrain)));
                last = CellBox::spanning(a + side, b + side)
                    .cells()
                    .filter(|&cell| map.is_wall(cell))
                    .min_by_key(|&cell| (2 * cell - a - b).length_squared())
                    .and_then(|cell| run(cell, way));
            }
        }
        cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        cells.dedup();
        cells
    }
}

/// The ellipse in the rectangle from `a` to `b`, enlarged by `margin_m`.
fn oval(a: Point, b: Point, margin_m: f64) -> Vec<Point> {
    (0..240)
        .map(|step| (a + b) / 2.0 + direction((f64::from(step) * 1.5).to_radians()) * ((b - a).abs() / 2.0 + margin_m))
        .collect()
}

/// The cells that a polygon's edge passes through, just inside it.
fn slivers(map: &Map, corners: &[Point]) -> Vec<Cell> {
    let inwards = shapes::sides(corners).map(|(a, b)| a.perp_dot(b)).sum::<f64>().signum() * map.cell_m() * 1e-4;
    let side = |(a, b): (Point, Point)| {
        let (way, inset) = ((b - a).normalize_or_zero() * inwards.abs(), (b - a).normalize_or_zero().perp() * inwards);
        shapes::line(map, &[a + way + inset, b - way + inset], 0.0)
    };
    shapes::sides(corners).flat_map(side).collect()
}
