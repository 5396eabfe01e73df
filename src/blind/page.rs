//! The page that the expert gets. Of a clip it holds the places and nothing else, in as many letters as any other.

use super::clips::{Clip, FPS};
use crate::analysis::FloorPlan;
use crate::level::Level;
use crate::report::{Page, base64, data_url};
use crate::units::length_text;

const FORM: &str = include_str!("../../assets/blind/form.html");
const STYLE: &str = include_str!("../../assets/blind/style.css");
const SCRIPT: &str = include_str!("../../assets/blind/script.js");
const PLAN_PX: u32 = 1120;

/// The test's name, which ties answers to their key, and the page's text.
pub(super) fn page(clips: &[Clip], level: &Level) -> (String, String) {
    let size_m = level.map().size_m();
    let packed = |clip: &Clip| {
        let shares = clip.places.iter().flat_map(|at| (*at / size_m).to_array());
        base64(&Vec::from_iter(shares.flat_map(|share| ((share * 65535.0).round() as u16).to_le_bytes())))
    };
    let clips: Vec<String> = clips.iter().map(packed).collect();
    let mut digest = flate2::Crc::new();
    clips.iter().for_each(|clip| digest.update(clip.as_bytes()));
    // The letter keeps a spreadsheet from reading it as a number.
    let test = format!("t{:08x}", digest.sum());
    // None of this is a user's text, so none can end the script early.
    let data = serde_json::json!({
        "test": test,
        "fps": FPS,
        "size_m": size_m.to_array(),
        "body_m": level.params.body_length_m,
        "walls": data_url(&FloorPlan::of(level.map(), PLAN_PX).picture),
        "clips": clips,
    });
    let [width, height] = size_m.to_array().map(length_text);
    let mut page = Page::new("Real or simulated?");
    page.paragraph(&format!(
        "Each of these {} clips shows one mouse from above, in real time, on a floor of {width} by {height}. It is either \
         a real mouse, followed by a video tracker, or a simulated one. Only the middle of the body was recorded: the \
         drawing round it is made up, in the same way for all.",
        clips.len()
    ));
    page.markup(format_args!(
        "<style>\n{STYLE}</style>\n{FORM}<script type=\"application/json\" id=\"data\">{data}</script>\n\
         <script>\n{SCRIPT}</script>\n"
    ));
    (test, page.finish())
}
