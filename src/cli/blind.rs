//! `thigmo blind`

use std::path::{Path, PathBuf};

use super::progress::{Progress, stopped};
use super::tracks::{self, TrackFlags};
use crate::blind::{self, KEY, PAGE, Plan};
use crate::error::{Error, Result};
use crate::level::{Level, Params, Preset};
use crate::units::parse_duration;

const EXAMPLES: &str = "\
Examples:
  # Make the page, given the floor's corners in pixels
  thigmo blind real/ --corners 292,688,901,660,871,73,285,81 --out test
  # Score what the expert sends back
  thigmo blind --score answers.csv --key test";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Tracks of real mice, each alone in the level: files, or folders of them
    #[arg(value_name = "TRACKS", required_unless_present = "score", conflicts_with = "score")]
    tracks: Vec<PathBuf>,
    /// The place that the animals were in: a built-in level or a .ron file [default: open-field]
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    /// The folder for blind.html, which the expert gets, and private/key.csv, which they must not
    #[arg(short, long, value_name = "DIR", required_unless_present = "score")]
    out: Option<PathBuf>,
    /// How many clips, half of them real
    #[arg(long, value_name = "N", default_value = "20", value_parser = parse_clips)]
    clips: usize,
    /// How long each clip is
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_clip_length)]
    clip_length: f64,
    /// Chooses the clips and their order; the same seed and tracks give the same test
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How the simulated mice behave. Any preset gets the sway and tracker noise of lab
    #[arg(long, value_name = "NAME", default_value = "lab")]
    preset: Preset,
    /// Takes parameters from a file that `thigmo fit` wrote, over the preset's
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Sets a parameter (see `thigmo params`); repeatable
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// Instead of making a test, scores the answers that were downloaded from its page
    #[arg(long, value_name = "ANSWERS")]
    score: Option<PathBuf>,
    /// With --score: the test's key, or its folder [default: that of --out, or the one that the answers are in]
    #[arg(long, value_name = "KEY", requires = "score")]
    key: Option<PathBuf>,
    #[command(flatten)]
    reading: TrackFlags,
}

pub(super) fn blind(args: &Args) -> Result<()> {
    if let Some(answers) = &args.score {
        return super::say(blind::score(answers, &args.key_file(answers)?)?);
    }
    let out = args.out.clone().unwrap_or_default();
    crate::files::check_folder(&out)?;
    let level = args.level()?;
    let real = args.reading.reading(&args.tracks, &level, None)?;
    real.remarks.iter().for_each(super::note);
    if real.tracks.iter().any(|track| track.exact) {
        super::note("some of these tracks come from a simulation, and the key will call them real");
    }
    let (plan, progress) = (Plan { pairs: args.clips / 2, clip_s: args.clip_length }, Progress::begin("Simulating"));
    let clips = blind::cut(&real, &level, &plan, &|share| progress.go_on(share))?;
    drop(progress);
    let clips = clips.ok_or_else(stopped)?;
    let earlier = blind::write(&clips, &level, &out)?;
    super::announce(
        format_args!("Send the expert only this page, of {} clips", clips.len()),
        &out.join(PAGE),
        earlier,
    )?;
    super::announce("Keep the key to yourself", &out.join(KEY), None)
}

impl Args {
    fn level(&self) -> Result<Level> {
        let mut level = tracks::level(self.level.as_deref(), &self.tracks)?;
        level.set_preset(self.preset);
        // Without them, a mouse that stood quite still would be known for a simulated one.
        let (lab, params) = (Params::of(Preset::Lab), &mut level.params);
        if params.sway_m == 0.0 && params.tracker_noise_m == 0.0 {
            (params.sway_m, params.tracker_noise_m) = (lab.sway_m, lab.tracker_noise_m);
        }
        self.params.iter().try_for_each(|file| level.set_from_file(file))?;
        self.seed.into_iter().for_each(|seed| level.set_seed(seed));
        super::setup::apply_settings(&self.settings, &mut level)?;
        Ok(level)
    }

    fn key_file(&self, answers: &Path) -> Result<PathBuf> {
        let beside = answers.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let place = self.key.as_deref().or(self.out.as_deref()).unwrap_or(beside);
        if !place.is_dir() {
            return Ok(place.into());
        }
        let missing =
            || Error::input(format!("there is no {KEY} in this folder; give the test's --key")).in_file(place);
        [KEY, "key.csv"].map(|name| place.join(name)).into_iter().find(|file| file.is_file()).ok_or_else(missing)
    }
}

fn parse_clips(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|clips| (2..=200).contains(clips) && clips % 2 == 0)
        .ok_or("give an even number from 2 to 200")
}

fn parse_clip_length(text: &str) -> Result<f64, &'static str> {
    parse_duration(text).ok().filter(|clip_s| (1.0..=300.0).contains(clip_s)).ok_or("give a time from 1s to 5min")
}
