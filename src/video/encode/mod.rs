//! Pictures into files. Each encoder writes as it goes, and its file takes its name only when finished.

pub(super) mod frames;
mod gif;
mod h264;
mod mp4;
mod palette;

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::path::{Path, PathBuf};

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use tiny_skia::Pixmap;

use super::Format;
use super::destination::{folder_of, unwritable};
use crate::error::{Error, Result};
use crate::files::{Draft, write_failed};

pub(super) trait Encoder: Send {
    fn add(&mut self, picture: &Pixmap) -> io::Result<()>;

    /// Returns the new name of whatever had the file's name before.
    fn finish(self: Box<Self>) -> Result<Option<PathBuf>>;
}

pub(super) fn begin(format: Format, path: &Path, size: [u32; 2], fps: u32) -> Result<Box<dyn Encoder>> {
    Ok(match format {
        Format::Mp4 => Box::new(mp4::Mp4::begin(path, size, fps)?),
        Format::Gif => Box::new(gif::Gif::begin(path, size, fps)?),
        Format::Frames => Box::new(frames::Frames::begin(path)?),
        Format::Png | Format::Svg => {
            return Err(
                Error::input("this format holds one picture; end a video's name with .mp4 or .gif").in_file(path)
            );
        }
    })
}

pub(super) fn png(picture: &Pixmap) -> io::Result<Vec<u8>> {
    let rgb: Vec<u8> = picture.data().as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Up)
        .write_image(&rgb, picture.width(), picture.height(), image::ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// A file with no name, for frames that must follow a header which only the last of them settles.
type Spool = BufWriter<File>;

fn spool(beside: &Path) -> Result<Spool> {
    tempfile::tempfile_in(folder_of(beside)).map(BufWriter::new).map_err(|error| unwritable(beside, &error))
}

/// Writes `header` and then the spool to `path`. Until now nothing had a name, so even a crash has left nothing behind.
fn unspool(path: &Path, header: &[u8], spool: Spool) -> Result<Option<PathBuf>> {
    let mut draft = Draft::holding(path, header)?;
    let copied = spool.into_inner().map_err(io::IntoInnerError::into_error).and_then(|mut file| {
        file.rewind()?;
        io::copy(&mut file, &mut draft)
    });
    copied.map_err(|error| write_failed(path, error))?;
    draft.finish_keeping_earlier()
}
