//! Backgammon's match text (.mat), and the position IDs of GNU Backgammon and eXtreme Gammon.
//!
//! The player in the left column is the rules' first player.

mod check;
mod heading;
mod id;
mod layout;
mod lines;
mod parse;
mod play;
mod problem;
mod row;
mod session;
mod tags;
mod unstated;
mod write;
mod written;

pub use check::check;
pub use id::{game_for_id, read_id};
pub use lines::is_match;
pub use write::MatWriter;

use crate::rules::{Rules, Setting, VariableId};
use crate::text::wording::counted;

/// The moves of a rule file that offer to double the stake. Each may answer the one before.
const OFFERS: [&str; 4] = ["double", "beaver", "raccoon", "otter"];
const TAKE: &str = "take";
const DROP: &str = "drop";

/// The options of a rule file that these formats speak of.
const LENGTH_OPTION: &str = "match";
const CRAWFORD_OPTION: &str = "crawford";
const CUBE_LIMIT_OPTION: &str = "cube_limit";
const JACOBY_OPTION: &str = "jacoby";
const BEAVERS_OPTION: &str = "beavers";

/// The variable in which a match remembers that its Crawford game has begun.
const CRAWFORD_PLAYED: &str = "crawford_played";

/// The points on the board that these formats describe.
const POINTS: usize = 24;

fn points(count: i64) -> String {
    counted(count, "point")
}

fn option<'a>(rules: &'a Rules, name: &str) -> Option<&'a Setting> {
    rules.leaflet.options.iter().find(|option| option.name == name)
}

/// A variable that positions hold. A game under other options may have no use for it.
fn variable(rules: &Rules, name: &str) -> Option<VariableId> {
    rules.variables.position(|variable| variable.stored && variable.name == name)
}
