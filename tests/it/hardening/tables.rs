//! Tables as other programs, and thigmo itself, may have saved them.

use std::fs;

use super::{folder_with, gzip, mouse};
use crate::support::{refuses, scratch, succeeds, table};

#[test]
fn parquet_tracks_are_measured_as_the_same_run_in_csv_is() {
    let folder = scratch();
    let here = folder.path();
    let figures = |source: &str| {
        succeeds(here, &format!("analyse {source} --out out"));
        fs::read_to_string(here.join("out/animals.csv")).unwrap().replace("parquet/", "csv/")
    };
    for format in ["csv", "parquet"] {
        succeeds(here, &format!("run dead-end --mice 3 --for 10s --tracks {format} --out {format}"));
    }
    let expected = figures("csv");
    assert_eq!(expected.lines().count(), 4);
    assert_eq!([figures("parquet"), figures("parquet/tracks.parquet")], [expected.clone(), expected]);

    let bytes = fs::read(here.join("parquet/tracks.parquet")).unwrap();
    fs::write(here.join("cut.parquet"), &bytes[..bytes.len() / 2]).unwrap();
    assert!(refuses(here, "analyse cut.parquet --out out").contains("cut.parquet: this Parquet file cannot be read"));
}

#[test]
fn a_folder_stands_for_its_packed_tracks_too() {
    let folder = folder_with(&[("a.csv", mouse(3).into_bytes()), ("b.CSV.gz", gzip(mouse(3).as_bytes()))]);
    succeeds(folder.path(), "analyse . --out out");
    assert_eq!(table(folder.path().join("out/animals.csv")).len(), 2);
}

#[test]
fn a_quote_that_is_never_closed_loses_no_rows_unseen() {
    let noted = |note: &str| mouse(9).replace('\n', ",\n").replacen(",\n3.1,", &format!(",{note}\n3.1,"), 1);
    let folder = folder_with(&[("open.csv", noted("\"rears")), ("closed.csv", noted("\"rears,\nthen runs\""))]);
    assert!(
        refuses(folder.path(), "analyse open.csv --out out").contains("open.csv:32: a `\"` in this row is not closed")
    );
    succeeds(folder.path(), "analyse closed.csv --out out");
    assert_eq!(table(folder.path().join("out/animals.csv"))[0].number("rows"), 91.0);
}

#[test]
fn a_frame_rate_counts_from_any_row_that_states_a_usable_one() {
    let rows =
        |first: &str, rest: &str| format!("fps,x,y\n{first},0.1,0.1\n{}", format!("{rest},0.1,0.1\n").repeat(10));
    let folder = folder_with(&[("late.csv", rows("", "5")), ("absurd.csv", rows("1e-320", "1e-320"))]);
    succeeds(folder.path(), "analyse late.csv --skip 0 --out out");
    assert_eq!(table(folder.path().join("out/animals.csv"))[0].number("duration_s"), 2.0);
    assert!(refuses(folder.path(), "analyse absurd.csv --out out").contains("--fps"));
}

#[test]
fn a_clock_time_that_is_negative_or_endless_is_refused() {
    for time in ["-0:01", "1e308:00"] {
        let folder = folder_with(&[("a.csv", format!("t,x,y\n{time},0.1,0.1\n0:02,0.1,0.1\n"))]);
        assert!(refuses(folder.path(), "analyse a.csv --out out").contains(&format!("a.csv:2: `{time}`")));
    }
}

#[test]
fn whole_numbers_may_have_a_point_in_answers_keys_and_scenarios() {
    let folder = folder_with(&[
        ("key.csv", "clip,truth\n1.0,real\n2.0,simulated\n"),
        ("answers.csv", "clip,answer\n1e0,real\n2.0,real\n"),
        ("a.map", "type octile\nheight 1\nwidth 4\nmap\n....\n"),
        ("a.scen", "version 1\n0.0,a.map,4.0,1.0,0.0,0.0,3.0,0.0,3.0\n"),
    ]);
    assert!(succeeds(folder.path(), "blind --score answers.csv").contains("(1 of 2)"));
    succeeds(folder.path(), "navigate a.scen --navigator shortest --out out");
    assert_eq!(table(folder.path().join("out/runs.csv"))[0].number("shortest_m"), 3.0);
}
