//! The Bevy app that holds the window and draws the workbench in it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowResizeConstraints};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::Workbench;

/// A window that is ready to open.
pub(crate) struct Shell(App);

impl Shell {
    /// The error says, in a few words, why there can be no window.
    pub(crate) fn prepare() -> Result<Self, &'static str> {
        let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
        if needs_x11 && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
            return Err("there is no display");
        }
        let graphics = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        bevy::tasks::block_on(graphics.request_adapter(&default())).or(Err("there is no graphics adapter"))?;
        // Bevy and winit report a display that they cannot open, or a missing library, only by panicking.
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let built = catch_unwind(AssertUnwindSafe(build));
        std::panic::set_hook(usual_hook);
        built.map(Self).or(Err("the display cannot be opened, or one of its libraries is missing"))
    }

    /// Returns when the window closes: true unless that was on a fault.
    pub(crate) fn run(mut self, workbench: Workbench) -> bool {
        super::desktop::join(&mut self.0, &workbench);
        self.0.insert_non_send(workbench).run().is_success()
    }
}

fn build() -> App {
    let window = Window {
        title: "thigmo".into(),
        resolution: (1280, 760).into(),
        resize_constraints: WindowResizeConstraints { min_width: 1000.0, min_height: 560.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        // Rendering a frame behind would leave the last change undrawn when the window goes to sleep.
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        .set(bevy::log::LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default(), super::keyboard::plugin, super::sleep::plugin))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(EguiPrimaryContextPass, show);
    app
}

fn show(
    mut contexts: EguiContexts,
    mut workbench: NonSendMut<Workbench>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if close_requests.read().count() > 0 {
        workbench.ask_to_close();
    }
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    workbench.show(&mut egui::Ui::new(ctx.clone(), "window".into(), whole));
    let title = workbench.title();
    if window.title != title {
        window.title = title;
    }
    if workbench.is_closed() {
        exit.write(AppExit::Success);
    }
    Ok(())
}
