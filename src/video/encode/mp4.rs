//! The MP4 container, for one H.264 track.
//!
//! The index goes before the frames, so that a player can start before it has the whole file. Frames therefore wait in
//! a spool on disk until the last is known, and memory holds only their lengths.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tiny_skia::Pixmap;

use super::h264::H264;
use super::{Encoder, Spool};
use crate::error::Result;
use crate::files::write_failed;

// Kinds of H.264 unit that belong in the index, and not among the frames.
const SEQUENCE_PARAMETERS: u8 = 7;
const PICTURE_PARAMETERS: u8 = 8;
/// The clock runs this many times faster than the frames.
const TICKS_A_FRAME: u32 = 512;
const ONE: u32 = 1 << 16;
const UNTURNED: [u32; 9] = [ONE, 0, 0, 0, ONE, 0, 0, 0, 1 << 30];

pub(super) struct Mp4 {
    path: PathBuf,
    spool: Spool,
    codec: H264,
    index: Index,
}

#[derive(Default)]
struct Index {
    size: [u32; 2],
    fps: u32,
    sequence_parameters: Vec<u8>,
    picture_parameters: Vec<u8>,
    frame_bytes: Vec<u32>,
    /// Counted from 1.
    key_frames: Vec<u32>,
}

impl Mp4 {
    pub(super) fn begin(path: &Path, size: [u32; 2], fps: u32) -> Result<Self> {
        let codec = H264::new(size, fps).map_err(|error| write_failed(path, error))?;
        let index = Index { size: codec.size.map(|side| side as u32), fps, ..Index::default() };
        Ok(Self { path: path.into(), spool: super::spool(path)?, codec, index })
    }
}

impl Encoder for Mp4 {
    fn add(&mut self, picture: &Pixmap) -> io::Result<()> {
        let (coded, mut bytes) = (self.codec.encode(picture)?, 0);
        for unit in coded.units {
            match unit.first().map(|header| header & 31) {
                Some(SEQUENCE_PARAMETERS) => self.index.sequence_parameters = unit,
                Some(PICTURE_PARAMETERS) => self.index.picture_parameters = unit,
                _ => {
                    self.spool.write_all(&(unit.len() as u32).to_be_bytes())?;
                    self.spool.write_all(&unit)?;
                    bytes += 4 + unit.len() as u32;
                }
            }
        }
        self.index.frame_bytes.push(bytes);
        if coded.is_key {
            self.index.key_frames.push(self.index.frame_bytes.len() as u32);
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Option<PathBuf>> {
        // The header says where the frames start, and its length does not depend on what it says.
        let header = self.index.header(self.index.header(0).len() as u64);
        super::unspool(&self.path, &header, self.spool)
    }
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn halves(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// What ISO 14496-12 calls a box.
fn atom(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&words(&[8 + body.len() as u32])[..], kind, &body].concat()
}

impl Index {
    /// All that comes before the first frame, which is at `start`.
    fn header(&self, start: u64) -> Vec<u8> {
        let all_bytes: u64 = self.frame_bytes.iter().copied().map(u64::from).sum();
        // With room to spare for the header, does every place in the file have a 32-bit address?
        let is_small = all_bytes < 1 << 31;
        let frames_head = if is_small {
            [&words(&[8 + all_bytes as u32])[..], b"mdat"].concat()
        } else {
            [&words(&[1])[..], b"mdat", &(16 + all_bytes).to_be_bytes()].concat()
        };
        let brands = atom(b"ftyp", &[b"isom", &words(&[512]), b"isomiso2avc1mp41"]);
        [brands, self.movie(self.tables(start, is_small)), frames_head].concat()
    }

    fn movie(&self, tables: Vec<u8>) -> Vec<u8> {
        let (ticks_a_second, ticks) = (self.fps * TICKS_A_FRAME, self.frame_bytes.len() as u32 * TICKS_A_FRAME);
        // Dates are left at zero, so that the same video is the same file.
        let clock = words(&[0, 0, 0, ticks_a_second, ticks]);
        let (unturned, [width, height]) = (words(&UNTURNED), self.size);
        let movie_head = atom(b"mvhd", &[&clock, &words(&[ONE, 1 << 24, 0, 0]), &unturned, &[0; 24], &words(&[2])]);
        let track_head = atom(
            b"tkhd",
            &[&words(&[3, 0, 0, 1, 0, ticks]), &[0; 16], &unturned, &words(&[width * ONE, height * ONE])],
        );
        let no_language = halves(&[0x55c4, 0]);
        let handler = atom(b"hdlr", &[&[0; 8], b"vide", &[0; 12], b"thigmo\0"]);
        let in_this_file = atom(b"dinf", &[&atom(b"dref", &[&words(&[0, 1]), &atom(b"url ", &[&words(&[1])])])]);
        let information = atom(b"minf", &[&atom(b"vmhd", &[&words(&[1, 0, 0])]), &in_this_file, &tables]);
        let media = atom(b"mdia", &[&atom(b"mdhd", &[&clock, &no_language]), &handler, &information]);
        atom(b"moov", &[&movie_head, &atom(b"trak", &[&track_head, &media])])
    }

    /// Each frame is a chunk of its own.
    fn tables(&self, start: u64, is_small: bool) -> Vec<u8> {
        let frames = self.frame_bytes.len() as u32;
        let (mut places, mut place) = (words(&[0, frames]), start);
        for &bytes in &self.frame_bytes {
            places.extend(&place.to_be_bytes()[if is_small { 4 } else { 0 }..]);
            place += u64::from(bytes);
        }
        let tables = [
            atom(b"stsd", &[&words(&[0, 1]), &self.description()]),
            atom(b"stts", &[&words(&[0, 1, frames, TICKS_A_FRAME])]),
            atom(b"stss", &[&words(&[0, self.key_frames.len() as u32]), &words(&self.key_frames)]),
            atom(b"stsc", &[&words(&[0, 1, 1, 1, 1])]),
            atom(b"stsz", &[&words(&[0, 0, frames]), &words(&self.frame_bytes)]),
            atom(if is_small { b"stco" } else { b"co64" }, &[&places]),
        ];
        atom(b"stbl", &[&tables.concat()])
    }

    fn description(&self) -> Vec<u8> {
        let (sequence, picture) = (&self.sequence_parameters, &self.picture_parameters);
        let counted = |unit: &[u8]| [&halves(&[unit.len() as u16]), unit].concat();
        let profile_and_level = sequence.get(1..4).unwrap_or_default();
        // Lengths take four bytes, and there is one set of each kind of parameters.
        let setup =
            atom(b"avcC", &[&[1], profile_and_level, &[0xff, 0xe1], &counted(sequence), &[1], &counted(picture)]);
        let bt_709 = atom(b"colr", &[b"nclx", &halves(&[1, 1, 1]), &[0]]);
        let square_pixels = atom(b"pasp", &[&words(&[1, 1])]);
        let (size, dots_an_inch) = (halves(&self.size.map(|side| side as u16)), words(&[72 * ONE, 72 * ONE, 0]));
        let (one_picture, depth) = (halves(&[1]), halves(&[24, 0xffff]));
        let head = [&words(&[0, 1])[..], &[0; 16], &size, &dots_an_inch, &one_picture, &[0; 32], &depth].concat();
        atom(b"avc1", &[&head, &setup, &bt_709, &square_pixels])
    }
}
