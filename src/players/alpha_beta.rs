//! Alpha-beta search, which averages over the dice.

use std::cmp::Reverse;

use super::clock::Searched;
use super::search::Search;
use super::table::{Bound, Entry, hash_of};
use super::traits::takes_pieces;
use super::worth::{DISCOUNT, MOST_THROWS, TIE, tie_near};
use crate::rules::Side;

/// Moves and throws in one line, with all its extensions.
const LONGEST_LINE: usize = 160;
/// The captures that are followed past the end of a line, where a player may decline them.
const LONGEST_EXCHANGE: usize = 6;
const MERIT_SLOTS: usize = 1 << 12;
/// This many moves are searched to the full depth, and after the next the rest lose two turns.
const EARLY_MOVES: [usize; 2] = [2, 7];
/// From this depth, it pays to order moves by how they look.
const DEEP: u8 = 4;
/// Dice leave little to cut off, so only this many of the most promising moves are followed. With
/// a network it is one.
const WIDTH_WITH_DICE: usize = 4;

/// The values that matter: at or below the first, or at or above the second, a bound will do.
type Window = (f64, f64);
pub const WIDE: Window = (f64::NEG_INFINITY, f64::INFINITY);

/// The buffers of one step of a line.
#[derive(Default)]
struct Frame {
    states: Vec<u64>,
    weights: Vec<u32>,
    /// The promise and the index of each move.
    order: Vec<(Reverse<i64>, u32)>,
}

pub struct AlphaBeta<'s, 'a, 'e> {
    pub search: &'s mut Search<'a, 'e>,
    pub thread: usize,
    /// Whether a value has been guessed, and not searched to the end.
    pub guessed: bool,
    /// How much each change to the board has cut off, by its hash. It is made when first needed.
    merits: Vec<u32>,
    spare: Vec<Frame>,
    ply: usize,
    follows_captures: bool,
    /// Whether a position has been seen in which a capture could be declined.
    may_decline: bool,
    /// The captures so far past the end of the line.
    exchanged: usize,
}

impl<'s, 'a, 'e> AlphaBeta<'s, 'a, 'e> {
    pub fn new(search: &'s mut Search<'a, 'e>, thread: usize, follows_captures: bool) -> Self {
        AlphaBeta {
            follows_captures: follows_captures
                && search.traits.captures
                && search.guide.has_opinions(),
            search,
            thread,
            guessed: false,
            merits: Vec::new(),
            spare: Vec::new(),
            ply: 0,
            may_decline: false,
            exchanged: 0,
        }
    }

    /// The value to `side` of arriving in a state.
    pub fn reach(&mut self, side: Side, state: &[u64], depth: u8, window: Window) -> Searched<f64> {
        self.search.clock.tick()?;
        let length = self.search.history.len();
        let is_last = depth == 0 && !self.follows_captures || self.ply >= LONGEST_LINE;
        let value = match self.search.runner.arrive(state, self.search.history)? {
            Some(outcome) => self.search.worth(state, outcome, side),
            None if let Some(value) =
                self.search.guide.look_up(self.search.runner.engine, state, side) =>
            {
                value
            }
            None if is_last => self.guess(state, side)?,
            None if self.search.rules.turn(state) == side => {
                DISCOUNT * self.enter(state, depth, (window.0 / DISCOUNT, window.1 / DISCOUNT))?
            }
            None => {
                let window = (-window.1 / DISCOUNT, -window.0 / DISCOUNT);
                -DISCOUNT * self.enter(state, depth, window)?
            }
        };
        self.search.history.truncate(length);
        Ok(value)
    }

    /// Most moves are no better than the best so far, which is cheaper to show than their value.
    pub fn try_move(
        &mut self,
        side: Side,
        next: &[u64],
        depth: u8,
        (alpha, beta): Window,
        reduction: u8,
    ) -> Searched<f64> {
        let tie = tie_near(alpha);
        let narrow = beta - alpha < 2.0 * tie && reduction == 0;
        if !narrow && depth > 0 && alpha.is_finite() && !self.search.traits.dice {
            let value = self.reach(side, next, depth - reduction, (alpha, alpha + tie))?;
            if value < alpha + tie / 2.0 {
                // Of two zeros, `min` gives one that depends on the machine.
                return Ok(if alpha < value { alpha } else { value });
            }
        }
        self.reach(side, next, depth, (alpha, beta))
    }

