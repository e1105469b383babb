//! Games as other authors might word them. `cargo bench --bench speed` times these; here
//! each is shown to be the same game, and to play alike on every tier.

use merels::Game;
use merels::internals::{History, Random, Runner, Side, Tier, engine};

use crate::common::root;
use crate::fuzzing::tiers::compare_tiers;

const MOVES: usize = 150;

/// Each one's name, and its game and the example's.
fn wordings() -> impl Iterator<Item = (String, [Game; 2])> {
    root().join("tests/fixtures/wordings").read_dir().unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        let game = name.split('.').next().unwrap();
        let load = |path| Game::from_text(&name, &std::fs::read_to_string(path).unwrap()).unwrap();
        let example = Game::built_in(game)
            .unwrap_or_else(|_| load(root().join(format!("examples/{game}.rules"))));
        let games = [load(path), example.with_option("cube", "false").unwrap_or(example)];
        (name, games)
    })
}

/// What stands on each site and what the dice show, after each legal move or throw, in order.
fn moves(runner: &mut Runner, state: &[u64], history: &History) -> Vec<(String, Vec<u64>)> {
    let (rules, mut found) = (&runner.engine.rules, Vec::new());
    match rules.is_chance(state) {
        true => runner.throws(state, &mut found, &mut Vec::new()).unwrap(),
        false => runner.legal_moves(state, history, &mut found).unwrap(),
    }
    let seen = |state: &[u64]| {
        let pieces = rules.board.sites().map(|site| Vec::from_iter(rules.pieces_on(state, site)));
        let pools = rules.variables.iter_enumerated().filter(|(_, it)| it.pool.is_some());
        let dice = pools.map(|(pool, _)| Side::ALL.map(|side| rules.scalar(state, pool, side)));
        (format!("{:?} {:?}", Vec::from_iter(pieces), Vec::from_iter(dice)), state.to_vec())
    };
    let mut moves: Vec<_> = found.chunks(state.len()).map(seen).collect();
    moves.sort();
    moves
}

#[test]
fn each_plays_alike_on_every_tier() {
    for (name, [game, _]) in wordings() {
        assert_eq!(compare_tiers(&name, &game, &[Tier::Portable], 1, 40, true), 40, "{name}");
    }
}

#[test]
fn each_is_the_game_of_its_example_and_needs_no_plain_interpreter() {
    for (name, games) in wordings() {
        let (engines, mut random) = (games.each_ref().map(engine), Random::new(1, 0));
        let mut tables = engines
            .map(|it| (Runner::new(it), it.start().unwrap().to_vec(), History::new(&it.rules)));
        for _ in 0..MOVES {
            let [own, example] = tables
                .each_mut()
                .map(|(runner, state, history)| runner.arrive(state, history).unwrap());
            assert_eq!(own.map(|it| it.winner), example.map(|it| it.winner), "{name}");
            if own.is_some() {
                break;
            }
            let [own, example] =
                tables.each_mut().map(|(runner, state, history)| moves(runner, state, history));
            assert!(own.iter().map(|it| &it.0).eq(example.iter().map(|it| &it.0)), "{name}");
            let chosen = random.below(own.len());
            (tables[0].1, tables[1].1) = (own[chosen].1.clone(), example[chosen].1.clone());
        }
        assert_eq!(tables[0].0.plain_answers(), tables[0].0.throws_found(), "{name}");
    }
}
