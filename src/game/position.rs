//! A position with its history, the moves in it, and how a game ended.

mod fitting;
mod outcome;
pub mod past;
mod talking;
mod typed;

use std::fmt;
use std::sync::Arc;

pub use outcome::Outcome;

use super::{Error, Game};
use crate::engine::{self, Choices, History, Repeats, Throw};
use crate::notation::*;
use crate::rules::{ClauseKind, Side, State};

/// Where a game has got to, with as much of its past as its rules can ask about.
///
/// It displays as one line of text, which [`Game::position`] reads back.
#[derive(Clone, Debug)]
pub struct Position {
    game: Game,
    state: State,
    history: History,
    outcome: Option<engine::Outcome>,
}

/// All that one player does up to the next roll, change of player or end of turn; or one way
/// for the dice to fall. It displays as it is written.
#[derive(Clone, Debug)]
pub struct Move {
    text: String,
    before: Arc<Before>,
    /// Absent for a throw that does not count, and is made again.
    after: Option<State>,
    origin: Origin,
}

/// Where a move can be played. The moves of one list share it.
#[derive(Debug)]
struct Before {
    game: Game,
    state: State,
}

#[derive(Clone, Debug)]
enum Origin {
    /// The index of a choice.
    Played(Arc<Choices>, usize),
    /// The decision to roll, before the dice have fallen.
    Roll,
    Thrown,
}

impl Move {
    /// Whether this is `roll`, which is played by playing one of its [`Position::rolls`].
    pub fn is_roll(&self) -> bool {
        matches!(self.origin, Origin::Roll)
    }

    /// Whether this is one way for the dice to fall.
    pub(crate) fn is_throw(&self) -> bool {
        matches!(self.origin, Origin::Thrown)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.before.game
    }

    pub(crate) fn state(&self) -> &State {
        self.after.as_ref().unwrap_or(&self.before.state)
    }

    /// The state after each step that is written but the last, with the effects that follow it.
    pub(crate) fn stages(&self) -> Vec<State> {
        let (engine, steps) = (self.game().engine(), self.steps());
        let is_written =
            |step: &engine::Step| engine.rules.clauses[step.clause].kind != ClauseKind::Effect;
        let (mut state, mut stages, mut is_begun) = (self.before.state.clone(), Vec::new(), false);
        for step in steps {
            stages.extend((is_begun && is_written(step)).then(|| state.clone()));
            is_begun |= is_written(step);
            let Ok(next) = engine.retrace(&state, [(step, step.picks.len())]) else { break };
            state = next;
        }
        stages
    }

    /// The clauses played, effects included, along the route that is written.
    pub(crate) fn steps(&self) -> Vec<&engine::Step> {
        match &self.origin {
            Origin::Played(choices, index) => choices.routes.preferred(choices.moves[*index].route),
            _ => Vec::new(),
        }
    }
}

/// Two moves are equal if they lead the same way from the same position of one [`Game`].
impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        self.game().is(other.game())
            && (&self.before.state, &self.after, &self.text)
                == (&other.before.state, &other.after, &other.text)
    }
}

impl Eq for Move {}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl Position {
    /// The same position, which the computer plays with the weights and tables of another copy of its game.
    #[cfg(feature = "cli")]
    pub(crate) fn guided_as(&self, game: &Game) -> Position {
        Position { game: game.clone(), ..self.clone() }
    }

    pub(crate) fn new(game: &Game, state: State) -> Result<Position, Error> {
        Position::with_past(game, None::<State>, state)
    }

    /// A described position is judged even if it has the dice that begin a turn, as that turn would
    /// never have begun. After a later roll it is in the middle of one.
    pub(crate) fn described(game: &Game, state: State) -> Result<Position, Error> {
        let (engine, rules) = (game.engine(), game.rules());
        if rules
            .first_rolled(&state)
            .is_some_and(|(stop, _)| stop.0 as u64 == rules.layout.stop.get(&state))
        {
            let before_roll = Position::new(game, engine.fresh(&state, rules.turn(&state)))?;
            if before_roll.outcome.is_some() {
                return Ok(before_roll);
            }
        }
        Position::new(game, engine.settle(state).map_err(|fault| game.error(&fault))?)
    }

