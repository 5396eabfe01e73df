//! Sway, tracker noise, habituation and temperament.

use thigmo::Simulation;

use super::{length_m, open_field, track, true_way};
use crate::plan::{Plan, distance};
use crate::support::{Random, seeds};

const UNTRACKED: &str = "sway_m=0 tracker_noise_m=0";

#[test]
fn sway_and_tracker_noise_change_what_is_seen_and_never_what_happens() {
    let level = |settings| open_field("lab", settings, 3);
    assert_eq!(true_way(&level(""), 60.0), true_way(&level(UNTRACKED), 60.0));
    let exact = track(&level(UNTRACKED), 60.0);
    let mean_error_m = |settings| {
        track(&level(settings), 60.0).iter().zip(&exact).map(|(seen, at)| distance(*seen, *at)).sum::<f64>() / 300.0
    };
    assert!((0.002..0.008).contains(&mean_error_m("tracker_noise_m=0")));
    // The mean length of a normal error in two dimensions is 1.25 SDs.
    assert!((mean_error_m("sway_m=0 tracker_noise_m=0.001") / 0.00125 - 1.0).abs() < 0.2);
    assert!(exact.windows(2).filter(|step| step[0] == step[1]).count() > 10, "a pause should be quite still");
}

#[test]
fn sway_and_tracker_noise_never_put_a_mouse_in_a_wall_or_beyond_one() {
    let mut moved = 0;
    for seed in seeds(30) {
        let random = &mut Random(seed);
        let cell_m = random.pick(&[0.01, 0.05, 1.0]);
        let plan = Plan::random(random, cell_m);
        let [seen, exact] = ["sway_m=0.1 tracker_noise_m=0.05", UNTRACKED]
            .map(|settings| track(&plan.level("Mice(count: 1)", "lab", settings, seed), 30.0));
        for (seen, at) in seen.into_iter().zip(exact) {
            assert!(!plan.touches_wall(at, seen), "seed {seed}: {at:?} was seen at {seen:?}");
            moved += usize::from(seen != at);
        }
    }
    assert!(moved > 1000, "{moved}");
}

#[test]
fn a_lab_mouse_calms_down_but_stays_awake_for_its_five_minutes() {
    let slowing = |settings| {
        let tracks = Vec::from_iter((0..10).map(|seed| track(&open_field("lab", settings, seed), 300.0)));
        let minute_m = |minute: usize| tracks.iter().map(|track| length_m(&track[minute * 300..][..300])).sum::<f64>();
        minute_m(4) / minute_m(0)
    };
    let (calming, steady) = (slowing(""), slowing("novelty_speed=0 novelty_unrest=0"));
    assert!((0.5..0.75).contains(&calming) && (0.85..1.15).contains(&steady), "{calming} and {steady}");
    for seed in 0..40 {
        let mut simulation = Simulation::new(&open_field("lab", "dt=1s", seed));
        while simulation.time_s() < 300.0 {
            simulation.step();
            assert_ne!(simulation.animals()[0].motion, "asleep", "seed {seed}");
        }
    }
}

#[test]
fn mice_differ_in_speed_by_the_spread_that_is_set() {
    let plan = Plan::from_fn(20, 20, 1.0, |_| false);
    let variation = |spread: f64| {
        let settings = format!("speed_spread={spread} pause_spread=0 fidget_spread=0 dt=1s");
        let length = |seed| length_m(&true_way(&plan.level("Mice(count: 1)", "wild", &settings, seed), 400.0));
        let lengths_m = Vec::from_iter((0..60).map(length));
        let mean_m = lengths_m.iter().sum::<f64>() / 60.0;
        (lengths_m.iter().map(|length_m| (length_m / mean_m - 1.0).powi(2)).sum::<f64>() / 59.0).sqrt()
    };
    let (alike, unlike) = (variation(0.0), variation(0.3));
    assert!(alike < 0.08 && (0.2..0.38).contains(&unlike), "{alike} and {unlike}");
}
