//! Times `merels solve` on the catalogue, and fails if a value is wrong or a target is missed.
//!
//! `cargo bench --bench solve` runs every case, and a word after `--` chooses some by name.
//! Processor time and peak memory are read from Linux's `/proc`, and left out elsewhere.

use std::error::Error;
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

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words.first().is_some_and(|word| word == "solve") {
        // Each case runs in a process of its own, so that its peak memory is its own.
        let status = merels::internals::main();
        writeln!(std::io::stdout(), "{}", json!({"cpu": cpu_seconds(), "peak": peak_megabytes()}))?;
        return Ok(status);
    }
    let rows = ROW_GAMES.map(|(game, plies)| (game, plies, ROW_GAME_SECONDS));
    let mut all_met = true;
    for (game, plies, seconds) in
        rows.into_iter().chain([("six-mens-morris", None, MORRIS_SECONDS)])
    {
        for case in [game.to_owned(), format!("{game} --no-symmetry")] {
            if words.iter().all(|word| word.starts_with("--") || case.contains(word)) {
                all_met &= measure(&case, plies, seconds)?;
            }
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(case: &str, plies: Option<u64>, target: f64) -> Result<bool, Box<dyn Error>> {
    let started = Instant::now();
    let output = Command::new(std::env::current_exe()?)
        .args(["solve", "--json", "--threads", "2"])
        .args(case.split(' '))
        .stderr(Stdio::inherit())
        .output()?;
    let seconds = started.elapsed().as_secs_f64();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let [answer, cost] = &lines.collect::<Result<Vec<_>, _>>()?[..] else {
        return Err(format!("{case} was not solved").into());
    };
    let is_right =
        answer["plies"] == json!(plies) && answer["winner"] == json!(plies.map(|_| "white"));
    let is_within =
        seconds < target && cost["peak"].as_f64().is_none_or(|peak| peak < MAX_MEGABYTES);
    let verdict = match (is_right, is_within) {
        (false, _) => "WRONG VALUE",
        (true, false) => "TARGET MISSED",
        (true, true) => "ok",
    };
    writeln!(
        std::io::stdout(),
        "{case:<52}{:>9} positions {seconds:>7.2} s ({:>3.0}% of target) {:>6} s CPU {:>5} MB  {verdict}",
        answer["positions"].to_string(),
        100.0 * seconds / target,
        cost["cpu"].to_string(),
        cost["peak"].to_string(),
    )?;
    Ok(is_right && is_within)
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
