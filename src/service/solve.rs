//! The value of a position with perfect play.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::write_lines;
use crate::analysis::solve::{self, Settings, Unsolved, Victory};
use crate::endgames::Trouble;
use crate::game::{Error, Game, Position};

use crate::rules::history_rules;
use crate::text::columns::padded;
use crate::text::safe::one_line;
use crate::text::wording::with_commas;
use crate::work::{Monitor, Progress};

/// The request of [`solve`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// Whether positions that are images of each other count once, as by default they do.
    pub symmetry: bool,
    /// The bytes that the tables may take. The default is 2 GB.
    pub memory: usize,
    /// For the message when memory runs out: what set the limit, and what to do about it.
    #[serde(skip)]
    pub(crate) limit: Option<(String, &'static str)>,
    /// Whether that limit is also why the system would refuse memory.
    #[serde(skip)]
    pub(crate) is_limit_firm: bool,
}

impl Default for Solve {
    fn default() -> Solve {
        Solve { symmetry: true, memory: 2 << 30, limit: None, is_limit_firm: false }
    }
}

/// The reply of [`solve`]. It displays as a report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// That of the position.
    #[serde(flatten)]
    pub value: Value,
    /// Those that play can reach, the finished ones included.
    pub positions: usize,
    /// How many symmetries they were folded by, which is 1 for none.
    pub symmetries: usize,
    /// The best first.
    pub moves: Vec<ValuedMove>,
    /// Best play to the end of a game that is won, or its first 200 moves.
    pub line: Vec<String>,
    /// The rules about the game's history that the value takes no account of.
    pub set_aside: Vec<String>,
    #[serde(skip)]
    pub(super) title: String,
    #[serde(skip)]
    pub(super) swaps_players: bool,
}

/// How a game ends with perfect play. Endless play is a draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Value {
    /// Absent for a draw.
    pub winner: Option<String>,
    /// The moves, of all players, until the win, if that is known.
    pub plies: Option<u64>,
    /// The winner's.
    pub score: i64,
}

/// A move and its value, whose plies include it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValuedMove {
    /// What it leads to.
    #[serde(flatten)]
    pub value: Value,
    /// How it is written.
    #[serde(rename = "move")]
    pub text: String,
}

/// Solves a game without dice, from a position. Progress is counted in the positions found, with no
/// total, and then in those that have been valued.
///
/// It fails with the code `has-dice`, `out-of-memory` or `too-large`, or if the rules fail.
///
/// ```
/// use merels::{Game, Monitor, service};
///
/// let start = Game::built_in("tic-tac-toe")?.start()?;
/// let reply = service::solve(&start, &Default::default(), &Monitor::default())?;
/// assert_eq!((reply.value.winner, reply.moves.len()), (None, 9));
/// # Ok::<(), merels::Error>(())
/// ```
pub fn solve(position: &Position, request: &Solve, monitor: &Monitor) -> Result<Solution, Error> {
    let game = position.game();
    let (found, set_aside) = match position.verdict() {
        Some(outcome) => (solve::Solution::of_finished_game(outcome), Vec::new()),
        None => {
            let search = |settings, monitor: &Monitor| {
                solve::solve(game.engine(), position.state(), settings, monitor)
            };
            (watched(game, request, monitor, search)?, history_rules(game.rules()))
        }
    };
    let valued = |(text, victory)| ValuedMove { value: Value::new(game, victory), text };
    Ok(Solution {
        value: Value::new(game, found.victory),
        positions: found.positions,
        symmetries: found.symmetries,
        moves: found.moves.into_iter().map(valued).collect(),
        line: found.line,
        set_aside: set_aside.into_iter().map(str::to_owned).collect(),
        title: one_line(&game.full_title()),
        swaps_players: found.swaps_players,
    })
}

