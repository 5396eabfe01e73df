//! The formats in which tracks can be written: CSV, compressed CSV and Parquet.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use flate2::bufread::MultiGzDecoder;
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde::{Deserialize, Serialize};

use super::folder::{Folder, TRACKS, TRACKS_GZ, TRACKS_PARQUET};
use crate::error::{Error, Result, suggest};
use crate::files::{Draft, write_failed};

const ROWS_IN_A_GROUP: usize = 250_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TrackFormat {
    #[default]
    Csv,
    Gzip,
    Parquet,
}

impl TrackFormat {
    const ALL: [Self; 3] = [Self::Csv, Self::Gzip, Self::Parquet];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Gzip => "csv.gz",
            Self::Parquet => "parquet",
        }
    }

    /// The file that takes the rows as the run goes on. Parquet cannot be taken up from a checkpoint, so it is made last.
    pub(super) fn streamed_file(self) -> &'static str {
        if self == Self::Csv { TRACKS } else { TRACKS_GZ }
    }

    /// Makes the file that was asked for. The streamed one stays beside it if the run `may_be_resumed`.
    pub(super) fn finish(self, folder: &Folder, may_be_resumed: bool) -> Result<()> {
        let (streamed, path) = (folder.draft(TRACKS_GZ), folder.draft(TRACKS_PARQUET));
        if self != Self::Parquet || !streamed.exists() {
            return Ok(());
        }
        let mut draft = Draft::begin(&path)?;
        write_parquet(&streamed, &mut draft).map_err(|error| write_failed(&path, error))?;
        draft.finish()?;
        if may_be_resumed { Ok(()) } else { fs::remove_file(&streamed).map_err(|error| write_failed(&streamed, error)) }
    }
}

impl FromStr for TrackFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let way_out = suggest(name, Self::ALL.map(Self::name));
        let format = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name.trim()));
        format.ok_or_else(|| Error::input(format!("there is no format `{name}` for tracks; {way_out}")))
    }
}

enum Column {
    Whole(Vec<i64>),
    Real(Vec<f64>),
    Text(Vec<ByteArray>),
}

impl Column {
    /// A quantity's heading ends in its unit.
    fn headed(name: &str) -> Self {
        match name.rsplit('_').next() {
            Some("id") => Self::Whole(Vec::new()),
            Some("s" | "m" | "deg" | "x" | "y") => Self::Real(Vec::new()),
            _ => Self::Text(Vec::new()),
        }
    }

    fn declaration(name: &str) -> String {
        match Self::headed(name) {
            Self::Whole(_) => format!("required int64 {name};"),
            Self::Real(_) => format!("required double {name};"),
            Self::Text(_) => format!("required binary {name} (STRING);"),
        }
    }
}

fn write_parquet(streamed: &Path, file: &mut Draft) -> Result<(), Box<dyn std::error::Error>> {
    let mut table = csv::Reader::from_reader(MultiGzDecoder::new(BufReader::new(File::open(streamed)?)));
    let names = table.headers()?.clone();
    let schema = format!("message tracks {{ {} }}", String::from_iter(names.iter().map(Column::declaration)));
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer = SerializedFileWriter::new(file, Arc::new(parse_message_type(&schema)?), Arc::new(properties))?;
    let mut row = csv::StringRecord::new();
    while !table.is_done() {
        let (mut columns, mut rows) = (Vec::from_iter(names.iter().map(Column::headed)), 0);
        while rows < ROWS_IN_A_GROUP && table.read_record(&mut row)? {
            rows += 1;
            for (column, cell) in columns.iter_mut().zip(&row) {
                match column {
                    Column::Whole(values) => values.push(cell.parse()?),
                    Column::Real(values) => values.push(cell.parse()?),
                    Column::Text(values) => values.push(cell.into()),
                }
            }
        }
        let mut group = writer.next_row_group()?;
        for column in columns {
            let mut chunk = group.next_column()?.ok_or("a column is not in the schema")?;
            match column {
                Column::Whole(values) => chunk.typed::<Int64Type>().write_batch(&values, None, None)?,
                Column::Real(values) => chunk.typed::<DoubleType>().write_batch(&values, None, None)?,
                Column::Text(values) => chunk.typed::<ByteArrayType>().write_batch(&values, None, None)?,
            };
            chunk.close()?;
        }
        group.close()?;
    }
    writer.close()?;
    Ok(())
}
