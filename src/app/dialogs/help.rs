//! Every key, from the same table that makes them work.

use bevy_egui::egui::{self, RichText, ScrollArea, Ui};

use super::{Dialog, buttons, modal};
use crate::app::actions::Action;
use crate::app::command::{Command, MENUS};
use crate::app::editor::Tool;
use crate::app::look;
use crate::app::palette;
use crate::app::studio::Studio;

const POINTER: [(&str, &str); 4] = [
    ("Wheel", "Zoom to the pointer"),
    ("Right drag", "Pan, with any tool"),
    ("Shift+arrows", "Pan"),
    ("Drop a file", "Open it"),
];

pub(in crate::app) struct Help;

impl Dialog for Help {
    fn show(&mut self, ctx: &egui::Context, _: &Studio, actions: &mut Vec<Action>) -> bool {
        let keys = |commands: &mut dyn Iterator<Item = Command>| {
            Vec::from_iter(commands.map(|command| (command.key_text(ctx), command.words().trim_end_matches('…'))))
        };
        let menu = |ui: &mut Ui, wanted: &str| {
            let groups = MENUS.iter().filter(|(title, _)| *title == wanted).flat_map(|(_, groups)| groups.iter());
            list(ui, wanted, keys(&mut groups.copied().flatten().map(|entry| entry.0)));
        };
        modal(ctx, "Keys", 880.0, |ui| {
            ScrollArea::vertical().max_height(ctx.content_rect().height() - 170.0).min_scrolled_height(380.0).show(
                ui,
                |ui| {
                    ui.columns_const(|[run, tools, files]| {
                        ["Run", "View"].into_iter().for_each(|title| menu(run, title));
                        list(tools, "Tools", keys(&mut Tool::all().map(Command::Use)));
                        list(tools, "Pointer", POINTER.map(|(key, words)| (key.into(), words)).into());
                        ["File", "Edit"].into_iter().for_each(|title| menu(files, title));
                    });
                },
            );
            look::note(ui, concat!("thigmo ", env!("CARGO_PKG_VERSION"), ", after Sall, Dembele and Le Fur (2019)."));
            let pressed = buttons(ui, &["Close", "Show the first hint again"], true);
            actions.extend((pressed == Some(1)).then_some(Action::ShowHint(true)));
            pressed.is_none()
        })
    }
}

fn list(ui: &mut Ui, title: &str, keys: Vec<(String, &str)>) {
    look::section(ui, title);
    egui::Grid::new(title).min_col_width(96.0).min_row_height(16.0).spacing([6.0, 1.5]).show(ui, |ui| {
        for (key, words) in keys.into_iter().filter(|(key, _)| !key.is_empty()) {
            ui.label(RichText::new(key).color(palette::ink(ui.ctx(), crate::scene::theme::ACCENT)).size(13.0));
            ui.label(RichText::new(words).size(13.0));
            ui.end_row();
        }
    });
}
