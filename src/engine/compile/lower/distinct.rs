//! Proves that moves cannot coincide, so that they need not be made to be told apart.
//!
//! A pick shows in a move's result if its site changes in a way that no other site can: say from
//! empty to one of mine. If all its picks show, then different picks give different moves.

use rustc_hash::FxHashMap;

use super::trace::{Contents, Guard, Trace};
use crate::rules::{ClauseId, Slot};

/// Past this many ways of finishing a move, comparing each pair would take too long.
const MAX_COMPARED: usize = 500;

/// For each content that a site may begin with, those that it may end with.
type Changes = Vec<Contents>;

#[derive(Default)]
pub struct Distinctions {
    /// The clauses that begin only moves which are sure to differ from all others.
    pub clauses: Vec<ClauseId>,
    /// The picks that can be a move's last choice, and whose moves then all differ from each other.
    /// Each has the guards under which a further choice may follow.
    pub last_picks: FxHashMap<Slot, Vec<Guard>>,
    /// Whether those moves may coincide after all. There is then just one such pick.
    pub has_rivals: bool,
    pub exceptions: Exceptions,
}

/// When a move may not [leave its picked site empty](super::vacating).
#[derive(Clone, Copy, Default)]
pub struct Exceptions {
    /// If it is one of these.
    pub sites: u64,
    /// If its stack was at least so tall, since a long sowing comes round again.
    pub height: u64,
}

impl Exceptions {
    pub const NONE: Exceptions = Exceptions { sites: 0, height: u64::MAX };
    pub const ALL: Exceptions = Exceptions { sites: u64::MAX, height: 0 };

    pub fn or(self, other: Exceptions) -> Exceptions {
        Exceptions { sites: self.sites | other.sites, height: self.height.min(other.height) }
    }
}

/// How one way of finishing a move looks from its result.
struct Outline<'t> {
    trace: &'t Trace,
    /// For each pick of a site, the changes of that site and those of all others.
    picks: Vec<Option<[Changes; 2]>>,
    /// Absent if anything may have happened.
    all: Option<Changes>,
}

fn meet(one: &Changes, other: &Changes) -> bool {
    one.iter().zip(other).any(|(one, other)| one & other != 0)
}

impl<'t> Outline<'t> {
    fn new(trace: &'t Trace) -> Outline<'t> {
        let contents = trace.cases.iter().map(|case| case.start + 1).max();
        let changes = |is_wanted: &dyn Fn(u64) -> bool| {
            let mut changes = vec![0; contents?];
            let cases = trace.cases.iter().filter(|case| is_wanted(case.picks));
            cases.for_each(|case| changes[case.start] |= case.now);
            Some(changes)
        };
        let of_pick = |index: usize| {
            trace.picks[index].site.as_ref()?;
            let [own, others] = [1, 0].map(|bit| changes(&|picks| picks >> index & 1 == bit));
            Some([own?, others?])
        };
        Outline {
            trace,
            picks: (0..trace.picks.len()).map(of_pick).collect(),
            all: changes(&|_| true),
        }
    }

    /// Whether a result that both ways give has the same first `count` picks on both.
    fn shows_picks(&self, other: &Outline, count: usize) -> bool {
        (0..count).all(|index| match (&self.picks[index], other.picks.get(index)) {
            (Some([own, _]), Some(Some([_, others]))) => !meet(own, others),
            _ => false,
        })
    }

    /// Whether it surely changes some site in a way that the other never does.
    fn stands_out_from(&self, other: &Outline) -> bool {
        let Some(all) = &other.all else { return false };
        self.picks.iter().flatten().any(|[own, _]| !meet(own, all))
    }

    fn cannot_meet(&self, other: &Outline) -> bool {
        if std::ptr::eq(self, other) {
            return self.shows_picks(self, self.picks.len());
        }
        let mut forks = self.trace.forks.iter().zip(&other.trace.forks);
        let parting = forks.find(|(mine, theirs)| mine.branch != theirs.branch);
        parting.is_some_and(|(fork, _)| fork.exclusive && self.shows_picks(other, fork.picks))
            || self.stands_out_from(other)
            || other.stands_out_from(self)
    }

    fn is_apart_from(&self, others: &[&Outline]) -> bool {
        others.iter().all(|other| self.cannot_meet(other))
    }
}

impl Distinctions {
    /// From every way of finishing a move.
    pub fn new(traces: &[Trace], exceptions: Exceptions) -> Distinctions {
        if traces.len() > MAX_COMPARED {
            return Distinctions::default();
        }
        let outlines: Vec<Outline> = traces.iter().map(Outline::new).collect();
        let all: Vec<&Outline> = outlines.iter().collect();
        let doubtful = outlines.iter().filter(|outline| !outline.is_apart_from(&all));
        let doubtful: Vec<_> = doubtful.map(|outline| outline.trace.first_clause).collect();
        let clauses = traces.iter().map(|trace| trace.first_clause);
        let clauses = clauses.filter(|clause| !doubtful.contains(clause)).flatten().collect();
        let mut last_picks = last_picks(&all);
        let only = only_pick(traces).filter(|_| last_picks.is_empty());
        last_picks.extend(only.map(|slot| (slot, Vec::new())));
        Distinctions { clauses, last_picks, has_rivals: only.is_some(), exceptions }
    }
}

/// The pick of a site that is the only choice of every move that has one.
fn only_pick(traces: &[Trace]) -> Option<Slot> {
    let mut slots = traces
        .iter()
        .flat_map(|trace| &trace.picks)
        .map(|pick| pick.site.as_ref().filter(|_| !pick.is_followed).map(|site| site.0));
    slots.next()?.filter(|&first| slots.all(|other| other == Some(first)))
}

/// Picks are admitted in the order of the file, each if its moves differ from those of the ones
/// before it.
fn last_picks(outlines: &[&Outline]) -> FxHashMap<Slot, Vec<Guard>> {
    let picks = outlines.iter().flat_map(|outline| &outline.trace.picks);
    let (mut admitted, mut tried, mut counted) = (FxHashMap::default(), Vec::new(), Vec::new());
    for slot in picks.filter_map(|pick| Some(pick.site.as_ref()?.0)) {
        if tried.contains(&slot) {
            continue;
        }
        tried.push(slot);
        let (mut guards, mut ways, mut is_guarded) = (Vec::new(), counted.clone(), true);
        for &outline in outlines {
            let mut picks = outline.trace.picks.iter();
            let own = picks.find(|pick| pick.site.as_ref().is_some_and(|site| site.0 == slot));
            match own {
                Some(pick) if !pick.is_followed => ways.push(outline),
                Some(pick) if pick.guard.is_none() => is_guarded = false,
                Some(pick) => guards.extend(pick.guard.clone().filter(|it| !guards.contains(it))),
                None => {}
            }
        }
        if is_guarded && ways[counted.len()..].iter().all(|way| way.is_apart_from(&ways)) {
            admitted.insert(slot, guards);
            counted = ways;
        }
    }
    admitted
}
