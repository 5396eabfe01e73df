//! Runs of weeks: resumed, sampled sparsely, starved and overrun.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::{DAY_S, Run, farm, summary};
use crate::support::{refuses, succeeds, table, thigmo};

/// All but the checkpoint and the time taken.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut files = BTreeMap::from_iter(
        paths.map(|it| (it.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(it).unwrap())),
    );
    files.remove("checkpoint.gz");
    let mut summary = summary(folder);
    summary["wall_time_s"].take();
    files.insert("summary.json".into(), summary.to_string().into());
    files
}

fn assert_same(found: &Path, wanted: &Path) {
    let [found, wanted] = [found, wanted].map(files);
    assert!(found.keys().eq(wanted.keys()));
    found.iter().for_each(|(name, bytes)| assert!(*bytes == wanted[name], "{name} differs"));
}

fn remarks(folder: &Path, arguments: &str, status: i32) -> String {
    let output = thigmo(folder, arguments);
    let remarks = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{remarks}");
    remarks
}

#[test]
fn every_file_of_a_resumed_run_is_that_of_the_whole_run() {
    let folder = farm();
    let (here, run) = (folder.path(), "run farm.ron --sample 5h --contact-bin 7d");
    succeeds(here, &format!("{run} --for 45d --out whole"));
    // The first stop is in the middle of a step, on a night when traps are set.
    succeeds(here, &format!("{run} --for 268.5h --checkpoint 4d --out parts"));
    succeeds(here, "run --resume --for 30d --out parts");
    succeeds(here, "run --resume --for 45d --out parts");
    assert_same(&here.join("parts"), &here.join("whole"));
    assert_eq!(files(&here.join("whole")).len(), 19);
    assert!(refuses(here, "run --resume --contact-bin 1h --out parts").contains("--contact-bin 7d"));
}

#[test]
fn a_population_past_the_limit_stops_the_run_which_can_then_go_on() {
    let folder = farm();
    let (here, run) = (folder.path(), "run farm.ron --sample none --for 30d");
    assert!(remarks(here, &format!("{run} --max-mice 18 --out parts"), 1).contains("passed 18"));
    let stopped = summary(&here.join("parts"));
    assert!(stopped["complete"] == false && stopped["counts"]["mice"].as_u64().unwrap() > 18);
    succeeds(here, "run --resume --out parts");
    succeeds(here, &format!("{run} --out whole"));
    assert_same(&here.join("parts"), &here.join("whole"));
}

#[test]
fn mice_with_no_food_are_warned_of_and_die_out() {
    let folder = farm();
    let said = remarks(folder.path(), "run dead-end --dt 1h --for 8d --out out", 0);
    assert!(said.contains("there is no food") && said.contains("died out on day"), "{said}");
    let out = folder.path().join("out");
    let lives = table(out.join("pedigree.csv"));
    let last_s = lives.iter().map(|life| life.number("end_s")).fold(0.0, f64::max);
    assert!(lives.iter().all(|life| life.text("fate") == "starvation") && last_s > DAY_S);
    assert_eq!(summary(&out)["counts"]["extinct_s"], last_s);
    for file in ["genotypes.gen", "captures.csv", "traps.csv", "occasions.csv", "buildings.csv", "risk_human.asc"] {
        assert!(!out.join(file).exists(), "{file}");
    }
    assert_eq!(remarks(folder.path(), "run dead-end --dt 1h --for 2d --set food_g_d=0 --out fed", 0), "");
}

#[test]
fn a_long_run_is_sampled_sparsely_unless_told_otherwise() {
    let folder = farm();
    // It stops at once, for there are too many mice.
    for (flags, sample_s) in
        [("--for 1h", 0.2), ("--for 1d", 60.0), ("--for 730d", 21_600.0), ("--for 9d --sample 2s", 2.0)]
    {
        let said = remarks(folder.path(), &format!("run village {flags} --max-mice 1 --out out"), 1);
        assert_eq!(summary(&folder.path().join("out"))["sample_s"], sample_s);
        assert_eq!(said.contains("tracks are sampled"), sample_s > 2.0, "{said}");
        assert_eq!(said.contains("--dt 1h"), !flags.contains(" 1"), "{said}");
    }
}

#[test]
fn everyone_in_the_village_has_a_way_to_go() {
    for name in ["village", "granary"] {
        assert_eq!(thigmo::internal::warnings(&thigmo::Level::open(name).unwrap()), []);
    }
    let run = Run::of("village --dt 1h --for 1d --sample 1h");
    let tracks = run.table("tracks.csv");
    for (species, count) in [("person", 40), ("cat", 4), ("vehicle", 2)] {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for row in tracks.iter().filter(|row| row.text("species") == species) {
            places.entry(row.text("id")).or_default().push(row.place());
        }
        let travels =
            |places: &&Vec<[f64; 2]>| places.iter().any(|[x, y]| (x - places[0][0]).hypot(y - places[0][1]) > 5.0);
        assert_eq!(places.values().filter(travels).count(), count, "{species}");
    }
}

#[test]
fn a_stop_behind_a_hole_and_a_vehicle_with_no_road_are_warned_of() {
    let shut = super::FARM.replace("###..#####..###", "###..##########").replace("Cat(at", "Vehicle(at");
    let labels = |text: &str| {
        Vec::from_iter(thigmo::internal::warnings(&thigmo::Level::from_ron(text).unwrap()).iter().map(|it| it.label))
    };
    assert_eq!((labels(super::FARM), labels(&shut)), (vec!["sealed"], vec!["sealed", "no road", "no way"]));
}
