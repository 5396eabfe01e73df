//! A looping GIF. Each frame holds only the pixels that changed, which keeps it small enough for a web page.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gif::{DisposalMethod, Frame, Repeat};
use tiny_skia::Pixmap;

use super::palette::{Palette, UNCHANGED};
use super::{Encoder, Spool};
use crate::error::Result;
use crate::files::write_failed;

/// Where a GIF's table of colours starts.
const TABLE_AT: u64 = 13;

pub(super) struct Gif {
    path: PathBuf,
    spool: gif::Encoder<Spool>,
    palette: Palette,
    /// The palette's entry for each pixel of the last frame.
    shown: Vec<u8>,
    fps: u64,
    frames: u64,
}

impl Gif {
    pub(super) fn begin(path: &Path, [width, height]: [u32; 2], fps: u32) -> Result<Self> {
        let palette = Palette::new();
        let spool = gif::Encoder::new(super::spool(path)?, width as u16, height as u16, &palette.table())
            .and_then(|mut spool| spool.set_repeat(Repeat::Infinite).map(|()| spool))
            .map_err(|error| write_failed(path, error))?;
        let shown = vec![UNCHANGED; (width * height) as usize];
        Ok(Self { path: path.into(), spool, palette, shown, fps: fps.into(), frames: 0 })
    }
}

impl Encoder for Gif {
    fn add(&mut self, picture: &Pixmap) -> io::Result<()> {
        let (entries, width) = (self.palette.index(picture.data().as_chunks().0), picture.width() as usize);
        let changes: Vec<u8> = entries
            .iter()
            .zip(&self.shown)
            .map(|(&now, &before)| if now == before { UNCHANGED } else { now })
            .collect();
        let changed = changes.iter().enumerate().filter(|(_, entry)| **entry != UNCHANGED);
        let ([left, top], [right, bottom]) = changed
            .map(|(at, _)| ([at % width, at / width], [at % width, at / width]))
            .reduce(|(min, max), ([x, y], _)| ([min[0].min(x), min[1]], [max[0].max(x), y]))
            .unwrap_or_default();
        let rows = changes.chunks_exact(width).take(bottom + 1).skip(top);
        // Delays are whole hundredths of a second. Rounding each frame's end, not its length, keeps the total exact.
        let hundredths = |frames: u64| (100 * frames + self.fps / 2) / self.fps;
        let frame = Frame {
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: rows.flat_map(|row| &row[left..=right]).copied().collect(),
            ..Frame::default()
        };
        (self.shown, self.frames) = (entries, self.frames + 1);
        self.spool.write_frame(&frame).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> Result<Option<PathBuf>> {
        let Self { path, spool, palette, .. } = *self;
        let coloured = spool.into_inner().map_err(io::Error::other).and_then(|mut spool| {
            spool.seek(SeekFrom::Start(TABLE_AT))?;
            spool.write_all(&palette.table()).map(|()| spool)
        });
        super::unspool(&path, &[], coloured.map_err(|error| write_failed(&path, error))?)
    }
}
