//! What has happened, newest first, and the user's bookmarks. A click goes to the place and the moment.

use bevy_egui::egui::{Button, CollapsingHeader, Grid, Id, RichText, ScrollArea, Ui};

use super::fields;
use crate::app::actions::Action;
use crate::app::look;
use crate::app::studio::Studio;
use crate::scene::theme;
use crate::sim::EventKind;
use crate::units::stopwatch_text;

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let title =
        format!("Kinds shown: {} of {}", EventKind::ALL.len() - studio.hidden_events.len(), EventKind::ALL.len());
    CollapsingHeader::new(title).id_salt("kinds").show_unindented(ui, |ui| {
        Grid::new("kinds").spacing([4.0, 0.0]).show(ui, |ui| {
            for kinds in EventKind::ALL.chunks(3) {
                for &kind in kinds {
                    let mut shown = !studio.hidden_events.contains(&kind);
                    if ui.checkbox(&mut shown, kind.name()).changed() {
                        actions.push(Action::ShowEvents(kind, shown));
                    }
                }
                ui.end_row();
            }
        });
    });
    marks(ui, studio, actions);
    ui.separator();
    let events =
        Vec::from_iter(studio.report().events.iter().rev().filter(|event| !studio.hidden_events.contains(&event.kind)));
    if events.is_empty() {
        look::note(
            ui,
            "Nothing has happened yet. Events appear here, and a click on one goes to its place and moment.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ui.spacing().interact_size.y, events.len(), |ui, rows| {
        for event in &events[rows] {
            ui.horizontal(|ui| {
                let [r, g, b, _] = theme::event(event.kind).0;
                look::swatch(ui, [r, g, b]);
                let words = RichText::new(format!("{}  {}", stopwatch_text(event.t_s), event.sentence())).size(13.0);
                let is_now = (event.t_s - studio.frame().t_s).abs() < 1e-4;
                if ui.add(Button::selectable(is_now, words).truncate()).clicked() {
                    actions.push(Action::GoTo { at: event.at, t_s: Some(event.t_s), animal: Some(event.id) });
                }
            });
        }
    });
}

fn marks(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let mut marks = studio.marks.clone();
    // A row to go to a time, with its words, and whether it is to be kept.
    let mut mark = |ui: &mut Ui, t_s: f64, words: &mut dyn FnMut(&mut Ui)| {
        let row = |ui: &mut Ui| {
            if ui.button(stopwatch_text(t_s)).on_hover_text("Go there").clicked() {
                actions.push(Action::Seek(t_s));
            }
            words(ui);
            !ui.small_button("×").on_hover_text("Remove").clicked()
        };
        ui.horizontal(row).inner
    };
    ScrollArea::vertical().id_salt("marks").max_height(150.0).show(ui, |ui| {
        for (point_s, name) in [(&mut marks.in_s, "In point"), (&mut marks.out_s, "Out point")] {
            *point_s = point_s.filter(|&t_s| mark(ui, t_s, &mut |ui| _ = ui.label(name)));
        }
        let mut nth = 0;
        marks.bookmarks.retain_mut(|bookmark| {
            nth += 1;
            mark(ui, bookmark.t_s, &mut |ui| {
                _ = fields::name_field(ui, Id::new(("bookmark", nth)), &mut bookmark.label, 160.0)
            })
        });
    });
    if marks != studio.marks {
        actions.push(Action::Mark(marks));
    }
}
