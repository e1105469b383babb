//! `merels replay --analyse`

use serde_json::Value;

use crate::common::{json, merels};

fn record(moves: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, moves).unwrap();
    file
}

fn mistakes(game: &str, moves: &str) -> Vec<Value> {
    let file = record(moves);
    let reply = json(&["replay", file.path().to_str().unwrap(), "--game", game, "--analyse"]);
    reply["games"][0]["mistakes"].as_array().unwrap().clone()
}

#[test]
fn in_a_solved_game_the_moves_that_change_the_result_are_marked_as_certain() {
    // Only the centre holds against a corner. Later x passes over a win in one, and blocks a line.
    let found = mistakes("tic-tac-toe", "a1, b1, a2, a3, b2, c3, b3");
    let brief =
        |it: &Value| (it["number"].as_u64().unwrap(), it["better"].as_str().unwrap().to_owned());
    assert_eq!(found.iter().map(brief).collect::<Vec<_>>(), [(2, "b2".into()), (7, "c2".into())]);
    assert!(found.iter().all(|it| it["certain"] == true));
    assert!((found[0]["loss"].as_f64().unwrap() - 1.0).abs() < 0.01);
    assert!(mistakes("tic-tac-toe", "b2, a1").is_empty());
}

#[test]
fn a_bad_opening_play_and_a_bad_drop_are_marked_as_estimates() {
    let found = mistakes("backgammon", "roll 3 1, 6/3 6/5, double, drop");
    let better = |played: &str| {
        found.iter().find(|it| it["move"].as_str().unwrap().contains(played)).unwrap()["better"]
            .clone()
    };
    assert_eq!([better("6/3"), better("double"), better("drop")], ["8/5 6/5", "roll", "take"]);
    assert!(found.iter().all(|it| it["certain"] == false));
}

#[test]
fn a_game_with_no_evaluation_is_reviewed_too() {
    let found = mistakes("examples/gomoku.rules", "h8, a1, h9, a3, h10, a5, h11, h7, c3");
    let missed_win = found.iter().find(|it| it["number"] == 9).unwrap();
    assert_eq!(missed_win["better"], "h12");
}

#[test]
fn the_report_is_in_the_players_language_and_only_on_request() {
    let file = record("a1, b1");
    let said = |more: &[&str]| {
        let mut command =
            merels(&["replay", file.path().to_str().unwrap(), "--game", "tic-tac-toe"]);
        String::from_utf8(command.args(more).output().unwrap().stdout).unwrap()
    };
    assert!(said(&["--analyse"]).contains("2. o: b1. Better is b2, by 1.00."));
    assert!(said(&["--analyse", "--lang", "es"]).contains("Es mejor b2"));
    assert!(!said(&[]).contains("Better") && !said(&["--json"]).contains("mistakes"));
}
