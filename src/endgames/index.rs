//! Numbers the positions of a class densely.
//!
//! The *lead* is the first set of the player who is not to move, so the positions that one move
//! leads from share it. A symmetry takes the lead to its least image, and each such image has a row.
//! Within a row, each other set is ranked among the ways to put as many on the sites still free.

use std::sync::Arc;

use super::ranks::{subsets, ways};
use super::shape::{Class, Permutation, Placement, Shape};
use crate::work::bits::{close_up, open_out};

/// The ways to place one type of piece, and the symmetries, that an entry of [`Leads`] has room for.
const MOST_WAYS: u64 = 1 << 24;
pub const MOST_SYMMETRIES: usize = 128;
const MOST_POSITIONS: u64 = 1 << 40;
const IS_SYMMETRIC: u32 = 1 << 31;

/// All the ways to place so many pieces on the empty board.
pub struct Leads {
    /// By rank: the row, above that the symmetry that leads to it, and whether others do too.
    entries: Vec<u32>,
    /// By row.
    sets: Vec<u64>,
    is_symmetric: Vec<bool>,
}

pub struct Index {
    pub class: Class,
    shape: Arc<Shape>,
    lead: usize,
    leads: Arc<Leads>,
    /// Each other type that has pieces, with the ways to place them by rank, on the lowest sites.
    others: Vec<(usize, Vec<u64>)>,
    row: u64,
}

impl Leads {
    pub fn new(shape: &Shape, count: usize) -> Leads {
        let (mut entries, mut sets) = (Vec::<u32>::new(), Vec::new());
        for set in subsets(shape.sites, count) {
            let images = shape.symmetries.iter().map(|symmetry| symmetry.apply(set));
            let (least, symmetry) = images.clone().zip(0..).min().unwrap_or((set, 0));
            let row = match entries.get(shape.ranks.of(least)) {
                Some(entry) => entry & (IS_SYMMETRIC | (MOST_WAYS as u32 - 1)),
                None => {
                    sets.push(set);
                    (sets.len() as u32 - 1)
                        | (u32::from(images.filter(|&it| it == set).count() > 1) * IS_SYMMETRIC)
                }
            };
            entries.push(row | (symmetry * MOST_WAYS as u32));
        }
        let is_symmetric =
            sets.iter().map(|&set| entries[shape.ranks.of(set)] & IS_SYMMETRIC != 0).collect();
        Leads { entries, sets, is_symmetric }
    }
}

/// Each type that has pieces, the lead first, with their number and the sites that are free for them.
fn order(shape: &Shape, class: &Class) -> Option<Vec<(usize, usize, usize)>> {
    let mut types = Vec::from_iter((0..shape.types.len()).filter(|&it| class.counts[it] > 0));
    types.sort_by_key(|&it| shape.types[it].0 != class.turn.other());
    types.extend(types.is_empty().then_some(0));
    let (mut free, mut all) = (shape.sites, 1u64);
    let step = |index: usize| {
        let (count, sites) = (usize::from(class.counts[index]), free);
        free = free.checked_sub(count)?;
        all = all.checked_mul(ways(sites, count)).filter(|&it| it <= MOST_POSITIONS)?;
        (ways(sites, count) <= MOST_WAYS).then_some((index, count, sites))
    };
    types.into_iter().map(step).collect()
}

impl Index {
    /// `None` if the class is too large. `leads` gives those for a number of pieces.
    pub fn new(
        shape: &Arc<Shape>,
        class: Class,
        leads: impl FnOnce(usize) -> Arc<Leads>,
    ) -> Option<Index> {
        let order = order(shape, &class)?;
        let (&(lead, count, _), others) = order.split_first()?;
        let others = others
            .iter()
            .map(|&(index, count, sites)| (index, Vec::from_iter(subsets(sites, count))));
        let others = Vec::from_iter(others);
        let row = others.iter().map(|(_, ways)| ways.len() as u64).product();
        Some(Index { class, shape: shape.clone(), lead, leads: leads(count), others, row })
    }

