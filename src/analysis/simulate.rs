//! Plays many games at random, and totals how they ended.

use std::ops::Range;

use crate::Position;
use crate::engine::{Audit, Branching, Engine, Fault, History, Playout, Random, Runner, next_game};
use crate::ids::{IdVec, id_vec};
use crate::rules::{EndingId, PerSide, State};
use crate::work::threads;

/// Games are shared among threads in batches of this many.
const BATCH: u64 = 256;
/// The legal moves are counted before about as many moves as this many games have, and before one
/// move in so many at least.
const AUDITED_GAMES: u64 = 16;
const RAREST_AUDIT: u64 = 2048;
pub const LONGEST_COUNTED: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// Where a match is being played, each whole match counts as one.
    pub games: u64,
    pub seed: u64,
    /// Where a game is cut off, and counted as unfinished.
    pub max_moves: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Totals {
    pub games: u64,
    pub moves: u64,
    pub wins: PerSide<u64>,
    pub draws: u64,
    pub unfinished: u64,
    /// For each game of a mixed match, or for the only one, how often each ending decided.
    pub reasons: Vec<IdVec<EndingId, u64>>,
    /// How many games had each number of moves, up to [`LONGEST_COUNTED`] or more.
    pub lengths: Vec<u64>,
    /// The legal moves, summed over all the moves made.
    pub choices: Branching,
}

impl Totals {
    pub fn new(engines: &[Engine]) -> Totals {
        Totals {
            games: 0,
            moves: 0,
            wins: PerSide::default(),
            draws: 0,
            unfinished: 0,
            reasons: engines.iter().map(|engine| id_vec![0; engine.rules.endings.len()]).collect(),
            lengths: Vec::new(),
            choices: Branching::default(),
        }
    }

    /// `last` is the game of a mixed match that the outcome belongs to.
    #[inline(always)]
    pub fn record(&mut self, (Playout { moves, choices, outcome }, last): (Playout, usize)) {
        let length = moves.min(LONGEST_COUNTED) as usize;
        if self.lengths.len() <= length {
            self.lengths.resize(length + 1, 0);
        }
        self.lengths[length] += 1;
        self.choices += choices;
        self.games += 1;
        self.moves += moves;
        match outcome {
            None => self.unfinished += 1,
            Some(outcome) => {
                self.reasons[last][outcome.ending] += 1;
                *outcome.winner.map_or(&mut self.draws, |winner| &mut self.wins[winner]) += 1;
            }
        }
    }

    pub fn plus(mut self, other: Totals) -> Totals {
        self.games += other.games;
        self.moves += other.moves;
        self.wins = PerSide::new(|side| self.wins[side] + other.wins[side]);
        self.draws += other.draws;
        self.choices += other.choices;
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        self.lengths.iter_mut().zip(other.lengths).for_each(|(total, count)| *total += count);
        self.unfinished += other.unfinished;
        self.reasons
            .iter_mut()
            .flatten()
            .zip(other.reasons.into_iter().flatten())
            .for_each(|(total, count)| *total += count);
        self
    }
}

