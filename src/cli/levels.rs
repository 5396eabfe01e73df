//! `thigmo levels`

use crate::error::Result;
use crate::level::builtin;
use crate::units::trimmed;

const EXAMPLES: &str = "\
Examples:
  thigmo levels
  thigmo import granary --out mine.ron  # copy one, to edit";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

pub(super) fn list() -> Result<()> {
    list_group(builtin::names(), 12)?;
    super::say("\nExperiments of Jaafar and McKenzie (2008), for `thigmo navigate`:")?;
    list_group(builtin::navigation_names(), 18)
}

fn list_group(names: impl Iterator<Item = &'static str>, width: usize) -> Result<()> {
    for (name, level) in names.filter_map(|name| Some((name, builtin::open(name)?))) {
        let level = level?;
        let size = level.map.size_m().to_array().map(|side| trimmed(side, 2)).join(" x ");
        super::say(format_args!("{name:width$} {:12} {}", size + " m", level.about))?;
    }
    Ok(())
}
