//! Fits a network to lessons, by Adam on the cross-entropy of small batches.

use std::sync::Arc;

use multiversion::multiversion;

use super::evaluator::Network;
use super::inputs::{Facts, Shown};
use super::layers::*;
use super::weights::{GRAIN, Weights, rounded};
use crate::rules::{PerSide, Side, State};

const BATCH: usize = 256;
/// How much of the running means of the gradient, and of its square, each step keeps.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
/// The rate rises over so many steps, while those means are still poor.
const WARM_UP: f32 = 500.0;
/// Shrinks the weights that nothing holds up, for each unit of the rate.
const DECAY: f32 = 0.01;

/// A position, and the chances that it should be given.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub state: State,
    pub me: Side,
    pub facts: Facts,
    pub target: Chances,
}

pub struct Trainer {
    start: Network,
    /// These four are laid out as [`Layers`] are. The weights here are finer than can be stored.
    weights: Vec<f32>,
    gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    /// The lessons in the gradient.
    pending: usize,
    steps: u32,
    shown: PerSide<Shown>,
}

impl Trainer {
    pub fn new(start: Network) -> Trainer {
        let weights = start.weights.numbers.clone();
        let [gradient, mean, square] = [(); 3].map(|()| vec![0.0; weights.len()]);
        let shown = PerSide::new(|side| start.inputs.views[side].blank());
        Trainer { start, weights, gradient, mean, square, pending: 0, steps: 0, shown }
    }

    pub fn network(&self) -> Network {
        let numbers = self.weights.iter().copied().map(rounded).collect();
        let weights = Arc::new(Weights { numbers, ..Weights::clone(&self.start.weights) });
        Network { weights, inputs: self.start.inputs.clone() }
    }

    /// Gives how far off the network was, as the sum of the squares of its errors.
    pub fn study(&mut self, lesson: &Lesson, rate: f32) -> f32 {
        let error = add_gradient(self, lesson);
        self.pending += 1;
        if self.pending == BATCH {
            (self.pending, self.steps) = (0, self.steps.saturating_add(1));
            step(self, rate * (self.steps as f32 / WARM_UP).min(1.0));
        }
        error
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn add_gradient(trainer: &mut Trainer, lesson: &Lesson) -> f32 {
    let Trainer { start, weights, gradient, shown, .. } = trainer;
    let (layers, shown, mut sums) = (Layers::of(weights), &mut shown[lesson.me], [0.0; WIDE]);
    shown.clear();
    start.inputs.views[lesson.me].show(shown, &lesson.state);
    shown.changes.push((0, 1.0));
    layers.add_rows(&mut sums, &shown.changes);
    let facts = &lesson.facts[..start.inputs.fact_count()];
    let Pass { wide, narrow, chances: mut errors } =
        layers.pass(&sums, facts, start.weights.scores.classes());
    add_scaled(&mut errors, &lesson.target, -1.0);

    let (later, rows) = gradient.split_at_mut(ROWS_START);
    let (middle, last) = later.split_at_mut(LAST_START);
    let narrow_errors = back(&narrow, layers.last, &errors);
    let wide_errors = back(&wide, layers.middle, &narrow_errors);
    for (weights, &unit) in last.as_chunks_mut().0.iter_mut().zip(narrow.iter().chain(&[1.0])) {
        add_scaled(weights, &errors, unit);
    }
    let (middle, rows) = (middle.as_chunks_mut().0, rows.as_chunks_mut().0);
    for (units, first) in [(&wide[..], 0), (facts, WIDE), (&[1.0], MIDDLE_BIAS)] {
        for (weights, &unit) in middle[first..].iter_mut().zip(units) {
            add_scaled(weights, &narrow_errors, unit);
        }
    }
    for &(row, input) in &shown.changes {
        add_scaled(&mut rows[row], &wide_errors, input);
    }
    errors.iter().map(|error| error * error).sum()
}

/// The errors of a layer's units, from those of the next layer.
#[inline(always)]
fn back<const N: usize, const M: usize>(
    units: &[f32; N],
    weights: &[[f32; M]],
    next: &[f32; M],
) -> [f32; N] {
    let mut errors = [0.0; N];
    for ((error, &unit), weights) in errors.iter_mut().zip(units).zip(weights) {
        let mut lanes = [0.0; 8];
        for (weights, next) in weights.as_chunks::<8>().0.iter().zip(next.as_chunks::<8>().0) {
            for lane in 0..8 {
                lanes[lane] += weights[lane] * next[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = lanes;
        let sum = ((a + e) + (c + g)) + ((b + f) + (d + h));
        *error = sum * f32::from(unit > 0.0);
    }
    errors
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn step(trainer: &mut Trainer, rate: f32) {
    const LARGEST: f32 = i16::MAX as f32 * GRAIN;
    // This keeps the means of an input that is never seen from becoming subnormal, which is slow.
    const TRICKLE: f32 = 1e-12;
    let Trainer { weights, gradient, mean, square, .. } = trainer;
    for (((weight, gradient), mean), square) in
        weights.iter_mut().zip(gradient).zip(mean).zip(square)
    {
        let slope = std::mem::take(gradient) + TRICKLE;
        *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
        *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope;
        let pull = *mean / (square.sqrt() + 1e-3) + DECAY * *weight;
        *weight = (*weight - rate * pull).clamp(-LARGEST, LARGEST);
    }
}
