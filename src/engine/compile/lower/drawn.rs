//! What a plan that draws a move gives back.

pub const LISTED: u64 = 1 << 27;
pub const ROUGH: u64 = 1 << 28;
pub const ENDED: u64 = 1 << 29;

/// The answer of a plan that draws a move. Its low half has the number of candidates, or else
/// [`ENDED`] and a verdict, and its high half the situation that the move leads to.
#[derive(Clone, Copy, Default)]
pub struct Drawn(pub u64);

impl Drawn {
    pub fn new(offered: usize, situation: usize) -> Drawn {
        Drawn((situation as u64) << 32 | offered as u64)
    }

    #[inline(always)]
    pub fn is_move(self) -> bool {
        (1..ENDED as u32).contains(&(self.0 as u32))
    }

    #[inline(always)]
    pub fn offered(self) -> u64 {
        self.0 % LISTED
    }

    /// Whether some of the candidates may not be legal, or be the same as others.
    #[inline(always)]
    pub fn is_rough(self) -> bool {
        self.0 & ROUGH != 0
    }

    /// Whether every candidate is a legal move, and is still in the plan's list of successors.
    pub fn is_listed(self) -> bool {
        self.0 & LISTED != 0
    }

    pub fn roughly(self) -> Drawn {
        Drawn(self.0 | ROUGH)
    }

    #[inline(always)]
    pub fn situation(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The verdict, if the game is known to be over.
    #[inline(always)]
    pub fn ending(self) -> Option<usize> {
        (ENDED..2 * ENDED).contains(&self.0).then(|| (self.0 - ENDED) as usize)
    }
}
