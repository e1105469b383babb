//! Whole playthroughs and the output of commands, through the real binary.

use std::fs;

use insta::assert_snapshot;
use tempfile::TempDir;

use crate::common::{json, merels, root};

/// A command as a terminal would show it, with its input, both outputs and exit status.
fn session(arguments: &[&str], input: &str) -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, input).unwrap();
    let mut command = merels(arguments);
    // The locale decides between plain and Unicode pictures.
    command.env("LC_ALL", "C").stdin(fs::File::open(path).unwrap());
    let output = command.output().unwrap();
    let parts = [
        ("input", input.into()),
        ("output", String::from_utf8_lossy(&output.stdout)),
        ("errors", String::from_utf8_lossy(&output.stderr)),
    ];
    let parts = parts.iter().filter(|(_, text)| !text.is_empty());
    let parts: String = parts.map(|(name, text)| format!("--- {name}\n{text}")).collect();
    format!("$ merels {}\n{parts}--- exit {}\n", arguments.join(" "), output.status.code().unwrap())
}

/// For commands whose arguments have no spaces in them.
fn sessions(commands: &[&str]) -> String {
    let run = |command: &&str| session(&command.split(' ').collect::<Vec<_>>(), "");
    commands.iter().map(run).collect::<Vec<_>>().join("\n")
}

#[test]
fn two_people_play_with_a_refused_move() {
    let arguments = ["play", "tic-tac-toe", "--players", "human,human"];
    assert_snapshot!(session(&arguments, "b2\nb2\na2\na1\nc3\nc1\nb1\na3\n"));
}

#[test]
fn a_game_of_each_family_is_played_to_its_end() {
    for (game, start, moves) in [
        ("shisima", "light: n nw s; dark: e se sw; turn: light", "nw-lake\n"),
        ("nine-mens-morris", "white: a1 d1 g4; black: a7 b6 f6; turn: white", "g4-g1xa7\n"),
        ("brazilian-draughts", "white: c3 a1; black: d4 f6; turn: white", "a1-b2\nc3xe5xg7\n"),
        ("backgammon", "white: 6 2 off*13; black: 6*15; turn: white; dice: 6 2", "6/off 2/off\n"),
    ] {
        let arguments = ["play", game, "--players", "human,human", "--position", start];
        assert_snapshot!(format!("piped_{game}"), session(&arguments, moves));
    }
}

#[test]
fn a_seed_gives_one_whole_game() {
    for game in [
        "tic-tac-toe",
        "shisima",
        "nine-mens-morris",
        "brazilian-draughts",
        "damas",
        "backgammon --set cube=false",
    ] {
        let command = format!("play {game} --players random,random --no-board --seed 1");
        let name = game.split(' ').next().unwrap();
        assert_snapshot!(format!("seeded_{name}"), sessions(&[&command]));
    }
}

#[test]
fn moves_and_counts_are_listed() {
    assert_snapshot!(sessions(&[
        "moves english-draughts",
        "moves shisima --json",
        "moves tic-tac-toe --after a1,a2,b2,a3,c3 --json",
        "moves backgammon --json",
        "perft tic-tac-toe 3 --json",
        "perft shisima 2 --divide",
    ]));
}

#[test]
fn a_divided_count_keeps_moves_that_are_written_alike() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("twins.rules").display().to_string();
    let rules = "game \"Twins\" board grid 1 by 1 piece pawn piece rook draw full when no empty
        move small { put pawn on one empty } move big { put rook on one empty }";
    fs::write(&path, rules).unwrap();
    let one = serde_json::json!({"move": "a1", "count": 1});
    assert_eq!(json(&["perft", &path, "1", "--divide"])["divide"], serde_json::json!([one, one]));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    assert_snapshot!(sessions(&[
        "moves chekers",
        "moves damas --set captures=forcd",
        "describe no-such-file.rules",
    ]));
}

#[test]
fn rule_sheets_are_made_from_the_files() {
    assert_snapshot!("sheet_as_text", sessions(&["describe damas"]));
    assert_snapshot!("sheet_as_markdown", sessions(&["describe tablas-reales --markdown"]));
}

/// The help of the program, and of each of its commands.
fn help_pages() -> Vec<String> {
    let page = |command: &str| {
        String::from_utf8(
            merels(&["help"]).args(command.split_terminator(' ')).output().unwrap().stdout,
        )
        .unwrap()
    };
    let main = page("");
    let list = main.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    commands.filter(|command| !["", "help"].contains(command)).chain([""]).map(page).collect()
}

