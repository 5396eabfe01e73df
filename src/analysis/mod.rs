//! Track tables in, figures out. It knows nothing of the model, so real and simulated animals are treated alike.
//!
//! [`read`] gives [`Track`]s, a [`Method`] cleans one and turns it into [`Samples`], and an [`Arena`] measures those.

mod arena;
mod distributions;
mod figures;
mod measures;
mod occupancy;
mod read;
mod track;

pub use arena::{Arena, Bands, Whereabouts};
pub use distributions::{Bins, Distribution};
pub use figures::{Figure, Figures, mean, percentile};
pub use measures::{Group, Measures, columns};
pub use occupancy::{DECADES, FloorPlan, Occupancy};
pub(crate) use read::TRACKS_OF_A_RUN;
pub use read::{Corners, PixelGrid, ReadOptions, Reading, YAxis, read};
pub use track::{Fix, Method, Samples, Track};
