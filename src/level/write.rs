//! Writes a level file: one row or thing to a line and no default spelt out, so that it reads and diffs well.

use serde::Serialize;

use super::params::{self, Kind};
use super::{FORMAT, Level, Params, Preset, species};
use crate::map::{Cell, Map, Terrain};

pub(super) fn write(level: &Level, in_full: bool) -> String {
    let mut fields = vec![format!("format: {FORMAT}"), format!("name: {}", inline(&level.name))];
    fields.extend((!level.about.is_empty()).then(|| format!("about: {}", inline(&level.about))));
    fields.push(format!("cell_m: {:?}", level.map.cell_m()));
    fields.extend(block("terrains", "[]", terrains(&level.map)));
    fields.extend(block("map", "[]", rows(&level.map)));
    let species = level.species.iter().filter_map(|species| species::Entry::of(species, in_full));
    fields.extend(block("species", "[]", species.map(|entry| format!("Species{}", inline(&entry)))));
    fields.extend(block("things", "[]", level.things.iter().map(inline)));
    fields.extend(block("zones", "[]", level.zones.iter().map(inline)));
    fields.extend(
        (in_full || level.preset != Preset::default()).then(|| format!("preset: {}", inline(&level.preset.name()))),
    );
    fields.extend(block("params", "{}", params(level, in_full)));
    fields.extend((in_full || level.seed != 1).then(|| format!("seed: {}", level.seed)));
    fields.extend(level.georeference.as_ref().map(|georeference| format!("georeference: {}", inline(georeference))));
    fields.extend(level.underlay.as_ref().map(|underlay| format!("underlay: {}", inline(underlay))));
    fields.extend(level.navigator_rules.as_ref().map(|rules| format!("navigator_rules: {}", verbatim(&rules.text))));
    format!("Level(\n    {},\n)\n", fields.join(",\n    "))
}

fn inline(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true);
    crate::ron_text::options().to_string_pretty(value, style).expect("a level's fields are plain data")
}

/// A raw string, which keeps its lines and its quotes.
fn verbatim(text: &str) -> String {
    let fence = "#".repeat(1 + text.split(|letter| letter != '#').map(str::len).max().unwrap_or(0));
    format!("r{fence}\"{text}\"{fence}")
}

fn block(name: &str, brackets: &str, lines: impl Iterator<Item = String>) -> Option<String> {
    let body: String = lines.map(|line| format!("        {line},\n")).collect();
    (!body.is_empty()).then(|| format!("{name}: {}\n{body}    {}", &brackets[..1], &brackets[1..]))
}

fn terrains(map: &Map) -> impl Iterator<Item = String> {
    let standard = Terrain::standard();
    map.terrains().iter().filter(move |terrain| !standard.contains(terrain)).map(|terrain| {
        let Terrain { letter, name, passage, setting, affinity, colour: [r, g, b] } = terrain;
        format!("(letter: '{letter}', name: {}, passage: {passage:?}, setting: {setting:?}, affinity: {affinity:?}, colour: \"#{r:02x}{g:02x}{b:02x}\")", inline(name))
    })
}

fn rows(map: &Map) -> impl Iterator<Item = String> {
    (0..map.size().y).rev().map(move |y| {
        let letters: String = (0..map.size().x).map(|x| map.terrain(Cell::new(x, y)).letter).collect();
        format!("\"{letters}\"")
    })
}

fn params(level: &Level, in_full: bool) -> impl Iterator<Item = String> {
    let defaults = Params::of(level.preset);
    params::ALL.iter().filter(move |param| in_full || (param.get)(&level.params) != (param.get)(&defaults)).map(
        |param| {
            let text = param.text((param.get)(&level.params));
            let bare = matches!(param.kind, Kind::Number { .. } | Kind::Switch);
            format!("\"{}\": {}", param.name, if bare { text } else { inline(&text) })
        },
    )
}
