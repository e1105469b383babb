//! Moves as people type them.

use merels::internals::Random;
use merels::{Game, Position};

use crate::common::{merels, shipped_files};

fn at(game: &str, position: &str) -> Position {
    let game = Game::built_in(game).unwrap();
    if position.is_empty() { game.start() } else { game.position(position) }.unwrap()
}

fn rolled(white: &str, black: &str, dice: &str) -> Position {
    at("backgammon", &format!("white: {white}; black: {black}; turn: white; dice: {dice}"))
}

fn after(position: &Position, text: &str) -> String {
    let mut position = position.clone();
    let found = position.find_move(text).unwrap_or_else(|error| panic!("{error}"));
    position.play(&found).unwrap();
    position.to_string()
}

#[track_caller]
fn all_mean(position: &Position, meant: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(after(position, text), after(position, meant), "`{text}`");
    }
}

#[track_caller]
fn all_refused(position: &Position, code: &str, texts: &[&str]) {
    for text in texts {
        let found = position.find_move(text).map(|found| found.to_string());
        assert_eq!(found.map_err(|error| error.code().to_owned()), Err(code.into()), "`{text}`");
    }
}

const OPENING: &str = "24*2 13*5 8*3 6*5";

#[test]
fn letter_case_and_separators_are_free() {
    let texts = ["C3-D4", "c3 d4", "c3d4", "c3:d4", "c3xd4", " c3 – d4 ", "c3-d4!?"];
    all_mean(&at("brazilian-draughts", ""), "c3-d4", &texts);
    all_mean(&at("international-draughts", ""), "32-28", &["32 28", "d4-e5", "32-E5"]);
    all_mean(&at("english-draughts", ""), "9-13", &["09-13"]);
}

#[test]
fn a_chain_may_leave_out_its_stops() {
    let position = at("brazilian-draughts", "white: a1; black: b2 d4 f6; turn: white");
    let texts = ["a1xg7", "a1:g7", "a1-g7", "a1xc3xg7", "a1 e5 g7", "a1xc3 c3xe5 e5xg7"];
    all_mean(&position, "a1xc3xe5xg7", &texts);
    all_refused(&position, "illegal-move", &["a1", "a1xc3", "a1xe5", "c3xg7", "a1xe5xc3xg7", "g7"]);
}

#[test]
fn two_captures_with_the_same_ends_are_never_guessed() {
    let position = at("international-draughts", "white: king@h10; black: f8 i7 d4 c3; turn: white");
    all_refused(&position, "ambiguous-move", &["h10xj8", "4x15", "4 15"]);
    let message = position.find_move("h10xj8").unwrap_err().to_string();
    let moves = position.moves().unwrap();
    let candidates = moves.iter().map(ToString::to_string).filter(|text| text.ends_with("x15"));
    assert_eq!(candidates.filter(|text| message.contains(text)).count(), 2, "{message}");
}

#[test]
fn a_mill_needs_its_victim() {
    let position = at("nine-mens-morris", "white: a1 d1 g4 b6; black: b2 d2 a7 g7; turn: white");
    all_mean(&position, "g4-g1xg7", &["g4 g1 g7", "G4-G1 xG7", "g4g1g7", "g4-g1 g7"]);
    all_refused(&position, "illegal-move", &["g4-g1", "g4xg7", "g1xg7", "xg7 g4-g1"]);
    assert!(position.find_move("g4-g1").unwrap_err().to_string().contains("g4-g1xa7"));
}

#[test]
fn the_steps_of_a_roll_come_in_any_order_merged_or_counted() {
    all_mean(&rolled(OPENING, OPENING, "3 1"), "8/5 6/5", &["6/5 8/5", "8 5 6 5", "6-5, 8-5"]);
    let texts = ["24/13", "24/18/13", "18/13 24/18", "24 13"];
    all_mean(&rolled(OPENING, OPENING, "6 5"), "24/18 18/13", &texts);
    let doubles = rolled(OPENING, OPENING, "4 4");
    all_mean(&doubles, "13/9 13/9 9/5 9/5", &["13/5(2)", "9/5(2) 13/9 (2)", "13 5(2)"]);
    all_mean(&doubles, "24/20 20/16 13/9 9/5", &["13/5 24/16", "13/9 24/16 9/5"]);
    // As one journey from 24 to 8, the first of these would use all four dice.
    all_refused(&doubles, "illegal-move", &["24/20 12/8", "13/5", "13/9(5)", "13/9(0)"]);
}

#[test]
fn reserves_go_by_name_or_number() {
    let entering = rolled("bar*2 13*13", "6*15", "2 2");
    all_mean(&entering, "bar/23(2) 23/21(2)", &["BAR/21(2)", "25/21 25/21", "23/21(2) 25/23(2)"]);
    let bearing_off = rolled("6 1*2 off*12", "6*15", "6 1");
    all_mean(&bearing_off, "6/5 5/off", &["6/off", "6/0", "5/0 6/5"]);
    all_mean(&bearing_off, "6/off 1/off", &["1/0 6/0"]);
}

