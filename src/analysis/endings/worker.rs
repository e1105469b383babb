//! One thread's work on the cells of a stratum.
//!
//! A step that is taken back may be no real move, so a win is confirmed by making the move, and a
//! count that runs out only prompts a look at them all. A *plain* position, whose moves are just the
//! steps that it has room for, needs neither.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::mover::{Mover, Moves};
use super::part::{BLOCK, CANNOT_LOSE, COUNTS, DRAWN_ALREADY, PLAIN, Part, VOID};
use super::steps::Steps;
use crate::endgames::{Placement, Trouble, Worth};
use crate::work::memory::prefetch;

/// The positions that spread together.
const BATCH: usize = 64;

/// A position that a value spreads from.
struct Cause<const TYPES: usize> {
    reached: Placement<TYPES>,
    /// The worth of a move to it.
    gain: Worth,
    /// If so, it may seem to be reached twice by one move.
    is_symmetric: bool,
}

pub struct Worker<'a, const TYPES: usize> {
    mover: Mover<'a, TYPES>,
    /// Those that it has seen in the first pass.
    pub steps: Steps,
    /// The positions whose moves the mover has, and whether each is symmetric.
    sorted: Vec<(usize, bool, Moves)>,
    causes: Vec<Cause<TYPES>>,
    /// The positions before them, and the index of each one's cause.
    earlier: Vec<Placement<TYPES>>,
    owners: Vec<u8>,
    numbers: Vec<u64>,
    /// The cells whose count has run out, and those that have a new worth.
    doubted: Vec<usize>,
    valued: Vec<usize>,
}

impl<'a, const TYPES: usize> Worker<'a, TYPES> {
    pub fn new(mover: Mover<'a, TYPES>) -> Self {
        let (steps, sorted, causes, earlier, owners, numbers, doubted, valued) = Default::default();
        Worker { mover, steps, sorted, causes, earlier, owners, numbers, doubted, valued }
    }

    /// Gives the cells of some blocks their first value, and says how many there are.
    #[inline(always)]
    pub fn begin(&mut self, part: &Part, blocks: Range<usize>) -> Result<usize, Trouble> {
        let numbers = part.numbers(blocks);
        for first in numbers.clone().step_by(BLOCK) {
            self.begin_block(part, first..numbers.end.min(first + BLOCK))?;
        }
        Ok(numbers.len())
    }

    /// The first pass takes every position whose moves are all quiet for plain, as the steps are not
    /// known until it ends.
    #[inline(always)]
    pub fn confirm_plain(&self, part: &Part, blocks: Range<usize>) {
        for number in part.numbers(blocks) {
            let cell = part.cells[number].load(Relaxed);
            if is_plain(cell) {
                let placement = part.index.placement::<TYPES>(number as u64).0;
                let steps = part.steps.count(&part.movers, self.mover.shape.sites, &placement);
                if steps != (cell - PLAIN) as u32 {
                    part.cells[number].store(cell - PLAIN, Relaxed);
                }
            }
        }
    }

    /// From every position in some blocks that ends in so many plies. It says how many there are.
    #[inline(always)]
    pub fn spread(
        &mut self,
        (after, blocks): (&Part, Range<usize>),
        before: &Part,
        plies: u16,
    ) -> Result<usize, Trouble> {
        let mut due = Vec::new();
        after.take_due(blocks, plies, &mut due);
        for batch in due.chunks(BATCH) {
            self.take_back(after, before, batch);
            self.pass_on(before)?;
            self.reconsider(after, before, Worth::won_in(plies))?;
            before.note_due(&mut self.valued);
        }
        Ok(due.len())
    }

    #[inline(always)]
    fn begin_block(&mut self, part: &Part, numbers: Range<usize>) -> Result<(), Trouble> {
        self.mover.clear();
        self.sorted.clear();
        for number in numbers.clone() {
            let (placement, may_be_symmetric) = part.index.placement(number as u64);
            if may_be_symmetric && part.index.number(&placement) != number as u64 {
                part.cells[number].store(VOID, Relaxed);
            } else if let Some(worth) = self.mover.verdict(&placement)? {
                let value = if worth == Worth::DRAW { DRAWN_ALREADY } else { worth.0 };
                part.cells[number].store(value, Relaxed);
            } else {
                let moves = self.mover.sort_moves(&placement)?;
                for next in &self.mover.quiet[moves.quiet.clone()] {
                    self.steps.note(&placement, next).map_err(Trouble::Unfit)?;
                }
                let is_symmetric = may_be_symmetric && self.mover.shape.is_symmetric(&placement);
                self.sorted.push((number, is_symmetric, moves));
            }
        }
        self.mover.value_exits(part.index.class.turn)?;
        for (number, is_symmetric, moves) in &self.sorted {
            let count = count(moves.quiet.len(), *is_symmetric);
            let is_exact = !is_symmetric && count as usize == moves.quiet.len();
            let value = match self.mover.best_exit(moves) {
                exit if exit > Worth::DRAW || moves.quiet.is_empty() => exit.0,
                Worth::DRAW => CANNOT_LOSE,
                _ if is_exact && moves.are_all_quiet() => PLAIN + count,
                _ => count,
            };
            part.cells[*number].store(value, Relaxed);
        }
        self.valued.extend(numbers);
        part.note_due(&mut self.valued);
        Ok(())
    }

