//! Choosing among fuzzy numbers: a weight from their alpha-levels, then the Hurwicz criterion (section 5).

use super::{Trapezoid, greater, lesser};

/// The minimising and maximising barriers, c and d (eq. 12, whose last term should be a maximum).
pub fn barriers(numbers: &[Trapezoid]) -> [f32; 2] {
    let supports = numbers.iter().map(|number| number.cut(0.0));
    supports.fold([f32::MAX, f32::MIN], |[c, d], [left, right]| [lesser(c, left), greater(d, right)])
}

/// The weight of the union of `terms`, each cut off at its height (eqs 13 to 15). It is a half for an empty union.
///
/// The paper sums over ever more alpha-levels. With terms in rising order the limit has a closed form: the union's
/// left end at any level is that of the first term to reach it, and its right end that of the last.
#[inline]
pub fn alpha_weight<const N: usize>(terms: &[Trapezoid], heights: &[[f32; N]], [c, d]: [f32; 2]) -> [f32; N] {
    let (mut above_c, mut below_d) = ([0.0; N], [0.0; N]);
    let mut reached = [0.0; N];
    for (term, heights) in terms.iter().zip(heights) {
        for case in 0..N {
            let (from, to) = (reached[case], greater(reached[case], heights[case]));
            below_d[case] += (to - from) * (d - term.cut((from + to) * 0.5)[0]);
            reached[case] = to;
        }
    }
    reached = [0.0; N];
    for (term, heights) in terms.iter().zip(heights).rev() {
        for case in 0..N {
            let (from, to) = (reached[case], greater(reached[case], heights[case]));
            above_c[case] += (to - from) * (term.cut((from + to) * 0.5)[1] - c);
            reached[case] = to;
        }
    }
    let mut weights = [0.0; N];
    for case in 0..N {
        let area = above_c[case] + below_d[case];
        weights[case] = if area > 0.0 { above_c[case] / area } else { 0.5 };
    }
    weights
}

/// Each case's score: its best weight for an optimist (1), its worst for a pessimist (0), or a mixture.
///
/// This is the standard criterion, which the words under eq. 16 describe. Its formula has the two the other way round.
#[inline]
pub fn hurwicz<const N: usize>(weights: &[[f32; N]], optimism: f32) -> [f32; N] {
    let (mut worst, mut best) = ([f32::MAX; N], [f32::MIN; N]);
    for weights in weights {
        for case in 0..N {
            worst[case] = lesser(worst[case], weights[case]);
            best[case] = greater(best[case], weights[case]);
        }
    }
    std::array::from_fn(|case| optimism * best[case] + (1.0 - optimism) * worst[case])
}
