//! The computer player, through `merels best`. Budgets are in nodes, so nothing here is timed.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use merels::{Game, Position};
use serde_json::Value;

use crate::common::{RuleFile, json, merels};

/// One `merels best --position -`, asked a line at a time.
struct Computer(Child, BufReader<ChildStdout>);

impl Computer {
    fn start(arguments: &[&str]) -> Computer {
        let mut command = merels(&["best", "--position", "-", "--json", "--seed", "1"]);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Computer(child, output)
    }

    fn answer(&mut self, position: &str) -> Value {
        writeln!(self.0.stdin.as_ref().unwrap(), "{position}").unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn ask(&mut self, position: &str) -> String {
        let answer = self.answer(position);
        answer["move"].as_str().unwrap_or_else(|| panic!("{position}: {answer}")).to_owned()
    }

    fn play(&mut self, position: &Position) -> Position {
        let mut next = position.clone();
        next.play(&position.find_move(&self.ask(&position.to_string())).unwrap()).unwrap();
        next
    }
}

impl Drop for Computer {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        self.0.wait().unwrap();
    }
}

fn best(arguments: &[&str]) -> String {
    json(&[&["best", "--seed", "1"], arguments].concat())["move"].as_str().unwrap().to_owned()
}

/// An opening that makes any game too large to solve from its start, so that it must be searched.
const TOO_LARGE: &str = "
    var noise: 0..999999
    move stir { pick n in 0..99  set noise = 100 * noise + n }
    start { stir then opponent: stir then stir }";

fn children(position: &Position) -> Vec<Position> {
    let play = |chosen| {
        let mut next = position.clone();
        next.play(&chosen).unwrap();
        next
    };
    position.moves().unwrap().into_iter().map(play).collect()
}

/// Plain minimax for `x`, which also collects every position.
fn minimax(position: &Position, known: &mut HashMap<String, i32>) -> i32 {
    if let Some(&value) = known.get(&position.to_string()) {
        return value;
    }
    let values: Vec<_> = children(position).iter().map(|next| minimax(next, known)).collect();
    let value = match position.outcome() {
        Some(outcome) => outcome.winner.map_or(0, |winner| if winner == "x" { 1 } else { -1 }),
        None if position.turn() == "x" => *values.iter().max().unwrap(),
        None => *values.iter().min().unwrap(),
    };
    known.insert(position.to_string(), value);
    value
}

/// Holds the computer to minimax in one of every `stride` positions of tic-tac-toe.
fn assert_perfect_at_tic_tac_toe(arguments: &[&str], stride: usize) {
    let (game, mut values) = (Game::built_in("tic-tac-toe").unwrap(), HashMap::new());
    minimax(&game.start().unwrap(), &mut values);
    assert_eq!(values.len(), 5478);
    let mut texts: Vec<_> = values.keys().collect();
    texts.sort();
    let mut computer = Computer::start(arguments);
    for text in texts.into_iter().step_by(stride) {
        let position = game.position(text).unwrap();
        if position.outcome().is_none() {
            assert_eq!(values[&computer.play(&position).to_string()], values[text], "{text}");
        }
    }
}

#[test]
fn a_small_game_is_played_perfectly_on_any_budget() {
    assert_perfect_at_tic_tac_toe(&["tic-tac-toe", "--nodes", "1"], 3);
}

#[test]
fn search_agrees_with_minimax_with_no_evaluation_or_a_misleading_one() {
    for guide in ["", "evaluate count(mine on [a2, b1])"] {
        let file = RuleFile::new(&format!(
            "game \"T\" extends \"tic-tac-toe\" turn {{ place }} {TOO_LARGE} {guide}"
        ));
        assert_perfect_at_tic_tac_toe(&[file.path(), "--nodes", "100000"], 11);
    }
}

#[test]
fn a_won_game_is_won_as_fast_as_it_can_be_against_every_defence() {
    fn longest(position: &Position, computer: &mut Computer, plies: u32) -> u32 {
        assert!(plies < 12, "{position}");
        match position.outcome() {
            Some(outcome) => assert_eq!(outcome.winner.as_deref(), Some("white")),
            None if position.turn() == "white" => {
                return longest(&computer.play(position), computer, plies + 1);
            }
            None => {}
        }
        let replies = children(position);
        replies.iter().map(|next| longest(next, computer, plies + 1)).max().unwrap_or(plies)
    }
    for (name, plies) in [("tres-en-raya", 9), ("achi", 11), ("tahir-five", 7)] {
        let start = Game::built_in(name).unwrap().start().unwrap();
        assert_eq!(longest(&start, &mut Computer::start(&[name, "--nodes", "1"]), 0), plies);
    }
}

