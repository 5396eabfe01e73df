//! The inspector's section on the fuzzy navigator.

use bevy_egui::egui::Key;
use thigmo::Level;

use super::User;
use crate::plan::Plan;

#[test]
fn the_inspector_follows_a_navigator_into_a_trap() {
    let mut user = User::with(&Level::open("nav-trap-dead-end").unwrap());
    user.press("Select a mouse for me");
    assert!(user.sees("It will navigate when"));
    user.play_until(2.0);
    let navigation = user.bench().frame().inspection.clone().unwrap().navigation.unwrap();
    for (name, weights, firing) in &navigation.reasoning.behaviours {
        assert!(user.sees(name) && user.sees(&format!("{:.2}", weights[navigation.reasoning.chosen])));
        assert!(!firing.is_empty() && firing.iter().all(|rule| user.sees(&rule.words)));
    }
    [Key::ArrowUp, Key::ArrowUp, Key::Space].into_iter().for_each(|key| user.key(key));
    user.wait_until("the escape routine takes over", |user| user.sees("escape: wall on its"));
}

#[test]
fn a_mouse_or_its_species_is_told_to_navigate_in_the_inspector() {
    let things = "Mouse(at: (0.5, 1.5), sex: Male), Food(at: (7.5, 1.5))";
    let level = Plan::from_fn(80, 30, 0.1, |_| false).level(things, "paper", "familiar_m=10 meal_interval_s=1", 1);
    let mut user = User::with(&level);
    user.press("Select a mouse for me");
    user.press("Fuzzy navigator");
    user.press("This mouse");
    assert!(user.level().to_ron().contains("navigator: Fuzzy"));
    user.play_until(2.0);
    assert!(user.sees("feeling its way") && user.sees("Winner"));
    user.press("Every house mouse");
    user.press("This mouse");
    let text = user.level().to_ron();
    assert!(text.contains("\"fuzzy_navigator\": 1") && text.contains("navigator: Walls"), "{text}");
}
