//! Files with no mistake in them, which a checker could easily take to mean something else.

use merels::Game;

use super::{Folder, game_with};

/// The sites in `last.from` and `last.to` after the only move of a man from a1.
fn last_after(statements: &str) -> String {
    let text = format!(
        "game \"Last\" board grid 3 by 3 piece man {{ white: on a1, black: on c3 }}\n\
         var seen: sites  draw full when no empty  turn {{ go then note }}\n\
         move go {{ {statements} }}\n\
         effect note {{ set seen = last.from or last.to }}"
    );
    let mut position = Game::from_text("last", &text).unwrap().start().unwrap();
    position.play(&position.moves().unwrap()[0]).unwrap();
    position.to_string().split_once("seen: ").map_or("", |(_, sites)| sites).to_owned()
}

#[test]
fn last_is_set_whichever_branch_is_taken() {
    let ways = [
        "from mine  to b2",
        "from mine  to b2  if no enemy { over a3 }",
        "from mine  to b2  if no enemy { mark \"!\" } else if no mine { over a3 }",
        "from mine  if any enemy { to b2 } else { to b1 }",
        "from mine  if any enemy { if any mine { to b2 } }",
        "from mine  if no enemy { to b1 } else if any mine { to b2 }",
    ];
    for statements in ways {
        assert_eq!(last_after(statements), "a1 b2", "{statements}");
    }
    assert_eq!(last_after("from mine  if no enemy { to b2 } else { remove from }"), "a1");
}

#[test]
fn a_variant_may_set_an_option_above_the_line_that_replaces_it() {
    let base = game_with("option size = 3\nset size = 4").replace("3 by 3", "size by 1");
    for (lines, sites) in [("set size = 6", 6), ("", 5)] {
        let variant =
            format!("game \"V\" extends \"base.rules\"\n{lines}\nreplace option size = 5");
        let folder = Folder::with("base.rules", &base).and("variant.rules", variant);
        let output = folder.run(&["perft", "variant.rules", "1", "--json"]);
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["counts"][0], sites, "{lines}");
    }
}

fn moves_of(text: &str) -> Vec<String> {
    let game = Game::from_text("game", text).unwrap_or_else(|error| panic!("{error}"));
    game.start().unwrap().moves().unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn a_variants_new_name_does_not_change_what_its_parent_says() {
    let variant = |lines| format!("game \"V\" extends \"nine-mens-morris\"\n{lines}");
    for line in ["let empty = [d2, d6]", "option repetitions = 5", "let row = rank(1)"] {
        assert_eq!(moves_of(&variant(line)).len(), 24, "{line}");
    }
    let own = "let empty = [d2, d6]  replace move place { from hand  to empty }";
    assert_eq!(moves_of(&variant(own)), ["d2", "d6"]);
}

#[test]
fn an_if_with_no_else_means_the_same_under_a_name() {
    let game = |part: &str, turn: &str| {
        let heading = "game \"If\" board grid 1 by 1 piece stone draw full when no empty";
        let moves = "move place { put stone on one empty }  move wait {}";
        let turn = turn.replace('§', part);
        moves_of(&format!(
            "{heading} {moves} pattern named = if any mine then wait turn {{ {turn} }}"
        ))
    };
    for turn in ["§ or place", "§ else place", "§ then place", "(repeat §) else place"] {
        for part in ["(if any mine then wait)", "named"] {
            assert_eq!(game(part, turn), ["a1"], "{part} in {turn}");
        }
    }
}

#[test]
fn a_piece_that_a_branch_has_crowned_can_still_move() {
    let text = "game \"Crown\" board grid 2 by 1 piece man { white: on a1 } piece king
        move go { from my man  if no enemy { become king }  to empty }  draw full when no empty";
    assert_eq!(moves_of(text), ["a1-b1"]);
}

#[test]
fn the_usual_turn_can_be_replaced() {
    assert_eq!(moves_of("game \"V\" extends \"tic-tac-toe\" replace turn { pass }"), ["pass"]);
}

#[test]
fn the_dice_of_the_start_take_the_place_of_a_first_roll_only() {
    let after_start = |turn: &str| {
        let text = format!(
            "game \"Lead\" board grid 1 by 1 piece stone draw full when no empty dice 1 of 1..6
             move first {{}}  move second {{}}  start {{ roll }}  turn {{ {turn} }}"
        );
        let mut position = Game::from_text("lead", &text).unwrap().start().unwrap();
        position.play(&position.find_move("roll 5").unwrap()).unwrap();
        position.moves().unwrap().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(after_start("first then roll then second"), ["first"]);
    assert_eq!(after_start("roll then first then roll then second"), ["first"]);
    assert_eq!(after_start("maybe first then roll then second"), ["second"]);
}
