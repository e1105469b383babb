//! `merels learn`, and the weights that it writes. Courses are counted in games, so nothing is timed.

use std::fs;

use merels::internals::Random;
use merels::{Budget, Computer, Game, Level, Monitor, Strength, service};
use serde_json::Value;
use tempfile::TempDir;

use crate::common::{json, merels, root};

const EASTWARD: &str = "tests/fixtures/weights-1/eastward.rules";
const VERSION_1: &str = "tests/fixtures/weights-1/eastward.weights";
const SHIPPED: [&str; 6] = [
    "backgammon",
    "damas",
    "english-draughts",
    "international-draughts",
    "nine-mens-morris",
    "tablas-reales",
];

fn within(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

fn learn(game: &str, games: u32, output: &str, more: &[&str]) -> Value {
    let games = games.to_string();
    json(
        &[&["learn", game, "--games", &games, "--seed", "1", "--match", "0", "-o", output], more]
            .concat(),
    )
}

/// The line of a file's heading that begins with a word.
fn heading(path: &str, key: &str) -> Vec<String> {
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let lines = text.lines().take_while(|line| !line.is_empty());
    lines.filter_map(|line| Some(line.strip_prefix(key)?.strip_prefix(' ')?.to_owned())).collect()
}

/// Whether the first move is on one of the two best files of eight, for every seed. It may look at
/// each move once, and no further.
fn goes_east(game: &str, weights: &str) -> bool {
    ["1", "2", "3", "4", "5", "6", "7", "8"].into_iter().all(|seed| {
        let answer = json(&["best", game, "--weights", weights, "--nodes", "24", "--seed", seed]);
        answer["move"].as_str().unwrap().starts_with(['g', 'h'])
    })
}

fn refusal(arguments: &[&str]) -> String {
    let output = merels(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn it_learns_what_no_short_search_shows() {
    let folder = TempDir::new().unwrap();
    let path = within(&folder, "east.weights");
    let reply = learn(EASTWARD, 12_000, &path, &[]);
    assert!(goes_east(EASTWARD, &path) && !goes_east(EASTWARD, "none"));
    let curve = reply["curve"].as_array().unwrap();
    assert!(curve.len() >= 10 && curve.last().unwrap()["games"] == 12_000, "{reply}");
}

#[test]
fn weights_of_version_1_still_play() {
    assert!(goes_east(EASTWARD, VERSION_1));
}

#[test]
fn games_and_a_seed_fix_the_weights_on_any_threads() {
    let folder = TempDir::new().unwrap();
    for game in ["hypergammon", "six-mens-morris"] {
        let made = |name: &str, more: &[&str]| {
            let path = within(&folder, &format!("{game}-{name}"));
            learn(game, 200, &path, more);
            fs::read(path).unwrap()
        };
        assert!(made("one", &["--threads", "1"]) == made("three", &["--threads", "3"]), "{game}");
    }
}

#[test]
fn it_goes_on_with_its_own_file_and_leaves_any_other_alone() {
    let folder = TempDir::new().unwrap();
    let path = within(&folder, "east.weights");
    fs::copy(root().join(VERSION_1), &path).unwrap();
    let before: u64 = heading(&path, "games")[0].parse().unwrap();
    learn(EASTWARD, 30, &path, &[]);
    assert_eq!(heading(&path, "games"), [(before + 30).to_string()]);
    assert_eq!(heading(&path, "made")[1], "merels learn eastward.rules --games 30 --seed 1");
    assert!(goes_east(EASTWARD, &path));
    assert!(fs::read(path.clone() + ".old").unwrap() == fs::read(root().join(VERSION_1)).unwrap());

    let notes = within(&folder, "notes.txt");
    fs::write(&notes, "my notes").unwrap();
    for taken in [&path, &notes] {
        let bytes = fs::read(taken).unwrap();
        assert!(refusal(&["learn", "achi", "--games", "1", "-o", taken]).contains("left as it is"));
        assert!(fs::read(taken).unwrap() == bytes);
    }
}

#[test]
fn a_cancelled_course_gives_up_its_weights() {
    let (game, mut request) =
        (Game::built_in("six-mens-morris").unwrap(), service::Learn::default());
    request.games = Some(10_000);
    let impatient = Monitor::new(|progress| match progress.done {
        ..20 => std::ops::ControlFlow::Continue(()),
        _ => std::ops::ControlFlow::Break(()),
    });
    let mut kept = (0, Vec::new());
    let stopped = service::learn(&game, None, &request, &impatient, |stage, bytes| {
        kept = (stage.games, bytes.to_vec())
    });
    assert_eq!(stopped.unwrap_err().code(), "cancelled");
    assert!((200..1000).contains(&kept.0) && game.with_weights(&kept.1).is_ok());
}

#[test]
fn a_variant_starts_from_its_parent_s_weights() {
    let folder = TempDir::new().unwrap();
    let (variant, path) = (within(&folder, "longer.rules"), within(&folder, "longer.weights"));
    let text =
        fs::read_to_string(root().join(EASTWARD)).unwrap().replace("2 * stones", "2 * stones + 2");
    fs::write(&variant, text).unwrap();
    assert!(
        refusal(&["best", &variant, "--weights", VERSION_1]).contains("other rules of Eastward")
    );
    learn(&variant, 0, &path, &["--from", VERSION_1]);
    assert!(goes_east(&variant, &path));
    let unrelated =
        ["learn", "backgammon", "--games", "1", "--from", VERSION_1, "-o", &within(&folder, "x")];
    assert!(refusal(&unrelated).contains("share no piece"));
}

#[test]
fn the_last_match_is_reported() {
    let folder = TempDir::new().unwrap();
    let path = within(&folder, "achi.weights");
    let reply = json(&["learn", "tic-tac-toe", "--games", "10", "--match", "4", "-o", &path]);
    let games: u64 =
        ["won", "drawn", "lost"].iter().map(|it| reply["match"][it].as_u64().unwrap()).sum();
    assert_eq!(games, 4);
}

/// The same bytes, with the checksum that would be right for them.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len().saturating_sub(4));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn wrong_or_damaged_weights_are_refused_with_the_cause() {
    let (folder, good) = (TempDir::new().unwrap(), fs::read(root().join(VERSION_1)).unwrap());
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let middle = good.len() / 2;
    let cases = [
        (Vec::new(), "not a file of weights"),
        (good[..middle].to_vec(), "cut short"),
        (changed(middle, !good[middle]), "checksum"),
        (changed("merels weights ".len(), b'2'), "version 2"),
        (sealed(good[..good.len() - 2].to_vec()), "do not match its heading"),
        (sealed(changed("merels weights 1\n".len(), b'x')), "line 2"),
    ];
    let path = within(&folder, "bad.weights");
    for (bytes, cause) in cases {
        fs::write(&path, bytes).unwrap();
        let message = refusal(&["best", EASTWARD, "--weights", &path]);
        assert!(message.contains(cause) && message.contains("bad.weights"), "{message}");
    }
    for command in ["best", "play", "simulate"] {
        assert!(
            refusal(&[command, "damas", "--weights", VERSION_1])
                .contains("for Eastward, and not for Damas")
        );
    }
    assert!(
        refusal(&["best", EASTWARD, "--set", "files=9", "--weights", VERSION_1])
            .contains("board of 27 sites")
    );
    assert!(refusal(&["best", EASTWARD, "--weights", "no-such.weights"]).contains("cannot read"));
    json(&["best", EASTWARD, "--set", "stones=5", "--weights", VERSION_1, "--nodes", "9"]);
}

#[test]
fn weights_with_any_heading_or_numbers_are_refused_or_give_a_legal_move() {
    let game = Game::built_in("nine-mens-morris").unwrap();
    let (good, start) = (service::weights_of(&game).unwrap(), game.start().unwrap());
    let heading = good.windows(2).position(|pair| pair == b"\n\n").unwrap();
    let (random, mut accepted) = (&mut Random::new(1, 0), 0);
    let rounds = std::env::var("MERELS_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for round in 0..300 * rounds {
        let mut bytes = good.clone();
        match round % 10 {
            0 => bytes[heading + 2..].iter_mut().for_each(|byte| *byte = random.word() as u8),
            _ => {
                let words: [&[u8]; 8] =
                    [b"", b"9", b"-", b"0", b"\n", b" ", b"\xff", b"9223372036854775807"];
                let at = random.below(heading.min(500));
                bytes.splice(at..at + random.below(3), words[random.below(8)].iter().copied());
            }
        }
        if let Ok(game) = game.with_weights(&sealed(bytes)) {
            let mut computer =
                Computer::new(&game, Strength::new(Level::Medium, Budget::Nodes(50)));
            let chosen = computer.choose(&game.start().unwrap(), 1, &Monitor::default()).unwrap();
            assert!(start.find_move(&chosen.to_string()).is_ok());
            accepted += 1;
        }
    }
    assert!((30 * rounds..290 * rounds).contains(&accepted), "{accepted}");
}

#[test]
fn the_shipped_weights_fit_their_games_and_say_how_they_were_made() {
    let files = root().join("weights").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut bytes = 0;
    for path in files {
        let (name, file) = (path.file_stem().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        let used = service::weights_of(&Game::built_in(name).unwrap());
        assert!(used.as_ref() == Some(&file), "{name}");
        let commands = heading(path.to_str().unwrap(), "made");
        assert!(commands.last().unwrap().starts_with(&format!("merels learn {name} ")));
        bytes += file.len();
    }
    assert!(bytes < 2_000_000);
    assert!(SHIPPED.iter().all(|name| root().join(format!("weights/{name}.weights")).exists()));
}

#[test]
fn shipped_weights_serve_other_options_but_not_other_rules() {
    let has_weights = |game: Game| service::weights_of(&game).is_some();
    let backgammon = Game::built_in("backgammon").unwrap();
    assert!(has_weights(backgammon.with_option("match", "7").unwrap()));
    assert!(!has_weights(backgammon.without_weights().with_option("match", "7").unwrap()));
    let text = fs::read_to_string(root().join("rules/nine-mens-morris.rules")).unwrap();
    assert!(has_weights(Game::from_text("copy.rules", &text).unwrap()));
    assert!(!has_weights(
        Game::from_text("copy.rules", &text.replace("lose stuck", "win stuck")).unwrap()
    ));
}