    /// A line does not stop within a turn.
    pub fn depth_after(&self, next: &[u64], depth: u8) -> u8 {
        depth.saturating_sub(self.search.rules.is_turn_start(next).into())
    }

    #[inline]
    fn guess(&mut self, state: &[u64], side: Side) -> Searched<f64> {
        self.guessed = true;
        Ok(self.search.guide.guess(self.search.runner, state, side)?)
    }

    /// The value of a state to the side whose turn it is.
    fn enter(&mut self, state: &[u64], depth: u8, window: Window) -> Searched<f64> {
        let mut frame = self.spare.pop().unwrap_or_default();
        self.ply += 1;
        let value = match depth {
            0 => self.exchange(state, window, &mut frame.states)?,
            _ => self.recall(state, depth, window, &mut frame)?,
        };
        self.ply -= 1;
        self.spare.push(frame);
        Ok(value)
    }

    /// Past the end of a line, a player may capture, or else take the position as it stands if any
    /// other move is legal.
    fn exchange(
        &mut self,
        state: &[u64],
        (alpha, beta): Window,
        found: &mut Vec<u64>,
    ) -> Searched<f64> {
        let (rules, side) = (self.search.rules, self.search.rules.turn(state));
        // Where captures are optional, having nothing else is rare enough to overlook.
        let standing = self.may_decline.then(|| self.guess(state, side)).transpose()?;
        if let Some(value) = standing.filter(|&it| it >= beta || self.exchanged >= LONGEST_EXCHANGE)
        {
            return Ok(value);
        }
        self.search.list_moves(state, found)?;
        let moves = found.chunks_exact(state.len());
        let captures = moves.clone().filter(|next| takes_pieces(rules, state, next));
        let count = captures.clone().count();
        let mut best = f64::NEG_INFINITY;
        if count < moves.len() {
            self.may_decline |= count > 0;
            best = standing.map_or_else(|| self.guess(state, side), Ok)?;
        }
        self.exchanged += 1;
        for next in captures.take(count) {
            if best >= beta - tie_near(beta) / 4.0 {
                break;
            }
            let value =
                self.reach(side, next, 0, (if best > alpha { best } else { alpha }, beta))?;
            best = if value > best { value } else { best };
        }
        self.exchanged -= 1;
        Ok(best)
    }

    fn recall(
        &mut self,
        state: &[u64],
        depth: u8,
        window: Window,
        frame: &mut Frame,
    ) -> Searched<f64> {
        let key = hash_of(state.iter().copied());
        let known = self.search.table.get(key);
        if let Some(entry) = known.filter(|entry| answers(entry, depth, window)) {
            self.guessed |= entry.guessed;
            return Ok(entry.value);
        }
        let guessed_before = std::mem::take(&mut self.guessed);
        let (value, best, bound) = if self.search.rules.is_chance(state) {
            (self.average(state, depth, frame)?, 0, Bound::Exact)
        } else {
            self.order_moves(state, depth, known.map(|entry| entry.best), frame)?;
            let (value, best) = self.choose(state, depth, window, frame)?;
            (value, best, bound_of(value, window))
        };
        self.search.table.put(key, Entry { value, bound, depth, guessed: self.guessed, best });
        self.guessed |= guessed_before;
        Ok(value)
    }

    fn average(&mut self, state: &[u64], depth: u8, frame: &mut Frame) -> Searched<f64> {
        frame.states.clear();
        frame.weights.clear();
        self.search.runner.throws(state, &mut frame.states, &mut frame.weights)?;
        let (side, count) = (self.search.rules.turn(state), frame.weights.len());
        if count > MOST_THROWS && self.ply > 2 && self.search.guide.is_learnt() {
            return self.guess(state, side);
        }
        let (mut sum, mut total) = (0.0, 0.0);
        // Threads begin at different throws, and find each other's in the table.
        let first = (self.thread as u64).reverse_bits() >> 56;
        for throw in (0..count).map(|it| (it + first as usize * count / 256) % count) {
            let (next, weight) =
                (&frame.states[throw * state.len()..][..state.len()], frame.weights[throw]);
            sum +=
                f64::from(weight) * self.reach(side, next, self.depth_after(next, depth), WIDE)?;
            total += f64::from(weight);
        }
        Ok(sum / total)
    }

