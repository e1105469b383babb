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
    pub fn note(&mut self, types: usize, from: &Placement, to: &Placement) -> Result<(), Unfit> {
        let (mut changed, mut crowded) = (0, 0);
        for ((old, new), sources) in
            from.sets.iter().zip(&to.sets).zip(&mut self.sources).take(types)
        {
            let (left, reached) = (old & !new, new & !old);
            sources[reached.trailing_zeros() as usize % 64] |= left;
            changed += u32::from(left != 0);
            crowded |= left & left.wrapping_sub(1);
        }
        self.has_pass |= changed == 0;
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

    /// The types that ever step.
    pub fn movers(&self) -> Vec<usize> {
        (0..MOST_TYPES).filter(|&it| self.sources[it].iter().any(|&sources| sources != 0)).collect()
    }

    /// `reached` has the turn of the player who moved.
    #[inline]
    pub fn take_back(&self, movers: &[usize], reached: &Placement, earlier: &mut Vec<Placement>) {
        let empty = !reached.sets.iter().fold(0, |all, set| all | set);
        earlier.clear();
        earlier.extend(self.has_pass.then_some(*reached));
        for &index in movers {
            let mut pieces = reached.sets[index];
            while pieces != 0 {
                let mut sources =
                    self.sources[index][pieces.trailing_zeros() as usize % 64] & empty;
                while sources != 0 {
                    let mut before = *reached;
                    before.sets[index] ^=
                        pieces & pieces.wrapping_neg() | sources & sources.wrapping_neg();
                    earlier.push(before);
                    sources &= sources - 1;
                }
                pieces &= pieces - 1;
            }
        }
    }
}
