//! Chooses what a game's network reads and predicts, from some random games.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::analysis::symmetry::{Symmetry, unproved};
use crate::engine::{Engine, Fault, History, Random, Repeats, Runner, Tier};
use crate::network::{Fact, MOST_FACTS, Scores, Weights, parts};
use crate::players::{Budget, Clock, Level, Mind, Strength};
use crate::rules::{PerSide, Rules, Side, State};
use crate::work::Monitor;

const GAMES: usize = 300;
const MOST_STEPS: usize = 60_000;
const LONGEST_GAME: usize = 2_000;
const MOST_SYMMETRIES: usize = 64;
/// The positions in which each symmetry, and each fact, is tried.
const SYMMETRY_SAMPLE: usize = 200;
const FACT_SAMPLE: usize = 400;
/// What all the facts may cost in one position, in steps of a plan: about as much as the network.
const FACT_STEPS: usize = 700;

/// Weights with every name in place and no numbers, and the symmetries that keep the players as they
/// are. Of those that swap them, a parent's is preferred.
pub fn survey(
    engine: &Engine,
    parent: Option<&Weights>,
) -> Result<(Weights, Vec<Symmetry>), Fault> {
    let Sample { states, steps, ends, scores } = random_games(engine)?;
    let mut runner = Runner::new(engine);
    let steps = Vec::from_iter(steps.iter().step_by(steps.len() / SYMMETRY_SAMPLE + 1));
    let seems_sound = |symmetry: &Symmetry| {
        steps.iter().copied().chain(&ends).all(|state| respects(&mut runner, symmetry, state))
    };
    let (swaps, symmetries): (Vec<_>, _) = unproved(&engine.rules)
        .filter(seems_sound)
        .take(MOST_SYMMETRIES)
        .partition(|it| it.swaps_players);
    let mirrors = Vec::from_iter(swaps.iter().filter_map(|it| it.sites(&engine.rules)));
    let known =
        mirrors.iter().find(|it| parent.is_some_and(|parent| parent.mirror.as_ref() == Some(it)));
    let mirror = known.or(mirrors.first()).cloned();
    let (rules, mut named, mut inputs) = (&engine.rules, FxHashSet::default(), Vec::new());
    for me in Side::ALL {
        for part in parts(rules, me, mirror.as_deref()) {
            let mut counts =
                states.iter().filter(|it| rules.turn(it) == me).map(|it| part.gauge.read(it));
            let first = counts.next();
            if (part.is_of_pieces || counts.any(|it| Some(it) != first))
                && named.insert(part.name.clone())
            {
                inputs.push((part.name.clone(), part.rows()));
            }
        }
    }
    let sample = Vec::from_iter(states.iter().step_by(states.len() / FACT_SAMPLE + 1));
    let (scores, facts) = (Scores::covering(scores), facts(engine, &sample));
    Ok((
        Weights { sites: rules.board.len(), scores, mirror, facts, inputs, ..Weights::default() },
        symmetries,
    ))
}

/// Whether a position and its image have the same winner, and moves that leave the same boards. A
/// guess needs no proof, which an opening that one player leads would spoil.
fn respects(runner: &mut Runner, symmetry: &Symmetry, state: &[u64]) -> bool {
    let (rules, swaps) = (&runner.engine.rules, symmetry.swaps_players);
    let image = |state: &[u64]| {
        let mut image = State::from_slice(state);
        symmetry.permute(state, &mut image);
        rules.layout.turn.set(&mut image, rules.turn(state).0 as u64 ^ u64::from(swaps));
        image
    };
    let mut outlook = |state: &[u64], seen: &dyn Fn(&[u64]) -> State| {
        let (outcome, mut found) = (runner.judge(state, Repeats::FIRST).ok()?, Vec::new());
        if outcome.is_none() {
            runner.successors(state, &mut found).ok()?;
        }
        let board = |next| {
            State::from_iter(
                seen(next).iter().zip(&rules.layout.board).map(|(word, mask)| word & mask),
            )
        };
        let boards = BTreeSet::from_iter(found.chunks_exact(state.len()).map(board));
        Some((outcome.map(|it| it.winner.map(|winner| winner == rules.turn(state))), boards))
    };
    outlook(state, &image) == outlook(&image(state), &State::from_slice)
}

/// What some random games showed.
#[derive(Default)]
struct Sample {
    /// The positions that a network would be asked about.
    states: Vec<State>,
    /// Those with a decision, after the opening, and those in which a game ended.
    steps: Vec<State>,
    ends: Vec<State>,
    /// Of the games that were won.
    scores: Vec<i64>,
}

