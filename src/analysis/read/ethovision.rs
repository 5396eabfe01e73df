//! EthoVision's text export. Its names are in the user's language, so it is known by its shape: a first line that
//! counts the header's lines, which end with the columns' names and their units.

use super::ReadOptions;
use super::named::bare;
use super::rows::{Clock, Layout, Spot, Unit};
use crate::error::Result;
use crate::table_text::Row;

const UNITS: [(&[&str], Unit); 5] = [
    (&["mm", "毫米", "мм"], Unit::Metres(0.001)),
    (&["cm", "厘米", "см"], Unit::Metres(0.01)),
    (&["m", "米", "м"], Unit::Metres(1.0)),
    (&["in", "inch", "inches", "英寸"], Unit::Metres(0.0254)),
    (&["px", "pixel", "pixels", "像素"], Unit::Pixels(None)),
];

pub(super) fn layout(head: &[Row], options: &ReadOptions) -> Option<Result<Layout>> {
    let is_number = |row: &Row, column| matches!(row.number(column), Ok(Some(_)));
    let counts_lines = |row: &Row| !is_number(row, 0) && row.cell(1).parse::<u16>().is_ok();
    // The count itself goes wrong when a spreadsheet drops a blank line.
    let first_row = head.iter().position(|row| is_number(row, 0) && is_number(row, 1))?;
    let [header @ .., names, units] = &head[..first_row] else { return None };
    if !header.iter().take(3).any(counts_lines) {
        return None;
    }
    // The centre point comes before the nose and the tail base.
    let has_word = |name: &str, word: &str| name.split_whitespace().any(|own| own.eq_ignore_ascii_case(word));
    let x = names.cells().position(|name| name.starts_with('X') || has_word(name, "x"))?;
    if !(names.cell(x + 1).starts_with('Y') || has_word(names.cell(x + 1), "y")) {
        return None;
    }
    let unit = UNITS.iter().find(|(spellings, _)| spellings.contains(&bare(units.cell(x)).as_str()));
    if unit.is_none() && options.corners.is_none() && options.unit_m.or(options.pixel_m).is_none() {
        return Some(Err(units.refuse("the unit of x is not one that thigmo knows; give --track-units or --corners")));
    }
    let (clock, spot) = (Clock::Column { column: 0, unit_s: 1.0 }, Spot { x, y: x + 1, likelihood: None });
    Some(Ok(Layout::simple(first_row, names.width(), clock, spot, unit.map_or(Unit::Unknown, |(_, unit)| *unit))))
}
