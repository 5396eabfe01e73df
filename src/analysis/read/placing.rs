//! From a file's coordinates to the level's metres: by the floor's four corners, or by a scale and an origin.

use std::str::FromStr;

use glam::{DMat3, DVec3};

use super::ReadOptions;
use super::rows::{Layout, Table, Unit};
use crate::analysis::percentile;
use crate::error::{Error, Result};
use crate::map::{CellBox, Map, Point};
use crate::units::{length_text, trimmed};

/// A mouse that rears is seen beyond the floor's edge, by up to this share of the floor's size.
const OVERHANG: f64 = 0.1;
/// The share of rows that may lie further out, as a tracker's jumps do.
const STRAYS: f64 = 0.05;

/// The corners of the floor, anticlockwise from the one at the level's bottom left.
#[derive(Clone, Debug, PartialEq)]
pub enum Corners {
    /// In the file's coordinates.
    Places([Point; 4]),
    /// As DeepLabCut tracked them.
    BodyParts([String; 4]),
}

impl FromStr for Corners {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_break = |letter: char| letter.is_whitespace() || ",;:()[]".contains(letter);
        let words: Vec<&str> = text.split(is_break).filter(|word| !word.is_empty()).collect();
        let numbers: Vec<f64> =
            words.iter().filter_map(|word| word.parse().ok()).filter(|n: &f64| n.is_finite()).collect();
        match (words.len(), numbers.len()) {
            (8, 8) => Ok(Self::Places([0, 2, 4, 6].map(|x| Point::new(numbers[x], numbers[x + 1])))),
            (4, 0) => Ok(Self::BodyParts([0, 1, 2, 3].map(|corner| words[corner].into()))),
            _ => Err("give x and y of four corners, like 292,688,901,660,871,73,285,81, or four body parts".into()),
        }
    }
}

/// The way that y grows.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum YAxis {
    Up,
    Down,
}

/// The smallest rectangle round the free cells.
#[derive(Clone, Copy)]
struct Floor {
    min: Point,
    size: Point,
}

impl Floor {
    fn of(map: &Map) -> Self {
        let cells = CellBox::around(map.bounds().cells().filter(|&cell| !map.is_wall(cell))).unwrap_or(map.bounds());
        Self { min: cells.min.as_dvec2() * map.cell_m(), size: cells.size().as_dvec2() * map.cell_m() }
    }

    fn share_beyond(self, table: &Table, overhang: f64) -> f64 {
        let (middle, reach) = (self.min + self.size / 2.0, self.size * (0.5 + overhang));
        places(table).filter(|at| !(*at - middle).abs().cmple(reach).all()).count() as f64
            / places(table).count() as f64
    }
}

pub(super) fn place(
    table: &mut Table,
    layout: &Layout,
    options: &ReadOptions,
    map: &Map,
    remarks: &mut Vec<String>,
) -> Result<()> {
    let floor = Floor::of(map);
    // The flags are meant for the real tracks that a simulated one is read beside.
    let way_out = if layout.exact {
        "give the --level that it was run on"
    } else if let Some(corners) = &options.corners {
        let to_square = homography(corner_places(corners, table)?)?;
        shift(table, |at| {
            let place = to_square * at.extend(1.0);
            floor.min + place.truncate() / place.z.max(1e-6) * floor.size
        });
        "check --corners"
    } else {
        scale(table, layout.unit, options, floor, map, remarks)?;
        "check --level, and give the floor's --corners, or the file's --pixel-size or --units"
    };
    let beyond = floor.share_beyond(table, OVERHANG);
    if beyond > 0.25 {
        let [width, height] = floor.size.to_array().map(length_text);
        let percent = 100.0 * beyond;
        return Err(Error::input(format!(
            "{percent:.0}% of the places lie off the level's floor of {width} by {height}; {way_out}"
        )));
    }
    if beyond > STRAYS {
        remarks.push(format!("{:.0}% of the places lie off the level's floor; {way_out}", 100.0 * beyond));
    }
    Ok(())
}