#[test]
fn threats_are_made_and_met_without_an_evaluation() {
    let file = RuleFile::new(
        "game \"Four\" board grid 7 by 7 piece stone
        move place { put stone on one empty }
        win four when any row(4, mine)  draw full when no empty",
    );
    let mut computer = Computer::start(&[file.path(), "--nodes", "30000"]);
    assert_eq!(computer.ask("white: a1 b1 c1; black: g7 e6; turn: black"), "d1");
    let open_three = computer.ask("white: c4 d4; black: a1 g7; turn: white");
    assert!(["b4", "e4"].contains(&open_three.as_str()), "{open_three}");
}

#[test]
fn an_open_three_is_met_on_a_large_board() {
    let mut computer = Computer::start(&["examples/gomoku.rules", "--nodes", "150000"]);
    assert!(["f8", "j8"].contains(&&*computer.ask("black: g8 h8 i8; white: h9 g6; turn: white")));
    assert!(
        ["e5", "h8", "j10"].contains(&&*computer.ask("black: f6 g7 i9; white: h7 f8; turn: white"))
    );
}

#[test]
fn a_capture_is_followed_past_the_end_of_the_search() {
    // The pawn on d5 is guarded, which one turn of search alone would not see.
    let position = "white: king@e1 queen@d1; black: king@e8 pawn@d5 pawn@e6; turn: white";
    let chosen = best(&["examples/chess.rules", "--position", position, "--nodes", "40"]);
    assert!(!chosen.contains("d5"), "{chosen}");
}

#[test]
fn rapid_estimates_find_the_one_cell_that_matters() {
    // Each chain lacks only f6 to cross the board, bar a link at each end that cannot be cut.
    let game = ["examples/hex.rules", "--nodes", "400", "--after"];
    let moves = "f2, b6, f3, c6, f4, d6, f5, e6, f7, g6, f8, h6, f9, i6, f10, j6";
    assert_eq!(best(&[&game[..], &[moves]].concat()), "f6");
}

#[test]
fn against_the_clock_every_thread_leads_to_a_forced_win() {
    let position = "white: a1 d1 b4 g7; black: c5 d5 d7; turn: white";
    let chosen =
        best(&["nine-mens-morris", "--position", position, "--time", "60s", "--threads", "3"]);

    // Only g7-g4 brings a third piece to g1 in two moves.
    assert_eq!(chosen, "g7-g4");
}

#[test]
fn a_man_is_given_up_to_take_two() {
    // Black must jump, and then 27x18x11 or 26x17x10 takes two.
    let position = "white: 23 26 27 30 31 32; black: 14 15 1 4 2 12; turn: white";
    assert_eq!(best(&["english-draughts", "--position", position, "--nodes", "3000"]), "23-18");
}

#[test]
fn an_extra_turn_is_searched_as_the_same_player_s() {
    // f1 and then e1 and then f1 again each end in the store, and win. Starting with e1 draws.
    let position = "neutral: e1*2 f1 a2 white_store*22 black_store*22; turn: white";
    assert_eq!(best(&["examples/kalah.rules", "--position", position, "--nodes", "20000"]), "f1");
}

#[test]
fn a_decision_out_of_turn_is_made_for_the_one_who_decides() {
    for guide in ["", "evaluate count(mine)"] {
        let file = RuleFile::new(&format!(
            "game \"Divide\" board grid 3 by 1 piece stone {TOO_LARGE} {guide}
             move ask {{ put stone on one a1 }}
             move settle {{ win scoring 2 }}
             move yield_all {{ lose scoring 9 }}
             move yield_some {{ lose scoring 1 }}
             turn {{ settle or (ask then opponent: (yield_all or yield_some)) }}"
        ));
        assert_eq!(best(&[file.path(), "--position", "turn: white", "--nodes", "500"]), "settle");
        let asked = [file.path(), "--position", "turn: white", "--after", "a1", "--nodes", "500"];
        assert_eq!(best(&asked), "yield_some");
    }
}

#[test]
fn a_gamble_is_taken_only_if_it_pays_on_average() {
    // One throw in three wins the prize, and the others lose 1. The sure thing is worth 1.
    for extra in [String::new(), TOO_LARGE.to_owned(), format!("{TOO_LARGE} evaluate 0")] {
        let file = RuleFile::new(&format!(
            "game \"Bet\" board grid 1 by 1 piece stone dice 1 of 1..6 option prize = 1 {extra}
             move sure {{ win }}
             move settle {{ if sum(dice) > 4 {{ win scoring prize }} else {{ lose }} }}
             turn {{ sure or (roll then settle) }}"
        ));
        for (prize, expected) in [("prize=4", "sure"), ("prize=6", "roll")] {
            let game = [file.path(), "--set", prize, "--position", "turn: white", "--nodes", "500"];
            assert_eq!(best(&game), expected, "{extra}");
        }
    }
}

