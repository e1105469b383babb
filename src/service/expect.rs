//! The value of a position in a game with dice.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::solve::{Solve, caveats, watched};
use super::write_lines;
use crate::analysis::solve::{Bounds, expect};
use crate::game::{Error, Position};
use crate::rules::history_rules;
use crate::text::columns::padded;
use crate::text::safe::one_line;
use crate::text::wording::with_commas;
use crate::work::Monitor;

/// Figures are rounded to so many decimals, past which they would depend on the threads.
const DECIMALS: usize = 9;

/// The reply of [`solve_with_dice`], for the player to decide. It displays as a report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// The mean of the points won, less those lost, if both players make the most of that.
    pub expected: f64,
    /// With the same play.
    pub win_chance: f64,
    /// No figure is further than this from the truth. It is large if play can go on for ever.
    pub precision: f64,
    /// Those in which a turn can begin. Images of one count once.
    pub positions: usize,
    /// How many symmetries they were folded by, which is 1 for none.
    pub symmetries: usize,
    /// The best first.
    pub moves: Vec<ExpectedMove>,
    /// The rules about the game's history that the value takes no account of.
    pub set_aside: Vec<String>,
    #[serde(skip)]
    names: [String; 2],
}

/// A move, and what the player who makes it can expect.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExpectedMove {
    /// How it is written.
    #[serde(rename = "move")]
    pub text: String,
    /// In points.
    pub expected: f64,
}

/// Solves a game that may have dice, from a position that is not over. Progress is counted in the
/// positions found, with no total, and then in shares of those as the values settle.
///
/// ```
/// use merels::{Game, Monitor, service};
///
/// // Only 19 throws of the 36 bear both men off, and Black is off next turn.
/// let game = Game::built_in("backgammon")?.with_option("cube", "false")?;
/// let position = game.position("white: 5 2 off*13; black: 1 off*14; turn: white")?;
/// let reply = service::solve_with_dice(&position, &Default::default(), &Monitor::default())?;
/// assert!((reply.win_chance - 19.0 / 36.0).abs() <= reply.precision);
/// # Ok::<(), merels::Error>(())
/// ```
pub fn solve_with_dice(
    position: &Position,
    request: &Solve,
    monitor: &Monitor,
) -> Result<Expectation, Error> {
    let (game, moves) = (position.game(), position.moves()?);
    let roots = Vec::from_iter(
        [position.state()].into_iter().chain(moves.iter().map(|it| it.state())).cloned(),
    );
    let found = watched(game, request, monitor, |settings, monitor| {
        expect(game.engine(), &roots, settings, monitor)
    })?;
    let unit = 10f64.powi(DECIMALS as i32);
    let middle = |[low, high]: Bounds| ((low + high) / 2.0 * unit).round() / unit + 0.0;
    let gap = found
        .expected
        .iter()
        .chain([&found.win_chance])
        .fold(0.0, |gap, [low, high]| (high - low).max(gap));
    let mut moves =
        Vec::from_iter(moves.iter().zip(&found.expected[1..]).map(|(chosen, &[low, high])| {
            let is_mine = game.rules().turn(chosen.state()) == position.side();
            ExpectedMove {
                text: chosen.to_string(),
                expected: middle(if is_mine { [low, high] } else { [-high, -low] }),
            }
        }));
    moves.sort_by(|one, other| other.expected.total_cmp(&one.expected));
    Ok(Expectation {
        expected: middle(found.expected[0]),
        win_chance: middle(found.win_chance),
        precision: ((gap * unit + 1.0) / 2.0).ceil() / unit,
        positions: found.positions,
        symmetries: found.symmetries,
        moves,
        set_aside: history_rules(game.rules()).into_iter().map(str::to_owned).collect(),
        names: [one_line(&game.full_title()), position.turn().to_owned()],
    })
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Expectation { names: [title, player], expected, win_chance, precision, .. } = self;
        let mut lines = vec![
            format!(
                "{title}: with perfect play, {player} can expect {expected:+.DECIMALS$} points,"
            ),
            format!("and wins with a chance of {win_chance:.DECIMALS$}."),
            String::new(),
        ];
        let width = self.moves.iter().map(|it| one_line(&it.text).width()).max().unwrap_or(0);
        for ExpectedMove { text, expected } in &self.moves {
            lines.push(format!("  {}  {expected:+.DECIMALS$}", padded(&one_line(text), width)));
        }
        lines.push(String::new());
        lines.push(format!("Positions: {}.", with_commas(self.positions as u64)));
        lines.push(format!("Every figure is within {precision:.DECIMALS$} of the truth."));
        if *precision > 1e-4 {
            lines.push("They are so unsure because play can go on for ever.".to_owned());
        }
        write_lines(out, lines.into_iter().chain(caveats(&self.set_aside).skip(1)))
    }
}
