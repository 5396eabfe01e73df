//! GIS polygons and lines, and their drawing on a map: an outline becomes a wall, and its inside a room.

use std::path::PathBuf;

use super::crs::{Crs, could_be_lon_lat};
use super::grid::Ground;
use super::legend::Legend;
use super::source::Source;
use super::{Georeference, ImportOptions, Remarks, Units};
use crate::error::{Error, Result};
use crate::map::{Cell, Map, Point, TerrainId, shapes};
use crate::units::length_text;

/// The codes by which `--terrain` names the parts of features.
pub(super) const OUTLINE: &str = "outline";
pub(super) const INSIDE: &str = "inside";
pub(super) const LINES: &str = "lines";
pub(super) const OUTSIDE: &str = "outside";

const ROUND_CELLS_M: [f64; 15] = [0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1e3];
/// Open ground left round the features, so that mice can pass behind the outermost.
const MARGIN_CELLS: f64 = 4.0;
/// Coordinates that span more than this are as likely to be the metres of a pen as the degrees of a province.
const WIDEST_GUESSED_DEG: f64 = 0.5;

/// How many times wider than the widest of them several layers may be together.
const MOST_SPREAD: f64 = 50.0;

type Path = Vec<Point>;

/// What a format's reader collects.
#[derive(Default)]
pub(super) struct Geometry {
    /// Each polygon's rings, of which inner ones are holes.
    pub areas: Vec<Vec<Path>>,
    pub lines: Vec<Path>,
    /// How many features are neither, such as points.
    pub others: usize,
}

pub(super) struct Features {
    file: PathBuf,
    pub areas: Vec<Vec<Path>>,
    pub lines: Vec<Path>,
    crs: Crs,
}

impl Geometry {
    pub(super) fn into_features(self, source: &Source, crs: Option<Crs>, remarks: &mut Remarks) -> Result<Features> {
        let Self { areas, lines, others } = self;
        let mut features = Features { file: source.path.into(), areas, lines, crs: Units::Metres.into() };
        if features.points().next().is_none() {
            return Err(Error::input("there are no polygons or lines here; export the layer that has the buildings"));
        }
        if !features.points().all(|point| point.abs().cmplt(Point::splat(1e12)).all()) {
            return Err(Error::input("a coordinate is not a usable number; repair the geometries in your GIS"));
        }
        if others > 0 {
            remarks.push(format!("features left out, being neither polygons nor lines: {others}"));
        }
        features.crs = crs.map_or_else(|| guess(features.bounds(), remarks), Ok)?;
        Ok(features)
    }
}

fn guess((min, max): (Point, Point), remarks: &mut Remarks) -> Result<Crs> {
    if !(could_be_lon_lat(min) && could_be_lon_lat(max)) {
        remarks.push(
            "the file names no coordinate system, so it is taken as true metres; `--units` says otherwise".into(),
        );
        return Ok(Units::Metres.into());
    }
    let span = max - min;
    if span.max_element() > WIDEST_GUESSED_DEG {
        return Err(Error::input(format!(
            "the features span {:.1} by {:.1}, which could be metres or degrees; give `--units metres` or `--units degrees`",
            span.x, span.y
        )));
    }
    Ok(Units::Degrees.into())
}

/// Draws the layers on `ground`, or else on a new map that just holds them.
pub(super) fn draw(
    mut layers: Vec<Features>,
    ground: Option<Ground>,
    legend: &mut Legend,
    options: &ImportOptions,
    remarks: &mut Remarks,
) -> Result<(Map, Option<Georeference>)> {
    let (mut map, georeference) = match ground {
        Some(Ground { map, georeference, placement }) => {
            // A raster that does not say where it lies is measured in metres from its corner.
            let crs = placement.filter(|_| georeference.is_some()).map_or(Units::Metres.into(), |placed| placed.crs);
            layers.iter_mut().try_for_each(|layer| layer.convert_to(&crs))?;
            (map, georeference)
        }
        None => {
            let Frame { size, cell_m, georeference } = Frame::around(&mut layers, options, remarks)?;
            let outside = legend.named(OUTSIDE).unwrap_or(TerrainId::OPEN);
            let map = Map::from_fn(size.x as usize, size.y as usize, cell_m, legend.terrains().to_vec(), |_| outside)?;
            (map, Some(georeference))
        }
    };
    for mut layer in layers {
        if let Some(georeference) = &georeference {
            layer.move_points(|point| georeference.place_of(point));
        }
        if !overlap(layer.bounds(), (Point::ZERO, map.size_m())) {
            return Err(layer.stray());
        }
        layer.paint(&mut map, legend, options, remarks);
    }
    Ok((map, georeference))
}

fn overlap(a: (Point, Point), b: (Point, Point)) -> bool {
    a.0.cmple(b.1).all() && b.0.cmple(a.1).all()
}

/// The grid that holds some features.
pub(super) struct Frame {
    pub size: Cell,
    pub cell_m: f64,
    georeference: Georeference,
}

