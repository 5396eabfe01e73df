//! The paper's equations, against sums done by hand or by brute force.

use thigmo::internal::navigation::*;

use super::assert_near;
use crate::support::{Random, seeds};

fn shape(corners: &[f32]) -> Trapezoid {
    Trapezoid::new(corners).unwrap()
}

fn weight(corners: &[f32]) -> f32 {
    alpha_weight(&[shape(corners)], &[[1.0]], [0.0, 1.0])[0]
}

/// The example has the inputs of eq. 8: a distance and an angle.
fn example() -> Rules {
    const WORDS: Vocabulary =
        Vocabulary { inputs: &["distance", "angle"], outputs: &["worth"], behaviours: &["only"], constants: &[] };
    let text = r#"Rules(constants: [],
        terms: [
            ("distance", "near", [0, 0, 4]), ("distance", "far", [0, 4, 4]),
            ("angle", "small", [0, 0, 10, 50]), ("angle", "wide", [60, 90, 90]),
            ("worth", "high", [0.5, 1, 1]), ("worth", "low", [0, 0.2, 0.4]),
        ],
        behaviours: [("only", [
            "if distance is near and angle is small then worth is low",
            "if distance is far and angle is small then worth is high",
            "if angle is wide then worth is high",
        ])])"#;
    Rules::read(text, &WORDS).unwrap()
}

#[test]
fn membership_follows_the_sides_and_holds_beyond_a_shoulder() {
    let values = [-1.0, 1.5, 2.0, 3.0, 5.0, 7.0, 9.0];
    assert_eq!(shape(&[1.0, 2.0, 4.0, 8.0]).membership(&values), [0.0, 0.5, 1.0, 1.0, 0.75, 0.25, 0.0]);
    assert_eq!(shape(&[1.0, 1.0, 5.0]).membership(&values), [1.0, 0.875, 0.75, 0.5, 0.0, 0.0, 0.0]);
}

#[test]
fn a_rule_is_as_strong_as_its_weakest_condition_eqs_4_and_8() {
    // At 1 and 30 degrees: near is 0.75, far 0.25, small 0.5 and wide 0.
    let rules = example();
    let firing = rules.firing(0, &rules.fuzzify(&[[1.0], [30.0]]), 0);
    assert_eq!(Vec::from_iter(firing.iter().map(|rule| rule.strength)), [0.5, 0.25]);
    assert_eq!(firing[1].words, "if distance is far and angle is small then worth is high");
}

#[test]
fn the_crisp_output_is_the_weighted_mean_of_centroids_eqs_7_and_9() {
    let rules = example();
    let [fired, unfired] = rules.centroid(0, 0, &rules.fuzzify(&[[1.0, 1.0], [30.0, 55.0]]), -1.0);
    assert_near(fired, (0.5 * 0.2 + 0.25 * 2.5 / 3.0) / 0.75, 1e-6);
    assert_eq!(unfired, -1.0);
    // A triangle of area 0.5 at 2/3, a box of 2 at 2, and a triangle of 2 at 13/3.
    assert_near(shape(&[0.0, 1.0, 3.0, 7.0]).centroid(), 13.0 / 4.5, 1e-6);
}

#[test]
fn the_fuzzy_output_is_the_union_of_clipped_conclusions_eq_6() {
    // Low is cut at 0.5 and high at 0.25. The left end is 0.2 alpha, whose mean is 0.05.
    // The right end is 1 up to 0.25, and then 0.4 - 0.2 alpha, whose mean there is 0.325.
    let (rules, right) = (example(), (1.0 + 0.325) / 2.0);
    assert_near(rules.weight(0, 0, &rules.fuzzify(&[[1.0], [30.0]]))[0], right / (right + 1.0 - 0.05), 1e-6);
}

#[test]
fn cuts_and_barriers_are_the_extreme_ends_eqs_11_and_12() {
    assert_eq!(shape(&[1.0, 2.0, 4.0, 8.0]).cut(0.25), [1.25, 7.0]);
    assert_eq!(barriers(&[shape(&[2.0, 3.0, 9.0]), shape(&[1.0, 4.0, 5.0]), shape(&[6.0])]), [1.0, 9.0]);
}

#[test]
fn a_crisp_number_weighs_itself_and_the_check_triangle_0_4815_eq_15() {
    [0.0, 0.3, 0.85, 1.0].into_iter().for_each(|x| assert_near(weight(&[x as f32]), x, 1e-6));
    assert_near(weight(&[0.2, 0.4, 0.9]), 0.4815, 5e-5);
}

