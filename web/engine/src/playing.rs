//! The calls of a game in progress.

use std::time::Duration;

use merels::service::{self, *};
use merels::{Budget, Dice, Due, Game, Level, Monitor, Pick, Player, Seating, Session, Strength};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use crate::desk::Playing;
use crate::desk::{Desk, Source, language};
use crate::host::{monitor, weights};
use crate::{Bytes, Reply};

const THINKING_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize, TS)]
pub struct Catalogue {
    language: String,
}

pub fn catalogue(_: &mut Desk, request: Catalogue) -> Reply<Vec<Listing>> {
    Ok(list_in(&language(&request.language)))
}

#[derive(Deserialize, TS)]
pub struct Loading {
    source: Source,
}

#[derive(Serialize, TS)]
pub struct Preview {
    title: String,
    about: Option<String>,
    tableau: Tableau,
}

/// One empty board looks much like another, so some random moves are made on it.
pub fn preview(desk: &mut Desk, request: Loading) -> Reply<Preview> {
    const MOST_MOVES: usize = 40;
    let game = desk.game(&request.source)?;
    let mut seating = Seating::default();
    (seating.players, seating.seed) =
        (vec![Player::Random; 2], game.title().bytes().map(u64::from).sum());
    let (mut session, mut shown) = (Session::new(&game.start()?, seating)?, game.start()?);
    let is_empty = shown.pieces().iter().all(|it| it.site.is_none());
    for _ in 0..if is_empty { (game.sites().len() / 2).min(MOST_MOVES) } else { 0 } {
        let chosen = session.choose(&Monitor::default())?;
        session.play(&chosen)?;
        if session.due()? != Due::Program {
            break;
        }
        shown = session.position().clone();
    }
    let About { title, about, .. } = service::about(&game);
    Ok(Preview { title, about, tableau: tableau_of(&shown) })
}

pub fn about(desk: &mut Desk, request: Playing) -> Reply<About> {
    Ok(service::about(desk.position(&request, None)?.game()))
}

/// Who plays each side, in the order of the game's players.
#[derive(Deserialize, TS)]
pub struct Seats {
    players: Vec<Player>,
    level: Level,
}

impl Seats {
    /// `first` is the name of the player who begins.
    fn seating(mut self, game: &Game, first: &str, seed: u64) -> Seating {
        self.players.resize(game.players().len(), Player::Human);
        self.players.rotate_left(game.players().iter().position(|it| *it == first).unwrap_or(0));
        let mut seating = Seating::default();
        (seating.players, seating.dice, seating.seed) = (self.players, Dice::Auto, seed);
        seating.strength = Strength::new(self.level, Budget::Time(THINKING_TIME));
        seating
    }
}

#[derive(Deserialize, TS)]
pub struct Beginning {
    source: Source,
    opening: Witness,
    seats: Seats,
    seed: u32,
}

fn with_options(game: Game, settings: &[(String, String)]) -> Reply<Game> {
    Ok(settings.iter().try_fold(game, |game, (name, value)| game.with_option(name, value))?)
}

/// Gives the record.
pub fn begin(
    desk: &mut Desk,
    Beginning { source, opening, seats, seed }: Beginning,
) -> Reply<String> {
    let game = with_options(desk.game(&source)?, &opening.settings)?;
    let start = opening.start.map_or_else(|| game.start(), |text| position(&game, &text))?;
    let seating = seats.seating(&game, start.turn(), seed.into());
    Ok(Session::after(&start, &opening.moves, seating)?.record())
}

#[derive(Deserialize, TS)]
pub struct Looking {
    playing: Playing,
    at: Option<usize>,
    picks: Vec<Pick>,
    /// Whether the move that led there is to be shown step by step.
    staged: bool,
}

#[derive(Serialize, TS)]
pub struct Look {
    view: View,
    stages: Vec<Tableau>,
    /// Why the record could not be played to its end.
    stopped: Option<String>,
    /// The points for which the game can be given up.
    resignations: Vec<i64>,
}

pub fn look(desk: &mut Desk, request: Looking) -> Reply<Look> {
    let table = desk.table(&request.playing)?;
    let stopped = table.stopped.clone();
    let (session, earlier) = table.at(request.at)?;
    let moment = Some(earlier.unwrap_or(session.present())).filter(|_| request.staged);
    let view = view(session, earlier, &request.picks)?;
    Ok(Look {
        stages: moment.map_or(Vec::new(), |moment| stages(session, moment)),
        stopped,
        resignations: if view.due == Due::Person {
            session.resignation_points()
        } else {
            Vec::new()
        },
        view,
    })
}

#[derive(Deserialize, TS)]
pub struct Pointing {
    playing: Playing,
    picks: Vec<Pick>,
    gesture: Gesture,
}

