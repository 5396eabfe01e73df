//! `thigmo record`

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::progress::Progress;
use super::setup::Setup;
use crate::error::{Error, Result, suggest};
use crate::files::numbered;
use crate::level::params::Param;
use crate::level::{Level, Preset};
use crate::map::Point;
use crate::scene::{Overlay, Overlays};
use crate::sim::{AgentId, EventKind};
use crate::timeline::Timeline;
use crate::units::{parse_duration, parse_number, stopwatch_text, trimmed};
use crate::video::{Camera, Format, Recipe, Run, Search, check_path, export_runs, find_story};

const DEMO: &str = "thigmo-demo.mp4";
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
    let Some(kind) = args.around else { return write(args.runs(&level)?, &recipe, &args.out) };

    let search = Search { kind, of: args.follow.map(AgentId), within_s: args.within_s };
    let (mut timeline, progress) = (Timeline::new(&level), Progress::begin("Searching"));
    let (mut story, event_s) =
        find_story(&mut timeline, &search, &recipe, |share| progress.go_on(share))?.ok_or_else(stopped)?;
    drop(progress);
    super::remark(format_args!("note: the {} is at {}", kind.name(), stopwatch_text(event_s)));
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

/// Records the level with the usual settings, to a new file, and says where that is.
pub(super) fn demo(level: &Level) -> Result<()> {
    let [here, elsewhere] = [PathBuf::new(), std::env::temp_dir()]
        .map(|folder| folder.join(DEMO))
        .map(|path| if path.exists() { numbered(&path, "-") } else { path });
    let path = if check_path(&here).is_ok() { here } else { elsewhere };
    write(vec![run(String::new(), level)], &Recipe::default(), &path)
}

/// Exports with a progress bar, and says what was written.
pub(super) fn write(runs: Vec<Run>, recipe: &Recipe, path: &Path) -> Result<()> {
    let (format, progress) = (Format::of(path)?, Progress::begin("Recording"));
    let finished = export_runs(runs, recipe, path, |share| progress.go_on(share))?.ok_or_else(stopped)?;
    drop(progress);
    let [width, height] = recipe.size.map(|side| if format == Format::Mp4 { side.next_multiple_of(2) } else { side });
    if [width, height] != recipe.size {
        super::remark(format_args!("note: an MP4 needs even sides, so this one is {width}x{height}"));
    }

    let length_s = trimmed(finished.frames as f64 / f64::from(recipe.fps), 2);
    let what = match format {
        Format::Png | Format::Svg => format!("Picture ({width}x{height})"),
        _ => format!("Video ({length_s} s, {width}x{height}, frames: {})", finished.frames),
    };
    super::announce(what, &finished.path, finished.earlier)
}

fn stopped() -> Error {
    Error::other("stopped at your request; nothing was written")
}

/// With no budget for snapshots, memory stays the same however long the video.
pub(super) fn run(heading: String, level: &Level) -> Run {
    Run { heading, timeline: Timeline::with_budget(level, 0) }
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

    fn runs(&self, level: &Level) -> Result<Vec<Run>> {
        let variants: Vec<Variant> = self.compare.iter().map(|text| Variant::parse(text)).collect::<Result<_>>()?;
        let levels = match &variants[..] {
            [] => return Ok(vec![run(String::new(), level)]),
            [other] => [level.clone(), other.of(level, &self.setup)?],
            [one, other] => [one.of(level, &self.setup)?, other.of(level, &self.setup)?],
            _ => return Err(Error::input("`--compare` shows two runs; give it once or twice")),
        };
        if levels[0] == levels[1] {
            return Err(Error::input("`--compare` would show the same run twice; name something that differs"));
        }
        // Each heading gives that side's value of whatever either variant changes.
        let heading = |level: &Level| {
            let mut parts: Vec<String> = variants.iter().map(|variant| variant.value_in(level)).collect();
            parts.dedup();
            parts.join(", ")
        };
        Ok(levels.iter().map(|level| run(heading(level), level)).collect())
    }
}

/// How one side of a comparison differs from the run that the other flags describe.
enum Variant {
    Preset(Preset),
    Seed(u64),
    Mice(usize),
    Parameter(&'static Param, String),
    Level(PathBuf),
}

impl Variant {
    fn parse(text: &str) -> Result<Self> {
        let not_whole = |_| Error::input(format!("`--compare {text}` needs a whole number after the `=`"));
        Ok(match text.split_once('=').filter(|_| !Path::new(text).is_file()) {
            Some(("preset", name)) => Self::Preset(name.parse()?),
            Some(("seed", seed)) => Self::Seed(seed.parse().map_err(not_whole)?),
            Some(("mice", count)) => Self::Mice(count.parse().map_err(not_whole)?),
            Some((name, value)) => Self::Parameter(Param::named(name)?, value.into()),
            None => text.parse().map_or_else(|_| Self::Level(text.into()), Self::Preset),
        })
    }

    fn of(&self, level: &Level, setup: &Setup) -> Result<Level> {
        let mut level = level.clone();
        match self {
            Self::Preset(preset) => level.set_preset(*preset),
            Self::Seed(seed) => level.set_seed(*seed),
            Self::Mice(count) => level.set_mice(*count)?,
            Self::Parameter(parameter, value) => level.set(parameter.name, value)?,
            Self::Level(source) => {
                let mut setup = setup.clone();
                setup.source = source.clone();
                level = setup.level()?;
            }
        }
        Ok(level)
    }

    fn value_in(&self, level: &Level) -> String {
        match self {
            Self::Preset(_) => format!("{} preset", level.preset.name()),
            Self::Seed(_) => format!("seed {}", level.seed),
            Self::Mice(_) => format!("mice = {}", level.mice()),
            Self::Parameter(parameter, _) => {
                format!("{} = {}", parameter.name, parameter.text((parameter.get)(&level.params)))
            }
            Self::Level(_) => level.name.clone(),
        }
    }
}

fn parse_speed(text: &str) -> Result<f64> {
    parse_number(text.trim_end_matches(['x', '×']))
        .ok_or_else(|| Error::input("a speed is a number, like 0.5 for slow motion or 10 for a time-lapse"))
}

pub(super) fn parse_size(text: &str) -> Result<[u32; 2]> {
    let side = |digits: &str| digits.trim().parse::<u32>().ok();
    let size = match text.strip_suffix('p').and_then(side) {
        Some(height) => Some(((height.saturating_mul(8).div_ceil(9)) * 2, height)),
        None => text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height))),
    };
    size.map(Into::into).ok_or_else(|| Error::input("write a size like 1280x720 or 1080p"))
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
