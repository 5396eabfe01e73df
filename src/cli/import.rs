//! `thigmo import`

use std::path::PathBuf;

use super::setup::Setup;
use crate::error::Result;
use crate::files::Draft;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level file to write
    #[arg(long, value_name = "FILE.ron")]
    out: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn import(args: &Args) -> Result<()> {
    let level = args.setup.level()?;
    super::announce("Level", &args.out, Draft::holding(&args.out, level.to_ron().as_bytes())?.finish_keeping_earlier()?)
}
