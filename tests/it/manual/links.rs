//! Whatever the manual points to is there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Page, files_under, root};
use crate::support::{commands, help};

/// Each link within the project, as a file and perhaps a heading.
fn links(page: &Page) -> Vec<(PathBuf, String)> {
    let (prose, own) = (page.prose(), root().join(&page.name));
    let targets = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    let place = |target: &str| {
        let (file, heading) = target.split_once('#').unwrap_or((target, ""));
        (if file.is_empty() { own.clone() } else { own.with_file_name(file) }, heading.into())
    };
    targets.filter(|target| !target.contains("://")).map(place).collect()
}

/// As GitHub names them.
fn anchors(page: &Page) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !(letter.is_alphanumeric() || "-_".contains(letter)), "")
    };
    page.prose().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_and_picture_resolves() {
    let mut broken = Vec::new();
    for page in Page::written() {
        for (file, heading) in links(&page) {
            if !file.exists() || !heading.is_empty() && !anchors(&Page::open(&file)).contains(&heading) {
                broken.push(format!("{}: {}#{heading}", page.name, file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page_and_some_page_shows_every_picture() {
    let files = |pages: &[Page]| BTreeSet::from_iter(pages.iter().flat_map(links).map(|(file, _)| file));
    let (listed, shown) = (files(&[Page::open("README.md")]), files(&Page::written()));
    for file in files_under("docs") {
        let among = if file.starts_with("docs/images") { &shown } else { &listed };
        assert!(among.contains(&root().join(&file)), "nothing leads to {}", file.display());
    }
}

#[test]
fn every_source_file_and_flag_that_a_page_names_exists() {
    let sources = ["src", "tests", "benches"].map(files_under).concat();
    let helps = String::from_iter(commands().iter().map(|command| help(command)));
    let flags = BTreeSet::from_iter(helps.split(|letter: char| !(letter.is_alphabetic() || letter == '-')));
    let of_others = ["--", "--release", "--no-default-features", "--ignored", "--version"];
    let mut missing = Vec::new();
    for page in Page::written() {
        for span in page.code().into_iter().filter(|code| code.language.is_none()) {
            let word = span.text.split([' ', '=']).next().unwrap();
            let is_source = Path::new(word).extension().is_some_and(|ending| ending == "rs" || ending == "py");
            if is_source && !sources.iter().any(|file| file.ends_with(word))
                || word.starts_with("--") && !flags.contains(word) && !of_others.contains(&word)
            {
                missing.push(format!("{}: {word}", page.name));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