impl Frame {
    /// Also brings all the layers into the coordinates of the first.
    pub(super) fn around(layers: &mut [Features], options: &ImportOptions, remarks: &mut Remarks) -> Result<Self> {
        let crs = layers.first().map_or(Units::Metres.into(), |first| first.crs.clone());
        layers.iter_mut().try_for_each(|layer| layer.convert_to(&crs))?;
        let (min, max) = bounds(layers.iter().flat_map(Features::points));
        // Layers may lie side by side, but far apart they are in different projections.
        let widest = layers.iter().map(Features::bounds).map(|(min, max)| min.distance(max)).fold(0.0, f64::max);
        if let Some(last) = layers.last().filter(|_| min.distance(max) > widest * MOST_SPREAD) {
            return Err(last.stray());
        }
        let m_per_unit = crs.metres_per_unit(min, max, remarks)?;
        let extent_m = (max - min) * m_per_unit;
        let cell_m = options.cell_m.unwrap_or_else(|| usual_cell_m(extent_m));
        let [width, height] = extent_m.to_array().map(length_text);
        if options.cell_m.is_none() {
            let cell = length_text(cell_m);
            remarks.push(format!("the features span {width} by {height}, in cells of {cell}; `--cell M` sets them"));
        }
        let stroke_m = options.wall_thickness_m.unwrap_or(0.0).max(options.line_width_m.unwrap_or(0.0));
        // The half cell puts walls of round lengths along the middles of cells, where rounding cannot move them.
        let margin_m = (MARGIN_CELLS + (stroke_m / 2.0 / cell_m).ceil() + 0.5) * cell_m;
        let size = ((extent_m + 2.0 * margin_m) / cell_m).round();
        Map::check_size(size.x as usize, size.y as usize, cell_m)
            .map_err(|error| Error::input(format!("the features span {width} by {height}, and {error}")))?;
        let georeference = Georeference::new(min - margin_m / m_per_unit, 1.0 / m_per_unit, crs.prj())?;
        Ok(Self { size: size.as_ivec2(), cell_m, georeference })
    }
}

/// About a thousand cells a side, but a metre for as long as it can be, since coarser cells lose the rooms.
fn usual_cell_m(extent_m: Point) -> f64 {
    let suits = |&cell_m: &f64| extent_m.max_element() / cell_m <= if cell_m < 1.0 { 1000.0 } else { 5000.0 };
    ROUND_CELLS_M.into_iter().find(suits).unwrap_or(1e3)
}

fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    points.fold((Point::MAX, Point::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

impl Features {
    fn points(&self) -> impl Iterator<Item = Point> {
        self.areas.iter().flatten().chain(&self.lines).flatten().copied()
    }

    fn bounds(&self) -> (Point, Point) {
        bounds(self.points())
    }

    fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        self.areas.iter_mut().flatten().chain(&mut self.lines).flatten().for_each(|point| *point = moved(*point));
    }

    fn convert_to(&mut self, crs: &Crs) -> Result<()> {
        let converted = self.crs.conversion_to(crs).ok_or_else(|| self.stray())?;
        self.move_points(converted);
        if self.points().all(Point::is_finite) { Ok(()) } else { Err(self.stray()) }
    }

    fn stray(&self) -> Error {
        Error::input("this layer does not lie on the first; save them in one coordinate system").in_file(&self.file)
    }

    fn paint(&self, map: &mut Map, legend: &mut Legend, options: &ImportOptions, remarks: &mut Remarks) {
        // A file's name as a code makes all of that layer one terrain.
        let mut names =
            [self.file.file_stem(), self.file.file_name(), Some(self.file.as_os_str())].into_iter().flatten();
        let whole = names.find_map(|name| legend.named(&name.to_string_lossy()));
        let wall_m = options.wall_thickness_m.unwrap_or(0.0);
        let mut strokes = Vec::new();
        if !self.areas.is_empty() {
            let outline = whole.or_else(|| legend.named(OUTLINE)).unwrap_or(TerrainId::WALL);
            let inside = if options.solid { Some(outline) } else { whole.or_else(|| legend.named(INSIDE)) };
            for rings in &self.areas {
                let cells = shapes::area(map, rings);
                map.paint(cells.into_iter().map(|cell| (cell, inside.unwrap_or(TerrainId::ROOM))));
                strokes.extend(rings.iter().map(|ring| (outline, ring, ring.first(), wall_m)));
            }
        }
        if !self.lines.is_empty() {
            let terrain = whole.or_else(|| legend.named(LINES)).unwrap_or_else(|| {
                remarks.push(format!("lines are walls; if they are roads, give `--terrain {LINES}=street`"));
                TerrainId::WALL
            });
            let width_m = options.line_width_m.unwrap_or(wall_m);
            strokes.extend(self.lines.iter().map(|line| (terrain, line, line.last(), width_m)));
        }
        // Walls go last, so that nothing else in the layer breaches one.
        strokes.sort_by_key(|&(terrain, ..)| legend.is_wall(terrain));
        for (terrain, path, end, width_m) in strokes {
            // Leg by leg, since the cells of all the legs together can be many times the map.
            for (&from, &to) in path.iter().zip(path.iter().skip(1).chain(end)) {
                map.paint(shapes::line(map, &[from, to], width_m).into_iter().map(|cell| (cell, terrain)));
            }
        }
    }
}
