//! A level's map as a picture or a GIS grid. Importing either gives the same walls.

use std::fmt::Write;
use std::io::Cursor;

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

/// A PNG with a pixel for each cell.
pub(crate) fn png(level: &Level) -> Vec<u8> {
    let (map, size) = (level.map(), level.map().size());
    let colours: Vec<_> = map.terrains().iter().map(colour).collect();
    let picture = image::RgbImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        colours[usize::from(map.terrain_id(Cell::new(x as i32, size.y - 1 - y as i32)).0)].into()
    });
    let mut bytes = Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .expect("a map is a valid picture, and memory takes any write");
    bytes.into_inner()
}

/// An ESRI ASCII grid, in the coordinates of the level's georeference if it has one.
pub(crate) fn esri_ascii(level: &Level) -> Vec<u8> {
    let (map, size) = (level.map(), level.map().size());
    let (corner, units_per_m) = (level.georeference.as_ref())
        .map_or((Point::ZERO, Point::ONE), |placed| (placed.map_coordinates(Point::ZERO), placed.units_per_m()));
    let Point { x: dx, y: dy } = units_per_m * map.cell_m();
    // Square metres are oblong in degrees. GDAL, and so QGIS and R, read `dx` and `dy`.
    let step = if (dx / dy - 1.0).abs() < 1e-9 { format!("cellsize {dx}") } else { format!("dx {dx}\ndy {dy}") };
    let mut text = format!(
        "ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n{step}\nNODATA_value -9999\n",
        size.x, size.y, corner.x, corner.y
    );
    for y in (0..size.y).rev() {
        for x in 0..size.x {
            _ = write!(text, "{}{}", map.terrain_id(Cell::new(x, y)).0, if x + 1 < size.x { ' ' } else { '\n' });
        }
    }
    text.into_bytes()
}

/// The text of the `.prj` file that belongs beside that grid, if the coordinate system is known.
pub(crate) fn prj(level: &Level) -> Option<&str> {
    level.georeference.as_ref()?.prj()
}
