//! A file that is not as thigmo wrote it is refused, in words.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use thigmo::AgentId;
use thigmo::internal::{Change, MODEL_VERSION, Point, TerrainId, Timeline};

use super::file::{pack, rewrite, unpacked};
use super::story::{paint, set_params, yard};
use crate::support::{Random, refuses, scratch, seeds, succeeds, thigmo};

fn small_saved_run(folder: &Path) -> PathBuf {
    let (path, mut timeline) = (folder.join("run.thigmo"), Timeline::new(&yard(8, 3)));
    let changes = [paint((5, 5), (6, 6), TerrainId::WALL), set_params(&[]), Change::MoveAnimal(AgentId(1), Point::ONE)];
    for change in changes {
        timeline.seek(timeline.time_s() + 0.4);
        timeline.change(change).unwrap();
    }
    timeline.seek(2.0);
    assert!(timeline.save(1.0, &path, |_| true).unwrap());
    path
}

fn assert_refused(path: &Path, words: &str) {
    let message = Timeline::open(path).err().unwrap_or_else(|| panic!("it opened, in spite of: {words}")).to_string();
    assert!(message.contains("run.thigmo") && message.contains(words), "{message}");
}

#[test]
fn a_file_cut_short_or_with_a_bit_flipped_is_refused() {
    let (folder, mut random) = (scratch(), Random(1));
    let path = small_saved_run(folder.path());
    let (whole, text) = (fs::read(&path).unwrap(), unpacked(&path));
    for length in (0..whole.len()).step_by(61).chain(whole.len() - 12..whole.len()) {
        fs::write(&path, &whole[..length]).unwrap();
        assert_refused(&path, "damaged");
    }
    for _ in seeds(200) {
        let mut bytes = whole.clone();
        bytes[random.below(whole.len())] ^= 1 << random.below(8);
        fs::write(&path, bytes).unwrap();
        // A few bits, such as gzip's date, mean nothing.
        assert!(Timeline::open(&path).is_err() || unpacked(&path) == text);
    }
}

#[test]
fn an_edited_newer_oversized_or_foreign_file_is_refused() {
    let folder = scratch();
    let path = small_saved_run(folder.path());
    pack(&path, &unpacked(&path).replace("Female", "Male"));
    assert_refused(&path, "altered");
    for (field, value) in [("format", 2), ("model", MODEL_VERSION + 1)] {
        rewrite(&small_saved_run(folder.path()), |lines| lines[0][field] = json!(value));
        assert_refused(&path, "update thigmo");
    }
    fs::File::options().write(true).open(&path).unwrap().set_len(2 << 30).unwrap();
    assert_refused(&path, "larger than the limit");
    yard(2, 1).save(&path).unwrap();
    assert_refused(&path, "not a saved run");
    fs::remove_file(&path).unwrap();
    assert_refused(&path, "cannot read");
}

#[test]
fn an_impossible_run_is_refused_though_its_checksum_is_true() {
    let folder = scratch();
    for (line, pointer, value, words) in [
        (1, "/at_s", json!(1e9), "outside the run"),
        (1, "/standing", json!(9), "missing"),
        (1, "/changes/0/0", json!(1_900_000), "out of order"),
        (1, "/census/last_id", json!(u32::MAX), "misnumbered"),
        (1, "/samples", json!(u64::MAX), "damaged"),
        (2, "/3/0/5", json!(999), "out of range"),
        (-1, "/mice/0/id", json!(0), "misnumbered"),
        (-1, "/mice/1/id", json!(1), "misnumbered"),
        (-1, "/mice/0/path/knots", json!([]), "not on the map"),
    ] {
        let path = small_saved_run(folder.path());
        rewrite(&path, |lines| {
            let line = i64::rem_euclid(line, lines.len() as i64) as usize;
            *lines[line].pointer_mut(pointer).unwrap() = value;
        });
        assert_refused(&path, words);
    }
}

