//! The figures of the run so far, worked out in the background, and the real animals that are set beside it.

use std::path::Path;
use std::sync::Arc;

use image::RgbImage;

use super::Workbench;
use super::derived::Derived;
use super::notices::Notice;
use super::panels::Tab;
use super::studio::Studio;
use crate::analysis::{Bands, Distribution, FloorPlan, Group, Method, Occupancy, Reading, Track};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::map::Point;
use crate::results::analysis::{Analysis, REPORT};
use crate::scene::Replay;

pub(super) const MOST_MICE: usize = 100;
/// While the run plays, the figures follow it this often.
const EVERY_S: f64 = 1.0;
const MAP_PX: u32 = 280;

pub(super) enum Request {
    /// Real animals, in the present level's metres; or none.
    Load(Option<Reading>),
    Replay(Shown),
}

/// Which real animals are replayed on the map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shown {
    None,
    One(usize),
    All,
}

pub(super) struct Real {
    pub(super) reading: Arc<Reading>,
    pub(super) shown: Shown,
    pub(super) replay: Option<Arc<Replay>>,
    /// Their places mean nothing on a map of another size.
    map_size_m: Point,
}

/// The simulated time, the level's revision, and how often real animals have been loaded.
type Moment = (f64, u64, u64);

#[derive(Default)]
pub(super) struct Analyst {
    pub(super) real: Option<Real>,
    findings: Derived<Moment, Arc<Findings>>,
    /// What is wanted, and the window's clock when that last changed.
    wanted: (Moment, f64),
    loads: u64,
}

/// The middle of each bin, and its share.
type Shares = Vec<(f64, f64)>;

/// Each list has an item for each group: the real mice, then the simulated ones, as far as there are any.
pub(super) struct Findings {
    level: Arc<Level>,
    pub(super) until_s: f64,
    pub(super) method: Method,
    pub(super) groups: Vec<Group>,
    pub(super) remarks: Vec<String>,
    /// For each distribution, the width of a bin and each group's shares.
    pub(super) histograms: [(f64, Vec<Shares>); 5],
    pub(super) maps: Vec<RgbImage>,
}

impl Analyst {
    pub(super) fn findings(&self) -> Option<&Arc<Findings>> {
        self.findings.value()
    }

    pub(super) fn replay(&self) -> Option<Arc<Replay>> {
        self.real.as_ref()?.replay.clone()
    }
}

impl Findings {
    fn of(simulated: &[Track], real: Option<&Reading>, level: Arc<Level>, until_s: f64) -> Self {
        // A long run keeps fewer samples, and both groups must be measured alike.
        let usual = Method::default();
        let method = Method { step_s: simulated.first().map_or(0.0, Track::interval_s).max(usual.step_s), ..usual };
        let method = Method { step_s: (method.step_s * 1e3).round() / 1e3, ..method };
        let (mut groups, mut remarks) = (Vec::new(), real.map_or(Vec::new(), |real| real.remarks.clone()));
        let simulated = Some(("simulated", simulated)).filter(|_| simulated.iter().any(|it| it.duration_s() >= 1.0));
        for (name, tracks) in real.map(|real| ("real", &real.tracks[..])).into_iter().chain(simulated) {
            match Group::measure(name, tracks, &level, (method, Bands::default()), &mut remarks) {
                Ok(group) => groups.push(group),
                Err(error) => remarks.push(format!("The {name} mice cannot be measured: {error}")),
            }
        }
        let histograms = Distribution::ALL.map(|of| of.bins(&groups));
        let histograms = histograms.map(|bins| (bins.width, groups.iter().map(|group| bins.shares(group)).collect()));
        let occupancies = Vec::from_iter(groups.iter().map(|group| Occupancy::of(&group.animals, level.map())));
        let (plan, darkest) =
            (FloorPlan::of(level.map(), MAP_PX), occupancies.iter().map(Occupancy::most).fold(0.0, f64::max));
        let maps = occupancies.iter().map(|occupancy| occupancy.picture(&plan, darkest)).collect();
        Self { level, until_s, method, groups, remarks, histograms, maps }
    }
}

impl Studio {
    /// Call it every frame. True while the figures are behind; they are worked out only while `wanted`.
    pub(super) fn analyse(&mut self, wanted: bool, now_s: f64) -> bool {
        if self.analyst.real.as_ref().is_some_and(|real| real.map_size_m != self.document.level().map.size_m()) {
            self.obey_analysis(Request::Load(None));
        }
        if !wanted {
            return false;
        }
        let (level, t_s) = (self.frame().level.clone(), self.frame().t_s);
        let Self { analyst, worker, playback, document, .. } = self;
        let moment = (t_s, document.revision(), analyst.loads);
        if if playback.playing { now_s - analyst.wanted.1 > EVERY_S } else { worker.is_current() } {
            analyst.wanted = (moment, now_s);
        }
        let (until_s, real) = (analyst.wanted.0.0, analyst.real.as_ref().map(|real| real.reading.clone()));
        let is_current = analyst.findings.refresh(analyst.wanted.0, || {
            let tracks = worker.ask(move |stage| stage.watcher.timeline.sampled_tracks(until_s, MOST_MICE));
            move || {
                let simulated = tracks.recv().map_or(Vec::new(), |tracks| tracks());
                Arc::new(Findings::of(&simulated, real.as_deref(), level, until_s))
            }
        });
        !is_current || analyst.wanted.0 != moment
    }

    pub(super) fn obey_analysis(&mut self, request: Request) {
        let (analyst, map_size_m) = (&mut self.analyst, self.document.level().map.size_m());
        match request {
            Request::Load(reading) => {
                analyst.loads += 1;
                let real =
                    |reading| Real { reading: Arc::new(reading), shown: Shown::One(0), replay: None, map_size_m };
                analyst.real = reading.map(real);
            }
            Request::Replay(shown) => analyst.real.iter_mut().for_each(|real| real.shown = shown),
        }
        if let Some(Real { reading, shown, replay, .. }) = &mut analyst.real {
            let tracks = match *shown {
                Shown::None => None,
                Shown::One(index) => reading.tracks.get(index..=index),
                Shown::All => Some(&reading.tracks[..]),
            };
            *replay = tracks.map(|tracks| Arc::new(Replay::of(tracks)));
        }
        let replay = analyst.replay();
        self.worker.send(move |stage| stage.replay(replay));
    }

    /// Writes the figures on show as `thigmo analyse` does.
    pub(super) fn save_analysis(&mut self, folder: &Path) -> Result<()> {
        crate::files::check_folder(folder)?;
        let findings = self.analyst.findings().filter(|findings| !findings.groups.is_empty()).cloned();
        let (findings, folder) =
            (findings.ok_or_else(|| Error::input("there is nothing to measure yet"))?, folder.to_owned());
        self.jobs.start("Saving", None, move |_| {
            let Findings { level, method, groups, remarks, .. } = &*findings;
            Analysis { level, groups, method: *method, bands: Bands::default(), remarks }.write(&folder)?;
            Ok(Some(Notice::saved("the report", &folder.join(REPORT))))
        });
        Ok(())
    }
}

impl Workbench {
    /// Replays real animals beside the simulated ones, and shows the figures of both.
    pub fn load_tracks(&mut self, reading: Reading) {
        self.studio.obey_analysis(Request::Load(Some(reading)));
        self.studio.obey_analysis(Request::Replay(Shown::All));
        self.side.tab = Tab::Analysis;
    }
}
