//! `thigmo export`

use std::path::PathBuf;

use super::setup::Setup;
use crate::error::Result;
use crate::level::export::{self, Key};
use crate::map::Passage;

const EXAMPLES: &str = "\
Examples:
  thigmo export house --out house.png      # a pixel for each cell
  thigmo export granary --out granary.asc  # for a GIS";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The file to write: a .png picture, or an .asc grid for a GIS
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn export(args: &Args) -> Result<()> {
    let is_picture = export::is_picture(&args.out)?;
    let level = args.setup.level()?;
    let earlier = export::write(&level, &args.out)?;
    for Key { terrain, code, colour: [r, g, b] } in export::keys(&level) {
        let code = if is_picture { format!("#{r:02x}{g:02x}{b:02x}") } else { code.to_string() };
        let kind = if terrain.passage == Passage::Wall && terrain.name != "wall" { " (a wall)" } else { "" };
        super::say(format_args!("{code:>7}  {}{kind}", terrain.name))?;
    }
    let (size, cell_m) = (level.map().size(), level.map().cell_m());
    super::announce(format_args!("Map of {} x {} cells of {cell_m} m", size.x, size.y), &args.out, earlier)
}
