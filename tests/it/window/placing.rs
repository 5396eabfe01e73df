//! Putting founders, nests, cats, people, vehicles, traps and exits on the map, and editing them and the species.

use std::fs;

use bevy_egui::egui::{Key, Modifiers};
use thigmo::Level;

use super::{CTRL, User};
use crate::timeline::months::COMPOUND;

impl User {
    /// That the level file would have this in it.
    #[track_caller]
    fn assert_has(&self, text: &str) {
        let level = self.level().to_ron();
        assert!(level.contains(text), "no `{text}` in {level}");
    }

    fn place(&mut self, kind: &str) {
        self.key(Key::V);
        self.key(Key::X);
        self.press(kind);
    }
}

#[test]
fn each_kind_of_thing_is_placed_picked_moved_copied_deleted_and_brought_back() {
    let kinds =
        [("Nest", "Nest("), ("Cat", "Cat("), ("Person", "Person("), ("Vehicle", "Vehicle("), ("Traps", "Trap(")];
    for (kind, word) in kinds.into_iter().chain([("Exit", "Exit("), ("Founders", "Mice(count: 10, ")]) {
        let rows = format!("{:?},", "=".repeat(40)).repeat(30);
        let mut user = User::with(&Level::from_ron(&format!("Level(cell_m: 0.1, map: [{rows}])")).unwrap());
        let places = |user: &User| Vec::from_iter(user.level().things().iter().map(|it| it.at().unwrap().to_array()));
        user.place(kind);
        user.click([1.05, 1.05]);
        user.key(Key::Enter);
        assert!(user.level().to_ron().contains(&format!("{word}at: (1.05, 1.05)")), "{kind}");
        let frame = user.bench().frame();
        assert!(
            frame.sites.len() + frame.neighbours.len() == 1 || frame.animals.len() == 10,
            "{kind} is not in the run"
        );
        user.key(Key::Escape);
        // Founders are hidden by the mice themselves, so the tool that placed them picks them.
        if kind != "Founders" {
            user.press("Select");
        }
        user.drag(&[[1.05, 1.05], [1.5, 1.5], [2.05, 2.05]]);
        assert_eq!(places(&user), [[2.05, 2.05]], "{kind}");
        user.chord(CTRL, Key::C);
        user.key(Key::Delete);
        assert!(
            places(&user).is_empty() && user.bench().frame().places().count() + user.bench().frame().sites.len() == 0
        );
        user.chord(CTRL, Key::Z);
        user.chord(CTRL, Key::V);
        user.click([3.05, 0.55]);
        assert_eq!(places(&user), [[2.05, 2.05], [3.05, 0.55]], "{kind}");
        (0..3).for_each(|_| user.chord(CTRL, Key::Z));
        assert!(places(&user).is_empty() && *user.bench().frame().level == user.level(), "{kind}");
    }
}

#[test]
fn a_routine_is_laid_out_on_the_map_and_goes_with_a_copy() {
    let mut user = User::in_yard("");
    user.place("Person");
    [[0.55, 0.55], [1.5, 0.5], [1.5, 1.5]].into_iter().for_each(|place| user.click(place));
    user.key(Key::Enter);
    user.fill_in("Stop 2", "18:30");
    user.drag(&[[1.5, 0.5], [1.6, 0.6], [2.0, 1.0]]);
    user.press("Add stops on the map");
    user.click([1.0, 2.0]);
    user.key(Key::Escape);
    user.press("Remove stop 1");
    user.chord(CTRL, Key::Z);
    user.assert_has("(hour: 7.0, at: (2.0, 1.0)), (hour: 18.5, at: (1.5, 1.5)), (hour: 20.25, at: (1.0, 2.0))]");
    user.chord(CTRL, Key::C);
    user.chord(CTRL, Key::V);
    user.click([1.55, 0.55]);
    user.assert_has("Person(at: (1.55, 0.55), routine: [(hour: 7.0, at: (3.0, 1.0)), ");
}