fn scale(
    table: &mut Table,
    unit: Unit,
    options: &ReadOptions,
    floor: Floor,
    map: &Map,
    remarks: &mut Vec<String>,
) -> Result<()> {
    let (unit_m, usual_axis) = match (unit, options.pixel_m, options.unit_m) {
        (Unit::Metres(unit_m), ..) | (Unit::Unknown, None, Some(unit_m)) => (unit_m, YAxis::Up),
        (_, Some(pixel_m), _) => (pixel_m, YAxis::Down),
        (Unit::Pixels(Some(pixel_m)), ..) => {
            let pixel_mm = trimmed(pixel_m * 1000.0, 4);
            remarks.push(format!("a pixel is taken as {pixel_mm} mm, as the file notes; --corners is more exact"));
            (pixel_m, YAxis::Down)
        }
        (Unit::Pixels(None), ..) => {
            return Err(Error::input("x and y are pixels; give the floor's --corners, or the --pixel-size"));
        }
        (Unit::Unknown, None, None) => (1.0, YAxis::Up),
    };
    let is_down = options.y_axis.unwrap_or(usual_axis) == YAxis::Down;
    let factor = Point::new(unit_m, if is_down { -unit_m } else { unit_m });
    if let Some(origin) = options.origin {
        shift(table, |at| floor.min + (at - origin) * factor);
        return Ok(());
    }
    // A picture's first pixel is its top-left one.
    let zero = Point::new(0.0, if is_down { map.size_m().y } else { 0.0 });
    shift(table, |at| zero + at * factor);
    if floor.share_beyond(table, OVERHANG / 4.0) > STRAYS {
        let edge = |share| {
            Point::from([0, 1].map(|axis| percentile(&mut Vec::from_iter(places(table).map(|at| at[axis])), share)))
        };
        let offset = floor.min + floor.size / 2.0 - edge(0.01).midpoint(edge(0.99));
        shift(table, |at| at + offset);
        remarks.push("the tracks are centred on the floor, for want of --corners or --origin".into());
    }
    Ok(())
}

fn places(table: &Table) -> impl Iterator<Item = Point> + '_ {
    table.animals.iter().flat_map(|(_, fixes)| fixes).map(|fix| fix.at)
}

fn shift(table: &mut Table, to: impl Fn(Point) -> Point) {
    table.animals.iter_mut().flat_map(|(_, fixes)| fixes).for_each(|fix| fix.at = to(fix.at));
}

fn corner_places(corners: &Corners, table: &Table) -> Result<[Point; 4]> {
    let names = match corners {
        Corners::Places(places) => return Ok(*places),
        Corners::BodyParts(names) => names,
    };
    if let Some(unseen) = (0..4).find(|&corner| table.landmarks.get(corner).is_none_or(Vec::is_empty)) {
        let name = &names[unseen];
        return Err(Error::input(format!("the file never finds a corner called `{name}`; give --corners as numbers")));
    }
    let median = |seen: &[Point], axis: usize| percentile(&mut Vec::from_iter(seen.iter().map(|at| at[axis])), 0.5);
    Ok([0, 1, 2, 3].map(|corner| [0, 1].map(|axis| median(&table.landmarks[corner], axis)).into()))
}

/// Takes the corners to those of the unit square. What lies on the floor's side of the horizon gets a positive `z`.
fn homography(corners: [Point; 4]) -> Result<DMat3> {
    let bend = |at: usize| (corners[(at + 1) % 4] - corners[at]).perp_dot(corners[(at + 3) % 4] - corners[at]);
    if !(0..4).all(|at| bend(at) * bend(0) > 0.0) {
        return Err(Error::input(
            "--corners do not go round a floor; give them in the order bottom left, bottom right, top right, top left",
        ));
    }
    // Four points fix a projective basis, and the map between two bases is the homography.
    let basis = |points: [Point; 4]| {
        let [a, b, c, d]: [DVec3; 4] = points.map(|point| point.extend(1.0));
        let three = DMat3::from_cols(a, b, c);
        three * DMat3::from_diagonal(three.inverse() * d)
    };
    Ok(basis([Point::ZERO, Point::X, Point::ONE, Point::Y]) * basis(corners).inverse())
}
