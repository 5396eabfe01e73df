//! `thigmo params`

use super::say;
use crate::error::Result;
use crate::level::params::{ALL, Params, Preset};
use crate::level::species::{Species, TRAITS};

pub(super) fn list() -> Result<()> {
    say("Set one with --set NAME=VALUE, under `params` in a level file, or in the window.")?;
    let width = ALL.iter().map(|param| param.name.len()).max().unwrap_or(0);
    for group in ALL.chunk_by(|a, b| a.group == b.group) {
        say(format_args!("\n{:width$}   {:7} {:7} range", group[0].group.to_uppercase(), "wild", "paper"))?;
        for param in group {
            let [wild, paper] =
                [Preset::Wild, Preset::Paper].map(|preset| param.text((param.get)(&Params::of(preset))));
            say(format_args!("  {:width$} {wild:7} {paper:7} {}", param.name, param.range_text()))?;
            say(format_args!("      {} Source: {}.", param.meaning, param.source))?;
        }
    }
    list_traits(width)
}

fn list_traits(width: usize) -> Result<()> {
    say("\nA trait is set for every species with --set TRAIT=VALUE, or for one with --set SPECIES.TRAIT=VALUE.")?;
    let width = TRAITS.iter().map(|it| it.name.len()).fold(width, usize::max);
    let columns = |cell: &dyn Fn(&Species) -> String| {
        String::from_iter(Species::built_in().iter().map(|it| format!("{:1$} ", cell(it), it.name.len())))
    };
    say(format_args!("\n{:width$}   {}range", "SPECIES", columns(&|species| species.name.clone())))?;
    TRAITS.iter().try_for_each(|it| {
        let values = columns(&|species| it.text((it.get)(&species.traits)));
        say(format_args!("  {:width$} {values}{}", it.name, it.range_text()))?;
        say(format_args!("      {} Source: {}.", it.meaning, it.source))
    })
}
