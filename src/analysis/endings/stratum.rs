//! Values the one or two classes between which quiet moves go, by retrograde analysis.
//!
//! A first pass makes every move. It values the positions that are over, and the moves that leave
//! for finished tables, and counts the quiet ones. Values then spread backwards, a ply at a time.
//! A step that is taken back may be no real move, so a win is confirmed by making the move, and a
//! count that runs out only prompts a look at them all. The result does not depend on the threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicI16, AtomicU16, Ordering::Relaxed};

use super::mover::Mover;
use super::steps::Steps;
use crate::endgames::{Census, Class, Index, Placement, Table, Tables, Trouble, Worth};
use crate::engine::Engine;
use crate::work::threads;

/// A cell holds a worth, or else one of these, or else the quiet moves that may yet save it.
const VOID: i16 = -1;
const DRAWN_ALREADY: i16 = -2;
const CANNOT_LOSE: i16 = 0;
const MOST_COUNTED: usize = 999;
/// The cells that are looked through together, and the blocks that a thread takes at a time.
const BLOCK: usize = 256;
const SHARE: usize = 64;
const NEVER: u16 = u16::MAX;

/// Is told each number of positions that has been dealt with, and says whether to go on. Every
/// position is dealt with twice at most.
pub type Progress<'p> = &'p (dyn Fn(u64) -> bool + Sync);

struct Part {
    index: Index,
    cells: Vec<AtomicI16>,
    /// For each block, the fewest plies of a worth in it that has yet to spread.
    due: Vec<AtomicU16>,
    steps: Steps,
    movers: Vec<usize>,
}

struct Stratum<'a> {
    engine: &'a Engine,
    tables: &'a Arc<Tables>,
    /// A quiet move leads from each to the other, or from the only one to itself.
    parts: Vec<Part>,
    progress: Progress<'a>,
}

/// A class and the one that its quiet moves lead to, if that is another.
pub fn classes_with(tables: &Tables, class: Class) -> Vec<Class> {
    let mut classes = vec![class, tables.shape.class(class.counts, class.turn.other())];
    classes.sort();
    classes.dedup();
    classes
}

pub fn solve(
    engine: &Engine,
    tables: &Arc<Tables>,
    class: Class,
    progress: Progress,
) -> Result<(), Trouble> {
    let parts =
        classes_with(tables, class).into_iter().map(|class| Part::new(tables.index(class)?));
    let mut stratum = Stratum { engine, tables, parts: parts.collect::<Result<_, _>>()?, progress };
    for own in 0..stratum.parts.len() {
        let steps = stratum.first_pass(own)?;
        (stratum.parts[own].movers, stratum.parts[own].steps) = (steps.movers(), steps);
    }
    while let Some(plies) =
        stratum.parts.iter().flat_map(|it| &it.due).map(|it| it.load(Relaxed)).min()
        && plies != NEVER
    {
        if plies == Worth::MOST_PLIES {
            return Err(Trouble::TooLarge);
        }
        (0..stratum.parts.len()).try_for_each(|own| stratum.spread(own, plies))?;
    }
    tables.unload();
    let mut missing = stratum.parts.into_iter().filter(|part| !tables.has(&part.index.class));
    missing.try_for_each(|part| tables.add(part.into_table(tables.seal)?))
}

impl Part {
    fn new(index: Index) -> Result<Part, Trouble> {
        let (mut cells, count) =
            (Vec::new(), usize::try_from(index.numbers()).map_err(|_| Trouble::TooLarge)?);
        cells.try_reserve_exact(count).map_err(|_| Trouble::OutOfMemory(2 * index.numbers()))?;
        cells.resize_with(count, AtomicI16::default);
        let due = (0..count.div_ceil(BLOCK)).map(|_| NEVER.into()).collect();
        Ok(Part { index, cells, due, steps: Steps::default(), movers: Vec::new() })
    }

