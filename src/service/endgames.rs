//! Tables of a game's endings, and positions that are solved by them.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::solve::{Solution, Solve, Value, ValuedMove, caveats};
use super::write_lines;
use crate::analysis::endings::{self, Opening, Work, classes, supply};
use crate::analysis::solve::MAX_LINE;
use crate::analysis::symmetry::prove;
use crate::endgames::{Class, MOST_TYPES, Manifest, Prober, Store, Tables, Trouble, Worth};
use crate::engine::Repeats;
use crate::game::{Error, Game, Position};
use crate::notation::{natural_order, spell_move};
use crate::players::{Guide, Traits, read_manifest};
use crate::records::fingerprint;
use crate::rules::{Side, State, history_rules};
use crate::text::safe::one_line;
use crate::text::wording::{size_in_words, with_commas};
use crate::work::{Monitor, threads};

/// What a position takes on one core.
const SECONDS_EACH: f64 = 0.8e-6;
/// The positions of each table that are held to the rules' own moves, once it is made.
const CHECKED: u64 = 1_000;
const ONE_IN: u64 = 500;
const MOST_SEARCH_BYTES: u64 = 5 << 30;

/// What is about to be worked out. It displays as a sentence.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// Each takes about a byte to keep.
    pub positions: u64,
    /// The most bytes that are needed at once.
    pub memory: u64,
    /// A rough guess, for the tables alone.
    pub seconds: f64,
    /// Whether a search follows, since there are pieces in reserve.
    pub searches: bool,
}

/// The reply of [`endgames`]. It displays as a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Endgames {
    /// The fewest pieces first. Those in which every game is over already are left out.
    pub classes: Vec<Endgame>,
    /// The rules about the game's history that the values take no account of.
    pub set_aside: Vec<String>,
}

/// Every arrangement of so many pieces, of any kinds. Images of one count once.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Endgame {
    /// Those of the player to move, and of the other.
    pub pieces: [usize; 2],
    /// For the player to move.
    pub wins: u64,
    /// For the same.
    pub losses: u64,
    /// Endless play is one.
    pub draws: u64,
    /// In plies.
    pub longest_win: u16,
    /// In plies.
    pub longest_loss: u16,
}

/// Solves every position with empty reserves and at most so many pieces. With a store, it goes on from
/// the tables that are there, and keeps each as it is finished.
///
/// `announce` is told what is to be done, if anything is. Progress is counted in positions.
///
/// ```
/// use merels::{Game, Monitor, service};
///
/// let game = Game::built_in("english-draughts")?;
/// let reply = service::endgames(&game, 2, None, &Default::default(), &Monitor::default(), |_| {})?;
/// assert_eq!(reply.classes[0].pieces, [1, 1]);
/// # Ok::<(), merels::Error>(())
/// ```
pub fn endgames(
    game: &Game,
    most: usize,
    store: Option<Arc<dyn Store>>,
    request: &Solve,
    monitor: &Monitor,
    announce: impl FnOnce(Forecast),
) -> Result<Endgames, Error> {
    let (tables, start, failed) =
        (open(game, store, request)?, game.start()?, |it| game.table_error(&it));
    // A game whose pieces come from nowhere has no supply to run out of.
    let supply = |owner| {
        Some(supply(game.rules(), start.state(), owner)).filter(|&it| it > 0).unwrap_or(most)
    };
    let wanted = classes(&tables, most, supply).map_err(failed)?;
    build(game, &tables, (&wanted, None), request, monitor, announce)?;
    let mut all = BTreeMap::new();
    for class in wanted {
        let pieces @ [mover, other] = tables.shape.pieces(&class);
        let key = (mover + other, mover.min(other), mover);
        let entry = all.entry(key).or_insert(Endgame { pieces, ..Endgame::default() });
        for &(worth, count) in
            &tables.get(class).map_err(failed)?.ok_or(failed(Trouble::Missing(class)))?.census
        {
            entry.add(worth, count);
        }
        tables.unload();
    }
    let classes =
        all.into_values().filter(|it| it.draws > 0 || it.longest_win.max(it.longest_loss) > 0);
    Ok(Endgames { classes: classes.collect(), set_aside: set_aside(game) })
}

