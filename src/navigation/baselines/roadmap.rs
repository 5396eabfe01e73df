//! A fuzzy roadmap, for the paper's comparison with Lee and Chen (2004). At each stop it adds milestones in the free
//! ground that it sees to a tree, and fuzzy rules choose the next. It goes back along the tree if an older one is best.

use glam::Vec2;

use crate::fuzzy::{Rules, Vocabulary};
use crate::navigation::behaviours::{DESIRABILITY, HALF_WIDTH, SPEED, STEERING};
use crate::navigation::method::CONSTANTS;
use crate::navigation::sensor::{WAYS, angle_of};
use crate::navigation::steering::{Command, STRIDE};
use crate::navigation::{RAYS, Situation};

const LEG: usize = 3;
const STAND_OFF: usize = 4;
/// It forgets the oldest milestones past this many.
const MOST_MILESTONES: usize = 96;
/// A place this near, in cells, has been visited.
const VISITED: f32 = 0.5;

pub(in crate::navigation) const WORDS: Vocabulary = Vocabulary {
    inputs: &["gain", "travel", "turn", "beyond"],
    outputs: &["speed", "desirability"],
    behaviours: &["milestone choice"],
    constants: &[CONSTANTS[0], CONSTANTS[1], CONSTANTS[2], ("leg", 0.25, 10.0), ("stand_off", 0.0, 5.0)],
};

#[derive(Default)]
pub(in crate::navigation) struct Roadmap {
    /// The stops from the start to the latest, and the length of the trail up to each.
    trail: Vec<(Vec2, f32)>,
    milestones: Vec<Milestone>,
    /// The places still to pass on the way to the chosen milestone, the next one last.
    route: Vec<Vec2>,
    /// Decisions left before it stops to look again.
    decisions: f32,
    speed: f32,
}

#[derive(Clone, Copy)]
struct Milestone {
    place: Vec2,
    /// The stop from which it was seen.
    stop: usize,
    /// The share of the sensor's range that was free that way.
    beyond: f32,
}

impl Roadmap {
    pub(in crate::navigation) fn follow(&mut self, rules: &Rules, situation: &Situation) -> Command {
        let blocker = situation.blocker(rules.constant(HALF_WIDTH));
        if blocker.map_or(situation.scan.range, Vec2::length) >= situation.distance && situation.goal.x > 0.0 {
            return Command { turn: situation.bearing, speed: 1.0 };
        }
        while self.route.pop_if(|next| situation.recall(*next).length() < VISITED).is_some() {}
        self.decisions -= 1.0;
        if self.route.is_empty() || self.decisions <= 0.0 {
            self.grow(rules, situation);
            self.choose(rules, situation);
        }
        match self.route.last() {
            Some(&next) => {
                Command { turn: angle_of(situation.recall(next)) * rules.constant(STEERING), speed: self.speed }
            }
            None => Command { turn: 1.0, speed: 0.0 },
        }
    }

    fn grow(&mut self, rules: &Rules, situation: &Situation) {
        let here = situation.fix(Vec2::ZERO);
        self.trail.push((here, self.trail.last().map_or(0.0, |(last, length)| length + last.distance(here))));
        self.milestones.retain(|milestone| milestone.place.distance(here) > VISITED);
        let (free, [ahead, left]) = (situation.scan.free(rules.constant(HALF_WIDTH)), &*WAYS);
        for ray in 0..RAYS {
            let away = (free[ray] - rules.constant(STAND_OFF)).min(situation.distance);
            let place = situation.fix(Vec2::new(ahead[ray], left[ray]) * away);
            let mut recent_stops = self.trail.iter().rev().take(MOST_MILESTONES);
            if away > VISITED && recent_stops.all(|(stop, _)| stop.distance(place) > VISITED) {
                let (stop, beyond) = (self.trail.len() - 1, free[ray] / situation.scan.range);
                self.milestones.push(Milestone { place, stop, beyond });
            }
        }
        self.milestones.drain(..self.milestones.len().saturating_sub(MOST_MILESTONES));
    }

    fn choose(&mut self, rules: &Rules, situation: &Situation) {
        let (latest, range) = (self.trail.len() - 1, situation.scan.range);
        let mut best: Option<(f32, f32, Milestone)> = None;
        for batch in self.milestones.chunks(RAYS) {
            let mut inputs = [[0.0; RAYS]; 4];
            for (case, milestone) in batch.iter().enumerate() {
                let (stop, length) = self.trail[milestone.stop];
                let travel = self.trail[latest].1 - length + stop.distance(milestone.place);
                let turn = if milestone.stop == latest { angle_of(situation.recall(milestone.place)) } else { 3.0 };
                inputs[0][case] = (situation.distance - milestone.place.length()) / range;
                inputs[1][case] = travel / range;
                inputs[2][case] = turn.abs().to_degrees();
                inputs[3][case] = milestone.beyond;
            }
            let degrees = rules.fuzzify(&inputs);
            let (merits, speeds) =
                (rules.centroid(0, DESIRABILITY, &degrees, 0.0), rules.centroid(0, SPEED, &degrees, 1.0));
            for (case, milestone) in batch.iter().enumerate() {
                if best.is_none_or(|(merit, ..)| merits[case] > merit) {
                    best = Some((merits[case], speeds[case], *milestone));
                }
            }
        }
        self.route.clear();
        let Some((_, speed, Milestone { place, stop, .. })) = best else { return };
        self.route.push(place);
        self.route.extend(self.trail[stop..latest].iter().map(|(place, _)| *place));
        let back = self.trail[latest].1 - self.trail[stop].1;
        // Going back takes half a turn each way as well.
        let turning = if stop < latest { 8.0 } else { 0.0 };
        (self.speed, self.decisions) = (speed, (back + rules.constant(LEG)) / STRIDE + turning);
        self.trail.truncate(stop + 1);
        self.milestones.retain(|milestone| milestone.stop <= stop && milestone.place != place);
    }
}
