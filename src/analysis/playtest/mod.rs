//! Plays a game many times, at random or by computer, to learn whether it is any good.

mod sample;
mod sitting;
pub mod statistics;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use sample::Sample;
use sitting::Sitting;

use super::profile::{Profile, profile};
use super::simulate::{Series, Totals, simulate};
use crate::engine::{Fault, Random};
use crate::players::Strength;
use crate::rules::PerSide;
use crate::work::{Counter, threads};
use crate::{Error, Position};

/// The most games whose moves are looked into.
const SAMPLED_GAMES: u64 = 1000;
/// A random sample ends with the round of games in which it has weighed this many legal moves.
const SAMPLED_CHOICES: u64 = 1_000_000;
const ROUND: u64 = 10;

/// By side, the computer's strength, or `None` for random play.
pub type Seats = PerSide<Option<Strength>>;

/// What is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub series: Series,
    pub seats: Seats,
    /// Whether to find out which clauses and sites are used, which is slow.
    pub sampled: bool,
    /// Whether to find out which clauses take the time.
    pub profiled: bool,
}

/// What was found, for one choice of options.
#[derive(Clone, Debug)]
pub struct Run {
    pub start: Position,
    /// The options that tell it from the other runs.
    pub varied: Vec<(String, String)>,
    pub totals: Totals,
    /// Whether the computer had solved the game.
    pub is_perfect: bool,
    pub sample: Option<Sample>,
    pub profile: Option<Profile>,
}

impl Trial {
    /// Progress is counted in games.
    pub fn run(
        &self,
        start: Position,
        varied: Vec<(String, String)>,
        progress: &Counter,
    ) -> Result<Run, Error> {
        let (totals, sample, is_perfect) =
            self.play_games(&start, 0..self.series.games, progress)?;
        let profile = self.profiled.then(|| profile(&start, self.series, &|| progress(0)));
        let profile = profile.transpose().map_err(|fault| start.game().error(&fault))?;
        Ok(Run {
            start,
            varied,
            totals,
            is_perfect,
            sample: self.sampled.then_some(sample),
            profile,
        })
    }

    /// Plays the games with these numbers, and says whether the computer played perfectly.
    pub fn play_games(
        &self,
        start: &Position,
        games: Range<u64>,
        progress: &Counter,
    ) -> Result<(Totals, Sample, bool), Error> {
        // Rules that run away at once then do so here, and not on every thread.
        start.moves()?;
        let played = match self.seats.0 {
            [None, None] => self
                .at_random(start, games, progress)
                .map(|(totals, sample)| (totals, sample, false)),
            _ => self.play(start, games, progress),
        };
        let played = played.map_err(|fault| start.game().error(&fault))?;
        start.game().check_tables().map(|()| played)
    }

    /// The totals come at full speed, and any sample from a few games played again.
    fn at_random(
        &self,
        start: &Position,
        games: Range<u64>,
        progress: &Counter,
    ) -> Result<(Totals, Sample), Fault> {
        let totals = simulate(start, self.series, games, &**progress)?;
        let mut sample = Sample::new(start.game().rules());
        let again = Trial {
            series: Series { max_moves: self.series.max_moves.min(sample::LONGEST), ..self.series },
            ..*self
        };
        let games = if self.sampled { self.series.games.min(SAMPLED_GAMES) } else { 0 };
        let whole = progress.clone();
        let uncounted: Counter = Arc::new(move |_| whole(0));
        while sample.games < games && sample.choices < SAMPLED_CHOICES && progress(0) {
            let round = sample.games..games.min(sample.games + ROUND);
            sample = sample.plus(again.play(start, round, &uncounted)?.1);
        }
        Ok((totals, sample))
    }

    /// Game `k` has stream `k` of the seed, so the result does not depend on the threads. It also
    /// says whether the computer played perfectly.
    fn play(
        &self,
        start: &Position,
        games: Range<u64>,
        progress: &Counter,
    ) -> Result<(Totals, Sample, bool), Fault> {
        let engines = start.game().engines();
        let nothing = || (Totals::new(engines), Sample::new(start.game().rules()));
        // One sitting for each thread, since a computer player is costly to set up.
        let worker = || (Sitting::new(start.game(), self.seats, progress), nothing());
        let shares = threads::share(games, worker, |(sitting, (totals, sample)), game| {
            let watched = (self.sampled && game < SAMPLED_GAMES).then_some(sample);
            let random = &mut Random::new(self.series.seed, game);
            totals.record(sitting.play(start, random, self.series.max_moves, watched)?);
            Ok::<_, Fault>(progress(1))
        })?;
        let is_perfect = shares.iter().any(|(sitting, _)| sitting.is_perfect());
        let (totals, sample) = shares.into_iter().fold(nothing(), |(totals, sample), (_, more)| {
            (totals.plus(more.0), sample.plus(more.1))
        });
        Ok((totals, sample, is_perfect))
    }
}

impl Run {
    /// How many games each ending decided, in the order of the file. Endings go by name, since one
    /// clause may end a game in several ways.
    pub fn reasons(&self) -> Vec<(&str, u64)> {
        let (mut reasons, mut places) = (Vec::new(), FxHashMap::default());
        let endings = self.start.game().engines().iter().flat_map(|engine| &engine.rules.endings);
        for (ending, &count) in endings.zip(self.totals.reasons.iter().flatten()) {
            let place = *places.entry(&ending.name).or_insert_with(|| {
                reasons.push((ending.name.as_str(), 0));
                reasons.len() - 1
            });
            reasons[place].1 += count;
        }
        reasons
    }
}
