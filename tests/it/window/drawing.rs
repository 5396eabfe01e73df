//! The editor's tools.

use bevy_egui::egui::{Key, Modifiers};
use thigmo::internal::Thing;
use thigmo::{Level, Sex};

use super::{CTRL, User};
use crate::plan::{Plan, distance};
use crate::support::{Random, seeds};

#[test]
fn a_brush_stroke_paints_while_mice_run_and_is_one_step_to_undo() {
    let mut user = User::in_yard("Mice(count: 6)");
    let blank = user.level();
    user.key(Key::Space);
    user.key(Key::B);
    user.drag(&[[1.05, 0.05], [1.05, 1.05], [1.05, 2.05], [2.05, 2.05]]);
    assert_eq!(user.walls(), 31);
    assert!(user.bench().frame().level.map() == user.level().map() && user.bench().title().starts_with('*'));
    let painted = user.level();
    user.key(Key::E);
    user.click([1.05, 1.05]);
    assert_eq!(user.walls(), 28);
    user.chord(CTRL, Key::Z);
    assert!(user.level() == painted);
    user.chord(CTRL, Key::Z);
    assert!(
        user.level() == blank
            && user.bench().frame().level.map() == blank.map()
            && !user.bench().title().starts_with('*')
    );
    user.chord(CTRL | Modifiers::SHIFT, Key::Z);
    assert!(user.level() == painted);
}

#[test]
fn a_typed_rectangle_has_the_floor_that_was_asked_for() {
    let mut user = User::in_yard("");
    user.key(Key::R);
    user.fill_in("Thickness", "20");
    user.click([0.5, 0.5]);
    user.hover([1.0, 1.0]);
    user.enter("250 x 120 cm");
    let floor = user.plan().region((10, 10));
    assert!(floor.len() == 25 * 12 && floor.contains(&(5, 5)) && floor.contains(&(29, 16)));
    assert_eq!(user.walls(), 29 * 16 - 25 * 12);
}

#[test]
fn lines_ellipses_polygons_and_fills_take_the_right_cells() {
    let mut user = User::in_yard("");
    let mut drawn = |key: Key, draw: &dyn Fn(&mut User)| {
        user.key(key);
        draw(&mut user);
        let plan = user.plan();
        user.chord(CTRL, Key::Z);
        assert_eq!(user.walls(), 0);
        plan
    };
    let walls = |plan: &Plan| 1200 - plan.free_squares().len();
    let level_line = drawn(Key::L, &|user| user.drag_with(Modifiers::SHIFT, &[[0.55, 1.05], [2.55, 1.2]]));
    assert!(walls(&level_line) == 21 && (5..=25).all(|x| level_line.is_wall((x, 10))));
    let upright = drawn(Key::L, &|user| (user.click([0.55, 0.55]), user.enter("1 x 90")).1);
    assert!(walls(&upright) == 11 && (5..=15).all(|y| upright.is_wall((5, y))));
    let arena = drawn(Key::C, &|user| user.drag_with(Modifiers::SHIFT, &[[1.0, 0.5], [3.0, 1.9]]));
    let floor = arena.region((20, 15));
    assert!((floor.len() as f64 * 0.01 / std::f64::consts::PI - 1.0).abs() < 0.08, "{}", floor.len());
    assert!(floor.iter().all(|&square| distance(arena.centre(square), [2.0, 1.5]) < 1.0));
    let triangle = drawn(Key::P, &|user| {
        user.press("Filled");
        [[1.0, 0.5], [3.0, 0.5], [1.0, 2.5], [1.0, 0.5]].into_iter().for_each(|corner| user.click(corner));
    });
    assert!(
        (200..=220).contains(&walls(&triangle)) && triangle.is_wall((12, 8)) && !triangle.is_wall((25, 20)),
        "{}",
        walls(&triangle)
    );

    user.key(Key::L);
    user.drag(&[[1.05, 0.05], [1.05, 2.95]]);
    user.key(Key::G);
    user.press("garden");
    user.click([0.5, 0.5]);
    user.press("wall");
    user.key(Key::Y);
    user.click([0.5, 0.5]);
    assert_eq!(user.level().to_ron().matches(&format!("\"{}#{}\"", "g".repeat(10), ".".repeat(29))).count(), 30);
    user.click([3.0, 0.5]);
    assert_eq!(user.level().to_ron().matches(&format!("\"{}#{}\"", "g".repeat(10), "g".repeat(29))).count(), 30);
}

