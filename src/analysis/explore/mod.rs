//! Checks a game by playing it: every position if it is small, and otherwise seeded random games.
//!
//! It is bounded by the interpreter's work and not by the clock, so it always finds the same.

mod graph;
mod hunt;
mod idle;
mod problem;
mod replay;
mod sample;
mod survey;

use crate::Game;
use crate::engine::Engine;
use crate::rules::ClauseKind;
use crate::syntax::Diagnostic;
use problem::PlayProblem;
use survey::{Survey, Trouble};

/// In the interpreter's units. The whole check spends up to about twice this.
const BUDGET: usize = 30_000_000;

/// How much of a game was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Exhaustive { positions: usize },
    Sampled { games: usize, positions: usize },
}

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// The moves from the start that show it, as `--after` takes them.
    pub moves: Option<String>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Finding {
        Finding { diagnostic, moves: None }
    }
}

pub struct Exploration {
    pub coverage: Coverage,
    pub findings: Vec<Finding>,
}

pub fn explore(game: &Game, seed: u64) -> Exploration {
    let mut survey = match Survey::new(game.rules()) {
        Ok(survey) => survey,
        Err(fault) => {
            let findings = vec![fault.diagnostic().into()];
            return Exploration { coverage: Coverage::Exhaustive { positions: 0 }, findings };
        }
    };
    let coverage = play(&mut survey, Some(game.engine()), BUDGET, seed);
    let mut findings = replay::confirm(game, &survey.sightings);
    findings.extend(over_at_once(game, &survey, coverage).map(Finding::from));
    // A fault hides whatever lies beyond it.
    if !findings.iter().any(|finding| finding.diagnostic.is_error()) {
        findings.extend(idle::report(game, &survey, coverage, seed).into_iter().map(Finding::from));
    }
    findings.sort_by_key(|Finding { diagnostic, .. }| (diagnostic.severity, diagnostic.span));
    Exploration { coverage, findings }
}

fn play(survey: &mut Survey, fast: Option<&Engine>, budget: usize, seed: u64) -> Coverage {
    let start = survey.start.clone();
    let Some(graph) = graph::Graph::explore(survey, std::slice::from_ref(&start), budget) else {
        return sample::play(
            survey,
            fast,
            budget.saturating_sub(survey.work()).max(budget / 2),
            seed,
        );
    };
    let coverage = Coverage::Exhaustive { positions: graph.positions };
    if let Some(path) = graph.dead_end() {
        survey.sight(Trouble::NoEnd, false, || path);
    } else if let Some(path) = graph.round_trip().filter(|_| survey.can_go_round()) {
        survey.sight(Trouble::Circular, false, || path);
    }
    if survey.has_begun && survey.rules().reads_history() && graph.can_repeat(survey) {
        survey.credit_repetition();
    }
    // The shortest way to a fault may be one that a rule about repetition cuts off.
    if survey.rules().reads_history() && !survey.sightings.is_empty() {
        sample::play(survey, fast, budget / 4, seed);
    }
    coverage
}

/// The game ends before its first turn and before any move of the opening, whatever the dice do.
fn over_at_once(game: &Game, survey: &Survey, coverage: Coverage) -> Option<Diagnostic> {
    let rules = game.rules();
    let mut played = rules.clauses.iter().zip(&survey.fired_clauses);
    if !matches!(coverage, Coverage::Exhaustive { .. })
        || survey.has_begun
        || played.any(|(clause, fired)| *fired && clause.kind != ClauseKind::Effect)
    {
        return None;
    }
    let ending = &rules.endings[survey.fired_endings.iter().position(|fired| *fired)?];
    Some(Diagnostic::new(&PlayProblem::OverAtOnce(ending.name.clone()), ending.span))
}
