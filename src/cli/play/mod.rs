//! `merels play`

mod commands;
mod console;
mod course;
mod kept;
mod menu;
mod prompt;
mod requests;
mod saving;
mod store;
mod table;

use std::path::{Path, PathBuf};

use console::Console;
use course::Course;
use saving::Saving;
use table::{Table, is_attended};

use super::arguments::{Settings, Start, one_of};
use super::failure::{Done, Failure};
use super::replay::read_file;
use super::rule_paths::{NoGame, game_of, lasting_name};
use super::thinking::Thinking;
use super::work::{Threads, seed_or_fresh};
use super::{files, language, output, report};
use crate::players::Named;
use crate::records::Record;
use crate::speech::say;
use crate::text::Sources;
use crate::{Dice, Game, Level, Player, Seating, Session};

const DICE: [&str; 2] = ["The program rolls", "You roll real dice, and type how they fell"];

#[derive(clap::Args)]
#[command(after_help = "\
At the prompt, type a move or `help`. Moves can also be piped in, one on each line. A game played \
at a terminal is kept even without --save, and you are told where.

Examples:
  merels play
  merels play nine-mens-morris --level easy
  merels play english-draughts --players computer,human --save evening.merels
  merels play --resume evening.merels
  merels play backgammon --set match=5 --players human,human --dice manual
  merels play shisima --players random,random --seed 1")]
pub struct Arguments {
    /// A name from `merels list`, or the path of a .rules file [default: choose from a list]
    #[arg(value_name = "GAME")]
    game: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    start: Start,
    /// Two of human, computer and random. The first plays the side that moves first
    /// [default: human,computer]
    #[arg(long, value_name = "FIRST,SECOND", value_parser = read_players)]
    players: Option<[Player; 2]>,
    #[command(flatten)]
    thinking: Thinking,
    #[command(flatten)]
    threads: Threads,
    /// Who rolls the dice [default: auto]
    #[arg(long, ignore_case = true, value_parser = one_of::<Dice>(&DICE))]
    dice: Option<Dice>,
    /// Makes the dice repeatable, and the players too unless --time is given
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game in this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that exists
    #[arg(long, requires = "save")]
    force: bool,
    /// Carry on with a saved game, or with the one that was last played at a terminal
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "after"])]
    resume: Option<Option<PathBuf>>,
    /// Draw the board only when `board` is typed
    #[arg(long)]
    no_board: bool,
    /// Stop a game or a match after this many moves and rolls in a row that no person made
    /// [default: 10000 with no points scored]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
}

fn read_players(text: &str) -> Result<[Player; 2], &'static str> {
    let players: Option<Vec<_>> = text.split(',').map(Player::named).collect();
    (players.and_then(|players| players.try_into().ok()))
        .ok_or("name two of human, computer and random, as in human,computer")
}

pub fn run(arguments: &Arguments) -> Done {
    arguments.threads.run(|| play(arguments))?
}

fn play(arguments: &Arguments) -> Done {
    let mut console = Console::open()?;
    let (session, saving) = match &arguments.resume {
        Some(Some(path)) => resume(arguments, path, &mut console)?,
        Some(None) => {
            let speech = language::speech();
            let path =
                kept::latest().ok_or_else(|| Failure::Refused(say!(speech, "save-none-kept")))?;
            output::remark(&say!(speech, "save-kept", path = path.as_path()));
            resume(arguments, &path, &mut console)?
        }
        None => {
            let game = match &arguments.game {
                Some(name) => Some(files::load_for_players(name, &arguments.settings.pairs)?),
                None => menu::choose_game(&mut console, &arguments.settings.pairs)?,
            };
            let Some(game) = game else { return Ok(()) };
            let Some(seating) = first_seating(arguments, &mut console)? else { return Ok(()) };
            begin(arguments, &arguments.thinking.guide(game)?, seating, &mut console)?
        }
    };
    let table = Table { session, saving, console, refused: None };
    Course {
        table,
        draws_board: !arguments.no_board,
        max_moves: arguments.max_moves,
        unattended: 0,
    }
    .run()
}

