//! Holds the solver against the obvious way to solve a game, which uses only the public library.

use std::collections::HashMap;

use merels::Game;
use serde_json::{Value, json};

use super::RuleFile;
use crate::common::json;

/// The winner, the score and the plies. A draw has none.
type Victory = Option<(String, i64, u64)>;

/// By the text of each position: its result or else who decides, and where each move leads.
type Graph = HashMap<String, Result<Victory, (String, Vec<(String, String)>)>>;

fn without_counter(text: String) -> String {
    text.split("; ").filter(|field| !field.starts_with("quiet:")).collect::<Vec<_>>().join("; ")
}

fn explore(game: &Game, root: &str) -> Graph {
    let (mut graph, mut pending) = (Graph::new(), vec![root.to_owned()]);
    while let Some(text) = pending.pop() {
        if graph.contains_key(&text) {
            continue;
        }
        let position = game.position(&text).unwrap();
        let play = |chosen: &merels::Move| {
            let mut next = position.clone();
            next.play(chosen).unwrap();
            (chosen.to_string(), without_counter(next.to_string()))
        };
        let moves: Vec<_> = position.moves().unwrap().iter().map(play).collect();
        pending.extend(moves.iter().map(|(_, next)| next.clone()));
        let result = position.outcome().map(|end| end.winner.map(|winner| (winner, end.score, 0)));
        graph.insert(text, result.ok_or((position.turn().to_owned(), moves)));
    }
    graph
}

fn earlier(victory: &Victory) -> Victory {
    victory.clone().map(|(winner, score, plies)| (winner, score, plies + 1))
}

/// Minimax to ever greater depths, until one more changes nothing.
fn deepen(graph: &Graph) -> HashMap<&str, Victory> {
    let mut values: HashMap<&str, Victory> =
        graph.keys().map(|text| (text.as_str(), None)).collect();
    loop {
        let value = |(decider, moves): &(String, Vec<(String, String)>)| {
            let worth = |victory: &Victory| match victory {
                None => (0, 0),
                Some((winner, score, plies)) if winner == decider => (*score, -(*plies as i64)),
                Some((_, score, plies)) => (-score, *plies as i64),
            };
            moves.iter().map(|(_, next)| earlier(&values[next.as_str()])).max_by_key(worth).unwrap()
        };
        let deeper: HashMap<&str, Victory> = graph
            .iter()
            .map(|(text, node)| (text.as_str(), node.as_ref().map_or_else(value, Clone::clone)))
            .collect();
        if deeper == values {
            return values;
        }
        values = deeper;
    }
}

fn victory(answer: &Value) -> Victory {
    let winner = answer["winner"].as_str()?.to_owned();
    Some((winner, answer["score"].as_i64().unwrap(), answer["plies"].as_u64().unwrap()))
}

/// Gives the value, so that a test can show that it is not a trivial one.
fn agree(rules: &str, position: Option<&str>) -> Victory {
    let (game, file) = (Game::from_text("test", rules).unwrap(), RuleFile::new(rules));
    let root =
        position.map_or_else(|| game.start(), |text| game.position(text)).unwrap().to_string();
    let graph = explore(&game, &root);
    let (values, (_, moves)) = (deepen(&graph), graph[&root].as_ref().unwrap_err());
    let expected: HashMap<&str, Victory> =
        moves.iter().map(|(text, next)| (text.as_str(), earlier(&values[next.as_str()]))).collect();
    for folding in [&[][..], &["--no-symmetry"]] {
        let answer = json(&[&["solve", file.path(), "--position", &root], folding].concat());
        let listed = answer["moves"].as_array().unwrap().iter();
        let found: HashMap<&str, Victory> =
            listed.map(|entry| (entry["move"].as_str().unwrap(), victory(entry))).collect();
        assert_eq!((victory(&answer), &found), (values[root.as_str()].clone(), &expected));
        if !folding.is_empty() && !graph.keys().any(|text| text.contains("moved:")) {
            assert_eq!(answer["positions"], json!(graph.len()));
        }
    }
    values[root.as_str()].clone()
}

#[test]
fn extra_turns_and_stacks() {
    let position = "neutral: d1*3 e1*2 f1 a2 b2 c2 white_store black_store*2; turn: white";
    assert!(agree(include_str!("../../../examples/kalah.rules"), Some(position)).is_some());
}

#[test]
fn an_ending_can_depend_on_who_moved() {
    let rules = r#"game "Last stone" board grid 5 by 1 piece stone
        move place { put stone on one empty }
        move hurry { put stone on one (empty and adjacent(mine))  again }
        lose last for mover when no empty"#;
    assert!(agree(rules, None).is_some());
}

#[test]
fn decisions_out_of_turn() {
    let rules = r#"game "Give one up" board grid 3 by 2 piece stone
        move place { put stone on one empty }
        capture give { remove one mine }
        turn { place then (if any enemy and any (row(2, mine) and last.to) then opponent: give) }
        win three when any row(3, mine)
        draw full when no empty"#;
    assert!(agree(rules, None).is_some());
}

#[test]
fn the_higher_score_comes_before_the_quicker_win() {
    let rules = r#"game "Patience" board grid 5 by 1 piece stone { white: on a1 }
        move walk { from mine  to adjacent and empty }
        move cash { when me == white  win scoring 1 + count(mine on c1) }
        turn { (walk or cash) else pass }
        win far scoring 3 when any (mine on e1)"#;
    assert_eq!(agree(rules, None), Some(("white".into(), 3, 7)));
    agree(rules, Some("white: a1; black: d1; turn: white"));
}

#[test]
fn captures_and_crowning() {
    let rules = r#"game "Small draughts" extends "english-draughts"
        replace board grid 4 by 4, dark squares only
        replace numbered from b4
        replace piece man { on rank(1) }"#;
    agree(rules, None);
    assert!(agree(rules, Some("white: king@a1 king@c1; black: b4; turn: white")).is_some());
}

#[test]
fn variables_that_hold_rows() {
    let rules = r#"game "Two pairs" board grid 2 by 2, with orthogonal lines
        piece stone { white: on [a1, b1], black: on a2 }
        var made per player: rows
        move slide { from mine  to adjacent and empty  add rows(2, mine) to made }
        turn { slide else pass }
        win many when count(made) >= 2"#;
    assert!(agree(rules, None).is_some());
}

#[test]
fn a_board_wider_than_a_word() {
    let rules = r#"game "Chase" board grid 70 by 1 piece stone { white: on file(64), black: on file(1) }
        move step { from mine  to adjacent and empty and (if me == white then files(60..70) else files(1..11)) }
        lose stuck for next when blocked"#;
    agree(rules, None);
}
