//! What the window costs: each frame with 100,000 mice, the run's bookkeeping, the start, and a pause.
//! It fails if a target is missed.
//!
//! A frame is the window thread's work on the real workbench while the run plays: the egui pass and its tessellation.
//! The start and the pause need an X display, xdotool and ImageMagick: `xvfb-run cargo bench --bench frame`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, ExitCode};
use std::thread::sleep;
use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Event, RawInput};
use thigmo::internal::{Overlay, Terrain, TerrainId, Timeline, Watcher, Workbench};
use thigmo::{Level, Simulation};

const MICE: usize = 100_000;
const FRAMES: usize = 120;
const FRAME: Duration = Duration::from_micros(16_667);
/// Enough for one snapshot.
const STEPS: u32 = 50;
const PAUSE: Duration = Duration::from_secs(5);

const TARGET_FRAME_MS: f64 = 8.0;
const TARGET_START_S: f64 = 2.0;
const TARGET_PAUSED_SHARE: f64 = 0.01;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Blocks of nine plots between streets, with parks and two boulevards. The nearer the middle, the more is built on.
fn city(side: usize) -> Outcome<Level> {
    let chance = |x: usize, y: usize, salt: u64| {
        let mixed = (((x as u64) << 32 | y as u64) ^ salt << 56).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f64 / f64::from(1 << 24)
    };
    let letter = |x: usize, y: usize| {
        let (block, inside) = ([x / 80, y / 80], [x % 80, y % 80]);
        if inside.iter().any(|along| *along < 8) || x.abs_diff(y) < 12 || (x + 2 * y).abs_diff(2 * side) < 18 {
            return '=';
        }
        let [column, row] = [0, 1].map(|axis| 3 * block[axis] + (inside[axis] - 8) / 24);
        let from_edge = inside.map(|along| (along - 8) % 24).map(|along| along.min(23 - along));
        let [east, north] = block.map(|block| (80 * block + 40) as f64 / side as f64 - 0.5);
        let yard = |axis: usize| 1.0 + chance(column, row, axis as u64) * (1.0 + 10.0 * east.hypot(north));
        if chance(block[0], block[1], 2) < 0.08 {
            'g'
        } else if (0..2).all(|axis| from_edge[axis] as f64 >= yard(axis).floor()) {
            'b'
        } else {
            '.'
        }
    };
    let rows = Vec::from_iter((0..side).map(|y| String::from_iter((0..side).map(|x| letter(x, y)))));
    let text = format!("Level(format: 1, name: \"City\", cell_m: 1.0, map: {rows:?}, things: [Mice(count: {MICE})])");
    Ok(Level::from_ron(&text)?)
}

/// Linux brings it up to date whenever the thread sleeps.
fn thread_cpu_ms() -> Option<f64> {
    let nanoseconds: f64 = fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse().ok()?;
    Some(nanoseconds / 1e6)
}

/// The workbench in a window of its usual size, with no GPU.
struct Window {
    workbench: Workbench,
    ctx: egui::Context,
    opened: Instant,
}

impl Window {
    fn open(level: Level, memory: &Path) -> Self {
        let workbench = Workbench::new(level, None, memory.into());
        let mut window = Self { workbench, ctx: egui::Context::default(), opened: Instant::now() };
        (0..30).for_each(|_| _ = window.frame(1.0));
        window
    }

    /// Zooms by a factor about the middle of the map. Returns the frame's CPU time, or failing that its length.
    fn frame(&mut self, zoom: f64) -> f64 {
        let (view, cpu_ms, started) = (self.workbench.view(), thread_cpu_ms(), Instant::now());
        let input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 760.0))),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: vec![Event::PointerMoved(self.workbench.pixel(view.centre)), Event::Zoom(zoom as f32)],
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.workbench.show(ui));
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        let length = started.elapsed();
        sleep(FRAME.saturating_sub(length).max(Duration::from_millis(1)));
        thread_cpu_ms().zip(cpu_ms).map_or(length.as_secs_f64() * 1e3, |(after, before)| after - before)
    }

    fn mice_in_view(&self) -> usize {
        let view = self.workbench.view();
        self.workbench.frame().animals.iter().filter(|animal| view.shows(animal.at, 0.0)).count()
    }

    fn zoom_in_to(&mut self, mice: usize) {
        while self.mice_in_view() > mice {
            self.frame((self.mice_in_view() as f64 / mice as f64).powf(0.3).max(1.01));
        }
    }

    /// Prints a row of the table, and returns its 95th percentile.
    fn measure(&mut self, name: &str, zoom: f64) -> f64 {
        let (mice, from_s, started) = (self.mice_in_view(), self.workbench.frame().t_s, Instant::now());
        let mut times_ms = Vec::from_iter((0..FRAMES).map(|_| self.frame(zoom)));
        let speed = (self.workbench.frame().t_s - from_s) / started.elapsed().as_secs_f64();
        times_ms.sort_by(f64::total_cmp);
        let [median, high, worst] = [FRAMES / 2, FRAMES * 95 / 100, FRAMES - 1].map(|nth| times_ms[nth]);
        println!("| {name} | {mice} | {median:.1} | {high:.1} | {worst:.1} | {speed:.2} × |");
        high
    }
}

