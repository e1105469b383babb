//! Plays many games at random, and totals how they ended.

use rayon::prelude::*;

use crate::engine::{Engine, Fault, History, Outcome, Random, Runner};
use crate::rules::State;

/// Games are shared among threads in batches of this many.
const BATCH: u64 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Where a match is being played, each whole match counts as one.
    pub games: u64,
    pub seed: u64,
    /// Where a game is cut off, and counted as unfinished.
    pub max_moves: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    pub moves: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub unfinished: u64,
    /// How often each ending decided a game.
    pub reasons: Vec<u64>,
}

impl Totals {
    fn new(engine: &Engine) -> Totals {
        Totals {
            games: 0,
            moves: 0,
            wins: [0; 2],
            draws: 0,
            unfinished: 0,
            reasons: vec![0; engine.rules.endings.len()],
        }
    }

    fn record(&mut self, moves: u64, outcome: Option<Outcome>) {
        self.games += 1;
        self.moves += moves;
        match outcome {
            None => self.unfinished += 1,
            Some(outcome) => {
                self.reasons[outcome.ending] += 1;
                *outcome.winner.map_or(&mut self.draws, |winner| &mut self.wins[winner]) += 1;
            }
        }
    }

    fn plus(mut self, other: Totals) -> Totals {
        self.games += other.games;
        self.moves += other.moves;
        self.wins = [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]];
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.reasons.iter_mut().zip(other.reasons).for_each(|(total, count)| *total += count);
        self
    }
}

/// Game `k` is played with stream `k` of the seed, so the totals do not depend on the threads.
/// `progress` is told each number of games finished.
pub fn simulate(
    engine: &Engine,
    start: &State,
    plan: Plan,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Totals, Fault> {
    let play_batch = |runner: &mut Runner, batch: u64| {
        let (mut totals, mut history) = (Totals::new(engine), History::new(&engine.rules));
        let first = runner.arrive(start, &mut history)?;
        let mut state = start.clone();
        for game in batch * BATCH..plan.games.min((batch + 1).saturating_mul(BATCH)) {
            state.copy_from_slice(start);
            let (moves, outcome) = match first {
                None => play_match(
                    runner,
                    &mut state,
                    &mut history,
                    &mut Random::new(plan.seed, game),
                    plan.max_moves,
                )?,
                over => (0, over),
            };
            totals.record(moves, outcome);
        }
        progress(totals.games);
        Ok(totals)
    };
    let batches = (0..plan.games.div_ceil(BATCH))
        .into_par_iter()
        .map_init(|| Runner::new(engine), play_batch);
    batches.try_reduce(|| Totals::new(engine), |left, right| Ok(left.plus(right)))
}

/// The moves played and the outcome of the last game, whose winner has won the match.
fn play_match(
    runner: &mut Runner,
    state: &mut State,
    history: &mut History,
    random: &mut Random,
    max_moves: u64,
) -> Result<(u64, Option<Outcome>), Fault> {
    let mut playout = runner.playout(state, history, random, max_moves)?;
    let (mut moves, mut games) = (playout.moves, 1);
    while let Some(outcome) = playout.outcome.filter(|_| runner.engine.rules.target.is_some())
        && let Some(next) = runner.engine.next_game(state, outcome)?
    {
        // Games that are over as they begin make no moves, and must still come to an end.
        if games >= max_moves {
            return Ok((moves, None));
        }
        let mut history = History::new(&runner.engine.rules);
        *state = next;
        playout.outcome = runner.arrive(state, &mut history)?;
        if playout.outcome.is_none() {
            playout =
                runner.playout(state, &mut history, random, max_moves.saturating_sub(moves))?;
            moves += playout.moves;
        }
        games += 1;
    }
    Ok((moves, playout.outcome))
}
