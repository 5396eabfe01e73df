//! Plain words for the slips of someone new to a command line. They are looked for only once a command has failed.

use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ErrorKind};

use crate::level::species::TRAITS;
use crate::level::{builtin, params};
use crate::units::{parse_duration, parse_length};

/// What to print in place of the parser's own message, if that would not help.
pub(super) fn reword(refusal: &clap::Error, program: &Command, words: &[String]) -> Option<String> {
    let command = words.first().and_then(|word| program.find_subcommand(word));
    let cause = match refusal.kind() {
        ErrorKind::MissingRequiredArgument => {
            return Some(format!("{refusal}\n{}", command?.get_after_help()?));
        }
        ErrorKind::UnknownArgument => {
            let stray = refusal.get(ContextKind::InvalidArg)?.to_string();
            let is_misspelt = command.is_some() && refusal.get(ContextKind::SuggestedArg).is_some();
            (tip(program, words).or_else(|| late_command(program, words)))
                .or_else(|| parameter_as_flag(&stray))
                .or_else(|| flag_of_others(program, &stray).filter(|_| !is_misspelt))?
        }
        ErrorKind::ArgumentConflict | ErrorKind::InvalidSubcommand if command.is_none() => {
            tip(program, words).or_else(|| late_command(program, words))?
        }
        _ => return None,
    };
    let name = command.map_or(String::new(), |command| format!(" {}", command.get_name()));
    Some(format!("error: {cause}\n\nFor examples, try `thigmo{name} --help`."))
}

/// The slips that the parser may let through, as it takes any stray word for a level.
pub(super) fn tip(program: &Command, words: &[String]) -> Option<String> {
    misspelt_command(program, words.first()?).or_else(|| long_dash(words)).or_else(|| parted_unit(words))
}

fn misspelt_command(program: &Command, word: &str) -> Option<String> {
    if program.find_subcommand(word).is_some() || Path::new(word).exists() || builtin::open(word).is_some() {
        return None;
    }
    let is_near = |name: &&str| strsim::osa_distance(&word.to_lowercase(), name) <= 1 + name.len() / 6;
    let meant = program.get_subcommands().map(Command::get_name).find(is_near)?;
    Some(format!("there is no command `{word}`; did you mean `thigmo {meant}`?"))
}

fn long_dash(words: &[String]) -> Option<String> {
    const DASHES: [char; 3] = ['–', '—', '−'];
    let word = words.iter().find(|word| word.starts_with(DASHES) && !Path::new(word).exists())?;
    let name = word.trim_start_matches(DASHES).trim_start_matches('-');
    name.starts_with(char::is_alphabetic)
        .then(|| format!("`{word}` starts with a long dash, as a word processor writes it; type `--{name}`"))
}

fn parted_unit(words: &[String]) -> Option<String> {
    words.array_windows().find_map(|[flag, number, unit]| {
        let joined = format!("{number}{unit}");
        let is_parted =
            flag.starts_with("--") && number.parse::<f64>().is_ok() && unit.starts_with(char::is_alphabetic);
        (is_parted && (parse_duration(&joined).is_ok() || parse_length(&joined, 1.0).is_some()))
            .then(|| format!("a number and its unit are one word; write `{flag} {joined}`"))
    })
}

fn late_command(program: &Command, words: &[String]) -> Option<String> {
    let (place, name) = words.iter().enumerate().find(|(_, word)| program.find_subcommand(word).is_some())?;
    let is_folder = place > 0 && ["--out", "-o"].contains(&words[place - 1].as_str());
    (place > 0 && !is_folder)
        .then(|| format!("the command comes first; start with `thigmo {name}`, and put the rest after it"))
}

/// Takes `--perception` for `perception_m`, if no other name starts so.
fn parameter_as_flag(stray: &str) -> Option<String> {
    let name = stray.strip_prefix("--")?.replace('-', "_");
    let names = params::ALL.iter().map(|it| it.name).chain(TRAITS.iter().map(|it| it.name));
    let meant = Vec::from_iter(names.filter(|known| *known == name || known.starts_with(&format!("{name}_"))));
    match meant[..] {
        [] => None,
        [one] => Some(format!("there is no flag `{stray}`; a parameter is set like `--set {one}=VALUE`")),
        _ => Some(format!("there is no flag `{stray}`; `thigmo params {name}` lists parameters to give with `--set`")),
    }
}

fn flag_of_others(program: &Command, stray: &str) -> Option<String> {
    let name = stray.strip_prefix("--")?;
    let takes_it = |command: &&Command| command.get_arguments().any(|flag| flag.get_long() == Some(name));
    let others = program.get_subcommands().filter(takes_it).take(3);
    let others = Vec::from_iter(others.map(|command| format!("`thigmo {}`", command.get_name())));
    (!others.is_empty()).then(|| format!("`{stray}` is not a flag here; it goes with {}", others.join(", ")))
}
