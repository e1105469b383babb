//! The values of known games, and how solving is reported and refused.

use serde_json::json;

use super::{RuleFile, printed};
use crate::common::json;

/// The plies in which white wins, and the reachable positions, from an independent solver.
const ROW_GAMES: [(&str, Option<u64>, Option<u64>); 15] = [
    ("tic-tac-toe", None, Some(5_478)),
    ("terni-lapilli", None, Some(5_478)),
    ("tres-en-raya", Some(9), Some(5_390)),
    ("tres-en-raya --set movement=anywhere", None, None),
    ("tres-en-raya --set pieces=4", Some(11), Some(5_724)),
    ("three-mens-morris", Some(9), None),
    ("tapatan", Some(9), None),
    ("achi", Some(11), None),
    ("picaria", None, Some(5_390)),
    ("picaria-13", Some(5), Some(82_988)),
    ("birrguu-matya", None, None),
    ("shisima", None, Some(3_200)),
    ("tant-fant", None, Some(3_080)),
    ("tahir", None, Some(12_011)),
    ("tahir-five", Some(7), Some(15_260)),
];

#[test]
fn the_row_games_have_their_known_values() {
    for (game, plies, positions) in ROW_GAMES {
        let command: Vec<&str> = ["solve"].into_iter().chain(game.split(' ')).collect();
        let folded = json(&command);
        assert_eq!(folded["plies"], json!(plies), "{game}");
        assert_eq!(folded["winner"], json!(plies.map(|_| "white")), "{game}");
        if let Some(positions) = positions {
            let whole = json(&[&command[..], &["--no-symmetry"]].concat());
            assert_eq!(whole["positions"], positions, "{game}");
            assert_eq!(whole["moves"], folded["moves"], "{game}");
        }
    }
}

#[test]
fn the_report_gives_every_move_and_what_was_set_aside() {
    let (out, _) = printed(&["solve", "tres-en-raya"], 0);
    assert!(out.starts_with(
        "Tres en raya: white wins in 9 plies with perfect play.\n\n  b2  white wins in 9"
    ));
    assert_eq!(out.lines().filter(|line| line.starts_with("  ")).count(), 9);
    assert!(out.ends_with(
        "Endless play counts as a draw.\nRules about the game's history are set aside: repeated.\n"
    ));
    assert!(!printed(&["solve", "tic-tac-toe"], 0).0.contains("set aside"));
}

#[test]
fn best_play_can_be_played() {
    let line: Vec<String> =
        serde_json::from_value(json(&["solve", "achi"])["line"].take()).unwrap();
    assert_eq!(line.len(), 11);
    assert_eq!(json(&["moves", "achi", "--after", &line.join(", ")])["result"]["winner"], "white");
}

#[test]
fn counters_and_history_variables_are_set_aside() {
    let file = RuleFile::variant(
        "tres-en-raya",
        "history var slides: 0..3
         effect tally { add 1 to slides }
         replace turn { (place or (slide then tally)) else pass }
         lose tired for mover when slides >= 1 before three
         draw quiet when turns since (place) >= 1 before three",
    );
    let answer = json(&["solve", file.path(), "--no-symmetry"]);
    assert_eq!((&answer["plies"], &answer["positions"]), (&json!(9), &json!(5_390)));
    assert_eq!(answer["set_aside"], json!(["tally", "tired", "quiet", "repeated"]));
}

#[test]
fn a_finished_game_is_its_own_answer() {
    let answer = json(&["solve", "tic-tac-toe", "--after", "a1, a2, b2, a3, c3"]);
    assert_eq!(
        (&answer["winner"], &answer["plies"], &answer["positions"]),
        (&json!("x"), &json!(0), &json!(1))
    );
}

#[test]
fn a_long_game_has_more_values_than_a_byte_holds() {
    // Taking one or two from 1000, the first player leaves a multiple of three each time.
    let file = RuleFile::new(
        r#"game "Countdown" board grid 1 by 1 piece stone var heap: 0..1000 = 1000
        move take { pick n in 1..least(2, heap)  set heap = heap - n }
        win last for mover when heap == 0"#,
    );
    let answer = json(&["solve", file.path()]);
    assert_eq!((&answer["winner"], &answer["plies"]), (&json!("white"), &json!(1 + 2 * 333)));
}

#[test]
fn threads_do_not_change_the_answer() {
    let with = |threads| json(&["solve", "tahir", "--no-symmetry", "--threads", threads]);
    assert_eq!(with("1"), with("5"));
}

