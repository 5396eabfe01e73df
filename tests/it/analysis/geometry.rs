//! Tracks whose figures can be worked out on paper.

use std::f64::consts::PI;

use super::{Desk, assert_near, circle, frames, plain};
use crate::plan::{Place, Plan, distance};
use crate::support::{Row, table};

fn measured(track: &str, flags: &str) -> Row {
    Desk::with(&[("a.csv", track)]).analyse(&format!("a.csv --level open-field {flags}")).remove(0)
}

fn measured_in(plan: &Plan, track: &str) -> Row {
    let desk = Desk::with(&[("a.csv", track), ("place.ron", &plan.level("", "paper", "", 1).to_ron())]);
    desk.analyse("a.csv --level place.ron --skip 0").remove(0)
}

/// At a steady speed round the corners, from the first.
fn round(corners: &[Place], speed_m_s: f64) -> impl Fn(f64) -> Place {
    move |t_s| {
        let mut left_m = t_s * speed_m_s;
        for (&from, &to) in corners.iter().cycle().zip(corners.iter().cycle().skip(1)) {
            if left_m <= distance(from, to) {
                return [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * left_m / distance(from, to));
            }
            left_m -= distance(from, to);
        }
        unreachable!()
    }
}

#[test]
fn a_circle_has_the_speed_of_its_chords_and_turns_by_their_angle() {
    // A step of 0.2 s is a thirtieth of the way round.
    let chord_m = 2.0 * 0.08 * (PI / 30.0).sin();
    let expected = [
        ("duration_s", 60.0),
        ("distance_m", 300.0 * chord_m),
        ("speed_m_s", chord_m / 0.2),
        ("speed_p95_m_s", chord_m / 0.2),
        ("turn_deg", 12.0),
        ("left_turn_share", 1.0),
        ("centre_share", 1.0),
        ("zone_centre_share", 1.0),
        ("centre_entries", 0.0),
        ("wall_share", 0.0),
        ("pause_share", 0.0),
        ("bouts", 1.0),
    ];
    assert_near(&measured(&plain(60, circle(0.08)), "--skip 0"), 1e-5, &expected);
}

#[test]
fn laps_along_the_walls_are_in_corners_for_the_length_that_lies_there() {
    // Of each side of 0.35 m, 0.075 m at each end is within 0.1 m of the next wall.
    let laps = plain(140, round(&[[0.025, 0.025], [0.025, 0.375], [0.375, 0.375], [0.375, 0.025]], 0.05));
    let expected = [
        ("distance_m", 7.0),
        ("wall_share", 1.0),
        ("wall_distance_m", 0.025),
        ("corner_share", 0.15 / 0.35),
        ("centre_share", 0.0),
        ("turn_deg", 19.0 * 90.0 / 699.0),
        ("left_turn_share", 0.0),
    ];
    assert_near(&measured(&laps, "--skip 0"), 0.003, &expected);
}

#[test]
fn crossings_with_rests_give_their_entries_bouts_and_pauses() {
    // It crosses 0.36 m in 3 s, rests for 2 s, and goes back.
    let crossings = plain(60, |t_s| {
        let gone_m = 0.12 * (t_s % 5.0).min(3.0);
        [if t_s % 10.0 < 5.0 { 0.02 + gone_m } else { 0.38 - gone_m }, 0.2]
    });
    let desk = Desk::with(&[("a.csv", &crossings)]);
    let expected = [
        ("distance_m", 12.0 * 0.36),
        ("moving_speed_m_s", 0.12),
        ("speed_p95_m_s", 0.12),
        ("pause_share", 0.4),
        ("pauses", 12.0),
        ("pauses_min", 12.0),
        ("pause_mean_s", 2.0),
        ("bouts", 12.0),
        ("bout_mean_s", 3.0),
        ("bout_mean_m", 0.36),
        ("centre_entries_min", 12.0),
        ("zone_centre_entries", 12.0),
        ("centre_share", 12.0 * 8.0 / 301.0),
        ("corner_share", 0.0),
        ("turn_deg", 0.0),
    ];
    assert_near(&desk.analyse("a.csv --level open-field --skip 0")[0], 1e-5, &expected);

    let bins = table(desk.file("out/distributions.csv"));
    for (measure, value, count) in [("bout_s", 3.0, 12.0), ("pause_s", 2.0, 12.0), ("turn_deg", 0.0, 12.0 * 14.0)] {
        let filled =
            Vec::from_iter(bins.iter().filter(|bin| bin.text("measure") == measure && bin.number("count") > 0.0));
        assert_eq!((filled.len(), filled[0].number("count")), (1, count), "{measure}");
        assert!((filled[0].number("from")..filled[0].number("to")).contains(&value), "{measure}");
    }
}