#[test]
fn a_sealed_room_is_warned_of_until_a_door_or_a_hole_opens_it() {
    let room = |[x, y]: [f64; 2]| {
        (1.0..3.0).contains(&x) && (0.5..2.5).contains(&y) && !((1.3..2.7).contains(&x) && (0.8..2.2).contains(&y))
    };
    let mut user = User::with(&Plan::from_fn(40, 30, 0.1, room).level(
        "Mouse(at: (0.2, 0.2), sex: Male), Food(at: (2, 1.5))",
        "paper",
        "",
        1,
    ));
    let sealed = user.walls();
    user.press("Level");
    for (key, cells) in [(Key::D, 5 * 3), (Key::H, 3)] {
        user.wait_to_see("1.96 m² is walled off");
        assert!(user.sees("keep the mice from this food"));
        user.key(key);
        user.click([1.15, 1.55]);
        assert!(sealed - user.walls() == cells && user.plan().region((0, 0)).contains(&(20, 15)));
        user.wait_until("the warnings have gone", |user| !user.sees("Warnings"));
        user.chord(CTRL, Key::Z);
    }
}

#[test]
fn a_gap_narrower_than_a_mouse_is_warned_of_once_and_a_wider_one_is_not() {
    for (gap_m, expected) in [(0.02, 1), (0.03, 0)] {
        let plan = Plan::from_fn(60, 60, 0.01, |[x, y]| (0.25..0.35).contains(&x) && !(0.3..0.3 + gap_m).contains(&y));
        let found = thigmo::internal::warnings(&plan.level("", "wild", "", 1));
        assert_eq!(found.len(), expected, "{found:?}");
        assert!(
            found
                .iter()
                .all(|warning| warning.text.contains("2 cm") && distance(warning.at.into(), [0.3, 0.31]) < 0.06)
        );
    }
}

#[test]
fn mice_and_food_are_placed_dragged_edited_scattered_and_removed() {
    let mut user = User::in_yard("");
    user.key(Key::M);
    user.click([1.0, 1.0]);
    user.key(Key::T);
    user.click([3.0, 1.0]);
    user.key(Key::V);
    user.drag(&[[3.0, 1.0], [3.0, 2.0]]);
    user.drag(&[[1.0, 1.0], [2.0, 1.0]]);
    user.press("How it starts");
    user.press("Male");
    assert_eq!(user.level().things(), [Thing::mouse([2.0, 1.0].into(), Sex::Male), Thing::food([3.0, 2.0].into())]);
    assert!(matches!(user.bench().frame().animals[..], [mouse] if mouse.sex == Sex::Male && mouse.at.x == 2.0));
    user.key(Key::Delete);
    user.key(Key::S);
    user.drag(&[[0.5, 0.5], [1.5, 2.5]]);
    let scattered = user.bench().frame().animals.clone();
    assert!(scattered.len() == 10 && scattered.iter().filter(|mouse| mouse.sex == Sex::Male).count() == 5);
    assert!(scattered.iter().all(|mouse| (0.5..1.5).contains(&mouse.at.x) && (0.5..2.5).contains(&mouse.at.y)));
    user.key(Key::M);
    user.drag_with(Modifiers::SHIFT, &[scattered[3].at.into()]);
    assert!(user.bench().frame().animal(scattered[3].id).is_none() && user.level().things().len() == 10);
}

#[test]
fn removing_one_of_a_group_removes_that_very_mouse() {
    let mut user = User::in_yard("Mice(count: 4)");
    user.key(Key::N);
    user.key(Key::N);
    user.press("Remove");
    assert_eq!(Vec::from_iter(user.bench().frame().animals.iter().map(|mouse| mouse.id.0)), [1, 3, 4]);
    assert_eq!(user.level().things(), [Thing::scattered(3)]);
}

