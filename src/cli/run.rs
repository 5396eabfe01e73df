//! `thigmo run`

use std::path::{Path, PathBuf};

use super::advice;
use super::progress::Progress;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::files::shell_word;
use crate::level::{Level, MAX_MICE, params};
use crate::results::{Checkpoint, Folder, Plan, Results, TrackFormat};
use crate::sim::{EventKind, Simulation};
use crate::timeline::Timeline;
use crate::units::{DAY_S, duration_text, micros, parse_duration, seconds};

const USUAL_DURATION_S: f64 = 600.0;
/// Only a population that nothing limits grows this large, and it would go on until memory ran out.
const USUAL_MAX_MICE: usize = 50_000;
/// What LEVEL reads as when `--resume` is given none.
const LEVEL_OF_CHECKPOINT: &str = "<checkpoint>";

const EXAMPLES: &str = "\
Examples:
  # Ten minutes of tracks and events, in the folder `trial`
  thigmo run enclosure --for 10min --out trial
  # Forty mice that see 1 m, with a row each second
  thigmo run house --mice 40 --set perception_m=1 --sample 1s --out crowd
  # A year in long steps, and then a second one
  thigmo run village --dt 1h --for 365d --checkpoint 30d --out years
  thigmo run --resume --for 730d --out years";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("source", |level| level.default_value_if("resume", "true", LEVEL_OF_CHECKPOINT)))]
pub(super) struct Args {
    /// How much time to simulate, like 90s, 10min, 2h, 7d or 1y [default: 10min]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    duration_s: Option<f64>,
    /// The folder for the results
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// The time between rows of tracks.csv, or `none` for no tracks [default: 0.2s, or more for long steps or runs]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    sample: Option<String>,
    /// The format of the tracks: csv, csv.gz or parquet [default: csv]
    #[arg(long, value_name = "FORMAT")]
    tracks: Option<TrackFormat>,
    /// Gives each pair a new row of contacts.csv this often; 1h lists every contact [default: one row for the run]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    contact_bin: Option<String>,
    /// Stops, and leaves a checkpoint, if the population passes this [default: 50000, or twice the founders]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_MICE as i64))]
    max_mice: Option<u32>,
    /// Leaves a checkpoint this often in simulated time, and at the end, for --resume; Ctrl-C always leaves one
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    checkpoint: Option<String>,
    /// Goes on from the checkpoint in DIR; needs no level or other flag, and a longer --for extends the run
    #[arg(long)]
    resume: bool,
    /// Also writes run.thigmo, to open in the window; this simulates the run a second time
    #[arg(long)]
    save_run: bool,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let progress = Progress::begin("Running");
    let Some((mut results, mut simulation)) = (if args.resume { resume(args)? } else { Some(begin(args)?) }) else {
        return super::announce("already complete (a longer `--for` extends it); results", &args.out, None);
    };
    let (plan, level) = (results.plan(), simulation.level().clone());
    let max_mice = args.max_mice.map_or((2 * level.mice()).clamp(USUAL_MAX_MICE, MAX_MICE), |count| count as usize);
    let last_whole_step = simulate(&mut simulation, &mut results, max_mice, &progress)?;
    drop(progress);
    let (complete, done) = (simulation.time_us() == plan.end_us, duration_text(simulation.time_s()));
    let checkpoint = (args.resume || plan.checkpoint_us.is_some() || !complete)
        .then(|| last_whole_step.map_or_else(|| results.checkpoint(&simulation), Ok));
    let what = format!(
        "{done} simulated (mice: {}, matings: {}); results",
        simulation.population(),
        results.count(EventKind::Mating)
    );
    super::announce(what, &args.out, results.finish(&simulation, checkpoint.transpose()?)?)?;
    if let Some(t_s) = results.extinct_s() {
        super::note(format_args!(
            "the population died out on day {}; pedigree.csv gives the causes",
            (t_s / DAY_S).ceil()
        ));
    }
    if !complete && simulation.population() > max_mice {
        return Err(Error::other(format!(
            "stopped because the population passed {max_mice}; the results hold the first {done}; give it less food, or \
             go on with `thigmo run --resume --out {}` and a larger `--max-mice`, up to {MAX_MICE}",
            shell_word(&args.out)
        )));
    }
    if !complete {
        return Err(Error::other(format!(
            "stopped at your request; the results hold the first {done}; go on with `thigmo run --resume --out {}`",
            shell_word(&args.out)
        )));
    }
    drop(simulation);
    if plan.save_run { save_run(&level, seconds(plan.end_us), &results.saved_run_path()) } else { Ok(()) }
}

/// Runs until the end, until Ctrl-C, or until there are too many mice.
///
/// A longer run would not cut its step short where this one ends. So if that happens, the checkpoint to keep is the
/// one from before that step, which is returned.
fn simulate(
    simulation: &mut Simulation,
    results: &mut Results,
    max_mice: usize,
    progress: &Progress,
) -> Result<Option<Checkpoint>> {
    let Plan { end_us, checkpoint_us, .. } = results.plan();
    let whole_steps_end_us = end_us - end_us % micros(simulation.level().params.dt);
    let (mut due_us, mut last_whole_step) = (0, None);
    let may_go_on = |it: &Simulation| it.population() <= max_mice && progress.go_on(it.time_s() / seconds(end_us));
    while simulation.time_us() < end_us && may_go_on(simulation) {
        let now_us = simulation.time_us();
        if let Some(every_us) = checkpoint_us.filter(|_| (due_us..=whole_steps_end_us).contains(&now_us)) {
            results.write_checkpoint(simulation)?;
            due_us = (now_us / every_us + 1) * every_us;
        }
        if now_us == whole_steps_end_us {
            last_whole_step = Some(results.checkpoint(simulation)?);
        }
        simulation.tick_until(end_us);
        results.observe(simulation)?;
    }
    Ok(last_whole_step)
}

