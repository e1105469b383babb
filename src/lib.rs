//! A language for the rules of board games, and an engine that plays them.
//!
//! ```
//! let game = merels::Game::built_in("tic-tac-toe")?;
//! let mut position = game.start()?;
//! assert_eq!(position.moves()?.len(), 9);
//!
//! for text in ["a1", "a2", "b2", "a3", "c3"] {
//!     position.play(&position.find_move(text)?)?;
//! }
//! assert_eq!(position.to_string(), "x: a1 b2 c3; o: a2 a3; turn: o");
//! assert_eq!(position.outcome().and_then(|outcome| outcome.winner).as_deref(), Some("x"));
//! # Ok::<(), merels::Error>(())
//! ```
//!
//! A game can come from text, and have its options set. Chance is the caller's: a roll is played
//! by playing one of the ways that its dice can fall.
//!
//! ```
//! let text = r#"game "Short backgammon" extends "hypergammon""#;
//! let game = merels::Game::from_text("short.rules", text)?.with_option("cube", "false")?;
//! let mut position = game.position("white: 6 off*2; black: 6*3; turn: white")?;
//!
//! let roll = position.moves()?.remove(0);
//! assert!(roll.is_roll());
//! assert_eq!(position.rolls(&roll)?.len(), 21);
//!
//! position.play(&position.find_move("roll 6 4")?)?;
//! assert_eq!(position.find_move("6/1").unwrap_err().code(), "illegal-move");
//! # Ok::<(), merels::Error>(())
//! ```

#![deny(unsafe_code)]
// Only `cli` touches files or the terminal. clippy.toml lists the ways.
#![warn(clippy::disallowed_methods, clippy::disallowed_types)]
#![warn(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

// Each module imports only from those above it.
mod ids;

mod work;

mod text;

mod speech;

mod rules;

mod language;

mod engine;

mod network;

mod endgames;

mod notation;

mod game;

mod why;

mod records;

mod players;

mod analysis;

mod render;

mod playing;

mod agents;

mod ide;

pub mod service;

#[cfg(feature = "cli")]
#[expect(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;

pub use endgames::Store as TableStore;
pub use game::{Error, Finding, Game, Move, Outcome, Picking, Pieces, Position, Site};
pub use notation::{Pick, PickRole};
pub use players::{Budget, Computer, Level, Player, Strength};
pub use playing::{Dice, Due, Moment, Seating, Session};
pub use render::Style;
pub use speech::Language;
pub use text::Severity;
pub use work::{Monitor, Progress};

/// For the project's own binary, Python package, tests, fuzzers and benchmarks. It may change in any
/// release.
#[doc(hidden)]
pub mod internals {
    pub use crate::agents::{Batch, Features, foreseen_picks, rewards};
    pub use crate::analysis::examples::run_examples;
    pub use crate::analysis::playtest::statistics::Share;
    pub use crate::analysis::simulate::{Series, simulate};
    #[cfg(feature = "cli")]
    pub use crate::cli::{
        Folder, load, load_text, main, pool, report, report_findings, run, solve_request, words_for,
    };
    pub use crate::engine::{History, Random, Repeats, Runner, Tier};
    pub use crate::game::past::{past, restore};
    pub use crate::language::format::format;
    pub use crate::language::syntax::{
        draft::Draft, tokens::tokens, tree::MAX_DEPTH, vocabulary::KEYWORDS,
    };
    pub use crate::notation::write_position;
    pub use crate::records::{
        Library, MatWriter, PdnWriter, Record, RecordWriter, Scoresheet, Writer,
        check as check_records, decode as decode_record, read_position, resignation_points,
    };
    pub use crate::render::sheet::rule_sheet;
    pub use crate::render::svg::{position_svg, sites_svg};
    pub use crate::render::{draw_position, draw_sites};
    pub use crate::rules::Side;
    pub use crate::service::portions::{join_portions, play_portion};
    pub use crate::text::{FileId, SourceFile, decode as decode_rules};
    pub use crate::why::{Answer, account, why};

    pub mod bits {
        pub use crate::work::bits::{close_up, close_up_plainly, open_out, open_out_plainly};
    }

    pub mod glossary {
        pub use crate::language::glossary::{HEADINGS, find, terms};
    }

    /// Tells a monitor how far a job of the caller's own has got, and fails if it cancels that.
    pub fn report_progress(monitor: &crate::Monitor, done: u64) -> Result<(), crate::Error> {
        monitor.goes_on(done, None);
        crate::Error::unless_cancelled(monitor, Ok(()))
    }

    pub fn engine(game: &crate::Game) -> &crate::engine::Engine {
        game.engine()
    }

    /// The plans that answer each question about a position, as text.
    pub fn plans(position: &crate::Position) -> Vec<String> {
        crate::engine::plans(position.game().engine(), position.state())
    }
}
