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
