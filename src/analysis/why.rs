//! Why a move is legal, or which clause refuses it.
