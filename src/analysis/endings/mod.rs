//! Works out the tables of a game's endings, and solves its earlier positions against them.

mod memo;
mod mover;
mod opening;
mod part;
mod steps;
mod stratum;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mover::Mover;
pub use opening::Opening;
use stratum::classes_with;

use super::symmetry::prove;
use crate::endgames::{
    Class, MOST_SYMMETRIES, MOST_TYPES, Manifest, Prober, Tables, Trouble, Unfit, Worth,
};
use crate::engine::{Engine, Random, Repeats, Runner};
use crate::rules::{Owner, Rules, Side};
use crate::work::{Monitor, threads};

/// The positions of a class that are tried, to see which others it leads to.
const SAMPLE: usize = 400;
const MOST_CLASSES: usize = 20_000;

/// The tables that are still to be made, in an order in which each has those that it needs.
#[derive(Default)]
pub struct Work {
    /// One class of each stratum, with the numbers in it.
    strata: Vec<(Class, u64)>,
    pub positions: u64,
    /// The most bytes that are needed at once.
    pub memory: u64,
}

/// With the symmetries that can be proved, if those are wanted.
pub fn manifest(engine: &Engine, is_folded: bool) -> Manifest {
    let (rules, identity) = (&engine.rules, Vec::from_iter(0..engine.rules.board.len()));
    let group = if is_folded { prove(engine, &engine.blank) } else { Vec::new() };
    let sites = |swaps| {
        Vec::from_iter(
            group.iter().filter(|it| it.swaps_players == swaps).filter_map(|it| it.sites(rules)),
        )
    };
    match (sites(false), sites(true)) {
        (symmetries, mirrors) if (1..=MOST_SYMMETRIES).contains(&symmetries.len()) => {
            Manifest { symmetries, mirror: mirrors.into_iter().next(), ..Manifest::default() }
        }
        _ => Manifest { symmetries: vec![identity], ..Manifest::default() },
    }
}

/// An owner's pieces, on the board and in reserves.
pub fn supply(rules: &Rules, state: &[u64], owner: Owner) -> usize {
    let on_board = rules.board.sites().flat_map(|site| rules.pieces_on(state, site));
    let held = rules.layout.reserves.iter().flat_map(|kinds| kinds.iter_enumerated());
    let held = held.flat_map(|(kind, fields)| {
        fields
            .pairs()
            .map(move |(side, field)| (rules.owner_of(kind, side), kind, field.get(state)))
    });
    on_board
        .chain(held)
        .filter(|(other, ..)| *other == owner)
        .map(|(.., count)| count as usize)
        .sum()
}

/// Every class in which both players have a piece, with at most so many in all and for each owner.
pub fn classes(
    tables: &Tables,
    most: usize,
    supply: impl Fn(Owner) -> usize,
) -> Result<Vec<Class>, Trouble> {
    let (shape, mut all) = (&tables.shape, vec![[0; MOST_TYPES]]);
    for (index, &(owner, _)) in shape.types.iter().enumerate() {
        let extended = |counts: [u8; MOST_TYPES]| {
            let sum = |is_counted: &dyn Fn(Owner) -> bool| -> usize {
                shape
                    .types
                    .iter()
                    .zip(counts)
                    .filter(|(it, _)| is_counted(it.0))
                    .map(|(_, it)| usize::from(it))
                    .sum()
            };
            let room = (most.min(shape.sites) - sum(&|_| true))
                .min(supply(owner) - sum(&|it| it == owner));
            (0..=room as u8).map(move |count| {
                std::array::from_fn(|it| if it == index { count } else { counts[it] })
            })
        };
        all = all.into_iter().flat_map(extended).take(MOST_CLASSES + 1).collect();
    }
    let classes = all.iter().flat_map(|&counts| Side::ALL.map(|turn| shape.class(counts, turn)));
    let mut classes = Vec::from_iter(classes.filter(|class| !shape.pieces(class).contains(&0)));
    classes.sort_by_key(|class| (class.pieces(), *class));
    classes.dedup();
    if all.len() > MOST_CLASSES { Err(Trouble::TooLarge) } else { Ok(classes) }
}

impl Work {
    /// What some classes need. It goes by a sample, so [`Work::run`] may find a few more.
    pub fn plan(engine: &Engine, tables: &Arc<Tables>, wanted: &[Class]) -> Result<Work, Trouble> {
        let (mut work, mut mover) = (Work::default(), Mover::new(engine, tables));
        wanted.iter().try_for_each(|&class| work.add(&mut mover, class, &mut Vec::new()))?;
        Ok(work)
    }

