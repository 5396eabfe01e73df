//! A blind test: clips of real and simulated mice that only their movement can tell apart, and the scoring of answers.
//!
//! `clips` cuts them, `page` puts them in one offline file, and `score` marks the answers against the key.

mod clips;
mod page;
mod score;

use std::path::{Path, PathBuf};

pub(crate) use clips::{Plan, cut};
pub(crate) use score::score;

use crate::error::Result;
use crate::files::write_together;
use crate::level::Level;
use crate::table_text::text_field;
use clips::Clip;

pub(crate) const PAGE: &str = "blind.html";
/// In a folder of its own, so that it is not picked up with the page.
pub(crate) const KEY: &str = "private/key.csv";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Real,
    Simulated,
}

impl Kind {
    const ALL: [Self; 2] = [Self::Real, Self::Simulated];

    fn name(self) -> &'static str {
        if self == Self::Real { "real" } else { "simulated" }
    }
}

/// Writes the page and the key. Returns the folder to which an earlier test was moved, if there was one.
pub(crate) fn write(clips: &[Clip], level: &Level, folder: &Path) -> Result<Option<PathBuf>> {
    let (test, page) = page::page(clips, level);
    let mut key = String::from("test,clip,truth,source,from_s\n");
    for (clip, Clip { kind, source, from_s, .. }) in (1..).zip(clips) {
        key += &format!("{test},{clip},{},{},{from_s:.1}\n", kind.name(), text_field(source));
    }
    write_together(folder, [(KEY, Some(key.into_bytes())), (PAGE, Some(page.into_bytes()))])
}
