//! What a position is worth to the player who is to move, in sixteen bits.

use crate::engine::Outcome;
use crate::rules::Side;

/// The greater is the better: a quick win, a slow win, a draw, a slow loss, a quick loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Worth(pub i16);

const WON: i16 = 30_000;

impl Worth {
    pub const DRAW: Worth = Worth(0);
    pub const LOST: Worth = Worth(-WON);
    /// The numbers nearer to zero than a win or a loss this long are free for other uses.
    pub const MOST_PLIES: u16 = 29_000;

    pub fn of(outcome: Outcome, mover: Side) -> Worth {
        Worth(outcome.winner.map_or(0, |winner| if winner == mover { WON } else { -WON }))
    }

    pub fn won_in(plies: u16) -> Worth {
        Worth(WON - plies as i16)
    }

    /// Until the end of a game that somebody wins.
    #[inline(always)]
    pub fn plies(self) -> Option<u16> {
        Some((WON as u16).wrapping_sub(self.0.unsigned_abs())).filter(|&it| it <= Worth::MOST_PLIES)
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > 0 && self.plies().is_some()
    }

    /// The worth of a move that leads here, to the player who makes it.
    #[inline(always)]
    pub fn earlier(self, is_same_player: bool) -> Worth {
        let later = self.0 - self.0.signum();
        Worth(if is_same_player { later } else { -later })
    }
}
