//! `thigmo record`

use std::path::PathBuf;

use clap::ValueEnum;

use super::filming::{parse_size, write};
use super::progress::{Progress, stopped};
use super::setup::Setup;
use crate::error::{Error, Result, suggest};
use crate::level::Level;
use crate::map::Point;
use crate::scene::{Overlay, Overlays};
use crate::sim::{AgentId, EventKind};
use crate::timeline::Timeline;
use crate::units::{parse_duration, parse_number, stopwatch_text};
use crate::video::{Camera, Format, Recipe, Run, Search, check_path, find_story};

const GIF_FPS: u32 = 20;
const GIF_SIZE: [u32; 2] = [800, 500];
const STILL_SIZE: [u32; 2] = [1920, 1200];
const FIGURE_SIZE: [u32; 2] = [1800, 1400];

const EXAMPLES: &str = "\
Examples:
  thigmo record house --for 30s --out demo.mp4
  # Find a mating, and film it from the first sighting
  thigmo record enclosure --around mating --out mating.mp4
  # An hour in 30 s, with a heat map
  thigmo record house --for 1h --speed 120 --overlay heat --out night.mp4
  # Two presets side by side
  thigmo record enclosure --compare paper --out presets.mp4
  # A figure to edit
  thigmo record house --from 1min --out house.svg";

// Here --fps is the video's own.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("frame_rate", |flag| flag.visible_alias(None)))]
pub(super) struct Args {
    /// A video (.mp4, .gif), a still (.png, .svg), or a folder for PNG frames
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The simulated time at which to start
    #[arg(long = "from", value_name = "TIME", default_value = "0s", value_parser = parse_duration, allow_hyphen_values = true)]
    from_s: f64,
    /// How much simulated time to show [default: 30s, or the whole story with --around]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    for_s: Option<f64>,
    /// Simulated seconds in each second of video
    #[arg(long, value_name = "X", default_value = "1", value_parser = parse_speed, allow_hyphen_values = true)]
    speed: f64,
    /// Frames a second [default: 30, or 20 for a GIF]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    fps: Option<u32>,
    /// In pixels, like 1920x1080 or 1080p [default: 1280x720; 800x500 for a GIF; larger for a still]
    #[arg(long, value_name = "WxH", value_parser = parse_size, allow_hyphen_values = true)]
    size: Option<[u32; 2]>,
    /// Keeps the camera on the mouse with this number; with --around, it says whose event to find
    #[arg(long, value_name = "ID")]
    follow: Option<u32>,
    /// The part of the map to show, in metres: its bottom-left corner, width and height. With --follow, only W counts
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_view, allow_hyphen_values = true)]
    view: Option<[f64; 4]>,
    /// What to draw on the map: trails, discs, headings, heat, grid, labels, zones, scent, risk, arrivals, or none
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "trails")]
    overlay: Vec<String>,
    /// Goes above the map, and on a card over the opening frames
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leaves out the line that tells of events
    #[arg(long)]
    no_captions: bool,
    /// Films the first such event after --from, such as mating; as a still, it gives a figure of four panels
    #[arg(long, value_name = "EVENT", value_parser = parse_event, conflicts_with_all = ["compare", "panels_s"])]
    around: Option<EventKind>,
    /// How long to look for that event
    #[arg(long = "within", value_name = "TIME", default_value = "12h", value_parser = parse_duration, requires = "around")]
    within_s: f64,
    /// Makes a still with a lettered panel for each of these times
    #[arg(long = "panels", value_name = "TIME,...", value_delimiter = ',', value_parser = parse_duration)]
    panels_s: Vec<f64>,
    /// Shows a variant beside the run: a preset, NAME=VALUE, or a level. Given twice, it shows the two variants
    #[arg(long, value_name = "VARIANT")]
    compare: Vec<String>,
    /// With --tracks: shows the real animals on the same floor as the simulated ones, not in a panel beside them
    #[arg(long, requires = "tracks")]
    together: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    real: super::replay::ReplayFlags,
}

