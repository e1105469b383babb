//! One thread's moves among the positions of tables. It gathers those of many positions before it
//! looks them up, so that the reads from memory overlap.

use std::ops::Range;
use std::sync::Arc;

use crate::endgames::{Placement, Prober, Shape, Tables, Trouble, Unfit, Worth};
use crate::engine::{Engine, Fault, Repeats, Runner};
use crate::rules::{Side, StopKind};

pub struct Mover<'e, const TYPES: usize> {
    runner: Runner<'e>,
    pub shape: &'e Shape,
    pub prober: Prober,
    state: Vec<u64>,
    found: Vec<u64>,
    /// Where the moves that have been sorted lead: those that keep the same pieces, and the others.
    pub quiet: Vec<Placement<TYPES>>,
    pub exits: Vec<Placement<TYPES>>,
    worths: Vec<Worth>,
    numbers: Vec<u64>,
}

/// One position's share of a [`Mover`]'s lists.
pub struct Moves {
    pub quiet: Range<usize>,
    exits: Range<usize>,
    /// The best of those that end the game by a statement.
    ending: Option<Worth>,
}

impl Moves {
    pub fn are_all_quiet(&self) -> bool {
        self.exits.is_empty() && self.ending.is_none()
    }
}

impl<'e, const TYPES: usize> Mover<'e, TYPES> {
    pub fn new(engine: &'e Engine, tables: &'e Arc<Tables>) -> Self {
        let (found, quiet, exits, worths, numbers) = Default::default();
        let (runner, prober) = (Runner::new(engine), Prober::new(tables));
        let (shape, state) = (&*tables.shape, engine.blank.to_vec());
        Mover { runner, shape, prober, state, found, quiet, exits, worths, numbers }
    }

    #[cold]
    fn faulty(&self, fault: Fault) -> Trouble {
        Trouble::Fault(fault, self.state.clone())
    }

    /// The worth of a position in which the game is over.
    #[inline(always)]
    pub fn verdict(&mut self, placement: &Placement<TYPES>) -> Result<Option<Worth>, Trouble> {
        self.shape.write(placement, &mut self.state);
        let outcome =
            self.runner.judge(&self.state, Repeats::FIRST).map_err(|it| self.faulty(it))?;
        Ok(outcome.map(|outcome| Worth::of(outcome, placement.turn)))
    }

    #[inline(always)]
    fn list(&mut self, placement: &Placement<TYPES>) -> Result<(), Trouble> {
        self.shape.write(placement, &mut self.state);
        self.found.clear();
        self.runner.successors(&self.state, &mut self.found).map_err(|it| self.faulty(it))?;
        if self.found.is_empty() {
            Err(self.faulty(self.runner.engine.stuck(&self.state)))
        } else {
            Ok(())
        }
    }

    /// Whether one move leads from a position that is not over to another.
    #[inline(always)]
    pub fn leads(
        &mut self,
        from: &Placement<TYPES>,
        to: &Placement<TYPES>,
    ) -> Result<bool, Trouble> {
        self.list(from)?;
        for next in self.found.chunks_exact(self.state.len()) {
            if self.shape.read(next).as_ref() == Some(to) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn clear(&mut self) {
        self.quiet.clear();
        self.exits.clear();
    }

    /// Adds the moves of a position that is not over to the lists.
    #[inline(always)]
    pub fn sort_moves(&mut self, from: &Placement<TYPES>) -> Result<Moves, Trouble> {
        self.list(from)?;
        let (quiet, exits, mut ending) = (self.quiet.len(), self.exits.len(), None);
        // Only moves that differ in their history can lead to one placement twice.
        let (mut first, mut may_repeat) = (None, false);
        for next in self.found.chunks_exact(self.state.len()) {
            match self.shape.read(next) {
                Some(placement) if placement.has_same_pieces(from) => {
                    may_repeat |= !self.shape.have_same_history(first.get_or_insert(next), next);
                    if !(may_repeat && self.quiet[quiet..].contains(&placement)) {
                        self.quiet.push(placement)
                    }
                }
                Some(placement) => self.exits.push(placement),
                None => {
                    ending = ending.max(Some(worth_of_ending(&mut self.runner, next, from.turn)?))
                }
            }
        }
        Ok(Moves { quiet: quiet..self.quiet.len(), exits: exits..self.exits.len(), ending })
    }

    /// Looks up every exit, all of which must be one player's moves.
    #[inline(always)]
    pub fn value_exits(&mut self, mover: Side) -> Result<(), Trouble> {
        self.worths.resize(self.exits.len(), Worth::DRAW);
        let mut start = 0;
        while let Some(&first) = self.exits.get(start) {
            let mut end = start;
            while let Some(exit) = self.exits.get_mut(end)
                && exit.turn == first.turn
                && exit.has_same_pieces(&first)
            {
                *exit = self.shape.upright(exit);
                end += 1;
            }
            let class = self.exits[start].class();
            let table = self.prober.table(class)?.ok_or(Trouble::Missing(class))?;
            table
                .index
                .number_all(&self.exits[start..end], &mut self.numbers, |it| table.prefetch(it));
            for (worth, &number) in self.worths[start..].iter_mut().zip(&self.numbers) {
                *worth = table.worth(number).earlier(first.turn == mover);
            }
            start = end;
        }
        Ok(())
    }

    /// After [`Mover::value_exits`], the worth of the best move that is not quiet, or else a loss.
    #[inline(always)]
    pub fn best_exit(&self, moves: &Moves) -> Worth {
        self.worths[moves.exits.clone()]
            .iter()
            .fold(moves.ending.unwrap_or(Worth::LOST), |best, &worth| best.max(worth))
    }
}

/// Of a move that leads where no table goes.
#[cold]
fn worth_of_ending(runner: &mut Runner, next: &[u64], mover: Side) -> Result<Worth, Trouble> {
    let is_ended = matches!(runner.engine.rules.stop(next).kind, StopKind::Ended(_));
    let outcome =
        runner.judge(next, Repeats::FIRST).map_err(|it| Trouble::Fault(it, next.to_vec()))?;
    let outcome = outcome.filter(|_| is_ended).ok_or(Trouble::Unfit(Unfit::Memory))?;
    Ok(Worth::of(outcome, mover).earlier(true))
}
