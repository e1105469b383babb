//! `merels simulate`

use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::arguments::{GameChoice, Start};

use super::failure::Done;
use super::terminal::{self, Destination, Markup};
use super::thinking::Thinking;
use super::work::{Threads, progress_bar, seed_or_fresh};
use super::{files, output};
use crate::service::{Simulate, compare_settings};
use crate::text::safe::harmless;
use crate::{Player, Position};

const MOST_COMBINATIONS: usize = 64;

type Settings = Vec<(String, String)>;

#[derive(clap::Args)]
#[command(after_help = "\
The computer looks at 1000 positions for a move unless --time or --nodes is given.

Examples:
  merels simulate tic-tac-toe --games 100000
  merels simulate tres-en-raya --vary pieces=3,4 --vary movement=adjacent,anywhere
  merels simulate damas --players computer,random --nodes 500 --seed 1
  merels simulate backgammon --set cube=false --profile
  merels simulate my-game.rules --report playtest.html")]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    /// The number of games, or of matches where the game is played as a match
    /// [default: 1000, or 100 if the computer plays]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Makes the run repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays: random or computer, the side that moves first being named first. One name
    /// stands for both sides
    #[arg(long, default_value = "random,random", value_parser = players)]
    players: Players,
    #[command(flatten)]
    thinking: Thinking,
    /// Cut a game off after this many moves, and count it as unfinished
    #[arg(long, default_value_t = 100_000, value_name = "N")]
    max_moves: u64,
    /// Compare values of an option side by side (repeatable, for every combination)
    #[arg(long, value_name = "NAME=A,B", value_parser = variation)]
    vary: Vec<Variation>,
    /// Also write the report as a web page, with plots, clauses fired and a heat map
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also show which clauses take the time in random play, and which the fast path cannot take
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The side that moves first comes first.
#[derive(Clone, Copy)]
struct Players([Player; 2]);

fn players(text: &str) -> Result<Players, &'static str> {
    let player = |name: &str| match name.trim().to_lowercase().as_str() {
        "computer" => Some(Player::Computer),
        "random" => Some(Player::Random),
        _ => None,
    };
    match text.split(',').map(player).collect::<Vec<_>>()[..] {
        [Some(both)] => Ok(Players([both; 2])),
        [Some(first), Some(second)] => Ok(Players([first, second])),
        _ => Err("name one or two players, each random or computer, as in computer,random"),
    }
}

#[derive(Clone)]
struct Variation {
    name: String,
    values: Vec<String>,
}

fn variation(text: &str) -> Result<Variation, &'static str> {
    const FORM: &str = "write an option and its values, as in pieces=3,4";
    let word =
        |word: &str| Some(word.trim().nfc().collect()).filter(|word: &String| !word.is_empty());
    let (name, values) = text.split_once('=').ok_or(FORM)?;
    let values = values.split(',').map(word).collect::<Option<_>>().ok_or(FORM)?;
    Ok(Variation { name: word(name).ok_or(FORM)?, values })
}

pub fn run(arguments: &Arguments) -> Done {
    let combinations = arguments.combinations().unwrap_or_else(|problem| {
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, problem + "\n").exit()
    });
    // Every mistake is found before the first game is played.
    let starts = arguments.starts(&combinations)?;
    let page = arguments
        .report
        .as_deref()
        .map(|path| Destination::open(path, Markup::Html))
        .transpose()?;
    let usual = Simulate::default();
    let request = Simulate {
        games: arguments.games,
        seed: seed_or_fresh(arguments.seed),
        players: arguments.players.0.into(),
        strength: arguments.thinking.strength(usual.strength),
        max_moves: arguments.max_moves,
        detailed: page.is_some(),
        profile: arguments.profile,
    };
    if !request.players.contains(&Player::Computer)
        && (request.strength != usual.strength || arguments.thinking.has_files())
    {
        let warning = "--time, --nodes, --level, --weights and --tables do nothing without `--players computer`";
        output::remark(&format!("warning: {warning}"));
    }
    let starts = starts.into_iter().zip(combinations).collect();
    let reply = arguments.threads.run(|| compare_settings(starts, &request, &progress_bar()))??;
    // The page comes first, so that a closed pipe does not lose it.
    let written = page.as_ref().map_or(Ok(()), |page| page.write(&reply.to_html()));
    match page {
        Some(page) if page.is_standard_output() => {}
        _ if arguments.json => output::json(&reply)?,
        _ => output::styled(&reply.to_text(terminal::style()))?,
    }
    written
}

impl Arguments {
    /// Each way to give every varied option one of its values. Without `--vary` there is one.
    fn combinations(&self) -> Result<Vec<Settings>, String> {
        let mut combinations = vec![Settings::new()];
        for Variation { name, values } in &self.vary {
            let mut given = self.game.settings.pairs.iter().chain(&combinations[0]);
            if given.any(|(other, _)| other == name) {
                let name = harmless(name);
                return Err(format!("`{name}` is given twice: put all its values in one --vary"));
            }
            if combinations.len() * values.len() > MOST_COMBINATIONS {
                return Err(format!("--vary can compare at most {MOST_COMBINATIONS} combinations"));
            }
            let extend = |earlier: &Settings| -> Vec<Settings> {
                let with = |value: &String| [earlier.clone(), vec![(name.clone(), value.clone())]];
                values.iter().map(|value| with(value).concat()).collect()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        Ok(combinations)
    }

    fn starts(&self, combinations: &[Settings]) -> Done<Vec<Position>> {
        let all = |varied: &Settings| [self.game.settings.pairs.as_slice(), varied].concat();
        let first = files::load(&self.game.name, &all(&combinations[0]))?;
        let others = combinations[1..].iter().map(|varied| first.with_settings(&all(varied)));
        let games = std::iter::once(Ok(first.clone())).chain(others);
        games.map(|game| Ok(self.start.reach(&self.thinking.guide(game?)?)?)).collect()
    }
}
