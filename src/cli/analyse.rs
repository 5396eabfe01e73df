//! `thigmo analyse`

use std::path::PathBuf;

use super::tracks::{self, MethodFlags, TrackFlags};
use crate::analysis::{Corners, Figures, Group, Track};
use crate::error::{Error, Result};
use crate::report::number;
use crate::report::statistics::Summary;
use crate::results::analysis::{Analysis, REPORT};

const EXAMPLES: &str = "\
Examples:
  # A run
  thigmo run open-field --preset lab --for 5min --out trial
  thigmo analyse trial --out figures
  # Real mice, given the floor's corners in pixels
  thigmo analyse real/ --corners 292,688,901,660,871,73,285,81 --out mine
  # A DeepLabCut file beside the run
  thigmo analyse dlc.csv --fps 25 --pixel-size 0.7mm --against trial --out both";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Track files, or folders of them: t,x,y tables, tracks.csv, DeepLabCut, EthoVision or ezTrack
    #[arg(value_name = "TRACKS", required = true)]
    tracks: Vec<PathBuf>,
    /// The place that the animals were in: a built-in level or a .ron file [default: a run's own, or open-field]
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    /// The folder for animals.csv, the distributions, the occupancy maps and report.html
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// A second group of tracks, to set beside the first with effect sizes
    #[arg(long, value_name = "TRACKS", num_args = 1..)]
    against: Vec<PathBuf>,
    /// The floor's corners for that group, if its camera stood elsewhere [default: the same as --corners]
    #[arg(long, value_name = "X,Y,...", requires = "against", allow_hyphen_values = true)]
    against_corners: Option<Corners>,
    /// What to call the groups, such as control,treated
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    names: Vec<String>,
    #[command(flatten)]
    reading: TrackFlags,
    #[command(flatten)]
    definitions: MethodFlags,
}

pub(super) fn analyse(args: &Args) -> Result<()> {
    crate::files::check_folder(&args.out)?;
    let level = tracks::level(args.level.as_deref(), &args.tracks)?;
    let (method, bands) = (args.definitions.method(), args.definitions.bands());
    let mut readings = vec![args.reading.reading(&args.tracks, &level, None)?];
    if !args.against.is_empty() {
        readings.push(args.reading.reading(&args.against, &level, args.against_corners.as_ref())?);
    }
    let names = args.names(&Vec::from_iter(readings.iter().map(|reading| &reading.tracks[..])))?;
    let (mut groups, mut remarks) = (Vec::new(), Vec::new());
    for (name, reading) in names.into_iter().zip(readings) {
        remarks.extend(reading.remarks);
        groups.push(Group::measure(name, &reading.tracks, &level, (method, bands), &mut remarks)?);
    }
    remarks.dedup();
    remarks.iter().for_each(super::note);
    let earlier = Analysis { level: &level, groups: &groups, method, bands, remarks: &remarks }.write(&args.out)?;
    summarise(&groups)?;
    super::announce("Report", &args.out.join(REPORT), earlier)
}

impl Args {
    fn names(&self, groups: &[&[Track]]) -> Result<Vec<&str>> {
        let kind = |tracks: &&[Track]| if tracks.iter().all(|track| track.exact) { "simulated" } else { "tracked" };
        let repeats = |names: &[&str]| names.len() == 2 && names[0] == names[1];
        if self.names.is_empty() {
            let kinds: Vec<&str> = groups.iter().map(kind).collect();
            return Ok(if repeats(&kinds) { vec!["first", "second"] } else { kinds });
        }
        let names: Vec<&str> = self.names.iter().map(|name| name.trim()).collect();
        if names.len() != groups.len() || names.contains(&"") || repeats(&names) {
            return Err(Error::input(
                "--names needs one name, or with --against two that differ, like control,treated",
            ));
        }
        Ok(names)
    }
}

fn summarise(groups: &[Group]) -> Result<()> {
    let line = |first: &str, cells: Vec<String>| {
        super::say(format_args!("{first:<20}{}", String::from_iter(cells.iter().map(|cell| format!("{cell:>20}")))))
    };
    let titles = groups.iter().map(|group| format!("{} (n = {})", group.name, group.animals.len()));
    line("mean (SD)", titles.chain((groups.len() == 2).then(|| "Hedges' g".into())).collect())?;
    Figures::ALL.iter().enumerate().try_for_each(|(index, figure)| {
        let summaries = Vec::from_iter(groups.iter().map(|group| Summary::of(group.column(index))));
        let effect = summaries.get(1).map(|other| number(summaries[0].effect_size(*other).value));
        let means = summaries.iter().map(|all| format!("{} ({})", number(all.mean), number(all.sd)));
        line(figure.column, means.chain(effect).collect())
    })
}
