//! `record --compare`: two runs side by side.

use std::path::{Path, PathBuf};

use super::filming::run;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::level::{Level, Preset};
use crate::sweep::Factor;
use crate::video::Run;

/// The run of `level` and its variant, or of two variants; with none, just its own.
pub(super) fn runs(variants: &[String], level: &Level, setup: &Setup) -> Result<Vec<Run>> {
    let variants: Vec<Variant> = variants.iter().map(|text| Variant::parse(text)).collect::<Result<_>>()?;
    let levels = match &variants[..] {
        [] => return Ok(vec![run(String::new(), level)]),
        [other] => [level.clone(), other.of(level, setup)?],
        [one, other] => [one.of(level, setup)?, other.of(level, setup)?],
        _ => return Err(Error::input("`--compare` shows two runs; give it once or twice")),
    };
    if levels[0] == levels[1] {
        return Err(Error::input("`--compare` would show the same run twice; name something that differs"));
    }
    // Each heading gives that side's value of whatever either variant changes.
    let heading = |level: &Level| {
        let mut parts: Vec<String> = variants.iter().map(|variant| variant.value_in(level)).collect::<Result<_>>()?;
        parts.dedup();
        Ok::<_, Error>(parts.join(", "))
    };
    levels.iter().map(|level| Ok(run(heading(level)?, level))).collect()
}

/// How one side of a comparison differs from the run that the other flags describe.
enum Variant {
    Seed(u64),
    Setting(Factor, f64),
    Level(PathBuf),
}

impl Variant {
    fn parse(text: &str) -> Result<Self> {
        let not_whole = |_| Error::input(format!("`--compare {text}` needs a whole number after the `=`"));
        let (factor, value) = match text.split_once('=').filter(|_| !Path::new(text).is_file()) {
            Some(("seed", seed)) => return seed.parse().map(Self::Seed).map_err(not_whole),
            Some((name, value)) => (Factor::named(name)?, value),
            None if text.parse::<Preset>().is_ok() => (Factor::Preset, text),
            None => return Ok(Self::Level(text.into())),
        };
        factor.parse(value).map(|value| Self::Setting(factor, value))
    }

    fn of(&self, level: &Level, setup: &Setup) -> Result<Level> {
        let mut level = level.clone();
        match self {
            Self::Seed(seed) => level.set_seed(*seed),
            Self::Setting(factor, value) => factor.apply(*value, &mut level)?,
            Self::Level(source) => level = setup.open(source)?,
        }
        Ok(level)
    }

    fn value_in(&self, level: &Level) -> Result<String> {
        let (factor, value) = match self {
            Self::Seed(_) => return Ok(format!("seed {}", level.seed)),
            Self::Level(_) | Self::Setting(Factor::Level, _) => return Ok(level.name.clone()),
            Self::Setting(Factor::Preset, _) => return Ok(format!("{} preset", level.preset.name())),
            Self::Setting(factor @ Factor::Mice, _) => (factor, level.mice() as f64),
            Self::Setting(factor @ Factor::Parameter(it), _) => (factor, (it.get)(&level.params)),
            Self::Setting(factor @ Factor::Trait(it, only), _) => {
                let species = match only {
                    Some(name) => level.species_named(Some(name))?,
                    None => level.species_present().into_iter().next().unwrap_or_default(),
                };
                (factor, (it.get)(&level.species(species).traits))
            }
        };
        Ok(format!("{} = {}", factor.name(), factor.text(value)))
    }
}
