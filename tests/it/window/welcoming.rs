//! What a new user meets first, and what the window remembers: the hint, the gallery, themes and settings.

use std::fs;

use bevy_egui::egui::{Color32, Shape, Theme};

use super::*;

const HINT: &str = "New here?";

fn relaunch(user: &mut User) {
    user.chord(CTRL, Key::Q);
    assert!(user.bench().is_closed());
    user.harness = User::launch(user.folder.path());
    user.key(Key::Space);
}

fn is_pressed(user: &User, label: &str) -> bool {
    user.widget(label).accesskit_node().toggled() == Some(bevy_egui::egui::accesskit::Toggled::True)
}

fn choose_theme(user: &mut User, theme: &str) {
    user.menu("View", "Appearance");
    user.press(theme);
    user.press("Close");
}

#[test]
fn the_hint_stays_until_it_is_dismissed_and_help_brings_it_back() {
    let mut user = User::in_yard("");
    fs::remove_file(user.file("memory/settings.json")).unwrap();
    for _ in 0..2 {
        relaunch(&mut user);
        assert!(user.sees(HINT));
    }
    user.press("Got it");
    assert!(!user.sees(HINT));
    relaunch(&mut user);
    assert!(!user.sees(HINT));
    user.key(Key::F1);
    user.press("Show the first hint again");
    assert!(user.sees(HINT));
}

#[test]
fn the_gallery_has_every_built_in_level_and_opens_one_after_asking_about_unsaved_work() {
    let mut user = User::in_yard("");
    user.key(Key::B);
    user.click([1.05, 1.05]);
    user.press("Gallery…");
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    for (page, folder) in [("Navigation experiments", levels.join("navigation")), ("Places", levels)] {
        user.press(page);
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let text = fs::read_to_string(file).unwrap();
            let about = text.split("about: \"").nth(1).unwrap().split('"').next().unwrap();
            user.wait_until(about, |user| user.sees(about));
        }
    }
    user.press_starting("A maze with one route");
    user.press("Don't save");
    assert!(user.level() == Level::open("maze").unwrap() && !user.sees("Gallery of levels"));
}

/// The contrast of WCAG 2, from 1 to 21.
fn contrast(a: Color32, b: Color32) -> f32 {
    let linear = |channel: u8| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    let [a, b] = [a, b].map(|it| 0.2126 * linear(it.r()) + 0.7152 * linear(it.g()) + 0.0722 * linear(it.b()) + 0.05);
    a.max(b) / a.min(b)
}

/// Each piece of solid text that was painted, with its contrast to the last solid box painted under it.
fn contrasts(user: &User) -> Vec<(String, f32)> {
    let mut shapes = Vec::from_iter(user.harness.output().shapes.iter().rev().map(|it| (it.clip_rect, &it.shape)));
    let (mut boxes, mut found) = (Vec::new(), Vec::new());
    while let Some((clip, shape)) = shapes.pop() {
        match shape {
            Shape::Vec(parts) => shapes.extend(parts.iter().rev().map(|part| (clip, part))),
            Shape::Rect(it) if it.fill.a() > 200 => boxes.push((it.rect.intersect(clip), it.fill)),
            Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
                let own = text.galley.job.sections.first().map(|section| section.format.color);
                let ink = text.override_text_color.or(own.filter(|own| *own != Color32::PLACEHOLDER));
                let ink = ink.unwrap_or(text.fallback_color);
                let under = boxes.iter().rfind(|(area, _)| area.contains(text.visual_bounding_rect().center()));
                let under = under.filter(|_| ink.is_opaque());
                found.extend(under.map(|(_, ground)| (text.galley.text().to_owned(), contrast(ink, *ground))));
            }
            _ => {}
        }
    }
    found
}

#[test]
fn every_tab_is_legible_in_both_themes_and_the_tabs_keep_to_one_row() {
    let mut user = User::in_yard("Mice(count: 4), Food(at: (1.0, 1.0))");
    user.play_until(3.0);
    user.key(Key::N);
    for (name, theme) in [("Dark", Theme::Dark), ("Light", Theme::Light)] {
        choose_theme(&mut user, name);
        assert_eq!(user.harness.ctx.theme(), theme);
        for tab in ["Inspect", "Plots", "Parameters", "Of each species", "Level", "Events", "Analysis"] {
            user.press(tab);
            let all = contrasts(&user);
            let faint = Vec::from_iter(all.iter().filter(|(_, contrast)| *contrast < 3.0));
            assert!(all.len() > 50 && faint.is_empty(), "{name} {tab}: {faint:?} of {}", all.len());
            let [first, last] = ["Inspect", "Analysis"].map(|tab| user.widget(tab).rect());
            assert!(first.top() == last.top() && last.right() < 1280.0);
        }
    }
}

#[test]
fn the_theme_follows_the_system_until_one_is_chosen() {
    let mut user = User::in_yard("");
    assert_eq!(user.harness.ctx.theme(), Theme::Light);
    user.harness.state_mut().follow_system_theme(Theme::Dark);
    for (choice, theme) in [("As the system", Theme::Dark), ("Light", Theme::Light), ("As the system", Theme::Dark)] {
        choose_theme(&mut user, choice);
        assert_eq!(user.harness.ctx.theme(), theme);
    }
}

#[test]
fn theme_scale_overlays_and_folders_are_remembered() {
    let mut user = User::in_yard("");
    choose_theme(&mut user, "Dark");
    ["Trails", "Grid"].into_iter().for_each(|overlay| user.press(overlay));
    fs::create_dir(user.file("figures")).unwrap();
    user.menu("File", "Export the map");
    user.chord(CTRL, Key::A);
    user.enter("figures/first.png");
    user.wait_to_see("Saved the map");
    user.chord(CTRL, Key::Plus);
    relaunch(&mut user);
    assert_eq!((user.harness.ctx.theme(), user.harness.ctx.zoom_factor()), (Theme::Dark, 1.1));
    user.chord(CTRL, Key::Minus);
    assert!(is_pressed(&user, "Grid") && is_pressed(&user, "Zones") && !is_pressed(&user, "Trails"));
    user.menu("File", "Export the map");
    user.key(Key::Enter);
    user.wait_to_see("Saved the map");
    assert!(user.file("figures/yard.png").exists());
}

#[test]
fn a_damaged_settings_file_costs_only_what_is_damaged() {
    let mut user = User::in_yard("");
    let partly = br#"{"theme": "dark", "scale_percent": 0, "overlays": ["Fog"], "folders": 3, "window_size": [-1]}"#;
    let deep = [b'['; 100_000];
    let files: [&[u8]; 6] = [b"", b"\xff\xfe\x00", b"{\"theme\": \"da", b"[1]", &deep, partly];
    for bytes in files {
        fs::write(user.file("memory/settings.json"), bytes).unwrap();
        user.harness = User::launch(user.folder.path());
        user.settle();
        let theme = if bytes == partly { Theme::Dark } else { Theme::Light };
        assert_eq!((user.harness.ctx.theme(), user.harness.ctx.zoom_factor()), (theme, 1.0));
        assert!(user.sees(HINT) && is_pressed(&user, "Trails"));
    }
}
