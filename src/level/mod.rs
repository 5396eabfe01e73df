//! A level: a place, what starts in it, and the settings of its run.

pub(crate) mod builtin;
mod clip;
mod edit;
pub(crate) mod export;
mod founders;
pub(crate) mod import;
mod land_use;
mod load;
pub(crate) mod param_file;
pub(crate) mod params;
mod peopling;
mod plots;
mod read;
mod reshape;
mod scatter;
pub(crate) mod species;
mod thing;
mod trapping;
mod warnings;
mod wayfinding;
mod write;
mod zone;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use clip::{Clip, Turn, cleared, ground_around};
pub use edit::Edit;
pub use import::{Georeference, ImportOptions};
pub use load::MAX_MICE;
pub use params::{Params, Preset};
pub use species::{Species, SpeciesId};
pub use thing::{Condition, Sex, Stop, Thing};
pub use trapping::{Occasion, TrapGrid, TrapKind, TrapSchedule};
pub use warnings::{Warning, warnings};
pub use wayfinding::Wayfinding;
pub use zone::{Shape, Zone};

use crate::error::{Error, Result, suggest};
use crate::files::{self, Draft};
use crate::map::{Map, Point};
use load::check_mice;
use thing::{on_earth, within};

/// The newest version of the level file that this program reads, and the one that it writes.
const FORMAT: u32 = 1;

/// A place, what starts in it, and the settings of its run.
///
/// A level is always fit to run: it has a free cell, and nothing starts in a wall. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) map: Arc<Map>,
    pub(crate) things: Vec<Thing>,
    /// It starts with the built-in ones.
    pub(crate) species: Arc<[Species]>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) preset: Preset,
    pub(crate) params: Params,
    pub(crate) seed: u64,
    pub(crate) georeference: Option<Georeference>,
    pub(crate) underlay: Option<Underlay>,
    pub(crate) navigator_rules: Option<wayfinding::OwnRules>,
}

/// A picture that the editor lays under the map for tracing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Underlay {
    /// Absolute, or relative to the level's file.
    pub file: String,
    /// Its bottom-left corner.
    #[serde(default)]
    pub at: Point,
    pub width_m: f64,
}

impl Underlay {
    fn check(&self) -> Result<()> {
        on_earth("at", self.at).and(within("width_m", self.width_m, 1e-6, 1e9))
    }
}

impl Level {
    pub(crate) fn new(name: impl Into<String>, map: Map) -> Self {
        let preset = Preset::default();
        Self {
            name: name.into(),
            about: String::new(),
            map: Arc::new(map),
            things: Vec::new(),
            species: Species::built_in().into(),
            zones: Vec::new(),
            preset,
            params: Params::of(preset),
            seed: 1,
            georeference: None,
            underlay: None,
            navigator_rules: None,
        }
    }

    /// Opens a built-in level by its name, a `.ron` file, or a map that needs no options to import.
    pub fn open(source: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(source.as_ref(), &ImportOptions::default()).map(|(level, _)| level)
    }

    /// Also returns remarks that the user should read, such as a guess at the cell size.
    pub(crate) fn open_with(source: &Path, options: &ImportOptions) -> Result<(Self, Vec<String>)> {
        let name = source.to_string_lossy();
        // A folder of results may well share a level's name.
        let level = if let Some(level) = builtin::open(&name).filter(|_| !source.is_file()) {
            level?
        } else if !source.exists() && source.extension().is_none() {
            let way_out = suggest(&name, builtin::names().chain(builtin::navigation_names()));
            return Err(Error::input(format!("there is no file or built-in level called `{name}`; {way_out}")));
        } else if Self::is_level_file(source) {
            Self::from_ron(&files::decode_text(&files::read_bytes(source)?)).map_err(|error| error.in_file(source))?
        } else {
            return import::import(source, options).map_err(|error| error.in_file(source));
        };
        options.apply_to_level(level).map(|level| (level, Vec::new())).map_err(|error| error.in_file(source))
    }

    pub(crate) fn is_level_file(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
    }

    /// Reads the text of a level file.
    pub fn from_ron(text: &str) -> Result<Self> {
        read::read(text)
    }

    /// The text of its level file.
    pub fn to_ron(&self) -> String {
        write::write(self, false)
    }

    /// The same with every parameter spelt out, so that a later change of a default does not change the run.
    pub(crate) fn to_ron_in_full(&self) -> String {
        write::write(self, true)
    }

    /// Writes its level file. If that fails, an earlier file of the same name is unharmed.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Draft::holding(path.as_ref(), self.to_ron().as_bytes())?.finish()
    }

    /// Sets a parameter, or a trait of species, as `--set name=value` does.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        self.set_trait(name, value).unwrap_or_else(|| self.params.set(name, value))
    }

    /// Takes the preset's value for each parameter on which it differs from the level's present one.
    pub fn set_preset(&mut self, preset: Preset) {
        if preset != self.preset {
            self.params.adopt(self.preset, preset);
            self.preset = preset;
        }
    }

    /// Chooses the run's random numbers.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Replaces the level's mice by `count` adults at random free places, half of each sex.
    pub fn set_mice(&mut self, count: usize) -> Result<()> {
        check_mice(count)?;
        let species = self.only_species();
        self.things.retain(|thing| !matches!(thing, Thing::Mouse { .. } | Thing::Mice { .. }));
        self.things.push(Thing::Mice { count, at: None, species });
        Ok(())
    }

    pub(crate) fn has_people(&self) -> bool {
        self.things.iter().any(|thing| matches!(thing, Thing::Person { .. }))
    }

    pub(crate) fn mice(&self) -> usize {
        self.things.iter().map(Thing::mice).fold(0, usize::saturating_add)
    }

    #[doc(hidden)]
    pub fn map(&self) -> &Map {
        &self.map
    }

    #[doc(hidden)]
    pub fn params(&self) -> &Params {
        &self.params
    }

    #[doc(hidden)]
    pub fn things(&self) -> &[Thing] {
        &self.things
    }
}

/// Rounds a place to a tenth of a millimetre, so that level files hold no long decimals.
pub(crate) fn tidy(place: Point) -> Point {
    (place * 1e4).round() / 1e4 + 0.0
}

fn check_room_to_live(map: &Map) -> Result<()> {
    if !map.has_free_cell() {
        return Err(Error::input("every cell is a wall, which leaves no place for a mouse"));
    }
    Ok(())
}

/// Inside other files, a level is its own text, so that there is one format to keep readable.
impl Serialize for Level {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_ron_in_full())
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_ron(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
