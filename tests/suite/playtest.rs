//! The report of `merels simulate`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{self, merels};

fn arguments(line: &str) -> Vec<&str> {
    ["simulate", "--seed", "1"].into_iter().chain(line.split(' ')).collect()
}

fn totals(line: &str) -> Value {
    common::json(&arguments(line))
}

fn text(line: &str) -> String {
    let output = merels(&arguments(line)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Black moves first, and takes a1, a3 and a5 to win: nobody ever has a choice.
const LADDER: &str = r#"
game "<script>Ladder</script>"
about "<img src=x> & more"
first black
board grid 1 by 6
piece stone
move climb "<i>Climb</i>" { put stone on one (empty except next(north, empty)) }
effect cheer { when count(occupied) == 2 }
effect never { when count(occupied) == 6 }
turn { climb then try (cheer or never) }
win three "<u>Three</u>" when count(mine) == 3
"#;

/// Whoever moves first wins at once with one of the nine moves, and otherwise loses.
const NEEDLE: &str = r#"
game "Needle"
first black
board grid 9 by 1
piece stone
move place { put stone on one empty }
win found for mover when e1 in mine
lose missed for mover when any mine
"#;

fn saved(rules: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.rules");
    std::fs::write(&path, rules).unwrap();
    (folder, path.display().to_string())
}

/// In random tic-tac-toe X wins 737 games in 1260, O wins 121 in 420, and 8 in 63 are drawn.
#[test]
fn intervals_hold_the_known_chances() {
    let totals = totals("tic-tac-toe --games 20000");
    let intervals = &totals["intervals"];
    for (interval, chance) in [
        (&intervals["wins"]["x"], 737.0 / 1260.0),
        (&intervals["wins"]["o"], 121.0 / 420.0),
        (&intervals["draws"], 8.0 / 63.0_f64),
    ] {
        let [low, high] = [0, 1].map(|end| interval[end].as_f64().unwrap());
        let width = 2.0 * 1.96 * (chance * (1.0 - chance) / 20000.0).sqrt();
        assert!((high - low - width).abs() < width / 20.0, "{interval}");
        // Doubled, as one interval in twenty misses.
        assert!((low - width / 2.0..high + width / 2.0).contains(&chance), "{interval}");
    }
    let length = &totals["length"];
    assert_eq!([&length["shortest"], &length["median"], &length["longest"]], [5, 8, 9]);
    assert!(!totals["remarks"].to_string().contains("One ending"));
}

#[test]
fn a_game_without_choices_has_one_report() {
    let (_folder, game) = saved(LADDER);
    insta::assert_snapshot!(text(&format!("{game} --games 50")));
}

#[test]
fn the_histogram_counts_every_game_once() {
    let totals = totals("tres-en-raya --games 500");
    let bins = totals["length"]["histogram"].as_array().unwrap();
    let number = |bin: &Value, field: &str| bin[field].as_u64().unwrap();
    assert_eq!(bins.iter().map(|bin| number(bin, "games")).sum::<u64>(), 500);
    assert!(bins.windows(2).all(|pair| number(&pair[0], "to") + 1 == number(&pair[1], "from")));
    assert!((2..=11).contains(&bins.len()));
}

#[test]
fn games_cut_off_are_unfinished_whoever_plays() {
    for players in ["random", "computer", "random,computer"] {
        let totals = totals(&format!("tic-tac-toe --games 20 --max-moves 4 --players {players}"));
        assert_eq!([&totals["unfinished"], &totals["draws"], &totals["moves"]], [20, 0, 80]);
        assert_eq!(totals["choices"], (9.0 + 8.0 + 7.0 + 6.0) / 4.0);
        assert!(totals["remarks"][0].as_str().unwrap().contains("cut off 20"));
    }
}

#[test]
fn the_first_player_named_moves_first() {
    let (_folder, game) = saved(NEEDLE);
    let wins = |players: &str| {
        totals(&format!("{game} --games 90 --players {players}"))["wins"]["black"].as_u64().unwrap()
    };
    assert_eq!(wins("computer,random"), 90);
    assert!(wins("random,computer") < 30);
    let given =
        totals(&format!("{game} --games 9 --players computer,random --position turn:white"));
    assert_eq!(given["wins"]["white"], 9);
}

#[test]
fn threads_change_nothing() {
    let page = |threads: u8| {
        text(&format!(
            "examples/connect-four.rules --games 8 --players computer,random --nodes 50 \
             --report - --threads {threads}"
        ))
    };
    assert!(page(1) == page(3));
}

#[test]
fn a_match_counts_as_one() {
    let (_folder, game) = saved(&format!("{LADDER}\nplay to 3"));
    for players in ["random", "computer"] {
        let totals = totals(&format!("{game} --games 4 --players {players}"));
        assert_eq!([&totals["wins"]["black"], &totals["moves"]], [4, 4 * 3 * 5]);
    }
}

#[test]
fn each_combination_is_the_run_that_set_gives() {
    let line = "tres-en-raya --games 100 --vary pieces=3,4 --vary movement=adjacent,anywhere";
    let runs = totals(line)["runs"].as_array().unwrap().clone();
    assert_eq!(runs.len(), 4);
    assert_eq!(runs[2]["settings"], json!({"pieces": "4", "movement": "adjacent"}));
    let alone = totals("tres-en-raya --games 100 --set pieces=4 --set movement=adjacent");
    for field in ["wins", "moves", "reasons", "intervals"] {
        assert_eq!(runs[2][field], alone[field]);
    }
    let table = text(line);
    assert!(table.lines().any(|line| line.matches("pieces=").count() == 4), "{table}");
    assert!(table.lines().all(|line| line.len() <= 80), "{table}");
}

#[test]
fn mistakes_are_refused_before_any_play() {
    let many = vec!["3"; 65].join(",");
    for (more, status, cause) in [
        ("--vary pieces", 2, "as in pieces=3,4"),
        ("--vary pieces=3,", 2, "as in pieces=3,4"),
        ("--vary pieces=3 --vary pieces=4", 2, "given twice"),
        ("--vary pieces=3,4 --set pieces=4", 2, "given twice"),
        (&format!("--vary pieces={many}"), 2, "at most 64"),
        ("--players human,random", 2, "random or computer"),
        ("--vary pieces=3,9", 1, "pieces"),
        ("--vary peices=3,4", 1, "peices"),
        ("--report no/such/folder.html", 1, "I cannot write"),
    ] {
        let line = format!("tres-en-raya --games 1000000000000 {more}");
        let output = merels(&arguments(&line)).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{more}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{more}: {message}");
    }
}

/// The first cell of the row with this label.
fn cell<'a>(page: &'a str, label: &str) -> &'a str {
    let row = page.split("<th scope=\"row\">").find(|row| row.starts_with(label)).unwrap();
    row.split("<td>").nth(1).unwrap().split("</td>").next().unwrap()
}

