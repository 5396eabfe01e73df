//! Whatever a user calls a level, a zone, a terrain, an animal, a file or a folder stays text.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use super::{LEVEL, files_in, folder_with, message, mouse};
use crate::support::{refuses, scratch, table};

const NAME: &str = "=a,\"b\" 'c' <script>&; $(touch ran) `touch ran`";

/// `{}` in an argument stands for the name. With no `PATH`, no job can reach a scheduler.
fn with_name(program: &Path, folder: &Path, arguments: &str) -> Output {
    let arguments = arguments.split(' ').map(|argument| argument.replace("{}", NAME));
    Command::new(program).current_dir(folder).env("PATH", "").args(arguments).output().unwrap()
}

#[test]
fn names_stay_text_in_every_table_page_and_drawing() {
    let quoted = format!("{NAME:?}");
    let level =
        ["\"Ferme d'été\"", "\"store\""].iter().fold(LEVEL.to_owned(), |text, name| text.replace(name, &quoted));
    let level = level.replace("(letter: 'g',", &format!("(letter: 'r', name: {quoted}), (letter: 'g',"));
    let rows = |id: &str| String::from_iter(mouse(15).lines().skip(1).map(|row| format!("{row},{id}\n")));
    let tracks = format!("t,x,y,id\n{}{}", rows(&format!("\"{}\"", NAME.replace('"', "\"\""))), rows("other"));
    let plan = format!("Plan(format: 1, name: {quoted}, levels: [{:?}, \"maze\"], seeds: 2)", format!("{NAME}.ron"));
    let folder = folder_with(&[(&format!("{NAME}.ron"), level), (&format!("{NAME}.csv"), tracks), ("plan.ron", plan)]);
    let (here, out) = (folder.path(), folder.path().join("out"));
    for command in [
        "run {}.ron --for 1s --out out/run",
        "sweep plan.ron --for 1s --out out/sweep",
        "analyse {}.csv --level {}.ron --against out/run --names <script>,=b --out out/analysis",
        "blind {}.csv --clips 2 --clip-length 1s --out out/blind",
        "navigate {}.ron --navigator shortest --runs 1 --out out/paths",
        "record {}.ron --overlay zones,labels --title {} --out out/figure.svg",
    ] {
        let output = with_name(Path::new(env!("CARGO_BIN_EXE_thigmo")), here, command);
        assert!(output.status.success(), "{command}: {}", message(&output));
    }
    for (path, bytes) in files_in(&out) {
        let text = String::from_utf8_lossy(&bytes);
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("html" | "svg") => assert!(!text.contains("<script>&") && !text.contains("<script><"), "{path:?}"),
            Some("gen") => assert!(!text.contains("script")),
            // The reader also refuses a row of another width.
            Some("csv") => {
                for row in csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]).into_records() {
                    let is_formula =
                        |cell: &str| cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
                    assert!(!row.unwrap().iter().any(is_formula), "{path:?}");
                }
            }
            _ => {}
        }
    }
    for (file, column, expected) in [
        ("run/zones.csv", "zone", format!("'{NAME}")),
        ("run/buildings.csv", "terrain", format!("'{NAME}")),
        ("sweep/results.csv", "level", format!("'{NAME}")),
        ("sweep/means.csv", "level", format!("'{NAME}")),
        ("paths/runs.csv", "level", format!("'{NAME}")),
        ("analysis/animals.csv", "animal", format!("'{NAME}/{NAME}")),
        ("analysis/comparison.csv", "figure", format!("zone_{NAME}_share")),
    ] {
        assert!(table(out.join(file)).iter().any(|row| row.text(column) == expected), "{file}");
    }
    for file in ["sweep/report.html", "analysis/report.html", "figure.svg"] {
        assert!(fs::read_to_string(out.join(file)).unwrap().contains("&lt;script&gt;&amp;;"), "{file}");
    }
}

#[test]
fn a_species_whose_name_would_need_quoting_is_refused() {
    for name in ["a,b", "=a", "<b>", "a\"", "a$(b)", "a\nb"] {
        let folder = folder_with(&[("a.ron", format!("Species(name: {name:?})"))]);
        assert!(refuses(folder.path(), "run maze --species a.ron --out out").contains("cannot be called"));
    }
}

#[test]
fn a_job_script_and_a_suggested_command_run_nothing_from_a_name() {
    let (folder, beside) = (scratch(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let (here, program) = (folder.path(), beside.path().join(NAME));
    fs::hard_link(env!("CARGO_BIN_EXE_thigmo"), &program).unwrap();
    let in_shell = |folder: &Path, script: &str| {
        let mut shell = Command::new("sh");
        shell.current_dir(folder).env("SLURM_ARRAY_TASK_ID", "1").env("PROGRAM", &program);
        let output = shell.args(["-c", &format!("thigmo() {{ \"$PROGRAM\" \"$@\"; }}; {script}")]).output().unwrap();
        assert!(output.status.success() && !folder.join("ran").exists(), "{script}: {}", message(&output));
    };
    let suggested = |output: Output| {
        let message = message(&output);
        message[message.rfind("`thigmo").unwrap() + 1..message.rfind("'`").unwrap() + 1].to_owned()
    };
    with_name(&program, here, "sweep open-field --seeds 2 --for 1s --slurm --out {}");
    in_shell(&here.join(NAME), "sh slurm/array.sh");
    in_shell(here, &suggested(with_name(&program, here, "sweep --merge --out {}")));
    assert!(table(here.join(NAME).join("results.csv")).iter().all(|row| row.text("status") == "done"));
    in_shell(here, &suggested(with_name(&program, here, "run open-field --mice 3 --max-mice 2 --for 1s --out {}")));
}

#[test]
fn a_message_holds_no_code_that_a_terminal_would_obey() {
    let folder = folder_with(&[("a.csv", "t,x,y\n0,\u{1b}[2J,0\n")]);
    assert!(refuses(folder.path(), "analyse a.csv --out out").contains("`\u{fffd}[2J` in column 2"));
}
