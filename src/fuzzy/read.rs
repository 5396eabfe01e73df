//! Reads a rule file, and says on which line any fault lies.

use serde::Deserialize;

use super::inference::{InputTerm, MOST_INPUT_TERMS, MOST_OUTPUT_TERMS, Output, Rule};
use super::{Rules, Trapezoid, barriers};
use crate::error::{Error, Result, suggest};
use crate::ron_text::{self, Source};

const MOST_RULES: usize = 1000;
const LARGEST_CORNER: f32 = 1e6;

/// The names that a rule file may use.
pub struct Vocabulary {
    pub inputs: &'static [&'static str],
    pub outputs: &'static [&'static str],
    /// The file must have each.
    pub behaviours: &'static [&'static str],
    /// The file must have each, from the least value to the greatest.
    pub constants: &'static [(&'static str, f32, f32)],
}

/// Names stay as slices of the text, so that each knows its line.
#[derive(Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct Document<'a> {
    #[serde(borrow)]
    constants: Vec<(&'a str, f32)>,
    terms: Vec<(&'a str, &'a str, Vec<f32>)>,
    behaviours: Vec<(&'a str, Vec<&'a str>)>,
}

struct Term<'a> {
    /// Inputs, then outputs.
    variable: usize,
    name: &'a str,
    shape: Trapezoid,
}

struct Reader<'a> {
    text: &'a str,
    words: &'a Vocabulary,
}

impl Rules {
    pub fn read(text: &str, words: &Vocabulary) -> Result<Self> {
        let document: Document = ron_text::read(text)?;
        let reader = Reader { text, words };
        let terms = reader.terms(&document)?;
        let inputs = terms.iter().take_while(|term| term.variable < words.inputs.len());
        let input = |term: &Term| InputTerm { input: term.variable, name: term.name.into(), shape: term.shape };
        let outputs = (0..words.outputs.len()).map(|output| reader.output(&terms, output));
        Ok(Self {
            terms: inputs.map(input).collect(),
            outputs: outputs.collect::<Result<_>>()?,
            rules: reader.behaviours(&document, &terms)?,
            constants: reader.constants(&document)?,
        })
    }
}

impl<'a> Reader<'a> {
    /// `part` is a slice of the text.
    fn blame(&self, part: &str, cause: impl Into<String>) -> Error {
        Error::input(cause).at_line(Source(self.text).line_of(part))
    }

