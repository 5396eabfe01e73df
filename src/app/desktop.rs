//! What passes between the desktop and the workbench: the window's size, and whether the desktop is light or dark.

use std::process::{Command, Stdio};
use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryWindow, WindowTheme, WindowThemeChanged};
use bevy_egui::egui::Theme;

use super::Workbench;

/// The answer of a Linux desktop, which X11 does not pass on.
#[derive(Resource)]
struct Asked(Option<JoinHandle<Option<Theme>>>);

/// Call it before the app runs, so that the window opens at the size that it last had.
pub(super) fn join(app: &mut App, workbench: &Workbench) {
    let world = app.world_mut();
    if let Some([width, height]) = workbench.studio.settings.window_size {
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.resolution.set(width as f32, height as f32);
        }
    }
    app.insert_resource(Asked(Some(std::thread::spawn(linux_theme))));
    app.add_systems(Startup, fit_the_screen).add_systems(Update, (note_size, note_theme));
}

/// The last screen may have been a larger one.
fn fit_the_screen(mut window: Single<&mut Window, With<PrimaryWindow>>, monitors: Query<&Monitor>) {
    let rooms = monitors.iter().map(|monitor| monitor.physical_size().as_vec2() / monitor.scale_factor as f32);
    if let Some(room) = rooms.reduce(Vec2::max).filter(|room| room.cmplt(window.size()).any()) {
        let size = window.size().min(room);
        window.resolution.set(size.x, size.y);
    }
}

fn note_size(window: Single<&Window, With<PrimaryWindow>>, mut workbench: NonSendMut<Workbench>) {
    // A minimised window may have no size.
    if window.size().min_element() >= 1.0 {
        workbench.studio.settings.window_size = Some(window.size().round().as_uvec2().to_array());
    }
}

fn note_theme(
    window: Single<&Window, With<PrimaryWindow>>,
    mut changes: MessageReader<WindowThemeChanged>,
    mut asked: ResMut<Asked>,
    mut workbench: NonSendMut<Workbench>,
) {
    let of_window = |theme| if theme == WindowTheme::Dark { Theme::Dark } else { Theme::Light };
    let at_first = asked.0.take_if(|thread| thread.is_finished()).map(|thread| thread.join().ok().flatten());
    let at_first = at_first.and_then(|answer| window.window_theme.map(of_window).or(answer));
    if let Some(theme) = changes.read().last().map(|change| of_window(change.theme)).or(at_first) {
        workbench.follow_system_theme(theme);
    }
}

/// By GTK's variable, or else by the setting that GNOME, KDE, Cinnamon and others keep.
fn linux_theme() -> Option<Theme> {
    let by_name = |name: &str| if name.to_lowercase().contains("dark") { Theme::Dark } else { Theme::Light };
    if let Ok(name) = std::env::var("GTK_THEME") {
        return Some(by_name(&name));
    }
    std::env::var_os("XDG_CURRENT_DESKTOP")?;
    let mut ask = Command::new("gsettings");
    let answer = ask.args(["get", "org.gnome.desktop.interface", "color-scheme"]).stdin(Stdio::null()).output().ok()?;
    answer.status.success().then(|| by_name(&String::from_utf8_lossy(&answer.stdout)))
}