    #[inline(always)]
    fn note_due(&self, number: usize, worth: Worth) {
        let (due, plies) = (&self.due[number / BLOCK], worth.plies().unwrap_or(NEVER));
        if plies < due.load(Relaxed) {
            due.fetch_min(plies, Relaxed);
        }
    }

    fn into_table(mut self, seal: u32) -> Result<Table, Trouble> {
        let (mut counts, bytes) = (vec![0; 1 << 16], self.index.numbers());
        for cell in self.cells.iter_mut().map(AtomicI16::get_mut).filter(|cell| **cell != VOID) {
            *cell = if Worth(*cell).plies().is_some() { *cell } else { Worth::DRAW.0 };
            counts[*cell as u16 as usize] += 1;
        }
        let census = (i16::MIN..=i16::MAX).map(|it| (Worth(it), counts[it as u16 as usize]));
        let census = Census::from_iter(census.filter(|(_, count)| *count > 0));
        let values = self.cells.into_iter().map(|cell| Worth(cell.into_inner()));
        Table::new(seal, self.index, census, values).ok_or(Trouble::OutOfMemory(bytes))
    }
}

impl Stratum<'_> {
    fn other(&self, own: usize) -> &Part {
        &self.parts[(own + 1) % self.parts.len()]
    }

    /// Gives each block of a part to `work`, which says how many positions it dealt with.
    fn each_block<T: Default + Send>(
        &self,
        part: &Part,
        work: impl Fn(&mut Mover, &mut T, usize) -> Result<u64, Trouble> + Sync,
    ) -> Result<Vec<T>, Trouble> {
        let worker = || (Mover::new(self.engine, self.tables), T::default());
        let shares = 0..part.due.len().div_ceil(SHARE) as u64;
        let workers = threads::share(shares, worker, |(mover, own), share| {
            let blocks = (share as usize * SHARE..part.due.len()).take(SHARE);
            let done = blocks.map(|block| work(mover, own, block)).sum::<Result<u64, _>>()?;
            if done == 0 || (self.progress)(done) { Ok(true) } else { Err(Trouble::Cancelled) }
        })?;
        Ok(workers.into_iter().map(|(_, own)| own).collect())
    }

    fn first_pass(&self, own: usize) -> Result<Steps, Trouble> {
        let (part, shape) = (&self.parts[own], &self.tables.shape);
        let seen = self.each_block(part, |mover, steps: &mut Steps, block| {
            let cells = &part.cells[block * BLOCK..part.cells.len().min((block + 1) * BLOCK)];
            for (cell, number) in cells.iter().zip(block * BLOCK..) {
                let (placement, is_symmetric) = part.index.placement(number as u64);
                let value = if is_symmetric && part.index.number(&placement) != number as u64 {
                    VOID
                } else if let Some(worth) = mover.verdict(&placement)? {
                    if worth == Worth::DRAW { DRAWN_ALREADY } else { worth.0 }
                } else {
                    mover.sort_moves(&placement)?;
                    for next in &mover.quiet {
                        steps.note(shape.types.len(), &placement, next).map_err(Trouble::Unfit)?;
                    }
                    match mover.best_exit()?.unwrap_or(Worth::LOST) {
                        exit if exit > Worth::DRAW || mover.quiet.is_empty() => exit.0,
                        Worth::DRAW => CANNOT_LOSE,
                        _ => count(mover.quiet.len(), is_symmetric),
                    }
                };
                cell.store(value, Relaxed);
                part.note_due(number, Worth(value));
            }
            Ok(cells.len() as u64)
        })?;
        let mut steps = Steps::default();
        seen.iter().for_each(|seen| steps.add(seen, shape));
        Ok(steps)
    }

    /// From every position of a part that ends in so many plies.
    fn spread(&self, own: usize, plies: u16) -> Result<(), Trouble> {
        let part = &self.parts[own];
        let work = |mover: &mut Mover, room: &mut Room, block: usize| {
            if part.due[block].compare_exchange(plies, NEVER, Relaxed, Relaxed).is_err() {
                return Ok(0);
            }
            let (mut next, mut due) = (NEVER, Vec::new());
            for (cell, number) in
                part.cells[block * BLOCK..].iter().take(BLOCK).zip(block * BLOCK..)
            {
                let worth = Worth(cell.load(Relaxed));
                let own = worth.plies().unwrap_or(NEVER);
                next = next.min(if own > plies { own } else { NEVER });
                if own == plies {
                    due.push((number as u64, worth));
                }
            }
            part.due[block].fetch_min(next, Relaxed);
            for &(number, worth) in &due {
                self.spread_from(own, (&part.index.placement(number).0, worth), mover, room)?;
            }
            Ok(due.len() as u64)
        };
        self.each_block(part, work).map(drop)
    }

    fn spread_from(
        &self,
        own: usize,
        (reached, worth): (&Placement, Worth),
        mover: &mut Mover,
        room: &mut Room,
    ) -> Result<(), Trouble> {
        let (before, gain) = (self.other(own), worth.earlier(false));
        let turned =
            self.tables.shape.upright(&Placement { turn: reached.turn.other(), ..*reached });
        let target = Placement { turn: turned.turn.other(), ..turned };
        before.steps.take_back(&before.movers, &turned, &mut room.earlier);
        before.index.number_all(&room.earlier, &mut room.numbers);
        // These reads overlap, and bring the cells to hand.
        room.open.clear();
        for (place, &number) in room.numbers.iter().enumerate() {
            let cell = before.cells[number as usize].load(Relaxed);
            let is_open = if gain.is_win() { (0..gain.0).contains(&cell) } else { is_count(cell) };
            room.open.push(place);
            room.open.truncate(room.open.len() - usize::from(!is_open));
        }
        for &place in &room.open {
            let (placement, number) = (&room.earlier[place], room.numbers[place] as usize);
            let cell = &before.cells[number];
            if gain.is_win() {
                if mover.leads(placement, &target)? {
                    cell.fetch_max(gain.0, Relaxed);
                    before.note_due(number, gain);
                }
            } else if cell
                .fetch_update(Relaxed, Relaxed, |it| (it > 1 && is_count(it)).then(|| it - 1))
                == Err(1)
            {
                let value = self.reconsider(own, (before, number), worth, mover)?;
                if cell.compare_exchange(1, value, Relaxed, Relaxed).is_ok() {
                    before.note_due(number, Worth(value));
                }
            }
        }
        Ok(())
    }

    /// The loss of a position whose quiet moves all lead to wins that are no longer than `latest`,
    /// or else a new count. A longer win may yet be shortened.
    fn reconsider(
        &self,
        after: usize,
        (part, number): (&Part, usize),
        latest: Worth,
        mover: &mut Mover,
    ) -> Result<i16, Trouble> {
        let ((placement, is_symmetric), after) =
            (part.index.placement(number as u64), &self.parts[after]);
        mover.sort_moves(&placement)?;
        mover.quiet.iter_mut().for_each(|next| *next = self.tables.shape.upright(next));
        after.index.number_all(&mover.quiet, &mut mover.numbers);
        let cells = mover.numbers.iter().map(|&number| after.cells[number as usize].load(Relaxed));
        Ok(match cells.filter(|&cell| cell < latest.0).count() {
            0 => latest.earlier(false).max(mover.best_exit()?.unwrap_or(Worth::LOST)).0,
            open => count(open, is_symmetric),
        })
    }
}

/// One thread's buffers.
#[derive(Default)]
struct Room {
    earlier: Vec<Placement>,
    numbers: smallvec::SmallVec<[u64; 32]>,
    open: Vec<usize>,
}

/// Two moves of a symmetric position may lead to one cell, which takes only one from its count.
fn count(moves: usize, is_symmetric: bool) -> i16 {
    if is_symmetric { 1 } else { moves.min(MOST_COUNTED) as i16 }
}

#[inline(always)]
fn is_count(cell: i16) -> bool {
    (1..=MOST_COUNTED as i16).contains(&cell)
}
