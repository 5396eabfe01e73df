//! `thigmo export`

use std::fs;
use std::path::{Path, PathBuf};

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::files::Draft;
use crate::level::export::{self, Key};
use crate::map::Passage;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file to write: a .png picture, or an .asc grid for a GIS
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn export(args: &Args) -> Result<()> {
    let is_picture = match args.out.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => true,
        Some(ending) if ending == "asc" => false,
        _ => return Err(Error::input("the ending chooses the format; use .png or .asc").in_file(&args.out)),
    };
    let level = args.setup.level()?;
    let draft = Draft::holding(&args.out, &if is_picture { export::png(&level) } else { export::esri_ascii(&level) })?;
    if !is_picture {
        write_prj(&args.out.with_extension("prj"), export::prj(&level))?;
    }
    let earlier = draft.finish_keeping_earlier()?;
    for Key { terrain, code, colour: [r, g, b] } in export::keys(&level) {
        let code = if is_picture { format!("#{r:02x}{g:02x}{b:02x}") } else { code.to_string() };
        let kind = if terrain.passage == Passage::Wall && terrain.name != "wall" { " (a wall)" } else { "" };
        super::say(format_args!("{code:>7}  {}{kind}", terrain.name))?;
    }
    let (size, cell_m) = (level.map().size(), level.map().cell_m());
    super::announce(format_args!("Map of {} x {} cells of {cell_m} m", size.x, size.y), &args.out, earlier)
}

/// A `.prj` that is there already may be a shapefile's, and a grid beside the wrong one would be misread.
fn write_prj(path: &Path, text: Option<&str>) -> Result<()> {
    match (fs::read(path).ok(), text) {
        (None, None) => Ok(()),
        (None, Some(text)) => Draft::holding(path, text.as_bytes())?.finish(),
        (Some(there), Some(text)) if crate::files::decode_text(&there).trim() == text => Ok(()),
        (Some(_), _) => {
            Err(Error::input("this is not the map's coordinate system; remove it, or export under another name")
                .in_file(path))
        }
    }
}
