//! Records of games, in our own format and in other programs'.
//!
//! Every reader turns a file into a [`Scoresheet`] for each game, by playing its moves under a
//! rule file. Every writer starts from scoresheets, so it writes only what was found legal.

mod conversion;
mod encoding;
mod fingerprint;
mod format;
mod legacy;
mod library;
mod limits;
mod mat;
mod own;
mod parts;
mod pdn;
mod problem;
mod record;
mod referee;
mod resignation;
mod scoresheet;
mod spoken;
mod text;
mod unlikely;

pub use conversion::{Conversion, Converted, Joiner};
pub use encoding::{decode, encoding_named};
pub use fingerprint::{fingerprint, has_fingerprint};
pub use format::Format;
pub use library::Library;
pub use limits::MOVES;
pub use parts::{Part, Parts};
pub use record::{Entry, Event, Record};
pub use referee::{Referee, hint};
pub use resignation::resignation_points;
pub use scoresheet::Scoresheet;
#[cfg(feature = "cli")]
pub use {limits::MAX_RECORD_BYTES, unlikely::unlikely_piece};

use crate::text::safe::quote;
use crate::text::{Diagnostic, FileId, SourceFile, Sources, Span};
use crate::{Error, Game, Position};
use problem::RecordProblem;
use referee::Refusal;

/// One game of a file as far as it is legal, or why it could not be begun.
pub type Checked = Result<Scoresheet, Refusal>;

/// Plays each game of a file, in any of the formats. There is at least one item.
pub fn check<'a>(text: &'a str, library: &'a Library) -> impl Iterator<Item = Checked> + 'a {
    check_as(Format::of(text), text, library)
}

fn check_as<'a>(
    format: Option<Format>,
    text: &'a str,
    library: &'a Library,
) -> impl Iterator<Item = Checked> + 'a {
    let mut games = format.into_iter().flat_map(|format| format.check(text, library)).peekable();
    let nothing = || Err(Diagnostic::new(&RecordProblem::Unrecognised, None).into());
    games.peek().is_none().then(nothing).into_iter().chain(games)
}

/// Writes games in one format. Its text may lag behind, until a match is whole.
pub trait Writer {
    /// The text that is ready: of this game alone, or of all those that were held before it.
    fn add(&mut self, sheet: &Scoresheet) -> Result<String, Refusal>;

    /// The text that ends the file.
    fn finish(&mut self) -> String {
        String::new()
    }
}

pub use mat::MatWriter;
pub use own::RecordWriter;
pub use pdn::PdnWriter;

/// The position that some text describes: in our own form, as a PDN FEN, or as a backgammon ID,
/// which may set options. Our own fields may follow the others, as in `4HPwATDgc/ABMA; dice: 6 4`.
pub fn read_position(game: &Game, text: &str) -> Result<Position, Error> {
    let own_error = match game.position(text) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    let (head, more) = text.split_once(';').unwrap_or((text, ""));
    let game = &mat::game_for_id(game.clone(), head);
    let foreign = pdn::read_fen(game, head).or_else(|| mat::read_id(game, head));
    let fields = foreign.ok_or(own_error)?.map_err(|problem| {
        let file = SourceFile { name: "position".to_owned(), text: quote(head) };
        let span = Span { file: FileId::OWN, start: 0, end: file.text.len() };
        Error::new(Diagnostic::new(&problem, span), &Sources::of(file))
    })?;
    game.position(format!("{fields};{more}").trim_end_matches(';'))
}
