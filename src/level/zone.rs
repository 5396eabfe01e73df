//! Named areas in which time and entries are counted.

use serde::{Deserialize, Serialize};

use super::thing::{on_earth, within};
use crate::error::{Error, Result};
use crate::map::{Point, direction, shapes};

const MAX_ZONES: usize = 1000;
const MAX_CORNERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: String,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Two opposite corners.
    Rectangle {
        from: Point,
        to: Point,
    },
    Circle {
        centre: Point,
        radius_m: f64,
    },
    Polygon {
        corners: Vec<Point>,
    },
}

impl Shape {
    pub fn contains(&self, point: Point) -> bool {
        match self {
            Self::Rectangle { from, to } => point.cmpge(from.min(*to)).all() && point.cmplt(from.max(*to)).all(),
            Self::Circle { centre, radius_m } => point.distance(*centre) < *radius_m,
            Self::Polygon { corners } => shapes::encloses(corners, point),
        }
    }

    /// Lists, in order from 0 to 1, the shares of the way from `a` to `b` between which it stays inside or outside.
    pub fn cut(&self, a: Point, b: Point, shares: &mut Vec<f64>) {
        let way = b - a;
        shares.clear();
        match self {
            Self::Rectangle { from, to } => {
                shares.extend([*from, *to].into_iter().flat_map(|corner| ((corner - a) / way).to_array()))
            }
            Self::Circle { centre, radius_m } => {
                let nearest = (*centre - a).dot(way) / way.length_squared();
                let half =
                    ((radius_m * radius_m - centre.distance_squared(a + way * nearest)) / way.length_squared()).sqrt();
                shares.extend([nearest - half, nearest + half]);
            }
            Self::Polygon { corners } => {
                shares.extend(shapes::sides(corners).map(|(p, q)| (p - a).perp_dot(q - p) / way.perp_dot(q - p)))
            }
        }
        // This also drops the NaNs and infinities of lines that never cross.
        shares.retain(|share| (0.0..1.0).contains(share));
        shares.extend([0.0, 1.0]);
        shares.sort_by(f64::total_cmp);
    }

    /// Its edge as a closed line.
    pub fn ring(&self) -> Vec<Point> {
        match self {
            Self::Rectangle { from, to } => vec![*from, Point::new(to.x, from.y), *to, Point::new(from.x, to.y)],
            Self::Circle { centre, radius_m } => {
                (0..72).map(|k| *centre + direction(f64::from(k * 5).to_radians()) * *radius_m).collect()
            }
            Self::Polygon { corners } => corners.clone(),
        }
    }

    /// The same shape with each of its defining points moved by `place`, which must keep lengths and right angles.
    pub fn moved(&self, place: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Rectangle { from, to } => Self::Rectangle { from: place(*from), to: place(*to) },
            Self::Circle { centre, radius_m } => Self::Circle { centre: place(*centre), radius_m: *radius_m },
            Self::Polygon { corners } => Self::Polygon { corners: corners.iter().copied().map(place).collect() },
        }
    }

    fn check_fields(&self) -> Result<()> {
        match self {
            Self::Rectangle { from, to } => on_earth("from", *from).and(on_earth("to", *to)),
            Self::Circle { centre, radius_m } => {
                on_earth("centre", *centre).and(within("radius_m", *radius_m, 0.0, 1e9))
            }
            Self::Polygon { corners } if corners.len() > MAX_CORNERS => {
                Err(Error::input(format!("it has more `corners` than the limit of {MAX_CORNERS}; simplify it")))
            }
            Self::Polygon { corners } => corners.iter().try_for_each(|corner| on_earth("corners", *corner)),
        }
    }

    fn has_area(&self) -> bool {
        match self {
            Self::Rectangle { from, to } => from.cmpne(*to).all(),
            Self::Circle { radius_m, .. } => *radius_m > 0.0,
            Self::Polygon { corners } => corners.len() >= 3,
        }
    }
}

impl Zone {
    pub(super) fn check(&self, earlier: &[Zone]) -> Result<()> {
        let name = &self.name;
        let cause = if earlier.len() >= MAX_ZONES {
            format!("there are more zones than the limit of {MAX_ZONES}")
        } else if name.trim().is_empty() {
            "a zone needs a name".into()
        } else if earlier.iter().any(|other| other.name == *name) {
            format!("two zones are called `{name}`; rename one")
        } else if let Err(error) = self.shape.check_fields() {
            format!("in the zone `{name}`, {error}")
        } else if !self.shape.has_area() {
            format!("the zone `{name}` encloses no area; check its corners, or its `radius_m`")
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }
}
