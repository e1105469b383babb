//! Looks at one position after another, and keeps what has fired and what has gone wrong.

use rustc_hash::FxHashSet;

use crate::engine::{Choices, Fault, Link, Probe, Repeats};
use crate::notation::spell_move;
use crate::rules::{EndingId, Rules, State};

/// The work of comparing a move's spelling and of keeping its state, in the interpreter's units.
const WORK_PER_MOVE: usize = 28;
const MAX_SIGHTINGS: usize = 16;
/// The words of the final positions that are kept.
const MAX_FINAL_WORDS: usize = 1 << 16;
/// The rules' estimate is tried in one position out of this many.
const EVALUATE_EVERY: usize = 8;

#[derive(Clone, Debug)]
pub enum Trouble {
    Fault(Fault),
    /// Two moves are spelled alike.
    Alike,
    /// No ending can be reached from here.
    NoEnd,
    /// A position has come round again, and no rule minds.
    Circular,
    /// No random game ended, or only some did.
    Unfinished {
        all: bool,
    },
}

impl Trouble {
    pub fn is_runaway(&self) -> bool {
        matches!(self, Trouble::Fault(fault) if fault.is_runaway())
    }

    /// Whether one report serves for both.
    pub fn is_like(&self, other: &Trouble) -> bool {
        match (self, other) {
            (Trouble::Fault(one), Trouble::Fault(other)) => {
                one.0.span == other.0.span
                    && std::mem::discriminant(&one.0.kind) == std::mem::discriminant(&other.0.kind)
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// The shortest way yet found to some trouble.
pub struct Sighting {
    pub trouble: Trouble,
    /// Whether the path was played with its history, so that no repetition can cut it short.
    pub in_play: bool,
    /// Every state from the start.
    pub path: Vec<State>,
}

/// What lies beyond a position.
#[derive(Default)]
pub struct Visit {
    pub next: Vec<State>,
    /// Their relative chances, if the dice decide.
    pub weights: Vec<u32>,
    /// Whether the game is over. In a match, the next game follows.
    pub is_over: bool,
    pub trouble: Option<Trouble>,
}

/// A position in which an ending's condition ended a game.
pub struct Final {
    pub state: State,
    pub repeats: Repeats,
    pub ending: EndingId,
}

pub struct Survey {
    probe: Probe,
    pub start: State,
    pub fired_clauses: Vec<bool>,
    pub fired_endings: Vec<bool>,
    /// Whether play has gone on from some position after the opening.
    pub has_begun: bool,
    pub sightings: Vec<Sighting>,
    /// The first that were met.
    pub finals: Vec<Final>,
    visits: usize,
}

impl Survey {
    pub fn new(rules: &Rules) -> Result<Survey, Fault> {
        let probe = Probe::new(rules)?;
        Ok(Survey {
            start: probe.engine.start()?,
            probe,
            fired_clauses: vec![false; rules.clauses.len()],
            fired_endings: vec![false; rules.endings.len()],
            has_begun: false,
            sightings: Vec::new(),
            finals: Vec::new(),
            visits: 0,
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.probe.engine.rules
    }

    pub fn work(&self) -> usize {
        self.probe.work
    }

    /// Whether the players can keep up any repetition that they have once made.
    pub fn can_go_round(&self) -> bool {
        !self.rules().reads_history() && !self.rules().has_dice()
    }

    pub fn has_sighted(&self, trouble: &Trouble) -> bool {
        self.sightings.iter().any(|known| known.trouble.is_like(trouble))
    }

    pub fn has_fault(&self) -> bool {
        self.sightings.iter().any(|sighting| matches!(sighting.trouble, Trouble::Fault(_)))
    }

    /// Whether the rules have run away in some position. Looking further would only be slow.
    pub fn has_run_away(&self) -> bool {
        self.sightings.iter().any(|sighting| sighting.trouble.is_runaway())
    }

    pub fn sight(&mut self, trouble: Trouble, in_play: bool, path: impl FnOnce() -> Vec<State>) {
        let has_room = self.sightings.len() < MAX_SIGHTINGS || trouble.is_runaway();
        let mut known = self.sightings.iter_mut();
        match known.find(|known| known.in_play == in_play && known.trouble.is_like(&trouble)) {
            // A search by breadth finds the shortest first.
            Some(_) if !in_play => {}
            Some(known) => {
                let path = path();
                if path.len() < known.path.len() {
                    *known = Sighting { trouble, in_play, path };
                }
            }
            None if has_room => self.sightings.push(Sighting { trouble, in_play, path: path() }),
            None => {}
        }
    }

    pub fn visit(&mut self, state: &[u64], repeats: Repeats) -> Visit {
        self.visits += 1;
        let visit = self.look(state, repeats).unwrap_or_else(|fault| Visit {
            trouble: Some(Trouble::Fault(fault)),
            ..Visit::default()
        });
        self.probe.work += visit.next.len() * state.len();
        visit
    }

    /// Whether the game would end here if the position had come often enough.
    pub fn ends_by_repetition(&mut self, state: &[u64]) -> bool {
        const OFTEN: Repeats = Repeats { position: 1 << 20, moves: 1 << 20 };
        self.rules().is_turn_start(state)
            && self.probe.judge(state, OFTEN).is_ok_and(|outcome| outcome.is_some())
    }

    /// A search that keeps no history cannot see the endings that count repetitions fire.
    pub fn credit_repetition(&mut self) {
        for (ending, fired) in self.probe.engine.rules.endings.iter().zip(&mut self.fired_endings) {
            *fired |= ending.condition.as_ref().is_some_and(|condition| condition.reads_history);
        }
    }

    fn look(&mut self, state: &[u64], repeats: Repeats) -> Result<Visit, Fault> {
        if let Some(outcome) = self.probe.judge(state, repeats)? {
            self.fired_endings[outcome.ending] = true;
            let has_room = self.finals.len() * state.len() < MAX_FINAL_WORDS;
            if has_room && self.rules().is_turn_start(state) {
                let state = State::from_slice(state);
                self.finals.push(Final { state, repeats, ending: outcome.ending });
            }
            let next = self.probe.engine.next_game(state, outcome)?.into_iter().collect();
            return Ok(Visit { next, is_over: true, ..Visit::default() });
        }
        self.has_begun |= !self.rules().stop(state).in_opening;
        if self.rules().is_chance(state) {
            let throws = self.probe.throws(state)?.into_iter();
            let (next, weights) =
                throws.filter_map(|throw| Some((throw.state?, throw.weight))).unzip();
            return Ok(Visit { next, weights, ..Visit::default() });
        }
        let choices = self.probe.choices(state)?;
        if choices.moves.is_empty() {
            return Err(self.probe.engine.stuck(state));
        }
        self.note_fired(&choices);
        self.probe.work += WORK_PER_MOVE * choices.moves.len();
        let mut trouble = self.has_twins(&choices).then_some(Trouble::Alike);
        if trouble.is_none() && self.visits % EVALUATE_EVERY == 1 {
            trouble = self.probe.try_evaluation(state).err().map(Trouble::Fault);
        }
        let next = choices.moves.into_iter().map(|choice| choice.state).collect();
        Ok(Visit { next, trouble, ..Visit::default() })
    }

    /// A clause has fired if any route of a legal move plays it.
    fn note_fired(&mut self, choices: &Choices) {
        let links = &choices.routes.links;
        let mut is_used = vec![false; links.len()];
        choices.moves.iter().filter_map(|choice| choice.route).for_each(|end| is_used[end] = true);
        for (index, link) in links.iter().enumerate().rev() {
            let earlier = match link {
                _ if !is_used[index] => continue,
                Link::Step { before, step } => {
                    self.fired_clauses[step.clause] = true;
                    [*before, None]
                }
                Link::Either(first, second) => [*first, *second],
            };
            earlier.into_iter().flatten().for_each(|earlier| is_used[earlier] = true);
        }
    }

    fn has_twins(&self, choices: &Choices) -> bool {
        let mut seen = FxHashSet::with_capacity_and_hasher(choices.moves.len(), Default::default());
        !choices.moves.iter().all(|choice| seen.insert(spell_move(self.rules(), choices, choice)))
    }
}
