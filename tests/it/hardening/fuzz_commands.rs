//! Fuzzing what only the program reads. It runs with 1 GB of memory, and must succeed or refuse in words.

use std::fs;
use std::path::Path;

use super::fuzzer::fuzz;
use super::{FIT, LEVEL, PLAN, desk, files_in, folder_with, message, thigmo_capped};
use crate::support::{scratch, succeeds};
use crate::timeline::file::{seal, unpacked};

const ROUNDS: u64 = 40;
/// Does the first run of a sweep, and briefly.
const ONE_RUN: &str = "--for 0.2s --shard 1/100000 --threads 1";

fn accepts(folder: &Path, arguments: &str) -> bool {
    let output = thigmo_capped(folder, arguments);
    _ = fs::remove_dir_all(folder.join("out"));
    let is_refused = output.status.code() == Some(2) && message(&output).contains("error: ");
    assert!(output.status.success() || is_refused, "{}: {}", output.status, message(&output));
    !is_refused
}

fn fuzz_file(folder: &Path, name: &str, sample: &str, arguments: &str) {
    fuzz(name, sample.as_bytes(), ROUNDS, |bytes| {
        fs::write(folder.join(name), bytes).unwrap();
        accepts(folder, arguments)
    });
    fs::write(folder.join(name), sample).unwrap();
}

#[test]
fn a_damaged_fit_or_species_is_refused_or_runs() {
    let (folder, species) = (scratch(), include_str!("../../../assets/species/black_rat.ron"));
    let values = &FIT[FIT.find("Parameters(").unwrap()..];
    fuzz_file(folder.path(), "fit.ron", values, "run open-field --params fit.ron --for 2s --out out");
    fuzz_file(folder.path(), "species.ron", species, "run open-field --species species.ron --dt 1h --for 2h --out out");
}

#[test]
fn a_damaged_plan_or_list_of_values_is_refused_or_runs() {
    let folder = folder_with(&[("level.ron", LEVEL)]);
    fuzz_file(folder.path(), "plan.ron", PLAN, &format!("sweep plan.ron --mice 2 {ONE_RUN} --out out"));
    let sample = "--vary=pause_s=1s..1minby20s --vary=smell_m=0.5,2 --vary=search_m=0.1..10log --hypercube=2";
    fuzz("--vary", sample.as_bytes(), ROUNDS, |bytes| {
        let flags = String::from_utf8_lossy(bytes).replace('\0', "");
        accepts(folder.path(), &format!("sweep open-field --seeds 1 {ONE_RUN} --out out {flags}"))
    });
}

#[test]
fn a_damaged_scenario_is_refused_or_navigated() {
    let folder = folder_with(&[("a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n")]);
    let tasks = "version 1\n0\ta.map\t4\t3\t0\t0\t3\t2\t4.4\n1\ta.map\t4\t3\t1\t2\t2\t0\t5\n";
    fuzz_file(folder.path(), "a.scen", tasks, "navigate a.scen --navigator shortest --out out");
}

#[test]
fn damaged_answers_or_a_damaged_key_are_refused_or_scored() {
    let key = "test,clip,truth,source,from_s\nt1a,1,real,f1,10.5\nt1a,2,simulated,\"lab preset, seed 3\",10.5\n";
    let answers = "test,clip,answer,confidence,comment\nt1a,1,real,4,\"jerky, fast\"\nt1a,2,real,,\"\"\n";
    let folder = folder_with(&[("key.csv", key)]);
    for (name, sample) in [("answers.csv", answers), ("key.csv", key)] {
        fuzz_file(folder.path(), name, sample, "blind --score answers.csv --key key.csv");
    }
}

#[test]
fn a_damaged_sidecar_is_refused_or_remade() {
    let folder = desk();
    let (here, flags) = (folder.path(), "--tracks short.csv --together --panels 0.2s,0.6s --follow 1 --title Two");
    fs::write(here.join("short.csv"), super::mouse(1)).unwrap();
    succeeds(here, &format!("record open-field {flags} --overlay trails,heat,zones --size 160x120 --out a.png"));
    let path = here.join("a.png.thigmo.json");
    let mut sample: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    // Levels have a test of their own, and this one's parameters would draw most of the damage.
    sample["runs"][0]["script"] = serde_json::json!({
        "level": "Level(cell_m: 0.2, map: [\"..\", \"..\"], things: [Mice(count: 2)])",
        "changes": [[100_000, {"Level": {"Paint": [[[1, 1], 1]]}}], [300_000, {"MoveAnimal": [1, [0.1, 0.1]]}]],
    });
    fuzz("a sidecar", format!("{sample:#}").as_bytes(), ROUNDS, |bytes| {
        fs::write(&path, bytes).unwrap();
        // A picture of a much later time, or of a throng, is within the limits, and only slow.
        let sidecar: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        let is_late = |t_s: &serde_json::Value| t_s.as_f64().is_some_and(|t_s| (400.0..4e9).contains(&t_s));
        let is_slow = sidecar["recipe"]["panels_s"].as_array().is_some_and(|times_s| times_s.iter().any(is_late));
        is_slow
            || String::from_utf8_lossy(bytes).contains("count: 65536")
            || accepts(here, "remake a.png --out out/b.png")
    });
}

#[test]
fn a_damaged_checkpoint_with_cats_and_traps_is_refused_or_resumed() {
    let folder = folder_with(&[("level.ron", LEVEL)]);
    let (here, out) = (folder.path(), folder.path().join("out"));
    succeeds(here, "run level.ron --for 4s --checkpoint 4s --sample 2s --out out");
    let (files, text) = (files_in(&out), unpacked(&out.join("checkpoint.gz")));
    fuzz("a checkpoint", &text.as_bytes()[..text.rfind("{\"crc32\"").unwrap()], ROUNDS, |bytes| {
        restore(&files);
        seal(&out.join("checkpoint.gz"), &String::from_utf8_lossy(bytes));
        accepts(here, "run --resume --for 6s --out out")
    });
}

#[test]
fn a_sweep_goes_on_from_a_damaged_folder_or_refuses_it() {
    let folder = scratch();
    let (here, out) = (folder.path(), folder.path().join("out"));
    succeeds(here, "sweep open-field --vary speed_m_s=0.1,0.3 --seeds 1 --for 0.2s --out out");
    let (files, summary) = (files_in(&out), out.join("runs/2/summary.json"));
    fuzz("a sweep's summary", &files[&summary], ROUNDS, |bytes| {
        restore(&files);
        fs::write(&summary, bytes).unwrap();
        let output = thigmo_capped(here, "sweep --merge --out out");
        assert!(output.status.success() || message(&output).contains("missing runs: 2;"), "{}", message(&output));
        assert!(crate::support::table(out.join("results.csv"))[0].text("status") == "done");
        output.status.success()
    });
    let plan = out.join("plan/plan.ron");
    fuzz("a sweep's plan", &files[&plan], ROUNDS, |bytes| {
        restore(&files);
        fs::write(&plan, bytes).unwrap();
        accepts(here, "sweep --for 0.2s --shard 1/100000 --out out")
    });
}

fn restore(files: &std::collections::BTreeMap<std::path::PathBuf, Vec<u8>>) {
    for (path, bytes) in files {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
}
