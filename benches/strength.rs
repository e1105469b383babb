//! How strong the computer is. docs/computer.md has the figures and the commands.
//!
//! - `match GAME ONE OTHER [GAMES]` plays two players, each a command or `random`. A command is given
//!   `GAME --position - --json`, as `merels best` takes them.
//! - `threes GAME [POSITIONS]` asks for the answer to an open three in gomoku, at a second a move.

use std::io::{BufRead, BufReader, Write, stdout};
use std::process::{Child, ChildStdout, Command, Stdio};

use merels::internals::{Random, Share};
use merels::{Budget, Computer, Game, Level, Monitor, Move, Position, Strength};

/// Each pair of games begins with the same random moves, unless it has dice.
const RANDOM_MOVES: usize = 2;
/// A game that goes on for longer counts as a draw.
const MOST_MOVES: usize = 1_000;
/// One game for each core.
const TABLES: u64 = 2;

type Measured<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// `None` plays at random.
struct Player(Option<(Child, BufReader<ChildStdout>)>);

impl Player {
    fn start(command: &str, game: &str) -> Measured<Player> {
        let mut words = command.split_whitespace().chain(game.split_whitespace());
        let Some(program) = words.next().filter(|word| *word != "random") else {
            return Ok(Player(None));
        };
        let mut command = Command::new(program);
        command.args(words).args(["--position", "-", "--json"]);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or("no output")?);
        Ok(Player(Some((child, output))))
    }

    fn choose(&mut self, position: &Position, random: &mut Random) -> Measured<Move> {
        let mut moves = position.moves()?;
        let Some((child, output)) = self.0.as_mut().filter(|_| moves.len() > 1) else {
            return Ok(moves.swap_remove(random.below(moves.len())));
        };
        writeln!(child.stdin.as_ref().ok_or("no input")?, "{position}")?;
        let mut line = String::new();
        output.read_line(&mut line)?;
        let answer: serde_json::Value = serde_json::from_str(&line)?;
        Ok(position.find_move(answer["move"].as_str().ok_or(line.clone())?)?)
    }
}

/// A name or a path, and any `--set NAME=VALUE`.
fn load(words: &str) -> Measured<Game> {
    let mut words = words.split_whitespace();
    let name = words.next().ok_or("no game")?;
    let game = match std::fs::read_to_string(name) {
        Ok(text) => Game::from_text(name, &text)?,
        Err(_) => Game::built_in(name)?,
    };
    Ok(words
        .filter_map(|it| it.split_once('='))
        .try_fold(game, |game, (name, value)| game.with_option(name, value))?)
}

/// The first player's points, in halves.
fn play(game: &Game, players: &mut [Player; 2], number: u64) -> Measured<u64> {
    let [luck, whims] = &mut [0, 1].map(|stream| Random::new(number / 2, stream));
    let (mut position, own) = (game.start()?, game.players()[number as usize % 2]);
    let mut has_dice = false;
    for step in 0..MOST_MOVES {
        if let Some(outcome) = position.outcome() {
            return Ok(outcome.winner.map_or(1, |winner| 2 * u64::from(winner == own)));
        }
        let mut chosen = match step < RANDOM_MOVES && !has_dice {
            true => Player(None).choose(&position, luck)?,
            false => players[usize::from(position.turn() != own)].choose(&position, whims)?,
        };
        if chosen.is_roll() {
            let mut rolls = position.rolls(&chosen)?;
            let weights = rolls.iter().map(|(_, chance)| (chance * 1e6) as u32);
            (chosen, has_dice) = (rolls.swap_remove(luck.weighted(weights)).0, true);
        }
        position.play(&chosen)?;
    }
    Ok(1)
}

