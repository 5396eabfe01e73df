//! Turns a run into frames. It gathers trails and heat as time passes, but only those that are shown.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::{Frame, Heat, Overlay, Overlays};
use crate::map::Point;
use crate::sim::AgentId;
use crate::timeline::Timeline;

pub const TRAIL_S: f64 = 12.0;
const RECENT_S: f64 = 8.0;
/// Trails are kept for the animals with the lowest numbers, up to this many.
const MOST_TRAILS: usize = 1000;

pub struct Watcher {
    pub timeline: Timeline,
    pub replay: Option<Arc<super::Replay>>,
    all_trails: bool,
    selected: Option<AgentId>,
    trails: BTreeMap<AgentId, VecDeque<(f64, Point)>>,
    heat: Option<Arc<Heat>>,
}

impl Watcher {
    pub fn new(timeline: Timeline) -> Self {
        Self { timeline, replay: None, all_trails: false, selected: None, trails: BTreeMap::new(), heat: None }
    }

    /// Chooses what to gather from now on. True if `seek` would now bring trails that are missing.
    pub fn show(&mut self, overlays: &Overlays, selected: Option<AgentId>) -> bool {
        let all_trails = overlays.contains(&Overlay::Trails);
        let missing = !self.all_trails && (all_trails || selected.is_some() && selected != self.selected);
        (self.all_trails, self.selected) = (all_trails, selected);
        self.trails.retain(|id, _| all_trails || Some(*id) == selected);
        self.heat = overlays.contains(&Overlay::Heat).then(|| self.heat.take().unwrap_or_else(|| self.fresh_heat()));
        missing && self.timeline.population() <= MOST_TRAILS
    }

    fn fresh_heat(&self) -> Arc<Heat> {
        Arc::new(Heat::new(&self.timeline.level().map))
    }

    /// Forgets the heat gathered so far, as when the run starts again.
    pub fn cool(&mut self) {
        self.heat = self.heat.is_some().then(|| self.fresh_heat());
    }

    pub fn tick(&mut self) {
        self.timeline.tick();
        self.gather_trails();
        if let Some(heat) = self.heat.as_mut().map(Arc::make_mut) {
            self.timeline.each_path(None, |_, knots| {
                knots.reduce(|from, to| {
                    heat.add(from.1, to.1, to.0 - from.0);
                    to
                });
            });
        }
    }

    /// Plays on to the tick that holds `t_s`.
    pub fn advance(&mut self, t_s: f64) {
        while !self.timeline.has_reached(t_s) {
            self.tick();
        }
    }

    /// Jumps to the tick that holds `t_s`, with the trails that lead up to it. Heat is left as it is.
    pub fn seek(&mut self, t_s: f64) {
        self.trails.clear();
        if (self.all_trails || self.selected.is_some()) && self.timeline.population() <= MOST_TRAILS {
            self.timeline.seek((t_s - TRAIL_S).max(0.0));
            self.gather_trails();
            while !self.timeline.has_reached(t_s) {
                self.timeline.tick();
                self.gather_trails();
            }
            if self.timeline.time_s() <= t_s {
                self.timeline.catch_up();
            }
        } else {
            self.timeline.seek(t_s);
        }
    }

    fn gather_trails(&mut self) {
        let oldest_s = self.timeline.time_s() - TRAIL_S - 1.0;
        let trails = &mut self.trails;
        let mut extend = |id: AgentId, knots: &mut dyn Iterator<Item = (f64, Point)>| {
            let (trail, mut knots) = (trails.entry(id).or_default(), knots.peekable());
            // An animal that was picked up, or a run that was rewound, starts a new trail.
            if trail.back() != knots.peek() {
                trail.clear();
            }
            trail.pop_back();
            trail.extend(knots);
            trail.drain(..trail.partition_point(|(t_s, _)| *t_s < oldest_s));
        };
        if self.all_trails {
            let mut left = MOST_TRAILS;
            self.timeline.each_path(None, |id, knots| {
                if left > 0 || Some(id) == self.selected {
                    left = left.saturating_sub(1);
                    extend(id, knots);
                }
            });
        } else if self.selected.is_some() {
            self.timeline.each_path(self.selected, extend);
        }
    }

    /// `t_s` must lie within the tick at which the run stands.
    pub fn frame(&self, t_s: f64) -> Frame {
        let mut frame = Frame {
            t_s,
            level: self.timeline.level().clone(),
            animals: self.timeline.animals_at(t_s),
            trails: Vec::new(),
            heat: self.heat.clone(),
            replay: self.replay.clone(),
            inspection: self.selected.and_then(|id| self.timeline.inspect(id, t_s)),
            recent: self.timeline.events_between(t_s - RECENT_S, t_s).rev().take(64).copied().collect(),
        };
        frame.recent.reverse();
        let trails = self.trails.iter().filter_map(|(&id, trail)| {
            let animal = frame
                .animal(id)
                .filter(|animal| trail.back().is_some_and(|last| last.0 > t_s || last.1 == animal.at))?;
            let past = trail.iter().filter(|(then_s, _)| (t_s - TRAIL_S..t_s).contains(then_s));
            let mut places: Vec<Point> = past.map(|(_, place)| *place).chain([animal.at]).collect();
            places.dedup();
            Some((animal.sex, places))
        });
        frame.trails = trails.collect();
        frame
    }
}
