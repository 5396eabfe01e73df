//! The command line: `run` and the files that it promises, `params`, completions, and slips of the keyboard.

use std::fs;

use thigmo::internal::analysis::{Bands, Method};

use crate::plan::Plan;
use crate::support::{commands, help, refuses, scratch, succeeds, table, thigmo};

#[test]
fn run_writes_the_promised_files_and_columns() {
    let folder = scratch();
    succeeds(
        folder.path(),
        "run house --mice 6 --seed 9 --for 2min --dt 0.5s --sample 0.2s --set perception_m=4 --out trial",
    );
    let out = folder.path().join("trial");
    let header = |file: &str| fs::read_to_string(out.join(file)).unwrap().lines().next().unwrap().to_owned();
    assert_eq!(header("tracks.csv"), "t_s,id,species,sex,x_m,y_m,heading_deg,desire,motion");
    assert_eq!(header("events.csv"), "t_s,event,id,other_id,x_m,y_m,cause");
    let tracks = table(out.join("tracks.csv"));
    assert_eq!(tracks.len(), 6 * 601);
    for (index, row) in tracks.iter().enumerate() {
        assert!(
            (row.number("t_s") - (index / 6) as f64 * 0.2).abs() < 1e-9 && row.number("id") == (index % 6 + 1) as f64
        );
        assert!((0.0..360.0).contains(&row.number("heading_deg")));
    }
    assert_eq!(tracks[..6].iter().filter(|row| row.text("sex") == "female").count(), 3);
    let events = table(out.join("events.csv"));
    assert!(events.is_sorted_by_key(|row| row.number("t_s")));
    let summary: serde_json::Value = serde_json::from_slice(&fs::read(out.join("summary.json")).unwrap()).unwrap();
    assert_eq!(
        [&summary["seed"], &summary["steps"], &summary["agent_steps"], &summary["counts"]["mice"]],
        [9, 240, 1440, 6]
    );
    assert_eq!(
        summary["counts"]["events"]["sighting"],
        events.iter().filter(|row| row.text("event") == "sighting").count()
    );
    assert!(summary["wall_time_s"].as_f64().unwrap() > 0.0 && summary["parameters"]["perception_m"] == 4.0);
    let listing = succeeds(folder.path(), "params");
    assert!(summary["parameters"].as_object().unwrap().keys().all(|name| listing.contains(&format!("  {name} "))));
}

#[test]
fn samples_within_a_step_lie_on_the_path_and_headings_point_the_way() {
    let folder = scratch();
    succeeds(folder.path(), "run open-field --preset paper --dt 1s --sample 0.05s --for 30s --out trial");
    let tracks = &table(folder.path().join("trial/tracks.csv"))[30..];
    let plan = Plan::from_fn(40, 40, 0.01, |_| false);
    // A chord across a corner would be up to 9 cm from the walls.
    assert!(tracks.iter().all(|row| plan.wall_distance(row.place(), 0.2) < 0.04));
    let agrees = tracks.windows(2).filter(|step| {
        let ([x0, y0], [x1, y1]) = (step[0].place(), step[1].place());
        ((y1 - y0).atan2(x1 - x0) - step[1].number("heading_deg").to_radians()).cos() > 0.99
    });
    assert!(agrees.count() * 10 > tracks.len() * 8);
}

#[test]
fn sample_none_writes_no_tracks_and_earlier_results_are_kept() {
    let folder = scratch();
    succeeds(folder.path(), "run maze --for 5s --out trial");
    let first = fs::read(folder.path().join("trial/tracks.csv")).unwrap();
    succeeds(folder.path(), "run maze --for 5s --sample none --out trial");
    assert!(!folder.path().join("trial/tracks.csv").exists());
    assert!(fs::read(folder.path().join("trial/earlier-1/tracks.csv")).unwrap() == first);
}

