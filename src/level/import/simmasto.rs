//! SimMasto's rasters: `DSAA`, the width, the height, the range of codes, then the rows from the top.

use super::source::Source;
use super::table::{Table, checked_size, count, words};
use super::{Content, Format, Remarks};
use crate::error::{Error, Result};

pub(super) const FORMAT: Format = Format {
    name: "SimMasto rasters",
    endings: &[],
    recognises: |source| source.lines_from(&["DSAA"]).is_some(),
    read,
};

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    let mut lines = source.lines_from(&["DSAA"]).into_iter().flatten().skip(1);
    let mut header = |what| {
        let refusal = || Error::input("the file ends within its header, which is DSAA, width, height, range of codes");
        let (line, text) = lines.next().ok_or_else(refusal)?;
        count(words(text).next().unwrap_or_default(), what, line)
    };
    let size = checked_size(header("columns")?, header("rows")?)?;
    // The range of codes is often wrong, and nothing needs it.
    let table = Table::of_numbers(lines.skip(1), remarks)?;
    let mut grid = table.into_grid(size, source.options.pad_rows, remarks)?;
    grid.is_dodel = super::dodel::is_in_its_codes(&grid);
    Ok(Content::Grid(grid))
}
