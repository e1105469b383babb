//! A match between two of the computer's players, in pairs of games with the sides changed.

use crate::engine::{Engine, Fault, History, Random, Runner};
use crate::network::Network;
use crate::players::{Clock, Strength, Thinker};
use crate::rules::Side;
use crate::work::{Monitor, threads};

/// Each pair begins with the same random moves, and meets the same dice.
const RANDOM_MOVES: usize = 2;
/// A game that takes more moves and throws counts as a draw.
const LONGEST_GAME: usize = 2_000;

/// For the first of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

pub struct Duel<'a> {
    pub engine: &'a Engine,
    pub networks: [Option<&'a Network>; 2],
    pub strength: Strength,
    pub seed: u64,
}

impl Duel<'_> {
    /// It plays fewer once `goes_on`, which is asked before each move, is false.
    pub fn play(&self, pairs: u64, goes_on: &(dyn Fn() -> bool + Sync)) -> Result<Tally, Fault> {
        let players =
            || self.networks.map(|it| Thinker::new(self.engine, it.cloned(), self.strength));
        let table = || (Runner::new(self.engine), players(), Vec::new());
        let tables = threads::share(0..pairs, table, |(runner, players, results), pair| {
            let mut play = |side| self.game(runner, players, side, pair, goes_on);
            let both = play(Side::BOTTOM)?.zip(play(Side::TOP)?);
            results.extend(both.into_iter().flat_map(<[_; 2]>::from));
            Ok::<_, Fault>(both.is_some())
        })?;
        let count =
            |result| tables.iter().flat_map(|it| &it.2).filter(|it| **it == result).count() as u64;
        Ok(Tally { won: count(Some(true)), drawn: count(None), lost: count(Some(false)) })
    }

    /// Whether the first player, who takes `side`, wins a game that is not drawn. `None` if it is stopped.
    fn game(
        &self,
        runner: &mut Runner,
        players: &mut [Thinker; 2],
        side: Side,
        pair: u64,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Option<Option<bool>>, Fault> {
        let (rules, mut state) = (&self.engine.rules, self.engine.start()?);
        let [luck, whims] = &mut [0, 1].map(|stream| Random::new(self.seed, 2 * pair + stream));
        let history = &mut History::new(rules);
        for step in 0..LONGEST_GAME {
            if let Some(outcome) = runner.arrive(&state, history)? {
                return Ok(Some(outcome.winner.map(|winner| winner == side)));
            } else if !goes_on() {
                return Ok(None);
            } else if rules.is_chance(&state) || step < RANDOM_MOVES && !rules.has_dice() {
                runner.random_step(&mut state, history, luck)?;
            } else {
                let clock = Clock::start(self.strength, &Monitor::default());
                let player = &mut players[usize::from(rules.turn(&state) != side)];
                state = player.think(runner, &state, history, whims, clock)?;
            }
        }
        Ok(Some(None))
    }
}
