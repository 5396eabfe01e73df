//! The levels that come inside the program.

use super::Level;
use crate::error::Result;

pub(crate) const DEFAULT: &str = "house";

const ALL: &[(&str, &str)] = &[
    ("house", include_str!("../../levels/house.ron")),
    ("village", include_str!("../../levels/village.ron")),
    ("granary", include_str!("../../levels/granary.ron")),
    ("enclosure", include_str!("../../levels/enclosure.ron")),
    ("open-field", include_str!("../../levels/open-field.ron")),
    ("dead-end", include_str!("../../levels/dead-end.ron")),
    ("open-domain", include_str!("../../levels/open-domain.ron")),
    ("maze", include_str!("../../levels/maze.ron")),
];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|(name, _)| *name)
}

pub(crate) fn open(name: &str) -> Option<Result<Level>> {
    ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| Level::from_ron(text))
}
