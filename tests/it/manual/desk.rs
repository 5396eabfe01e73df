//! A reader, who types a page's examples into a shell one after another.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::{Page, supplies};
use crate::support::{commands, scratch};

const THIGMO: &str = env!("CARGO_BIN_EXE_thigmo");

/// The flags that are set to make each command brief.
const SHORTENING: [(&str, &str); 6] = [
    ("run", "--for 1min"),
    ("sweep", "--for 5s --seeds 1"),
    ("record", "--for 2s --fps 2 --size 480x360"),
    ("remake", "--size 320x240"),
    ("navigate", "--runs 1"),
    ("blind", "--clips 2"),
];
/// The most that these flags may be, where an example has them.
const CAPS: [(&str, u32); 3] = [("--mice", 100), ("--hypercube", 3), ("--tasks", 2)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Needs {
    Nothing,
    Display,
    Slurm,
    RealData,
    /// It builds or measures thigmo itself.
    Toolchain,
}

pub(super) enum Step {
    Type(Example),
    /// RON that the reader saves, or pastes into a level.
    Save(String),
}

pub(super) struct Example {
    pub(super) words: Vec<String>,
    /// In a sentence it may leave out what is required.
    is_in_sentence: bool,
    /// What the page says that it prints.
    prints: Option<String>,
}

impl Page {
    pub(super) fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for code in self.code() {
            let text = code.text.replace("\\\n", " ");
            match code.language.as_deref() {
                None if ["thigmo ", "cargo ", "python "].iter().any(|program| text.starts_with(program)) => {
                    steps.push(Step::Type(Example { is_in_sentence: true, ..Example::of(&text) }));
                }
                Some("sh") => {
                    steps.extend(text.lines().map(Example::of).filter(|it| !it.words.is_empty()).map(Step::Type));
                }
                Some("ron") => steps.push(Step::Save(text)),
                Some(_) if text.starts_with("$ ") => {
                    let (line, prints) = text[2..].split_once('\n').unwrap();
                    steps.push(Step::Type(Example { prints: Some(prints.into()), ..Example::of(line) }));
                }
                Some("r" | "python" | "rust" | "text") | None => {}
                Some(other) => panic!("{}: no test tries a block in `{other}`; call it sh or text", self.name),
            }
        }
        steps
    }

    pub(super) fn examples(&self) -> impl Iterator<Item = Example> {
        self.steps().into_iter().filter_map(|step| if let Step::Type(example) = step { Some(example) } else { None })
    }
}

impl Example {
    fn of(line: &str) -> Self {
        let words = line.split_whitespace().take_while(|word| *word != "#").map(String::from).collect();
        Self { words, is_in_sentence: false, prints: None }
    }

    pub(super) fn line(&self) -> String {
        self.words.join(" ")
    }

    pub(super) fn value_of(&self, flag: &str) -> Option<&str> {
        self.words.iter().skip_while(|word| *word != flag).nth(1).map(String::as_str)
    }

    pub(super) fn needs(&self) -> Needs {
        let has = |test: &dyn Fn(&str) -> bool| self.words.iter().any(|word| test(word));
        let opens_window = self.words[0] == "thigmo"
            && !self.words.get(1).is_some_and(|word| commands().contains(word))
            && !has(&|word| ["--help", "--version"].contains(&word));
        let needs = [
            (has(&|word| ["cargo", "python"].contains(&word)), Needs::Toolchain),
            (has(&|word| word == "--slurm"), Needs::Slurm),
            (has(&|word| supplies::REAL.iter().any(|file| Path::new(file).ends_with(word))), Needs::RealData),
            (opens_window, Needs::Display),
        ];
        needs.into_iter().find_map(|(applies, needs)| applies.then_some(needs)).unwrap_or(Needs::Nothing)
    }

