//! A game in progress: its record, where that leads, and what was taken back.
//!
//! Every roll and random choice follows from the seed and its place in the record. So a game that
//! is resumed, or taken back and played again, meets the same dice.

use serde::Serialize;

use super::{Dice, Moment, Seating};
use crate::engine::Random;
use crate::game::{Error, Finding, Game, Move, Outcome, Position};

use crate::players::{Computer, Level, Player, Strength, random_move, throw_dice};
use crate::records::{Entry, Event, Record, resignation_points};
use crate::rules::Side;
use crate::speech::{Conjunction, say};
use crate::text::{SourceFile, Sources};
use crate::work::Monitor;

/// A game or a match in progress, with its players, its dice and its record.
///
/// ```
/// use merels::{Due, Game, Monitor, Player, Seating, Session};
///
/// let mut seating = Seating::default();
/// (seating.players, seating.seed) = (vec![Player::Human, Player::Random], 7);
/// let mut session = Session::new(&Game::built_in("tic-tac-toe")?.start()?, seating)?;
///
/// session.play(&session.position().find_move("b2")?)?;
/// while session.due()? == Due::Program {
///     let reply = session.choose(&Monitor::default())?;
///     session.play(&reply)?;
/// }
/// assert_eq!(session.history().len(), 2);
///
/// // A record holds all that is needed to go on.
/// let (mut resumed, warnings) = Session::resume(&session.record(), None, 0)?;
/// assert_eq!(resumed.undo()?[0], "x: b2");
/// assert!(warnings.is_empty() && resumed.history().is_empty());
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Debug)]
pub struct Session {
    seating: Seating,
    present: Moment,
    record: Record,
    beginning: Position,
    /// What each `undo` took back, the latest last.
    undone: Vec<Vec<Entry>>,
    /// Made when first needed, and again when its level changes.
    computer: Option<Computer>,
}

/// What a [`Session`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Due {
    /// A person's move.
    Person,
    /// A move that [`Session::choose`] gives: the computer's, a random one, or a roll with no
    /// alternative.
    Program,
    /// This game is over, and the match goes on with [`Session::next_game`].
    NextGame,
    /// Play is over.
    Nothing,
}

impl Session {
    /// A game that begins in `start`.
    pub fn new(start: &Position, seating: Seating) -> Result<Session, Error> {
        Session::of_record(
            Record::new(&start.game().sources().own().name, start),
            start.clone(),
            seating,
        )
    }

    /// Goes on with the text of a record, under `game` or else the built-in game that it names. The
    /// record's options and seating hold, and `seed` is used only if it has none.
    ///
    /// If the rules have changed, it is played as far as it is legal, and the findings say so.
    pub fn resume(
        record: &str,
        game: Option<&Game>,
        seed: u64,
    ) -> Result<(Session, Vec<Finding>), Error> {
        let file = SourceFile { name: "record".to_owned(), text: record.to_owned() };
        let (mut record, sources) = (Record::read(&file)?, Sources::of(file));
        let game = game.cloned().map_or_else(|| Game::built_in(&record.game), Ok)?;
        let game = match game.settings() == record.settings {
            true => game,
            false => game.with_settings(&record.settings)?,
        };
        record.game.clone_from(&game.sources().own().name);
        let replay = record.replay(&game)?;
        if !record.continue_from(&replay) {
            return Err(Error { diagnostics: replay.diagnostics, sources });
        }
        let findings = replay.diagnostics.iter().map(|it| Finding::new(it, &sources)).collect();
        let (beginning, seating) = (record.beginning(&game)?, Seating::of(&record, seed));
        Ok((Session::of_record(record, beginning, seating)?, findings))
    }

    /// Every entry of the record must be legal.
    pub(crate) fn of_record(
        record: Record,
        beginning: Position,
        mut seating: Seating,
    ) -> Result<Session, Error> {
        seating.players.resize(beginning.game().players().len(), Player::Human);
        let (present, undone) = (Moment::new(beginning.clone()), Vec::new());
        let mut session = Session { seating, present, record, beginning, undone, computer: None };
        session.seating.write_into(&mut session.record);
        session.replay()?;
        Ok(session)
    }

