//! `--tracks`: real animals replayed beside simulated ones, in the window or in a video.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::filming::{run, write};
use super::tracks::TrackFlags;
use crate::analysis::{Reading, Track};
use crate::error::Result;
use crate::level::Level;
use crate::scene::{MOST_REPLAYED, Replay};
use crate::video::Recipe;

// Beside these flags, --species is that of the simulated mice.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading tracks", mut_arg("track_species", |flag| flag.long("track-species")))]
pub(super) struct ReplayFlags {
    /// Replays the real animals in these files, or folders, beside the simulated ones
    #[arg(long, value_name = "TRACKS", num_args = 1..)]
    tracks: Vec<PathBuf>,
    #[command(flatten)]
    flags: TrackFlags,
}

impl ReplayFlags {
    pub(super) fn is_given(&self) -> bool {
        !self.tracks.is_empty()
    }

    /// Remarks are printed.
    pub(super) fn reading(&self, level: &Level) -> Result<Option<Reading>> {
        if !self.is_given() {
            return Ok(None);
        }
        let reading = self.flags.reading(&self.tracks, level, None)?;
        reading.remarks.iter().for_each(super::note);
        if reading.tracks.len() > MOST_REPLAYED {
            super::note(format_args!("only the first {MOST_REPLAYED} animals are replayed"));
        }
        Ok(Some(reading))
    }
}

/// Films the real animals on the left and the level's own on the right, or else all `together`.
pub(super) fn record(tracks: &[Track], level: &Level, together: bool, recipe: Recipe, out: &Path) -> Result<()> {
    let runs = if together {
        vec![run(String::new(), level)]
    } else {
        let kind = if tracks.iter().all(|track| track.exact) { "Replayed" } else { "Real" };
        let empty = Level { things: Vec::new(), ..level.clone() };
        vec![run(kind.into(), &empty), run(format!("Simulated: {} preset", level.preset.name()), level)]
    };
    write(runs, &Recipe { replay: Some(Arc::new(Replay::of(tracks))), ..recipe }, out)
}
