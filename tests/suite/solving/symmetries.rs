//! A symmetry is folded only if the rules keep it, whatever the board looks like.

use super::RuleFile;
use crate::common::json;

/// Folding must change no move's value.
fn symmetries(game: &str, position: &str) -> u64 {
    let solve = |more: &[&str]| json(&[&["solve", game, "--position", position], more].concat());
    let (folded, whole) = (solve(&[]), solve(&["--no-symmetry"]));
    assert_eq!(folded["moves"], whole["moves"]);
    folded["symmetries"].as_u64().unwrap()
}

#[test]
fn tic_tac_toe_has_765_essentially_different_positions() {
    assert_eq!(json(&["solve", "tic-tac-toe"])["positions"], 765);
}

/// The square has eight symmetries, and swapping the players doubles them.
#[test]
fn rules_that_tell_sites_or_players_apart_lose_symmetries() {
    let placing =
        |sites: &str| format!("replace move place {{ put mark on one (({sites}) else empty) }}");
    let cases = [
        (placing("empty except b2"), 16),
        (placing("empty except a1"), 4),
        (placing("empty except a1 except c3"), 8),
        (placing("empty except [a1, b1]"), 2),
        (placing("empty and rank(1)"), 4),
        (placing("empty and (rank(1) or rank(3))"), 8),
        (placing("empty where rank(it) > file(it)"), 2),
        (placing("empty except next(north, empty)"), 4),
        (placing("empty and next(forward, mine)"), 4),
        (placing("empty and (next(east, enemy) or next(west, enemy))"), 8),
        (placing("empty and next(opposite(directions where next(it, b2) in mine), b2)"), 16),
        (placing("if me == x then empty except b2 else empty"), 8),
        ("lose middle for x when any (mine on b2)".into(), 8),
        ("replace win three when any row(3, x's mine)".into(), 8),
        ("turn var banned: sites = a1\n".to_owned() + &placing("empty except banned"), 4),
        ("history var banned: sites = a1\n".to_owned() + &placing("empty except banned"), 4),
        ("var last_one: site\nreplace move place { put mark on one empty  for s in mine { set last_one = s } }\nlose late when last_one == b2".into(), 2),
    ];
    for (changes, expected) in cases {
        let file = RuleFile::variant("tic-tac-toe", &changes);
        assert_eq!(symmetries(file.path(), "x: a2; o: c3; turn: x"), expected, "{changes}");
    }
}

#[test]
fn a_morris_board_can_be_turned_inside_out() {
    let over_soon =
        RuleFile::variant("nine-mens-morris", "win early when count(mine) >= 2 before two_left");
    assert_eq!(symmetries(over_soon.path(), "white: a1 hand*8; black: d2 hand*8; turn: white"), 32);
}

#[test]
fn draughts_keeps_only_the_half_turn_that_swaps_the_players() {
    assert_eq!(symmetries("english-draughts", "white: 21; black: 4; turn: white"), 2);
}

#[test]
fn a_board_with_countless_symmetries_folds_some() {
    let sites: String = (0..12).map(|index| format!("site s{index} at {index}, 0\n")).collect();
    let file = RuleFile::new(&format!(
        "game \"Scatter\" board {{ {sites} }} piece stone
         move place {{ put stone on one empty }}  win two when count(mine) == 2"
    ));
    assert!((2..=512).contains(&symmetries(file.path(), "turn: white")));
}
