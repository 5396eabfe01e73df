//! Every command and script in the manual works.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::desk::{Desk, Example, Needs, Step};
use super::{Page, root, supplies};
use crate::support::{Row, real_data, scratch, succeeds, table};

/// Goes through a page in a new folder. `line` says how to type an example, if at all.
fn follow(page: &Page, line: impl Fn(&Example) -> Option<String>) -> Desk {
    let mut desk = Desk::for_page(page);
    for step in page.steps() {
        match step {
            Step::Save(ron) => desk.save(&ron),
            Step::Type(example) if example.needs() == Needs::Toolchain => {}
            Step::Type(example) => {
                desk.parse(&example);
                line(&example).into_iter().for_each(|line| desk.run(&example, &line));
            }
        }
    }
    desk
}

/// Each once, with a desk that has its page's plan on it.
fn needing(needs: Needs) -> Vec<(Desk, Example)> {
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    for page in Page::all() {
        for example in page.examples().filter(|it| it.needs() == needs && seen.insert(it.line())) {
            let mut desk = Desk::for_page(&page);
            page.blocks("ron").iter().filter(|ron| ron.starts_with("Plan(")).for_each(|ron| desk.save(ron));
            found.push((desk, example));
        }
    }
    assert!(!found.is_empty(), "no example needs {needs:?}");
    found
}

#[test]
fn every_example_runs_when_it_is_cut_short() {
    let pages = Page::all();
    let count = pages.iter().flat_map(Page::examples).filter(|it| it.needs() == Needs::Nothing).count();
    assert!(count > 100, "only {count} examples were found");
    std::thread::scope(|scope| {
        for page in &pages {
            scope.spawn(|| follow(page, |example| (example.needs() == Needs::Nothing).then(|| example.shortened())));
        }
    });
    println!("{count} examples on {} pages", pages.len());
}

#[test]
fn the_librarys_example_gives_what_the_program_does() {
    let folder = scratch();
    succeeds(folder.path(), "run enclosure --set speed_m_s=0.3 --seed 4 --for 5min --sample none --out trial");
    let events = table(folder.path().join("trial/events.csv"));
    let wanted = Vec::from_iter(events.iter().filter(|row| row.text("event") == "mating").map(|row| row.number("t_s")));
    let found = super::library::times_of_mating(4).unwrap();
    assert!(found.len() == 1 && wanted.len() == 1 && (found[0] - wanted[0]).abs() < 1e-3, "{found:?}, {wanted:?}");
}

/// These take minutes, so they are not run.
#[test]
fn the_examples_for_cargo_and_python_name_tests_benches_and_flags_that_exist() {
    let printed = |command: &mut Command| String::from_utf8(command.output().unwrap().stdout).unwrap();
    let tests = printed(Command::new(std::env::current_exe().unwrap()).arg("--list"));
    let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let examples = Page::written().into_iter().flat_map(|page| Vec::from_iter(page.examples()));
    let examples = Vec::from_iter(examples.filter(|it| it.needs() == Needs::Toolchain));
    for example in &examples {
        let (line, words) = (example.line(), example.words.iter().map(String::as_str));
        let words = Vec::from_iter(words.skip_while(|word| word.contains('=')).take_while(|word| *word != "--"));
        let known = match words[..] {
            ["python", script, ..] => fs::read_to_string(root().join(script)).expect(&line),
            ["cargo", verb, ..] => printed(Command::new(env!("CARGO")).args([verb, "--help"])),
            _ => panic!("{line} is for neither cargo nor python"),
        };
        assert!(words.iter().filter(|word| word.starts_with("--")).all(|flag| known.contains(flag)), "{line}");
        if let Some(bench) = example.value_of("--bench") {
            assert!(manifest.contains(&format!("[[bench]]\nname = \"{bench}\"")), "{line}: there is no such bench");
        }
        for filter in words[2..].iter().filter(|word| words[1] == "test" && !word.starts_with('-')) {
            let is_left_out = !cfg!(feature = "app") && filter.starts_with("window");
            assert!(tests.contains(filter) || is_left_out, "{line}: there is no such test");
        }
    }
    assert!(examples.len() > 10, "only {} examples were found", examples.len());
    println!("{} examples", examples.len());
}

