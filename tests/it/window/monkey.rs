//! A monkey at the window: seeded random keys, clicks, drags, turns of the wheel and typing, in rounds.
//!
//! `THIGMO_ROUNDS=3..5` plays only those rounds. The seed fixes the monkey's choices, but not how far a playing run gets
//! between two of them, so a failure also prints the last inputs.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::process::Command;

use bevy_egui::egui::{MouseWheelUnit, Rect, TouchPhase, pos2, vec2};
use thigmo::internal::{Frame, Passage};

use super::*;
use crate::support::{Random, seeds};
use crate::timeline::months::compound;

const ROUNDS: u64 = 25;
const INPUTS_A_ROUND: usize = 400;
/// Set in the process that the monkey is let loose in.
const CAGED: &str = "THIGMO_MONKEY";
const WINDOW: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 760.0));
const MAP: Rect = Rect::from_min_max(pos2(210.0, 70.0), pos2(925.0, 650.0));

#[rustfmt::skip]
const PLAIN_KEYS: &[Key] = {
    use Key::*;
    &[
        V, A, U, B, E, G, L, R, C, P, D, H, Y, M, S, T, X, X, Z, N, F, J, K, I, O, Space, Space, Enter, Escape, Tab, Delete,
        Backspace, ArrowRight, ArrowRight, ArrowLeft, ArrowUp, ArrowDown, PageUp, PageDown, Home, End, End, Plus, Minus,
    ]
};
const CTRL_KEYS: &[Key] = &[Key::Z, Key::Z, Key::Z, Key::Y, Key::C, Key::X, Key::V, Key::V, Key::A, Key::S];
/// Not Tab: with Shift, egui can focus a widget that has gone, and the harness stops at that.
const SHIFT_KEYS: &[Key] = &[Key::R, Key::H, Key::V, Key::ArrowLeft, Key::ArrowUp];
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "0", "1", "2", "7", "25", "-1", "0.5", "0,25", "0.001", "1e-300", "1e99", "NaN", "inf", "40cm", "1 x 0.5", "3 x 270",
    "9999 x 0.01", "2s", "1h", "24:00", "7:30", "", " ", "wall", "zone 1", "house_mouse", "\"a\\", "é 鼠 🐁", "<b>,=$(x)",
];
const FILES: &[&str] =
    &["yard.ron", "other.ron", "other", "night.thigmo", "pen.csv", "plan.png", "tracks.csv", "noise.txt", "memory"];

struct Monkey {
    user: User,
    random: Random,
    /// Each widget's label, its kind and where it is.
    widgets: Vec<(String, Role, Rect)>,
    /// The level as it was opened, how many had been opened by then, and the inputs since.
    first: (Level, u64, usize),
    checked: Level,
    recent: VecDeque<String>,
    counts: BTreeMap<&'static str, usize>,
}

fn key_events(modifiers: Modifiers, key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![Event::ModifiersChanged(modifiers), event(true), event(false)]
}

fn assert_no_mouse_is_in_a_wall(frame: &Frame) {
    let map = frame.level.map();
    for mouse in &frame.animals {
        let cell = (mouse.at / map.cell_m()).floor().as_ivec2();
        let is_free = mouse.at.is_finite() && map.bounds().contains(cell) && map.terrain(cell).passage != Passage::Wall;
        assert!(is_free, "mouse {} is in a wall, at {} after {} s", mouse.id.0, mouse.at, frame.t_s);
    }
}

impl Monkey {
    fn for_round(round: u64) -> Self {
        let mut random = Random(round);
        let level = match round % 4 {
            0 => compound(),
            1 => Level::open("enclosure").unwrap(),
            _ => {
                let cell_m = random.pick(&[0.05, 0.2, 1.0]);
                Plan::random(&mut random, cell_m).level("Mice(count: 6)", random.pick(&["wild", "paper"]), "", round)
            }
        };
        let mut user = User::with(&level);
        user.harness.state_mut().run_experiments_with(env!("CARGO_BIN_EXE_thigmo").into());
        let tracks = String::from_iter((0..40).map(|t| format!("{t},1,{},0.12\n", 0.1 + 0.002 * f64::from(t))));
        for (name, text) in [
            ("pen.csv", "7,7,7,7\n7,5,5,7\n7,7,5,7\n"),
            ("tracks.csv", &format!("t_s,id,x_m,y_m\n{tracks}")),
            ("noise.txt", "\u{1}Level(("),
        ] {
            std::fs::write(user.file(name), text).unwrap();
        }
        let plan = image::GrayImage::from_fn(60, 40, |x, _| image::Luma([if x % 30 < 2 { 0 } else { 255 }]));
        plan.save(user.file("plan.png")).unwrap();
        let (first, checked) = ((user.level(), user.bench().levels_opened(), 0), user.level());
        let (widgets, recent, counts) = Default::default();
        let mut monkey = Self { user, random, widgets, first, checked, recent, counts };
        monkey.look();
        monkey
    }