/// Goes down the tree at random, and spoils what it finds there.
fn mutate(value: &mut Value, random: &mut Random) {
    let mut parts: Vec<&mut Value> = match value {
        Value::Array(items) if random.below(12) > 0 => items.iter_mut().collect(),
        Value::Object(fields) if random.below(30) > 0 => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() {
        return mutate(parts.swap_remove(random.below(parts.len())), random);
    }
    *value = match value.take() {
        Value::Number(number) if number.is_f64() => {
            json!(random.pick(&[0.0, -1.0, 1e-300, 0.3, 7.5, 1e9, 1e300, -1e300]))
        }
        Value::Number(_) => json!(random.pick(&[0, 1, 2, 200, -1, 70_000, i32::MAX.into(), u32::MAX.into(), i64::MAX])),
        Value::Array(mut items) if items.len() > 1 => {
            items.swap_remove(random.below(items.len()));
            Value::Array(items)
        }
        Value::Bool(yes) => json!(!yes),
        _ => [json!(null), json!([]), json!("Male"), json!(3)][random.below(4)].take(),
    };
}

#[test]
fn no_mutation_of_a_saved_run_panics_or_hangs() {
    let folder = scratch();
    let path = small_saved_run(folder.path());
    let (whole, mut outcomes) = (fs::read(&path).unwrap(), [0, 0]);
    for seed in seeds(500) {
        let mut random = Random(seed);
        fs::write(&path, &whole).unwrap();
        rewrite(&path, |lines| {
            lines[0]["model"] = json!(MODEL_VERSION - u32::from(random.below(3) == 0));
            let (last, any) = (lines.len() - 1, random.below(lines.len()));
            let line = &mut lines[random.pick(&[1, 1, any, last])];
            // Most of a snapshot is its mice.
            let deep = line.get("mice").is_some() && random.below(5) > 0;
            mutate(if deep { &mut line["mice"] } else { line }, &mut random);
        });
        let opened = Timeline::open(&path);
        outcomes[usize::from(opened.is_ok())] += 1;
        let Ok(mut timeline) = opened.map(|opened| opened.timeline) else { continue };
        for t_s in [2.0, 3.0, 0.5] {
            timeline.seek(t_s);
            timeline.each_path(None, |_, knots| assert!(knots.count() > 0));
            timeline.animals_at(t_s).iter().for_each(|animal| _ = timeline.inspect(animal.id, t_s));
        }
        timeline.change(Change::RemoveAnimal(AgentId(2))).unwrap_or_default();
        timeline.tick();
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_bad_checkpoint_is_refused_and_harms_no_result() {
    let folder = scratch();
    let (here, resume) = (folder.path(), "run --resume --for 4s --out out");
    succeeds(here, "run enclosure --for 2s --checkpoint 1s --out out");
    let [checkpoint, tracks] = ["checkpoint.gz", "tracks.csv"].map(|name| here.join("out").join(name));
    let [whole, rows] = [&checkpoint, &tracks].map(|path| fs::read(path).unwrap());
    fs::write(&checkpoint, &whole[..whole.len() / 2]).unwrap();
    assert!(refuses(here, resume).contains("checkpoint.gz: the file is damaged"));
    fs::write(&checkpoint, &whole).unwrap();
    rewrite(&checkpoint, |lines| lines[0]["model"] = json!(MODEL_VERSION - 1));
    assert!(refuses(here, resume).contains("an earlier model"));
    assert_eq!(fs::read(&tracks).unwrap(), rows);
    fs::write(&checkpoint, &whole).unwrap();
    fs::write(&tracks, String::from_utf8_lossy(&rows).replace(',', ";")).unwrap();
    assert!(refuses(here, resume).contains("tracks.csv: this is missing, or has changed"));
    for seed in seeds(40) {
        fs::write(&checkpoint, &whole).and_then(|()| fs::write(&tracks, &rows)).unwrap();
        rewrite(&checkpoint, |lines| mutate(&mut lines[1], &mut Random(seed)));
        let output = thigmo(here, resume);
        assert!(matches!(output.status.code(), Some(0 | 2)), "seed {seed}: {output:?}");
    }
}
