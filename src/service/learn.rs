//! Learning a game by self-play.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::learn::{Duel, Learner, Tally};
use crate::analysis::playtest::statistics::Share;
use crate::game::{Error, Game};
use crate::network::{Network, Weights};
use crate::players::{Budget, Level, Strength, read_weights};
use crate::records::fingerprint;
use crate::text::safe::quote;
use crate::work::{Instant, Monitor};

const USUAL_SECONDS: f64 = 600.0;
/// A course has so many stages, or more if one would last longer than this.
const STAGES: f64 = 10.0;
const LONGEST_STAGE: Duration = Duration::from_secs(120);
/// The time for a move, the share of the learning time, and the least time in all: for the trial
/// after each stage, and for the last match.
const TRIAL: (Duration, f64, f64) = (Duration::from_millis(1), 0.04, 0.1);
const MATCH: (Duration, f64, f64) = (Duration::from_millis(10), 0.1, 3.0);
const MOST_PAIRS: u64 = 200;

/// The request of [`learn`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Learn {
    /// How many games to learn from. With no time, the same seed then gives the same weights.
    pub games: Option<u64>,
    /// How long to learn, by default ten minutes unless `games` is given.
    pub seconds: Option<f64>,
    /// For the dice, the random moves and the first weights.
    pub seed: u64,
    /// The turns that each move of its practice looks ahead, by default one.
    pub depth: Option<u8>,
    /// The games of the last match. By default it lasts a tenth as long as the learning.
    pub match_games: Option<u64>,
    /// How the weights were made, for their file to say.
    pub command: String,
}

/// A point of the learning curve.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The games so far.
    pub games: u64,
    /// The time so far.
    pub seconds: f64,
    /// The mean square of the network's errors in its latest lessons.
    pub error: f64,
    /// Some games at a millisecond a move, against the computer with no weights.
    pub trial: Contest,
}

/// How the new weights did in a match at equal time. It displays as the games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Contest {
    /// Games.
    pub won: u64,
    /// Games, with any that were cut off.
    pub drawn: u64,
    /// Games.
    pub lost: u64,
    /// Its share of the points, a draw being half a win.
    pub share: f64,
    /// Wilson's 95% interval for that.
    pub interval: [f64; 2],
}

/// The reply of [`learn`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Learnt {
    /// A file, for [`Game::with_weights`].
    #[serde(skip)]
    pub weights: Vec<u8>,
    /// The games of this course.
    pub games: u64,
    /// The request's.
    pub seed: u64,
    /// The definitions of the rule file that the network reads, besides the position.
    pub facts: Vec<String>,
    /// In order.
    pub curve: Vec<Stage>,
    /// Against the computer as it plays the game that was given.
    #[serde(rename = "match")]
    pub contest: Contest,
}

/// Trains weights for a game, from nothing or from a `parent`'s, which may be for other rules.
///
/// `keep` is given each stage with the weights so far, and one more if the job is cancelled.
/// Progress is counted in thousandths, and begins again for the match.
///
/// ```
/// use merels::{Game, Monitor, service};
///
/// let (game, mut request) = (Game::built_in("achi")?, service::Learn::default());
/// (request.games, request.match_games) = (Some(20), Some(0));
/// let reply = service::learn(&game, None, &request, &Monitor::default(), |_, _| {})?;
/// assert!(game.with_weights(&reply.weights).is_ok());
/// # Ok::<(), merels::Error>(())
/// ```
pub fn learn(
    game: &Game,
    parent: Option<&[u8]>,
    request: &Learn,
    monitor: &Monitor,
    mut keep: impl FnMut(&Stage, &[u8]),
) -> Result<Learnt, Error> {
    if game.is_mixed() {
        return Err(Error::refusal("bad-request", "A mixed match cannot be learnt as one game"));
    }
    let (parent, failed) = (parent.map(read_weights).transpose()?, |fault| game.error(&fault));
    let Some(mut learner) =
        Learner::new(game.engine(), parent.as_ref(), request.seed).map_err(failed)?
    else {
        let cause = format!(
            "The weights to start from share no piece on any site with {}",
            quote(game.title())
        );
        return Err(Error::refusal("wrong-weights", &cause));
    };
    learner.depth = request.depth.unwrap_or(1);
    let seconds = request.seconds.or(request.games.is_none().then_some(USUAL_SECONDS));
    let (began, most_games) = (Instant::now(), request.games.unwrap_or(u64::MAX));
    let by_time =
        || seconds.map_or(0.0, |seconds| began.elapsed().as_secs_f64() / seconds.max(1e-9));
    let progress = |games: u64| {
        by_time().max(if games < most_games { games as f64 / most_games as f64 } else { 1.0 })
    };
    let (mut curve, mut stage_began, mut stage_end) = (Vec::new(), began, 1.0 / STAGES);
    let weights = loop {
        let (games, so_far) = (learner.games, progress(learner.games));
        let goes_on = || monitor.goes_on(thousandths(progress(games)), 1000) && by_time() < 1.0;
        let is_last = so_far >= 1.0 || !goes_on();
        learner
            .round(if is_last { 0 } else { most_games - games }, so_far, &goes_on)
            .map_err(failed)?;
        if is_last || so_far >= stage_end || stage_began.elapsed() > LONGEST_STAGE {
            let trial =
                contest(game, [Some(&learner.network), None], TRIAL, stage_began, None, &|_| {
                    !monitor.has_cancelled()
                });
            let stage = Stage {
                games: learner.games,
                seconds: began.elapsed().as_secs_f64(),
                error: learner.error,
                trial: trial.as_ref().copied().unwrap_or_default(),
            };
            let weights = labelled(&learner, game, parent.as_ref(), &request.command).to_bytes();
            keep(&stage, &weights);
            // A fault in the trial comes only now, so that it loses nothing.
            trial?;
            curve.push(stage);
            (stage_began, stage_end) = (Instant::now(), ((so_far * STAGES).floor() + 1.0) / STAGES);
            if is_last {
                break weights;
            }
        }
    };
    let (former, goes_on) = (game.network(), |share| monitor.goes_on(thousandths(share), 1000));
    let contest = contest(
        game,
        [Some(&learner.network), former.as_ref()],
        MATCH,
        began,
        request.match_games,
        &goes_on,
    );
    let facts = learner.network.weights.facts.iter().map(|fact| fact.name.clone()).collect();
    let contest = Error::unless_cancelled(monitor, contest)?;
    Ok(Learnt { weights, games: learner.games, seed: request.seed, facts, curve, contest })
}

