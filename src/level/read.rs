//! Reads a level file, and says on which line any fault lies.

use std::collections::HashMap;

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::load::{Load, MAX_ENTRIES};
use super::{FORMAT, Level, Params, Species, Thing, Underlay, Zone, species};
use crate::error::{Error, Result, suggest};
use crate::map::{Map, Passage, Setting, Terrain, TerrainId};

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
    let document: Document = options().from_str(source.0).map_err(|error| source.fault(source.0, error))?;
    if let Some(format) = document.format {
        source.checked(format, check_format)?;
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

/// Reads a small file that holds one value, with a level's care for where a fault lies.
pub(super) fn fragment<T: DeserializeOwned, U>(text: &str, check: impl FnOnce(T) -> Result<U>) -> Result<U> {
    let source = Source(text.trim_start_matches('\u{feff}'));
    check(options().from_str(source.0).map_err(|error| source.fault(source.0, error))?)
}

pub(crate) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A syntax error that comes from a word processor or another country's custom, and how to mend it.
fn typing_habit(line: &str) -> Option<&'static str> {
    let is_decimal = |number: &str| {
        let number = number.trim_matches(['(', ')', ',']);
        number.split_once(',').is_some_and(|(whole, rest)| [whole, rest].iter().all(|part| part.parse::<i64>().is_ok()))
    };
    // In `(1,2)` the comma divides two numbers.
    let mut values = line.split_whitespace().filter(|word| !(word.starts_with('(') && word.contains(')')));
    if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
        Some("syntax error: this line has curly quotes; type straight ones")
    } else {
        values.any(is_decimal).then_some("syntax error: this line has a decimal comma; write numbers like 0.25")
    }
}

fn check_format(format: u32) -> Result<()> {
    match format {
        0 => Err(Error::input(format!("there is no format 0; write `format: {FORMAT}`"))),
        1..=FORMAT => Ok(()),
        _ => Err(Error::input(format!(
            "this level has format {format}, newer than the format {FORMAT} that this thigmo reads; update thigmo"
        ))),
    }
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

pub(crate) fn pairs_in_order<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(String, &'de RawValue)>, D::Error> {
    struct Pairs;
    impl<'de> serde::de::Visitor<'de> for Pairs {
        type Value = Vec<(String, &'de RawValue)>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("parameters, like {\"speed_m_s\": 0.3}")
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            bounded(|| map.next_entry())
        }
    }
    deserializer.deserialize_map(Pairs)
}

/// A list, whose entries are yet to be read.
pub(crate) fn entries<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<&'de RawValue>, D::Error> {
    struct Entries;
    impl<'de> serde::de::Visitor<'de> for Entries {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list in square brackets")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            bounded(|| list.next_element())
        }
    }
    deserializer.deserialize_seq(Entries)
}

/// Gives up at the limit, so that a huge list takes no longer to refuse than one just past it.
fn bounded<T, E: serde::de::Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let all: Vec<T> = std::iter::from_fn(|| next().transpose()).take(MAX_ENTRIES + 1).collect::<Result<_, E>>()?;
    if all.len() > MAX_ENTRIES {
        return Err(E::custom(format!("this list is past the limit of {MAX_ENTRIES} entries; shorten it")));
    }
    Ok(all)
}

pub(crate) struct Source<'a>(pub(crate) &'a str);

