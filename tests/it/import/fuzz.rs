//! Damaged maps give a level that runs, or a message, never a panic.

use thigmo::internal::{import, survey};

use super::{Folder, features, grids, options, pictures};
use crate::hardening::fuzzer::{self, assert_usable};

/// Damages the file called `name`, and imports `opened` with each set of flags in turn.
fn fuzz(folder: &Folder, name: &str, sample: &[u8], opened: &str, flags: &[&str]) {
    let mut each_options = flags.iter().map(|flags| options(flags)).cycle();
    fuzzer::fuzz(name, sample, 300, |bytes| {
        let options = each_options.next().unwrap();
        std::fs::write(folder.path(name), bytes).unwrap();
        _ = survey(&folder.path(opened), &options);
        import(&folder.path(opened), &options).map(|(level, _)| assert_usable(&level)).is_ok()
    });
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
    let folder = folder.and("f.shp", &shapes);
    // The index of a file with one shape: the same header, then that shape's place and length.
    let index =
        [&shapes[..24], &54_u32.to_be_bytes(), &shapes[28..100], &50_u32.to_be_bytes(), &shapes[104..108]].concat();
    fuzz(&folder, "f.shx", &index, "f.shp", &["--cell 20"]);
    fuzz(&folder.and("f.shx", index), "f.prj", prj.as_bytes(), "f.shp", &["--cell 20"]);
}
