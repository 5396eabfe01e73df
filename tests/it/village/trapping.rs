//! The trapper's tables.

use std::collections::HashSet;

use super::{DAY_S, Run, is_alive, sum};

#[test]
fn occasions_follow_the_schedules_and_give_the_true_population() {
    // The run ends just as the traps are set for a fifth session.
    let run = Run::of("farm.ron --for 41d --sample none");
    let (occasions, lives) = (run.table("occasions.csv"), run.table("pedigree.csv"));
    let nights = |schedule: &str| {
        let rows =
            occasions.iter().filter(|row| row.text("schedule") == schedule && row.text("species") == "house_mouse");
        Vec::from_iter(rows.map(|row| [row.number("session"), row.number("occasion"), row.number("set_s") / DAY_S]))
    };
    let wanted = (0..12).map(|nth| [nth / 3 + 1, nth % 3 + 1, nth / 3 * 10 + nth % 3 + 1].map(f64::from));
    assert_eq!(nights("1"), Vec::from_iter(wanted));
    assert_eq!(nights("2"), [[1.0, 1.0, 29.0], [1.0, 2.0, 30.0]]);

    let (captures, mut marked) = (run.table("captures.csv"), HashSet::new());
    for night in &occasions {
        let (set_s, species) = (night.number("set_s"), night.text("species"));
        let weaned = lives.iter().filter(|life| {
            life.text("species") == species && is_alive(life, set_s) && set_s - life.number("born_s") >= 21.0 * DAY_S
        });
        assert_eq!(weaned.count() as f64, night.number("population"));
        let same = ["schedule", "session", "occasion", "species"];
        let caught = Vec::from_iter(captures.iter().filter(|row| same.iter().all(|it| row.text(it) == night.text(it))));
        assert_eq!(
            [caught.len() as f64, sum(caught.clone(), "recapture")],
            ["captures", "recaptures"].map(|it| night.number(it))
        );
        for row in caught {
            assert!((set_s..=night.number("check_s")).contains(&row.number("t_s")));
            assert_eq!(row.text("population"), night.text("population"));
        }
    }
    for row in &captures {
        assert_eq!(row.text("recapture") == "0", marked.insert(row.text("id")));
    }
    let counts = run.counts();
    assert!(
        captures.len() > marked.len()
            && counts["captures"] == captures.len()
            && counts["animals_caught"] == marked.len()
    );
    assert!(sum(&occasions, "captures") == captures.len() as f64 && counts["trap_nights"] == 3 * 12 + 2);

    let traps = run.table("traps.csv");
    let layout = traps.iter().map(|row| (row.place(), row.text("kind"), row.number("wall_m"), row.number("nights")));
    let wanted = [([1.0, 1.9], "live", 0.1, 12.0), ([3.5, 1.9], "live", 0.1, 12.0), ([6.0, 1.9], "live", 0.1, 12.0)];
    assert_eq!(Vec::from_iter(layout), [&wanted[..], &[([11.4, 3.0], "kill", 0.1, 2.0)]].concat());
    for trap in &traps {
        let caught = captures.iter().filter(|row| row.text("trap") == trap.text("trap") && row.place() == trap.place());
        assert_eq!(caught.count() as f64, trap.number("captures"));
    }
}
