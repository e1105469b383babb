//! The value of a game with dice, by value iteration from above and from below.
//!
//! Every position begins between the worst result and the best, and each sweep draws its bounds
//! together. They always hold, so the precision is known. They meet unless play can go on for ever.

mod formula;
mod writing;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use formula::Bounds;
use formula::{END, OTHER, Reader};
use writing::{Book, Page};

use super::memory::Allowance;
use super::{Settings, Unsolved};
use crate::analysis::symmetry::{Folding, Symmetry, prove_after_opening};
use crate::engine::Engine;
use crate::rules::State;
use crate::work::{Monitor, threads};

/// Sweeps end when no bounds are further apart than this share of the highest score, or when one
/// changes them by less than this share of their distance.
const PRECISION: f64 = 1e-9;
const STALLED: f64 = 1e-5;
const MOST_SWEEPS: usize = 100_000;

pub struct Expectations {
    /// For each root, the mean score of the player who decides there.
    pub expected: Vec<Bounds>,
    /// For the first root, if both play for that.
    pub win_chance: Bounds,
    pub positions: usize,
    pub symmetries: usize,
}

/// What is being measured: its value for each end, and whether the other player's is its opposite.
struct Measure {
    ends: Vec<f64>,
    is_opposed: bool,
    /// The bits of each position's bounds.
    bounds: Vec<[AtomicU64; 2]>,
}

/// Progress is counted in the positions found, with no total, and then in as many again as the
/// bounds close.
pub fn expect(
    engine: &Engine,
    roots: &[State],
    settings: Settings,
    monitor: &Monitor,
) -> Result<Expectations, Unsolved> {
    let rules = &engine.rules;
    let group = if settings.symmetry {
        prove_after_opening(engine, &roots[0])
    } else {
        vec![Symmetry::identity(rules)]
    };
    let allowance = &mut Allowance::new(settings.memory);
    let mut book = writing::write(engine, &Folding::new(rules, &group), roots, allowance, monitor)?;
    let signed = |is_won: Option<bool>, size: f64| {
        is_won.map_or(0.0, |is_won| if is_won { size } else { -size })
    };
    let scores =
        Measure::settled(&book, true, |&(is_won, score)| signed(is_won, score as f64), monitor)?;
    let expected = book.roots.iter().map(|&root| scores.of(root)).collect();
    threads::map(&mut book.pages, |page| scores.keep_best_moves(page));
    drop(scores);
    let [low, high] =
        Measure::settled(&book, true, |end| signed(end.0, 1.0), monitor)?.of(book.roots[0]);
    let decided =
        Measure::settled(&book, false, |end| end.0.is_some().into(), monitor)?.of(book.roots[0]);
    let win_chance =
        [(low + decided[0]) / 2.0, (high + decided[1]) / 2.0].map(|it| it.clamp(0.0, 1.0));
    Ok(Expectations { expected, win_chance, positions: book.positions, symmetries: group.len() })
}

impl Measure {
    fn settled(
        book: &Book,
        is_opposed: bool,
        value: impl Fn(&(Option<bool>, i64)) -> f64,
        monitor: &Monitor,
    ) -> Result<Measure, Unsolved> {
        let ends = Vec::from_iter(book.ends.iter().map(value));
        let most = ends.iter().fold(0.0, |most, end| end.abs().max(most));
        let widest = [if is_opposed { -most } else { 0.0 }, most];
        let bounds =
            (0..book.positions).map(|_| widest.map(|end: f64| end.to_bits().into())).collect();
        let (measure, all) = (Measure { ends, is_opposed, bounds }, book.positions as u64);
        for _ in 0..MOST_SWEEPS {
            // Values mostly flow from the positions that were found last.
            let sweep = |(gap, change): &mut (f64, f64), job: u64| {
                let (own_gap, own_change) =
                    measure.sweep(&book.pages[book.pages.len() - 1 - job as usize], most);
                (*gap, *change) = (gap.max(own_gap), change.max(own_change));
                Ok::<_, Unsolved>(true)
            };
            let swept = threads::share(0..book.pages.len() as u64, Default::default, sweep)?;
            let (gap, change) = swept
                .into_iter()
                .fold((0.0, 0.0), |all: (f64, f64), it| (all.0.max(it.0), all.1.max(it.1)));
            let closeness = ((gap / most).ln() / PRECISION.ln()).clamp(0.0, 1.0);
            if gap <= PRECISION * most || change <= STALLED * PRECISION * gap {
                break;
            } else if !monitor.goes_on((closeness * all as f64) as u64, all) {
                return Err(Unsolved::Cancelled);
            }
        }
        Ok(measure)
    }

    #[inline(always)]
    fn of(&self, position: usize) -> Bounds {
        let [low, high] = &self.bounds[position];
        [f64::from_bits(low.load(Relaxed)), f64::from_bits(high.load(Relaxed))]
    }

    fn reader<'a>(&'a self, words: &'a [u32]) -> Reader<'a, impl Fn(u32, usize) -> Bounds> {
        let leaf = move |kind, number| match kind {
            END => [self.ends[number]; 2],
            OTHER if self.is_opposed => {
                let [low, high] = self.of(number);
                [-high, -low]
            }
            _ => self.of(number),
        };
        Reader { words, leaf }
    }

    /// Gives the widest gap that is left, and the largest change. Threads may see each other's new
    /// bounds or their old ones, and both are true.
    fn sweep(&self, page: &Page, most: f64) -> (f64, f64) {
        let (mut gap, mut change) = (0.0f64, 0.0f64);
        for (index, &start) in page.starts.iter().enumerate().rev() {
            let [old_low, old_high] = self.of(page.first + index);
            if old_high - old_low > PRECISION * most / 16.0 {
                let bounds @ [low, high] = self.reader(&page.words[start as usize..]).bounds();
                self.bounds[page.first + index]
                    .iter()
                    .zip(bounds)
                    .for_each(|(cell, end)| cell.store(end.to_bits(), Relaxed));
                (gap, change) =
                    (gap.max(high - low), change.max((old_high - old_low) - (high - low)));
            }
        }
        (gap, change)
    }

    fn keep_best_moves(&self, page: &mut Page) {
        let mut words = Vec::new();
        for start in &mut page.starts {
            let old = std::mem::replace(start, words.len() as u32);
            self.reader(&page.words[old as usize..]).copy_best(&mut words);
        }
        page.words = words;
    }
}
