//! The command line. Each command has its own file, and the rest hold what several share.

mod advice;
mod analyse;
mod blind;
mod compare;
mod completions;
mod export;
mod filming;
mod fit;
mod import;
mod levels;
mod navigate;
mod params;
mod progress;
mod record;
mod remake;
mod replay;
mod run;
mod setup;
mod slips;
mod sweep;
mod tracks;
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  thigmo                                        # watch the mice in a house
  thigmo plan.png --width 12                    # or in a floor plan 12 m wide
  thigmo run enclosure --for 10min --out trial  # write their tracks as CSV
  thigmo record house --for 30s --out demo.mp4  # make a video
  thigmo run --help                             # each command has more examples

The window also takes the map flags of `thigmo import`, and the flags with which
`thigmo record` reads tracks.";

/// Mice that keep to walls. With no command, it opens the window.
#[derive(Parser)]
#[command(mut_args(setup::takes_minus), mut_subcommands(|command| command.mut_args(setup::takes_minus)))]
#[command(name = "thigmo", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(mut_args(hide_if_detail))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    setup: setup::Setup,
    #[command(flatten)]
    real: replay::ReplayFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Run without a window, and write tracks and events as CSV
    Run(run::Args),
    /// Run many times, over seeds, parameters and levels, and gather the results
    Sweep(Box<sweep::Args>),
    /// Make a video or a picture, with no display
    Record(Box<record::Args>),
    /// Make a video or a picture again, from the file beside it
    Remake(remake::Args),
    /// Estimate the movement parameters from the tracks of real mice
    Fit(Box<fit::Args>),
    /// Measure real or simulated tracks, and write tables and a report
    #[command(alias = "analyze")]
    Analyse(Box<analyse::Args>),
    /// Make a blind test of real against simulated mice for an expert, or score the answers
    Blind(Box<blind::Args>),
    /// Convert a map into a level file
    Import(import::Args),
    /// Write a level's map as a picture or an ESRI ASCII grid
    Export(export::Args),
    /// Send the fuzzy navigator and its rivals to a goal, and measure their paths
    Navigate(Box<navigate::Args>),
    /// List the parameters
    Params(params::Args),
    /// List the built-in levels
    Levels(levels::Args),
    /// Print the script with which a shell completes commands and flags at the Tab key
    Completions(completions::Args),
}

/// Keeps the list of commands from scrolling off the screen.
fn hide_if_detail(flag: clap::Arg) -> clap::Arg {
    let is_detail = flag.get_help_heading().is_some() && flag.get_id() != "tracks";
    flag.hide(is_detail)
}

/// The whole program.
pub fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(refusal) => {
            let Some(plainer) = slips::reword(&refusal, &Cli::command(), &words) else { refusal.exit() };
            remark(plainer);
            return ExitCode::from(2);
        }
    };
    let outcome = match cli.command {
        None => window::open(&cli.setup, &cli.real),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Sweep(args)) => sweep::sweep(&args),
        Some(Command::Record(args)) => record::record(&args),
        Some(Command::Remake(args)) => remake::remake(&args),
        Some(Command::Fit(args)) => fit::fit(&args),
        Some(Command::Analyse(args)) => analyse::analyse(&args),
        Some(Command::Blind(args)) => blind::blind(&args),
        Some(Command::Import(args)) => import::import(&args),
        Some(Command::Export(args)) => export::export(&args),
        Some(Command::Navigate(args)) => navigate::navigate(&args),
        Some(Command::Params(args)) => params::list(&args),
        Some(Command::Levels(_)) => levels::list(),
        Some(Command::Completions(args)) => completions::print(&args, Cli::command()),
    };
    outcome.map_or_else(
        |error| {
            remark(format_args!("error: {error}"));
            slips::tip(&Cli::command(), &words).into_iter().for_each(|tip| remark(format_args!("tip: {tip}")));
            ExitCode::from(error.exit_status())
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Prints a result. Unlike `println!`, it does not panic when the reader has gone, as `head` does.
fn say(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(crate::files::write_failed("standard output".as_ref(), error))
        }
        _ => Ok(()),
    }
}

/// Prints a note or an error, apart from the results.
fn remark(text: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}

/// Prints what the user should know, though nothing is wrong.
fn note(text: impl std::fmt::Display) {
    remark(format_args!("note: {text}"));
}

/// Says where a finished file is, and where the file that it replaced has gone.
fn announce(what: impl std::fmt::Display, path: &std::path::Path, earlier: Option<std::path::PathBuf>) -> Result<()> {
    if let Some(earlier) = earlier {
        note(format_args!("what was there before is kept as {}", earlier.display()));
    }
    say(format_args!("{what}: {}", std::path::absolute(path).as_deref().unwrap_or(path).display()))
}
