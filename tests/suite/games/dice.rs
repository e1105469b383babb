//! Dice, the doubling cube and matches.

use merels::{Game, Position};

use super::{after, game, legal, result};

const RACE: &str = "white: 6*15; black: 6*14 off; turn: white";

fn race(settings: &str, fields: &str) -> Position {
    game("backgammon", settings).position(&format!("{RACE}; {fields}")).unwrap()
}

/// Each way that the next roll can fall, and how often it does in `total` throws.
fn chances(position: &Position, total: f64) -> Vec<(Vec<u32>, u32)> {
    let throws = position.rolls(&position.find_move("roll").unwrap()).unwrap();
    let counted = throws.into_iter().map(|(throw, probability)| {
        let times = probability * total;
        assert!((times - times.round()).abs() < 1e-9, "{throw}");
        let faces = throw.to_string().split(' ').filter_map(|it| it.parse().ok()).collect();
        (faces, times.round() as u32)
    });
    counted.collect()
}

#[test]
fn a_double_is_half_as_likely_as_any_other_roll() {
    let rolls = chances(&race("", ""), 36.0);
    assert_eq!(rolls.len(), 21);
    assert!(rolls.iter().all(|(dice, times)| *times == if dice[0] == dice[1] { 1 } else { 2 }));
}

#[test]
fn four_two_sided_dice_follow_pascals_triangle() {
    let ur = Game::from_text("ur", include_str!("../../../examples/royal-game-of-ur.rules"));
    let rolls = chances(&ur.unwrap().start().unwrap(), 16.0);
    let mut totals: Vec<(u32, u32)> = rolls.iter().map(|(it, n)| (it.iter().sum(), *n)).collect();
    totals.sort();
    assert_eq!(totals, [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)]);
}

#[test]
fn the_opening_roll_is_never_a_tie_and_the_higher_die_plays_both() {
    let start = game("backgammon", "").start().unwrap();
    assert_eq!(legal(&start), ["roll"]);
    let rolls = chances(&start, 30.0);
    assert_eq!(rolls.len(), 30);
    for (dice, times) in rolls {
        let (white, black) = (dice[0], dice[1]);
        let begun = after(&start, &format!("roll {white} {black}"));
        assert!(white != black && times == 1);
        assert_eq!(begun.turn(), if white > black { "white" } else { "black" });
        let pair = format!("dice: {} {}", white.max(black), white.min(black));
        assert!(begun.to_string().ends_with(&pair), "{begun}");
    }
}

#[test]
fn in_tablas_reales_the_opening_roll_only_decides_who_starts() {
    let begun = after(&game("tablas-reales", "").start().unwrap(), "roll 2 5");
    assert_eq!(begun.turn(), "black");
    assert_eq!(legal(&begun), ["call", "double", "roll"]);
}

#[test]
fn only_the_taker_may_double_next() {
    let offered = after(&race("", ""), "double");
    assert_eq!((offered.turn(), legal(&offered)), ("black", vec!["drop".into(), "take".into()]));
    let taken = after(&offered, "take");
    assert_eq!((taken.turn(), legal(&taken)), ("white", vec!["roll".into()]));

    let blacks_turn = after(&taken, "roll 2 1, 6/4 6/5");
    assert_eq!(legal(&blacks_turn), ["double", "roll"]);
    assert_eq!(legal(&after(&blacks_turn, "roll 2 1, 6/4 6/5")), ["roll"]);
    let redoubled = after(&blacks_turn, "double, take, roll 2 1, 6/4 6/5");
    assert_eq!(result(&after(&redoubled, "double, drop")), "white drop 4");
}

#[test]
fn a_drop_loses_the_old_stake() {
    assert_eq!(result(&after(&race("", ""), "double, drop")), "white drop 1");
}

#[test]
fn the_cube_stops_at_its_limit_and_can_be_left_out() {
    let may_double = |settings, stake| {
        let position = race(settings, &format!("stake: {stake}; cube_owner: white"));
        legal(&position).contains(&"double".to_owned())
    };
    assert!(may_double("", 32) && !may_double("", 64));
    assert!(may_double("cube_limit=4", 2) && !may_double("cube_limit=4", 4));
    assert_eq!(legal(&race("cube=false", "")), ["roll"]);
}