    /// Changes nothing if it fails.
    fn arrive(&mut self, state: State) -> Result<(), Error> {
        let (rules, length) = (self.game.rules(), self.history.len());
        if length >= History::room(rules) {
            return Err(self.game.error(&History::overflow(rules)));
        }
        let repeats = match rules.is_turn_start(&state) {
            true => self.game.engine().remember(&state, &mut self.history),
            false => Repeats::FIRST,
        };
        self.outcome = self.game.engine().judge(&state, repeats).map_err(|fault| {
            self.history.truncate(length);
            self.game.error(&fault)
        })?;
        self.state = state;
        Ok(())
    }

    /// The game that this is a position of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name of the player who decides next.
    pub fn turn(&self) -> &str {
        &self.game.rules().players[self.side()]
    }

    /// The legal moves, sorted by how they are written. A finished game has none.
    pub fn moves(&self) -> Result<Vec<Move>, Error> {
        let (choices, before) = (self.choices()?, self.before());
        let mut moves: Vec<Move> =
            (0..choices.moves.len()).map(|index| self.listed(&before, &choices, index)).collect();
        moves.sort_by(|left, right| natural_order(&left.text, &right.text));
        Ok(moves)
    }

    /// The distinct ways for the dice of a roll to fall, each with its probability.
    /// Any other move has none.
    pub fn rolls(&self, roll: &Move) -> Result<Vec<(Move, f64)>, Error> {
        let mut throws = self.throws(roll)?;
        throws.retain(|throw| throw.state.is_some());
        let total: u32 = throws.iter().map(|throw| throw.weight).sum();
        Ok(throws
            .iter()
            .map(|throw| (self.thrown(roll, throw), f64::from(throw.weight) / f64::from(total)))
            .collect())
    }

    /// Plays a move that was found in this position, or in a like one of the same [`Game`].
    /// The position is unchanged if it fails.
    pub fn play(&mut self, chosen: &Move) -> Result<(), Error> {
        let text = &chosen.text;
        if !self.offers(chosen) || self.outcome.is_some() || self.is_banned(chosen)? {
            let problem = NotationProblem::IllegalMove {
                text: text.clone(),
                hint: "It belongs to another position.".into(),
            };
            return Err(Error::in_text(&NotationError::new(problem, text, text), "move", text));
        }
        if chosen.is_roll() {
            read_roll(text, &self.throws(chosen)?, text)
                .map_err(|error| Error::in_text(&error, "move", text))?;
        }
        chosen.after.clone().map_or(Ok(()), |state| self.arrive(state))
    }

    /// Each player's points in a match, with those of this game if it is over.
    pub fn scores(&self) -> [i64; 2] {
        self.game.engine().match_scores(&self.state, self.outcome).0
    }

    /// The start of the next game, if this one is over and belongs to a match that is not.
    pub fn next_game(&self) -> Result<Option<Position>, Error> {
        self.outcome.map_or(Ok(None), |outcome| self.next_game_after(outcome))
    }

    /// The start of the next game of a match, if this one ends so and the match goes on.
    pub(crate) fn next_game_after(
        &self,
        outcome: engine::Outcome,
    ) -> Result<Option<Position>, Error> {
        let game = &self.game;
        let next = engine::next_game(game.engines(), game.present(), &self.state, outcome);
        let next = next.map_err(|fault| game.error(&fault))?;
        next.map(|(present, state)| Position::new(&game.at(present), state)).transpose()
    }

    /// Whether two positions of one game or match are the same, but for their pasts.
    pub(crate) fn is_at(&self, other: &Position) -> bool {
        self.game.present() == other.game.present() && self.state == other.state
    }

