//! Other programs' IDs for a position, as fields of our own form.

mod gnu;
mod xg;

use super::{
    BEAVERS_OPTION, CRAWFORD_PLAYED, CUBE_LIMIT_OPTION, JACOBY_OPTION, LENGTH_OPTION, OFFERS,
    POINTS, option, variable,
};
use crate::Game;
use crate::records::problem::RecordProblem;
use crate::records::referee::hint;
use crate::rules::Side;
use crate::rules::board::Site;
use crate::text::safe::quote;

const ANSWERED_IN_KIND: &str = "A beaver is on offer in it. Take the ID from before the double, and add `--after \"double, beaver\"`";

struct Id {
    /// Each player's men on their own points from 1 up, and then on the bar.
    men: [[u32; POINTS + 1]; 2],
    on_roll: Side,
    situation: Option<Situation>,
}

/// The cube, the dice, the score and the rules.
struct Situation {
    stake: i64,
    owner: Option<Side>,
    /// Zeros before the roll.
    dice: [u32; 2],
    /// Whether the player on roll has offered a double.
    is_doubled: bool,
    /// The points that win. Play for money has 0.
    length: u32,
    scores: [u32; 2],
    is_crawford_game: bool,
    jacoby: bool,
    beavers: Option<bool>,
    cube_limit: Option<i64>,
}

fn read(text: &str) -> Option<(&'static str, Result<Id, &'static str>)> {
    let gnu = || Some(("GNU Backgammon ID", gnu::read(text)?));
    xg::read(text).map(|id| ("backgammon XGID", id)).or_else(gnu)
}

/// An ID as fields of our own form. `None` if the text is nothing like one.
pub fn read_id(game: &Game, text: &str) -> Option<Result<String, RecordProblem>> {
    let (format, id) = read(text)?;
    let fields = id.map_err(str::to_owned).and_then(|id| id.fields(game));
    let title = quote(game.title());
    Some(fields.map_err(|reason| RecordProblem::BadPosition { format, title, reason }))
}

/// The game under the options that an ID states and the user has not set. It stays as it is if the
/// text is no ID or they do not fit, and reading the position then says what is wrong.
pub fn game_for_id(game: Game, text: &str) -> Game {
    let id = read(text).and_then(|(_, id)| id.ok());
    let Some(situation) = id.and_then(|id| id.situation) else { return game };
    let limit = situation.cube_limit.map(|limit| (CUBE_LIMIT_OPTION, limit.to_string()));
    let stated = situation.options(&game).into_iter().chain(limit);
    stated.fold(game, |game, (name, value)| match is_set(&game, name) {
        true => game,
        false => game.with_option(name, &value).unwrap_or(game),
    })
}

fn is_set(game: &Game, option: &str) -> bool {
    game.settings().iter().any(|(name, _)| name == option)
}

impl Id {
    fn fields(&self, game: &Game) -> Result<String, String> {
        let board = self.board(game)?;
        let Some(situation) = &self.situation else { return Ok(board) };
        situation.check_options(game)?;
        let fields = board + &situation.fields(game)?;
        if !situation.is_doubled {
            return Ok(fields);
        }
        let doubled = game.position(&fields).and_then(|mut position| {
            position.play_all(OFFERS[0])?;
            Ok(position.to_string())
        });
        doubled.map_err(|error| {
            format!("Its double is not legal. {}", hint(&error).trim_end_matches('.'))
        })
    }

    fn board(&self, game: &Game) -> Result<String, String> {
        let (rules, start) = (game.rules(), game.start().map_err(|error| error.to_string())?);
        let reserve = |number: usize| {
            let found = rules.reserves.iter().find(|reserve| reserve.number == Some(number as i64));
            found
                .filter(|_| rules.board.is_two_way_track() && rules.board.len() == POINTS)
                .map(|it| &it.name)
        };
        let (bar, off) =
            reserve(POINTS + 1).zip(reserve(0)).ok_or("It describes a backgammon board")?;
        let men = self.men;
        if (0..POINTS).any(|point| men[0][point] > 0 && men[1][POINTS - 1 - point] > 0) {
            return Err("It has men of both players on one point".to_owned());
        }
        let mut fields = String::new();
        for (side, player) in rules.players.pairs() {
            let pieces = (0..POINTS).flat_map(|site| rules.pieces_on(start.state(), Site(site)));
            let all: u64 =
                pieces.filter(|(owner, ..)| *owner == side).map(|(.., count)| count).sum();
            let borne_off = all.checked_sub(men[side.0].iter().sum::<u32>().into());
            let borne_off =
                borne_off.ok_or_else(|| format!("It gives {player} more than {all} men"))?;
            let places = (1..=POINTS).map(|point| point.to_string()).chain([bar.clone()]);
            let held = places.zip(men[side.0]).filter(|(_, count)| *count > 0);
            let held: String = held.map(|(place, count)| format!(" {place}*{count}")).collect();
            fields += &format!("{player}:{held} {off}*{borne_off}; ");
        }
        Ok(format!("{fields}turn: {}", rules.players[self.on_roll]))
    }
}