/// Runs a solver. If that fails, the error says how far it got.
pub(super) fn watched<T>(
    game: &Game,
    request: &Solve,
    monitor: &Monitor,
    solver: impl FnOnce(Settings, &Monitor) -> Result<T, Unsolved>,
) -> Result<T, Error> {
    let latest = Arc::new(Mutex::new(Progress::default()));
    let (noted, outer) = (latest.clone(), monitor.clone());
    let noting = Monitor::new(move |progress| {
        noted.lock().into_iter().for_each(|mut noted| *noted = progress);
        match outer.goes_on(progress.done, progress.total) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    let settings = Settings { symmetry: request.symmetry, memory: request.memory };
    let result = solver(settings, &noting);
    let progress = latest.lock().map(|latest| *latest).unwrap_or_default();
    Error::unless_cancelled(
        monitor,
        result.map_err(|cause| refusal(game, request, cause, progress)),
    )
}

fn refusal(game: &Game, request: &Solve, cause: Unsolved, progress: Progress) -> Error {
    let stopped = |code, problem: &str, remedy: &str| {
        let how_far = match progress.total {
            None => {
                format!("after finding {} positions, with more to come", with_commas(progress.done))
            }
            Some(all) => format!("while solving its {} positions", with_commas(all)),
        };
        let advice = format!("{remedy} a later position or a smaller game.");
        Error::refusal(code, &format!("{problem}. I stopped {how_far}. {advice}"))
    };
    let out_of_memory = |than: &str, remedy: &str| {
        stopped("out-of-memory", &format!("solving needs more memory than {than}"), remedy)
    };
    match (cause, &request.limit) {
        (Unsolved::Cancelled, _) => stopped("cancelled", "solving was cancelled", "Try"),
        (Unsolved::Dice, _) => Error::refusal(
            "has-dice",
            "this game rolls dice, and so has no certain result. `service::solve_with_dice` gives its chances.",
        ),
        (Unsolved::OutOfMemory, Some((than, remedy))) => out_of_memory(than, remedy),
        (Unsolved::OutOfMemory, None) => out_of_memory("the request allows", "Allow more, or try"),
        (Unsolved::MemoryRefused, Some((than, remedy))) if request.is_limit_firm => {
            out_of_memory(than, remedy)
        }
        (Unsolved::MemoryRefused, _) => out_of_memory("the system would give", "Try"),
        (Unsolved::TooLarge, _) => stopped("too-large", "this game is too large to solve", "Try"),
        (Unsolved::Fault(fault, state), _) => game.table_error(&Trouble::Fault(fault, state)),
    }
}

impl Value {
    fn new(game: &Game, victory: Option<Victory>) -> Value {
        Value {
            winner: victory.map(|victory| game.rules().players[victory.winner].clone()),
            plies: victory.map(|victory| victory.plies),
            score: victory.map_or(0, |victory| victory.score),
        }
    }
}

/// As in `white wins in 3 plies`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let points =
            if self.score == 1 { String::new() } else { format!(" {} points", self.score) };
        match self.winner.as_ref().map(|winner| (winner, self.plies)) {
            None => write!(out, "draw"),
            Some((winner, None)) => write!(out, "{winner} wins{points}"),
            Some((winner, Some(0))) => write!(out, "{winner} has won{points}"),
            Some((winner, Some(1))) => write!(out, "{winner} wins{points} in 1 ply"),
            Some((winner, Some(plies))) => write!(out, "{winner} wins{points} in {plies} plies"),
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Solution { title, value, .. } = self;
        if self.moves.is_empty() {
            return write_lines(out, [format!("{title}: {value}. The game is over.")]);
        }
        let mut lines = vec![format!("{title}: {value} with perfect play."), String::new()];
        let width = self.moves.iter().map(|it| one_line(&it.text).width()).max().unwrap_or(0);
        for ValuedMove { value, text } in &self.moves {
            lines.push(format!("  {}  {value}", padded(&one_line(text), width)));
        }
        lines.push(String::new());
        if let Some(plies) = value.plies {
            let rest = if (self.line.len() as u64) < plies { ", ..." } else { "" };
            lines.push(format!("Best play: {}{rest}", one_line(&self.line.join(", "))));
        }
        let folded = match (self.symmetries, self.swaps_players) {
            (1, _) => String::new(),
            (order, false) => format!(", folded by {order} symmetries"),
            (order, true) => {
                format!(", folded by {order} symmetries, half of which swap the players")
            }
        };
        lines.push(format!("Positions: {}{folded}.", with_commas(self.positions as u64)));
        write_lines(out, lines.into_iter().chain(caveats(&self.set_aside)))
    }
}

/// What a report's values take no account of.
pub(super) fn caveats(set_aside: &[String]) -> impl Iterator<Item = String> {
    let history =
        format!("Rules about the game's history are set aside: {}.", set_aside.join(", "));
    ["Endless play counts as a draw.".to_owned()]
        .into_iter()
        .chain((!set_aside.is_empty()).then_some(history))
}
