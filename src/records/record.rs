//! Our own record of a game or a match, as data.

use super::fingerprint::{fingerprint, has_fingerprint};
use crate::notation::write_position;
use crate::text::Span;
use crate::{Error, Game, Move, Position};

/// All that is needed to play a game or a match again. It displays as the text of its file.
///
/// Start one with [`Record::new`] and add to it with [`Record::play`]. To go on with a file, use
/// [`Record::read`], [`Record::replay`] and [`Record::continue_from`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// A built-in game's name, or the path of a rule file.
    pub game: String,
    pub settings: Vec<(String, String)>,
    /// Of the rules under which it was played.
    pub fingerprint: Option<String>,
    /// Absent if the game began as its rules say.
    pub start: Option<String>,
    pub seed: Option<u64>,
    /// Who played, such as `human` or `computer`, in the order of `--players`.
    pub players: Vec<String>,
    /// Every other line of the heading, by name. They are kept, and mean nothing to a replay.
    pub notes: Vec<(String, String)>,
    /// Those of the heading, each without its `#`.
    pub comments: Vec<String>,
    /// Truncate this to take moves back.
    pub entries: Vec<Entry>,
}

/// One numbered line of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub event: Event,
    /// Those that follow it.
    pub comments: Vec<String>,
    /// Where it stands in the file that it was read from, if it was.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A move or a throw. `reaches` tells apart moves that are written alike.
    Move { player: String, text: String, reaches: Option<String> },
    /// With points it gives up one game. Without, it gives up the match too.
    Resigns { player: String, points: Option<i64> },
    /// A result that the moves do not show, such as an agreed draw or a loss on time.
    Declared { winner: Option<String> },
    /// Play goes on from another position.
    SetUp { position: String },
}

impl From<Event> for Entry {
    fn from(event: Event) -> Entry {
        Entry { event, comments: Vec::new(), span: Span::default() }
    }
}

impl Event {
    /// The event of playing a move of `position`. `rivals` are legal moves that could be taken for it.
    pub(super) fn of(position: &Position, chosen: &Move, rivals: &[Move]) -> Event {
        let text = chosen.to_string();
        let has_twin =
            rivals.iter().any(|it| it.state() != chosen.state() && it.to_string() == text);
        let reaches = has_twin.then(|| write_position(position.game().engine(), chosen.state()));
        Event::Move { player: position.turn().to_owned(), text, reaches }
    }
}

impl Record {
    /// An empty record of a game that begins in `start`. `name` must find the game again.
    pub fn new(name: &str, start: &Position) -> Record {
        let game = start.game();
        let is_usual = game.start().is_ok_and(|usual| usual.is_at(start));
        Record {
            game: name.to_owned(),
            settings: game.settings().to_vec(),
            fingerprint: Some(fingerprint(game)),
            start: (!is_usual).then(|| start.to_string()),
            ..Record::default()
        }
    }

    /// Plays a move or a throw, and adds it. Nothing changes if it fails.
    /// The next game of a match needs no entry: go on with its first move.
    pub fn play(&mut self, position: &mut Position, chosen: &Move) -> Result<(), Error> {
        let rivals = if chosen.is_throw() { Vec::new() } else { position.moves()? };
        let mut entry = Entry::from(Event::of(position, chosen, &rivals));
        position.play(chosen)?;
        entry.comments.extend(position.outcome().map(|outcome| match outcome.winner {
            Some(winner) => {
                format!("Won by {winner}, scoring {}: {}", outcome.score, outcome.reason)
            }
            None => format!("Drawn: {}", outcome.reason),
        }));
        self.entries.push(entry);
        Ok(())
    }

    /// Adds that a player gave up: this game for some points, or else the whole match.
    pub fn resign(&mut self, player: &str, points: Option<i64>) {
        self.entries.push(Event::Resigns { player: player.to_owned(), points }.into());
    }

    /// The value of a line of the heading that has no field of its own.
    pub fn note(&self, name: &str) -> Option<&str> {
        self.notes.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    /// Whether `game` has other rules than those under which this was played.
    pub fn rules_changed(&self, game: &Game) -> bool {
        self.fingerprint.as_ref().is_some_and(|then| !has_fingerprint(game, then))
    }
}

/// Whether a tag's value says nothing, as other programs leave it.
pub fn is_blank(value: &str) -> bool {
    matches!(value.trim(), "" | "?")
}
