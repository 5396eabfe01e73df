//! ESRI ASCII grids: a header of keywords in any order, then the rows from the top.

use std::collections::HashMap;

use super::crs::Crs;
use super::scale::Placement;
use super::source::{Line, Source, keyed};
use super::table::{Table, checked_size, count};
use super::{Content, Format, Remarks};
use crate::error::{Error, Result, suggest};
use crate::map::Point;
use crate::units::parse_number;

pub(super) const FORMAT: Format = Format {
    name: "ESRI ASCII grids",
    endings: &["asc"],
    recognises: |source| source.lines_from(&["ncols", "nrows"]).is_some(),
    read,
};

/// `dx` and `dy` are GDAL's addition for oblong cells.
const KEYWORDS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

struct Header<'a>(HashMap<&'static str, Line<'a>>);

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    let mut lines = source.lines_from(&KEYWORDS).into_iter().flatten().peekable();
    let mut header = Header(HashMap::new());
    while let Some((line, text)) = lines.next_if(|(_, text)| super::grid::is_text(&first_code(text))) {
        header.add(line, text).map_err(|error| error.at_line(line))?;
    }
    let size = checked_size(header.count("ncols", "columns")?, header.count("nrows", "rows")?)?;
    let step = match (header.length("dx")?, header.length("dy")?) {
        (Some(dx), Some(dy)) => Point::new(dx, dy),
        _ => Point::splat(header.length("cellsize")?.ok_or_else(|| missing("cellsize"))?),
    };
    let corner = Point::new(header.edge("x", step.x)?, header.edge("y", step.y)?);
    let mut table = Table::of_numbers(lines, remarks)?;
    table.unwrap_rows(size);
    let mut grid = table.into_grid(size, source.options.pad_rows, remarks)?;
    // The format's definition gives this default.
    grid.mark_no_data(header.0.get("nodata_value").map_or("-9999", |&(_, value)| value))?;
    grid.placement = Some(Placement { corner, step, crs: Crs::of_grid(source, corner, step, remarks)? });
    Ok(Content::Grid(grid))
}

fn first_code(line: &str) -> String {
    super::grid::Codes::spelling(keyed(line).0)
}

fn missing(keyword: &str) -> Error {
    Error::input(format!("the header of this ESRI ASCII grid has no `{keyword}` line; add it"))
}

impl<'a> Header<'a> {
    fn add(&mut self, line: usize, text: &'a str) -> Result<()> {
        let (key, value) = keyed(text);
        if key.starts_with('#') {
            return Ok(());
        }
        let key = key.to_lowercase().replace("centre", "center");
        let unknown = || Error::input(format!("unknown keyword `{key:.30}`; {}", suggest(&key, KEYWORDS)));
        let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == key).ok_or_else(unknown)?;
        match self.0.insert(keyword, (line, value)) {
            Some(_) => Err(Error::input(format!("`{keyword}` is given twice; keep one"))),
            None => Ok(()),
        }
    }

    fn count(&self, keyword: &str, what: &str) -> Result<usize> {
        let &(line, value) = self.0.get(keyword).ok_or_else(|| missing(keyword))?;
        count(value, what, line)
    }

    fn number(&self, keyword: &str, least: f64, wanted: &str) -> Result<Option<f64>> {
        let Some(&(line, value)) = self.0.get(keyword) else { return Ok(None) };
        // No GIS writes thousands separators here, so a comma is a decimal one.
        let number = parse_number(&value.replace(',', ".")).filter(|number| *number > least);
        let refusal = || Error::input(format!("`{keyword}` is `{value:.30}`; give {wanted}")).at_line(line);
        number.map(Some).ok_or_else(refusal)
    }

    fn length(&self, keyword: &str) -> Result<Option<f64>> {
        self.number(keyword, 0.0, "a number above 0")
    }

    /// The grid's western or southern edge.
    fn edge(&self, axis: &str, step: f64) -> Result<f64> {
        let [corner, centre] =
            ["corner", "center"].map(|at| self.number(&format!("{axis}ll{at}"), f64::MIN, "a number"));
        corner?.or(centre?.map(|centre| centre - step / 2.0)).ok_or_else(|| missing(&format!("{axis}llcorner")))
    }
}
