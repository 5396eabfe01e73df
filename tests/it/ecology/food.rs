//! Food, its accounts, and the way to it.

use thigmo::internal::{Fate, SiteStatus};
use thigmo::{AgentId, EventKind, Simulation};

use super::{DAY_S, Story, drawn, mean, pen};
use crate::plan::{Plan, distance};
use crate::support::{Random, seeds};

fn stocks_g(run: &Simulation) -> Vec<f64> {
    let stock_g = |status| if let SiteStatus::Food { stock_g, .. } = status { Some(stock_g) } else { None };
    run.sites().iter().filter_map(|site| stock_g(site.status)).collect()
}

#[test]
fn food_eaten_is_food_removed() {
    for (dt, days, renewal_g_d) in [("1s", 0.5, 0.0), ("1h", 2.0, 0.0), ("1h", 4.0, 1.0)] {
        let food = |x| format!("Food(at: ({x}, 0.5), stock_g: 9, renewal_g_d: {renewal_g_d}),");
        let level =
            pen(4, 3).level(&format!("Mice(count: 8), {} {}", food(0.5), food(3.5)), "wild", &format!("dt={dt}"), 1);
        let story = Story::of(&level, days);
        let eaten_g: f64 = story.lives().values().map(|life| life.eaten_g).sum();
        let removed_g = 18.0 + 2.0 * renewal_g_d * days - stocks_g(&story.run).iter().sum::<f64>();
        println!("dt {dt}: eaten {eaten_g:.6} g, removed {removed_g:.6} g");
        // A patch that is still full gains nothing, which is so for the first minutes.
        assert!(eaten_g > 5.0 && (eaten_g - removed_g).abs() < 1e-9 + 0.02 * renewal_g_d);
    }
}

#[test]
fn a_fed_mouse_eats_its_daily_need_and_an_unfed_one_starves_on_time() {
    let male = "Mouse(at: (1.0, 1.0), sex: Male),";
    let fed =
        Story::of(&pen(4, 3).level(&format!("{male} Food(at: (3.0, 2.0))"), "wild", "dt=1h mortality_d=0", 1), 10.0);
    assert!((fed.lives()[&1].eaten_g / 35.0 - 1.0).abs() < 0.02);
    let unfed = Story::of(&pen(4, 3).level(male, "wild", "dt=1h mortality_d=0", 1), 4.0);
    let (t_s, fate) = unfed.lives()[&1].end.unwrap();
    assert!(fate == Fate::Starvation && (t_s / DAY_S - 3.0).abs() < 0.05);
}

#[test]
fn a_mouse_prefers_the_near_patch_or_the_liked_one_and_leaves_it_when_it_runs_low() {
    let meals = |row: &str, stock_g: f64| {
        let things = format!(
            "Mouse(at: (5.5, 0.5), sex: Male), Food(at: (2.5, 0.5), stock_g: {stock_g:?}, renewal_g_d: 0), Food(at: (11.5, 0.5))"
        );
        let level = drawn(
            1.0,
            &[row],
            &things,
            "dt=1s familiar_m=20 meal_interval_s=20 food_g_d=500 meal_g=0.01 awake_night_share=1",
            1,
        );
        Vec::from_iter(Story::of(&level, 0.03).all(EventKind::Feeding).map(|meal| meal.at.x < 6.0))
    };
    assert!(meals("............", 1e4).iter().all(|&west| west));
    assert!(meals("..=........c", 1e4).iter().all(|&west| !west));
    let meals = meals("............", 6.0);
    assert!(meals[0] && meals.len() > 10 && meals[4..].iter().all(|&west| !west), "{meals:?}");
}

#[test]
fn food_is_smelt_round_a_corner_but_not_through_a_wall() {
    let knows = |doorway: char, smell_m: f64| {
        let rows = [&format!(".{doorway}."), ".#.", ".#."];
        let things = "Mouse(at: (0.25, 0.25), sex: Male), Food(at: (1.25, 0.25))";
        let mut run = Simulation::new(&drawn(0.5, &rows, things, &format!("place_m=0.5 smell_m={smell_m}"), 1));
        run.step();
        run.inspect(AgentId(1), 0.1).unwrap().household.known_food.len() == 1
    };
    assert_eq!([knows('.', 4.0), knows('.', 1.5), knows('.', 0.0), knows('#', 4.0)], [true, false, false, false]);
}

