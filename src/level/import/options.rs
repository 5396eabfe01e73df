//! What a user can say about a map file, and which of it suits which file.

use std::path::PathBuf;
use std::sync::Arc;

use super::legend::Legend;
use super::{Content, Units, doors};
use crate::error::{Error, Result};
use crate::level::{Edit, Level};
use crate::map::{Map, Point};
use crate::units::{parse_length, parse_number};

const WIDEST_MAP_M: f64 = 1e8;
/// Of a wall, a road or a door. More is likely to be millimetres, and would take minutes to draw.
const WIDEST_STROKE_M: f64 = 100.0;

/// How to read a map file.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct ImportOptions {
    /// The side of a cell, in metres; a map whose scale is already known is resampled to it
    #[arg(long = "cell", value_name = "M", value_parser = parse_metres, allow_hyphen_values = true)]
    pub cell_m: Option<f64>,
    /// What a code, letter or colour stands for, like 7=wall, 1..5=room, nodata=open or '#00ff00=cover'; repeatable
    #[arg(long = "terrain", value_name = "CODE=NAME", value_parser = parse_terrain, allow_hyphen_values = true)]
    pub terrains: Vec<(String, String)>,
    /// The width of the whole picture or grid, in metres
    #[arg(long = "width", value_name = "M", value_parser = parse_metres, allow_hyphen_values = true)]
    pub width_m: Option<f64>,
    /// Two pixels of a picture and the distance between them, like 10,40,310,40=6.5
    #[arg(long, value_name = "X1,Y1,X2,Y2=M", value_parser = parse_scale)]
    pub scale: Option<Scale>,
    /// Pixels darker than this are wall: 0 to 1, a percentage, or a grey level up to 255 [default: 0.5]
    #[arg(long, value_name = "LEVEL", value_parser = parse_threshold)]
    pub threshold: Option<f64>,
    /// Light pixels are wall, instead of dark ones
    #[arg(long)]
    pub invert: bool,
    /// A map to lay over the first, whose 0 and NODATA cells are see-through; repeatable
    #[arg(long = "layer", value_name = "FILE")]
    pub layers: Vec<PathBuf>,
    /// Lengthens a grid's short rows by repeating their last cell
    #[arg(long)]
    pub pad_rows: bool,
    /// Accepts a grid or picture that has no walls
    #[arg(long)]
    pub no_walls: bool,
    /// Fills each GIS footprint with wall, instead of making it a room
    #[arg(long)]
    pub solid: bool,
    /// The thickness of walls drawn from GIS features, in metres [default: one cell]
    #[arg(long = "wall-thickness", value_name = "M", value_parser = parse_metres)]
    pub wall_thickness_m: Option<f64>,
    /// The width of GIS lines, such as roads, in metres [default: that of walls]
    #[arg(long = "line-width", value_name = "M", value_parser = parse_metres)]
    pub line_width_m: Option<f64>,
    /// What a GIS file's coordinates are, if it does not say or says wrongly
    #[arg(long, value_name = "UNITS", ignore_case = true)]
    pub units: Option<Units>,
    /// Opens a door in each closed room, so that mice can reach every place
    #[arg(long)]
    pub doors: bool,
    /// The width of those doors, in metres [default: 0.8, or less in a short wall]
    #[arg(long = "door-width", value_name = "M", value_parser = parse_metres)]
    pub door_width_m: Option<f64>,
}

/// A known distance between two places on a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// In pixels, from any one corner.
    pub from: Point,
    pub to: Point,
    pub length_m: f64,
}

impl ImportOptions {
    /// What the options mean for a level that needs no importing.
    pub(crate) fn apply_to_level(&self, mut level: Level) -> Result<Level> {
        self.check()?;
        self.check_use(&[])?;
        if !self.terrains.is_empty() {
            level.map = Arc::new(Legend::new(level.map.terrains().to_vec(), self)?.repainted(&level.map)?);
            // An empty edit moves things out of the new walls.
            level.apply(&Edit::Several(Vec::new()))?;
        }
        if let Some(cell_m) = self.cell_m {
            level = level.resampled(cell_m)?;
        }
        if self.doors {
            doors::open(Arc::make_mut(&mut level.map), self.door_width_m);
        }
        Ok(level)
    }

