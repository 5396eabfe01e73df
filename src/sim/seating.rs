//! Keeps animals that are near each other on the map near each other in memory, which makes a large run much faster.
//!
//! No result depends on the order in which animals are stored, so this changes none.

use bevy_ecs::prelude::*;

use super::path::Path;
use super::population::{Mouse, Roster};
use super::rodent::AgentId;
use super::{Clock, Habitat};

/// Fewer animals than this fit the processor's cache in any order.
const FEWEST_ANIMALS: usize = 1000;
/// They are sorted anew once they could have run this far.
const STRAYING_M: f64 = 100.0;

/// When the next sorting is due.
#[derive(Default)]
pub(super) struct Seating {
    due_s: f64,
}

impl Seating {
    /// Call it before each tick.
    pub(super) fn keep(&mut self, world: &mut World) {
        let now_s = world.resource::<Clock>().end_s();
        if now_s < self.due_s || world.resource::<Roster>().living() < FEWEST_ANIMALS {
            return;
        }
        self.due_s = now_s + STRAYING_M / world.resource::<Habitat>().params().speed_m_s;
        let steps_per_m = f64::from(u16::MAX) / world.resource::<Habitat>().map().size_m().max_element();
        let mut paths = world.query::<&Path>();
        let places = paths.iter(world).map(|path| (path.end() * steps_per_m).as_uvec2());
        // Along a Z-order curve.
        let mut order: Vec<(u32, u32)> = places.map(|place| spread(place.x) | spread(place.y) << 1).zip(0..).collect();
        order.sort_unstable();
        Mouse::swap_rows(world, &swaps(order.into_iter().map(|(_, row)| row).collect()));
        world.resource_scope(|world, mut roster: Mut<Roster>| {
            world.query::<(Entity, &AgentId)>().iter(world).for_each(|(entity, id)| roster.seat(*id, entity));
        });
    }
}

/// The exchanges that give each row what row `from_rows[row]` had. They need no second copy of the animals.
fn swaps(mut from_rows: Vec<u32>) -> Vec<[u32; 2]> {
    let mut swaps = Vec::with_capacity(from_rows.len());
    for first in 0..from_rows.len() as u32 {
        let mut row = first;
        loop {
            let from = std::mem::replace(&mut from_rows[row as usize], row);
            if from == first || from == row {
                break;
            }
            swaps.push([row, from]);
            row = from;
        }
    }
    swaps
}

/// Puts a zero before each of the low 16 bits.
fn spread(bits: u32) -> u32 {
    let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    masks.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
