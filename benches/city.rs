//! How cost grows with numbers: a city of up to a million `wild` mice, and a room of up to ten thousand.
//!
//! `cargo bench --bench city -- 100000` stops at a smaller city. Memory is read from Linux's `/proc`.

mod run;

use std::fs;

use run::{Outcome, Run};

/// Blocks with streets between them, in cells of 1 m.
const BLOCK_M: usize = 30;
const STREET_M: usize = 10;
/// A million mice on 4 x 4 km.
const M2_A_MOUSE: usize = 16;
const CITY_S: f64 = 30.0;
const ROOM_S: f64 = 30.0;

fn moving_ai_map(side: usize, is_wall: impl Fn(usize, usize) -> bool) -> String {
    let row = |y| String::from_iter((0..side).map(|x| if is_wall(x, y) { '@' } else { '.' })) + "\n";
    format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", String::from_iter((0..side).map(row)))
}

fn main() -> Outcome<()> {
    let most = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1_000_000);
    let folder = tempfile::tempdir()?;
    let map = folder.path().join("place.map");
    println!("`wild` mice at night, in steps of 0.2 s, on two cores\n");
    println!("| | mice | ns a mouse-step | of the first row's | times real time | peak memory | set-up and closing |");
    println!("|---|---|---|---|---|---|---|");
    let cities = [(10_000, true), (100_000, true), (1_000_000, true), (1_000_000, false)];
    let cities = cities.into_iter().filter(|&(mice, _)| mice <= most).map(|city| ("city", city));
    let mut first = ("", 0.0);
    for (place, (mice, contacts)) in cities.chain([1250, 2500, 5000, 10_000].map(|mice| ("room", (mice, true)))) {
        let (side, cell_m, for_s) =
            if place == "city" { ((mice * M2_A_MOUSE).isqrt(), 1.0, CITY_S) } else { (100, 0.1, ROOM_S) };
        let is_built = |along: usize| place == "city" && along % (BLOCK_M + STREET_M) >= STREET_M;
        fs::write(&map, moving_ai_map(side, |x, y| is_built(x) && is_built(y)))?;
        let night = format!("--dt 0.2s --set start_time=22:00 --set contacts={contacts} --for {for_s}s");
        let flags = format!("--cell {cell_m} --mice {mice} {night} --threads 2");
        let Run { agent_steps, stepping_s, whole_s, peak_mb } = Run::of(&map, &flags)?;
        let cost_ns = 1e9 * stepping_s / agent_steps;
        first = if first.0 == place { first } else { (place, cost_ns) };
        println!(
            "| {place} of {} m{} | {mice} | {cost_ns:.0} | {:.2} | {:.2} | {} | {:.1} s |",
            side as f64 * cell_m,
            if contacts { "" } else { ", `contacts=false`" },
            cost_ns / first.1,
            for_s / stepping_s,
            peak_mb.map_or("?".into(), |peak_mb| format!("{peak_mb:.0} MB")),
            whole_s - stepping_s,
        );
    }
    Ok(())
}
