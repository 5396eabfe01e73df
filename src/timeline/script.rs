//! A run in the fewest words: its level at the start, and what the user changed when.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Change, Timeline};
use crate::level::Level;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    level: Arc<Level>,
    /// Each with its time in microseconds.
    changes: Vec<(u64, Change)>,
}

impl Timeline {
    pub fn script(&self) -> Script {
        Script { level: self.start.clone(), changes: self.changes.clone() }
    }
}

impl Script {
    /// The run at its start. It keeps no snapshots, so its memory does not grow, and it only goes forwards.
    pub fn play(&self) -> Timeline {
        Timeline { changes: self.changes.clone(), ..Timeline::with_budget(&self.level, 0) }
    }
}
