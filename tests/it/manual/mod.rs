//! The README, `docs/` and `--help` are true. Their examples are read from them, so a new one is tried by itself.

mod architecture;
mod desk;
mod examples;
#[path = "../../../docs/example.rs"]
mod library;
mod links;
mod supplies;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{commands, help};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// At any depth, from the root and in order.
fn files_under(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join(&folder)).unwrap().map(|it| folder.as_ref().join(it.unwrap().file_name()));
    let mut files =
        Vec::from_iter(entries.flat_map(|it| if root().join(&it).is_dir() { files_under(it) } else { vec![it] }));
    files.sort();
    files
}

/// Markdown.
struct Page {
    name: String,
    text: String,
}

/// Something in code type: a span within a sentence, or a fenced block.
struct Code {
    /// `None` for a span.
    language: Option<String>,
    text: String,
}

impl Page {
    fn open(file: impl AsRef<Path>) -> Self {
        Self { name: file.as_ref().display().to_string(), text: fs::read_to_string(root().join(file)).unwrap() }
    }

    fn written() -> Vec<Self> {
        let docs = files_under("docs").into_iter().filter(|file| file.extension().is_some_and(|it| it == "md"));
        docs.chain(["README.md".into()]).map(Self::open).collect()
    }

    /// Those, and a page of the examples in each `--help`.
    fn all() -> Vec<Self> {
        let of_help = |command: &str| {
            let (name, help) = (format!("thigmo {command} --help"), help(command));
            let (flags, examples) =
                help.split_once("\nExamples:\n").unwrap_or_else(|| panic!("{name} has no examples"));
            let (examples, closing) = examples.split_once("\n\n").unwrap_or((examples, ""));
            assert!(examples.contains(format!("thigmo {command}").trim()), "{name} has no example of its own");
            Self { name, text: format!("{flags}\n```sh\n{examples}\n```\n{closing}") }
        };
        Self::written().into_iter().chain(commands().iter().map(String::as_str).chain([""]).map(of_help)).collect()
    }

    /// All that is outside fenced blocks.
    fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }

    fn code(&self) -> Vec<Code> {
        let mut code = Vec::new();
        for (place, part) in self.text.split("```").enumerate() {
            if place % 2 == 1 {
                let (language, text) = part.split_once('\n').unwrap();
                code.push(Code { language: Some(language.into()), text: text.into() });
            } else {
                let spans = part.split('`').skip(1).step_by(2);
                code.extend(spans.map(|span| Code { language: None, text: span.replace('\n', " ") }));
            }
        }
        code
    }

    fn blocks(&self, language: &str) -> Vec<String> {
        self.code().into_iter().filter(|it| it.language.as_deref() == Some(language)).map(|it| it.text).collect()
    }
}
