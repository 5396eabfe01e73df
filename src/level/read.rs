//! Reads a level file, and says on which line any fault lies.

use std::collections::HashMap;

use ron::value::RawValue;
use serde::Deserialize;

use super::load::Load;
use super::{FORMAT, Level, Params, Species, Thing, Underlay, Zone, species};
use crate::error::{Error, Result};
use crate::map::{Map, Passage, Setting, Terrain, TerrainId};
use crate::ron_text::{self, MAX_ENTRIES, Source, check_format, entries, pairs_in_order};

/// Values stay as slices of the text until they are checked, so that each knows its line.
#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Document<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    about: String,
    cell_m: &'a RawValue,
    #[serde(deserialize_with = "entries")]
    map: Vec<&'a RawValue>,
    #[serde(default, deserialize_with = "entries")]
    terrains: Vec<&'a RawValue>,
    #[serde(default, deserialize_with = "entries")]
    species: Vec<&'a RawValue>,
    #[serde(default, deserialize_with = "entries")]
    things: Vec<&'a RawValue>,
    #[serde(default, deserialize_with = "entries")]
    zones: Vec<&'a RawValue>,
    preset: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "pairs_in_order")]
    params: Vec<(String, &'a RawValue)>,
    seed: Option<u64>,
    georeference: Option<&'a RawValue>,
    underlay: Option<&'a RawValue>,
    navigator_rules: Option<&'a RawValue>,
}

/// A new terrain, or the changes to a standard one.
#[derive(Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
struct TerrainEntry {
    letter: char,
    name: Option<String>,
    passage: Option<Passage>,
    setting: Option<Setting>,
    affinity: Option<f64>,
    #[serde(alias = "color")]
    colour: Option<String>,
}

pub(super) fn read(text: &str) -> Result<Level> {
    let source = Source(text.trim_start_matches('\u{feff}'));
    source.check_format()?;
    let document: Document = ron_text::read(source.0)?;
    if let Some(format) = document.format {
        source.checked(format, |format| check_format(format, FORMAT))?;
    }
    let mut terrains = Terrain::standard();
    let mut listed = Vec::new();
    for entry in &document.terrains {
        source.checked(entry, |entry| add_terrain(&mut terrains, &mut listed, entry))?;
    }
    let mut level = Level::new(document.name.clone(), source.map(&document, terrains)?);
    let mut species = level.species.to_vec();
    for entry in &document.species {
        source.checked(entry, |entry: species::Entry| {
            entry.add_to(&mut species).and_then(|_| Species::check_list(&species))
        })?;
    }
    level.species = species.into();
    let mut load = Load::default();
    for thing in &document.things {
        let thing = source.checked(thing, |thing: Thing| {
            let thing = thing.off_the_edge(&level.map);
            thing.check(&level)?;
            load.add(&thing).map(|()| thing)
        })?;
        level.things.push(thing);
    }
    for zone in &document.zones {
        let zone = source.checked(zone, |zone: Zone| zone.check(&level.zones).map(|()| zone))?;
        level.zones.push(zone);
    }
    if let Some(preset) = document.preset {
        level.preset = source.word(preset)?.parse().map_err(|error| source.blame(preset, error))?;
        level.params = Params::of(level.preset);
    }
    source.set_params(&document.params, |name, value| level.set(name, value))?;
    level.seed = document.seed.unwrap_or(level.seed);
    level.georeference =
        document.georeference.map(|raw| source.checked(raw, super::Georeference::checked)).transpose()?;
    level.underlay = document
        .underlay
        .map(|raw| source.checked(raw, |underlay: Underlay| underlay.check().map(|()| underlay)))
        .transpose()?;
    if let Some(raw) = document.navigator_rules {
        let rules = super::wayfinding::OwnRules::read(&source.checked(raw, Ok::<String, _>)?);
        level.navigator_rules = Some(rules.map_err(|error| error.counted_from(source.line_of(raw.trim().get_ron())))?);
    }
    level.about = document.about;
    Ok(level)
}

