//! How a level's mice get to places that they remember, and the rules of those that use the fuzzy navigator.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{Level, SpeciesId, Thing};
use crate::error::Result;
use crate::files::{decode_text, read_bytes};
use crate::navigation::{Method, Navigator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wayfinding {
    /// By a route along the walls.
    #[serde(alias = "walls", alias = "WALLS")]
    Walls,
    /// By the fuzzy navigator, which knows no route.
    #[serde(alias = "fuzzy", alias = "FUZZY")]
    Fuzzy,
}

/// A rule file that a level holds whole, so that its runs can be repeated from the level alone.
#[derive(Clone, Debug)]
pub(crate) struct OwnRules {
    pub(super) text: Arc<str>,
    navigator: Arc<Navigator>,
}

impl PartialEq for OwnRules {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl OwnRules {
    pub(super) fn read(text: &str) -> Result<Self> {
        Ok(Self { navigator: Navigator::new(Method::Fuzzy, text)?.into(), text: text.into() })
    }
}

impl Level {
    /// The fuzzy navigator, with the level's own rules if it has any.
    pub(crate) fn navigator(&self) -> &Navigator {
        static BUILT_IN: LazyLock<Navigator> = LazyLock::new(|| Navigator::built_in(Method::Fuzzy));
        self.navigator_rules.as_ref().map_or(&BUILT_IN, |rules| &rules.navigator)
    }

    pub(crate) fn set_navigator_rules(&mut self, file: &Path) -> Result<()> {
        let rules = OwnRules::read(&decode_text(&read_bytes(file)?)).map_err(|error| error.in_file(file))?;
        self.navigator_rules = Some(rules);
        Ok(())
    }

    /// That of a mouse which the thing at `origin` put here: its own choice, or else its species'.
    pub(crate) fn wayfinding(&self, origin: usize, species: SpeciesId) -> Wayfinding {
        match self.things.get(origin) {
            Some(&Thing::Mouse { navigator: Some(own), .. }) => own,
            _ if self.species(species).traits.fuzzy_navigator != 0.0 => Wayfinding::Fuzzy,
            _ => Wayfinding::Walls,
        }
    }
}
