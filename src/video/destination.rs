//! Where an export goes: the format that a path asks for, and whether it can be written.

use std::path::{Path, PathBuf};

use super::encode::frames;
use crate::error::{Error, Result};
use crate::files::Draft;
pub(super) use crate::files::unwritable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Mp4,
    Gif,
    /// A folder of numbered PNG files.
    Frames,
    Png,
    Svg,
}

impl Format {
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        match path.extension().filter(|_| !names_folder).map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            None => Ok(Self::Frames),
            Some("mp4") => Ok(Self::Mp4),
            Some("gif") => Ok(Self::Gif),
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some(other) => Err(Error::input(format!(
                "cannot write a .{other} file; end the name with .mp4, .gif, .png or .svg, or with / for a folder of frames"
            ))
            .in_file(path)),
        }
    }

    pub(crate) fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}

/// An export that has been written.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    pub path: PathBuf,
    pub frames: u64,
    /// The new name of what was at `path` before.
    pub earlier: Option<PathBuf>,
    /// What remakes it. There is none for a run that cannot be replayed from its start.
    pub sidecar: Option<PathBuf>,
}

/// Refuses a path of an unknown format, or one that cannot be written.
pub fn check_path(path: &Path) -> Result<()> {
    match Format::of(path)? {
        Format::Frames => frames::check_folder(path)?,
        _ if path.exists() && !path.is_file() => {
            return Err(Error::input("this is a folder or a device; give a file name").in_file(path));
        }
        _ => drop(Draft::begin(path)?),
    }
    let sidecar = super::sidecar::path_beside(path);
    // A name can be short enough for the video, and too long for its sidecar.
    match sidecar.try_exists() {
        Err(error) => Err(unwritable(path, &error)),
        Ok(_) => Draft::begin(&sidecar).map(drop),
    }
}

/// Temporary files go here, since the system's own folder for them may be small, or held in memory.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
