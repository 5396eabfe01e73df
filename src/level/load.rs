//! How much a level may hold. One line of a file can ask for a great deal, so things are counted before any is made.

use super::Thing;
use crate::error::{Error, Result};
use crate::ron_text::MAX_ENTRIES;

pub const MAX_MICE: usize = 2_000_000;
const MAX_TRAPS: usize = 20_000;
const MAX_NEIGHBOURS: usize = 10_000;

pub(super) fn check_mice(count: usize) -> Result<()> {
    at_most(MAX_MICE, count, "mice")
}

fn at_most(limit: usize, count: usize, what: &str) -> Result<()> {
    if count > limit {
        return Err(Error::input(format!("{count} {what} is past the limit of {limit}")));
    }
    Ok(())
}

/// What the things so far add up to.
#[derive(Default)]
pub(super) struct Load {
    things: usize,
    mice: usize,
    traps: usize,
    neighbours: usize,
}

impl Load {
    /// The thing's own fields must have been checked.
    pub(super) fn add(&mut self, thing: &Thing) -> Result<()> {
        self.things += 1;
        self.mice += thing.mice();
        match thing {
            Thing::Trap { grid, .. } => self.traps += (grid.columns * grid.rows) as usize,
            Thing::Cat { .. } | Thing::Person { .. } | Thing::Vehicle { .. } => self.neighbours += 1,
            _ => {}
        }
        check_mice(self.mice)?;
        at_most(MAX_ENTRIES, self.things, "things")?;
        at_most(MAX_TRAPS, self.traps, "traps")?;
        at_most(MAX_NEIGHBOURS, self.neighbours, "cats, people and vehicles")
    }
}
