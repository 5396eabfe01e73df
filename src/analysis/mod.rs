//! Track tables in, figures out. It knows nothing of the model, so real and simulated animals are treated alike.
//!
//! [`read`] gives [`Track`]s, a [`Method`] cleans one and turns it into [`Samples`], and an [`Arena`] measures those.

mod arena;
mod figures;
mod read;
mod track;

pub use arena::{Arena, Bands, Whereabouts};
pub use figures::{Figure, Figures, percentile};
pub use read::{Corners, ReadOptions, Reading, YAxis, read};
pub use track::{Fix, Method, Samples, Track};