#[test]
fn the_side_that_is_behind_repeats_and_the_side_that_is_ahead_does_not() {
    let game = ["english-draughts", "--nodes", "5000", "--position"];
    let behind = "white: king@32; black: king@1 king@2 king@3; turn: black";
    let shuffle = "1-5, 32-28, 5-1, 28-32, 1-5, 32-28, 5-1";
    assert_eq!(best(&[&game[..], &[behind, "--after", shuffle]].concat()), "28-32");

    let ahead = "white: king@32; black: king@5 king@2 king@3; turn: white";
    let shuffle = "32-28, 5-1, 28-32, 1-5, 32-28, 5-1, 28-32";
    for seed in ["1", "2", "3", "4", "5", "6"] {
        let arguments = [&["best"], &game[..], &[ahead, "--after", shuffle, "--seed", seed]];
        assert_ne!(json(&arguments.concat())["move"], "1-5");
    }
}

/// Each row is a position, moves to play first, and the right decision.
fn assert_decisions(settings: &[&str], rows: &[(&str, &str, &str)]) {
    for (position, after, expected) in rows {
        let arguments = ["backgammon", "--nodes", "6000", "--position", position, "--after", after];
        assert_eq!(best(&[&arguments, settings].concat()), *expected, "{position}, {after}");
    }
}

#[test]
fn the_last_roll_is_doubled_above_a_half_and_taken_above_a_quarter() {
    // Black is off next turn. White gets off with 17, 19, 26 and 29 throws of the 36.
    let last_roll = |men| format!("white: {men} off*13; black: 1 off*14; turn: white");
    let [poor, fair, good, great] = ["4 3", "5 2", "2*2", "4 1"].map(last_roll);
    assert_decisions(
        &[],
        &[
            (&poor, "", "roll"),
            (&fair, "", "double"),
            (&good, "double", "take"),
            (&great, "double", "drop"),
        ],
    );
}

const EVEN: &str = "white: 24*2 13*5 8*3 6*5; black: 24*2 13*5 8*3 6*5; turn: white";
/// A race of 70 pips against 100, far past the lead of an eighth at which a double is dropped.
const WON_RACE: &str = "white: 6*5 5*5 4*2 3*2 1; black: 9*2 8*3 7*2 6*4 5*4; turn: white";

#[test]
fn a_long_game_is_doubled_only_with_a_large_lead() {
    assert_decisions(
        &[],
        &[
            (EVEN, "", "roll"),
            (EVEN, "double", "take"),
            (WON_RACE, "", "double"),
            (WON_RACE, "double", "drop"),
        ],
    );
}

#[test]
fn a_sure_gammon_is_too_good_to_double() {
    let position = "white: 2*3 1*3 off*9; black: 18*5 17*5 16*5; turn: white";
    assert_decisions(&[], &[(position, "", "roll")]);
}

#[test]
fn in_a_match_it_plays_for_the_match() {
    let scores = |position, white, black| {
        format!("{position}; white.score: {white}; black.score: {black}; crawford_played: true")
    };
    assert_decisions(
        &["--set", "match=5"],
        &[
            // Any loss loses the match, so the stake may as well be higher.
            (&scores(EVEN, 3, 4), "", "double"),
            // To drop is to lose the match.
            (&scores(WON_RACE, 4, 0), "double", "take"),
            // One point is enough.
            (&scores(WON_RACE, 4, 0), "", "roll"),
        ],
    );
}

#[test]
fn the_book_openings_that_make_a_point_are_found() {
    for (roll, book) in [("3 1", "8/5 6/5"), ("4 2", "8/4 6/4"), ("6 1", "13/7 8/7")] {
        assert_decisions(&[], &[(EVEN, &format!("roll {roll}"), book)]);
    }
}

#[test]
fn nodes_and_a_seed_fix_the_move_whatever_was_asked_before() {
    for game in ["nine-mens-morris", "examples/hex.rules"] {
        let start = json(&["moves", game]);
        let positions = start["moves"].as_array().unwrap()[..4].iter();
        let positions: Vec<_> = positions.map(|next| next["position"].as_str().unwrap()).collect();
        let mut computer = Computer::start(&[game, "--nodes", "300"]);
        let forwards: Vec<_> = positions.iter().map(|position| computer.ask(position)).collect();
        let mut computer = Computer::start(&[game, "--nodes", "300"]);
        for (position, first) in positions.iter().zip(forwards).rev() {
            assert_eq!(computer.ask(position), first);
        }
    }
}

