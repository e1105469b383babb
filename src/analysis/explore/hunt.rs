//! Many more random games on the fast engine, for the faults and the endings that are rare.
//! It has no routes, so it cannot tell which clauses fire or how moves are spelled.

use super::sample::{MAX_MOVES, is_ended, is_patient, without_detours};
use super::survey::{Survey, Trouble};
use crate::engine::{Engine, Fault, History, Random, Runner};
use crate::rules::State;

/// The positions of the hunt for each one that the plain interpreter saw, which take about as long.
const HUNT_FACTOR: usize = 25;
/// How often a patient player picks again, to find a move that does not end the game.
const SECOND_THOUGHTS: usize = 4;

/// What the games came to.
#[derive(Default)]
pub struct Bag {
    pub games: usize,
    pub positions: usize,
    pub ended: usize,
}

struct Hunter<'e> {
    runner: Runner<'e>,
    history: History,
    /// The states of the present game, end to end.
    path: Vec<u64>,
}

/// Plays for about as long as the plain interpreter took over so many positions, which is no
/// further than it got if the fast engine keeps needing it. Its games are numbered from `first`.
pub fn play(
    engine: &Engine,
    survey: &mut Survey,
    positions: usize,
    seed: u64,
    first: usize,
) -> Bag {
    let (rules, mut bag) = (&engine.rules, Bag::default());
    let Ok(start) = engine.start() else { return bag };
    let mut hunter =
        Hunter { runner: Runner::new(engine), history: History::new(rules), path: Vec::new() };
    while bag.positions < HUNT_FACTOR * positions
        && hunter.runner.plain_answers() < 2 * positions
        && !survey.has_run_away()
    {
        let result = hunter.play_game(start.clone(), survey, seed, first + bag.games);
        let states = hunter.path.chunks_exact(start.len());
        bag.games += 1;
        bag.positions += states.clone().filter(|state| !rules.is_chance(state)).count().max(1);
        bag.ended += usize::from(result != Ok(false));
        if let Err(fault) = result {
            let path = || without_detours(&states.map(State::from_slice).collect::<Vec<_>>());
            survey.sight(Trouble::Fault(fault), true, path);
        }
    }
    bag
}

impl Hunter<'_> {
    /// Whether the game, or the first game of a match, came to an end.
    fn play_game(
        &mut self,
        mut state: State,
        survey: &mut Survey,
        seed: u64,
        number: usize,
    ) -> Result<bool, Fault> {
        let (rules, mut random) = (&self.runner.engine.rules, Random::new(seed, number as u64));
        self.history.truncate(0);
        self.path.clear();
        for moves in 0..MAX_MOVES {
            self.path.extend_from_slice(&state);
            if let Some(outcome) = self.runner.arrive(&state, &mut self.history)? {
                survey.fired_endings[outcome.ending] = true;
                return Ok(true);
            }
            for _ in 0..=SECOND_THOUGHTS {
                let latest = self.path.len() - state.len();
                state.copy_from_slice(&self.path[latest..]);
                self.runner.random_step(&mut state, &mut random)?;
                if !(is_patient(number, moves) && is_ended(rules, &state)) {
                    break;
                }
            }
        }
        Ok(false)
    }
}
