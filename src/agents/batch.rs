//! Many games that make a move each at every step, on the fast path.

use super::Features;
use crate::engine::{Fault, History, Outcome, Random, Runner, counts_as_move, next_game};
use crate::rules::{PerSide, Rules, Side, State};
use crate::{Error, Game, Move, Position};

/// The games together outgrow the cache, so a game's history is asked for this many games early.
const AHEAD: usize = 3;

/// What each player gains by a game that has ended, or zeros while it goes on.
pub fn rewards(position: &Position) -> [i64; 2] {
    position.verdict().map_or([0; 2], |outcome| gains(position.game().rules(), outcome))
}

/// A match is won by the winner of its last game, and is worth one point.
fn gains(rules: &Rules, Outcome { winner, score, .. }: Outcome) -> [i64; 2] {
    let points = if rules.target.is_some() { 1 } else { score };
    PerSide::new(|side| winner.map_or(0, |it| if it == side { points } else { -points })).0
}

/// A game that ends begins again, so each always has a move.
pub struct Batch<'g> {
    game: &'g Game,
    /// By game of a mixed match.
    runners: Vec<Runner<'g>>,
    start: Course,
    courses: Vec<(Course, Random)>,
    max_moves: u64,
    /// Room for the states that the dice lead to, and their weights.
    throws: (Vec<u64>, Vec<u32>),
}

/// How far one game has got.
#[derive(Clone)]
struct Course {
    present: usize,
    state: State,
    history: History,
    /// The states that its legal moves lead to, end to end.
    next: Vec<u64>,
    moves: u64,
    /// Those of its match that are over.
    games: u64,
}

enum Standing {
    GoesOn,
    Ended([i64; 2]),
    CutOff,
}

impl<'g> Batch<'g> {
    /// Game `k` has stream `k` of the seed for its dice, so the size does not change them.
    pub fn new(start: &'g Position, size: usize, seed: u64, max_moves: u64) -> Result<Self, Error> {
        let game = start.game();
        if start.verdict().is_some() {
            return Err(Error::refusal("bad-request", "The game is over before it begins"));
        }
        let mut runners = Vec::from_iter(game.engines().iter().map(Runner::new));
        let (present, state, history) =
            (game.present(), start.state().clone(), start.history().clone().compact());
        let mut start = Course { present, state, history, next: Vec::new(), moves: 0, games: 0 };
        start.list_moves(&mut runners[present]).map_err(|fault| game.error(&fault))?;
        let mut courses = Vec::new();
        courses
            .try_reserve_exact(size)
            .map_err(|_| Error::refusal("out-of-memory", "There is no memory for so many games"))?;
        courses.extend((0..size as u64).map(|stream| (start.clone(), Random::new(seed, stream))));
        Ok(Batch { game, runners, start, courses, max_moves, throws: Default::default() })
    }

