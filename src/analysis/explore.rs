//! Finds faults in a game by playing it.
