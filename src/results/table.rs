//! A CSV file written row by row, which can be taken up again from any point that was noted.

use std::fmt::Arguments;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use flate2::{CrcReader, CrcWriter};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::files::write_failed;

const BYTES_PACKED_AT_ONCE: usize = 1 << 20;

/// The start of a table, up to the end of some row.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Extent {
    bytes: u64,
    crc32: u32,
}

impl Extent {
    fn is_start_of(self, path: &Path) -> bool {
        let read = |file: File| {
            let mut start = CrcReader::new(file.take(self.bytes));
            io::copy(&mut start, &mut io::sink()).map(|bytes| Self { bytes, crc32: start.crc().sum() })
        };
        path.is_file() && File::open(path).and_then(read).is_ok_and(|found| found == self)
    }
}

pub(super) struct Table {
    file: BufWriter<CrcWriter<File>>,
    path: PathBuf,
    /// For a `.gz` file, the rows that are yet to be compressed.
    unpacked: Option<Vec<u8>>,
}

impl Table {
    fn over(path: &Path, file: io::Result<File>) -> Result<Self> {
        let file = CrcWriter::new(file.map_err(|error| write_failed(path, error))?);
        let unpacked = path.extension().is_some_and(|ending| ending == "gz").then(Vec::new);
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), path: path.into(), unpacked })
    }

    pub(super) fn begin(path: &Path, header: &str) -> Result<Self> {
        let mut table = Self::over(path, File::create(path))?;
        table.row(format_args!("{header}")).map(|()| table)
    }

    /// Goes on from `extent` of the table at `path` or, failing that, of a copy of the one at `published`.
    pub(super) fn resume(path: &Path, published: &Path, extent: Extent) -> Result<Self> {
        let Some(source) = [path, published].into_iter().find(|source| extent.is_start_of(source)) else {
            let cause =
                "this is missing, or has changed since the checkpoint; put it back, or run again without `--resume`";
            return Err(Error::input(cause).in_file(published));
        };
        // Writing the same bytes over themselves works out the checksum, and harms nothing if it is cut short.
        let mut table = Self::over(path, fs::OpenOptions::new().write(true).create(true).truncate(false).open(path))?;
        let copied = File::open(source).and_then(|source| io::copy(&mut source.take(extent.bytes), &mut table.file));
        copied
            .and_then(|_| table.file.flush())
            .and_then(|()| table.file.get_ref().get_ref().set_len(extent.bytes))
            .map_err(|error| write_failed(path, error))?;
        Ok(table)
    }

    /// Any text of the user's in it must come from `text_field`.
    pub(super) fn row(&mut self, row: Arguments) -> Result<()> {
        let written = match &mut self.unpacked {
            None => writeln!(self.file, "{row}"),
            Some(rows) if rows.len() < BYTES_PACKED_AT_ONCE => writeln!(rows, "{row}"),
            Some(rows) => pack(rows, &mut self.file).and_then(|()| writeln!(rows, "{row}")),
        };
        written.map_err(|error| write_failed(&self.path, error))
    }

    /// Puts every row so far safely on the disk.
    pub(super) fn secure(&mut self) -> Result<Extent> {
        let packed = self.unpacked.iter_mut().try_for_each(|rows| pack(rows, &mut self.file));
        let bytes = packed.and_then(|()| self.file.flush()).and_then(|()| {
            let mut file = self.file.get_ref().get_ref();
            file.sync_all().and_then(|()| file.stream_position())
        });
        let bytes = bytes.map_err(|error| write_failed(&self.path, error))?;
        Ok(Extent { bytes, crc32: self.file.get_ref().crc().sum() })
    }
}

/// Empties `rows` into one gzip member. Members laid end to end read as one file, which can so be cut between any two.
fn pack(rows: &mut Vec<u8>, file: &mut impl Write) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut member = GzEncoder::new(file, flate2::Compression::new(3));
    member.write_all(&std::mem::take(rows))?;
    member.finish().map(drop)
}
