//! The file beside each export, which holds all that is needed to make it again.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Finished, Recipe, Run};
use crate::error::{Error, Result};
use crate::files::{self, Draft, write_failed};
use crate::map::Point;
use crate::scene::View;
use crate::sim::MODEL_VERSION;
use crate::timeline::{Script, Timeline};

const ENDING: &str = ".thigmo.json";
const FORMAT: u64 = 1;
const MOST_RUNS: usize = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Sidecar {
    format: u64,
    /// Of the program that made the export.
    pub(crate) version: String,
    /// Of the model, which the first sidecars did not give.
    #[serde(default)]
    model: Option<u32>,
    pub(crate) recipe: Recipe,
    /// Where the map lies in each panel, if the camera stood still. For other programs to read.
    #[serde(default)]
    panels: Vec<Placement>,
    runs: Vec<Take>,
}

#[derive(Serialize, Deserialize)]
struct Take {
    heading: String,
    script: Script,
}

/// The place (x, y) is at `origin_px + (x, -y) * px_per_m`, from the picture's top-left corner.
#[derive(Serialize, Deserialize)]
struct Placement {
    origin_px: [f32; 2],
    px_per_m: f64,
    /// Left, top, width and height.
    area_px: [f32; 4],
}

impl Sidecar {
    /// Each run comes with its heading. `None` if one of them cannot be replayed.
    pub(super) fn new<'a>(runs: impl IntoIterator<Item = (&'a str, &'a Timeline)>, recipe: &Recipe) -> Option<Self> {
        let take =
            |(heading, timeline): (&str, &Timeline)| Some(Take { heading: heading.into(), script: timeline.script()? });
        let runs = runs.into_iter().map(take).collect::<Option<_>>()?;
        let version = env!("CARGO_PKG_VERSION").into();
        Some(Self {
            format: FORMAT,
            version,
            model: Some(MODEL_VERSION),
            recipe: recipe.clone(),
            panels: Vec::new(),
            runs,
        })
    }

    pub(super) fn seen_through(self, views: &[View]) -> Self {
        let placement = |view: &View| Placement {
            origin_px: view.pixel(Point::ZERO).to_array(),
            px_per_m: view.px_per_m,
            area_px: [view.corner.x, view.corner.y, view.size.x, view.size.y],
        };
        Self { panels: views.iter().map(placement).collect(), ..self }
    }

    /// The path of an export, from its own or its sidecar's.
    pub(crate) fn export_path(either: &Path) -> &Path {
        either.to_str().and_then(|text| text.strip_suffix(ENDING)).map_or(either, Path::new)
    }

    /// Reads the sidecar of an export, which itself may be gone.
    pub(crate) fn open(export: &Path) -> Result<Self> {
        let path = path_beside(export);
        if !path.exists() {
            let cause = "there is no such file; it is written beside each video, and a remake needs it";
            return Err(Error::input(cause).in_file(path));
        }
        Self::read(&files::decode_text(&files::read_bytes(&path)?)).map_err(|error| error.in_file(path))
    }

    fn read(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        let damaged = |error: serde_json::Error| Error::input(format!("this is not a sound sidecar: {error}"));
        if serde_json::from_str::<Head>(text).map_err(damaged)?.format > FORMAT {
            return Err(Error::input("a newer thigmo wrote this; update to remake it"));
        }
        let sidecar: Self = serde_json::from_str(text).map_err(damaged)?;
        if !(1..=MOST_RUNS).contains(&sidecar.runs.len()) {
            return Err(Error::input(format!("it holds {} runs; a video has one or two", sidecar.runs.len())));
        }
        Ok(sidecar)
    }

    /// Whether its mice are known to move here as they did when it was made.
    pub(crate) fn is_of_this_model(&self) -> bool {
        self.model.map_or(self.version == env!("CARGO_PKG_VERSION"), |model| model == MODEL_VERSION)
    }

    pub(crate) fn runs(&self) -> Vec<Run> {
        self.runs.iter().map(|take| Run { heading: take.heading.clone(), timeline: take.script.play() }).collect()
    }
}

pub(super) fn path_beside(export: &Path) -> PathBuf {
    let mut name = export.file_name().unwrap_or_default().to_owned();
    name.push(ENDING);
    export.with_file_name(name)
}

/// Puts an export in place by `finish`, and its sidecar beside it. An earlier export's sidecar goes where that goes.
pub(super) fn accompany(
    export: &Path,
    frames: u64,
    sidecar: Option<Sidecar>,
    finish: impl FnOnce() -> Result<Option<PathBuf>>,
) -> Result<Finished> {
    let path = path_beside(export);
    // It is written first, so that a full disk stops both while no file has been touched.
    let text = sidecar.map(|sidecar| serde_json::to_vec_pretty(&sidecar)).transpose();
    let draft =
        text.map_err(|error| write_failed(&path, error))?.map(|text| Draft::holding(&path, &text)).transpose()?;
    let earlier = finish()?;
    if path.exists() {
        let free = || (1..).map(|n| path_beside(&earlier_name(export, n))).find(|kept| !kept.exists());
        let kept = earlier.as_deref().map(path_beside).filter(|kept| !kept.exists()).or_else(free).unwrap_or_default();
        fs::rename(&path, &kept).map_err(|error| write_failed(&kept, error))?;
    }
    let sidecar = draft.map(|draft| draft.finish().map(|()| path)).transpose()?;
    Ok(Finished { path: export.into(), frames, earlier, sidecar })
}

/// For a sidecar whose export has been deleted.
fn earlier_name(export: &Path, n: usize) -> PathBuf {
    export.with_file_name(format!("earlier-{n}-{}", export.file_name().unwrap_or_default().to_string_lossy()))
}
