//! Tables with one row of column names: plain `t,x,y`, thigmo's own `tracks.csv`, and ezTrack's exports.

use super::ReadOptions;
use super::rows::{Clock, Layout, Spot, Unit, frame_s};
use crate::error::Result;
use crate::table_text::Row;

// Names are compared without case, spaces or punctuation. The earlier in a list wins.
const TIMES: [&str; 7] = ["t", "time", "timestamp", "trialtime", "recordingtime", "elapsed", ""];
const TIME_UNITS_S: [(&str, f64); 7] =
    [("s", 1.0), ("", 1.0), ("sec", 1.0), ("secs", 1.0), ("seconds", 1.0), ("ms", 0.001), ("min", 60.0)];
const FRAMES: [&str; 6] = ["frame", "frames", "framenumber", "frameindex", "frameidx", "frameno"];
const IDS: [&str; 10] =
    ["id", "animal", "animalid", "mouse", "mouseid", "individual", "subject", "subjectid", "track", "trackid"];
const PLACES: [&str; 8] = ["", "pos", "position", "centre", "center", "centroid", "coord", "location"];
const PLACE_UNITS: [(&str, Unit); 6] = [
    ("m", Unit::Metres(1.0)),
    ("cm", Unit::Metres(0.01)),
    ("mm", Unit::Metres(0.001)),
    ("", Unit::Unknown),
    ("px", Unit::Pixels(None)),
    ("pixels", Unit::Pixels(None)),
];

pub(super) fn layout(head: &[Row], options: &ReadOptions) -> Option<Result<Layout>> {
    head.iter().enumerate().find_map(|(index, row)| {
        let units = head.get(index + 1).filter(|next| is_units(next));
        let with_unit = |(column, name)| {
            let (name, unit) = (bare(name), units.map_or(String::new(), |units| bare(units.cell(column))));
            if name.ends_with(&unit) || !is_unit(&unit) { name } else { name + &unit }
        };
        let names = Names(row.cells().enumerate().map(with_unit).collect());
        let ((x, unit), (y, _)) = (names.place("x")?, names.place("y")?);
        // A comment may mention x and y, but no numbers follow it.
        if row.cell(0).starts_with('#')
            && !head.get(index + 1).is_some_and(|next| matches!(next.number(x), Ok(Some(_))))
        {
            return None;
        }
        Some(lay_out(head, index, &names, Spot { x, y, likelihood: names.any(&["likelihood"]) }, unit, options))
    })
}

fn is_unit(word: &str) -> bool {
    let mut units = TIME_UNITS_S.map(|(unit, _)| unit).into_iter().chain(PLACE_UNITS.map(|(unit, _)| unit));
    !word.is_empty() && units.any(|unit| unit == word)
}

/// Such as `s,cm,cm`, under the names.
fn is_units(row: &Row) -> bool {
    row.cells().any(|cell| is_unit(&bare(cell)))
        && row.cells().all(|cell| !cell.starts_with(|letter: char| letter.is_ascii_digit()))
}

fn lay_out(head: &[Row], index: usize, names: &Names, spot: Spot, unit: Unit, options: &ReadOptions) -> Result<Layout> {
    if names.0.iter().filter(|name| **name == names.0[spot.x]).count() > 1 {
        let name = head[index].cell(spot.x);
        return Err(head[index].refuse(format!("several columns are called `{name}`; keep one, or rename the others")));
    }
    let mut remarks = Vec::new();
    let first_row = index + 1 + usize::from(head.get(index + 1).is_some_and(is_units));
    let fps_column = names.any(&["fps", "framerate"]);
    let clock = if let Some((column, unit_s)) = names.time() {
        remarks.extend(options.fps.map(|_| "the file has times, so --fps is not used".into()));
        Clock::Column { column, unit_s }
    } else {
        let stated = || head.iter().skip(first_row).find_map(|row| row.number(fps_column?).transpose());
        let frame_s = frame_s(options.fps.map(Ok).or_else(stated).transpose()?)?;
        names.any(&FRAMES).map_or(Clock::Rows { frame_s }, |column| Clock::Column { column, unit_s: frame_s })
    };
    let is_eztrack = fps_column.is_some() && names.any(&["locationthresh"]).is_some();
    let unit = match (unit, noted_pixel_m(&head[..index])) {
        (Unit::Unknown | Unit::Pixels(_), Some(pixel_m)) => Unit::Pixels(Some(pixel_m)),
        (Unit::Unknown, None) if is_eztrack => Unit::Pixels(None),
        _ => unit,
    };
    Ok(Layout {
        id: names.any(&IDS),
        species: names.any(&["species"]),
        exact: ["ts", "id", "species", "xm"].iter().all(|name| names.any(&[name]).is_some()),
        remarks,
        ..Layout::simple(first_row, head[index].width(), clock, spot, unit)
    })
}

/// From a line such as `# cm_per_px: 0.068` above the table.
fn noted_pixel_m(comments: &[Row]) -> Option<f64> {
    comments.iter().find_map(|row| {
        let line = row.cells().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(",");
        let (key, value) = line.split_once([':', '='])?;
        let value: f64 = value.trim_matches([',', ' ']).replace(',', ".").parse().ok()?;
        let (_, unit_m) = [("cmperpx", 0.01), ("mmperpx", 0.001), ("mperpx", 1.0)]
            .into_iter()
            .find(|(known, _)| bare(key) == *known)?;
        (value.is_finite() && value > 0.0).then_some(value * unit_m)
    })
}

pub(super) fn bare(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

struct Names(Vec<String>);

impl Names {
    fn any(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|wanted| self.0.iter().position(|name| name == wanted))
    }

    fn time(&self) -> Option<(usize, f64)> {
        let spellings =
            TIMES.iter().flat_map(|time| TIME_UNITS_S.map(|(unit, unit_s)| (format!("{time}{unit}"), unit_s)));
        let mut spellings = spellings.filter(|(name, _)| !["", "min"].contains(&name.as_str()));
        spellings.find_map(|(name, unit_s)| Some((self.any(&[&name])?, unit_s)))
    }

    fn place(&self, axis: &str) -> Option<(usize, Unit)> {
        if !self.0.iter().any(|name| name.contains(axis)) {
            return None;
        }
        PLACES.iter().flat_map(|word| PLACE_UNITS.map(|unit| (word, unit))).find_map(|(word, (ending, unit))| {
            Some((self.any(&[&format!("{axis}{word}{ending}"), &format!("{word}{axis}{ending}")])?, unit))
        })
    }
}
