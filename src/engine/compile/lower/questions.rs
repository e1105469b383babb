//! The questions that a plan can answer about a state, and how it is asked.

use super::Lowering;
use super::accounts::Account;
use super::distinct::{Distinctions, Exceptions};
use super::drawn::ENDED;
use super::path::Path;
use super::trace::Trace;
use crate::engine::Engine;
use crate::engine::compile::plan::{Plan, Value, ZERO};
use crate::rules::*;
use crate::text::safe::one_line;

/// The states that a list holds, and those where more than two dice make for many more moves. A
/// position that needs more goes to the plain interpreter.
const CAPACITY: usize = 1 << 12;
const CAPACITY_FOR_DICE: usize = 1 << 15;
const MAX_LIST_WORDS: usize = 1 << 18;

/// Each is about a state at one stop, with one side to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Returns the length of the list of states that one move leads to.
    Successors,
    /// Replaces the state with a successor drawn by the random word, and returns a
    /// [`Drawn`](super::Drawn). It leaves the state if it finds none, or an ending may hold.
    Sample,
    /// Returns zero if the game goes on. Otherwise it stores the score, and returns one more than
    /// twice the ending plus the side for which it holds.
    Verdict,
    /// Stores the rules' estimate for a side as the score.
    Estimate(Side),
    /// Returns whether a ban that counts repetitions forbids the move that led here.
    Ban,
    /// Plays on from a throw of the dice for as long as nobody has anything to decide.
    Settle,
    /// Stores one of [`Rules::facts`] for each side.
    Fact(usize),
}

/// Where things lie in working memory. The state that is asked about comes first.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// Three words, in the order of [`Repeated`].
    pub repetitions: usize,
    pub score: usize,
    pub random: usize,
    /// A word for each side.
    pub facts: usize,
    pub successors: usize,
    /// The states that a list holds, which is a power of two.
    pub capacity: usize,
}

impl Memory {
    pub fn new(rules: &Rules) -> Memory {
        let (words, mut pools) =
            (rules.layout.words, rules.variables.iter().flat_map(|it| &it.pool));
        let is_large =
            pools.any(|pool| pool.count > 2) && words * CAPACITY_FOR_DICE <= MAX_LIST_WORDS;
        Memory {
            repetitions: words,
            score: words + 3,
            random: words + 4,
            facts: words + 5,
            successors: words + 7,
            capacity: if is_large { CAPACITY_FOR_DICE } else { CAPACITY },
        }
    }
}

pub fn lower(engine: &Engine, question: Question, stop: StopId, side: Side) -> Plan {
    let (mut lowering, path) = Lowering::begin(engine, stop, side);
    match question {
        Question::Successors => {
            let distinct = lowering.rehearse(stop, side).clauses;
            let found = lowering.list_at(lowering.memory.successors);
            lowering.play(&engine.rules.stops[stop].rest, path, side, &mut |this, path| {
                let is_new = path.trace.first_clause.is_some_and(|it| distinct.contains(&it));
                let words = this.finished(stop, path, side);
                if is_new {
                    this.append(found, &words)
                } else {
                    this.append_new(found, &words, ZERO)
                }
            });
            let length = lowering.code.read(found.end);
            lowering.code.give_back(length);
        }
        Question::Sample => {
            let distinct = lowering.rehearse(stop, side);
            lowering.foresee_ending(stop, &path, side);
            lowering.sample(stop, path, side, &distinct);
        }
        Question::Settle => {
            let words = lowering.settled(&path);
            lowering.answer_with(&words, ZERO);
        }
        Question::Verdict => lowering.verdict(stop, &path, side),
        Question::Ban => {
            lowering.with_mover(&path, side, Lowering::try_bans);
            lowering.code.give_back(0);
        }
        Question::Estimate(me) => {
            let estimate = engine
                .rules
                .evaluation
                .as_ref()
                .map_or(ZERO, |evaluation| lowering.word(evaluation, &path, me));
            lowering.code.store(lowering.memory.score, ZERO, estimate);
            lowering.code.give_back(0);
        }
        Question::Fact(index) => {
            for me in Side::ALL {
                let value = lowering.word(&engine.rules.facts[index].1, &path, me);
                lowering.code.store(lowering.memory.facts + me.0, ZERO, value);
            }
            lowering.code.give_back(0);
        }
    }
    lowering.code.finish(name(&engine.rules, question, stop, side))
}

/// As in `Backgammon/successors/dice/white`.
fn name(rules: &Rules, question: Question, stop: StopId, side: Side) -> String {
    let question = match question {
        Question::Successors => "successors".to_owned(),
        Question::Sample => "sample".to_owned(),
        Question::Verdict => "verdict".to_owned(),
        Question::Ban => "ban".to_owned(),
        Question::Settle => "settle".to_owned(),
        Question::Fact(index) => format!("fact-{}", rules.facts[index].0),
        Question::Estimate(side) => format!("estimate-{}", rules.players[side]),
    };
    let parts = [&rules.leaflet.title, &question, &rules.stops[stop].name, &rules.players[side]];
    parts.map(|part| one_line(part)).join("/")
}

