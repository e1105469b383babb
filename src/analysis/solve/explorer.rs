//! Moves between positions as the solver sees them: with no needless history, folded and ranked.

use super::Unsolved;

use super::pages::{Address, Pages};
use super::ranking::Ranking;
use super::values::Value;
use crate::analysis::symmetry::Folding;
use crate::engine::{Engine, Fault, Repeats, Runner};
use crate::rules::{KeptHistory, Side, State};
use crate::work::threads;

/// The positions that a thread takes at a time.
pub const SHARE: usize = 4_096;
/// Fewer than this are not worth waking another thread for.
const LEAST_SHARE: usize = 64;
/// A thread hands in its findings when they reach this size.
const MAX_FINDINGS_BYTES: usize = 1 << 20;

/// What all threads share.
pub struct Space<'e> {
    pub engine: &'e Engine,
    pub history: KeptHistory,
    pub folding: Folding,
    pub ranking: Ranking,
}

/// Where one move leads.
pub struct Step<'a> {
    pub key: &'a [u64],
    pub slot: u8,
    /// Whether the player who made the move decides again.
    pub same_player: bool,
}

/// One thread's access to the space.
pub struct Explorer<'e> {
    space: &'e Space<'e>,
    runner: Runner<'e>,
    state: State,
    successors: Vec<u64>,
    leads: Vec<u32>,
}

impl<'e> Explorer<'e> {
    pub fn new(space: &'e Space<'e>) -> Explorer<'e> {
        let (runner, state) = (Runner::new(space.engine), space.engine.blank.clone());
        Explorer { space, runner, state, successors: Vec::new(), leads: Vec::new() }
    }

    pub fn verdict(&mut self, state: &[u64]) -> Result<Option<Value>, Unsolved> {
        let outcome =
            self.runner.judge(state, Repeats::FIRST).map_err(|fault| faulty(fault, state))?;
        Ok(outcome.map(|outcome| Value::of_outcome(outcome, self.space.engine.rules.turn(state))))
    }

    /// Puts the history that no move reads back to its starting values. Who moved last is kept
    /// only where it decides the verdict, so that it does not make two positions of one.
    pub fn forget_history(&mut self, state: &mut [u64]) -> Result<(), Unsolved> {
        let Engine { rules, blank, .. } = self.space.engine;
        let moved = rules
            .bookkeeping
            .moved
            .map(|id| rules.layout.variables[id][Side::BOTTOM])
            .unwrap_or_default();
        let mover = moved.get(state);
        self.space.history.forget_rest(rules, blank, state);
        if mover != 0 {
            let without = self.verdict(state).ok();
            moved.set(state, mover);
            if Some(self.verdict(state)?) == without {
                moved.set(state, 0);
            }
        }
        Ok(())
    }

    /// Turns a state into the key of its page, and gives its slot.
    pub fn locate(&mut self, state: &mut [u64]) -> Result<u8, Unsolved> {
        if self.space.engine.rules.is_chance(state) {
            return Err(Unsolved::Dice);
        }
        self.forget_history(state)?;
        self.space.folding.fold(state, &mut self.leads);
        Ok(self.space.ranking.split(state))
    }

    /// Gives the value of a finished position. For any other, visits each move.
    pub fn expand(
        &mut self,
        pages: &Pages,
        address: Address,
        mut visit: impl FnMut(Step),
    ) -> Result<Option<Value>, Unsolved> {
        let (mut state, mut successors) =
            (std::mem::take(&mut self.state), std::mem::take(&mut self.successors));
        state.copy_from_slice(pages.key(address.page));
        self.space.ranking.join(&mut state, address.slot);
        let (engine, verdict) = (self.space.engine, self.verdict(&state)?);
        if verdict.is_none() {
            successors.clear();
            self.runner
                .successors(&state, &mut successors)
                .map_err(|fault| faulty(fault, &state))?;
            if successors.is_empty() {
                return Err(faulty(engine.stuck(&state), &state));
            }
            let mover = engine.rules.turn(&state);
            for next in successors.chunks_exact_mut(state.len()) {
                let same_player = engine.rules.turn(next) == mover;
                let slot = self.locate(next)?;
                visit(Step { key: next, slot, same_player });
            }
        }
        (self.state, self.successors) = (state, successors);
        Ok(verdict)
    }
}

pub fn faulty(fault: Fault, state: &[u64]) -> Unsolved {
    Unsolved::Fault(fault, state.to_vec())
}

/// A pass over some positions, in which threads read shared tables and one alone changes them.
pub trait Pass: Sync {
    type Finding: Send;

    fn study(
        &self,
        explorer: &mut Explorer,
        address: Address,
        findings: &mut Vec<Self::Finding>,
    ) -> Result<(), Unsolved>;

    fn record(&mut self, findings: &[Self::Finding]) -> Result<(), Unsolved>;
}

/// Shares a batch of positions among explorers, which stay usable unless it fails.
pub fn run_pass<P: Pass>(
    pass: &mut P,
    explorers: &mut [Explorer],
    batch: &[Address],
) -> Result<(), Unsolved> {
    let shares = batch.chunks(batch.len().div_ceil(explorers.len()).max(LEAST_SHARE));
    let mut jobs: Vec<_> = explorers
        .iter_mut()
        .zip(shares)
        .map(|(explorer, share)| (explorer, share.iter(), Vec::new()))
        .collect();
    while !jobs.is_empty() {
        let shared = &*pass;
        let results = threads::map(&mut jobs, |(explorer, share, findings)| {
            while size_of_val(findings.as_slice()) < MAX_FINDINGS_BYTES
                && let Some(&address) = share.next()
            {
                shared.study(explorer, address, findings)?;
            }
            Ok(())
        });
        results.into_iter().collect::<Result<(), Unsolved>>()?;
        for (.., findings) in &mut jobs {
            pass.record(findings)?;
            findings.clear();
        }
        jobs.retain(|(_, share, _)| share.len() > 0);
    }
    Ok(())
}