impl Situation {
    /// The options that the ID states and the user has not, where they can make a difference to
    /// this game. A higher limit on the cube makes none until the next double would pass ours.
    fn options(&self, game: &Game) -> Vec<(&'static str, String)> {
        let (rules, for_money) = (game.rules(), self.length == 0);
        let own_limit = option(rules, CUBE_LIMIT_OPTION).and_then(|it| it.value.parse().ok());
        let matters =
            |limit: &i64| own_limit.is_some_and(|own: i64| *limit < own || 2 * self.stake > own);
        let stated = [
            (JACOBY_OPTION, (for_money && self.owner.is_none()).then(|| self.jacoby.to_string())),
            (BEAVERS_OPTION, self.beavers.filter(|_| for_money).map(|it| it.to_string())),
            (CUBE_LIMIT_OPTION, self.cube_limit.filter(matters).map(|it| it.to_string())),
        ];
        let is_new = |(name, value): &(&str, String)| {
            !is_set(game, name)
                && option(rules, name).map_or("false", |option| &option.value) != value
        };
        let stated = stated.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let length = i64::from(self.length);
        let length =
            (length != rules.target.unwrap_or(0)).then(|| (LENGTH_OPTION, length.to_string()));
        length.into_iter().chain(stated.filter(is_new)).collect()
    }

    fn check_options(&self, game: &Game) -> Result<(), String> {
        let options = self.options(game);
        if let Some((name, _)) =
            options.iter().find(|(name, _)| option(game.rules(), name).is_none())
        {
            return Err(format!("It needs an option `{name}`, which this game does not have"));
        }
        if let Some((name, it)) =
            options.iter().find(|(name, it)| game.with_option(name, it).is_err())
        {
            return Err(format!("It needs `{name}` to be {it}, which this game does not allow"));
        }
        let flags: Vec<String> =
            options.iter().map(|(name, it)| format!("--set {name}={it}")).collect();
        if flags.is_empty() { Ok(()) } else { Err(format!("It needs `{}`", flags.join(" "))) }
    }

    fn fields(&self, game: &Game) -> Result<String, String> {
        let (rules, [die, other_die], in_match) = (game.rules(), self.dice, self.length > 0);
        if in_match && self.scores.iter().any(|&score| score >= self.length) {
            return Err("Its match is already won".to_owned());
        }
        if self.dice != [0, 0] && !self.dice.iter().all(|die| (1..=6).contains(die)) {
            return Err("Its dice must show 1 to 6".to_owned());
        }
        let at_match_point = in_match && self.scores.contains(&(self.length - 1));
        // Rules with no Crawford game have no need to remember one.
        let is_past = at_match_point && variable(rules, CRAWFORD_PLAYED).is_some();
        let score = |side: Side| {
            (
                format!("{}.score", rules.players[side]),
                in_match.then(|| self.scores[side.0].to_string()),
            )
        };
        let fields = [
            ("stake".to_owned(), (self.stake > 1).then(|| self.stake.to_string())),
            ("cube_owner".to_owned(), self.owner.map(|side| rules.players[side].clone())),
            ("dice".to_owned(), (die > 0).then(|| format!("{die} {other_die}"))),
            score(Side::BOTTOM),
            score(Side::TOP),
            ("crawford_game".to_owned(), self.is_crawford_game.then(|| true.to_string())),
            (CRAWFORD_PLAYED.to_owned(), is_past.then(|| true.to_string())),
        ];
        let fields = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let field = |(name, value): (String, String)| match name
            .rsplit('.')
            .next()
            .and_then(|name| variable(rules, name))
        {
            Some(_) => Ok(format!("; {name}: {value}")),
            None => Err(format!("It has `{name}: {value}`, which this game cannot hold")),
        };
        fields.map(field).collect()
    }
}
