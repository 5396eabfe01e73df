//! Which part of the map a picture shows.

use serde::{Deserialize, Serialize};

use super::Pixel;
use crate::map::{CellBox, Map, Point};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The place in the middle of the area.
    pub centre: Point,
    pub px_per_m: f64,
    /// The area of the picture that shows the map: its top-left corner and its size.
    pub corner: Pixel,
    pub size: Pixel,
}

impl View {
    /// The closest view of the rectangle from `min` to `max` that leaves `margin` pixels round it.
    pub fn fitting(min: Point, max: Point, corner: Pixel, size: Pixel, margin: f32) -> Self {
        let room = (size - 2.0 * margin).max(size / 2.0).max(Pixel::ONE).as_dvec2();
        Self {
            centre: (min + max) / 2.0,
            px_per_m: (room / (max - min).max(Point::splat(1e-3))).min_element(),
            corner,
            size,
        }
    }

    pub fn pixel(&self, place: Point) -> Pixel {
        self.corner + self.size / 2.0 + ((place - self.centre) * Point::new(self.px_per_m, -self.px_per_m)).as_vec2()
    }

    pub fn place(&self, pixel: Pixel) -> Point {
        self.centre + (pixel - self.corner - self.size / 2.0).as_dvec2() / Point::new(self.px_per_m, -self.px_per_m)
    }

    pub fn size_m(&self) -> Point {
        self.size.as_dvec2() / self.px_per_m
    }

    /// Whether anything within `reach_m` of a place can be seen.
    pub fn shows(&self, place: Point, reach_m: f64) -> bool {
        ((place - self.centre).abs() - reach_m).cmple(self.size_m() / 2.0).all()
    }

    /// The cells that can be seen, which may be none.
    pub fn cells(&self, map: &Map) -> CellBox {
        CellBox::spanning(map.cell_at(self.place(self.corner)), map.cell_at(self.place(self.corner + self.size)))
            .within(map.bounds())
    }
}
