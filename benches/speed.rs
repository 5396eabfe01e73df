//! Agent-steps a second on one core, on the peers' workload, beside krABMaga in the same run.
//!
//! It needs the shared material: `THIGMO_DATA` names its `data` folder, and `peers` lies beside that.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const STEPS: usize = 200;
const REPEATS: usize = 5;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn stdout(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn thigmo(map: &Path, mice: usize, out: &Path) -> Outcome<f64> {
    let flags = format!(
        "--cell 1 --mice {mice} --preset paper --dt 1s --for {STEPS}s --set speed_m_s=1 --set perception_m=3 --sample none --threads 1 --out"
    );
    stdout(Command::new(env!("CARGO_BIN_EXE_thigmo")).arg("run").arg(map).args(flags.split(' ')).arg(out))?;
    let summary: serde_json::Value = serde_json::from_slice(&fs::read(out.join("summary.json"))?)?;
    let figure = |name: &str| summary[name].as_f64().ok_or("the summary lacks a figure");
    Ok(figure("agent_steps")? / figure("wall_time_s")?)
}

fn krabmaga(peers: &Path, map: &Path, mice: usize) -> Outcome<f64> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--locked", "--quiet", "--manifest-path"]).arg(peers.join("krabmaga/Cargo.toml"));
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("krabmaga"));
    let said = stdout(cargo.arg("--").arg(map).args([mice, STEPS].map(|number| number.to_string())))?;
    Ok(said.split_whitespace().last().ok_or("krABMaga printed nothing")?.parse()?)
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
fn medians<const N: usize>(runs: [&dyn Fn() -> Outcome<f64>; N]) -> Outcome<[f64; N]> {
    let mut rates = [const { Vec::new() }; N];
    for _ in 0..REPEATS {
        for (rates, run) in rates.iter_mut().zip(runs) {
            rates.push(run()?);
        }
    }
    Ok(rates.map(|mut rates| {
        rates.sort_by(f64::total_cmp);
        rates[REPEATS / 2]
    }))
}

fn main() -> Outcome<()> {
    let data = std::env::var_os("THIGMO_DATA").map_or("../shared/data".into(), PathBuf::from);
    let (berlin, folder) = (data.join("maps/Berlin_1_256.map"), tempfile::tempdir()?);
    let Ok(streets) = fs::read_to_string(&berlin) else {
        println!("Not measured: {} is missing. Set THIGMO_DATA.", berlin.display());
        return Ok(());
    };
    let (city, out) = (folder.path().join("city.map"), folder.path().join("out"));
    fs::write(&city, tenfold(&streets))?;
    let [small, peer, large] =
        medians([&|| thigmo(&berlin, 10_000, &out), &|| krabmaga(&data.join("../peers"), &berlin, 10_000), &|| {
            thigmo(&city, 100_000, &out)
        }])?;
    println!("Agent-steps a second on one core, median of {REPEATS} runs of {STEPS} steps");
    println!("thigmo, 10,000 mice in Berlin:               {small:>10.0}");
    println!(
        "thigmo, 100,000 mice on ten times the area:  {large:>10.0}  ({:.2} times the cost per agent)",
        small / large
    );
    println!(
        "krABMaga, 10,000 mice in Berlin:             {peer:>10.0}  (thigmo is {:.1} times as fast)",
        small / peer
    );
    Ok(())
}
