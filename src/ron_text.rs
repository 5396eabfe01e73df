//! Reading the RON files that people type (levels, species, fits, plans and rules), and saying where a fault lies.

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result, suggest};

/// Of any list in a file.
pub(crate) const MAX_ENTRIES: usize = 100_000;

pub(crate) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a file that holds one value.
pub(crate) fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let source = Source(text.trim_start_matches('\u{feff}'));
    options().from_str(source.0).map_err(|error| source.fault(source.0, error))
}

pub(crate) fn check_format(format: u32, newest: u32) -> Result<()> {
    match format {
        0 => Err(Error::input(format!("there is no format 0; write `format: {newest}`"))),
        _ if format <= newest => Ok(()),
        _ => Err(Error::input(format!(
            "this file has format {format}, newer than the format {newest} that this thigmo reads; update thigmo"
        ))),
    }
}

pub(crate) fn pairs_in_order<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(String, &'de RawValue)>, D::Error> {
    struct Pairs;
    impl<'de> serde::de::Visitor<'de> for Pairs {
        type Value = Vec<(String, &'de RawValue)>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("parameters, like {\"speed_m_s\": 0.3}")
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            bounded(|| map.next_entry())
        }
    }
    deserializer.deserialize_map(Pairs)
}

/// A list, whose entries are yet to be read.
pub(crate) fn entries<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<&'de RawValue>, D::Error> {
    struct Entries;
    impl<'de> serde::de::Visitor<'de> for Entries {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list in square brackets")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            bounded(|| list.next_element())
        }
    }
    deserializer.deserialize_seq(Entries)
}

/// Gives up at the limit, so that a huge list takes no longer to refuse than one just past it.
fn bounded<T, E: serde::de::Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let all: Vec<T> = std::iter::from_fn(|| next().transpose()).take(MAX_ENTRIES + 1).collect::<Result<_, E>>()?;
    if all.len() > MAX_ENTRIES {
        return Err(E::custom(format!("this list is past the limit of {MAX_ENTRIES} entries; shorten it")));
    }
    Ok(all)
}

/// A file's whole text.
pub(crate) struct Source<'a>(pub(crate) &'a str);

