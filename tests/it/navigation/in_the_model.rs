//! Mice that run their errands by the fuzzy navigator.

use std::fs;

use thigmo::internal::navigation::Method;
use thigmo::internal::{Edit, Thing};
use thigmo::{AgentId, EventKind, Level, Simulation, Snapshot};

use crate::plan::{Plan, configured};
use crate::support::{refuses, scratch, succeeds, table};

const HUNGRY: &str = "familiar_m=20 meal_interval_s=1";

/// A hall of 6 x 4 m, with a cup between its mice and its food.
fn hall(mice: &str, preset: &str, settings: &str, seed: u64) -> Level {
    let is_cup =
        |[x, y]: [f64; 2]| (2.5..3.5).contains(&x) && (y - 2.0).abs() < 0.6 && (x > 3.4 || (y - 2.0).abs() > 0.5);
    let things = format!("{mice}, Food(at: (5, 2))");
    Plan::from_fn(60, 40, 0.1, is_cup).level(&things, preset, &format!("{HUNGRY} {settings}"), seed)
}

/// Every motion of the first mouse up to its first meal, and the time of that.
fn until_fed(level: &Level) -> (Vec<&'static str>, f64) {
    let (mut simulation, plan, mut motions) = (Simulation::new(level), Plan::of(level), Vec::new());
    while simulation.time_s() < 200.0 {
        simulation.step();
        simulation.each_path(None, |_, knots| {
            let places = Vec::from_iter(knots.map(|(_, at)| at.to_array()));
            assert!(places.windows(2).all(|leg| !plan.touches_wall(leg[0], leg[1])));
        });
        motions.push(simulation.animals()[0].motion);
        if simulation.take_events().iter().any(|event| event.kind == EventKind::Feeding) {
            break;
        }
    }
    (motions, simulation.time_s())
}

#[test]
fn a_navigating_mouse_gets_out_of_a_trap_to_its_food_at_any_short_step() {
    for (seed, (preset, dt)) in
        (0..).zip([("paper", 0.1), ("paper", 0.02), ("paper", 2.0), ("wild", 0.1), ("wild", 0.7)])
    {
        let level = hall("Mouse(at: (1.5, 2), sex: Male, navigator: Fuzzy)", preset, &format!("dt={dt}"), seed);
        let (motions, fed_s) = until_fed(&level);
        // The straight line is 3.5 m, which takes 14 s.
        assert!(motions.contains(&"navigating") && (15.0..90.0).contains(&fed_s), "{preset} at {dt} s: {fed_s}");
    }
}

#[test]
fn a_mouse_navigates_if_its_species_does_unless_it_says_otherwise_or_steps_are_long() {
    let navigates = |own: &str, settings: &str| {
        let (motions, fed_s) =
            until_fed(&hall(&format!("Mouse(at: (1.5, 2), sex: Male, {own})"), "paper", settings, 1));
        assert!(fed_s < 200.0 || settings.contains("dt"), "{own} {settings}");
        motions.contains(&"navigating")
    };
    assert!(!navigates("", ""));
    assert!(navigates("", "house_mouse.fuzzy_navigator=true"));
    assert!(!navigates("species: \"black_rat\"", "house_mouse.fuzzy_navigator=true"));
    assert!(!navigates("navigator: Walls", "fuzzy_navigator=true"));
    assert!(!navigates("navigator: Fuzzy", "dt=5s"));
}

#[test]
fn without_its_escape_routine_it_stays_trapped_for_it_has_no_hidden_route() {
    let (motions, fed_s) =
        until_fed(&hall("Mouse(at: (2.6, 2), sex: Male, navigator: Fuzzy)", "paper", "escape=false", 1));
    assert!(fed_s >= 200.0 && motions.last() == Some(&"navigating"), "{fed_s}");
}

