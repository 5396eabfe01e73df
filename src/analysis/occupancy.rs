//! Where the time was spent, square by square, and pictures of that over the map's walls.

use image::{Rgb, RgbImage};

use super::Measures;
use crate::map::{Cell, CellBox, Map, Point};
use crate::report::heat_colour;

const SMALLEST_SQUARE_M: f64 = 0.02;
const MOST_SQUARES_A_SIDE: f64 = 80.0;
/// The colour scale is logarithmic, or one resting place would outshine every path.
pub const DECADES: f64 = 2.5;
const WALL: [u8; 3] = [62, 66, 76];
const FLOOR: [u8; 3] = [255, 255, 255];

#[derive(Clone, Debug)]
pub struct Occupancy {
    pub square_m: f64,
    squares: CellBox,
    shares: Vec<f64>,
}

impl Occupancy {
    /// Every animal counts alike, however long it was followed.
    pub fn of(animals: &[Measures], map: &Map) -> Self {
        let wanted_m = (map.size_m().max_element() / MOST_SQUARES_A_SIDE).max(SMALLEST_SQUARE_M);
        let cells = wanted_m / map.cell_m();
        // Squares line up with cells, so that time does not spill into walls more than it must.
        let square_m =
            map.cell_m() * if cells < 1.0 { 1.0 / (1.0 / cells + 1e-9).floor() } else { (cells - 1e-9).ceil() };
        let squares = CellBox { min: Cell::ZERO, max: (map.size_m() / square_m - 1e-9).as_ivec2() };
        let mut occupancy = Self { square_m, squares, shares: vec![0.0; squares.size().element_product() as usize] };
        for animal in animals {
            let places = animal.samples.places.iter().flatten();
            let weight = 1.0 / (places.clone().count() * animals.len()) as f64;
            for &at in places {
                let index = occupancy.index(at);
                occupancy.shares[index] += weight;
            }
        }
        occupancy
    }

    fn index(&self, at: Point) -> usize {
        let square = (at / self.square_m).as_ivec2().clamp(Cell::ZERO, self.squares.max);
        (square.y * self.squares.size().x + square.x) as usize
    }

    /// The middle of each square, and its share of the time.
    pub fn squares(&self) -> impl Iterator<Item = (Point, f64)> + '_ {
        self.squares.cells().map(|square| (square.as_dvec2() + 0.5) * self.square_m).zip(self.shares.iter().copied())
    }

    pub fn most(&self) -> f64 {
        self.shares.iter().copied().fold(0.0, f64::max)
    }

    /// A square with the share `darkest` has the darkest colour.
    pub fn picture(&self, plan: &FloorPlan, darkest: f64) -> RgbImage {
        let colour = |&share: &f64| match share {
            0.0 => FLOOR,
            _ => heat_colour(1.0 + libm::log10(share / darkest) / DECADES),
        };
        let colours: Vec<[u8; 3]> = self.shares.iter().map(colour).collect();
        let mut picture = plan.picture.clone();
        for (x, y, pixel) in picture.enumerate_pixels_mut().filter(|(.., pixel)| pixel.0 == FLOOR) {
            pixel.0 = colours[self.index(plan.place(f64::from(x) + 0.5, f64::from(y) + 0.5))];
        }
        picture
    }
}

/// A picture of a map's walls, in which none is too thin to see.
pub struct FloorPlan {
    pub picture: RgbImage,
    size_m: Point,
}

impl FloorPlan {
    pub fn of(map: &Map, longer_side_px: u32) -> Self {
        let size_m = map.size_m();
        let size = (size_m / size_m.max_element() * f64::from(longer_side_px)).round().max(Point::ONE).as_uvec2();
        let blank = Self { picture: RgbImage::new(size.x, size.y), size_m };
        let pixel = |x: u32, y: u32| {
            let [a, b] = [0.01, 0.99].map(|inset| map.cell_at(blank.place(f64::from(x) + inset, f64::from(y) + inset)));
            Rgb(if CellBox::spanning(a, b).cells().any(|cell| map.is_wall(cell)) { WALL } else { FLOOR })
        };
        Self { picture: RgbImage::from_fn(size.x, size.y, pixel), size_m }
    }

    fn size_px(&self) -> Point {
        Point::new(self.picture.width().into(), self.picture.height().into())
    }

    fn place(&self, x: f64, y: f64) -> Point {
        Point::new(x, self.size_px().y - y) / self.size_px() * self.size_m
    }

    /// From the picture's top-left corner.
    pub fn pixel(&self, at: Point) -> Point {
        Point::new(at.x, self.size_m.y - at.y) / self.size_m * self.size_px()
    }
}
