//! The comparison of two groups, and the report.

use std::f64::consts::PI;

use thigmo::internal::report::statistics::{Summary, proportion};

use super::{Desk, assert_near, circle, frames, plain};
use crate::support::{succeeds, table};

/// Circles of 2, 3 and 4 cm against circles of 5, 7 and 9 cm.
pub(super) fn two_groups() -> Desk {
    let desk = Desk::with(&[]);
    for radius_cm in [2, 3, 4, 5, 7, 9] {
        std::fs::write(desk.file(&format!("{radius_cm}.csv")), plain(6, circle(f64::from(radius_cm) / 100.0))).unwrap();
    }
    desk.analyse("2.csv 3.csv 4.csv --against 5.csv 7.csv 9.csv --names small,large --level open-field --skip 0");
    desk
}

#[test]
fn two_groups_are_compared_with_hedges_g_and_welchs_interval() {
    let desk = two_groups();
    let speed =
        table(desk.file("out/comparison.csv")).into_iter().find(|row| row.text("figure") == "speed_m_s").unwrap();
    // In centimetres of radius: means of 3 and 7, variances of 1 and 4, and 50/17 degrees of freedom, for which t is 3.2188.
    let (per_cm, margin) = (0.02 * (PI / 30.0).sin() / 0.2, 3.2188 * (5.0_f64 / 3.0).sqrt());
    let expected = [
        ("mean", 3.0 * per_cm),
        ("against_sd", 2.0 * per_cm),
        ("difference", -4.0 * per_cm),
        ("difference_low", (-4.0 - margin) * per_cm),
        ("hedges_g", -4.0 / 2.5_f64.sqrt() * 0.8),
    ];
    assert_near(&speed, 1e-3, &expected);
    assert!(desk.text("out/report.html").contains("<td>-2.02 ("));
}

#[test]
fn intervals_agree_with_printed_tables() {
    for (count, t) in [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042), (1001, 1.962)] {
        let high = Summary { count, mean: 0.0, sd: (count as f64).sqrt() }.estimate().high;
        assert!((high / t - 1.0).abs() < 5e-4, "{count}: {high}");
    }
    // Newcombe's (1998) first example.
    let share = proportion(81, 263);
    assert!((share.low - 0.2553).abs() < 1e-4 && (share.high - 0.3662).abs() < 1e-4);
}

#[test]
fn the_report_needs_no_other_file_and_keeps_names_as_text() {
    let tracks = frames("t,id,x,y", 5, 4, |_, t_s| format!("{t_s},<script>alert(1)</script>,0.1,0.1\n{t_s},b,0.2,0.2"));
    let desk = Desk::with(&[("=a.csv", &tracks)]);
    let animals = desk.analyse("=a.csv --level open-field --names <i>\"x");
    assert_eq!((animals[0].text("animal"), animals[0].text("group")), ("'=a/<script>alert(1)</script>", "<i>\"x"));
    let page = desk.text("out/report.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;i&gt;&quot;x"));
    assert!(!page.contains("<script") && !page.contains("NaN") && page.matches("<svg").count() >= 14);
    for link in [" src=\"", " href=\"", "url("] {
        assert!(page.split(link).skip(1).all(|rest| rest.starts_with("data:")), "{link}");
    }
}

#[test]
fn a_second_analysis_sets_all_of_the_first_aside() {
    let desk = two_groups();
    let first = desk.text("out/animals.csv");
    succeeds(desk.path(), "analyse 9.csv --out out");
    assert_eq!(desk.text("out/earlier-1/animals.csv"), first);
    assert!(desk.file("out/earlier-1/comparison.csv").exists() && !desk.file("out/comparison.csv").exists());
}
