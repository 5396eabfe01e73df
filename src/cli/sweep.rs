//! `thigmo sweep`

use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::files::shell_word;
use crate::level::{MAX_MICE, builtin};
use crate::results::TrackFormat;
use crate::sweep::{Axis, Design, Factor, NamedLevel, Outcome, Plan, Pool, Shard, Sweep, Table, numbers_text, slurm};
use crate::units::parse_duration;

/// What PLAN reads as when none is given.
const PLAN_OF_FOLDER: &str = "<folder>";
const MOST_NAMED: usize = 30;

const EXAMPLES: &str = "\
Examples:
  # Three ranges of sight, with twenty seeds each
  thigmo sweep house --vary perception_m=0.1,0.3,1 --seeds 20 --out sight
  # Go on with that sweep, if it was stopped
  thigmo sweep --out sight
  # Every combination of two things
  thigmo sweep house --vary mice=4..20by4 --vary preset=wild,paper --out crowd
  # Fifty points drawn from a range
  thigmo sweep house --vary speed_m_s=0.1..0.5 --hypercube 50 --out cube
  # On a cluster
  thigmo sweep house --seeds 500 --slurm --sbatch=--time=2:00:00 --out big";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("source", |source| source
    .value_name("PLAN")
    .help("A plan's .ron file, or a level to vary [default: the plan of the sweep in DIR]")
    .default_value(PLAN_OF_FOLDER)
    .hide_default_value(true)))]
#[command(mut_arg("seed", |seed| seed.help("The first seed [default: 1]")))]
pub(super) struct Args {
    /// The folder for the results; a sweep that was stopped goes on there
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// A parameter, `mice`, `preset` or `level`, and its values: 1,2,4 or 1..4by0.5 or, for a hypercube, 1..4; repeatable
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<String>,
    /// How many seeds to run at each point [default: 10]
    #[arg(long, value_name = "N")]
    seeds: Option<usize>,
    /// Draws N points, as a Latin hypercube, from the ranges that have no step
    #[arg(long, value_name = "N")]
    hypercube: Option<usize>,
    /// How much time each run simulates [default: 10min]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    duration_s: Option<f64>,
    /// Keeps every file of each run, and not only its summary
    #[arg(long)]
    keep_files: bool,
    /// Also keeps each run's tracks, with this time between rows [default: none]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    sample: Option<String>,
    /// The format of those tracks: csv, csv.gz or parquet [default: csv]
    #[arg(long, value_name = "FORMAT")]
    tracks: Option<TrackFormat>,
    /// A run fails if its population passes this; raise it and go on to try again [default: 50000, or twice the founders]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_MICE as i64))]
    max_mice: Option<u32>,
    /// Does only every Nth run, from run I, and leaves the gathering to --merge
    #[arg(long, value_name = "I/N", group = "where", help_heading = "Clusters")]
    shard: Option<Shard>,
    /// Runs nothing: gathers the runs in DIR, and in any other folders of the same plan, and names the missing
    #[arg(long, value_name = "OTHER_DIR", num_args = 0.., group = "where", help_heading = "Clusters")]
    merge: Option<Vec<PathBuf>>,
    /// Submits the runs to Slurm as a job array, with a merge to follow; each task gets --threads cores, or 1
    #[arg(long, group = "where", help_heading = "Clusters")]
    slurm: bool,
    /// How many tasks the array has at most [default: 100]
    #[arg(long, value_name = "N", requires = "slurm", help_heading = "Clusters", value_parser = clap::value_parser!(u16).range(1..))]
    tasks: Option<u16>,
    /// An option for sbatch, like --sbatch=--partition=short; repeatable
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true, help_heading = "Clusters")]
    sbatch: Vec<String>,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn sweep(args: &Args) -> Result<()> {
    let others: Vec<Sweep> = args.merge.iter().flatten().map(|other| Sweep::open(other)).collect::<Result<_>>()?;
    let sweep = Sweep::begin(&args.out, &args.design()?)?;
    super::remark(sweep.design.size_text());
    super::advice::notes(&sweep.design.level_of(0)?, sweep.design.plan().duration_s).for_each(super::note);
    if args.slurm {
        let pool = Pool { max_mice: args.max_mice, ..Pool::new(args.setup.threads.given().or(Some(1))) };
        if let Some(jobs) = slurm::submit(&sweep, &pool, args.tasks.map(usize::from), &args.sbatch)? {
            let slurm::Submitted { array, tasks, merge } = jobs;
            let what =
                format!("Submitted job {array} (tasks: {tasks}), and job {merge} to merge it; results will be in");
            return super::announce(what, &args.out, None);
        }
    } else if args.merge.is_some() {
        others.iter().try_for_each(|other| sweep.adopt(other))?;
    } else {
        let progress = Progress::in_words();
        let pool = Pool { max_mice: args.max_mice, ..Pool::new(args.setup.threads.given()) };
        let shard = args.shard.unwrap_or(Shard::WHOLE);
        let headway = pool.work(&sweep, shard, |headway| progress.go_on_saying(headway.share(), headway))?;
        drop(progress);
        if headway.earlier > 0 {
            super::note(format_args!("{} of them had finished before, and were not run again", headway.earlier));
        }
        if args.shard.is_some() {
            let what = format!("Shard {}/{}: {} of {} runs done", shard.nth, shard.of, headway.done, headway.runs);
            if headway.done < headway.runs {
                return Err(Error::other(format!("{what}; `--merge` says what became of the rest")));
            }
            return super::announce(format_args!("{what}; `--merge` gathers them in"), &args.out, None);
        }
    }
    gather(&sweep)
}

