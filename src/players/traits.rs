//! What the searches need to know of a game, all of it read from the rules.

use crate::engine::Engine;
use crate::rules::{Act, Place, Rules, Side, State, Transfer};

pub struct Traits {
    pub dice: bool,
    pub reads_history: bool,
    /// Whether history can forbid a move.
    pub bans: bool,
    /// Whether some wins are worth more than others.
    pub scored: bool,
    /// Whether a move can end the game for a score, as a refused offer does.
    pub stakes: bool,
    /// Whether a line of play should go on until no capture is pending.
    pub captures: bool,
    /// The bits of a state that hold the pieces, on the board and in reserves.
    pub pieces: State,
}

impl Traits {
    pub fn of(rules: &Rules) -> Traits {
        let layout = &rules.layout;
        let mut pieces = layout.board.clone();
        layout.reserves.iter().flatten().flatten().for_each(|held| held.set(&mut pieces, u64::MAX));
        let mut scoring = rules.endings.iter().filter(|ending| ending.score.is_some());
        // A piece that moves may land on another, and replace it.
        let lifts = rules.statements().any(|statement| {
            matches!(
                statement.act,
                Act::Transfer(Transfer { from: Place::Sites(_), becomes: None, .. })
            )
        });
        Traits {
            dice: rules.has_dice(),
            reads_history: rules.reads_history(),
            bans: rules.has_history_bans(),
            scored: scoring.clone().next().is_some(),
            stakes: scoring.any(|ending| ending.condition.is_none()),
            captures: lifts && !rules.stacking && !rules.has_dice(),
            pieces,
        }
    }

    /// How many times the stakes have grown since the game began, as a cube doubles them. It is told
    /// from what the endings would score with no pieces.
    pub fn multiple(&self, engine: &Engine, state: &[u64]) -> f64 {
        let endings =
            engine.rules.endings.iter().filter(|it| self.stakes && it.condition.is_some());
        let multiples = endings.filter_map(|ending| {
            let bare =
                State::from_iter(state.iter().zip(&self.pieces).map(|(word, it)| word & !it));
            let score = |state| engine.number(ending.score.as_ref()?, state, Side::BOTTOM).ok();
            let [now, first] =
                [&bare, &engine.blank].map(|it| score(it).filter(|&score| score > 0));
            Some(now? as f64 / first? as f64)
        });
        multiples.reduce(f64::min).unwrap_or(1.0)
    }
}

/// Whether fewer pieces are on the board after a move, where they do not stack.
#[inline]
pub fn takes_pieces(rules: &Rules, state: &[u64], next: &[u64]) -> bool {
    let words = || state.iter().zip(next).zip(&rules.layout.board);
    let (mut gone, mut more_gone, mut come) = (0, 0, 0);
    for ((old, new), mask) in words() {
        let left = old & !new & mask;
        more_gone |= left & left.wrapping_sub(1) | u64::from(gone != 0 && left != 0);
        (gone, come) = (gone | left, come | new & !old & mask);
    }
    // Most moves need no counting, which is slow on the plainest processors.
    if more_gone == 0 {
        return gone != 0 && come == 0;
    }
    let count = |word: u64| word.count_ones() as i32;
    words().map(|((old, new), mask)| count(old & mask) - count(new & mask)).sum::<i32>() > 0
}
