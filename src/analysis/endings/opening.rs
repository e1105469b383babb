//! Finds who wins while pieces are still in reserve, by a search that ends in the tables.
//!
//! It proves wins, draws and losses, and does not find their lengths.

use std::cmp::{Ordering, Reverse};

use super::memo::{Bounds, Key, Memo};
use crate::analysis::symmetry::{Folding, Symmetry};
use crate::endgames::{Prober, Trouble, Unfit, Worth};
use crate::engine::{Engine, Repeats, Runner};
use crate::players::Guide;
use crate::rules::State;
use crate::work::Monitor;
use crate::work::bits::at_full_speed;

const ASKING_INTERVAL: u64 = 1 << 14;
/// With fewer pieces than this in reserve, to judge the moves costs more than it saves.
const ORDERED_FROM: u64 = 3;

const UNKNOWN: Bounds = Bounds { least: -1, most: 1 };

/// A state that may have to be searched: the image that stands for it, and that one's key.
struct Node {
    state: State,
    key: Key,
}

pub struct Opening<'e> {
    runner: Runner<'e>,
    prober: Prober,
    guide: Guide,
    folding: Folding,
    leads: Vec<u32>,
    memo: Memo,
    monitor: &'e Monitor,
    pub positions: u64,
}

impl<'e> Opening<'e> {
    /// Its own table takes at most so many bytes.
    pub fn new(
        engine: &'e Engine,
        prober: Prober,
        guide: Guide,
        group: &[Symmetry],
        bytes: usize,
        monitor: &'e Monitor,
    ) -> Result<Opening<'e>, Trouble> {
        Ok(Opening {
            runner: Runner::new(engine),
            prober,
            guide,
            folding: Folding::new(&engine.rules, group),
            leads: Vec::new(),
            memo: Memo::new(&engine.rules, bytes)?,
            monitor,
            positions: 0,
        })
    }

    /// How the game ends for the player to move.
    pub fn result(&mut self, state: &[u64]) -> Result<Ordering, Trouble> {
        if let Some(result) = self.settled(state)? {
            return Ok(result.cmp(&0));
        }
        let node = self.node(state);
        Ok(match self.reaches(&node, 0)? {
            false => Ordering::Less,
            true if self.reaches(&node, 1)? => Ordering::Greater,
            true => Ordering::Equal,
        })
    }

    fn held(&self, state: &[u64]) -> u64 {
        self.runner
            .engine
            .rules
            .layout
            .reserves
            .iter()
            .flatten()
            .flatten()
            .map(|it| it.get(state))
            .sum()
    }

    /// The result of a state that is in a table, or is over.
    #[inline(always)]
    fn settled(&mut self, state: &[u64]) -> Result<Option<i8>, Trouble> {
        if let Some(worth) = self.prober.probe(state)? {
            return Ok(Some(worth.0.signum() as i8));
        }
        let engine = self.runner.engine;
        let outcome = self.runner.judge(&engine.without_history(state), Repeats::FIRST);
        let outcome = outcome.map_err(|fault| Trouble::Fault(fault, state.to_vec()))?;
        Ok(outcome.map(|it| Worth::of(it, engine.rules.turn(state)).0.signum() as i8))
    }

    #[inline(always)]
    fn node(&mut self, state: &[u64]) -> Node {
        let mut state = self.runner.engine.without_history(state);
        self.folding.fold(&mut state, &mut self.leads);
        Node { key: self.memo.key(&state), state }
    }

    /// Whether the player to move can make sure of a draw, for a `goal` of 0, or of a win.
    fn reaches(&mut self, node: &Node, goal: i8) -> Result<bool, Trouble> {
        let mut known = self.memo.get(&node.key).unwrap_or(UNKNOWN);
        if known.least >= goal || known.most < goal {
            return Ok(known.least >= goal);
        }
        self.positions += 1;
        if self.positions.is_multiple_of(ASKING_INTERVAL)
            && !self.monitor.goes_on(self.positions, None)
        {
            return Err(Trouble::Cancelled);
        }
        let held = self.held(&node.state);
        let is_reached = at_full_speed(
            #[inline(always)]
            || self.has_move_to(&node.state, held, goal),
        )?;
        if is_reached {
            known.least = goal
        } else {
            known.most = goal - 1
        }
        self.memo.put(&node.key, known, held);
        Ok(is_reached)
    }

    #[inline(always)]
    fn has_move_to(&mut self, state: &[u64], held: u64, goal: i8) -> Result<bool, Trouble> {
        let (engine, mut found) = (self.runner.engine, Vec::new());
        let (me, faulty) =
            (engine.rules.turn(state), |fault| Trouble::Fault(fault, state.to_vec()));
        self.runner.successors(state, &mut found).map_err(faulty)?;
        if found.is_empty() {
            return Err(faulty(engine.stuck(state)));
        }
        // What is known already may settle it, with no search.
        let mut unsettled = Vec::with_capacity(found.len() / state.len());
        for next in found.chunks_exact(state.len()) {
            let is_mine = engine.rules.turn(next) == me;
            match self.settled(next)? {
                Some(result) if (if is_mine { result } else { -result }) >= goal => {
                    return Ok(true);
                }
                Some(_) => {}
                None => unsettled.push((next, is_mine, self.node(next))),
            }
        }
        let mut open = Vec::with_capacity(unsettled.len());
        for (next, is_mine, node) in &unsettled {
            let known = self.memo.get(&node.key).unwrap_or(UNKNOWN);
            let (least, most) =
                if *is_mine { (known.least, known.most) } else { (-known.most, -known.least) };
            if least >= goal {
                return Ok(true);
            } else if most >= goal {
                open.push((Reverse(0), *next, *is_mine, node));
            }
        }
        if held >= ORDERED_FROM && open.len() > 1 {
            for (order, next, ..) in &mut open {
                order.0 =
                    (self.guide.guess(&mut self.runner, next, me).map_err(faulty)? * 1e9) as i64;
            }
            open.sort_by_key(|it| it.0);
        }
        for (_, next, is_mine, node) in open {
            // A line that used up nothing might go on for ever.
            if self.held(next) >= held {
                return Err(Trouble::Unfit(Unfit::Reserves));
            } else if self.reaches(node, if is_mine { goal } else { 1 - goal })? == is_mine {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
