//! How the computer chooses. Each way of searching narrows the moves, until one is left.

use super::clock::{Clock, Halt};
use super::deepening::Scope;
use super::search::{Candidate, Mind, Search};
use super::solution::Solution;
use super::worth::{TIE, sign};
use super::{Budget, Level, Strength};
use crate::Game;
use crate::endgames::Prober;
use crate::engine::{Engine, Fault, History, Random, Runner};
use crate::network::Network;
use crate::rules::{Side, State};
use crate::work::threads;

/// With nothing to judge positions by, the share of the budget that looks for a quick end, and the
/// share of the rest that goes to playouts. What is left guards against short tactics.
const GLANCE_SHARE: f64 = 0.03;
const PLAYOUT_SHARE: f64 = 0.7;
/// How far, in turns, a solved game is searched for what its repetitions change.
const REPETITION_DEPTH: u8 = 6;
/// A game of dice that random play ends within this many moves may be solvable from here.
const ENDGAME_MOVES: u64 = 8;
/// The largest game that is solved outright.
const MOST_POSITIONS: usize = 150_000;
/// With more sites than this a game is seldom small, so less effort goes to finding out.
const SMALL_BOARD: usize = 16;

/// Whether the whole game is small enough to solve.
enum Size {
    Unknown(Solution),
    Small(Solution),
    Large,
}

/// What the computer keeps from move to move in one game. It serves either side.
///
/// With a budget in nodes, a move depends only on the position, its history and the random
/// numbers, and not on what was asked before.
pub struct Thinker {
    mind: Mind,
    strength: Strength,
    size: Size,
}

/// A better move than one that was played.
pub struct Regret {
    pub better: State,
    /// By how much, where a win of one point is 1 and a loss -1.
    pub loss: f64,
    pub is_proved: bool,
}

impl Thinker {
    pub fn new(engine: &Engine, network: Option<Network>, strength: Strength) -> Thinker {
        let size = match engine.start() {
            Ok(start) if strength.level == Level::Hard && !engine.rules.has_history_bans() => {
                Size::Unknown(Solution::starting_at(&start))
            }
            _ => Size::Large,
        };
        Thinker { mind: Mind::new(&engine.rules, network, strength), strength, size }
    }

    /// One with a game's weights and tables. Only the best level plays by tables, and the
    /// lowest prefers the file's `evaluate`, which counts what a beginner would.
    pub fn of(game: &Game, strength: Strength) -> Thinker {
        let is_naive = strength.level == Level::Easy && game.rules().evaluation.is_some();
        let mut thinker =
            Thinker::new(game.engine(), if is_naive { None } else { game.network() }, strength);
        thinker.mind.guide.prober =
            game.tables().filter(|_| strength.level == Level::Hard).map(Prober::new);
        thinker
    }

    /// Lets it use every thread, if it is to play its best against the clock.
    pub fn take_all_threads(&mut self) {
        if let Strength { level: Level::Hard, budget: Budget::Time(_) } = self.strength {
            self.mind.threads = threads::count();
        }
    }

    /// Whether it has solved the game.
    pub fn is_perfect(&self) -> bool {
        matches!(self.size, Size::Small(_))
    }

    /// The state to move to, from one that has arrived, is not over and is not a chance state.
    /// The history is left as it was found.
    pub fn think(
        &mut self,
        runner: &mut Runner,
        state: &[u64],
        history: &mut History,
        random: &mut Random,
        clock: Clock,
    ) -> Result<State, Fault> {
        // A stream of its own, so that the caller's dice do not depend on how long it thinks.
        let random = &mut Random::new(random.word(), 0);
        let search = &mut self.mind.search(runner, history, random, clock);
        let mut moves = search.moves(state)?;
        // Equal moves are then equally likely.
        shuffle(&mut moves, search.random);
        if moves.len() > 1 {
            self.size.find_out(search, self.strength)?;
            search.guide.note_stakes(search.runner.engine, search.traits, state);
            (search.guide.doubt, search.guide.mood) =
                (self.strength.level.failings().doubt, search.random.word());
            narrow(search, &self.size, self.strength.level, state, &mut moves)?;
        }
        Ok(moves.swap_remove(0))
    }

