//! The fast path gives the answers of the plain interpreter.

use merels::Game;
use merels::internals::{History, Random, Runner, Tier, engine};

use crate::common::{json, shipped_files};

fn sorted(words: &[u64], width: usize) -> Vec<&[u64]> {
    let mut states: Vec<&[u64]> = words.chunks(width).collect();
    states.sort();
    states
}

/// A random move is a legal one. If `thorough`, all of them come up, and about equally often.
fn check_draws(
    runner: &mut Runner,
    state: &[u64],
    moves: &[u64],
    thorough: bool,
    place: &dyn Fn() -> String,
) {
    const EACH: usize = 60;
    let (moves, mut random) = (sorted(moves, state.len()), Random::new(state[0], 0));
    let (thorough, mut counts) = (thorough && moves.len() <= 30, vec![0; moves.len()]);
    for _ in 0..if thorough { EACH * moves.len() } else { 2 } {
        let mut next = state.to_vec();
        assert_eq!(runner.random_step(&mut next, &mut random), Ok(moves.len()), "{}", place());
        counts[moves
            .binary_search(&&next[..])
            .unwrap_or_else(|_| panic!("an illegal move: {}", place()))] += 1;
    }
    assert!(
        !thorough || counts.iter().all(|count| (EACH / 3..EACH * 7 / 4).contains(count)),
        "{counts:?}: {}",
        place()
    );
}

/// Plays at random for some steps, and compares every answer on the way. Returns the steps made.
fn compare_tiers(name: &str, game: &Game, tiers: &[Tier], seed: u64, steps: usize) -> usize {
    let engine = engine(game);
    let (mut plain, mut random) = (Runner::with_tier(engine, Tier::Plain), Random::new(seed, 0));
    let mut fast: Vec<Runner> = tiers.iter().map(|&tier| Runner::with_tier(engine, tier)).collect();
    let Ok(start) = engine.start() else { return 0 };
    let (mut state, mut history) = (start.clone(), History::new(&engine.rules));
    for step in 0..steps {
        let place = || format!("{name}, at {}", merels::internals::write_position(engine, &state));
        let repeats = history.push(&state);
        // Where the rules are at fault there is no answer to agree with.
        let (Ok(outcome), Ok(moves), Ok(estimate)) = (
            engine.judge(&state, repeats),
            engine.successors(&state),
            engine.evaluate(&state, step % 2),
        ) else {
            return step;
        };
        let (moves, mut first_order) = (moves.concat(), None);
        for runner in &mut fast {
            assert_eq!(runner.judge(&state, repeats), Ok(outcome), "{}", place());
            assert_eq!(runner.evaluate(&state, step % 2), Ok(estimate), "{}", place());
            let mut found = Vec::new();
            runner.successors(&state, &mut found).unwrap();
            assert_eq!(sorted(&found, state.len()), sorted(&moves, state.len()), "{}", place());
            assert_eq!(*first_order.get_or_insert(found.clone()), found, "{}", place());
        }
        if !moves.is_empty() {
            check_draws(fast.last_mut().unwrap(), &state, &moves, step % 25 == 0, &place);
        }
        if engine.rules.is_chance(&state) {
            let Ok(throws) = engine.throws(&state) else { return step };
            let (states, weights): (Vec<_>, Vec<_>) =
                throws.into_iter().filter_map(|throw| Some((throw.state?, throw.weight))).unzip();
            let mut found = (Vec::new(), Vec::new());
            fast[0].throws(&state, &mut found.0, &mut found.1).unwrap();
            assert_eq!(found, (states.concat(), weights), "{}", place());
        }
        if outcome.is_some() || plain.random_step(&mut state, &mut random).is_err() {
            state.clone_from(&start);
            history.truncate(0);
        }
    }
    steps
}

#[test]
fn every_shipped_file_plays_alike_on_every_tier() {
    for (name, text) in shipped_files() {
        let mut game = Game::from_text(&name, &text).unwrap();
        // Random players would otherwise drop a double before any man is borne off.
        for seed in 0..2 {
            assert_eq!(
                compare_tiers(&name, &game, &[Tier::Portable, Tier::Native], seed, 600),
                600,
                "{name}"
            );
            let Ok(cubeless) = game.with_option("cube", "false") else { break };
            game = cubeless;
        }
    }
}

#[test]
fn shipped_files_seldom_need_the_plain_interpreter() {
    // These have effects after a change of player or a throw, which are not lowered.
    let is_lowered =
        |name: &str| !name.contains("victim-chooses") && !name.contains("tablas-reales");
    for (name, text) in shipped_files().into_iter().filter(|(name, _)| is_lowered(name)) {
        let game = Game::from_text(&name, &text).unwrap();
        let game = game.with_option("cube", "false").unwrap_or(game);
        let engine = engine(&game);
        let (mut runner, mut history) = (Runner::new(engine), History::new(&engine.rules));
        for stream in 0..20 {
            let (mut state, mut random) = (engine.start().unwrap(), Random::new(1, stream));
            runner.playout(&mut state, &mut history, &mut random, 500).unwrap();
        }
        // Each stop's throws are worked out once.
        assert!(runner.plain_answers() <= engine.rules.stops.len(), "{name}");
    }
}

#[test]
fn every_option_word_plays_alike() {
    for (name, text) in shipped_files() {
        let game = Game::from_text(&name, &text).unwrap();
        for option in &engine(&game).rules.leaflet.options {
            for value in option.values.words().iter().filter(|value| **value != option.value) {
                let variant = game.with_option(&option.name, value).unwrap();
                assert_eq!(
                    compare_tiers(
                        &format!("{name} with {}={value}", option.name),
                        &variant,
                        &[Tier::Portable],
                        2,
                        300
                    ),
                    300
                );
            }
        }
    }
}