impl Arguments {
    /// What was asked for, and otherwise what `usual` has.
    fn seating(&self, usual: Seating) -> Seating {
        Seating {
            players: self.players.map_or(usual.players, Vec::from),
            dice: self.dice.unwrap_or(usual.dice),
            strength: self.thinking.strength(usual.strength),
            seed: self.seed.unwrap_or(usual.seed),
        }
    }
}

/// Who plays a new game. `None` if the player leaves the menu.
fn first_seating(arguments: &Arguments, console: &mut Console) -> Done<Option<Seating>> {
    let fresh = || Seating { seed: seed_or_fresh(None), ..Seating::default() };
    let mut seating = arguments.seating(arguments.seed.map_or_else(fresh, Seating::repeatable));
    let is_menu = arguments.game.is_none() && console.is_terminal();
    if is_menu && arguments.players.is_none() {
        let Some(players) = menu::choose_opponent(console)? else { return Ok(None) };
        seating.players = players.into();
    }
    let is_contest =
        [Player::Human, Player::Computer].iter().all(|it| seating.players.contains(it));
    if is_contest && !arguments.thinking.is_given() {
        if is_menu {
            let Some(level) = menu::choose_level(console)? else { return Ok(None) };
            seating.strength.level = level;
        } else if arguments.seed.is_none() {
            // With a seed the level stays as it always was, so that a script gets the same game.
            seating.strength.level = Level::Medium;
        }
    }
    Ok(Some(seating))
}

fn begin(
    arguments: &Arguments,
    game: &Game,
    seating: Seating,
    console: &mut Console,
) -> Done<(Session, Saving)> {
    let beginning = arguments.start.beginning(game)?;
    let (mut record, mut reached) =
        (Record::new(&lasting_name(game), &beginning), beginning.clone());
    reached.play_each(arguments.start.moves(), |position, chosen| record.play(position, chosen))?;

    let session = Session::of_record(record, beginning, seating)?;
    let saving = match &arguments.save {
        Some(path) => Saving::named(path, session.as_record(), arguments.force, console)?,
        None if console.is_terminal() && is_attended(&session) => Saving::kept(session.as_record()),
        None => Saving::default(),
    };
    Ok((session, saving))
}

fn resume(arguments: &Arguments, path: &Path, console: &mut Console) -> Done<(Session, Saving)> {
    let file = read_file(path)?;
    let mut record = Record::read(&file)?;
    let given = &arguments.settings.pairs;
    record.settings.retain(|(name, _)| given.iter().all(|(other, _)| other != name));
    record.settings.extend_from_slice(given);
    let game = match &arguments.game {
        Some(name) => files::load(name, &record.settings)?,
        None => game_of(&record, path).map_err(|error| match error {
            NoGame::Faulty(error) => Failure::Input(error),
            missing @ NoGame::Missing(_) => Failure::Refused(missing.to_string()),
        })?,
    };
    let game = arguments.thinking.guide(language::for_players(Ok(game))?)?;
    record.game = lasting_name(&game);
    let replay = record.replay(&game)?;
    report::print(&replay.diagnostics, &Sources::of(file));
    let is_cut_short = replay.played < record.entries.len();
    if !record.continue_from(&replay) {
        return Err(Failure::Reported);
    }
    let (beginning, seating) =
        (record.beginning(&game)?, arguments.seating(Seating::of(&record, seed_or_fresh(None))));
    let session = Session::of_record(record, beginning, seating)?;
    let elsewhere = arguments.save.as_ref().filter(|other| !kept::is_same_file(other, path));
    let saving = match elsewhere {
        Some(other) => Saving::named(other, session.as_record(), arguments.force, console)?,
        None if is_cut_short && !arguments.force => Saving::beside(path, session.as_record())?,
        None => Saving::resumed(path)?,
    };
    Ok((session, saving))
}
