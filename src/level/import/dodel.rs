//! The codes of SimMasto's maps of Dodel, which the files themselves do not explain.

use super::grid::Grid;

/// By code. SimMasto's "street" is all the open sand, which vehicles do not keep to.
const NAMES: [&str; 31] = [
    "open ground",
    "workshop",
    "bakery",
    "shop",
    "office",
    "hut",
    "room",
    "hairdresser",
    "kitchen",
    "grill house",
    "livestock pen",
    "garage",
    "garden",
    "laboratory",
    "storeroom",
    "mosque",
    "mill",
    "hardware store",
    "restaurant",
    "ruin",
    "classroom",
    "living room",
    "food stall",
    "other building",
    "wall",
    "compound yard",
    "market",
    "main road",
    "track",
    "compound door",
    "room door",
];

pub(super) fn name_of(code: &str) -> Option<&'static str> {
    let code: usize = code.parse().ok()?;
    NAMES.get(code).copied().or((code <= 38).then_some("way out"))
}

/// Whether a SimMasto raster has Dodel's wall, its yards or rooms, and no code that Dodel lacks.
pub(super) fn is_in_its_codes(grid: &Grid) -> bool {
    let has = |code: &str| grid.tally().iter().any(|(found, _)| *found == code);
    grid.tally().iter().all(|(code, _)| name_of(code).is_some()) && has("24") && (has("25") || has("6"))
}

/// Roads are drawn as lines whose cells may touch only at corners. This makes them three cells wide in the open.
pub(super) fn widen_roads(grid: &mut Grid) {
    grid.spread(&["27", "28"], &["0", "26"]);
}
