//! Past each limit of `docs/limits.md` comes a refusal that names it, within 1 GB of memory.

use std::fs;

use super::{files_in, folder_with, gzip, message, thigmo_capped};
use crate::support::{refuses, scratch, succeeds, table, thigmo};

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, command: &str, words: &str) {
    let folder = folder_with(&[(name, bytes)]);
    let output = thigmo_capped(folder.path(), &command.replace("{}", name));
    let message = message(&output);
    assert!(output.status.code() == Some(2) && message.contains(words), "{words}: {}: {message:.600}", output.status);
    assert!(message.len() < 2000 && files_in(folder.path()).len() == 1, "{words}");
}

/// A few kilobytes for each megabyte of `unit`.
fn bomb(head: &str, unit: &str, megabytes: usize) -> Vec<u8> {
    [gzip(head.as_bytes()), gzip(unit.repeat((1 << 20) / unit.len()).as_bytes()).repeat(megabytes)].concat()
}

#[test]
fn a_level_that_asks_for_too_much_is_refused() {
    let things = |thing: &str, count: usize| format!("things: [{}]", thing.repeat(count));
    let polygon = format!("zones: [(name: \"a\", shape: Polygon(corners: [{}]))]", "(0, 0),".repeat(10_001));
    for (fields, words) in [
        (things("Mice(count: 1000001),", 2), "2000002 mice is past the limit of 2000000"),
        (things("Trap(at: (1, 1), grid: (columns: 100, rows: 100)),", 3000), "30000 traps is past the limit of 20000"),
        (things("Cat(at: (1, 1)),", 10_001), "cats, people and vehicles is past the limit of 10000"),
        (things("Nest(at: (1, 1)),", 100_001), "past the limit of 100000 entries"),
        (things("(", 100_000), "nested past the limit"),
        (polygon, "more `corners` than the limit of 10000"),
        (things(&format!("Mice(count: 2, species: \"{}\")", "a".repeat(1 << 20)), 1), "there is no species `aaa"),
    ] {
        assert_refused(
            "a.ron",
            format!("Level(cell_m: 1, map: [\"..\", \"..\"], {fields})"),
            "run {} --out out",
            words,
        );
    }
    let rows = format!("Level(cell_m: 1, map: [{}])", "\".\",".repeat(1_000_000));
    assert_refused("a.ron", rows, "run {} --out out", "past the limit of 100000 entries");
}

#[test]
fn a_map_that_is_too_large_or_claims_to_be_is_refused() {
    let import = "import {} --cell 1 --out a.ron";
    let chunk = |body: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(body);
        [&(body.len() as u32 - 4).to_be_bytes(), body, &crc.sum().to_be_bytes()].concat()
    };
    let png = |side: u32| {
        let header = [b"IHDR", &side.to_be_bytes()[..], &side.to_be_bytes(), &[16, 6, 0, 0, 0]].concat();
        [&b"\x89PNG\r\n\x1a\n"[..], &chunk(&header), &chunk(b"IDAT\x78\x9c\x03\0\0\0\0\x01"), &chunk(b"IEND")].concat()
    };
    assert_refused("a.png", png(60_000), import, "limit of 64 million");
    assert_refused("a.png", png(8000), import, "cannot be read");
    assert_refused("a.pgm", "P5\n9000 9000\n255\n", import, "limit of 64 million");
    assert_refused("a.asc", "ncols 9000\nnrows 9000\n", import, "limit of 64 million");
    assert_refused("a.map", "type octile\nheight 1\nwidth 100001\nmap\n", import, "100000 a side");
    assert_refused("a.txt", "0 1 ".repeat(2 << 20), import, "longer than the limit of 4 MB");
    let rows = format!("{}\n", "#.".repeat(5000)).repeat(201) + &"#\n".repeat(7000);
    assert_refused("a.txt", rows, import, "limit of 64 million");
    assert_refused("a.geojson", "{\"a\":".repeat(100_000), import, "recursion limit");
    let line = r#"{"type": "LineString", "coordinates": [[1000, 1000], [90000, 90000]]}"#;
    assert_refused("a.geojson", line, import, "limit of 64 million");
    assert_refused("a.geojson", line, "import {} --wall-thickness 200 --out a.ron", "up to 100 m");

    let folder = scratch();
    fs::File::create(folder.path().join("a.asc")).unwrap().set_len(5 << 30).unwrap();
    assert!(message(&thigmo_capped(folder.path(), "run a.asc --out out")).contains("limit of 256 MB"));
}

