//! Times refusals and large files under a cap on memory, and fails if a target is missed.
//!
//! `cargo bench --bench limits` needs Linux, for the caps.

#[path = "../tests/suite/limits/cases.rs"]
mod cases;

use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitCode, Output};
use std::time::Instant;

use cases::{CASES, FILE, endless_pdn, run_capped};

const REFUSAL_SECONDS: f64 = 2.0;
/// Ten times the input may cost this many times as much. Quadratic cost would make it 100.
const MOST_GROWTH: f64 = 15.0;

/// A name, a command, the smaller size, and the file of a size. The smaller is far above the usual,
/// so that starting the program does not hide the growth.
type Growth = (&'static str, &'static str, usize, fn(usize) -> String);

const GROWTHS: [Growth; 7] = [
    ("definitions", "check --quick", 900, |size| {
        variant(size, |n| format!("let _near{n} = adjacent(mine) and ranks(1..{})\n", n % 7 + 1))
    }),
    ("moves", "check --quick", 150, |size| {
        let moves =
            (0..size).map(|n| format!("move step{n} {{ from mine to adjacent and empty }}\n"));
        let heading =
            "game \"Many\" board grid 8 by 8 piece man { on rank(1) } draw no_men when no mine";
        format!("{heading} example \"Start\" {{ moves 22 }}\n{}", moves.collect::<String>())
    }),
    ("examples", "check --quick", 900, |size| {
        variant(size, |n| format!("example \"Number {n}\" {{ after \"d2, d6\" moves 22 }}\n"))
    }),
    ("moves of a record", "replay", 2_000, |size| {
        let round = "1. white: a1-b2\n2. black: h2-g3\n3. white: b2-a1\n4. black: g3-h2\n";
        let start = "white: king@a1; black: king@h2; turn: white";
        format!("merels record 1\ngame: russian-draughts\nstart: {start}\n\n{}", round.repeat(size))
    }),
    ("moves of a PDN game", "replay", 2_000, endless_pdn),
    ("games of a PDN file", "replay", 500, |size| {
        include_str!("../tests/fixtures/records/annotated.pdn").repeat(size)
    }),
    ("matches of a .mat file", "replay", 50, |size| {
        include_str!("../tests/fixtures/records/three-games.mat").repeat(size)
    }),
];

fn variant(size: usize, line: fn(usize) -> String) -> String {
    format!(
        "game \"Long\" extends \"nine-mens-morris\"\n{}",
        (0..size).map(line).collect::<String>()
    )
}

/// The least of three times, in seconds.
fn timed(folder: &Path, command: &str) -> (f64, Output) {
    const GIVE_UP_SECONDS: u64 = 60;
    let once = |_| {
        let started = Instant::now();
        let output = run_capped(folder, command, GIVE_UP_SECONDS);
        (started.elapsed().as_secs_f64(), output)
    };
    (0..3).map(once).min_by(|one, other| one.0.total_cmp(&other.0)).expect("three runs")
}

fn main() -> io::Result<ExitCode> {
    let (mut out, mut all_met) = (io::stdout(), true);
    let mut verdict = |is_right: bool, is_within: bool| {
        all_met &= is_right && is_within;
        match (is_right, is_within) {
            (false, _) => "WRONG ANSWER",
            (true, false) => "TARGET MISSED",
            (true, true) => "ok",
        }
    };
    for case in CASES {
        let (folder, mut slowest, mut is_right) = (case.folder(), (0.0, ""), true);
        for command in case.commands {
            let (seconds, output) = timed(folder.path(), command);
            is_right &= case.is_refused(&output);
            slowest = if seconds > slowest.0 { (seconds, command) } else { slowest };
        }
        let (share, command) = (slowest.0 / REFUSAL_SECONDS, slowest.1);
        let verdict = verdict(is_right, share < 1.0);
        writeln!(out, "{:<36}{command:<22}{share:>5.2} of the time allowed  {verdict}", case.name)?;
    }
    for (name, command, size, file) in GROWTHS {
        let folder = tempfile::tempdir()?;
        let cost = |size| {
            std::fs::write(folder.path().join(FILE), file(size))?;
            io::Result::Ok(timed(folder.path(), command))
        };
        let (small, large) = (cost(size)?, cost(10 * size)?);
        let growth = large.0 / small.0;
        let verdict = verdict(large.1.status.success(), growth < MOST_GROWTH);
        writeln!(out, "ten times the {name:<44}{growth:>5.1} times the cost       {verdict}")?;
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
