//! The quiet moves that were seen in a class, from which its moves are made backwards.

use crate::endgames::{MOST_TYPES, Placement, Shape, Unfit};

/// Every quiet move shifts one piece or none, and passes the turn. Taking such a step back gives
/// every position that a move may have come from, and some that it cannot have.
#[derive(Clone)]
pub struct Steps {
    /// By type and the site arrived at, the sites that were left.
    sources: [[u64; 64]; MOST_TYPES],
    has_pass: bool,
}

impl Default for Steps {
    fn default() -> Steps {
        Steps { sources: [[0; 64]; MOST_TYPES], has_pass: false }
    }
}

impl Steps {
    #[inline(always)]
    pub fn note<const TYPES: usize>(
        &mut self,
        from: &Placement<TYPES>,
        to: &Placement<TYPES>,
    ) -> Result<(), Unfit> {
        let (mut changed, mut crowded) = (0, 0);
        for ((old, new), sources) in from.sets.iter().zip(&to.sets).zip(&mut self.sources) {
            let (left, reached) = (old & !new, new & !old);
            let known = &mut sources[reached.trailing_zeros() as usize % 64];
            if left & !*known != 0 {
                *known |= left;
            }
            changed += u32::from(left != 0);
            crowded |= left & left.wrapping_sub(1);
        }
        if changed == 0 {
            self.has_pass = true;
        }
        if changed > 1 || crowded != 0 || from.turn == to.turn {
            Err(Unfit::Shuffle)
        } else {
            Ok(())
        }
    }

    /// Adds another's steps, and their images.
    pub fn add(&mut self, other: &Steps, shape: &Shape) {
        self.has_pass |= other.has_pass;
        for (own, other) in self.sources.iter_mut().zip(&other.sources) {
            for symmetry in &shape.symmetries {
                for (site, &sources) in other.iter().enumerate().take(shape.sites) {
                    own[symmetry.apply(1 << site).trailing_zeros() as usize] |=
                        symmetry.apply(sources);
                }
            }
        }
    }

    /// How many of them a position has room for, whether or not its rules allow them.
    #[inline(always)]
    pub fn count<const TYPES: usize>(
        &self,
        movers: &[usize],
        sites: usize,
        from: &Placement<TYPES>,
    ) -> u32 {
        let empty = u64::MAX >> (64 - sites) & !from.sets.iter().fold(0, |all, set| all | set);
        let mut count = u32::from(self.has_pass);
        for &index in movers {
            let mut rest = empty;
            while rest != 0 {
                count += (self.sources[index][rest.trailing_zeros() as usize % 64]
                    & from.sets[index])
                    .count_ones();
                rest &= rest - 1;
            }
        }
        count
    }

    /// The types that ever step.
    pub fn movers(&self) -> Vec<usize> {
        (0..MOST_TYPES).filter(|&it| self.sources[it].iter().any(|&sources| sources != 0)).collect()
    }

    /// Appends the positions that `reached` may have come from. It has the turn of the player who moved.
    #[inline(always)]
    pub fn take_back<const TYPES: usize>(
        &self,
        movers: &[usize],
        reached: &Placement<TYPES>,
        earlier: &mut Vec<Placement<TYPES>>,
    ) {
        let empty = !reached.sets.iter().fold(0, |all, set| all | set);
        if self.has_pass {
            earlier.push(*reached);
        }
        for &index in movers {
            let sources =
                |pieces: u64| self.sources[index][pieces.trailing_zeros() as usize % 64] & empty;
            // Those with no step are dropped first, and with no branch, as that is hard to predict.
            let (mut rest, mut pieces) = (reached.sets[index], 0);
            while rest != 0 {
                pieces |= u64::from(sources(rest) != 0) << rest.trailing_zeros();
                rest &= rest - 1;
            }
            while pieces != 0 {
                let mut sources = sources(pieces);
                while sources != 0 {
                    let step = pieces & pieces.wrapping_neg() | sources & sources.wrapping_neg();
                    let mut before = *reached;
                    for (own, set) in before.sets.iter_mut().enumerate() {
                        *set ^= if own == index { step } else { 0 };
                    }
                    earlier.push(before);
                    sources &= sources - 1;
                }
                pieces &= pieces - 1;
            }
        }
    }
}
