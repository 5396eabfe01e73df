//! A file of parameter values, as `thigmo fit` writes and `--params` reads.

use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;

use super::params::{Kind, Param};
use super::{Level, Params};
use crate::error::{Error, Result};
use crate::files;
use crate::ron_text::{self, Source, check_format, pairs_in_order};

/// The newest version of the file that this program reads, and the one that it writes.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "Parameters", deny_unknown_fields)]
struct Document<'a> {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(borrow, deserialize_with = "pairs_in_order")]
    params: Vec<(String, &'a RawValue)>,
}

/// All that every version of the file has in common.
#[derive(Deserialize)]
#[serde(rename = "Parameters")]
struct Version<'a> {
    #[serde(borrow)]
    format: &'a RawValue,
}

/// Sets the parameters that `text` names.
pub(super) fn apply(text: &str, params: &mut Params) -> Result<()> {
    let source = Source(text);
    if text.trim_start().starts_with("Level") {
        return Err(Error::input("this is a level; `--params` takes the file that `thigmo fit` writes"));
    }
    let version: Version = ron_text::read(text)?;
    source.checked(version.format, |format| check_format(format, FORMAT))?;
    let document: Document = ron_text::read(text)?;
    source.set_params(&document.params, |name, value| params.set(name, value))
}

/// The file's text, with `notes` as comments above it and a comment beside each value.
pub(crate) fn write(notes: &str, values: &[(&Param, f64, String)]) -> String {
    let notes = String::from_iter(notes.lines().map(|line| format!("{}\n", format!("// {line}").trim_end())));
    // A name in the notes must not end its comment.
    let notes = notes.replace('\r', " ");
    let lines = String::from_iter(values.iter().map(|(param, value, comment)| {
        let text = param.text(*value);
        let text = if matches!(param.kind, Kind::Number { .. }) { text } else { format!("\"{text}\"") };
        format!("        {:32} // {comment}\n", format!("\"{}\": {text},", param.name))
    }));
    format!("{notes}Parameters(\n    format: {FORMAT},\n    params: {{\n{lines}    }},\n)\n")
}

impl Level {
    /// Sets the parameters that a file names, as `--params` does.
    pub(crate) fn set_from_file(&mut self, path: &Path) -> Result<()> {
        apply(&files::decode_text(&files::read_bytes(path)?), &mut self.params).map_err(|error| error.in_file(path))
    }
}
