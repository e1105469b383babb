//! Lists of packed states in working memory.

use super::Lowering;
use super::path::Path;
use crate::engine::plan::{Cell, Operator, Value, ZERO};

/// The states that a list holds. A position that needs more goes to the plain interpreter.
pub const CAPACITY: usize = 4096;
const SLOT_BITS: u64 = 13;
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// Positions in a list are counted in words.
#[derive(Clone, Copy)]
pub struct List {
    pub offset: usize,
    pub end: Cell,
    /// A hash table of positions, which is never cleared: a slot counts only if the state at its
    /// position is still in the list and names that slot as its own, in `owners`.
    slots: usize,
    owners: usize,
}

impl Lowering<'_> {
    pub fn list(&mut self) -> List {
        let offset = self.code.allocate(CAPACITY * self.rules.layout.words);
        self.list_at(offset)
    }

    pub fn list_at(&mut self, offset: usize) -> List {
        let (slots, owners) = (
            self.code.allocate(1 << SLOT_BITS),
            self.code.allocate(CAPACITY * self.rules.layout.words),
        );
        List { offset, end: self.code.cell(0), slots, owners }
    }

    pub fn append(&mut self, list: List, words: &[Value]) {
        let end = self.code.read(list.end);
        let full = self.code.equal(end, (CAPACITY * words.len()) as u64);
        self.code.give_up_if(full);
        words
            .iter()
            .enumerate()
            .for_each(|(index, &word)| self.code.store(list.offset + index, end, word));
        self.code.update(list.end, Operator::Add, words.len() as u64);
    }

    /// Appends a state unless this has appended it before, at or after the position `since`.
    pub fn append_new(&mut self, list: List, words: &[Value], since: Value) {
        let mixed = words.iter().zip(0..).fold(ZERO, |sum, (&word, index)| {
            let high = self.code.shift_down(word, 32);
            let folded = self.code.xor(word, high);
            let term = self.code.multiply(folded, HASH_FACTOR.wrapping_pow(index + 1));
            self.code.add(sum, term)
        });
        let first = self.code.shift_down(mixed, 64 - SLOT_BITS);
        let (probe, end) = (self.code.cell(first), self.code.read(list.end));
        let (free, done, top) = (self.code.label(), self.code.label(), self.code.here());
        let slot = self.code.read(probe);
        let position = self.code.load(list.slots, slot);
        // Other plans use this memory too, so a slot may hold anything at all.
        let (early, within) = (self.code.less(position, since), self.code.less(position, end));
        let listed = self.code.and_not(within, early);
        let position = self.code.select(listed, position, end);
        let owner = self.code.load(list.owners, position);
        let owned = self.code.equal(owner, slot);
        let taken = self.code.and(listed, owned);
        self.code.jump_unless(taken, free);
        let aligned = self.code.apply(Operator::Remainder, position, (words.len() as u64).into());
        let differences = words.iter().enumerate().fold(aligned, |all, (index, &word)| {
            let other = self.code.load(list.offset + index, position);
            let difference = self.code.xor(word, other);
            self.code.or(all, difference)
        });
        self.code.jump_unless(differences, done);
        self.code.update(probe, Operator::Add, 1);
        self.code.update(probe, Operator::And, (1 << SLOT_BITS) - 1);
        self.code.jump(top);

        self.code.place(free);
        self.append(list, words);
        let slot = self.code.read(probe);
        self.code.store(list.slots, slot, end);
        self.code.store(list.owners, end, slot);
        self.code.place(done);
    }

    /// Runs `body` with each state of a list that is not empty and its position, including the
    /// states that `body` itself appends. They are all at the same stop and turn as `like`.
    pub fn for_each_listed(
        &mut self,
        list: List,
        like: &Path,
        body: &mut dyn FnMut(&mut Self, Path, Value),
    ) {
        let (layout, next) = (&self.rules.layout, self.code.cell(0));
        let known = [layout.turn, layout.stop].map(|field| (field, self.get(like, field)));
        self.repeat_while(CAPACITY, |this| {
            let position = this.code.read(next);
            let mut path = this.unpack(list.offset, position, &known);
            (path.written, path.trace) = (like.written, like.trace.clone());
            path.trace.tangle();
            body(this, path, position);
            let (next, end) = (
                this.code.update(next, Operator::Add, layout.words as u64),
                this.code.read(list.end),
            );
            this.code.less(next, end)
        });
    }
}
