//! Positions, and their moves whole or pick by pick.

use merels::service::{self, Medium};
use merels::{Style, internals};
use pyo3::prelude::*;

use crate::crossing::{Done, json, parsed};

#[pyclass(module = "merels._core")]
pub struct Position(pub merels::Position);

#[pyclass(frozen, module = "merels._core")]
pub struct Move(pub merels::Move);

#[pyclass(module = "merels._core")]
pub struct Picking(pub merels::Picking);

pub fn wrapped(moves: Vec<merels::Move>) -> Vec<Move> {
    moves.into_iter().map(Move).collect()
}

/// The winner, the ending's name, the score, and all that in words.
pub type Outcome = (Option<String>, String, i64, String);

pub fn outcome(found: merels::Outcome) -> Outcome {
    let words = found.to_string();
    (found.winner, found.reason, found.score, words)
}

#[pymethods]
impl Position {
    fn copy(&self) -> Position {
        Position(self.0.clone())
    }

    /// Its own game's, whose options an ID may have set.
    fn about(&self) -> Done<String> {
        json(&service::about(self.0.game()))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn past(&self) -> Vec<String> {
        internals::past(&self.0)
    }

    fn turn(&self) -> &str {
        self.0.turn()
    }

    /// Each game of a mixed match may have its own names for the players.
    fn seat(&self) -> usize {
        usize::from(self.0.game().players()[1] == self.0.turn())
    }

    fn moves(&self) -> Done<Vec<Move>> {
        Ok(wrapped(self.0.moves()?))
    }

    /// A session is what tells that there is no move, and that no rule ends the game.
    fn check_not_stuck(&self) -> Done {
        Ok(merels::Session::new(&self.0, Default::default())?.due().map(drop)?)
    }

    fn rolls(&self, roll: &Move) -> Done<Vec<(Move, f64)>> {
        Ok(self.0.rolls(&roll.0)?.into_iter().map(|(throw, odds)| (Move(throw), odds)).collect())
    }

    fn find_move(&self, text: &str) -> Done<Move> {
        Ok(Move(self.0.find_move(text)?))
    }

    fn play(&mut self, chosen: &Move) -> Done {
        Ok(self.0.play(&chosen.0)?)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(outcome)
    }

    fn scores(&self) -> [i64; 2] {
        self.0.scores()
    }

    fn rewards(&self) -> [i64; 2] {
        internals::rewards(&self.0)
    }

    fn next_game(&self) -> Done<Option<Position>> {
        Ok(self.0.next_game()?.map(Position))
    }

    fn pieces(&self) -> Done<String> {
        json(&self.0.pieces())
    }

    fn picking(&self) -> Done<Picking> {
        Ok(Picking(self.0.picking()?))
    }

    fn draw(&self, last: Option<&Move>, style: &str) -> Done<String> {
        let medium = parsed::<Option<Style>>(style)?.map_or(Medium::Svg, Medium::Text);
        Ok(service::picture(&self.0, last.map(|it| &it.0), medium))
    }
}

#[pymethods]
impl Move {
    fn text(&self) -> String {
        self.0.to_string()
    }

    fn is_roll(&self) -> bool {
        self.0.is_roll()
    }

    fn is_same(&self, other: &Move) -> bool {
        self.0 == other.0
    }

    fn picks(&self) -> Done<String> {
        json(&self.0.picks())
    }
}

#[pymethods]
impl Picking {
    fn copy(&self) -> Picking {
        Picking(self.0.clone())
    }

    fn options(&self) -> Done<String> {
        json(&self.0.options())
    }

    fn picks(&self) -> Done<String> {
        json(&self.0.picks())
    }

    fn pick(&mut self, pick: &str) -> Done {
        Ok(self.0.pick(&parsed(pick)?)?)
    }

    fn back(&mut self) -> bool {
        self.0.back().is_some()
    }

    fn finished(&self) -> Vec<Move> {
        wrapped(self.0.finished())
    }

    fn preview(&self) -> Done<String> {
        json(&self.0.preview()?)
    }

    fn asking(&self) -> Vec<String> {
        self.0.asking()
    }
}