/// Like [`solve`](super::solve), by tables that are kept in a store. While pieces are in reserve a
/// search ends in those, and finds who wins but not in how many plies.
pub fn solve_by_tables(
    position: &Position,
    store: Arc<dyn Store>,
    request: &Solve,
    monitor: &Monitor,
    announce: impl FnOnce(Forecast),
) -> Result<Solution, Error> {
    let (game, state) = (position.game(), position.state());
    if position.verdict().is_some() {
        return super::solve(position, request, monitor);
    }
    let (tables, failed) = (open(game, Some(store), request)?, |it| game.table_error(&it));
    let placement = tables.shape.read::<MOST_TYPES>(state);
    let wanted = match placement {
        Some(placement) => vec![tables.shape.upright(&placement).class()],
        None => classes(&tables, usize::MAX, |owner| supply(game.rules(), state, owner))
            .map_err(failed)?,
    };
    let sizes = wanted.iter().map(|&class| Ok(tables.index(class)?.numbers()));
    let held = sizes.sum::<Result<u64, _>>().map_err(failed)?;
    let spare = (request.memory as u64).saturating_sub(held);
    let bytes = if placement.is_some() { 0 } else { spare.min(MOST_SEARCH_BYTES).min(held) };
    let search = placement.is_none().then_some(held + bytes);
    build(game, &tables, (&wanted, search), request, monitor, announce)?;
    let (mut guide, group) = (
        Guide::new(game.network(), game.rules().evaluation.is_some()),
        prove(game.engine(), state),
    );
    guide.note_stakes(game.engine(), &Traits::of(game.rules()), state);

    let opening =
        Opening::new(game.engine(), Prober::new(&tables), guide, &group, bytes as usize, monitor)
            .map_err(failed)?;
    let mut judge = Judge { game, prober: Prober::new(&tables), opening };
    let moves = judge.moves(state)?;
    let (value, mut line) = (
        moves.first().ok_or_else(|| game.error(&game.engine().stuck(state)))?.1.value.clone(),
        Vec::new(),
    );
    let mut best = moves.first().cloned().filter(|_| value.plies.is_some());
    while let Some((next, ValuedMove { text, value })) =
        best.take().filter(|_| line.len() < MAX_LINE)
    {
        line.push(text);
        best = if value.plies == Some(1) { None } else { judge.moves(&next)?.into_iter().next() };
    }
    Ok(Solution {
        value,
        positions: (held + judge.opening.positions) as usize,
        symmetries: tables.shape.order(),
        moves: moves.into_iter().map(|(_, valued)| valued).collect(),
        line,
        set_aside: set_aside(game),
        title: one_line(&game.full_title()),
        swaps_players: tables.shape.order() > tables.shape.symmetries.len(),
    })
}

/// How a position ends with perfect play, if its game has been [given](Game::with_tables) a table for it.
pub fn known_value(position: &Position) -> Result<Option<Value>, Error> {
    let game = position.game();
    let Some(tables) = game.tables() else { return Ok(None) };
    let worth = Prober::new(tables).probe(position.state()).map_err(|it| game.table_error(&it))?;
    Ok(worth.map(|worth| value_of(game, position.side(), worth.0.cmp(&0), worth.plies())))
}

fn set_aside(game: &Game) -> Vec<String> {
    history_rules(game.rules()).into_iter().map(str::to_owned).collect()
}

fn value_of(game: &Game, mover: Side, result: Ordering, plies: Option<u16>) -> Value {
    let winner = result.is_ne().then(|| if result.is_gt() { mover } else { mover.other() });
    let winner = winner.map(|side| game.rules().players[side].clone());
    Value { winner, plies: plies.map(u64::from), score: result.is_ne().into() }
}

fn open(game: &Game, store: Option<Arc<dyn Store>>, request: &Solve) -> Result<Arc<Tables>, Error> {
    if let Some(manifest) = store.as_deref().map(read_manifest).transpose()?.flatten() {
        return game.open_tables(&manifest, store);
    }
    let manifest = Manifest {
        title: one_line(game.title()),
        fingerprint: fingerprint(game),
        settings: game.settings().to_vec(),
        ..endings::manifest(game.engine(), request.symmetry)
    };
    let tables = game.open_tables(&manifest, store.clone())?;
    let written =
        store.map_or(Ok(()), |store| store.write(Manifest::FILE, manifest.to_text().as_bytes()));
    written.map(|()| tables).map_err(|cause| game.table_error(&Trouble::Store(cause)))
}

/// `search` is the memory of any search that follows.
fn build(
    game: &Game,
    tables: &Arc<Tables>,
    (wanted, search): (&[Class], Option<u64>),
    request: &Solve,
    monitor: &Monitor,
    announce: impl FnOnce(Forecast),
) -> Result<(), Error> {
    let failed = |it| game.table_error(&it);
    let work = Work::plan(game.engine(), tables, wanted).map_err(failed)?;
    let (positions, memory) = (work.positions, work.memory.max(search.unwrap_or(0)));
    if memory > request.memory as u64 {
        return Err(failed(Trouble::OutOfMemory(memory)));
    } else if positions > 0 {
        let seconds = SECONDS_EACH * positions as f64 / threads::count() as f64;
        announce(Forecast { positions, memory, seconds, searches: search.is_some() });
    }
    work.run(game.engine(), tables, monitor, &|numbers| CHECKED + numbers / ONE_IN).map_err(failed)
}