/// The file of the weights that the computer plays a game with, if it has any.
pub fn weights_of(game: &Game) -> Option<Vec<u8>> {
    game.network().map(|network| network.weights.to_bytes())
}

fn thousandths(share: f64) -> u64 {
    (1000.0 * share.min(1.0)) as u64
}

fn labelled(learner: &Learner, game: &Game, parent: Option<&Weights>, command: &str) -> Weights {
    let earlier = parent.iter().flat_map(|parent| parent.commands.iter().map(String::as_str));
    Weights {
        title: game.title().to_owned(),
        fingerprint: fingerprint(game),
        commands: earlier.chain([command]).filter(|it| !it.is_empty()).map(str::to_owned).collect(),
        games: learner.games.saturating_add(parent.map_or(0, |parent| parent.games)),
        ..Arc::unwrap_or_clone(learner.network.weights.clone())
    }
}

/// Without a number of games it lasts for a share of the time `since` some moment, and `goes_on`
/// is told how much of that has passed.
fn contest(
    game: &Game,
    networks: [Option<&Network>; 2],
    (each_move, share, least): (Duration, f64, f64),
    since: Instant,
    games: Option<u64>,
    goes_on: &(dyn Fn(f64) -> bool + Sync),
) -> Result<Contest, Error> {
    let seconds = games.map_or((share * since.elapsed().as_secs_f64()).max(least), |_| f64::MAX);
    let strength = Strength::new(Level::Hard, Budget::Time(each_move));
    let (duel, began) =
        (Duel { engine: game.engine(), networks, strength, seed: 0 }, Instant::now());
    let passed = || began.elapsed().as_secs_f64() / seconds;
    let pairs = games.map_or(MOST_PAIRS, |games| games.div_ceil(2));
    let tally = duel.play(pairs, &|| goes_on(passed()) && passed() < 1.0);
    let Tally { won, drawn, lost } = tally.map_err(|fault| game.error(&fault))?;
    let games = won + drawn + lost;
    // Half a win is rounded each way, for the two ends.
    let [low, high] = [drawn / 2, drawn.div_ceil(2)]
        .map(|half| Share { count: won + half, of: games }.interval());
    let share = Share { count: 2 * won + drawn, of: 2 * games }.value();
    Ok(Contest { won, drawn, lost, share, interval: [low[0], high[1]] })
}

impl Contest {
    /// How many were played.
    pub fn games(&self) -> u64 {
        self.won + self.drawn + self.lost
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] =
            [self.share, self.interval[0], self.interval[1]].map(|it| 100.0 * it);
        let Contest { won, drawn, lost, .. } = self;
        write!(
            out,
            "won {won}, drew {drawn} and lost {lost}: {share:.0}% of the points ({low:.0}% to {high:.0}%)"
        )
    }
}
