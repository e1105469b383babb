//! What every front end asks of the library: a typed request in, and a typed reply out.
//!
//! Requests can be deserialised and replies serialised, and a reply's data is what the command
//! line prints with `--json`. Nothing here touches a file or the terminal. A job that can be long
//! takes a [`Monitor`](crate::Monitor), which is told its progress and can cancel it.

mod about;
mod by_name;
mod catalogue;
mod check;
mod diff;
mod editing;
mod endgames;
mod expect;
mod learn;
mod moves;
mod pictures;
pub(crate) mod portions;
mod records;
mod review;
mod simulate;
mod solve;
mod table;
mod translation;
mod why;

use std::fmt;

pub use about::{About, GameOption, RuleFile, Values, about};
pub use by_name::ByName;
pub use catalogue::{list, list_in};
pub use check::{Annotation, Check, Checked, Coverage, Witness, check, check_text};
pub use diff::{Comparison, Diff, Divergence, Parting, Verdict, diff};
pub use editing::{
    Document, Lit, Place, Vocabulary, example, explain, format, starter, vocabulary,
};
pub use endgames::{Endgame, Endgames, Forecast, endgames, known_value, solve_by_tables};
pub use expect::{Expectation, ExpectedMove, solve_with_dice};
pub use learn::{Contest, Learn, Learnt, Stage, learn, weights_of};
pub use moves::{Counts, ListedMove, MoveCount, Moves, Perft, moves, perft};
pub use pictures::{Medium, SheetFormat, board_to_print, describe, picture, picture_of_sites};
pub use records::{
    Converted, RecordFinding, RecordedGame, Replay, Replayed, ReplayedGame, convert, position,
    replay,
};
pub use review::{Mistake, REVIEW_STRENGTH, review};
pub use simulate::{
    ClauseTime, Intervals, LengthRange, Lengths, Playtest, Profile, Simulate, Totals, simulate,
};
pub use solve::{Solution, Solve, Value, ValuedMove, solve};
pub use table::{
    Arrangement, Gesture, Line, Making, Offer, Pointed, Rearrangement, Refused, Traced, View,
    arrange, point, stages, tableau_of, trace, typed, view,
};
pub use translation::{check_translation, untranslated};
pub use why::{Citation, Effects, ExplainedStep, Explanation, why};

pub use crate::game::catalogue::Listing;
pub use crate::ide::{Completion, CompletionKind, Hover, Markup, Symbol};
pub use crate::records::Format as RecordFormat;
pub use crate::render::facts::{Fact, Value as FactValue};
pub use crate::render::scene::{Mark, Shade};
pub use crate::render::svg::printing::PrintSize;
pub use crate::render::svg::tableau::{
    Disc, Held, Legend, Location, PlayerArea, Spot, Store, Tableau,
};
#[cfg(feature = "cli")]
pub(crate) use {
    records::{Found, check_games, convert_part, error_in, found_in},
    review::review_entries,
    simulate::compare_settings,
};

fn write_lines(out: &mut fmt::Formatter, lines: impl IntoIterator<Item = String>) -> fmt::Result {
    lines.into_iter().try_for_each(|line| writeln!(out, "{}", crate::text::safe::harmless(&line)))
}
