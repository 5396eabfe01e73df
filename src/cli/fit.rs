//! `thigmo fit`

use std::io::Write;
use std::path::PathBuf;

use super::progress::{Progress, stopped};
use super::setup::Threads;
use super::tracks::{self, MethodFlags, TrackFlags};
use crate::error::Result;
use crate::files::{Draft, write_failed};
use crate::fit::Request;

const EXAMPLES: &str = "\
Examples:
  # Fit to the tracks in a folder, given the floor's corners in pixels
  thigmo fit real/ --corners 292,688,901,660,871,73,285,81 --out fitted.ron
  # Put the fitted mice in a house
  thigmo run house --params fitted.ron --out trial";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Track files, or the folders of runs. Each animal is taken to be alone, and just put down
    #[arg(value_name = "TRACKS", required = true)]
    tracks: Vec<PathBuf>,
    /// The arena: a built-in level, a .ron file or a map [default: a run's own, or open-field]
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    /// The parameter file to write, for --params
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// Chooses the random numbers; the same seed gives the same fit
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    reading: TrackFlags,
    #[command(flatten)]
    definitions: MethodFlags,
}

pub(super) fn fit(args: &Args) -> Result<()> {
    let level = tracks::level(args.level.as_deref(), &args.tracks)?;
    let tracks = args.reading.read(&args.tracks, &level)?;
    let mut draft = Draft::begin(&args.out)?;
    let request = Request {
        level: &level,
        method: args.definitions.method(),
        bands: args.definitions.bands(),
        seed: args.seed,
        threads: args.threads.count(),
    };
    let progress = Progress::begin("Fitting");
    let fit = crate::fit::fit(&tracks, &request, &|share| progress.go_on(share))?;
    drop(progress);
    let fit = fit.ok_or_else(stopped)?;
    fit.remarks.iter().for_each(super::note);
    draft.write_all(fit.to_ron(&level.name).as_bytes()).map_err(|error| write_failed(&args.out, error))?;
    let earlier = draft.finish_keeping_earlier()?;
    super::say(fit.report())?;
    super::announce("fitted parameters, for --params", &args.out, earlier)
}
