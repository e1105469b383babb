//! The file's own clauses and endings that never fired, and whether it can be proved that they
//! never will.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::problem::PlayProblem;
use super::sample::Sampler;
use super::survey::{Final, Survey};
use super::{BUDGET, Coverage, Sampling, exhaust};
use crate::Game;
use crate::analysis::examples::Shown;
use crate::engine::{Probe, Repeats};
use crate::rules::*;
use crate::text::wording::counted;
use crate::text::words::words;
use crate::text::{Diagnostic, Span, range_of};
use crate::work::Monitor;

/// The most ways of setting the options that are tried for a proof.
const MAX_VARIANTS: usize = 64;
/// How often the game is checked again under other settings, and the text that may be, in all.
const MAX_RELOADS: usize = 4 * MAX_VARIANTS;
const MAX_RELOADED_BYTES: usize = 2 << 20;
const MAX_REPORTED: usize = 100;

type Settings = Vec<(String, String)>;

struct Idle {
    name: String,
    span: Span,
    /// The random games in which it would have been seen to fire, if not all of them.
    games_watched: Option<usize>,
    /// Settings under which it was seen to fire.
    fires_with: Option<Settings>,
    proof: Option<&'static str>,
    /// An earlier ending that ended a game in which this one held too.
    masked_by: Option<String>,
}

impl Idle {
    fn is_open(&self) -> bool {
        self.fires_with.is_none() && self.proof.is_none()
    }
}

pub fn report(
    game: &Game,
    survey: &Survey,
    coverage: Coverage,
    seed: u64,
    shown: &[Shown],
) -> Vec<Diagnostic> {
    let mut all = unfired(survey);
    all.truncate(MAX_REPORTED);
    find_masks(game.rules(), &survey.finals, &mut all);

    let reloads = &mut MAX_RELOADS.min(MAX_RELOADED_BYTES / game.bytes().max(1));
    for idle in &mut all {
        idle.proof = is_ruled_out(game, &idle.name, reloads).then_some(
            "Its condition is false, or the turn never comes to it, however the options are set.",
        );
    }
    let is_small = matches!(coverage, Coverage::Exhaustive { .. });
    let in_examples = if all.is_empty() { BTreeSet::new() } else { fired_in(shown) };
    // An example may set up a position that play cannot reach, so it does not outweigh a proof.
    let is_untold = |idle: &Idle| idle.proof.is_some() || !in_examples.contains(&idle.name);
    all.retain(|idle| is_small || is_untold(idle));
    let options: Vec<&Setting> = game.rules().leaflet.options.iter().collect();
    match combinations(&options).filter(|_| is_small) {
        Some(variants) => {
            let is_proved = try_variants(game, &variants, &mut all, BUDGET, seed, reloads);
            for idle in all.iter_mut().filter(|idle| is_proved && idle.is_open()) {
                idle.proof = Some(if options.is_empty() {
                    "It fires in no position that play can reach."
                } else {
                    "It fires in no position that play can reach, however the options are set."
                });
            }
        }
        None => {
            let variants = single_changes(&options);
            try_variants(
                game,
                &variants,
                &mut all,
                BUDGET / 3 / variants.len().max(1),
                seed,
                reloads,
            );
        }
    }
    all.iter().filter(|idle| is_untold(idle)).map(|idle| diagnostic(game, idle, coverage)).collect()
}

/// What a variant inherits is for the check of its parent.
fn unfired(survey: &Survey) -> Vec<Idle> {
    let rules = survey.rules();
    let clauses = survey.idle_clauses().into_iter().map(|id| &rules.clauses[id]);
    let endings = rules.endings.iter().zip(&survey.fired_endings);
    let endings = endings.filter(|(ending, fired)| ending.condition.is_some() && !**fired);
    (clauses.map(|clause| (&clause.name, clause.span, Some(survey.games_watched))))
        .chain(endings.map(|(ending, _)| (&ending.name, ending.span, None)))
        .filter(|(_, span, _)| span.is_own())
        .map(|(name, span, games_watched)| Idle {
            name: name.clone(),
            span,
            games_watched,
            fires_with: None,
            proof: None,
            masked_by: None,
        })
        .collect()
}