    fn find(&self, word: &str, what: &str, known: &[&str]) -> Result<usize> {
        known.iter().position(|name| name.eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
            let way_out = if known.is_empty() { "add it".into() } else { suggest(word, known.iter().copied()) };
            self.blame(word, format!("`{word}` is not {what}; {way_out}"))
        })
    }

    /// The entry for each name, given that there is exactly one.
    fn one_each<'b, T>(
        &self,
        entries: &'b [(&'a str, T)],
        what: &str,
        names: &[&str],
    ) -> Result<Vec<&'b (&'a str, T)>> {
        let mut found = vec![None; names.len()];
        for entry in entries {
            if found[self.find(entry.0, &format!("a {what}"), names)?].replace(entry).is_some() {
                return Err(self.blame(entry.0, format!("the {what} `{}` is given twice; keep one", entry.0)));
            }
        }
        let missing = |name| Error::input(format!("the {what} `{name}` is missing; add it"));
        found.into_iter().zip(names).map(|(entry, name)| entry.ok_or_else(|| missing(name))).collect()
    }

    fn constants(&self, document: &Document<'a>) -> Result<Vec<f32>> {
        let names = Vec::from_iter(self.words.constants.iter().map(|(name, ..)| *name));
        let entries = self.one_each(&document.constants, "constant", &names)?.into_iter().zip(self.words.constants);
        let checked = entries.map(|(&(name, value), &(_, least, most))| {
            let refusal = || self.blame(name, format!("`{name}` cannot be {value}; use {least} to {most}"));
            (least..=most).contains(&value).then_some(value).ok_or_else(refusal)
        });
        checked.collect()
    }

    /// In order of variable, and within each from low to high.
    fn terms(&self, document: &Document<'a>) -> Result<Vec<Term<'a>>> {
        let variables = [self.words.inputs, self.words.outputs].concat();
        let mut terms: Vec<Term> = Vec::new();
        for (of, name, corners) in &document.terms {
            let variable = self.find(of, "a variable", &variables)?;
            let is_input = |variable: usize| variable < self.words.inputs.len();
            let shape = Trapezoid::new(corners).filter(|shape| shape.0.iter().all(|x| x.abs() <= LARGEST_CORNER));
            let fault = match shape {
                None => {
                    format!("`{name}` needs 3 or 4 corners in rising order, like [0, 0.5, 1], each within a million")
                }
                Some(_) if name.is_empty() || name.contains(char::is_whitespace) => {
                    format!("the term `{name}` must be one word; join its parts with `_`")
                }
                Some(_)
                    if terms.iter().any(|term| term.variable == variable && term.name.eq_ignore_ascii_case(name)) =>
                {
                    format!("`{of}` has the term `{name}` twice; keep one")
                }
                Some(Trapezoid([a, b, c, d])) if is_input(variable) && a == b && c == d => {
                    format!("`{name}` has two upright sides, so it would always hold; slope one of them")
                }
                Some(shape) => {
                    terms.push(Term { variable, name, shape });
                    if terms.iter().filter(|term| is_input(term.variable)).count() > MOST_INPUT_TERMS {
                        format!("the inputs have more terms than the limit of {MOST_INPUT_TERMS}; remove some")
                    } else if !is_input(variable) && terms_of(&terms, variable).count() > MOST_OUTPUT_TERMS {
                        format!("`{of}` has more terms than the limit of {MOST_OUTPUT_TERMS}; remove some")
                    } else {
                        continue;
                    }
                }
            };
            return Err(self.blame(name, fault));
        }
        let middle = |term: &Term| term.shape.0.iter().sum::<f32>();
        terms.sort_by(|a, b| a.variable.cmp(&b.variable).then(middle(a).total_cmp(&middle(b))));
        Ok(terms)
    }

    fn output(&self, terms: &[Term], output: usize) -> Result<Output> {
        let terms = Vec::from_iter(terms_of(terms, self.words.inputs.len() + output));
        if let Some(pair) = terms.windows(2).find(|pair| (0..4).any(|k| pair[0].shape.0[k] > pair[1].shape.0[k])) {
            let [low, high] = [pair[0].name, pair[1].name];
            return Err(
                self.blame(high, format!("a corner of `{high}` lies below the same corner of `{low}`; raise it"))
            );
        }
        let shapes = Vec::from_iter(terms.iter().map(|term| term.shape));
        let centroids = shapes.iter().map(|shape| shape.centroid()).collect();
        Ok(Output { barriers: barriers(&shapes), centroids, shapes })
    }

    fn behaviours(&self, document: &Document<'a>, terms: &[Term]) -> Result<Vec<Vec<Vec<Rule>>>> {
        let behaviour = |(name, texts): &(&str, Vec<&str>)| {
            if !(1..=MOST_RULES).contains(&texts.len()) {
                return Err(self.blame(name, format!("`{name}` has {} rules; give it 1 to {MOST_RULES}", texts.len())));
            }
            let mut by_output = vec![Vec::new(); self.words.outputs.len()];
            for text in texts {
                let (output, rule) = self.rule(text, terms)?;
                by_output[output].push(rule);
            }
            Ok(by_output)
        };
        self.one_each(&document.behaviours, "behaviour", self.words.behaviours)?.into_iter().map(behaviour).collect()
    }

    /// A rule and its output, from `if A is B and C is D then E is F`.
    fn rule(&self, text: &str, terms: &[Term]) -> Result<(usize, Rule)> {
        let words = Vec::from_iter(text.split_whitespace());
        let clauses = Vec::from_iter(words.chunks(4));
        let is_sound = |(index, clause): (usize, &&[&str])| {
            let opening = if index == 0 {
                "if"
            } else if index + 1 < clauses.len() {
                "and"
            } else {
                "then"
            };
            matches!(clause, [first, _, is, _] if first.eq_ignore_ascii_case(opening) && is.eq_ignore_ascii_case("is"))
        };
        let [conditions @ .., last] = clauses.as_slice() else { return Err(self.blame(text, "this rule is empty")) };
        if conditions.is_empty() || !clauses.iter().enumerate().all(is_sound) {
            return Err(self.blame(text, "write a rule like \"if A is B and C is D then E is F\", with one conclusion"));
        }
        let term = |variable: usize, clause: &[&str]| {
            let names = Vec::from_iter(terms_of(terms, variable).map(|term| term.name));
            self.find(clause[3], &format!("a term of `{}`", clause[1]), &names)
        };
        let conditions = conditions.iter().map(|clause| {
            let input = self.find(clause[1], "an input", self.words.inputs)?;
            Ok(terms.partition_point(|term| term.variable < input) + term(input, clause)?)
        });
        let conditions = conditions.collect::<Result<_>>()?;
        let output = self.find(last[1], "an output", self.words.outputs)?;
        let conclusion = term(self.words.inputs.len() + output, last)?;
        Ok((output, Rule { conditions, conclusion, text: words.join(" ") }))
    }
}

fn terms_of<'a, 'b>(terms: &'a [Term<'b>], variable: usize) -> impl Iterator<Item = &'a Term<'b>> {
    terms.iter().filter(move |term| term.variable == variable)
}
