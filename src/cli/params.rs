//! `thigmo params`

use super::say;
use crate::error::{Error, Result};
use crate::level::params::{ALL, Params, Preset};
use crate::level::species::{Species, TRAITS};

const EXAMPLES: &str = "\
Examples:
  thigmo params
  thigmo params speed  # only those that mention it
  thigmo run house --set speed_m_s=0.3 --set embryos=6 --out trial";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Lists only those with this in their name, meaning or group
    word: Option<String>,
}

pub(super) fn list(args: &Args) -> Result<()> {
    let word = args.word.as_deref().unwrap_or_default().to_lowercase();
    let is_wanted = |texts: &[&str]| texts.iter().any(|text| text.to_lowercase().contains(&word));
    let params = Vec::from_iter(ALL.iter().filter(|it| is_wanted(&[it.name, it.meaning, it.group])));
    let traits = Vec::from_iter(TRAITS.iter().filter(|it| is_wanted(&[it.name, it.meaning, "species"])));
    if params.is_empty() && traits.is_empty() {
        return Err(Error::input(format!("no parameter mentions `{word}`; `thigmo params` lists them all")));
    }
    let names = params.iter().map(|it| it.name).chain(traits.iter().map(|it| it.name));
    let groups = params.iter().map(|it| it.group).chain(["species"]);
    let width = names.chain(groups).map(str::len).max().unwrap_or(0);

    say("Set one with --set NAME=VALUE, under `params` in a level file, or in the window.")?;
    for group in params.chunk_by(|a, b| a.group == b.group) {
        say(format_args!("\n{:width$}   {:7} {:8} {:7} range", group[0].group.to_uppercase(), "wild", "lab", "paper"))?;
        for param in group {
            let [wild, lab, paper] = Preset::ALL.map(|preset| param.text((param.get)(&Params::of(preset))));
            say(format_args!("  {:width$} {wild:7} {lab:8} {paper:7} {}", param.name, param.range_text()))?;
            say(format_args!("      {} Source: {}.", param.meaning, param.source))?;
        }
    }
    if traits.is_empty() {
        return Ok(());
    }

    say("\nA trait is set for every species with --set TRAIT=VALUE, or for one with --set SPECIES.TRAIT=VALUE.")?;
    let columns = |cell: &dyn Fn(&Species) -> String| {
        String::from_iter(Species::built_in().iter().map(|it| format!("{:1$} ", cell(it), it.name.len())))
    };
    say(format_args!("\n{:width$}   {}range", "SPECIES", columns(&|species| species.name.clone())))?;
    traits.iter().try_for_each(|it| {
        let values = columns(&|species| it.text((it.get)(&species.traits)));
        say(format_args!("  {:width$} {values}{}", it.name, it.range_text()))?;
        say(format_args!("      {} Source: {}.", it.meaning, it.source))
    })
}
