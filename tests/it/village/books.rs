//! The tables of lives agree with one another, though each is counted in its own way.

use std::collections::{HashMap, HashSet};
use std::fs;

use super::{DAY_S, Run, by_id, is_alive, sum};
use crate::support::Row;

#[test]
fn births_and_arrivals_less_deaths_and_emigrations_are_the_change_in_population() {
    let run = Run::of("farm.ron --for 1450.5h --sample 1d");
    let (rows, lives, events) = (run.table("population.csv"), run.table("pedigree.csv"), run.table("events.csv"));
    for species in ["house_mouse", "multimammate_mouse"] {
        let rows = Vec::from_iter(rows.iter().filter(|row| row.text("species") == species));
        assert_eq!((rows.len(), rows[1451].number("t_s")), (1452, 1450.5 * 3600.0));
        assert!(sum(rows.clone(), "births") > 0.0 && sum(rows.clone(), "deaths") > 0.0);
        for pair in rows.windows(2) {
            let now = |column| pair[1].number(column);
            let change = now("births") + now("arrivals") - now("deaths") - now("emigrations");
            assert_eq!(now("total") - pair[0].number("total"), change);
            let alive = lives.iter().filter(|life| life.text("species") == species && is_alive(life, now("t_s")));
            assert_eq!(alive.count() as f64, now("total"), "at {} s", now("t_s"));
        }
    }
    let counts = run.counts();
    for (column, event) in [("births", "birth"), ("deaths", "death"), ("arrivals", "arrival")] {
        let logged = events.iter().filter(|row| row.text("event") == event).count();
        assert!(logged > 0 && sum(&rows, column) == logged as f64 && counts[column] == logged, "{column}");
    }
    let life_of = by_id(&lives);
    for event in &events {
        let cause = if event.text("event") == "death" { life_of[event.text("id")].text("fate") } else { "" };
        assert_eq!(event.text("cause"), cause);
    }
    for (cause, deaths) in counts["deaths_by_cause"].as_object().unwrap() {
        assert_eq!(deaths, lives.iter().filter(|life| life.text("fate") == cause).count());
        assert_eq!(deaths.as_f64(), Some(sum(&rows, &format!("deaths_{cause}"))));
    }
    let mean = sum(&rows, "total") / 1452.0;
    assert!((counts["mean_population"].as_f64().unwrap() / mean - 1.0).abs() < 0.01);
    let food = |name: &str| counts["food"][name].as_f64().unwrap();
    assert!((sum(&lives, "eaten_g") - food("eaten_g")).abs() < 1.0);
    assert!((400.0 + food("renewed_g") - food("eaten_g") - food("left_g")).abs() < 1e-3);

    let tracks = run.table("tracks.csv");
    let (others, rodents): (Vec<_>, Vec<_>) = tracks.iter().partition(|row| row.text("sex").is_empty());
    assert!(others.iter().map(|row| row.text("species")).eq(["cat", "person"].repeat(61)));
    for row in &rodents {
        assert_eq!(row.text("species"), life_of[row.text("id")].text("species"));
    }
    let is_sampled = |row: &&Row| row.number("t_s") % DAY_S == 0.0;
    assert_eq!(rodents.len() as f64, sum(rows.iter().filter(is_sampled), "total"));

    let in_zones = run.table("zones.csv");
    assert_eq!(in_zones.len(), 2 * lives.len());
    for row in in_zones.iter().filter(|row| row.text("zone") == "all") {
        let life = life_of[row.text("id")];
        let lived_s = life.text("end_s").parse().unwrap_or(1450.5 * 3600.0) - life.number("entered_s");
        assert!(
            (row.number("time_s") - lived_s).abs() < 0.01,
            "{}: {} of {lived_s} s",
            row.text("id"),
            row.text("time_s")
        );
    }
}

#[test]
fn the_genepop_file_holds_the_living_and_each_has_an_allele_from_each_parent() {
    let run = Run::of("farm.ron --for 40d --sample none --set loci=6 --set alleles=30");
    let (lives, text) = (run.table("pedigree.csv"), fs::read_to_string(run.path("genotypes.gen")).unwrap());
    let life_of = by_id(&lives);
    let genotype = |id: &str| -> Vec<Vec<&str>> {
        life_of[id].text("genotype").split(' ').map(|locus| locus.split('/').collect()).collect()
    };
    let sections = Vec::from_iter(text.split("\nPop\n"));
    assert_eq!((sections[0].lines().count(), sections.len()), (1 + 6, 1 + 2));
    let mut listed = HashSet::new();
    for (section, species) in sections[1..].iter().zip(["house_mouse", "multimammate_mouse"]) {
        let mut mixed = 0;
        for (id, loci) in section.lines().map(|line| line.split_once(", ").unwrap()) {
            assert!(listed.insert(id) && life_of[id].text("species") == species);
            let loci = Vec::from_iter(loci.split_whitespace().map(|locus| vec![&locus[..3], &locus[3..]]));
            assert!(loci == genotype(id) && loci.concat().iter().all(|it| it.len() == 3 && *it != "000"));
            mixed += loci.iter().filter(|locus| locus[0] != locus[1]).count();
        }
        let reported = run.counts()["species"][species]["observed_heterozygosity"].as_f64().unwrap();
        assert!((mixed as f64 / (6 * section.lines().count()) as f64 - reported).abs() < 1e-9);
    }
    assert_eq!(listed, lives.iter().filter(|life| life.text("fate") == "alive").map(|life| life.text("id")).collect());

    let mut pups = HashMap::new();
    for pup in lives.iter().filter(|life| life.text("entry") == "born") {
        let [own, hers, his] = ["id", "mother", "father"].map(|column| genotype(pup.text(column)));
        for ((own, hers), his) in own.iter().zip(hers).zip(his) {
            assert!([0, 1].into_iter().any(|side| hers.contains(&own[side]) && his.contains(&own[1 - side])));
        }
        *pups.entry(pup.text("mother")).or_insert(0.0) += 1.0;
    }
    assert!(pups.len() > 2 && pups.iter().all(|(mother, count)| life_of[mother].number("pups") == *count));
}

#[test]
fn the_distance_in_a_day_is_the_length_of_the_tracks() {
    let run = Run::of("farm.ron --release 2,3.5 --mice 3 --for 3h --sample 0.25s --set cats_hunt=false");
    let (tracks, mut last, mut length_m) = (run.table("tracks.csv"), HashMap::new(), 0.0);
    for row in tracks.iter().filter(|row| row.text("species") == "house_mouse") {
        let [x, y] = row.place();
        length_m += last.insert(row.text("id"), [x, y]).map_or(0.0, |[x0, y0]| (x - x0).hypot(y - y0));
    }
    let share = length_m / 3.0 * 8.0 / run.counts()["distance_m_d"].as_f64().unwrap();
    assert!((0.93..1.001).contains(&share), "{share}");
}