fn contest(words: &str, commands: [&str; 2], games: u64) -> Measured<String> {
    let game = load(words)?;
    let table = |first: u64| -> Measured<Vec<u64>> {
        let players = &mut [Player::start(commands[0], words)?, Player::start(commands[1], words)?];
        (first..games).step_by(TABLES as usize).map(|number| play(&game, players, number)).collect()
    };
    let tables = std::thread::scope(|scope| {
        let running = Vec::from_iter((0..TABLES).map(|first| scope.spawn(move || table(first))));
        running
            .into_iter()
            .map(|it| it.join().map_err(|_| "a table failed")?)
            .collect::<Measured<Vec<_>>>()
    })?;
    let [lost, drawn, won] =
        [0, 1, 2].map(|halves| tables.iter().flatten().filter(|it| **it == halves).count() as u64);
    let [low, high] = Share { count: won + drawn / 2, of: games }.interval().map(|end| 100.0 * end);
    let share = (100 * won + 50 * drawn) as f64 / games as f64;
    Ok(format!(
        "{words}: won {won}, drew {drawn}, lost {lost}: {share:.0}% ({low:.0}% to {high:.0}%)"
    ))
}

/// Whether the player to move can make a row that two different moves would complete.
fn can_make_open_four(position: &Position) -> Measured<bool> {
    let (own, text) = (position.turn(), position.to_string());
    let after =
        |text: &str, site: &Move| text.replacen(&format!("{own}:"), &format!("{own}: {site}"), 1);
    let moves = position.moves()?;
    let stones = Vec::from_iter(
        position
            .pieces()
            .into_iter()
            .filter(|it| it.owner.as_deref() == Some(own))
            .map(|it| it.place),
    );
    let place = |name: &str| (i32::from(name.as_bytes()[0]), name[1..].parse::<i32>().unwrap_or(0));
    let is_near = |site: &&Move| {
        let (file, rank) = place(&site.to_string());
        stones
            .iter()
            .map(|it| place(it))
            .any(|it| (it.0 - file).abs() <= 2 && (it.1 - rank).abs() <= 2)
    };
    let near = Vec::from_iter(moves.iter().filter(is_near));
    let wins = |text: &str| position.game().position(text).is_ok_and(|it| it.outcome().is_some());
    Ok(near.iter().any(|first| {
        let four = after(&text, first);
        near.iter().filter(|second| wins(&after(&four, second))).count() >= 2
    }))
}

/// The second player faces a three, whole or split, among a few stones that make no line.
fn threes(game: &str, count: u64) -> Measured<String> {
    let game = load(game)?;
    let [first, second] = game.players();
    let second_each = Strength::new(Level::Hard, Budget::Time(std::time::Duration::from_secs(1)));
    let (mut computer, mut missed) = (Computer::new(&game, second_each), 0);
    for number in 0..count {
        let random = &mut Random::new(number, 0);
        let (file, rank) = (5 + random.below(5) as i32, 5 + random.below(5) as i32);
        let (across, up) = [(1, 0), (0, 1), (1, 1), (1, -1)][number as usize % 4];
        let name = |file: i32, rank: i32| format!("{}{}", char::from(b'a' + file as u8), rank + 1);
        let steps = [[-1, 0, 1], [-1, 0, 2], [-2, 0, 1]][number as usize % 3];
        let three = steps.map(|step| name(file + step * across, rank + step * up)).join(" ");
        let apart = [(2, 1), (-3, 1)].map(|(x, y)| name(file + x, rank + y));
        let mut position = game.position(&format!(
            "{first}: {three}; {second}: {}; turn: {second}",
            apart.join(" ")
        ))?;
        position.play(&computer.choose(&position, number, &Monitor::default())?)?;
        missed += u64::from(can_make_open_four(&position)?);
    }
    Ok(format!("missed {missed} of {count} open threes"))
}

fn main() -> Measured<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let count = |words: &[&str]| words.first().map_or(Ok(100), |word| word.parse());
    let line = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["match", game, one, other, ref rest @ ..] => contest(game, [one, other], count(rest)?)?,
        ["threes", game, ref rest @ ..] => threes(game, count(rest)?)?,
        _ => "Give `match GAME ONE OTHER [GAMES]` or `threes GAME [POSITIONS]`.".to_owned(),
    };
    Ok(writeln!(stdout(), "{line}")?)
}
