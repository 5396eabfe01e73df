//! Moving AI's scenario files. After `version 1`, each line is a task: its bucket, the map's name, width and height,
//! the start's column and row, the goal's column and row, and a length. Rows count from the top.

use std::path::Path;

use super::MOST_RUNS;
use super::course::footing;
use crate::error::{Error, Result};
use crate::files::{decode_text, read_bytes};
use crate::level::{ImportOptions, Level};
use crate::map::{Cell, Point};
use crate::units::whole_number;

/// A task's line, start and goal.
pub(super) type Line = (Option<usize>, [Point; 2]);

struct Row {
    line: usize,
    map: String,
    size: Cell,
    ends: [Cell; 2],
}

pub(super) fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("scen"))
}

/// The map beside the file, remarks on it, and the tasks.
pub(super) fn read(path: &Path, options: &ImportOptions) -> Result<(Level, Vec<String>, Vec<Line>)> {
    let rows = rows(&decode_text(&read_bytes(path)?)).map_err(|error| error.in_file(path))?;
    let refuse = |row: &Row, cause: String| Error::input(cause).in_file(path).at_line(row.line);
    let first = rows.first().ok_or_else(|| Error::input("this scenario has no tasks").in_file(path))?;
    let name = first.map.rsplit(['/', '\\']).next().unwrap_or_default();
    let map_file = [path.with_file_name(name), path.with_extension("map")].into_iter().find(|file| file.is_file());
    let map_file =
        map_file.ok_or_else(|| refuse(first, format!("the map `{name}` is not beside this file; put it there")))?;
    let (level, remarks) = Level::open_with(&map_file, options)?;
    let map = &level.map;
    let task = |row: &Row| {
        if !row.map.eq_ignore_ascii_case(&first.map) {
            return Err(refuse(
                row,
                format!("this task is on `{}`, the first on `{}`; use one map", row.map, first.map),
            ));
        }
        if row.size != map.size() {
            let [said, is] = [row.size, map.size()].map(|size| format!("{} x {}", size.x, size.y));
            return Err(refuse(row, format!("this task is for a map of {said} cells, but `{name}` has {is}")));
        }
        let place = |cell: Cell, what| {
            footing(map, map.centre(cell.with_y(row.size.y - 1 - cell.y)), what).map_err(|cause| refuse(row, cause))
        };
        Ok((Some(row.line), [place(row.ends[0], "start")?, place(row.ends[1], "goal")?]))
    };
    let tasks = rows.iter().map(task).collect::<Result<_>>()?;
    Ok((level, remarks, tasks))
}

fn rows(text: &str) -> Result<Vec<Row>> {
    if text.lines().nth(MOST_RUNS + 1).is_some() {
        return Err(Error::input(format!("it has more tasks than the limit of {MOST_RUNS}; split it")));
    }
    let lines = (1..).zip(text.lines()).map(|(line, text)| (line, fields(text)));
    let lines = Vec::from_iter(lines.filter(|(_, fields)| fields.first().is_some_and(|first| !first.starts_with('#'))));
    // Whatever stands above the version is a title.
    let version = lines.iter().position(|(_, fields)| fields[0].to_lowercase().starts_with("version"));
    let row = |(line, fields): &(usize, Vec<&str>)| {
        let refuse = |cause: String| Error::input(cause).at_line(*line);
        if !(8..=9).contains(&fields.len()) {
            let wanted = "bucket, map, width, height, start x, start y, goal x, goal y and length";
            return Err(refuse(format!("this line has {} fields; a task has 9: {wanted}", fields.len())));
        }
        let whole = |field: &str| {
            let number = whole_number(field).filter(|number| *number <= 1_000_000).map(u32::cast_signed);
            number.ok_or_else(|| refuse(format!("`{field}` is not a number of cells; write a whole number from 0")))
        };
        let pair = |at: usize| Ok::<_, Error>(Cell::new(whole(fields[at])?, whole(fields[at + 1])?));
        Ok(Row { line: *line, map: fields[1].into(), size: pair(2)?, ends: [pair(4)?, pair(6)?] })
    };
    lines[version.map_or(0, |version| version + 1)..].iter().map(row).collect()
}

/// The format has tabs or spaces, and a spreadsheet may have saved it with something else.
fn fields(line: &str) -> Vec<&str> {
    let divides = |mark: &char| line.matches(*mark).count() >= 7;
    let mark = ['\t', ';', '|', ','].into_iter().find(divides);
    let fields = line.split(|letter: char| mark.map_or(letter.is_whitespace(), |mark| letter == mark));
    fields.map(|field| field.trim().trim_matches('"')).filter(|field| !field.is_empty()).take(1000).collect()
}
