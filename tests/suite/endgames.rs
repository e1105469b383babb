//! Tables of endings. They are held to published counts, and to the solver that has no tables.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use merels::internals::{Random, bits};
use merels::{Game, Monitor, service};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{RuleFile, json, merels, root};

const VERSION_1: &str = "tests/fixtures/tables-1";
const FLYING: [&str; 3] = ["nine-mens-morris", "--set", "flying=true"];
/// Two kings beat one.
const WON: &str = "white: king@1 king@2; black: king@32; turn: white";

fn folder(folder: &TempDir) -> &str {
    folder.path().to_str().unwrap()
}

fn refusal(arguments: &[&str]) -> String {
    let output = merels(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn copy_of_fixture() -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in root().join(VERSION_1).read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

fn contents(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    let mut files = Vec::from_iter(files.map(|it| (it.file_name(), fs::read(it.path()).unwrap())));
    files.sort();
    files
}

#[test]
fn morris_with_flying_has_the_published_counts() {
    // From the solution by eigenraum/solving-nine-mens-morris.
    let row = |pieces: [u8; 2], [wins, losses, draws, longest_win, longest_loss]: [u32; 5]| json!({"pieces": pieces, "wins": wins, "losses": losses, "draws": draws, "longest_win": longest_win, "longest_loss": longest_loss});
    let reply = json(&[&["solve", "--endgames", "7"], &FLYING[..]].concat());
    let rows = [
        row([3, 3], [140_621, 28_736, 269, 25, 26]),
        row([3, 4], [102_281, 0, 658_117, 33, 0]),
        row([4, 3], [75_397, 3_095, 681_906, 1, 32]),
    ];
    assert_eq!(reply["classes"], json!(rows));
}

/// Holds the tables to the plain solver, in random positions with these pieces for each player.
/// Gives the number that were not drawn.
fn agreeing(game: &str, sites: usize, pieces: [&[&str]; 2], rest: &str, count: u64) -> u64 {
    let (tables, random) = (TempDir::new().unwrap(), &mut Random::new(1, 0));
    let loaded = match fs::read_to_string(root().join(game)) {
        Ok(text) => Game::from_text(game, &text).unwrap(),
        Err(_) => Game::built_in(game).unwrap(),
    };
    let mut decided = 0;
    for round in 0..count {
        let mut free = Vec::from_iter(loaded.sites().into_iter().map(|site| site.name));
        assert_eq!(free.len(), sites);
        let [one, other] = pieces.map(|kinds| {
            let placed = kinds
                .iter()
                .map(|kind| kind.to_string() + &free.swap_remove(random.below(free.len())));
            Vec::from_iter(placed).join(" ")
        });
        let [first, second] = loaded.players();
        let text = format!(
            "{first}: {one} {rest}; {second}: {other} {rest}; turn: {}",
            loaded.players()[round as usize % 2]
        );
        let plain = service::solve(
            &loaded.position(&text).unwrap(),
            &Default::default(),
            &Monitor::default(),
        );
        let plain = serde_json::to_value(plain.unwrap()).unwrap();
        let tabled = json(&["solve", game, "--position", &text, "--tables", folder(&tables)]);
        let fields: &[&str] =
            if rest.is_empty() { &["winner", "plies", "moves"] } else { &["winner"] };
        fields.iter().for_each(|field| assert_eq!(tabled[field], plain[field], "{text}"));
        let winners = |reply: &Value| {
            let moves = reply["moves"].as_array().unwrap().iter();
            std::collections::BTreeSet::from_iter(
                moves.map(|it| format!("{} {}", it["move"], it["winner"])),
            )
        };
        assert_eq!(winners(&tabled), winners(&plain), "{text}");
        decided += u64::from(!plain["winner"].is_null());
    }
    decided
}

#[test]
fn draughts_endings_agree_with_the_plain_solver() {
    assert!(agreeing("english-draughts", 32, [&["", "king@"], &[""]], "", 10) > 0);
    assert!(agreeing("english-draughts", 32, [&["king@", "king@", "king@"], &[""]], "", 2) > 0);
    assert!(
        agreeing("examples/giveaway-draughts.rules", 32, [&["", "king@"], &["king@"]], "", 4) > 0
    );
}

#[test]
fn mill_endings_and_their_placing_agree_with_the_plain_solver() {
    assert!(agreeing("six-mens-morris", 16, [&[""; 4], &[""; 4]], "", 6) > 0);
    assert!(agreeing("six-mens-morris", 16, [&[""; 2], &[""; 2]], "hand*2", 8) > 0);
}

#[test]
fn moves_that_differ_only_in_their_history_count_once() {
    let twice = RuleFile::variant(
        "six-mens-morris",
        "move glide { when no hand  from mine  to adjacent and empty }
        replace turn { (place or slide or glide) then try take }
        draw tired when turns since (glide) >= 100",
    );
    let classes = |game| json(&["solve", game, "--endgames", "7"])["classes"].clone();
    assert_eq!(classes(twice.path()), classes("six-mens-morris"));
}

#[test]
fn a_whole_game_is_solved_against_its_tables() {
    let tables = TempDir::new().unwrap();
    let reply = json(&["solve", "tres-en-raya", "--tables", folder(&tables)]);
    // The centre wins, a corner draws and a side loses.
    let winners = ["b2", "a1", "a2"].map(|site| {
        reply["moves"].as_array().unwrap().iter().find(|it| it["move"] == site).unwrap()["winner"].clone()
    });
    assert_eq!(winners, [json!("white"), Value::Null, json!("black")]);
    assert_eq!((&reply["winner"], &reply["plies"]), (&json!("white"), &Value::Null));
}

#[test]
fn tables_do_not_depend_on_the_threads_and_a_run_goes_on_from_those_that_are_there() {
    let [whole, resumed] = [(); 2].map(|()| TempDir::new().unwrap());
    let solve = |tables: &TempDir, pieces, threads| {
        let arguments = ["solve", "six-mens-morris", "--endgames", pieces, "--threads", threads];
        String::from_utf8(
            merels(&arguments).args(["--tables", folder(tables)]).output().unwrap().stderr,
        )
        .unwrap()
    };
    assert!(solve(&whole, "8", "1").contains("positions to solve: about"));
    solve(&resumed, "7", "3");
    // As if it had been killed between the two tables of a pair.
    fs::remove_file(resumed.path().join("4-3.table")).unwrap();
    solve(&resumed, "8", "3");
    assert!(contents(whole.path()) == contents(resumed.path()));
    assert_eq!(solve(&resumed, "8", "3"), "");
}

#[test]
fn a_run_that_is_killed_loses_no_finished_table() {
    let [whole, killed] = [(); 2].map(|()| TempDir::new().unwrap());
    let solve = ["solve", "six-mens-morris", "--endgames", "9", "--tables"];
    for awaited in ["3-3.table", "4-4.table"] {
        let mut command = merels(&solve);
        let mut run =
            command.arg(killed.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !killed.path().join(awaited).exists() && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        run.kill().unwrap();
        run.wait().unwrap();
    }
    let [first, second] = [&whole, &killed].map(|it| json(&[&solve[..], &[folder(it)]].concat()));
    assert_eq!(first, second);
    assert!(contents(whole.path()) == contents(killed.path()));
}

#[test]
fn sets_close_up_alike_with_and_without_special_instructions() {
    assert_eq!(bits::close_up_plainly(0b10_0101, 0b1_0010), 0b1011);
    let random = &mut Random::new(1, 0);
    for _ in 0..1_000 {
        let taken = random.word() & random.word();
        let (set, closed) = (random.word() & !taken, random.word());
        assert_eq!(bits::close_up(set, taken), bits::close_up_plainly(set, taken));
        assert_eq!(bits::open_out(closed, taken), bits::open_out_plainly(closed, taken));
        assert_eq!(bits::open_out(bits::close_up(set, taken), taken), set);
    }
}

#[test]
fn the_computer_wins_as_fast_as_the_tables_of_version_1_say() {
    let plies = json(&["solve", "english-draughts", "--position", WON])["plies"].clone();
    let game = ["english-draughts", "--position", WON, "--tables", VERSION_1, "--nodes", "1"];
    let played =
        json(&[&["simulate", "--players", "computer", "--games", "4"], &game[..]].concat());
    assert_eq!((&played["wins"]["white"], &played["length"]["longest"]), (&json!(4), &plies));

    let mut command = merels(&[&["play", "--players", "human,human"], &game[..]].concat());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"hint\nquit\n").unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(said.contains(&format!("white wins in {plies} moves")), "{said}");
}

#[test]
fn tables_of_other_rules_or_options_are_refused() {
    let asked = |game: &[&str]| refusal(&[&["best", "--tables", VERSION_1], game].concat());
    assert!(asked(&["damas"]).contains("for English draughts, and not for Damas"));
    assert!(
        refusal(&["solve", "damas", "--endgames", "2", "--tables", VERSION_1])
            .contains("not for Damas")
    );
    assert!(refusal(&["best", "damas", "--tables", "no-such-folder"]).contains("no tables there"));
    // A limit that the tables set aside may differ.
    json(&[
        "best",
        "english-draughts",
        "--set",
        "quiet_limit=99",
        "--tables",
        VERSION_1,
        "--nodes",
        "9",
    ]);

    let tables = TempDir::new().unwrap();
    json(&[&["solve", "--endgames", "3", "--tables", folder(&tables)], &FLYING[..]].concat());
    assert!(
        refusal(&["best", "nine-mens-morris", "--tables", folder(&tables)])
            .contains("--set flying=true")
    );
}

#[test]
fn damaged_tables_are_named_and_left_alone() {
    type Harm = fn(&mut Vec<u8>);
    let cases: [(&str, Harm, &str); 7] = [
        ("0-1-0-2.table", |bytes| bytes.resize(2 << 20, 0), "longer than"),
        ("tables.txt", |bytes| bytes.resize(2 << 20, 0), "longer than"),
        ("0-1-0-2.table", |bytes| bytes.truncate(100), "cut short"),
        ("0-1-0-2.table", |bytes| bytes[999] ^= 1, "damaged"),
        (
            "0-1-0-2.table",
            |bytes| *bytes = fs::read(root().join(VERSION_1).join("0-2-0-1.table")).unwrap(),
            "belongs with other",
        ),
        ("tables.txt", |bytes| bytes[25] ^= 1, "checksum"),
        ("tables.txt", |bytes| bytes["merels tables ".len()] = b'2', "version 2"),
    ];
    for (name, harm, cause) in cases {
        let tables = copy_of_fixture();
        let mut bytes = fs::read(tables.path().join(name)).unwrap();
        harm(&mut bytes);
        fs::write(tables.path().join(name), &bytes).unwrap();
        for command in ["solve", "best"] {
            let message = refusal(&[
                command,
                "english-draughts",
                "--position",
                WON,
                "--tables",
                folder(&tables),
            ]);
            assert!(message.contains(name) && message.contains(cause), "{message}");
        }
        assert!(fs::read(tables.path().join(name)).unwrap() == bytes);
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_cause() {
    let solve = |arguments: &[&str]| refusal(&[&["solve", "--endgames", "4"], arguments].concat());
    assert!(solve(&["backgammon"]).contains("rolls dice"));
    assert!(solve(&["frisian-draughts"]).contains("history"));
    assert!(solve(&["examples/gomoku.rules"]).contains("64 sites"));
    assert!(solve(&["english-draughts", "--memory", "10KB"]).contains("of memory"));
    assert!(solve(&["english-draughts", "--tables", "README.md/tables"]).contains("README.md"));

    // The tables could be made one by one, but the search needs them all at once.
    let tables = TempDir::new().unwrap();
    let whole = ["solve", "nine-mens-morris", "--memory", "5GB", "--tables", folder(&tables)];
    assert!(refusal(&whole).contains("of memory"));
    assert_eq!(contents(tables.path()).len(), 1);
}
