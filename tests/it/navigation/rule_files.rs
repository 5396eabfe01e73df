//! Rule files that users have changed, for better or worse.

use std::fs;

use thigmo::internal::navigation::*;

use crate::support::{Random, refuses, scratch, seeds, succeeds, table};

#[test]
fn printed_rules_read_back_and_changed_rules_change_the_run() {
    let folder = scratch();
    let runs = |flags: &str, out: &str| {
        succeeds(folder.path(), &format!("navigate nav-clutter --runs 3 --set escape=false --out {out} {flags}"));
        folder.path().join(out).join("runs.csv")
    };
    let text = succeeds(folder.path(), "navigate --print-rules");
    // As Notepad might save it, after someone has typed in capitals.
    let typed = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("if free is", "IF  Free IS"));
    fs::write(folder.path().join("same.ron"), typed).unwrap();
    fs::write(
        folder.path().join("shy.ron"),
        text.replace(
            "if goal_angle is small then desirability is best",
            "if goal_angle is small then desirability is bad",
        ),
    )
    .unwrap();
    let (usual, same, shy) = (runs("", "a"), runs("--rules same.ron", "b"), runs("--rules shy.ron", "c"));
    assert_eq!(fs::read(&usual).unwrap(), fs::read(same).unwrap());
    assert!(table(usual).iter().zip(table(shy)).all(|(usual, shy)| shy.number("path_m") > usual.number("path_m")));
}

#[test]
fn a_broken_rule_file_is_told_its_line_and_cause() {
    let (folder, text) = (scratch(), Method::Fuzzy.built_in_rules());
    let faults = [
        ("if free is short then speed", "if free is shrot then speed", "did you mean `short`?"),
        ("if free is short then speed", "if speed is slow then speed", "`speed` is not an input"),
        ("if free is short then speed", "if free is short or turn is sharp then speed", "write a rule like"),
        ("(\"speed\", \"fast\", [1])", "(\"speed\", \"fast\", [3, 2, 1])", "in rising order"),
        ("(\"speed\", \"fast\", [1])", "(\"speed\", \"fast\", [NaN])", "in rising order"),
        ("(\"speed\", \"fast\", [1])", "(\"speed\", \"fast\", [0, 2, 3])", "lies below the same corner"),
        ("(\"speed\", \"fast\", [1])", "(\"speed\", \"slow\", [1])", "twice"),
        ("(\"speed\", \"fast\", [1])", "(\"pace\", \"fast\", [1])", "`pace` is not a variable"),
        ("(\"speed\", \"fast\", [1])", "(\"speed\" \"fast\", [1])", "a comma"),
        ("(\"steering\", ", "(\"steering\", -", "use 0.05 to 1"),
        ("(\"goal seeking\"", "(\"goal seeker\"", "did you mean `goal seeking`?"),
    ];
    for (sound, broken, cause) in faults {
        let line = 1 + text[..text.find(sound).unwrap()].matches('\n').count();
        fs::write(folder.path().join("mine.ron"), text.replacen(sound, broken, 1)).unwrap();
        let message = refuses(folder.path(), "navigate nav-corner --rules mine.ron");
        assert!(message.contains(&format!("mine.ron:{line}: ")) && message.contains(cause), "{broken}: {message}");
    }
    assert!(!folder.path().join("navigation").exists());
}

#[test]
fn mangled_rules_are_refused_or_give_finite_steps() {
    let (settings, mut read) = (super::usual(), 0);
    for seed in seeds(1500) {
        let mut random = Random(seed);
        let method = random.pick(&Method::ALL);
        let mut text = method.built_in_rules().to_string();
        let at = random.below(text.len());
        text.replace_range(
            at..at + random.below(2),
            random.pick(&["", "-", "9", "999", "e9", "\"", " ", "é", ",", "\\"]),
        );
        let Ok(navigator) = Navigator::new(method, &text) else { continue };
        let scan = Scan { readings: std::array::from_fn(|_| random.between(0.0, 5.0) as f32), range: 5.0, noise: 0.1 };
        let situation = Situation::new(scan, [1.0, 0.0].into(), [random.between(-2.0, 2.0), 1.0].into(), &settings);
        let step = navigator.decide(&mut Escape::default(), &situation, &settings);
        assert!(step.course.is_normalized() && (0.0..=0.025).contains(&step.length_m), "seed {seed}: {step:?}");
        read += 1;
    }
    assert!((100..seeds(1400).end).contains(&read), "{read}");
}
