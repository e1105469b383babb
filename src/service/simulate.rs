//! Playtests.

use serde::{Deserialize, Serialize};

use super::ByName;
use crate::analysis::playtest::{Run, Trial};
use crate::analysis::profile::Part;
use crate::analysis::simulate::Series;
use crate::game::{Error, Position};
use crate::players::{Budget, Level, Player, Strength};
use crate::render::Style;
use crate::render::report::Report;
use crate::rules::{PerSide, Side};
use crate::work::Monitor;

/// The request of [`simulate`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Simulate {
    /// A whole match counts as one. By default 1,000, or 100 if the computer plays.
    pub games: Option<u64>,
    /// The same seed gives the same games, on any number of threads.
    pub seed: u64,
    /// Random play or the computer, from the side that moves first on. The last stands for any
    /// sides that are left, and with none all play at random.
    pub players: Vec<Player>,
    /// By default the computer looks at 1,000 positions for a move.
    pub strength: Strength,
    /// A game is cut off after this many, by default 100,000, and counted as unfinished.
    pub max_moves: u64,
    /// Whether to find out which clauses and sites are used, for [`Playtest::to_html`]. It is slow.
    pub detailed: bool,
    /// Whether to find out which clauses take the time.
    pub profile: bool,
}

impl Default for Simulate {
    fn default() -> Simulate {
        let strength = Strength::new(Level::Hard, Budget::Nodes(1000));
        Simulate {
            games: None,
            seed: 0,
            players: Vec::new(),
            strength,
            max_moves: 100_000,
            detailed: false,
            profile: false,
        }
    }
}

/// The reply of [`simulate`]. As data it is its one run, or else `{"runs", "seed"}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// One for each position that play started from.
    pub runs: Vec<Totals>,
    trial: Trial,
    played: Vec<Run>,
}

/// How the games from one position went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Games or matches.
    pub games: u64,
    /// In all the games, without rolls.
    pub moves: u64,
    /// By player.
    pub wins: ByName<u64>,
    /// Games that nobody won.
    pub draws: u64,
    /// Games that were cut off.
    pub unfinished: u64,
    /// By ending, the games that it decided, if any.
    pub reasons: ByName<u64>,
    /// The request's.
    pub seed: u64,
    /// Who played each side.
    pub players: ByName<Player>,
    /// The options that were set.
    pub settings: ByName<String>,
    /// Where the true shares are likely to lie.
    pub intervals: Intervals,
    /// In moves.
    pub length: Lengths,
    /// The mean number of legal moves.
    pub choices: f64,
    /// Whether that is estimated from a sample of the positions.
    pub choices_estimated: bool,
    /// What the figures show, in sentences.
    pub remarks: Vec<String>,
    /// Present if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
}

/// Where the time goes in random play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// The moves that were timed.
    pub moves: u64,
    /// On one thread, once the rules are compiled.
    pub nanoseconds_per_move: f64,
    /// The costliest first.
    pub clauses: Vec<ClauseTime>,
}

/// What a clause or an ending costs, with all the definitions that it uses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClauseTime {
    /// Absent for listing moves, choosing among them and passing the turn.
    pub name: Option<String>,
    /// Its part of the time, from 0 to 1, as estimated from the instructions that it runs.
    pub share: f64,
    /// The positions in which the fast path could not take it.
    pub not_taken: u64,
}

/// Wilson's 95% intervals for shares of the games, each from its low end to its high.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Intervals {
    /// By player.
    pub wins: ByName<[f64; 2]>,
    /// For the games that nobody won.
    pub draws: [f64; 2],
    /// For those that were cut off.
    pub unfinished: [f64; 2],
}

/// The spread of the games' lengths.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// Over all the games.
    pub mean: f64,
    /// Half of them are no longer.
    pub median: usize,
    /// The fewest moves in one.
    pub shortest: usize,
    /// The most, counting no further than 100,000.
    pub longest: usize,
    /// About ten ranges, which are the same in every run.
    pub histogram: Vec<LengthRange>,
}

/// The games whose lengths lie in a range.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LengthRange {
    /// The least length.
    pub from: usize,
    /// The greatest.
    pub to: usize,
    /// How many there are.
    pub games: u64,
}

/// Plays many games from each of some positions, and totals how they ended. The positions are of
/// one game, and are told apart by the options that differ among them. Progress is counted in games.
///
/// ```
/// use merels::{Game, Monitor, service};
///
/// let start = Game::built_in("tic-tac-toe")?.start()?;
/// let reply = service::simulate(&[start], &Default::default(), &Monitor::default())?;
/// let totals = &reply.runs[0];
/// assert!(totals.games == 1000 && totals.wins.get("x") > totals.wins.get("o"));
/// # Ok::<(), merels::Error>(())
/// ```
pub fn simulate(
    starts: &[Position],
    request: &Simulate,
    monitor: &Monitor,
) -> Result<Playtest, Error> {
    let settings = |start: &Position| start.game().settings().to_vec();
    let varied = |start: &Position| {
        let is_shared = |setting: &_| starts.iter().all(|other| settings(other).contains(setting));
        settings(start).into_iter().filter(|setting| !is_shared(setting)).collect()
    };
    compare_settings(
        starts.iter().map(|start| (start.clone(), varied(start))).collect(),
        request,
        monitor,
    )
}

