//! When the window wakes. With nothing to do it draws no frame at all, until input comes or its alarm rings.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use super::Workbench;
use super::document::modified;

const FILE_EVERY: Duration = Duration::from_secs(1);
/// One more frame follows this long after the last busy one: for a new texture or shader, which reaches the screen
/// late, and for the chores that the workbench does twice a second.
const LAST_FRAME_AFTER: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    // Bevy draws a frame whenever its own timeout is changed, so that cannot serve as the alarm.
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let (proxy, (settings, inbox)) = ((**app.world().resource::<EventLoopProxyWrapper>()).clone(), channel());
    std::thread::spawn(move || keep_watch(&inbox, || _ = proxy.send_event(WinitUserEvent::WakeUp)));
    app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
        .insert_resource(Alarm { settings, last_busy: Instant::now(), can_wait: false })
        .add_systems(First, |mut redraws: ResMut<Messages<RequestRedraw>>| redraws.clear())
        .add_systems(PostUpdate, set_alarm.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput))
        .add_systems(PostUpdate, drop_early_redraw.after(EguiPostUpdateSet::ProcessOutput));
}

#[derive(Resource)]
struct Alarm {
    settings: Sender<Setting>,
    last_busy: Instant,
    /// Whether nothing has asked for the next frame to come at once.
    can_wait: bool,
}

/// Each replaces the one before.
#[derive(Default)]
struct Setting {
    due: Option<Instant>,
    /// The level's file, and when the window believes that it last changed.
    file: Option<(PathBuf, Option<SystemTime>)>,
}

fn set_alarm(
    outputs: Query<&EguiFullOutput>,
    redraws: Res<Messages<RequestRedraw>>,
    workbench: NonSend<Workbench>,
    mut alarm: ResMut<Alarm>,
) {
    let viewports = outputs.iter().flat_map(|output| &output.0).flat_map(|output| output.viewport_output.values());
    let (delay, now) = (viewports.map(|viewport| viewport.repaint_delay).min().unwrap_or_default(), Instant::now());
    alarm.can_wait = !delay.is_zero() && redraws.is_empty();
    if !alarm.can_wait {
        alarm.last_busy = now;
    }
    let last_frame = Some(alarm.last_busy + LAST_FRAME_AFTER).filter(|due| *due > now);
    let due = last_frame.into_iter().chain(now.checked_add(delay).filter(|_| alarm.can_wait)).min();
    let document = &workbench.studio.document;
    _ = alarm.settings.send(Setting { due, file: document.file().map(|file| (file.into(), document.file_time)) });
}

/// bevy_egui asks for a frame at once even if egui wants it later, so waiting would keep a core busy.
fn drop_early_redraw(alarm: Res<Alarm>, mut redraws: ResMut<Messages<RequestRedraw>>) {
    if alarm.can_wait {
        redraws.clear();
    }
}

/// Wakes the window when it is due, and while its file is not as it believes. It ends with the window.
fn keep_watch(inbox: &Receiver<Setting>, wake: impl Fn()) {
    let mut setting = Setting::default();
    loop {
        let until_due = setting.due.map(|due| due.saturating_duration_since(Instant::now()));
        match inbox.recv_timeout(until_due.map_or(FILE_EVERY, |wait| wait.min(FILE_EVERY))) {
            Ok(next) => setting = next,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let is_due = setting.due.take_if(|due| *due <= Instant::now()).is_some();
                if is_due || setting.file.as_ref().is_some_and(|(file, known)| modified(file) != *known) {
                    wake();
                }
            }
        }
    }
}