fn random_games(engine: &Engine) -> Result<Sample, Fault> {
    let (rules, strength) = (&engine.rules, Strength::new(Level::Hard, Budget::Nodes(1)));
    let (mut mind, mut runner) = (Mind::new(rules, None, strength), Runner::new(engine));
    let (history, random) = (&mut History::new(rules), &mut Random::new(0, 0));
    let search =
        &mut mind.search(&mut runner, history, random, Clock::start(strength, &Monitor::default()));
    let (mut sample, mut found, mut steps) = (Sample::default(), Vec::new(), 0);
    for _ in 0..GAMES {
        let mut state = engine.start()?;
        search.history.truncate(0);
        for _ in 0..LONGEST_GAME.min(MOST_STEPS.saturating_sub(steps)) {
            if let Some(outcome) = search.runner.arrive(&state, search.history)? {
                let score = outcome.score as f64 / search.traits.multiple(engine, &state);
                sample.ends.push(state);
                sample.scores.extend(outcome.winner.map(|_| score.round() as i64));
                break;
            }
            if rules.is_turn_start(&state) || found.len() > state.len() {
                sample.states.push(state.clone());
            }
            found.clear();
            if rules.is_chance(&state) {
                search.runner.random_step(&mut state, search.history, search.random)?;
            } else {
                sample.steps.extend((!rules.stop(&state).in_opening).then(|| state.clone()));
                search.list_steady_moves(&state, &mut found)?;
                let start = state.len() * search.random.below(found.len() / state.len());
                state = found[start..][..state.len()].into();
            }
            steps += 1;
        }
    }
    Ok(sample)
}

/// The file's `evaluate` first, and then the cheapest of those that say something new.
fn facts(engine: &Engine, sample: &[&State]) -> Vec<Fact> {
    let (facts, mut runner) = (&engine.rules.facts, Runner::with_tier(engine, Tier::Portable));
    let mut tried = Vec::new();
    for index in 0..=facts.len() {
        let (steps, plain) = (runner.interpreted_steps(), runner.plain_answers());
        let values_in = |runner: &mut Runner, state: &[u64]| match facts.get(index) {
            Some(_) => runner.fact(state, index),
            None => runner.mobility(state),
        };
        let values = Vec::from_iter(sample.iter().map(|state| values_in(&mut runner, state)));
        let cost = (runner.interpreted_steps() - steps) / sample.len().max(1);
        let name = facts.get(index).map_or(Fact::MOBILITY, |(name, _)| name);
        let is_fast = runner.plain_answers() == plain;
        // What is only a sum over the sites, the first layer can work out for itself.
        let mut pairs = sample.windows(2).zip(values.windows(2));
        let is_more_than_a_sum = |(states, values): (&[&State], &[PerSide<i64>])| {
            let crossed = crossed(&engine.rules, [states[0], states[1]])
                .map(|it| values_in(&mut runner, &it));
            let total =
                |pair: &[PerSide<i64>]| pair[0][Side::BOTTOM].wrapping_add(pair[1][Side::BOTTOM]);
            total(&crossed) != total(values)
        };
        if is_fast && cost <= FACT_STEPS && pairs.any(is_more_than_a_sum) {
            tried.push((name != "evaluate", cost, name, values));
        }
    }
    tried.sort_by_key(|&(is_lesser, cost, ..)| (is_lesser, cost));
    let (mut chosen, mut seen, mut spent) = (Vec::new(), FxHashSet::default(), 0);
    for (_, cost, name, values) in tried {
        if spent + cost <= FACT_STEPS && chosen.len() < MOST_FACTS && !seen.contains(&values) {
            chosen.push(scaled(name, &values));
            spent += cost;
            seen.insert(
                values.iter().map(|&PerSide([one, other])| PerSide([other, one])).collect(),
            );
            seen.insert(values);
        }
    }
    chosen
}

/// Two positions that have exchanged what is on every other site.
fn crossed(rules: &Rules, [one, other]: [&State; 2]) -> [State; 2] {
    let (layout, mut crossed) = (&rules.layout, [one.clone(), other.clone()]);
    for site in rules.board.sites().step_by(2) {
        let bits = layout.planes.iter().flatten().flatten().map(|plane| plane.bit(site));
        for field in bits.chain(layout.columns.fields.get(site).copied()) {
            field.set(&mut crossed[0], field.get(other));
            field.set(&mut crossed[1], field.get(one));
        }
    }
    crossed
}

fn scaled(name: &str, values: &[PerSide<i64>]) -> Fact {
    let all = || values.iter().flatten().map(|&value| value as f64);
    let mean = all().sum::<f64>() / (2 * values.len()) as f64;
    let variance =
        all().map(|it| (it - mean) * (it - mean)).sum::<f64>() / (2 * values.len()) as f64;
    Fact {
        name: name.to_owned(),
        centre: mean.round() as i64,
        spread: (variance.sqrt().ceil() as i64).max(1),
    }
}
