//! Moves and verdicts for searches: states only, in buffers that are used again.

mod playout;

use std::time::Duration;

pub use playout::{Audit, Branching, Playout};

use super::chance::Throws;
use super::compile::kernels::{Ledger, Machine, Tier};
use super::compile::lower::Question;
use super::compile::plan::Native;
use super::{Engine, Fault, History, Outcome, Repeats};
use crate::rules::{EndingId, PerSide, Rules, Side, Stop, StopId, StopKind};
use crate::work::Instant;

/// Whether the step between two states adds to the length of a game. Deciding to roll does not,
/// nor does a throw unless it plays out a whole turn.
pub fn counts_as_move(rules: &Rules, before: &[u64], after: &[u64]) -> bool {
    let stop = |state| rules.stop_id(state);
    if rules.is_chance(before) {
        rules.is_whole_turn(stop(before), stop(after))
    } else {
        !rules.is_chance(after)
    }
}

/// What must be done on coming to a stop.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Decide,
    Throw,
    Judge,
    /// Add the state to the history, and then judge it.
    Remember,
    /// The same, but see first whether history forbids every move.
    Review,
}

/// One thread's access to a game. States are slices of `rules.layout.words` words, and lists of
/// them lie end to end in one vector. The order of a list means nothing, but is always the same.
pub struct Runner<'e> {
    pub engine: &'e Engine,
    machine: Machine<'e>,
    words: usize,
    /// By situation, as are `samplers` and `throws`.
    duties: Vec<Duty>,
    /// The plans that draw a move, where they are compiled and need no help.
    samplers: Vec<Option<&'e Native>>,
    throws: Vec<Throws>,
    has_bans: bool,
    /// Room for the moves of a game with bans.
    listed: Vec<u64>,
    /// Room for a state that is wanted again after others have been loaded.
    aside: Vec<u64>,
    /// Which moves of a playout have their number checked.
    pub audit: Audit,
    /// The time that the plain interpreter has taken, if it is being measured.
    pub plain_time: Option<Duration>,
}

/// Calls a method with the number of words in a state as a constant, or with 0 for "many".
/// Loops over a known number of words are several times faster.
macro_rules! sized {
    ($runner:ident.$method:ident($($argument:expr),*)) => {
        match $runner.words {
            1 => $runner.$method::<1>($($argument),*),
            2 => $runner.$method::<2>($($argument),*),
            3 => $runner.$method::<3>($($argument),*),
            4 => $runner.$method::<4>($($argument),*),
            _ => $runner.$method::<0>($($argument),*),
        }
    };
}
use sized;

