//! Marks an expert's answers against the key.

use std::collections::BTreeMap;
use std::path::Path;

use super::Kind;
use crate::error::{Error, Result};
use crate::files::read_bytes;
use crate::report::statistics::proportion;
use crate::table_text::{self, Row, unguarded};
use crate::units::whole_number;

/// A row of the answers or of the key.
struct Entry {
    row: Row,
    test: String,
    kind: Option<Kind>,
    confidence: Option<u8>,
    /// The expert's comment, or the clip's source.
    words: String,
}

struct Marked<'a> {
    clip: u32,
    truth: &'a Entry,
    given: &'a Entry,
}

impl Marked<'_> {
    fn is_right(&self) -> bool {
        self.given.kind == self.truth.kind
    }
}

/// The accuracy with its interval, and then each clip with its comment.
pub(crate) fn score(answers_file: &Path, key_file: &Path) -> Result<String> {
    let key = read(key_file, ["truth", "source"]).map_err(|error| error.in_file(key_file))?;
    if let Some(blank) = key.values().find(|entry| entry.kind.is_none()) {
        return Err(blank.row.refuse("this clip is neither real nor simulated; restore the key").in_file(key_file));
    }
    let answers = read(answers_file, ["answer", "comment"]).map_err(|error| error.in_file(answers_file))?;
    let mut marked = Vec::new();
    for (&clip, given) in &answers {
        let refuse = |cause: String| Err(given.row.refuse(cause).in_file(answers_file));
        match key.get(&clip) {
            Some(truth) if given.test.is_empty() || given.test.eq_ignore_ascii_case(&truth.test) => {
                marked.push(Marked { clip, truth, given });
            }
            Some(_) => return refuse(format!("this answers another test than {}; give its --key", key_file.display())),
            None => {
                return refuse(format!("there is no clip {clip} in {}; give this test's --key", key_file.display()));
            }
        }
    }
    let answered: Vec<&Marked> = marked.iter().filter(|mark| mark.given.kind.is_some()).collect();
    if answered.is_empty() {
        return Err(Error::input("no clip has an answer; answer some, and download again").in_file(answers_file));
    }
    Ok(format!("{}\n\n{}", summary(&answered, key.len()), listing(&marked)))
}

fn summary(answered: &[&Marked], clips: usize) -> String {
    let tally = |among: &dyn Fn(&Marked) -> bool| {
        let marks = answered.iter().filter(|mark| among(mark));
        (marks.clone().filter(|mark| mark.is_right()).count(), marks.count())
    };
    let (right, count) = tally(&|_| true);
    let accuracy = proportion(right, count);
    let [percent, low, high] = [accuracy.value, accuracy.low, accuracy.high].map(|share| 100.0 * share);
    let verdict = match (low > 50.0, high < 50.0) {
        (true, _) => "That is better than guessing: the simulated mice can be told from the real ones.",
        (_, true) => "That is worse than guessing: the two kinds can be told apart, but were taken for each other.",
        _ => "Guessing, at 50%, lies within the interval. So does any skill up to its upper end.",
    };
    let mut lines = vec![
        format!(
            "Accuracy: {percent:.1}% ({right} of {count}), 95% confidence interval {low:.1}% to {high:.1}% (Wilson)"
        ),
        verdict.into(),
    ];
    if count < clips {
        lines.push(format!("Clips with no answer are left out: {} of {clips}.", clips - count));
    }
    let kinds = Kind::ALL.map(|kind| (format!("{} clips", kind.name()), tally(&|mark| mark.truth.kind == Some(kind))));
    let sure = (1..=5).map(|sure| (format!("confidence {sure}"), tally(&|mark| mark.given.confidence == Some(sure))));
    let parts = kinds.into_iter().chain(sure).filter(|(_, (_, count))| *count > 0);
    lines.extend(parts.map(|(part, (right, count))| format!("  {part}: {right} of {count} right")));
    lines.join("\n")
}

fn listing(marked: &[Marked]) -> String {
    let mut text = String::from("clip  truth      answer     mark   confidence  source");
    for mark @ Marked { clip, truth, given } in marked {
        let [is, said] = [truth, given].map(|entry| entry.kind.map_or("", Kind::name));
        let outcome = given.kind.map_or("", |_| if mark.is_right() { "right" } else { "wrong" });
        let sure = given.confidence.map_or(String::new(), |sure| sure.to_string());
        text += &format!("\n{clip:>4}  {is:<11}{said:<11}{outcome:<7}{sure:<12}{}", truth.words);
        if !given.words.is_empty() {
            text += &format!("\n      “{}”", given.words);
        }
    }
    text
}

/// By clip. The two names are those of the columns that say which kind a clip is, and that hold words.
fn read(path: &Path, [kind_name, words_name]: [&str; 2]) -> Result<BTreeMap<u32, Entry>> {
    let text = table_text::text_of(&read_bytes(path)?)?;
    let column = |row: &Row, name: &str| row.cells().position(|cell| cell.eq_ignore_ascii_case(name));
    let table = b",;\t".iter().find_map(|&separator| {
        let mut rows = table_text::rows(&text, separator);
        let found = rows.by_ref().take(50).find_map(|row| Some((column(&row, "clip")?, column(&row, kind_name)?, row)));
        found.map(|found| (found, rows))
    });
    let Some(((clip, kind, names), rows)) = table else {
        let wanted =
            if kind_name == "truth" { "the key.csv that was made with the page" } else { "the page's download" };
        return Err(Error::input(format!("there are no columns `clip` and `{kind_name}` here; give {wanted}")));
    };
    let mut entries = BTreeMap::new();
    for row in rows {
        row.check_quotes(names.width())?;
        let cell = |name: &str| column(&names, name).map_or("", |column| row.cell(column));
        let number =
            whole_number(row.cell(clip)).ok_or_else(|| row.refuse("the clip is not a whole number; mend it"))?;
        let kind = match row.cell(kind) {
            "" => None,
            word => Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word)).map(Some).ok_or_else(
                || row.refuse(format!("the {kind_name} is `{}`; write real or simulated", printable(word))),
            )?,
        };
        let confidence = column(&names, "confidence").map(|column| row.number(column)).transpose()?.flatten();
        if confidence.is_some_and(|sure| !(1.0..=5.0).contains(&sure) || sure.fract() != 0.0) {
            return Err(row.refuse("the confidence is not 1, 2, 3, 4 or 5; mend it or empty it"));
        }
        let (test, words) = (cell("test").into(), printable(cell(words_name)));
        if entries.contains_key(&number) {
            return Err(row.refuse(format!("clip {number} comes twice; score each expert's file by itself")));
        }
        entries.insert(number, Entry { row, test, kind, confidence: confidence.map(|sure| sure as u8), words });
    }
    Ok(entries)
}

/// On one line, with nothing that a terminal would obey, and without the guard against spreadsheets.
fn printable(text: &str) -> String {
    unguarded(text).replace(char::is_control, " ")
}