pub fn point(desk: &mut Desk, request: Pointing) -> Reply<Pointed> {
    Ok(service::point(&desk.position(&request.playing, None)?, &request.picks, &request.gesture)?)
}

#[derive(Deserialize, TS)]
pub struct Typing {
    playing: Playing,
    text: String,
}

pub fn typed(desk: &mut Desk, request: Typing) -> Reply<Pointed> {
    Ok(service::typed(&desk.position(&request.playing, None)?, &request.text)?)
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play(String),
    Undo,
    GoBackTo(usize),
    NextGame,
    Resign(i64),
    Reseat(Seats),
}

#[derive(Deserialize, TS)]
pub struct Acting {
    playing: Playing,
    action: Action,
}

/// Gives the record.
pub fn act(desk: &mut Desk, request: Acting) -> Reply<String> {
    let table = desk.table(&request.playing)?;
    let session = &mut table.session;
    match request.action {
        Action::Play(text) => drop(session.play(&session.position().find_move(&text)?)?),
        Action::Undo => drop(session.undo()?),
        Action::GoBackTo(kept) => drop(session.go_back_to(kept)?),
        Action::NextGame => drop(session.next_game()?),
        Action::Resign(points) => session.resign(Some(points))?,
        Action::Reseat(seats) => {
            let (game, first) = (session.position().game(), session.seats()[0].0);
            session.reseat(seats.seating(game, first, session.seating().seed));
        }
    }
    Ok(table.note_change())
}

/// The program's move.
pub fn choose(desk: &mut Desk, request: Playing) -> Reply<Traced> {
    desk.guide(&request.source, weights)?;
    let session = &mut desk.table(&request)?.session;
    session.next_game()?;
    let chosen = session.choose(&monitor())?;
    Ok(trace(session.position(), &[chosen])?.remove(0))
}

pub fn hint(desk: &mut Desk, request: Playing) -> Reply<Traced> {
    desk.guide(&request.source, weights)?;
    let session = &mut desk.table(&request)?.session;
    session.next_game()?;
    Ok(trace(session.position(), &[session.hint(&monitor())?])?.remove(0))
}

#[derive(Deserialize, TS)]
pub struct Arranging {
    playing: Playing,
    /// Without one, it is the game's start.
    position: Option<String>,
    change: Option<Rearrangement>,
}

pub fn arrange(desk: &mut Desk, request: Arranging) -> Reply<Arrangement> {
    let game = desk.position(&request.playing, None)?.game().clone();
    let text = request.position.map_or_else(|| game.start().map(|it| it.to_string()), Ok)?;
    Ok(service::arrange(&game, &text, request.change.as_ref())?)
}

pub fn leaflet(desk: &mut Desk, request: Playing) -> Reply<String> {
    Ok(describe(desk.position(&request, None)?.game(), SheetFormat::Html)?)
}

#[derive(Serialize, TS)]
pub struct Export {
    extension: &'static str,
    text: String,
}

/// The game in each format that can hold it.
pub fn export(desk: &mut Desk, request: Playing) -> Reply<Vec<Export>> {
    let session = &desk.table(&request)?.session;
    let (record, game) = (session.record(), session.position().game());
    let mut all = vec![Export { extension: "merels", text: record.clone() }];
    for (extension, format) in [("pdn", RecordFormat::Pdn), ("mat", RecordFormat::Mat)] {
        let Converted { text, left_out, .. } =
            convert(record.as_bytes(), format, Some(game), &Replay::default(), &monitor())?;
        all.extend((left_out == 0 && !text.is_empty()).then_some(Export { extension, text }));
    }
    Ok(all)
}

#[derive(Deserialize, TS)]
pub struct Importing {
    bytes: Bytes,
    /// The rules to try if those that the file names do not fit it.
    source: Option<Source>,
}

#[derive(Serialize, TS)]
pub struct Imported {
    games: Vec<RecordedGame>,
    left_out: usize,
    findings: Vec<RecordFinding>,
}

pub fn import(desk: &mut Desk, request: Importing) -> Reply<Imported> {
    let file = request.bytes.into_vec();
    let read = |game: Option<&Game>| {
        convert(&file, RecordFormat::Record, game, &Replay::default(), &monitor())
    };
    let mut read_best = read(None)?;
    if let Some(source) = request.source.filter(|_| read_best.left_out > 0) {
        let other = read(Some(&desk.game(&source)?))?;
        if other.left_out < read_best.left_out {
            read_best = other;
        }
    }
    Ok(Imported {
        games: read_best.games(),
        left_out: read_best.left_out,
        findings: read_best.findings,
    })
}
