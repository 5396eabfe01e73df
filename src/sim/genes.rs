//! Neutral, unlinked loci with two alleles each: one from the mother and one from the father.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use crate::level::Params;

/// GENEPOP writes an allele in three digits, and 0 for a missing one.
const HIGHEST_ALLELE: u16 = 999;
/// Founders' alleles start here, which leaves room to mutate downwards.
const FIRST_ALLELE: u16 = 101;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Genome(Arc<[[u16; 2]]>);

impl Genome {
    pub fn loci(&self) -> &[[u16; 2]] {
        &self.0
    }

    pub(super) fn of_founder(params: &Params, dice: &mut Dice) -> Self {
        let mut allele = || FIRST_ALLELE + (dice.unit() * params.alleles.round()) as u16;
        Self((0..params.loci.round() as usize).map(|_| [allele(), allele()]).collect())
    }

    pub(super) fn of_pup(mother: &Self, father: &Self, params: &Params, dice: &mut Dice) -> Self {
        let mut passed_on = |alleles: &[u16; 2]| {
            let allele = alleles[usize::from(dice.chance(0.5))];
            let step = if dice.chance(params.mutation_share) { 1 - 2 * i16::from(dice.chance(0.5)) } else { 0 };
            allele.saturating_add_signed(step).clamp(1, HIGHEST_ALLELE)
        };
        Self(mother.0.iter().zip(father.loci()).map(|(hers, his)| [passed_on(hers), passed_on(his)]).collect())
    }
}

/// Observed and expected heterozygosity, as means over the loci that all have.
pub(super) fn heterozygosity(genomes: &[&Genome]) -> Option<(f64, f64)> {
    let loci = genomes.iter().map(|genome| genome.0.len()).min().filter(|&loci| loci > 0)?;
    let (mut counts, mut unlike) = (vec![[0_u32; HIGHEST_ALLELE as usize + 1]; loci], 0_u64);
    for genome in genomes {
        for (counts, &[a, b]) in counts.iter_mut().zip(genome.loci()) {
            unlike += u64::from(a != b);
            [a, b].into_iter().for_each(|allele| counts[usize::from(allele.min(HIGHEST_ALLELE))] += 1);
        }
    }
    let (animals, observed) = (genomes.len() as f64, unlike as f64);
    let alike = counts.iter().map(|counts| counts.iter().map(|&count| u64::from(count).pow(2)).sum::<u64>());
    let expected: f64 = alike.map(|alike| 1.0 - alike as f64 / (4.0 * animals * animals)).sum();
    Some((observed / animals / loci as f64, expected / loci as f64))
}
