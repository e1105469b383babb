//! Mistakes in what a command is given: games, settings and positions.

use super::Folder;

#[track_caller]
fn assert_says(arguments: &[&str], expected: &str) {
    let folder =
        Folder::with("mine.rules", "game \"Mine\" extends \"bsae.rules\"").and("base.rules", "");
    let said = folder.refusal(&[&["moves"], arguments].concat());
    assert!(said.contains(expected), "{said}");
}

#[test]
fn a_misspelt_game_file_or_parent_gets_a_suggestion() {
    assert_says(&["bakgammon"], "Did you mean `backgammon`?");
    assert_says(&["draughts"], "`brazilian-draughts`");
    assert_says(&["mine"], "Did you mean `mine.rules`?");
    assert_says(&["backgammon.rules"], "Did you mean `backgammon`?");
    assert_says(&["mine.rules"], "Did you mean `base.rules`?");
}

#[test]
fn a_bad_setting_is_told_what_the_game_allows() {
    let morris = |setting| ["nine-mens-morris", "--set", setting];
    assert_says(&morris("flyng=true"), "Did you mean `flying`?");
    assert_says(&morris("size=3"), "`pieces`, `flying` and `quiet_limit`");
    assert_says(&morris("flying=ture"), "Did you mean `true`?");
    assert_says(&morris("pieces=99"), "a number from 3 to 30");
    assert_says(&morris("pieces=99"), "the option is declared here");
    assert_says(&["tic-tac-toe", "--set", "size=4"], "This game has no options");
}

#[test]
fn a_bad_position_is_told_what_would_fit() {
    let tables = |position| ["backgammon", "--position", position];
    assert_says(&tables("whte: 6"), "Did you mean `white`?");
    assert_says(&tables("white: 6; turn: balck"), "Did you mean `black`?");
    assert_says(&tables("white: barr"), "Did you mean `bar`?");
    assert_says(&tables("white: 31"), "the sites 1 to 24");
    assert_says(&tables("white: 6 black: 6"), "after a `;`");
    assert_says(&tables("white: 6; cube_owner: whiet"), "Did you mean `white`?");
}

#[test]
fn a_position_may_be_typed_with_capitals_and_commas() {
    let game = merels::Game::built_in("tic-tac-toe").unwrap();
    let position = game.position(" X: A1, c3; O: b2; Turn: O; ").unwrap();
    assert_eq!(position.to_string(), "x: a1 c3; o: b2; turn: o");
}
