//! The wording of what can be wrong with a record.

use crate::syntax::{Problem, Span};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum RecordProblem {
    #[error("This is not a record that merels saved")]
    #[diagnostic(
        code("bad-record"),
        help("One begins with `merels record 1`. `merels convert` makes one from PDN or .mat.")
    )]
    NotOurs,

    #[error("This record is in version {version} of the format")]
    #[diagnostic(
        code("record-version"),
        help("This release reads up to version {known}. Open it with a later release.")
    )]
    LaterVersion { version: u32, known: u32 },

    #[error("This file holds more than one record")]
    #[diagnostic(code("bad-record"), help("Copy the one that you want to a file of its own."))]
    SeveralRecords,

    #[error("This record does not name its game")]
    #[diagnostic(code("bad-record"), help("Add a line such as `game: nine-mens-morris`."))]
    NoGameLine,

    #[error("I cannot read this line of the heading")]
    #[diagnostic(code("bad-record"), help("Write it as {0}."))]
    BadHeading(&'static str),

    #[error("I cannot read this line as a move")]
    #[diagnostic(code("bad-record"), help("Write it as `7. white: d2-d3` or `7. white resigns`."))]
    BadEntry,

    #[error("The rules of {title} have changed since this record was saved")]
    #[diagnostic(code("rules-changed"), severity(Warning), help("{consequence}"))]
    RulesChanged { title: String, consequence: String },

    #[error("`{text}` is not a legal move for {player}")]
    #[diagnostic(code("illegal-move"), help("{reason}"))]
    Illegal { text: String, player: String, reason: String },

    #[error("This game has no player called `{name}`")]
    #[diagnostic(code("bad-record"), help("Its players are {players}."))]
    UnknownPlayer { name: String, players: String },

    #[error("The record goes on after the game has ended")]
    #[diagnostic(code("illegal-move"), help("{0}."))]
    AfterTheEnd(String),

    #[error("Play goes on past an ending that nobody claimed")]
    #[diagnostic(code("unclaimed-ending"), severity(Warning), help("{0}."))]
    Unclaimed(String),
}

impl Problem for RecordProblem {
    fn label(&self) -> String {
        match self {
            Self::Illegal { .. } | Self::AfterTheEnd(_) => "not legal",
            Self::Unclaimed(_) => "played on",
            _ => "here",
        }
        .to_owned()
    }
}

/// Where `part`, which must be a slice of `whole`, stands in it.
pub fn span_of(part: &str, whole: &str) -> Span {
    let start = (part.as_ptr() as usize).saturating_sub(whole.as_ptr() as usize).min(whole.len());
    Span { file: 0, start, end: whole.len().min(start + part.len()) }
}

/// A file's words made fit for a message: short, and with no control characters.
pub fn quotable(text: &str) -> String {
    const LONGEST: usize = 80;
    let letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    letters.take(LONGEST).chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
