//! A level's map as a picture or a GIS grid. Importing either gives the same walls.

use crate::error::{Error, Result};
use crate::files::Draft;
use std::fmt::{Display, Write};
use std::fs;
use std::path::{Path, PathBuf};

use super::Level;
use super::import::{FAINTEST_LINE, brightness};
use crate::map::{Cell, Passage, Point, Terrain};

/// Well clear of an import's threshold.
const LIGHTEST_WALL: f64 = 0.4;

/// How a terrain appears in an export.
pub(crate) struct Key<'a> {
    pub terrain: &'a Terrain,
    /// In a grid.
    pub code: usize,
    /// In a picture.
    pub colour: [u8; 3],
}

/// The terrains that are on the map.
pub(crate) fn keys(level: &Level) -> Vec<Key<'_>> {
    let map = level.map();
    let mut on_map = [false; 256];
    map.bounds().cells().for_each(|cell| on_map[usize::from(map.terrain_id(cell).0)] = true);
    let used = map.terrains().iter().enumerate().filter(|&(code, _)| on_map[code]);
    used.map(|(code, terrain)| Key { terrain, code, colour: colour(terrain) }).collect()
}

/// The terrain's own colour, darkened or lightened if it would be taken for the wrong side of wall.
fn colour(terrain: &Terrain) -> [u8; 3] {
    let darkened = |colour: [u8; 3], lightest: f64| {
        let factor = (lightest / brightness(colour)).min(1.0);
        colour.map(|value| (f64::from(value) * factor) as u8)
    };
    let negative = |colour: [u8; 3]| colour.map(|value| 255 - value);
    if terrain.passage == Passage::Wall {
        darkened(terrain.colour, LIGHTEST_WALL)
    } else {
        negative(darkened(negative(terrain.colour), FAINTEST_LINE))
    }
}

/// The ending chooses the format: a picture, or a grid.
pub(crate) fn is_picture(path: &Path) -> Result<bool> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => Ok(true),
        Some(ending) if ending == "asc" => Ok(false),
        _ => Err(Error::input("the ending chooses the format; use .png or .asc").in_file(path)),
    }
}

/// Returns the new name of any file that was there before.
pub(crate) fn write(level: &Level, path: &Path) -> Result<Option<PathBuf>> {
    if is_picture(path)? {
        return Draft::holding(path, &png(level))?.finish_keeping_earlier();
    }
    let map = level.map();
    let draft =
        Draft::holding(path, &esri_ascii(level, map.size(), map.cell_m(), |cell| Some(map.terrain_id(cell).0)))?;
    write_prj(&path.with_extension("prj"), prj(level))?;
    draft.finish_keeping_earlier()
}

/// A PNG with a pixel for each cell.
fn png(level: &Level) -> Vec<u8> {
    let (map, size) = (level.map(), level.map().size());
    let colours: Vec<_> = map.terrains().iter().map(colour).collect();
    let picture = image::RgbImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        colours[usize::from(map.terrain_id(Cell::new(x as i32, size.y - 1 - y as i32)).0)].into()
    });
    crate::report::png(&picture)
}

/// An ESRI ASCII grid of squares from the map's bottom-left corner, in the coordinates of its georeference if it has one.
pub(crate) fn esri_ascii<T: Display>(
    level: &Level,
    size: Cell,
    side_m: f64,
    value: impl Fn(Cell) -> Option<T>,
) -> Vec<u8> {
    let (corner, units_per_m) = (level.georeference.as_ref())
        .map_or((Point::ZERO, Point::ONE), |placed| (placed.map_coordinates(Point::ZERO), placed.units_per_m()));
    let Point { x: dx, y: dy } = units_per_m * side_m;
    // Square metres are oblong in degrees. GDAL, and so QGIS and R, read `dx` and `dy`.
    let step = if (dx / dy - 1.0).abs() < 1e-9 { format!("cellsize {dx}") } else { format!("dx {dx}\ndy {dy}") };
    let mut text = format!(
        "ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n{step}\nNODATA_value -9999\n",
        size.x, size.y, corner.x, corner.y
    );
    for y in (0..size.y).rev() {
        for x in 0..size.x {
            match value(Cell::new(x, y)) {
                Some(value) => _ = write!(text, "{value}"),
                None => text.push_str("-9999"),
            }
            text.push(if x + 1 < size.x { ' ' } else { '\n' });
        }
    }
    text.into_bytes()
}

/// The text of the `.prj` file that belongs beside that grid, if the coordinate system is known.
pub(crate) fn prj(level: &Level) -> Option<&str> {
    level.georeference.as_ref()?.prj()
}

/// A `.prj` that is there already may be a shapefile's, and a grid beside the wrong one would be misread.
pub(crate) fn write_prj(path: &Path, text: Option<&str>) -> Result<()> {
    match (fs::read(path).ok(), text) {
        (None, None) => Ok(()),
        (None, Some(text)) => Draft::holding(path, text.as_bytes())?.finish(),
        (Some(there), Some(text)) if crate::files::decode_text(&there).trim() == text => Ok(()),
        (Some(_), _) => {
            Err(Error::input("this is not the map's coordinate system; remove it, or export under another name")
                .in_file(path))
        }
    }
}