#[test]
fn gammons_multiply_the_stake() {
    for (name, black, score) in [
        ("backgammon", "6*14 off", "single 2"),
        ("backgammon", "18 6*14", "gammon 4"),
        ("backgammon", "19 6*14", "backgammon 6"),
        ("backgammon", "bar 6*14", "backgammon 6"),
        ("backgammon", "bar 6*13 off", "single 2"),
        ("tablas-reales", "19 6*14", "gammon 4"),
        ("tablas-reales", "bar 6*14", "backgammon 6"),
    ] {
        let text = format!("white: 1 off*14; black: {black}; turn: white; dice: 2 1; stake: 2");
        let last = after(&game(name, "").position(&text).unwrap(), "1/off");
        assert_eq!(result(&last), format!("white {score}"), "{name}: {black}");
    }
}

/// The first moment of the next game of a match at which black could double.
fn next_game(finished: &Position) -> Position {
    after(&finished.next_game().unwrap().unwrap(), "roll 3 1, 8/5 6/5")
}

/// White leads a match to five by four points, having won a doubled gammon.
fn one_point_away(name: &str, settings: &str) -> Position {
    let text = "white: 1 off*14; black: 6*15; turn: white; dice: 2 1; stake: 2";
    after(&game(name, &format!("match=5 {settings}")).position(text).unwrap(), "1/off")
}

#[test]
fn nobody_doubles_in_the_crawford_game_and_only_in_that() {
    let crawford = next_game(&one_point_away("backgammon", ""));
    assert_eq!(legal(&crawford), ["roll"]);

    // Black wins it, with the match's own fields carried over.
    let text = crawford.to_string();
    let fields = text.splitn(4, ';').last().unwrap();
    let ending = format!("white: 6*14 off; black: 1 off*14; turn: black; dice: 2 1; {fields}");
    let lost = after(&crawford.game().position(&ending).unwrap(), "1/off");
    assert_eq!(lost.scores(), [4, 1]);
    assert_eq!(legal(&next_game(&lost)), ["double", "roll"]);

    assert_eq!(
        legal(&next_game(&one_point_away("backgammon", "crawford=false"))),
        ["double", "roll"]
    );
    let tablas = one_point_away("tablas-reales", "").next_game().unwrap().unwrap();
    assert_eq!(legal(&after(&tablas, "roll 1 3")), ["call", "double", "roll"]);
}

#[test]
fn a_match_adds_up_its_games_and_ends_at_its_target() {
    let first = after(&race("match=4", ""), "double, drop");
    let second = after(&next_game(&first), "double, drop");
    let taken = after(&next_game(&second), "double, take, roll 2 1, 6/4 6/5");
    let third = after(&taken, "double, drop");
    assert_eq!([first.scores(), second.scores(), third.scores()], [[1, 0], [1, 1], [3, 1]]);

    let over = after(&race("match=4", "stake: 8; cube_owner: white"), "double, drop");
    assert!(over.next_game().unwrap().is_none());
    assert!(after(&race("", ""), "double, drop").next_game().unwrap().is_none());
}

#[test]
fn four_dice_are_drafted_in_turn_and_both_pairs_are_played() {
    let called = after(&game("tablas-reales", "").start().unwrap(), "roll 5 2, call");
    let rolls = chances(&called, 1296.0);
    assert_eq!((rolls.len(), rolls.iter().map(|(_, times)| times).sum()), (126, 1296));

    let mut position = after(&called, "roll 6 6 3 1");
    for (player, offered, chosen) in [
        ("black", "choose 1, choose 3, choose 6", "choose 6"),
        ("white", "choose 1, choose 3, choose 6", "choose 3"),
        ("black", "choose 1, choose 6", "choose 6"),
    ] {
        assert_eq!((position.turn(), legal(&position).join(", ").as_str()), (player, offered));
        position = after(&position, chosen);
    }
    let reply = after(&position, "8/5 6/5");
    assert!(legal(&reply).iter().all(|text| text.contains('/')), "no roll, double or call");
    assert_eq!(legal(&after(&reply, "24/18(2) 13/7(2)")), ["call", "double", "roll"]);
}