    fn order_moves(
        &mut self,
        state: &[u64],
        depth: u8,
        remembered: Option<u32>,
        frame: &mut Frame,
    ) -> Searched<()> {
        self.guessed |= self.search.list_moves_but_offers(state, &mut frame.states)?;
        let (rules, traits, is_learnt) =
            (self.search.rules, self.search.traits, self.search.guide.is_learnt());
        let (side, moves) = (rules.turn(state), frame.states.chunks_exact(state.len()));
        let width = if is_learnt { 1 } else { WIDTH_WITH_DICE };
        let is_pruned = traits.dice
            && moves.len() > width
            && (depth > 1 || is_learnt && moves.clone().any(|next| !rules.is_turn_start(next)));
        let is_by_looks = is_pruned || depth >= DEEP && is_learnt && moves.len() > 1;
        frame.order.clear();
        for (index, next) in (0..).zip(moves) {
            let promise = if remembered == Some(index) && !is_pruned {
                i64::MAX
            } else if is_by_looks {
                (self.reach(side, next, 0, WIDE)? / TIE) as i64
            } else if traits.dice {
                0
            } else {
                let takes = traits.captures && takes_pieces(rules, state, next);
                i64::from(takes) << 32 | i64::from(*self.merit(state, next))
            };
            frame.order.push((Reverse(promise), index));
        }
        frame.order.sort_unstable();
        if is_pruned {
            frame.order.truncate(width);
            self.guessed = true;
        }
        Ok(())
    }

    /// The best value, and the index of the move that gives it.
    fn choose(
        &mut self,
        state: &[u64],
        depth: u8,
        (mut alpha, beta): Window,
        frame: &Frame,
    ) -> Searched<(f64, u32)> {
        let (side, traits) = (self.search.rules.turn(state), self.search.traits);
        let forced = frame.order.len() == 1 && !traits.dice;
        let may_reduce = self.search.guide.has_opinions() && !traits.dice;
        let mut best = (f64::NEG_INFINITY, 0);
        for (rank, &(_, index)) in frame.order.iter().enumerate() {
            let next = &frame.states[index as usize * state.len()..][..state.len()];
            let left = if forced { depth } else { self.depth_after(next, depth) };
            let value = if rank == 0 {
                self.reach(side, next, left, (alpha, beta))?
            } else {
                let is_open = may_reduce && alpha.abs() < self.search.guide.best_guess;
                let lateness =
                    EARLY_MOVES.iter().filter(|&&early| is_open && rank >= early).count();
                self.try_move(side, next, left, (alpha, beta), (lateness as u8).min(left / 2))?
            };
            if value > best.0 {
                best = (value, index);
                alpha = if value > alpha { value } else { alpha };
            }
            if alpha >= beta - tie_near(beta) / 4.0 {
                let merit = self.merit(state, next);
                *merit = merit.saturating_add(u32::from(depth).pow(2));
                break;
            }
        }
        Ok(best)
    }

    /// Moves have no names here, so a move is known by the sites that it changes.
    fn merit(&mut self, state: &[u64], next: &[u64]) -> &mut u32 {
        let words = state.iter().zip(next).zip(&self.search.rules.layout.board);
        let change =
            words.fold(0, |sum: u64, ((old, new), mask)| sum.rotate_left(23) ^ (old ^ new) & mask);
        self.merits.resize(MERIT_SLOTS, 0);
        &mut self.merits[hash_of([change]) as usize % MERIT_SLOTS]
    }
}

fn bound_of(value: f64, (alpha, beta): Window) -> Bound {
    if value >= beta - tie_near(beta) / 4.0 {
        Bound::AtLeast
    } else if value <= alpha + tie_near(alpha) / 4.0 {
        Bound::AtMost
    } else {
        Bound::Exact
    }
}

/// Whether what is known of a position makes searching it needless.
fn answers(entry: &Entry, depth: u8, window: Window) -> bool {
    (entry.depth >= depth || !entry.guessed)
        && (entry.bound == Bound::Exact || entry.bound == bound_of(entry.value, window))
}
