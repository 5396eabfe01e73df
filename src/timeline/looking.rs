//! What a run shows where it stands, whether it is simulated there or played back.

use std::sync::Arc;

use super::{Reading, Timeline};
use crate::map::Point;
use crate::sim::{AgentId, Animal, Event, Inspection, Neighbour, Simulation, Site};
use crate::units::seconds;

impl Timeline {
    /// Every event up to `end_s`, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> + ExactSizeIterator {
        self.events.iter().map(|(_, event)| event)
    }

    /// The events from `from_s` to `to_s`, oldest first.
    pub fn events_between(&self, from_s: f64, to_s: f64) -> impl DoubleEndedIterator<Item = &Event> {
        let [first, after] = [
            self.events.partition_point(|(_, event)| event.t_s < from_s),
            self.events.partition_point(|(_, event)| event.t_s <= to_s),
        ];
        self.events.range(first.min(after)..after).map(|(_, event)| event)
    }

    /// The times of the user's changes.
    pub fn change_times_s(&self) -> impl Iterator<Item = f64> {
        self.history.changes().iter().map(|(t_us, _)| seconds(*t_us))
    }

    pub fn animals_at(&self, t_s: f64) -> Vec<Animal> {
        self.playback().map_or_else(|| self.simulation.animals_at(t_s), |span| span.animals_at(t_s))
    }

    pub fn population(&self) -> usize {
        self.playback().map_or_else(|| self.simulation.population(), |span| span.to.population)
    }

    /// Visits the path through this tick of one animal, or of all.
    pub fn each_path(&self, only: Option<AgentId>, visit: impl FnMut(AgentId, &mut dyn Iterator<Item = (f64, Point)>)) {
        match self.playback() {
            Some(span) => span.each_path(only, visit),
            None => self.simulation.each_path(only, visit),
        }
    }

    /// `None` also where the run is played back, since tracks do not tell what an animal perceived.
    pub fn inspect(&self, id: AgentId, t_s: f64) -> Option<Inspection> {
        self.simulation()?.inspect(id, t_s)
    }

    pub fn neighbours_at(&self, t_s: f64) -> Vec<Neighbour> {
        self.playback().map_or_else(|| self.simulation.neighbours_at(t_s), |span| span.neighbours_at(t_s))
    }

    /// Where each rodent, cat, person and vehicle is.
    pub fn places_at(&self, t_s: f64) -> Vec<(AgentId, Point)> {
        let neighbours = self.neighbours_at(t_s).into_iter().map(|neighbour| (neighbour.id, neighbour.at));
        self.animals_at(t_s).iter().map(|animal| (animal.id, animal.at)).chain(neighbours).collect()
    }

    pub fn sites(&self) -> Vec<Site> {
        self.simulation().map_or_else(|| crate::sim::unvisited_sites(&self.level, self.time_s()), Simulation::sites)
    }

    /// The model at this time. `None` where the run is played back.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.playing.is_none().then_some(&self.simulation)
    }

    /// The counts from the start up to this time, oldest first.
    pub fn readings(&self) -> Vec<Arc<Reading>> {
        self.readings.until(self.time_s(), self.simulation())
    }

    /// Both `all_readings` and the last of `readings`, for the cost of one count.
    pub(crate) fn all_readings_and_now(&self) -> Option<(Vec<Arc<Reading>>, Arc<Reading>)> {
        let so_far = self.readings();
        let now = so_far.last()?.clone();
        Some((if self.time_us() < self.end_us { self.all_readings() } else { so_far }, now))
    }

    /// The counts up to `end_s`, wherever the run stands.
    pub fn all_readings(&self) -> Vec<Arc<Reading>> {
        if self.time_us() < self.end_us { self.readings.all().to_vec() } else { self.readings() }
    }
}