#[test]
fn it_gives_up_on_food_that_has_been_walled_off() {
    let mut simulation =
        Simulation::new(&hall("Mouse(at: (1.5, 2), sex: Male, navigator: Fuzzy)", "paper", "dt=1s", 1));
    let wall = (0..40).map(|y| [45, y].into());
    simulation.apply(&Edit::paint(wall, thigmo::internal::TerrainId::WALL)).unwrap();
    let motions = Vec::from_iter((0..1500).map(|_| (simulation.step(), simulation.animals()[0].motion).1));
    // Turning on the spot is a pause. It has 20 x 3.5 m and 200 m more, at 0.25 m/s, which is 1,080 s.
    assert!(motions[10..1000].iter().all(|motion| ["navigating", "pause"].contains(motion)), "{motions:?}");
    assert!(motions[1200..].iter().all(|&motion| motion == "along_wall"), "{motions:?}");
}

#[test]
fn a_crowd_of_navigators_goes_on_identically_from_any_snapshot() {
    let level = hall("Mice(count: 12)", "wild", "fuzzy_navigator=true meal_s=1", 3);
    let (mut simulation, mut escapes) = (Simulation::new(&level), 0);
    for _ in 0..12 {
        let text = serde_json::to_string(&simulation.snapshot()).unwrap();
        let mut restored = Simulation::restore(&serde_json::from_str::<Snapshot>(&text).unwrap());
        for _ in 0..37 {
            simulation.step();
            restored.step();
        }
        assert!(restored.snapshot() == simulation.snapshot());
        let seen = (1..=12).filter_map(|id| simulation.inspect(AgentId(id), simulation.time_s())?.navigation);
        escapes += seen.filter(|navigation| navigation.escape.is_some()).count();
    }
    assert!(escapes > 0, "no snapshot caught the escape routine at work");
}

#[test]
fn an_edit_changes_a_mouses_way_in_mid_errand() {
    let thing = |own: &str| hall(&format!("Mouse(at: (1.5, 2), sex: Male, {own})"), "paper", "", 1).things()[0].clone();
    let mut simulation = Simulation::new(&hall("Mouse(at: (1.5, 2), sex: Male)", "paper", "", 1));
    let mut motion_after = |thing: Thing| {
        simulation.apply(&Edit::ReplaceThing(0, thing)).unwrap();
        (0..15).for_each(|_| simulation.step());
        let navigation = simulation.inspect(AgentId(1), simulation.time_s()).unwrap().navigation;
        (simulation.animals()[0].motion, navigation.is_some())
    };
    assert_eq!(motion_after(thing("")), ("on_route", false));
    assert_eq!(motion_after(thing("navigator: Fuzzy")), ("navigating", true));
    assert_eq!(motion_after(thing("navigator: Walls")), ("on_route", false));
}

#[test]
fn the_mouse_of_each_experiment_reaches_its_food_when_watched() {
    for name in ["two-walls", "narrow-door", "corner", "trap-bench", "trap-dead-end", "maze", "environment-9"] {
        let (motions, fed_s) = until_fed(&configured(Level::open(format!("nav-{name}")).unwrap(), "paper", "", 1));
        assert!(motions.contains(&"navigating") && fed_s < 200.0, "{name}");
    }
}

#[test]
fn a_runs_level_keeps_the_users_rules() {
    let (folder, rules) = (scratch(), Method::Fuzzy.built_in_rules());
    fs::write(folder.path().join("slow.ron"), rules.replace("\"fast\", [1]", "\"fast\", [0.9, 0.9, 1]") + "// \"#")
        .unwrap();
    let last_place = |arguments: &str, out: &str| {
        succeeds(folder.path(), &format!("run {arguments} --for 10s --out {out}"));
        table(folder.path().join(out).join("tracks.csv")).pop().unwrap().place()
    };
    let (usual, slow) = (last_place("nav-clutter", "a"), last_place("nav-clutter --rules slow.ron", "b"));
    assert!(slow[0] < usual[0], "{slow:?} and {usual:?}");
    assert_eq!(last_place("b/level.ron", "c"), slow);
    let text = fs::read_to_string(folder.path().join("b/level.ron")).unwrap();
    let line = 1 + text[..text.find("if free is short then speed").unwrap()].matches('\n').count();
    fs::write(folder.path().join("bad.ron"), text.replace("if free is short then speed", "if free is tiny then speed"))
        .unwrap();
    let message = refuses(folder.path(), "run bad.ron --out d");
    assert!(message.contains(&format!("bad.ron:{line}: `tiny`")), "{message}");
}
