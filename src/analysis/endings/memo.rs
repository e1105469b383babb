//! What a search has proved about the positions that it has met.

use smallvec::{SmallVec, smallvec};

use crate::endgames::Trouble;
use crate::players::hash_of;
use crate::rules::Rules;
use crate::work::bits::close_up;
use crate::work::memory::{prefetch, room_for};

/// A slot begins with the bounds, in two bits each, and then the work that they stand for.
const NOTES: u32 = 12;
const WORK: u64 = 0xff0;

/// A loss is -1 and a win 1.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: i8,
    pub most: i8,
}

/// Every bit that tells positions apart, so that no two can be confused, and the first of its slots.
pub struct Key {
    words: SmallVec<[u64; 4]>,
    slot: usize,
}

/// Slots go in pairs: the first keeps whichever position took more work, and the second the latest.
pub struct Memo {
    identity: Vec<u64>,
    width: usize,
    pairs: usize,
    slots: Vec<u64>,
}

impl Memo {
    pub fn new(rules: &Rules, bytes: usize) -> Result<Memo, Trouble> {
        let masks = rules.layout.identity.iter().zip(&rules.layout.used);
        let identity = Vec::from_iter(masks.map(|(identity, used)| identity & used));
        let bits = NOTES + identity.iter().map(|mask| mask.count_ones()).sum::<u32>();
        let width = bits.div_ceil(64) as usize;
        let pairs = (bytes / (16 * width)).max(1);
        let mut slots = room_for(2 * width * pairs).ok_or(Trouble::OutOfMemory(bytes as u64))?;
        slots.resize(2 * width * pairs, 0);
        Ok(Memo { identity, width, pairs, slots })
    }

    /// It also begins to fetch the key's slots.
    #[inline(always)]
    pub fn key(&self, state: &[u64]) -> Key {
        let (mut words, mut at): (SmallVec<_>, _) = (smallvec![0; self.width + 2], NOTES as usize);
        for (word, mask) in state.iter().zip(&self.identity) {
            let bits = u128::from(close_up(word & mask, !mask)) << (at % 64);
            words[at / 64] |= bits as u64;
            words[at / 64 + 1] |= (bits >> 64) as u64;
            at += mask.count_ones() as usize;
        }
        words.truncate(self.width);
        let pair = (u128::from(hash_of(words.iter().copied())) * self.pairs as u128) >> 64;
        let slot = 2 * self.width * pair as usize;
        prefetch(&self.slots, slot);
        prefetch(&self.slots, slot + 2 * self.width - 1);
        Key { words, slot }
    }

    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<Bounds> {
        let slot = [key.slot, key.slot + self.width].into_iter().find(|&it| self.holds(it, key))?;
        let [least, most] = [0, 2].map(|shift| (self.slots[slot] >> shift & 3) as i8 - 1);
        Some(Bounds { least, most })
    }

    pub fn put(&mut self, key: &Key, Bounds { least, most }: Bounds, work: u64) {
        let (work, second) = (work.clamp(1, WORK >> 4) << 4, key.slot + self.width);
        let is_first = !self.holds(second, key) && work >= self.slots[key.slot] & WORK;
        if is_first && !self.holds(key.slot, key) {
            self.slots.copy_within(key.slot..second, second);
        }
        let slot = if is_first { key.slot } else { second };
        self.slots[slot..][..self.width].copy_from_slice(&key.words);
        self.slots[slot] |= work | ((most + 1) as u64) << 2 | (least + 1) as u64;
    }

    #[inline(always)]
    fn holds(&self, slot: usize, key: &Key) -> bool {
        let words = &self.slots[slot..][..self.width];
        words[0] >> NOTES == key.words[0] >> NOTES
            && words[0] & WORK != 0
            && words.iter().zip(&key.words).skip(1).all(|(one, other)| one == other)
    }
}
