//! Damaged files give a level or a message, never a panic.

use rand::RngExt;
use rand_pcg::Pcg64;
use thigmo::Level;
use thigmo::internal::{import, survey};

use super::{Folder, dice, features, grids, options, pictures};

const ROUNDS: usize = 400;
const SPLINTERS: [&str; 16] =
    ["\n", " ", ",", ";", "\"", "-", "0", "1e308", "1e-308", "nan", "99999999999", "é", "\0", "[]", "#", "\t"];

fn damaged(sample: &[u8], dice: &mut Pcg64) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..dice.random_range(1..5) {
        let start = dice.random_range(0..=bytes.len());
        let end = (start + dice.random_range(0..6)).min(bytes.len());
        match dice.random_range(0..12) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..start, bytes[start / 2..start].to_vec())),
            3..6 => bytes[start..end].fill_with(|| dice.random()),
            6 => bytes[start..end].fill(255),
            _ => drop(bytes.splice(start..end, SPLINTERS[dice.random_range(0..SPLINTERS.len())].bytes())),
        }
    }
    bytes
}

/// Damages the file called `name`, and imports `opened`.
fn fuzz(folder: &Folder, name: &str, sample: &[u8], opened: &str, flags: &[&str]) {
    let (mut dice, mut refusals) = (dice(5), 0);
    for round in 0..ROUNDS {
        let (bytes, options) = (damaged(sample, &mut dice), options(flags[round % flags.len()]));
        std::fs::write(folder.path(name), &bytes).unwrap();
        let outcome = std::panic::catch_unwind(|| {
            _ = survey(&folder.path(opened), &options);
            import(&folder.path(opened), &options)
        });
        match outcome.unwrap_or_else(|_| panic!("{name} panics on b\"{}\"", bytes.escape_ascii())) {
            Ok((level, _)) => assert_eq!(Level::from_ron(&level.to_ron()), Ok(level), "{}", bytes.escape_ascii()),
            Err(_) => refusals += 1,
        }
    }
    assert!((1..ROUNDS).contains(&refusals), "{name}: the damage is too light or too heavy to test anything");
}

#[test]
fn no_damaged_grid_panics() {
    for (name, text) in grids::samples() {
        fuzz(&Folder::new(), name, text.as_bytes(), name, &["--terrain 7=wall", "--no-walls --pad-rows --doors"]);
    }
}

#[test]
fn no_damaged_picture_panics() {
    for (name, bytes) in pictures::samples() {
        fuzz(&Folder::new(), name, &bytes, name, &["--cell 1", "--width 9 --cell 1 --terrain #000000=wall"]);
    }
}

#[test]
fn no_damaged_gis_file_panics() {
    let prj = features::web_mercator_prj();
    let folder = Folder::with("f.prj", &prj);
    let [_, (_, shapes)] = features::samples();
    for (name, bytes) in features::samples() {
        fuzz(&folder, name, &bytes, name, &["--cell 20", "--cell 20 --solid --doors"]);
    }
    fuzz(&folder.and("f.shp", shapes), "f.prj", prj.as_bytes(), "f.shp", &["--cell 20"]);
}
