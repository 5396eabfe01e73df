//! The panel on the right, which shows one tab at a time.
//!
//! A further tab takes a `Tab` with its line in `TABS` and its arm in `Side::body`, a field of `Side` for any state of
//! its own, and a `Command::Panel` in the View menu.

use bevy_egui::egui::{Button, Panel, ScrollArea, Ui, vec2};

use super::{analysis, events, inspector, level, parameters, plots, species};
use crate::app::actions::Action;
use crate::app::studio::Studio;
use crate::level::SpeciesId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app) enum Tab {
    #[default]
    Inspector,
    Plots,
    Parameters,
    Level,
    Events,
    Analysis,
    Species,
}

/// Each with its name, and the least width that it needs.
const TABS: &[(Tab, &str, f32)] = &[
    (Tab::Inspector, "Inspect", 306.0),
    (Tab::Plots, "Plots", 306.0),
    (Tab::Parameters, "Parameters", 306.0),
    (Tab::Level, "Level", 306.0),
    (Tab::Events, "Events", 306.0),
    (Tab::Analysis, "Analysis", 330.0),
    (Tab::Species, "Species", 306.0),
];
/// So many of the first always have a button. Any other gets one when it has been opened.
const STANDING_TABS: usize = 6;

#[derive(Default)]
pub(in crate::app) struct Side {
    pub(in crate::app) tab: Tab,
    opened: Vec<Tab>,
    plots: plots::Plots,
    /// The species whose traits are on show.
    pub(in crate::app) species: SpeciesId,
}

impl Side {
    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        if !self.opened.contains(&self.tab) {
            self.opened.push(self.tab);
        }
        let least = TABS.iter().find(|(tab, ..)| *tab == self.tab).map_or(306.0, |(.., width)| *width);
        Panel::right("side").resizable(true).default_size(least).size_range(least..=least.max(620.0)).show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                ui.spacing_mut().button_padding.x = 5.0;
                for (nth, &(tab, name, _)) in TABS.iter().enumerate() {
                    let has_button = nth < STANDING_TABS || self.opened.contains(&tab);
                    if has_button && ui.add(Button::new(name).selected(tab == self.tab)).clicked() {
                        self.tab = tab;
                    }
                }
            });
            ui.separator();
            // The list of events is long, and scrolls by itself.
            if self.tab == Tab::Events {
                return self.body(ui, studio, actions);
            }
            ScrollArea::vertical()
                .id_salt(self.tab as u8)
                .auto_shrink(false)
                .show(ui, |ui| self.body(ui, studio, actions));
        });
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        match self.tab {
            Tab::Inspector => inspector::show(ui, studio, actions),
            Tab::Plots => self.plots.show(ui, studio, actions),
            Tab::Parameters => parameters::show(ui, studio, actions),
            Tab::Level => level::show(ui, studio, actions),
            Tab::Events => events::show(ui, studio, actions),
            Tab::Analysis => analysis::show(ui, studio, actions),
            Tab::Species => species::show(ui, studio, &mut self.species, actions),
        }
    }
}