#[test]
fn bad_flags_are_refused_by_name() {
    let folder = scratch();
    fs::write(folder.path().join("file"), "").unwrap();
    for (flags, cause) in [
        ("huose --out x", "did you mean `house`?"),
        ("missing.ron --out x", "missing.ron: cannot read"),
        ("house --for soon --out x", "not a duration"),
        ("house --for -5s --out x", "not between"),
        ("house --dt 0 --out x", "`dt` cannot be `0`"),
        ("house --dt 2h --out x", "0.02s to 1h"),
        ("house --sample 0s --out x", "--sample"),
        ("house --set speed_m_s=NaN --out x", "`speed_m_s` cannot be `NaN`"),
        ("house --set speed_m_s --out x", "has no `=`"),
        ("house --set sped_m_s=1 --out x", "did you mean `speed_m_s`?"),
        ("house --preset tame --out x", "no preset `tame`"),
        ("house --mice 9999999999 --out x", "past the limit"),
        ("house --cell 0.00001 --out x", "out of range"),
        ("house --threads 0 --out x", "--threads"),
        ("house --out file", "need a folder"),
        ("house --out file/x", "cannot write there"),
    ] {
        let message = refuses(folder.path(), &format!("run {flags}"));
        assert!(message.contains(cause), "{flags}: {message}");
    }
    assert!(!folder.path().join("x").exists());
}

#[test]
fn zones_report_each_animals_time_and_entries() {
    // The mouse laps a square of 1.94 m at 0.97 m/s: a lap in 8 s, from the middle of the south side.
    let zones = r#"zones: [
        (name: "=east, half", shape: Rectangle(from: (1, 0), to: (2, 2))),
        (name: "disc", shape: Circle(centre: (1, 1.97), radius_m: 0.485)),
        (name: "wedge", shape: Polygon(corners: [(0.515, 0.03), (1, -1), (1.485, 0.03), (1, 1)])),
    ], things"#;
    let text = Plan::from_fn(20, 20, 0.1, |_| false)
        .text("Mouse(at: (1.0, 0.03), sex: Male, heading_deg: 0)")
        .replace("things", zones);
    let folder = scratch();
    fs::write(folder.path().join("zoned.ron"), text).unwrap();
    succeeds(
        folder.path(),
        "run zoned.ron --preset paper --set speed_m_s=0.97 --dt 0.7s --for 79s --sample none --out trial",
    );
    let rows = table(folder.path().join("trial/zones.csv"));
    let found: Vec<_> = rows
        .iter()
        .map(|row| (row.text("zone"), (row.number("time_s") * 10.0).round() / 10.0, row.number("entries")))
        .collect();
    assert_eq!(found, [("'=east, half", 40.0, 9.0), ("disc", 10.0, 10.0), ("wedge", 9.5, 9.0)]);
}

