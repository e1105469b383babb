//! The plain interpreter's face: one call for each question about a position.

use super::compile::kernels::Kernels;
use super::interpret::interpreter::{fresh, interpret};
use super::{Choices, Engine, Fault, FaultKind, History, Outcome, Repeats, Throw};
use crate::rules::board::SiteSet;
use crate::rules::{Ban, Expr, Rules, Side, State, Stop};

impl Engine {
    /// Fails if the setup cannot be made.
    pub fn new(rules: Rules) -> Result<Engine, Fault> {
        let (zeros, mut blank) = (rules.layout.empty_state(), rules.layout.empty_state());
        interpret!(&rules, &zeros, |interpreter| interpreter.initialise_variables(&mut blank))?;
        let mut set_up = blank.clone();
        interpret!(&rules, &blank, |interpreter| interpreter.set_up(&mut set_up))?;
        rules.layout.stop.set(&mut set_up, rules.opening.0 as u64);
        Ok(Engine { kernels: Kernels::new(&rules), rules, blank, set_up })
    }

    pub fn start(&self) -> Result<State, Fault> {
        self.settle(self.set_up.clone())
    }

    /// Plays out whatever needs no decision, within the present turn.
    pub fn settle(&self, mut state: State) -> Result<State, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.settle(&mut state))?;
        Ok(state)
    }

    /// The same pieces and lasting variables, as a turn of `side` begins.
    pub fn fresh(&self, state: &[u64], side: Side) -> State {
        fresh(&self.rules, &self.blank, state, side)
    }

    /// The same position, with every count of turns and other history as it starts.
    pub fn without_history(&self, state: &[u64]) -> State {
        let words = state.iter().zip(&self.blank).zip(&self.rules.layout.identity);
        words.map(|((word, blank), mask)| word & mask | blank & !mask).collect()
    }

    /// The legal moves with their routes, whether or not the game is over.
    pub fn legal_choices(&self, state: &[u64], history: &History) -> Result<Choices, Fault> {
        let mut choices = self.choices(state)?;
        if self.rules.has_history_bans() {
            choices.leave_out(|next| Ok(self.ban_on(next, history)?.is_some()))?;
        }
        Ok(choices)
    }

    /// The first ban that counts repetitions and forbids a move to this state.
    pub fn ban_on(&self, next: &[u64], history: &History) -> Result<Option<&Ban>, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.ban_on(next, history))
    }

    /// Adds the state in which a turn begins to the history, and gives what its endings may ask.
    pub fn remember(&self, state: &[u64], history: &mut History) -> Repeats {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.remember(state, history))
    }

    /// [`Engine::legal_choices`], with the bans that count repetitions set aside.
    pub fn choices(&self, state: &[u64]) -> Result<Choices, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.routed_choices(state))
    }

    /// The states of [`Engine::choices`], without the cost of their routes.
    pub fn successors(&self, state: &[u64]) -> Result<Vec<State>, Fault> {
        let branches =
            interpret!(&self.rules, &self.blank, |interpreter| interpreter.choices(state))?;
        Ok(branches.into_iter().map(|branch| branch.state).collect())
    }

    pub fn judge(&self, state: &[u64], repeats: Repeats) -> Result<Option<Outcome>, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| {
            interpreter.repeats = repeats;
            interpreter.judge(state)
        })
    }

    /// The rules' own estimate of a position for one side, if they give one.
    pub fn evaluate(&self, state: &[u64], side: Side) -> Result<Option<i64>, Fault> {
        self.rules.evaluation.as_ref().map(|value| self.number(value, state, side)).transpose()
    }

    /// The value of an expression that needs no picks, from one side.
    pub fn number(&self, expr: &Expr, state: &[u64], side: Side) -> Result<i64, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.number(expr, state, side))
    }

    /// Like [`Engine::number`], for an expression that gives sites.
    pub fn sites(&self, expr: &Expr, state: &[u64], side: Side) -> Result<SiteSet, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| {
            interpreter.evaluate(expr, state, side).map(|sites| sites.resize())
        })
    }

    /// How the dice can fall in a chance state. At least one throw counts. Other states have none.
    pub fn throws(&self, state: &[u64]) -> Result<Vec<Throw>, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.throws(state))
    }

    /// The same, before anything that follows with no decision.
    pub(super) fn falls(&self, state: &[u64]) -> Result<Vec<Throw>, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.falls(state))
    }

    pub(super) fn settled(&self, state: &[u64]) -> Result<State, Fault> {
        let mut state = State::from_slice(state);
        interpret!(&self.rules, &self.blank, |interpreter| interpreter.settle(&mut state))?;
        Ok(state)
    }

    /// The fault of a position that has no move and no outcome.
    pub fn stuck(&self, state: &[u64]) -> Fault {
        Fault::new(
            FaultKind::Stuck(self.rules.players[self.rules.turn(state)].clone()),
            self.rules.stops[Stop::TURN].rest.span,
        )
    }
}
