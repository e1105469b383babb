//! Finds who wins while pieces are still in reserve, by a search that ends in the tables.
//!
//! It proves wins, draws and losses, and does not find their lengths.

use std::cmp::{Ordering, Reverse};

use crate::analysis::symmetry::{Folding, Symmetry};
use crate::endgames::{Prober, Trouble, Unfit};
use crate::engine::{Engine, Repeats, Runner};
use crate::players::{Guide, hash_of};
use crate::rules::State;
use crate::work::Monitor;

const ASKING_INTERVAL: u64 = 1 << 14;
/// With fewer pieces than this in reserve, to judge the moves costs more than it saves.
const ORDERED_FROM: u64 = 3;

/// What is known of a position, where a loss is -1 and a win 1.
#[derive(Clone, Copy)]
struct Bounds {
    least: i8,
    most: i8,
    /// The pieces in reserve, which say how much work it stands for. It is zero in an empty slot.
    held: u8,
}

const UNKNOWN: Bounds = Bounds { least: -1, most: 1, held: 0 };

pub struct Opening<'e> {
    runner: Runner<'e>,
    prober: Prober,
    guide: Guide,
    folding: Folding,
    leads: Vec<u32>,
    /// Whole states, so that no two can be confused. Slots go in pairs: the first keeps whichever
    /// position took more work, and the second the latest.
    keys: Vec<u64>,
    bounds: Vec<Bounds>,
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
    ) -> Opening<'e> {
        let words = engine.rules.layout.words;
        let slots = 2 * (bytes / 2 / (8 * words + size_of::<Bounds>())).max(1);
        Opening {
            runner: Runner::new(engine),
            prober,
            guide,
            folding: Folding::new(&engine.rules, group),
            leads: Vec::new(),
            keys: vec![0; slots * words],
            bounds: vec![UNKNOWN; slots],
            monitor,
            positions: 0,
        }
    }

    /// How the game ends for the player to move.
    pub fn result(&mut self, state: &[u64]) -> Result<Ordering, Trouble> {
        Ok(match self.reaches(state, 0)? {
            false => Ordering::Less,
            true if self.reaches(state, 1)? => Ordering::Greater,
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

    /// Whether the player to move can make sure of a draw, for a `goal` of 0, or of a win.
    fn reaches(&mut self, state: &[u64], goal: i8) -> Result<bool, Trouble> {
        let mut key = State::from_slice(state);
        match self.look_up(&mut key)? {
            Bounds { least, .. } if least >= goal => Ok(true),
            Bounds { most, .. } if most < goal => Ok(false),
            known => self.search(&key, known, goal),
        }
    }

    /// Turns a state into its key, unless it is over or in a table.
    fn look_up(&mut self, state: &mut [u64]) -> Result<Bounds, Trouble> {
        let (engine, exactly) =
            (self.runner.engine, |value| Bounds { least: value, most: value, held: 0 });
        if let Some(worth) = self.prober.probe(state)? {
            return Ok(exactly(worth.0.signum() as i8));
        }
        state.copy_from_slice(&engine.without_history(state));
        let outcome = self.runner.judge(state, Repeats::FIRST);
        if let Some(outcome) = outcome.map_err(|fault| Trouble::Fault(fault, state.to_vec()))? {
            return Ok(exactly(
                outcome.winner.map_or(0, |it| if it == engine.rules.turn(state) { 1 } else { -1 }),
            ));
        }
        self.folding.fold(state, &mut self.leads);
        let mut slots = self.slots(state).into_iter();
        Ok(slots.find(|&slot| self.holds(slot, state)).map_or(UNKNOWN, |slot| self.bounds[slot]))
    }

    fn slots(&self, key: &[u64]) -> [usize; 2] {
        let pair =
            (u128::from(hash_of(key.iter().copied())) * (self.bounds.len() / 2) as u128) >> 64;
        [0, 1].map(|slot| 2 * pair as usize + slot)
    }

    fn holds(&self, slot: usize, key: &[u64]) -> bool {
        self.keys[slot * key.len()..].iter().zip(key).all(|(one, other)| one == other)
            && self.bounds[slot].held > 0
    }

    fn search(&mut self, key: &[u64], mut known: Bounds, goal: i8) -> Result<bool, Trouble> {
        self.positions += 1;
        if self.positions.is_multiple_of(ASKING_INTERVAL)
            && !self.monitor.goes_on(self.positions, None)
        {
            return Err(Trouble::Cancelled);
        }
        let is_reached = self.has_move_to(key, goal)?;
        if is_reached {
            known.least = goal
        } else {
            known.most = goal - 1
        }
        known.held = self.held(key).clamp(1, u8::MAX.into()) as u8;
        let [first, second] = self.slots(key);
        let slot = if !self.holds(second, key) && known.held >= self.bounds[first].held {
            first
        } else {
            second
        };
        self.keys[slot * key.len()..][..key.len()].copy_from_slice(key);
        self.bounds[slot] = known;
        Ok(is_reached)
    }

    fn has_move_to(&mut self, state: &[u64], goal: i8) -> Result<bool, Trouble> {
        let (engine, held, mut found) = (self.runner.engine, self.held(state), Vec::new());
        let (me, faulty) =
            (engine.rules.turn(state), |fault| Trouble::Fault(fault, state.to_vec()));
        self.runner.successors(state, &mut found).map_err(faulty)?;
        if found.is_empty() {
            return Err(faulty(engine.stuck(state)));
        }
        // What is known already may settle it, with no search.
        let mut open = Vec::new();
        for next in found.chunks_exact(state.len()) {
            let (is_mine, known) =
                (engine.rules.turn(next) == me, self.look_up(&mut State::from_slice(next))?);
            let (least, most) =
                if is_mine { (known.least, known.most) } else { (-known.most, -known.least) };
            if least >= goal {
                return Ok(true);
            } else if most >= goal {
                // A line that used up nothing might go on for ever.
                (self.held(next) < held).then_some(()).ok_or(Trouble::Unfit(Unfit::Reserves))?;
                let guess = match held >= ORDERED_FROM {
                    true => self.guide.guess(&mut self.runner, next, me).map_err(faulty)?,
                    false => 0.0,
                };
                open.push((Reverse((guess * 1e9) as i64), next, is_mine));
            }
        }
        open.sort_by_key(|it| it.0);
        for (_, next, is_mine) in open {
            if self.reaches(next, if is_mine { goal } else { 1 - goal })? == is_mine {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