#[test]
fn an_easy_player_errs_but_takes_a_win() {
    let answers = |level, after| -> Vec<_> {
        let ask = |seed: u32| {
            let seed = seed.to_string();
            let game = ["best", "tic-tac-toe", "--nodes", "1000", "--after", after];
            json(&[&game[..], &["--level", level, "--seed", &seed]].concat())
        };
        (0..12).map(|seed| ask(seed)["move"].clone()).collect()
    };
    assert!(answers("hard", "a1").iter().all(|chosen| chosen == "b2"));
    assert!(answers("easy", "a1").iter().any(|chosen| chosen != "b2"));
    assert!(answers("easy", "a1, a2, b1, b2").iter().all(|chosen| chosen == "c1"));
}

#[test]
fn an_easy_player_errs_with_moves_that_look_good() {
    // There are sixteen ways to play it, so chance would make the point two or three times in forty.
    let answers = Vec::from_iter((0..40).map(|seed| {
        let asked = [
            "best",
            "backgammon",
            "--after",
            "roll 3 1",
            "--level",
            "easy",
            "--seed",
            &seed.to_string(),
        ];
        json(&asked)["move"].clone()
    }));
    let right = answers.iter().filter(|it| **it == "8/5 6/5").count();
    assert!((6..36).contains(&right), "{right}");
}

#[test]
fn every_line_of_input_gets_a_line() {
    let mut computer = Computer::start(&["tic-tac-toe", "--nodes", "1"]);
    assert!(computer.answer("x: z9")["error"].as_str().unwrap().contains("z9"));
    assert_eq!(computer.answer("x: a1 b1 c1; o: a2 b2; turn: o")["move"], Value::Null);
    let answer = computer.answer("x: a1 b1; o: a2 b2; turn: x");
    assert_eq!(answer["position"], "x: a1 b1 c1; o: a2 b2; turn: o");
    let roll = json(&["best", "backgammon"]);
    assert_eq!(roll, serde_json::json!({"move": "roll", "position": null}));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let broken = RuleFile::new("game \"B\" extends \"damas\" replace evaluate 1 / count(my king)");
    let cases: [(&[&str], i32, &str); 7] = [
        (&["tic-tac-toe", "--after", "a1, a2, b1, b2, c1"], 1, "The game is over"),
        (&[broken.path(), "--nodes", "100"], 1, "divides by zero"),
        (&["damas", "--time", "200"], 2, "as in 200ms"),
        (&["damas", "--time", "0ms"], 2, "more than nothing"),
        (&["damas", "--time", "1e30s"], 2, "at most a day"),
        (&["damas", "--nodes", "0"], 2, "--nodes"),
        (&["damas", "--time", "1s", "--nodes", "5"], 2, "cannot be used with"),
    ];
    for (arguments, status, cause) in cases {
        let output = merels(&["best"]).args(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{message}");
    }
}

#[test]
fn it_takes_a_win_of_any_size() {
    let game = RuleFile::new(
        r#"game "Jackpot" board grid 8 by 8 piece stone
        move place { put stone on one empty }
        win corner scoring 1000000000 when h8 in mine"#,
    );
    assert_eq!(best(&[game.path(), "--nodes", "20000"]), "h8");
}

#[test]
fn the_size_of_the_scores_does_not_change_the_move() {
    let chosen = ["1000", "100000000"].map(|unit| {
        let game = RuleFile::new(&format!(
            "game \"Big\" board grid 5 by 4 piece mark move place {{ put mark on one empty }}
             evaluate count(mine on file(3))
             win four scoring {unit} * (1 + count(empty) mod 3) when any row(4, mine)
             lose full scoring {unit} when no empty"
        ));
        best(&[
            game.path(),
            "--nodes",
            "300000",
            "--after",
            "c4, b2, e2, e4, c2, a1, e1, a2, d4, b3, c3",
        ])
    });
    // By plain minimax it loses two units, and c1 loses three.
    assert_eq!(chosen, ["b4", "b4"]);
}

#[test]
fn the_leader_of_a_match_draws_a_lost_game() {
    let game = RuleFile::new(
        r#"game "Truce" board grid 6 by 6 piece mark play to 3
        move place { put mark on one empty }  move agree { draw "agreed" }  turn { place or agree }
        win three when any row(3, mine)  draw full when no empty"#,
    );
    let position = "white: a6; black: c3 d3; turn: white; white.score: 2; black.score: 1";
    assert_eq!(best(&[game.path(), "--position", position, "--nodes", "50000"]), "agree");
}
