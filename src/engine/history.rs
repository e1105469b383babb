//! The positions that a game has been through, for rules about repetition.

use super::{Fault, FaultKind};
use crate::rules::{Repeated, Rules, State, Stop};
use crate::work::memory::prefetch;

/// The most turns of one game that are remembered, and the most that their states may take.
const MAX_TURNS: usize = 1_000_000;
const MAX_BYTES: usize = 128 << 20;

/// How often the present has happened, counting this time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeats {
    pub position: u32,
    /// This position, reached from the same one as now.
    pub moves: u32,
    /// The pieces on the board. It stays 1 in a game that does not ask.
    pub board: u32,
    /// Whether bans forbid every move from here. It stays false unless an ending asks `blocked`.
    pub cornered: bool,
}

impl Repeats {
    pub const FIRST: Repeats = Repeats { position: 1, moves: 1, board: 1, cornered: false };

    /// A move cannot have come more often than the position that it leads to.
    pub fn at_least(position: u32, moves: u32) -> Repeats {
        Repeats { position: position.max(moves), moves, ..Repeats::FIRST }
    }

    pub fn of(self, what: Repeated) -> u32 {
        match what {
            Repeated::Position => self.position,
            Repeated::Move => self.moves,
            Repeated::Board => self.board,
        }
    }
}

/// The states in which the turns of a game began.
#[derive(Clone, Debug)]
pub struct History {
    positions: Tally,
    /// Only in a game that counts them.
    boards: Option<Box<Tally>>,
}

impl History {
    pub fn new(rules: &Rules) -> History {
        History {
            positions: Tally::new(&rules.layout.identity),
            boards: rules.counts_boards().then(|| Tally::new(&rules.layout.board).into()),
        }
    }

    /// One that takes less memory as it grows, where many must share the processor's cache.
    pub fn compact(mut self) -> History {
        self.positions.sparseness = COMPACT_SPARSENESS;
        self.boards.iter_mut().for_each(|boards| boards.sparseness = COMPACT_SPARSENESS);
        self
    }

    /// Asks for the memory that pushing this state will need.
    #[inline]
    pub fn prefetch(&self, state: &[u64]) {
        let Tally { buckets, entries, words, .. } = &self.positions;
        prefetch(buckets, self.positions.bucket(self.positions.hash(state)));
        prefetch(entries, entries.len().saturating_sub(1));
        prefetch(words, words.len().saturating_sub(1));
    }

    /// How many turns of a game may be remembered. [`History::push`] is too hot to count them, so
    /// whatever plays without a bound of its own must stop here, with [`History::overflow`].
    pub fn room(rules: &Rules) -> usize {
        MAX_TURNS.min(MAX_BYTES / (size_of::<u64>() * rules.layout.words.max(1)))
    }

    pub fn overflow(rules: &Rules) -> Fault {
        Fault::new(FaultKind::TooLong(History::room(rules)), rules.stops[Stop::TURN].rest.span)
    }

    pub fn len(&self) -> usize {
        self.positions.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The states in which turns began before play came to `present`, without what they remember.
    pub fn before(&self, rules: &Rules, present: &[u64]) -> impl Iterator<Item = &[u64]> + use<'_> {
        let count = self.len().saturating_sub(rules.is_turn_start(present).into());
        self.positions.words.chunks_exact(present.len()).take(count)
    }

    /// Adds the state in which a turn begins.
    #[inline(always)]
    pub fn push(&mut self, state: &[u64]) -> Repeats {
        let Counts { visits: position, moves } = self.positions.push(state);
        let board = self.boards.as_mut().map_or(1, |boards| boards.push_apart(state).visits);
        Repeats { position, moves, board, cornered: false }
    }

    /// What [`History::push`] would give.
    pub fn look_up(&self, state: &[u64]) -> Repeats {
        let Counts { visits: position, moves } = self.positions.entry_for(state).counts;
        let board = self.boards.as_ref().map_or(1, |boards| boards.entry_for(state).counts.visits);
        Repeats { position, moves, board, cornered: false }
    }

    /// The counts that a move to `next` would make, if it ends a turn and any is above 1. Bans are
    /// asked only then.
    pub fn return_to(&self, rules: &Rules, next: &[u64]) -> Option<Repeats> {
        let repeats = rules.is_turn_start(next).then(|| self.look_up(next));
        repeats.filter(|&repeats| repeats != Repeats::FIRST)
    }

