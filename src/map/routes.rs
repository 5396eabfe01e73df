//! The cheapest way from one place to another over a network of runways.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Map, Network, NumberMap, Point};

/// The nodes that are kept round a place which many routes lead to. Routes from further off are searched for each time.
const CATCHMENT_NODES: usize = 400;

/// The ways to one place from the nodes round it.
pub struct Catchment {
    to: Point,
    root: u32,
    /// The turns from that place to the root.
    via: Vec<Point>,
    /// For each node, the next on the way to the root.
    onward: NumberMap<u32, u32>,
}

impl Network {
    pub fn catchment(&self, to: Point) -> Option<Catchment> {
        let (root, via) = self.join(to)?;
        Some(Catchment { to, root, via, onward: self.search(root, None) })
    }

    /// A* from `root` as far as `goal` or, with none, Dijkstra's search until a catchment is full.
    fn search(&self, root: u32, goal: Option<u32>) -> NumberMap<u32, u32> {
        let left = |node: u32| goal.map_or(0.0, |goal| self.at(node).distance(self.at(goal)));
        let mut onward = NumberMap::default();
        // Costs are never negative, so their bits sort as they do.
        let mut open = BinaryHeap::from([Reverse((0_u64, root, root, 0_u64))]);
        while let Some(Reverse((_, node, next, cost))) = open.pop() {
            if onward.contains_key(&node) {
                continue;
            }
            onward.insert(node, next);
            if goal.map_or(onward.len() >= CATCHMENT_NODES, |goal| goal == node) {
                break;
            }
            let here = &self.nodes[node as usize];
            let along = here.along.iter().flatten().map(|&other| (other, 1.0));
            for (other, rate) in along.chain(here.across.iter().map(|&other| (other, self.open_cost))) {
                if !onward.contains_key(&other) {
                    let cost = f64::from_bits(cost) + rate * here.at.distance(self.at(other));
                    open.push(Reverse(((cost + left(other)).to_bits(), other, node, cost.to_bits())));
                }
            }
        }
        onward
    }

    /// The turns from `from` to `to`, which is the last. `None` if walls part them.
    ///
    /// The route leaves the walls as soon as `to` is in the clear and within `direct_m`. `catchment` only saves time.
    pub fn route(&self, from: Point, to: Point, direct_m: f64, catchment: Option<&Catchment>) -> Option<Vec<Point>> {
        let is_direct = |at: Point| at.distance_squared(to) <= direct_m * direct_m && self.map.can_walk(at, to);
        if is_direct(from) {
            return Some(vec![to]);
        }
        let (first, mut route) = self.join(from)?;
        let searched;
        let catchment = match catchment.filter(|known| known.to == to && known.onward.contains_key(&first)) {
            Some(known) => known,
            None => {
                let (root, via) = self.join(to)?;
                self.connects(root, first).then_some(())?;
                searched = Catchment { to, root, via, onward: self.search(root, Some(first)) };
                &searched
            }
        };
        let nodes =
            std::iter::successors(Some(first), |&node| (node != catchment.root).then(|| catchment.onward[&node]));
        route.extend(nodes.map(|node| self.at(node)).chain(catchment.via.iter().rev().copied()));
        route.truncate(route.iter().position(|&at| is_direct(at)).map_or(route.len(), |last| last + 1));
        route.push(to);
        // The nearest node may lie behind.
        if from.distance(route[1]) <= route[0].distance(route[1]) && self.map.can_walk(from, route[1]) {
            route.remove(0);
        }
        Some(route)
    }
}

impl Map {
    /// The same way without the turns that can be cut.
    pub fn straightened(&self, mut from: Point, turns: &[Point]) -> Vec<Point> {
        let mut kept = Vec::new();
        for (index, &turn) in turns.iter().enumerate() {
            if turns.get(index + 1).is_none_or(|&next| !self.can_walk(from, next)) {
                kept.push(turn);
                from = turn;
            }
        }
        kept
    }
}
