//! The arithmetic of the network.
//!
//! Every sum is taken in one fixed order, and nothing calls the system's mathematics, so all
//! machines give the same bits. The loops are plain ones, which the compiler vectorises for each
//! processor: a closure may be left out of line, and then gets none of its features.

pub const WIDE: usize = 128;
pub const NARROW: usize = 16;
/// A draw, and a win and a loss of each score.
pub const OUTPUTS: usize = 16;
/// Each is read for both sides.
pub const MOST_FACTS: usize = 8;

/// What one input adds to the first layer.
pub type Row = [f32; WIDE];
/// By class of result, for the player who is to decide.
pub type Chances = [f32; OUTPUTS];

/// The weights, as views of one list of numbers, so that a trainer can treat them all alike.
pub struct Layers<'w> {
    /// The first is the bias.
    pub rows: &'w [Row],
    /// From the first layer, from the facts, and then the bias.
    pub middle: &'w [[f32; NARROW]],
    /// From the second layer, and then the bias.
    pub last: &'w [Chances],
}

pub const MIDDLE_BIAS: usize = WIDE + 2 * MOST_FACTS;
pub const LAST_START: usize = (MIDDLE_BIAS + 1) * NARROW;
pub const ROWS_START: usize = LAST_START + (NARROW + 1) * OUTPUTS;

/// What the layers after the first make of one position.
pub struct Pass {
    pub wide: Row,
    pub narrow: [f32; NARROW],
    pub chances: Chances,
}

impl<'w> Layers<'w> {
    #[inline(always)]
    pub fn of(numbers: &'w [f32]) -> Layers<'w> {
        Layers {
            middle: numbers[..LAST_START].as_chunks().0,
            last: numbers[LAST_START..ROWS_START].as_chunks().0,
            rows: numbers[ROWS_START..].as_chunks().0,
        }
    }

    #[inline(always)]
    pub fn add_rows(&self, sums: &mut Row, rows: &[(usize, f32)]) {
        // So many numbers stay in registers while every row is added to them.
        const BLOCK: usize = 64;
        for (index, block) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut held = *block;
            for &(row, input) in rows {
                add_scaled(&mut held, &self.rows[row].as_chunks().0[index], input);
            }
            *block = held;
        }
    }

    /// `sums` are those of the first layer, and only the first `classes` results can happen.
    #[inline(always)]
    pub fn pass(&self, sums: &Row, facts: &[f32], classes: usize) -> Pass {
        let wide = rectified(*sums);
        // Four sums that do not wait for each other keep the processor's adders busy.
        let [mut a, mut b, mut c, mut d] = [[0.0; NARROW]; 4];
        let weights = self.middle[..WIDE].as_chunks::<4>().0;
        for (units, weights) in wide.as_chunks::<4>().0.iter().zip(weights) {
            add_scaled(&mut a, &weights[0], units[0]);
            add_scaled(&mut b, &weights[1], units[1]);
            add_scaled(&mut c, &weights[2], units[2]);
            add_scaled(&mut d, &weights[3], units[3]);
        }
        let mut narrow = self.middle[MIDDLE_BIAS];
        for (&fact, weights) in facts.iter().zip(&self.middle[WIDE..]) {
            add_scaled(&mut narrow, weights, fact);
        }
        for strand in &[a, b, c, d] {
            add_scaled(&mut narrow, strand, 1.0);
        }
        let (narrow, mut odds) = (rectified(narrow), self.last[NARROW]);
        for (&unit, weights) in narrow.iter().zip(self.last) {
            add_scaled(&mut odds, weights, unit);
        }
        Pass { wide, narrow, chances: softmax(odds, classes) }
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for at in 0..N {
        sums[at] += factor * terms[at];
    }
}

#[inline(always)]
fn rectified<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}

#[inline(always)]
fn softmax(odds: Chances, classes: usize) -> Chances {
    let (mut highest, mut powers, mut total) = (f32::MIN, odds, 0.0);
    for &own in &odds[..classes] {
        highest = if own > highest { own } else { highest };
    }
    for (class, power) in (0..).zip(&mut powers) {
        *power = decay(highest - *power) * f32::from(class < classes as i32);
    }
    for power in &powers[..classes] {
        total += power;
    }
    let mut chances = Chances::default();
    add_scaled(&mut chances, &powers, 1.0 / total);
    chances
}

/// e to the power of minus `gap`, as the sixteenth power of a short series. It never reaches zero.
#[inline(always)]
fn decay(gap: f32) -> f32 {
    let part = gap.clamp(0.0, 32.0) / 16.0;
    let growth = 1.0 + part * (1.0 + part * (0.5 + part * (1.0 / 6.0)));
    let fourth = (growth * growth) * (growth * growth);
    1.0 / ((fourth * fourth) * (fourth * fourth))
}