#[test]
fn the_occupancy_map_is_the_right_way_up() {
    let desk = Desk::with(&[("a.csv", &plain(10, |_| [0.07, 0.31]))]);
    assert_eq!(desk.analyse("a.csv --level open-field")[0].text("turn_deg"), "", "a still mouse has no turns");
    let visited =
        Vec::from_iter(table(desk.file("out/occupancy.csv")).into_iter().filter(|row| row.number("share") > 0.0));
    assert_eq!((visited.len(), visited[0].place(), visited[0].number("share")), (1, [0.07, 0.31], 1.0));
    let picture = image::open(desk.file("out/occupancy.png")).unwrap().into_rgb8();
    let green = |[x, y]: Place| picture.get_pixel((x / 0.4 * 640.0) as u32, (640.0 - y / 0.4 * 640.0) as u32)[1];
    assert!(green([0.07, 0.31]) < 40 && green([0.07, 0.09]) == 255);
}

#[test]
fn a_bad_start_jumps_and_missed_frames_change_nothing() {
    let messy = frames("t,x,y", 25, 60, |frame, t_s| match (frame, circle(0.08)(t_s)) {
        (0..5, _) => format!("{t_s},0.39,0.39"),
        (_, _) if frame % 50 == 23 => format!("{t_s},0.01,0.39"),
        (_, _) if frame % 70 == 31 => format!("{t_s},NaN,"),
        (_, [x, y]) => format!("{t_s},{x},{y}"),
    });
    let expected = [("speed_m_s", 0.0836), ("turn_deg", 12.0), ("centre_share", 1.0), ("gap_s", 0.0)];
    assert_near(&measured(&messy, ""), 0.002, &expected);
    assert!(measured(&messy, "--jump 1m").number("speed_m_s") > 0.1);
}

#[test]
fn a_long_gap_is_neither_a_pause_nor_a_step() {
    let hidden = frames("t,x,y", 25, 60, |_, t_s| match circle(0.08)(t_s) {
        _ if t_s > 20.0 && t_s < 29.0 => String::new(),
        [x, y] => format!("{t_s},{x},{y}"),
    });
    let expected = [("duration_s", 51.0), ("gap_s", 9.0), ("speed_m_s", 0.0836), ("pause_share", 0.0), ("bouts", 2.0)];
    assert_near(&measured(&hidden, "--skip 0"), 0.001, &expected);
    assert_near(&measured(&hidden, "--skip 0 --max-gap 10s"), 0.001, &[("gap_s", 0.0), ("pause_share", 0.15)]);
}

#[test]
fn the_definitions_can_be_changed() {
    let flags = "--skip 0 --step 1s --wall-band 19cm --centre-band 19cm --pause-speed 0.09";
    let expected = [("speed_m_s", 0.08), ("wall_share", 1.0), ("centre_share", 0.0), ("pause_share", 1.0)];
    assert_near(&measured(&plain(60, circle(0.08)), flags), 1e-5, &expected);
}

#[test]
fn a_round_arena_has_a_wall_and_no_corner() {
    let arena = Plan::from_fn(80, 80, 0.005, |place| distance(place, [0.2, 0.2]) > 0.2);
    for radius_m in [0.16, 0.175, 0.19] {
        let laps = plain(60, |t_s| circle(radius_m)(t_s * 0.31));
        assert_near(&measured_in(&arena, &laps), 0.0, &[("wall_share", 1.0), ("corner_share", 0.0)]);
    }
}

#[test]
fn a_slanted_room_has_the_corners_of_an_upright_one() {
    let turned = |[x, y]: Place, angle: f64| {
        let (x, y, (sin, cos)) = (x - 0.4, y - 0.4, angle.sin_cos());
        [0.4 + x * cos - y * sin, 0.4 + x * sin + y * cos]
    };
    for angle in [0.3, PI / 4.0] {
        let room = Plan::from_fn(160, 160, 0.005, |at| turned(at, -angle).iter().any(|it| !(0.2..0.6).contains(it)));
        let corners = [[0.225, 0.225], [0.225, 0.575], [0.575, 0.575], [0.575, 0.225]].map(|at| turned(at, angle));
        let laps = plain(140, round(&corners, 0.053));
        assert_near(&measured_in(&room, &laps), 0.08, &[("wall_share", 1.0), ("corner_share", 0.15 / 0.35)]);
    }
}

#[test]
fn neither_a_corridor_nor_the_outside_of_a_block_is_a_corner() {
    let corridor = Plan::from_fn(100, 8, 0.01, |_| false);
    let to_and_fro = plain(20, round(&[[0.15, 0.03], [0.85, 0.03]], 0.1));
    assert_near(&measured_in(&corridor, &to_and_fro), 0.0, &[("wall_share", 1.0), ("corner_share", 0.0)]);
    let yard = Plan::from_fn(10, 10, 0.1, |place| place.iter().all(|it| (0.4..0.6).contains(it)));
    let laps = plain(20, round(&[[0.37, 0.37], [0.63, 0.37], [0.63, 0.63], [0.37, 0.63]], 0.1));
    assert_near(&measured_in(&yard, &laps), 0.0, &[("wall_share", 1.0), ("corner_share", 0.0), ("centre_share", 0.0)]);
}
