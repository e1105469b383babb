//! Random games, for when there are too many positions to see them all.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::survey::{Survey, Trouble, Visit};
use super::{Coverage, hunt};
use crate::engine::{Engine, History, Random, Repeats, counts_as_move};
use crate::rules::{Rules, State, StopKind};

/// A game that lasts so long is taken not to end.
pub const MAX_MOVES: usize = 2_000;
/// For so many moves, most games pass over any move that ends the game by its own statement.
/// Otherwise half of all doubles would be dropped, and few games would get far.
const PATIENCE: usize = 400;
/// How much of an unfinished game is shown, if no position comes twice.
const STATES_SHOWN: usize = 12;

/// Rules so costly that fewer positions were seen may be too much for the fast engine as well.
const FEWEST_FOR_HUNT: usize = 500;

enum End {
    /// By an ending or a fault.
    Stopped,
    Unfinished,
    OutOfWork,
}

struct Playthrough {
    path: Vec<State>,
    end: End,
}

/// With `fast`, the games are followed by a hunt on that engine.
pub fn play(survey: &mut Survey, fast: Option<&Engine>, budget: usize, seed: u64) -> Coverage {
    let limit = survey.work() + budget;
    let (mut games, mut positions, mut stopped, mut unfinished) = (0, 0, 0, None);
    while survey.work() < limit && !survey.has_run_away() {
        // The first game may overrun, since one that is cut off shows nothing about its end.
        let limit = if games == 0 { limit + budget } else { limit };
        let Playthrough { path, end } = play_game(survey, limit, seed, games);
        games += 1;
        positions += path.iter().filter(|state| !survey.rules().is_chance(state)).count();
        if let Some(length) = first_return(&path).filter(|_| survey.can_go_round()) {
            survey.sight(Trouble::Circular, true, || path[..length].to_vec());
        }
        match end {
            End::Stopped => stopped += 1,
            End::Unfinished if !survey.has_sighted(&Trouble::NoEnd) => {
                look_for_trap(survey, &path, budget / 16);
                unfinished.get_or_insert(path);
            }
            End::Unfinished | End::OutOfWork => {}
        }
    }
    if let Some(engine) = fast.filter(|_| positions >= FEWEST_FOR_HUNT) {
        let bag = hunt::play(engine, survey, positions, seed, games);
        (games, positions, stopped) =
            (games + bag.games, positions + bag.positions, stopped + bag.ended);
    }
    if let Some(mut path) = unfinished {
        path.truncate(
            first_return(&path).filter(|&length| length < 8 * STATES_SHOWN).unwrap_or(STATES_SHOWN),
        );
        survey.sight(Trouble::Unfinished { all: stopped == 0 }, true, || path);
    }
    Coverage::Sampled { games, positions }
}

fn play_game(survey: &mut Survey, work_limit: usize, seed: u64, number: usize) -> Playthrough {
    let (mut random, mut history) =
        (Random::new(seed, number as u64), History::new(survey.rules()));
    let (mut path, mut moves) = (vec![survey.start.clone()], 0);
    let end = loop {
        let state = &path[path.len() - 1];
        let repeats =
            if survey.rules().is_turn_start(state) { history.push(state) } else { Repeats::FIRST };
        let mut visit = survey.visit(state, repeats);
        if let Some(trouble) = visit.trouble.take() {
            survey.sight(trouble, true, || without_detours(&path));
        }
        if visit.is_over {
            (moves, history) = (0, History::new(survey.rules()));
        }
        if visit.next.is_empty() {
            break End::Stopped;
        } else if moves == MAX_MOVES {
            break End::Unfinished;
        } else if survey.work() >= work_limit {
            break End::OutOfWork;
        }
        let next = choose(survey.rules(), visit, is_patient(number, moves), &mut random);
        moves += usize::from(counts_as_move(survey.rules(), state, &next));
        path.push(next);
    };
    Playthrough { path, end }
}

pub fn is_patient(game: usize, moves: usize) -> bool {
    game % 4 != 3 && moves < PATIENCE
}

/// Whether the move to a state has ended the game by a statement of its own.
pub fn is_ended(rules: &Rules, state: &[u64]) -> bool {
    matches!(rules.stop(state).kind, StopKind::Ended(_))
}

fn choose(rules: &Rules, mut visit: Visit, is_patient: bool, random: &mut Random) -> State {
    if !visit.weights.is_empty() {
        return visit.next.swap_remove(random.weighted(visit.weights.iter().copied()));
    }
    let goes_on = |state: &State| !is_ended(rules, state);
    if is_patient && visit.next.iter().any(goes_on) {
        visit.next.retain(goes_on);
    }
    visit.next.swap_remove(random.below(visit.next.len()))
}

/// Proves that an unfinished game cannot end, if few positions are left to it.
fn look_for_trap(survey: &mut Survey, path: &[State], budget: usize) {
    let Some(graph) = Graph::explore(survey, path, budget).filter(Graph::is_endless) else {
        return;
    };
    let entry = path.iter().position(|state| graph.contains(state)).unwrap_or(path.len() - 1);
    survey.sight(Trouble::NoEnd, true, || without_detours(&path[..=entry]));
}

/// The length of a path up to the first state that it has been through before.
fn first_return(path: &[State]) -> Option<usize> {
    let mut seen = FxHashSet::default();
    path.iter().position(|state| !seen.insert(state)).map(|index| index + 1)
}

/// Leaves out whatever lies between two visits to one state.
pub fn without_detours(path: &[State]) -> Vec<State> {
    let last_visit: rustc_hash::FxHashMap<&State, usize> = path.iter().zip(0..).collect();
    let after = |&index: &usize| path.get(index + 1).map(|next| last_visit[next]);
    let indices = std::iter::successors(path.first().map(|first| last_visit[first]), after);
    indices.map(|index| path[index].clone()).collect()
}
