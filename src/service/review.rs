//! The worst moves of a game that was played.

use serde::Serialize;

use crate::engine::Random;
use crate::game::{Error, Move, Position};
use crate::players::{Budget, Computer, Level, Strength};
use crate::playing::Session;
use crate::records::{Entry, Event, Referee};
use crate::speech::say;
use crate::text::safe::one_line;
use crate::work::Monitor;

/// What the computer gives each move, unless it is told otherwise.
pub const REVIEW_STRENGTH: Strength = Strength::new(Level::Hard, Budget::Nodes(20_000));
/// A smaller loss could well be the computer's own error.
const SMALLEST_LOSS: f64 = 0.08;
const MOST_IN_A_GAME: usize = 5;

/// A move that the computer finds clearly worse than another.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves and rolls, counted from 1.
    pub number: usize,
    /// Who made it.
    pub player: String,
    /// How it is written.
    #[serde(rename = "move")]
    pub played: String,
    /// The computer's choice.
    pub better: String,
    /// How much worse it is, where a win of one point is 1 and a loss -1.
    pub loss: f64,
    /// Whether that is proved, and not an estimate.
    pub certain: bool,
    /// All this, in the players' words.
    pub sentence: String,
}

/// The five worst moves of each game of a session, in the order in which they were played.
/// Progress is counted in moves and rolls.
///
/// ```
/// use merels::{Game, Monitor, Seating, Session, service};
///
/// let session = Session::after(&Game::built_in("tic-tac-toe")?.start()?, "a1, b1", Seating::default())?;
/// let mistakes = service::review(&session, service::REVIEW_STRENGTH, &Monitor::default())?;
/// assert_eq!((mistakes.len(), mistakes[0].better.as_str(), mistakes[0].certain), (1, "b2", true));
/// # Ok::<(), merels::Error>(())
/// ```
pub fn review(
    session: &Session,
    strength: Strength,
    monitor: &Monitor,
) -> Result<Vec<Mistake>, Error> {
    review_entries(session.beginning().clone(), &session.as_record().entries, strength, monitor)
}

/// Every entry must be legal.
pub fn review_entries(
    start: Position,
    entries: &[Entry],
    strength: Strength,
    monitor: &Monitor,
) -> Result<Vec<Mistake>, Error> {
    let mut computer = Computer::new(start.game(), strength);
    let (mut referee, mut games) = (Referee::new(start), vec![Vec::new()]);
    for (entry, number) in entries.iter().zip(1..) {
        if !monitor.goes_on(number as u64, entries.len() as u64) {
            break;
        }
        if let Some(next) = referee.next_game()? {
            referee = next;
            games.push(Vec::new());
        }
        let before = referee.position.clone();
        referee.apply(entry).map_err(|refusal| Error::new(*refusal, &Default::default()))?;
        let played = referee.last.as_ref().filter(|_| matches!(entry.event, Event::Move { .. }));
        if let Some((played, game)) = played.zip(games.last_mut()) {
            game.extend(mistake(&mut computer, &before, played, number)?);
        }
    }
    for game in &mut games {
        game.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        game.truncate(MOST_IN_A_GAME);
        game.sort_by_key(|mistake| mistake.number);
    }
    Error::unless_cancelled(monitor, Ok(games.concat()))
}

fn mistake(
    computer: &mut Computer,
    position: &Position,
    played: &Move,
    number: usize,
) -> Result<Option<Mistake>, Error> {
    let moves = position.moves()?;
    // How the dice fell was no choice, but to roll them may have been.
    let is_played =
        |it: &&Move| if played.is_throw() { it.is_roll() } else { it.state() == played.state() };
    let Some(played) = moves.iter().find(is_played).filter(|_| moves.len() > 1) else {
        return Ok(None);
    };
    let regret = computer.regret(position, played, &mut Random::new(0, number as u64))?;
    let better =
        regret.as_ref().and_then(|regret| moves.iter().find(|it| *it.state() == regret.better));
    let Some((regret, better)) = regret.zip(better).filter(|(it, _)| it.loss >= SMALLEST_LOSS)
    else {
        return Ok(None);
    };
    let sentence = say!(
        position.game().speech(),
        "review-mistake",
        number = number,
        player = position.game().rules().player_noun(position.side()),
        played = played.spoken(),
        better = better.spoken(),
        loss = format!("{:.2}", regret.loss),
        certainty = if regret.is_proved { "proved" } else { "estimated" },
    );
    Ok(Some(Mistake {
        number,
        player: position.turn().to_owned(),
        played: played.to_string(),
        better: better.to_string(),
        loss: regret.loss,
        certain: regret.is_proved,
        sentence: one_line(&sentence),
    }))
}
