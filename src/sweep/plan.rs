//! What an experiment is to do.

use std::path::Path;

use super::factor::{Axis, Factor};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::map::Point;
use crate::results::TrackFormat;
use crate::units::{duration_text, parse_duration, seconds};

#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) name: String,
    pub(crate) levels: Vec<NamedLevel>,
    pub(crate) duration_s: f64,
    /// How many seeds each point is run with, counting up from `first_seed`.
    pub(crate) seeds: usize,
    pub(crate) first_seed: u64,
    /// Where the mice are let go, if not where the level has them.
    pub(crate) release: Vec<Point>,
    /// The same in every run.
    pub(crate) set: Vec<(Factor, f64)>,
    pub(crate) vary: Vec<Axis>,
    /// How many points to draw from the axes that are spans.
    pub(crate) hypercube: Option<usize>,
    /// Whether a run keeps all its files, and not only its summary.
    pub(crate) keep_files: bool,
    /// The time between rows of tracks, if any are wanted.
    pub(crate) sample_s: Option<f64>,
    pub(crate) tracks: TrackFormat,
}

#[derive(Clone)]
pub(crate) struct NamedLevel {
    /// Its word in the results, which is also fit to name a file.
    pub(crate) name: String,
    pub(crate) level: Level,
}

impl NamedLevel {
    /// Named after its file, or its built-in name.
    pub(crate) fn from_source(source: &Path, level: Level) -> Self {
        Self { name: source.file_stem().unwrap_or_default().to_string_lossy().into_owned(), level }
    }

    /// Whether this, read from a sweep's folder, is what `other` would be after the same journey.
    fn is_copy_of(&self, other: &Self) -> bool {
        self.level == other.level || Level::from_ron(&other.level.to_ron_in_full()).is_ok_and(|copy| copy == self.level)
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            name: String::new(),
            levels: Vec::new(),
            duration_s: 600.0,
            seeds: 10,
            first_seed: 1,
            release: Vec::new(),
            set: Vec::new(),
            vary: Vec::new(),
            hypercube: None,
            keep_files: false,
            sample_s: None,
            tracks: TrackFormat::Csv,
        }
    }
}

impl Plan {
    pub(crate) fn set_sample(&mut self, text: &str) -> Result<()> {
        let shortest_s = seconds(crate::results::Plan::SHORTEST_INTERVAL_US);
        self.sample_s = match parse_duration(text) {
            _ if text.trim().eq_ignore_ascii_case("none") => None,
            Ok(sample_s) if sample_s >= shortest_s => Some(sample_s),
            _ => {
                return Err(Error::input(format!("`sample` cannot be `{text}`; use {shortest_s}s or more, or `none`")));
            }
        };
        Ok(())
    }

    pub(super) fn sample_text(&self) -> String {
        self.sample_s.map_or("none".into(), duration_text)
    }

    pub(crate) fn fix(&mut self, factor: Factor, text: &str) -> Result<()> {
        self.check_is_new(&factor)?;
        let value = factor.parse(text)?;
        self.set.push((factor, value));
        Ok(())
    }

    pub(crate) fn add(&mut self, axis: Axis) -> Result<()> {
        self.check_is_new(&axis.factor).map(|()| self.vary.push(axis))
    }

    fn check_is_new(&self, factor: &Factor) -> Result<()> {
        if self.factors().any(|known| known == factor) {
            return Err(Error::input(format!("`{}` is set or varied twice; keep one", factor.name())));
        }
        Ok(())
    }

    fn factors(&self) -> impl Iterator<Item = &Factor> {
        self.set.iter().map(|(factor, _)| factor).chain(self.vary.iter().map(|axis| &axis.factor))
    }

    /// Takes what `other` sets and varies, in place of whatever this says of the same factors.
    pub(crate) fn overrule(&mut self, other: Self) {
        self.set.retain(|(factor, _)| !other.factors().any(|it| it == factor));
        self.vary.retain(|axis| !other.set.iter().any(|(factor, _)| *factor == axis.factor));
        self.set.extend(other.set);
        for axis in other.vary {
            match self.vary.iter_mut().find(|own| own.factor == axis.factor) {
                Some(own) => *own = axis,
                None => self.vary.push(axis),
            }
        }
    }

    /// Names something that this has and `other` has not. The order in which factors are set makes no difference.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let (own, others) = (self.fields(), other.fields());
        if let Some(((name, value), _)) = own.iter().zip(&others).find(|(own, other)| own != other) {
            return Some(format!("`{name}: {}`", Vec::from_iter(value.lines().map(str::trim)).join(" ")));
        }
        let changed = self.levels.iter().zip(&other.levels).find(|(own, other)| !own.is_copy_of(other));
        changed.map(|(own, _)| format!("another version of the level `{}`", own.name))
    }
}
