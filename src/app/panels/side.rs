//! The panel on the right, which shows one tab at a time.
//!
//! A further tab takes a `Tab` with its line in `TABS` and its arm in `Side::body`, a field of `Side` for any state of
//! its own, and a `Command::Panel` in the View menu.

use bevy_egui::egui::{Button, Panel, RichText, ScrollArea, Ui};

use super::{analysis, events, inspector, level, parameters, plots, species};
use crate::app::actions::Action;
use crate::app::look;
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

/// The species are a second page of Parameters.
const TABS: [(Tab, &str); 6] = [
    (Tab::Inspector, "Inspect"),
    (Tab::Plots, "Plots"),
    (Tab::Parameters, "Parameters"),
    (Tab::Level, "Level"),
    (Tab::Events, "Events"),
    (Tab::Analysis, "Analysis"),
];
/// Enough for the tabs in one row.
const LEAST_WIDTH: f32 = 350.0;

#[derive(Default)]
pub(in crate::app) struct Side {
    pub(in crate::app) tab: Tab,
    plots: plots::Plots,
    /// The species whose traits are on show.
    pub(in crate::app) species: SpeciesId,
}

impl Side {
    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        Panel::right("side").resizable(true).default_size(LEAST_WIDTH).size_range(LEAST_WIDTH..=620.0).show(ui, |ui| {
            ui.add_space(4.0);
            self.tabs(ui);
            ui.separator();
            if matches!(self.tab, Tab::Parameters | Tab::Species) {
                look::switch(
                    ui,
                    &mut self.tab,
                    &[(Tab::Parameters, "Of the model"), (Tab::Species, "Of each species")],
                );
            }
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

    fn tabs(&mut self, ui: &mut Ui) {
        let lit = if self.tab == Tab::Species { Tab::Parameters } else { self.tab };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 4.5;
            for (tab, name) in TABS {
                if ui.add(Button::new(RichText::new(name).size(13.5)).selected(tab == lit)).clicked() {
                    self.tab = tab;
                }
            }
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
