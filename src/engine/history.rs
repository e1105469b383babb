//! The positions that a game has been through, for rules about repetition.

use super::{Fault, FaultKind};
use crate::rules::{Rules, State, Stop};

/// The most turns of one game that are remembered, and the most that their states may take.
const MAX_TURNS: usize = 1_000_000;
const MAX_BYTES: usize = 128 << 20;

/// How often the present has happened, counting this time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeats {
    pub position: u32,
    /// This position, reached from the same one as now.
    pub moves: u32,
}

impl Repeats {
    pub const FIRST: Repeats = Repeats { position: 1, moves: 1 };
}

const NONE: u32 = u32::MAX;
const FEWEST_BUCKETS: usize = 256;
/// Buckets for each entry, at least. Empty buckets keep the search's branches predictable.
const SPARSENESS: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u64,
    /// The entry before this one in its bucket.
    earlier: u32,
    /// The first entry with the same position.
    original: u32,
    /// As it was pushed, so that a later visit need not count them all again.
    repeats: Repeats,
}

/// A stack of the states in which turns began, with a hash table to find equal ones.
#[derive(Clone, Debug)]
pub struct History {
    /// The bits of a state that count.
    identity: State,
    /// The states, masked, one after another.
    words: Vec<u64>,
    entries: Vec<Entry>,
    /// The latest entry of each bucket. The length is a power of two.
    buckets: Vec<u32>,
}

impl History {
    pub fn new(rules: &Rules) -> History {
        History {
            identity: rules.layout.identity.clone(),
            words: Vec::new(),
            entries: Vec::new(),
            buckets: vec![NONE; FEWEST_BUCKETS],
        }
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
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn bucket(&self, hash: u64) -> usize {
        (hash >> (self.buckets.len() as u64 - 1).leading_zeros()) as usize
    }

    /// Adds the state in which a turn begins.
    #[inline(always)]
    pub fn push(&mut self, state: &[u64]) -> Repeats {
        if SPARSENESS * self.entries.len() > self.buckets.len() {
            self.grow();
        }
        let (width, index) = (state.len(), self.entries.len());
        let masked = || state.iter().zip(&self.identity[..width]).map(|(word, mask)| word & mask);
        let folded = masked().fold(0, |sum: u64, word| sum.rotate_left(23) ^ word);
        let hash = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.words.extend(masked());
        let key = &self.words[index * width..];
        let bucket = self.bucket(hash);
        let came_from =
            |entry: usize| entry.checked_sub(1).map(|before| self.entries[before].original);
        let (mut repeats, mut original, mut other) =
            (Repeats::FIRST, index as u32, self.buckets[bucket]);
        while let Some(entry) = self.entries.get(other as usize) {
            if entry.hash == hash && self.words[other as usize * width..][..width] == *key {
                original = entry.original;
                repeats.position = repeats.position.max(entry.repeats.position + 1);
                if came_from(other as usize) == came_from(index) {
                    repeats.moves = entry.repeats.moves + 1;
                    break;
                }
            }
            other = entry.earlier;
        }
        self.entries.push(Entry { hash, earlier: self.buckets[bucket], original, repeats });
        self.buckets[bucket] = index as u32;
        repeats
    }

    /// Forgets all but the first `length` states.
    pub fn truncate(&mut self, length: usize) {
        for index in (length..self.entries.len()).rev() {
            let (entry, bucket) = (self.entries[index], self.bucket(self.entries[index].hash));
            self.buckets[bucket] = entry.earlier;
        }
        self.entries.truncate(length);
        self.words.truncate(length * self.identity.len());
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; 4 * self.buckets.len()];
        for index in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[index].hash);
            self.entries[index].earlier =
                std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }
}
