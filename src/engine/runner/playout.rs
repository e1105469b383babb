//! Random moves, and whole games of them.

use std::ops::{AddAssign, ControlFlow};

use super::{Duty, Runner, sized};
use crate::engine::compile::lower::{Drawn, Question};
use crate::engine::{Fault, History, Outcome, Random, Repeats};
use crate::rules::{State, StopId};

/// After so many random moves that history forbids, the legal ones are listed.
const BANNED_DRAWS: usize = 8;

/// The most candidates that are compared in pairs, to count the distinct ones.
const SHORT_LIST: u64 = 1_000;

/// How far a random game got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playout {
    /// Rolls are not counted.
    pub moves: u64,
    pub choices: Branching,
    /// Absent if the game was cut off.
    pub outcome: Option<Outcome>,
}

/// The legal moves, summed over some positions.
///
/// A move can often be drawn from candidates that are not all legal and distinct. Those are summed
/// apart, and an [`Audit`] finds what share of them are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Branching {
    pub counted: u64,
    pub candidates: u64,
    audited_moves: u64,
    audited_candidates: u64,
}

impl Branching {
    pub fn is_exact(&self) -> bool {
        self.candidates == self.audited_candidates
    }

    pub fn total(&self) -> f64 {
        let (moves, candidates) = (self.audited_moves.max(1), self.audited_candidates.max(1));
        self.counted as f64 + self.candidates as f64 * moves as f64 / candidates as f64
    }
}

impl AddAssign for Branching {
    fn add_assign(&mut self, other: Branching) {
        self.counted += other.counted;
        self.candidates += other.candidates;
        self.audited_moves += other.audited_moves;
        self.audited_candidates += other.audited_candidates;
    }
}

/// The moves of a playout before which the legal ones are counted, if the draw did not count them.
#[derive(Clone, Copy, Debug)]
pub struct Audit {
    pub first: u64,
    pub every: u64,
}

impl Audit {
    pub const NEVER: Audit = Audit { first: u64::MAX, every: 0 };
}

/// What the loop of a playout seldom needs.
#[derive(Default)]
struct Course {
    moves: u64,
    max_moves: u64,
    next_audit: u64,
    audited: Branching,
}

impl Course {
    /// The number of moves after which there is more to do than draw another.
    fn pause(&self) -> u64 {
        self.max_moves.min(self.next_audit)
    }
}

