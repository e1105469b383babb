//! Whole playthroughs and the output of commands, through the real binary.

use std::fs;

use insta::assert_snapshot;
use tempfile::TempDir;

use crate::common::merels;

/// A command as a terminal would show it, with its input, both outputs and exit status.
fn session(arguments: &[&str], input: &str) -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, input).unwrap();
    let mut command = merels(arguments);
    // The locale decides between plain and Unicode pictures.
    command.env("LC_ALL", "C").stdin(fs::File::open(path).unwrap());
    let output = command.output().unwrap();
    let parts = [
        ("input", input.into()),
        ("output", String::from_utf8_lossy(&output.stdout)),
        ("errors", String::from_utf8_lossy(&output.stderr)),
    ];
    let parts = parts.iter().filter(|(_, text)| !text.is_empty());
    let parts: String = parts.map(|(name, text)| format!("--- {name}\n{text}")).collect();
    format!("$ merels {}\n{parts}--- exit {}\n", arguments.join(" "), output.status.code().unwrap())
}

/// For commands whose arguments have no spaces in them.
fn sessions(commands: &[&str]) -> String {
    let run = |command: &&str| session(&command.split(' ').collect::<Vec<_>>(), "");
    commands.iter().map(run).collect::<Vec<_>>().join("\n")
}

#[test]
fn two_people_play_with_a_refused_move() {
    let arguments = ["play", "tic-tac-toe", "--players", "human,human"];
    assert_snapshot!(session(&arguments, "b2\nb2\na2\na1\nc3\nc1\nb1\na3\n"));
}

#[test]
fn a_game_of_each_family_is_played_to_its_end() {
    for (game, start, moves) in [
        ("shisima", "light: n nw s; dark: e se sw; turn: light", "nw-lake\n"),
        ("nine-mens-morris", "white: a1 d1 g4; black: a7 b6 f6; turn: white", "g4-g1xa7\n"),
        ("brazilian-draughts", "white: c3 a1; black: d4 f6; turn: white", "a1-b2\nc3xe5xg7\n"),
        ("backgammon", "white: 6 2 off*13; black: 6*15; turn: white; dice: 6 2", "6/off 2/off\n"),
    ] {
        let arguments = ["play", game, "--players", "human,human", "--position", start];
        assert_snapshot!(format!("piped_{game}"), session(&arguments, moves));
    }
}

#[test]
fn a_seed_gives_one_whole_game() {
    for game in [
        "tic-tac-toe",
        "shisima",
        "nine-mens-morris",
        "brazilian-draughts",
        "damas",
        "backgammon --set cube=false",
    ] {
        let command = format!("play {game} --players random,random --no-board --seed 1");
        let name = game.split(' ').next().unwrap();
        assert_snapshot!(format!("seeded_{name}"), sessions(&[&command]));
    }
}

#[test]
fn moves_and_counts_are_listed() {
    assert_snapshot!(sessions(&[
        "moves english-draughts",
        "moves shisima --json",
        "moves tic-tac-toe --after a1,a2,b2,a3,c3 --json",
        "moves backgammon --json",
        "perft tic-tac-toe 3 --json",
        "perft shisima 2 --divide",
    ]));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    assert_snapshot!(sessions(&[
        "moves chekers",
        "moves damas --set captures=forcd",
        "describe no-such-file.rules",
    ]));
}

#[test]
fn rule_sheets_are_made_from_the_files() {
    assert_snapshot!("sheet_as_text", sessions(&["describe damas"]));
    assert_snapshot!("sheet_as_markdown", sessions(&["describe tablas-reales --markdown"]));
}