impl<'e> Runner<'e> {
    pub fn new(engine: &'e Engine) -> Runner<'e> {
        Runner::with_tier(engine, Tier::Adaptive)
    }

    pub fn with_tier(engine: &'e Engine, tier: Tier) -> Runner<'e> {
        let rules = &engine.rules;
        let duty = |(id, stop): (StopId, &Stop)| match stop.kind {
            _ if id == Stop::TURN && rules.asks_if_cornered() => Duty::Review,
            _ if id == Stop::TURN && rules.reads_history() => Duty::Remember,
            _ if id == Stop::TURN => Duty::Judge,
            StopKind::Ended(_) => Duty::Judge,
            StopKind::Rolling { .. } => Duty::Throw,
            _ => Duty::Decide,
        };
        let duties: Vec<Duty> =
            rules.stops.iter_enumerated().flat_map(|it| [duty(it); 2]).collect();
        let throws = vec![Throws::default(); duties.len()];
        Runner {
            engine,
            machine: Machine::new(engine, tier),
            words: rules.layout.words,
            samplers: vec![None; duties.len()],
            duties,
            throws,
            has_bans: rules.has_history_bans(),
            listed: Vec::new(),
            aside: Vec::new(),
            audit: Audit::NEVER,
            plain_time: None,
        }
    }

    /// One that interprets its plans, and keeps a [`Runner::ledger`].
    pub fn with_ledger(engine: &'e Engine) -> Runner<'e> {
        let mut runner = Runner::with_tier(engine, Tier::Portable);
        runner.machine.ledger = Some(Ledger::new(&engine.rules));
        runner
    }

    pub fn ledger(&self) -> Option<&Ledger> {
        self.machine.ledger.as_ref()
    }

    /// How often it has needed the plain interpreter, which is far slower.
    pub fn plain_answers(&self) -> usize {
        self.machine.given_up + self.throws_found()
    }

    /// How many of those were to work out the throws of the dice, which are then kept.
    pub fn throws_found(&self) -> usize {
        self.throws.iter().map(|throws| throws.times_found).sum()
    }

    /// The steps of plans that it has interpreted. Those of machine code are not counted.
    pub fn interpreted_steps(&self) -> usize {
        self.machine.interpreted_steps()
    }

    /// Appends the distinct states that one move leads to, whether or not the game is over.
    /// A roll leads to a chance state. Bans that count repetitions are set aside.
    pub fn successors(&mut self, state: &[u64], found: &mut Vec<u64>) -> Result<(), Fault> {
        let situation = self.load(state);
        let words = self.generate(situation)? * self.words;
        found.extend_from_slice(&self.machine.memory[self.machine.places.successors..][..words]);
        Ok(())
    }

    /// Appends those [`Runner::successors`] that the history allows.
    pub fn legal_moves(
        &mut self,
        state: &[u64],
        history: &History,
        found: &mut Vec<u64>,
    ) -> Result<(), Fault> {
        let start = found.len();
        self.successors(state, found)?;
        if self.has_bans {
            let mut kept = start;
            for at in (start..found.len()).step_by(self.words) {
                if !self.is_banned(&found[at..][..self.words], history)? {
                    found.copy_within(at..at + self.words, kept);
                    kept += self.words;
                }
            }
            found.truncate(kept);
        }
        Ok(())
    }

    /// The number of [`Runner::legal_moves`].
    pub fn count_moves(&mut self, state: &[u64], history: &History) -> Result<usize, Fault> {
        if self.has_bans {
            return self.list_legal(state, history);
        }
        let situation = self.load(state);
        self.generate(situation)
    }

    /// Appends the states that the dice lead to from a chance state, and their relative chances.
    pub fn throws(
        &mut self,
        state: &[u64],
        found: &mut Vec<u64>,
        weights: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        let situation = self.load(state);
        self.throws[situation].prepare(self.engine, state)?;
        weights.extend(&self.throws[situation].weights);
        for throw in 0..self.throws[situation].weights.len() {
            self.load(state);
            self.apply_throw(situation, throw)?;
            found.extend_from_slice(&self.machine.memory[..self.words]);
        }
        Ok(())
    }

    /// [`Repeats::FIRST`] sets the rules about repetition aside.
    pub fn judge(&mut self, state: &[u64], repeats: Repeats) -> Result<Option<Outcome>, Fault> {
        if repeats.cornered {
            return self.engine.judge(state, repeats);
        }
        let situation = self.load(state);
        self.verdict(situation, repeats)
    }

    /// Adds the state in which a turn begins to the history, and gives what its endings may ask.
    pub fn remember(&mut self, state: &[u64], history: &mut History) -> Repeats {
        let repeats = history.push(state);
        // A fault is left for whoever asks for the moves, as an ending may come first.
        let cornered = self.duties[2 * Stop::TURN.0] == Duty::Review
            && self.is_cornered(state, history) == Ok(true);
        Repeats { cornered, ..repeats }
    }

    /// Judges a state that play has just reached, and adds it to the history if a turn begins.
    pub fn arrive(
        &mut self,
        state: &[u64],
        history: &mut History,
    ) -> Result<Option<Outcome>, Fault> {
        let situation = self.load(state);
        let repeats = match self.duties[situation] {
            Duty::Decide | Duty::Throw | Duty::Judge => Repeats::FIRST,
            Duty::Remember | Duty::Review => sized!(self.record(history)),
        };
        self.outcome(situation, repeats, history)
    }

    /// The rules' own estimate of a position for one side, if they give one.
    pub fn evaluate(&mut self, state: &[u64], side: Side) -> Result<Option<i64>, Fault> {
        if self.engine.rules.evaluation.is_none() {
            return Ok(None);
        }
        let situation = self.load(state);
        match self.machine.ask(Question::Estimate(side), situation) {
            Some(_) => Ok(Some(self.machine.memory[self.machine.places.score] as i64)),
            None => self.engine.evaluate(state, side),
        }
    }

    /// One of [`Rules::facts`] for each side. A definition may be at fault where no rule would ask
    /// for it, and then counts as zero.
    pub fn fact(&mut self, state: &[u64], index: usize) -> PerSide<i64> {
        let (situation, engine) = (self.load(state), self.engine);
        match self.machine.ask(Question::Fact(index), situation) {
            Some(_) => {
                PerSide::new(|side| self.machine.memory[self.machine.places.facts + side.0] as i64)
            }
            None => PerSide::new(|side| {
                engine.number(&engine.rules.facts[index].1, state, side).unwrap_or(0)
            }),
        }
    }

    /// How many moves each side would have if its turn began now, or zero at a fault.
    pub fn mobility(&mut self, state: &[u64]) -> PerSide<i64> {
        PerSide::new(|side| {
            let situation = self.load(&self.engine.fresh(state, side));
            self.generate(situation).unwrap_or(0) as i64
        })
    }

    #[inline]
    fn width<const WORDS: usize>(&self) -> usize {
        if WORDS == 0 { self.words } else { WORDS }
    }

    /// Makes a state the one that the machine is asked about, and gives its situation.
    #[inline]
    fn load(&mut self, state: &[u64]) -> usize {
        sized!(self.load_sized(state))
    }

    #[inline]
    fn load_sized<const WORDS: usize>(&mut self, state: &[u64]) -> usize {
        let words = self.width::<WORDS>();
        self.machine.memory[..words].copy_from_slice(&state[..words]);
        self.machine.situation()
    }

    /// Lists the loaded state's successors in the machine's memory, and gives their number.
    #[inline]
    fn generate(&mut self, situation: usize) -> Result<usize, Fault> {
        self.machine
            .ask(Question::Successors, situation)
            .map_or_else(|| self.generate_plainly(), Ok)
    }

    #[cold]
    fn generate_plainly(&mut self) -> Result<usize, Fault> {
        let found = self.plainly(|engine, state| engine.successors(state))?.concat();
        let Machine { memory, places, .. } = &mut self.machine;
        memory.resize(memory.len().max(places.successors + found.len()), 0);
        memory[places.successors..][..found.len()].copy_from_slice(&found);
        Ok(found.len() / self.words)
    }

    /// Asks the plain interpreter about the loaded state.
    #[cold]
    fn plainly<T>(&mut self, ask: impl FnOnce(&Engine, &[u64]) -> T) -> T {
        let began = self.plain_time.map(|_| Instant::now());
        let answer = ask(self.engine, &self.machine.memory[..self.words]);
        self.plain_time = self.plain_time.zip(began).map(|(time, began)| time + began.elapsed());
        answer
    }

    /// Lends out a copy of the loaded state, and loads that again afterwards.
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self, &[u64]) -> T) -> T {
        let mut state = std::mem::take(&mut self.aside);
        state.clear();
        state.extend_from_slice(&self.machine.memory[..self.words]);
        let result = work(self, &state);
        self.load(&state);
        self.aside = state;
        result
    }

    /// Turns the loaded chance state into the state after one of its throws.
    #[inline(always)]
    fn apply_throw(&mut self, situation: usize, throw: usize) -> Result<(), Fault> {
        let throws = &self.throws[situation];
        throws.apply(throw, &mut self.machine.memory[..self.words]);
        if throws.may_be_silent { self.settle() } else { Ok(()) }
    }

    #[inline(never)]
    fn settle(&mut self) -> Result<(), Fault> {
        if self.machine.ask(Question::Settle, self.machine.situation()).is_none() {
            let settled = self.plainly(|engine, state| engine.settled(state))?;
            self.load(&settled);
        }
        Ok(())
    }

    /// Puts the legal moves in `listed`, and gives their number.
    fn list_legal(&mut self, state: &[u64], history: &History) -> Result<usize, Fault> {
        let mut listed = std::mem::take(&mut self.listed);
        listed.clear();
        self.legal_moves(state, history, &mut listed)?;
        self.listed = listed;
        Ok(self.listed.len() / self.words)
    }

    fn is_cornered(&mut self, state: &[u64], history: &History) -> Result<bool, Fault> {
        let mut listed = std::mem::take(&mut self.listed);
        listed.clear();
        self.successors(state, &mut listed)?;
        let mut is_cornered = !listed.is_empty();
        for next in listed.chunks_exact(self.words) {
            is_cornered = is_cornered && self.is_banned(next, history)?;
        }
        self.listed = listed;
        Ok(is_cornered)
    }

    /// It may load `next`.
    fn is_banned(&mut self, next: &[u64], history: &History) -> Result<bool, Fault> {
        let Some(repeats) = history.return_to(&self.engine.rules, next) else { return Ok(false) };
        let situation = self.load(next);
        self.load_counts(repeats);
        match self.machine.ask(Question::Ban, situation) {
            Some(answer) => Ok(answer != 0),
            None => self.plainly(|engine, next| Ok(engine.ban_on(next, history)?.is_some())),
        }
    }

    /// Adds the loaded state to the history.
    #[inline(always)]
    fn record<const WORDS: usize>(&mut self, history: &mut History) -> Repeats {
        history.push(&self.machine.memory[..self.width::<WORDS>()])
    }

    /// Judges the loaded state, which has been recorded, and leaves it loaded.
    fn outcome(
        &mut self,
        situation: usize,
        repeats: Repeats,
        history: &History,
    ) -> Result<Option<Outcome>, Fault> {
        let duty = self.duties[situation];
        match duty {
            Duty::Decide | Duty::Throw => Ok(None),
            // A fault is left for whoever asks for the moves, as an ending may come first.
            Duty::Review
                if self.aside(|this, state| this.is_cornered(state, history)) == Ok(true) =>
            {
                self.plainly(|engine, state| {
                    engine.judge(state, Repeats { cornered: true, ..repeats })
                })
            }
            Duty::Judge | Duty::Remember | Duty::Review => self.verdict(situation, repeats),
        }
    }

    #[inline(always)]
    fn load_counts(&mut self, Repeats { position, moves, board, .. }: Repeats) {
        let counts = &mut self.machine.memory[self.machine.places.repetitions..][..3];
        // A build for size would make a call of `copy_from_slice`, at every move.
        [counts[0], counts[1], counts[2]] = [position.into(), moves.into(), board.into()];
    }

    fn loaded_counts(&self) -> Repeats {
        let count =
            |index: usize| self.machine.memory[self.machine.places.repetitions + index] as u32;
        Repeats { position: count(0), moves: count(1), board: count(2), cornered: false }
    }

    #[inline(always)]
    fn verdict(&mut self, situation: usize, repeats: Repeats) -> Result<Option<Outcome>, Fault> {
        self.load_counts(repeats);
        match self.machine.ask(Question::Verdict, situation) {
            Some(0) => Ok(None),
            Some(answer) => Ok(Some(self.announced(answer))),
            None => self.plainly(|engine, state| engine.judge(state, repeats)),
        }
    }

    /// The outcome that an answer to [`Question::Verdict`] stands for.
    #[inline(always)]
    fn announced(&self, answer: usize) -> Outcome {
        let (ending, side) = (EndingId((answer - 1) / 2), Side((answer - 1) % 2));
        let score = self.machine.memory[self.machine.places.score] as i64;
        Outcome { winner: self.engine.rules.endings[ending].winner(side), ending, score }
    }
}
