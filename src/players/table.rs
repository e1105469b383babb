//! What alpha-beta remembers: values of positions, and which moves have done well.

use super::{Budget, Strength};

const MOST_ENTRIES: u64 = 1 << 20;
const FEWEST_ENTRIES: u64 = 1 << 8;
const ENTRIES_PER_MILLISECOND: u64 = 1 << 10;

/// A hash that is wide and even enough to stand for the words.
pub fn fingerprint(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let mixed = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        mixed ^ mixed >> 29
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub value: f64,
    pub bound: Bound,
    pub depth: u8,
    /// Whether the value rests on positions that were not searched to the end.
    pub guessed: bool,
    /// The index of the best move.
    pub best: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    generation: u64,
    entry: Entry,
}

/// A transposition table. It takes no memory until it is first used.
pub struct Table {
    slots: Vec<Slot>,
    size: usize,
    /// Slots of earlier generations are empty.
    generation: u64,
}

impl Table {
    pub fn new(strength: Strength) -> Table {
        let wanted = match strength.budget {
            Budget::Time(time) => (time.as_millis() as u64).saturating_mul(ENTRIES_PER_MILLISECOND),
            Budget::Nodes(nodes) => nodes,
        };
        let size = wanted.min(strength.most_nodes()).clamp(FEWEST_ENTRIES, MOST_ENTRIES);
        Table { slots: Vec::new(), size: size.next_power_of_two() as usize, generation: 0 }
    }

    /// Starts afresh, so that no move depends on the searches before it.
    pub fn clear(&mut self) {
        self.slots.resize(self.size, Slot::default());
        self.generation += 1;
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let slot = &self.slots[key as usize & (self.size - 1)];
        (slot.key == key && slot.generation == self.generation).then_some(slot.entry)
    }

    pub fn put(&mut self, key: u64, entry: Entry) {
        self.slots[key as usize & (self.size - 1)] =
            Slot { key, generation: self.generation, entry };
    }
}
