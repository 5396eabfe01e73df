//! Surfer's ASCII grids: `DSAA`, the size, the ranges of x, y and values, then the rows from the bottom.

use super::crs::Crs;
use super::scale::Placement;
use super::source::Source;
use super::table::{Table, checked_size, count, words};
use super::{Content, Format, Remarks};
use crate::error::{Error, Result};
use crate::map::Point;
use crate::units::parse_number;

pub(super) const FORMAT: Format = Format { name: "Surfer ASCII grids", endings: &["grd"], recognises, read };

/// SimMasto also starts with `DSAA`, but has one number on the next line.
fn recognises(source: &Source) -> bool {
    let size = source.lines_from(&["DSAA"]).and_then(|mut lines| lines.nth(1));
    size.is_some_and(|(_, text)| words(text).take_while(|word| parse_number(word).is_some()).count() == 2)
}

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    let not_text = || Error::input("this grid does not start with DSAA; save it as a Surfer 6 Text Grid");
    let mut lines = source.lines_from(&["DSAA"]).ok_or_else(not_text)?.skip(1);
    let mut pair = |what: &str| {
        let (line, text) = lines.next().ok_or_else(|| Error::input(format!("the file ends before {what}")))?;
        match words(text).collect::<Vec<_>>()[..] {
            [first, second, ..] => Ok((line, first, second)),
            _ => Err(Error::input(format!("this line should hold two numbers: {what}")).at_line(line)),
        }
    };
    let (line, columns, rows) = pair("the numbers of columns and rows")?;
    let size = checked_size(count(columns, "columns", line)?, count(rows, "rows", line)?)?;
    let mut axis = |name: &str, nodes: i32| {
        let (line, low, high) = pair(&format!("the lowest and highest {name}"))?;
        match parse_number(low).zip(parse_number(high)) {
            Some((low, high)) if low < high && nodes > 1 => Ok((low, (high - low) / f64::from(nodes - 1))),
            _ => Err(Error::input(format!(
                "{name} runs from `{low}` to `{high}` over {nodes} nodes; give a lower and a higher number, and at least 2 nodes"
            ))
            .at_line(line)),
        }
    };
    let ((x, step_x), (y, step_y)) = (axis("x", size.x)?, axis("y", size.y)?);
    let mut table = Table::of_numbers(lines.skip(1), remarks)?;
    table.unwrap_rows(size);
    let mut grid = table.into_grid(size, source.options.pad_rows, remarks)?.upside_down();
    // The ranges are those of nodes, which lie at the centres of cells.
    let step = Point::new(step_x, step_y);
    let corner = Point::new(x, y) - step / 2.0;
    grid.placement = Some(Placement { corner, step, crs: Crs::of_grid(source, corner, step, remarks)? });
    Ok(Content::Grid(grid))
}