/// The slowest of the 95th percentiles.
fn frames(town: &Level, memory: &Path) -> Outcome<f64> {
    println!("The window's CPU time for a frame, in ms, over {FRAMES} frames of a run that is asked for real time\n");
    println!("| view | mice in view | median | 95th percentile | worst | speed |\n|---|---|---|---|---|---|");
    let mut slowest = Window::open(Level::open("house")?, memory).measure("`house`", 1.0);
    let mut window = Window::open(town.clone(), memory);
    // The second is the costliest mixture.
    for (name, mice) in [("density", MICE), ("density and marks", 6000), ("marks", 3000), ("close up", 20)] {
        window.zoom_in_to(mice);
        slowest = slowest.max(window.measure(&format!("1.28 km city: {name}"), 1.0));
    }
    drop(window);
    // Only where they are this dense can a view hold nearly as many whole bodies as are ever drawn.
    let mut window = Window::open(city(400)?, memory);
    window.zoom_in_to(420);
    slowest = slowest.max(window.measure("400 m town: bodies", 1.0));
    drop(window);
    Ok(slowest.max(Window::open(city(4000)?, memory).measure("4 km city, while zooming in 35 times", 1.03)))
}

/// What the window's worker thread adds to the model: rewinding, tracks, plots and trails, and then making a frame.
fn bookkeeping(town: &Level) {
    let (mut bare, mut watcher) = (Simulation::new(town), Watcher::new(Timeline::new(town)));
    watcher.show(&[Overlay::Trails].into(), None);
    let mut spent = [Duration::ZERO; 3];
    for _ in 0..STEPS {
        let mut time = |nth: usize, work: &mut dyn FnMut()| {
            let started = Instant::now();
            work();
            spent[nth] += started.elapsed();
        };
        time(0, &mut || bare.step());
        time(1, &mut || watcher.advance(bare.time_s()));
        time(2, &mut || _ = std::hint::black_box(watcher.frame(bare.time_s())));
    }
    let [bare, watched, frame] = spent.map(|spent| (spent / STEPS).as_secs_f64() * 1e3);
    println!("\nMean of {STEPS} steps of {MICE} mice: {bare:.1} ms bare, and {watched:.1} ms in the window's run.");
    println!("Making a frame takes its worker thread {frame:.1} ms.");
}

/// The program, stopped when this is dropped.
struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Program {
    /// Of all its threads.
    fn cpu_s(&self) -> Outcome<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let user_and_system = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
    }
}

fn tool(program: &str, arguments: &str) -> Outcome<Vec<u8>> {
    let output = Command::new(program).args(arguments.split_whitespace()).output();
    Ok(output.map_err(|error| format!("{program}: {error}"))?.stdout)
}

/// Seconds until a screenshot shows the walls of `house`, and the share of a core that it takes once paused.
fn start_and_pause(memory: &Path) -> Outcome<(f64, f64)> {
    let (mut command, started) = (Command::new(env!("CARGO_BIN_EXE_thigmo")), Instant::now());
    let program = Program(command.arg("house").current_dir(memory).env("XDG_DATA_HOME", memory).spawn()?);
    let find = format!("20 xdotool search --sync --onlyvisible --all --pid {} --name thigmo", program.0.id());
    let id = String::from_utf8(tool("timeout", &find)?)?;
    let wall = Terrain::standard()[usize::from(TerrainId::WALL.0)].colour;
    let is_wall = |pixel: &&[u8; 3]| pixel.iter().zip(wall).all(|(found, wanted)| found.abs_diff(wanted) <= 2);
    loop {
        if id.is_empty() || started.elapsed() > Duration::from_secs(30) {
            return Err("the window did not show its map".into());
        }
        let row = tool("import", &format!("-silent -window {id} -crop 700x1+240+360 -depth 8 rgb:-"))?;
        if row.as_chunks().0.iter().filter(is_wall).count() > 4 {
            break;
        }
        sleep(Duration::from_millis(30));
    }
    let start_s = started.elapsed().as_secs_f64();
    tool("xdotool", &format!("windowfocus {id} sleep 0.5 key space sleep 2"))?;
    let before_s = program.cpu_s()?;
    sleep(PAUSE);
    Ok((start_s, (program.cpu_s()? - before_s) / PAUSE.as_secs_f64()))
}

fn main() -> Outcome<ExitCode> {
    let (memory, town, mut misses) = (tempfile::tempdir()?, city(1280)?, Vec::new());
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("city.ron");
    town.save(&file)?;
    if frames(&town, memory.path())? > TARGET_FRAME_MS {
        misses.push(format!("frames took over {TARGET_FRAME_MS} ms"));
    }
    bookkeeping(&town);
    if std::env::var_os("DISPLAY").is_some() {
        let (start_s, share) = start_and_pause(memory.path())?;
        println!("\n`house` is in a screenshot {start_s:.2} s after the program starts.");
        println!("Paused, it takes {:.1}% of a core over {PAUSE:?}.", 100.0 * share);
        misses.extend((start_s > TARGET_START_S).then(|| format!("the start took over {TARGET_START_S} s")));
        misses.extend((share > TARGET_PAUSED_SHARE).then(|| "the paused window does not sleep".into()));
    } else {
        println!("\nNot measured, with no display: the start and the pause.");
    }
    println!("\nTo see the 1.28 km city: thigmo {}", file.display());
    misses.iter().for_each(|miss| println!("MISSED: {miss}"));
    Ok(if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
