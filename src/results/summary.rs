//! `summary.json`: what was run, and what came of it.

use serde_json::{Value, json};

use super::Plan;
use super::contacts::Counts;
use super::ledger::Ledger;
use super::population::causes_of_death;
use crate::level::params::{self, Kind};
use crate::level::species::TRAITS;
use crate::sim::{Contact, EventKind, Fate, MODEL_VERSION, Simulation, SpeciesCount, Stage};
use crate::units::{self, DAY_S};

/// The ledger must be closed.
pub(super) fn summary(simulation: &Simulation, plan: &Plan, ledger: &Ledger, wall_time_s: f64) -> Value {
    let level = simulation.level();
    let parameters = params::ALL.iter().map(|param| {
        let value = (param.get)(&level.params);
        (param.name, if param.kind == Kind::Switch { json!(value != 0.0) } else { json!(value) })
    });
    let species = level.species_present().into_iter().map(|id| level.species(id)).map(|species| {
        (species.name.as_str(), Value::from_iter(TRAITS.iter().map(|it| (it.name, (it.get)(&species.traits)))))
    });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "model_version": MODEL_VERSION,
        "level": level.name,
        "seed": level.seed,
        "preset": level.preset.name(),
        "parameters": Value::from_iter(parameters),
        "species": Value::from_iter(species),
        "duration_s": simulation.time_s(),
        "sample_s": plan.sample_us.map(units::seconds),
        "contact_bin_s": plan.contact_bin_us.map(units::seconds),
        "complete": simulation.time_us() == plan.end_us,
        "counts": counts(simulation, ledger),
        "steps": simulation.steps(),
        "agent_steps": simulation.agent_steps(),
        "wall_time_s": wall_time_s,
    })
}

/// A figure that has no value, such as a mean of nothing, is null.
fn counts(simulation: &Simulation, ledger: &Ledger) -> Value {
    let (level, tally, headcount) = (simulation.level(), simulation.tally(), simulation.headcount());
    let sum = |count: &dyn Fn(&SpeciesCount) -> u32| headcount.species.iter().map(count).sum::<u32>();
    let at_stage = |stage: Stage| sum(&|it| it.females[stage as usize] + it.males[stage as usize]);
    let by_kind = |counts: Counts| Value::from_iter(Contact::KINDS.into_iter().zip(counts));
    let contacts = std::array::from_fn(|kind| tally.contacts.iter().map(|hour| hour[kind]).sum());
    let zones = level.zones.iter().enumerate().filter(|_| level.params.contacts).map(|(index, zone)| {
        (zone.name.as_str(), by_kind(ledger.edges.in_zones.get(&index).copied().unwrap_or_default()))
    });
    let species = level.species_present().into_iter().map(|id| {
        let count = &headcount.species[usize::from(id.0)];
        let (observed, expected) = (count.observed_heterozygosity, count.expected_heterozygosity);
        let figures =
            json!({"total": count.total(), "observed_heterozygosity": observed, "expected_heterozygosity": expected});
        (level.species(id).name.as_str(), figures)
    });
    let events = EventKind::ALL.map(|kind| (kind.name(), ledger.events.get(&kind).copied().unwrap_or(0)));
    let days = simulation.time_s() / DAY_S;
    json!({
        "mice": simulation.population(),
        "females": sum(&|it| it.females.iter().sum()),
        "males": sum(&|it| it.males.iter().sum()),
        "pregnant": sum(&|it| it.pregnant),
        "pups": at_stage(Stage::Pup),
        "juveniles": at_stage(Stage::Juvenile),
        "adults": at_stage(Stage::Adult),
        "mean_population": (days > 0.0).then(|| tally.rodent_days / days),
        "extinct_s": ledger.turnover.extinct_s,
        "births": tally.births,
        "deaths": tally.deaths(),
        "arrivals": tally.arrivals,
        "emigrations": tally.fates[Fate::Emigrated as usize],
        "deaths_by_cause": Value::from_iter(causes_of_death().map(|fate| (fate.name(), tally.fates[fate as usize]))),
        "captures": tally.captures,
        "animals_caught": ledger.trapping.animals_caught,
        "trap_nights": ledger.trapping.trap_nights,
        "contacts": level.params.contacts.then(|| by_kind(contacts)),
        "zone_contacts": Value::Object(zones.map(|(name, counts)| (name.into(), counts)).collect()),
        "food": {"eaten_g": tally.eaten_g, "renewed_g": headcount.renewed_g, "left_g": headcount.food_g},
        "distance_m_d": ledger.lives.distance_m_d.value(),
        "home_range_m2": ledger.lives.home_range_m2.value(),
        "dispersal_m": ledger.lives.dispersal_m.value(),
        "buildings_reached": simulation.first_arrivals().iter().flatten().count(),
        "species": Value::from_iter(species),
        "events": Value::from_iter(events),
    })
}
