//! One thread's moves among the positions of tables.

use std::sync::Arc;

use multiversion::multiversion;
use smallvec::SmallVec;

use crate::endgames::{Class, Placement, Prober, Shape, Tables, Trouble, Unfit, Worth};
use crate::engine::{Engine, Fault, Repeats, Runner};
use crate::rules::{State, StopKind};

pub struct Mover<'e> {
    runner: Runner<'e>,
    pub prober: Prober,
    state: State,
    found: Vec<u64>,
    /// After [`Mover::sort_moves`], those that keep the same pieces, and the others, upright.
    pub quiet: Vec<Placement>,
    pub exits: Vec<(Placement, bool)>,
    /// The best of those that end the game by a statement.
    ending: Option<Worth>,
    batch: Vec<Placement>,
    pub numbers: SmallVec<[u64; 32]>,
}

impl<'e> Mover<'e> {
    pub fn new(engine: &'e Engine, tables: &Arc<Tables>) -> Mover<'e> {
        let (found, quiet, exits, ending, batch, numbers) = Default::default();
        let (runner, prober, state) =
            (Runner::new(engine), Prober::new(tables), engine.blank.clone());
        Mover { runner, prober, state, found, quiet, exits, ending, batch, numbers }
    }

    fn faulty(&self, fault: Fault) -> Trouble {
        Trouble::Fault(fault, self.state.to_vec())
    }

    /// The worth of a position in which the game is over.
    #[inline]
    pub fn verdict(&mut self, placement: &Placement) -> Result<Option<Worth>, Trouble> {
        self.prober.tables.shape.write(placement, &mut self.state);
        let outcome =
            self.runner.judge(&self.state, Repeats::FIRST).map_err(|it| self.faulty(it))?;
        Ok(outcome.map(|outcome| Worth::of(outcome, placement.turn)))
    }

    #[inline]
    fn list(&mut self, placement: &Placement) -> Result<(), Trouble> {
        self.prober.tables.shape.write(placement, &mut self.state);
        self.found.clear();
        self.runner.successors(&self.state, &mut self.found).map_err(|it| self.faulty(it))?;
        if self.found.is_empty() {
            Err(self.faulty(self.runner.engine.stuck(&self.state)))
        } else {
            Ok(())
        }
    }

    /// Whether one move leads from a position that is not over to another.
    pub fn leads(&mut self, from: &Placement, to: &Placement) -> Result<bool, Trouble> {
        self.list(from)?;
        let shape = &self.prober.tables.shape;
        Ok(self
            .found
            .chunks_exact(self.state.len())
            .any(|next| shape.read(next).as_ref() == Some(to)))
    }

    /// The position must not be over.
    pub fn sort_moves(&mut self, from: &Placement) -> Result<(), Trouble> {
        self.list(from)?;
        self.ending = None;
        let (shape, width) = (&self.prober.tables.shape, self.state.len());
        if sort(shape, from, &self.found, width, &mut self.quiet, &mut self.exits) {
            return Ok(());
        }
        for next in self.found.chunks_exact(width).filter(|next| shape.read(next).is_none()) {
            let is_ended = matches!(self.runner.engine.rules.stop(next).kind, StopKind::Ended(_));
            let outcome = self
                .runner
                .judge(next, Repeats::FIRST)
                .map_err(|it| Trouble::Fault(it, next.to_vec()))?;
            let outcome = outcome.filter(|_| is_ended).ok_or(Trouble::Unfit(Unfit::Memory))?;
            self.ending = self.ending.max(Some(Worth::of(outcome, from.turn).earlier(true)));
        }
        Ok(())
    }

    /// The worth of the best of the sorted moves that is not quiet.
    pub fn best_exit(&mut self) -> Result<Option<Worth>, Trouble> {
        let (mut best, mut rest) = (self.ending, &self.exits[..]);
        while let Some(&(_, is_same_player)) = rest.first() {
            let (class, count) = run_of_one_class(rest);
            self.batch.clear();
            self.batch.extend(rest[..count].iter().map(|exit| exit.0));
            let table = self.prober.table(class)?.ok_or(Trouble::Missing(class))?;
            // With all the numbers at hand, the reads from memory overlap.
            table.index.number_all(&self.batch, &mut self.numbers);
            for &number in &self.numbers {
                best = best.max(Some(table.worth(number).earlier(is_same_player)));
            }
            rest = &rest[count..];
        }
        Ok(best)
    }
}

/// False if some move leads where no table goes.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
fn sort(
    shape: &Shape,
    from: &Placement,
    found: &[u64],
    width: usize,
    quiet: &mut Vec<Placement>,
    exits: &mut Vec<(Placement, bool)>,
) -> bool {
    let (counts, mut is_whole) = (from.class().counts, true);
    quiet.clear();
    exits.clear();
    for next in found.chunks_exact(width) {
        match shape.read(next) {
            Some(next) if next.class().counts == counts => quiet.push(next),
            Some(next) => exits.push((shape.upright(&next), next.turn == from.turn)),
            None => is_whole = false,
        }
    }
    is_whole
}

/// The class of the first, and how many in a row are like it.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
fn run_of_one_class(exits: &[(Placement, bool)]) -> (Class, usize) {
    let (class, mut count) = (exits[0].0.class(), 1);
    while count < exits.len() && exits[count].0.class() == class && exits[count].1 == exits[0].1 {
        count += 1;
    }
    (class, count)
}
