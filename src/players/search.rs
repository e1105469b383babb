//! What every kind of search works with while one move is chosen.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Strength;
use super::clock::{Clock, Halt, Searched};
use super::guide::Guide;
use super::table::Table;
use super::traits::Traits;
use super::worth::worth;
use crate::engine::{Fault, History, Outcome, Random, Runner};
use crate::network::Network;
use crate::rules::{Rules, Side, State};
use crate::work::threads;

/// A playout that lasts longer is given up as a draw.
pub const LONGEST_PLAYOUT: u64 = 1024;
/// The time is read after this many random moves.
const PLAYOUT_LEG: u64 = 128;

/// What is kept from one search to the next.
pub struct Mind {
    pub traits: Traits,
    pub guide: Guide,
    table: Table,
    /// How many a search uses.
    pub threads: usize,
}

pub struct Search<'a, 'e> {
    pub runner: &'a mut Runner<'e>,
    pub rules: &'e Rules,
    pub traits: &'a Traits,
    pub guide: &'a mut Guide,
    pub table: &'a Table,
    /// The game so far, and then the line that is being searched.
    pub history: &'a mut History,
    pub random: &'a mut Random,
    pub clock: Clock,
    pub threads: usize,
}

/// A move, and what a search makes of it for the player who would make it.
#[derive(Clone)]
pub struct Candidate {
    pub state: State,
    pub value: f64,
}

impl Mind {
    pub fn new(rules: &Rules, network: Option<Network>, strength: Strength) -> Mind {
        let guide = Guide::new(network, rules.evaluation.is_some());
        Mind { traits: Traits::of(rules), guide, table: Table::new(strength), threads: 1 }
    }

    pub fn search<'a, 'e>(
        &'a mut self,
        runner: &'a mut Runner<'e>,
        history: &'a mut History,
        random: &'a mut Random,
        clock: Clock,
    ) -> Search<'a, 'e> {
        let (Mind { traits, guide, table, threads }, rules) = (self, &runner.engine.rules);
        Search { runner, rules, traits, guide, table, history, random, clock, threads: *threads }
    }
}

impl Search<'_, '_> {
    /// Runs a job on a share of the budget that is left. `None` if that was not enough.
    pub fn within<T>(
        &mut self,
        share: f64,
        job: impl FnOnce(&mut Self) -> Searched<T>,
    ) -> Result<Option<T>, Fault> {
        let (whole, length) = (self.clock.limit, self.history.len());
        self.clock.limit = self.clock.share(share);
        let result = job(self);
        self.clock.limit = whole;
        self.history.truncate(length);
        match result {
            Ok(done) => Ok(Some(done)),
            Err(Halt::Spent) => Ok(None),
            Err(Halt::Fault(fault)) => Err(fault),
        }
    }

    /// Runs a job on each thread, with the thread's number. The first to finish stops the others.
    pub fn on_each_thread<T: Send>(
        &mut self,
        job: impl Fn(&mut Search, usize) -> Result<T, Fault> + Sync,
    ) -> Result<Vec<T>, Fault> {
        if self.threads == 1 {
            return Ok(vec![job(self, 0)?]);
        }
        let (is_finished, engine) = (Arc::new(AtomicBool::new(false)), self.runner.engine);
        let desk = |number| (number, Random::new(self.random.word(), 0));
        let mut desks = Vec::from_iter((0..self.threads).map(desk));
        let Search { rules, traits, table, ref guide, ref history, ref clock, .. } = *self;
        let results = threads::map(&mut desks, |(number, random)| {
            let (runner, mut clock) = (&mut Runner::new(engine), clock.clone());
            let (guide, history) = (&mut Guide::clone(guide), &mut History::clone(history));
            clock.is_finished = Some(is_finished.clone());
            let mut search =
                Search { runner, rules, traits, guide, table, history, random, clock, threads: 1 };
            let result = job(&mut search, *number);
            is_finished.store(true, Relaxed);
            result
        });
        results.into_iter().collect()
    }

    pub fn worth(&self, state: &[u64], outcome: Outcome, side: Side) -> f64 {
        worth(self.runner.engine, state, outcome, side)
    }

    /// Replaces a list with the moves of a state that is not over, which are at least one.
    pub fn list_moves(&mut self, state: &[u64], found: &mut Vec<u64>) -> Result<(), Fault> {
        found.clear();
        self.runner.legal_moves(state, self.history, found)?;
        if found.is_empty() { Err(self.runner.engine.stuck(state)) } else { Ok(()) }
    }

    pub fn moves(&mut self, state: &[u64]) -> Result<Vec<State>, Fault> {
        let mut found = Vec::new();
        self.list_moves(state, &mut found)?;
        Ok(found.chunks_exact(state.len()).map(State::from_slice).collect())
    }

    /// What the game would be worth to `side` if it ended on reaching this state.
    pub fn ending(&mut self, state: &[u64], side: Side) -> Result<Option<f64>, Fault> {
        let length = self.history.len();
        let outcome = self.runner.arrive(state, self.history);
        self.history.truncate(length);
        Ok(outcome?.map(|outcome| self.worth(state, outcome, side)))
    }

    /// A random line need not keep its turns since `length`, unless they can forbid its moves.
    pub fn travel_light(&mut self, length: usize) {
        if !self.traits.bans {
            self.history.truncate(length);
        }
    }

    /// Plays at random from a state that has arrived, and leaves it where the game ended.
    pub fn random_playout(&mut self, state: &mut State) -> Searched<Option<Outcome>> {
        let (length, mut outcome) = (self.history.len(), None);
        for _ in 0..LONGEST_PLAYOUT / PLAYOUT_LEG {
            self.clock.look()?;
            outcome =
                self.runner.lasting_playout(state, self.history, self.random, PLAYOUT_LEG)?.outcome;
            if outcome.is_some() {
                break;
            }
            self.travel_light(length);
        }
        self.history.truncate(length);
        Ok(outcome)
    }
}
