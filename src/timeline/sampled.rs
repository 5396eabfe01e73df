//! A run's samples as tracks, to be measured as real ones are.

use std::collections::BTreeMap;

use super::Timeline;
use crate::analysis::{Fix, Track};
use crate::units::{micros, seconds};

impl Timeline {
    /// Of the rodents with the lowest numbers, up to `most` of them, as far as `until_s`.
    /// The work is left to the closure, so that another thread can do it.
    pub(crate) fn sampled_tracks(&self, until_s: f64, most: usize) -> impl FnOnce() -> Vec<Track> + Send + use<> {
        let samples = self.tracks.samples();
        let samples = samples[..samples.partition_point(|sample| sample.t_us <= micros(until_s))].to_vec();
        move || {
            let mut tracks: BTreeMap<u32, Vec<Fix>> = BTreeMap::new();
            for sample in &samples {
                for pose in sample.poses.iter().take(most) {
                    if tracks.len() < most || tracks.contains_key(&pose.id) {
                        tracks.entry(pose.id).or_default().push(Fix { t_s: seconds(sample.t_us), at: pose.place() });
                    }
                }
            }
            tracks.into_iter().map(|(id, fixes)| Track { name: format!("mouse {id}"), fixes, exact: true }).collect()
        }
    }
}
