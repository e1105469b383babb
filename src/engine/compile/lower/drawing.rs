//! Draws a random move from the candidates.
//!
//! A candidate is refused if it is not legal, or if the list has the same move before it. Every
//! legal move is thus accepted as just one candidate, so drawing until one is makes them equally
//! likely.

use super::candidates::Sampling;
use super::drawn::{LISTED, ROUGH};
use super::flow::UNBOUNDED;
use super::{Lowering, Words};
use crate::engine::compile::plan::{ONE, Operator, Value, ZERO};

/// The random bits that are scaled to a candidate. The bias is at most their number in 2^40.
const RANDOM_BITS: u64 = 40;
/// After so many draws for each candidate, the moves had better be listed.
const DRAWS_EACH: u64 = 6;
/// Knuth's multiplier for a 64-bit generator, which stirs the random word for another draw.
const STIRRER: u64 = 6_364_136_223_846_793_005;

impl Lowering<'_> {
    pub fn draw(&mut self, sampling: &Sampling) {
        let (total, random) = (self.candidates(sampling), self.code.load(self.memory.random, ZERO));
        if sampling.counted.iter().any(|counted| counted.end.is_some()) {
            let too_many = self.code.shift_down(total, 64 - RANDOM_BITS);
            self.code.give_up_if(too_many);
        }
        let may_fail =
            sampling.distinct.has_rivals || sampling.counted.iter().any(|it| it.may_fail);
        let mut is_rough = Value::Known(may_fail.into());
        if sampling.has_doubles && !may_fail {
            let (listed, several) = (self.code.read(sampling.listed.end), self.code.less(1, total));
            is_rough = self.code.select(listed, several, 0);
        }
        let flag = self.code.multiply(is_rough, ROUGH);
        let flag = self.code.or(flag, if sampling.counted.is_empty() { LISTED } else { 0 });
        let answer = self.code.or(total, flag);
        if is_rough == ZERO {
            self.try_candidate(sampling, random, total, answer);
        } else {
            let (random, draws) = (self.code.cell(random), self.code.multiply(total, DRAWS_EACH));
            let left = self.code.cell(draws);
            self.repeat_while(UNBOUNDED, |this| {
                let word = this.code.read(random);
                this.try_candidate(sampling, word, total, answer);
                let high = this.code.shift_down(word, 32);
                this.code.update(random, Operator::Xor, high);
                this.code.update(random, Operator::Multiply, STIRRER);
                this.code.update(random, Operator::Add, 1);
                let left = this.code.update(left, Operator::Subtract, 1);
                this.code.less(0, left)
            });
        }
        self.code.give_back(0);
    }

    /// Answers with the candidate that a random word falls on, unless that is refused.
    fn try_candidate(&mut self, sampling: &Sampling, random: Value, total: Value, answer: Value) {
        let listed = self.code.read(sampling.listed.end);
        let random = self.code.shift_down(random, 64 - RANDOM_BITS);
        let scaled = self.code.multiply(random, total);
        let rank = self.code.shift_down(scaled, RANDOM_BITS);
        let counted = self.code.read(sampling.total_counted);
        let is_counted = self.code.less(rank, counted);
        self.either_way(
            if sampling.counted.is_empty() { ZERO } else { is_counted },
            |this, is_counted| {
                if !is_counted {
                    this.when(listed, |this| {
                        let position = this.code.subtract(rank, counted);
                        let state = this.listed(sampling.listed, position);
                        this.offer(sampling, &state, position, answer);
                    });
                } else if sampling.distinct.has_rivals {
                    this.unless_rivalled(sampling, rank, &mut |this, state| {
                        this.offer(sampling, state, listed, answer)
                    });
                } else {
                    this.make_ranked(sampling, rank, &mut |this, state, may_be_double| {
                        this.offer(
                            sampling,
                            state,
                            if may_be_double { listed } else { ZERO },
                            answer,
                        )
                    });
                }
                Words::new()
            },
        );
    }

    /// Lowers `then` with the state that a counted candidate leads to, if it is legal, and with
    /// whether that may also be in the list.
    fn make_ranked(
        &mut self,
        sampling: &Sampling,
        mut rank: Value,
        then: &mut dyn FnMut(&mut Self, &[Value], bool),
    ) {
        let done = self.code.label();
        for (index, counted) in sampling.counted.iter().enumerate() {
            let count = self.code.read(counted.count);
            let falls_here =
                if index + 1 == sampling.counted.len() { ONE } else { self.code.less(rank, count) };
            self.when(falls_here, |this| {
                this.make_counted(counted, rank, sampling.me, &mut |this, path| {
                    let state = this.finished(sampling.stop, path, sampling.me);
                    then(this, &state, counted.may_be_double);
                });
                this.code.jump(done);
            });
            rank = self.code.subtract(rank, count);
        }
        self.code.place(done);
    }

    /// The same, for moves that are not known to differ. Unless its result rules them out, it makes
    /// the candidates before this one too, and refuses it if one of those is the same move.
    fn unless_rivalled(
        &mut self,
        sampling: &Sampling,
        rank: Value,
        then: &mut dyn FnMut(&mut Self, &[Value]),
    ) {
        let (refused, next) = (self.code.label(), self.code.cell(rank));
        let (drawn, is_made) =
            (self.open_cells(&vec![ZERO; self.rules.layout.words]), self.code.cell(0));
        self.repeat_while(UNBOUNDED, |this| {
            let (rank, is_rival) = (this.code.read(next), this.code.read(is_made));
            this.make_ranked(sampling, rank, &mut |this, state, _| {
                let first = this.read_cells(&drawn);
                let differences = this.wordwise(Operator::Xor, &first, &state.into());
                let differs = this.merged(&differences);
                let is_same = this.code.select(differs, 0, is_rival);
                this.code.jump_if(is_same, refused);
                let kept = first
                    .iter()
                    .zip(state)
                    .map(|(&old, &new)| this.code.select(is_rival, old, new));
                let kept: Vec<Value> = kept.collect();
                this.write_cells(&drawn, &kept);
                this.code.write(is_made, 1);
            });
            let is_made = this.code.read(is_made);
            this.code.jump_unless(is_made, refused);
            this.code.update(next, Operator::Subtract, 1);
            let state = this.read_cells(&drawn);
            let is_in_doubt = this.may_be_rivalled(sampling, &state);
            this.code.select(is_in_doubt, rank, 0)
        });
        let state = self.read_cells(&drawn);
        then(self, &state);
        self.code.place(refused);
    }

    /// Answers with a state, unless it is among the first `rivals` of the list.
    fn offer(&mut self, sampling: &Sampling, state: &[Value], rivals: Value, answer: Value) {
        let is_double = self.code.label();
        self.when(if sampling.has_doubles { rivals } else { ZERO }, |this| {
            let (key, next) = (this.key(state), this.code.cell(rivals));
            this.repeat_while(this.memory.capacity, |this| {
                let position = this.code.update(next, Operator::Subtract, 1);
                let other = this.code.load(sampling.keys, position);
                let is_alike = this.code.equal(key, other);
                this.when(is_alike, |this| {
                    let differs = this.differs(sampling.listed, position, state);
                    this.code.jump_unless(differs, is_double);
                });
                position
            });
        });
        let layout = &self.rules.layout;
        let answer = [(layout.turn, 32), (layout.stop, 33)].into_iter().fold(
            answer,
            |answer, (field, place)| {
                let value = self.extract(state, field);
                let placed = self.code.shift_up(value, place);
                self.code.or(answer, placed)
            },
        );
        self.answer_with(state, answer);
        self.code.place(is_double);
    }
}