/// The endings that hold in some positions, and the clauses of their legal moves, with the effects
/// that follow a roll or a change of player unasked.
fn fired_in(positions: &[Shown]) -> BTreeSet<String> {
    let mut names: BTreeSet<String> =
        positions.iter().filter_map(|position| position.ending.clone()).collect();
    let mut spent = 0;
    for alike in positions.chunk_by(|one, other| std::ptr::eq(one.game.rules(), other.game.rules()))
    {
        let rules = alike[0].game.rules();
        let Ok(mut survey) = Survey::new(rules) else { continue };
        let going = alike.iter().filter(|position| position.ending.is_none());
        let mut pending: Vec<State> = going.map(|position| position.state.clone()).collect();
        let mut seen = FxHashSet::default();
        while let Some(state) = pending.pop().filter(|_| spent + survey.work() < BUDGET / 2) {
            let is_unasked = |next: &State| rules.is_chance(next) || rules.stop(next).may_be_silent;
            let next = survey.visit(&state, Repeats::FIRST, None).next.into_iter();
            pending.extend(next.filter(|next| is_unasked(next) && seen.insert(next.clone())));
        }
        spent += survey.work();
        let fired = rules.clauses.iter().zip(&survey.fired_clauses).filter(|(_, fired)| **fired);
        names.extend(fired.map(|(clause, _)| clause.name.clone()));
    }
    names
}

/// Judges the final positions again, by the idle endings alone.
fn find_masks(rules: &Rules, finals: &[Final], all: &mut [Idle]) {
    let mut alone = rules.clone();
    for ending in &mut alone.endings {
        ending.condition.take_if(|_| !all.iter().any(|idle| idle.span == ending.span));
    }
    if alone.endings.iter().all(|ending| ending.condition.is_none()) {
        return;
    }
    let Ok(mut probe) = Probe::new(&alone) else { return };
    for Final { state, repeats, ending } in finals {
        if probe.work > BUDGET / 10 {
            return;
        }
        // An ending may rely on those before it, and fail without them.
        let Ok(Some(masked)) = probe.judge(state, *repeats) else { continue };
        for idle in all.iter_mut().filter(|idle| idle.span == rules.endings[masked.ending].span) {
            idle.masked_by.get_or_insert_with(|| rules.endings[*ending].name.clone());
        }
    }
}

/// Plays the game under other settings, each for `budget`. True if it saw all of every one.
fn try_variants(
    game: &Game,
    variants: &[Settings],
    all: &mut [Idle],
    budget: usize,
    seed: u64,
    reloads: &mut usize,
) -> bool {
    let (mut is_complete, mut spent) = (true, 0);
    for changes in variants.iter().filter(|changes| !differences(game, changes).is_empty()) {
        if spent > BUDGET || !all.iter().any(Idle::is_open) || !take(reloads, 1) {
            return false;
        }
        // Nothing fires under settings with which the game does not load.
        let Some(variant) = with(game, changes) else { continue };
        let Ok(mut survey) = Survey::new(variant.rules()) else { continue };
        if exhaust(&mut survey, budget).is_none() {
            is_complete = false;
            let left = budget.saturating_sub(survey.work()).max(budget / 2);
            Sampler::new(&mut survey, Sampling { seed, games: None, monitor: &Monitor::default() })
                .play_plainly(left);
        }
        // A fault hides whatever lies beyond it.
        is_complete &= !survey.has_fault();
        spent += survey.work();
        let still = unfired(&survey);
        for idle in all.iter_mut().filter(|idle| idle.is_open()) {
            if !still.iter().any(|other| other.name == idle.name) {
                idle.fires_with = Some(differences(game, changes));
            }
        }
    }
    is_complete
}

/// Takes some from a count, if it has so many.
fn take(left: &mut usize, wanted: usize) -> bool {
    left.checked_sub(wanted).map(|rest| *left = rest).is_some()
}

fn with(game: &Game, changes: &Settings) -> Option<Game> {
    game.with_settings(&[game.settings(), changes].concat()).ok()
}

fn differences(game: &Game, changes: &Settings) -> Settings {
    let options = &game.rules().leaflet.options;
    let is_new = |(name, value): &&(String, String)| {
        !options.iter().any(|option| option.name == *name && option.value == *value)
    };
    changes.iter().filter(is_new).cloned().collect()
}

/// Every way to set some options, unless there are too many.
fn combinations(options: &[&Setting]) -> Option<Vec<Settings>> {
    options.iter().try_fold(vec![Settings::new()], |partial, option| {
        let values = match option.values {
            OptionValues::Number(range) => {
                let (low, high) = range?;
                (low..=high).take(MAX_VARIANTS + 1).map(|number| number.to_string()).collect()
            }
            _ => option.values.words(),
        };
        let extended = partial.iter().flat_map(|settings| {
            values
                .iter()
                .map(|value| [&settings[..], &[(option.name.clone(), value.clone())]].concat())
        });
        (partial.len() * values.len() <= MAX_VARIANTS).then(|| extended.collect())
    })
}

