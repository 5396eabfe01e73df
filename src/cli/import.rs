//! `thigmo import`

use std::path::PathBuf;

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::files::Draft;
use crate::level::Level;
use crate::units::length_text;

const EXAMPLES: &str = "\
Examples:
  # A floor plan 12 m wide
  thigmo import plan.png --width 12 --out barn.ron
  # A grid of codes
  thigmo import pens.txt --terrain 7=wall --cell 0.5 --out pens.ron
  # Footprints from a GIS, with doors, food, mice, people and cats added
  thigmo import village.shp --doors --populate --out village.ron
  # A built-in level, to edit
  thigmo import house --out my-house.ron";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The level file to write
    #[arg(short, long, value_name = "FILE.ron")]
    out: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// More maps to lay over the first, as with --layer
    #[arg(value_name = "LAYER", help_heading = None::<&str>)]
    more: Vec<PathBuf>,
}

pub(super) fn import(args: &Args) -> Result<()> {
    if !Level::is_level_file(&args.out) {
        let cause = "a level's name must end in .ron; `thigmo export` writes other formats";
        return Err(Error::input(cause).in_file(&args.out));
    }
    let mut options = args.setup.import.clone();
    options.layers.splice(..0, args.more.iter().cloned());
    let level = args.setup.open_with(&args.setup.source, &options)?;
    let [width, height] = level.map().size_m().to_array().map(length_text);
    let what = format!("Level of {width} by {height}, in cells of {}", length_text(level.map().cell_m()));
    super::announce(what, &args.out, Draft::holding(&args.out, level.to_ron().as_bytes())?.finish_keeping_earlier()?)
}
