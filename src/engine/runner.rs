//! Moves and verdicts for searches: states only, in buffers that are used again.

use super::{Engine, Fault, History, Outcome, Random, Repeats};
use crate::board::Side;
use crate::rules::State;

/// How far a random game got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    /// Rolls are not counted.
    pub moves: u64,
    /// The legal moves, summed over the moves made.
    pub choices: u64,
    /// Absent if the game was cut off.
    pub outcome: Option<Outcome>,
}

/// One thread's access to a game. States are slices of `rules.layout.words` words, and lists of
/// them lie end to end in one vector. The order of a list means nothing, but is always the same.
pub struct Runner<'e> {
    pub engine: &'e Engine,
    scratch: Vec<u64>,
    weights: Vec<u32>,
}

impl<'e> Runner<'e> {
    pub fn new(engine: &'e Engine) -> Runner<'e> {
        Runner { engine, scratch: Vec::new(), weights: Vec::new() }
    }

    /// Appends the distinct states that one move leads to, whether or not the game is over.
    /// A roll leads to a chance state.
    pub fn successors(&mut self, state: &[u64], found: &mut Vec<u64>) -> Result<(), Fault> {
        found.extend(self.engine.successors(state)?.into_iter().flatten());
        Ok(())
    }

    /// The number of [`Runner::successors`].
    pub fn count_moves(&mut self, state: &[u64]) -> Result<usize, Fault> {
        Ok(self.engine.successors(state)?.len())
    }

    /// Appends the states that the dice lead to from a chance state, and their relative chances.
    pub fn throws(
        &mut self,
        state: &[u64],
        found: &mut Vec<u64>,
        weights: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        for throw in self.engine.throws(state)? {
            if let Some(state) = throw.state {
                found.extend(state);
                weights.push(throw.weight);
            }
        }
        Ok(())
    }

    /// [`Repeats::FIRST`] sets the rules about repetition aside.
    pub fn judge(&mut self, state: &[u64], repeats: Repeats) -> Result<Option<Outcome>, Fault> {
        self.engine.judge(state, repeats)
    }

    /// Judges a state that play has just reached, and adds it to the history if a turn begins.
    pub fn arrive(
        &mut self,
        state: &[u64],
        history: &mut History,
    ) -> Result<Option<Outcome>, Fault> {
        let counts = self.engine.rules.reads_history() && self.engine.rules.is_turn_start(state);
        self.judge(state, if counts { history.push(state) } else { Repeats::FIRST })
    }

    pub fn evaluate(&mut self, state: &[u64], side: Side) -> Result<Option<i64>, Fault> {
        self.engine.evaluate(state, side)
    }

    /// Throws the dice in a chance state. Otherwise makes a move, each being equally likely.
    /// Returns how many there were to choose from.
    pub fn random_step(&mut self, state: &mut [u64], random: &mut Random) -> Result<usize, Fault> {
        let (mut found, mut weights) =
            (std::mem::take(&mut self.scratch), std::mem::take(&mut self.weights));
        found.clear();
        weights.clear();
        let index = if self.engine.rules.is_chance(state) {
            self.throws(state, &mut found, &mut weights)?;
            random.weighted(weights.iter().copied())
        } else {
            self.successors(state, &mut found)?;
            random.below(found.len() / state.len())
        };
        let chosen =
            found.chunks_exact(state.len()).nth(index).ok_or_else(|| self.engine.stuck(state))?;
        state.copy_from_slice(chosen);
        (self.scratch, self.weights) = (found, weights);
        Ok(self.scratch.len() / state.len())
    }

    /// Plays at random from a state that has arrived and is not over, to the end of the game or
    /// for `max_moves`. The state is left where play stopped, and the history as it was found.
    pub fn playout(
        &mut self,
        state: &mut State,
        history: &mut History,
        random: &mut Random,
        max_moves: u64,
    ) -> Result<Playout, Fault> {
        let (rules, length) = (&self.engine.rules, history.len());
        let mut playout = Playout { moves: 0, choices: 0, outcome: None };
        while playout.outcome.is_none() && playout.moves < max_moves {
            let rolling = rules.is_chance(state);
            let choices = self.random_step(state, random)?;
            if !rolling && !rules.is_chance(state) {
                playout.moves += 1;
                playout.choices += choices as u64;
            }
            playout.outcome = self.arrive(state, history)?;
        }
        history.truncate(length);
        Ok(playout)
    }
}
