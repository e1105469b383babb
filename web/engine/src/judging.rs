//! The long jobs.

use merels::service::{self, *};
use merels::{Move, Player, Style};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Reply;
pub use crate::desk::Playing;
use crate::desk::{Desk, Source};
use crate::host::{monitor, weights};

/// Browsers end a tab that takes much more.
const SOLVING_BYTES: usize = 1 << 30;

#[derive(Deserialize, TS)]
pub struct Playtesting {
    /// It gives the options.
    playing: Playing,
    games: u32,
    player: Player,
    seed: u32,
}

/// Gives the report, as a page.
pub fn playtest(desk: &mut Desk, request: Playtesting) -> Reply<String> {
    if request.player == Player::Computer {
        desk.guide(&request.playing.source, weights)?;
    }
    let start = desk.position(&request.playing, None)?.game().start()?;
    let mut trial = Simulate::default();
    (trial.games, trial.seed) = (Some(request.games.max(1).into()), request.seed.into());
    (trial.players, trial.detailed) = (vec![request.player], true);
    Ok(simulate(&[start], &trial, &monitor())?.to_html())
}

pub fn review(desk: &mut Desk, request: Playing) -> Reply<Vec<Mistake>> {
    desk.guide(&request.source, weights)?;
    Ok(service::review(&desk.table(&request)?.session, REVIEW_STRENGTH, &monitor())?)
}

#[derive(Deserialize, TS)]
pub struct Solving {
    playing: Playing,
    at: Option<usize>,
}

/// How a game ends with perfect play.
#[derive(Serialize, TS)]
pub struct Worth {
    winner: Option<usize>,
    plies: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct Solved {
    worth: Worth,
    positions: usize,
    /// The best first.
    moves: Vec<(Traced, Worth)>,
    /// The rules about the game's history that the values take no account of.
    set_aside: Vec<String>,
}

pub fn solve(desk: &mut Desk, request: Solving) -> Reply<Solved> {
    if request.at.is_none() {
        desk.table(&request.playing)?.session.next_game()?;
    }
    let (position, mut limits) = (desk.position(&request.playing, request.at)?, Solve::default());
    limits.memory = SOLVING_BYTES;
    let solution = service::solve(&position, &limits, &monitor())?;
    let worth = |value: &Value| Worth {
        winner: position
            .game()
            .players()
            .iter()
            .position(|it| Some(*it) == value.winner.as_deref()),
        plies: value.plies,
    };
    let legal = position.moves()?;
    // Two moves that are written alike cannot be told apart by their text, and get no value.
    let found = |valued: &ValuedMove| {
        let mut alike = legal.iter().filter(|it| it.to_string() == valued.text);
        alike.next().filter(|_| alike.next().is_none()).map(|it| (it.clone(), worth(&valued.value)))
    };
    let (moves, worths): (Vec<Move>, Vec<Worth>) = solution.moves.iter().filter_map(found).unzip();
    Ok(Solved {
        worth: worth(&solution.value),
        positions: solution.positions,
        moves: trace(&position, &moves)?.into_iter().zip(worths).collect(),
        set_aside: solution.set_aside,
    })
}

#[derive(Deserialize, TS)]
pub struct Comparing {
    before: Source,
    after: Source,
}

#[derive(Serialize, TS)]
pub struct Compared {
    verdict: Verdict,
    text: String,
    /// The game after which they part, as the later rules write it.
    moves: Option<Vec<String>>,
}

pub fn diff(_: &mut Desk, Comparing { before, after }: Comparing) -> Reply<Compared> {
    let starts = [&before.load()?.start()?, &after.load()?.start()?];
    let comparison = service::diff(starts, &Diff::default(), &monitor())?;
    let text = comparison.to_text([&before.name, &after.name], Style::default());
    let moves = comparison.game.map(|parting| parting.moves[1].clone());
    Ok(Compared { verdict: comparison.play, text, moves })
}
