//! The wording of what can be wrong with a record.

use super::limits::Limit;
use crate::text::{FileId, Problem, Span, range_of};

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

    #[error("This has more than {} {}", .0.most, .0.what)]
    #[diagnostic(code("record-too-long"), help("That is the limit for one record of play."))]
    TooMany(Limit),

    #[error("The game or match that begins here is larger than the limit of {mebibytes} MiB")]
    #[diagnostic(code("record-too-long"), help("The rest of the file was not read."))]
    TooLarge { mebibytes: usize },

    #[error("The heading has already given `{0}`")]
    #[diagnostic(code("bad-record"), help("Remove one of the two lines."))]
    RepeatedField(String),

    #[error("`{name}` is only kept as a note, though it has {what}")]
    #[diagnostic(code("idle-note"), severity(Warning), help("To make it count, write `{line}`."))]
    IdleNote { name: String, what: &'static str, line: String },

    #[error("I find no game in this file")]
    #[diagnostic(
        code("bad-record"),
        help(
            "I read records that merels saved, PDN, backgammon match text (.mat) and, with --game, \
             a list of moves."
        )
    )]
    Unrecognised,

    #[error("I cannot read `{text}`")]
    #[diagnostic(code("bad-record"), help("I expected {expected}."))]
    Unreadable { text: String, expected: &'static str },

    #[error("This `{0}` is never closed")]
    #[diagnostic(code("bad-record"), help("Close it before the game ends."))]
    Unclosed(char),

    #[error("The file does not say which game this is")]
    #[diagnostic(
        code("unnamed-game"),
        help("Name it with --game, as in `--game international-draughts`.")
    )]
    Unnamed,

    #[error("No built-in game has the {tag} `{value}`")]
    #[diagnostic(code("unnamed-game"), help("Give a game or a rule file for it with --game."))]
    UnknownKind { tag: &'static str, value: String },

    #[error("This game's GameType is that of {own}, so it is not played as {chosen}")]
    #[diagnostic(
        code("record-disagrees"),
        severity(Warning),
        help("To overrule the tag, give --game the path of a rule file.")
    )]
    OwnType { own: String, chosen: String },

    #[error("I cannot load the rules of `{name}`")]
    #[diagnostic(code("record-rules"), help("{cause}"))]
    NoRules { name: String, cause: String },

    #[error("`{text}` is ambiguous, and the moves that follow do not settle it")]
    #[diagnostic(code("ambiguous-move"), help("Write it in full: {candidates}."))]
    Ambiguous { text: String, candidates: String },

    #[error("The file gives {written}, but the rules give {ruled}")]
    #[diagnostic(code("record-disagrees"), severity(Warning), help("The rules' result stands."))]
    OtherResult { written: String, ruled: String },

    #[error("The `Result` tag gives {tag}, but the moves end with {end}")]
    #[diagnostic(
        code("record-disagrees"),
        severity(Warning),
        help("The one after the moves is used. Correct whichever is wrong.")
    )]
    TwoResults { tag: String, end: String },

    #[error("This comment has another `{{` in it")]
    #[diagnostic(
        code("nested-comment"),
        severity(Warning),
        help(
            "If its `}}` is missing, the moves up to the end of the next comment were not played."
        )
    )]
    NestedComment,

    #[error("In play, {piece} on {site} would have become a {other}")]
    #[diagnostic(
        code("unlikely-position"),
        severity(Warning),
        help("{rule}The position is used as it is written.")
    )]
    UnlikelyPiece { piece: String, site: String, other: String, rule: String },

    #[error("The file gives the score as {written}, but the games before make it {counted}")]
    #[diagnostic(
        code("record-disagrees"),
        severity(Warning),
        help("A game may be missing. The match goes on from the file's score.")
    )]
    OtherScore { written: String, counted: String },

    #[error("This is not a {format} that fits {title}")]
    #[diagnostic(code("bad-position"), help("{reason}."))]
    BadPosition { format: &'static str, title: String, reason: String },

    #[error("{format} cannot hold {what}")]
    #[diagnostic(code("cannot-convert"), help("`--to record` holds any game."))]
    Unwritable { format: &'static str, what: String },

    #[error("{format} cannot hold this game as it is")]
    #[diagnostic(code("cannot-convert"), help("Read back, {difference}."))]
    ReadsOtherwise { format: &'static str, difference: String },

    #[error("Games of `{0}` cannot share a file of this format with games of other rules")]
    #[diagnostic(
        code("cannot-convert"),
        help(
            "They are read back with --game, which is for a whole file. `--to record` holds any games."
        )
    )]
    MixedRules(String),
}

impl Problem for RecordProblem {
    fn label(&self) -> String {
        match self {
            Self::Illegal { .. } | Self::AfterTheEnd(_) => "not legal",
            Self::Unclaimed(_) => "played on",
            Self::Ambiguous { .. } => "ambiguous",
            _ => "here",
        }
        .to_owned()
    }
}

/// Where `part`, which must be a slice of `whole`, stands in it.
pub fn span_of(part: &str, whole: &str) -> Span {
    let range = range_of(part, whole);
    Span { file: FileId::OWN, start: range.start, end: range.end }
}

impl Limit {
    pub fn admits(self, count: usize) -> Result<(), RecordProblem> {
        if count > self.most { Err(RecordProblem::TooMany(self)) } else { Ok(()) }
    }
}
