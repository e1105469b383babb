//! The plain interpreter with nothing played behind the scenes, and with its work counted.

use crate::engine::interpreter::{Interpreter, Run};
use crate::engine::{Choice, Choices, Engine, Fault, Outcome, Repeats, Routes, Throw};
use crate::rules::Rules;

/// What it costs to ask anything, and to make one throw, in the interpreter's units.
const OVERHEAD: usize = 12;

/// Effects that need no decision are moves here, so that every clause shows up in some route.
pub struct Probe {
    pub engine: Engine,
    /// The same on every machine, unlike the time taken.
    pub work: usize,
}

/// Runs `$body` with a narrow interpreter if that is wide enough, and counts its work.
macro_rules! metered {
    ($probe:ident, |$interpreter:ident| $body:expr) => {
        match $probe.engine.rules.set_words() {
            ..=1 => metered!(1, $probe, $interpreter, $body),
            2 => metered!(2, $probe, $interpreter, $body),
            3..=6 => metered!(6, $probe, $interpreter, $body),
            _ => metered!(16, $probe, $interpreter, $body),
        }
    };
    ($words:literal, $probe:ident, $interpreter:ident, $body:expr) => {{
        let mut $interpreter =
            Interpreter::<$words>::new(&$probe.engine.rules, &$probe.engine.blank);
        let result: Run<_> = $body;
        $probe.work += OVERHEAD + $interpreter.work;
        result
    }};
}

impl Probe {
    pub fn new(rules: &Rules) -> Result<Probe, Fault> {
        let mut rules = rules.clone();
        rules.stops.iter_mut().for_each(|stop| stop.may_be_silent = false);
        Ok(Probe { engine: Engine::new(rules)?, work: 0 })
    }

    pub fn choices(&mut self, state: &[u64]) -> Result<Choices, Fault> {
        metered!(self, |interpreter| {
            interpreter.routes = Some(Routes::default());
            interpreter.choices(state).map(|branches| Choices {
                moves: branches
                    .into_iter()
                    .map(|branch| Choice { state: branch.state, route: branch.route })
                    .collect(),
                routes: interpreter.routes.take().unwrap_or_default(),
            })
        })
    }

    pub fn judge(&mut self, state: &[u64], repeats: Repeats) -> Result<Option<Outcome>, Fault> {
        metered!(self, |interpreter| {
            interpreter.repeats = repeats;
            interpreter.judge(state)
        })
    }

    /// Works out the rules' estimate of a position, only to see whether that fails.
    pub fn try_evaluation(&mut self, state: &[u64]) -> Result<(), Fault> {
        let Some(evaluation) = &self.engine.rules.evaluation else { return Ok(()) };
        let side = self.engine.rules.turn(state);
        metered!(self, |interpreter| interpreter.number(evaluation, state, side).map(drop))
            .map_err(|fault| fault.within("evaluate"))
    }

    pub fn throws(&mut self, state: &[u64]) -> Result<Vec<Throw>, Fault> {
        let throws = self.engine.throws(state)?;
        self.work += OVERHEAD * throws.len();
        Ok(throws)
    }
}
