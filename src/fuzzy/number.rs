//! The trapezoidal fuzzy number of the paper's Figure 2. Triangles and crisp values are special cases.

use super::{greater, lesser};

/// Its corners, in rising order: membership rises from the first to the second, and falls from the third to the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trapezoid(pub [f32; 4]);

impl Trapezoid {
    /// From a crisp value, a triangle's three corners or a trapezoid's four. `None` unless they are in rising order.
    pub fn new(corners: &[f32]) -> Option<Self> {
        let all = match *corners {
            [x] => [x; 4],
            [a, b, c] => [a, b, b, c],
            [a, b, c, d] => [a, b, c, d],
            _ => return None,
        };
        all.is_sorted().then_some(Self(all))
    }

    /// An upright side is a shoulder: membership stays 1 beyond it.
    #[inline]
    pub fn membership<const N: usize>(self, values: &[f32; N]) -> [f32; N] {
        let [a, b, c, d] = self.0;
        let slope = |width: f32| if width > 1e-9 { 1.0 / width } else { 0.0 };
        let (rise, fall) = (slope(b - a), slope(d - c));
        let mut degrees = [0.0; N];
        for (degree, value) in degrees.iter_mut().zip(values) {
            *degree = 1.0 - lesser(greater(greater((b - value) * rise, (value - c) * fall), 0.0), 1.0);
        }
        degrees
    }

    /// The ends of the interval in which membership is at least `alpha` (eq. 11).
    #[inline(always)]
    pub fn cut(self, alpha: f32) -> [f32; 2] {
        let [a, b, c, d] = self.0;
        [a + (b - a) * alpha, d - (d - c) * alpha]
    }

    /// The centre of its area.
    pub fn centroid(self) -> f32 {
        let [a, b, c, d] = self.0.map(f64::from);
        let width = (d + c) - (a + b);
        (if width > 0.0 { ((d * d + c * d + c * c) - (a * a + a * b + b * b)) / (3.0 * width) } else { a }) as f32
    }
}