#[test]
#[ignore = "needs the real data"]
fn the_examples_on_real_maps_run() {
    for (mut desk, example) in needing(Needs::RealData) {
        for file in supplies::REAL {
            fs::copy(real_data(file), desk.path().join(Path::new(file).file_name().unwrap())).unwrap();
        }
        desk.run(&example, &example.shortened());
    }
}

#[test]
#[ignore = "needs Slurm"]
fn the_examples_for_a_cluster_run_on_one() {
    for (desk, example) in needing(Needs::Slurm) {
        let output = desk.command(root().join(".ci/slurm")).args(["sh", "-c", &example.shortened()]).output().unwrap();
        assert!(output.status.success(), "{}: {}", example.line(), String::from_utf8_lossy(&output.stderr));
        let runs = table(desk.path().join(example.value_of("--out").unwrap()).join("results.csv"));
        assert!(!runs.is_empty() && runs.iter().all(|run| run.text("status") == "done"), "{}", example.line());
    }
}

#[test]
#[cfg(feature = "app")]
#[ignore = "needs a display"]
fn the_examples_for_the_window_open_it() {
    for (desk, example) in needing(Needs::Display) {
        let output = desk.command(root().join(".ci/window")).args(&example.words).output().unwrap();
        assert!(output.status.success(), "{}: {}", example.line(), String::from_utf8_lossy(&output.stderr));
    }
}

/// Runs in full what the page's scripts read, and then those. Returns the numbers that each language printed.
fn analyse(page: &Page) -> (Desk, Vec<Vec<f64>>) {
    let scripts = [("Rscript", "r"), ("python3", "python")].map(|(program, it)| (program, page.blocks(it).concat()));
    let is_read = |out: &str| out.ends_with(".ron") || scripts.iter().any(|(_, it)| it.contains(&format!("\"{out}/")));
    let desk = follow(page, |it| (it.needs() == Needs::Nothing && is_read(it.value_of("--out")?)).then(|| it.line()));
    let numbers = scripts.iter().filter(|(_, script)| !script.is_empty()).map(|(program, script)| {
        fs::write(desk.path().join("example"), script).unwrap();
        let output = Command::new(program).current_dir(desk.path()).arg("example").output().unwrap();
        assert!(output.status.success(), "{}: {}", page.name, String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().split_whitespace().filter_map(|word| word.parse().ok()).collect()
    });
    let numbers = numbers.collect();
    (desk, numbers)
}

/// Some of what a page's scripts should print, worked out from the files that they read.
fn numbers_wanted(page: &str, here: &Path) -> Vec<f64> {
    match page {
        "docs/experiments.md" => {
            let runs = table(here.join("sight/results.csv"));
            let mean =
                |runs: &[Row]| runs.iter().map(|run| run.number("events_sighting")).sum::<f64>() / runs.len() as f64;
            let means = Vec::from_iter(runs.chunk_by(|a, b| a.text("point") == b.text("point")).map(mean));
            assert!(means.len() == 3 && means[0] != means[2]);
            succeeds(here, "run enclosure --out plain");
            [means, vec![table(here.join("plain/tracks.csv")).len() as f64]].concat()
        }
        "docs/village.md" => {
            let captures = table(here.join("survey/captures.csv"));
            assert_eq!(table(here.join("survey/traps.csv")).len(), 7 * 5);
            vec![BTreeSet::from_iter(captures.iter().map(|row| row.text("id"))).len() as f64]
        }
        _ => Vec::new(),
    }
}

#[test]
#[ignore = "needs R, and Python with pandas and pyarrow"]
fn the_scripts_run_and_read_the_right_numbers() {
    let has_script = |page: &Page| !(page.blocks("r").is_empty() && page.blocks("python").is_empty());
    let mut compared = 0;
    for page in Page::written().into_iter().filter(has_script) {
        let (desk, printed) = analyse(&page);
        for wanted in numbers_wanted(&page.name, desk.path()) {
            for numbers in &printed {
                assert!(
                    numbers.iter().any(|it| (it - wanted).abs() < 1e-4),
                    "{}: no {wanted} in {numbers:?}",
                    page.name
                );
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 2 * 4 + 1);
}