#[test]
fn the_reference_has_every_flag() {
    let reference = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    let pages = help_pages().concat();
    let words = pages.split(|letter: char| !letter.is_alphabetic() && letter != '-');
    let flags: Vec<&str> = words.filter(|word| word.starts_with("--")).collect();
    assert!(flags.len() > 100);
    for flag in flags {
        assert!(reference.contains(&format!("`{flag}")), "{flag}");
    }
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_help_work() {
    let files = [
        ("my-game.rules", "game \"Mine\" extends \"tic-tac-toe\"\n"),
        ("my-variant.rules", "game \"Mine\" extends \"nine-mens-morris\"\n"),
        ("rules/one.rules", "game \"One\" extends \"tic-tac-toe\"\n"),
        ("saved.merels", "merels record 1\ngame: damas\n1. white: c3-d4"),
        ("match.merels", "merels record 1\ngame: backgammon\n1. white: roll 3 1"),
        ("tournament.pdn", "1. 32-28 *"),
        ("game.pdn", "1. 11-15 *"),
        ("match.mat", "Game 1\nA : 0  B : 0"),
        (".config/fish/completions/other.fish", ""),
    ];
    // These wait for an editor, or take seconds, and so are only checked for their form.
    let is_slow = |line: &str| {
        [
            "--watch",
            "lsp",
            "flying=true",
            "draughts 8",
            "computer,",
            "learn",
            "--weights",
            "--endgames",
        ]
        .iter()
        .any(|it| line.contains(it))
            && !line.contains("--save")
    };
    for page in help_pages() {
        let folder = TempDir::new().unwrap();
        let examples: Vec<_> = page.lines().filter(|line| line.starts_with("  merels ")).collect();
        assert!(!examples.is_empty(), "{page}");
        // An example that makes a file needs it to be missing.
        let is_made = |name: &str| {
            let makers =
                [format!("new {}", name.replace(".rules", "")), format!("--output {name}")];
            makers.iter().any(|maker| page.contains(maker))
        };
        for (name, text) in files.iter().filter(|(name, _)| !is_made(name)) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        for line in examples {
            let help = if is_slow(line) { "--help" } else { "" };
            let output = std::process::Command::new("sh")
                .args(["-c", &format!("merels() {{ \"$0\" \"$@\"; }}; {line} {help}")])
                .arg(env!("CARGO_BIN_EXE_merels"))
                .current_dir(folder.path())
                .env("HOME", folder.path())
                .output()
                .unwrap();
            let is_refused_move = line.contains(" why ") && output.stderr.is_empty();
            assert!(output.status.success() || is_refused_move, "{line}: {output:?}");
        }
    }
}

/// Each clears the screen, rings the bell or turns the rest of the line round.
const CONTROLS: &str = "\x1b[2J\x07\u{9b}2J\u{202e}\u{2067}";

#[test]
fn no_argument_or_file_name_controls_the_terminal() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(name.replace('%', CONTROLS)), text).unwrap();
    };
    write("%.rules", "game   \"A\u{2067}\" extends \"base.rules\"");
    write("base.rules", "game \"Base\" extends \"tic-tac-toe\"");
    write("%bad.rules", "game \"A\u{2067}\" bord");
    write("%.merels", &"merels record 1\ngame: achi\n1. white: z9\n".repeat(12));
    write("good.merels", "merels record 1\ngame: achi\n");
    write("input", &format!("{CONTROLS}\nwhy {CONTROLS}\nsave no/{CONTROLS}\n"));
    for line in [
        "%",
        "list --%",
        "best achi --level %",
        "perft achi %",
        "simulate achi --vary %=1 --vary %=2",
        "simulate achi --report no/%",
        "moves %",
        "moves no%.rules",
        "moves achi --set %=%",
        "moves achi --position % --after %",
        "moves %.rules --position -",
        "moves %.rules --position - --json",
        "why %.rules %",
        "why %.rules a1 --after a1 --json",
        "check --quick %.rules %bad.rules",
        "check --quick %.rules %bad.rules --json",
        "check --explain %",
        "describe %.rules",
        "diff %.rules tic-tac-toe",
        "show %.rules --svg no/%",
        "fmt --check %.rules %bad.rules no%",
        "new new% --from %.rules",
        "new %/",
        "replay no%",
        "replay %.merels",
        "replay %.merels --json --game %",
        "convert %.merels --to pdn",
        "convert good.merels --to record -o %.rules",
        "play %.rules --save saved%",
        "play achi --save %.rules",
        "play --resume %.merels",
    ] {
        let mut command = merels(&[]);
        command.args(line.split(' ').map(|word| word.replace('%', CONTROLS)));
        command.current_dir(folder.path()).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        let input = fs::File::open(folder.path().join("input")).unwrap();
        let output = command.stdin(input).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(matches!(output.status.code(), Some(0..=2)) && !text.is_empty(), "{line}");
        for control in ["\x1b[2J", "\x07", "\u{9b}", "\u{202e}", "\u{2067}"] {
            assert!(!text.contains(control), "{line}: {text:?}");
        }
    }
}

#[test]
fn any_path_finds_its_parent_and_comes_back_whole() {
    let folder = TempDir::new().unwrap();
    let deep = folder.path().join("a".repeat(250)).join(CONTROLS);
    fs::create_dir_all(&deep).unwrap();
    let [base, game, saved] =
        ["base.rules", "game.rules", "saved"].map(|name| deep.join(name).display().to_string());
    fs::write(
        &base,
        "game \"B\" board grid 2 by 1 piece stone move place { put stone on one empty }",
    )
    .unwrap();
    fs::write(&game, "game \"G\" extends \"base.rules\" draw full when no empty").unwrap();
    assert_eq!(json(&["why", &game, "a1"])["file"], base);
    session(&["play", &game, "--players", "random,random", "--save", &saved], "");
    assert_eq!(json(&["replay", &saved])["games"][0]["result"]["reason"], "full");
}

#[test]
fn an_endless_line_gets_one_answer_and_is_not_taken_for_its_start() {
    let input = format!("x: a1{}b2\nx: a1 b1 c1; turn: o\n", " ".repeat(2 << 20));
    let text = session(&["moves", "tic-tac-toe", "--position", "-"], &input);
    let answers: Vec<_> = text.split("--- output\n").nth(1).unwrap().lines().take(2).collect();
    assert!(answers[0].starts_with("error: ") && answers[1].starts_with("x wins"), "{answers:?}");
}
