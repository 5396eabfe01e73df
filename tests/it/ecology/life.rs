//! Births and deaths against the traits that govern them.

use std::collections::BTreeMap;

use thigmo::internal::{Entry, Fate, Stage};
use thigmo::{Desire, EventKind, Level, Sex};

use super::{DAY_S, DROWSY, Story, assert_share, mean, pen};

fn breeding(settings: &str, days: f64) -> Story {
    Story::of(&pen(30, 6).level("Mice(count: 240)", "wild", &format!("{DROWSY} mortality_d=0 {settings}"), 1), days)
}

#[test]
fn survival_follows_the_hazard_and_its_doubling() {
    for (hazard, doubling_d) in [(0.05, 0.0), (0.002, 10.0)] {
        let settings = format!("{DROWSY} season_d=0 mortality_d={hazard} ageing_d={doubling_d}");
        let story = Story::of(&pen(200, 4).level("Mice(count: 1500)", "paper", &settings, 3), 8.0);
        let lives = story.lives();
        for day in [2.0, 8.0] {
            // Gompertz's law, from each founder's own age since weaning at 21 days.
            let survival = |age_d: f64| {
                let at = |days: f64| doubling_d / 2f64.ln() * 2f64.powf((age_d - 21.0 + days) / doubling_d);
                (-hazard * if doubling_d == 0.0 { day } else { at(day) - at(0.0) }).exp()
            };
            let alive = lives.values().filter(|life| life.end.is_none_or(|(t_s, _)| t_s > day * DAY_S)).count();
            assert_share(alive, 1500, mean(lives.values().map(|life| survival(-life.born_s / DAY_S))));
        }
        assert!(story.all(EventKind::Death).all(|death| death.cause == Some(Fate::Natural)));
    }
}

#[test]
fn gestation_litters_pup_loss_and_weaning_follow_their_traits() {
    let story = breeding("gestation_d=5 embryos=6.5 weaning_d=4 pup_loss_share=0.3 anoestrus_d=90", 14.0);
    let mated: BTreeMap<_, _> = story.all(EventKind::Mating).map(|it| (it.other.unwrap(), (it.t_s, it.id))).collect();
    let pups = Vec::from_iter(story.lives().into_values().filter(|life| life.entry == Entry::Born));
    let gestations_d = Vec::from_iter(pups.iter().map(|pup| (pup.born_s - mated[&pup.mother.unwrap()].0) / DAY_S));
    let litters = story.lives().values().filter(|life| life.litters == 1).count();
    let litter = pups.len() as f64 / litters as f64;
    println!("gestation {:.3} d of 5; litter {litter:.2} of 6.5, in {litters}", mean(gestations_d.clone()));
    assert!(litters > 100 && gestations_d.iter().all(|days| (5.0..5.1).contains(days)));
    assert!((litter - 6.5).abs() < 4.0 * (5.5 / litters as f64).sqrt());
    assert!(pups.iter().all(|pup| pup.father == Some(mated[&pup.mother.unwrap()].1)));
    assert_share(pups.iter().filter(|pup| pup.sex == Sex::Female).count(), pups.len(), 0.5);

    let early = Vec::from_iter(pups.iter().filter(|pup| pup.born_s < 9.9 * DAY_S));
    assert_share(early.iter().filter(|pup| pup.end.is_some()).count(), early.len(), 0.3);
    assert!(early.iter().flat_map(|pup| pup.end).all(|(_, fate)| fate == Fate::PupLoss));
    let lives = story.lives();
    let mut ages_d = story.all(EventKind::Weaning).map(|it| (it.t_s - lives[&it.id.0].born_s) / DAY_S).peekable();
    assert!(ages_d.peek().is_some() && ages_d.all(|age_d| (4.0..4.05).contains(&age_d)));
}

