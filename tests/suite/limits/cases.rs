//! Input that is past a limit or is no input at all. The tests and `benches/limits.rs` both run it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use merels::internals::Random;

const MEGABYTES: u64 = 512;

/// The file that every command is given.
pub const FILE: &str = "input.rules";

const GAME: &str = "game \"Runaway\" board grid 8 by 8 piece stone draw full when no empty\n";
const PLACE: &str = "move place { put stone on one empty }\n";

const READ_RULES: &[&str] = &["check", "moves", "describe"];
const PLAY: &[&str] = &["check", "moves", "perft 6", "simulate", "best", "solve", "why a1"];
const READ_RECORD: &[&str] = &["replay", "convert --to record"];
const READ_EITHER: &[&str] = &["check", "moves", "fmt", "replay", "convert --to record"];

pub struct Case {
    pub name: &'static str,
    make: fn(&Path),
    /// Each is a command and the arguments that follow the file.
    pub commands: &'static [&'static str],
    /// What every command must say, or one of several that `|` separates.
    cause: &'static str,
}

fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::write(path, contents).unwrap();
}

fn doubling(keyword: &str, first: &str, joiner: &str) -> String {
    let lines = (0..60).map(|n| format!("{keyword} d{} = d{n} {joiner} d{n}\n", n + 1));
    format!("{GAME}{PLACE}{keyword} d0 = {first}\n{}", lines.collect::<String>())
}

/// Two kings that walk to and fro.
pub fn endless_pdn(rounds: usize) -> String {
    format!("[GameType \"21\"] [FEN \"B:WK32:BK1\"]\n{}", "1-5 32-28 5-1 28-32\n".repeat(rounds))
}

pub const CASES: [Case; 20] = [
    Case {
        name: "100,000 nested brackets",
        make: |path| {
            let (open, close) = ("(".repeat(100_000), ")".repeat(100_000));
            write(path, format!("{GAME}{PLACE}let deep = {open}1{close}"));
        },
        commands: &["check", "moves", "fmt"],
        cause: "nested-too-deeply",
    },
    Case {
        name: "a grid of 100000 by 100000",
        make: |path| write(path, GAME.replace("8 by 8", "100000 by 100000") + PLACE),
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "values that double sixty times",
        make: |path| write(path, doubling("let", "mine", "or")),
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "patterns that double sixty times",
        make: |path| write(path, doubling("pattern", "place", "then")),
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "10,001 declarations",
        make: |path| write(path, format!("{GAME}{PLACE}{}", "stacking\n".repeat(10_001))),
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "a megabyte in one list",
        make: |path| write(path, format!("{GAME}{PLACE}let all = [{}]", "mine,".repeat(200_000))),
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "eight dice of 200 faces",
        make: |path| {
            write(path, format!("{GAME}{PLACE}dice 8 of 1..200 turn {{ roll then place }}"))
        },
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "an `extends` cycle",
        make: |path| {
            write(path, "game \"One\" extends \"other.rules\"");
            write(&path.with_file_name("other.rules"), format!("game \"Two\" extends \"{FILE}\""));
        },
        commands: READ_RULES,
        cause: "This game extends itself",
    },
    Case {
        name: "a hundred ancestors",
        make: |path| {
            write(path, "game \"Child\" extends \"0.rules\"");
            for n in 0..100 {
                let text = format!("game \"Parent\" extends \"{}.rules\"", n + 1);
                write(&path.with_file_name(format!("{n}.rules")), text);
            }
        },
        commands: READ_RULES,
        cause: "too-large",
    },
    Case {
        name: "ten picks over 64 sites",
        make: |path| {
            let picks: String = (0..10).map(|n| format!("pick site{n} in board ")).collect();
            write(path, format!("{GAME}move runaway {{ {picks} }}"));
        },
        commands: PLAY,
        cause: "`runaway`",
    },
    Case {
        name: "an endless `repeat`",
        make: |path| write(path, format!("{GAME}move runaway {{}} turn {{ repeat runaway }}")),
        commands: PLAY,
        cause: "`runaway`",
    },
    Case {
        name: "a loop of a thousand million",
        make: |path| {
            let clause = "move runaway { for i in 1..1000000000 { put stone on a1 } }";
            write(path, format!("{GAME}{clause}"));
        },
        commands: PLAY,
        cause: "`runaway`",
    },
    Case {
        name: "an endless `again`",
        make: |path| write(path, format!("{GAME}turn {{ again }}")),
        commands: &["check --deny-warnings"],
        cause: "never-ends",
    },
    Case {
        name: "a game of 400,000 moves",
        make: |path| write(path, endless_pdn(100_000)),
        commands: READ_RECORD,
        cause: "100000",
    },
    Case {
        name: "100,000 nested variations",
        make: |path| write(path, format!("[GameType \"20\"] 32-28 {}", "(".repeat(100_000))),
        commands: READ_RECORD,
        cause: "never closed",
    },
    Case {
        name: "a file of 100 MB",
        make: |path| fs::File::create(path).unwrap().set_len(100 << 20).unwrap(),
        commands: READ_EITHER,
        cause: "larger than the limit",
    },
    Case {
        name: "binary junk",
        make: |path| {
            let mut random = Random::new(1, 0);
            write(path, (0..900_000).map(|_| random.word() as u8).collect::<Vec<u8>>());
        },
        commands: READ_EITHER,
        cause: "not-text|no game",
    },
    Case {
        name: "an empty file",
        make: |path| write(path, ""),
        commands: &["check", "moves", "replay"],
        cause: "empty-file|no game",
    },
    Case {
        name: "a folder",
        make: |path| fs::create_dir(path).unwrap(),
        commands: READ_EITHER,
        cause: "it is a folder",
    },
    Case { name: "a missing file", make: |_| {}, commands: READ_EITHER, cause: "no such file" },
];

impl Case {
    pub fn folder(&self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        (self.make)(&folder.path().join(FILE));
        folder
    }

    /// Whether the answer is a short refusal that names the cause.
    pub fn is_refused(&self, output: &Output) -> bool {
        const A_FEW_SCREENS: usize = 8_000;
        let said = String::from_utf8_lossy(&output.stderr);
        output.status.code() == Some(1)
            && self.cause.split('|').any(|cause| said.contains(cause))
            && said.len() < A_FEW_SCREENS
    }
}

/// Runs a command on the file in a folder. The system ends it at [`MEGABYTES`] of memory, and
/// after some seconds of processor time.
pub fn run_capped(folder: &Path, command: &str, seconds: u64) -> Output {
    let (command, arguments) = command.split_once(' ').unwrap_or((command, ""));
    let kilobytes = MEGABYTES << 10;
    let script = format!("ulimit -d {kilobytes} && ulimit -t {seconds} && exec \"$0\" \"$@\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_merels"), command, FILE]);
    // Each thread's stack counts towards the cap, used or not.
    shell.args(arguments.split_whitespace()).env("RAYON_NUM_THREADS", "2");
    shell.current_dir(folder).env("NO_COLOR", "1").output().unwrap()
}
