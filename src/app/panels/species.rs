//! The level's species, and the traits of each. Every widget comes from their one declaration.

use bevy_egui::egui::{Id, TextEdit, Ui};

use super::{button, fields, parameters};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::look::{self, note, row};
use crate::app::studio::Studio;
use crate::level::species::TRAITS;
use crate::level::{Edit, Level, Species, SpeciesId, Thing};

/// `chosen` is the species on show.
pub(super) fn show(ui: &mut Ui, studio: &Studio, chosen: &mut SpeciesId, actions: &mut Vec<Action>) {
    let level = studio.level();
    let (mut list, labels) = (level.species.to_vec(), Vec::from_iter(level.species.iter().map(Species::label)));
    chosen.0 = chosen.0.min(list.len() as u8 - 1);
    ui.horizontal(|ui| {
        let label = ui.label("Traits of");
        let options = Vec::from_iter((0..).map(SpeciesId).zip(labels.iter().map(String::as_str)));
        look::choice(ui, "species", chosen, &options).labelled_by(label.id);
    });
    let (index, count) = (usize::from(chosen.0), list.len());
    let built_in = Species::built_in().get(index);
    ui.horizontal_wrapped(|ui| {
        if ui.button("Add one like it").clicked() {
            let is_free = |name: &String| list.iter().all(|species| species.name != *name);
            let name = (count + 1..).map(|nth| format!("species_{nth}")).find(is_free).unwrap_or_default();
            list.push(Species { name, about: String::new(), ..list[index].clone() });
            chosen.0 = count as u8;
        }
        button(ui, "Load a file…", Command::LoadSpecies, actions);
    });
    let species = &mut list[index];
    match built_in {
        Some(_) => note(ui, &species.about),
        None => look::form(ui, "species", |ui| {
            row(ui, "Name", |ui: &mut Ui| {
                fields::name_field(ui, Id::new(("species", index)), &mut species.name, 200.0)
            });
            species.name = species.name.replace([' ', '-'], "_");
            row(ui, "About", TextEdit::singleline(&mut species.about).desired_width(200.0).char_limit(200));
        }),
    }
    for it in TRAITS {
        let usual = built_in.map(|usual| (it.get)(&usual.traits));
        if let Some(value) = parameters::line(ui, it, (it.get)(&species.traits), usual) {
            (it.put)(&mut species.traits, value);
        }
    }
    // Living animals name their species by its place in the list, so only the last can go.
    if built_in.is_none() && index + 1 == count && ui.button("Remove this species").clicked() {
        list.pop();
    }
    if list[..] != level.species[..] {
        actions.push(setting(level, list).into());
    }
}

/// The things of a species that has been renamed keep to it.
fn setting(level: &Level, list: Vec<Species>) -> Edit {
    let renamed = level.things.iter().enumerate().filter_map(|(index, thing)| {
        let id = level.species_named(Some(thing.species()?)).ok()?;
        let name = &list.get(usize::from(id.0)).filter(|now| now.name != level.species(id).name)?.name;
        let mut thing = thing.clone();
        if let Thing::Mouse { species, .. } | Thing::Mice { species, .. } | Thing::Exit { species, .. } = &mut thing {
            *species = Some(name.clone());
        }
        Some(Edit::ReplaceThing(index, thing))
    });
    let renamed = Vec::from_iter(renamed);
    Edit::Several([Edit::SetSpecies(list)].into_iter().chain(renamed).collect())
}
