//! Putting a zone down, whether it was drawn or copied.

use super::sketch::Sketch;
use crate::app::actions::Action;
use crate::app::studio::Selection;
use crate::level::{Edit, Level, Shape, Zone, tidy};
use crate::map::Point;
use crate::scene::Overlay;

/// Adds and selects it. If its name is taken it gets the next free number: `feeder 2`.
pub(super) fn adding(level: &Level, name: &str, shape: Shape) -> [Action; 3] {
    let stem = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem);
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    let name = names.find(|name| level.zones.iter().all(|zone| zone.name != *name)).unwrap_or_default();
    [
        Edit::SetZones([&level.zones[..], &[Zone { name, shape }]].concat()).into(),
        Action::Select(Selection::Zone(level.zones.len())),
        Action::Show(Overlay::Zones, true),
    ]
}

/// The shape with its middle at a place.
pub(super) fn centred(shape: &Shape, at: Point, sketch: &Sketch) -> Shape {
    let ring = shape.ring();
    let [min, max] = [Point::min, Point::max].map(|pick| ring.iter().copied().reduce(pick).unwrap_or(at));
    let shift = sketch.rounded(at - (min + max) / 2.0);
    shape.moved(|point| tidy(point + shift))
}
