//! Other programs' maps turned into levels.
//!
//! Each format's file reads its `Content`. Pictures and grids become one grid of codes, the `Legend` turns codes into
//! terrains, and GIS features are drawn on top.

mod crs;
mod dodel;
mod doors;
mod esri;
mod features;
mod geojson;
mod georeference;
mod grid;
mod legend;
mod matrix;
mod moving_ai;
mod options;
mod picture;
mod scale;
mod shapefile;
mod simmasto;
mod source;
mod surfer;
mod survey;
mod table;

use std::path::Path;

pub use crs::Units;
pub use georeference::Georeference;
pub use options::{ImportOptions, Scale};
pub use picture::load_picture;
pub(super) use picture::{FAINTEST_LINE, brightness};
pub use survey::{MapKind, Survey, survey};

use super::{Level, Thing};
use crate::error::{Error, Result};
use crate::map::Map;
use features::Features;
use grid::Grid;
use legend::Legend;
use source::Source;

/// The first format that recognises a file reads it. `simmasto` would take a Surfer grid, and `matrix` any text.
const FORMATS: &[Format] = &[
    picture::FORMAT,
    shapefile::FORMAT,
    geojson::FORMAT,
    esri::FORMAT,
    surfer::FORMAT,
    simmasto::FORMAT,
    moving_ai::FORMAT,
    matrix::FORMAT,
];

const MOST_MICE: usize = 20;
const FLOOR_PER_PAIR_M2: f64 = 4.0;

struct Format {
    name: &'static str,
    /// A file that no format recognises goes by its ending, so that the message says what is wrong with it.
    endings: &'static [&'static str],
    recognises: fn(&Source) -> bool,
    read: fn(&Source, &mut Remarks) -> Result<Content>,
}

enum Content {
    Picture(picture::Picture),
    Grid(Grid),
    Features(Features),
}

/// What the user should know about an import that succeeded, such as a guess that it made.
type Remarks = Vec<String>;

/// The level in a map file and its layers, and remarks on how it was read.
pub fn import(path: &Path, options: &ImportOptions) -> Result<(Level, Remarks)> {
    options.check()?;
    let mut remarks = Remarks::new();
    let layers = read_layers(path, options, &mut remarks)?;
    options.check_use(&layers.iter().map(|(_, content)| content).collect::<Vec<_>>())?;
    let mut legend = Legend::new(crate::map::Terrain::standard(), options)?;
    let (grid, features) = stack(layers, options)?;
    let ground = grid.map(|grid| grid.into_map(&mut legend, options, !features.is_empty(), &mut remarks));
    let (mut map, georeference) = features::draw(features, ground.transpose()?, &mut legend, options, &mut remarks)?;
    remarks.extend(legend.remarks());
    if !map.has_free_cell() {
        let way_out = "use smaller cells, or check `--terrain`, `--threshold` and `--invert`";
        return Err(Error::input(format!("every cell is a wall, which leaves no place for a mouse; {way_out}")));
    }
    if options.doors {
        remarks.push(match doors::open(&mut map, options.door_width_m) {
            0 => "no room is closed, so `--doors` opened none".into(),
            count => format!("doors opened: {count}"),
        });
    }
    let count = mice_for(&map);
    let mut level = Level::new(path.file_stem().unwrap_or_default().to_string_lossy(), map);
    level.things.push(Thing::scattered(count));
    level.georeference = georeference;
    Ok((level, remarks))
}

/// The file at `path` and those that lie over it, from the bottom up.
fn read_layers<'a>(
    path: &'a Path,
    options: &'a ImportOptions,
    remarks: &mut Remarks,
) -> Result<Vec<(&'a Path, Content)>> {
    let paths = std::iter::once(path).chain(options.layers.iter().map(AsRef::as_ref));
    paths.map(|path| Ok((path, read(path, options, remarks).map_err(|error| error.in_file(path))?))).collect()
}

fn read(path: &Path, options: &ImportOptions, remarks: &mut Remarks) -> Result<Content> {
    let source = Source::open(path, options)?;
    let by_content = FORMATS.iter().find(|format| (format.recognises)(&source));
    let format = by_content.or_else(|| FORMATS.iter().find(|format| source.ends_in(format.endings)));
    let format = format.ok_or_else(|| source.unknown(FORMATS.iter().map(|format| format.name)))?;
    (format.read)(&source, remarks)
}

/// Merges the pictures and grids into one grid, and sets apart the features to be drawn over it.
fn stack(layers: Vec<(&Path, Content)>, options: &ImportOptions) -> Result<(Option<Grid>, Vec<Features>)> {
    let (mut ground, mut drawn) = (None::<Grid>, Vec::new());
    for (path, content) in layers {
        let grid = match content {
            Content::Features(features) => {
                drawn.push(features);
                continue;
            }
            _ if !drawn.is_empty() => Err(Error::input("a raster cannot lie over GIS features; name the raster first")),
            Content::Picture(picture) => picture::classify(&picture, options),
            Content::Grid(grid) => Ok(grid),
        };
        let stacked = grid.and_then(|grid| match ground.take() {
            Some(below) => below.covered_with(&grid),
            None => Ok(grid),
        });
        ground = Some(stacked.map_err(|error| error.in_file(path))?);
    }
    Ok((ground, drawn))
}

/// Enough to watch, and no crowd in a small arena.
fn mice_for(map: &Map) -> usize {
    let floor_m2 = map.bounds().cells().filter(|&cell| !map.is_wall(cell)).count() as f64 * map.cell_m().powi(2);
    2 * ((floor_m2 / FLOOR_PER_PAIR_M2) as usize).clamp(1, MOST_MICE / 2)
}
