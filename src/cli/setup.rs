//! The flags that choose a level and set up its run, which several commands share.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::level::{ImportOptions, Level, Preset, builtin};

#[derive(clap::Args, Clone)]
pub(super) struct Setup {
    /// A built-in level (see `thigmo levels`), a .ron file, or a map file
    #[arg(value_name = "LEVEL", default_value = builtin::DEFAULT)]
    pub(super) source: PathBuf,
    /// Chooses the random numbers; the same seed gives the same run
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The time step, from 0.02s to 1h
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    dt: Option<String>,
    /// N adults at random free places, half of each sex, instead of the level's mice
    #[arg(long, value_name = "N")]
    mice: Option<usize>,
    /// How mice behave: wild (the default) or paper
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
    /// Sets a parameter (see `thigmo params`); repeatable
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// How many cores to use; results do not depend on it [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "Maps")]
    pub(super) import: ImportOptions,
}

impl Setup {
    pub(super) fn level(&self) -> Result<Level> {
        crate::sim::use_threads(self.threads.map(usize::from));
        let (mut level, remarks) = Level::open_with(&self.source, &self.import)?;
        remarks.iter().for_each(|remark| super::remark(format_args!("note: {remark}")));
        self.preset.into_iter().for_each(|preset| level.set_preset(preset));
        self.seed.into_iter().for_each(|seed| level.set_seed(seed));
        self.mice.into_iter().try_for_each(|count| level.set_mice(count))?;
        self.dt.iter().try_for_each(|dt| level.set("dt", dt))?;
        for setting in &self.settings {
            let (name, value) = name_and_value(setting)?;
            level.set(name, value)?;
        }
        Ok(level)
    }
}

pub(super) fn name_and_value(setting: &str) -> Result<(&str, &str)> {
    let refusal = || Error::input(format!("`--set {setting}` has no `=`; write it like --set speed_m_s=0.3"));
    setting.split_once('=').ok_or_else(refusal)
}
