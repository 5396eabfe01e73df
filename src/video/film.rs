//! A video being written. Frames are painted on the caller's thread and encoded on another.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use tiny_skia::Pixmap;

use super::caption::Narrator;
use super::encode::{self, Encoder};
use super::layout::Layout;
use super::page::{Occasion, Page, Subject};
use super::paint::Painter;
use super::sidecar::{self, Sidecar};
use super::{Finished, Format, Recipe, Shot, check_path};
use crate::error::{Error, Result};
use crate::files::write_failed;
use crate::scene::{Frame, View};
use crate::timeline::Timeline;

/// Enough to keep both threads busy.
const FRAMES_WAITING: usize = 3;

/// A video being written, in the format that its path asks for. Dropping it cancels it, and leaves nothing behind.
pub struct Film {
    path: PathBuf,
    layout: Layout,
    painter: Painter,
    narrator: Narrator,
    /// `None` once the encoder has stopped.
    encoding: Option<Encoding>,
    frames: u64,
    /// The view of each panel, or none once any has moved.
    fixed_views: Vec<View>,
}

struct Encoding {
    pictures: SyncSender<Pixmap>,
    thread: JoinHandle<io::Result<Box<dyn Encoder>>>,
}

impl Film {
    /// Refuses at once a path that cannot be written.
    pub fn begin(path: &Path, size: [u32; 2], fps: u32) -> Result<Self> {
        let format = Format::of(path)?;
        super::recipe::check_picture(format, size, fps)?;
        check_path(path)?;
        let mut encoder = encode::begin(format, path, size, fps)?;
        let (pictures, painted) = sync_channel::<Pixmap>(FRAMES_WAITING);
        let work = move || painted.iter().try_for_each(|picture| encoder.add(&picture)).map(|()| encoder);
        let thread = std::thread::Builder::new().name("encoder".into()).spawn(work);
        Ok(Self {
            path: path.into(),
            layout: Layout::new(size, [1, 1], true),
            painter: Painter::default(),
            narrator: Narrator::default(),
            encoding: Some(Encoding { pictures, thread: thread.map_err(|error| write_failed(path, error))? }),
            frames: 0,
            fixed_views: Vec::new(),
        })
    }

    /// Never drops a frame: it waits if the encoder is behind.
    pub fn add(&mut self, frame: &Frame, shot: &Shot) -> Result<()> {
        let caption = self.narrator.caption(frame, shot, &[]);
        let subject = Subject { frame, shot: shot.clone(), heading: String::new(), caption, cast: &[] };
        self.add_page(&Page::new(&self.layout, &[subject], None, Occasion::Video))
    }

    pub(super) fn add_page(&mut self, page: &Page) -> Result<()> {
        let views: Vec<View> = page.panels.iter().map(|panel| panel.view).collect();
        self.fixed_views = if self.frames == 0 || views == self.fixed_views { views } else { Vec::new() };
        let picture = self.painter.paint(page);
        if self.encoding.as_ref().is_none_or(|encoding| encoding.pictures.send(picture).is_err()) {
            // Only a failure stops the encoder early, and this fetches it.
            self.stop()?;
        }
        self.frames += 1;
        Ok(())
    }

    /// The number of frames so far.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Gives the video its name. With `remake`, it also writes the sidecar from which that recipe is played again.
    pub fn finish(self, remake: Option<(&Timeline, &Recipe)>) -> Result<Finished> {
        self.finish_with(remake.and_then(|(timeline, recipe)| Sidecar::new([("", timeline)], recipe)))
    }

    pub(super) fn finish_with(mut self, sidecar: Option<Sidecar>) -> Result<Finished> {
        let encoder = self.stop()?;
        if self.frames == 0 {
            return Err(Error::input("the video has no frames yet; let the run play while it records"));
        }
        let sidecar = sidecar.map(|sidecar| sidecar.seen_through(&self.fixed_views));
        sidecar::accompany(&self.path, self.frames, sidecar, || encoder.finish())
    }

    /// Waits until the encoder has taken every frame.
    fn stop(&mut self) -> Result<Box<dyn Encoder>> {
        let outcome = self.encoding.take().and_then(|Encoding { pictures, thread }| {
            drop(pictures);
            thread.join().ok()
        });
        outcome
            .unwrap_or_else(|| Err(io::Error::other("the encoder has stopped")))
            .map_err(|error| write_failed(&self.path, error))
    }
}

impl Drop for Film {
    /// The encoder holds temporary files, which must go before the program can end.
    fn drop(&mut self) {
        _ = self.stop();
    }
}
