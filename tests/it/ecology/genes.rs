//! Inheritance against Mendel's ratios and the pedigree.

use std::collections::{BTreeMap, HashMap};

use thigmo::internal::Biography;

use super::{DROWSY, Story, assert_share, mean, pen};

/// A closed colony with a generation of about a week.
fn colony(settings: &str, seed: u64) -> BTreeMap<u32, Biography> {
    let quick = "gestation_d=1 weaning_d=1 female_maturity_d=3 male_maturity_d=3 anoestrus_d=50 embryos=2.3 \
        pup_loss_share=0 mortality_d=0 greatest_age_d=9 dispersal_share=0 male_recovery_s=0";
    Story::of(&pen(3, 3).level("Mice(count: 12)", "wild", &format!("{DROWSY} {quick} {settings}"), seed), 50.0).lives()
}

/// For each locus of each pup with known parents: its alleles, its mother's and its father's.
fn trios(lives: &BTreeMap<u32, Biography>) -> Vec<[[u16; 2]; 3]> {
    let families = lives.values().filter_map(|pup| Some([pup, &lives[&pup.mother?.0], &lives[&pup.father?.0]]));
    families
        .flat_map(|family| {
            (0..family[0].genome.loci().len()).map(move |locus| family.map(|one| one.genome.loci()[locus]))
        })
        .collect()
}

#[test]
fn two_heterozygotes_give_one_two_one_and_every_allele_comes_from_a_parent() {
    let trios = trios(&colony("loci=100 alleles=2", 1));
    assert!(trios.iter().all(|[[a, b], hers, his]| hers.contains(a) && his.contains(b)));
    let crosses = Vec::from_iter(trios.iter().filter(|[_, hers, his]| hers[0] != hers[1] && his[0] != his[1]));
    assert!(crosses.len() > 1000);
    for (firsts, expected) in [(0, 0.25), (1, 0.5), (2, 0.25)] {
        let pups = crosses.iter().filter(|[pup, ..]| pup.iter().filter(|&&allele| allele == 101).count() == firsts);
        assert_share(pups.count(), crosses.len(), expected);
    }
}

#[test]
fn alleles_mutate_by_one_step_at_the_given_rate() {
    let trios = trios(&colony("loci=100 alleles=1 mutation_share=0.02", 2));
    let from_homozygotes = Vec::from_iter(trios.iter().filter(|[_, hers, _]| hers[0] == hers[1]));
    assert!(from_homozygotes.iter().all(|[pup, hers, _]| pup[0].abs_diff(hers[0]) <= 1));
    assert_share(
        from_homozygotes.iter().filter(|[pup, hers, _]| pup[0] != hers[0]).count(),
        from_homozygotes.len(),
        0.02,
    );
}

/// Malécot's coefficient, by recursion on the younger's parents.
fn kinship(lives: &BTreeMap<u32, Biography>, known: &mut HashMap<(u32, u32), f64>, a: u32, b: u32) -> f64 {
    let (elder, younger) = (a.min(b), a.max(b));
    if let Some(&kinship) = known.get(&(elder, younger)) {
        return kinship;
    }
    let value = match lives[&younger].mother.zip(lives[&younger].father) {
        None => f64::from(a == b) / 2.0,
        Some((her, him)) if a == b => (1.0 + kinship(lives, known, her.0, him.0)) / 2.0,
        Some((her, him)) => (kinship(lives, known, elder, her.0) + kinship(lives, known, elder, him.0)) / 2.0,
    };
    *known.entry((elder, younger)).or_insert(value)
}

#[test]
fn heterozygosity_is_lost_as_the_pedigree_becomes_inbred() {
    let mut pups = Vec::new();
    for seed in 1..=6 {
        let (lives, mut known) = (colony("loci=100 alleles=8", seed), HashMap::new());
        for (life, (her, him)) in lives.values().filter_map(|life| Some((life, life.mother.zip(life.father)?))) {
            let heterozygosity = mean(life.genome.loci().iter().map(|[a, b]| f64::from(a != b)));
            pups.push((kinship(&lives, &mut known, her.0, him.0), heterozygosity));
        }
    }
    for band in [0.0..0.05, 0.05..0.2, 0.2..1.0] {
        let (inbreeding, observed): (Vec<_>, Vec<_>) = pups.iter().filter(|pup| band.contains(&pup.0)).copied().unzip();
        let (count, expected, observed) = (observed.len(), 7.0 / 8.0 * (1.0 - mean(inbreeding)), mean(observed));
        println!("inbreeding {band:?}: {count} pups, heterozygosity {observed:.3}, expected {expected:.3}");
        assert!(count > 30 && (observed - expected).abs() < 0.025);
    }
}
