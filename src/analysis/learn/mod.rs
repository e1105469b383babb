//! Trains a game's network by self-play.
//!
//! Work goes in rounds. In each, games are played with the network as it stood, while one thread
//! studies the lessons of earlier rounds. Nothing depends on the number of threads.

mod duel;
mod practice;
mod survey;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

pub use duel::{Duel, Tally};
use practice::Pupil;

use super::symmetry::Symmetry;
use crate::engine::{Engine, Fault, Random};
use crate::network::{Lesson, Network, Trainer, Weights};
use crate::rules::State;
use crate::work::threads;

const ROUND_LESSONS: u64 = 4_096;
const FIRST_GAMES: u64 = 8;
/// Lessons go stale, quickly at first. The latest are kept: a share of all so far, up to a number or
/// to 64 MB of positions.
const KEPT_ONE_IN: u64 = 15;
const MOST_KEPT: usize = 400_000;
const MOST_WORDS: usize = 8 << 20;
/// How often a lesson is studied. Those of a deeper search cost more, and so are used more.
const STUDIES: usize = 2;
const DEEP_STUDIES: usize = 8;
/// The rate of learning falls evenly from this, nearly to nothing.
const FIRST_RATE: f32 = 0.002;
const LAST_SHARE: f32 = 0.01;
/// Inherited weights are changed more gently.
const HEIR_SHARE: f32 = 0.5;

pub struct Learner<'e> {
    engine: &'e Engine,
    trainer: Trainer,
    pub network: Network,
    /// Those that keep the players as they are, which turn one lesson into several.
    symmetries: Vec<Symmetry>,
    kept: VecDeque<Lesson>,
    /// All the lessons so far, and those of the last round.
    lessons: u64,
    fresh: usize,
    random: Random,
    seed: u64,
    /// The turns that its practice looks ahead.
    pub depth: u8,
    pub games: u64,
    /// The games that its parent had learnt from.
    inherited: u64,
    /// The mean square error in the latest round's study.
    pub error: f64,
}

impl<'e> Learner<'e> {
    /// `None` if a parent is given that shares no input with this game.
    pub fn new(
        engine: &'e Engine,
        parent: Option<&Weights>,
        seed: u64,
    ) -> Result<Option<Learner<'e>>, Fault> {
        let (mut weights, symmetries) = survey::survey(engine, parent)?;
        // A resumed run must not play the same games again.
        let inherited = parent.map_or(0, |parent| parent.games);
        let seed = Random::new(seed, inherited).word();
        let mut random = Random::new(seed, u64::MAX);
        weights.scramble(&mut random);
        if parent.is_some_and(|parent| weights.inherit(parent) == 0) {
            return Ok(None);
        }
        Ok(Network::new(&engine.rules, Arc::new(weights)).ok().map(|network| Learner {
            engine,
            trainer: Trainer::new(network.clone()),
            network,
            symmetries,
            kept: VecDeque::new(),
            lessons: 0,
            fresh: 0,
            random,
            seed,
            depth: 1,
            games: 0,
            inherited,
            error: 0.0,
        }))
    }

    /// Plays at most so many games, and fewer once `goes_on` is false. `progress` runs from 0 to 1
    /// over the whole course. The last round's lessons are studied by a round of no games.
    pub fn round(
        &mut self,
        most_games: u64,
        progress: f64,
        goes_on: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), Fault> {
        let usual =
            (ROUND_LESSONS * self.games / self.lessons.max(1)).clamp(FIRST_GAMES, ROUND_LESSONS);
        let (games, first, seed, depth) =
            (usual.min(most_games), self.games, self.seed, self.depth);
        let (engine, network, experience) =
            (self.engine, self.network.clone(), self.inherited.saturating_add(first));
        let rate = FIRST_RATE
            * if self.inherited > 0 { HEIR_SHARE } else { 1.0 }
            * (1.0 - progress as f32).max(LAST_SHARE);
        let student = Mutex::new(&mut *self);
        let pupil = || (Pupil::new(engine, &network, experience), Vec::new());
        let played = threads::share(0..games + 1, pupil, |(pupil, played), job| {
            match job {
                0 => student.lock().into_iter().for_each(|mut student| student.study(rate)),
                _ => played.push((
                    job,
                    pupil.practise(&mut Random::new(seed, first + job), depth, goes_on)?,
                )),
            }
            Ok::<_, Fault>(goes_on())
        })?;
        let mut played = Vec::from_iter(played.into_iter().flat_map(|(_, played)| played));
        played.sort_by_key(|(job, _)| *job);
        (self.games, self.fresh) = (first + played.len() as u64, 0);
        played.into_iter().flat_map(|(_, lessons)| lessons).for_each(|lesson| self.keep(lesson));
        Ok(())
    }

    fn keep(&mut self, lesson: Lesson) {
        let room = MOST_KEPT.min(MOST_WORDS / lesson.state.len());
        let room = room.min(2 * ROUND_LESSONS as usize + (self.lessons / KEPT_ONE_IN) as usize);
        if self.kept.len() >= room {
            self.kept.pop_front();
        }
        self.kept.push_back(lesson);
        (self.lessons, self.fresh) = (self.lessons + 1, self.fresh + 1);
    }

    fn study(&mut self, rate: f32) {
        let times = if self.depth > 1 { DEEP_STUDIES } else { STUDIES };
        let (count, mut errors) = (times * self.fresh, 0.0);
        for _ in 0..count {
            let lesson = &self.kept[self.random.below(self.kept.len())];
            let mut state = State::clone(&lesson.state);
            if let Some(symmetry) = self.symmetries.get(self.random.below(self.symmetries.len())) {
                symmetry.permute(&lesson.state, &mut state);
            }
            errors += f64::from(self.trainer.study(&Lesson { state, ..*lesson }, rate));
        }
        if count > 0 {
            (self.error, self.network) = (errors / count as f64, self.trainer.network());
        }
    }
}
