//! Numbers the positions of a class densely.
//!
//! The *lead* is the first set of the player who is not to move, so the positions that one move
//! leads from share it. A symmetry takes the lead to its least image, and each such image has a row.
//! Within a row, each other set is ranked among the ways to put as many on the sites still free.

use std::sync::Arc;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::shape::{Class, MOST_TYPES, Permutation, Placement, Shape};

/// The ways to place one type of piece, and the symmetries, that an entry of [`Leads`] has room for.
const MOST_WAYS: u64 = 1 << 24;
pub const MOST_SYMMETRIES: usize = 128;
const MOST_POSITIONS: u64 = 1 << 40;
const IS_SYMMETRIC: u32 = 1 << 31;

/// By `k` and then `n`, the ways to choose `k` things of `n`.
static BINOMIALS: [[u64; 65]; 65] = {
    let (mut table, mut cell) = ([[0; 65]; 65], 0);
    while cell < 65 * 65 {
        let (k, n) = (cell / 65, cell % 65);
        table[k][n] = if k == 0 {
            1
        } else if n == 0 {
            0
        } else {
            table[k][n - 1] + table[k - 1][n - 1]
        };
        cell += 1;
    }
    table
};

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

/// In rising order, which is that of their ranks.
fn subsets(sites: usize, count: usize) -> impl Iterator<Item = u64> {
    let first = u64::MAX.checked_shr(64 - count as u32).unwrap_or(0);
    let next = |&set: &u64| {
        let raised = set.checked_add(set & set.wrapping_neg())?;
        Some(raised | ((set ^ raised) >> 2).checked_shr(set.trailing_zeros())?)
    };
    std::iter::successors(Some(first), next).take(BINOMIALS[count][sites] as usize)
}

/// Among the sets of as many sites that avoid `taken`.
#[inline(always)]
fn rank(mut set: u64, taken: u64) -> u64 {
    let (mut rank, mut count) = (0, 0);
    while set != 0 {
        count += 1;
        rank += BINOMIALS[count][(!taken & !set & (set - 1)).count_ones() as usize];
        set &= set - 1;
    }
    rank
}

/// Spreads the low bits of `packed` over the sites that are not `taken`.
#[inline(always)]
fn spread(mut packed: u64, mut taken: u64) -> u64 {
    while taken != 0 {
        let below = !taken & (taken - 1);
        packed = packed & below | (packed & !below) << 1;
        taken &= taken - 1;
    }
    packed
}

impl Leads {
    pub fn new(shape: &Shape, count: usize) -> Leads {
        let (mut entries, mut sets) = (Vec::<u32>::new(), Vec::new());
        for set in subsets(shape.sites, count) {
            let images = shape.symmetries.iter().map(|symmetry| symmetry.apply(set));
            let (least, symmetry) = images.clone().zip(0..).min().unwrap_or((set, 0));
            let row = match entries.get(rank(least, 0) as usize) {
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
            sets.iter().map(|&set| entries[rank(set, 0) as usize] & IS_SYMMETRIC != 0).collect();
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
        all = all.checked_mul(BINOMIALS[count][sites]).filter(|&it| it <= MOST_POSITIONS)?;
        (BINOMIALS[count][sites] <= MOST_WAYS).then_some((index, count, sites))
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
    #[inline]
    pub fn number(&self, placement: &Placement) -> u64 {
        let mut number = SmallVec::new();
        numbers(self, std::slice::from_ref(placement), &mut number);
        number[0]
    }

    /// The same for many. It is quickest for those in a row that have the same lead.
    #[inline]
    pub fn number_all(&self, placements: &[Placement], found: &mut SmallVec<[u64; 32]>) {
        found.clear();
        numbers(self, placements, found)
    }

    /// The position with a number, and whether its lead has images that are the same. Only then can
    /// the number be void, or two of its moves be images of each other.
    #[inline]
    pub fn placement(&self, number: u64) -> (Placement, bool) {
        let (mut sets, mut ranks, mut rest) = ([0; MOST_TYPES], [0; MOST_TYPES], number);
        for (rank, (_, ways)) in ranks.iter_mut().zip(&self.others).rev() {
            (*rank, rest) = (rest % ways.len() as u64, rest / ways.len() as u64);
        }
        let lead = self.leads.sets[rest as usize];
        let mut taken = lead;
        sets[self.lead] = lead;
        for (rank, (index, ways)) in ranks.iter().zip(&self.others) {
            sets[*index] = spread(ways[*rank as usize], taken);
            taken |= sets[*index];
        }
        (Placement { sets, turn: self.class.turn }, self.leads.is_symmetric[rest as usize])
    }

    #[inline(always)]
    fn place_in_row(&self, placement: &Placement, symmetry: &Permutation, mut taken: u64) -> u64 {
        let mut place = 0;
        for (index, ways) in &self.others {
            let set = symmetry.apply(placement.sets[*index]);
            place = place * ways.len() as u64 + rank(set, taken);
            taken |= set;
        }
        place
    }
}

#[multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
fn numbers(index: &Index, placements: &[Placement], found: &mut SmallVec<[u64; 32]>) {
    let (symmetries, mut latest) = (&index.shape.symmetries, None);
    for placement in placements {
        let lead = placement.sets[index.lead];
        let entry = match latest {
            Some((known, entry)) if known == lead => entry,
            _ => index.leads.entries[rank(lead, 0) as usize],
        };
        latest = Some((lead, entry));
        let symmetry = &symmetries[(entry / MOST_WAYS as u32) as usize % MOST_SYMMETRIES];
        let least = symmetry.apply(lead);
        let mut place = index.place_in_row(placement, symmetry, least);
        if entry & IS_SYMMETRIC != 0 {
            for symmetry in symmetries {
                if symmetry.apply(lead) == least {
                    place = place.min(index.place_in_row(placement, symmetry, least));
                }
            }
        }
        found.push(u64::from(entry) % MOST_WAYS * index.row + place);
    }
}
