//! A folder of numbered PNG files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use tiny_skia::Pixmap;

use super::Encoder;
use crate::error::{Error, Result};
use crate::files::{numbered, write_failed};
use crate::video::destination::{folder_of, unwritable};

const PREFIX: &str = "frame-";

pub(super) struct Frames {
    path: PathBuf,
    draft: TempDir,
    count: u64,
}

/// A folder is set aside whole when it is replaced, so it must hold nothing but earlier frames.
pub(in crate::video) fn check_folder(path: &Path) -> Result<()> {
    let is_frame = |entry: io::Result<fs::DirEntry>| {
        entry.is_ok_and(|entry| {
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(".png"))
        })
    };
    if path.file_name().is_none() || path.exists() && !fs::read_dir(path).is_ok_and(|mut entries| entries.all(is_frame))
    {
        let cause =
            "this is in use; name a file that ends with .mp4, .gif, .png or .svg, or a new folder for PNG frames";
        return Err(Error::input(cause).in_file(path));
    }
    Ok(())
}

impl Frames {
    pub(super) fn begin(path: &Path) -> Result<Self> {
        let draft = tempfile::Builder::new().prefix(".thigmo-").suffix(".part").tempdir_in(folder_of(path));
        Ok(Self {
            path: path.components().collect(),
            draft: draft.map_err(|error| unwritable(path, &error))?,
            count: 0,
        })
    }
}

impl Encoder for Frames {
    fn add(&mut self, picture: &Pixmap) -> io::Result<()> {
        fs::write(self.draft.path().join(format!("{PREFIX}{:06}.png", self.count)), super::png(picture)?)?;
        self.count += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Option<PathBuf>> {
        let Self { path, draft, .. } = *self;
        // An empty folder is not worth keeping, and only an empty one can be removed in this way.
        let earlier = (path.exists() && fs::remove_dir(&path).is_err()).then(|| numbered(&path, "-earlier-"));
        earlier
            .iter()
            .try_for_each(|earlier| fs::rename(&path, earlier))
            .and_then(|()| fs::rename(draft.path(), &path))
            .map_err(|error| write_failed(&path, error))?;
        _ = draft.keep();
        Ok(earlier)
    }
}
