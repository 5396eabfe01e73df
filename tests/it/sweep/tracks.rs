//! Tracks as compressed CSV and as Parquet.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;

use crate::support::{refuses, scratch, succeeds, table};

const RUN: &str = "run open-field --mice 8 --sample 0.02s";

fn unpacked(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::MultiGzDecoder::new(File::open(file).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn assert_same_rows(parquet: &Path, csv: &Path) {
    let (found, wanted) = (Vec::from_iter(SerializedFileReader::try_from(parquet).unwrap()), table(csv));
    let header = fs::read_to_string(csv).unwrap().lines().next().unwrap().to_owned();
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.into_iter().map(Result::unwrap).zip(&wanted) {
        assert!(found.get_column_iter().map(|(name, _)| name).eq(header.split(',')));
        for (name, field) in found.get_column_iter() {
            match field {
                Field::Double(number) => assert_eq!(*number, wanted.number(name)),
                Field::Long(number) => assert_eq!(number.to_string(), wanted.text(name)),
                Field::Str(word) => assert!(word == wanted.text(name) && word.parse::<f64>().is_err(), "{name}"),
                other => panic!("{name} is {other:?}"),
            }
        }
    }
}

#[test]
fn every_format_holds_the_same_tracks() {
    let folder = scratch();
    let here = folder.path();
    for format in ["csv", "csv.gz", "parquet"] {
        succeeds(here, &format!("{RUN} --for 1min --tracks {format} --out {format}"));
        let names =
            fs::read_dir(here.join(format)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        assert_eq!(Vec::from_iter(names.filter(|name| name.starts_with("tracks"))), [format!("tracks.{format}")]);
    }
    let plain = fs::read(here.join("csv/tracks.csv")).unwrap();
    assert!(plain.len() > 1 << 20 && unpacked(&here.join("csv.gz/tracks.csv.gz")) == plain);
    assert!(fs::read(here.join("csv.gz/tracks.csv.gz")).unwrap().len() < plain.len() / 2);
    assert_same_rows(&here.join("parquet/tracks.parquet"), &here.join("csv/tracks.csv"));
    assert!(refuses(here, &format!("{RUN} --tracks xlsx --out x")).contains("parquet"));
}

#[test]
fn packed_tracks_can_be_resumed() {
    let folder = scratch();
    let here = folder.path();
    succeeds(here, &format!("{RUN} --for 9s --out whole"));
    for format in ["csv.gz", "parquet"] {
        succeeds(here, &format!("{RUN} --for 4.05s --checkpoint 2s --tracks {format} --out {format}"));
        assert!(refuses(here, &format!("run --resume --tracks csv --out {format}")).contains(format));
        succeeds(here, &format!("run --resume --for 9s --out {format}"));
        assert!(unpacked(&here.join(format).join("tracks.csv.gz")) == fs::read(here.join("whole/tracks.csv")).unwrap());
    }
    assert_same_rows(&here.join("parquet/tracks.parquet"), &here.join("whole/tracks.csv"));
}
