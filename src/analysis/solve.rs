//! The value of a game with perfect play.