    /// A game that begins with some moves and throws, separated by commas, as far as they are legal.
    pub fn after(start: &Position, moves: &str, seating: Seating) -> Result<Session, Error> {
        let mut record = Record::new(&start.game().sources().own().name, start);
        // The moves may be those that show a fault, and end in it.
        let _ = start.clone().play_each(moves, |position, chosen| record.play(position, chosen));
        Session::of_record(record, start.clone(), seating)
    }

    /// Plays what a later record of this session has gained, which is quicker than to resume it.
    /// False if it is no such record, and the session may then have played a part of it.
    pub fn catch_up(&mut self, record: &str) -> bool {
        let file = SourceFile { name: "record".to_owned(), text: record.to_owned() };
        let Ok(later) = Record::read(&file) else { return false };
        let known = self.record.entries.len();
        let entries = later.entries.iter().take(known).cloned().collect();
        if (Record { entries, ..later.clone() }).to_string() != self.record() {
            return false;
        }
        later.entries.into_iter().skip(known).all(|entry| {
            self.undone.clear();
            self.present.apply(&entry).map(|()| self.record.entries.push(entry)).is_ok()
        })
    }

    /// Where play stands.
    pub fn present(&self) -> &Moment {
        &self.present
    }

    /// Where it stood at the beginning, and after each line of the [history](Session::history).
    pub fn moments(&self) -> Result<Vec<Moment>, Error> {
        let mut moment = Moment::new(self.beginning.clone());
        let mut moments = vec![moment.clone()];
        for entry in &self.record.entries {
            moment.apply(entry)?;
            moments.push(moment.clone());
        }
        Ok(moments)
    }

    /// A fresh game from the same position, with other dice and the players changing sides.
    pub fn return_game(&self) -> Result<Session, Error> {
        let seed = Random::new(self.seating.seed, u64::MAX).word() >> 32;
        let mut seating = Seating { seed, ..self.seating.clone() };
        seating.players.rotate_left(1);
        Session::of_record(
            Record::new(&self.record.game, &self.beginning),
            self.beginning.clone(),
            seating,
        )
    }

    /// Where the present game has got to.
    pub fn position(&self) -> &Position {
        &self.present.referee.position
    }

    /// The latest move of the present game that named a site, for a picture to mark.
    pub fn last_move(&self) -> Option<&Move> {
        self.present.marked.as_ref()
    }

    /// How the present game ended, by the rules or by a player's word.
    pub fn outcome(&self) -> Option<Outcome> {
        self.present.referee.outcome()
    }

    /// Each player's points in a match, in the order of [`Game::players`], with those of the present
    /// game if it is over.
    pub fn scores(&self) -> Vec<i64> {
        self.present.referee.scores().to_vec()
    }

    /// Who plays, and how.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// Changes how hard the computer tries.
    pub fn set_strength(&mut self, strength: Strength) {
        self.reseat(Seating { strength, ..self.seating.clone() });
    }

    /// Changes who plays from here on, and how.
    pub fn reseat(&mut self, mut seating: Seating) {
        seating.players.resize(self.seating.players.len(), Player::Human);
        (self.seating, self.computer) = (seating, None);
        self.seating.write_into(&mut self.record);
    }

    /// Each move, roll and resignation so far, as in `white: d2`.
    pub fn history(&self) -> Vec<String> {
        self.phrases(&self.record.entries)
    }

    /// The text of the record, for [`Session::resume`] and for `merels play --resume`.
    pub fn record(&self) -> String {
        self.record.to_string()
    }

    pub(crate) fn beginning(&self) -> &Position {
        &self.beginning
    }

    pub(crate) fn as_record(&self) -> &Record {
        &self.record
    }

