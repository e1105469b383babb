//! What one position may cost. Running out is an error, never a shortened list of moves.
//! The limits may rise in later releases, and never fall.

/// Steps of the interpreter, for the moves, the throws or the verdict of one position.
///
/// A step is one operation on a small board. Whatever takes longer is charged in proportion, and
/// each word of memory that is kept costs a step or more, so this bounds both time and space.
pub const MAX_WORK: usize = 40_000_000;
/// Ways of playing that are held at once, finished or not.
pub const MAX_MOVES: usize = 200_000;
/// Expressions, patterns and picks within one another, through every look ahead.
pub const MAX_DEPTH: usize = 600;
