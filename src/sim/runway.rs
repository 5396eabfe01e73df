//! Wandering over a network, as cats and vehicles do, and mice in long steps.

use serde::{Deserialize, Serialize};

use super::dice::Dice;
use crate::map::{Network, Node, Point, Side};

/// The node of a network that a wanderer is going to, and the side on which it keeps the wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Runway {
    pub(super) node: u32,
    pub(super) side: Side,
}

impl Runway {
    pub(super) fn new(node: u32, dice: &mut Dice) -> Self {
        Self { node, side: dice.side() }
    }

    /// On from `node`, along its wall if it has one.
    pub(super) fn along(self, node: &Node, dice: &mut Dice) -> Self {
        let along = node.along.map(|along| along[usize::from(self.side == Side::Right)]);
        Self { node: along.or_else(|| dice.pick(&node.across).copied()).unwrap_or(self.node), ..self }
    }

    /// The place to walk to next. `choose` is asked at each node. A wanderer with no runway makes for the nearest.
    pub(super) fn onward(
        runway: &mut Option<Self>,
        network: &Network,
        here: Point,
        dice: &mut Dice,
        choose: impl FnOnce(Self, &Node, &mut Dice) -> Self,
    ) -> Option<Point> {
        if runway.is_none() {
            let (node, via) = network.join(here)?;
            if let Some(&turn) = via
                .iter()
                .find(|turn| turn.distance(here) > 1e-6)
                .filter(|_| !network.map.can_walk(here, network.at(node)))
            {
                return Some(turn);
            }
            *runway = Some(Self::new(node, dice));
        }
        let runway = runway.as_mut()?;
        let node = network.node(runway.node)?;
        if node.at.distance_squared(here) < 1e-12 {
            *runway = choose(*runway, node, dice);
        }
        network.node(runway.node).map(|node| node.at)
    }
}
