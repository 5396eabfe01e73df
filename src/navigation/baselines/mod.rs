//! The methods that the paper compares itself with. It describes none of them, so these are our reconstructions.
//!
//! Each has the fuzzy navigator's sensor, limits on steering and escape routine, and rules of its own.

pub(super) mod fusion;
pub(super) mod potential_field;
pub(super) mod roadmap;

pub(super) use roadmap::Roadmap;