    fn add(
        &mut self,
        mover: &mut Mover<MOST_TYPES>,
        class: Class,
        waiting: &mut Vec<Class>,
    ) -> Result<(), Trouble> {
        let tables = mover.prober.tables.clone();
        let classes = classes_with(&tables, class);
        if classes.iter().all(|it| tables.has(it))
            || self.strata.iter().any(|it| it.0 == classes[0])
        {
            return Ok(());
        } else if waiting.contains(&classes[0]) {
            return Err(Trouble::Unfit(Unfit::Circle));
        } else if self.strata.len() + waiting.len() > MOST_CLASSES {
            return Err(Trouble::TooLarge);
        }
        let (mut needed, mut numbers, random) = (Vec::new(), 0, &mut Random::new(0, 0));
        for &class in &classes {
            let index = tables.index(class)?;
            numbers += index.numbers();
            for _ in 0..SAMPLE {
                let placement = index.placement(random.word() % index.numbers()).0;
                if mover.verdict(&placement)?.is_none() {
                    mover.clear();
                    mover.sort_moves(&placement)?;
                    needed
                        .extend(mover.exits.iter().map(|exit| tables.shape.upright(exit).class()));
                }
            }
        }
        needed.sort();
        needed.dedup();
        waiting.push(classes[0]);
        needed.iter().try_for_each(|&class| self.add(mover, class, waiting))?;
        waiting.pop();
        let read = needed
            .iter()
            .map(|&class| Ok(tables.index(class)?.numbers()))
            .sum::<Result<u64, Trouble>>()?;
        let held = if tables.is_on_disk() { read.max(numbers) } else { self.positions + numbers };
        self.memory = self.memory.max(2 * numbers + held);
        self.positions += numbers;
        self.strata.push((classes[0], numbers));
        Ok(())
    }

    /// Each new table is checked in as many positions as `sample` gives for its size. Progress is
    /// counted in positions.
    pub fn run(
        &self,
        engine: &Engine,
        tables: &Arc<Tables>,
        monitor: &Monitor,
        sample: &dyn Fn(u64) -> u64,
    ) -> Result<(), Trouble> {
        let mut before = 0;
        for &(class, numbers) in &self.strata {
            let (done, mut waiting) = (AtomicU64::new(0), vec![class]);
            let progress = |more| {
                let done = (done.fetch_add(more, Relaxed) + more).min(2 * numbers);
                monitor.goes_on(before + done / 2, self.positions)
            };
            while let Some(&class) = waiting.last() {
                if classes_with(tables, class).iter().all(|it| tables.has(it)) {
                    waiting.pop();
                    continue;
                }
                match stratum::solve(engine, tables, class, &progress) {
                    Err(Trouble::Missing(needed)) if waiting.contains(&needed) => {
                        return Err(Trouble::Unfit(Unfit::Circle));
                    }
                    Err(Trouble::Missing(needed)) => waiting.push(needed),
                    result => result.and_then(|()| verify_all(engine, tables, class, sample))?,
                }
            }
            before += numbers;
        }
        Ok(())
    }
}

/// Holds random positions of a stratum to the moves that the rules give: each must be worth what its
/// best move is.
fn verify_all(
    engine: &Engine,
    tables: &Arc<Tables>,
    class: Class,
    sample: &dyn Fn(u64) -> u64,
) -> Result<(), Trouble> {
    for class in classes_with(tables, class) {
        if wrong_in_sample(engine, tables, class, sample)? > 0 {
            return Err(Trouble::Damaged(
                tables.name(&class),
                "it disagrees with the rules' own moves",
            ));
        }
    }
    tables.unload();
    Ok(())
}

fn wrong_in_sample(
    engine: &Engine,
    tables: &Arc<Tables>,
    class: Class,
    sample: &dyn Fn(u64) -> u64,
) -> Result<u64, Trouble> {
    const BATCH: u64 = 1_000;
    let table = tables.get(class)?.ok_or(Trouble::Missing(class))?;
    let worker = || (Runner::new(engine), Prober::new(tables), engine.blank.clone(), Vec::new(), 0);
    let batches = 0..sample(table.index.numbers()).div_ceil(BATCH);
    let workers =
        threads::share(batches, worker, |(runner, prober, state, found, wrong), batch| {
            let random = &mut Random::new(0, batch);
            for _ in 0..BATCH {
                tables.shape.write::<MOST_TYPES>(
                    &table.index.placement(random.word() % table.index.numbers()).0,
                    state,
                );
                *wrong += u64::from(
                    prober.probe(state)? != Some(by_moves(runner, prober, state, found)?),
                );
            }
            Ok(true)
        })?;
    Ok(workers.iter().map(|worker| worker.4).sum())
}

fn by_moves(
    runner: &mut Runner,
    prober: &mut Prober,
    state: &[u64],
    found: &mut Vec<u64>,
) -> Result<Worth, Trouble> {
    let (rules, faulty) = (&runner.engine.rules, |fault| Trouble::Fault(fault, state.to_vec()));
    if let Some(outcome) = runner.judge(state, Repeats::FIRST).map_err(faulty)? {
        return Ok(Worth::of(outcome, rules.turn(state)));
    }
    found.clear();
    runner.successors(state, found).map_err(faulty)?;
    found.chunks_exact(state.len()).try_fold(Worth::LOST, |best, next| {
        let worth = match runner
            .judge(&runner.engine.without_history(next), Repeats::FIRST)
            .map_err(faulty)?
        {
            Some(outcome) => Worth::of(outcome, rules.turn(next)),
            None => prober.probe(next)?.unwrap_or(Worth::DRAW),
        };
        Ok(best.max(worth.earlier(rules.turn(next) == rules.turn(state))))
    })
}
