//! The same level on another grid: larger, smaller, finer or coarser.

use std::sync::Arc;

use super::{Edit, Level, Thing, tidy};
use crate::error::Result;
use crate::map::{Cell, CellBox, Map, Passage, Point, Terrain, TerrainId};

impl Level {
    /// An empty level whose floor measures `inside_m`, within a wall `wall_m` thick (0: no wall).
    #[doc(hidden)]
    pub fn blank(name: &str, inside_m: Point, cell_m: f64, wall_m: f64) -> Result<Self> {
        let wall = if wall_m > 0.0 { (wall_m / cell_m).round().clamp(1.0, 1e6) as i32 } else { 0 };
        let inside = (inside_m / cell_m).round().clamp(Point::ONE, Point::splat(1e8)).as_ivec2();
        let (floor, size) = (CellBox { min: Cell::splat(wall), max: inside + wall - 1 }, inside + 2 * wall);
        let terrain_at = |cell| if floor.contains(cell) { TerrainId::OPEN } else { TerrainId::WALL };
        Ok(Self::new(name, Map::from_fn(size.x as usize, size.y as usize, cell_m, Terrain::standard(), terrain_at)?))
    }

    /// Crops or extends the map to `frame`, counted in the present cells. New cells are open ground.
    #[doc(hidden)]
    pub fn framed(&self, frame: CellBox) -> Result<Self> {
        let (old, size) = (&self.map, frame.size());
        let terrain_at = |cell| {
            if old.bounds().contains(cell + frame.min) { old.terrain_id(cell + frame.min) } else { TerrainId::OPEN }
        };
        let map = Map::from_fn(size.x as usize, size.y as usize, old.cell_m(), old.terrains().to_vec(), terrain_at)?;
        let origin = frame.min.as_dvec2() * old.cell_m();
        let kept = self.things.iter().filter(|thing| thing.at().is_none_or(|at| frame.contains(old.cell_at(at))));
        let mut level = self.clone();
        level.things = kept.map(|thing: &Thing| thing.moved(|at| tidy(at - origin))).collect();
        level.zones.iter_mut().for_each(|zone| zone.shape = zone.shape.moved(|point| tidy(point - origin)));
        level.underlay.iter_mut().for_each(|underlay| underlay.at = tidy(underlay.at - origin));
        level.georeference = level.georeference.map(|georeference| georeference.with_origin_at(origin));
        level.on(map)
    }

    /// The same place in metres with cells of another size.
    #[doc(hidden)]
    pub fn resampled(&self, cell_m: f64) -> Result<Self> {
        if cell_m == self.map.cell_m() {
            return Ok(self.clone());
        }
        let old = &self.map;
        let map = resample(old.size(), old.cell_m(), cell_m, old.terrains().to_vec(), |cell| old.terrain_id(cell))?;
        self.clone().on(map)
    }

    pub(super) fn on(mut self, map: Map) -> Result<Self> {
        self.map = Arc::new(map);
        // An empty edit moves things out of walls, and checks the rest.
        self.apply(&Edit::Several(Vec::new())).map(|_| self)
    }
}

/// Turns a raster of `size` cells of `from_m` into a map with cells of `to_m`, losing no wall however thin.
///
/// Each new cell takes the terrain under its centre. Then each old wall or hole cell also claims the new cell under
/// its own centre, so walls that touched still touch.
pub(crate) fn resample(
    size: Cell,
    from_m: f64,
    to_m: f64,
    terrains: Vec<Terrain>,
    terrain_at: impl Fn(Cell) -> TerrainId,
) -> Result<Map> {
    Map::check_size(1, 1, to_m)?;
    let scale = to_m / from_m;
    let new_size = (size.as_dvec2() / scale).round().clamp(Point::ONE, Point::splat(1e8)).as_ivec2();
    let under = |cell: Cell, scale: f64, size: Cell| ((cell.as_dvec2() + 0.5) * scale).as_ivec2().min(size - 1);
    let passages: Vec<Passage> = terrains.iter().map(|terrain| terrain.passage).collect();
    let mut map = Map::from_fn(new_size.x as usize, new_size.y as usize, to_m, terrains, |cell| {
        terrain_at(under(cell, scale, size))
    })?;
    if scale > 1.0 {
        for passage in [Passage::Wall, Passage::Hole] {
            let old = CellBox { min: Cell::ZERO, max: size - 1 }.cells().map(|cell| (cell, terrain_at(cell)));
            map.paint(
                old.filter(|(_, id)| passages[usize::from(id.0)] == passage)
                    .map(|(cell, id)| (under(cell, 1.0 / scale, new_size), id)),
            );
        }
    }
    Ok(map)
}