    /// Thinks as it would for a move and, if it would choose another than the one `played`, spends
    /// as much again on telling the two apart.
    pub fn regret(
        &mut self,
        runner: &mut Runner,
        [state, played]: [&[u64]; 2],
        history: &mut History,
        random: &mut Random,
        clock: impl Fn() -> Clock,
    ) -> Result<Option<Regret>, Fault> {
        let better = self.think(runner, state, history, random, clock())?;
        if *better == *played {
            return Ok(None);
        }
        let search = &mut self.mind.search(runner, history, random, clock());
        let (valued, is_proved) =
            compare(search, &self.size, state, &[better.clone(), played.into()])?;
        let value = |next: &[u64]| valued.iter().find(|it| *it.state == *next).map(|it| it.value);
        let loss = value(&better).zip(value(played)).map_or(0.0, |(best, own)| best - own);
        Ok((loss > 0.0).then_some(Regret { better, loss, is_proved }))
    }
}

/// Puts the chosen move first.
fn narrow(
    search: &mut Search,
    size: &Size,
    level: Level,
    state: &[u64],
    moves: &mut Vec<State>,
) -> Result<(), Fault> {
    let (traits, is_guided, failings) =
        (search.traits, search.guide.has_opinions(), level.failings());
    let states = |ranked: Vec<Candidate>| Vec::from_iter(ranked.into_iter().map(|it| it.state));
    if let Some(solved) = solve(search, size, state, moves)? {
        *moves = best_of(solved);
        if traits.reads_history && !traits.dice && !is_guided && moves.len() > 1 {
            *moves =
                states(search.rank(state, moves, Scope::to_depth(REPETITION_DEPTH))?.candidates);
        }
        return Ok(());
    }
    if traits.stakes
        && let Some(best) = search.weigh_stakes(state, moves)?.into_iter().next()
    {
        let mut steady = Vec::new();
        search.list_steady_moves(state, &mut steady)?;
        let is_steady = |next: &State| steady.chunks_exact(state.len()).any(|it| *it == **next);
        moves.retain(
            |next| if is_steady(&best.state) { is_steady(next) } else { *next == best.state },
        );
    }
    if !traits.scored {
        heed_endings(search, state, moves)?;
    }
    let (is_careful, mut scope) =
        (search.random.below(100) >= failings.haste, Scope::to_depth(failings.deepest));
    if !is_careful {
        // A network has never judged a position in which a capture is forced.
        (scope.deepest, scope.follows_captures) = (1, search.guide.is_learnt());
    }
    let has_tactics = is_careful && !traits.dice;
    if moves.len() > 1 && (is_guided || has_tactics) {
        let ranking = search.rank(
            state,
            moves,
            Scope { share: if is_guided { 1.0 } else { GLANCE_SHARE }, ..scope },
        )?;

        *moves = states(ranking.candidates);
        if is_guided || ranking.is_settled {
            return Ok(());
        }
    }
    if moves.len() > 1 {
        *moves = states(search.play_out(
            state,
            moves,
            if has_tactics { PLAYOUT_SHARE } else { 1.0 },
            is_careful,
        )?);
        if has_tactics {
            *moves = states(search.rank(state, moves, scope)?.candidates);
        }
    }
    Ok(())
}

/// Keeps the moves that win at once or, if there are none, any that do not lose at once.
fn heed_endings(search: &mut Search, state: &[u64], moves: &mut Vec<State>) -> Result<(), Fault> {
    let (side, length, mut all) = (search.rules.turn(state), search.history.len(), Vec::new());
    for next in moves.drain(..) {
        let outcome = search.runner.arrive(&next, search.history);
        search.history.truncate(length);
        let value = outcome?.and_then(|it| it.winner).map_or(0.0, |winner| sign(winner, side));
        all.push(Candidate { state: next, value });
    }
    *moves = best_of(all);
    Ok(())
}

/// The values of some moves, and whether they are certain.
fn compare(
    search: &mut Search,
    size: &Size,
    state: &[u64],
    moves: &[State],
) -> Result<(Vec<Candidate>, bool), Fault> {
    if let Some(solved) = solve(search, size, state, moves)? {
        // A solution sets repetition aside.
        return Ok((solved, !search.traits.reads_history));
    }
    let mut weighed =
        if search.traits.stakes { search.weigh_stakes(state, moves)? } else { Vec::new() };
    if weighed.is_empty() && (search.guide.has_opinions() || !search.traits.dice) {
        let share = if search.guide.has_opinions() { 1.0 } else { 1.0 - PLAYOUT_SHARE };
        let scope =
            Scope { share, values_all: true, ..Scope::to_depth(Level::Hard.failings().deepest) };
        let ranking = search.rank(state, moves, scope)?;
        if search.guide.has_opinions() || ranking.is_settled {
            // The table knows a position, and not the repetitions that led to it.
            return Ok((ranking.candidates, ranking.is_settled && !search.traits.reads_history));
        }
        weighed = ranking.candidates;
        weighed.retain(|it| it.value.abs() > search.guide.best_guess);
    }
    let open =
        Vec::from_iter(moves.iter().filter(|next| weighed.iter().all(|it| it.state != **next)));
    for (index, next) in open.iter().enumerate() {
        let share = 1.0 / (open.len() - index) as f64;
        weighed.extend(search.play_out(state, std::slice::from_ref(next), share, true)?);
    }
    Ok((weighed, false))
}

