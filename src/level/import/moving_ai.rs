//! Moving AI's benchmark maps: `type`, `height`, `width`, `map`, then rows of letters from the top.

use super::source::{Source, keyed};
use super::table::{Table, checked_size, count};
use super::{Content, Format, Remarks};
use crate::error::{Error, Result};
use crate::map::TerrainId;

pub(super) const FORMAT: Format = Format { name: "Moving AI maps", endings: &["map"], recognises, read };

/// Ground, passable swamp, then out of bounds, trees and water.
const LETTERS: [(&str, TerrainId); 7] = [
    (".", TerrainId::OPEN),
    ("G", TerrainId::OPEN),
    ("S", TerrainId::OPEN),
    ("@", TerrainId::WALL),
    ("O", TerrainId::WALL),
    ("T", TerrainId::WALL),
    ("W", TerrainId::WALL),
];

fn recognises(source: &Source) -> bool {
    ["height", "width", "map"].iter().all(|keyword| source.lines_from(&[keyword]).is_some())
}

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    let missing = |keyword| Error::input(format!("the header of this Moving AI map has no `{keyword}` line; add it"));
    let header = |keyword, what| {
        let (line, text) = source.lines_from(&[keyword]).and_then(|mut lines| lines.next()).ok_or(missing(keyword))?;
        count(keyed(text).1, what, line)
    };
    let size = checked_size(header("width", "columns")?, header("height", "rows")?)?;
    let named = source.options.terrains.iter().map(|(code, _)| code.to_uppercase());
    let known: Vec<String> = LETTERS.iter().map(|(letter, _)| letter.to_string()).chain(named).collect();
    // A title may start with the same word.
    let lines = source.lines_from(&["map"]).ok_or(missing("map"))?;
    let lines = lines.skip_while(|(_, text)| !matches!(keyed(text), (word, "") if word.eq_ignore_ascii_case("map")));
    let mut table = Table::default();
    for (line, text) in lines.skip(1) {
        let row = text.trim().to_uppercase();
        let letters = row.split_inclusive(|_| true);
        if let Some((column, letter)) =
            (1..).zip(letters.clone()).find(|(_, it)| !known.iter().any(|known| known == it))
        {
            let cause = format!("unknown letter `{letter}` in column {column}; say what it is with `--terrain`");
            return Err(Error::input(cause).at_line(line));
        }
        table.push(line, letters)?;
    }
    let mut grid = table.into_grid(size, source.options.pad_rows, remarks)?;
    grid.meanings = LETTERS.into();
    Ok(Content::Grid(grid))
}
