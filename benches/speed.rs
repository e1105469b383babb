//! How fast games load and play, as ratios within one run: `cargo bench --bench speed`.

use std::error::Error;
use std::time::{Duration, Instant};

use merels::Game;
use merels::internals::{History, Random, Runner, Series, Tier, engine, simulate};

const SAMPLE: Duration = Duration::from_millis(300);
const GAMES: [(&str, &str); 12] = [
    ("rules/tic-tac-toe", ""),
    ("examples/connect-four", ""),
    ("rules/english-draughts", "quiet_limit=10"),
    ("rules/nine-mens-morris", "flying=true quiet_limit=10"),
    ("rules/backgammon", "cube=false"),
    ("rules/damas", ""),
    ("rules/international-draughts", ""),
    ("rules/turkish-draughts", ""),
    ("examples/reversi", ""),
    ("examples/kalah", ""),
    ("examples/hex", "size=6"),
    ("examples/hex", "size=19"),
];

type Fallible<T> = Result<T, Box<dyn Error>>;

fn load(path: &str, settings: &str) -> Fallible<Game> {
    let game = Game::from_text(path, &std::fs::read_to_string(format!("{path}.rules"))?)?;
    let mut pairs = settings.split_whitespace().filter_map(|pair| pair.split_once('='));
    Ok(pairs.try_fold(game, |game, (name, value)| game.with_option(name, value))?)
}

/// Random moves a second on one thread, once the plans are made.
fn speed(game: &Game, tier: Tier) -> Fallible<f64> {
    let engine = engine(game);
    let (mut runner, mut history) = (Runner::with_tier(engine, tier), History::new(&engine.rules));
    let (start, mut random) = (engine.start().map_err(|_| "no start")?, Random::new(1, 0));
    let mut play = |games: u64| {
        (0..games)
            .map(|_| {
                runner
                    .playout(&mut start.clone(), &mut history, &mut random, 10_000)
                    .map_or(0, |playout| playout.moves)
            })
            .sum::<u64>()
    };
    play(4);
    let (began, mut moves, mut batch) = (Instant::now(), 0, 1);
    while began.elapsed() < SAMPLE {
        moves += play(batch);
        batch += batch / 4 + 1;
    }
    Ok(moves as f64 / began.elapsed().as_secs_f64())
}

fn shipped() -> Fallible<Vec<String>> {
    let mut paths = Vec::new();
    for entry in std::fs::read_dir("rules")?.chain(std::fs::read_dir("examples")?) {
        paths.extend(entry?.path().to_string_lossy().strip_suffix(".rules").map(str::to_owned));
    }
    Ok(paths)
}

fn slowest_load() -> Fallible<(Duration, String)> {
    let mut times = Vec::new();
    for path in shipped()? {
        let began = Instant::now();
        load(&path, "")?.start()?;
        times.push((began.elapsed(), path));
    }
    Ok(times.into_iter().max().ok_or("no rule files")?)
}

fn simulation_time(game: &Game, threads: usize) -> Fallible<f64> {
    let series = Series { games: 300_000, seed: 1, max_moves: 10_000 };
    let (pool, start) =
        (rayon::ThreadPoolBuilder::new().num_threads(threads).build()?, game.start()?);
    let began = Instant::now();
    pool.install(|| simulate(&start, series, 0..series.games, &|_| true))
        .map_err(|_| "a fault in play")?;
    Ok(began.elapsed().as_secs_f64())
}

fn main() -> Fallible<()> {
    println!("{:<52}{:>12}{:>16}{:>14}", "Random play", "moves/s", "x interpreted", "x plain");
    for (path, settings) in GAMES {
        let game = load(path, settings)?;
        let (native, portable, plain) = (
            speed(&game, Tier::Native)?,
            speed(&game, Tier::Portable)?,
            speed(&game, Tier::Plain)?,
        );
        println!(
            "{:<52}{native:>12.0}{:>16.1}{:>14.0}",
            format!("{path} {settings}"),
            native / portable,
            native / plain
        );
    }
    println!("\n{:<52}{:>12}{:>16}", "Other wordings", "moves/s", "x the example");
    let wordings = std::fs::read_dir("tests/fixtures/wordings")?.map(|entry| Ok(entry?.path()));
    let mut wordings = wordings.collect::<Fallible<Vec<_>>>()?;
    wordings.sort();
    for path in wordings.iter().map(|path| path.with_extension("")) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let game = name.split('.').next().unwrap_or_default();
        let example = load(&format!("examples/{game}"), "")
            .or_else(|_| load(&format!("rules/{game}"), ""))?;
        let example = example.with_option("cube", "false").unwrap_or(example);
        let own = speed(&load(&path.to_string_lossy(), "")?, Tier::Native)?;
        println!("{name:<52}{own:>12.0}{:>16.2}", own / speed(&example, Tier::Native)?);
    }
    println!("\n{:<52}{:>12}", "Every shipped game, slowest first", "moves/s");
    let mut speeds = Vec::new();
    for path in shipped()? {
        let game = load(&path, "")?;
        speeds.push((
            speed(&game.with_option("cube", "false").unwrap_or(game), Tier::Native)? as u64,
            path,
        ));
    }
    speeds.sort();
    speeds.iter().for_each(|(speed, path)| println!("{path:<52}{speed:>12}"));
    let (time, path) = slowest_load()?;
    println!("\nSlowest to load: {path}, {time:.1?}");
    let game = load("rules/english-draughts", "")?;
    simulation_time(&game, 2)?;
    let gain = |_| Ok(simulation_time(&game, 1)? / simulation_time(&game, 2)?);
    let mut gains = (0..5).map(gain).collect::<Fallible<Vec<f64>>>()?;
    gains.sort_by(f64::total_cmp);
    println!("Two threads against one, median of five: {:.2}x", gains[2]);
    Ok(())
}
