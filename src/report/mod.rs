//! Self-contained HTML pages, with tables and inline SVG charts, and the statistics that they show.
//!
//! Every `&str` that is handed in is text, and is escaped. Only [`Html`] is markup.

mod axis;
mod chart;
mod heat_map;
mod page;
pub mod statistics;

pub use chart::{Chart, Datum, Mark, Series, series_colour};
pub use heat_map::{HeatMap, heat_colour};
pub use page::{Html, Page, Table, escape, number};
