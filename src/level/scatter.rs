//! Many mice placed at once.

use super::{Edit, Level, Sex, Thing, tidy};
use crate::error::{Error, Result};
use crate::map::{Cell, CellBox, Point};

impl Level {
    /// The edit that adds `count` adults, half of each sex, spread evenly over the free cells of an area.
    #[doc(hidden)]
    pub fn scattering(&self, area: CellBox, count: usize) -> Result<Edit> {
        let (map, area) = (&self.map, area.within(self.map.bounds()));
        let free: Vec<Cell> = area.cells().filter(|&cell| !map.is_wall(cell)).collect();
        if free.is_empty() {
            return Err(Error::input("that area has no free ground to put mice on"));
        }
        // The R2 sequence (Roberts 2018) looks random but leaves no clumps. Going on from the things already there
        // keeps a second scatter off the first.
        let shares =
            (self.things.len()..).map(|nth| (Point::new(0.754_877_666_2, 0.569_840_291) * nth as f64 + 0.5).fract());
        let places = shares.map(|share| tidy((area.min.as_dvec2() + share * area.size().as_dvec2()) * map.cell_m()));
        // Where free cells are too few to be hit by chance, they are taken in turn.
        let hits = places.take(200 * count).filter(|&place| map.can_walk(place, place));
        let places = hits.chain(free.iter().cycle().map(|&cell| tidy(map.centre(cell))));
        let mice = places.zip([Sex::Female, Sex::Male].into_iter().cycle()).map(|(at, sex)| Thing::mouse(at, sex));
        Ok(Edit::Several(
            (self.things.len()..).zip(mice).take(count).map(|(index, mouse)| Edit::InsertThing(index, mouse)).collect(),
        ))
    }
}
