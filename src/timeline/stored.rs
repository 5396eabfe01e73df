//! The forms that levels, changes and tracks take in a saved run, which outlast changes to the model.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Change;
use super::archive::damaged;
use super::tracks::{Look, Looks, Pose, Sample};
use crate::error::Result;
use crate::level::{Condition, Edit, Level, Params, Preset, Sex, SpeciesId, params};
use crate::map::Point;
use crate::sim::{AgentId, Desire, Role, Stage, check_roll};

/// Parameters by name. A later release ignores those that it has dropped, and takes the preset's for those it has added.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredParams(BTreeMap<String, f64>);

impl StoredParams {
    fn of(values: &Params) -> Self {
        Self(params::ALL.iter().map(|param| (param.name.into(), (param.get)(values))).collect())
    }

    fn read(&self, preset: Preset) -> Params {
        let mut values = Params::of(preset);
        for param in params::ALL {
            if let Some(value) = self.0.get(param.name) {
                (param.put)(&mut values, value.clamp(*param.range().start(), *param.range().end()));
            }
        }
        values
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredLevel {
    /// Its level file, without parameters.
    ron: String,
    params: StoredParams,
}

impl StoredLevel {
    pub(super) fn of(level: &Level) -> Self {
        let bare = Level { params: Params::of(level.preset), ..level.clone() };
        Self { ron: bare.to_ron(), params: StoredParams::of(&level.params) }
    }

    pub(super) fn read(&self) -> Result<Level> {
        let level = Level::from_ron(&self.ron).map_err(|error| damaged(format_args!("in its level, {error}")))?;
        Ok(Level { params: self.params.read(level.preset), ..level })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredChange {
    Level(Vec<StoredEdit>),
    RemoveAnimal(AgentId),
    MoveAnimal(AgentId, Point),
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredEdit {
    Params(Preset, StoredParams),
    Edit(Edit),
}

impl StoredChange {
    pub(super) fn of(change: &Change) -> Self {
        let store = |part: &Edit| match part {
            Edit::SetParams(preset, values) => StoredEdit::Params(*preset, StoredParams::of(values)),
            other => StoredEdit::Edit(other.clone()),
        };
        match *change {
            Change::Level(ref edit) => Self::Level(edit.parts().into_iter().map(store).collect()),
            Change::RemoveAnimal(id) => Self::RemoveAnimal(id),
            Change::MoveAnimal(id, at) => Self::MoveAnimal(id, at),
        }
    }

    pub(super) fn read(self) -> Change {
        let read = |part: StoredEdit| match part {
            StoredEdit::Params(preset, values) => Edit::SetParams(preset, Box::new(values.read(preset))),
            StoredEdit::Edit(edit) => edit,
        };
        match self {
            Self::Level(parts) => Change::Level(Edit::Several(parts.into_iter().map(read).collect())),
            Self::RemoveAnimal(id) => Change::RemoveAnimal(id),
            Self::MoveAnimal(id, at) => Change::MoveAnimal(id, at),
        }
    }
}

/// The first model wrote no species and no stage.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredLook(
    Sex,
    Condition,
    Desire,
    String,
    #[serde(default)] SpeciesId,
    #[serde(default)] Option<Stage>,
);

impl StoredLook {
    /// Looks are numbered in 16 bits, and going on adds some.
    pub(super) const MOST: usize = 1 << 14;

    pub(super) fn of(look: &Look) -> Self {
        Self(look.sex, look.condition, look.desire, look.motion.into(), look.species, Some(look.stage))
    }

    fn read(self) -> Result<Look> {
        let Self(sex, condition, desire, word, species, stage) = self;
        let stage = stage.unwrap_or(if condition == Condition::Immature { Stage::Juvenile } else { Stage::Adult });
        Ok(Look { species, stage, sex, condition, desire, motion: motion(word)? })
    }
}

/// A motion is a static word, and an earlier model may have had other words. Each is kept once.
fn motion(word: String) -> Result<&'static str> {
    const LONGEST_WORD: usize = 64;
    static WORDS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    if word.len() > LONGEST_WORD {
        return Err(damaged("a motion has too long a name"));
    }
    let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    let motion = words.get(word.as_str()).copied().unwrap_or_else(|| word.leak());
    words.insert(motion);
    Ok(motion)
}

pub(super) fn read_looks(rodents: &[StoredLook], neighbours: &[(Role, String)]) -> Result<Looks> {
    let neighbour = |(role, word): &(Role, String)| Ok((*role, motion(word.clone())?));
    Ok(Looks {
        rodents: rodents.iter().cloned().map(StoredLook::read).collect::<Result<_>>()?,
        neighbours: neighbours.iter().map(neighbour).collect::<Result<_>>()?,
    })
}

/// Time, steps, population, and the poses of rodents and of neighbours. A pose is stored less the one at its place in
/// the sample before, to pack well.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSample(u64, u64, usize, Vec<[i64; 6]>, #[serde(default)] Vec<[i64; 6]>);

fn row(pose: &Pose) -> [i64; 6] {
    [pose.id.into(), pose.origin.into(), pose.at[0], pose.at[1], pose.heading_deg.into(), pose.look.into()]
}

fn pose([id, origin, x, y, heading_deg, look]: [i64; 6]) -> Option<Pose> {
    let (id, origin) = (id.try_into().ok()?, origin.try_into().ok()?);
    Some(Pose { id, origin, at: [x, y], heading_deg: heading_deg.try_into().ok()?, look: look.try_into().ok()? })
}

/// The rows of some poses, and then zeros without end.
fn rows(poses: &[Pose]) -> impl Iterator<Item = [i64; 6]> {
    poses.iter().map(row).chain(std::iter::repeat([0; 6]))
}

fn differences(poses: &[Pose], before: &[Pose]) -> Vec<[i64; 6]> {
    let pairs = poses.iter().map(row).zip(rows(before));
    pairs.map(|(now, was)| std::array::from_fn(|column| now[column].wrapping_sub(was[column]))).collect()
}

fn poses(differences: Vec<[i64; 6]>, before: &[Pose], looks: usize) -> Result<Vec<Pose>> {
    let read = |(difference, was): ([i64; 6], [i64; 6])| {
        let pose = pose(std::array::from_fn(|column| was[column].wrapping_add(difference[column])));
        pose.filter(|pose| usize::from(pose.look) < looks).ok_or_else(|| damaged("a track is out of range"))
    };
    differences.into_iter().zip(rows(before)).map(read).collect()
}

/// The poses of its rodents and of its neighbours.
fn both(sample: Option<&Sample>) -> [&[Pose]; 2] {
    sample.map_or([&[]; 2], |sample| [&sample.poses, &sample.neighbours])
}

impl StoredSample {
    pub(super) fn of(sample: &Sample, before: Option<&Sample>) -> Self {
        let [rodents, neighbours] = [0, 1].map(|nth| differences(both(Some(sample))[nth], both(before)[nth]));
        Self(sample.t_us, sample.steps, sample.population, rodents, neighbours)
    }

    /// `last_id` is the highest number of an animal.
    pub(super) fn read(self, before: Option<&Sample>, looks: &Looks, last_id: u32) -> Result<Sample> {
        let Self(t_us, steps, population, rodents, neighbours) = self;
        let neighbours = poses(neighbours, both(before)[1], looks.neighbours.len())?;
        let poses = poses(rodents, both(before)[0], looks.rodents.len())?;
        check_roll(t_us, last_id, poses.iter().map(|pose| AgentId(pose.id))).map_err(damaged)?;
        if before.is_some_and(|before| before.t_us >= t_us) {
            return Err(damaged("its tracks are out of order"));
        }
        Ok(Sample { t_us, steps, population, poses, neighbours })
    }
}
