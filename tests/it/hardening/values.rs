//! NaN, negative, zero and huge values are refused by name, or are fit to run. The lists come from the program itself.

use std::collections::BTreeSet;
use std::fs;

use thigmo::Level;

use super::fuzzer::assert_usable;
use super::{LEVEL, desk, message};
use crate::support::{scratch, succeeds, thigmo};

#[test]
fn every_parameter_and_trait_is_refused_by_name_beyond_its_range_and_runs_at_both_ends() {
    let (folder, level) = (scratch(), Level::from_ron(LEVEL).unwrap());
    succeeds(folder.path(), "run open-field --for 0s --out out");
    let summary = fs::read(folder.path().join("out/summary.json")).unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&summary).unwrap();
    let lists = [&summary["parameters"], &summary["species"]["house_mouse"]].map(|list| list.as_object().unwrap());
    assert!(lists[0].len() > 60 && lists[1].len() > 15);
    for name in lists.iter().flat_map(|list| list.keys()) {
        let set = |value: &str| {
            let mut level = level.clone();
            level.set(name, value).map(|()| level).map_err(|error| error.to_string())
        };
        let refusals = ["NaN", "inf", "-2", "1e300", ""].map(|value| set(value).expect_err(name));
        assert!(refusals.iter().all(|refusal| refusal.contains(&format!("`{name}`"))), "{refusals:?}");
        assert!(set("0").err().is_none_or(|refusal| refusal.contains(name)));
        // Like `use 0.001 to 5 m/s`, or `use true or false`.
        let range = Vec::from_iter(refusals[0].split_once("; use ").unwrap().1.split(' '));
        [range[0], range[2]].into_iter().for_each(|end| assert_usable(&set(end).unwrap()));
    }
}

#[test]
fn every_number_in_a_level_is_refused_by_its_fields_name_unless_it_can_run() {
    const SIGNED: [&str; 9] =
        ["at", "from", "to", "centre", "corners", "origin", "heading_deg", "angle_deg", "trap_shyness"];
    let text = &(LEVEL[LEVEL.find("Level(").unwrap()..LEVEL.find("navigator_rules").unwrap()].to_owned() + ")");
    let mut fields = BTreeSet::new();
    for (start, _) in text.match_indices(char::is_numeric).filter(|(at, _)| text[..*at].ends_with([' ', '('])) {
        let end = start + text[start..].find([',', ')', '}']).unwrap();
        let before = text[..start].rsplit_once(':').unwrap().0.trim_end_matches('"');
        let field = before.rsplit([' ', '(', '"']).next().unwrap();
        fields.insert(field);
        for value in ["NaN", "inf", "1e30", "99999999999999999999", "-1", "0"] {
            match Level::from_ron(&format!("{}{value}{}", &text[..start], &text[end..])) {
                Ok(level) if value == "0" || value == "-1" && SIGNED.contains(&field) => assert_usable(&level),
                Ok(_) => panic!("`{field}` can be {value}"),
                Err(error) => {
                    let error = error.to_string();
                    let names = [format!("`{field}`"), format!(" {field} ")];
                    assert!(names.iter().any(|name| error.contains(name)), "`{field}` as {value}: {error}");
                }
            }
        }
    }
    assert!(fields.len() > 90, "{fields:?}");
}

#[test]
fn every_flag_that_takes_numbers_refuses_a_senseless_one_by_name() {
    const COMMANDS: [&str; 8] = [
        "run open-field --out out",
        "sweep open-field --vary pause_s=0..1 --out out",
        "record open-field --out out.gif",
        "remake still.png --out out.gif",
        "analyse mouse.csv --out out",
        "fit mouse.csv --out out.ron",
        "blind mouse.csv --out out",
        "navigate nav-corner --out out",
    ];
    const OF_NUMBERS: &str = "N S M X P ID TIME LENGTH M_S X1 WxH I";
    /// Pixels may lie anywhere, and are checked against the tracks.
    const ANY_NUMBER: [&str; 3] = ["--corners", "--against-corners", "--origin"];
    /// What a message may call a flag, besides its own name.
    const NOUNS: [(&str, &str); 4] =
        [("--release", " at "), ("--release", "`at`"), ("--from", "start"), ("--to", "goal")];
    let (folder, mut tried) = (desk(), BTreeSet::new());
    for command in COMMANDS {
        let help = succeeds(folder.path(), &format!("{} --help", command.split(' ').next().unwrap()));
        let flags =
            help.lines().filter_map(|line| line.trim_start().strip_prefix("--")?.split_once('>')?.0.split_once(" <"));
        for (name, form) in flags.filter(|(name, form)| tried.insert((name.to_string(), form.to_string()))) {
            let (flag, form) = (format!("--{name}"), form.trim_end_matches(",..."));
            if !OF_NUMBERS.split(' ').any(|known| form.split([',', '/']).next() == Some(known)) && name != "threshold" {
                continue;
            }
            let count = if ANY_NUMBER.contains(&flag.as_str()) { 1 } else { 3 };
            for value in &["NaN", "-1", "1e30"][..count] {
                let marks = form.matches([',', '/', '=', 'x']);
                let value = marks.fold(value.to_string(), |text, mark| text + mark + value);
                let output = thigmo(folder.path(), &format!("{command} {flag} {value}"));
                // The usage line names flags too.
                let message = message(&output).split("Usage:").next().unwrap().to_owned();
                let is_named = message.contains(name) || NOUNS.iter().any(|it| it.0 == flag && message.contains(it.1));
                assert!(output.status.code() == Some(2) && is_named, "{command} {flag} {value}: {message}");
            }
        }
    }
    assert!(tried.len() > 50, "{tried:?}");
}
