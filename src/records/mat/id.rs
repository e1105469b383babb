//! GNU Backgammon's position ID, alone or with its match ID: `4HPwATDgc/ABMA:cAkAAAAAAAAA`.

use super::{LENGTH_OPTION, POINTS};
use crate::Game;
use crate::records::problem::{RecordProblem, quotable};
use crate::rules::Rules;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const POSITION_LETTERS: usize = 14;
const MATCH_LETTERS: usize = 12;

/// The bits of an ID, the first being the lowest.
struct Bits(u128);

impl Bits {
    fn read(text: &str, letters: usize) -> Option<Bits> {
        let digit = |letter| BASE64.iter().position(|&other| other == letter);
        let digits = text.bytes().map(digit).filter(|_| text.len() == letters);
        let number =
            digits.into_iter().try_fold(0, |all: u128, it| Some(all << 6 | it? as u128))?;
        (text.len() == letters).then(|| Bits((number << (128 - 6 * letters)).swap_bytes()))
    }

    fn take(&mut self, count: u32) -> u32 {
        let value = self.0 & ((1 << count) - 1);
        self.0 >>= count;
        value as u32
    }

    /// A one for each man, and then a zero.
    fn men(&mut self) -> u32 {
        let men = self.0.trailing_ones();
        self.0 >>= men + 1;
        men
    }
}

/// An ID as fields of our own form, in which the first player is the one on roll.
/// `None` if the text is nothing like one.
pub fn read_id(game: &Game, text: &str) -> Option<Result<String, RecordProblem>> {
    let unlabelled = |text: &str| text.rsplit("ID:").next().unwrap_or("").trim().to_owned();
    let text = unlabelled(&text.replace("Match ID:", ":"));
    let (position, rest) =
        text.split_once(':').map_or((&*text, None), |(it, rest)| (it, Some(rest)));
    let position = Bits::read(position.trim(), POSITION_LETTERS)?;
    let fields = board(game, position).and_then(|board| {
        let Some(rest) = rest else { return Ok(board) };
        let bits = Bits::read(rest.trim(), MATCH_LETTERS).ok_or("A match ID has 12 letters")?;
        Ok(board + &situation(game.rules(), bits)?)
    });
    let (format, title) = ("GNU Backgammon ID", quotable(game.title()));
    Some(fields.map_err(|reason| RecordProblem::BadPosition { format, title, reason }))
}

fn board(game: &Game, mut bits: Bits) -> Result<String, String> {
    let (rules, start) = (game.rules(), game.start().map_err(|error| error.to_string())?);
    let reserve = |number: usize| {
        let found = rules.reserves.iter().find(|reserve| reserve.number == Some(number as i64));
        found.filter(|_| rules.board.is_track() && rules.board.len() == POINTS).map(|it| &it.name)
    };
    let (bar, off) =
        reserve(POINTS + 1).zip(reserve(0)).ok_or("It describes a backgammon board")?;
    let mut men = [[0; POINTS + 1]; 2];
    // The player who is not on roll comes first.
    men.iter_mut().rev().flatten().for_each(|count| *count = bits.men());
    if bits.0 != 0 {
        return Err("It has men beyond the last point".to_owned());
    }
    if (0..POINTS).any(|point| men[0][point] > 0 && men[1][POINTS - 1 - point] > 0) {
        return Err("It has men of both players on one point".to_owned());
    }
    let mut fields = String::new();
    for (side, player) in rules.players.iter().enumerate() {
        let pieces = (0..POINTS).flat_map(|site| rules.pieces_on(start.state(), site));
        let all: u64 = pieces.filter(|(owner, ..)| *owner == side).map(|(.., count)| count).sum();
        let borne_off = all.checked_sub(men[side].iter().sum::<u32>().into());
        let borne_off =
            borne_off.ok_or_else(|| format!("It gives {player} more than {all} men"))?;
        let places = (1..=POINTS).map(|point| point.to_string()).chain([bar.clone()]);
        let held = places.zip(men[side]).filter(|(_, count)| *count > 0);
        let held: String = held.map(|(place, count)| format!(" {place}*{count}")).collect();
        fields += &format!("{player}:{held} {off}*{borne_off}; ");
    }
    Ok(format!("{fields}turn: {}", rules.players[0]))
}

/// The cube, the dice and the score.
fn situation(rules: &Rules, mut bits: Bits) -> Result<String, String> {
    let [cube, owner, on_roll, crawford, _state, _turn, doubled, _resigned] =
        [4, 2, 1, 1, 3, 1, 1, 2].map(|count| bits.take(count));
    let [die, other_die, length, score, other_score] = [3, 3, 15, 15, 15].map(|it| bits.take(it));
    if doubled == 1 {
        return Err(
            "A double is on offer in it. Take the ID from before, and add `--after double`".into(),
        );
    }
    if i64::from(length) != rules.target.unwrap_or(0) {
        return Err(format!("Its match ID needs `--set {LENGTH_OPTION}={length}`"));
    }
    let player = |seat: u32| &rules.players[usize::from(seat != on_roll)];
    let at_match_point = length > 0 && [score, other_score].contains(&(length - 1));
    let fields = [
        (cube > 0, "stake".to_owned(), (1_u32 << cube).to_string()),
        (owner < 2, "cube_owner".to_owned(), player(owner).clone()),
        (die > 0, "dice".to_owned(), format!("{die} {other_die}")),
        (length > 0, format!("{}.score", player(0)), score.to_string()),
        (length > 0, format!("{}.score", player(1)), other_score.to_string()),
        (crawford == 1, "crawford_game".to_owned(), true.to_string()),
        (at_match_point, "crawford_played".to_owned(), true.to_string()),
    ];
    // A game under other options may have no use for some of these.
    let is_kept = |field: &str| {
        let name = field.rsplit('.').next();
        rules.variables.iter().any(|it| it.stored && Some(it.name.as_str()) == name)
    };
    let fields = fields.iter().filter(|(applies, name, _)| *applies && is_kept(name));
    Ok(fields.map(|(_, name, value)| format!("; {name}: {value}")).collect())
}
