//! Writing a video or a picture, for any command that makes one.

use std::path::{Path, PathBuf};

use super::progress::{Progress, stopped};
use crate::error::{Error, Result};
use crate::files::numbered;
use crate::level::Level;
use crate::timeline::Timeline;
use crate::units::trimmed;
use crate::video::{Format, Recipe, Run, check_path, export_runs};

const DEMO: &str = "thigmo-demo.mp4";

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
        super::note(format_args!("an MP4 needs even sides, so this one is {width}x{height}"));
    }

    let length_s = trimmed(finished.frames as f64 / f64::from(recipe.fps), 2);
    let what = match format {
        Format::Png | Format::Svg => format!("Picture ({width}x{height})"),
        _ => format!("Video ({length_s} s, {width}x{height}, frames: {})", finished.frames),
    };
    super::announce(what, &finished.path, finished.earlier)
}

/// With no budget for snapshots, memory stays the same however long the video.
pub(super) fn run(heading: String, level: &Level) -> Run {
    Run { heading, timeline: Timeline::with_budget(level, 0) }
}

pub(super) fn parse_size(text: &str) -> Result<[u32; 2]> {
    let side = |digits: &str| digits.trim().parse::<u32>().ok();
    let size = match text.strip_suffix('p').and_then(side) {
        Some(height) => Some(((height.saturating_mul(8).div_ceil(9)) * 2, height)),
        None => text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height))),
    };
    size.map(Into::into).ok_or_else(|| Error::input("write a size like 1280x720 or 1080p"))
}