    /// Forgets all but the first `length` states.
    #[inline]
    pub fn truncate(&mut self, length: usize) {
        if length >= self.len() {
            return;
        }
        self.positions.truncate(length);
        if let Some(boards) = &mut self.boards {
            boards.truncate(length);
        }
    }
}

const NONE: u32 = u32::MAX;
const FEWEST_BUCKETS: usize = 256;
/// Buckets for each entry, at least. Empty buckets keep the search's branches predictable.
const SPARSENESS: usize = 32;
const COMPACT_SPARSENESS: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Counts {
    visits: u32,
    /// Those that came from the same state as this one did.
    moves: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u64,
    /// The entry before this one in its bucket.
    earlier: u32,
    /// The first entry with an equal state.
    original: u32,
    /// As it was pushed, so that a later visit need not count them all again.
    counts: Counts,
}

/// A stack of states, with a hash table to find equal ones.
#[derive(Clone, Debug)]
struct Tally {
    /// The bits of a state that count.
    mask: Box<[u64]>,
    /// The states, masked, one after another.
    words: Vec<u64>,
    entries: Vec<Entry>,
    /// The latest entry of each bucket. The length is a power of two.
    buckets: Vec<u32>,
    /// Takes a hash down to the index of its bucket.
    shift: u32,
    sparseness: usize,
}

impl Tally {
    fn new(mask: &State) -> Tally {
        let (buckets, shift) = (vec![NONE; FEWEST_BUCKETS], u64::BITS - FEWEST_BUCKETS.ilog2());
        let (words, entries) = (Vec::new(), Vec::new());
        Tally { mask: mask[..].into(), words, entries, buckets, shift, sparseness: SPARSENESS }
    }

    fn bucket(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline(always)]
    fn hash(&self, state: &[u64]) -> u64 {
        let masked = state.iter().zip(&self.mask[..state.len()]).map(|(word, mask)| word & mask);
        let folded = masked.fold(0, |sum: u64, word| sum.rotate_left(23) ^ word);
        folded.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The entry that a state would have if it came next.
    #[inline(always)]
    fn entry_for(&self, state: &[u64]) -> Entry {
        let (width, index) = (state.len(), self.entries.len());
        let mask = &self.mask[..width];
        let masked = || state.iter().zip(mask).map(|(word, mask)| word & mask);
        let hash = self.hash(state);
        let came_from =
            |entry: usize| entry.checked_sub(1).map(|before| self.entries[before].original);
        let earlier = self.buckets[self.bucket(hash)];
        let (mut counts, mut original, mut other) =
            (Counts { visits: 1, moves: 1 }, index as u32, earlier);
        while let Some(entry) = self.entries.get(other as usize) {
            if entry.hash == hash
                && masked().eq(self.words[other as usize * width..][..width].iter().copied())
            {
                original = entry.original;
                counts.visits = counts.visits.max(entry.counts.visits + 1);
                if came_from(other as usize) == came_from(index) {
                    counts.moves = entry.counts.moves + 1;
                    break;
                }
            }
            other = entry.earlier;
        }
        Entry { hash, earlier, original, counts }
    }

    #[inline(always)]
    fn push(&mut self, state: &[u64]) -> Counts {
        if self.sparseness * self.entries.len() > self.buckets.len() {
            self.grow();
        }
        let entry = self.entry_for(state);
        let bucket = self.bucket(entry.hash);
        self.buckets[bucket] = self.entries.len() as u32;
        let mask = &self.mask[..state.len()];
        self.words.extend(state.iter().zip(mask).map(|(word, mask)| word & mask));
        self.entries.push(entry);
        entry.counts
    }

    /// Keeps a second copy of `push` out of the loops of games that never run it.
    #[inline(never)]
    fn push_apart(&mut self, state: &[u64]) -> Counts {
        self.push(state)
    }

    fn truncate(&mut self, length: usize) {
        for index in (length..self.entries.len()).rev() {
            let (entry, bucket) = (self.entries[index], self.bucket(self.entries[index].hash));
            self.buckets[bucket] = entry.earlier;
        }
        self.entries.truncate(length);
        self.words.truncate(length * self.mask.len());
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; 4 * self.buckets.len()];
        self.shift -= 2;
        for index in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[index].hash);
            self.entries[index].earlier =
                std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }
}