    fn look(&mut self) {
        let nodes = self.user.harness.root().children_recursive().filter_map(|node| {
            let node = node.accesskit_node();
            let area = node.raw_bounds().filter(|_| !node.is_disabled())?;
            let corners = [[area.x0, area.y0], [area.x1, area.y1]].map(|[x, y]| pos2(x as f32, y as f32));
            let is_text = matches!(node.role(), Role::Label | Role::TextRun | Role::GenericContainer);
            (!is_text).then(|| (node.label().unwrap_or_default(), node.role(), Rect::from_points(&corners)))
        });
        self.widgets = nodes.collect();
    }

    fn find(&self, words: &str) -> Option<Pos2> {
        self.widgets.iter().rfind(|(label, ..)| label.contains(words)).map(|(.., area)| area.center())
    }

    /// All of these in one frame.
    fn send(&mut self, events: Vec<Event>) {
        self.user.harness.input_mut().events.extend(events);
        self.user.harness.step();
        assert_no_mouse_is_in_a_wall(self.user.bench().frame());
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn note(&mut self, input: String) {
        self.recent.drain(..self.recent.len().saturating_sub(40));
        self.recent.push_back(format!("{input} (at {:.2} s)", self.user.now_s()));
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.note(format!("key {modifiers:?} {key:?}"));
        self.send(key_events(modifiers, key));
        self.user.harness.input_mut().events.push(Event::ModifiersChanged(Modifiers::NONE));
    }

    fn type_in(&mut self, text: &str) {
        self.note(format!("type {text:?}"));
        self.send(vec![Event::Text(text.into())]);
    }

    /// Now and then a key is struck while the button is down.
    fn stroke(&mut self, button: PointerButton, modifiers: Modifiers, points: &[Pos2]) {
        self.note(format!("{button:?} {modifiers:?} {points:?}"));
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.send(vec![Event::PointerMoved(points[0]), event(points[0], true)]);
        for &point in &points[1..] {
            self.send(vec![Event::PointerMoved(point)]);
            if self.random.below(25) == 0 {
                self.random_key();
            }
        }
        self.send(vec![event(points[points.len() - 1], false)]);
    }

    fn click(&mut self, at: Pos2) {
        self.stroke(PointerButton::Primary, Modifiers::NONE, &[at]);
    }

    fn random_key(&mut self) {
        let (modifiers, keys) = self.random.pick(&[
            (Modifiers::NONE, PLAIN_KEYS),
            (Modifiers::NONE, PLAIN_KEYS),
            (Modifiers::NONE, PLAIN_KEYS),
            (Modifiers::NONE, PLAIN_KEYS),
            (CTRL, CTRL_KEYS),
            (CTRL, CTRL_KEYS),
            (Modifiers::SHIFT, SHIFT_KEYS),
        ]);
        let key = self.random.pick(keys);
        self.key(modifiers, key);
    }

    fn point_in(&mut self, area: Rect) -> Pos2 {
        area.lerp_inside([self.random.unit() as f32, self.random.unit() as f32])
    }

    /// A third of them are on a mouse.
    fn point_on_map(&mut self) -> Pos2 {
        let (bench, nth) = (self.user.bench(), self.random.below(3 * self.user.bench().frame().animals.len()));
        let mouse = bench.frame().animals.get(nth).map(|mouse| bench.pixel(mouse.at));
        mouse.filter(|at| MAP.contains(*at)).unwrap_or_else(|| self.point_in(MAP))
    }

    /// If a dialog or a menu is open its widgets come last, and they are mostly preferred.
    fn widget(&mut self, wanted: impl Fn(Role) -> bool) -> Option<Pos2> {
        let behind = self.widgets.iter().rposition(|(label, ..)| label == "Fit").map_or(0, |last| last + 1);
        let in_front = self.widgets.len() > behind + 2 && self.random.below(5) > 0;
        let shown = self.widgets[if in_front { behind } else { 0 }..].iter();
        let fitting = Vec::from_iter(shown.filter(|(_, role, area)| wanted(*role) && WINDOW.contains(area.center())));
        let (label, role, area) = (*fitting.get(self.random.below(fitting.len()))?).clone();
        self.note(format!("aim at {role:?} {label:?}"));
        Some(area.center())
    }

    /// In a file dialog it only ever gives a path in its own folder.
    fn choose_a_file(&mut self) {
        self.count("files chosen");
        let file = self.user.file(self.random.pick(FILES));
        if self.find("📥  Save").is_none() {
            self.key(Modifiers::NONE, Key::Slash);
            self.send(Vec::new());
        }
        self.key(CTRL, Key::A);
        self.type_in(file.to_str().unwrap());
        self.key(Modifiers::NONE, Key::Enter);
        for button in ["Overwrite", "🚫 Cancel"] {
            (0..2).for_each(|_| self.send(Vec::new()));
            self.look();
            self.find(button).into_iter().for_each(|at| self.click(at));
        }
    }

    fn act(&mut self) {
        let modifiers = if self.random.below(6) == 0 { Modifiers::SHIFT } else { Modifiers::NONE };
        let is_field = |role| matches!(role, Role::SpinButton | Role::TextInput | Role::MultilineTextInput);
        match self.random.below(100) {
            _ if self.find("🚫 Cancel").is_some() => self.choose_a_file(),
            // Or it would spend its time on a map that a dialog covers.
            nth @ 50..76 if self.find("Cancel").or(self.find("Close")).is_some() => {
                self.key(Modifiers::NONE, if nth < 68 { Key::Enter } else { Key::Escape })
            }
            0..27 => self.random_key(),
            27..50 => self.widget(|_| true).into_iter().for_each(|at| self.click(at)),
            50..62 => {
                let at = self.point_on_map();
                self.stroke(PointerButton::Primary, modifiers, &[at]);
            }
            62..76 => {
                let points = Vec::from_iter((0..2 + self.random.below(2)).map(|_| self.point_on_map()));
                self.stroke(PointerButton::Primary, modifiers, &points);
            }
            76..85 => {
                let Some(field) = self.widget(is_field) else { return };
                self.click(field);
                self.send(Vec::new());
                let (text, end) = (self.random.pick(TEXTS), self.random.pick(&[Key::Enter, Key::Enter, Key::Escape]));
                self.type_in(text);
                self.key(Modifiers::NONE, end);
            }
            85..88 => {
                let text = self.random.pick(TEXTS);
                self.type_in(text);
                self.key(Modifiers::NONE, Key::Enter);
            }
            88..90 => {
                let Some(from) = self.widget(|role| matches!(role, Role::SpinButton | Role::Slider)) else { return };
                let to = from + vec2(self.random.between(-60.0, 60.0) as f32, 0.0);
                self.stroke(PointerButton::Primary, modifiers, &[from, from.lerp(to, 0.5), to]);
            }
            90..93 => {
                let bar = self.widgets.iter().find(|(label, ..)| label == "Timeline").unwrap().2;
                // A short run takes up only the start of the bar.
                let bar = bar.with_max_x(self.random.pick(&[30.0, 120.0, bar.right()]));
                let points = Vec::from_iter((0..1 + self.random.below(3)).map(|_| self.point_in(bar)));
                self.stroke(PointerButton::Primary, modifiers, &points);
            }
            93..96 => {
                let (at, delta) = (self.point_in(WINDOW), vec2(0.0, self.random.between(-500.0, 500.0) as f32));
                self.note(format!("wheel {delta:?} at {at:?}"));
                let wheel =
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, phase: TouchPhase::Move, modifiers };
                self.send(vec![Event::PointerMoved(at), wheel]);
            }
            96..98 => {
                let button = self.random.pick(&[PointerButton::Primary, PointerButton::Secondary]);
                let points = [self.point_in(WINDOW), self.point_in(WINDOW.expand(200.0))];
                self.stroke(button, modifiers, &points);
            }
            _ => {
                // A slow machine gets several keys in one frame.
                let mut keys = Vec::from_iter((0..4).map(|_| (Modifiers::NONE, self.random.pick(PLAIN_KEYS))));
                keys.insert(self.random.below(4), (CTRL, self.random.pick(CTRL_KEYS)));
                self.note(format!("at once {keys:?}"));
                self.send(keys.into_iter().flat_map(|(modifiers, key)| key_events(modifiers, key)).collect());
            }
        }
    }

