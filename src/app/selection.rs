//! Cut, copy, paste, delete, turn and crop: what the Edit menu does to whatever is selected.

use super::Workbench;
use super::actions::Action;
use super::command::Command;
use super::editor::Copied;
use super::revising::{Revision, removal};
use super::studio::{Selection, Studio};
use crate::error::Result;
use crate::level::{Clip, Edit, Thing, cleared};

impl Workbench {
    pub(super) fn on_selection(&mut self, command: Command) -> Result<()> {
        let (studio, level) = (&self.studio, self.studio.level());
        let (revision, selection) = match (command, studio.selection) {
            (Command::Paste, _) => {
                self.editor.begin_paste();
                return Ok(());
            }
            (Command::Turn(turn), _) if self.editor.turn_paste(turn) => return Ok(()),
            (Command::Copy | Command::Cut, _) => {
                let Some(clip) = copy(studio) else { return Ok(()) };
                self.editor.clipboard = Some(clip);
                return if command == Command::Cut { self.on_selection(Command::Delete) } else { Ok(()) };
            }
            (Command::Turn(turn), Selection::Area(area)) if area == level.map.bounds() => {
                let turned = studio.document.level().turned(turn)?;
                let whole = Selection::Area(turned.map.bounds());
                (Revision::Edit(Edit::Replace(Box::new(turned))), whole)
            }
            (Command::Turn(turn), Selection::Area(area)) => {
                let clip = Clip::of(level, area).turned(turn);
                let to = clip.around(area.min + (area.size() - 1) / 2).pushed_into(level.map.bounds());
                (Revision::Edit(clip.moved(level, area, to.min)), Selection::Area(to))
            }
            (Command::Crop, Selection::Area(area)) => {
                let cropped = Edit::Replace(Box::new(studio.document.level().framed(area)?));
                self.studio.camera.fit();
                (Revision::Edit(cropped), Selection::Nothing)
            }
            (Command::Delete, _) => match deletion(studio) {
                Some(revision) => (revision, Selection::Nothing),
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        self.studio.selection = selection;
        self.perform(Action::Revise(revision))
    }
}

fn copy(studio: &Studio) -> Option<Copied> {
    let of_thing = |thing: &Thing| Copied::Clip(Clip::of_thing(thing, &studio.level().map));
    match studio.selection {
        Selection::Area(area) => Some(Copied::Clip(Clip::of(studio.level(), area))),
        Selection::Thing(index) => studio.level().things.get(index).map(of_thing),
        Selection::Animal(_) => {
            studio.selected_animal().map(|animal| of_thing(&animal.as_thing(animal.at, studio.level())))
        }
        Selection::Zone(index) => studio.level().zones.get(index).cloned().map(Copied::Zone),
        Selection::Nothing => None,
    }
}

fn deletion(studio: &Studio) -> Option<Revision> {
    let level = studio.level();
    Some(Revision::Edit(match studio.selection {
        Selection::Nothing => return None,
        Selection::Animal(id) => return Some(removal(level, studio.editable_animal(id)?)),
        Selection::Thing(index) => Edit::RemoveThing(index),
        Selection::Zone(index) => Edit::SetZones([level.zones.get(..index)?, level.zones.get(index + 1..)?].concat()),
        Selection::Area(area) => cleared(level, area),
    }))
}