impl Source<'_> {
    /// `part` is a slice of this text.
    pub(crate) fn line_of(&self, part: &str) -> usize {
        let before = part.as_ptr().addr().checked_sub(self.0.as_ptr().addr()).and_then(|end| self.0.get(..end));
        1 + before.unwrap_or_default().matches('\n').count()
    }

    pub(crate) fn blame(&self, raw: &RawValue, error: Error) -> Error {
        error.at_line(self.line_of(raw.trim().get_ron()))
    }

    /// Words a fault that the RON parser found in `part`.
    pub(crate) fn fault(&self, part: &str, error: ron::error::SpannedError) -> Error {
        use ron::Error::*;
        let cause = match &error.code {
            _ if self.0.trim().is_empty() => "the file is empty".into(),
            _ if let Some(cause) = self.not_a_count(part, &error) => cause,
            Message(cause) => cause.clone(),
            ExceededRecursionLimit => "the brackets here are nested past the limit; remove some".into(),
            NoSuchStructField { found, expected, .. } => {
                format!("unknown field `{found}`; {}", suggest(found, expected.iter().copied()))
            }
            NoSuchEnumVariant { found, expected, .. } => {
                format!("unknown word `{found}`; {}", suggest(found, expected.iter().copied()))
            }
            MissingStructField { field, .. } => format!("the field `{field}` is missing; add it"),
            Eof => "the file ends too early; a closing bracket or quote is missing".into(),
            ExpectedComma => "syntax error: a comma or a closing bracket is missing here or on the line before".into(),
            ExpectedMap | ExpectedString if self.is_in_params(part, error.span.end.line) => {
                "parameters go in braces, with their names in quotes, like params: {\"speed_m_s\": 0.3}".into()
            }
            ExpectedStringEnd => "syntax error: a closing quote is missing".into(),
            other => format!("syntax error: {other}; check the brackets, quotes and commas here"),
        };
        let at = if error.code == ExpectedStringEnd { error.span.start } else { error.span.end };
        let line = self.line_of(part) + at.line - 1;
        let habit = self.0.lines().nth(line - 1).filter(|_| cause.starts_with("syntax")).and_then(typing_habit);
        Error::input(habit.map_or(cause, String::from)).at_line(line)
    }

    /// Names the field, if the parser wanted a whole number and met one like `-2`, `1.5` or `NaN`.
    fn not_a_count(&self, part: &str, error: &ron::error::SpannedError) -> Option<String> {
        use ron::Error::*;
        let ron::error::Position { line, col } = error.span.end;
        let line = part.split('\n').nth(line.checked_sub(1)?)?;
        let in_line = line.char_indices().nth(col.checked_sub(1)?).map_or(line.len(), |(at, _)| at);
        let at = line.as_ptr().addr() - self.0.as_ptr().addr() + in_line;
        let (before, after) = self.0.split_at(self.0[..at].rfind(':')?);
        let field = before.trim_end().rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        let rest = after[1..].trim_start();
        let value = rest.split(|letter: char| !letter.is_alphanumeric() && !"+-.".contains(letter)).next()?;
        let end = self.0.len() - rest.len() + value.len();
        let is_at_fault = match error.code {
            IntegerOutOfBounds | ExpectedInteger | InvalidIntegerDigit { .. } | InvalidValueForType { .. } => at <= end,
            // It has read the digits before the point.
            ExpectedComma | TrailingCharacters => at < end,
            _ => false,
        };
        (is_at_fault && !field.is_empty() && value.parse::<f64>().is_ok())
            .then(|| format!("`{field}` cannot be {value}; use a whole number that is neither negative nor huge"))
    }

    /// Whether the last field to open, up to this line of `part`, is `params`.
    fn is_in_params(&self, part: &str, line: usize) -> bool {
        let before = String::from_iter(part.lines().take(line));
        before.rsplit_once("params:").is_some_and(|(_, rest)| !rest.contains('['))
    }

    pub(crate) fn checked<T: DeserializeOwned, U>(
        &self,
        raw: &RawValue,
        check: impl FnOnce(T) -> Result<U>,
    ) -> Result<U> {
        let value = options().from_str(raw.get_ron()).map_err(|error| self.fault(raw.get_ron(), error))?;
        check(value).map_err(|error| self.blame(raw, error))
    }

    /// A value as it would be typed after `--set`, whether it is in quotes or not.
    pub(crate) fn word(&self, raw: &RawValue) -> Result<String> {
        let text = raw.trim().get_ron();
        if text.starts_with('"') { self.checked(raw, Ok) } else { Ok(text.into()) }
    }

    pub(crate) fn set_params(
        &self,
        pairs: &[(String, &RawValue)],
        mut set: impl FnMut(&str, &str) -> Result<()>,
    ) -> Result<()> {
        for (index, (name, value)) in pairs.iter().enumerate() {
            set(name, &self.word(value)?).map_err(|error| self.blame(value, error))?;
            if pairs[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
                return Err(self.blame(value, Error::input(format!("`{name}` is set twice; keep one"))));
            }
        }
        Ok(())
    }
}

/// A syntax error that comes from a word processor or another country's custom, and how to mend it.
fn typing_habit(line: &str) -> Option<&'static str> {
    let is_decimal = |number: &str| {
        let number = number.trim_matches(['(', ')', ',']);
        number.split_once(',').is_some_and(|(whole, rest)| [whole, rest].iter().all(|part| part.parse::<i64>().is_ok()))
    };
    // In `(1,2)` the comma divides two numbers.
    let mut values = line.split_whitespace().filter(|word| !(word.starts_with('(') && word.contains(')')));
    if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
        Some("syntax error: this line has curly quotes; type straight ones")
    } else {
        values.any(is_decimal).then_some("syntax error: this line has a decimal comma; write numbers like 0.25")
    }
}
