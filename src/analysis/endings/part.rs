//! A class that is being valued: a cell for each position, and which of them have yet to spread.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI16, AtomicU16, fence};

use super::steps::Steps;
use crate::endgames::{Census, Index, Table, Trouble, Worth};
use crate::work::memory::{prefetch, room_for};

/// A cell holds a worth, or else one of these, or else a count of the quiet moves that may yet save it.
pub const VOID: i16 = -1;
pub const DRAWN_ALREADY: i16 = -2;
pub const CANNOT_LOSE: i16 = 0;
pub const COUNTS: RangeInclusive<i16> = 1..=999;
/// This is added to a count if the position's moves are just the steps that it has room for.
pub const PLAIN: i16 = 500;
/// The cells that are looked through together.
pub const BLOCK: usize = 64;
/// So many blocks are fetched before their turn.
const AHEAD: usize = 4;
const NEVER: u16 = u16::MAX;

pub struct Part {
    pub index: Index,
    pub cells: Vec<AtomicI16>,
    /// For each block, the fewest plies of a worth in it that has yet to spread.
    due: Vec<AtomicU16>,
    pub steps: Steps,
    pub movers: Vec<usize>,
}

impl Part {
    pub fn new(index: Index) -> Result<Part, Trouble> {
        let count = usize::try_from(index.numbers()).map_err(|_| Trouble::TooLarge)?;
        let mut cells = room_for(count).ok_or(Trouble::OutOfMemory(2 * index.numbers()))?;
        cells.resize_with(count, AtomicI16::default);
        let due = (0..count.div_ceil(BLOCK)).map(|_| NEVER.into()).collect();
        Ok(Part { index, cells, due, steps: Steps::default(), movers: Vec::new() })
    }

    pub fn blocks(&self) -> usize {
        self.due.len()
    }

    pub fn numbers(&self, blocks: Range<usize>) -> Range<usize> {
        blocks.start * BLOCK..self.cells.len().min(blocks.end * BLOCK)
    }

    /// The fewest plies of any worth that has yet to spread.
    pub fn next_due(&mut self) -> Option<u16> {
        let least = self.due.iter_mut().fold(NEVER, |least, due| least.min(*due.get_mut()));
        (least != NEVER).then_some(least)
    }

    /// Lists a cell that has a new worth, for [`Part::note_due`].
    #[inline(always)]
    pub fn list(&self, number: usize, numbers: &mut Vec<usize>) {
        prefetch(&self.due, number / BLOCK);
        numbers.push(number);
    }

    /// Has some cells spread when their time comes. It empties the list.
    #[inline(always)]
    pub fn note_due(&self, numbers: &mut Vec<usize>) {
        // With the fence in `take_due`: either that sees the cells, or this sees their block taken.
        fence(SeqCst);
        let plies =
            |number: usize| Worth(self.cells[number].load(Relaxed)).plies().unwrap_or(NEVER);
        for &number in numbers.iter() {
            let due = &self.due[number / BLOCK];
            if plies(number) < due.load(Relaxed) {
                due.fetch_min(plies(number), Relaxed);
            }
        }
        numbers.clear();
    }

    /// The numbers in some blocks of the positions that end in so many plies, which are due.
    #[inline(always)]
    pub fn take_due(&self, blocks: Range<usize>, plies: u16, numbers: &mut Vec<usize>) {
        let mut taken = Vec::new();
        for (due, block) in self.due[blocks.clone()].iter().zip(blocks) {
            if due.load(Relaxed) == plies {
                due.store(NEVER, Relaxed);
                taken.push(block);
            }
        }
        fence(SeqCst);
        numbers.clear();
        for (place, &block) in taken.iter().enumerate() {
            if let Some(later) = taken.get(place + AHEAD) {
                [0, BLOCK / 2, BLOCK - 1]
                    .iter()
                    .for_each(|it| prefetch(&self.cells, later * BLOCK + it));
            }
            // A copy can be looked through many cells at a time.
            let mut cells = [VOID; BLOCK];
            for (copy, cell) in cells.iter_mut().zip(&self.cells[block * BLOCK..]) {
                *copy = cell.load(Relaxed);
            }
            let (mut next, mut due) = (NEVER, 0u64);
            for (place, &cell) in cells.iter().enumerate() {
                let own = Worth(cell).plies().unwrap_or(NEVER);
                next = next.min(if own > plies { own } else { NEVER });
                due |= u64::from(own == plies) << place;
            }
            self.due[block].fetch_min(next, Relaxed);
            while due != 0 {
                numbers.push(block * BLOCK + due.trailing_zeros() as usize);
                due &= due - 1;
            }
        }
    }

    pub fn into_table(mut self, seal: u32) -> Result<Table, Trouble> {
        let (mut counts, bytes) = (vec![0; 1 << 16], self.index.numbers());
        for cell in self.cells.iter_mut().map(AtomicI16::get_mut) {
            *cell = if COUNTS.contains(cell) | (*cell == DRAWN_ALREADY) { 0 } else { *cell };
            counts[*cell as u16 as usize] += 1;
        }
        let census = (i16::MIN..=i16::MAX).map(|it| (Worth(it), counts[it as u16 as usize]));
        let census = Census::from_iter(census.filter(|&(it, count)| count > 0 && it.0 != VOID));
        let values = self.cells.into_iter().map(|cell| Worth(cell.into_inner()));
        Table::new(seal, self.index, census, values).ok_or(Trouble::OutOfMemory(bytes))
    }
}
