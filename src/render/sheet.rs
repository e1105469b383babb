//! A game's rule sheet.
