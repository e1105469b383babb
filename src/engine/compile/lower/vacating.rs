//! Proves that a move leaves its picked site empty.
//!
//! Moves that are not known to differ are [compared](super::drawing) when one is drawn. But if each
//! empties its own site, then only those whose sites the drawn one leaves empty can be the same.
//! Like [`tracing`](super::tracing), this looks at the plan and not at the rules.

use rustc_hash::FxHashMap;

use super::candidates::Sampling;
use super::distinct::Exceptions;
use super::path::Path;
use super::{Lowering, Words};
use crate::engine::compile::plan::{ONE, Operator, Source, Value, ZERO};

/// The most operations that are looked at for one way of finishing a move.
const MAX_FOLLOWED: usize = 500;

/// A plane after a sowing. On `site` it is as it was `before`, while `count` is less than `lap`.
#[derive(Clone, Copy)]
pub struct Sown {
    pub before: Value,
    pub site: Value,
    pub count: Value,
    pub lap: u64,
}

struct Search {
    pick: Value,
    /// How many pieces of each type the picked site began with.
    heights: Vec<Value>,
    /// The shortest lap that has been relied on.
    lap: u64,
    known: FxHashMap<Value, u64>,
}

impl Lowering<'_> {
    /// For one way of finishing a move, which has at most one pick.
    pub fn exceptions(&mut self, start: &Path, end: &Path) -> Exceptions {
        let pick = match &end.trace.picks[..] {
            [] => return Exceptions::NONE,
            [only]
                if let Some((_, site)) = &only.site
                    && self.width == 1 =>
            {
                site
            }
            _ => return Exceptions::ALL,
        };
        let types = self.rules.piece_types();
        let heights = types.map(|(owner, kind)| self.count_on(owner, kind, pick, start)).collect();
        let mut search =
            Search { pick: pick[0], heights, lap: u64::MAX, known: FxHashMap::default() };
        let occupied = self.all_occupied(end);
        Exceptions { sites: self.may_hold(occupied, &mut search), height: search.lap }
    }

    fn all_occupied(&mut self, path: &Path) -> Value {
        let types = self.rules.piece_types();
        let sets: Vec<Words> =
            types.map(|(owner, kind)| self.sites_of(owner, kind, path)).collect();
        self.union(&sets)[0]
    }

    /// The sites that a word may hold when they are the pick.
    fn may_hold(&self, word: Value, search: &mut Search) -> u64 {
        if let Some(&sites) = search.known.get(&word) {
            return sites;
        }
        let (bits, pick) = (self.code.bits(word), search.pick);
        if search.known.len() > MAX_FOLLOWED {
            return bits;
        }
        search.known.insert(word, bits);
        let sown = self.sown.get(&word);
        let sown = sown.filter(|it| it.site == pick && search.heights.contains(&it.count));
        search.lap = sown.map_or(search.lap, |sown| sown.lap.min(search.lap));
        let mut follow = |word| self.may_hold(word, search);
        let sites = match (sown, self.code.source(word)) {
            (Some(sown), _) => follow(sown.before),
            (_, Some(Source::Apply(Operator::AndNot, _, taken))) if taken == pick => 0,
            (_, Some(Source::Apply(Operator::AndNot, kept, _))) => follow(kept),
            (_, Some(Source::Apply(Operator::And, one, other))) => follow(one) & follow(other),
            (_, Some(Source::Apply(Operator::Or | Operator::Xor, one, other)))
            | (_, Some(Source::Select(_, one, other))) => follow(one) | follow(other),
            _ => self.code.alternatives(word).map_or(bits, |alternatives| {
                alternatives.iter().fold(0, |all, &word| all | follow(word))
            }),
        };
        search.known.insert(word, sites & bits);
        sites & bits
    }

    /// Whether another counted candidate may lead to the state that the drawn one does.
    pub fn may_be_rivalled(&mut self, sampling: &Sampling, drawn: &[Value]) -> Value {
        let (Exceptions { sites, height }, [counted]) =
            (sampling.distinct.exceptions, &sampling.counted[..])
        else {
            return ONE;
        };
        if counted.end.is_some() || self.rules.board.all.0[0] & !sites == 0 {
            return ONE;
        }
        let (after, candidates) =
            (self.path_of(drawn.to_vec(), &[]), self.code.load(counted.offset + 1, ZERO));
        let (occupied, tall) =
            (self.all_occupied(&after), self.as_tall_as(height, &sampling.start));
        let exceptional = self.code.or(tall, sites);
        let ruled_out = self.code.and_not(occupied, exceptional);
        // The drawn one is never ruled out.
        let left = self.code.and_not(candidates, ruled_out);
        let left = self.code.ones(left);
        self.code.less(1, left)
    }

    /// The sites with at least so many pieces of some one type.
    fn as_tall_as(&mut self, height: u64, path: &Path) -> Value {
        let stacks = self.rules.layout.planes.iter().flatten();
        stacks.filter(|planes| height >> planes.len() == 0).fold(ZERO, |all, planes| {
            let tall = planes.iter().zip(0..).fold(u64::MAX.into(), |tall, (&plane, digit)| {
                let operator = if height >> digit & 1 == 1 { Operator::And } else { Operator::Or };
                self.code.apply(operator, tall, self.get(path, plane))
            });
            self.code.or(all, tall)
        })
    }
}
