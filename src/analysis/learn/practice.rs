//! Games that a network plays against itself, and the lessons that they give.
//!
//! A position's lesson is what the network later thought, and in the end the result, with the nearer
//! counting for more: TD(lambda). Each move is the best by a short search.

use crate::engine::{Engine, Fault, History, Random, Runner};
use crate::network::{Chances, Lesson, Network, Scores, add_scaled};
use crate::players::{
    Budget, Clock, Halt, Level, Mind, Scope, Search, Searched, Strength, shuffle, takes_pieces,
};
use crate::rules::{Side, State};
use crate::work::Monitor;

/// The share of a lesson that comes from beyond the next position falls from all of it to this, as
/// the network's opinions come to be worth something. It is halfway there after so many games.
const LAMBDA: f32 = 0.5;
const NOVICE_GAMES: f32 = 5_000.0;
/// Without dice, each move makes a result this much more like a draw, so that a win is hurried.
const DELAY: f32 = 0.002;
/// The most that the choice of a move may take.
const NODES: u64 = 20_000;
/// A table for so many stays in the processor's cache.
const TABLE_NODES: u64 = 1_024;
/// So that it sees more than its own habits, games without dice begin with up to so many random
/// moves. Later, so many in a thousand are random, and more within a turn, where a bad first
/// impression would otherwise never be tested.
const RANDOM_OPENING: usize = 12;
const RANDOM_MOVES: usize = 20;
const RANDOM_WITH_DICE: usize = 5;
const RANDOM_WITHIN_TURN: usize = 100;
/// All but one game in a few stop once a result has been this likely for so many positions.
const SURE: f32 = 0.92;
const SURE_WITH_DICE: f32 = 0.98;
const SURE_POSITIONS: usize = 8;
const PLAYED_OUT: usize = 4;
const LONGEST_GAME: usize = 1_000;

/// What happened at one point of a game. Chances are for the first side.
enum Event {
    /// The network would be asked about this position, and expects this.
    Judged(State, Chances),
    /// A random move, after which nothing says how the earlier positions stood.
    Strayed,
    Ended(Chances),
}

pub struct Pupil<'e> {
    runner: Runner<'e>,
    mind: Mind,
    network: Network,
    history: History,
    lambda: f32,
}

impl<'e> Pupil<'e> {
    /// `games` are all that the network has learnt from.
    pub fn new(engine: &'e Engine, network: &Network, games: u64) -> Pupil<'e> {
        let lambda = LAMBDA + (1.0 - LAMBDA) * NOVICE_GAMES / (NOVICE_GAMES + games as f32);
        let mind = Mind::new(&engine.rules, Some(network.clone()), effort(TABLE_NODES));
        Pupil {
            runner: Runner::new(engine),
            mind,
            network: network.clone(),
            history: History::new(&engine.rules),
            lambda,
        }
    }

    /// Its moves look `depth` turns ahead. It ends the game early, with the lessons so far, once `goes_on` is false.
    pub fn practise(
        &mut self,
        random: &mut Random,
        depth: u8,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Vec<Lesson>, Fault> {
        let (mut events, rules) = (Vec::new(), &self.runner.engine.rules);
        self.history.truncate(0);
        let clock = Clock::start(effort(NODES), &Monitor::default());
        let search = &mut self.mind.search(&mut self.runner, &mut self.history, random, clock);
        if let Err(Halt::Fault(fault)) = play(search, &mut events, depth, goes_on) {
            return Err(fault);
        }
        let (mut lessons, mut later) = (Vec::new(), None::<Chances>);
        let delay = if rules.has_dice() { 0.0 } else { DELAY };
        let lambda = self.lambda;
        for event in events.into_iter().rev() {
            later = match event {
                Event::Ended(result) => Some(result),
                Event::Strayed => None,
                Event::Judged(state, expected) => {
                    let mut mixed = expected;
                    if let Some(mut target) = later {
                        target = target.map(|chance| (1.0 - delay) * chance);
                        target[0] += delay;
                        mixed = mixed.map(|chance| (1.0 - lambda) * chance);
                        add_scaled(&mut mixed, &target, lambda);
                        let (me, facts) = (
                            rules.turn(&state),
                            self.network.inputs.facts(&mut self.runner, &state),
                        );
                        let target =
                            if me == Side::BOTTOM { target } else { Scores::reversed(target) };
                        lessons.push(Lesson { state, me, facts, target });
                    }
                    Some(mixed)
                }
            };
        }
        Ok(lessons)
    }
}

fn effort(nodes: u64) -> Strength {
    Strength::new(Level::Hard, Budget::Nodes(nodes))
}

fn play(
    search: &mut Search,
    events: &mut Vec<Event>,
    depth: u8,
    goes_on: &dyn Fn() -> bool,
) -> Searched<()> {
    let (rules, dice, mut state) =
        (search.rules, search.traits.dice, search.runner.engine.start()?);
    let mut opening = if dice { 0 } else { search.random.below(RANDOM_OPENING + 1) };
    let (may_stop, mut sure) = (search.random.below(PLAYED_OUT) > 0, 0);
    let (mut found, mut was_chosen) = (Vec::new(), false);
    search.guide.note_stakes(search.runner.engine, search.traits, &state);
    for _ in (0..LONGEST_GAME).take_while(|_| goes_on()) {
        if let Some(result) = search.arrive_in_class(&state, Side::BOTTOM)? {
            events.push(Event::Ended(result));
            break;
        }
        found.clear();
        if !rules.is_chance(&state) {
            search.list_steady_moves(&state, &mut found)?;
        }
        let mut moves = Vec::from_iter(found.chunks_exact(state.len()).map(State::from_slice));
        // A search would play on from here, and not judge.
        let must_capture =
            search.traits.captures && moves.iter().all(|next| takes_pieces(rules, &state, next));
        if (was_chosen || rules.is_turn_start(&state)) && !must_capture {
            let chances = search.chances(&state, Side::BOTTOM);
            events.push(Event::Judged(state.clone(), chances));
            sure = if chances
                .iter()
                .any(|&chance| chance > if dice { SURE_WITH_DICE } else { SURE })
            {
                sure + 1
            } else {
                0
            };
            if may_stop && sure >= SURE_POSITIONS {
                break;
            }
        }
        was_chosen = moves.len() > 1;
        shuffle(&mut moves, search.random);
        match &moves[..] {
            [] => _ = search.runner.random_step(&mut state, search.history, search.random)?,
            [only] => state.clone_from(only),
            [any, ..] => {
                let strays = match moves.iter().all(|next| rules.is_turn_start(next)) {
                    true if dice => RANDOM_WITH_DICE,
                    false if dice => RANDOM_WITHIN_TURN,
                    _ => RANDOM_MOVES,
                };
                if opening > 0 || search.random.below(1000) < strays {
                    events.push(Event::Strayed);
                    (state, opening) = (any.clone(), opening.saturating_sub(1));
                } else {
                    state = choose(search, &state, &moves, depth)?;
                }
            }
        }
    }
    Ok(())
}

fn choose(search: &mut Search, state: &[u64], moves: &[State], depth: u8) -> Result<State, Fault> {
    search.clock = Clock::start(effort(NODES), &Monitor::default());
    // One turn ahead, even a move that leaves its turn unfinished is judged as it stands.
    Ok(search
        .rank(state, moves, Scope::to_depth(if depth > 1 { depth } else { 0 }))?
        .candidates
        .swap_remove(0)
        .state)
}
