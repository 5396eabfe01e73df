//! What an experiment can vary, and how its values are written: in a plan, after `--vary` and in the window alike.

use crate::error::{Error, Result, suggest};
use crate::level::params::{self, Kind, Param};
use crate::level::species::{TRAITS, Traits};
use crate::level::{Level, MAX_MICE, Preset};

const MOST_VALUES: usize = 10_000;

/// Every value is held as a number: a level or a preset as its place in the list.
#[derive(Clone)]
pub(crate) enum Factor {
    Level,
    Preset,
    Mice,
    Parameter(&'static Param),
    /// Of one species, or of all.
    Trait(&'static Param<Traits>, Option<String>),
}

impl PartialEq for Factor {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Factor {
    /// All but the level, of which a plan has its own list.
    pub(crate) fn settable() -> impl Iterator<Item = Self> {
        let (params, traits) = (params::ALL.iter().map(Self::Parameter), TRAITS.iter().map(|it| Self::Trait(it, None)));
        [Self::Preset, Self::Mice].into_iter().chain(params).chain(traits)
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let lower = name.trim().to_lowercase();
        let (species, own) = lower.split_once('.').map_or((None, &*lower), |(species, own)| (Some(species), own));
        match (Self::settable().find(|factor| factor.name() == own), species) {
            (Some(factor), None) => Ok(factor),
            (Some(Self::Trait(it, _)), Some(species)) => Ok(Self::Trait(it, Some(species.replace([' ', '-'], "_")))),
            (Some(_), Some(_)) => Err(Error::input(format!("`{own}` is the same for all species; name it alone"))),
            (None, _) => Err(Error::input(match own {
                "level" | "levels" => "list the levels under `levels`, or after `--vary level=`".into(),
                "seed" | "seeds" => "give the number of seeds under `seeds`, or after `--seeds`".into(),
                _ => {
                    let known = Vec::from_iter(Self::settable().map(|factor| factor.name()));
                    format!("there is no parameter `{name}`; {}", suggest(own, known.iter().map(String::as_str)))
                }
            })),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Level => "level".into(),
            Self::Preset => "preset".into(),
            Self::Mice => "mice".into(),
            Self::Parameter(Param { name, .. }) | Self::Trait(Param { name, .. }, None) => name.to_string(),
            Self::Trait(it, Some(species)) => format!("{species}.{}", it.name),
        }
    }

    /// Its heading in `results.csv`, where `mice` is the number at the end of a run.
    pub(crate) fn column(&self) -> String {
        if *self == Self::Mice { "mice_at_start".into() } else { self.name().replace('.', "_") }
    }

    pub(crate) fn label(&self) -> String {
        match self {
            Self::Level => "Level".into(),
            Self::Preset => "Preset".into(),
            Self::Mice => "Mice at the start".into(),
            Self::Parameter(Param { label, .. }) | Self::Trait(Param { label, .. }, None) => label.to_string(),
            Self::Trait(it, Some(species)) => format!("{}, {}", it.label, species.replace('_', " ")),
        }
    }

    pub(crate) fn group(&self) -> &'static str {
        match self {
            Self::Parameter(Param { group, .. }) | Self::Trait(Param { group, .. }, _) => group,
            _ => "General",
        }
    }

    /// What it means, and what it can be.
    pub(crate) fn about(&self) -> String {
        match self {
            Self::Parameter(it) => format!("{}\n{}", it.meaning, it.range_text()),
            Self::Trait(it, _) => format!("{}\n{}", it.meaning, it.range_text()),
            Self::Mice => "So many adults at random free places, instead of the level's mice.".into(),
            Self::Level | Self::Preset => self.every_value(),
        }
    }

    /// As a list, or nothing if there are too many.
    pub(crate) fn every_value(&self) -> String {
        match self {
            Self::Preset => Preset::ALL.map(Preset::name).join(", "),
            _ if self.kind() == Some(Kind::Switch) => "false, true".into(),
            _ => String::new(),
        }
    }

    fn kind(&self) -> Option<Kind> {
        match self {
            Self::Parameter(Param { kind, .. }) | Self::Trait(Param { kind, .. }, _) => Some(*kind),
            _ => None,
        }
    }

    /// Its label with the unit of its numbers.
    pub(crate) fn axis_title(&self) -> String {
        let unit = match self.kind() {
            Some(Kind::Number { unit, .. }) if !unit.is_empty() => unit,
            Some(Kind::Duration { .. }) => "s",
            Some(Kind::Hour) => "h",
            _ => return self.label(),
        };
        format!("{} ({unit})", self.label())
    }

    /// Whether there are values between any two of its values.
    pub(crate) fn is_quantity(&self) -> bool {
        !matches!(self, Self::Level | Self::Preset) && self.kind() != Some(Kind::Switch)
    }

    pub(crate) fn parse(&self, text: &str) -> Result<f64> {
        let text = text.trim();
        match self {
            Self::Parameter(it) => it.parse(text),
            Self::Trait(it, _) => it.parse(text),
            Self::Preset => {
                text.parse().map(|preset| Preset::ALL.iter().take_while(|it| **it != preset).count() as f64)
            }
            Self::Level | Self::Mice => {
                let refusal = format!("`{}` cannot be `{text}`; use a whole number up to {MAX_MICE}", self.name());
                text.parse::<usize>()
                    .ok()
                    .filter(|count| *count <= MAX_MICE)
                    .map(|it| it as f64)
                    .ok_or(Error::input(refusal))
            }
        }
    }

    /// The value as a user would type it. `parse` reads it back exactly.
    pub(crate) fn text(&self, value: f64) -> String {
        match self {
            Self::Parameter(it) => it.text(value),
            Self::Trait(it, _) => it.text(value),
            Self::Preset => Preset::ALL[value as usize].name().into(),
            Self::Level | Self::Mice => value.to_string(),
        }
    }

    pub(crate) fn apply(&self, value: f64, level: &mut Level) -> Result<()> {
        match self {
            Self::Level => {}
            Self::Preset => level.set_preset(Preset::ALL[value as usize]),
            Self::Mice => level.set_mice(value as usize)?,
            Self::Parameter(_) | Self::Trait(..) => level.set(&self.name(), &self.text(value))?,
        }
        Ok(())
    }
}

/// A factor with the values that it takes.
#[derive(Clone, PartialEq)]
pub(crate) struct Axis {
    pub(crate) factor: Factor,
    pub(crate) values: Values,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Values {
    /// Each is tried with every value of the other lists.
    List(Vec<f64>),
    /// The Latin hypercube draws from it, evenly or evenly in the logarithm.
    Span { from: f64, to: f64, log: bool },
}

impl Axis {
    /// Reads `1,2,4`, `1..4 by 0.5`, `1..4` or `0.01..10 log`.
    pub(crate) fn parse(factor: Factor, text: &str) -> Result<Self> {
        let lower = text.to_lowercase().replace('…', "..").replace("...", "..");
        let Some((from, rest)) = lower.split_once("..") else {
            let items = items(&factor, text)?;
            return Self::listing(factor, &items);
        };
        let refuse = |cause: &str| Error::input(format!("`{}` cannot be `{}`; {cause}", factor.name(), text.trim()));
        if !factor.is_quantity() {
            return Err(refuse("list its values, with commas between them"));
        }
        let (rest, log) = rest.trim_end().strip_suffix("log").map_or((rest, false), |rest| (rest, true));
        let (to, step) = rest.split_once("by").map_or((rest, None), |(to, step)| (to, Some(step)));
        let (from, to) = (factor.parse(from)?, factor.parse(to)?);
        let values = match step {
            _ if from >= to => return Err(refuse("put the smaller end first")),
            Some(_) if log => return Err(refuse("`log` is for a hypercube's range, which has no `by`")),
            None if log && from <= 0.0 => return Err(refuse("a `log` range must start above 0")),
            None => Values::Span { from, to, log },
            Some(step) => {
                let step =
                    step_size(&factor, step).ok_or_else(|| refuse("its step must be above 0, in its own unit"))?;
                let steps = ((to - from) / step + 1e-9).floor();
                if steps >= MOST_VALUES as f64 {
                    return Err(refuse(&format!("that is more than {MOST_VALUES} values, so take a longer step")));
                }
                Values::List((0..=steps as u32).map(|nth| tidy(from + f64::from(nth) * step).min(to)).collect())
            }
        };
        Ok(Self { factor, values })
    }

    pub(super) fn listing(factor: Factor, items: &[impl AsRef<str>]) -> Result<Self> {
        let refuse = |cause: String| Err(Error::input(format!("`{}` has {cause}", factor.name())));
        if !(1..=MOST_VALUES).contains(&items.len()) {
            return refuse(format!("{} values; give from 1 to {MOST_VALUES}, with commas between them", items.len()));
        }
        let mut values = Vec::new();
        for item in items {
            let value = factor.parse(item.as_ref())?;
            if values.contains(&value) {
                return refuse(format!(
                    "the value {} twice; keep one, and write decimals like 0.5",
                    factor.text(value)
                ));
            }
            values.push(value);
        }
        Ok(Self { factor, values: Values::List(values) })
    }

    /// `parse` reads it back exactly.
    pub(crate) fn values_text(&self) -> String {
        let text = |value: &f64| self.factor.text(*value);
        match &self.values {
            Values::List(values) => Vec::from_iter(values.iter().map(text)).join(", "),
            Values::Span { from, to, log } => format!("{}..{}{}", text(from), text(to), if *log { " log" } else { "" }),
        }
    }

    /// `None` for a span.
    pub(crate) fn list(&self) -> Option<&[f64]> {
        if let Values::List(values) = &self.values { Some(values) } else { None }
    }
}

/// With semicolons between the values, a comma is a decimal one.
fn items<'a>(factor: &Factor, text: &'a str) -> Result<Vec<&'a str>> {
    let divider = if text.contains(';') { ';' } else { ',' };
    if divider == ',' {
        check_commas(factor, text)?;
    }
    Ok(text.split(divider).map(str::trim).filter(|item| !item.is_empty()).collect())
}

/// `0,5, 1,5` is more likely two values than four.
pub(super) fn check_commas(factor: &Factor, list: &str) -> Result<()> {
    let triples = || list.as_bytes().windows(3).filter(|it| it[0].is_ascii_digit() && it[1] == b',');
    if triples().any(|it| it[2].is_ascii_digit()) && triples().any(|it| it[2] == b' ') {
        let cause = "some of its commas may be decimal ones; write decimals like 0.5, and a space after every comma";
        return Err(Error::input(format!("the values of `{}` are unclear, as {cause}", factor.name())));
    }
    Ok(())
}

/// A step has its factor's unit, but need not be within its range.
fn step_size(factor: &Factor, text: &str) -> Option<f64> {
    let step = match factor.kind() {
        Some(Kind::Number { unit, .. }) => crate::units::parse_number(text.trim().trim_end_matches(unit)),
        Some(Kind::Duration { .. }) => crate::units::parse_duration(text).ok(),
        _ => factor.parse(text).ok(),
    };
    step.filter(|step| *step > 0.0)
}

/// To twelve figures, so that 0.1 + 0.2 is 0.3.
pub(super) fn tidy(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}
