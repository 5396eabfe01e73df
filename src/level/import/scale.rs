//! How large a raster's cells are on the ground, and where it lies.

use super::crs::Crs;
use super::grid::Grid;
use super::table::checked_size;
use super::{Georeference, ImportOptions, Remarks};
use crate::error::{Error, Result};
use crate::map::{CELL_RANGE_M, Cell, Point};
use crate::units::length_text;

/// SimMasto's and Moving AI's custom.
const USUAL_CELL_M: f64 = 1.0;
/// Finer pixels than this show a mouse nothing more, and are merged unless `--cell` says otherwise.
const FINEST_USEFUL_M: f64 = 0.01;

/// Where a grid lies, in its file's coordinates.
pub(super) struct Placement {
    /// The outer corner of the bottom-left cell.
    pub corner: Point,
    /// A cell's width and height.
    pub step: Point,
    pub crs: Crs,
}

impl Placement {
    /// The cell of this grid on which a layer's bottom-left cell lies.
    pub(super) fn offset_of(&self, layer: &Self, layer_size: Cell) -> Result<Cell> {
        let drift_cells = ((layer.step / self.step - 1.0) * layer_size.as_dvec2()).abs().max_element();
        if drift_cells > 0.5 {
            return Err(Error::input(format!(
                "this layer's cells measure {} and the first's {}; resample one of them in your GIS",
                layer.step.x, self.step.x
            )));
        }
        Ok(((layer.corner - self.corner) / self.step).round().clamp(Point::splat(-1e8), Point::splat(1e8)).as_ivec2())
    }
}

/// A raster seen as squares on the ground. A grid in degrees has oblong cells, so it has more squares than cells.
pub(super) struct Squares {
    pub size: Cell,
    pub side_m: f64,
    /// The side of the map's cells, to which the squares are resampled.
    pub cell_m: f64,
    pub georeference: Option<Georeference>,
}

impl Squares {
    pub(super) fn of(grid: &Grid, options: &ImportOptions, remarks: &mut Remarks) -> Result<Self> {
        let by_width = options.width_m.map(|width_m| width_m / f64::from(grid.size.x));
        let measured_m = by_width.or(options.scale.map(|scale| scale.length_m / scale.from.distance(scale.to)));
        let (size, side_m, georeference) = match (measured_m, &grid.placement, options.cell_m) {
            (Some(side_m), placement, _) => {
                if placement.is_some() {
                    remarks.push("your scale replaces the file's own, and its coordinates are not kept".into());
                }
                (grid.size, rounded(side_m, 9), None)
            }
            (None, Some(placement), _) => placed(grid.size, placement, remarks)?,
            (None, None, Some(cell_m)) => (grid.size, cell_m, None),
            (None, None, None) if grid.is_picture => {
                return Err(Error::input(format!(
                    "a picture has no scale; give the width of its {} pixels with `--width M`, one pixel's with `--cell M`, or a known distance with `--scale X1,Y1,X2,Y2=M`",
                    grid.size.x
                )));
            }
            (None, None, None) => {
                remarks.push(format!("the file gives no cell size, so it is {USUAL_CELL_M} m; `--cell M` sets it"));
                (grid.size, USUAL_CELL_M, None)
            }
        };
        if !(side_m > 0.0 && side_m <= *CELL_RANGE_M.end() * 1e3) {
            return Err(Error::input(format!("at this scale a cell would measure {side_m} m; check the scale")));
        }
        let too_fine = side_m < if grid.is_picture { FINEST_USEFUL_M } else { *CELL_RANGE_M.start() };
        if too_fine && options.cell_m.is_none() {
            let cell = length_text(FINEST_USEFUL_M);
            remarks.push(format!("the map has cells of {cell}, coarser than the file's; `--cell M` sets them"));
        }
        let cell_m = options.cell_m.unwrap_or(if too_fine { FINEST_USEFUL_M } else { side_m });
        Ok(Self { size, side_m, cell_m, georeference })
    }
}

fn placed(size: Cell, placement: &Placement, remarks: &mut Remarks) -> Result<(Cell, f64, Option<Georeference>)> {
    let Placement { corner, step, crs } = placement;
    let extent = size.as_dvec2() * step;
    let m_per_unit = crs.metres_per_unit(*corner, corner + extent, remarks)?;
    let side_m = (step * m_per_unit).min_element();
    let side_m = if m_per_unit == Point::ONE { side_m } else { rounded(side_m, 5) };
    let squares = (extent * m_per_unit / side_m).round();
    let squares = checked_size(squares.x as usize, squares.y as usize)?;
    let georeference = Georeference::new(*corner, step / side_m * (size.as_dvec2() / squares.as_dvec2()), crs.prj())?;
    Ok((squares, side_m, georeference.adds_something().then_some(georeference)))
}

/// Keeps long decimals out of level files.
fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
