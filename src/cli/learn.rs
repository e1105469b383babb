//! `merels learn`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::arguments::GameChoice;
use super::failure::{Done, Failure};
use super::thinking::{duration, weights_file, with_weights};
use super::work::{Threads, bar, seed_or_fresh};
use super::writing::{self, Draft};
use super::{files, output};
use crate::service::{self, Contest, Learn, Stage};
use crate::text::safe::harmless;
use crate::text::wording::with_commas;
use crate::{Game, Monitor};

/// The width of the learning curve's bars at all the points.
const BAR: f64 = 20.0;

/// Whether Ctrl-C has been pressed, or the weights could not be saved.
static IS_STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = "\
The weights are saved as it goes. Ctrl-C stops it, and the same command goes on from there.

Examples:
  merels learn my-game.rules --time 10m
  merels play my-game.rules --weights my-game.weights
  merels learn nackgammon --from backgammon --time 2m
  merels learn examples/reversi.rules --games 20000 --seed 1 --output reversi.weights")]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    /// How long to learn, as in 30s or 10m [default: 10m, unless --games is given]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    /// How many games to learn from. With --seed, the weights are then repeatable
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Fixes the dice, the random moves and the first weights
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where the weights go. If they are there already, it goes on with them [default: GAME.weights]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Start from a file of weights, or from those of a built-in game, which may have other rules
    #[arg(long, alias = "weights", value_name = "FILE|GAME")]
    from: Option<String>,
    /// The turns that each move of its practice looks ahead. More is slower, but can pay in a game
    /// of threats [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    depth: Option<u8>,
    /// The games of the last match, against the player that it would replace
    /// [default: as many as fit in a tenth of the time]
    #[arg(long = "match", value_name = "N")]
    match_games: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let game = arguments.game.load()?;
    let stem = Path::new(&game.sources().own().name).file_stem().unwrap_or_default().to_owned();
    let path = arguments
        .output
        .clone()
        .unwrap_or_else(|| Path::new(&stem).with_added_extension("weights"));
    let (game, parent, rival) = arguments.beginning(game, &path)?;
    let (request, shown) =
        (arguments.request(path.exists()), harmless(&path.display().to_string()));
    // A file that cannot be written is found out before any time is spent.
    draft(&path).map_err(|error| writing::unwritable(&path, &error))?;
    // A second Ctrl-C does not wait. If no handler can be set, each stage is still saved.
    _ = ctrlc::set_handler(|| {
        if IS_STOPPED.swap(true, Relaxed) {
            std::process::exit(130)
        }
    });
    let bar = bar("{wide_bar} {percent:>3}%  {eta} left");
    let (mut saved, mut is_first, watched) = (Ok(()), true, bar.clone());
    let monitor = Monitor::new(move |progress| {
        watched.set_length(progress.total.unwrap_or(0));
        watched.set_position(progress.done);
        if IS_STOPPED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let keep = |stage: &Stage, weights: &[u8]| {
        saved = draft(&path).and_then(|draft| draft.finish_with(weights));
        IS_STOPPED.fetch_or(saved.is_err(), Relaxed);
        bar.suspend(|| {
            if std::mem::take(&mut is_first) {
                output::remark("    time        games   error   points against no weights");
            }
            output::remark(&curve_line(stage));
        });
    };
    let learnt = arguments
        .threads
        .run(|| service::learn(&game, parent.as_deref(), &request, &monitor, keep))?;
    bar.finish_and_clear();
    saved.map_err(|error| writing::unwritable(&path, &error))?;
    let learnt = learnt.map_err(|error| match error.code() {
        "cancelled" => Failure::Refused(format!(
            "Stopped. The weights so far are in {shown}, and the same command goes on with them"
        )),
        _ => error.into(),
    })?;
    if arguments.json {
        return Ok(output::json(&learnt)?);
    }
    let games = with_commas(learnt.games);
    output::line(&format!(
        "Learnt from {games} games, with seed {}. Play with `--weights {shown}`.",
        learnt.seed
    ))?;
    Ok(verdict(&learnt.contest, rival).iter().try_for_each(|line| output::line(line))?)
}

impl Arguments {
    /// The game as the computer now plays it, the weights to start from, and words for that player.
    fn beginning(&self, game: Game, path: &Path) -> Done<(Game, Option<Vec<u8>>, &'static str)> {
        if path.exists() {
            let shown = harmless(&path.display().to_string());
            let game = with_weights(&game, path).map_err(|failure| match failure {
                Failure::Refused(cause) => {
                    Failure::Refused(format!("{cause}. It is left as it is: give another --output"))
                }
                other => other,
            })?;
            let (weights, copy) = (weights_file(path)?, path.with_added_extension("old"));
            draft(&copy)
                .and_then(|draft| draft.finish_with(&weights))
                .map_err(|error| writing::unwritable(&copy, &error))?;
            let instead = if self.from.is_some() { ", and not with --from" } else { "" };
            output::remark(&format!(
                "Going on with {shown}{instead}. A copy is kept in {shown}.old."
            ));
            return Ok((game, Some(weights), "its earlier weights"));
        }
        let parent = self.from.as_deref().map(|name| {
            match Path::new(name).is_file() && !name.ends_with(".rules")
                || name.ends_with(".weights")
            {
                true => weights_file(Path::new(name)),
                false => service::weights_of(&files::load(name, &[])?).ok_or_else(|| {
                    Failure::Refused(format!("No weights are built in for `{}`", harmless(name)))
                }),
            }
        });
        let rival = if game.network().is_some() { "the built-in weights" } else { "no weights" };
        Ok((game, parent.transpose()?, rival))
    }

    fn request(&self, is_resumed: bool) -> Learn {
        let seed = seed_or_fresh(self.seed);
        let name =
            |path: &str| Path::new(path).file_name().unwrap_or_default().display().to_string();
        // Folders are left out, since the file may be shared.
        let mut words = vec![format!("merels learn {}", name(&self.game.name))];
        words.extend(
            self.game.settings.pairs.iter().map(|(name, value)| format!("--set {name}={value}")),
        );
        words.extend(
            self.from.iter().filter(|_| !is_resumed).map(|from| format!("--from {}", name(from))),
        );
        words.extend(self.depth.map(|depth| format!("--depth {depth}")));
        words.extend(self.time.map(|time| format!("--time {}s", time.as_secs_f64())));
        words.extend(self.games.map(|games| format!("--games {games}")));
        let command = format!("{} --seed {seed}", words.join(" "));
        let seconds = self.time.map(|time| time.as_secs_f64());
        Learn {
            games: self.games,
            seconds,
            seed,
            depth: self.depth,
            match_games: self.match_games,
            command,
        }
    }
}

fn draft(path: &Path) -> std::io::Result<Draft> {
    if path.exists() { Draft::of_existing(path) } else { Draft::of_new(path) }
}

fn curve_line(Stage { games, seconds, error, trial }: &Stage) -> String {
    let (minutes, seconds) = (*seconds as u64 / 60, *seconds as u64 % 60);
    let start = format!("{minutes:5}:{seconds:02} {:>12}  {error:.4}", with_commas(*games));
    let bar = "#".repeat((BAR * trial.share).round() as usize);
    match trial.games() {
        0 => start,
        games => format!("{start}   {:3.0}% of {games:<3} {bar}", 100.0 * trial.share),
    }
}

fn verdict(contest: &Contest, rival: &str) -> Vec<String> {
    let judgement = match contest.interval {
        _ if contest.games() == 0 => {
            return vec!["No match was finished, so its strength is not known.".to_owned()];
        }
        [low, _] if low > 0.5 => "It is the stronger.",
        [_, high] if high < 0.5 => "It is the weaker. Let it learn for longer, or play without it.",
        _ => "That does not show which is the stronger. --match N plays more games.",
    };
    vec![
        format!("Against the computer with {rival}, at 10 ms a move,"),
        format!("it {contest}."),
        judgement.to_owned(),
    ]
}
