//! The wrapping of saved runs and checkpoints: gzip round lines of JSON, a header first and a checksum last.
//!
//! Gzip's own checksum finds damage. The one inside also finds a file that was unpacked, edited and packed again.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Take, Write};
use std::path::Path;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc, CrcWriter};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::files::{Draft, write_failed};
use crate::sim::MODEL_VERSION;

const MOST_HEADER_BYTES: u64 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    /// The newest layout that this program reads, and the one that it writes.
    pub(crate) format: u32,
    /// Unpacked.
    pub(crate) most_bytes: u64,
}

/// The first line, which keeps these fields in every format.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    thigmo: String,
    format: u32,
    pub(crate) model: u32,
    /// The release that wrote it.
    pub(crate) version: String,
}

/// The last line, for a file whose other lines have this checksum.
fn seal(crc: &Crc) -> String {
    format!("{{\"crc32\":\"{:08x}\"}}\n", crc.sum())
}

pub(crate) fn damaged(cause: impl Display) -> Error {
    Error::input(format!("the file is damaged: {cause}; use another copy of it"))
}

pub(crate) struct Writer<'a> {
    kind: Kind,
    path: &'a Path,
    packer: BufWriter<CrcWriter<GzEncoder<Draft>>>,
    line: Vec<u8>,
    bytes: u64,
}

impl<'a> Writer<'a> {
    pub(crate) fn begin(path: &'a Path, kind: Kind) -> Result<Self> {
        let packer = BufWriter::new(CrcWriter::new(GzEncoder::new(Draft::begin(path)?, Compression::new(2))));
        let mut writer = Self { kind, path, packer, line: Vec::new(), bytes: seal(&Crc::new()).len() as u64 };
        let (thigmo, version) = (kind.name.into(), env!("CARGO_PKG_VERSION").into());
        writer.line(&Header { thigmo, format: kind.format, model: MODEL_VERSION, version }).map(|()| writer)
    }

    pub(crate) fn line(&mut self, value: &impl Serialize) -> Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, value).map_err(|error| write_failed(self.path, error))?;
        self.line.push(b'\n');
        self.bytes += self.line.len() as u64;
        // A file that could not be opened again is worse than none.
        if self.bytes > self.kind.most_bytes {
            return Err(write_failed(self.path, format_args!("{}; use fewer mice", too_large(self.kind))));
        }
        self.packer.write_all(&self.line).map_err(|error| write_failed(self.path, error))
    }

    /// Gives the file its name.
    pub(crate) fn finish(self) -> Result<()> {
        let draft = self.packer.into_inner().map_err(|error| error.into_error()).and_then(|summed| {
            let (seal, mut packer) = (seal(summed.crc()), summed.into_inner());
            packer.write_all(seal.as_bytes()).and_then(|()| packer.finish())
        });
        draft.map_err(|error| write_failed(self.path, error))?.finish()
    }
}

fn too_large(kind: Kind) -> String {
    format!("it is larger than the limit of {} GB for a {}", kind.most_bytes >> 30, kind.name)
}

/// What gzip's last bytes state, so that a small file which unpacks to a huge one is never unpacked.
fn most_unpacked_bytes(path: &Path, kind: Kind) -> io::Result<u64> {
    /// The count starts again at 4 GB. No run of that size packs smaller than this.
    const LEAST_PACKED_BYTES: u64 = 64 << 20;
    let (mut file, mut count) = (File::open(path)?, [0; 4]);
    let packed_bytes = file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut count)?;
    let may_have_wrapped = packed_bytes > LEAST_PACKED_BYTES && kind.most_bytes > u32::MAX.into();
    Ok(if may_have_wrapped { kind.most_bytes } else { u32::from_le_bytes(count).into() })
}

/// A file that is whole, and no newer than this program, read a line at a time. Its errors do not name it.
pub(crate) struct Reader {
    pub(crate) header: Header,
    lines: BufReader<Take<GzDecoder<File>>>,
    line: String,
}

impl Reader {
    pub(crate) fn open(path: &Path, kind: Kind) -> Result<Self> {
        let unreadable = |error| Error::input(format!("cannot read it: {error}"));
        let foreign = || Error::input(format!("this is not a {} of thigmo's, or its start is damaged", kind.name));
        let oversized = || Error::input(format!("{}, so thigmo did not write it", too_large(kind)));
        // Opening a pipe would wait for a writer.
        let about = path.metadata().map_err(unreadable)?;
        if !about.is_file() {
            return Err(foreign());
        } else if about.len() > kind.most_bytes {
            return Err(oversized());
        }
        let unpack =
            |most_bytes| File::open(path).map(|file| GzDecoder::new(file).take(most_bytes)).map_err(unreadable);
        let mut first_line = Vec::new();
        _ = BufReader::new(unpack(MOST_HEADER_BYTES)?).read_until(b'\n', &mut first_line);
        let header = serde_json::from_slice(&first_line).ok().filter(|header: &Header| header.thigmo == kind.name);
        let header = header.filter(|header| header.format > 0).ok_or_else(foreign)?;
        if header.format > kind.format || header.model > MODEL_VERSION {
            let Header { format, model, version, .. } = &header;
            return Err(Error::input(format!(
                "a newer thigmo ({}) wrote this, in format {format} with model {model}; update thigmo to open it",
                version.escape_debug()
            )));
        }
        let most_bytes = most_unpacked_bytes(path, kind).map_err(unreadable)?;
        if most_bytes > kind.most_bytes {
            return Err(damaged(format_args!("it is cut short, or else {}", too_large(kind))));
        }
        let sealed_bytes = sealed_bytes(unpack(most_bytes + 1)?)?;
        let mut reader = Self { header, lines: BufReader::new(unpack(sealed_bytes)?), line: String::new() };
        reader.raw_line()?;
        Ok(reader)
    }

    pub(crate) fn line<T: DeserializeOwned>(&mut self) -> Result<T> {
        serde_json::from_str(self.raw_line()?).map_err(damaged)
    }

    pub(crate) fn raw_line(&mut self) -> Result<&str> {
        self.line.clear();
        self.lines.read_line(&mut self.line).map_err(damaged)?;
        self.line.strip_suffix('\n').ok_or_else(|| damaged("a part is missing"))
    }
}

/// How many bytes come before the last line, given that it holds their checksum. None of them is kept.
fn sealed_bytes(mut unpacker: Take<impl Read>) -> Result<u64> {
    let corrupt = || damaged("it is cut short or corrupt");
    let (seal_bytes, mut crc, mut rest, mut count) = (seal(&Crc::new()).len(), Crc::new(), Vec::new(), 0);
    while unpacker.by_ref().take(1 << 16).read_to_end(&mut rest).map_err(|_| corrupt())? > 0 {
        let sealed = rest.len().saturating_sub(seal_bytes);
        crc.update(rest.drain(..sealed).as_slice());
        count += sealed as u64;
    }
    if unpacker.limit() == 0 {
        return Err(corrupt());
    }
    (rest == seal(&crc).as_bytes()).then_some(count).ok_or_else(|| damaged("it was altered after it was written"))
}