impl Runner<'_> {
    /// Throws the dice in a chance state. Otherwise makes a move, each being equally likely.
    /// Returns how many there were to choose from.
    pub fn random_step(
        &mut self,
        state: &mut [u64],
        history: &History,
        random: &mut Random,
    ) -> Result<Branching, Fault> {
        let (situation, mut choices) = (self.load(state), Branching::default());
        self.load_counts(Repeats::FIRST);
        match self.step(situation, history, random)? {
            drawn if !drawn.is_move() => {
                choices.counted = self.step_among_listed(history, random)? as u64
            }
            drawn if drawn.is_rough() => choices.candidates = drawn.offered(),
            drawn => choices.counted = drawn.offered(),
        }
        state.copy_from_slice(&self.machine.memory[..self.words]);
        Ok(choices)
    }

    /// The same, but it makes every move, and so meets a fault in any of them.
    pub fn thorough_step(
        &mut self,
        state: &mut [u64],
        history: &History,
        random: &mut Random,
    ) -> Result<(), Fault> {
        let situation = self.load(state);
        match self.duties[situation] {
            Duty::Throw => self.step(situation, history, random).map(drop)?,
            _ => self.step_among_listed(history, random).map(drop)?,
        }
        state.copy_from_slice(&self.machine.memory[..self.words]);
        Ok(())
    }

    /// Plays at random from a state that has arrived and is not over, to the end of the game or
    /// for `max_moves`. The state is left where play stopped, and the history as it was found.
    #[inline(always)]
    pub fn playout(
        &mut self,
        state: &mut State,
        history: &mut History,
        random: &mut Random,
        max_moves: u64,
    ) -> Result<Playout, Fault> {
        let length = history.len();
        let playout = self.lasting_playout(state, history, random, max_moves);
        history.truncate(length);
        playout
    }

    /// A [`Runner::playout`] whose turns stay in the history.
    pub fn lasting_playout(
        &mut self,
        state: &mut State,
        history: &mut History,
        random: &mut Random,
        max_moves: u64,
    ) -> Result<Playout, Fault> {
        sized!(self.play_on(state, history, random, max_moves))
    }

    /// A position is judged by the plan that draws its move, and apart from that only if no move
    /// comes of it.
    fn play_on<const WORDS: usize>(
        &mut self,
        state: &mut [u64],
        history: &mut History,
        random: &mut Random,
        max_moves: u64,
    ) -> Result<Playout, Fault> {
        let mut situation = self.load_sized::<WORDS>(state);
        let mut course = Course { max_moves, next_audit: self.audit.first, ..Course::default() };
        let (mut moves, mut pause, mut offered, mut rough) = (0, course.pause(), 0, 0);
        let mut is_judged = true;
        self.load_counts(Repeats::FIRST);
        let outcome = loop {
            let sampler = self.samplers[situation].filter(|_| moves < pause);
            let mut drawn = sampler.map(|sampler| {
                self.machine.memory[self.machine.places.random] = random.word();
                Drawn(sampler.run(&mut self.machine.memory))
            });
            if !drawn.is_some_and(Drawn::is_move) {
                if let Some(ending) = drawn.and_then(Drawn::ending).filter(|_| !is_judged) {
                    break Some(self.announced(ending));
                }
                course.moves = moves;
                match self.unusual_step(drawn.is_some(), is_judged, &mut course, history, random)? {
                    ControlFlow::Continue(step) => drawn = Some(step),
                    ControlFlow::Break(outcome) => break outcome,
                }
                pause = course.pause();
            }
            let drawn = drawn.unwrap_or_default();
            (situation, is_judged) = (drawn.situation(), false);
            let duty = self.duties[situation];
            if duty != Duty::Throw && drawn.offered() > 0 {
                (moves, offered) = (moves + 1, offered + drawn.offered());
                rough += if drawn.is_rough() { drawn.offered() } else { 0 };
            }
            if matches!(duty, Duty::Remember | Duty::Review) {
                let repeats = self.record::<WORDS>(history);
                self.load_counts(repeats);
            }
        };
        let words = self.width::<WORDS>();
        state[..words].copy_from_slice(&self.machine.memory[..words]);
        let choices = Branching { counted: offered - rough, candidates: rough, ..course.audited };
        Ok(Playout { moves, choices, outcome })
    }

    /// Does all that a compiled plan alone cannot, or has just been found not to: throws, bans,
    /// audits, endings and lists. A throw that is no move offers nothing.
    #[inline(never)]
    fn unusual_step(
        &mut self,
        has_tried: bool,
        is_judged: bool,
        course: &mut Course,
        history: &History,
        random: &mut Random,
    ) -> Result<ControlFlow<Option<Outcome>, Drawn>, Fault> {
        let (situation, is_last) = (self.machine.situation(), course.moves == course.max_moves);
        let (mut drawn, mut legal) = (Drawn::default(), 0);
        if !has_tried && !is_last {
            drawn = match course.moves >= course.next_audit {
                true => self.audited_step(history, random, &mut legal)?,
                false => self.step(situation, history, random)?,
            };
        }
        if !drawn.is_move() {
            let outcome = match drawn.ending() {
                _ if is_judged => None,
                Some(ending) => Some(self.announced(ending)),
                None => self.outcome(situation, self.loaded_counts(), history)?,
            };
            if outcome.is_some() || is_last {
                return Ok(ControlFlow::Break(outcome));
            }
            drawn = Drawn::new(self.step_among_listed(history, random)?, self.machine.situation());
        }
        let (before, after) = (StopId(situation / 2), StopId(drawn.situation() / 2));
        if self.duties[situation] == Duty::Throw && !self.engine.rules.is_whole_turn(before, after)
        {
            drawn = Drawn::new(0, drawn.situation());
        } else if course.moves >= course.next_audit && self.duties[drawn.situation()] != Duty::Throw
        {
            course.audited.audited_moves += legal;
            course.audited.audited_candidates += if legal == 0 { 0 } else { drawn.offered() };
            course.next_audit = course.next_audit.saturating_add(self.audit.every);
        }
        Ok(ControlFlow::Continue(drawn))
    }

    /// Throws the dice or draws a move for the loaded state.
    #[inline(always)]
    fn step(
        &mut self,
        situation: usize,
        history: &History,
        random: &mut Random,
    ) -> Result<Drawn, Fault> {
        if self.duties[situation] == Duty::Throw {
            let throws = &mut self.throws[situation];
            throws.prepare(self.engine, &self.machine.memory[..self.words])?;
            let throw = throws.draw(random);
            self.apply_throw(situation, throw)?;
            Ok(Drawn::new(1, self.machine.situation()))
        } else if self.has_bans {
            self.draw_unbanned(situation, history, random)
        } else {
            self.samplers[situation] = self.machine.compiled(Question::Sample, situation);
            Ok(self.draw(situation, random))
        }
    }

    #[inline(always)]
    fn draw(&mut self, situation: usize, random: &mut Random) -> Drawn {
        self.machine.memory[self.machine.places.random] = random.word();
        Drawn(self.machine.run(Question::Sample, situation))
    }

    #[inline(never)]
    fn draw_unbanned(
        &mut self,
        situation: usize,
        history: &History,
        random: &mut Random,
    ) -> Result<Drawn, Fault> {
        // The counts of repetitions follow the state, and asking about a ban changes them too.
        let (words, end) = (self.words, self.machine.places.score);
        let mut room = std::mem::take(&mut self.listed);
        room.clear();
        room.extend_from_slice(&self.machine.memory[..end]);
        let mut drawn = Drawn::default();
        for _ in 0..BANNED_DRAWS {
            drawn = self.draw(situation, random);
            if !drawn.is_move() {
                break;
            }
            room.truncate(end);
            room.extend_from_slice(&self.machine.memory[..words]);
            if !self.is_banned(&room[end..], history)? {
                drawn = drawn.roughly();
                break;
            }
            self.machine.memory[..end].copy_from_slice(&room[..end]);
            drawn = Drawn::default();
        }
        self.listed = room;
        Ok(drawn)
    }

    /// A step that also finds the number of `legal` moves, if the draw is rough.
    #[cold]
    fn audited_step(
        &mut self,
        history: &History,
        random: &mut Random,
        legal: &mut u64,
    ) -> Result<Drawn, Fault> {
        let mut states = std::mem::take(&mut self.aside);
        states.clear();
        states.extend_from_slice(&self.machine.memory[..self.words]);
        let drawn = self.step(self.machine.situation(), history, random)?;
        if drawn.is_move()
            && drawn.is_rough()
            && drawn.is_listed()
            && drawn.offered() <= SHORT_LIST
            && !self.has_bans
        {
            // This spares making a second plan.
            let list =
                self.machine.memory[self.machine.places.successors..].chunks_exact(self.words);
            let list = list.take(drawn.offered() as usize);
            let is_first =
                |&(index, state): &(usize, &[u64])| list.clone().take(index).all(|it| it != state);
            *legal = list.clone().enumerate().filter(is_first).count() as u64;
        } else if drawn.is_move() && drawn.is_rough() {
            states.extend_from_slice(&self.machine.memory[..self.words]);
            let (before, after) = states.split_at(self.words);
            *legal = self.count_moves(before, history)? as u64;
            self.load(after);
        }
        self.aside = states;
        Ok(drawn)
    }

    #[inline(never)]
    fn step_among_listed(
        &mut self,
        history: &History,
        random: &mut Random,
    ) -> Result<usize, Fault> {
        let choices = self.aside(|this, state| this.list_legal(state, history))?;
        let (state, rank) = (&mut self.machine.memory[..self.words], random.below(choices));
        let chosen = self.listed.chunks_exact(self.words).nth(rank);
        let chosen = chosen.ok_or_else(|| self.engine.stuck(state))?;
        state.copy_from_slice(chosen);
        Ok(choices)
    }
}
