//! `thigmo run`

use std::path::PathBuf;
use std::time::Instant;

use super::progress::Progress;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::results::Results;
use crate::sim::{EventKind, Simulation};
use crate::units::{duration_text, micros, parse_duration};

/// Open-field measures are commonly taken five times a second.
const USUAL_SAMPLE_S: f64 = 0.2;
const FINEST_SAMPLE_S: f64 = 0.001;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How much time to simulate, like 90s, 10min, 2h or 7d
    #[arg(long = "for", value_name = "TIME", default_value = "10min", value_parser = parse_duration, allow_hyphen_values = true)]
    duration_s: f64,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The time between rows of tracks.csv, or `none` for no tracks [default: 0.2s, or the time step if longer]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    sample: Option<String>,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let level = args.setup.level()?;
    let mut results = Results::begin(&args.out, &level, sample_s(args.sample.as_deref(), level.params.dt)?)?;
    let mut simulation = Simulation::new(&level);
    let (progress, started, end_us) = (Progress::begin("Running"), Instant::now(), micros(args.duration_s));
    results.observe(&mut simulation)?;
    while simulation.time_us() < end_us && progress.go_on(simulation.time_s() / args.duration_s) {
        simulation.tick_until(end_us);
        results.observe(&mut simulation)?;
    }
    drop(progress);
    let (complete, done) = (simulation.time_us() == end_us, duration_text(simulation.time_s()));
    let what = format!(
        "{done} simulated (mice: {}, matings: {}); results",
        simulation.population(),
        results.count(EventKind::Mating)
    );
    super::announce(what, &args.out, results.finish(&simulation, started.elapsed().as_secs_f64(), complete)?)?;
    if complete {
        Ok(())
    } else {
        Err(Error::other(format!("stopped at your request; the results hold the first {done}")))
    }
}

fn sample_s(flag: Option<&str>, dt: f64) -> Result<Option<f64>> {
    match flag {
        None => Ok(Some(dt.max(USUAL_SAMPLE_S))),
        Some(text) if text.eq_ignore_ascii_case("none") => Ok(None),
        Some(text) => match parse_duration(text) {
            Ok(sample_s) if sample_s >= FINEST_SAMPLE_S => Ok(Some(sample_s)),
            _ => Err(Error::input(format!(
                "`--sample` cannot be `{text}`; use a duration from {FINEST_SAMPLE_S}s up, or `none`"
            ))),
        },
    }
}
