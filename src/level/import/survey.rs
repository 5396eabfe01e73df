//! What a map file holds, for someone who has yet to choose how to import it.

use std::collections::HashMap;
use std::path::Path;

use super::features::{Frame, INSIDE, LINES, OUTLINE, OUTSIDE};
use super::scale::Squares;
use super::{Content, ImportOptions, Remarks, picture};
use crate::error::Result;
use crate::map::Cell;

/// What sort of thing a map file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    Picture,
    Raster,
    Vector,
}

/// What a map file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// That of the first file, if there are layers.
    pub kind: MapKind,
    /// Pixels or cells. For features, the cells that hold them.
    pub size: Cell,
    /// The cell size that the file states or that would be assumed. A picture has none.
    pub cell_m: Option<f64>,
    /// Whether the file says how large things are, so that a cell size resamples it rather than scales it.
    pub has_scale: bool,
    /// What `--terrain` can name, with the count of cells, pixels or features.
    pub codes: Vec<(String, usize)>,
}

/// Reads the file and its layers. It needs no wall code and no scale.
pub fn survey(path: &Path, options: &ImportOptions) -> Result<Survey> {
    // Short rows are for the import to report.
    let options = ImportOptions { pad_rows: true, cell_m: None, width_m: None, scale: None, ..options.clone() };
    let remarks = &mut Remarks::new();
    let read = super::read_layers(path, &options, remarks).map_err(|error| error.in_file(path))?;
    let (mut first, mut codes, mut drawn) = (None, Vec::<(String, usize)>::new(), Vec::new());
    let mut places = HashMap::new();
    for (_, content) in read {
        let (found, about): (Vec<(String, usize)>, _) = match content {
            Content::Picture(picture) => {
                (picture::main_colours(&picture, options.invert), Some((MapKind::Picture, picture.size(), None, false)))
            }
            Content::Grid(grid) => {
                let cell_m = Squares::of(&grid, &options, remarks).map_err(|error| error.in_file(path))?.cell_m;
                let found = grid.tally().into_iter().map(|(code, cells)| (code.into(), cells)).collect();
                (found, Some((MapKind::Raster, grid.size, Some(cell_m), grid.placement.is_some())))
            }
            Content::Features(features) => {
                let (areas, lines) = (features.areas.len(), features.lines.len());
                drawn.push(features);
                let found = [(OUTLINE, areas), (INSIDE, areas), (LINES, lines)].into_iter();
                (found.filter(|&(_, count)| count > 0).map(|(code, count)| (code.into(), count)).collect(), None)
            }
        };
        first = first.or(about);
        for (code, count) in found {
            let place = *places.entry(code.clone()).or_insert(codes.len());
            match codes.get_mut(place) {
                Some((_, total)) => *total += count,
                None => codes.push((code, count)),
            }
        }
    }
    if let Some((kind, size, cell_m, has_scale)) = first {
        return Ok(Survey { kind, size, cell_m, has_scale, codes });
    }
    let frame = Frame::around(&mut drawn, &options, remarks).map_err(|error| error.in_file(path))?;
    codes.push((OUTSIDE.into(), 1));
    Ok(Survey { kind: MapKind::Vector, size: frame.size, cell_m: Some(frame.cell_m), has_scale: true, codes })
}