fn begin(args: &Args) -> Result<(Results, Simulation)> {
    let level = args.setup.level()?;
    let duration_s = args.duration_s.unwrap_or(USUAL_DURATION_S);
    let (sample_s, coarsened) = advice::usual_sample_s(&level, duration_s);
    let plan = args.amend(Plan {
        end_us: micros(duration_s),
        sample_us: Some(micros(sample_s)),
        contact_bin_us: None,
        track_format: TrackFormat::Csv,
        checkpoint_us: None,
        save_run: false,
    })?;
    let folder = Folder::claim(&args.out)?;
    advice::notes(&level, duration_s).for_each(super::note);
    coarsened.into_iter().filter(|_| args.sample.is_none()).for_each(super::note);
    if let Some(aside) = folder.clear_drafts()? {
        super::note(format_args!("an unfinished run is kept as {}, and can be resumed there", aside.display()));
    }
    Results::begin(folder, &level, plan)
}

/// `None` if nothing is left to do.
fn resume(args: &Args) -> Result<Option<(Results, Simulation)>> {
    // A mistyped folder must not be created.
    let folder = Checkpoint::exists_in(&args.out).then(|| Folder::claim(&args.out)).transpose()?;
    let mut checkpoint = Checkpoint::read(&args.out)?;
    let (was, plan) = (checkpoint.plan, args.amend(checkpoint.plan)?);
    let text = |time_us: Option<u64>| time_us.map_or("none".into(), |time_us| duration_text(seconds(time_us)));
    let conflict = if plan.end_us < was.end_us {
        Some(format!("`--for {}`, which can only be made longer", text(Some(was.end_us))))
    } else if plan.sample_us != was.sample_us {
        Some(format!("`--sample {}`", text(was.sample_us)))
    } else if plan.track_format != was.track_format {
        Some(format!("`--tracks {}`", was.track_format.name()))
    } else if plan.contact_bin_us != was.contact_bin_us {
        Some(format!("`--contact-bin {}`", text(was.contact_bin_us)))
    } else {
        difference(checkpoint.level(), &level_asked_for(&args.setup, checkpoint.level())?)
    };
    if let Some(conflict) = conflict {
        let cause = format!("this run was begun with {conflict}; to resume it, give only `--resume` and `--out`");
        return Err(Error::input(cause).in_file(&args.out));
    }
    let is_done = checkpoint.complete && plan.end_us == was.end_us && !args.save_run;
    checkpoint.plan = plan;
    folder.filter(|_| !is_done).map(|folder| Results::resume(folder, checkpoint)).transpose()
}

/// With no LEVEL, the flags are tried on the checkpoint's, as on any level file.
fn level_asked_for(setup: &Setup, of_checkpoint: &Level) -> Result<Level> {
    if setup.source == Path::new(LEVEL_OF_CHECKPOINT) { setup.reopen(of_checkpoint) } else { setup.level() }
}

/// Names something that `was` has and `now` has not.
fn difference(was: &Level, now: &Level) -> Option<String> {
    let param = params::ALL.iter().find(|param| (param.get)(&was.params) != (param.get)(&now.params));
    Some(match param {
        _ if was == now => return None,
        _ if was.map != now.map => format!("another map, that of `{}`", was.name),
        _ if was.seed != now.seed => format!("`--seed {}`", was.seed),
        _ if was.preset != now.preset => format!("`--preset {}`", was.preset.name()),
        Some(param) => format!("`--set {}={}`", param.name, param.text((param.get)(&was.params))),
        None if was.mice() != now.mice() => format!("{} mice", was.mice()),
        None => format!("another version of the level `{}`", was.name),
    })
}

fn save_run(level: &Level, end_s: f64, path: &Path) -> Result<()> {
    let (progress, mut timeline) = (Progress::begin("Saving"), Timeline::new(level));
    while !timeline.has_reached(end_s) && progress.go_on(timeline.time_s() / end_s) {
        timeline.tick();
    }
    if !timeline.save(0.0, path, |_| progress.go_on(1.0))? {
        return Err(Error::other("stopped at your request; the results are complete, but the run is not saved"));
    }
    drop(progress);
    super::announce("saved run", path, None)
}

impl Args {
    /// `plan`, but for what the flags say.
    fn amend(&self, plan: Plan) -> Result<Plan> {
        Ok(Plan {
            end_us: self.duration_s.map_or(plan.end_us, micros),
            sample_us: interval_us("sample", self.sample.as_deref(), plan.sample_us)?,
            track_format: self.tracks.unwrap_or(plan.track_format),
            contact_bin_us: interval_us("contact-bin", self.contact_bin.as_deref(), plan.contact_bin_us)?,
            checkpoint_us: interval_us("checkpoint", self.checkpoint.as_deref(), plan.checkpoint_us)?,
            save_run: self.save_run || plan.save_run,
        })
    }
}

fn interval_us(flag: &str, text: Option<&str>, otherwise_us: Option<u64>) -> Result<Option<u64>> {
    let shortest_s = seconds(Plan::SHORTEST_INTERVAL_US);
    match text {
        None => Ok(otherwise_us),
        Some(text) if text.eq_ignore_ascii_case("none") => Ok(None),
        Some(text) => match parse_duration(text) {
            Ok(interval_s) if interval_s >= shortest_s => Ok(Some(micros(interval_s))),
            _ => Err(Error::input(format!(
                "`--{flag}` cannot be `{text}`; use a duration from {shortest_s}s up, or `none`"
            ))),
        },
    }
}