    /// Refuses values that make no sense for any file.
    pub(super) fn check(&self) -> Result<()> {
        let lengths = [
            ("--width", self.width_m, WIDEST_MAP_M),
            ("--scale", self.scale.map(|scale| scale.length_m), WIDEST_MAP_M),
            ("--wall-thickness", self.wall_thickness_m, WIDEST_STROKE_M),
            ("--line-width", self.line_width_m, WIDEST_STROKE_M),
            ("--door-width", self.door_width_m, WIDEST_STROKE_M),
        ];
        for (flag, length_m, most_m) in lengths {
            if let Some(length_m) = length_m.filter(|length_m| !(*length_m > 0.0 && *length_m <= most_m)) {
                return Err(Error::input(format!("`{flag}` is {length_m} m; give a length above 0, up to {most_m} m")));
            }
        }
        let faults = [
            (self.width_m.is_some() && self.scale.is_some(), "`--width` and `--scale` both give the scale; keep one"),
            (self.scale.is_some_and(|scale| scale.from == scale.to), "`--scale` needs two different pixels"),
            (self.threshold.is_some_and(|level| !(0.0..=1.0).contains(&level)), "`--threshold` runs from 0 to 1"),
            (self.door_width_m.is_some() && !self.doors, "`--door-width` does nothing alone; add `--doors`"),
            (
                self.no_walls && (self.threshold.is_some() || self.invert),
                "`--threshold` and `--invert` choose the walls, and `--no-walls` says there are none; keep one",
            ),
        ];
        if let Some((_, cause)) = faults.into_iter().find(|(found, _)| *found) {
            return Err(Error::input(cause));
        }
        self.cell_m.map_or(Ok(()), |cell_m| Map::check_size(1, 1, cell_m))
    }

    /// Refuses an option that would do nothing to these layers. A level has none.
    pub(super) fn check_use(&self, layers: &[&Content]) -> Result<()> {
        let any = |test: fn(&Content) -> bool| layers.iter().any(|layer| test(layer));
        let maps = (!layers.is_empty(), "map files, not levels");
        let pictures = (any(|layer| matches!(layer, Content::Picture(_))), "pictures");
        let grids = (any(|layer| matches!(layer, Content::Grid(_))), "grids of codes");
        let rasters = (pictures.0 || grids.0, "pictures and grids");
        let features = any(|layer| matches!(layer, Content::Features(_)));
        let placed = any(|layer| matches!(layer, Content::Grid(grid) if grid.placement.is_some()));
        let areas = (any(|layer| matches!(layer, Content::Features(it) if !it.areas.is_empty())), "GIS polygons");
        let lines = (any(|layer| matches!(layer, Content::Features(it) if !it.lines.is_empty())), "GIS lines");
        let uses = [
            ("--layer", !self.layers.is_empty(), maps),
            ("--width", self.width_m.is_some(), rasters),
            ("--scale", self.scale.is_some(), rasters),
            ("--no-walls", self.no_walls, rasters),
            ("--threshold", self.threshold.is_some(), pictures),
            ("--invert", self.invert, pictures),
            ("--pad-rows", self.pad_rows, grids),
            ("--solid", self.solid, areas),
            ("--wall-thickness", self.wall_thickness_m.is_some(), (features, "GIS polygons and lines")),
            ("--line-width", self.line_width_m.is_some(), lines),
            ("--units", self.units.is_some(), (features || placed, "GIS files")),
        ];
        match uses.into_iter().find(|&(_, given, (applies, _))| given && !applies) {
            Some((flag, _, (_, kind))) => Err(Error::input(format!("`{flag}` is only for {kind}; leave it out"))),
            None => Ok(()),
        }
    }
}

fn parse_metres(text: &str) -> Result<f64> {
    parse_length(text, 1.0).ok_or_else(|| Error::input("write metres like 0.5 or 50cm"))
}

fn parse_terrain(text: &str) -> Result<(String, String)> {
    // The last `=` divides, since `=` is also a street's letter.
    match text.rsplit_once('=').map(|(code, name)| (code.trim(), name.trim())) {
        Some((code, name)) if !code.is_empty() && !name.is_empty() => Ok((code.into(), name.into())),
        _ => Err(Error::input("write a code and a terrain's name, like 7=wall")),
    }
}

fn parse_scale(text: &str) -> Result<Scale> {
    let refusal = || Error::input("write two pixels and the metres between them, like 10,40,310,40=6.5");
    let (pixels, length) = text.split_once('=').ok_or_else(refusal)?;
    match pixels.split(',').map(parse_number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x1, y1, x2, y2]) => {
            Ok(Scale { from: Point::new(x1, y1), to: Point::new(x2, y2), length_m: parse_metres(length)? })
        }
        _ => Err(refusal()),
    }
}

fn parse_threshold(text: &str) -> Result<f64> {
    let share = match text.strip_suffix('%') {
        Some(percent) => parse_number(percent).map(|percent| percent / 100.0),
        None => parse_number(text).map(|level| if level > 1.0 { level / 255.0 } else { level }),
    };
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| Error::input("write it like 0.5, 50% or 128"))
}