    pub(super) fn shortened(&self) -> String {
        let mut words = self.words.clone();
        let rule = SHORTENING.iter().find(|(command, _)| words.starts_with(&["thigmo".into(), command.to_string()]));
        let settings = Vec::from_iter(rule.into_iter().flat_map(|(_, flags)| flags.split(' ')));
        for setting in settings.chunks(2) {
            match words.iter().position(|word| word == setting[0]) {
                Some(place) => words[place + 1] = setting[1].into(),
                None => drop(words.splice(2..2, setting.iter().map(|word| word.to_string()))),
            }
        }
        for (flag, most) in CAPS {
            if let Some(value) = words.iter_mut().skip_while(|word| *word != flag).nth(1) {
                *value = value.parse().map_or(value.clone(), |count: u32| count.min(most).to_string());
            }
        }
        words.join(" ")
    }
}

/// A folder that holds the files which the examples name, and is the reader's home.
pub(super) struct Desk {
    folder: tempfile::TempDir,
    page: String,
    /// What the last example wrote.
    last_out: String,
}

impl Desk {
    pub(super) fn for_page(page: &Page) -> Self {
        let folder = scratch();
        supplies::lay_out(folder.path());
        Self { folder, page: page.name.clone(), last_out: String::new() }
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A program that finds `thigmo` on its path.
    pub(super) fn command(&self, program: impl AsRef<Path>) -> Command {
        let others = std::env::var_os("PATH").unwrap_or_default();
        let folders = Path::new(THIGMO).parent().map(PathBuf::from).into_iter().chain(std::env::split_paths(&others));
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path()).env("PATH", std::env::join_paths(folders).unwrap());
        command.env("HOME", self.path()).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        command
    }

    fn shell(&self, line: &str) -> Output {
        self.command("sh").args(["-c", line]).env_remove("DISPLAY").output().unwrap()
    }

    /// Checks its flags and their values as they stand, with no work done.
    pub(super) fn parse(&self, example: &Example) {
        let output = self.shell(&format!("thigmo() {{ command thigmo \"$@\" --help; }}; {}", example.line()));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}: {}\n{said}", self.page, example.line());
    }

    /// Runs `line`, which is the example or a shorter form of it.
    pub(super) fn run(&mut self, example: &Example, line: &str) {
        let line = line.replace(" DIR", &format!(" {}", self.last_out)).replace(" FILE", " town.map");
        let output = self.shell(&line);
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if let Some(prints) = &example.prints {
            return assert_eq!(&said, prints, "{}: {line}", self.page);
        }
        let is_fragment = example.is_in_sentence && said.contains("arguments were not provided");
        assert!(output.status.success() || is_fragment, "{}: {line}\n{said}", self.page);
        if let Some(out) = example.value_of("--out").filter(|out| *out != "DIR") {
            assert!(self.path().join(out).exists(), "{}: {line} wrote nothing", self.page);
            self.last_out = out.into();
        }
    }

    /// Does with a piece of RON what its page says to, and tries the result.
    pub(super) fn save(&mut self, ron: &str) {
        let kind = ron.split('(').next().unwrap();
        let (file, text, trial): (String, String, String) = match kind {
            "Plan" => ("plan.ron".into(), ron.into(), "sweep plan.ron --for 1s --seeds 1".into()),
            "Level" => ("yard.ron".into(), ron.into(), "run yard.ron --for 1s".into()),
            "Species" => ("spiny.ron".into(), ron.into(), "run --species spiny.ron --for 1s".into()),
            thing => {
                let level = fs::read_to_string(self.path().join(&self.last_out)).unwrap();
                let others = level.split_inclusive('\n').filter(|line| !line.trim().starts_with(&format!("{thing}(")));
                let text = String::from_iter(others).replace("things: [\n", &format!("things: [\n{ron}"));
                assert!(text.contains(ron), "{}: {} has no things", self.page, self.last_out);
                (self.last_out.clone(), text, format!("run {} --for 1s", self.last_out))
            }
        };
        fs::write(self.path().join(file), text).unwrap();
        let output = self.shell(&format!("thigmo {trial} --out tried-{kind}"));
        assert!(output.status.success(), "{}: {ron}{}", self.page, String::from_utf8_lossy(&output.stderr));
    }
}
