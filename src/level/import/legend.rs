//! Which terrain each code stands for.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::grid::{Codes, Grid};
use super::{ImportOptions, Remarks, dodel};
use crate::error::{Error, Result};
use crate::level::land_use;
use crate::map::{Map, Passage, Setting, Terrain, TerrainId};
use crate::units::parse_number;

const MOST_CODES_LISTED: usize = 60;

pub(super) struct Legend {
    terrains: Vec<Terrain>,
    rules: Vec<Rule>,
    remarks: Remarks,
}

/// One `--terrain CODE=NAME`.
struct Rule {
    code: String,
    /// The numbers that a code like `1..5` covers.
    range: Option<RangeInclusive<f64>>,
    terrain: TerrainId,
    used: bool,
}

/// The terrain that a person means by `name`.
pub(super) fn terrain_called(terrains: &[Terrain], name: &str) -> Option<TerrainId> {
    let name = name.trim().to_lowercase();
    let listed = terrains.iter().position(|terrain| terrain.name.to_lowercase() == name);
    listed.map(|index| TerrainId(index as u8)).or(match name.as_str() {
        "open" | "ground" | "." => Some(TerrainId::OPEN),
        "wall" | "walls" | "#" => Some(TerrainId::WALL),
        _ => None,
    })
}

impl Legend {
    pub(super) fn new(terrains: Vec<Terrain>, options: &ImportOptions) -> Result<Self> {
        let mut legend = Self { terrains, rules: Vec::new(), remarks: Remarks::new() };
        for (code, name) in &options.terrains {
            let terrain = match terrain_called(&legend.terrains, name) {
                Some(terrain) => terrain,
                None => {
                    let cause = format!("a map holds at most {} terrains; name fewer", Terrain::MAX_PER_MAP);
                    let terrain = legend.add(name).ok_or_else(|| Error::input(cause))?;
                    let setting = match legend.terrains[usize::from(terrain.0)].setting {
                        Setting::Outdoors => "",
                        Setting::Indoors => "; by its name it is indoors",
                        Setting::Road => "; by its name it is a road",
                    };
                    legend
                        .remarks
                        .push(format!("`{name}` is a new terrain, which mice cross like open ground{setting}"));
                    terrain
                }
            };
            let code = Codes::spelling(code);
            if legend.rules.iter().any(|rule| rule.code == code && rule.terrain != terrain) {
                return Err(Error::input(format!("`--terrain` gives `{code}` two meanings; keep one")));
            }
            let range = code.split_once("..").and_then(|(low, high)| Some(parse_number(low)?..=parse_number(high)?));
            legend.rules.push(Rule { code, range, terrain, used: false });
        }
        Ok(legend)
    }

    pub(super) fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    pub(super) fn is_wall(&self, terrain: TerrainId) -> bool {
        self.terrains[usize::from(terrain.0)].passage == Passage::Wall
    }

    fn add(&mut self, name: &str) -> Option<TerrainId> {
        self.terrains.push(land_use::as_named(Terrain::added_to(&self.terrains, name)?));
        Some(TerrainId(self.terrains.len() as u8 - 1))
    }

    /// What the user said that `code` is. A rule for that very code beats a range, or a match in another case.
    pub(super) fn named(&mut self, code: &str) -> Option<TerrainId> {
        let number = parse_number(code);
        let covers = |rule: &Rule| {
            rule.code.eq_ignore_ascii_case(code)
                || rule.range.as_ref().zip(number).is_some_and(|(range, number)| range.contains(&number))
        };
        let rule = self.rules.iter_mut().filter(|rule| covers(rule)).max_by_key(|rule| rule.code == code)?;
        rule.used = true;
        Some(rule.terrain)
    }

