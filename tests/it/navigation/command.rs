//! `thigmo navigate`, and the paper's evaluation.

use std::collections::HashSet;
use std::fs;

use super::assert_near;
use crate::support::{Row, real_data, refuses, scratch, succeeds, table};

const YARD: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n.@..\n";
const TASKS: &str = "version 1\n0\tmaps/yard.map\t4\t3\t0\t2\t2\t2\t8\n0\tmaps/yard.map\t4\t3\t0\t0\t3\t0\t3\n";

fn reached<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let within_limit = |row: &&Row| row.number("path_m") <= 20.0 * row.number("shortest_m");
    rows.into_iter().filter(|row| row.text("reached") == "true").filter(within_limit).count()
}

#[test]
fn every_trap_is_escaped_every_time_and_each_environment_nine_times_in_ten() {
    let folder = scratch();
    let traps = ["bench", "corner", "dead-end"].map(|trap| format!("nav-trap-{trap}")).join(" ");
    let environments = Vec::from_iter((1..=9).map(|nth| format!("nav-environment-{nth}"))).join(" ");
    succeeds(folder.path(), &format!("navigate {traps} {environments} --navigator fuzzy --runs 25 --out a"));
    let rows = table(folder.path().join("a/runs.csv"));
    assert_eq!(rows.len(), 12 * 25);
    for runs in rows.chunks(25) {
        let level = runs[0].text("level");
        assert!(reached(runs) >= if level.contains("trap") { 25 } else { 23 }, "{level}");
        assert_eq!(HashSet::<&str>::from_iter(runs.iter().map(|run| run.text("from_x_m"))).len(), 25);
    }
    assert!(rows.iter().all(|row| row.number("collisions") == 0.0 && row.number("path_m") >= row.number("shortest_m")));
    // They are real traps.
    succeeds(folder.path(), "navigate nav-trap-corner nav-trap-dead-end --runs 5 --set escape=false --out b");
    assert_eq!(reached(&table(folder.path().join("b/runs.csv"))), 0);
}

#[test]
fn results_follow_the_seed_and_not_the_threads_and_earlier_ones_are_kept() {
    let folder = scratch();
    let run = |flags: &str| {
        succeeds(folder.path(), &format!("navigate nav-clutter --navigator all --runs 3 --out a {flags}"));
        ["runs.csv", "paths.png"].map(|file| fs::read(folder.path().join("a").join(file)).unwrap())
    };
    let first = run("--threads 1");
    assert!(first[0].starts_with(b"level,navigator,seed,reached,path_m,shortest_m,time_s,decisions,collisions,"));
    assert!(run("--threads 3") == first && run("--seed 50") != first);
    assert_eq!(fs::read(folder.path().join("a/earlier-1/runs.csv")).unwrap(), first[0]);
    let rows = table(folder.path().join("a/runs.csv"));
    assert_eq!(HashSet::<&str>::from_iter(rows.iter().map(|row| row.text("navigator"))).len(), 6);
    let picture = image::load_from_memory(&first[1]).unwrap().to_rgb8();
    assert!(picture.pixels().filter(|pixel| pixel[2] > 150 && pixel[0] < 100).count() > 2000, "no paths are drawn");
}

#[test]
fn the_wall_follower_keeps_to_the_wall_and_finds_only_a_goal_that_it_sees() {
    let folder = scratch();
    fs::write(folder.path().join("hall.ron"), crate::plan::Plan::from_fn(8, 8, 1.0, |_| false).text("")).unwrap();
    let run = |to: &str| {
        let flags = format!("--from 1,0.03 --to {to} --navigator wall-follower --set perception_m=0.5 --runs 1");
        succeeds(folder.path(), &format!("navigate hall.ron {flags}"));
        table(folder.path().join("navigation/runs.csv")).remove(0)
    };
    assert_eq!(run("4,4").text("reached"), "false");
    // It is half a lap either way, less what is cut from two corners.
    let opposite = run("7,7.97");
    assert_near(opposite.number("path_m"), 15.88, 0.1);
    assert_near(opposite.number("time_s"), 15.88 / 0.25, 0.5);
}

#[test]
fn a_scenario_counts_rows_from_the_top_however_it_was_saved() {
    let folder = scratch();
    fs::write(folder.path().join("yard.map"), YARD).unwrap();
    let spreadsheet = format!("\u{feff}My tasks\r\n\r\n{}", TASKS.replace('\t', ";").replace('\n', "\r\n"));
    for text in [TASKS.into(), TASKS.replace('\t', " "), spreadsheet] {
        fs::write(folder.path().join("=tasks.scen"), text).unwrap();
        succeeds(folder.path(), "navigate =tasks.scen");
        let rows = table(folder.path().join("navigation/runs.csv"));
        assert_eq!((rows.len(), reached(&rows), rows[0].text("level")), (2, 2, "'=tasks"));
        assert_eq!([rows[1].number("from_y_m"), rows[1].number("shortest_m")], [2.5, 3.0]);
        assert_near(rows[0].number("shortest_m"), 0.5f64.hypot(1.5) + 3.0 + 0.5f64.hypot(0.5), 1e-3);
    }
}