    /// Each player's name and who plays them, from the side that moves first on.
    pub fn seats(&self) -> Vec<(&str, Player)> {
        let (players, first) = (&self.beginning.game().rules().players, self.beginning.side());
        [first, first.other()].map(|side| (players[side].as_str(), self.player(side))).into()
    }

    pub(crate) fn player(&self, side: Side) -> Player {
        self.seating.players[usize::from(side != self.beginning.side())]
    }

    /// What comes next. It fails if there is no move and no rule ends the game.
    pub fn due(&self) -> Result<Due, Error> {
        if self.outcome().is_some() {
            return Ok(if self.present.referee.next_game()?.is_some() {
                Due::NextGame
            } else {
                Due::Nothing
            });
        }
        let is_person = self.player(self.position().side()) == Player::Human;
        Ok(if is_person && self.lone_roll()?.is_none() { Due::Person } else { Due::Program })
    }

    /// The roll, if nothing else can be played.
    fn lone_roll(&self) -> Result<Option<Move>, Error> {
        let (game, mut moves) = (self.position().game(), self.position().moves()?);
        if moves.is_empty() && self.position().verdict().is_none() {
            return Err(game.error(&game.engine().stuck(self.position().state())));
        }
        Ok(moves.pop().filter(|last| last.is_roll() && moves.is_empty()))
    }

    /// The move that the program makes where one is [due](Due::Program). It is not played.
    pub fn choose(&mut self, monitor: &Monitor) -> Result<Move, Error> {
        self.check_in_play()?;
        if let Some(roll) = self.lone_roll()? {
            return Ok(roll);
        }
        let (position, random) = (&self.present.referee.position, &mut self.luck(0));
        match self.player(position.side()) {
            Player::Random => random_move(position, random),
            Player::Computer | Player::Human => {
                let fresh = || Computer::new(position.game(), self.seating.strength);
                self.computer.get_or_insert_with(fresh).choose_by(position, random, monitor)
            }
        }
    }

    /// What the computer would play at its best level.
    pub fn hint(&self, monitor: &Monitor) -> Result<Move, Error> {
        self.check_in_play()?;
        let strength = Strength::new(Level::Hard, self.seating.strength.budget);
        Computer::new(self.position().game(), strength).choose_by(
            self.position(),
            &mut self.luck(0),
            monitor,
        )
    }

    /// The random numbers for choosing the next entry, or with 1 those for its dice, which must not
    /// depend on who chose to roll.
    fn luck(&self, stream: u64) -> Random {
        Random::new(self.seating.seed, 2 * self.record.entries.len() as u64 + stream)
    }

    fn check_in_play(&self) -> Result<(), Error> {
        self.outcome().map_or(Ok(()), |_| Err(Error::refusal("illegal-move", "The game is over")))
    }

    /// Plays a move, and gives it back. For a roll it throws the dice, and gives how they fell.
    /// With [real dice](Dice::Manual), play one of [`Position::rolls`] instead.
    pub fn play(&mut self, chosen: &Move) -> Result<Move, Error> {
        self.check_in_play()?;
        let chosen = match self.seating.dice {
            Dice::Auto if chosen.is_throw() => {
                return Err(Error::refusal(
                    "bad-roll",
                    "These dice are not real ones, so play `roll` alone",
                ));
            }
            Dice::Auto if chosen.is_roll() => {
                throw_dice(self.position(), chosen.clone(), &mut self.luck(1))?
            }
            Dice::Auto | Dice::Manual => chosen.clone(),
        };
        self.record.play(&mut self.present.referee.position, &chosen)?;
        self.present.referee.last = Some(chosen.clone());
        self.present.mark();
        self.undone.clear();
        Ok(chosen)
    }

    /// The side that a person can give up for. With real dice, they are asked for the other's too.
    fn resigning_side(&self) -> Side {
        let to_move = self.position().side();
        let is_person = |side: &Side| self.player(*side) == Player::Human;
        [to_move, to_move.other()].into_iter().find(is_person).unwrap_or(to_move)
    }

