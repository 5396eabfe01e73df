//! `thigmo remake`

use std::path::PathBuf;

use super::filming::{parse_size, write};
use crate::error::Result;
use crate::files::numbered;
use crate::video::{Recipe, Sidecar};

const EXAMPLES: &str = "\
Examples:
  thigmo record house --for 10s --out demo.mp4
  # The same video, larger; and as a GIF
  thigmo remake demo.mp4 --size 1080p --out talk.mp4
  thigmo remake demo.mp4 --fps 20 --out demo.gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A video or picture that thigmo made, or the .thigmo.json file beside it
    #[arg(value_name = "FILE")]
    source: PathBuf,
    /// The new file, in any format that `record` writes [default: the same name, numbered if it is taken]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Another size, like 1920x1080 or 1080p
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Another number of frames a second
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
}

pub(super) fn remake(args: &Args) -> Result<()> {
    let export = Sidecar::export_path(&args.source);
    let sidecar = Sidecar::open(export)?;
    if !sidecar.is_of_this_model() {
        super::note(format_args!("thigmo {} made this, and its mice may have moved otherwise", sidecar.version));
    }
    let Recipe { size, fps, .. } = sidecar.recipe;
    let recipe = Recipe { size: args.size.unwrap_or(size), fps: args.fps.unwrap_or(fps), ..sidecar.recipe.clone() };
    let beside = || if export.exists() { numbered(export, "-again-") } else { export.into() };
    write(sidecar.runs(), &recipe, &args.out.clone().unwrap_or_else(beside))
}
