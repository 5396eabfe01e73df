//! Agent-steps a second on the peers' workload: Mesa, krABMaga and thigmo, side by side in one run.
//!
//! It needs the shared material: `THIGMO_DATA` names its `data` folder, and `peers` lies beside that. It installs Mesa
//! and builds krABMaga in the build folder. `cargo bench --bench speed -- 1` takes one run of each instead of five.

// `city` reads the rest of its figures.
#[allow(dead_code)]
mod run;

use std::path::{Path, PathBuf};
use std::process::Command;

use run::{Outcome, Run};

const MICE: usize = 10_000;
/// Mice gather along walls, so later steps cost more, and only runs of equal length compare.
const SHORT: usize = 20;
const LONG: usize = 200;

#[derive(Clone, Copy)]
struct Timing {
    rate: f64,
    /// For each mouse and step, which shows that the peers do the same work.
    sightings: Option<f64>,
}

fn stdout(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn thigmo(map: &Path, mice: usize, steps: usize, cores: usize) -> Outcome<Timing> {
    let workload = "--cell 1 --preset paper --dt 1s --set speed_m_s=1 --set perception_m=3";
    let run = Run::of(map, &format!("{workload} --mice {mice} --for {steps}s --threads {cores}"))?;
    Ok(Timing { rate: run.agent_steps / run.stepping_s, sightings: None })
}

/// Two runs on one core each, at the same time: the most that two cores of this machine could give.
fn two_apart(map: &Path) -> Outcome<Timing> {
    let rate = || thigmo(map, MICE, LONG, 1).map(|timing| timing.rate).map_err(|error| error.to_string());
    let (other, own) = std::thread::scope(|scope| {
        let other = scope.spawn(rate);
        let own = rate();
        (other.join().expect("it does not panic"), own)
    });
    Ok(Timing { rate: own? + other?, sightings: None })
}

fn peer(command: &mut Command, map: &Path, steps: usize) -> Outcome<Timing> {
    let said = stdout(command.arg(map).args([MICE, steps].map(|number| number.to_string())))?;
    let after = |name| said.split_whitespace().skip_while(|word| *word != name).nth(1)?.parse().ok();
    Ok(Timing { rate: after("mouse-steps/s").ok_or("a peer gave no rate")?, sightings: after("sightings/mouse-step") })
}

/// Returns the Python that has it.
fn install_mesa() -> Outcome<PathBuf> {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mesa");
    stdout(Command::new("python3").args(["-m", "venv"]).arg(&home))?;
    let python = home.join("bin/python");
    stdout(Command::new(&python).args(["-m", "pip", "install", "mesa==3.3.1", "networkx"])).map(|_| python)
}

/// Returns the program.
fn build_krabmaga(peers: &Path) -> Outcome<PathBuf> {
    let (mut cargo, target) = (Command::new(env!("CARGO")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("krabmaga"));
    cargo.args(["build", "--release", "--locked", "--manifest-path"]).arg(peers.join("krabmaga/Cargo.toml"));
    // Each is built as its own users would build it.
    stdout(cargo.env("CARGO_TARGET_DIR", &target).env_remove("CARGO_INCREMENTAL"))?;
    Ok(target.join("release/krabmaga-mice"))
}

/// The runs take turns, so that a machine whose speed drifts treats them alike.
fn medians<const N: usize>(repeats: usize, runs: [&dyn Fn() -> Outcome<Timing>; N]) -> Outcome<[Timing; N]> {
    let mut timings = [const { Vec::new() }; N];
    for _ in 0..repeats {
        for (timings, run) in timings.iter_mut().zip(runs) {
            timings.push(run()?);
        }
    }
    Ok(timings.map(|mut timings| {
        timings.sort_by(|a, b| a.rate.total_cmp(&b.rate));
        timings[repeats / 2]
    }))
}

fn main() -> Outcome<()> {
    let repeats = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(5).max(1);
    let data = std::env::var_os("THIGMO_DATA").map_or("../shared/data".into(), PathBuf::from);
    let (berlin, peers) = (data.join("maps/Berlin_1_256.map"), data.join("../peers"));
    if !berlin.is_file() {
        println!("Not measured: {} is missing. Set THIGMO_DATA.", berlin.display());
        return Ok(());
    }
    let (python, krabmaga) = (install_mesa()?, build_krabmaga(&peers)?);
    let [mesa, short_krab, short, krab, one, two, apart] = medians(
        repeats,
        [
            &|| peer(Command::new(&python).arg(peers.join("mesa_mice.py")), &berlin, SHORT),
            &|| peer(&mut Command::new(&krabmaga), &berlin, SHORT),
            &|| thigmo(&berlin, MICE, SHORT, 1),
            &|| peer(&mut Command::new(&krabmaga), &berlin, LONG),
            &|| thigmo(&berlin, MICE, LONG, 1),
            &|| thigmo(&berlin, MICE, LONG, 2),
            &|| two_apart(&berlin),
        ],
    )?;
    // It takes minutes, so it is run once.
    let long_mesa = peer(Command::new(&python).arg(peers.join("mesa_mice.py")), &berlin, LONG)?;
    let times = |own: Timing, other: Timing, name: &str| format!("{:.2} × {name}", own.rate / other.rate);
    println!("{MICE} mice in Berlin, on one core unless it says otherwise; median of {repeats}\n");
    println!("| | steps | agent-steps a second | sightings a mouse-step | speed |\n|---|---|---|---|---|");
    for (name, steps, Timing { rate, sightings }, speed) in [
        ("Mesa", SHORT, mesa, String::new()),
        ("krABMaga", SHORT, short_krab, times(short_krab, mesa, "Mesa")),
        ("thigmo", SHORT, short, times(short, mesa, "Mesa, ") + &times(short, short_krab, "krABMaga")),
        ("Mesa, one run", LONG, long_mesa, String::new()),
        ("krABMaga", LONG, krab, times(krab, long_mesa, "Mesa")),
        ("thigmo", LONG, one, times(one, long_mesa, "Mesa, ") + &times(one, krab, "krABMaga")),
        ("thigmo, two cores", LONG, two, times(two, one, "one core")),
        ("two runs of thigmo at once, summed", LONG, apart, times(apart, one, "one core")),
    ] {
        let sightings = sightings.map_or(String::new(), |sightings| format!("{sightings:.2}"));
        println!("| {name} | {steps} | {rate:.0} | {sightings} | {speed} |");
    }
    println!("\nThe peers move from cell to cell, and thigmo in continuous space. Set-up is left out of each.");
    println!("The peers test every neighbour against the walls; thigmo only the nearest mates of mice that want one.");
    Ok(())
}