#[test]
fn on_random_maps_a_hungry_mouse_reaches_any_reachable_food_that_it_remembers() {
    let mut tried = 0;
    for seed in seeds(400) {
        let mut random = Random(seed);
        let cell_m = random.pick(&[0.01, 0.03, 0.1, 0.5, 1.0, 3.0]);
        let plan =
            if seed % 8 == 0 { Plan::maze(&mut random, 7, 1, cell_m) } else { Plan::random(&mut random, cell_m) };
        let start = random.pick(&plan.free_squares());
        let mut region = Vec::from_iter(plan.region(start));
        region.sort_unstable();
        let ([x, y], food) = (plan.centre(start), plan.centre(random.pick(&region)));
        let things = format!("Mouse(at: ({x:?}, {y:?}), sex: Male), Food(at: {:?})", (food[0], food[1]));
        let settings = format!(
            "dt={} wall_gap_m={} perception_m={} familiar_m=1000 meal_interval_s=1 meal_s=0 awake_night_share=1 awake_day_share=1",
            random.pick(&["0.3s", "1s", "10s", "5min"]),
            random.pick(&[0.01, 0.03, 0.2]),
            random.pick(&[0.0, 0.3, 2.0])
        );
        let mut run = Simulation::new(&plan.level(&things, random.pick(&["wild", "paper"]), &settings, seed));
        assert_eq!(run.inspect(AgentId(1), 0.0).unwrap().household.known_food.len(), 1, "seed {seed}");
        let mut nearest_m = f64::MAX;
        while run.tally().eaten_g == 0.0 {
            // Time enough to pass every cell once, which wandering would need many times over.
            assert!(run.time_s() < 600.0 + region.len() as f64 * cell_m / 0.1, "seed {seed}: {settings}");
            run.step();
            run.each_path(None, |_, knots| {
                let way = Vec::from_iter(knots.map(|(_, at)| at.to_array()));
                assert!(way.windows(2).all(|leg| !plan.touches_wall(leg[0], leg[1])), "seed {seed}");
                nearest_m = way.iter().map(|&at| distance(at, food)).fold(nearest_m, f64::min);
            });
        }
        assert!(nearest_m <= 0.25, "seed {seed}: it ate from {nearest_m} m");
        tried += 1;
    }
    println!("reached on {tried} of {tried} maps");
}

#[test]
fn the_way_to_remembered_food_keeps_to_walls() {
    let plan = pen(12, 12);
    let things = "Mouse(at: (0.2, 0.2), sex: Male), Food(at: (11.5, 11.5))";
    let mut run = Simulation::new(&plan.level(things, "paper", "dt=1s familiar_m=30 meal_interval_s=1", 1));
    let mut gaps_m = Vec::new();
    while run.tally().eaten_g == 0.0 {
        run.step();
        gaps_m.push(plan.wall_distance(run.animals()[0].at.to_array(), 6.0));
    }
    assert!(gaps_m.len() < 100 && mean(gaps_m.iter().map(|&gap_m| f64::from(gap_m < 0.1))) > 0.85, "{gaps_m:?}");
}

#[test]
fn food_sets_the_size_of_the_population() {
    let population = |supply: f64| {
        let things = "Mice(count: 10), Food(at: (1.0, 1.0), stock_g: 60, renewal_g_d: 60), Food(at: (7.0, 3.0), stock_g: 60, renewal_g_d: 60)";
        let settings = format!("dt=1h food_supply={supply} awake_night_share=0.15 awake_day_share=0.02 contacts=false");
        let story = Story::of(&pen(8, 4).level(things, "wild", &settings, 1), 240.0);
        story.run.tally().rodent_days / 240.0
    };
    let (full, half) = (population(1.0), population(0.5));
    println!("mean population {full:.1}, and {half:.1} on half the food");
    // 120 g a day feeds 34 adults.
    assert!((20.0..50.0).contains(&full) && (0.35..0.7).contains(&(half / full)));
}
