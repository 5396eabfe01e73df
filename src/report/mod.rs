//! Self-contained HTML pages, with tables and inline SVG charts, and the statistics that they show.
//!
//! Every `&str` that is handed in is text, and is escaped. Only [`Html`] is markup.

mod axis;
mod chart;
mod heat;
mod page;
mod picture;
pub mod statistics;

pub use chart::{Chart, Datum, Mark, Series, series_colour};
pub use heat::heat_colour;
pub use page::{Html, Page, Table, escape, number};
pub use picture::{base64, data_url, png};