#[test]
fn an_area_is_moved_turned_flipped_copied_and_cropped_with_what_is_in_it() {
    let rows = |user: &User| {
        Vec::from_iter(
            user.plan().rows.iter().map(|row| String::from_iter(row.iter().map(|&wall| if wall { '#' } else { '.' }))),
        )
    };
    let mut user = User::with(&Plan::drawn(1.0, &[".......", "#......", "#......", "##....."]).level(
        "Food(at: (1.5, 2.5))",
        "paper",
        "",
        1,
    ));
    user.key(Key::A);
    user.drag(&[[0.1, 0.1], [2.9, 2.9]]);
    user.drag(&[[1.5, 1.5], [2.5, 2.5]]);
    assert_eq!(rows(&user), [".#.....", ".#.....", ".##....", "......."]);
    user.chord(Modifiers::SHIFT, Key::R);
    assert_eq!(rows(&user), [".###...", ".#.....", ".......", "......."]);
    assert_eq!(user.level().things(), [Thing::food([3.5, 2.5].into())]);
    user.chord(CTRL, Key::C);
    user.chord(CTRL, Key::V);
    user.chord(Modifiers::SHIFT, Key::H);
    user.click([5.5, 1.5]);
    assert_eq!(rows(&user), [".###...", ".#..###", "......#", "......."]);
    user.press("Flip top to bottom");
    user.press("Crop to the selection");
    assert_eq!(rows(&user), ["...", "..#", "###"]);
    assert_eq!(user.level().things(), [Thing::food([0.5, 1.5].into())]);
    user.chord(CTRL, Key::Z);
    user.chord(CTRL, Key::A);
    user.chord(Modifiers::SHIFT, Key::R);
    assert_eq!(rows(&user), ["....", "..##", "...#", "...#", "#...", "#...", "##.."]);
}

