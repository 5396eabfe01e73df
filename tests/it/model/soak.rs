//! A long run of everything at once. `THIGMO_CASES=100` makes it a billion agent-steps.

use thigmo::Simulation;
use thigmo::internal::{Edit, Thing};

use super::editing::random_edit;
use crate::plan::{Plan, configured};
use crate::support::{Random, seeds};

const AGENT_STEPS: u64 = 10_000_000;
const EDITS_A_RUN: u32 = 100;
const MOST_THINGS: usize = 30;

fn resident_mb() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1000.0
}

/// The edit, and the number of ticks to run after it.
fn random_change(random: &mut Random, simulation: &Simulation, mice: usize) -> (Edit, u32) {
    let level = simulation.level();
    let with = |preset, settings: &str| {
        let changed = configured(level.clone(), preset, settings, 0);
        Edit::SetParams(preset.parse().unwrap(), changed.params().clone().into())
    };
    if level.things().len() > MOST_THINGS {
        (Edit::RemoveThing(random.below(MOST_THINGS)), 0)
    } else if simulation.population() < mice / 2 {
        (Edit::InsertThing(0, Thing::scattered(mice / 2)), 200)
    } else if random.below(30) == 0 {
        (with(random.pick(&["paper", "wild"]), random.pick(&["dt=10s", "dt=1min"])), 3)
    } else if level.params().dt > 2.0 || random.below(5) == 0 {
        let settings = format!(
            "dt={} speed_m_s={} wall_gap_m={} round_corners={} male_recovery_s=60",
            random.pick(&[0.02, 0.05, 0.1, 0.1, 0.2, 1.0]),
            random.pick(&[0.05, 0.25, 0.25, 2.0]),
            random.pick(&[0.005, 0.03, 0.03, 0.1]),
            random.below(4) > 0,
        );
        (with(random.pick(&["paper", "paper", "wild", "lab"]), &settings), 200)
    } else {
        (random_edit(random, level), 200)
    }
}

#[test]
#[ignore = "it reads the memory of the whole process, on Linux, so it must run alone"]
fn over_random_maps_and_live_edits_no_wall_is_crossed_and_memory_stays_flat() {
    let goal = seeds(AGENT_STEPS).end;
    let (mut agent_steps, mut legs, mut edits, mut seed) = (0, 0_u64, 0, 0);
    // The most memory in use in each fifth of the whole, and the most that a run added in its second half.
    let (mut peaks_mb, mut growth_mb) = ([0.0_f64; 5], 0.0_f64);
    while agent_steps < goal {
        seed += 1;
        let random = &mut Random(seed);
        let cell_m = random.pick(&[0.02, 0.1, 0.37, 1.0, 3.0]);
        let plan = Plan::random(random, cell_m);
        let mice = ((plan.free_squares().len() as f64 * cell_m * cell_m / 2.0) as usize).clamp(4, 250);
        let [[x, y], [nest_x, nest_y]] = [(); 2].map(|()| plan.centre(random.pick(&plan.free_squares())));
        let things = format!("Mice(count: {mice}), Cat(at: ({x:?}, {y:?})), Nest(at: ({nest_x:?}, {nest_y:?}))");
        let (mut simulation, mut halfway_mb) = (Simulation::new(&plan.level(&things, "wild", "", seed)), 0.0);
        for round in 0..EDITS_A_RUN {
            let (edit, ticks) = random_change(random, &simulation, mice);
            edits += u32::from(simulation.apply(&edit).is_ok());
            let plan = Plan::of(simulation.level());
            for _ in 0..ticks {
                agent_steps += simulation.population() as u64;
                simulation.step();
                simulation.take_events();
                simulation.each_path(None, |id, knots| {
                    let mut from = knots.next().unwrap().1.to_array();
                    for to in knots.map(|(_, at)| at.to_array()) {
                        let stays_in_a_free_square =
                            plan.square(from) == plan.square(to) && !plan.is_wall(plan.square(to));
                        assert!(
                            stays_in_a_free_square || !plan.touches_wall(from, to),
                            "seed {seed}, edit {round}: {id:?}"
                        );
                        (from, legs) = (to, legs + 1);
                    }
                });
            }
            let (now_mb, fifth) = (resident_mb(), (5 * agent_steps / goal).min(4) as usize);
            peaks_mb[fifth] = peaks_mb[fifth].max(now_mb);
            halfway_mb = if round <= EDITS_A_RUN / 2 { now_mb } else { halfway_mb };
            growth_mb = growth_mb.max(now_mb - halfway_mb);
        }
    }
    println!("{agent_steps} agent-steps, {legs} legs, {edits} edits, {seed} maps");
    println!("most memory in each fifth: {peaks_mb:.1?} MB; most added in the second half of a run: {growth_mb:.1} MB");
    assert!(peaks_mb[4] < peaks_mb[0] + 20.0 && growth_mb < 20.0);
}
