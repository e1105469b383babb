//! Runs parts of a turn one at a time, to say what refuses a move.
