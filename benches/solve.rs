//! Times `merels solve` on the catalogue, and fails if a value is wrong or a target is missed.
//!
//! `cargo bench --bench solve` runs every short case. Words after `--` choose cases by their
//! arguments, the long ones included.
//! Processor time and peak memory are read from Linux's `/proc`, and left out elsewhere.

use std::error::Error;
use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

/// The arguments, and the plies in which white wins unless it is a draw.
const ROW_GAMES: [(&str, Option<u64>); 15] = [
    ("tic-tac-toe", None),
    ("terni-lapilli", None),
    ("tres-en-raya", Some(9)),
    ("tres-en-raya --set movement=anywhere", None),
    ("tres-en-raya --set pieces=4", Some(11)),
    ("three-mens-morris", Some(9)),
    ("tapatan", Some(9)),
    ("achi", Some(11)),
    ("picaria", None),
    ("picaria-13", Some(5)),
    ("birrguu-matya", None),
    ("shisima", None),
    ("tant-fant", None),
    ("tahir", None),
    ("tahir-five", Some(7)),
];
const ROW_GAME_SECONDS: f64 = 1.0;
const MORRIS_SECONDS: f64 = 180.0;
const MAX_MEGABYTES: f64 = 2_000.0;
const TABLE_MICROSECONDS: f64 = 1.5;
const LARGE_MEGABYTES: f64 = 16_000.0;
/// Where a whole game's tables go. The folder is new each time.
const FOLDER: &str = "FOLDER";

struct Case {
    arguments: String,
    /// Figures of the reply, by their JSON pointers. Fractions may be out by `tolerance`.
    expected: Vec<(&'static str, Value)>,
    tolerance: f64,
    /// The targets. Processor time is for each position.
    seconds: f64,
    microseconds: f64,
    megabytes: f64,
    is_long: bool,
}

fn case(arguments: &str, expected: &[(&'static str, Value)]) -> Case {
    Case {
        arguments: arguments.to_owned(),
        expected: expected.to_vec(),
        tolerance: 0.0,
        seconds: f64::INFINITY,
        microseconds: f64::INFINITY,
        megabytes: LARGE_MEGABYTES,
        is_long: false,
    }
}

fn cases() -> Vec<Case> {
    let rows = ROW_GAMES.map(|(game, plies)| (game, plies, ROW_GAME_SECONDS));
    let small = rows.into_iter().chain([("six-mens-morris", None, MORRIS_SECONDS)]).flat_map(
        |(game, plies, seconds)| {
            let expected = [("/plies", json!(plies)), ("/winner", json!(plies.map(|_| "white")))];
            [game.to_owned(), format!("{game} --no-symmetry")].map(|game| Case {
                seconds,
                megabytes: MAX_MEGABYTES,
                ..case(&game, &expected)
            })
        },
    );
    // docs/analysis.md says who published these values.
    let endings = |pieces: u8, figure| Case {
        microseconds: TABLE_MICROSECONDS,
        is_long: pieces > 10,
        ..case(
            &format!("nine-mens-morris --set flying=true --endgames {pieces} --tables {FOLDER}"),
            &[figure],
        )
    };
    let hypergammon = "tests/fixtures/solved/hypergammon-white-leads.rules --set cube=false";
    let kalah = "tests/fixtures/solved/kalah-for-points.rules --set pits=4";
    let large = [
        endings(10, ("/classes/14/wins", json!(28_819))),
        endings(18, ("/classes/48/wins", json!(240_426_123))),
        Case {
            tolerance: 1e-7,
            is_long: true,
            ..case(hypergammon, &[("/expected", json!(0.083_679_5))])
        },
        Case { is_long: true, ..case(kalah, &[("/winner", json!("white")), ("/score", json!(2))]) },
    ];
    small.chain(large).collect()
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words.first().is_some_and(|word| word == "solve") {
        // Each case runs in a process of its own, so that its peak memory is its own.
        let status = merels::internals::main();
        writeln!(std::io::stdout(), "{}", json!({"cpu": cpu_seconds(), "peak": peak_megabytes()}))?;
        return Ok(status);
    }
    let words = Vec::from_iter(words.iter().filter(|word| !word.starts_with("--")));
    let mut all_met = true;
    for case in cases().iter().filter(|case| !case.is_long || !words.is_empty()) {
        if words.iter().all(|word| case.arguments.contains(*word)) {
            all_met &= measure(case)?;
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(case: &Case) -> Result<bool, Box<dyn Error>> {
    let (folder, started) = (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?, Instant::now());
    let argument = |word| if word == FOLDER { folder.path().as_os_str() } else { OsStr::new(word) };
    let output = Command::new(std::env::current_exe()?)
        .args(["solve", "--json", "--threads", "2"])
        .args(case.arguments.split(' ').map(argument))
        .stderr(Stdio::inherit())
        .output()?;
    let seconds = started.elapsed().as_secs_f64();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let [answer, cost] = &lines.collect::<Result<Vec<_>, _>>()?[..] else {
        return Err(format!("{} was not solved", case.arguments).into());
    };
    let is_right = case.expected.iter().all(|(pointer, expected)| {
        let found = answer.pointer(pointer);
        match (found.and_then(Value::as_f64), expected.as_f64()) {
            (Some(found), Some(expected)) => (found - expected).abs() <= case.tolerance,
            _ => found == Some(expected),
        }
    });
    let positions = positions(answer);
    let microseconds = cost["cpu"].as_f64().map_or(0.0, |cpu| 1e6 * cpu / positions as f64);
    let is_within = seconds < case.seconds
        && microseconds <= case.microseconds
        && cost["peak"].as_f64().is_none_or(|peak| peak < case.megabytes);
    let verdict = match (is_right, is_within) {
        (false, _) => "WRONG VALUE",
        (true, false) => "TARGET MISSED",
        (true, true) => "ok",
    };
    writeln!(
        std::io::stdout(),
        "{:<72}{positions:>11} positions {seconds:>7.2} s {:>7} s CPU ({microseconds:>5.2} µs each) {:>5} MB  {verdict}",
        case.arguments,
        cost["cpu"].to_string(),
        cost["peak"].to_string(),
    )?;
    Ok(is_right && is_within)
}

fn positions(answer: &Value) -> u64 {
    let classes = answer["classes"].as_array().into_iter().flatten();
    let counts = classes.flat_map(|class| ["wins", "losses", "draws"].map(|name| &class[name]));
    counts.chain([&answer["positions"]]).filter_map(Value::as_u64).sum()
}

fn cpu_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    Some(
        user_and_system.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()?
            / TICKS_A_SECOND,
    )
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()?.div_ceil(1_024))
}
