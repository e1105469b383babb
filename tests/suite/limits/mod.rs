//! Past a limit, and where rules run away, the answer is a refusal that names the cause.

#[cfg(target_os = "linux")]
mod cases;

use crate::common::{json, merels};

const HEADING: &str =
    r#"game "Runaway" board grid 8 by 8 piece stone draw full when no empty var n: 0..3"#;

#[cfg(target_os = "linux")]
#[test]
fn bad_input_is_refused_within_the_memory_cap() {
    // This only turns a hang into a failure. `benches/limits.rs` holds the time to its target.
    const SECONDS: u64 = 120;
    for case in cases::CASES {
        let folder = case.folder();
        for command in case.commands {
            let output = cases::run_capped(folder.path(), command, SECONDS);
            assert!(case.is_refused(&output), "`{command}` on {}: {output:?}", case.name);
        }
    }
}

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
        let totals = json(&command);
        assert_eq!([&totals["unfinished"], &totals["draws"], &totals["moves"]], [3, 0, 150]);
    }
}
