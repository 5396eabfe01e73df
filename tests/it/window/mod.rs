//! The window. All but `real` drive it through egui_kittest, with no display.

mod analysing;
mod crowds;
mod drawing;
mod experimenting;
mod filing;
mod life;
mod monkey;
mod navigating;
mod placing;
mod real;
mod rewinding;
mod watching;
mod welcoming;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use thigmo::Level;
use thigmo::internal::Workbench;

use crate::plan::{Place, Plan};
use crate::support::scratch;

const CTRL: Modifiers = Modifiers::COMMAND;

fn dismiss_the_hint(memory: &Path) {
    std::fs::create_dir_all(memory).unwrap();
    std::fs::write(memory.join("settings.json"), r#"{"hint_seen": true}"#).unwrap();
}

/// A user at the window. Every act waits until the window has done all that it asked for.
struct User {
    harness: Harness<'static, Workbench>,
    folder: tempfile::TempDir,
}

impl User {
    /// Paused at the start of a level that is saved as `yard.ron`.
    fn with(level: &Level) -> Self {
        let folder = scratch();
        level.save(folder.path().join("yard.ron")).unwrap();
        dismiss_the_hint(&folder.path().join("memory"));
        let mut user = Self { harness: Self::launch(folder.path()), folder };
        user.key(Key::Space);
        user.chord(CTRL, Key::Backspace);
        user
    }

    fn launch(folder: &Path) -> Harness<'static, Workbench> {
        let file = folder.join("yard.ron");
        let workbench = Workbench::new(Level::open(&file).unwrap(), Some(file), folder.join("memory"));
        Harness::builder()
            .with_size([1280.0, 760.0])
            .with_step_dt(0.05)
            .build_ui_state(|ui, workbench| workbench.show(ui), workbench)
    }

    /// On 4 x 3 m of open ground, in cells of 10 cm.
    fn in_yard(things: &str) -> Self {
        Self::with(&Plan::from_fn(40, 30, 0.1, |_| false).level(things, "paper", "", 1))
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn bench(&self) -> &Workbench {
        self.harness.state()
    }

    fn level(&self) -> Level {
        self.bench().level().clone()
    }

    fn plan(&self) -> Plan {
        Plan::of(self.bench().level())
    }

    fn walls(&self) -> usize {
        self.plan().rows.iter().flatten().filter(|wall| **wall).count()
    }

    fn is_wall(&self, place: Place) -> bool {
        self.plan().is_wall(self.plan().square(place))
    }

    fn now_s(&self) -> f64 {
        self.bench().frame().t_s
    }

    fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        // The limit only turns a hang into a failure.
        let give_up = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(Instant::now() < give_up, "waited in vain until {what}: {:?}", self.words());
            self.harness.step();
        }
    }

    fn settle(&mut self) {
        for _ in 0..3 {
            self.harness.step();
            self.wait_until("the window has settled", |user| user.bench().is_settled());
        }
    }

    fn words(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value().filter(|_| node.role() == Role::Label))).collect()
    }

    fn sees(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    fn wait_to_see(&mut self, words: &str) {
        self.wait_until(words, |user| user.sees(words));
        self.settle();
    }

    /// The last of that name, which is the one in a dialog or a menu if there is one.
    fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let found = self.harness.query_all_by_label(label).rfind(|node| node.accesskit_node().role() != Role::Label);
        found.unwrap_or_else(|| panic!("there is no `{label}`: {:?}", self.words()))
    }

    fn press(&mut self, label: &str) {
        self.widget(label).click();
        self.settle();
    }

    fn choose(&mut self, list: &str, option: &str) {
        self.press(list);
        self.press(option);
    }

    fn menu(&mut self, title: &str, item: &str) {
        self.press(title);
        self.press_starting(item);
    }

    fn press_starting(&mut self, words: &str) {
        self.harness.query_all_by_label_contains(words).next().unwrap().click();
        self.settle();
    }

    fn fill_in(&mut self, label: &str, text: &str) {
        self.press(label);
        self.chord(CTRL, Key::A);
        self.enter(text);
    }

    fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.key(Key::Enter);
    }

    fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn stroke(&mut self, modifiers: Modifiers, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        self.harness.event(Event::PointerMoved(points[0]));
        self.harness.event(button(points[0], true));
        points[1..].iter().for_each(|&point| self.harness.event(Event::PointerMoved(point)));
        self.harness.event(button(points[points.len() - 1], false));
        self.settle();
    }

    fn drag_with(&mut self, modifiers: Modifiers, places: &[Place]) {
        self.stroke(modifiers, &Vec::from_iter(places.iter().map(|&place| self.bench().pixel(place.into()))));
    }

    fn drag(&mut self, places: &[Place]) {
        self.drag_with(Modifiers::NONE, places);
    }

    fn click(&mut self, place: Place) {
        self.drag(&[place]);
    }

    fn hover(&mut self, place: Place) {
        self.harness.hover_at(self.bench().pixel(place.into()));
        self.settle();
    }

    fn open(&mut self, name: &str) {
        let file = self.file(name);
        self.harness.state_mut().open(&file);
        self.settle();
    }

    /// Plays at ten times real speed until `t_s` or a little later, and pauses.
    fn play_until(&mut self, t_s: f64) {
        [Key::ArrowUp; 3].into_iter().chain([Key::Space]).for_each(|key| self.key(key));
        self.wait_until("the time has passed", |user| user.now_s() >= t_s);
        [Key::Space].into_iter().chain([Key::ArrowDown; 3]).for_each(|key| self.key(key));
    }
}
