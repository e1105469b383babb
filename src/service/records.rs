//! Records of games and positions, in our own format and in other programs'.

use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Mistake;
use crate::game::{Error, Game, Outcome, Position};
use crate::records::{
    self, Checked, Conversion, Format, Joiner, Library, Part, Parts, Record, Scoresheet,
};
use crate::text::{Diagnostic, SourceFile};
use crate::why::refusal;
use crate::work::Monitor;

/// The position that some text describes: in our own form, as a PDN FEN, or as a GNU Backgammon ID
/// or an XGID. An ID sets the options that it states and the game has not set, so go on with
/// [`Position::game`].
///
/// ```
/// let game = merels::Game::built_in("english-draughts")?;
/// assert_eq!(merels::service::position(&game, "W:W32:B1")?.moves()?.len(), 2);
/// # Ok::<(), merels::Error>(())
/// ```
pub fn position(game: &Game, text: &str) -> Result<Position, Error> {
    records::read_position(game, text)
}

/// How [`replay`] and [`convert`] read a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Replay {
    /// A name such as `windows-1251`. Without one it is told from the file.
    pub encoding: Option<String>,
}

/// The reply of [`replay`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Replayed {
    /// In the order of the file.
    pub games: Vec<ReplayedGame>,
    /// Each player's points after the last game, if that is part of a match or a session.
    pub score: Option<Vec<i64>>,
    /// The encoding that the file was read in, if that is a guess.
    pub guessed_encoding: Option<&'static str>,
}

/// One game of a file, as far as it is legal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReplayedGame {
    /// The number of legal moves.
    pub moves: usize,
    /// Whether it has no error.
    pub legal: bool,
    /// How it ended, by the rules or by the file's word.
    pub result: Option<Outcome>,
    /// The text of its last position, unless it could not be begun.
    pub position: Option<String>,
    /// What stopped it.
    pub error: Option<RecordFinding>,
    /// What was doubtful.
    pub warnings: Vec<RecordFinding>,
    /// Its worst moves, if it was [reviewed](super::review).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<Mistake>>,
}

/// Something wrong in a file of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RecordFinding {
    /// A short, stable name, such as `illegal-move`.
    pub code: String,
    /// What is wrong, with no full stop.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
}

/// The reply of [`convert`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Converted {
    /// The new file, which reads back as the same games.
    pub text: String,
    /// The number of games that are not in it.
    pub left_out: usize,
    /// Why they are not, and what was doubtful in any game.
    pub findings: Vec<RecordFinding>,
    #[serde(skip)]
    passages: Vec<Range<usize>>,
    /// The encoding that the file was read in, if that is a guess.
    pub guessed_encoding: Option<&'static str>,
}

/// Plays every game of a record, a PDN file, backgammon match text or a list of moves. `game` is
/// for a file that names no built-in one. Progress is counted in bytes.
///
/// ```
/// use merels::{Game, Monitor, service};
///
/// let (file, game) = (b"1. 11-15 23-19 2. 8-12 *", Game::built_in("english-draughts")?);
/// let reply = service::replay(file, Some(&game), &Default::default(), &Monitor::default())?;
/// assert_eq!((reply.games[0].moves, reply.games[0].legal), (2, false));
/// # Ok::<(), merels::Error>(())
/// ```
pub fn replay(
    file: &[u8],
    game: Option<&Game>,
    request: &Replay,
    monitor: &Monitor,
) -> Result<Replayed, Error> {
    let mut reply = Replayed::default();
    each_part(file, game, request, monitor, |part, library| {
        reply.guessed_encoding = part.guess;
        for game in check_games(part, library) {
            game.iter().for_each(|sheet| reply.score = sheet.totals.map(|totals| totals.to_vec()));
            reply.games.push(ReplayedGame::new(&game, part));
        }
    })?;
    Ok(reply)
}

/// Writes the legal games of a file in another format. The other arguments are those of [`replay`].
///
/// ```
/// use merels::service::{RecordFormat, convert};
///
/// let (file, game) = (b"1. 11-15 23-19 *", merels::Game::built_in("english-draughts")?);
/// let reply = convert(file, RecordFormat::Record, Some(&game), &Default::default(), &Default::default())?;
/// assert_eq!(merels::Session::resume(&reply.text, None, 0)?.0.history().len(), 2);
/// # Ok::<(), merels::Error>(())
/// ```
pub fn convert(
    file: &[u8],
    format: Format,
    game: Option<&Game>,
    request: &Replay,
    monitor: &Monitor,
) -> Result<Converted, Error> {
    let (mut reply, mut joiner) = (Converted::default(), Joiner::default());
    each_part(file, game, request, monitor, |part, library| {
        let (found, converted) = convert_part(part, library, format);
        reply.guessed_encoding = part.guess;
        reply.left_out += found.len();
        let mut diagnostics =
            Vec::from_iter(found.into_iter().flat_map(|it| it.unwrap_or_else(|it| vec![*it])));
        for records::Converted { games, passage } in converted {
            match passage.and_then(|passage| joiner.admit(passage)) {
                Ok(text) => {
                    reply.passages.push(reply.text.len()..reply.text.len() + text.len());
                    reply.text += &text;
                    reply.left_out -= games;
                }
                Err(refusal) => diagnostics.push(*refusal),
            }
        }
        reply.findings.extend(diagnostics.iter().map(|it| RecordFinding::new(it, part)));
    })?;
    Ok(reply)
}

