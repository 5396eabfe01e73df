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

macro_rules! navigation_levels {
    ($($name:literal)*) => {
        &[$((concat!("nav-", $name), include_str!(concat!("../../levels/navigation/", $name, ".ron")))),*]
    };
}

/// The experiments of Jaafar and McKenzie (2008), in the paper's order.
const NAVIGATION: &[(&str, &str)] = navigation_levels! {
    "two-walls" "narrow-door" "corner" "trap-bench" "trap-corner" "trap-dead-end" "clutter" "maze"
    "environment-1" "environment-2" "environment-3" "environment-4" "environment-5"
    "environment-6" "environment-7" "environment-8" "environment-9"
};

pub(crate) fn navigation_names() -> impl Iterator<Item = &'static str> {
    NAVIGATION.iter().map(|(name, _)| *name)
}

/// All but the navigation experiments.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|(name, _)| *name)
}

pub(crate) fn open(name: &str) -> Option<Result<Level>> {
    ALL.iter()
        .chain(NAVIGATION)
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|(_, text)| Level::from_ron(text))
}
