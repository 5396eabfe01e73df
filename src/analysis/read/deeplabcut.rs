//! DeepLabCut's CSV: a row for each frame, under rows that name the individual, the body part and the coordinate.

use super::named::bare;
use super::rows::{Clock, Layout, Spot, Unit, frame_s};
use super::{Corners, ReadOptions};
use crate::error::{Result, suggest};
use crate::table_text::Row;

/// What people call the middle of the body. The earlier wins.
const CENTRES: [&str; 16] = [
    "bodycentre",
    "bodycenter",
    "centre",
    "center",
    "centroid",
    "mousecentre",
    "mousecenter",
    "body",
    "midbody",
    "bodymid",
    "midback",
    "spinemid",
    "midspine",
    "middle",
    "trunk",
    "back",
];

struct Part<'a> {
    individual: &'a str,
    name: &'a str,
    spot: Spot,
}

pub(super) fn layout(head: &[Row], options: &ReadOptions) -> Option<Result<Layout>> {
    let titled = |title: &str| head.iter().position(|row| bare(row.cell(0)) == title);
    let (names, coords) = (&head[titled("bodyparts")?], titled("coords")?);
    let individuals = titled("individuals").map(|index| &head[index]);
    let is = |column: usize, what: &str| head[coords].cell(column).eq_ignore_ascii_case(what);
    let parts: Vec<Part> = (1..head[coords].width())
        .filter(|&x| is(x, "x") && is(x + 1, "y"))
        .map(|x| Part {
            individual: individuals.map_or("", |row| row.cell(x)),
            name: names.cell(x),
            spot: Spot { x, y: x + 1, likelihood: is(x + 2, "likelihood").then_some(x + 2) },
        })
        .collect();
    let first = parts.first()?.spot;
    let lay_out = || {
        let clock = Clock::Column { column: 0, unit_s: frame_s(options.fps)? };
        let corners = if let Some(Corners::BodyParts(corners)) = &options.corners { &corners[..] } else { &[] };
        let landmarks = corners.iter().map(|corner| find(&parts, corner, names).map(|part| part.spot));
        Ok(Layout {
            animals: animals(&parts, &body(&parts, options, names)?),
            landmarks: landmarks.collect::<Result<_>>()?,
            ..Layout::simple(coords + 1, head[coords].width(), clock, first, Unit::Pixels(None))
        })
    };
    Some(lay_out().and_then(|layout| match layout.animals.is_empty() {
        true => Err(names.refuse("no individual has all of those body parts; name parts of one animal")),
        false => Ok(layout),
    }))
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}

fn find<'a>(parts: &'a [Part], name: &str, row: &Row) -> Result<&'a Part<'a>> {
    parts.iter().find(|part| bare(part.name) == bare(name)).ok_or_else(|| {
        let way_out = suggest(name, distinct(parts.iter().map(|part| part.name)));
        row.refuse(format!("there is no body part called `{name}`; {way_out}"))
    })
}

/// The names of the parts that stand for an animal.
fn body<'a>(parts: &'a [Part], options: &ReadOptions, row: &Row) -> Result<Vec<&'a str>> {
    if !options.body_parts.is_empty() {
        return options.body_parts.iter().map(|name| find(parts, name, row).map(|part| part.name)).collect();
    }
    // DeepLabCut files what belongs to no animal, such as the arena's corners, under `single`.
    let names = distinct(parts.iter().filter(|part| part.individual != "single").map(|part| part.name));
    match CENTRES.iter().find_map(|centre| names.iter().find(|name| bare(name) == *centre)) {
        Some(centre) => Ok(vec![centre]),
        None if names.len() == 1 => Ok(names),
        None => Err(row.refuse(format!(
            "no body part is plainly the body's centre; give --body-part, with one or several of {}",
            names.join(", ")
        ))),
    }
}

fn animals(parts: &[Part], body: &[&str]) -> Vec<(String, Vec<Spot>)> {
    let animal = |individual: &str| {
        let own = |name: &&str| parts.iter().find(|part| part.individual == individual && part.name == *name);
        Some((individual.into(), body.iter().map(|name| Some(own(name)?.spot)).collect::<Option<_>>()?))
    };
    distinct(parts.iter().map(|part| part.individual)).into_iter().filter_map(animal).collect()
}