#[test]
fn zones_and_terrains_are_added_and_named() {
    let mut user = User::in_yard("");
    user.key(Key::Z);
    user.drag(&[[1.0, 1.0], [2.0, 2.5]]);
    user.fill_in("Name", "nest box");
    assert!(
        user.level().to_ron().contains(r#"(name: "nest box", shape: Rectangle(from: (1.0, 1.0), to: (2.0, 2.5)))"#)
    );
    user.press("Level");
    user.widget("Add a terrain").scroll_to_me();
    (0..10).for_each(|_| user.settle());
    user.press("Add a terrain");
    user.key(Key::B);
    user.widget("terrain 12").click_accesskit();
    user.click([0.05, 2.95]);
    assert!(
        user.level().to_ron().contains("(letter: 'A', name: \"terrain 12\"")
            && user.level().to_ron().contains("\"A...")
    );
}

#[test]
fn a_new_level_is_made_resized_and_refined_in_metres() {
    let mut user = User::in_yard("");
    user.chord(CTRL, Key::N);
    user.fill_in("Floor width", "4");
    user.fill_in("Floor depth", "150cm");
    user.fill_in("Cell size", "10");
    user.press("Create");
    assert_eq!(user.plan().region((5, 5)).len(), 40 * 15);
    for (item, field, value, verb) in
        [("Resize…", "Width", "5", "Resize"), ("Change the cell size…", "Cell size", "5", "Change")]
    {
        user.press("Map");
        user.press_starting(item);
        user.fill_in(field, value);
        user.press(verb);
    }
    assert!(
        user.plan().rows[0].len() == 100 && user.plan().region((5, 5)).len() == 80 * 30 && !user.is_wall([4.5, 1.0])
    );
}

#[test]
fn whatever_is_done_with_the_tools_undoes_to_the_start_and_redoes_to_the_end() {
    let keys = [
        Key::V,
        Key::A,
        Key::B,
        Key::E,
        Key::G,
        Key::L,
        Key::R,
        Key::C,
        Key::P,
        Key::D,
        Key::H,
        Key::M,
        Key::S,
        Key::T,
        Key::Z,
    ];
    for seed in seeds(4) {
        let (random, start) = (&mut Random(seed), Level::open("enclosure").unwrap());
        let mut user = User::with(&start);
        for _ in 0..40 {
            let [a, b] = [(); 2].map(|()| [random.between(0.0, 4.2), random.between(0.0, 2.6)]);
            user.key(random.pick(&keys));
            user.drag(&[a, b][..1 + random.below(2)]);
            user.key(random.pick(&[Key::Escape, Key::Escape, Key::Delete, Key::Enter, Key::ArrowRight]));
            user.harness.key_press(Key::Escape);
            user.key(Key::Home);
            assert!(*user.bench().frame().level == user.level(), "seed {seed}: the run's level is not the editor's");
        }
        let end = user.level();
        for (modifiers, expected) in [(CTRL, &start), (CTRL | Modifiers::SHIFT, &end)] {
            (0..80).for_each(|_| user.harness.key_press_modifiers(modifiers, Key::Z));
            user.settle();
            assert!(
                user.level() == *expected && *user.bench().frame().level == *expected && start != end,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn zones_turn_with_the_whole_map_and_a_single_thing_can_be_copied() {
    let zoned = r#"zones: [(name: "nest", shape: Circle(centre: (0.5, 1.0), radius_m: 0.2))], things"#;
    let text = Plan::from_fn(40, 30, 0.1, |_| false).text("Food(at: (3.0, 0.5))").replace("things", zoned);
    let mut user = User::with(&Level::from_ron(&text).unwrap());
    user.chord(CTRL, Key::A);
    user.chord(Modifiers::SHIFT, Key::R);
    assert!(user.level().to_ron().contains("centre: (1.0, 3.5)"));
    user.key(Key::V);
    user.click([0.5, 1.0]);
    user.chord(CTRL, Key::C);
    user.chord(CTRL, Key::V);
    user.click([2.05, 2.05]);
    assert_eq!(user.level().things(), [[0.5, 1.0], [2.05, 2.05]].map(|at| Thing::food(at.into())));
}

#[test]
fn what_is_typed_in_a_field_counts_at_the_next_drag_or_save_but_not_after_escape() {
    let mut user = User::in_yard("");
    let type_in = |user: &mut User, label: &str, text: &str| {
        user.press(label);
        user.chord(CTRL, Key::A);
        user.harness.event(bevy_egui::egui::Event::Text(text.into()));
        user.settle();
    };
    user.key(Key::L);
    type_in(&mut user, "Thickness", "30");
    user.drag(&[[0.05, 1.05], [2.0, 1.05], [3.95, 1.05]]);
    assert_eq!(user.walls(), 120);
    type_in(&mut user, "Time step", "2s");
    user.key(Key::Escape);
    type_in(&mut user, "Seed", "77");
    user.chord(CTRL, Key::S);
    let saved = std::fs::read_to_string(user.file("yard.ron")).unwrap();
    assert!(saved.contains("seed: 77") && !saved.contains("dt"), "{saved}");
}

#[test]
fn only_a_drag_moves_a_mouse_and_with_shift_it_leaves_the_level_alone() {
    let mut user = User::in_yard("Mouse(at: (1.0, 1.0), sex: Male), Mouse(at: (1.5, 1.4), sex: Male)");
    let level = user.level();
    user.key(Key::N);
    user.press("Follow");
    (0..20).for_each(|_| user.settle());
    user.click([1.5, 1.4]);
    assert!(user.sees("Mouse 2, male") && user.level() == level);
    user.press("Fit");
    user.drag_with(Modifiers::SHIFT, &[[1.5, 1.4], [3.0, 2.0]]);
    assert!(user.bench().frame().animals[1].at.distance([3.0, 2.0].into()) < 0.01 && user.level() == level);
}

#[test]
fn a_copied_zone_is_pasted_under_the_pointer_with_a_name_of_its_own() {
    let mut user = User::in_yard("");
    user.key(Key::Z);
    user.drag(&[[0.5, 0.5], [1.5, 1.0]]);
    user.fill_in("Name", "feeder");
    user.chord(CTRL, Key::C);
    user.chord(CTRL, Key::V);
    user.click([3.0, 2.0]);
    let text = user.level().to_ron();
    assert!(text.contains(r#""feeder", shape: Rectangle(from: (0.5, 0.5), to: (1.5, 1"#), "{text}");
    assert!(text.contains(r#""feeder 2", shape: Rectangle(from: (2.5, 1.75), to: (3.5, 2.25))"#), "{text}");
}

#[test]
fn any_added_terrain_can_be_removed_and_the_others_keep_their_cells() {
    let terrains = r#"(letter: 'A', name: "straw", passage: Cover), (letter: 'B', name: "crate", passage: Wall)"#;
    let level = Level::from_ron(&format!(r#"Level(cell_m: 1, terrains: [{terrains}], map: ["AB.c"])"#)).unwrap();
    let mut user = User::with(&level);
    user.press("Level");
    user.widget("Remove straw").click_accesskit();
    user.settle();
    let text = user.level().to_ron();
    assert!(text.contains(r#"".B.c""#) && !text.contains("straw") && *user.bench().frame().level == user.level());
    user.chord(CTRL, Key::Z);
    assert!(user.level() == level);
}

#[test]
fn a_count_that_is_no_number_or_out_of_range_is_ignored() {
    let mut user = User::in_yard("Mice(count: 2)");
    user.press("Level");
    for typed in ["NaN", "inf", "1e99", "-1"] {
        user.fill_in("Mice at random places", typed);
        assert!(user.level().to_ron().contains("Mice(count: 2)"), "{typed}");
    }
    user.fill_in("Mice at random places", "5");
    assert_eq!(user.bench().frame().animals.len(), 5);
}