#[test]
fn the_page_counts_clauses_and_sites_in_a_bounded_sample() {
    let (folder, game) = saved(LADDER);
    let path = folder.path().join("report.html");
    let printed = text(&format!("{game} --games 3000 --report {}", path.display()));
    assert_eq!(printed, text(&format!("{game} --games 3000")));
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains("a sample of 1000 games (5000 moves)"));
    assert_eq!(
        ["climb", "cheer", "never"].map(|clause| cell(&page, clause)),
        ["5000 (5.00 each)", "1000 (1.00 each)", "not seen"]
    );
    assert!(page.contains("a5: 1000") && page.contains("a6: 0"));
}

#[test]
fn effects_that_follow_a_roll_by_themselves_are_counted() {
    assert_eq!(cell(&text("backgammon --games 10 --report -"), "lead"), "10 (1.00 each)");
}

#[test]
fn the_page_stands_alone_and_keeps_text_as_text() {
    let (_folder, game) = saved(LADDER);
    let page = text(&format!("{game} --games 10 --report -"));
    for markup in ["<script", "<img", "<i>", "<u>", "<link", "http", "url("] {
        assert!(!page.contains(markup), "{markup}");
    }
    for words in ["&lt;script&gt;Ladder", "&gt; &amp; more", "&lt;i&gt;Climb", "&lt;u&gt;Three"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_run_with_nothing_to_count_still_reports() {
    for more in ["--games 0", "--max-moves 0", "--after a1,a2,b1,b2,c1"] {
        for form in ["", " --report -"] {
            let report = text(&format!("tic-tac-toe {more}{form}"));
            assert!(report.contains("x wins") && !report.contains("NaN"), "{report}");
        }
    }
}

#[test]
fn it_says_when_its_players_are_too_weak_to_settle_fairness() {
    let is_warned = |arguments: &[&str]| {
        let reply =
            common::json(&[&["simulate", "--games", "4", "--seed", "1"], arguments].concat());
        reply["remarks"].to_string().contains("too weak")
    };
    assert!(is_warned(&["tres-en-raya"]));
    assert!(is_warned(&["tres-en-raya", "--players", "computer", "--level", "easy"]));
    assert!(is_warned(&["damas", "--players", "computer", "--nodes", "50"]));
    // It has solved this one.
    assert!(!is_warned(&["tres-en-raya", "--players", "computer"]));
}
