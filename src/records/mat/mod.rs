//! Backgammon's match text (.mat), and GNU Backgammon's position IDs.
//!
//! The player in the left column is the rules' first player.

mod check;
mod id;
mod parse;
mod write;

pub use check::check;
pub use id::read_id;
pub use parse::is_match;
pub use write::MatWriter;

/// The format's words for the cube, and the moves of a rule file that they stand for.
const DOUBLE: (&str, &str) = ("Doubles", "double");
const TAKE: (&str, &str) = ("Takes", "take");
const DROP: (&str, &str) = ("Drops", "drop");

/// The options of a rule file that the format's heading speaks of.
const LENGTH_OPTION: &str = "match";
const CRAWFORD_OPTION: &str = "crawford";
const CUBE_LIMIT_OPTION: &str = "cube_limit";

/// The points on the board that both formats describe.
const POINTS: usize = 24;

fn points(count: i64) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}
