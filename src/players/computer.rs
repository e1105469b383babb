//! The computer player, as a front end uses it.

use std::fmt;

use super::{Clock, Regret, Strength, Thinker};
use crate::engine::{Random, Runner};
use crate::game::{Error, Game, Move, Position};
use crate::work::Monitor;

/// Chooses moves in one game, for any side. It is costly to set up, so use it again.
///
/// ```
/// use merels::{Budget, Computer, Game, Level, Monitor, Strength};
///
/// let game = Game::built_in("tic-tac-toe")?;
/// let mut computer = Computer::new(&game, Strength::new(Level::Hard, Budget::Nodes(1000)));
/// let position = game.position("x: a1 a2; o: b1 b2; turn: x")?;
/// assert_eq!(computer.choose(&position, 7, &Monitor::default())?.to_string(), "a3");
/// # Ok::<(), merels::Error>(())
/// ```
pub struct Computer {
    game: Game,
    strength: Strength,
    thinker: Thinker,
}

impl Computer {
    /// A player of this game, under the options and with the weights that it has. Against the clock,
    /// it uses every thread of the present pool.
    pub fn new(game: &Game, strength: Strength) -> Computer {
        let mut thinker = Thinker::of(game, strength);
        thinker.take_all_threads();
        Computer { game: game.clone(), strength, thinker }
    }

    /// The move to play, which may be a roll. A finished game has none, which is an error.
    ///
    /// With a budget in nodes, the move depends only on the position, its history and the seed.
    /// Progress is counted in the positions looked at.
    pub fn choose(
        &mut self,
        position: &Position,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Move, Error> {
        self.choose_by(position, &mut Random::new(seed, 0), monitor)
    }

    pub(crate) fn choose_by(
        &mut self,
        position: &Position,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<Move, Error> {
        let (game, state) = (position.game(), position.state());
        if position.verdict().is_some() {
            // Any text is refused there, with the reason.
            return position.find_move("");
        }
        self.turn_to(game);
        // Spelling the moves can take a while, so it is done on the clock.
        let (clock, moves) = (Clock::start(self.strength, monitor), position.moves()?);
        let (runner, history) = (&mut Runner::new(game.engine()), &mut position.history().clone());
        let next = self.thinker.think(runner, state, history, random, clock);
        let next = Error::unless_cancelled(monitor, next.map_err(|fault| game.error(&fault)))?;
        game.check_tables()?;
        let chosen = moves.into_iter().find(|chosen| *chosen.state() == next);
        chosen.ok_or_else(|| game.error(&game.engine().stuck(state)))
    }

    /// A better move than one that was played, if it finds one.
    pub(crate) fn regret(
        &mut self,
        position: &Position,
        played: &Move,
        random: &mut Random,
    ) -> Result<Option<Regret>, Error> {
        let (game, strength) = (position.game(), self.strength);
        self.turn_to(game);
        let (runner, history) = (&mut Runner::new(game.engine()), &mut position.history().clone());
        let clock = || Clock::start(strength, &Monitor::default());
        let regret =
            self.thinker.regret(runner, [position.state(), played.state()], history, random, clock);
        game.check_tables()?;
        regret.map_err(|fault| game.error(&fault))
    }

    fn turn_to(&mut self, game: &Game) {
        if !game.is(&self.game) {
            *self = Computer::new(game, self.strength);
        }
    }

    /// How hard it tries.
    pub fn strength(&self) -> Strength {
        self.strength
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Computer").field(&self.game).field(&self.strength).finish()
    }
}
