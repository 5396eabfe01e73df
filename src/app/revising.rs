//! Changing the level, and keeping the run in step with it.

use super::Workbench;
use super::dialogs::Question;
use super::notices::Notice;
use crate::error::Result;
use crate::level::{Edit, Level, Thing};
use crate::map::Point;
use crate::sim::{AgentId, Animal};
use crate::timeline::{Change, Marks, Timeline};

#[derive(Clone)]
pub(super) enum Revision {
    Edit(Edit),
    /// An edit that shrinks a group of mice, and the one of them that is to go.
    Without(AgentId, Edit),
    /// Moves an animal in this run only.
    Lift(AgentId, Point),
    /// Takes an animal out of this run only.
    Dismiss(AgentId),
    Undo,
    Redo,
}

/// The mouse or group of the level that an animal is. One that was born in the run, or came into it, has none.
pub(super) fn source<'a>(level: &'a Level, animal: &Animal) -> Option<&'a Thing> {
    level.things.get(animal.origin).filter(|thing| matches!(thing, Thing::Mouse { .. } | Thing::Mice { .. }))
}

/// Takes an animal out of the run, and out of the level.
pub(super) fn removal(level: &Level, animal: &Animal) -> Revision {
    match source(level, animal).cloned() {
        Some(Thing::Mice { count, at, species }) => {
            let fewer = Thing::Mice { count: count.saturating_sub(1), at, species };
            Revision::Without(animal.id, Edit::ReplaceThing(animal.origin, fewer))
        }
        Some(_) => Revision::Edit(Edit::RemoveThing(animal.origin)),
        None => Revision::Dismiss(animal.id),
    }
}

impl Workbench {
    /// Starts the run again from the level as it now is.
    pub(super) fn restart(&mut self) {
        let level = self.studio.document.level().clone();
        self.studio.worker.jump(false, move |stage| stage.start(Timeline::new(&level), 0.0));
        (self.studio.marks, self.studio.saved_marks) = Default::default();
    }

    pub(super) fn revise(&mut self, revision: Revision) -> Result<()> {
        match &revision {
            _ if !self.studio.worker.is_in_past() => {}
            Revision::Edit(edit) if edit.restarts() => {}
            // The steps to undo are those of the latest level.
            Revision::Undo | Revision::Redo => self.seek(f64::MAX),
            _ => {
                self.play(false);
                self.dialog.get_or_insert(Box::new(Question::Branch(revision, Box::new(self.studio.level().clone()))));
                return Ok(());
            }
        }
        let document = &mut self.studio.document;
        let (first, edit) = match revision {
            Revision::Edit(edit) => (None, document.apply(&edit)?.then_some(edit)),
            Revision::Without(id, edit) => (Some(Change::RemoveAnimal(id)), document.apply(&edit)?.then_some(edit)),
            Revision::Lift(id, at) => (Some(Change::MoveAnimal(id, at)), None),
            Revision::Dismiss(id) => {
                let news = "is no part of the level, so Undo will not bring it back. Going back in time will.";
                self.notices.add(Notice::news(format!("Mouse {} {news}", id.0)));
                (Some(Change::RemoveAnimal(id)), None)
            }
            Revision::Undo => (None, document.retrace(true)?),
            Revision::Redo => (None, document.retrace(false)?),
        };
        if edit.as_ref().is_some_and(Edit::restarts) {
            self.restart();
            return Ok(());
        }
        let paused = !self.studio.playback.playing;
        for change in first.into_iter().chain(edit.map(Change::Level)) {
            self.studio.worker.send(move |stage| {
                let refusal = stage.change(change, paused).err();
                stage.notices.extend(refusal.map(Notice::from));
            });
        }
        Ok(())
    }

    /// The level goes back with the run, by a step that Undo reverses.
    pub(super) fn branch(&mut self, revision: Revision, base: &Level) -> Result<()> {
        let answer = self.studio.worker.ask(|stage| {
            stage.finish_seeking();
            let later_edits = stage.watcher.timeline.drop_future()?;
            stage.stand_at_tick_end();
            Ok::<_, crate::error::Error>((
                Level::clone(stage.watcher.timeline.level()),
                stage.watcher.timeline.time_s(),
                later_edits,
            ))
        });
        let Ok(answer) = answer.recv() else { return Ok(()) };
        let (level, now_s, later_edits) = answer?;
        self.studio.worker.jump(false, |_| {});
        let Marks { bookmarks, in_s, out_s } = &mut self.studio.marks;
        bookmarks.retain(|bookmark| bookmark.t_s <= now_s);
        [in_s, out_s].into_iter().for_each(|point_s| _ = point_s.take_if(|point_s| *point_s > now_s));
        let as_meant = level.things == base.things && level.map.terrains() == base.map.terrains();
        if level != *self.studio.document.level() {
            self.studio.document.roll_back(level, later_edits);
        }
        if !as_meant {
            self.notices.add(Notice::news("An edit of yours fell on this very step. Please make your change again."));
            return Ok(());
        }
        self.revise(revision)
    }
}
