//! Agent-steps a second on the peers' workload: Mesa, krABMaga and thigmo, side by side in one run.
//!
//! It needs the shared material: `THIGMO_DATA` names its `data` folder, and `peers` lies beside that. It installs Mesa
//! and builds krABMaga in the build folder. `cargo bench --bench speed -- 1` takes one run of each instead of five.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const MICE: usize = 10_000;
/// Mice gather along walls, so later steps cost more, and only runs of equal length compare. Mesa does the short one.
const SHORT: usize = 20;
const LONG: usize = 200;

type Outcome<T> = Result<T, Box<dyn Error>>;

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
    let flags = format!(
        "--cell 1 --mice {mice} --preset paper --dt 1s --for {steps}s --set speed_m_s=1 --set perception_m=3 --sample none --threads {cores} --out"
    );
    let out = tempfile::tempdir()?;
    stdout(Command::new(env!("CARGO_BIN_EXE_thigmo")).arg("run").arg(map).args(flags.split(' ')).arg(out.path()))?;
    let summary: serde_json::Value = serde_json::from_slice(&fs::read(out.path().join("summary.json"))?)?;
    let figure = |name: &str| summary[name].as_f64().ok_or("the summary lacks a figure");
    Ok(Timing { rate: figure("agent_steps")? / figure("wall_time_s")?, sightings: None })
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

/// The same streets five times across and twice down.
fn tenfold(map: &str) -> String {
    let rows: Vec<String> = map.lines().skip(4).map(|row| row.repeat(5)).collect();
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}",
        2 * rows.len(),
        rows[0].len(),
        (rows.join("\n") + "\n").repeat(2)
    )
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
    let (berlin, peers, folder) = (data.join("maps/Berlin_1_256.map"), data.join("../peers"), tempfile::tempdir()?);
    let Ok(streets) = fs::read_to_string(&berlin) else {
        println!("Not measured: {} is missing. Set THIGMO_DATA.", berlin.display());
        return Ok(());
    };
    let city = folder.path().join("city.map");
    fs::write(&city, tenfold(&streets))?;
    let (python, krabmaga) = (install_mesa()?, build_krabmaga(&peers)?);
    let [mesa, short_krab, short, krab, one, two, large] = medians(
        repeats,
        [
            &|| peer(Command::new(&python).arg(peers.join("mesa_mice.py")), &berlin, SHORT),
            &|| peer(&mut Command::new(&krabmaga), &berlin, SHORT),
            &|| thigmo(&berlin, MICE, SHORT, 1),
            &|| peer(&mut Command::new(&krabmaga), &berlin, LONG),
            &|| thigmo(&berlin, MICE, LONG, 1),
            &|| thigmo(&berlin, MICE, LONG, 2),
            &|| thigmo(&city, 10 * MICE, LONG, 1),
        ],
    )?;
    let times = |own: Timing, other: Timing, name: &str| format!("{:.2} × {name}", own.rate / other.rate);
    println!("{MICE} mice in Berlin, on one core unless it says otherwise; median of {repeats}\n");
    println!("| | steps | agent-steps a second | sightings a mouse-step | speed |\n|---|---|---|---|---|");
    for (name, steps, Timing { rate, sightings }, speed) in [
        ("Mesa", SHORT, mesa, String::new()),
        ("krABMaga", SHORT, short_krab, times(short_krab, mesa, "Mesa")),
        ("thigmo", SHORT, short, times(short, mesa, "Mesa, ") + &times(short, short_krab, "krABMaga")),
        ("krABMaga", LONG, krab, String::new()),
        ("thigmo", LONG, one, times(one, krab, "krABMaga")),
        ("thigmo, two cores", LONG, two, times(two, one, "one core")),
        ("thigmo, ten times the mice and area", LONG, large, times(large, one, "the small map")),
    ] {
        let sightings = sightings.map_or(String::new(), |sightings| format!("{sightings:.2}"));
        println!("| {name} | {steps} | {rate:.0} | {sightings} | {speed} |");
    }
    println!("\nThe peers move from cell to cell, and thigmo in continuous space. Set-up is left out of each.");
    Ok(())
}
