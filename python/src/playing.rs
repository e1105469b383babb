//! The computer player, and a game in progress.

use std::sync::Mutex;

use merels::Due;
use merels::service::{REVIEW_STRENGTH, review};
use pyo3::prelude::*;

use crate::crossing::{Done, json, parsed};
use crate::game::Game;
use crate::job::{Job, locked};
use crate::position::{Move, Outcome, Position, outcome};

#[pyclass(frozen, module = "merels._core")]
pub struct Computer(Mutex<merels::Computer>);

#[pymethods]
impl Computer {
    /// It counts the threads of the pool that it is made in.
    #[new]
    fn new(py: Python, game: &Game, strength: &str, job: Job) -> Done<Computer> {
        job.run(py, |_| Ok(Computer(merels::Computer::new(&game.0, parsed(strength)?).into())))
    }

    fn choose(&self, py: Python, position: &Position, seed: u64, job: Job) -> Done<Move> {
        let computer = &mut *locked(&self.0)?;
        job.run(py, |monitor| Ok(Move(computer.choose(&position.0, seed, monitor)?)))
    }
}

#[pyclass(frozen, module = "merels._core")]
pub struct Session(Mutex<merels::Session>);

#[pymethods]
impl Session {
    #[new]
    fn new(start: &Position, seating: &str) -> Done<Session> {
        Ok(Session(merels::Session::new(&start.0, parsed(seating)?)?.into()))
    }

    /// It comes with the findings.
    #[staticmethod]
    fn resume(record: &str, game: &Game, seed: u64) -> Done<(Session, String)> {
        let (session, findings) = merels::Session::resume(record, Some(&game.0), seed)?;
        Ok((Session(session.into()), json(&findings)?))
    }

    /// The game and the options that a record names.
    #[staticmethod]
    fn heading(record: String) -> Done<(String, Vec<(String, String)>)> {
        let file = merels::internals::SourceFile { name: "record".to_owned(), text: record };
        let record = merels::internals::Record::read(&file)?;
        Ok((record.game, record.settings))
    }

    fn position(&self) -> Done<(Position, Option<Move>)> {
        let session = locked(&self.0)?;
        Ok((Position(session.position().clone()), session.last_move().cloned().map(Move)))
    }

    fn outcome(&self) -> Done<Option<Outcome>> {
        Ok(locked(&self.0)?.outcome().map(outcome))
    }

    fn scores(&self) -> Done<Vec<i64>> {
        Ok(locked(&self.0)?.scores())
    }

    fn history(&self) -> Done<Vec<String>> {
        Ok(locked(&self.0)?.history())
    }

    fn record(&self) -> Done<String> {
        Ok(locked(&self.0)?.record())
    }

    fn play(&self, chosen: &Move) -> Done<Move> {
        Ok(Move(locked(&self.0)?.play(&chosen.0)?))
    }

    /// Plays until a person must decide, or play is over.
    fn go_on(&self, py: Python, job: Job) -> Done<Vec<Move>> {
        let (session, mut played) = (&mut *locked(&self.0)?, Vec::new());
        job.run(py, |monitor| {
            loop {
                merels::internals::report_progress(monitor, played.len() as u64)?;
                match session.due()? {
                    Due::Program => {
                        let chosen = session.choose(monitor)?;
                        played.push(Move(session.play(&chosen)?));
                    }
                    Due::NextGame => _ = session.next_game()?,
                    _ => return Ok(played),
                }
            }
        })
    }

    fn hint(&self, py: Python, job: Job) -> Done<Move> {
        let session = &mut *locked(&self.0)?;
        job.run(py, move |monitor| Ok(Move(session.hint(monitor)?)))
    }

    fn review(&self, py: Python, job: Job) -> Done<String> {
        let session = &mut *locked(&self.0)?;
        job.run(py, move |monitor| json(&review(session, REVIEW_STRENGTH, monitor)?))
    }

    fn undo(&self) -> Done<Vec<String>> {
        Ok(locked(&self.0)?.undo()?)
    }

    fn redo(&self) -> Done<Vec<String>> {
        Ok(locked(&self.0)?.redo()?)
    }

    fn resign(&self, points: Option<i64>) -> Done {
        Ok(locked(&self.0)?.resign(points)?)
    }
}
