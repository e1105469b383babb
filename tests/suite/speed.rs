//! The fast path gives the answers of the plain interpreter.

use merels::internals::{History, Random, Runner, Tier, engine};
use merels::{Game, service};

use crate::common::{json, shipped_files};
use crate::fuzzing::tiers::compare_tiers;

#[test]
fn every_shipped_file_plays_alike_on_every_tier() {
    for (name, text) in shipped_files() {
        let mut game = Game::from_text(&name, &text).unwrap();
        // Random players would otherwise drop a double before any man is borne off.
        for seed in 0..2 {
            assert_eq!(
                compare_tiers(&name, &game, &[Tier::Portable, Tier::Native], seed, 600, true),
                600,
                "{name}"
            );
            let Ok(cubeless) = game.with_option("cube", "false") else { break };
            game = cubeless;
        }
    }
}

#[test]
fn no_shipped_file_needs_the_plain_interpreter() {
    for (name, text) in shipped_files() {
        let game = Game::from_text(&name, &text).unwrap();
        let game = game.with_option("cube", "false").unwrap_or(game);
        let engine = engine(&game);
        let (mut runner, mut history) = (Runner::new(engine), History::new(&engine.rules));
        for stream in 0..20 {
            let (mut state, mut random) = (engine.start().unwrap(), Random::new(1, stream));
            runner.playout(&mut state, &mut history, &mut random, 500).unwrap();
        }
        assert_eq!(runner.plain_answers(), runner.throws_found(), "{name}");
        // Each side's throws at each stop are worked out once.
        assert!(runner.throws_found() <= 2 * engine.rules.stops.len(), "{name}");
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
                        300,
                        true
                    ),
                    300
                );
            }
        }
    }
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
        counts[playout.outcome.unwrap().winner.map_or(2, |side| side.0)] += 1.0 / games as f64;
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
    for (name, text) in shipped_files() {
        let game = Game::from_text(&name, &text).unwrap();
        let engine = engine(&game);
        let (mut runner, mut history) =
            (Runner::with_tier(engine, Tier::Portable), History::new(&engine.rules));
        let (start, mut found) = (engine.start().unwrap(), Vec::new());
        let mut state = start.clone();
        let mut play = || {
            for stream in 0..5 {
                state.copy_from_slice(&start);
                let random = &mut Random::new(1, stream);
                if runner.playout(&mut state, &mut history, random, 120).unwrap().outcome.is_none()
                {
                    found.clear();
                    runner.successors(&state, &mut found).unwrap();
                }
            }
        };
        play();
        assert_eq!(allocation_counter::measure(play).count_total, 0, "{name}");
    }
}

/// Three picks, of which two give the same position and so are one move, and a fourth that is
/// forbidden. The first wins.
const TWINS: &str = r#"
    game "Twins"  board grid 4 by 1  piece man
    move place { pick site in board  put man on (if site == c1 then b1 else site) }
    forbid edge when d1 in mine
    win left for mover when a1 in mine
    lose middle for mover when b1 in mine
"#;

#[test]
fn moves_that_coincide_or_are_forbidden_are_no_likelier() {
    assert_two_even_moves(TWINS);
}

/// `left` begins two ways to one position, and is known to be unique only outside the `keeping`.
#[test]
fn kept_moves_that_coincide_are_no_likelier() {
    assert_two_even_moves(
        r#"game "Kept"  board grid 2 by 1  piece man
        move left { put man on a1 }
        move right { put man on b1 }
        turn { (((left then maybe pass) or right) keeping most count(mine)) else left }
        win first for mover when a1 in mine
        lose second for mover when b1 in mine"#,
    );
}

/// Emptying a1 or b1 gives one position, which wins, and emptying c1 another.
#[test]
fn sowings_that_coincide_are_no_likelier() {
    for (height, sowing) in [
        (3, "for nth in 1..seeds { put seed on (if seeds > 2 then pit else d1) }"),
        (40, "for nth in 1..seeds { put seed on (if seeds > 35 then pit else d1) }"),
        (3, "if pit != c1 { remove seed on [a1, b1] }"),
        (3, "if pit != c1 { remove seed on [a1, b1]  put seed on [a1, b1] }"),
        (
            1,
            "for nth in 1..(count(seed on e1)) { put seed on (if nth == 3 and pit != c1 then pit else d1) }",
        ),
    ] {
        assert_two_even_moves(&format!(
            r#"game "Pits"  board grid 5 by 1  stacking
            neutral piece seed {{ {height} on [a1, b1], 1 on c1, 3 on e1 }}
            var sown: 0..1
            move sow {{
              pick pit in seed on [a1, b1, c1]  let seeds = count(seed on pit)  remove seed on pit
              {sowing}  set sown = 1
            }}
            win kept for mover when sown == 1 and any (seed on c1)
            lose emptied for mover when no (seed on c1)"#
        ));
    }
}

/// White has two moves, of which one wins at once.
fn assert_two_even_moves(rules: &str) {
    let start = Game::from_text("twins", rules).unwrap().start().unwrap();
    assert_eq!(start.moves().unwrap().len(), 2, "{rules}");
    let mut request = service::Simulate::default();
    request.games = Some(40_000);
    let totals = &service::simulate(&[start], &request, &Default::default()).unwrap().runs[0];
    // Four standard deviations are 400 games.
    assert!(totals.wins.get("white").unwrap().abs_diff(20_000) < 400, "{:?}: {rules}", totals.wins);
    assert_eq!((totals.choices, totals.choices_estimated), (2.0, true));
}

#[test]
fn a_profile_names_the_costly_clause_and_the_one_that_is_not_taken() {
    let profile = |rules: &str| {
        let text = format!("game \"Slow\" piece man move place {{ put man on one empty }} {rules}");
        let mut request = service::Simulate::default();
        (request.games, request.profile) = (Some(2), true);
        let start = Game::from_text("slow", &text).unwrap().start().unwrap();
        let reply = service::simulate(&[start], &request, &Default::default()).unwrap();
        (reply.runs[0].profile.clone().unwrap().clauses, reply.to_text(Default::default()))
    };
    let (clauses, text) = profile(
        "board grid 8 by 8  draw full when no empty
        win spread when sum(distance(it, enemy) for it in mine) > 1000",
    );
    assert!(clauses[0].name.as_deref() == Some("spread") && clauses[0].share > 0.8, "{text}");
    assert!((clauses.iter().map(|clause| clause.share).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(clauses.iter().all(|clause| clause.not_taken == 0) && text.contains("any clause"));

    // `onward` is not lowered on a board of more than 400 sites.
    let (clauses, text) = profile(
        "board grid 21 by 21  move leap { from mine  over adjacent and enemy  to next(onward) and empty }
        draw enough when count(occupied) > 60",
    );
    let left =
        Vec::from_iter(clauses.iter().filter(|it| it.not_taken > 0).map(|it| it.name.as_deref()));
    assert_eq!(left, [Some("leap")], "{text}");
}

#[test]
fn of_several_kinds_that_are_sent_to_one_site_the_last_stays() {
    let rules = r#"
        game "Crowd"  board grid 2 by 1  reserve hand  piece man { 1 in hand }  piece king { 1 in hand }
        move land { pick site in empty  send hand into site }
        draw full when no empty
    "#;
    let game = Game::from_text("crowd", rules).unwrap();
    assert_eq!(compare_tiers("crowd", &game, &[Tier::Portable], 1, 4, true), 4);
}
