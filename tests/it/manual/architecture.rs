//! The code is laid out as `docs/architecture.md` says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::{Page, files_under, root};

/// The modules at the crate's top that a file names, whether by `crate::`, `crate::{..}` or enough of `super::`.
fn modules_named(text: &str, depth: usize) -> BTreeSet<String> {
    let code = String::from_iter(text.lines().filter(|line| !line.trim().starts_with("//")));
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let (mut starts, mut nesting) = (vec![0], 0);
        for (place, letter) in path.char_indices() {
            nesting += i32::from(letter == '{') - i32::from(letter == '}');
            match (nesting, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => starts.push(place + 1),
                _ => {}
            }
        }
        let name =
            |start: usize| path[start..].trim_start().split(|it: char| !(it.is_alphanumeric() || it == '_')).next();
        names.extend(starts.into_iter().filter_map(name).filter(|name| !name.is_empty()).map(String::from));
    }
    names
}

#[test]
fn imports_are_found_however_they_are_written() {
    let text = "use crate::{a::{x, y}, b};\n// crate::no\nuse super::super::c::D;\nuse super::own;\nfn f() { crate::d::e(g, h) }";
    assert_eq!(Vec::from_iter(modules_named(text, 2)), ["a", "b", "c", "d"]);
}

#[test]
fn imports_point_down_the_table_of_folders() {
    let page = Page::open("docs/architecture.md");
    let table = page.text.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let order = Vec::from_iter(table.filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/` |")?.0)));
    let row_of = |module: &str| order.iter().position(|folder| *folder == module);
    for folder in &order {
        assert!(root().join("src").join(folder).is_dir(), "there is no src/{folder}/");
    }
    let mut upward = Vec::new();
    for file in
        files_under("src").iter().filter(|file| !["src/lib.rs", "src/main.rs"].map(Path::new).contains(&&***file))
    {
        let parts = Vec::from_iter(file.iter().skip(1).map(|part| part.to_str().unwrap()));
        // The loose files at the top of `src/` are below every folder.
        let own = if parts.len() == 1 { Some(order.len()) } else { row_of(parts[0]) };
        let own = own.unwrap_or_else(|| panic!("the table lacks {}/", parts[0]));
        let depth = parts.len() - usize::from(file.ends_with("mod.rs"));
        for module in modules_named(&fs::read_to_string(root().join(file)).unwrap(), depth) {
            // What the root exports would hide which way an import goes.
            if row_of(&module).map_or_else(|| !root().join(format!("src/{module}.rs")).exists(), |row| row < own) {
                upward.push(format!("{} imports {module}", file.display()));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}
