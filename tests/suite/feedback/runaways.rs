//! Rules and moves that are costly in ways which a count of operations would miss.

use super::{answer, file, run, text};

const SMALL: &str = r#"game "Runaway" board grid 8 by 8 piece stone { on rank(1) }
    var n: 0..1000000  draw high when n == 999999"#;

/// A game whose states take about a hundred kilobytes.
fn vast() -> String {
    let kinds = (0..31).map(|index| format!("piece kind_{index} "));
    let variables = (0..200).map(|index| {
        format!("var set_{index} per player: sites  draw end_{index} when any set_{index} ")
    });
    let heading = SMALL.replace("8 by 8", "32 by 32");
    format!("{heading} stacking {}", kinds.chain(variables).collect::<String>())
}

fn picks(count: usize, among: &str) -> String {
    (0..count).map(|index| format!("pick choice_{index} in {among} ")).collect()
}

#[track_caller]
fn assert_too_much(rules: &str, command: &str, more: &[&str]) {
    let printed = run(&[&[command, &file(rules).path], more].concat());
    let message = text(&printed.stderr);
    assert!(printed.status.code() == Some(1) && message.contains("too-much-work"), "{message}");
}

#[test]
fn moves_too_long_to_write_are_refused() {
    let count = "move count_up { when n < 100000  add 1 to n } turn { repeat count_up at will }";
    assert_too_much(&format!("{SMALL} {count}"), "moves", &[]);
    let marks =
        r#"move loud { for i in 1..100000 { mark "!!!!!!!!" } pick m in 1..100000  set n = m }"#;
    assert_too_much(&format!("{SMALL} {marks}"), "moves", &[]);
}

#[test]
fn large_states_count_against_the_limit() {
    let dice = "dice 2 of 0..254  move note { set n = sum(dice) }  turn { roll then note }";
    assert_too_much(&format!("{} {dice}", vast()), "perft", &["1"]);
    let futile = format!("move futile {{ {} when n > 0 }}", picks(10, "board"));
    assert_too_much(&format!("{} {futile}", vast()), "moves", &[]);
}

#[test]
fn perft_counts_large_states_without_holding_a_level_of_them() {
    let step = "move step { from mine and ranks(1..2) and files(1..4)  to adjacent and empty }";
    let game = file(&format!("{} {step}", vast()));
    let small = file(&format!("{SMALL} {step}"));
    let counts = |path| answer(&["perft", path, "4"])["counts"].clone();
    assert_eq!(counts(&game.path), counts(&small.path));
    assert_eq!(counts(&small.path)[0], 11);
}

#[test]
fn the_fast_path_gives_up_on_a_long_loop_with_a_long_body() {
    let body = "set n = (3 * n + count(adjacent(site) and empty)) mod 1000 ".repeat(150);
    let rules =
        format!("{SMALL} move churn {{ for i in 1..29000 {{ for site in board {{ {body} }} }} }}");
    assert_too_much(&rules, "perft", &["1"]);
}

#[test]
fn no_example_is_run_after_one_that_runs_away() {
    let examples = r#"example "Early" { winner white }
        example "First" { moves 1 }  example "Second" { moves 1 }"#;
    let rules = format!("{SMALL} move idle {{}} turn {{ repeat idle }} {examples}");
    let report = answer(&["check", &file(&rules).path]);
    assert!(report["games"][0]["play"].is_null(), "{report}");
    let found = report["diagnostics"].as_array().unwrap();
    assert_eq!(found.len(), 2, "{report}");
    assert!(found[1]["help"].as_str().unwrap().contains("remaining examples were not run"));
}

#[test]
fn every_search_reports_a_runaway_that_comes_later() {
    let rules = format!(
        "{SMALL} move step {{ when n < 2  from mine  to adjacent and empty  add 1 to n }}
        move runaway {{ when n == 2  {} }}",
        picks(10, "board")
    );
    let (game, other) = (file(&rules), file(&format!("{rules} draw higher when n == 999998")));
    for more in [&["check"][..], &["best", "--nodes", "1000"], &["solve"], &["diff", &other.path]] {
        let printed = run(&[more, &[&game.path]].concat());
        assert!(text(&printed.stderr).contains("too-many-moves"), "{printed:?}");
    }
    let printed = run(&["perft", &game.path, "5"]);
    assert!(text(&printed.stderr).contains("too-many-moves"), "{printed:?}");
}