fn add_terrain(terrains: &mut Vec<Terrain>, listed: &mut Vec<char>, entry: TerrainEntry) -> Result<()> {
    let letter = entry.letter;
    if listed.contains(&letter) {
        return Err(Error::input(format!("the letter `{letter}` is listed twice; keep one")));
    }
    listed.push(letter);
    let index = terrains.iter().position(|terrain| terrain.letter == letter).unwrap_or_else(|| {
        let plain = Terrain::added_to(terrains, "").unwrap_or_else(|| terrains[0].clone());
        terrains.push(Terrain { letter, name: format!("terrain {letter}"), ..plain });
        terrains.len() - 1
    });
    let terrain = &mut terrains[index];
    terrain.name = entry.name.unwrap_or(terrain.name.clone());
    terrain.passage = entry.passage.unwrap_or(terrain.passage);
    terrain.setting = entry.setting.unwrap_or(terrain.setting);
    terrain.affinity = entry.affinity.unwrap_or(terrain.affinity);
    if let Some(colour) = entry.colour {
        let refusal = || Error::input(format!("`{colour}` is not a colour; write it like \"#d8e4c2\""));
        terrain.colour = Terrain::parse_colour(&colour).ok_or_else(refusal)?;
    }
    Terrain::check_list(terrains)
}

impl Source<'_> {
    /// A newer format may not even parse, so its number is looked for first, where a level states it.
    fn check_format(&self) -> Result<()> {
        for (index, line) in self.0.lines().enumerate().take(MAX_ENTRIES) {
            let field = line.trim_start().trim_start_matches("Level").trim_start_matches(['(', ' ']);
            let value = field.strip_prefix("format").and_then(|rest| rest.trim_start().strip_prefix(':'));
            if let Some(format) = value.and_then(|value| value.split([',', ')', '/']).next()?.trim().parse().ok()) {
                return check_format(format, FORMAT).map_err(|error| error.at_line(index + 1));
            }
        }
        Ok(())
    }

    fn map(&self, document: &Document, terrains: Vec<Terrain>) -> Result<Map> {
        let cell_m = self.checked(document.cell_m, |cell_m| {
            let named = |error| Error::input(format!("`cell_m` cannot be used: {error}"));
            Map::check_size(1, 1, cell_m).map(|()| cell_m).map_err(named)
        })?;
        let Some(first_row) = document.map.first() else {
            let line = self.0.lines().position(|line| line.contains("map:")).unwrap_or(0) + 1;
            return Err(Error::input("the map has no rows; add some, like \"#....#\"").at_line(line));
        };
        let rows: Vec<String> = document.map.iter().map(|row| self.checked(row, Ok)).collect::<Result<_>>()?;
        let widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
        // The odd row out is the faulty one, even when it comes first.
        let mut tally = HashMap::new();
        widths.iter().for_each(|width| *tally.entry(*width).or_insert(0) += 1);
        let width = widths.iter().rev().copied().max_by_key(|width| tally[width]).unwrap_or(0);
        if let Some(odd) = widths.iter().position(|&other| other != width) {
            let cause =
                format!("row {} has {} cells, the others {width}; make them the same length", odd + 1, widths[odd]);
            return Err(self.blame(document.map[odd], Error::input(cause)));
        }
        Map::check_size(width, rows.len(), cell_m).map_err(|error| self.blame(first_row, error))?;
        let mut cells = Vec::with_capacity(width * rows.len());
        for (index, row) in rows.iter().enumerate() {
            for (column, letter) in row.chars().enumerate() {
                let Some(id) = terrains.iter().position(|terrain| terrain.letter == letter) else {
                    let known: Vec<_> =
                        terrains.iter().map(|terrain| format!("{} {}", terrain.letter, terrain.name)).collect();
                    let cause = format!(
                        "unknown letter `{letter}` in row {}, column {}; add it under `terrains`, or use one of: {}",
                        index + 1,
                        column + 1,
                        known.join(", ")
                    );
                    return Err(self.blame(document.map[index], Error::input(cause)));
                };
                cells.push(TerrainId(id as u8));
            }
        }
        let map = Map::from_fn(width, rows.len(), cell_m, terrains, |cell| {
            cells[(rows.len() - 1 - cell.y as usize) * width + cell.x as usize]
        })?;
        super::check_room_to_live(&map).map_err(|error| self.blame(first_row, error))?;
        Ok(map)
    }
}
