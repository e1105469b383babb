//! Rules that would run for ever, or have no end of moves, get a refusal that names the clause.

use crate::common::merels;

const HEADING: &str =
    r#"game "Runaway" board grid 8 by 8 piece stone draw full when no empty var n: 0..3"#;

/// Each command that plays must fail with this code, naming the clause `runaway`.
fn assert_refused(rules: &str, code: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("runaway.rules");
    std::fs::write(&path, format!("{HEADING}\n{rules}")).unwrap();
    let path = path.to_str().unwrap();
    for command in [&["perft", path, "6"][..], &["simulate", path, "--games", "1"]] {
        let output = merels(command).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(code) && message.contains("in `runaway`"), "{message}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn ten_picks_over_the_board() {
    let picks: String = (0..10).map(|index| format!("pick site{index} in board ")).collect();
    assert_refused(&format!("move runaway {{ {picks} }}"), "too-many-moves");
}

#[test]
fn a_repeat_that_never_stops() {
    assert_refused("move runaway {} turn { repeat runaway }", "too-much-work");
}

#[test]
fn a_loop_of_a_thousand_million() {
    assert_refused("move runaway { for i in 1..1000000000 { put stone on a1 } }", "too-much-work");
}

#[test]
fn a_variable_that_leaves_its_range() {
    assert_refused("move runaway { add 1 to n }", "variable-out-of-range");
}

#[test]
fn a_division_by_zero() {
    assert_refused("move runaway { when 1 / n == 0 }", "bad-arithmetic");
}

#[test]
fn endless_turns_are_unfinished_and_not_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for turn in ["turn { again }", "dice 2 of 1..6 turn { roll then again }"] {
        let path = folder.path().join("endless.rules");
        std::fs::write(&path, format!("{HEADING}\n{turn}")).unwrap();
        let command = ["simulate", path.to_str().unwrap(), "--games", "3", "--max-moves", "50"];
        let totals = crate::common::json(&command);
        assert_eq!([&totals["unfinished"], &totals["draws"], &totals["moves"]], [3, 0, 150]);
    }
}
