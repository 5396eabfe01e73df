//! `thigmo levels`

use crate::error::Result;
use crate::level::builtin;
use crate::units::trimmed;

pub(super) fn list() -> Result<()> {
    for (name, level) in builtin::names().filter_map(|name| Some((name, builtin::open(name)?))) {
        let level = level?;
        let size = level.map.size_m().to_array().map(|side| trimmed(side, 2)).join(" x ");
        super::say(format_args!("{name:12} {:12} {}", size + " m", level.about))?;
    }
    Ok(())
}