    /// The number of legal moves in each game.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.courses.iter().map(|(course, _)| course.next.len() / course.state.len())
    }

    /// Who decides in each game.
    pub fn turns(&self) -> impl Iterator<Item = Side> {
        self.courses.iter().map(|(course, _)| self.rules(course).turn(&course.state))
    }

    /// Plays the move with this index in each game, and throws the dice if it is a roll. `ended` is
    /// told of each game that begins again: its index, its moves, and its rewards unless it was cut
    /// off. A game whose rules fail also begins again, and the first such failure is the error.
    pub fn step(
        &mut self,
        chosen: &[i64],
        mut ended: impl FnMut(usize, u64, Option<[i64; 2]>),
    ) -> Result<(), Error> {
        self.check(chosen)?;
        let (mut courses, mut failure) = (std::mem::take(&mut self.courses), None);
        for index in 0..courses.len() {
            if let Some((soon, _)) = courses.get(index + AHEAD) {
                soon.history.prefetch(soon.after(chosen[index + AHEAD] as usize));
            }
            let (course, random) = &mut courses[index];
            match self.play(course, chosen[index] as usize, random) {
                Ok(Standing::GoesOn) => continue,
                Ok(Standing::Ended(rewards)) => ended(index, course.moves, Some(rewards)),
                Ok(Standing::CutOff) => ended(index, course.moves, None),
                Err(fault) => _ = failure.get_or_insert(fault),
            }
            course.return_to(&self.start);
        }
        self.courses = courses;
        failure.map_or(Ok(()), |fault| Err(self.game.error(&fault)))
    }

    /// Fills a row of zeros for each game, as the player who decides sees it.
    pub fn observe(&self, features: &Features, rows: &mut [f32]) {
        let rows = rows.chunks_exact_mut(features.names.len());
        for (((course, _), me), row) in self.courses.iter().zip(self.turns()).zip(rows) {
            features.fill(row, course.present, &course.state, me);
        }
    }

    /// The same for where each move of each game leads, as the player who makes it sees that.
    pub fn observe_moves(&self, features: &Features, rows: &mut [f32]) {
        let mut rows = rows.chunks_exact_mut(features.names.len());
        for ((course, _), me) in self.courses.iter().zip(self.turns()) {
            for (next, row) in course.next.chunks_exact(course.state.len()).zip(&mut rows) {
                features.fill(row, course.present, next, me);
            }
        }
    }

    /// The position of one game, and its moves in the order of their indices.
    pub fn look_at(&self, index: usize) -> Result<(Position, Vec<Move>), Error> {
        let absent = || Error::refusal("bad-request", &format!("There is no game {index}"));
        let (course, _) = self.courses.get(index).ok_or_else(absent)?;
        let (game, rules) = (self.game.at(course.present), self.rules(course));
        // The fast path remembers nothing for rules that will not ask.
        let past = course.history.before(rules, &course.state).filter(|_| rules.reads_history());
        let position = Position::with_past(&game, past, course.state.clone())?;
        let mut moves = position.moves()?;
        moves.sort_by_cached_key(|chosen| {
            course.next.chunks_exact(course.state.len()).position(|it| *it == chosen.state()[..])
        });
        Ok((position, moves))
    }

    fn rules(&self, course: &Course) -> &'g Rules {
        &self.game.engines()[course.present].rules
    }

    fn check(&self, chosen: &[i64]) -> Result<(), Error> {
        let (given, size) = (chosen.len(), self.courses.len());
        if given != size {
            let cause = format!("Give a move for each of the {size} games, and not {given}");
            return Err(Error::refusal("bad-request", &cause));
        }
        let mut pairs = chosen.iter().zip(self.counts()).enumerate();
        match pairs.find(|&(_, (&chosen, count))| !(0..count as i64).contains(&chosen)) {
            Some((game, (chosen, count))) => Err(Error::refusal(
                "illegal-move",
                &format!("Game {game} has the moves 0 to {}, and not {chosen}", count - 1),
            )),
            None => Ok(()),
        }
    }

    fn play(
        &mut self,
        course: &mut Course,
        chosen: usize,
        random: &mut Random,
    ) -> Result<Standing, Fault> {
        let (rules, words) = (self.rules(course), course.state.len());
        let (runner, (found, weights)) = (&mut self.runners[course.present], &mut self.throws);
        let mut go_to = |state: &mut State, next: &[u64]| {
            course.moves += u64::from(counts_as_move(rules, state, next));
            state.copy_from_slice(next);
        };
        go_to(&mut course.state, &course.next[chosen * words..][..words]);
        if rules.is_chance(&course.state) {
            found.clear();
            weights.clear();
            runner.throws(&course.state, found, weights)?;
            let throw = random.weighted(weights.iter().copied());
            go_to(&mut course.state, &found[throw * words..][..words]);
        }
        self.arrive(course)
    }

    /// Judges the state, and goes on to the next game of a match for as long as games are over.
    fn arrive(&mut self, course: &mut Course) -> Result<Standing, Fault> {
        while let Some(outcome) =
            self.runners[course.present].arrive(&course.state, &mut course.history)?
        {
            let next = next_game(self.game.engines(), course.present, &course.state, outcome)?;
            let Some(next) = next else {
                return Ok(Standing::Ended(gains(self.rules(course), outcome)));
            };
            (course.present, course.state) = next;
            (course.history, course.games) =
                (History::new(self.rules(course)).compact(), course.games + 1);
            // Games that are over as they begin make no moves, and must still come to an end.
            if course.games >= self.max_moves {
                return Ok(Standing::CutOff);
            }
        }
        let rules = self.rules(course);
        if course.moves >= self.max_moves {
            Ok(Standing::CutOff)
        } else if course.history.len() > History::room(rules) {
            Err(History::overflow(rules))
        } else {
            course.list_moves(&mut self.runners[course.present]).map(|()| Standing::GoesOn)
        }
    }
}

impl Course {
    fn after(&self, chosen: usize) -> &[u64] {
        &self.next[chosen * self.state.len()..][..self.state.len()]
    }

    fn list_moves(&mut self, runner: &mut Runner) -> Result<(), Fault> {
        self.next.clear();
        runner.legal_moves(&self.state, &self.history, &mut self.next)?;
        if self.next.is_empty() { Err(runner.engine.stuck(&self.state)) } else { Ok(()) }
    }

    /// It keeps its memory where it can, which counts in short games.
    fn return_to(&mut self, start: &Course) {
        if self.games > 0 {
            return self.clone_from(start);
        }
        self.state.copy_from_slice(&start.state);
        self.history.truncate(start.history.len());
        self.next.clone_from(&start.next);
        self.moves = 0;
    }
}
