//! Moves and dice by chance.

use crate::engine::Random;
use crate::{Error, Move, Position};

/// Any legal move, each being equally likely. It may be a roll.
pub fn random_move(position: &Position, random: &mut Random) -> Result<Move, Error> {
    let mut moves = position.moves()?;
    if moves.is_empty() {
        return Err(position.game().error(&position.game().engine().stuck(position.state())));
    }
    Ok(moves.swap_remove(random.below(moves.len())))
}

/// How the dice fall if `chosen` is a roll. Any other move comes back as it is.
pub fn throw_dice(position: &Position, chosen: Move, random: &mut Random) -> Result<Move, Error> {
    let mut rest = (random.word() >> 11) as f64 / (1u64 << 53) as f64;
    let mut thrown = chosen.clone();
    for (throw, probability) in position.rolls(&chosen)? {
        if rest >= 0.0 {
            thrown = throw;
        }
        rest -= probability;
    }
    Ok(thrown)
}