#[test]
fn ur_with_two_pieces_has_its_published_value() {
    let reply =
        crate::common::json(&["solve", "examples/royal-game-of-ur.rules", "--set", "pieces=2"]);
    let figure = |name: &str| reply[name].as_f64().unwrap();
    assert!(
        (figure("win_chance") - 0.518_572_907).abs() < 3e-9 && figure("precision") < 1e-8,
        "{reply}"
    );
    assert!((figure("expected") - (2.0 * 0.518_572_907 - 1.0)).abs() < 5e-9);
}

#[test]
fn a_double_is_valued_with_its_answer() {
    // 26 throws of the 36 win. A take loses 2 * 16/36, which is less than a drop.
    let position = "white: 2*2 off*13; black: 1 off*14; turn: white";
    let reply = crate::common::json(&["solve", "backgammon", "--position", position]);
    let moves = [("double", 0.888_888_889), ("roll", 0.444_444_444)];
    assert_eq!(
        reply["moves"],
        serde_json::json!(
            moves.map(|(text, value)| serde_json::json!({"move": text, "expected": value}))
        )
    );
    assert_eq!(reply["win_chance"], 0.722_222_222);
}

#[test]
fn draws_and_endless_play_with_dice_are_told_apart() {
    let solved = |turn: &str| {
        let game = RuleFile::new(&format!(
            "game \"Throw\" board grid 1 by 1 piece stone dice 1 of 1..4  move wait {{}}
             move settle {{ if sum(dice) == 4 {{ win scoring 2 }} else {{ if sum(dice) == 3 {{ draw }} else {{ lose scoring 3 }} }} }}
             turn {{ {turn} }}"
        ));
        crate::common::json(&["solve", game.path()])
    };
    let forced = solved("roll then settle");
    assert_eq!((&forced["expected"], &forced["win_chance"]), (&(-1.0).into(), &0.25.into()));
    // Neither would ever throw, and the figure says that it is unsure.
    let endless = solved("wait or (roll then settle)");
    assert!(endless["expected"].as_f64().unwrap().abs() <= endless["precision"].as_f64().unwrap());
    assert!(endless["precision"].as_f64().unwrap() > 0.5);
}

#[test]
fn solving_stops_at_the_memory_limit() {
    for game in ["backgammon", "examples/connect-four.rules", "picaria-13"] {
        let (out, errors) = printed(&["solve", game, "--memory", "100KB", "--json"], 1);
        assert!(out.is_empty() && errors.contains("100 KB that --memory allows"), "{errors}");
    }
    printed(&["solve", "tic-tac-toe", "--memory", "1"], 0);
    for size in ["lots", "0", "nan", "5 parsecs", ""] {
        assert!(printed(&["solve", "tic-tac-toe", "--memory", size], 2).1.contains("500MB"));
    }
}

#[test]
fn a_position_with_no_move_and_no_ending_is_an_error() {
    let file = RuleFile::variant("tic-tac-toe", "drop full");
    let (_, errors) = printed(&["solve", file.path()], 1);
    assert!(errors.contains("no-move-and-no-ending") && errors.contains("turn:"), "{errors}");
}

#[test]
fn history_on_which_moves_depend_is_kept() {
    // Nobody may take the prize until four turns have gone by, so the first player takes it.
    let waiting = |declarations: &str, step: &str, due: &str| {
        RuleFile::new(&format!(
            "game \"Wait\" board grid 1 by 1 piece stone {declarations}
            move wait {{ {step} }}
            move take {{ when {due}  put stone on one empty }}
            win taken for mover when any mine"
        ))
    };
    let tally = "history var waited: 0..4  history var seen: 0..4";
    for file in [
        waiting("", "", "turns since (false) >= 4"),
        waiting("let age = turns since (take)", "", "age == 4"),
        waiting(tally, "set waited = least(waited + 1, 4)  set seen = waited", "seen > 3"),
    ] {
        let answer = json(&["solve", file.path()]);
        assert_eq!((&answer["winner"], &answer["plies"]), (&json!("white"), &json!(5)));
        assert_eq!(answer["set_aside"], json!([]));
        assert!(answer["positions"].as_u64().unwrap() < 20, "{answer}");
        assert_eq!(json(&["solve", file.path(), "--after", "wait, wait"])["plies"], 3);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_the_process_is_named() {
    for (flag, size, named) in [("-v", 307_200, "300 MB"), ("-d", 51_200, "50 MB")] {
        let script = format!(
            "ulimit {flag} {size}; exec \"$0\" solve examples/hex.rules --threads 1 --no-symmetry"
        );
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_merels")];
        let output = std::process::Command::new("sh").args(arguments).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap().replace('\n', " ");
        assert!(errors.contains(&format!("the {named} that `ulimit {flag}` allows")), "{errors}");
        assert_eq!(output.status.code(), Some(1));
    }
}