#[test]
fn each_sex_matures_at_its_own_age_and_none_outlives_the_greatest() {
    let settings = "gestation_d=1 weaning_d=1 female_maturity_d=3 male_maturity_d=5 greatest_age_d=9 embryos=2";
    let level = pen(6, 4).level("Mice(count: 20)", "wild", &format!("{DROWSY} mortality_d=0 {settings}"), 2);
    let story = Story::watched(&level, 14.0, |run| {
        for life in run.biographies() {
            let (age_d, due_d) = ((run.time_s() - life.born_s) / DAY_S, if life.sex == Sex::Male { 5.0 } else { 3.0 });
            assert!((life.stage == Stage::Adult) == (age_d >= due_d) && age_d < 9.0, "{life:?}");
        }
    });
    assert!(story.ended.iter().any(|life| life.entry == Entry::Born && life.end.unwrap().1 == Fate::OldAge));
}

#[test]
fn females_mate_only_in_season_in_oestrus_and_after_their_anoestrus() {
    let traits = "gestation_d=2 weaning_d=1 anoestrus_d=3 embryos=1 season_start_day=4 season_d=12";
    let story = Story::of(&pen(6, 4).level("Mice(count: 30)", "wild", &format!("{DROWSY} {traits}"), 1), 24.0);
    // The run starts at dusk on day 1, so dusk on day 4 is three days in, and the last oestrus starts 11 days later.
    assert!(story.all(EventKind::Mating).all(|it| (3.0..14.6).contains(&(it.t_s / DAY_S))));
    assert!(story.all(EventKind::Mating).all(|it| it.t_s % DAY_S <= 14.0 * 3600.0));
    let waits_d = Vec::from_iter(story.all(EventKind::Mating).filter_map(|mating| {
        let births = story.all(EventKind::Birth).filter(|birth| birth.other == mating.other && birth.t_s < mating.t_s);
        births.last().map(|birth| (mating.t_s - birth.t_s) / DAY_S)
    }));
    assert!(waits_d.len() > 5 && waits_d.iter().all(|&wait_d| wait_d >= 3.0), "{waits_d:?}");
}

#[test]
fn a_mother_gives_birth_in_her_nest_and_goes_back_to_suckle_at_any_step() {
    for dt in ["1s", "1min"] {
        let things =
            "Mouse(at: (1.0, 1.0), sex: Female, condition: Pregnant), Nest(at: (5.5, 3.5)), Food(at: (0.5, 0.5))";
        let level = pen(6, 4).level(things, "wild", &format!("dt={dt} gestation_d=1 pup_loss_share=0"), 4);
        let mut desires = Vec::new();
        let story = Story::watched(&level, 2.5, |run| {
            let animals = run.animals();
            desires.extend((desires.last() != Some(&animals[0].desire)).then_some(animals[0].desire));
            assert!(animals[1..].iter().all(|pup| pup.at.distance([5.5, 3.5].into()) < 0.3 && pup.motion == "in_nest"));
        });
        assert!(story.count(EventKind::Birth) > 0 && story.count(EventKind::Death) == 0, "{dt}");
        assert!(desires.iter().filter(|&&desire| desire == Desire::Suckling).count() > 15, "{dt}: {desires:?}");
    }
}

#[test]
fn pups_die_without_their_mother() {
    let things = "Mouse(at: (1.0, 1.0), sex: Female, condition: Pregnant)";
    let level = pen(4, 4).level(things, "wild", &format!("{DROWSY} gestation_d=1 pup_loss_share=0"), 4);
    let mut run = Story::of(&level, 1.5).run;
    let pups = run.population() - 1;
    run.remove_animal(thigmo::AgentId(1));
    (0..26).for_each(|_| run.step());
    assert!(pups > 0 && run.population() == 0 && run.tally().fates[Fate::Neglect as usize] == pups as u64);
}

#[test]
fn a_mother_whose_pups_are_taken_away_stops_suckling() {
    let things = "Mouse(at: (1.0, 1.0), sex: Female, condition: Pregnant)";
    let mut run = Story::of(&pen(4, 4).level(things, "wild", &format!("{DROWSY} gestation_d=1"), 4), 1.5).run;
    let state = |run: &thigmo::Simulation| run.inspect(thigmo::AgentId(1), run.time_s()).unwrap().state;
    assert!(state(&run).contains("suckling"));
    run.animals()[1..].iter().for_each(|pup| run.remove_animal(pup.id));
    assert!(!state(&run).contains("suckling"));
}