    /// A few of them are void, being images of others.
    pub fn numbers(&self) -> u64 {
        self.leads.sets.len() as u64 * self.row
    }

    /// The position must be of this class.
    #[inline(always)]
    pub fn number<const TYPES: usize>(&self, placement: &Placement<TYPES>) -> u64 {
        let mut number = [0];
        self.number_by(self.entry(placement), std::slice::from_ref(placement), &mut number, |_| {});
        number[0]
    }

    /// The same for many. `fetch` is told each number, so that reads from memory can overlap. It is
    /// quickest for those in a row that have the same lead.
    #[inline(always)]
    pub fn number_all<const TYPES: usize>(
        &self,
        placements: &[Placement<TYPES>],
        found: &mut Vec<u64>,
        fetch: impl Fn(u64),
    ) {
        found.resize(placements.len(), 0);
        // At first, each such run begins with its length and its entry.
        let (lead, mut start) = (self.lead.min(TYPES - 1), 0);
        while let Some(first) = placements.get(start) {
            let mut end = start + 1;
            while placements.get(end).is_some_and(|it| it.sets[lead] == first.sets[lead]) {
                end += 1;
            }
            found[start] = ((end - start) as u64) << 32 | u64::from(self.entry(first));
            start = end;
        }
        start = 0;
        while let Some(&head) = found.get(start) {
            let end = start + (head >> 32) as usize;
            self.number_by(head as u32, &placements[start..end], &mut found[start..end], &fetch);
            start = end;
        }
    }

    /// The position with a number, and whether its lead has images that are the same. Only then can
    /// the number be void, or the position be symmetric.
    #[inline(always)]
    pub fn placement<const TYPES: usize>(&self, number: u64) -> (Placement<TYPES>, bool) {
        let (mut sets, mut rest) = ([0; TYPES], number);
        for (index, ways) in self.others.iter().rev() {
            sets[*index] = ways[(rest % ways.len() as u64) as usize];
            rest /= ways.len() as u64;
        }
        let mut taken = self.leads.sets[rest as usize];
        sets[self.lead] = taken;
        for &(index, _) in &self.others {
            sets[index] = open_out(sets[index], taken);
            taken |= sets[index];
        }
        (Placement { sets, turn: self.class.turn }, self.leads.is_symmetric[rest as usize])
    }

    #[inline(always)]
    fn entry<const TYPES: usize>(&self, placement: &Placement<TYPES>) -> u32 {
        self.leads.entries[self.shape.ranks.of(placement.sets[self.lead])]
    }

    #[inline(always)]
    fn number_by<const TYPES: usize>(
        &self,
        entry: u32,
        run: &[Placement<TYPES>],
        found: &mut [u64],
        fetch: impl Fn(u64),
    ) {
        let (symmetries, lead) = (&self.shape.symmetries, run[0].sets[self.lead]);
        let symmetry = &symmetries[(entry / MOST_WAYS as u32) as usize % MOST_SYMMETRIES];
        let (least, start) = (symmetry.apply(lead), u64::from(entry) % MOST_WAYS * self.row);
        if entry & IS_SYMMETRIC == 0 {
            for (number, placement) in found.iter_mut().zip(run) {
                *number = start + self.place_in_row(placement, symmetry, least);
                fetch(*number);
            }
            return;
        }
        found.fill(u64::MAX);
        for symmetry in symmetries {
            if symmetry.apply(lead) == least {
                for (number, placement) in found.iter_mut().zip(run) {
                    *number = (*number).min(start + self.place_in_row(placement, symmetry, least));
                }
            }
        }
    }

    #[inline(always)]
    fn place_in_row<const TYPES: usize>(
        &self,
        placement: &Placement<TYPES>,
        symmetry: &Permutation,
        mut taken: u64,
    ) -> u64 {
        let mut place = 0;
        for (index, ways) in &self.others {
            let set = symmetry.apply(placement.sets[*index]);
            place = place * ways.len() as u64 + self.shape.ranks.of(close_up(set, taken)) as u64;
            taken |= set;
        }
        place
    }
}