pub(super) fn record(args: &Args) -> Result<()> {
    let (format, level) = (Format::of(&args.out)?, args.setup.level()?);
    let recipe = args.recipe(format, &level)?;
    recipe.check(format)?;
    check_path(&args.out)?;
    if let Some(reading) = args.real.reading(&level)? {
        if args.around.is_some() || !args.compare.is_empty() || args.follow.is_some() && !args.together {
            return Err(Error::input(
                "`--tracks` does not go with --around or --compare, nor with --follow unless --together",
            ));
        }
        return super::replay::record(&reading.tracks, &level, args.together, recipe, &args.out);
    }
    let Some(kind) = args.around else {
        return write(super::compare::runs(&args.compare, &level, &args.setup)?, &recipe, &args.out);
    };

    let search = Search { kind, of: args.follow.map(AgentId), within_s: args.within_s };
    let (mut timeline, progress) = (Timeline::new(&level), Progress::begin("Searching"));
    let (mut story, event_s) =
        find_story(&mut timeline, &search, &recipe, |share| progress.go_on(share))?.ok_or_else(stopped)?;
    drop(progress);
    super::note(format_args!("the {} is at {}", kind.name(), stopwatch_text(event_s)));
    if let Some(for_s) = args.for_s {
        // The event keeps its place, as a share of the video's length.
        story.from_s = (event_s - (event_s - story.from_s) * for_s / story.for_s).max(0.0);
        story.for_s = for_s;
    }
    if args.view.is_some() {
        story.camera = recipe.camera;
    }
    write(vec![Run { heading: String::new(), timeline }], &story, &args.out)
}

impl Args {
    fn recipe(&self, format: Format, level: &Level) -> Result<Recipe> {
        if !format.is_still() && !self.panels_s.is_empty() {
            return Err(Error::input("`--panels` makes a still; end the name after --out with .png or .svg"));
        }
        let usual = Recipe::default();
        let [width, height] = match format {
            Format::Gif => GIF_SIZE,
            Format::Png | Format::Svg
                if self.around.is_some() || self.panels_s.len() > 2 && self.compare.is_empty() =>
            {
                FIGURE_SIZE
            }
            Format::Png | Format::Svg => STILL_SIZE,
            Format::Mp4 | Format::Frames => usual.size,
        };
        let side_by_side =
            (!self.compare.is_empty() || self.real.is_given() && !self.together) && self.panels_s.len() < 2;
        let camera = match (self.follow.map(AgentId), self.view) {
            (Some(id), Some([_, _, width_m, _])) => Camera::Follow { id, width_m },
            (Some(id), None) => Camera::close_up(id, level),
            (None, Some([x, y, w, h])) => Camera::View { corner: Point::new(x, y), size_m: Point::new(w, h) },
            (None, None) => Camera::Whole,
        };
        Ok(Recipe {
            from_s: self.from_s,
            for_s: self.for_s.unwrap_or(usual.for_s),
            speed: self.speed,
            fps: self.fps.unwrap_or(if format == Format::Gif { GIF_FPS } else { usual.fps }),
            size: self.size.unwrap_or([if side_by_side { width * 3 / 2 } else { width }, height]),
            camera,
            overlays: parse_overlays(&self.overlay)?,
            title: self.title.clone().filter(|title| !title.trim().is_empty()),
            captions: !self.no_captions,
            panels_s: self.panels_s.clone(),
            ..usual
        })
    }
}

fn parse_speed(text: &str) -> Result<f64> {
    parse_number(text.trim_end_matches(['x', '×']))
        .ok_or_else(|| Error::input("a speed is a number, like 0.5 for slow motion or 10 for a time-lapse"))
}

fn parse_view(text: &str) -> Result<[f64; 4]> {
    let numbers: Option<Vec<f64>> = text.split(',').map(parse_number).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| Error::input("a view is four numbers of metres, like 0,0,2.5,1.5"))
}

fn parse_event(name: &str) -> Result<EventKind> {
    let known = EventKind::ALL.map(EventKind::name);
    let unknown = || Error::input(format!("there is no event `{name}`; {}", suggest(name, known)));
    EventKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(unknown)
}

fn parse_overlays(names: &[String]) -> Result<Overlays> {
    let known: Vec<_> = Overlay::value_variants().iter().filter_map(Overlay::to_possible_value).collect();
    let parse = |name: &str| {
        let known = known.iter().map(|value| value.get_name()).chain(["none"]);
        Overlay::from_str(name, true)
            .map_err(|_| Error::input(format!("there is no overlay `{name}`; {}", suggest(name, known))))
    };
    names.iter().map(|name| name.trim()).filter(|name| !name.eq_ignore_ascii_case("none")).map(parse).collect()
}
