//! `thigmo navigate`

use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::setup::{Threads, apply_settings, parse_place};
use crate::error::{Error, Result, suggest};
use crate::files::{check_folder, decode_text, read_bytes, write_together};
use crate::level::{ImportOptions, builtin};
use crate::map::Point;
use crate::navigation::{Method, Navigator};
use crate::trials::paper::{self, Evaluation};
use crate::trials::{Course, Pilot, Seeds, Workers, picture, tables};

const EXAMPLES: &str = "\
Examples:
  # Every navigator, from the level's mouse to its food
  thigmo navigate nav-maze --navigator all --out paths
  # Any map, in metres from its bottom left
  thigmo navigate town.map --from 2.5,3.5 --to 40,18.5 --out town
  # A Moving AI scenario, with its map beside it
  thigmo navigate Berlin_1_256.scen --out berlin
  # The evaluation of Jaafar and McKenzie (2008)
  thigmo navigate --paper --out paper";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Built-in levels (see `thigmo levels`), .ron files, map files or Moving AI .scen files
    #[arg(value_name = "LEVEL", required_unless_present_any = ["paper", "print_rules"])]
    sources: Vec<PathBuf>,
    /// fuzzy, fusion, potential-field, roadmap, wall-follower, shortest or all; several may be joined by commas
    #[arg(long = "navigator", value_name = "NAME", value_delimiter = ',', default_value = "fuzzy")]
    navigators: Vec<String>,
    /// How many runs of each task, each with its own seed [default: 25, or 1 for a scenario's tasks]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The folder for the results
    #[arg(short, long, value_name = "DIR", default_value = "navigation")]
    out: PathBuf,
    /// The start, in metres [default: near the level's first mouse]
    #[arg(long, value_name = "X,Y", value_parser = parse_place, allow_hyphen_values = true)]
    from: Option<Point>,
    /// The goal, in metres [default: the level's first food]
    #[arg(long, value_name = "X,Y", value_parser = parse_place, allow_hyphen_values = true)]
    to: Option<Point>,
    /// Runs the paper's whole evaluation on the built-in levels
    #[arg(long, conflicts_with_all = ["sources", "navigators", "from", "to"])]
    paper: bool,
    /// A rule file to use in place of the first navigator's own
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Prints the navigator's own rule file, to save and change
    #[arg(long, conflicts_with_all = ["sources", "paper", "rules"])]
    print_rules: bool,
    /// The first run's seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Sets a parameter, such as optimism, sensor_noise, sensor_cell_m or escape; repeatable
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten, next_help_heading = "Maps")]
    import: ImportOptions,
}

pub(super) fn navigate(args: &Args) -> Result<()> {
    let mut pilots = if args.paper { Pilot::all() } else { pilots(&args.navigators)? };
    if args.print_rules || args.rules.is_some() {
        let Pilot::Sensing(navigator) = &mut pilots[0] else {
            return Err(Error::input(format!("`{}` has no rules; choose another navigator", pilots[0].name())));
        };
        let Some(file) = &args.rules else { return super::say(navigator.method().built_in_rules().trim_end()) };
        let text = decode_text(&read_bytes(file)?);
        *navigator = Navigator::new(navigator.method(), &text).map_err(|error| error.in_file(file))?;
    }
    let built_in = Vec::from_iter(builtin::navigation_names().map(PathBuf::from));
    let sources = if args.paper { &built_in } else { &args.sources };
    let mut courses: Vec<Course> = sources.iter().map(|source| course(source, args)).collect::<Result<_>>()?;
    if args.rules.is_some() && pilots[0].name() == Method::Fuzzy.name() {
        courses.iter_mut().for_each(|course| course.level.navigator_rules = None);
    }
    check_folder(&args.out)?;

    // A lone mouse has no use for more, and the runs themselves take the cores.
    crate::sim::use_threads(Some(1));
    let progress = Progress::begin("Navigating");
    let workers = Workers { threads: args.threads.count(), go_on: &|share| progress.go_on(share) };
    let names = Vec::from_iter(pilots.iter().map(Pilot::name));
    let (runs, paths, more, words) = if args.paper {
        let evaluation = Evaluation::run(courses, &pilots, &workers)?;
        let paths = picture(&evaluation.usual, &names[..1])?;
        let (more, sheets) = (evaluation.files()?, evaluation.sheets());
        let words = sheets.map(|(title, sheet)| format!("{title}\n{sheet}")).join("\n");
        (tables::runs_csv(&evaluation.usual), paths, more.map(Some), words)
    } else {
        let outcomes = workers.run(courses, &pilots)?;
        let words = tables::summary(&outcomes, &names).to_string();
        (tables::runs_csv(&outcomes), picture(&outcomes, &names)?, Default::default(), words)
    };
    drop(progress);
    let files = [("runs.csv", Some(runs)), ("paths.png", Some(paths))];
    let earlier = write_together(&args.out, files.into_iter().chain(paper::FILES.into_iter().zip(more)))?;
    super::say(words)?;
    super::announce("results", &args.out, earlier)
}

/// At least one, and each once.
fn pilots(names: &[String]) -> Result<Vec<Pilot>> {
    let (all, mut chosen) = (Pilot::all(), Vec::<Pilot>::new());
    for name in names {
        let word = name.trim().to_lowercase().replace(['_', ' '], "-");
        let mut named = all.iter().filter(|pilot| word == "all" || pilot.name() == word).peekable();
        if named.peek().is_none() {
            let way_out = suggest(name, all.iter().map(Pilot::name).chain(["all"]));
            return Err(Error::input(format!("there is no navigator `{name}`; {way_out}")));
        }
        for pilot in named {
            if chosen.iter().all(|other| other.name() != pilot.name()) {
                chosen.push(pilot.clone());
            }
        }
    }
    Ok(chosen)
}

fn course(source: &Path, args: &Args) -> Result<Course> {
    let seeds = Seeds { first: args.seed, runs: args.runs.map(|runs| runs as usize) };
    let (mut course, remarks) = Course::open(source, &args.import, [args.from, args.to], seeds)?;
    remarks.iter().for_each(super::note);
    apply_settings(&args.settings, &mut course.level)?;
    Ok(course)
}