struct Judge<'a> {
    game: &'a Game,
    prober: Prober,
    opening: Opening<'a>,
}

impl Judge<'_> {
    /// The best first, each with where it leads.
    fn moves(&mut self, state: &[u64]) -> Result<Vec<(State, ValuedMove)>, Error> {
        let (game, rules, mut all) = (self.game, self.game.rules(), Vec::new());
        let choices = game.engine().choices(state).map_err(|fault| game.error(&fault))?;
        for choice in &choices.moves {
            let (next, is_same_player) =
                (&choice.state, rules.turn(&choice.state) == rules.turn(state));
            let known = self
                .worth(next)
                .map_err(|it| game.table_error(&it))?
                .map(|it| it.earlier(is_same_player));
            let result = match known {
                Some(worth) => worth.0.cmp(&0),
                None if is_same_player => {
                    self.opening.result(next).map_err(|it| game.table_error(&it))?
                }
                None => self.opening.result(next).map_err(|it| game.table_error(&it))?.reverse(),
            };
            let value = value_of(game, rules.turn(state), result, known.and_then(Worth::plies));
            let text = spell_move(rules, &choices, choice);
            all.push(((result, known), (next.clone(), ValuedMove { value, text })));
        }
        all.sort_by(|one, other| natural_order(&one.1.1.text, &other.1.1.text));
        all.sort_by_key(|it| Reverse(it.0));
        // A length is the shortest, or the longest, only if every move has one.
        if all.iter().any(|((_, known), _)| known.is_none()) {
            all.iter_mut().for_each(|(_, (_, valued))| valued.value.plies = None);
        }
        Ok(all.into_iter().map(|it| it.1).collect())
    }

    fn worth(&mut self, state: &[u64]) -> Result<Option<Worth>, Trouble> {
        if let Some(worth) = self.prober.probe(state)? {
            return Ok(Some(worth));
        }
        let engine = self.game.engine();
        let outcome = engine.judge(&engine.without_history(state), Repeats::FIRST);
        let outcome = outcome.map_err(|fault| Trouble::Fault(fault, state.to_vec()))?;
        Ok(outcome.map(|outcome| Worth::of(outcome, engine.rules.turn(state))))
    }
}

impl Endgame {
    fn add(&mut self, worth: Worth, count: u64) {
        let (total, longest) = match worth.plies() {
            None => (&mut self.draws, &mut 0),
            Some(_) if worth.is_win() => (&mut self.wins, &mut self.longest_win),
            Some(_) => (&mut self.losses, &mut self.longest_loss),
        };
        (*total, *longest) =
            (total.saturating_add(count), worth.plies().unwrap_or(0).max(*longest));
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let time = match self.seconds {
            ..100.0 => format!("{:.0} s", self.seconds.ceil()),
            ..6000.0 => format!("{:.0} minutes", self.seconds / 60.0),
            _ => format!("{:.1} hours", self.seconds / 3600.0),
        };
        let ([memory, disk], positions) =
            ([self.memory, self.positions].map(size_in_words), with_commas(self.positions));
        write!(
            out,
            "{positions} positions to solve: about {time}, {memory} of memory, and {disk} to keep."
        )?;
        if self.searches {
            write!(out, " A search of the placing follows, whose length cannot be foreseen.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Endgames {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let row = |[pieces, wins, losses, draws, win, loss]: [String; 6]| {
            format!("{pieces:<8}{wins:>15}{losses:>15}{draws:>15}{win:>13}{loss:>14}")
        };
        let heading =
            row(["Pieces", "Wins", "Losses", "Draws", "Longest win", "Longest loss"]
                .map(String::from));
        let rows = self.classes.iter().map(|it| {
            let figures =
                [it.wins, it.losses, it.draws, it.longest_win.into(), it.longest_loss.into()];
            let [wins, losses, draws, win, loss] = figures.map(with_commas);
            row([format!("{} v {}", it.pieces[0], it.pieces[1]), wins, losses, draws, win, loss])
        });
        let notes = [
            String::new(),
            "Results are for the player to move, who is named first. Lengths are in plies."
                .to_owned(),
        ];
        write_lines(
            out,
            [heading].into_iter().chain(rows).chain(notes).chain(caveats(&self.set_aside)),
        )
    }
}
