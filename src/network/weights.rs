//! What has been learnt, apart from any rules in memory.

use rustc_hash::FxHashMap;

use super::layers::{LAST_START, NARROW, OUTPUTS, ROWS_START, WIDE};
use super::scores::Scores;
use crate::engine::Random;

/// A stored weight is a whole number of these. Sums of such are exact in an `f32`, so the first
/// layer comes out the same by whatever changes it was reached.
pub const GRAIN: f32 = 1.0 / 4096.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    pub title: String,
    /// Of the rules that it fits, as a record has it.
    pub fingerprint: String,
    /// Each command that went into it, in order.
    pub commands: Vec<String>,
    /// The games that it has learnt from.
    pub games: u64,
    /// The board's.
    pub sites: usize,
    pub scores: Scores,
    /// See [`parts`](super::parts).
    pub mirror: Option<Vec<usize>>,
    pub facts: Vec<Fact>,
    /// The name of each part of a state that it reads, and its number of rows.
    pub inputs: Vec<(String, usize)>,
    /// As [`Layers`](super::layers::Layers) lays them out.
    pub numbers: Vec<f32>,
}

/// One of the rule file's facts, or else [`Fact::MOBILITY`], with the mean and spread of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub name: String,
    pub centre: i64,
    pub spread: i64,
}

impl Fact {
    /// No definition can have this name.
    pub const MOBILITY: &str = "legal moves";
}

impl Weights {
    pub fn numbers_needed(&self) -> usize {
        ROWS_START + WIDE * (1 + self.inputs.iter().map(|(_, rows)| rows).sum::<usize>())
    }

    /// By name, an input's first row and its number of rows.
    pub fn places(&self) -> FxHashMap<&str, (usize, usize)> {
        let places = self.inputs.iter().scan(1, |next, (name, rows)| {
            *next += rows;
            Some((name.as_str(), (*next - rows, *rows)))
        });
        places.collect()
    }

    /// Small random numbers, with which learning begins.
    pub fn scramble(&mut self, random: &mut Random) {
        let reach = |index: usize| match index {
            ..LAST_START => (3.0 / WIDE as f32).sqrt(),
            LAST_START..ROWS_START => 0.05,
            _ => 0.1,
        };
        let number = |index| reach(index) * (random.below(2001) as f32 / 1000.0 - 1.0);
        self.numbers = (0..self.numbers_needed()).map(number).map(rounded).collect();
    }

    /// Takes whatever another has learnt of the same inputs, facts and scores. Gives the number of
    /// inputs that they share.
    pub fn inherit(&mut self, parent: &Weights) -> usize {
        let (mut numbers, mut shared) = (parent.numbers[..ROWS_START + WIDE].to_vec(), 0);
        numbers.resize(self.numbers_needed(), 0.0);
        let (theirs, start) = (parent.places(), |row: usize| ROWS_START + row * WIDE);
        for (name, (row, rows)) in self.places() {
            if let Some(&(from, their_rows)) = theirs.get(name) {
                let length = WIDE * rows.min(their_rows);
                numbers[start(row)..][..length]
                    .copy_from_slice(&parent.numbers[start(from)..][..length]);
                shared += 1;
            }
        }
        for (index, fact) in self.facts.iter_mut().enumerate() {
            let known = parent.facts.iter().position(|other| other.name == fact.name);
            let start = |index: usize| (WIDE + 2 * index) * NARROW;
            let own = &mut numbers[start(index)..start(index + 1)];
            own.fill(0.0);
            if let Some(known) = known {
                own.copy_from_slice(&parent.numbers[start(known)..start(known + 1)]);
                fact.clone_from(&parent.facts[known]);
            }
        }
        for (class, result) in self.scores.results().enumerate() {
            let alike = parent.scores.results().enumerate().filter(|(_, it)| it.0 == result.0);
            let nearest = alike.min_by_key(|(_, it)| it.1.abs_diff(result.1)).map_or(0, |it| it.0);
            for unit in (LAST_START..ROWS_START).step_by(OUTPUTS) {
                numbers[unit + class] = parent.numbers[unit + nearest];
            }
        }
        self.numbers = numbers;
        shared
    }
}

/// The nearest weight that can be stored.
pub fn rounded(weight: f32) -> f32 {
    f32::from(grains(weight)) * GRAIN
}

pub fn grains(weight: f32) -> i16 {
    (weight / GRAIN + 0.5f32.copysign(weight)) as i16
}
