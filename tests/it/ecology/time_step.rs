//! With everything on: no step crosses a wall, a snapshot holds it all, and the step does not change the biology.

use thigmo::internal::{Cell, Edit, TerrainId, Thing};
use thigmo::{Level, Simulation, Snapshot};

use super::{Story, mean, pen};
use crate::plan::{Plan, configured};
use crate::support::{Random, seeds};

/// Lives of a few days, so that all of a life is seen in a short run.
const BRISK: &str = "gestation_d=1 weaning_d=1 female_maturity_d=2 male_maturity_d=2 anoestrus_d=1 cat_rest_s=10min sleep_cycle_s=10min";

fn any_thing(plan: &Plan, random: &mut Random) -> String {
    let mut place = || <(f64, f64)>::from(plan.centre(random.pick(&plan.free_squares())));
    let (at, stop) = (place(), place());
    match random.below(9) {
        0 => format!("Mice(count: 3, at: {at:?})"),
        1 => format!("Mouse(at: {at:?}, sex: Female, condition: Pregnant, species: \"black_rat\")"),
        2 => format!("Food(at: {at:?}, stock_g: 5, renewal_g_d: 20)"),
        3 => format!("Nest(at: {at:?})"),
        4 => format!("Cat(at: {at:?})"),
        5 => format!("Person(at: {at:?}, routine: [(hour: 19.05, at: {stop:?})], bed_hour: 19.2)"),
        6 => format!("Vehicle(at: {at:?})"),
        7 => format!("Trap(at: {at:?}, kind: {}, grid: (columns: 2))", random.pick(&["Live", "Kill"])),
        _ => format!("Exit(at: {at:?}, radius_m: 0.1, arrivals_d: 20)"),
    }
}

fn random_level(random: &mut Random) -> (Plan, Level) {
    let cell_m = random.pick(&[0.02, 0.1, 0.5, 2.0]);
    let plan = Plan::random(random, cell_m);
    let things = Vec::from_iter((0..14).map(|_| any_thing(&plan, random))).join(",");
    let settings = format!("{BRISK} dt={}", random.pick(&["1s", "10s", "1min", "7min", "1h"]));
    let level = plan.level(&things, random.pick(&["wild", "wild", "paper"]), &settings, random.below(1000) as u64);
    (plan, level)
}

#[test]
fn nothing_crosses_a_wall_at_any_step() {
    for seed in seeds(40) {
        let (plan, level) = random_level(&mut Random(seed));
        let mut run = Simulation::new(&level);
        while run.steps() < 500 && run.time_s() < 4.0 * 3600.0 {
            run.step();
            run.each_path(None, |id, knots| {
                let way = Vec::from_iter(knots.map(|(t_s, at)| (t_s, at.to_array())));
                assert!(
                    way.windows(2).all(|leg| leg[0].0 <= leg[1].0 && !plan.touches_wall(leg[0].1, leg[1].1)),
                    "seed {seed}, {id:?}"
                );
            });
            assert!(
                run.neighbours_at(run.time_s()).iter().all(|other| !plan.is_wall(plan.square(other.at.to_array())))
            );
        }
    }
}

#[test]
fn a_restored_snapshot_goes_on_exactly_through_edits_and_changes_of_step() {
    for seed in seeds(12) {
        let random = &mut Random(seed);
        let (plan, level) = random_level(random);
        let (mut whole, mut pieced) = (Simulation::new(&level), Simulation::new(&level));
        for _ in 0..12 {
            let stored = serde_json::to_string(&pieced.snapshot()).unwrap();
            pieced = Simulation::restore(&serde_json::from_str::<Snapshot>(&stored).unwrap());
            let mut retimed = whole.level().clone();
            retimed.set("dt", random.pick(&["0.5s", "20s", "1h"])).unwrap();
            let (square, things) = (random.pick(&plan.free_squares()), whole.level().things().len());
            let thing: Thing = Level::from_ron(&plan.text(&any_thing(&plan, random))).unwrap().things()[0].clone();
            let edit = match random.below(6) {
                0 => Edit::paint([Cell::new(square.0 as i32, square.1 as i32)], TerrainId(random.below(8) as u8)),
                1 => Edit::InsertThing(random.below(things), thing),
                2 => Edit::RemoveThing(random.below(things)),
                3 => Edit::ReplaceThing(random.below(things), thing),
                _ => Edit::SetParams(Default::default(), Box::new(retimed.params().clone())),
            };
            assert_eq!(whole.apply(&edit), pieced.apply(&edit));
            for _ in 0..8 {
                whole.step();
                pieced.step();
                assert_eq!(whole.take_events(), pieced.take_events(), "seed {seed}");
            }
            assert!(whole.snapshot() == pieced.snapshot(), "seed {seed}");
        }
    }
}

/// docs/model.md has the full comparison.
#[test]
fn the_length_of_a_long_step_does_not_change_the_distance_travelled() {
    let metres_a_day = |dt: &str| {
        mean((0..3).map(|seed| {
            let story = Story::of(&configured(Level::open("house").unwrap(), "wild", &format!("dt={dt}"), seed), 1.0);
            story.lives().values().map(|life| life.travelled_m).sum::<f64>() / story.run.tally().rodent_days
        }))
    };
    let [short, long @ ..] = ["1s", "10s", "1min", "1h"].map(metres_a_day);
    println!("{short:.0} m a day at 1 s, and {long:.0?} at 10 s, 1 min and 1 h");
    assert!(long.iter().all(|metres| (metres / long[0] - 1.0).abs() < 0.02 && (metres / short - 1.0).abs() < 0.15));
}

#[test]
fn short_and_long_steps_agree_on_what_a_mouse_notices_on_its_way() {
    for dt in ["1s", "1h"] {
        let story = |things: &str, preset: &str, settings: &str, days: f64| {
            Story::of(&pen(10, 10).level(things, preset, &format!("dt={dt} {settings}"), 1), days)
        };
        let mice = "Mice(count: 6, at: (8.0, 8.0))";
        let watched = story(&format!("{mice}, Person(at: (1.0, 1.0), bed_hour: 5)"), "wild", "", 0.2);
        assert!(watched.contacts.iter().all(|contact| contact.other_species.is_some() || !contact.direct), "{dt}");
        let leaky = story(&format!("{mice}, Exit(at: (5.0, 1.2))"), "wild", "", 0.2);
        assert!(leaky.run.population() <= 2, "{dt}");
        let dim = story(&format!("{mice}, Food(at: (5.1, 0.1))"), "paper", "perception_m=0.3", 0.05);
        assert!(dim.lives().values().all(|life| life.eaten_g > 0.0), "{dt}");
        let plan = Plan::from_fn(20, 20, 0.5, |[x, y]| {
            x.fract() > 0.5 && y.fract() > 0.5 && (x as u8 + y as u8).is_multiple_of(5)
        });
        Story::watched(&plan.level("Mice(count: 6)", "wild", &format!("dt={dt}"), 1), 0.25, |run| {
            let mut sleepers = run.animals().into_iter().filter(|mouse| mouse.motion == "asleep");
            assert!(sleepers.all(|mouse| plan.wall_distance(mouse.at.to_array(), 1.0) < 0.4), "{dt}");
        });
    }
}
