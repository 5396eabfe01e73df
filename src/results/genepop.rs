//! `genotypes.gen`: the living, in GENEPOP's format (Rousset 2008) with three digits to an allele.

use std::collections::BTreeSet;

use super::folder::{Folder, GENOTYPES};
use super::table::Table;
use crate::error::Result;
use crate::sim::{Biography, Simulation};
use crate::units::duration_text;

/// Each locus's two alleles with `joint` between them, and a space between loci.
pub(super) fn alleles(life: &Biography, joint: &str) -> String {
    Vec::from_iter(life.genome.loci().iter().map(|[one, other]| format!("{one:03}{joint}{other:03}"))).join(" ")
}

/// The format has no way to say that there are no animals or no loci, so then there is no file.
pub(super) fn write(living: &[Biography], simulation: &Simulation, folder: &Folder) -> Result<()> {
    let Some(loci) = living.first().map(|life| life.genome.loci().len()).filter(|&loci| loci > 0) else {
        return Ok(());
    };
    let species = BTreeSet::from_iter(living.iter().map(|life| life.species));
    let names = Vec::from_iter(species.iter().map(|&id| simulation.level().species(id).name.as_str())).join(" ");
    let title = format!("thigmo: alive after {}; populations: {names}", duration_text(simulation.time_s()));
    let mut file = Table::begin(&folder.draft(GENOTYPES), &title)?;
    (1..=loci).try_for_each(|locus| file.row(format_args!("locus{locus}")))?;
    for id in species {
        file.row(format_args!("Pop"))?;
        for life in living.iter().filter(|life| life.species == id) {
            file.row(format_args!("{}, {}", life.id.0, alleles(life, "")))?;
        }
    }
    file.secure().map(drop)
}