#[test]
fn a_task_that_cannot_be_done_is_refused_with_its_cause() {
    let folder = scratch();
    let files = [
        ("yard.map", YARD.into()),
        ("split.map", YARD.replace("....", ".@..")),
        ("wall.scen", TASKS.replace("2\t2\t8", "1\t1\t8")),
        ("size.scen", TASKS.replace("4\t3\t0\t0", "5\t3\t0\t0")),
        ("short.scen", TASKS.replace("\t3\t0\t3", "")),
        ("lost.scen", TASKS.replace("yard", "farm")),
        ("empty.scen", "version 1\n".into()),
    ];
    files.iter().for_each(|(name, text): &(_, String)| fs::write(folder.path().join(name), text).unwrap());
    for (arguments, cause) in [
        ("wall.scen", "wall.scen:2: the goal at 1.5,1.5 is in a wall"),
        ("size.scen", "size.scen:3: this task is for a map of 5 x 3"),
        ("short.scen", "short.scen:3: this line has 6 fields"),
        ("lost.scen", "`farm.map` is not beside this file"),
        ("empty.scen", "no tasks"),
        ("yard.map", "give `--from x,y`"),
        ("yard.map --from 0.5,0.5 --to 9,1", "outside the map"),
        ("yard.map --from 0,5,0,5 --to 1,1", "like 12.5,40"),
        ("split.map --from 0.5,0.5 --to 3.5,0.5", "walls part the start from the goal"),
        ("nav-maze --navigator fuzy", "did you mean `fuzzy`?"),
        ("nav-maze --runs 4000000000", "past the limit"),
        ("nav-maze --set optimism=2", "use 0 to 1"),
        ("nav-maze --out yard.map", "results need a folder"),
        ("--navigator shortest --print-rules", "has no rules"),
    ] {
        let message = refuses(folder.path(), &format!("navigate {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn the_papers_evaluation_reports_what_its_runs_say() {
    let folder = scratch();
    let printed = succeeds(folder.path(), "navigate --paper --runs 2 --out a");
    let [usual, unaided, noisy] =
        ["runs", "no-escape", "noise"].map(|name| table(folder.path().join(format!("a/{name}.csv"))));
    assert_eq!([usual.len(), unaided.len(), noisy.len()], [17 * 6 * 2, 17 * 4 * 2, 2 * 6 * 2]);
    assert!([&usual, &unaided, &noisy].into_iter().flatten().all(|row| row.number("collisions") == 0.0));
    let path_m = |nth: usize, navigator: &str| -> f64 {
        let runs = usual.iter().filter(|row| row.text("level") == format!("nav-environment-{nth}"));
        runs.filter(|row| row.text("navigator") == navigator).map(|row| row.number("path_m")).sum()
    };
    let saving = (1..=9).map(|nth| 100.0 * (1.0 - path_m(nth, "fuzzy") / path_m(nth, "fusion"))).sum::<f64>() / 9.0;
    let line = printed.lines().find(|line| line.contains("17.4%  ") && line.starts_with("fusion")).unwrap();
    assert_near(line.split_whitespace().nth(3).unwrap().trim_end_matches('%').parse::<f64>().unwrap(), saving, 0.06);
    assert!(fs::read_to_string(folder.path().join("a/report.html")).unwrap().contains("<td>11.59%</td>"));
}

#[test]
#[ignore = "needs the real maps"]
fn nine_in_ten_tasks_on_each_real_map_are_done_within_twenty_times_the_shortest_path() {
    let folder = scratch();
    for map in ["Berlin_1_256", "maze-32-32-2", "random-64-64-10", "room-64-64-8", "warehouse-10-20-10-2-1"] {
        let scenario = real_data(&format!("maps/{map}.scen"));
        print!("{}", succeeds(folder.path(), &format!("navigate {}", scenario.display())));
        let rows = table(folder.path().join("navigation/runs.csv"));
        assert!(rows.len() == 25 && reached(&rows) >= 23, "{map}");
        for (row, task) in rows.iter().zip(fs::read_to_string(scenario).unwrap().lines().skip(1)) {
            // The scenario's own length is by eight directions, through the middles of cells.
            let by_cells: f64 = task.split_whitespace().last().unwrap().parse().unwrap();
            assert!((0.7 * by_cells..=by_cells + 1e-3).contains(&row.number("shortest_m")), "{map}: {task}");
            assert_eq!(row.number("collisions"), 0.0);
        }
    }
}
