//! The real window on an X display, driven by xdotool and judged by its screenshots and files.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use image::RgbImage;
use thigmo::{Level, Sex};

use crate::plan::{Place, Plan};
use crate::support::{scratch, succeeds, table, thigmo};

const WALL: [u8; 3] = [62, 66, 76];
const MALE: [u8; 3] = [0, 96, 165];
const SELECTED: [u8; 3] = [0, 140, 102];
/// Left, top, right and bottom of the part of the window that shows the map.
const MAP_AREA: [u32; 4] = [210, 70, 926, 655];
/// The same in a video, less its title, caption and legend.
const VIDEO_MAP_AREA: [u32; 4] = [0, 40, 1280, 665];

struct Window {
    process: Child,
    id: String,
    folder: tempfile::TempDir,
    /// There is one pointer and one keyboard.
    _turn: MutexGuard<'static, ()>,
}

fn output(program: &str, arguments: &str) -> Vec<u8> {
    let output = Command::new(program).args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let give_up = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < give_up, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

impl Window {
    fn open(level: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (turn, folder) = (TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner()), scratch());
        let mut command = Command::new(env!("CARGO_BIN_EXE_thigmo"));
        super::dismiss_the_hint(&folder.path().join("thigmo"));
        command.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, folder.path()))).env("GTK_THEME", "light");
        let process = command.arg(level).current_dir(&folder).spawn().unwrap();
        let id = String::from_utf8(output("timeout", "90 xdotool search --sync --onlyvisible --name thigmo"))
            .unwrap()
            .trim()
            .to_owned();
        let window = Self { process, id, folder, _turn: turn };
        eventually("the map is drawn", || window.pixels(WALL).first().copied());
        window.act(&format!("windowfocus {}", window.id));
        window
    }

    fn act(&self, arguments: &str) {
        output("xdotool", &format!("{arguments} sleep 0.4"));
    }

    fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| self.act(&format!("key {key}")));
    }

    fn enter(&self, text: &str) {
        self.act(&format!("type --args 1 {text}"));
        self.keys("Return");
    }

    fn point_at(&self, [x, y]: [f64; 2]) {
        self.act(&format!("mousemove --window {} {x:.0} {y:.0}", self.id));
    }

    fn click(&self, pixel: [f64; 2]) {
        self.point_at(pixel);
        self.act("click 1");
    }

    fn drag(&self, from: [f64; 2], to: [f64; 2]) {
        self.point_at(from);
        self.act("mousedown 1");
        self.point_at(to);
        self.act("mouseup 1");
    }

    fn screenshot(&self) -> RgbImage {
        image::load_from_memory(&output("import", &format!("-silent -window {} -depth 8 ppm:-", self.id)))
            .unwrap()
            .into_rgb8()
    }

    fn pixels(&self, colour: [u8; 3]) -> Vec<[f64; 2]> {
        pixels_of(&self.screenshot(), colour, 6, MAP_AREA)
    }

    /// From places to pixels, by the outer edge of the walls on screen.
    fn mapping(&self, width_m: f64) -> impl Fn(Place) -> [f64; 2] + use<> {
        mapping(&self.pixels(WALL), width_m)
    }

    fn file(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        eventually(name, || path.exists().then_some(()));
        path
    }

    fn quit(mut self) -> tempfile::TempDir {
        self.keys("ctrl+q");
        assert!(eventually("the window has closed", || self.process.try_wait().unwrap()).success());
        std::mem::replace(&mut self.folder, scratch())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn pixels_of(
    picture: &RgbImage,
    colour: [u8; 3],
    tolerance: u8,
    [left, top, right, bottom]: [u32; 4],
) -> Vec<[f64; 2]> {
    let inside = picture.enumerate_pixels().filter(|(x, y, _)| (left..right).contains(x) && (top..bottom).contains(y));
    let alike = inside
        .filter(|(_, _, pixel)| pixel.0.iter().zip(colour).all(|(found, wanted)| found.abs_diff(wanted) <= tolerance));
    alike.map(|(x, y, _)| [f64::from(x) + 0.5, f64::from(y) + 0.5]).collect()
}

/// The walls' outer edge is drawn a pixel beyond the map.
fn mapping(walls: &[[f64; 2]], width_m: f64) -> impl Fn(Place) -> [f64; 2] + use<> {
    let extreme = |axis: usize, sign: f64| walls.iter().map(|pixel| pixel[axis] * sign).fold(f64::MIN, f64::max) * sign;
    let (left, right, bottom) = (extreme(0, -1.0), extreme(0, 1.0), extreme(1, 1.0));
    move |[x, y]| [left + x * (right - left) / width_m, bottom - y * (right - left) / width_m]
}

fn middle(pixels: &[[f64; 2]]) -> [f64; 2] {
    assert!(!pixels.is_empty());
    [0, 1].map(|axis| pixels.iter().map(|pixel| pixel[axis]).sum::<f64>() / pixels.len() as f64)
}

#[test]
#[ignore = "needs a display"]
fn a_user_clicks_a_mouse_paints_a_wall_saves_and_records() {
    let window = Window::open("enclosure");
    window.keys("space ctrl+BackSpace");
    let pixel = window.mapping(4.2);
    let male = eventually("the male is at his start", || {
        Some(middle(&window.pixels(MALE))).filter(|at| crate::plan::distance(*at, pixel([3.0, 0.7])) < 4.0)
    });
    assert!(window.pixels(SELECTED).is_empty());
    window.click(male);
    eventually("he is ringed", || {
        window.pixels(SELECTED).iter().any(|ring| crate::plan::distance(*ring, male) < 20.0).then_some(())
    });

    window.keys("b");
    window.drag(pixel([1.05, 0.55]), pixel([1.05, 1.95]));
    window.point_at(pixel([3.8, 2.2]));
    eventually("the wall is on screen", || {
        window.pixels(WALL).iter().any(|wall| crate::plan::distance(*wall, pixel([1.05, 1.25])) < 2.0).then_some(())
    });
    window.keys("ctrl+s Return");
    let mut expected = Plan::of(&Level::open("enclosure").unwrap());
    (6..=20).for_each(|row| expected.rows[row][10] = true);
    assert_eq!(Plan::of(&Level::open(window.file("enclosure.ron")).unwrap()).rows, expected.rows);

    window.keys("ctrl+r");
    window.act("sleep 3");
    window.keys("ctrl+r");
    let video = window.file("enclosure-1.mp4");
    let facts = output(
        "ffprobe",
        &format!(
            "-v error -count_frames -show_entries stream=codec_name,width,height,pix_fmt,nb_read_frames -of csv=p=0 {}",
            video.display()
        ),
    );
    let facts = String::from_utf8(facts).unwrap();
    let (format, frames) = facts.trim().rsplit_once(',').unwrap();
    assert!(format == "h264,1280,720,yuv420p" && frames.parse::<u32>().unwrap() > 20, "{facts}");

    // The video's first frame and the window showed the same moment: the male has the same place among the walls.
    let frame = image::load_from_memory(&output(
        "ffmpeg",
        &format!("-v error -i {} -frames:v 1 -f image2 -c:v ppm -", video.display()),
    ))
    .unwrap()
    .into_rgb8();
    let in_video = mapping(&pixels_of(&frame, WALL, 8, VIDEO_MAP_AREA), 4.2);
    let found = middle(&pixels_of(&frame, MALE, 30, VIDEO_MAP_AREA));
    assert!(crate::plan::distance(found, in_video([3.0, 0.7])) < 4.0, "{found:?} against {:?}", in_video([3.0, 0.7]));
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn a_user_builds_an_enclosure_by_pointer_and_keys_and_runs_it_headless() {
    let window = Window::open("open-domain");
    window.keys("ctrl+n");
    for text in ["Pen", "4", "3"] {
        window.keys("ctrl+a");
        window.act(&format!("type --args 1 {text}"));
        window.keys("Tab");
    }
    window.keys("Return Return");
    eventually("the new level has its wall", || (window.pixels(WALL).len() > 20_000).then_some(()));
    let pixel = window.mapping(4.2);
    // A hollow block of 1 x 0.5 m inside, with a hole in its west side.
    window.keys("r");
    window.click(pixel([1.5, 1.2]));
    window.point_at(pixel([2.0, 1.5]));
    window.enter("1x0.5");
    window.keys("h");
    window.click(pixel([1.45, 1.425]));
    window.keys("m");
    window.click(pixel([0.6, 0.6]));
    window.keys("m");
    window.click(pixel([3.6, 2.6]));
    window.keys("ctrl+s Return");
    let level = Level::open(window.file("pen.ron")).unwrap();
    let folder = window.quit();

    let plan = Plan::of(&level);
    assert_eq!(plan.region((10, 10)).len(), 80 * 60 - (24 * 14 - 20 * 10) + 2);
    assert!(plan.is_wall(plan.square([2.0, 1.15])) && level.to_ron().contains(".oo."));
    assert_eq!(
        Vec::from_iter(thigmo::Simulation::new(&level).animals().iter().map(|mouse| mouse.sex)),
        [Sex::Female, Sex::Male]
    );
    succeeds(folder.path(), "run pen.ron --for 20min --out trial");
    assert!(table(folder.path().join("trial/events.csv")).iter().any(|event| event.text("event") == "mating"));
}

#[test]
fn with_no_display_it_says_so_and_records_a_video_instead() {
    let folder = scratch();
    let output = thigmo(folder.path(), "");
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && said.contains("no display") && said.contains("thigmo-demo.mp4"), "{said}");
    assert_eq!(&fs::read(folder.path().join("thigmo-demo.mp4")).unwrap()[4..8], b"ftyp");
}