#[test]
fn a_game_of_dice_alone_is_cut_off_whoever_plays() {
    let game = file(&format!("{SMALL} dice 1 of 1..6  turn {{ roll }}"));
    for players in ["random,random", "computer,random"] {
        let arguments = ["--games", "2", "--max-moves", "50", "--players", players];
        let totals = answer(&[&["simulate", &game.path][..], &arguments].concat());
        assert_eq!([&totals["unfinished"], &totals["moves"]], [2, 100]);
    }
}

#[test]
fn one_position_can_be_repeated_very_often() {
    for counted in ["repetitions", "move_repetitions"] {
        let game = file(&format!("{SMALL} turn {{ again }} draw tired when {counted} == 900000"));
        let totals = answer(&["simulate", &game.path, "--games", "1", "--max-moves", "1000000"]);
        // The start was reached by no move, and differs in who moved last, which does not count.
        assert_eq!(totals["moves"], if counted == "repetitions" { 899_999 } else { 900_000 });
    }
}

#[test]
fn why_gives_up_on_readings_that_multiply() {
    let rules = format!(
        r#"{SMALL} move step {{ from mine  to adjacent and empty }}
        move wild written "{{choice_0}}" {{ when n > 0  {} }}"#,
        picks(10, "board")
    );
    assert_eq!(answer(&["why", &file(&rules).path, "c5"])["legal"], false);
}

#[test]
fn why_follows_a_long_chain_of_names_only_so_far() {
    let narrowed = " and empty".repeat(120);
    let names = (1..190).map(|index| format!("let set_{index} = set_{}{narrowed} ", index - 1));
    let rules = format!(
        "{SMALL} move place {{ let set_0 = rank(2) and empty {} put stone on one set_189 }}",
        names.collect::<String>()
    );
    assert_eq!(answer(&["why", &file(&rules).path, "c5"])["clause"], "place");
}

#[test]
fn words_that_may_be_left_out_do_not_multiply_without_end() {
    let rules = format!("{SMALL} move place {{ {} put stone on one empty }}", picks(60, "1..1"));
    let typed = format!("{}a1", "1 ".repeat(30));
    assert_eq!(answer(&["why", &file(&rules).path, &typed])["legal"], false);
}

#[test]
fn examples_stop_at_fifty_failures() {
    let examples = r#"example "Wrong" { moves 1 } "#.repeat(80);
    let game = file(&format!("game \"Variant\" extends \"tic-tac-toe\" {examples}"));
    let report = answer(&["check", "--quick", &game.path]);
    let found = report["diagnostics"].as_array().unwrap();
    assert_eq!((found.len(), &report["games"][0]["examples"]), (50, &50.into()));
    assert!(found[49]["help"].as_str().unwrap().contains("remaining examples were not run"));
}

#[test]
fn examples_of_a_large_game_may_set_options_in_only_so_many_ways() {
    // With this comment the game is just under 1 MiB, so it may be loaded eight times.
    let check = |ways: usize| {
        let example =
            |index| format!("example \"{index}\" {{ set goal = {} moves 9 }}\n", index % ways);
        let rules = format!(
            "game \"Variant\" extends \"tic-tac-toe\" option goal: 0..9 = 9
            win enough when count(mine) > 3 + goal\n{}# {}",
            (0..40).map(example).collect::<String>(),
            "-".repeat(1_000_000)
        );
        answer(&["check", "--quick", &file(&rules).path])["diagnostics"].take()
    };
    assert_eq!(check(8), serde_json::json!([]));
    assert!(check(9)[0]["help"].as_str().unwrap().contains("at most 8 different lists"));
}

#[test]
fn an_endless_game_of_large_states_is_remembered_only_so_far() {
    let endless = format!("{} turn {{ again }} draw tired when repetitions == 900000", vast());
    for players in ["random,random", "random,computer"] {
        assert_too_much(&endless, "simulate", &["--games", "1", "--players", players]);
    }
    let game = file(&endless);
    let cut_off = ["simulate", &game.path, "--games", "1", "--max-moves", "100"];
    assert_eq!(answer(&cut_off)["unfinished"], 1);
}

#[test]
fn a_rule_sheet_does_without_the_samples_of_rules_that_run_away() {
    let rules = format!("{SMALL} move idle \"Do nothing\" {{}} turn {{ repeat idle }}");
    let printed = run(&["describe", &file(&rules).path]);
    assert!(text(&printed.stdout).contains("Do nothing"), "{printed:?}");
}