/// Like [`simulate`], with the settings by which each position is to be known.
pub(crate) fn compare_settings(
    starts: Vec<(Position, Vec<(String, String)>)>,
    request: &Simulate,
    monitor: &Monitor,
) -> Result<Playtest, Error> {
    let Some((first, _)) = starts.first() else {
        return Err(Error::refusal("bad-request", "There is no position to play from"));
    };
    let trial = request.trial(first)?;
    let progress = monitor.counter(trial.series.games.saturating_mul(starts.len() as u64));
    let played = starts.into_iter().map(|(start, varied)| trial.run(start, varied, &progress));
    Ok(Playtest::new(trial, Error::unless_cancelled(monitor, played.collect())?))
}

impl Simulate {
    pub(super) fn trial(&self, start: &Position) -> Result<Trial, Error> {
        if self.players.contains(&Player::Human) {
            let cause = "A playtest is played at random or by the computer, and not by a person";
            return Err(Error::refusal("bad-request", cause));
        }
        let player = |turn: usize| self.players.get(turn).or(self.players.last());
        let is_computer =
            |side: Side| player(usize::from(side != start.side())) == Some(&Player::Computer);
        let seats = PerSide::new(|side| is_computer(side).then_some(self.strength));
        let games =
            self.games.unwrap_or(if seats.iter().all(Option::is_none) { 1000 } else { 100 });
        let series = Series { games, seed: self.seed, max_moves: self.max_moves };
        Ok(Trial { series, seats, sampled: self.detailed, profiled: self.profile })
    }
}

fn totals(report: &Report, run: &Run) -> Totals {
    let (game, totals) = (run.start.game(), &run.totals);
    let interval = |count: u64| totals.share(count).interval();
    let range = |bin: std::ops::RangeInclusive<usize>| LengthRange {
        from: *bin.start(),
        to: *bin.end(),
        games: totals.games_of_length(&bin),
    };
    let clause_time = |part: &Part| ClauseTime {
        name: part.name.clone(),
        share: part.share,
        not_taken: part.left_to_plain,
    };
    let seats = report.trial.seats.map(|seat| seat.map_or(Player::Random, |_| Player::Computer));
    Totals {
        games: totals.games,
        moves: totals.moves,
        wins: ByName::of_players(game, totals.wins),
        draws: totals.draws,
        unfinished: totals.unfinished,
        reasons: run.reasons().into_iter().filter(|(_, count)| *count > 0).collect(),
        seed: report.trial.series.seed,
        players: ByName::of_players(game, seats),
        settings: game.settings().iter().cloned().collect(),
        intervals: Intervals {
            wins: ByName::of_players(game, totals.wins.map(interval)),
            draws: interval(totals.draws),
            unfinished: interval(totals.unfinished),
        },
        length: Lengths {
            mean: totals.mean_length(),
            median: totals.length_at(0.5),
            shortest: totals.length_at(0.0),
            longest: totals.length_at(1.0),
            histogram: report.bins(Report::SMALL_HISTOGRAM).into_iter().map(range).collect(),
        },
        choices: totals.mean_choices(),
        choices_estimated: !totals.choices.is_exact(),
        remarks: report.remarks(run),
        profile: run.profile.as_ref().map(|profile| Profile {
            moves: profile.moves,
            nanoseconds_per_move: profile.nanoseconds_per_move(),
            clauses: profile.parts.iter().map(clause_time).collect(),
        }),
    }
}

impl Playtest {
    pub(super) fn new(trial: Trial, played: Vec<Run>) -> Playtest {
        let report = Report { trial, runs: &played };
        Playtest { runs: played.iter().map(|run| totals(&report, run)).collect(), trial, played }
    }

    /// The report, as tables for a terminal.
    pub fn to_text(&self, style: Style) -> String {
        Report { trial: self.trial, runs: &self.played }.text(style)
    }

    /// The report as a web page with plots, which needs no other file.
    pub fn to_html(&self) -> String {
        Report { trial: self.trial, runs: &self.played }.page()
    }
}

impl Serialize for Playtest {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Several<'a> {
            runs: &'a [Totals],
            seed: u64,
        }
        match (self.runs.as_slice(), self.played.as_slice()) {
            ([only], [run]) if run.varied.is_empty() => only.serialize(out),
            (runs, _) => Several { runs, seed: self.trial.series.seed }.serialize(out),
        }
    }
}