impl<'r> Lowering<'r> {
    fn begin(engine: &'r Engine, stop: StopId, side: Side) -> (Lowering<'r>, Path) {
        let (rules, layout, memory) =
            (&engine.rules, &engine.rules.layout, Memory::new(&engine.rules));
        let mut lowering =
            Lowering::new(engine, memory.successors + memory.capacity * layout.words);
        lowering.tables = Some(Default::default());
        let mut known =
            vec![(layout.turn, (side.0 as u64).into()), (layout.stop, (stop.0 as u64).into())];
        if stop == Stop::TURN {
            // Only a position that was written by hand begins a turn with turn variables set.
            for (index, (&mask, &blank)) in layout.per_turn.iter().zip(&engine.blank).enumerate() {
                let word = lowering.code.load(index, ZERO);
                let changed = lowering.code.xor(word, blank & mask);
                let changed = lowering.code.and(changed, mask);
                lowering.code.give_up_if(changed);
            }
            known.extend(lowering.turn_fields());
        }
        let mut path = lowering.unpack(0, ZERO, &known);
        if !rules.stacking {
            let planes =
                rules.piece_types().map(|(owner, kind)| lowering.sites_of(owner, kind, &path));
            lowering.start_planes = planes.collect();
            path.trace = Trace::new(lowering.start_planes.len());
        }
        (lowering, path)
    }

    /// Lowers the moves once by themselves, to learn which need no comparing.
    fn rehearse(&mut self, stop: StopId, side: Side) -> Distinctions {
        let ((mut apart, start), mut traces) =
            (Lowering::begin(self.engine, stop, side), Vec::new());
        let mut exceptions = Exceptions::NONE;
        apart.play(&self.rules.stops[stop].rest, start.clone(), side, &mut |this, path| {
            exceptions = exceptions.or(this.exceptions(&start, &path));
            let (mut trace, path) = (path.trace.clone(), this.concluded(stop, path, side));
            if !this.silent_stops(&path).is_empty() {
                trace.tangle();
                exceptions = Exceptions::ALL;
                this.settled(&path);
            }
            traces.push(trace);
        });
        (self.tables, self.may_stage) = (apart.tables, apart.has_staged);
        // What was not lowered may coincide with anything, and a stage forgets how a move began.
        if apart.code.has_gap() || apart.has_staged {
            Distinctions::default()
        } else {
            Distinctions::new(&traces, exceptions)
        }
    }

    pub fn answer_with(&mut self, state: &[Value], answer: Value) {
        state.iter().enumerate().for_each(|(index, &word)| self.code.store(index, ZERO, word));
        self.code.give_back(answer);
    }

    /// Tries the endings before a random move. The player is taken not to be blocked, which is
    /// borne out if a move is found, so an ending that may have relied on that is not announced.
    fn foresee_ending(&mut self, stop: StopId, path: &Path, next: Side) {
        if let StopKind::Ended(ending) = self.rules.stops[stop].kind {
            self.conclude(ending, path, next, ENDED);
        } else if stop == Stop::TURN {
            self.unblocked = Some((next, path.values.clone()));
            self.with_mover(path, next, |this, path, mover| this.try_endings(path, mover, next));
            self.unblocked = None;
        }
    }

    fn verdict(&mut self, stop: StopId, path: &Path, next: Side) {
        let rules = self.rules;
        if let StopKind::Ended(ending) = rules.stops[stop].kind {
            return self.conclude(ending, path, next, 0);
        }
        if stop == Stop::TURN {
            self.with_mover(path, next, |this, path, mover| this.try_endings(path, mover, next));
        }
        self.code.give_back(0);
    }

    /// Lowers something for each player who may have had the last turn.
    fn with_mover(&mut self, path: &Path, next: Side, then: impl Fn(&mut Self, &Path, Side)) {
        let moved = self.rules.bookkeeping.moved;
        let moved = moved.map_or(ZERO, |moved| self.scalar(path, moved, Side::BOTTOM));
        let again = self.code.equal(moved, player_value(next) as u64);
        self.fork_on(again, path, &mut |this, again, path| {
            then(this, &path, if again { next } else { next.other() })
        });
    }

    fn try_bans(&mut self, path: &Path, mover: Side) {
        for ban in self.rules.history_bans() {
            let holds = self.word(&ban.condition, path, mover);
            self.when(holds, |this| this.code.give_back(1));
        }
    }

    fn try_endings(&mut self, path: &Path, mover: Side, next: Side) {
        let (is_foreseen, mut looks_ahead) = (self.unblocked.is_some(), false);
        for (id, ending) in self.rules.endings.iter_enumerated() {
            let Some(condition) = &ending.condition else { continue };
            let mut exprs = [condition].into_iter().chain(&ending.score);
            looks_ahead |= exprs.any(|expr| self.reader.reads(expr).looks_ahead);
            self.charging(Account::Ending(id).number(self.rules), |this| {
                for side in ending.subject.sides(mover, next) {
                    let holds = this.word(condition, path, side);
                    this.when(holds, |this| match (is_foreseen, looks_ahead) {
                        (true, true) => this.code.give_back(0),
                        _ => this.conclude(id, path, side, if is_foreseen { ENDED } else { 0 }),
                    });
                }
            });
        }
    }

    fn conclude(&mut self, id: EndingId, path: &Path, side: Side, flag: u64) {
        let ending = &self.rules.endings[id];
        let usual = Value::Known(ending.winner(side).is_some().into());
        let score = ending.score.as_ref().map_or(usual, |score| self.word(score, path, side));
        self.code.store(self.memory.score, ZERO, score);
        self.code.give_back(flag + (1 + 2 * id.0 + side.0) as u64);
    }
}