/// Each other value of each option that is not a number.
fn single_changes(options: &[&Setting]) -> Vec<Settings> {
    let changes = options.iter().flat_map(|option| {
        let others = option.values.words().into_iter().filter(|word| *word != option.value);
        others.map(|word| vec![(option.name.clone(), word)])
    });
    changes.take(MAX_VARIANTS).collect()
}

/// Whether conditions that need no position rule it out, under every value of the options in them.
fn is_ruled_out(game: &Game, name: &str, reloads: &mut usize) -> bool {
    let is_dead = |game: &Game| dead_under_present_settings(game.rules(), name);
    if !is_dead(game) {
        return false;
    }
    let options = options_behind(game, conditions_on(game.rules(), name));
    let Some(mut variants) = combinations(&options) else { return false };
    variants.retain(|changes| !differences(game, changes).is_empty());
    take(reloads, variants.len())
        && variants
            .iter()
            .filter_map(|changes| with(game, changes))
            .all(|variant| is_dead(&variant))
}

fn dead_under_present_settings(rules: &Rules, name: &str) -> bool {
    let Some(clause) = rules.clauses.iter().find(|clause| !clause.built_in && clause.name == name)
    else {
        let mut endings = rules.endings.iter().filter(|ending| ending.name == name);
        return endings.any(|ending| ending.condition.iter().any(|it| it.settled() == Some(0)));
    };
    let comes_to_it = |&stop: &StopId| rules.names_from(stop, Heeding::Branches).contains(name);
    clause.never_holds() || ![Stop::TURN, rules.opening].iter().any(comes_to_it)
}

/// The text that [`dead_under_present_settings`] depends on.
fn conditions_on(rules: &Rules, name: &str) -> Vec<Span> {
    let own = rules.leaflet.entries.iter().filter(|entry| entry.name == name);
    let mut spans: Vec<Span> = own.map(|entry| entry.span).collect();
    let mut pending = vec![&rules.stops[Stop::TURN].rest, &rules.stops[rules.opening].rest];
    while let Some(pattern) = pending.pop() {
        let plays_it = |&id: &ClauseId| rules.clauses[id].name == name;
        if matches!(pattern.form, Form::If { .. }) && pattern.clauses().iter().any(plays_it) {
            spans.push(pattern.span);
        }
        pending.extend(pattern.form.parts());
    }
    spans
}

/// The options that some text names, directly or through `let`s. Checked rules no longer say.
fn options_behind(game: &Game, mut pending: Vec<Span>) -> Vec<&Setting> {
    let (leaflet, mut names) = (&game.rules().leaflet, BTreeSet::new());
    while let Some(span) = pending.pop() {
        for word in words(game.sources().text(span)).filter(|word| names.insert(*word)) {
            let lets = leaflet.entries.iter().filter(|entry| entry.kind == EntryKind::Let);
            pending.extend(lets.filter(|entry| entry.name == word).map(|entry| entry.span));
        }
    }
    leaflet.options.iter().filter(|option| names.contains(option.name.as_str())).collect()
}

fn diagnostic(game: &Game, idle: &Idle, coverage: Coverage) -> Diagnostic {
    let (name, text) = (idle.name.clone(), game.sources().text(idle.span));
    // The first word is a keyword, even if the name is the same.
    let span = words(text).skip(1).find(|word| *word == name).map_or(idle.span, |word| {
        let start = idle.span.start + range_of(word, text).start;
        Span { start, end: start + word.len(), ..idle.span }
    });
    let masked = idle.masked_by.as_ref().map(|first| {
        format!(
            "It did hold as a game ended, but so did `{first}`, which is tried first. To give it priority, add `before {first}`."
        )
    });
    if let Some(proof) = idle.proof {
        let advice = masked.unwrap_or_else(|| format!("{proof} Correct it, or remove it."));
        return Diagnostic::new(&PlayProblem::NeverFires { name, advice }, span);
    }
    let (extent, guess) = match coverage {
        Coverage::Exhaustive { .. } => {
            ("in any position".to_owned(), "It may fire with other settings.")
        }

        Coverage::Sampled { games, .. } => {
            let games = idle.games_watched.unwrap_or(games);
            (
                format!("in {}", counted(games, "random game")),
                "It may only be rare. An `example` can show that it works.",
            )
        }
    };
    let elsewhere = idle.fires_with.as_ref().map(|settings| {
        let each = settings.iter().map(|(name, value)| format!(" --set {name}={value}"));
        format!("It does fire with{}.", each.collect::<String>())
    });
    let known: Vec<String> = masked.into_iter().chain(elsewhere).collect();
    let advice = if known.is_empty() { guess.to_owned() } else { known.join(" ") };
    Diagnostic::new(&PlayProblem::NeverFired { name, extent, advice }, span)
}