    /// The terrain of each code in `grid`. Unless `walls_optional`, one of them must be a wall.
    pub(super) fn terrains_of<'a>(
        &mut self,
        grid: &'a Grid,
        walls_optional: bool,
    ) -> Result<HashMap<&'a str, TerrainId>> {
        let tally = grid.tally();
        let (mut found, mut unnamed) = (HashMap::new(), Vec::new());
        for &(code, cells) in &tally {
            let alias = grid.no_data_value.as_deref().filter(|_| code == Codes::NO_DATA);
            let named = self.named(code).or_else(|| self.named(alias?));
            let meant = grid.meanings.iter().find(|(known, _)| *known == code).map(|&(_, terrain)| terrain);
            let of_dodel = dodel::name_of(code).filter(|_| grid.is_dodel && named.is_none());
            let meant = meant.or_else(|| terrain_called(&self.terrains, of_dodel?).or_else(|| self.add(of_dodel?)));
            let blank = (code == Codes::BLANK).then_some(TerrainId::OPEN);
            if blank.is_some() && named.is_none() {
                self.remarks
                    .push(format!("blank cells ({cells}) are open ground; `--terrain blank=NAME` changes that"));
            }
            match named.or(meant).or(blank).or_else(|| terrain_called(&self.terrains, code)) {
                Some(terrain) => _ = found.insert(code, terrain),
                None if code == Codes::NO_DATA => {}
                None => unnamed.push((code, cells)),
            }
        }
        if !walls_optional && grid.meanings.is_empty() && !found.values().any(|&terrain| self.is_wall(terrain)) {
            return Err(Error::input(format!(
                "say which code is wall with `--terrain CODE=wall`, or give `--no-walls`; the codes and their counts are:{}",
                listing(&tally)
            )));
        }
        self.keep_apart(unnamed, &mut found);
        if tally.iter().any(|&(code, _)| code == Codes::NO_DATA) && !found.contains_key(Codes::NO_DATA) {
            // Missing data is mostly what lies beyond a study area, but in a raster of buildings alone it is the ground.
            let has_ground = found.values().any(|&terrain| !self.is_wall(terrain));
            let (terrain, name) = if has_ground { (TerrainId::WALL, "wall") } else { (TerrainId::OPEN, "open ground") };
            self.remarks.push(format!("cells with no data are {name}; `--terrain nodata=NAME` changes that"));
            found.insert(Codes::NO_DATA, terrain);
        }
        Ok(found)
    }

    /// Gives each unnamed code a terrain of its own, the commonest first, while the list has room.
    fn keep_apart<'a>(&mut self, mut unnamed: Vec<(&'a str, usize)>, found: &mut HashMap<&'a str, TerrainId>) {
        if let [(only, _)] = unnamed[..]
            && found.values().all(|&terrain| terrain != TerrainId::OPEN)
        {
            found.insert(only, TerrainId::OPEN);
            return;
        }
        // One place stays free for doors.
        let room = (Terrain::MAX_PER_MAP - 1).saturating_sub(self.terrains.len());
        if unnamed.len() > room {
            unnamed.sort_by_key(|&(_, cells)| std::cmp::Reverse(cells));
            let merged = unnamed.len() - room;
            self.remarks.push(format!("the {merged} rarest codes are open ground, since the list of terrains is full"));
        }
        for (rank, (code, _)) in unnamed.into_iter().enumerate() {
            let own = (rank < room).then(|| self.add(&format!("code {code}"))).flatten();
            if let Some(own) = own.filter(|_| code == "0") {
                // By custom 0 is the background, which should not be the loudest colour on the map.
                self.terrains[usize::from(own.0)].colour = self.terrains[usize::from(TerrainId::OPEN.0)].colour;
            }
            found.insert(code, own.unwrap_or(TerrainId::OPEN));
        }
    }

    /// A level's map with each rule applied to the letter, or the terrain's name, that is its code.
    pub(super) fn repainted(self, map: &Map) -> Result<Map> {
        let mut becomes: Vec<_> = (0..map.terrains().len() as u8).map(TerrainId).collect();
        let on_map = |id: &TerrainId| map.bounds().cells().any(|cell| map.terrain_id(cell) == *id);
        for Rule { code, terrain, .. } in &self.rules {
            let by_letter = map.terrains().iter().position(|terrain| terrain.letter.to_string() == *code);
            let old = by_letter.map(|index| TerrainId(index as u8)).or_else(|| terrain_called(map.terrains(), code));
            let Some(old) = old.filter(on_map) else {
                let used = (0..).map(TerrainId).zip(map.terrains()).filter(|(id, _)| on_map(id));
                let used: Vec<_> = used.map(|(_, terrain)| format!("{} {}", terrain.letter, terrain.name)).collect();
                return Err(Error::input(format!("the map has no `{code}`; use one of: {}", used.join(", "))));
            };
            becomes[usize::from(old.0)] = *terrain;
        }
        let size = map.size().as_usizevec2();
        Map::from_fn(size.x, size.y, map.cell_m(), self.terrains, |cell| becomes[usize::from(map.terrain_id(cell).0)])
    }

    pub(super) fn remarks(mut self) -> Remarks {
        for (index, Rule { code, used, .. }) in self.rules.iter().enumerate() {
            if !used && self.rules[index + 1..].iter().all(|later| later.code != *code) {
                self.remarks.push(format!("the map has no `{code}`, so that `--terrain` does nothing"));
            }
        }
        self.remarks
    }
}

/// Codes and their counts, a line each.
pub(super) fn listing(tally: &[(impl AsRef<str>, usize)]) -> String {
    let shown = tally.iter().take(MOST_CODES_LISTED);
    let lines: String = shown.map(|(code, cells)| format!("\n  {:>8.30}: {cells}", code.as_ref())).collect();
    match tally.len().saturating_sub(MOST_CODES_LISTED) {
        0 => lines,
        more => format!("{lines}\n  and {more} more; a range such as `--terrain 10..20=wall` names many at once"),
    }
}