    /// Waits for the window, but calls off what would take long: an export, a recording, an experiment.
    fn settle(&mut self) {
        let give_up = Instant::now() + Duration::from_secs(120);
        for waited in 0.. {
            self.send(Vec::new());
            if self.user.bench().is_settled() {
                break;
            }
            assert!(Instant::now() < give_up, "the window never settles: {:?}", self.user.words());
            if waited % 20 == 19 && self.user.sees("Exporting ") {
                self.user.harness.query_all_by_label("Cancel").take(1).for_each(|cancel| cancel.click_accesskit());
            }
        }
        self.look();
        if let Some((label, ..)) = self.widgets.iter().find(|(it, ..)| it == "Stop" || it.contains("Stop recording")) {
            self.user.harness.query_all_by_label(label).for_each(|stop| stop.click_accesskit());
        }
    }

    fn check(&mut self) {
        let (level, opened) = (self.user.level(), self.user.bench().levels_opened());
        self.first.2 += 1;
        if opened != self.first.1 {
            self.first = (level.clone(), opened, 0);
            self.count("levels opened");
        }
        if level != self.checked {
            let text = level.to_ron();
            let again = Level::from_ron(&text).unwrap_or_else(|error| panic!("{error}, on reloading\n{text}"));
            assert!(again == level, "saving changes the level:\n{text}\nbecomes\n{}", again.to_ron());
            self.checked = level;
            self.count("changes of the level");
        }
    }

