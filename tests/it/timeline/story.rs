//! A run with random changes, and what a plain simulation makes of the same changes at the same times.

use std::hash::{DefaultHasher, Hash, Hasher};

use thigmo::internal::{Cell, CellBox, Change, Edit, Params, Point, TerrainId, Thing, Timeline};
use thigmo::{AgentId, Animal, Event, Level, Preset, Sex, Simulation};

use crate::plan::Plan;
use crate::support::Random;

/// 6 m by 4 m, with a block in it.
pub fn yard(mice: usize, seed: u64) -> Level {
    let plan = Plan::from_fn(60, 40, 0.1, |[x, y]| (2.0..3.0).contains(&x) && (1.0..2.5).contains(&y));
    plan.level(&format!("Food(at: (0.5, 0.5)), Mice(count: {mice})"), "wild", "perception_m=0.6", seed)
}

pub fn set_params(settings: &[(&str, &str)]) -> Change {
    let mut params = Params::of(Preset::Wild);
    settings.iter().for_each(|(name, value)| params.set(name, value).unwrap());
    Change::Level(Edit::SetParams(Preset::Wild, Box::new(params)))
}

pub fn paint(from: (i32, i32), to: (i32, i32), terrain: TerrainId) -> Change {
    Change::Level(Edit::paint(CellBox::spanning(Cell::from(from), Cell::from(to)).cells(), terrain))
}

fn any_change(random: &mut Random, timeline: &Timeline) -> Change {
    let at = Point::new(random.between(0.1, 5.9), random.between(0.1, 3.9));
    let (x, y, things) = (random.below(60) as i32, random.below(40) as i32, timeline.level().things().len());
    let id = AgentId(1 + random.below(timeline.population()) as u32);
    match random.below(9) {
        0 => paint((x, y), (x + 8, y + 1), TerrainId::WALL),
        1 => paint((x - 15, y - 15), (x + 15, y + 15), TerrainId::OPEN),
        2 => Change::Level(Edit::InsertThing(things, Thing::mouse(at, random.pick(&[Sex::Female, Sex::Male])))),
        3 => Change::Level(Edit::InsertThing(things, Thing::scattered(3))),
        4 if things > 2 => Change::Level(Edit::RemoveThing(2)),
        4 | 5 => Change::RemoveAnimal(id),
        6 => Change::MoveAnimal(id, at),
        _ => set_params(&[
            ("dt", random.pick(&["0.02s", "0.1s", "0.35s", "2.5s", "1min"])),
            ("speed_m_s", random.pick(&["0.1", "0.25"])),
            ("wall_gap_m", random.pick(&["0.03", "0.05"])),
            ("perception_m", random.pick(&["0.3", "0.6"])),
        ]),
    }
}

fn digest(animals: &[Animal]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for animal in animals {
        let numbers = [animal.at.x, animal.at.y, animal.heading_deg()].map(f64::to_bits);
        (animal.id, numbers, animal.desire.name(), animal.motion).hash(&mut hasher);
    }
    hasher.finish()
}

pub struct Story {
    pub level: Level,
    pub changes: Vec<(f64, Change)>,
}

impl Story {
    /// Plays about 2,000 ticks and makes changes on the way, some after going back.
    pub fn told(random: &mut Random, timeline: &mut Timeline) -> Self {
        let mut story = Self { level: Level::clone(timeline.level()), changes: Vec::new() };
        for _ in 0..24 {
            for _ in 0..random.pick(&[0, 1, 30, 150, 300]) {
                timeline.tick();
            }
            if random.below(5) == 0 {
                timeline.seek(timeline.time_s() * random.between(0.85, 1.0));
            }
            let (change, now_s) = (any_change(random, timeline), timeline.time_s());
            timeline.change(change.clone()).unwrap();
            story.changes.retain(|(t_s, _)| *t_s <= now_s);
            story.changes.push((now_s, change));
        }
        timeline.seek(timeline.time_s() + 3.0);
        story
    }

    /// Runs on until `until_s`, and then for some ticks more.
    pub fn truth(&self, until_s: f64) -> Truth {
        let (mut simulation, mut truth, mut spare_ticks) = (Simulation::new(&self.level), Truth::default(), 2 * PLAYED);
        while spare_ticks > 0 {
            let (t_s, before) = (simulation.time_s(), digest(&simulation.animals()));
            for (_, change) in self.changes.iter().filter(|(then_s, _)| *then_s == t_s) {
                match *change {
                    Change::Level(ref edit) => simulation.apply(edit).unwrap(),
                    Change::RemoveAnimal(id) => simulation.remove_animal(id),
                    Change::MoveAnimal(id, at) => simulation.move_animal(id, at),
                }
            }
            let (after, level, steps) = (digest(&simulation.animals()), simulation.level().clone(), simulation.steps());
            truth.ticks.push(Tick { t_s, steps, before, after, level });
            simulation.tick();
            truth.events.extend(simulation.take_events().into_iter().map(|event| (simulation.time_s(), event)));
            spare_ticks -= usize::from(t_s > until_s);
        }
        truth
    }
}

/// Ticks played after each seek.
const PLAYED: usize = 25;

struct Tick {
    t_s: f64,
    steps: u64,
    /// The animals before and after the changes made at its end.
    before: u64,
    after: u64,
    level: Level,
}

#[derive(Default)]
pub struct Truth {
    ticks: Vec<Tick>,
    events: Vec<(f64, Event)>,
}

impl Truth {
    /// Checks a timeline where it stands, and as it plays on.
    pub fn assert_plays_on(&self, timeline: &mut Timeline, case: &str) {
        let first = self.ticks.iter().position(|tick| tick.t_s == timeline.time_s()).expect(case);
        for (played, tick) in self.ticks[first..].iter().take(PLAYED).enumerate() {
            let t_s = tick.t_s;
            if played > 0 {
                timeline.tick();
                assert_eq!(digest(&timeline.animals_at(t_s)), tick.before, "{case}, at {t_s} s");
            }
            timeline.catch_up();
            let found = (timeline.time_s(), timeline.steps(), digest(&timeline.animals_at(t_s)));
            assert_eq!(found, (t_s, tick.steps, tick.after), "{case}");
            assert!(**timeline.level() == tick.level, "{case}: the level at {t_s} s");
        }
    }

    /// Seeks to both ends, to changes and to other times, and plays on from each.
    pub fn assert_seeks(&self, timeline: &mut Timeline, random: &mut Random, end_s: f64, case: &str) {
        let mut times_s = vec![timeline.earliest_s(), end_s];
        times_s.extend(timeline.change_times_s().filter(|_| random.below(6) == 0));
        times_s.extend((0..5).map(|_| (random.between(timeline.earliest_s(), end_s) * 1e3).floor() / 1e3));
        for t_s in times_s {
            let t_s = t_s.max(timeline.earliest_s());
            timeline.seek(t_s);
            let tick = self.ticks.iter().find(|tick| tick.t_s >= t_s).unwrap();
            assert_eq!(timeline.time_s(), tick.t_s, "{case}: seeking {t_s} s");
            self.assert_plays_on(timeline, case);
        }
        let events = self.events.iter().filter(|(t_s, _)| *t_s <= timeline.end_s()).map(|(_, event)| event);
        assert!(timeline.events().len() > 0 && timeline.events().eq(events), "{case}: events");
    }
}
