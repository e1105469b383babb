//! What a result is worth. A win of one point is 1, and a loss of one point is -1.

use crate::engine::{Engine, Outcome};
use crate::rules::Side;

/// Every move shrinks a value by this factor, so that wins are hurried and losses put off.
pub const DISCOUNT: f64 = 1.0 - 1e-7;
/// Values closer than this are equal.
pub const TIE: f64 = 1e-9;
/// Within a line of play, a network judges a roll that can fall in more ways than this.
pub const MOST_THROWS: usize = 36;
/// A win that scores nothing is still better than a draw.
const POINTLESS_WIN: f64 = 0.95;

/// Points in a single game. In a match, the chance of winning the match, on the same scale.
pub fn worth(engine: &Engine, state: &[u64], outcome: Outcome, side: Side) -> f64 {
    let points = match outcome.winner {
        None => 0.0,
        Some(winner) => sign(winner, side) * POINTLESS_WIN.max(outcome.score as f64),
    };
    let Some(target) = engine.rules.target else { return points };
    let scores = engine.match_scores(state, None);
    let needs = [side, side.other()].map(|side| (target - scores[side]) as f64);
    let chance = |points: f64| match_chance(needs[0] - points.max(0.0), needs[1] + points.min(0.0));
    let (lost, won) = (chance(-1.0), chance(1.0));
    // In a match that is as good as decided, there are only the points left to play for.
    if won - lost > TIE { 2.0 * (chance(points) - lost) / (won - lost) - 1.0 } else { points }
}

/// [`TIE`], or more beside a value so large that it would be lost in rounding.
#[inline]
pub fn tie_near(value: f64) -> f64 {
    TIE * value.abs().clamp(1.0, 1e30)
}

/// Turns a value for one side into a value for another.
pub fn sign(one: Side, other: Side) -> f64 {
    if one == other { 1.0 } else { -1.0 }
}

/// Between equal players the lead is a random walk, whose spread is the root of what remains.
fn match_chance(i_need: f64, they_need: f64) -> f64 {
    if i_need <= 0.0 || they_need <= 0.0 {
        return f64::from(i_need <= 0.0);
    }
    1.0 / (1.0 + ((i_need - they_need) / (i_need + they_need).sqrt()).exp())
}
