//! Games played a move at a time, so that the computer can take part and each move can be watched.

use super::{Sample, Seats};

use crate::engine::{Engine, Fault, History, Playout, Random, Runner, counts_as_move, next_game};
use crate::players::{Clock, Strength, Thinker};
use crate::rules::State;
use crate::work::{Counter, Monitor};
use crate::{Game, Position};

/// One thread's players.
pub struct Sitting<'e> {
    engines: &'e [Engine],
    /// By engine.
    tables: Vec<Table<'e>>,
    /// It is asked before each move, and while the computer thinks.
    monitor: Monitor,
}

/// The players of one game of a mixed match, or of the only one.
struct Table<'e> {
    runner: Runner<'e>,
    seats: Seats,
    /// One for each strength, since what a computer learns of a game serves both sides.
    computers: Vec<(Strength, Thinker)>,
}

impl<'e> Sitting<'e> {
    pub fn new(game: &'e Game, seats: Seats, progress: &Counter) -> Sitting<'e> {
        let mut strengths: Vec<Strength> = seats.into_iter().flatten().collect();
        strengths.dedup();
        let engines = game.engines();
        let table = |(engine, game): (_, Game)| {
            let computers = strengths.iter().map(|&each| (each, Thinker::of(&game, each)));
            Table { runner: Runner::new(engine), seats, computers: computers.collect() }
        };
        Sitting {
            engines,
            tables: engines.iter().zip(game.each()).map(table).collect(),
            monitor: Monitor::within(progress),
        }
    }

    /// Whether the computer has solved every game.
    pub fn is_perfect(&self) -> bool {
        self.tables.iter().all(|table| table.computers.iter().any(|(_, it)| it.is_perfect()))
    }

    /// Plays a game, or a whole match, whose outcome is that of its last game, and says which of a
    /// mixed match's games that was. The sample is taken from the one that play starts in.
    pub fn play(
        &mut self,
        start: &Position,
        random: &mut Random,
        max_moves: u64,
        mut sample: Option<&mut Sample>,
    ) -> Result<(Playout, usize), Fault> {
        let (mut present, mut state) = (start.game().present(), start.state().clone());
        let mut total = Playout::default();
        sample.iter_mut().for_each(|sample| sample.games += 1);
        // Games that are over as they begin make no moves, and must still come to an end.
        for _ in 0..max_moves.max(1) {
            let (engine, table) = (&self.engines[present], &mut self.tables[present]);
            let mut history = History::new(&engine.rules);
            total.outcome = table.runner.arrive(&state, &mut history)?;
            while total.outcome.is_none()
                && total.moves < max_moves
                && self.monitor.goes_on(0, None)
            {
                if history.len() > History::room(&engine.rules) {
                    return Err(History::overflow(&engine.rules));
                }
                let next = table.step(&state, &mut history, random, &self.monitor)?;
                let is_move = counts_as_move(&engine.rules, &state, &next);
                let offered = match is_move && !engine.rules.is_chance(&state) {
                    true => table.runner.count_moves(&state, &history)? as u64,
                    false => u64::from(is_move),
                };
                if let Some(sample) = sample.as_mut().filter(|_| present == start.game().present())
                {
                    sample.watch(engine, [&state, &next], total.moves, offered)?;
                }
                total.moves += u64::from(is_move);
                total.choices.counted += offered;
                state = next;
                total.outcome = table.runner.arrive(&state, &mut history)?;
            }
            let Some(outcome) = total.outcome else { return Ok((total, present)) };
            let next = next_game(self.engines, present, &state, outcome)?;
            let Some(next) = next else { return Ok((total, present)) };
            (present, state) = next;
        }
        Ok((Playout { outcome: None, ..total }, present))
    }
}

impl Table<'_> {
    fn step(
        &mut self,
        state: &State,
        history: &mut History,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<State, Fault> {
        let rules = &self.runner.engine.rules;
        let seat = self.seats[rules.turn(state)].filter(|_| !rules.is_chance(state));
        match self.computers.iter_mut().find(|(strength, _)| Some(*strength) == seat) {
            Some((strength, thinker)) => {
                let clock = Clock::start(*strength, monitor);
                thinker.think(&mut self.runner, state, history, random, clock)
            }
            None => {
                let mut next = state.clone();
                self.runner.random_step(&mut next, history, random).map(|_| next)
            }
        }
    }
}
