//! Finds every position in which a turn can begin, and writes its formula.

use super::formula::{END, LEAST, MEAN, MOST, MOST_NUMBER, OTHER, SAME};
use crate::analysis::solve::Unsolved;
use crate::analysis::solve::explorer::faulty;
use crate::analysis::solve::memory::Allowance;
use crate::analysis::symmetry::Folding;
use crate::engine::{Engine, Repeats, Runner, StateGraph};
use crate::rules::{KeptHistory, Side, State};
use crate::work::{Monitor, threads};

/// The positions that a thread takes at a time.
const PAGE: usize = 256;
/// A turn that goes on for more steps is cut there, as if another began.
const LONGEST_TURN: usize = 8;
const MOST_WORDS_IN_TURN: usize = 1 << 12;

/// The formulas of some consecutive positions, end to end.
#[derive(Default)]
pub struct Page {
    pub first: usize,
    pub words: Vec<u32>,
    pub starts: Vec<u32>,
}

pub struct Book {
    pub pages: Vec<Page>,
    pub positions: usize,
    /// Each way for a game to end: whether the player wins, unless it is drawn, and the score.
    pub ends: Vec<(Option<bool>, i64)>,
    /// The position of each root.
    pub roots: Vec<usize>,
}

struct Writer<'a> {
    runner: Runner<'a>,
    history: &'a KeptHistory,
    folding: &'a Folding,
    leads: Vec<u32>,
    spare: Vec<Vec<u64>>,
    page: Page,
    /// The words that are yet to be given a number, and the positions or the ends that they stand for.
    unknown: Vec<(usize, State)>,
    ends: Vec<(usize, (Option<bool>, i64))>,
}

pub fn write(
    engine: &Engine,
    folding: &Folding,
    roots: &[State],
    allowance: &mut Allowance,
    monitor: &Monitor,
) -> Result<Book, Unsolved> {
    let history = &KeptHistory::new(&engine.rules);
    let writer = |_| {
        let (leads, spare, page, unknown, ends) = Default::default();
        Writer { runner: Runner::new(engine), history, folding, leads, spare, page, unknown, ends }
    };
    let mut writers = Vec::from_iter((0..8 * threads::count()).map(writer));
    let keys = Vec::from_iter(roots.iter().map(|root| writers[0].key(root)));
    let mut graph = StateGraph::new(&keys[0]);
    let roots = keys.iter().map(|key| graph.add(key, 0)).collect();
    let (mut book, each) =
        (Book { pages: Vec::new(), positions: 0, ends: Vec::new(), roots }, 8 * keys[0].len() + 64);
    while book.positions < graph.len() {
        let (end, firsts) = (graph.len(), (book.positions..graph.len()).step_by(PAGE));
        let mut jobs = Vec::from_iter(writers.iter_mut().zip(firsts));
        let written = threads::map(&mut jobs, |(writer, first)| {
            writer.page(&graph, *first..end.min(*first + PAGE))
        });
        written.into_iter().collect::<Result<(), _>>()?;
        for (writer, _) in jobs {
            let mut page = std::mem::take(&mut writer.page);
            for (place, state) in writer.unknown.drain(..) {
                page.words[place] |= graph.add(&state, 0) as u32;
            }
            for (place, end) in writer.ends.drain(..) {
                let known = book.ends.iter().position(|other| *other == end);
                page.words[place] |= known.unwrap_or(book.ends.len()) as u32;
                book.ends.extend(known.is_none().then_some(end));
            }
            page.words.shrink_to_fit();
            allowance.take(4 * page.words.len())?;
            book.positions += page.starts.len();
            book.pages.push(page);
        }
        allowance.take(each * (graph.len() - end))?;
        if graph.len() > MOST_NUMBER {
            return Err(Unsolved::TooLarge);
        } else if !monitor.goes_on(graph.len() as u64, None) {
            return Err(Unsolved::Cancelled);
        }
    }
    Ok(book)
}

impl Writer<'_> {
    /// The state that stands for a position. The first player leads the opening, so that is not folded.
    fn key(&mut self, state: &[u64]) -> State {
        let (Engine { rules, blank, .. }, mut key) = (self.runner.engine, State::from_slice(state));
        self.history.forget_rest(rules, blank, &mut key);
        if !rules.stop(&key).in_opening {
            self.folding.fold(&mut key, &mut self.leads);
        }
        key
    }

    fn page(
        &mut self,
        graph: &StateGraph,
        positions: std::ops::Range<usize>,
    ) -> Result<(), Unsolved> {
        self.page.first = positions.start;
        for position in positions {
            let state = &graph[position];
            self.page
                .starts
                .push(u32::try_from(self.page.words.len()).map_err(|_| Unsolved::TooLarge)?);
            self.formula(graph, state, self.runner.engine.rules.turn(state), 0)?;
        }
        Ok(())
    }

    fn formula(
        &mut self,
        graph: &StateGraph,
        state: &[u64],
        me: Side,
        depth: usize,
    ) -> Result<(), Unsolved> {
        let (engine, rules, place) =
            (self.runner.engine, &self.runner.engine.rules, self.page.words.len());
        let is_long =
            place - self.page.starts.last().map_or(0, |&it| it as usize) > MOST_WORDS_IN_TURN;
        if depth > 0 && (rules.is_turn_start(state) || depth >= LONGEST_TURN || is_long) {
            let key = self.key(state);
            let number = graph.find(&key);
            self.page.words.push(
                if rules.turn(state) == me { SAME } else { OTHER } | number.unwrap_or(0) as u32,
            );
            self.unknown.extend(number.is_none().then_some((place, key)));
            return Ok(());
        }
        let failed = |fault| faulty(fault, state);
        if let Some(outcome) = self.runner.judge(state, Repeats::FIRST).map_err(failed)? {
            self.page.words.push(END);
            self.ends.push((place, (outcome.winner.map(|winner| winner == me), outcome.score)));
            return Ok(());
        }
        let (mut found, mut weights) = (self.spare.pop().unwrap_or_default(), Vec::new());
        found.clear();
        let kind = if rules.is_chance(state) {
            self.runner.throws(state, &mut found, &mut weights).map_err(failed).map(|()| MEAN)?
        } else {
            self.runner.successors(state, &mut found).map_err(failed)?;
            if rules.turn(state) == me { MOST } else { LEAST }
        };
        match found.len() / state.len() {
            0 => return Err(failed(engine.stuck(state))),
            1 if kind != MEAN => {}
            count => self.page.words.push(kind | count as u32),
        }
        for (index, next) in found.chunks_exact(state.len()).enumerate() {
            self.page.words.extend(weights.get(index));
            self.formula(graph, next, me, depth + 1)?;
        }
        self.spare.push(found);
        Ok(())
    }
}
