//! Experiments: many runs of one plan, on this machine or a cluster, gathered into one table and a report.
//!
//! A `Plan` says what to vary, its `Design` lists the runs, a `Sweep` is the folder that keeps them, and its `Table`
//! is what they gave.

mod design;
mod factor;
mod folder;
pub(crate) mod means;
mod page;
mod plan;
mod plan_file;
pub(crate) mod pool;
mod shard;
pub(crate) mod slurm;
mod table;

pub(crate) use design::Design;
pub(crate) use factor::{Axis, Factor};
pub(crate) use folder::Sweep;
pub(crate) use plan::{NamedLevel, Plan};
pub(crate) use pool::{PROGRESS_VARIABLE, Pool};
pub(crate) use shard::{Shard, numbers_text};
pub(crate) use table::{Outcome, Table};