/// Plays these games of a series. Game `k` has stream `k` of the seed, so the totals do not depend on
/// how they are shared out. `progress` is told each number of games finished, and says whether to go on.
pub fn simulate(
    start: &Position,
    series: Series,
    games: Range<u64>,
    progress: &(dyn Fn(u64) -> bool + Sync),
) -> Result<Totals, Fault> {
    let (engines, present) = (start.game().engines(), start.game().present());
    let (start, max_moves) = (start.state(), series.max_moves);
    let stream = Random::streams(series.seed);
    let every = (series.games / AUDITED_GAMES).clamp(1, RAREST_AUDIT).next_power_of_two();
    let play = |(players, totals): &mut (Players, Totals), games: Range<u64>| {
        let (mut state, mut history) = (start.clone(), History::new(&engines[present].rules));
        let first = players.runners[present].arrive(start, &mut history)?;
        // Seeding them together lets the processor overlap the work, which counts in short games.
        let mut streams = Vec::from_iter(games.clone().map(&stream));
        for (game, random) in games.clone().zip(&mut streams) {
            state.iter_mut().zip(start).for_each(|(word, start)| *word = *start);
            let audit = Audit { first: game & (every - 1), every };
            players.runners.iter_mut().for_each(|runner| runner.audit = audit);
            totals.record(match first {
                None => players.play_match(present, &mut state, &mut history, random, max_moves)?,
                outcome => (Playout { outcome, ..Playout::default() }, present),
            });
        }
        Ok::<_, Fault>(progress(games.end - games.start))
    };
    let worker = || (Players::new(engines), Totals::new(engines));
    // The first goes alone, so that rules which always run away do so once and not on every thread.
    let mut first = worker();
    let rest = games.end.min(games.start.saturating_add(1))..games.end;
    play(&mut first, games.start.min(rest.start)..rest.start)?;
    let batch = |index: u64| {
        let from = rest.start + index * BATCH;
        from..rest.end.min(from.saturating_add(BATCH))
    };
    let batches = 0..(rest.end - rest.start).div_ceil(BATCH);
    let others = threads::share(batches, worker, |worker, index| play(worker, batch(index)))?;
    Ok(others.into_iter().fold(first.1, |all, (_, totals)| all.plus(totals)))
}

/// One thread's random players.
struct Players<'e> {
    engines: &'e [Engine],
    /// By engine, as is `rooms`.
    runners: Vec<Runner<'e>>,
    /// One game that goes on for more moves than this is a fault.
    rooms: Vec<u64>,
}

impl<'e> Players<'e> {
    fn new(engines: &'e [Engine]) -> Players<'e> {
        let room = |Engine { rules, .. }: &Engine| match rules.reads_history() {
            true => History::room(rules) as u64,
            false => u64::MAX,
        };
        let runners = engines.iter().map(Runner::new).collect();
        Players { engines, runners, rooms: engines.iter().map(room).collect() }
    }

    /// The outcome is that of the last game, whose winner has won the match, and which of a mixed
    /// match's games that was comes with it. A match is cut off after `max_moves`.
    #[inline(always)]
    fn play_match(
        &mut self,
        mut present: usize,
        state: &mut State,
        history: &mut History,
        random: &mut Random,
        max_moves: u64,
    ) -> Result<(Playout, usize), Fault> {
        let (mut total, mut games) =
            (self.play_game(present, state, history, random, max_moves)?, 1);
        let (is_match, mut later) = (self.engines[present].rules.target.is_some(), None::<State>);
        while let Some(outcome) = total.outcome.filter(|_| is_match)
            && let Some((next, start)) =
                next_game(self.engines, present, later.as_ref().unwrap_or(&*state), outcome)?
        {
            // Games that are over as they begin make no moves, and must still come to an end.
            if games >= max_moves {
                return Ok((Playout { outcome: None, ..total }, present));
            }
            let (state, mut history) =
                (later.insert(start), History::new(&self.engines[next].rules));
            total.outcome = self.runners[next].arrive(state, &mut history)?;
            if total.outcome.is_none() {
                let left = max_moves.saturating_sub(total.moves);
                let game = self.play_game(next, state, &mut history, random, left)?;
                (total.moves, total.outcome) = (total.moves + game.moves, game.outcome);
                total.choices += game.choices;
            }
            (present, games) = (next, games + 1);
        }
        Ok((total, present))
    }

    #[inline(always)]
    fn play_game(
        &mut self,
        present: usize,
        state: &mut State,
        history: &mut History,
        random: &mut Random,
        moves: u64,
    ) -> Result<Playout, Fault> {
        let (runner, room) = (&mut self.runners[present], self.rooms[present]);
        let game = runner.playout(state, history, random, moves.min(room))?;
        let is_full = game.outcome.is_none() && room < moves;
        if is_full { Err(History::overflow(&runner.engine.rules)) } else { Ok(game) }
    }
}