/// Writes the results, whole or not, and fails unless every run is done.
fn gather(sweep: &Sweep) -> Result<()> {
    let table = Table::of(sweep);
    let earlier = table.publish(sweep)?;
    let (done, runs) = (table.numbers("done").len(), sweep.design.runs());
    super::announce(
        format_args!("{done} of {runs} runs done; results.csv and report.html are in"),
        &sweep.path,
        earlier,
    )?;
    let failures = (1..).zip(&table.outcomes).filter_map(|(run, outcome)| match outcome {
        Outcome::Failed(cause) => Some(format!("run {run} failed: {cause}")),
        _ => None,
    });
    failures.take(5).for_each(super::remark);
    let lacking = ["failed", "missing"].into_iter().filter_map(|status| {
        let parts = numbers_text(&table.numbers(status));
        let more = if parts.len() > MOST_NAMED { " and more, which results.csv lists" } else { "" };
        (!parts.is_empty())
            .then(|| format!("{status} runs: {}{more}; ", parts[..parts.len().min(MOST_NAMED)].join(", ")))
    });
    match String::from_iter(lacking) {
        lacking if lacking.is_empty() => Ok(()),
        lacking => {
            Err(Error::other(format!("{lacking}`thigmo sweep --out {}` does just those", shell_word(&sweep.path))))
        }
    }
}

impl Args {
    /// That of the plan, but for what the flags say.
    fn design(&self) -> Result<Design> {
        let (mut flags, mut levels) = (Plan::default(), None);
        self.setup.settings()?.into_iter().try_for_each(|(name, value)| flags.fix(Factor::named(name)?, &value))?;
        for text in &self.vary {
            let refusal = || Error::input(format!("`--vary {text}` has no `=`; write it like --vary mice=4,8,16"));
            let (name, values) = text.split_once('=').ok_or_else(refusal)?;
            if ["level", "levels"].contains(&name.trim().to_lowercase().as_str()) {
                let sources = values.split(',').map(str::trim).filter(|source| !source.is_empty());
                levels.get_or_insert_with(Vec::new).extend(sources.map(PathBuf::from));
            } else {
                flags.add(Axis::parse(Factor::named(name)?, values)?)?;
            }
        }
        let file = self.plan_file()?;
        let mut plan = file.as_ref().map_or(Ok(Plan::default()), |file| Plan::read(file, &|it| self.setup.open(it)))?;
        let level = Some(&self.setup.source).filter(|source| file.is_none() && *source != Path::new(PLAN_OF_FOLDER));
        let sources = match (level, levels) {
            (Some(_), Some(_)) => {
                return Err(Error::input("name all the levels after `--vary level=`, and none before"));
            }
            (Some(level), None) => Some(vec![level.clone()]),
            (None, levels) => levels.or_else(|| file.is_none().then(|| vec![builtin::DEFAULT.into()])),
        };
        if let Some(sources) = sources {
            plan.levels = sources
                .iter()
                .map(|it| Ok(NamedLevel::from_source(it, self.setup.open(it)?)))
                .collect::<Result<_>>()?;
        }
        plan.overrule(flags);
        plan.duration_s = self.duration_s.unwrap_or(plan.duration_s);
        plan.seeds = self.seeds.unwrap_or(plan.seeds);
        plan.first_seed = self.setup.seed.unwrap_or(plan.first_seed);
        plan.hypercube = self.hypercube.or(plan.hypercube);
        if !self.setup.release.is_empty() {
            plan.release.clone_from(&self.setup.release);
        }
        plan.keep_files |= self.keep_files;
        plan.tracks = self.tracks.unwrap_or(plan.tracks);
        self.sample.iter().try_for_each(|text| plan.set_sample(text))?;
        Design::of(plan).map_err(|error| file.into_iter().fold(error, Error::in_file))
    }

    /// `None` if the flags are the whole plan.
    fn plan_file(&self) -> Result<Option<PathBuf>> {
        let source = &self.setup.source;
        if source != Path::new(PLAN_OF_FOLDER) {
            return Ok(Some(source.clone()).filter(|source| Plan::is_in(source)));
        }
        if !self.vary.is_empty() || self.seeds.is_some() && Sweep::plan_in(&self.out).is_none() {
            return Ok(None);
        }
        let mut folders = std::iter::once(&self.out).chain(self.merge.iter().flatten());
        let cause = "no sweep has been begun in this folder; check its name, or give a plan, or a level and `--vary`";
        folders
            .find_map(|folder| Sweep::plan_in(folder))
            .map(Some)
            .ok_or_else(|| Error::input(cause).in_file(&self.out))
    }
}
