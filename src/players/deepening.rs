//! Ranks the moves of a position by alpha-beta, a turn deeper each time, on all threads.

use super::alpha_beta::{AlphaBeta, WIDE};
use super::clock::Searched;
use super::guide::lead;
use super::search::{Candidate, Search};
use super::worth::DISCOUNT;
use crate::engine::Fault;
use crate::rules::{Side, State};

/// The random moves from which the size of a large lead is learnt.
const SAMPLE_MOVES: usize = 24;
/// With dice, the moves that are followed after the first look and after later ones: how many at
/// most, and how far behind the best a network may put them.
const SHORTLISTS: [(usize, f64); 2] = [(8, 0.16), (4, 0.05)];

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Of the budget that is left.
    pub share: f64,
    /// In turns. With none, each move is judged as it stands.
    pub deepest: u8,
    /// Whether a line goes on until no capture is pending.
    pub follows_captures: bool,
    /// Whether every move is given its value, and not only the best.
    pub values_all: bool,
}

impl Scope {
    pub fn to_depth(deepest: u8) -> Scope {
        Scope { share: 1.0, deepest, follows_captures: true, values_all: false }
    }
}

pub struct Ranking {
    /// The best first. Of equal moves, that is the one that was given first.
    pub candidates: Vec<Candidate>,
    /// Whether a further search could add nothing.
    pub is_settled: bool,
    /// The depths that were finished.
    rounds: u8,
}

impl Search<'_, '_> {
    pub fn rank(&mut self, state: &[u64], moves: &[State], scope: Scope) -> Result<Ranking, Fault> {
        self.table.clear();
        if self.guide.has_opinions() && !self.guide.is_learnt() {
            self.within(scope.share, |search| search.measure_leads(state))?;
        }
        let rankings = self.on_each_thread(|search, thread| {
            let candidates =
                moves.iter().map(|state| Candidate { state: state.clone(), value: 0.0 });
            let mut ranking =
                Ranking { candidates: candidates.collect(), is_settled: false, rounds: 0 };
            search.within(scope.share, |search| {
                ranking.deepen(
                    &mut AlphaBeta::new(search, thread, scope.follows_captures),
                    state,
                    scope,
                )
            })?;
            Ok(ranking)
        })?;
        let furthest = rankings.into_iter().rev().max_by_key(|it| (it.is_settled, it.rounds));
        let mut ranking = furthest.ok_or_else(|| self.runner.engine.stuck(state))?;
        if !self.traits.dice && !ranking.is_settled {
            // The budget may have run out just as the favourite was found to lose.
            ranking.candidates.sort_by_key(|candidate| candidate.value < -self.guide.best_guess);
        }
        Ok(ranking)
    }

    /// `evaluate` has no unit, so its scale is taken from the positions nearby.
    fn measure_leads(&mut self, state: &[u64]) -> Searched<()> {
        let (mut state, length) = (State::from_slice(state), self.history.len());
        let mut total = 0.0;
        for count in 1..=SAMPLE_MOVES {
            total += lead(self.runner, &state, Side::BOTTOM)?.abs() as f64;
            self.guide.large_lead = 1.0 + 2.0 * total / count as f64;
            self.clock.look()?;
            self.runner.random_step(&mut state, self.history, self.random)?;
            if self.runner.arrive(&state, self.history)?.is_some() {
                break;
            }
            self.travel_light(length);
        }
        Ok(())
    }
}

impl Ranking {
    /// Keeps the best candidate first, whenever the budget runs out.
    fn deepen(&mut self, tree: &mut AlphaBeta, state: &[u64], scope: Scope) -> Searched<()> {
        let (rules, traits, is_learnt) =
            (tree.search.rules, tree.search.traits, tree.search.guide.is_learnt());
        // The rest of a turn can be long, and a network can judge the middle of one.
        let is_unfinished = self.candidates.iter().any(|it| !rules.is_turn_start(&it.state));
        let first = scope.deepest.min(u8::from(!(is_learnt && is_unfinished)));
        for depth in first..=scope.deepest {
            // Every other thread runs ahead, and fills the table for the rest.
            if tree.thread % 2 == 1
                && !traits.dice
                && depth % 2 == 1
                && depth > 2
                && depth < scope.deepest
            {
                continue;
            }
            tree.guessed = false;
            match scope.values_all {
                true => self.value_all(tree, state, depth)?,
                false => self.find_best(tree, state, depth)?,
            }
            let is_forced = |it: &Candidate| it.value.abs() > DISCOUNT.powi(i32::from(depth) + 1);
            let valued =
                if scope.values_all { &self.candidates[..] } else { &self.candidates[..1] };
            self.rounds = depth + 1;
            // With dice, a reply that was left out may be the one that saves the game.
            self.is_settled =
                !tree.guessed || !traits.scored && !traits.dice && valued.iter().all(is_forced);
            if traits.dice && !scope.values_all && depth > 0 {
                let ((most, gap), best) =
                    (SHORTLISTS[usize::from(depth > 1)], self.candidates[0].value);
                let gap = if is_learnt {
                    gap * tree.search.traits.multiple(tree.search.runner.engine, state)
                } else {
                    f64::INFINITY
                };
                self.candidates.sort_by(|one, other| other.value.total_cmp(&one.value));
                self.candidates.truncate(most);
                self.candidates.retain(|it| it.value >= best - gap);
            }
            if self.is_settled || self.candidates.len() == 1 && !scope.values_all {
                break;
            }
        }
        Ok(())
    }

    fn find_best(&mut self, tree: &mut AlphaBeta, state: &[u64], depth: u8) -> Searched<()> {
        let (side, mut best) = (tree.search.rules.turn(state), f64::NEG_INFINITY);
        for index in 0..self.candidates.len() {
            let next = &self.candidates[index].state;
            let (whim, most) = (tree.search.guide.whim(next), tree.search.guide.best_guess);
            let value = match tree.try_move(
                side,
                next,
                tree.depth_after(next, depth),
                (best - whim, f64::INFINITY),
                0,
            )? {
                guess if whim != 0.0 && guess.abs() <= most => (guess + whim).clamp(-most, most),
                value => value,
            };
            self.candidates[index].value = value;
            if value > best {
                best = value;
                self.candidates[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The values are all from one depth, so that they can be compared.
    fn value_all(&mut self, tree: &mut AlphaBeta, state: &[u64], depth: u8) -> Searched<()> {
        let (side, mut valued) = (tree.search.rules.turn(state), self.candidates.clone());
        for Candidate { state: next, value } in &mut valued {
            *value = tree.reach(side, next, tree.depth_after(next, depth), WIDE)?;
        }
        valued.sort_by(|one, other| other.value.total_cmp(&one.value));
        self.candidates = valued;
        Ok(())
    }
}
