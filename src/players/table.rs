//! What alpha-beta remembers of positions. Threads share it without locks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Budget, Strength};

const MOST_ENTRIES: u64 = 1 << 21;
const FEWEST_ENTRIES: u64 = 1 << 8;
const ENTRIES_PER_MILLISECOND: u64 = 1 << 11;
/// The low bits of a slot's first word hold all of an entry but its value.
const DETAIL_BITS: u32 = 24;
const LAST_MOVE: u32 = (1 << 13) - 1;

/// A hash that is wide and even enough to stand for the words.
pub fn hash_of(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let mixed = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        mixed ^ mixed >> 29
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub value: f64,
    pub bound: Bound,
    pub depth: u8,
    /// Whether the value rests on positions that were not searched to the end.
    pub guessed: bool,
    /// The index of the best move.
    pub best: u32,
}

/// A transposition table. It takes no memory until it is first used.
///
/// A slot's first word has a seal of its key, generation and value, so a slot that is stale, or that
/// two threads have written at once, is not found.
pub struct Table {
    slots: OnceLock<Vec<[AtomicU64; 2]>>,
    size: usize,
    generation: AtomicU64,
}

impl Table {
    pub fn new(strength: Strength) -> Table {
        let wanted = match strength.budget {
            Budget::Time(time) => (time.as_millis() as u64).saturating_mul(ENTRIES_PER_MILLISECOND),
            Budget::Nodes(nodes) => nodes,
        };
        let size = wanted.min(strength.most_nodes()).clamp(FEWEST_ENTRIES, MOST_ENTRIES);
        Table {
            slots: OnceLock::new(),
            size: size.next_power_of_two() as usize,
            generation: 1.into(),
        }
    }

    /// Starts afresh, so that no move depends on the searches before it.
    pub fn clear(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let [head, value] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        (head >> DETAIL_BITS == self.seal(key, value)).then(|| Entry {
            value: f64::from_bits(value),
            depth: head as u8,
            guessed: head >> 8 & 1 == 1,
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::Exact]
                [head as usize >> 9 & 3],
            best: head as u32 >> 11 & LAST_MOVE,
        })
    }

    pub fn put(&self, key: u64, Entry { value, bound, depth, guessed, best }: Entry) {
        let details = best.min(LAST_MOVE) << 11
            | (bound as u32) << 9
            | u32::from(guessed) << 8
            | u32::from(depth);
        let (slot, value) = (self.slot(key), value.to_bits());
        slot[0].store(self.seal(key, value) << DETAIL_BITS | u64::from(details), Relaxed);
        slot[1].store(value, Relaxed);
    }

    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        let slots = self.slots.get_or_init(|| (0..self.size).map(|_| Default::default()).collect());
        &slots[key as usize & (self.size - 1)]
    }

    fn seal(&self, key: u64, value: u64) -> u64 {
        (key ^ hash_of([value.wrapping_add(self.generation.load(Relaxed) << 20)])) >> DETAIL_BITS
    }
}
