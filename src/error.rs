//! The one error type: what went wrong, where, and whose fault it is.

use std::fmt;
use std::path::Path;

/// A failure, worded for the person who must act on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    bad_input: bool,
    file: Option<String>,
    line: Option<usize>,
    cause: String,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The user gave something that cannot be used.
    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self { bad_input: true, file: None, line: None, cause: readable(&cause.into()) }
    }

    /// Anything else, such as a full disk.
    pub(crate) fn other(cause: impl Into<String>) -> Self {
        Self { bad_input: false, ..Self::input(cause) }
    }

    /// Names the file, unless a closer one is named already.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().display().to_string());
        self
    }

    /// Names the line, counted from 1.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// For an error in text that starts on this line of a larger file.
    pub(crate) fn counted_from(mut self, first: usize) -> Self {
        self.line = Some(first + self.line.unwrap_or(1) - 1);
        self
    }

    pub(crate) fn exit_status(&self) -> u8 {
        if self.bad_input { 2 } else { 1 }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// A cause often quotes the input, which may run to megabytes, or hold codes that a terminal would obey.
fn readable(cause: &str) -> String {
    const LONGEST_BYTES: usize = 4000;
    let tame = |part: &str| part.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
    if cause.len() <= LONGEST_BYTES {
        return tame(cause);
    }
    let [head, tail] = [200, cause.len() - 400].map(|at| cause.floor_char_boundary(at));
    format!("{} … {}", tame(&cause[..head]), tame(&cause[tail..]))
}

/// Ends a message about an unknown word with the nearest known one, or else with all of them.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let word = word[..word.floor_char_boundary(200)].to_lowercase();
    let likeness = |other: &&str| strsim::jaro_winkler(&word, &other.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.85 => format!("did you mean `{nearest}`?"),
        _ => format!("use one of {}", known.join(", ")),
    }
}
