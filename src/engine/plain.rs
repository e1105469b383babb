//! The plain interpreter's face: one call for each question about a position.

use super::interpreter::{Interpreter, fresh};
use super::kernels::Kernels;
use super::{Fault, FaultKind, Repeats, Route, Routes};
use crate::board::Side;
use crate::rules::dice::Dice;
use crate::rules::{EndingId, Rules, State, Stop, StopKind};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ending: EndingId,
    pub score: i64,
}

/// A legal move. It is a roll if its state is a chance state.
#[derive(Clone, Debug)]
pub struct Choice {
    pub state: State,
    pub route: Route,
}

#[derive(Clone, Debug)]
pub struct Choices {
    pub moves: Vec<Choice>,
    pub routes: Routes,
}

/// One distinct way for the dice to fall.
#[derive(Clone, Debug)]
pub struct Throw {
    /// One handful, or one for each side if each has the pool.
    pub dice: Vec<Dice>,
    /// Its chance, relative to the others'.
    pub weight: u32,
    /// Absent when the rules say to throw again.
    pub state: Option<State>,
}

#[derive(Debug)]
pub struct Engine {
    pub rules: Rules,
    /// An empty board with every variable at its starting value.
    pub blank: State,
    /// The pieces set up, before any opening is played.
    set_up: State,
    pub(super) kernels: Kernels,
}

/// Runs `$body` with an interpreter whose sets are just wide enough for the game.
macro_rules! interpret {
    ($rules:expr, $blank:expr, |$interpreter:ident| $body:expr) => {
        match $rules.set_words() {
            ..=1 => interpret!(1, $rules, $blank, $interpreter, $body),
            2 => interpret!(2, $rules, $blank, $interpreter, $body),
            3..=6 => interpret!(6, $rules, $blank, $interpreter, $body),
            _ => interpret!(16, $rules, $blank, $interpreter, $body),
        }
    };
    ($words:literal, $rules:expr, $blank:expr, $interpreter:ident, $body:expr) => {{
        let mut $interpreter = Interpreter::<$words>::new($rules, $blank);
        $body
    }};
}

impl Engine {
    /// Fails if the setup cannot be made.
    pub fn new(rules: Rules) -> Result<Engine, Fault> {
        let (zeros, mut blank) = (rules.layout.empty_state(), rules.layout.empty_state());
        interpret!(&rules, &zeros, |interpreter| interpreter.initialise_variables(&mut blank))?;
        let mut set_up = blank.clone();
        interpret!(&rules, &blank, |interpreter| interpreter.set_up(&mut set_up))?;
        rules.layout.stop.set(&mut set_up, rules.opening as u64);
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

    /// The legal moves with their routes, whether or not the game is over.
    pub fn choices(&self, state: &[u64]) -> Result<Choices, Fault> {
        interpret!(&self.rules, &self.blank, |interpreter| {
            interpreter.routes = Some(Routes::default());
            let moves = interpreter
                .choices(state)?
                .into_iter()
                .map(|branch| Choice { state: branch.state, route: branch.route });
            Ok(Choices { moves: moves.collect(), routes: interpreter.routes.unwrap_or_default() })
        })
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
        let Some(evaluation) = &self.rules.evaluation else { return Ok(None) };
        interpret!(&self.rules, &self.blank, |interpreter| interpreter
            .number(evaluation, state, side)
            .map(Some))
    }

    /// How the dice can fall in a chance state. At least one throw counts. Other states have none.
    pub fn throws(&self, state: &[u64]) -> Result<Vec<Throw>, Fault> {
        let rules = &self.rules;
        let StopKind::Rolling { pool, until, then } = &rules.stop(state).kind else {
            return Ok(Vec::new());
        };
        let mut throws = Vec::new();
        for (dice, weight) in self.handfuls(*pool) {
            let mut after = State::from_slice(state);
            dice.iter()
                .enumerate()
                .for_each(|(side, &dice)| rules.set_scalar(&mut after, *pool, side, dice as i64));
            rules.layout.stop.set(&mut after, *then as u64);
            throws.push(Throw { dice, weight, state: Some(after) });
        }
        interpret!(rules, &self.blank, |interpreter| {
            for throw in &mut throws {
                let Some(mut after) = throw.state.take() else { continue };
                if until
                    .as_ref()
                    .map_or(Ok(true), |until| interpreter.holds(until, &after, rules.turn(state)))?
                {
                    interpreter.settle(&mut after)?;
                    throw.state = Some(after);
                }
            }
        });
        match until {
            Some(until) if throws.iter().all(|throw| throw.state.is_none()) => {
                Err(Fault::new(FaultKind::EndlessRoll, until.span))
            }
            _ => Ok(throws),
        }
    }

    fn handfuls(&self, pool: usize) -> Vec<(Vec<Dice>, u32)> {
        let variable = &self.rules.variables[pool];
        let single = variable.pool.as_ref().map(|pool| pool.handfuls()).unwrap_or_default();
        if !variable.per_player {
            return single.into_iter().map(|(dice, weight)| (vec![dice], weight)).collect();
        }
        single
            .iter()
            .flat_map(|(first, ways)| {
                single.iter().map(move |(second, more)| (vec![*first, *second], ways * more))
            })
            .collect()
    }

    /// Each side's points in a match, counting the game that has just ended in `outcome`.
    pub fn match_scores(&self, state: &[u64], outcome: Option<Outcome>) -> [i64; 2] {
        let mut scores = [0, 1].map(|side| {
            self.rules.bookkeeping.score.map_or(0, |score| self.rules.scalar(state, score, side))
        });
        if let Some(Outcome { winner: Some(winner), score, .. }) = outcome {
            scores[winner] += score.max(0);
        }
        scores
    }

    /// The start of the next game of a match, unless there is no match or it has been won.
    pub fn next_game(&self, state: &[u64], outcome: Outcome) -> Result<Option<State>, Fault> {
        let (rules, scores) = (&self.rules, self.match_scores(state, Some(outcome)));
        let unfinished =
            rules.target.is_some_and(|target| scores.iter().all(|&score| score < target));
        let Some(score) = rules.bookkeeping.score.filter(|_| unfinished) else { return Ok(None) };
        let kept = self.set_up.iter().zip(state).zip(&rules.layout.per_match);
        let mut next: State = kept.map(|((fresh, old), mask)| fresh & !mask | old & mask).collect();
        (0..2).for_each(|side| rules.set_scalar(&mut next, score, side, scores[side]));
        self.settle(next).map(Some)
    }

    /// The fault of a position that has no move and no outcome.
    pub fn stuck(&self, state: &[u64]) -> Fault {
        Fault::new(
            FaultKind::Stuck(self.rules.players[self.rules.turn(state)].clone()),
            self.rules.stops[Stop::TURN].rest.span,
        )
    }
}
