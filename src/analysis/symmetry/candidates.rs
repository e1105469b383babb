//! The relabellings that keep a board's neighbours together. The rules may yet tell them apart.

use rustc_hash::FxHashMap;

use crate::rules::board::{Board, Site, SiteSet};
use crate::rules::normal_form::Relabelling;
use crate::rules::{Rules, Type};

const MAX_CANDIDATES: usize = 2_048;
const MAX_STEPS: usize = 1_000_000;

pub fn candidates(rules: &Rules) -> impl Iterator<Item = Relabelling> {
    let rows: FxHashMap<SiteSet, usize> =
        rules.rows.iter().enumerate().map(|(index, row)| (row.set, index)).collect();
    let complete = move |sites: Vec<usize>| {
        let directions = directions_under(&rules.board, &sites);
        let mut moved = Relabelling { sites, directions, ..Relabelling::identity(rules) };
        let images =
            rules.rows.iter().map(|row| rows.get(&moved.set(&row.set, Type::Sites)).copied());
        moved.rows = images.collect::<Option<_>>()?;
        Some([moved.clone(), Relabelling { swaps_players: true, ..moved }])
    };
    automorphisms(&rules.board).into_iter().filter_map(complete).flatten()
}

/// A guess at where each direction goes, from one line that runs in it. The proof tests it.
fn directions_under(board: &Board, sites: &[usize]) -> Vec<usize> {
    let mut directions: Vec<usize> = (0..64).collect();
    for (site, arms) in board.arms.iter().enumerate() {
        for arm in arms {
            let ray = || arm.ray.iter().map(|&site| Site(sites[site.0]));
            if let Some(image) = board.arms[Site(sites[site])]
                .iter()
                .find(|image| ray().eq(image.ray.iter().copied()))
            {
                directions[arm.direction] = image.direction;
            }
        }
    }
    let is_permutation = directions.iter().copied().collect::<SiteSet>().len() == 64;
    if is_permutation { directions } else { (0..64).collect() }
}

fn automorphisms(board: &Board) -> Vec<Vec<usize>> {
    let neighbours: Vec<SiteSet> =
        board.arms.iter().map(|arms| arms.iter().map(|arm| arm.ray[0]).collect()).collect();
    let mut search = Automorphisms {
        order: connected_order(&neighbours),
        neighbours,
        images: vec![0; board.len()],
        found: Vec::new(),
        steps: 0,
    };
    search.extend(0, SiteSet::EMPTY, board.all);
    search.found
}

/// Each site comes as soon as it can after a neighbour, which leaves few places for its image.
fn connected_order(neighbours: &[SiteSet]) -> Vec<usize> {
    let (mut order, mut listed) = (Vec::new(), SiteSet::EMPTY);
    for index in 0..neighbours.len() {
        if index == order.len() {
            order.extend((!listed).first());
            listed.insert(order[index]);
        }
        order.extend((neighbours[order[index]] - listed).iter());
        listed |= neighbours[order[index]];
    }
    order
}

struct Automorphisms {
    neighbours: Vec<SiteSet>,
    order: Vec<usize>,
    images: Vec<usize>,
    found: Vec<Vec<usize>>,
    steps: usize,
}

impl Automorphisms {
    /// The sites of `placed` have images, which are those not in `free`.
    fn extend(&mut self, depth: usize, mut placed: SiteSet, free: SiteSet) {
        let Some(&site) = self.order.get(depth) else {
            return self.found.push(self.images.clone());
        };
        let settled = self.neighbours[site] & placed;
        let fitting = settled
            .iter()
            .fold(free, |fitting, other| fitting & self.neighbours[self.images[other]]);
        placed.insert(site);
        for image in fitting.iter() {
            self.steps += 1 + settled.len();
            if self.steps > MAX_STEPS || self.found.len() == MAX_CANDIDATES {
                return;
            }
            let around = self.neighbours[image];
            if around.len() == self.neighbours[site].len() && (around - free).len() == settled.len()
            {
                self.images[site] = image;
                self.extend(depth + 1, placed, free - SiteSet::single(image));
            }
        }
    }
}