#[test]
fn the_weight_is_the_limit_of_the_sum_over_alpha_levels_eqs_13_and_14() {
    for seed in seeds(40) {
        let (mut random, mut corners) = (Random(seed), [2.0, 2.5, 3.0, 3.5]);
        let (mut terms, mut heights) = (Vec::new(), Vec::new());
        for _ in 0..1 + random.below(5) {
            corners = corners.map(|corner| corner + random.unit());
            corners.sort_by(f64::total_cmp);
            terms.push(corners);
            heights.push(random.pick(&[0.05, 1.0, 1.0]) * random.between(0.2, 1.0));
        }
        // The union on a fine grid, and the ends of its cut at each level.
        let union = |x: f64| {
            let each =
                terms.iter().zip(&heights).map(|([a, b, c, d], h)| ((x - a) / (b - a)).min((d - x) / (d - c)).min(*h));
            each.fold(0.0, f64::max)
        };
        let grid = Vec::from_iter((0..4000).map(|k| f64::from(k) / 400.0).map(|x| (x, union(x))));
        let (c, d, mut above, mut below) = (1.0, 10.0, 0.0, 0.0);
        for alpha in (0..1000).map(|level| (f64::from(level) + 0.5) / 1000.0) {
            let mut cut = grid.iter().filter(|(_, degree)| *degree >= alpha).map(|(x, _)| x);
            if let Some((left, right)) = cut.clone().next().zip(cut.next_back()) {
                (above, below) = (above + right - c, below + left - d);
            }
        }
        let shapes = Vec::from_iter(terms.iter().map(|corners| shape(&corners.map(|x| x as f32))));
        let heights = Vec::from_iter(heights.iter().map(|&height| [height as f32]));
        assert_near(alpha_weight(&shapes, &heights, [1.0, 10.0])[0], above / (above - below), 0.003);
    }
}

#[test]
fn an_optimist_takes_the_gamble_and_a_pessimist_the_sure_thing_eq_16() {
    // Three behaviours' weights for two headings.
    let weights = [[0.9, 0.5], [0.1, 0.6], [0.4, 0.55]];
    assert_eq!(hurwicz(&weights, 1.0), [0.9, 0.6]);
    assert_eq!(hurwicz(&weights, 0.0), [0.1, 0.5]);
    let [gamble, sure] = hurwicz(&weights, 0.25);
    assert_near(gamble, 0.3, 1e-6);
    assert_near(sure, 0.525, 1e-6);
}

#[test]
fn dempsters_rule_shares_out_what_is_not_in_conflict() {
    // The conflict is 0.6 x 0.5 + 0.1 x 0.2 = 0.32.
    let both = Evidence::combined([
        Evidence { occupied: 0.6, empty: 0.1, unknown: 0.3 },
        Evidence { occupied: 0.2, empty: 0.5, unknown: 0.3 },
    ]);
    assert_near(both.occupied, (0.12 + 0.18 + 0.06) / 0.68, 1e-6);
    assert_near(both.empty, (0.05 + 0.03 + 0.15) / 0.68, 1e-6);
    assert_near(both.unknown, 0.09 / 0.68, 1e-6);
}

#[test]
fn each_cell_further_off_crowds_a_sector_a_quarter_as_much_eq_10() {
    // Each sector's four rays stop in the first cell, the second, the third, or never.
    let readings = std::array::from_fn(|ray| [0.5, 1.5, 2.5, 5.0][ray / 4]);
    let sectors = Scan { readings, range: 5.0, noise: 0.0 }.sectors();
    let (total, hit, passed) = (341.0 / 256.0, 1.0 - 0.1f64.powi(4), 1.0 - 0.6f64.powi(4));
    for (sector, share) in sectors.iter().zip([1.0, 0.25, 0.0625, 0.0]) {
        assert_near(sector.crowding, share * hit / total, 1e-5);
    }
    // Nothing is known of the cells behind a wall.
    assert_near(sectors[1].confidence, (passed + 0.25 * hit) / total, 1e-5);
    assert_near(sectors[3].confidence, passed, 1e-5);
    assert_near(Scan { readings, range: 5.0, noise: 1.0 }.sectors()[3].confidence, 1.0 - 0.8f64.powi(4), 1e-5);
}