    /// Lists the positions that some may have come from.
    #[inline(always)]
    fn take_back(&mut self, after: &Part, before: &Part, numbers: &[usize]) {
        self.causes.clear();
        self.earlier.clear();
        self.owners.clear();
        for (&number, owner) in numbers.iter().zip(0..) {
            let (reached, may_be_symmetric) = after.index.placement(number as u64);
            let turned = self.mover.shape.upright(&reached.turned());
            self.causes.push(Cause {
                reached: turned.turned(),
                gain: Worth(after.cells[number].load(Relaxed)).earlier(false),
                is_symmetric: may_be_symmetric && self.mover.shape.is_symmetric(&reached),
            });
            before.steps.take_back(&before.movers, &turned, &mut self.earlier);
            self.owners.resize(self.earlier.len(), owner);
        }
        before.index.number_all(&self.earlier, &mut self.numbers, |it| {
            prefetch(&before.cells, it as usize)
        });
    }

    /// Gives each earlier position its win, or takes one from its count.
    #[inline(always)]
    fn pass_on(&mut self, before: &Part) -> Result<(), Trouble> {
        // Which cells may change is hard to predict, so it is found with no branch.
        for first in (0..self.numbers.len()).step_by(64) {
            let mut open = 0u64;
            for ((&number, &owner), bit) in
                self.numbers[first..].iter().zip(&self.owners[first..]).zip(0..64)
            {
                let cell = before.cells[number as usize].load(Relaxed);
                let gain = self.causes[usize::from(owner)].gain.0;
                // A win changes anything that is worse but not over, and a loss only a count.
                let (least, most) = (i16::from(gain < 0), (gain - 1).max(*COUNTS.end()));
                open |= u64::from((least <= cell) & (cell <= most)) << bit;
            }
            while open != 0 {
                self.pass_to(before, first + open.trailing_zeros() as usize)?;
                open &= open - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pass_to(&mut self, before: &Part, place: usize) -> Result<(), Trouble> {
        let Cause { ref reached, gain, is_symmetric } =
            self.causes[usize::from(self.owners[place])];
        let number = self.numbers[place] as usize;
        let cell = &before.cells[number];
        if gain.is_win() {
            let old = cell.load(Relaxed);
            if is_plain(old) || old < gain.0 && self.mover.leads(&self.earlier[place], reached)? {
                cell.fetch_max(gain.0, Relaxed);
                before.list(number, &mut self.valued);
            }
            return Ok(());
        }
        let lessened = |count| match count {
            _ if count == 1 || !COUNTS.contains(&count) => None,
            _ if is_symmetric && is_plain(count) => Some(1),
            _ if count == PLAIN + 1 => Some(gain.0),
            _ => Some(count - 1),
        };
        match cell.fetch_update(Relaxed, Relaxed, lessened) {
            Err(1) => self.doubted.push(number),
            Ok(count) if is_symmetric && is_plain(count) => self.doubted.push(number),
            Ok(count) if count == PLAIN + 1 => before.list(number, &mut self.valued),
            _ => {}
        }
        Ok(())
    }

    /// A doubted position is lost if its quiet moves all lead to wins that are no longer than `latest`,
    /// and otherwise gets a new count. A longer win may yet be shortened.
    #[inline(always)]
    fn reconsider(&mut self, after: &Part, before: &Part, latest: Worth) -> Result<(), Trouble> {
        self.mover.clear();
        self.sorted.clear();
        for number in self.doubted.drain(..) {
            let (placement, may_be_symmetric) = before.index.placement(number as u64);
            let is_symmetric = may_be_symmetric && self.mover.shape.is_symmetric(&placement);
            self.sorted.push((number, is_symmetric, self.mover.sort_moves(&placement)?));
        }
        for next in &mut self.mover.quiet {
            *next = self.mover.shape.upright(next);
        }
        after.index.number_all(&self.mover.quiet, &mut self.numbers, |it| {
            prefetch(&after.cells, it as usize)
        });
        self.mover.value_exits(before.index.class.turn)?;
        for (number, is_symmetric, moves) in &self.sorted {
            let cells = self.numbers[moves.quiet.clone()]
                .iter()
                .map(|&it| after.cells[it as usize].load(Relaxed));
            let value = match cells.filter(|&cell| cell < latest.0).count() {
                0 => latest.earlier(false).max(self.mover.best_exit(moves)).0,
                hopes => count(hopes, *is_symmetric),
            };
            if before.cells[*number].compare_exchange(1, value, Relaxed, Relaxed).is_ok() {
                before.list(*number, &mut self.valued);
            }
        }
        Ok(())
    }
}

/// Two moves of a symmetric position may lead to one cell, which takes only one from its count.
fn count(moves: usize, is_symmetric: bool) -> i16 {
    if is_symmetric { 1 } else { moves.min(PLAIN as usize - 1) as i16 }
}

#[inline(always)]
fn is_plain(cell: i16) -> bool {
    (PLAIN + 1..=*COUNTS.end()).contains(&cell)
}
