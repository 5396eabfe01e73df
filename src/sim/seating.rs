//! Keeps animals that are near each other on the map near each other in memory, which makes a large run much faster.
//!
//! No result depends on the order in which animals are stored, so this changes none.

use bevy_ecs::prelude::*;

use super::Habitat;
use super::path::Path;
use super::population::{Mouse, Roster};
use super::rodent::AgentId;

/// Fewer animals than this fit the processor's cache in any order.
const FEWEST_ANIMALS: usize = 1000;
const TICKS_APART: u32 = 50;

/// Counts down to the next sorting.
#[derive(Default)]
pub(super) struct Seating(u32);

impl Seating {
    /// Call it before each tick.
    pub(super) fn keep(&mut self, world: &mut World) {
        self.0 = self.0.checked_sub(1).unwrap_or(TICKS_APART);
        if self.0 != TICKS_APART || world.resource::<Roster>().living() < FEWEST_ANIMALS {
            return;
        }
        let steps_per_m = f64::from(u16::MAX) / world.resource::<Habitat>().map().size_m().max_element();
        let mut paths = world.query::<&Path>();
        let places = paths.iter(world).map(|path| (path.end() * steps_per_m).as_uvec2());
        // Along a Z-order curve.
        let mut order: Vec<(u32, u32)> = places.map(|place| spread(place.x) | spread(place.y) << 1).zip(0..).collect();
        order.sort_unstable();
        Mouse::reorder(world, &Vec::from_iter(order.into_iter().map(|(_, row)| row)));
        world.resource_scope(|world, mut roster: Mut<Roster>| {
            world.query::<(Entity, &AgentId)>().iter(world).for_each(|(entity, id)| roster.seat(*id, entity));
        });
    }
}

/// Puts a zero before each of the low 16 bits.
fn spread(bits: u32) -> u32 {
    let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    masks.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
