//! A position's value in terms of those in which later turns begin, as a list of words.
//!
//! Values are for the player who decides in the position. What happens within a turn is written out,
//! so that only its start takes room in a table.

/// Each has a number in the bits below.
const KIND: u32 = 0b111 << 29;
/// A position, by its number: with the same player to decide, or with the other.
pub const SAME: u32 = 0;
pub const OTHER: u32 = 1 << 29;
/// The end of the game, by the index of its result.
pub const END: u32 = 2 << 29;
/// So many formulas follow. For a mean, each has its weight before it.
pub const MOST: u32 = 3 << 29;
pub const LEAST: u32 = 4 << 29;
pub const MEAN: u32 = 5 << 29;
pub const MOST_NUMBER: usize = !KIND as usize;

/// A value lies between these.
pub type Bounds = [f64; 2];

pub struct Reader<'a, F> {
    pub words: &'a [u32],
    /// The bounds of a position or of an end, from its kind and its number.
    pub leaf: F,
}

impl<F: Fn(u32, usize) -> Bounds> Reader<'_, F> {
    #[inline(always)]
    fn next(&mut self) -> u32 {
        self.words.split_off_first().copied().unwrap_or(END)
    }

    /// Of the next formula.
    #[inline(always)]
    pub fn bounds(&mut self) -> Bounds {
        match self.next() {
            word if word < MOST => (self.leaf)(word & KIND, (word & !KIND) as usize),
            word => self.combined(word),
        }
    }

    fn combined(&mut self, word: u32) -> Bounds {
        let count = word & !KIND;
        if word & KIND == MEAN {
            let (mut sums, mut total) = ([0.0; 2], 0.0);
            for _ in 0..count {
                let (weight, [low, high]) = (f64::from(self.next()), self.bounds());
                (sums, total) = ([sums[0] + weight * low, sums[1] + weight * high], total + weight);
            }
            return [sums[0] / total, sums[1] / total];
        }
        let (sign, mut best) = (if word & KIND == MOST { 1.0 } else { -1.0 }, [f64::MIN; 2]);
        for _ in 0..count {
            let bounds = self.bounds();
            for (best, end) in best.iter_mut().zip(bounds) {
                *best = if sign * end > *best { sign * end } else { *best };
            }
        }
        [sign * best[0], sign * best[1]]
    }

    /// Copies the next formula, with only the best of each choice.
    pub fn copy_best(&mut self, copy: &mut Vec<u32>) {
        let word = self.next();
        let (kind, count) = (word & KIND, word & !KIND);
        if kind == MOST || kind == LEAST {
            let (sign, mut best) = (if kind == MOST { 1.0 } else { -1.0 }, (f64::MIN, self.words));
            for _ in 0..count {
                let (start, [low, high]) = (self.words, self.bounds());
                best =
                    if sign * (low + high) > best.0 { (sign * (low + high), start) } else { best };
            }
            let rest = std::mem::replace(&mut self.words, best.1);
            self.copy_best(copy);
            self.words = rest;
            return;
        }
        copy.push(word);
        for _ in (0..count).filter(|_| kind == MEAN) {
            copy.push(self.next());
            self.copy_best(copy);
        }
    }
}