/// The exact value of each move, if that can be known.
fn solve(
    search: &mut Search,
    size: &Size,
    state: &[u64],
    moves: &[State],
) -> Result<Option<Vec<Candidate>>, Fault> {
    let (engine, mut guide) =
        (search.runner.engine, search.guide.prober.is_some().then(|| search.guide.clone()));
    if let Some(guide) = &mut guide
        && let Some(valued) =
            valued(search, state, moves, |next| guide.look_up(engine, next, Side::BOTTOM))?
    {
        return Ok(Some(valued));
    }
    let worth_trying = match size {
        Size::Small(solution) if solution.value(state).is_some() => {
            return valued(search, state, moves, |next| solution.value(next));
        }
        Size::Small(_) => true,
        // A solution has no history, and would count on moves that are forbidden.
        _ => search.traits.dice && !search.traits.bans && ends_soon(search, state)?,
    };
    if !worth_trying {
        return Ok(None);
    }
    let mut solution = Solution::starting_at(state);
    let solved = search
        .within(0.5, |search| solution.finish(search.runner, &mut search.clock, MOST_POSITIONS))?;
    if solved == Some(true) {
        valued(search, state, moves, |next| solution.value(next))
    } else {
        Ok(None)
    }
}

fn ends_soon(search: &mut Search, state: &[u64]) -> Result<bool, Fault> {
    let mut state = State::from_slice(state);
    let playout =
        search.runner.playout(&mut state, search.history, search.random, ENDGAME_MOVES)?;
    Ok(playout.outcome.is_some())
}

/// Each move with its value, if all have one. That is given for the first side, unless the move
/// ends the game.
fn valued(
    search: &mut Search,
    state: &[u64],
    moves: &[State],
    mut value: impl FnMut(&[u64]) -> Option<f64>,
) -> Result<Option<Vec<Candidate>>, Fault> {
    let (sign, mut all) = (sign(search.rules.turn(state), Side::BOTTOM), Vec::new());
    for next in moves {
        let Some(value) = search.ending(next, Side::BOTTOM)?.or_else(|| value(next)) else {
            return Ok(None);
        };
        all.push(Candidate { state: next.clone(), value: sign * value });
    }
    Ok(Some(all))
}

fn best_of(all: Vec<Candidate>) -> Vec<State> {
    let best = all.iter().map(|it| it.value).fold(f64::NEG_INFINITY, f64::max);
    all.into_iter().filter(|it| it.value >= best - TIE).map(|it| it.state).collect()
}

pub fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for index in 1..items.len() {
        items.swap(index, random.below(index + 1));
    }
}

impl Size {
    /// This is done once for a game, so it is not counted in nodes. It does keep to a time.
    fn find_out(&mut self, search: &mut Search, strength: Strength) -> Result<(), Fault> {
        let Size::Unknown(solution) = self else { return Ok(()) };
        let small_board = search.rules.board.len() <= SMALL_BOARD;
        let most = if small_board { MOST_POSITIONS } else { MOST_POSITIONS / 5 };
        let budget = match strength.budget {
            Budget::Time(time) => Budget::Time(time / 2),
            Budget::Nodes(_) => Budget::Nodes(u64::MAX),
        };
        match solution.finish(
            search.runner,
            &mut Clock::start(Strength { budget, ..strength }, &search.clock.monitor),
            most,
        ) {
            Ok(true) => {
                let unsolved = Solution::starting_at(&[]);
                *self = Size::Small(std::mem::replace(solution, unsolved));
            }
            Err(Halt::Spent) => {}
            Err(Halt::Fault(fault)) if fault.is_runaway() => return Err(fault),
            // Any other fault elsewhere in the game need not stop play from here.
            Ok(false) | Err(Halt::Fault(_)) => *self = Size::Large,
        }
        Ok(())
    }
}
