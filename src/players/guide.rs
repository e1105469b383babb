//! The worth of a position that is not searched: from a network, or else from the file's `evaluate`.

use super::table::hash_of;
use super::traits::Traits;
use super::worth::{DISCOUNT, sign, worth};
use crate::endgames::Prober;
use crate::engine::{Engine, Fault, Outcome, Runner};
use crate::network::{Chances, Evaluator, Network};
use crate::rules::{EndingId, PerSide, Side};

/// No guess reaches this unless wins differ in worth, so a value beyond it is a result.
const BEST_GUESS: f64 = 0.9;
/// Otherwise a guess is only just short of the result that it expects.
const NEARLY: f64 = 0.999;

#[derive(Clone)]
pub struct Guide {
    pub evaluator: Option<Evaluator>,
    pub prober: Option<Prober>,
    has_evaluation: bool,
    /// What each class of result is worth to each side, at the present stakes.
    worths: PerSide<Chances>,
    /// The lead by `evaluate` that counts as halfway to a win.
    pub large_lead: f64,
    /// The most by which a move is misjudged, and what decides by how much each is.
    pub doubt: f64,
    pub mood: u64,
    /// A value beyond this, either way, is a result.
    pub best_guess: f64,
}

impl Guide {
    pub fn new(network: Option<Network>, has_evaluation: bool) -> Guide {
        Guide {
            evaluator: network.map(Evaluator::new),
            prober: None,
            has_evaluation,
            worths: PerSide::default(),
            large_lead: 1.0,
            doubt: 0.0,
            mood: 0,
            best_guess: BEST_GUESS,
        }
    }

    pub fn is_learnt(&self) -> bool {
        self.evaluator.is_some()
    }

    /// Whether it tells any positions apart.
    pub fn has_opinions(&self) -> bool {
        self.has_evaluation || self.is_learnt()
    }

    /// Takes the stakes, and the score of a match, from the position that is to be searched.
    pub fn note_stakes(&mut self, engine: &Engine, traits: &Traits, state: &[u64]) {
        let Some(evaluator) = &self.evaluator else { return };
        let multiple = traits.multiple(engine, state);
        let scale = if traits.scored { NEARLY } else { NEARLY * BEST_GUESS };
        self.best_guess = if traits.scored { f64::INFINITY } else { BEST_GUESS };
        for side in Side::ALL {
            for (value, (is_won, score)) in
                self.worths[side].iter_mut().zip(evaluator.scores().results())
            {
                let outcome = result(side, is_won, score as f64 * multiple);
                *value = (scale * worth(engine, state, outcome, side)) as f32;
            }
        }
    }

    /// How much better than it is a move looks. Were every position in a search misjudged instead, the
    /// moves that leave the fewest replies would look best.
    pub fn whim(&self, next: &[u64]) -> f64 {
        let whim = hash_of(next.iter().copied().chain([self.mood])) as i64;
        if self.has_opinions() { self.doubt * whim as f64 / i64::MAX as f64 } else { 0.0 }
    }

    /// The exact worth of a position that is in a table.
    #[inline]
    pub fn look_up(&mut self, engine: &Engine, state: &[u64], side: Side) -> Option<f64> {
        let known = self.prober.as_mut()?.consult(state)?;
        let outcome = result(engine.rules.turn(state), known.plies().map(|_| known.is_win()), 1.0);
        Some(worth(engine, state, outcome, side) * DISCOUNT.powi(known.plies().unwrap_or(0).into()))
    }

    #[inline]
    pub fn guess(&mut self, runner: &mut Runner, state: &[u64], side: Side) -> Result<f64, Fault> {
        let me = runner.engine.rules.turn(state);
        let value = if let Some(evaluator) = &mut self.evaluator {
            let (chances, classes) =
                (evaluator.chances(runner, state), evaluator.scores().classes());
            let terms = chances.iter().zip(&self.worths[me]).take(classes);
            f64::from(terms.map(|(chance, worth)| chance * worth).sum::<f32>())
        } else if self.has_evaluation {
            let lead = lead(runner, state, me)? as f64;
            BEST_GUESS * lead / (lead.abs() + self.large_lead)
        } else {
            return Ok(0.0);
        };
        Ok(sign(me, side) * value)
    }
}

/// How far `side` is ahead of the other, by the rules' `evaluate`.
pub fn lead(runner: &mut Runner, state: &[u64], side: Side) -> Result<i64, Fault> {
    let mine = runner.evaluate(state, side)?.unwrap_or(0);
    Ok(mine - runner.evaluate(state, side.other())?.unwrap_or(0))
}

/// An outcome that `side` wins, loses or draws. What it is worth does not depend on its ending.
pub fn result(side: Side, is_won: Option<bool>, score: f64) -> Outcome {
    let winner = is_won.map(|is_won| if is_won { side } else { side.other() });
    Outcome { winner, ending: EndingId(0), score: score.round() as i64 }
}
