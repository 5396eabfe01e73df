//! `--out` loses nothing, whatever is there.

use std::fs;
use std::path::Path;

use super::{WRITERS, desk, files_in, message};
use crate::support::thigmo;

/// Every file under the folder is afterwards in its place or, with a note, in another.
fn assert_keeps_all(folder: &Path, command: &str) {
    let (before, output) = (files_in(folder), thigmo(folder, command));
    assert!(output.status.success(), "{command}: {}", message(&output));
    let now = files_in(folder);
    for (path, bytes) in before.iter().filter(|(path, bytes)| now.get(*path) != Some(bytes)) {
        assert!(now.values().any(|kept| kept == bytes), "{command}: {} is lost", path.display());
        assert!(message(&output).contains("is kept as"), "{command}: {} moved unannounced", path.display());
    }
}

#[test]
fn commands_that_share_a_folder_lose_none_of_each_others_results() {
    let folder = desk();
    WRITERS.iter().chain(WRITERS.iter().rev()).for_each(|command| assert_keeps_all(folder.path(), command));
}

#[test]
fn an_input_that_is_named_as_the_output_is_kept() {
    let folder = desk();
    fs::copy(folder.path().join("mouse.csv"), folder.path().join("animals.csv")).unwrap();
    for command in [
        "import level.ron --seed 2 --out level.ron",
        "run level.ron --for 1s --out .",
        "analyse animals.csv --level open-field --out .",
        "remake still.png --size 80x80 --out still.png",
        "export house --out plan.png",
        "export plan.png --cell 0.1 --out plan.png",
        "record plan.png --cell 0.1 --size 64x64 --out plan.png",
    ] {
        assert_keeps_all(folder.path(), command);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_device_is_not_replaced_by_a_file() {
    let folder = desk();
    assert!(std::process::Command::new("mkfifo").current_dir(&folder).arg("pipe.ron").status().unwrap().success());
    for command in ["import house --out pipe.ron", "fit mouse.csv --out pipe.ron"] {
        assert!(crate::support::refuses(folder.path(), command).contains("a device or a pipe"));
    }
    assert!(!folder.path().join("pipe.ron").is_file());
}

#[test]
fn a_finished_run_whose_files_cannot_take_their_places_is_kept() {
    let folder = desk();
    fs::create_dir_all(folder.path().join("blocked/tracks.csv/in the way")).unwrap();
    let output = thigmo(folder.path(), "run open-field --for 1s --out blocked");
    assert!(output.status.code() == Some(1) && message(&output).contains("new-1"), "{}", message(&output));
    assert_eq!(crate::support::table(folder.path().join("blocked/new-1/tracks.csv")).len(), 6);
}
