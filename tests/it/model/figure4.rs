//! The paper's Figure 4, line by line.

use thigmo::internal::Side::{Left, Right};
use thigmo::internal::WallPosition::{Beside, Forward};
use thigmo::internal::{Aim, Openings, figure_4};

#[test]
fn the_table_is_the_printed_one() {
    // For each case, the figure's aims in order of preference. The last is taken even if it is blocked.
    for (wall, order) in
        [(Forward(Right), "RBL"), (Forward(Left), "LBR"), (Beside(Right), "FLB"), (Beside(Left), "FRB")]
    {
        for free in 0..16 {
            let is_free = |way: char| free >> "FLRB".find(way).unwrap() & 1 == 1;
            let open = Openings { forward: is_free('F'), left: is_free('L'), right: is_free('R'), back: is_free('B') };
            let expected = match order.chars().find(|&way| is_free(way)).or(order.chars().last()).unwrap() {
                'F' => Aim::Forward,
                'L' => Aim::Turn(Left),
                'R' => Aim::Turn(Right),
                _ => Aim::Back,
            };
            assert_eq!(figure_4(wall, open), expected, "{wall:?}, {open:?}");
        }
    }
}
