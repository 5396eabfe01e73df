//! Turns a run into frames. It gathers trails and heat as time passes, but only those that are shown.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::{Arrivals, Frame, Heat, Overlay, Overlays};
use crate::map::Point;
use crate::sim::{AgentId, Simulation};
use crate::timeline::Timeline;

pub const TRAIL_S: f64 = 12.0;
const RECENT_S: f64 = 8.0;
/// Trails are kept for the animals with the lowest numbers, up to this many.
const MOST_TRAILS: usize = 1000;

pub struct Watcher {
    pub timeline: Timeline,
    pub replay: Option<Arc<super::Replay>>,
    shown: Overlays,
    trails: Trails,
    heat: Option<Arc<Heat>>,
}

#[derive(Default)]
struct Trails {
    of_all: bool,
    selected: Option<AgentId>,
    knots: BTreeMap<AgentId, VecDeque<(f64, Point)>>,
}

impl Watcher {
    pub fn new(timeline: Timeline) -> Self {
        Self { timeline, replay: None, shown: Overlays::new(), trails: Trails::default(), heat: None }
    }

    /// Chooses what to gather from now on. True if `seek` would now bring trails that are missing.
    pub fn show(&mut self, overlays: &Overlays, selected: Option<AgentId>) -> bool {
        let (trails, of_all) = (&mut self.trails, overlays.contains(&Overlay::Trails));
        let missing = !trails.of_all && (of_all || selected.is_some() && selected != trails.selected);
        (trails.of_all, trails.selected) = (of_all, selected);
        trails.knots.retain(|id, _| of_all || Some(*id) == selected);
        self.shown.clone_from(overlays);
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

    /// Plays on to the tick that holds `t_s`.
    pub fn advance(&mut self, t_s: f64) {
        self.advance_while(t_s, |_| true);
    }

    /// The same, if `go_on` allows it after each tick, whose end it is told. False if it stopped short.
    pub fn advance_while(&mut self, t_s: f64, mut go_on: impl FnMut(f64) -> bool) -> bool {
        let Self { timeline, trails, heat, .. } = self;
        timeline.play_to(t_s, |timeline| {
            trails.gather(timeline, t_s);
            if let Some(heat) = heat.as_mut().map(Arc::make_mut) {
                timeline.each_path(None, |_, knots| {
                    knots.reduce(|from, to| {
                        heat.add(from.1, to.1, to.0 - from.0);
                        to
                    });
                });
            }
            go_on(timeline.time_s())
        })
    }

    /// Jumps to the tick that holds `t_s`, with the trails that lead up to it. Heat is left as it is.
    pub fn seek(&mut self, t_s: f64) {
        let Self { timeline, trails, .. } = self;
        trails.knots.clear();
        if (trails.of_all || trails.selected.is_some()) && timeline.population() <= MOST_TRAILS {
            timeline.jump_before((t_s - TRAIL_S).max(0.0));
            timeline.play_to(t_s, |timeline| {
                trails.gather(timeline, t_s);
                true
            });
        } else {
            timeline.seek(t_s);
        }
    }

    /// `t_s` must lie within the tick at which the run stands.
    pub fn frame(&self, t_s: f64) -> Frame {
        let timeline = &self.timeline;
        let run_for = |overlay: Overlay| timeline.simulation().filter(|_| self.shown.contains(&overlay));
        let arrivals = |run: &Simulation| Arrivals { buildings: run.buildings().clone(), first: run.first_arrivals() };
        let mut frame = Frame {
            neighbours: timeline.neighbours_at(t_s),
            sites: timeline.sites(),
            heat: self.heat.clone(),
            replay: self.replay.clone(),
            scent: run_for(Overlay::Scent).map(Simulation::scent_marks),
            risk: run_for(Overlay::Risk).map(Simulation::risk_map),
            arrivals: run_for(Overlay::Arrivals).map(arrivals),
            inspection: self.trails.selected.and_then(|id| timeline.inspect(id, t_s)),
            recent: timeline.events_between(t_s - RECENT_S, t_s).rev().take(64).copied().collect(),
            ..Frame::bare(t_s, timeline.level().clone(), timeline.animals_at(t_s))
        };
        frame.recent.reverse();
        // With simulated mice on the same floor, the heat is theirs alone.
        if let Some(replay) = self.replay.as_ref().filter(|_| self.heat.is_some() && frame.animals.is_empty()) {
            frame.heat = Some(Arc::new(replay.heat(&frame.level.map, t_s)));
        }
        // An animal that has been picked up has left its trail behind, but one that sways has not.
        let params = &frame.level.params;
        let sway_m = if params.sway_m + params.tracker_noise_m > 0.0 { params.body_length_m } else { 0.0 };
        let trails = self.trails.knots.iter().filter_map(|(&id, trail)| {
            let animal = frame.animal(id).filter(|animal| {
                trail.back().is_some_and(|last| last.0 > t_s || last.1.distance(animal.at) <= sway_m)
            })?;
            let [first, after] = [t_s - TRAIL_S, t_s].map(|limit_s| trail.partition_point(|(t_s, _)| *t_s < limit_s));
            // In a long step one leg may take longer than the whole trail.
            let start = first.checked_sub(1).and_then(|before| Some((trail[before], *trail.get(first)?)));
            let start = start.map(|(from, to)| from.1.lerp(to.1, (t_s - TRAIL_S - from.0) / (to.0 - from.0)));
            let past = trail.range(first..after).map(|(_, place)| *place);
            let mut places: Vec<Point> = start.into_iter().chain(past).chain([animal.at]).collect();
            places.dedup();
            Some((animal.sex, places))
        });
        frame.trails = trails.collect();
        frame
    }
}

impl Trails {
    /// Adds the paths of the last tick, unless they will be too old to be seen at `goal_s`.
    fn gather(&mut self, timeline: &Timeline, goal_s: f64) {
        let now_s = timeline.time_s();
        if now_s <= goal_s - TRAIL_S {
            return self.knots.clear();
        }
        let oldest_s = now_s.min(goal_s) - TRAIL_S;
        let trails = &mut self.knots;
        let mut extend = |id: AgentId, knots: &mut dyn Iterator<Item = (f64, Point)>| {
            let (trail, mut knots) = (trails.entry(id).or_default(), knots.peekable());
            // An animal that was picked up, or a run that was rewound, starts a new trail.
            if trail.back() != knots.peek() {
                trail.clear();
            }
            trail.pop_back();
            trail.extend(knots);
            trail.drain(..trail.partition_point(|(t_s, _)| *t_s < oldest_s).saturating_sub(1));
        };
        if let Some(run) = timeline.simulation().filter(|run| self.of_all && run.population() > MOST_TRAILS) {
            // The others are never visited, which in a city would take as long as its step.
            let first = Vec::from_iter(run.first_animals_at(now_s, MOST_TRAILS).iter().map(|animal| animal.id));
            let selected = self.selected.filter(|id| !first.contains(id));
            first.into_iter().chain(selected).for_each(|id| run.each_path(Some(id), &mut extend));
        } else if self.of_all {
            let mut left = MOST_TRAILS;
            timeline.each_path(None, |id, knots| {
                if left > 0 || Some(id) == self.selected {
                    left = left.saturating_sub(1);
                    extend(id, knots);
                }
            });
        } else if self.selected.is_some() {
            timeline.each_path(self.selected, extend);
        }
        // The dead leave none.
        self.knots.retain(|_, trail| trail.back().is_some_and(|(t_s, _)| *t_s >= oldest_s));
    }
}
