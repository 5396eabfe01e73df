//! Species are data: a name and a value for each trait. Three come built in, and a level can change them or add more.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::params::{ASSUMED, Kind, Param, SHARE, number};
use crate::error::{Error, Result, suggest};
use crate::ron_text;

const MAX_SPECIES: usize = 32;
const SIMMASTO: &str = "SimMasto (Le Fur and colleagues), from the literature";
/// `tracks.csv` has these in its species column for those that are no rodents.
pub(crate) const NOT_RODENTS: [&str; 3] = ["cat", "person", "vehicle"];

/// A place in a level's list of species. The list starts with the built-in ones, and the first is the house mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SpeciesId(pub u8);

macro_rules! declare {
    ($($name:ident: $kind:expr, $label:literal, $meaning:literal, $source:expr;)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default = "of_house_mouse")]
        pub struct Traits {
            $(#[doc = $meaning] pub $name: f64,)*
        }

        pub const TRAITS: &[Param<Traits>] = &[$(Param {
            group: "Species",
            name: stringify!($name),
            label: $label,
            kind: $kind,
            meaning: $meaning,
            source: $source,
            get: |traits| traits.$name,
            put: |traits, number| traits.$name = number,
        },)*];
    };
}

declare! {
    length_factor: number("", 0.2, 10.0), "Size", "How long it is drawn, over `body_length_m`.", ASSUMED;
    speed_factor: number("", 0.1, 4.0), "Speed", "Its running speed, over `speed_m_s`.", ASSUMED;
    fuzzy_navigator: Kind::Switch, "Fuzzy navigator", "It feels its way to places that it remembers, and takes no route along the walls.", "Jaafar and McKenzie 2008";
    food_g_d: number("g/d", 0.0, 1000.0), "Daily food", "What an adult needs to eat in a day. 0: it never starves.", ASSUMED;
    starvation_d: number("d", 0.1, 100.0), "Starvation", "How long a well-fed adult lives without food.", ASSUMED;
    female_maturity_d: number("d", 1.0, 1000.0), "Female maturity", "The age at which a female can first mate.", SIMMASTO;
    male_maturity_d: number("d", 1.0, 1000.0), "Male maturity", "The age at which a male can first mate.", SIMMASTO;
    season_start_day: number("", 1.0, 365.0), "Season starts", "The day of the year on which the mating season starts.", ASSUMED;
    season_d: number("d", 0.0, 365.0), "Season", "The length of the mating season. 365: all year.", ASSUMED;
    oestrus_h: number("h", 1.0, 2400.0), "Oestrus", "How long a female stays receptive, from dusk.", ASSUMED;
    cycle_d: number("d", 1.0, 100.0), "Oestrous cycle", "From one oestrus to the next, if she does not mate.", ASSUMED;
    gestation_d: number("d", 1.0, 200.0), "Gestation", "From mating to birth.", SIMMASTO;
    embryos: number("", 1.0, 30.0), "Litter", "Mean number of pups born, from embryo counts.", SIMMASTO;
    pup_loss_share: SHARE, "Pup loss", "Share of well-suckled pups that die before weaning.", SIMMASTO;
    weaning_d: number("d", 1.0, 200.0), "Weaning", "The age at which pups leave the nest.", SIMMASTO;
    anoestrus_d: number("d", 0.0, 1000.0), "Anoestrus", "From giving birth to her next oestrus.", SIMMASTO;
    dispersal_m: number("m", 0.0, 5000.0), "Dispersal", "Mean distance that a disperser sets out to go.", ASSUMED;
    mortality_d: number("/d", 0.0, 10.0), "Mortality", "Daily hazard of death at weaning, from causes that the model leaves out.", ASSUMED;
    ageing_d: number("d", 0.0, 10_000.0), "Ageing", "The time in which that hazard doubles. 0: it never rises.", ASSUMED;
    greatest_age_d: number("d", 1.0, 10_000.0), "Greatest age", "None lives longer.", SIMMASTO;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Species {
    /// Its word in results, such as `house_mouse`.
    pub name: String,
    pub about: String,
    pub traits: Traits,
}

/// A species as a file gives it: a new one, or changes to a known one.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Species", deny_unknown_fields)]
pub(super) struct Entry {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    about: Option<String>,
    /// The species whose traits it has where it gives none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    like: Option<String>,
    #[serde(default)]
    traits: BTreeMap<String, f64>,
}

static BUILT_IN: LazyLock<Vec<Species>> = LazyLock::new(|| {
    let files = [
        include_str!("../../assets/species/house_mouse.ron"),
        include_str!("../../assets/species/black_rat.ron"),
        include_str!("../../assets/species/multimammate_mouse.ron"),
    ];
    let mut list = Vec::new();
    for text in files {
        ron_text::read(text).and_then(|entry: Entry| entry.add_to(&mut list)).expect("the built-in species are sound");
    }
    list
});

/// A saved run lacks the traits that later releases add.
fn of_house_mouse() -> Traits {
    BUILT_IN[0].traits.clone()
}

impl Species {
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    /// Its name as people write it, such as `house mouse`.
    pub fn label(&self) -> String {
        self.name.replace('_', " ")
    }

    fn is_called(&self, name: &str) -> bool {
        self.label().to_lowercase() == name.trim().replace(['_', '-'], " ").to_lowercase()
    }

    pub(super) fn find(list: &[Self], name: &str) -> Result<SpeciesId> {
        list.iter().position(|species| species.is_called(name)).map(|index| SpeciesId(index as u8)).ok_or_else(|| {
            let way_out = suggest(name, list.iter().map(|species| species.name.as_str()));
            Error::input(format!("there is no species `{name}`; {way_out}"))
        })
    }

    pub(super) fn check_list(list: &[Self]) -> Result<()> {
        if list.len() > MAX_SPECIES {
            return Err(Error::input(format!("there are more species than the limit of {MAX_SPECIES}")));
        }
        if !list.iter().map(|species| &species.name).take(BUILT_IN.len()).eq(BUILT_IN.iter().map(|it| &it.name)) {
            return Err(Error::input("the built-in species and their names must stay"));
        }
        for (index, species) in list.iter().enumerate() {
            let name = &species.name;
            let plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            if !plain || name.len() > 64 {
                return Err(Error::input(format!(
                    "a species cannot be called `{name}`; use letters, digits and `_`, like wood_mouse"
                )));
            }
            if NOT_RODENTS.iter().any(|word| species.is_called(word))
                || list[..index].iter().any(|it| it.is_called(name))
            {
                return Err(Error::input(format!("the name `{name}` is taken; choose another")));
            }
            TRAITS.iter().try_for_each(|it| it.check(&species.traits))?;
        }
        Ok(())
    }
}

impl Entry {
    /// What a level file must say of a species: every trait, or only what differs from the built-in one of its name.
    pub(super) fn of(species: &Species, in_full: bool) -> Option<Self> {
        let usual = BUILT_IN.iter().find(|usual| usual.name == species.name).filter(|_| !in_full);
        let differs =
            |it: &&Param<Traits>| usual.is_none_or(|usual| (it.get)(&usual.traits) != (it.get)(&species.traits));
        (usual != Some(species)).then(|| Self {
            name: species.name.clone(),
            about: usual.is_none_or(|usual| usual.about != species.about).then(|| species.about.clone()),
            like: None,
            traits: TRAITS.iter().filter(differs).map(|it| (it.name.into(), (it.get)(&species.traits))).collect(),
        })
    }

    pub(super) fn add_to(self, list: &mut Vec<Species>) -> Result<SpeciesId> {
        let known = Species::find(list, &self.name).ok();
        let like = self.like.map(|like| Species::find(list, &like)).transpose()?.or(known).unwrap_or_default();
        let mut traits = list.get(usize::from(like.0)).map(|like| like.traits.clone()).unwrap_or_default();
        for (name, value) in self.traits {
            let it = Param::among(TRAITS, &name, "trait")?;
            (it.put)(&mut traits, it.parse(&value.to_string())?);
        }
        let id = known.unwrap_or_else(|| {
            let name = self.name.trim().replace([' ', '-'], "_");
            list.push(Species { name, about: String::new(), traits: Traits::default() });
            SpeciesId(list.len() as u8 - 1)
        });
        let species = &mut list[usize::from(id.0)];
        species.traits = traits;
        self.about.into_iter().for_each(|about| species.about = about);
        Ok(id)
    }
}

impl super::Level {
    /// A species that an undone edit has taken away counts as the house mouse.
    pub(crate) fn species(&self, id: SpeciesId) -> &Species {
        self.species.get(usize::from(id.0)).unwrap_or(&self.species[0])
    }

    /// `None` is the house mouse.
    pub(crate) fn species_named(&self, name: Option<&str>) -> Result<SpeciesId> {
        name.map_or(Ok(SpeciesId::default()), |name| Species::find(&self.species, name))
    }

    /// Adds the species in the text of a species file, or changes the one of the same name.
    pub(crate) fn add_species(&mut self, text: &str) -> Result<SpeciesId> {
        let mut list = self.species.to_vec();
        let id = ron_text::read::<Entry>(text)?.add_to(&mut list)?;
        Species::check_list(&list)?;
        self.species = list.into();
        Ok(id)
    }

    /// `name` is a trait, to set for every species, or `species.trait`. `None` if it is neither.
    pub(super) fn set_trait(&mut self, name: &str, value: &str) -> Option<Result<()>> {
        let (only, name) = name.split_once('.').map_or((None, name), |(species, name)| (Some(species), name));
        let it = Some(Param::among(TRAITS, name, "trait")).filter(|it| it.is_ok() || only.is_some())?;
        Some(it.and_then(|it| {
            let (value, only) = (it.parse(value)?, only.map(|only| Species::find(&self.species, only)).transpose()?);
            let mut list = self.species.to_vec();
            let chosen = (0..).zip(&mut list).filter(|(index, _)| only.is_none_or(|only| only.0 == *index));
            chosen.for_each(|(_, species)| (it.put)(&mut species.traits, value));
            self.species = list.into();
            Ok(())
        }))
    }
}
