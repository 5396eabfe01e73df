//! Reads and writes a plan's file.

use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;

use super::factor::{Axis, Factor, check_commas};
use super::plan::{NamedLevel, Plan};
use crate::error::{Error, Result};
use crate::files::{decode_text, read_bytes};
use crate::level::{Level, builtin};
use crate::map::Point;
use crate::ron_text::{Source, check_format, entries, options, pairs_in_order};
use crate::sim::MODEL_VERSION;
use crate::units::{duration_text, parse_duration};

/// The newest version of the plan file that this program reads, and the one that it writes.
const FORMAT: u32 = 1;
const MOST_LEVELS: usize = 1000;
/// Where the levels lie, beside a plan that thigmo has written.
pub(super) const LEVELS: &str = "levels";

/// What is read first, since a newer format may have fields that this one lacks.
#[derive(Deserialize)]
#[serde(rename = "Plan")]
struct Heading<'a> {
    #[serde(borrow)]
    format: &'a RawValue,
    model: Option<&'a RawValue>,
}

/// Values stay as slices of the text until they are checked, so that each knows its line.
#[derive(Deserialize)]
#[serde(rename = "Plan", deny_unknown_fields)]
struct Document<'a> {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "model")]
    _model: Option<u32>,
    #[serde(default)]
    name: String,
    #[serde(borrow, deserialize_with = "entries")]
    levels: Vec<&'a RawValue>,
    duration: Option<&'a RawValue>,
    seeds: Option<usize>,
    first_seed: Option<u64>,
    #[serde(default)]
    release: Vec<Point>,
    #[serde(default, deserialize_with = "pairs_in_order")]
    set: Vec<(String, &'a RawValue)>,
    #[serde(default, deserialize_with = "pairs_in_order")]
    vary: Vec<(String, &'a RawValue)>,
    hypercube: Option<usize>,
    #[serde(default)]
    keep_files: bool,
    sample: Option<&'a RawValue>,
    tracks: Option<&'a RawValue>,
}

impl Plan {
    /// Whether this is a plan's file rather than a level's.
    pub(crate) fn is_in(file: &Path) -> bool {
        let opens_a_plan = |text: String| {
            let mut lines = text.lines().map(|line| line.trim_start().to_lowercase());
            let first = lines.find(|line| line.starts_with("plan") || line.starts_with("level"));
            first.is_some_and(|line| !line.starts_with("level") || line.starts_with("levels"))
        };
        Level::is_level_file(file) && read_bytes(file).is_ok_and(|bytes| opens_a_plan(decode_text(&bytes)))
    }

    /// `open_level` is given each level's built-in name or path.
    pub(crate) fn read(file: &Path, open_level: &dyn Fn(&Path) -> Result<Level>) -> Result<Self> {
        let text = decode_text(&read_bytes(file)?);
        parse(&Source(&text), file.parent().unwrap_or(file), open_level).map_err(|error| error.in_file(file))
    }

    /// The text of its file, which looks for its levels in `LEVELS`.
    pub(super) fn to_ron(&self) -> String {
        let fields = self.fields().into_iter().map(|(name, value)| format!("    {name}: {value},\n"));
        let name = quoted(&self.name);
        format!(
            "Plan(\n    format: {FORMAT},\n    model: {MODEL_VERSION},\n    name: {name},\n{})\n",
            String::from_iter(fields)
        )
    }

    /// All that the results depend on, but for what is in the levels.
    pub(super) fn fields(&self) -> Vec<(&'static str, String)> {
        let levels = self.levels.iter().map(|level| quoted(&format!("{LEVELS}/{}.ron", level.name)));
        let mut set = Vec::from_iter(self.set.iter().map(|(factor, value)| (factor.name(), factor.text(*value))));
        set.sort();
        vec![
            ("levels", format!("[{}]", Vec::from_iter(levels).join(", "))),
            ("duration", quoted(&duration_text(self.duration_s))),
            ("seeds", self.seeds.to_string()),
            ("first_seed", self.first_seed.to_string()),
            ("release", format!("{:?}", Vec::from_iter(self.release.iter().map(|at| (at.x, at.y))))),
            ("set", braces(set.into_iter())),
            ("vary", braces(self.vary.iter().map(|axis| (axis.factor.name(), axis.values_text())))),
            ("hypercube", self.hypercube.map_or("None".into(), |points| points.to_string())),
            ("keep_files", self.keep_files.to_string()),
            ("sample", quoted(&self.sample_text())),
            ("tracks", quoted(self.tracks.name())),
        ]
    }
}

fn parse(source: &Source, folder: &Path, open_level: &dyn Fn(&Path) -> Result<Level>) -> Result<Plan> {
    let fault = |error: ron::error::SpannedError| match error.code {
        ron::Error::ExpectedMap => {
            let cause = "`set` and `vary` go in braces, with names in quotes, like vary: {\"speed_m_s\": [0.1, 0.3]}";
            Error::input(cause).at_line(error.span.end.line)
        }
        _ => source.fault(source.0, error),
    };
    let heading: Heading = options().from_str(source.0).map_err(fault)?;
    source.checked(heading.format, |format| check_format(format, FORMAT))?;
    heading.model.into_iter().try_for_each(|model| source.checked(model, check_model))?;
    let document: Document = options().from_str(source.0).map_err(fault)?;

    let usual = Plan::default();
    let mut plan = Plan {
        name: document.name,
        seeds: document.seeds.unwrap_or(usual.seeds),
        first_seed: document.first_seed.unwrap_or(usual.first_seed),
        release: document.release,
        hypercube: document.hypercube,
        keep_files: document.keep_files,
        ..usual
    };
    let with_word = |raw: Option<&RawValue>, take: &mut dyn FnMut(&str) -> Result<()>| {
        raw.into_iter().try_for_each(|raw| take(&source.word(raw)?).map_err(|error| source.blame(raw, error)))
    };
    with_word(document.duration, &mut |text| parse_duration(text).map(|duration_s| plan.duration_s = duration_s))?;
    with_word(document.sample, &mut |text| plan.set_sample(text))?;
    with_word(document.tracks, &mut |text| text.parse().map(|format| plan.tracks = format))?;
    for (name, raw) in &document.set {
        with_word(Some(raw), &mut |text| plan.fix(Factor::named(name)?, text))?;
    }
    for (name, raw) in &document.vary {
        let axis = Factor::named(name).and_then(|factor| axis(source, factor, raw));
        axis.and_then(|axis| plan.add(axis)).map_err(|error| source.blame(raw, error))?;
    }
    if let Some(raw) = document.levels.get(MOST_LEVELS) {
        let cause = format!("there are more levels than the limit of {MOST_LEVELS}; split the plan");
        return Err(source.blame(raw, Error::input(cause)));
    }
    for raw in &document.levels {
        let name = source.word(raw)?;
        let mut built_in = builtin::names().chain(builtin::navigation_names());
        let is_built_in = built_in.any(|known| known.eq_ignore_ascii_case(&name));
        let path = if is_built_in && !folder.join(&name).is_file() { name.into() } else { folder.join(name) };
        // A fault in the level keeps its own file and line, after the plan's.
        let level = open_level(&path).map_err(|error| source.blame(raw, Error::input(error.to_string())))?;
        plan.levels.push(NamedLevel::from_source(&path, level));
    }
    Ok(plan)
}

fn axis(source: &Source, factor: Factor, raw: &RawValue) -> Result<Axis> {
    let text = raw.trim().get_ron();
    if !text.starts_with('[') {
        return Axis::parse(factor, &source.word(raw)?);
    }
    if !text.contains('"') {
        check_commas(&factor, text)?;
    }
    let items: Vec<&RawValue> = options().from_str(text).map_err(|error| source.fault(text, error))?;
    Axis::listing(factor, &items.into_iter().map(|item| source.word(item)).collect::<Result<Vec<_>>>()?)
}

fn check_model(model: u32) -> Result<()> {
    if model != MODEL_VERSION {
        return Err(Error::input(format!(
            "this plan is for version {model} of the model, and this thigmo has version {MODEL_VERSION}; one table \
             must not mix two, so use that thigmo, or run a copy of the plan without this line into a new folder"
        )));
    }
    Ok(())
}

fn quoted(text: &str) -> String {
    ron::to_string(text).expect("text is plain data")
}

fn braces(pairs: impl Iterator<Item = (String, String)>) -> String {
    let body = String::from_iter(pairs.map(|(name, value)| format!("        \"{name}\": {},\n", quoted(&value))));
    if body.is_empty() { "{}".into() } else { format!("{{\n{body}    }}") }
}
