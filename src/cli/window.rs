//! Plain `thigmo`: the window or, where there can be none, a video of what it would have shown.

use super::setup::Setup;
use crate::analysis::Reading;
use crate::error::{Error, Result};
use crate::level::Level;
use crate::timeline::Timeline;

pub(super) fn open(setup: &Setup, real: &super::replay::ReplayFlags) -> Result<()> {
    let saved_run = Timeline::is_saved_run(&setup.source);
    if saved_run && setup.changes_level() {
        let cause = "a saved run has its own level and settings; leave out the flags, and change it in the window";
        return Err(Error::input(cause).in_file(&setup.source));
    }
    // A broken level is told so at once, with or without a display.
    let level = if saved_run { setup.open(crate::level::builtin::DEFAULT.as_ref())? } else { setup.level()? };
    if saved_run && real.is_given() {
        return Err(Error::input("`--tracks` needs a level; with a saved run, load them in the Analysis panel"));
    }
    let reason = match show(setup, &level, saved_run, real.reading(&level)?) {
        Ok(true) => return Ok(()),
        Ok(false) => return Err(Error::other("the window stopped on a fault; any unsaved level is offered next time")),
        Err(reason) => reason,
    };
    if saved_run {
        Timeline::open(&setup.source)?;
        return Err(Error::other(format!("a saved run needs the window, but {reason}")));
    }
    if real.is_given() {
        return Err(Error::other(format!("the window cannot open: {reason}; `thigmo record` takes the same --tracks")));
    }
    super::say(format_args!("The window cannot open: {reason}. Recording a video of {} instead.", level.name))?;
    super::filming::demo(&level)
}

/// Whether the window closed normally, or why it could not open.
#[cfg(feature = "app")]
fn show(setup: &Setup, level: &Level, saved_run: bool, real: Option<Reading>) -> Result<bool, &'static str> {
    let shell = crate::app::Shell::prepare()?;
    // With flags such as `--mice` it is no longer the file's level, and Save must not write it over that unasked.
    let is_its_file = |source: &std::path::PathBuf| {
        Level::is_level_file(source) && Level::open(source).is_ok_and(|own| own == *level)
    };
    let file = Some(setup.source.clone()).filter(is_its_file);
    let memory = dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("thigmo");
    let mut workbench = crate::app::Workbench::new(level.clone(), file, memory);
    if saved_run {
        workbench.open(&setup.source);
    }
    real.into_iter().for_each(|reading| workbench.load_tracks(reading));
    Ok(shell.run(workbench))
}

#[cfg(not(feature = "app"))]
fn show(_: &Setup, _: &Level, _: bool, _: Option<Reading>) -> Result<bool, &'static str> {
    Err("this build is for machines with no display")
}