#[test]
fn a_line_that_crosses_its_map_many_times_needs_little_memory() {
    let points = Vec::from_iter((0..400).map(|nth| [1000 + nth % 2 * 300, 1000 + nth % 3 * 150]));
    let folder = folder_with(&[("a.geojson", format!(r#"{{"type": "LineString", "coordinates": {points:?}}}"#))]);
    // All its legs together cover 12 million cells, or 100 MB, on a map of 170,000.
    let output = super::thigmo_after(
        "ulimit -d 60000",
        folder.path(),
        "import a.geojson --cell 1 --line-width 100 --threads 1 --out a.ron",
    );
    assert!(output.status.success(), "{}", message(&output));
}

#[test]
fn tracks_that_are_too_many_or_unpack_to_too_much_are_refused() {
    let analyse = "analyse {} --fps 25 --out out";
    assert_refused("a.csv.gz", bomb("t,x,y\n", "0", 2000), analyse, "larger than the limit of 256 MB");
    assert_refused("a.csv.gz", bomb("t,x,y\n", ",", 250), analyse, "a row is longer than the limit of 1 MB");
    assert_refused("a.csv.gz", bomb("x,y\n", "0,0\n", 40), analyse, "limit of 10 million rows");
    assert_refused("a.csv", ",".repeat(3 << 20), "blind --score {} --key {}", "a row is longer than the limit");
    let animals = String::from_iter((0..=100_000).map(|id| format!("{id},0,0\n")));
    assert_refused("a.csv", format!("id,x,y\n{animals}"), analyse, "more animals than the limit of 100000");
    let row = |cells: &dyn Fn(u32) -> String| String::from_iter((0..1000).map(cells));
    let [ids, parts, coords] =
        [row(&|id| format!(",{id},{id}")), row(&|_| ",body,body".into()), row(&|_| ",x,y".into())];
    let herd = format!("individuals{ids}\nbodyparts{parts}\ncoords{coords}\n{}", "0\n".repeat(10_000));
    assert_refused("a.csv", herd, analyse, "limit of 10 million rows");
}

#[test]
fn a_saved_run_is_never_unpacked_beyond_the_size_that_it_states() {
    let header = "{\"thigmo\":\"saved run\",\"format\":1,\"model\":1,\"version\":\"0.1.0\"}\n";
    let mut bytes = gzip((header.to_owned() + &"0".repeat(1 << 20)).as_bytes());
    for (stated, words) in [(3_u32 << 30, "larger than the limit of 1 GB"), (2000, "cut short or corrupt")] {
        bytes.splice(bytes.len() - 4.., stated.to_le_bytes());
        assert_refused("a.thigmo", &bytes, "{}", words);
    }
}

#[test]
fn a_plan_or_scenario_with_too_many_runs_is_refused() {
    let plan = |fields: String| format!("Plan(format: 1, {fields})");
    let sweep = "sweep {} --out out";
    assert_refused("a.ron", plan(format!("levels: [{}]", "\"village\",".repeat(50_000))), sweep, "limit of 1000;");
    let grid = "levels: [\"maze\"], seeds: 11, vary: {\"smell_m\": \"0..9.9 by 0.1\", \"search_m\": \"1..100 by 1\"}";
    assert_refused("a.ron", plan(grid.into()), sweep, "110000 runs, past the limit of 100000");
    let tasks = "0\ta.map\t2\t2\t0\t0\t1\t1\t1\n".repeat(200_002);
    assert_refused("a.scen", tasks, "navigate {} --out out", "more tasks than the limit of 200000");
}

#[test]
fn a_run_of_a_sweep_that_outgrows_the_limit_keeps_its_results_until_it_is_done_again() {
    let folder = scratch();
    let (here, kept) = (folder.path(), folder.path().join("out/failed/1"));
    let output = thigmo(here, "sweep maze --mice 30 --seeds 1 --for 1s --max-mice 20 --out out");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(table(kept.join("pedigree.csv")).len(), 30);
    succeeds(here, "sweep --max-mice 40 --out out");
    assert!(!kept.exists());
    assert!(refuses(here, "sweep --max-mice 2000001 --out out").contains("--max-mice"));
}