    fn is_too_slow_to_go_on(&self) -> bool {
        let frame = self.user.bench().frame();
        frame.animals.len() > 300 || self.checked.map().size().element_product() > 100_000
    }

    /// Out of any field, list, dialog or gesture.
    fn back_out(&mut self) {
        for _ in 0..5 {
            self.key(Modifiers::NONE, Key::Escape);
            self.settle();
        }
    }

    fn undo_everything(&mut self) {
        self.back_out();
        self.check();
        self.key(Modifiers::NONE, Key::End);
        self.user.wait_until("the run has the level", |user| *user.bench().frame().level == user.level());
        // No input makes more than five steps.
        for _ in 0..self.first.2 / 10 + 2 {
            loop {
                self.send((0..50).flat_map(|_| key_events(CTRL, Key::Z)).collect());
                self.settle();
                let Some(consent) = self.find("Drop it") else { break };
                self.send(Vec::new());
                self.look();
                self.click(self.find("Drop it").unwrap_or(consent));
            }
        }
        let (now, first) = (self.user.level(), &self.first.0);
        assert!(now == *first, "undoing everything gives\n{}\nand not\n{}", now.to_ron(), first.to_ron());
        self.key(Modifiers::NONE, Key::End);
        self.user.wait_until("the run has the first level", |user| *user.bench().frame().level == now);
        self.count("times that all was undone");
    }

    fn play(&mut self) {
        for _ in 0..INPUTS_A_ROUND {
            self.act();
            self.settle();
            self.check();
            self.count("inputs");
            if self.is_too_slow_to_go_on() {
                self.undo_everything();
                self.user.open("memory/spare.ron");
                ["Drop it", "Don't save"].into_iter().for_each(|answer| self.answer(answer));
                self.check();
            }
        }
        self.undo_everything();
    }

    fn answer(&mut self, words: &str) {
        if self.user.sees(words) {
            self.user.press(words);
        }
        self.look();
    }
}

impl Drop for Monkey {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The last inputs:\n{}", Vec::from(self.recent.clone()).join("\n"));
        }
    }
}

fn rounds() -> Range<u64> {
    let Ok(text) = std::env::var("THIGMO_ROUNDS") else { return seeds(ROUNDS) };
    let (from, to) = text.split_once("..").expect("THIGMO_ROUNDS is like 3..5");
    from.parse().unwrap()..to.parse().unwrap()
}

/// Every round is played, so that one fault does not hide the next.
fn play_all() {
    let mut totals = BTreeMap::<_, usize>::new();
    let has_failed = |round: &u64| {
        eprintln!("Round {round}");
        let played = std::panic::catch_unwind(|| {
            let mut monkey = Monkey::for_round(*round);
            monkey.checked.save(monkey.user.file("memory/spare.ron")).unwrap();
            monkey.play();
            monkey.counts.clone()
        });
        played.iter().flatten().for_each(|(what, count)| *totals.entry(*what).or_default() += count);
        played.is_err()
    };
    let failed = Vec::from_iter(rounds().filter(has_failed));
    eprintln!("{totals:?}");
    assert!(failed.is_empty(), "these rounds failed: {failed:?}");
    assert!(totals["changes of the level"] * 20 > totals["inputs"], "the monkey hardly reaches the editor");
}

#[test]
fn random_inputs_never_panic_wall_in_a_mouse_spoil_a_save_or_defeat_undo() {
    if std::env::var_os(CAGED).is_some() {
        return play_all();
    }
    // A process of its own gives it a scratch home and working folder, and shows a panic on any thread.
    let (cage, name) = (scratch(), std::thread::current().name().unwrap().to_owned());
    let mut monkey = Command::new(std::env::current_exe().unwrap());
    monkey.args([&name, "--exact", "--nocapture"]).current_dir(&cage).env(CAGED, "1").env("HOME", cage.path());
    let output = monkey.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    println!("{said}");
    assert!(output.status.success() && !said.contains("panicked") && said.contains("\"inputs\""));
}