impl Source<'_> {
    /// `part` must be a slice of this text.
    fn line_of(&self, part: &str) -> usize {
        1 + self.0[..part.as_ptr().addr() - self.0.as_ptr().addr()].matches('\n').count()
    }

    pub(crate) fn blame(&self, raw: &RawValue, error: Error) -> Error {
        error.at_line(self.line_of(raw.trim().get_ron()))
    }

    /// Words a fault that the RON parser found in `part`.
    pub(crate) fn fault(&self, part: &str, error: ron::error::SpannedError) -> Error {
        use ron::Error::*;
        let cause = match &error.code {
            _ if self.0.trim().is_empty() => "the file is empty".into(),
            _ if let Some(cause) = self.not_a_count(part, &error) => cause,
            Message(cause) => cause.clone(),
            ExceededRecursionLimit => "the brackets here are nested past the limit; remove some".into(),
            NoSuchStructField { found, expected, .. } => {
                format!("unknown field `{found}`; {}", suggest(found, expected.iter().copied()))
            }
            NoSuchEnumVariant { found, expected, .. } => {
                format!("unknown word `{found}`; {}", suggest(found, expected.iter().copied()))
            }
            MissingStructField { field, .. } => format!("the field `{field}` is missing; add it"),
            Eof => "the file ends too early; a closing bracket or quote is missing".into(),
            ExpectedComma => "syntax error: a comma or a closing bracket is missing here or on the line before".into(),
            ExpectedMap | ExpectedString if self.is_in_params(part, error.span.end.line) => {
                "parameters go in braces, with their names in quotes, like params: {\"speed_m_s\": 0.3}".into()
            }
            ExpectedStringEnd => "syntax error: a closing quote is missing".into(),
            other => format!("syntax error: {other}; check the brackets, quotes and commas here"),
        };
        let at = if error.code == ExpectedStringEnd { error.span.start } else { error.span.end };
        let line = self.line_of(part) + at.line - 1;
        let habit = self.0.lines().nth(line - 1).and_then(typing_habit).filter(|_| cause.starts_with("syntax"));
        Error::input(habit.map_or(cause, String::from)).at_line(line)
    }

    /// Names the field, if the parser wanted a whole number and met one like `-2`, `1.5` or `NaN`.
    fn not_a_count(&self, part: &str, error: &ron::error::SpannedError) -> Option<String> {
        use ron::Error::*;
        let ron::error::Position { line, col } = error.span.end;
        let line = part.split('\n').nth(line.checked_sub(1)?)?;
        let in_line = line.char_indices().nth(col.checked_sub(1)?).map_or(line.len(), |(at, _)| at);
        let at = line.as_ptr().addr() - self.0.as_ptr().addr() + in_line;
        let (before, after) = self.0.split_at(self.0[..at].rfind(':')?);
        let field = before.trim_end().rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        let rest = after[1..].trim_start();
        let value = rest.split(|letter: char| !letter.is_alphanumeric() && !"+-.".contains(letter)).next()?;
        let end = self.0.len() - rest.len() + value.len();
        let is_at_fault = match error.code {
            IntegerOutOfBounds | ExpectedInteger | InvalidIntegerDigit { .. } | InvalidValueForType { .. } => at <= end,
            // It has read the digits before the point.
            ExpectedComma | TrailingCharacters => at < end,
            _ => false,
        };
        (is_at_fault && !field.is_empty() && value.parse::<f64>().is_ok())
            .then(|| format!("`{field}` cannot be {value}; use a whole number that is neither negative nor huge"))
    }

    /// Whether the last field to open, up to this line of `part`, is `params`.
    fn is_in_params(&self, part: &str, line: usize) -> bool {
        let before = String::from_iter(part.lines().take(line));
        before.rsplit_once("params:").is_some_and(|(_, rest)| !rest.contains('['))
    }

    pub(crate) fn checked<T: DeserializeOwned, U>(
        &self,
        raw: &RawValue,
        check: impl FnOnce(T) -> Result<U>,
    ) -> Result<U> {
        let value = options().from_str(raw.get_ron()).map_err(|error| self.fault(raw.get_ron(), error))?;
        check(value).map_err(|error| self.blame(raw, error))
    }

    /// A value as it would be typed after `--set`, whether it is in quotes or not.
    pub(crate) fn word(&self, raw: &RawValue) -> Result<String> {
        let text = raw.trim().get_ron();
        if text.starts_with('"') { self.checked(raw, Ok) } else { Ok(text.into()) }
    }

    pub(super) fn set_params(
        &self,
        pairs: &[(String, &RawValue)],
        mut set: impl FnMut(&str, &str) -> Result<()>,
    ) -> Result<()> {
        for (index, (name, value)) in pairs.iter().enumerate() {
            set(name, &self.word(value)?).map_err(|error| self.blame(value, error))?;
            if pairs[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
                return Err(self.blame(value, Error::input(format!("`{name}` is set twice; keep one"))));
            }
        }
        Ok(())
    }

    /// A newer format may not even parse, so its number is looked for first, where a level states it.
    fn check_format(&self) -> Result<()> {
        for (index, line) in self.0.lines().enumerate().filter(|(_, line)| line.contains("format")) {
            let field = line.trim_start().trim_start_matches("Level").trim_start_matches(['(', ' ']);
            let value = field.strip_prefix("format").and_then(|rest| rest.trim_start().strip_prefix(':'));
            if let Some(format) = value.and_then(|value| value.split([',', ')', '/']).next()?.trim().parse().ok()) {
                return check_format(format).map_err(|error| error.at_line(index + 1));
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
