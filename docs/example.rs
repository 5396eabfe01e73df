use thigmo::{Error, EventKind, Level, Simulation};

/// When, in seconds, the mice of the built-in enclosure mate within five minutes.
pub fn times_of_mating(seed: u64) -> Result<Vec<f64>, Error> {
    let mut level = Level::open("enclosure")?;
    level.set("speed_m_s", "0.3")?;
    level.set_seed(seed);

    let mut simulation = Simulation::new(&level);
    while simulation.time_s() < 300.0 {
        simulation.step();
    }
    let matings = simulation.take_events().into_iter().filter(|event| event.kind == EventKind::Mating);
    Ok(matings.map(|event| event.t_s).collect())
}
