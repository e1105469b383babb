//! Values the one or two classes between which quiet moves go, by retrograde analysis.
//!
//! A first pass makes every move. It values the positions that are over, and the moves that leave
//! for finished tables, and counts the quiet ones. Values then spread backwards, a ply at a time.
//! The result does not depend on the threads.

use std::ops::Range;
use std::sync::Arc;

use super::mover::Mover;
use super::part::Part;
use super::steps::Steps;
use super::worker::Worker;
use crate::endgames::{Class, MOST_TYPES, Tables, Trouble, Worth};
use crate::engine::Engine;
use crate::work::bits::at_full_speed;
use crate::work::threads;

/// The blocks that a thread takes at a time.
const SHARE: usize = 512;

/// Is told each number of positions that has been dealt with, and says whether to go on. Every
/// position is dealt with twice at most.
pub type Progress<'p> = &'p (dyn Fn(u64) -> bool + Sync);

struct Stratum<'a, const TYPES: usize> {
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
    let parts = parts.collect::<Result<_, _>>()?;
    let parts = match tables.shape.types.len() {
        ..=2 => Stratum::<2> { engine, tables, parts, progress }.valued(),
        _ => Stratum::<MOST_TYPES> { engine, tables, parts, progress }.valued(),
    }?;
    tables.unload();
    let mut missing = parts.into_iter().filter(|part| !tables.has(&part.index.class));
    missing.try_for_each(|part| tables.add(part.into_table(tables.seal)?))
}

impl<'a, const TYPES: usize> Stratum<'a, TYPES> {
    fn valued(mut self) -> Result<Vec<Part>, Trouble> {
        for own in 0..self.parts.len() {
            let (part, mut steps) = (&self.parts[own], Steps::default());
            for worker in self.share(
                part,
                #[inline(always)]
                |worker, blocks| worker.begin(part, blocks),
            )? {
                steps.add(&worker.steps, &self.tables.shape);
            }
            (self.parts[own].movers, self.parts[own].steps) = (steps.movers(), steps);
            let part = &self.parts[own];
            self.share(
                part,
                #[inline(always)]
                |worker, blocks| {
                    worker.confirm_plain(part, blocks);
                    Ok(0)
                },
            )?;
        }
        while let Some(plies) = self.parts.iter_mut().filter_map(Part::next_due).min() {
            if plies == Worth::MOST_PLIES {
                return Err(Trouble::TooLarge);
            }
            for (after, before) in self.parts.iter().zip(self.parts.iter().rev()) {
                self.share(
                    after,
                    #[inline(always)]
                    |worker, blocks| worker.spread((after, blocks), before, plies),
                )?;
            }
        }
        Ok(self.parts)
    }

    /// Shares the blocks of a part out to `work`, which says how many positions it dealt with.
    fn share(
        &self,
        part: &Part,
        work: impl Fn(&mut Worker<TYPES>, Range<usize>) -> Result<usize, Trouble> + Sync,
    ) -> Result<Vec<Worker<'a, TYPES>>, Trouble> {
        let worker = || Worker::new(Mover::new(self.engine, self.tables));
        threads::share(0..part.blocks().div_ceil(SHARE) as u64, worker, |worker, share| {
            let blocks = share as usize * SHARE..part.blocks().min((share as usize + 1) * SHARE);
            let done = at_full_speed(
                #[inline(always)]
                || work(worker, blocks),
            )? as u64;
            if done == 0 || (self.progress)(done) { Ok(true) } else { Err(Trouble::Cancelled) }
        })
    }
}
