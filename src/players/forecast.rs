//! The chance of each result if play goes on steadily: from a network, or else from playouts.

use super::clock::Searched;
use super::search::Search;
use super::worth::MOST_THROWS;
use crate::network::{Chances, Scores, add_scaled};
use crate::rules::Side;

/// Whether the game is won, unless it is drawn, its score at the opening stakes, and its weight.
pub type Share = (Option<bool>, f64, f64);

/// For one side.
#[derive(Clone, Default)]
pub struct Forecast(Vec<Share>);

impl Forecast {
    pub fn add(&mut self, (is_won, score, weight): Share) {
        match self.0.iter_mut().find(|it| (it.0, it.1) == (is_won, score)) {
            Some(share) => share.2 += weight,
            None => self.0.push((is_won, score, weight)),
        }
    }

    pub fn total(&self) -> f64 {
        self.0.iter().map(|share| share.2).sum()
    }

    pub fn weight(&self, is_won: Option<bool>) -> f64 {
        self.0.iter().filter(|share| share.0 == is_won).map(|share| share.2).sum()
    }

    /// The mean worth of the wins, the losses or the draws, given that of each score.
    pub fn mean(&self, is_won: Option<bool>, worth: impl Fn(f64) -> f64) -> f64 {
        let (shares, weight) = (self.0.iter().filter(|it| it.0 == is_won), self.weight(is_won));
        let total: f64 = shares.map(|&(_, score, weight)| weight * worth(score)).sum();
        if weight > 0.0 { total / weight } else { worth(1.0) }
    }
}

impl Search<'_, '_> {
    /// Adds the result of one playout from a state that has arrived.
    pub fn add_playout(
        &mut self,
        forecast: &mut Forecast,
        state: &[u64],
        side: Side,
    ) -> Searched<()> {
        let mut end = state.into();
        self.clock.tick()?;
        forecast.add(self.playout(&mut end)?.map_or((None, 0.0, 1.0), |outcome| {
            let score = outcome.score as f64 / self.traits.multiple(self.runner.engine, &end);
            (outcome.winner.map(|winner| winner == side), score, 1.0)
        }));
        Ok(())
    }

    /// Adds what the network expects after so many turns from a state that has arrived, in which
    /// each player makes the move that looks best.
    pub fn add_foresight(
        &mut self,
        forecast: &mut Forecast,
        state: &[u64],
        side: Side,
        turns: u8,
    ) -> Searched<()> {
        let chances = self.foresee(state, side, turns)?;
        let results = self.guide.evaluator.iter().flat_map(|it| it.scores().results());
        for ((is_won, score), chance) in results.zip(chances) {
            forecast.add((is_won, score as f64, chance.into()));
        }
        Ok(())
    }

    /// What the network itself expects.
    pub fn chances(&mut self, state: &[u64], side: Side) -> Chances {
        let chances = self.guide.evaluator.as_mut().map(|it| it.chances(self.runner, state));
        let chances = chances.unwrap_or_default();
        if self.rules.turn(state) == side { chances } else { Scores::reversed(chances) }
    }

    /// Judges a state that play has just reached, and gives its class of result if it is the end.
    pub fn arrive_in_class(&mut self, state: &[u64], side: Side) -> Searched<Option<Chances>> {
        let outcome = self.runner.arrive(state, self.history)?;
        Ok(outcome.zip(self.guide.evaluator.as_ref()).map(|(outcome, evaluator)| {
            let score = outcome.score as f64 / self.traits.multiple(self.runner.engine, state);
            evaluator.scores().certain(outcome.winner.map(|winner| winner == side), score)
        }))
    }

    fn foresee(&mut self, state: &[u64], side: Side, turns: u8) -> Searched<Chances> {
        let (mut found, mut weights, width) = (Vec::new(), Vec::new(), state.len());
        if turns > 0 && self.rules.is_chance(state) {
            self.runner.throws(state, &mut found, &mut weights)?;
        } else if turns > 0 {
            self.list_steady_moves(state, &mut found)?;
            let best = self.best_at_a_glance(state, &found)?;
            (found, weights) = (best.to_vec(), vec![1]);
        }
        if !(1..=MOST_THROWS).contains(&weights.len()) {
            return Ok(self.chances(state, side));
        }
        let (mut mean, total) = (Chances::default(), weights.iter().sum::<u32>() as f32);
        for (next, &weight) in found.chunks_exact(width).zip(&weights) {
            self.clock.tick()?;
            let (length, left) =
                (self.history.len(), turns - u8::from(self.rules.is_turn_start(next)));
            let ended = self.arrive_in_class(next, side)?;
            let chances = ended.map_or_else(|| self.foresee(next, side, left), Ok)?;
            self.history.truncate(length);
            add_scaled(&mut mean, &chances, weight as f32 / total);
        }
        Ok(mean)
    }

    fn best_at_a_glance<'f>(&mut self, state: &[u64], found: &'f [u64]) -> Searched<&'f [u64]> {
        let (side, mut best) = (self.rules.turn(state), (f64::NEG_INFINITY, &found[..state.len()]));
        for next in found.chunks_exact(state.len()).filter(|_| found.len() > state.len()) {
            self.clock.tick()?;
            let ending = self.ending(next, side)?;
            let value = ending.map_or_else(|| self.guide.guess(self.runner, next, side), Ok)?;
            if value > best.0 {
                best = (value, next);
            }
        }
        Ok(best.1)
    }
}
