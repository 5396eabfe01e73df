//! `genotypes.gen`: the living, in GENEPOP's format (Rousset 2008) with three digits to an allele.

use super::folder::{Folder, GENOTYPES};
use super::table::Table;
use crate::error::Result;
use crate::level::SpeciesId;
use crate::sim::{Biography, Simulation};
use crate::units::duration_text;

/// Each locus's two alleles with `joint` between them, and a space between loci.
pub(super) fn alleles(life: &Biography, joint: &str) -> String {
    let digits = |allele: u16| [100, 10, 1].map(|unit| char::from(b'0' + (allele / unit % 10) as u8));
    let mut text = String::with_capacity(8 * life.genome.loci().len());
    for &[one, other] in life.genome.loci() {
        text.extend(digits(one).into_iter().chain(joint.chars()).chain(digits(other)).chain([' ']));
    }
    text.pop();
    text
}

/// The format has no way to say that there are no animals or no loci, so then there is no file.
pub(super) fn write(simulation: &Simulation, folder: &Folder) -> Result<()> {
    let Some(loci) = simulation.lives().next().map(|life| life.genome.loci().len()).filter(|&loci| loci > 0) else {
        return Ok(());
    };
    let counts = simulation.headcount().species;
    let species =
        Vec::from_iter((0..=u8::MAX).map(SpeciesId).zip(counts).filter(|(_, it)| it.total() > 0).map(|(id, _)| id));
    let names = Vec::from_iter(species.iter().map(|&id| simulation.level().species(id).name.as_str())).join(" ");
    let title = format!("thigmo: alive after {}; populations: {names}", duration_text(simulation.time_s()));
    let mut file = Table::begin(&folder.draft(GENOTYPES), &title)?;
    (1..=loci).try_for_each(|locus| file.row(format_args!("locus{locus}")))?;
    for id in species {
        file.row(format_args!("Pop"))?;
        for life in simulation.lives().filter(|life| life.species == id) {
            file.row(format_args!("{}, {}", life.id.0, alleles(&life, "")))?;
        }
    }
    file.secure().map(drop)
}