#[test]
fn a_merged_step_hits_on_the_way_only_if_it_must_or_says_so() {
    let blot_on_18 = rolled("24 6*14", "7 13*14", "6 5");
    all_mean(&blot_on_18, "24/19 19/13", &["24/13"]);
    all_mean(&blot_on_18, "24/18* 18/13", &["24/18/13", "24/18*/13", "24/13*", "18/13 24/18"]);
    assert_ne!(after(&blot_on_18, "24/13"), after(&blot_on_18, "24/13*"));
    all_mean(&rolled("24 6*14", "7 6*14", "6 5"), "24/18* 18/13", &["24/13"]);
    all_refused(&rolled("24 6*14", "7 6 13*13", "6 5"), "ambiguous-move", &["24/13"]);
}

#[test]
fn a_number_picks_from_the_list() {
    let position = at("tic-tac-toe", "");
    all_mean(&position, "a3", &["#3", "# 3"]);
    all_refused(&position, "illegal-move", &["#0", "#10", "#", "#99999999999999999999999"]);
}

#[test]
fn dice_may_be_run_together() {
    let position = at("backgammon", &format!("white: {OPENING}; black: {OPENING}; turn: white"));
    all_mean(&position, "roll 6 4", &["ROLL 4 6", "roll 64", "roll 6-4"]);
    all_refused(&position, "bad-roll", &["roll 7 1", "roll 6", "roll 1 2 3"]);
}

#[test]
fn a_site_may_have_an_x_in_its_name() {
    let rules = r#"game "Wide" board grid 25 by 2 piece man { white: on w1, black: on x1 }
        capture jump { from mine over adjacent and enemy to next(onward) remove over }
        move step { from mine to adjacent and empty }
        win all when no enemy"#;
    let position = Game::from_text("wide", rules).unwrap().start().unwrap();
    all_mean(&position, "w1-x2", &["w1x2", "W1 X2", "w1xx2"]);
    all_mean(&position, "w1xy1", &["w1y1", "w1xx1xy1"]);
}

#[test]
fn a_graph_of_very_many_routes_is_not_enumerated() {
    let rules = r#"game "Many" board grid 3 by 4 piece stone
        move place { put stone on one empty }
        turn { repeat place }
        draw full when no empty"#;
    let position = Game::from_text("many", rules).unwrap().start().unwrap();
    // One of 479,001,600 orders.
    all_mean(&position, "#1", &["c4 a1 b3 c1 a4 b2 c3 a2 b1 c2 b4 a3"]);
    all_refused(&position, "illegal-move", &["c4 a1 b3 c1 a4 b2 c3 a2 b1 c2 b4 c4"]);
}

#[test]
fn nonsense_is_refused() {
    let (long, counted) = ("a1".repeat(50_000), "8/5(900)".repeat(900));
    let texts = ["", "x", "(2)", "8/5(99999999999999999999)", "é\u{1b}[2J", "8/5 6/5 $", "roll"];
    let position = rolled(OPENING, OPENING, "3 1");
    all_refused(&position, "illegal-move", &texts);
    all_refused(&position, "illegal-move", &[&long, &counted]);
    assert!(!position.find_move(texts[4]).unwrap_err().to_string().contains('\u{1b}'));
}

#[test]
fn every_move_of_every_game_is_read_in_another_hand() {
    for (name, text) in shipped_files() {
        let mut position = Game::from_text(&name, &text).unwrap().start().unwrap();
        let mut random = Random::new(1, 0);
        for _ in 0..60 {
            let mut moves = position.moves().unwrap();
            if moves.is_empty() {
                break;
            }
            let mut chosen = moves.swap_remove(random.below(moves.len()));
            if chosen.is_roll() {
                let mut rolls = position.rolls(&chosen).unwrap();
                chosen = rolls.swap_remove(random.below(rolls.len())).0;
            }
            let typed =
                chosen.to_string().to_uppercase().replace(['-', '/'], " - ").replace('*', "");
            let meant = after(&position, &typed);
            position.play(&chosen).unwrap();
            assert_eq!(meant, position.to_string(), "`{typed}` in {name}");
        }
    }
}

#[test]
fn an_error_points_at_the_word_in_the_list_of_moves() {
    let refusal = |game: &str, moves: &str| {
        let output = merels(&["moves", game, "--after", moves]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let unknown = refusal("brazilian-draughts", "c3-d4, f6-e5, d4xz9");
    assert!(unknown.contains(":1:18") && unknown.contains("`z9`"), "{unknown}");
    let misspelt = refusal("backgammon", "roll 3 1, 8/5 6/5, duoble");
    assert!(misspelt.contains("Did you mean `double`?"), "{misspelt}");
}

#[test]
fn accents_are_free_unless_they_tell_names_apart() {
    let rules = r#"game "Accents" piece stone { white: on k1 }
        board { site k1 at 0, 0  site pūtahi at 1, 0  site pé at 0, 1  site pè at 1, 1  site tai at 2, 0 }
        move leap { from mine  to empty }  lose stuck for next when blocked"#;
    let position = Game::from_text("game", rules).unwrap().start().unwrap();
    all_mean(&position, "k1-pūtahi", &["k1-putahi", "K1 PUTAHI", "k1putahi", "k1-pútahi"]);
    all_mean(&position, "k1-tai", &["k1-tāi"]);
    all_mean(&position, "k1-pé", &["k1 pe\u{301}"]);
    all_refused(&position, "illegal-move", &["k1-pe"]);
}
