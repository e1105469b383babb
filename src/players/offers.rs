//! Moves that change only what is at stake, told by their shapes, and play that leaves them out.
//!
//! A *concession* is a move that loses at once for a score. An *offer* moves no piece, and hands
//! the opponent a decision that includes a concession. Any other move is *steady*.

use super::clock::Searched;
use super::guide::lead;
use super::search::{LONGEST_PLAYOUT, Search};
use crate::engine::{Fault, Outcome};
use crate::rules::{Side, State, StopKind};

impl Search<'_, '_> {
    /// Like [`Search::list_moves`], but offers are not searched. Says whether any was left out.
    #[inline]
    pub fn list_moves_but_offers(
        &mut self,
        state: &[u64],
        found: &mut Vec<u64>,
    ) -> Result<bool, Fault> {
        self.list_moves(state, found)?;
        let length = found.len();
        self.leave_out(state, found, |search, next| search.offer(state, next))?;
        Ok(found.len() < length)
    }

    pub fn list_steady_moves(&mut self, state: &[u64], found: &mut Vec<u64>) -> Result<(), Fault> {
        let side = self.rules.turn(state);
        self.list_moves_but_offers(state, found)?;
        self.leave_out(state, found, |search, next| search.concession(side, next))
    }

    pub fn is_steady(&mut self, state: &[u64], next: &[u64]) -> Result<bool, Fault> {
        Ok(self.concession(self.rules.turn(state), next)?.or(self.offer(state, next)?).is_none())
    }

    /// Drops the moves that have something at stake, but never the last.
    #[inline]
    fn leave_out(
        &mut self,
        state: &[u64],
        found: &mut Vec<u64>,
        at_stake: impl Fn(&mut Self, &[u64]) -> Result<Option<f64>, Fault>,
    ) -> Result<(), Fault> {
        if !self.traits.stakes {
            return Ok(());
        }
        for start in (0..found.len()).step_by(state.len()).rev() {
            let next = start..start + state.len();
            if found.len() > state.len() && at_stake(self, &found[next.clone()])?.is_some() {
                found.drain(next);
            }
        }
        Ok(())
    }

    /// What `side` is left with, if a move to this state is its concession.
    fn concession(&mut self, side: Side, next: &[u64]) -> Result<Option<f64>, Fault> {
        if !matches!(self.rules.stop(next).kind, StopKind::Ended(_)) {
            return Ok(None);
        }
        Ok(self.ending(next, side)?.filter(|value| *value < 0.0))
    }

    /// What the mover gains if the opponent gives up, if the move is an offer.
    pub fn offer(&mut self, state: &[u64], next: &[u64]) -> Result<Option<f64>, Fault> {
        let (rules, answerer) = (self.rules, self.rules.turn(next));
        let mut words = state.iter().zip(next).zip(&self.traits.pieces);
        if answerer == rules.turn(state)
            || rules.is_turn_start(next)
            || rules.is_chance(next)
            || matches!(rules.stop(next).kind, StopKind::Ended(_))
            || words.any(|((old, new), mask)| (old ^ new) & mask != 0)
        {
            return Ok(None);
        }
        for answer in self.moves(next)? {
            if let Some(value) = self.concession(answerer, &answer)? {
                return Ok(Some(-value));
            }
        }
        Ok(None)
    }

    /// Plays a game of steady moves from a state that has arrived, and leaves it where that ended.
    /// Where there are stakes each move is the one that `evaluate` likes best, and otherwise any.
    pub fn playout(&mut self, state: &mut State) -> Searched<Option<Outcome>> {
        if !self.traits.stakes {
            return self.random_playout(state);
        }
        let (length, mut found, mut outcome) = (self.history.len(), Vec::new(), None);
        for _ in 0..LONGEST_PLAYOUT {
            self.clock.look()?;
            if self.rules.is_chance(state) {
                self.runner.random_step(state, self.history, self.random)?;
            } else {
                self.list_steady_moves(state, &mut found)?;
                let chosen = self.favourite(state, &found)?;
                state.copy_from_slice(chosen);
            }
            outcome = self.runner.arrive(state, self.history)?;
            if outcome.is_some() {
                break;
            }
        }
        self.history.truncate(length);
        Ok(outcome)
    }

    fn favourite<'f>(&mut self, state: &[u64], found: &'f [u64]) -> Searched<&'f [u64]> {
        let (side, width) = (self.rules.turn(state), state.len());
        let any = &found[self.random.below(found.len() / width) * width..][..width];
        if found.len() == width || self.rules.evaluation.is_none() {
            return Ok(any);
        }
        self.clock.tick()?;
        let mut best = (lead(self.runner, any, side)?, any);
        for next in found.chunks_exact(width) {
            let lead = lead(self.runner, next, side)?;
            if lead > best.0 {
                best = (lead, next);
            }
        }
        Ok(best.1)
    }
}
