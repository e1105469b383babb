//! Whether to raise the stakes, and whether to give up rather than play for more.
//!
//! The offers and answers that can follow are played by the rules. Where they end and play goes on,
//! the value comes from a [`Forecast`] and from who may make the next offer. If chances drifted
//! smoothly, that player would make it just as the other should give up; with no offers, the value
//! would be the forecast's mean. Rick Janowski's model takes a mixture of the two.

use super::forecast::Forecast;
use super::guide::result;
use super::search::{Candidate, Search};
use super::worth::{TIE, sign};
use crate::engine::Fault;
use crate::rules::{Side, State};

/// How smoothly chances drift, as GNU Backgammon's manual has it for most positions.
const SMOOTHNESS: f64 = 0.68;
/// The later offers that are allowed for, and the answers in one exchange.
const LATER_OFFERS: usize = 4;
const LONGEST_EXCHANGE: usize = 8;
const FURTHEST_FORESIGHT: u8 = 3;
/// A network looks no further once a decision would stand an error this large in the chance of winning.
const CLEAR_MARGIN: f64 = 0.07;
/// The players in a playout are weak, so its chance of winning may be this far out however long it runs.
const PLAYOUT_BIAS: f64 = 0.04;
const FEWEST_PLAYOUTS: f64 = 24.0;
/// A decision that would stand this many standard errors, either way, ends the playouts.
const CLEAR_ERRORS: f64 = 3.5;

/// What a move leads to. Values are for the player whose decision is being weighed.
enum Deal {
    Over(f64),
    /// The answers of that player, with a sign of 1, or of the other.
    Answer(f64, Vec<Deal>),
    Play(Terms),
}

/// The footing on which play goes on.
struct Terms {
    state: State,
    multiple: f64,
    /// For the player and for the opponent, if they may make an offer: its value if the other gives
    /// up, and the terms if not.
    rights: [Option<(f64, Box<Terms>)>; 2],
}

/// A forecast, with some error added to its chance of winning.
struct Outlook<'a, 's, 'e> {
    search: &'a Search<'s, 'e>,
    side: Side,
    forecast: &'a Forecast,
    error: f64,
}

impl Search<'_, '_> {
    /// The offers and concessions among some moves, and one steady move to stand for the rest, each
    /// with its value and the best first. It is empty unless there are both sorts.
    pub fn weigh_stakes(
        &mut self,
        state: &[u64],
        moves: &[State],
    ) -> Result<Vec<Candidate>, Fault> {
        let (side, mut steady, mut others) = (self.rules.turn(state), Vec::new(), Vec::new());
        for next in moves {
            if self.is_steady(state, next)? { &mut steady } else { &mut others }.push(next);
        }
        if steady.is_empty() || others.is_empty() {
            return Ok(Vec::new());
        }
        let nexts = [&steady[..1], &others].concat();
        let deals = nexts.iter().map(|next| self.deal(next, side, LONGEST_EXCHANGE));
        let deals = deals.collect::<Result<Vec<_>, _>>()?;
        let share = if steady.len() == 1 { 1.0 } else { 0.5 };
        let (forecast, doubt) = match self.guide.is_learnt() {
            true => {
                (self.foresee_until_clear(state, steady[0], &deals, share)?, self.guide.doubt / 4.0)
            }
            false => self.play_out_until_clear(state, &deals, share)?,
        };
        let outlook = |error| Outlook { search: self, side, forecast: &forecast, error };
        let candidate = |(next, deal): (&&State, &Deal)| Candidate {
            state: State::clone(next),
            value: outlook(0.0).value(deal),
        };
        let mut candidates = Vec::from_iter(nexts.iter().zip(&deals).map(candidate));
        // While in doubt, it plays on.
        candidates.swap(0, self.clear_choice(side, &forecast, doubt, &deals).unwrap_or(0));
        Ok(candidates)
    }

    /// The index of the best deal, if an error of this size either way would not change it.
    fn clear_choice(
        &self,
        side: Side,
        forecast: &Forecast,
        error: f64,
        deals: &[Deal],
    ) -> Option<usize> {
        let [low, middle, high] = [-error, 0.0, error].map(|error| {
            let outlook = Outlook { search: self, side, forecast, error };
            let values = deals.iter().map(|deal| outlook.value(deal)).enumerate();
            values
                .reduce(|best, other| if other.1 > best.1 + TIE { other } else { best })
                .map(|it| it.0)
        });
        middle.filter(|_| low == middle && middle == high)
    }

    fn foresee_until_clear(
        &mut self,
        state: &[u64],
        steady: &[u64],
        deals: &[Deal],
        share: f64,
    ) -> Result<Forecast, Fault> {
        let (side, mut latest) = (self.rules.turn(state), Forecast::default());
        // The network has not seen the middle of an exchange, so it is shown the turn's start.
        let mover = if self.rules.is_turn_start(state) { side } else { self.rules.turn(steady) };
        let start = self.runner.engine.fresh(state, mover);
        self.within(share, |search| {
            search.add_foresight(&mut latest, &start, side, 0)?;
            for turns in 1..=FURTHEST_FORESIGHT {
                if search.clear_choice(side, &latest, CLEAR_MARGIN, deals).is_some() && turns > 1 {
                    break;
                }
                let mut further = Forecast::default();
                search.add_foresight(&mut further, state, side, turns)?;
                latest = further;
            }
            Ok(())
        })?;
        Ok(latest)
    }