#[test]
fn the_population_changes_by_births_and_arrivals_less_deaths_and_departures() {
    let things = "Mice(count: 20, at: (2.0, 2.0)), Nest(at: (0.2, 0.2)), Food(at: (2.0, 2.0), stock_g: 50, renewal_g_d: 60), Cat(at: (9.0, 3.0)),
        Exit(at: (59.7, 5.7), radius_m: 0.5, arrivals_d: 2), Trap(at: (5.0, 0.1), kind: Kill, capture_probability: 0.01)";
    let settings = "dt=1h gestation_d=3 weaning_d=3 awake_night_share=0.2 cat_success_share=0.03";
    let mut counts = Vec::new();
    let story = Story::watched(&pen(60, 6).level(things, "wild", settings, 5), 20.0, |run| {
        // Within the step too, so that tracks and events agree.
        counts.extend([1800.0, 0.0].map(|ago_s| (run.time_s() - ago_s, run.animals_at(run.time_s() - ago_s).len())));
    });
    let kinds = [EventKind::Birth, EventKind::Arrival, EventKind::Death, EventKind::Emigration];
    assert!(kinds.iter().all(|&kind| story.count(kind) > 3), "{:?}", story.run.tally());
    for (t_s, living) in counts {
        let [born, came, died, left] = kinds.map(|kind| story.all(kind).filter(|event| event.t_s <= t_s).count());
        assert_eq!(living + died + left, 20 + born + came, "at {t_s} s");
    }
}

#[test]
fn species_keep_their_own_traits_and_do_not_interbreed() {
    let text =
        pen(4, 4).text(r#"Mice(count: 6), Mice(count: 6, species: "Black rat"), Mice(count: 6, species: "vole")"#);
    let vole = r#"species: [Species(name: "vole", like: "black_rat", traits: {"gestation_d": 2})], things:"#;
    let level = Level::from_ron(&text.replace("things:", vole)).unwrap();
    assert_eq!(Level::from_ron(&level.to_ron()).unwrap(), level);
    for (dt, days) in [("0.5s", 0.1), ("1h", 3.0)] {
        let settings = format!("dt={dt} food_g_d=0 house_mouse.gestation_d=1");
        let story = Story::of(&crate::plan::configured(level.clone(), "wild", &settings, 1), days);
        let lives = story.lives();
        assert!(story.count(EventKind::Mating) >= 8);
        assert!(story.all(EventKind::Mating).all(|it| lives[&it.id.0].species == lives[&it.other.unwrap().0].species));
        for pup in lives.values().filter(|life| life.entry == Entry::Born) {
            assert_eq!(pup.species, lives[&pup.mother.unwrap().0].species);
            assert_eq!((pup.species.0, (pup.born_s / DAY_S) as u8), if pup.species.0 == 0 { (0, 1) } else { (3, 2) });
        }
    }
}

#[test]
fn a_bad_species_or_thing_is_refused_with_its_line_and_cause() {
    for (field, cause) in [
        (r#"species: [Species(name: "x", traits: {"gestaton_d": 2})]"#, "did you mean `gestation_d`"),
        (r#"species: [Species(name: "x", traits: {"embryos": -1})]"#, "`embryos` cannot be `-1`"),
        (r#"species: [Species(name: "=cmd()")]"#, "use letters"),
        (r#"species: [Species(name: "cat")]"#, "is taken"),
        (r#"things: [Mice(count: 2, species: "black_ratt")]"#, "did you mean `black_rat`"),
        ("things: [Food(at: (0.5, 0.5), stock_g: NaN)]", "`stock_g` cannot be NaN"),
        ("things: [Trap(at: (0.5, 0.5), grid: (columns: 0))]", "`columns` cannot be 0"),
        ("things: [Trap(at: (0.5, 0.5), schedule: (every_d: 3, nights: 5))]", "`nights` from 1 to 3"),
        ("things: [Cat(at: (9.0, 0.5))]", "the cat at (9, 0.5) is outside the map"),
    ] {
        let error = Level::from_ron(&format!("Level(cell_m: 1, map: [\"..\"],\n{field})")).unwrap_err().to_string();
        assert!(error.starts_with("line 2") && error.contains(cause), "{error}");
    }
}