    /// Sets aside an ending that a player must claim, so that play goes on. False if there is none.
    pub(crate) fn waive_claim(&mut self) -> bool {
        let endings = &self.game.rules().endings;
        self.outcome.take_if(|outcome| endings[outcome.ending].claimable).is_some()
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// It includes this position, if a turn begins in it.
    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn side(&self) -> Side {
        self.game.rules().turn(&self.state)
    }

    pub(crate) fn verdict(&self) -> Option<engine::Outcome> {
        self.outcome
    }

    /// Another game's state can have the same words, and mean something else by them.
    fn offers(&self, chosen: &Move) -> bool {
        chosen.before.game.is(&self.game) && chosen.before.state == self.state
    }

    /// A move may have been found in a like position with another past.
    fn is_banned(&self, chosen: &Move) -> Result<bool, Error> {
        if chosen.is_throw() || !self.game.rules().has_history_bans() {
            return Ok(false);
        }
        let ban = self.game.engine().ban_on(chosen.state(), &self.history);
        Ok(ban.map_err(|fault| self.game.error(&fault))?.is_some())
    }

    pub(super) fn choices(&self) -> Result<Arc<Choices>, Error> {
        if self.outcome.is_some() {
            return Ok(Arc::new(Choices { moves: Vec::new(), routes: Default::default() }));
        }
        self.game
            .engine()
            .legal_choices(&self.state, &self.history)
            .map(Arc::new)
            .map_err(|fault| self.game.error(&fault))
    }

    fn before(&self) -> Arc<Before> {
        Arc::new(Before { game: self.game.clone(), state: self.state.clone() })
    }

    pub(super) fn chosen(&self, choices: &Arc<Choices>, index: usize) -> Move {
        self.listed(&self.before(), choices, index)
    }

    fn listed(&self, before: &Arc<Before>, choices: &Arc<Choices>, index: usize) -> Move {
        let (rules, choice) = (self.game.rules(), &choices.moves[index]);
        let origin = if rules.is_chance(&choice.state) {
            Origin::Roll
        } else {
            Origin::Played(choices.clone(), index)
        };
        Move {
            text: spell_move(rules, choices, choice),
            before: before.clone(),
            after: Some(choice.state.clone()),
            origin,
        }
    }

    fn throws(&self, roll: &Move) -> Result<Vec<Throw>, Error> {
        if !self.offers(roll) {
            return Ok(Vec::new());
        }
        self.game.engine().throws(roll.state()).map_err(|fault| self.game.error(&fault))
    }

    fn thrown(&self, roll: &Move, throw: &Throw) -> Move {
        Move {
            text: spell_throw(&roll.text, throw),
            before: roll.before.clone(),
            after: throw.state.clone(),
            origin: Origin::Thrown,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&write_position(self.game.engine(), &self.state))
    }
}

impl Game {
    /// The position in which a game begins. A mixed match begins with the first of its games.
    pub fn start(&self) -> Result<Position, Error> {
        self.at(0).own_start()
    }

    /// Where the present game of a mixed match would begin, if it came first.
    pub(crate) fn own_start(&self) -> Result<Position, Error> {
        Position::new(self, self.engine().start().map_err(|fault| self.error(&fault))?)
    }

    /// The position that some text describes, in the form that [`Position`] displays.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        self.position_with(text, LeftOut::Least)
    }

    pub(crate) fn position_with(&self, text: &str, left_out: LeftOut) -> Result<Position, Error> {
        let misread = |error: Box<NotationError>| Error::in_text(&error, "position", text);
        let (present, is_all) = read_game(self.rules(), text).map_err(misread)?;
        let game = self.at(present);
        if is_all {
            return game.own_start();
        }
        Position::described(&game, read_position(game.engine(), text, left_out).map_err(misread)?)
    }
}