    /// The points for which the present game can be given up, from the fewest: what its endings
    /// could score as things stand.
    pub fn resignation_points(&self) -> Vec<i64> {
        resignation_points(self.position(), self.resigning_side())
    }

    /// A person gives up the present game for some points. With none it is for the fewest, and in a
    /// match gives up the whole match.
    pub fn resign(&mut self, points: Option<i64>) -> Result<(), Error> {
        self.check_in_play()?;
        let (allowed, rules) =
            (self.resignation_points(), self.present.referee.position.game().rules());
        if let Some(points) = points.filter(|points| !allowed.contains(points)) {
            let (speech, command) = (rules.speech(), say!(rules.speech(), "command-resign"));
            let ways = allowed.iter().map(|points| format!("`{command} {points}`"));
            let ways = speech.list(ways, Conjunction::Or);
            let refusal = say!(speech, "resign-no-such-score", points = points, ways = ways);

            return Err(Error::refusal("illegal-move", &refusal));
        }
        let least = Some(allowed[0]).filter(|&least| least > 1 && rules.target.is_none());
        self.record.resign(&rules.players[self.resigning_side()], points.or(least));
        self.undone.clear();
        self.record.entries.last().map_or(Ok(()), |entry| self.present.apply(entry))
    }

    /// Goes on to the next game of a match, and says whether one was due.
    pub fn next_game(&mut self) -> Result<bool, Error> {
        self.present.next_game()
    }

    /// Takes back a person's latest decision and all that followed, and gives those as
    /// [`Session::history`] has them. The dice to come stay the same.
    pub fn undo(&mut self) -> Result<Vec<String>, Error> {
        let Some(decision) = self.replay()? else { return Ok(Vec::new()) };
        self.go_back_to(decision)
    }

    /// Takes back all but so many lines of the [history](Session::history), and gives those.
    pub fn go_back_to(&mut self, kept: usize) -> Result<Vec<String>, Error> {
        let taken = self.record.entries.split_off(kept.min(self.record.entries.len()));
        let said = self.phrases(&taken);
        self.undone.push(taken);
        self.replay().map(|_| said)
    }

    /// Plays again what the latest [`Session::undo`] took back, and gives that.
    pub fn redo(&mut self) -> Result<Vec<String>, Error> {
        let Some(entries) = self.undone.pop() else { return Ok(Vec::new()) };
        let said = self.phrases(&entries);
        self.record.entries.extend(entries);
        self.replay().map(|_| said)
    }

    /// Plays the record from its beginning, which is what restores the history that rules read.
    /// Gives the index of the latest entry that a person decided.
    fn replay(&mut self) -> Result<Option<usize>, Error> {
        self.present = Moment::new(self.beginning.clone());
        let mut decision = None;
        for index in 0..self.record.entries.len() {
            let by_person = self.player(self.position().side()) == Player::Human;
            let had_choice = by_person && self.may_roll_or_not();
            let entry = &self.record.entries[index];
            self.present.apply(entry)?;
            let decided = match (&entry.event, &self.present.referee.last) {
                (Event::Move { .. }, Some(throw)) if throw.is_throw() => {
                    self.seating.dice == Dice::Manual || had_choice
                }
                (Event::Move { .. }, _) => by_person,
                (Event::SetUp { .. }, _) => false,
                (Event::Resigns { .. } | Event::Declared { .. }, _) => true,
            };
            decision = decided.then_some(index).or(decision);
            self.next_game()?;
        }
        Ok(decision)
    }

    /// A fault is left for the move that comes next.
    fn may_roll_or_not(&self) -> bool {
        let (position, engine) = (self.position(), self.position().game().engine());

        let may_roll = engine.rules.stop(position.state()).rest.pauses;
        may_roll
            && engine
                .legal_choices(position.state(), position.history())
                .is_ok_and(|it| it.moves.len() > 1)
    }

    fn phrases(&self, entries: &[Entry]) -> Vec<String> {
        entries.iter().map(|entry| entry.event.spoken(self.position().game().rules())).collect()
    }
}