/// A game or a match of a file.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RecordedGame {
    /// The name of its rules.
    pub game: String,
    /// What the file says of it, such as who played, by the file's own names for those.
    pub notes: Vec<(String, String)>,
    /// Its moves and rolls.
    pub length: usize,
    /// Whether it says who is to play each side, as one of our own saved games does.
    pub is_seated: bool,
    /// For [`Session::resume`](crate::Session::resume).
    pub record: String,
}

impl Converted {
    /// Each game or match on its own, if they were converted to our own records.
    pub fn games(&self) -> Vec<RecordedGame> {
        let game = |range: &Range<usize>| {
            let text = self.text.get(range.clone())?.to_owned();
            let file = SourceFile { name: String::new(), text };
            let Record { game, notes, entries, seed, .. } = Record::read(&file).ok()?;
            let (length, is_seated) = (entries.len(), seed.is_some());
            Some(RecordedGame { game, notes, length, is_seated, record: file.text })
        };
        self.passages.iter().filter_map(game).collect()
    }
}

fn each_part(
    file: &[u8],
    game: Option<&Game>,
    request: &Replay,
    monitor: &Monitor,
    mut take: impl FnMut(&Part, &Library),
) -> Result<(), Error> {
    /// Single games run on as one session of match text only within a part.
    const PART_BYTES: usize = 1 << 20;
    let encoding = request.encoding.as_deref().map(records::encoding_named).transpose();
    let encoding = encoding
        .map_err(|advice| Error::refusal("bad-request", &format!("For the encoding, {advice}")))?;
    let own = game.map(|game| (game.sources().own().name.clone(), game.clone()));
    let settings = game.map_or(Vec::new(), |game| game.settings().to_vec());
    let library = Library::of_built_ins(own.as_ref().map(|(name, _)| name.clone()), settings, own);
    let chunks = file.chunks(PART_BYTES).zip((0..).step_by(PART_BYTES));
    let chunks = chunks.take_while(|(_, done)| monitor.goes_on(*done, Some(file.len() as u64)));
    for Ok(part) in Parts::new(
        chunks.map(|(bytes, _)| Ok::<_, Infallible>(bytes.to_vec())),
        encoding,
        PART_BYTES,
        &library,
    ) {
        Error::unless_cancelled(monitor, Ok(()))?;
        take(&part, &library);
    }
    Ok(())
}

impl ReplayedGame {
    pub(crate) fn new(game: &Checked, part: &Part) -> ReplayedGame {
        let (sheet, finding) = (game.as_ref().ok(), |it| RecordFinding::new(it, part));
        let warnings =
            sheet.iter().flat_map(|sheet| &sheet.diagnostics).filter(|it| !it.is_error());
        ReplayedGame {
            moves: sheet.map_or(0, |sheet| sheet.moves),
            legal: error_in(game).is_none(),
            result: sheet.and_then(Scoresheet::result),
            position: sheet.map(|sheet| sheet.end.position.to_string()),
            error: error_in(game).map(finding),
            warnings: warnings.map(finding).collect(),
            mistakes: None,
        }
    }
}

impl RecordFinding {
    fn new(diagnostic: &Diagnostic, part: &Part) -> RecordFinding {
        let Diagnostic { code, message, help, span, .. } = diagnostic.clone();
        RecordFinding { code, message, help, line: span.map(|span| part.line(span)) }
    }
}

/// What was found in one game, or why it could not be begun.
pub type Found = Result<Vec<Diagnostic>, Box<Diagnostic>>;

pub fn found_in(game: Checked) -> Found {
    game.map(|sheet| sheet.diagnostics)
}

pub fn error_in(game: &Checked) -> Option<&Diagnostic> {
    game.as_ref().map_or_else(|obstacle| Some(&**obstacle), Scoresheet::error)
}

/// Plays each game of a part. A move that is refused gets the sentence of the rule that refuses it.
pub fn check_games<'a>(part: &'a Part, library: &'a Library) -> impl Iterator<Item = Checked> {
    let explain = |mut sheet: Scoresheet| {
        let reason = sheet.refused.as_ref().and_then(|text| refusal(&sheet.end.position, text));
        let error = sheet.diagnostics.iter_mut().find(|it| it.code == "illegal-move");
        if let Some((error, reason)) = error.zip(reason) {
            error.help = Some(format!("{reason} {}", error.help.as_deref().unwrap_or("")));
        }
        sheet
    };
    part.games(library).map(move |game| game.map(explain))
}

/// What was found in each game, and what became of the legal ones.
pub fn convert_part(
    part: &Part,
    library: &Library,
    format: Format,
) -> (Vec<Found>, Vec<records::Converted>) {
    let mut conversion = Conversion::new(format);
    let games = check_games(part, library).inspect(|game| {
        game.iter().filter(|sheet| sheet.error().is_none()).for_each(|sheet| conversion.add(sheet));
    });
    (games.map(found_in).collect(), conversion.finish(part.is_last))
}