#[test]
fn traps_are_laid_in_a_line_or_a_grid_and_every_field_can_be_set() {
    let mut user = User::in_yard("");
    let sites =
        |user: &User| Vec::from_iter(user.bench().frame().sites.iter().map(|it| (it.at * 100.0).round().to_array()));
    user.place("Traps");
    user.press("In a line");
    user.fill_in("Spacing", "50cm");
    user.drag(&[[0.5, 0.5], [0.5, 1.0], [0.5, 1.7]]);
    assert_eq!(sites(&user), [[50.0, 50.0], [50.0, 100.0], [50.0, 150.0]]);
    user.key(Key::Delete);
    user.press("In a grid");
    user.drag(&[[3.0, 2.0], [2.5, 1.8], [2.0, 1.5]]);
    assert_eq!((sites(&user).len(), sites(&user)[0], sites(&user)[5]), (6, [200.0, 150.0], [300.0, 200.0]));
    user.press("Select");
    user.press("Kill");
    let fields = [("Capture chance", "0,4"), ("Bait range", "30cm"), ("Set at", "18:00"), ("Checked at", "6:30")];
    for (label, text) in fields.into_iter().chain([("First night", "2"), ("Nights", "3"), ("Again every", "30")]) {
        user.widget(label).scroll_to_me();
        user.settle();
        user.fill_in(label, text);
    }
    user.assert_has("kind: Kill, capture_probability: 0.4, bait_m: 0.3");
    user.assert_has("first_night: 2, nights: 3, every_d: 30, set_hour: 18.0, check_hour: 6.5");
    user.chord(CTRL, Key::A);
    user.chord(Modifiers::SHIFT, Key::H);
    let mut mirrored = sites(&user);
    mirrored.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!((mirrored.len(), mirrored[0], mirrored[5]), (6, [100.0, 150.0], [200.0, 200.0]));
}

#[test]
fn food_an_exit_and_a_terrains_setting_are_edited_in_their_forms() {
    let mut user = User::in_yard("Food(at: (1.0, 1.0)), Exit(at: (3.0, 2.0))");
    user.click([1.0, 1.0]);
    user.fill_in("Stock", "80 g");
    user.fill_in("Renewal", "2,5");
    assert!(user.sees("80 g of 80 g"));
    user.click([3.0, 2.0]);
    user.fill_in("Radius", "0.2");
    user.fill_in("Arrivals", "3");
    user.choose("Species", "black rat");
    user.assert_has("stock_g: 80.0, renewal_g_d: 2.5");
    user.assert_has(r#"radius_m: 0.2, arrivals_d: 3.0, species: "black_rat""#);
    user.press("Spread");
    user.press("Level");
    user.choose("Setting of open ground", "indoors");
    assert_eq!(user.bench().frame().arrivals.as_ref().unwrap().first.len(), 1);
}

#[test]
fn a_species_is_changed_added_renamed_and_loaded_from_a_file() {
    let mut user = User::in_yard("Mouse(at: (1.0, 1.0), sex: Female)");
    user.menu("View", "Traits of the species");
    user.choose("Traits of", "black rat");
    user.fill_in("Gestation", "25");
    user.assert_has(r#""gestation_d": 25"#);
    user.press("Add one like it");
    user.click([1.0, 1.0]);
    user.press("How it starts");
    user.choose("Species", "species 4");
    user.menu("View", "Traits of the species");
    user.fill_in("Name", "cane rat");
    user.assert_has(r#"species: "cane_rat""#);
    assert_eq!(user.bench().frame().animals[0].species.0, 3);
    for (name, embryos, answer) in [("bad.ron", 900, "`embryos` cannot be"), ("vole.ron", 4, "Microtus")] {
        let text = format!(r#"Species(name: "vole", about: "Microtus", traits: {{"embryos": {embryos}}})"#);
        fs::write(user.file(name), text).unwrap();
        user.press("Load a file…");
        user.press_starting(name);
        user.press_starting("Open");
        assert!(user.sees(answer) || user.level().to_ron().contains(answer), "{:?}", user.words());
    }
    user.assert_has(r#"name: "vole""#);
}

#[test]
fn a_bare_map_is_peopled_in_one_step_that_undoes() {
    let bare = format!("{})", &COMPOUND[..COMPOUND.find("things:").unwrap()]);
    let mut user = User::with(&Level::from_ron(&bare).unwrap());
    user.menu("Map", "People this map");
    let frame = user.bench().frame();
    assert!(!frame.animals.is_empty() && !frame.sites.is_empty() && user.sees("placed by rule"));
    user.chord(CTRL, Key::Z);
    assert!(user.level() == Level::from_ron(&bare).unwrap() && user.bench().frame().animals.is_empty());
}

#[test]
fn all_the_traps_are_removed_at_once_and_nothing_else() {
    let mut user = User::in_yard("Trap(at: (1, 1)), Nest(at: (2, 1)), Trap(at: (3, 1))");
    user.key(Key::X);
    user.press("Traps");
    user.press("Remove them all");
    let text = user.level().to_ron();
    assert!(text.contains("Nest(") && !text.contains("Trap(") && !user.sees("Remove them all"));
}