#[test]
fn a_newcomers_slip_is_told_its_way_out() {
    let folder = scratch();
    for (line, way_out) in [
        ("rnu house --out x", "did you mean `thigmo run`?"),
        ("Record house", "did you mean `thigmo record`?"),
        ("sweeep", "did you mean `thigmo sweep`?"),
        ("--seed 3 run house --out x", "start with `thigmo run`"),
        ("house run --out x", "start with `thigmo run`"),
        ("house --for 10min", "goes with `thigmo run`"),
        ("house --out run", "goes with `thigmo run`"),
        ("run house --vary mice=2,4 --out x", "goes with `thigmo sweep`"),
        ("run house --for 10 min --out x", "write `--for 10min`"),
        ("run --for 2 weeks --out x", "write `--for 2weeks`"),
        ("import house --cell 5 cm --out x.ron", "write `--cell 5cm`"),
        ("run house —for 1s --out x", "type `--for`"),
        ("run house --perception 2 --out x", "`--set perception_m=VALUE`"),
        ("run house --speed 2 --out x", "`thigmo params speed`"),
        ("run house --output x", "'--out'"),
        ("run house", "thigmo run enclosure --for 10min --out trial"),
    ] {
        let message = refuses(folder.path(), line);
        assert!(message.contains(way_out), "{line}: {message}");
    }
    for line in ["run huose --out x", "huose", "maze --seed 1 --mice -1"] {
        assert!(!refuses(folder.path(), line).contains("there is no command"), "{line}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_run_can_last_weeks_and_years() {
    let folder = scratch();
    for (length, days) in [("2w", 14), ("0.2years", 73)] {
        let said = succeeds(folder.path(), &format!("run open-field --mice 0 --dt 1h --for {length} -o {length}"));
        assert!(said.starts_with(&format!("{days}d simulated")), "{said}");
    }
}

#[test]
fn params_lists_only_those_that_mention_a_word() {
    let folder = scratch();
    let listing = succeeds(folder.path(), "params Speed");
    assert!(listing.contains("  speed_m_s ") && !listing.contains("  gestation_d "), "{listing}");
    let listing = succeeds(folder.path(), "params gestation");
    assert!(listing.contains("  gestation_d ") && !listing.contains("  speed_m_s "), "{listing}");
    assert!(refuses(folder.path(), "params zebra").contains("no parameter mentions `zebra`"));
}

#[test]
fn no_command_has_two_flags_of_one_name() {
    for command in commands() {
        let help = help(command);
        let rows = help.lines().map(|row| row.trim().trim_start_matches("-o, ")).filter(|row| row.starts_with("--"));
        let mut flags = Vec::from_iter(rows.filter_map(|row| row.split(' ').next()));
        flags.sort_unstable();
        assert!(flags.windows(2).all(|pair| pair[0] != pair[1]), "{command}: {flags:?}");
    }
}

#[test]
fn each_shell_gets_completions_of_every_command() {
    let folder = scratch();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = succeeds(folder.path(), &format!("completions {shell}"));
        assert!(
            commands().iter().all(|command| script.contains(command)) && script.contains("wall-thickness"),
            "{shell}"
        );
    }
    assert!(refuses(folder.path(), "completions dos").contains("bash"));
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_command_and_a_flag() {
    let script = succeeds(scratch().path(), "completions bash");
    for (typed, offered) in [("rec", "record"), ("run house --checkp", "--checkpoint")] {
        let press_tab = format!(
            r#"{script}
            COMP_WORDS=(thigmo {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _thigmo thigmo "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let output = std::process::Command::new("bash").args(["-c", &press_tab]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered);
    }
}

#[test]
fn only_wild_mice_get_the_villages_habits() {
    let folder = scratch();
    for (preset, has_habits) in [("wild", true), ("lab", false), ("paper", false)] {
        succeeds(folder.path(), &format!("import open-field --populate --preset {preset} --out {preset}.ron"));
        let text = fs::read_to_string(folder.path().join(format!("{preset}.ron"))).unwrap();
        assert_eq!(text.contains("meal_interval_s"), has_habits, "{preset}");
    }
}

#[test]
fn a_trait_can_be_compared_and_each_side_is_headed_by_its_value() {
    let folder = scratch();
    for name in ["embryos", "house_mouse.embryos"] {
        succeeds(folder.path(), &format!("record enclosure --set embryos=3 --compare {name}=7 --out pair.svg"));
        let picture = fs::read_to_string(folder.path().join("pair.svg")).unwrap();
        assert!([3, 7].iter().all(|value| picture.contains(&format!(">{name} = {value}<"))), "{name}");
    }
}

#[test]
fn flags_that_a_saved_run_would_ignore_are_refused() {
    let folder = scratch();
    succeeds(folder.path(), "run open-field --for 1s --save-run --out .");
    for flags in ["--mice 50", "--set nope=1", "--cell 0.02"] {
        assert!(refuses(folder.path(), &format!("run.thigmo {flags}")).contains("leave out the flags"), "{flags}");
    }
    assert_eq!(thigmo(folder.path(), "run.thigmo --threads 1").status.code(), Some(1));
}

#[test]
fn the_species_to_replay_is_apart_from_that_to_simulate() {
    let folder = scratch();
    succeeds(folder.path(), "run open-field --for 3s --out trial");
    let record = "record open-field --species black_rat --tracks trial --size 320x200 --out pair.svg";
    succeeds(folder.path(), &format!("{record} --track-species all"));
    refuses(folder.path(), &format!("{record} --track-species cat"));
}

#[test]
fn analyse_has_the_definitions_that_the_window_has() {
    let (folder, method, bands) = (scratch(), Method::default(), Bands::default());
    let flags = format!(
        "--skip {} --jump {} --step {} --max-gap {} --pause-speed {} --wall-band {} --corner-band {} --centre-band {}",
        method.skip_s,
        method.jump_m,
        method.step_s,
        method.max_gap_s,
        method.pause_m_s,
        bands.wall_m,
        bands.corner_m,
        bands.centre_m
    );
    succeeds(folder.path(), "run open-field --for 20s --out trial");
    let [usual, given] = ["", &flags].map(|flags| {
        succeeds(folder.path(), &format!("analyse trial {flags} --out figures"));
        fs::read(folder.path().join("figures/report.html")).unwrap()
    });
    assert!(usual == given);
}
