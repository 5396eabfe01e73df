//! What the panels show: the level, its run, and what the user is looking at.

use std::path::PathBuf;

use super::camera::Camera;
use super::derived::Derived;
use super::document::Document;
use super::jobs::Jobs;
use super::memory::Memory;
use super::playback::Playback;
use super::settings::{Settings, Shelf};
use super::worker::{Report, Worker};
use crate::level::{Level, Thing, Warning};
use crate::map::CellBox;
use crate::scene::{Frame, Overlays};
use crate::sim::{AgentId, Animal, EventKind};
use crate::timeline::{Marks, Timeline};
use crate::video::Shot;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Selection {
    #[default]
    Nothing,
    Animal(AgentId),
    /// A place in the level's list. A mouse is selected as an animal as soon as the run has it.
    Thing(usize),
    Zone(usize),
    Area(CellBox),
}

pub(super) struct Studio {
    pub(super) document: Document,
    pub(super) worker: Worker,
    pub(super) playback: Playback,
    pub(super) marks: Marks,
    pub(super) saved_marks: Marks,
    pub(super) camera: Camera,
    pub(super) selection: Selection,
    pub(super) overlays: Overlays,
    /// The kinds that the event list and the timeline leave out.
    pub(super) hidden_events: Vec<EventKind>,
    pub(super) warnings: Derived<u64, Vec<Warning>>,
    pub(super) shows_warnings: bool,
    /// The map's opacity over a picture that is being traced.
    pub(super) map_opacity: f32,
    pub(super) jobs: Jobs,
    pub(super) analyst: super::analysing::Analyst,
    pub(super) settings: Settings,
    pub(super) memory: Memory,
    /// What the worker was last told to gather.
    directed: Option<(Overlays, Option<AgentId>, bool)>,
}

impl Studio {
    pub(super) fn new(document: Document, memory: Memory) -> Self {
        Self {
            worker: Worker::new(Timeline::new(document.level())),
            document,
            playback: Playback::default(),
            marks: Marks::default(),
            saved_marks: Marks::default(),
            camera: Camera::default(),
            selection: Selection::Nothing,
            overlays: memory.settings().overlays.clone(),
            hidden_events: vec![EventKind::Sniffing, EventKind::Chase, EventKind::Flight],
            warnings: Derived::default(),
            shows_warnings: true,
            map_opacity: 0.35,
            jobs: Jobs::default(),
            analyst: Default::default(),
            settings: memory.settings().clone(),
            memory,
            directed: None,
        }
    }

    /// The level on show, which tools work on: in the past, the one that the run had then.
    pub(super) fn level(&self) -> &Level {
        if self.worker.is_in_past() { &self.frame().level } else { self.document.level() }
    }

    /// Writes the settings, if they have changed.
    pub(super) fn keep_settings(&mut self) {
        self.settings.overlays.clone_from(&self.overlays);
        self.memory.keep(&self.settings);
    }

    /// Where a file dialog starts: where it last was for such files, but beside the level for those that go with it.
    pub(super) fn folder(&self, shelf: Shelf) -> PathBuf {
        let goes_with_level = shelf == Shelf::Levels && self.document.file().is_some();
        self.settings.folder(shelf).filter(|_| !goes_with_level).unwrap_or_else(|| self.document.folder())
    }

    /// Whether there are bookmarks, or in and out points, that no saved run holds.
    pub(super) fn has_unsaved_marks(&self) -> bool {
        self.marks != Marks::default() && self.marks != self.saved_marks
    }

    /// An animal whose `origin` can be trusted: not while the run has yet to follow an edit to the things.
    pub(super) fn editable_animal(&self, id: AgentId) -> Option<&Animal> {
        self.frame().animal(id).filter(|_| self.frame().level.things == self.level().things)
    }

    pub(super) fn report(&self) -> &Report {
        &self.worker.report
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.worker.report.frame
    }

    pub(super) fn selected_animal(&self) -> Option<&Animal> {
        if let Selection::Animal(id) = self.selection { self.frame().animal(id) } else { None }
    }

    pub(super) fn warnings(&self) -> &[Warning] {
        self.warnings.value().map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.playback.playing || !self.worker.is_current() || !self.report().settled || self.jobs.is_busy()
    }

    /// What the window shows, for a video to match.
    pub(super) fn shot(&self) -> Shot {
        let (view, whole) = (&self.camera.view, self.frame().level.map.size_m());
        let (centre, size_m) =
            if self.camera.is_fitted() { (whole / 2.0, whole) } else { (view.centre, view.size_m()) };
        Shot { centre, size_m, overlays: self.overlays.clone(), speed: self.playback.video_speed(self.level()) }
    }

    /// Tells the worker what to gather, and how much time to let pass.
    pub(super) fn direct(&mut self, now_s: f64, plotting: bool) {
        let selected = if let Selection::Animal(id) = self.selection { Some(id) } else { None };
        let wanted = (self.overlays.clone(), selected, plotting);
        if self.directed.replace(wanted.clone()) != Some(wanted.clone()) {
            self.worker.send(move |stage| stage.show(&wanted.0, wanted.1, wanted.2));
        }
        if self.report().recorded_s.is_some() && self.playback.playing {
            let shot = self.shot();
            self.worker
                .send(|stage| stage.recorder.iter_mut().zip([shot]).for_each(|(recorder, shot)| recorder.shot = shot));
        }
        self.playback.advance(now_s, &mut self.worker);
    }

    /// Drops a selection whose object has gone.
    pub(super) fn settle_selection(&mut self) {
        let level = self.level();
        self.selection = match self.selection {
            _ if !self.worker.is_current() && matches!(self.selection, Selection::Animal(_)) => self.selection,
            Selection::Animal(id) if self.frame().animal(id).is_none() => Selection::Nothing,
            Selection::Thing(index) => match level.things.get(index) {
                Some(Thing::Mouse { .. }) if self.worker.is_current() => {
                    let animal = self.frame().animals.iter().find(|animal| animal.origin == index);
                    animal.map_or(Selection::Nothing, |animal| Selection::Animal(animal.id))
                }
                Some(_) => self.selection,
                None => Selection::Nothing,
            },
            Selection::Zone(index) if index >= level.zones.len() => Selection::Nothing,
            Selection::Area(area) if area.within(level.map.bounds()).size().min_element() == 0 => Selection::Nothing,
            Selection::Area(area) => Selection::Area(area.within(level.map.bounds())),
            other => other,
        };
        self.camera.following &= matches!(self.selection, Selection::Animal(_));
    }
}
