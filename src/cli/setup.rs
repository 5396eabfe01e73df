//! The flags that choose a level and set up its run, which several commands share.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use crate::level::{ImportOptions, Level, Preset, SpeciesId, builtin};
use crate::map::Point;
use crate::units::parse_length;

const USUAL_RELEASE: usize = 10;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub(super) struct Threads {
    /// How many cores to use; results do not depend on it [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn given(self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub(super) fn count(self) -> usize {
        crate::parallel::cores(self.threads)
    }
}

#[derive(clap::Args, Default, PartialEq)]
pub(super) struct Setup {
    /// A built-in level (see `thigmo levels`), a .ron file, or a map file
    #[arg(value_name = "LEVEL", default_value = builtin::DEFAULT)]
    pub(super) source: PathBuf,
    /// Chooses the random numbers; the same seed gives the same run
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// The time step, from 0.02s to 1h
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    dt: Option<String>,
    /// N adults at random free places, half of each sex, instead of the level's mice
    #[arg(long, value_name = "N")]
    mice: Option<usize>,
    /// Lets the mice go at this place, in metres, instead of the level's: 10, or as many as --mice says; repeatable
    #[arg(long, value_name = "X,Y", value_parser = parse_place, allow_hyphen_values = true)]
    pub(super) release: Vec<Point>,
    /// What the level's mice are: house_mouse, black_rat, multimammate_mouse, or a species file
    #[arg(long, value_name = "NAME|FILE.ron")]
    species: Option<PathBuf>,
    /// Adds by rule whatever the level has none of: food, nests, mice, people, cats, vehicles, traps and exits
    #[arg(long)]
    populate: bool,
    /// How mice behave: wild (the default), lab or paper
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
    /// Takes parameters from a file that `thigmo fit` wrote, over the preset's
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// A rule file for the fuzzy navigator (see `thigmo navigate --print-rules`)
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Sets a parameter (see `thigmo params`); repeatable
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    #[command(flatten)]
    pub(super) threads: Threads,
    #[command(flatten, next_help_heading = "Maps")]
    pub(super) import: ImportOptions,
}

impl Setup {
    pub(super) fn level(&self) -> Result<Level> {
        self.open(&self.source)
    }

    /// The level at `source`, set up by the flags.
    pub(super) fn open(&self, source: &Path) -> Result<Level> {
        self.open_with(source, &self.import)
    }

    pub(super) fn open_with(&self, source: &Path, import: &ImportOptions) -> Result<Level> {
        crate::sim::use_threads(self.threads.given());
        let (level, remarks) = Level::open_with(source, import)?;
        remarks.iter().for_each(super::note);
        self.amend(level, source)
    }

    /// The same for a level that is open already.
    pub(super) fn reopen(&self, level: &Level) -> Result<Level> {
        crate::sim::use_threads(self.threads.given());
        self.amend(self.import.apply_to_level(level.clone())?, level.name.as_ref())
    }

    fn amend(&self, mut level: Level, source: &Path) -> Result<Level> {
        // Peopling gives the village's habits to wild mice alone, so the preset comes first.
        self.preset.into_iter().for_each(|preset| level.set_preset(preset));
        if self.populate {
            level.apply(&level.peopling().map_err(|error| error.in_file(source))?)?;
        }
        self.params.iter().try_for_each(|file| level.set_from_file(file))?;
        self.seed.into_iter().for_each(|seed| level.set_seed(seed));
        self.choose_founders(&mut level)?;
        if self.populate {
            super::note(format_args!("peopled by rule ({})", level.inventory()));
        }
        self.rules.iter().try_for_each(|file| level.set_navigator_rules(file))?;
        self.dt.iter().try_for_each(|dt| level.set("dt", dt))?;
        apply_settings(&self.settings, &mut level)?;
        Ok(level)
    }

    /// Whether any flag would change the level.
    pub(super) fn changes_level(&self) -> bool {
        *self != Self { source: self.source.clone(), threads: self.threads, ..Self::default() }
    }

    /// What the flags set, by name, for a sweep to hold fixed.
    pub(super) fn settings(&self) -> Result<Vec<(&str, String)>> {
        let preset = self.preset.map(|preset| preset.name().into());
        let flags = [("preset", preset), ("mice", self.mice.map(|count| count.to_string())), ("dt", self.dt.clone())];
        let flags = flags.into_iter().filter_map(|(name, value)| Some(Ok((name, value?))));
        flags
            .chain(self.settings.iter().map(|it| name_and_value(it).map(|(name, value)| (name, value.into()))))
            .collect()
    }

    fn choose_founders(&self, level: &mut Level) -> Result<()> {
        if self.release.is_empty() {
            self.mice.into_iter().try_for_each(|count| level.set_mice(count))?;
        } else {
            level.release(self.mice.unwrap_or(USUAL_RELEASE), &self.release)?;
        }
        self.species.iter().try_for_each(|species| find_species(level, species).map(|id| level.set_species(id)))
    }
}

/// Does what `--set` says.
pub(super) fn apply_settings(settings: &[String], level: &mut Level) -> Result<()> {
    settings.iter().try_for_each(|setting| name_and_value(setting).and_then(|(name, value)| level.set(name, value)))
}

fn find_species(level: &mut Level, name_or_file: &Path) -> Result<SpeciesId> {
    if name_or_file.extension().is_none() && !name_or_file.is_file() {
        return level.species_named(Some(&name_or_file.to_string_lossy()));
    }
    let text = files::decode_text(&files::read_bytes(name_or_file)?);
    level.add_species(&text).map_err(|error| error.in_file(name_or_file))
}

/// With `;` between them, the numbers may have decimal commas.
pub(super) fn parse_place(text: &str) -> Result<Point> {
    let numbers = text.trim().trim_matches(['(', ')']).split(if text.contains(';') { ';' } else { ',' });
    match numbers.map(|number| parse_length(number, 1.0)).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y]) => Ok(Point::new(x, y)),
        _ => Err(Error::input("write metres east and north of the map's bottom-left corner, like 12.5,40")),
    }
}

/// Lets `--mice -1` or `--step -2s` reach the flag, to be refused by its name and not as an unknown flag `-1`.
pub(super) fn takes_minus(flag: clap::Arg) -> clap::Arg {
    // clap itself knows only a bare number for a negative one.
    let form = flag.get_value_names().and_then(|names| names.first()?.split([',', '/']).next());
    let is_compound = form.is_some_and(|form| ["TIME", "LENGTH", "M", "X1", "WxH", "I"].contains(&form));
    match flag.get_long() {
        Some(_) if is_compound => flag.allow_hyphen_values(true),
        Some(_) if flag.get_action().takes_values() => flag.allow_negative_numbers(true),
        _ => flag,
    }
}

pub(super) fn name_and_value(setting: &str) -> Result<(&str, &str)> {
    let refusal = || Error::input(format!("`--set {setting}` has no `=`; write it like --set speed_m_s=0.3"));
    setting.split_once('=').ok_or_else(refusal)
}
