//! The inspector's sections on a rodent's life: its age, food, home, family and genes.

use bevy_egui::egui::{self, CollapsingHeader, ProgressBar, Ui};

use super::fields::{facts, link};
use crate::app::actions::Action;
use crate::app::look::{colour, note};
use crate::app::studio::Studio;
use crate::level::Sex;
use crate::map::Point;
use crate::scene::theme;
use crate::sim::{AgentId, Biography, Entry, Household, Inspection};
use crate::units::{length_text, span_text, trimmed};

const MOST_FOODS: usize = 6;
const MOST_RELATIVES: usize = 60;

pub(super) fn show(ui: &mut Ui, inspection: &Inspection, studio: &Studio, actions: &mut Vec<Action>) {
    let (household, life) = (&inspection.household, &inspection.household.biography);
    let away = |at: Point| length_text((at.distance(inspection.animal.at) * 10.0).round() / 10.0);
    part(ui, "Life", true, |ui| self::life(ui, inspection, studio));
    part(ui, "Energy and food", false, |ui| food(ui, household, away));
    part(ui, "Home and range", false, |ui| {
        let or_unknown = |value: Option<String>| value.unwrap_or("too soon to tell".into());
        let rows = [
            ("Nest", household.home.map_or("none".into(), |home| format!("{} away", away(home)))),
            ("Home range", or_unknown(life.home_range_m2.map(|area| format!("{} m²", trimmed(area, 1))))),
            ("Dispersal", or_unknown(life.dispersal_m.map(length_text))),
            ("Travelled", length_text(life.travelled_m)),
        ];
        facts(ui, "home", rows);
    });
    part(ui, "Family", false, |ui| family(ui, household, actions));
    part(ui, "Genes", false, |ui| genes(ui, life));
}

/// It stays open or shut from one mouse to the next.
pub(super) fn part(ui: &mut Ui, title: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(title).default_open(open).show_unindented(ui, body);
}

fn life(ui: &mut Ui, Inspection { state, household, .. }: &Inspection, studio: &Studio) {
    let (life, frame) = (&household.biography, studio.frame());
    let entry = match life.entry {
        Entry::Founder => "a founder".into(),
        Entry::Born => "born here".into(),
        Entry::Immigrant => format!("came in {} ago", span_text((frame.t_s - life.entered_s).max(0.0))),
    };
    let mut rows = vec![
        ("Species", frame.level.species(life.species).label()),
        ("Age", format!("{}, {}; {entry}", span_text((frame.t_s - life.born_s).max(0.0)), life.stage.name())),
        ("Breeding", state.clone()),
    ];
    if life.sex == Sex::Female || life.pups > 0 {
        rows.push(("Litters", format!("{}, with {} pups", life.litters, life.pups)));
    }
    if life.captures > 0 {
        rows.push(("Times trapped", life.captures.to_string()));
    }
    facts(ui, "life", rows);
}

fn food(ui: &mut Ui, household: &Household, away: impl Fn(Point) -> String) {
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let ink = if household.energy_share < 0.25 { theme::WARNING } else { theme::ACCENT };
    let bar = ProgressBar::new(household.energy_share as f32).desired_height(16.0).fill(colour(ink.faded(0.4)));
    ui.add(bar.text(format!("Energy {}", percent(household.energy_share)))).on_hover_text("At 0 it starves");
    let rows = [
        ("Eaten", format!("{} g", trimmed(household.biography.eaten_g, 1))),
        ("Mean meal", format!("{} of a full one", percent(household.average_yield))),
        ("Patches known", household.known_food.len().to_string()),
    ];
    facts(ui, "food", rows);
    for &(at, share) in household.known_food.iter().take(MOST_FOODS) {
        note(ui, format!("{} away; it last gave {}", away(at), percent(share)));
    }
}

fn family(ui: &mut Ui, Household { biography, family, .. }: &Household, actions: &mut Vec<Action>) {
    let living = |wanted: &'static str| family.iter().filter(move |(relation, _)| *relation == wanted).map(|it| it.1);
    let mut line = |ui: &mut Ui, title: &str, alive: Vec<AgentId>, otherwise: String| {
        ui.horizontal_wrapped(|ui| {
            ui.weak(title);
            alive.iter().take(MOST_RELATIVES).for_each(|id| link(ui, id.0.to_string(), *id, actions));
            match alive.len() {
                0 => _ = ui.label(otherwise),
                count if count > MOST_RELATIVES => _ = ui.label(format!("and {} more", count - MOST_RELATIVES)),
                _ => {}
            }
        });
    };
    for (title, relation, parent) in [("Mother", "mother", biography.mother), ("Father", "father", biography.father)] {
        let otherwise = parent.map_or("unknown".into(), |parent| format!("{}, dead or gone", parent.0));
        line(ui, title, living(relation).collect(), otherwise);
    }
    for (title, relation) in [("Siblings", "sibling"), ("Offspring", "offspring")] {
        line(ui, title, living(relation).collect(), "none alive".into());
    }
}

fn genes(ui: &mut Ui, life: &Biography) {
    let loci = life.genome.loci();
    ui.label(format!("Heterozygous at {} of {} loci", loci.iter().filter(|[a, b]| a != b).count(), loci.len()));
    egui::Grid::new("loci").spacing([12.0, 0.0]).show(ui, |ui| {
        for (nth, [a, b]) in loci.iter().enumerate() {
            let ink = if a == b { ui.visuals().weak_text_color() } else { ui.visuals().text_color() };
            ui.colored_label(ink, format!("{a}/{b}")).on_hover_text(format!("Locus {}", nth + 1));
            if nth % 5 == 4 {
                ui.end_row();
            }
        }
    });
}