/// Words that can stand for one another, at least sometimes.
const SWAPS: [&[&str]; 14] = [
    &[
        "mine",
        "enemy",
        "occupied",
        "empty",
        "board",
        "(mine or enemy)",
        "adjacent(mine)",
        "row(2, mine)",
    ],
    &["and", "or", "except", "else"],
    &["then", "or", "else"],
    &["next", "ray", "first"],
    &["forward", "backward", "diagonal", "orthogonal", "directions", "sideways", "onward", "left"],
    &["try", "maybe", "repeat"],
    &["most", "least"],
    &["any", "no"],
    &["==", "!=", "<", ">=", ">", "<="],
    &["+", "-", "*", "/", "mod"],
    &["1", "2", "3", "4", "7", "12"],
    &["from", "over", "to"],
    &["my", "opponent's", "white's"],
    &["man", "king"],
];

/// The text with one word changed, outside strings and comments, and with or without stacking.
fn mutate(text: &str, random: &mut Random) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || "_'=<>!".contains(letter);
    let mut places = Vec::new();
    for group in SWAPS {
        for (start, word) in group.iter().flat_map(|word| text.match_indices(word)) {
            let (before, after) = (&text[..start], &text[start + word.len()..]);
            let in_prose = before.matches('"').count() % 2 == 1
                || before.rsplit('\n').next().unwrap().contains('#');
            if !in_prose && !before.ends_with(is_word) && !after.starts_with(is_word) {
                places.push((before, group, after));
            }
        }
    }
    let extra = if random.below(8) == 0 { "\nstacking" } else { "" };
    match places.get(random.below(places.len())) {
        Some((before, group, after)) => {
            format!("{before}{}{after}{extra}", group[random.below(group.len())])
        }
        None => format!("{text}{extra}"),
    }
}

#[test]
fn mutated_variants_play_alike() {
    let mutants_each = std::env::var("MERELS_MUTANTS").map_or(8, |count| count.parse().unwrap());
    let (mut random, mut compared) = (Random::new(mutants_each, 1), 0);
    for (name, text) in shipped_files().into_iter().filter(|(_, text)| text.contains("move ")) {
        let mut mutant = text.clone();
        for round in 0..mutants_each {
            let candidate = mutate(if round % 4 == 0 { &text } else { &mutant }, &mut random);
            let Ok(game) = Game::from_text(&name, &candidate) else { continue };
            let tier = if round % 4 == 0 { Tier::Native } else { Tier::Portable };
            compared += compare_tiers(&format!("{candidate}\n{name}"), &game, &[tier], round, 120);
            mutant = candidate;
        }
    }
    assert!(compared > 5_000, "only {compared} positions were compared");
}

#[test]
fn random_play_is_uniform_over_moves() {
    // The exact chances of tic-tac-toe under uniform play are 737, 363 and 160 in 1260.
    let games = 400_000.0;
    let totals = json(&["simulate", "tic-tac-toe", "--games", "400000", "--seed", "7"]);
    for (count, chance) in
        [(&totals["wins"]["x"], 737.0), (&totals["wins"]["o"], 363.0), (&totals["draws"], 160.0)]
    {
        let (share, chance): (f64, f64) = (count.as_f64().unwrap() / games, chance / 1260.0);
        assert!(
            (share - chance).abs() < 4.0 * (chance * (1.0 - chance) / games).sqrt(),
            "{share} for {chance}"
        );
    }
}

#[test]
fn the_dice_of_random_play_are_fair() {
    let rules = r#"
        game "Doubles"  board track 2  piece man  dice 2 of 1..6
        move stop { if most(dice) == least(dice) { win } else if sum(dice) == 7 { draw } else { lose } }
        turn { roll then stop }
    "#;
    let game = Game::from_text("doubles", rules).unwrap();
    let (engine, games) = (engine(&game), 90_000);
    let (mut runner, mut history, mut counts) =
        (Runner::new(engine), History::new(&engine.rules), [0.0; 3]);
    for stream in 0..games {
        let playout = runner
            .playout(&mut engine.start().unwrap(), &mut history, &mut Random::new(3, stream), 10)
            .unwrap();
        counts[playout.outcome.unwrap().winner.unwrap_or(2)] += 1.0 / games as f64;
    }
    for (share, chance) in counts.into_iter().zip([6.0 / 36.0, 24.0 / 36.0, 6.0 / 36.0_f64]) {
        assert!((share - chance).abs() < 0.006, "{share} for {chance}");
    }
}

#[test]
fn threads_change_no_result() {
    for command in [
        &["simulate", "damas", "--games", "600", "--seed", "5"][..],
        &["perft", "english-draughts", "7"],
    ] {
        let with_threads = |count| json(&[command, &["--threads", count]].concat());
        assert_eq!(with_threads("1"), with_threads("3"));
    }
}

#[test]
fn play_allocates_nothing_once_it_is_warm() {
    for name in ["tic-tac-toe", "english-draughts", "nine-mens-morris", "damas", "backgammon"] {
        let game = Game::built_in(name).unwrap();
        let engine = engine(&game);
        let (mut runner, mut history) =
            (Runner::with_tier(engine, Tier::Native), History::new(&engine.rules));
        let (start, mut found) = (engine.start().unwrap(), Vec::with_capacity(1 << 16));
        let mut play = || {
            for stream in 0..30 {
                let mut state = start.clone();
                runner.playout(&mut state, &mut history, &mut Random::new(1, stream), 40).unwrap();
                found.clear();
                runner.successors(&state, &mut found).unwrap();
            }
        };
        play();
        assert_eq!(allocation_counter::measure(play).count_total, 0, "{name}");
    }
}