    /// The forecast comes with the likely error in its chance of winning.
    fn play_out_until_clear(
        &mut self,
        state: &[u64],
        deals: &[Deal],
        share: f64,
    ) -> Result<(Forecast, f64), Fault> {
        let (side, mut forecast) = (self.rules.turn(state), Forecast::default());
        let error = |forecast: &Forecast, errors: f64| {
            // A win and a loss more keep a short run of equal results from seeming sure.
            let games = forecast.total() + 2.0;
            let chance = (forecast.weight(Some(true)) + 1.0) / games;
            (chance * (1.0 - chance)).sqrt() * (errors / games.sqrt() + 2.0 * PLAYOUT_BIAS)
        };
        self.within(share, |search| {
            while forecast.total() < FEWEST_PLAYOUTS
                || search
                    .clear_choice(side, &forecast, error(&forecast, CLEAR_ERRORS), deals)
                    .is_none()
            {
                search.add_playout(&mut forecast, state, side)?;
            }
            Ok(())
        })?;
        let error = error(&forecast, 1.0);
        Ok((forecast, error))
    }

    fn deal(&mut self, state: &[u64], side: Side, answers_left: usize) -> Result<Deal, Fault> {
        if let Some(value) = self.ending(state, side)? {
            return Ok(Deal::Over(value));
        }
        if answers_left > 0 && !self.rules.is_turn_start(state) && !self.rules.is_chance(state) {
            let (answers, mut steady) = (self.moves(state)?, Vec::new());
            self.list_steady_moves(state, &mut steady)?;
            if steady.len() < answers.len() * state.len() {
                let deals = answers.iter().map(|next| self.deal(next, side, answers_left - 1));
                let deals = deals.collect::<Result<_, _>>()?;
                return Ok(Deal::Answer(sign(self.rules.turn(state), side), deals));
            }
        }
        self.terms(state, side, LATER_OFFERS).map(Deal::Play)
    }

    fn terms(&mut self, state: &[u64], side: Side, offers_left: usize) -> Result<Terms, Fault> {
        let (mut rights, mut found) = ([None, None], Vec::new());
        for (right, owner) in
            rights.iter_mut().zip([side, side.other()]).filter(|_| offers_left > 0)
        {
            let fresh = self.runner.engine.fresh(state, owner);
            found.clear();
            self.runner.successors(&fresh, &mut found)?;
            for next in found.chunks_exact(state.len()) {
                if let Some(claim) = self.offer(&fresh, next)? {
                    let mut answers = Vec::new();
                    self.list_steady_moves(next, &mut answers)?;
                    let taken = self.terms(&answers[..state.len()], side, offers_left - 1)?;
                    *right = Some((sign(owner, side) * claim, taken.into()));
                    break;
                }
            }
        }
        Ok(Terms {
            state: state.into(),
            multiple: self.traits.multiple(self.runner.engine, state),
            rights,
        })
    }
}

impl Outlook<'_, '_, '_> {
    fn value(&self, deal: &Deal) -> f64 {
        match deal {
            Deal::Over(value) => *value,
            Deal::Answer(sign, deals) => {
                sign * deals.iter().map(|deal| sign * self.value(deal)).fold(f64::MIN, f64::max)
            }
            Deal::Play(terms) => {
                let [wins, losses] = [true, false].map(|it| self.forecast.weight(Some(it)) + TIE);
                let chance = (wins / (wins + losses) + self.error).clamp(0.0, 1.0);
                let [won, lost, drawn] =
                    [Some(true), Some(false), None].map(|it| self.mean(terms, it));
                let (smooth, plain) =
                    (along(&self.corners(terms), chance), lost + chance * (won - lost));
                let decided = SMOOTHNESS * smooth + (1.0 - SMOOTHNESS) * plain;
                decided
                    + (drawn - decided) * self.forecast.weight(None) / (self.forecast.total() + TIE)
            }
        }
    }

    fn mean(&self, terms: &Terms, is_won: Option<bool>) -> f64 {
        self.forecast.mean(is_won, |score| {
            self.search.worth(
                &terms.state,
                result(self.side, is_won, score * terms.multiple),
                self.side,
            )
        })
    }

    /// The graph of value against the chance of winning, if that drifted smoothly.
    fn corners(&self, terms: &Terms) -> Vec<[f64; 2]> {
        let corner = |index: usize, sign: f64| {
            let (claim, taken) = terms.rights[index].as_ref()?;
            // An offer is no use to a player who needs no more points.
            (sign * (self.mean(taken, Some(sign > 0.0)) - claim) > TIE).then_some(())?;
            let inverse = Vec::from_iter(self.corners(taken).into_iter().map(|[x, y]| [y, x]));
            Some([along(&inverse, *claim), *claim])
        };
        let ends = [[0.0, self.mean(terms, Some(false))], [1.0, self.mean(terms, Some(true))]];
        [Some(ends[0]), corner(1, -1.0), corner(0, 1.0), Some(ends[1])]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The height of a line through some points, which run from left to right.
fn along(points: &[[f64; 2]], x: f64) -> f64 {
    let Some(next) = points.iter().position(|point| point[0] > x) else {
        return points.last().map_or(0.0, |point| point[1]);
    };
    let ([left, low], [right, high]) = (points[next.saturating_sub(1)], points[next]);
    if next == 0 { high } else { low + (high - low) * (x - left) / (right - left) }
}
