//! Monte Carlo tree search, for games that give no `evaluate`. It also proves results as it goes.
//!
//! A move that only adds a piece is also credited with every playout that ends with that piece
//! there. Such rapid estimates (RAVE) are biased, so they give way as its own playouts mount up.

use std::ops::Range;

use super::clock::Searched;
use super::search::{Candidate, Search};
use super::worth::{DISCOUNT, sign};
use crate::engine::Fault;
use crate::rules::{Owner, Rules, Side, State};

/// Past this the trees stop growing, and the playouts go on.
const MOST_BYTES: usize = 128 << 20;
/// The weight of doubt against results, where results run from -1 to 1, and the same for a move
/// that has a rapid estimate.
const EXPLORATION: f32 = 1.0;
const RAPID_EXPLORATION: f32 = 0.1;
/// A move's own playouts count as much as any number of others once there are this many.
const RAPID_TRUST: f32 = 500.0;
/// A leaf is given children after a playout for every so many of its parent's, or two at least.
const SIBLINGS_PER_VISIT: usize = 8;
const NO_PIECE: u32 = u32::MAX;

/// Some playouts, and their total for the first side.
#[derive(Clone, Copy, Default)]
struct Tally {
    visits: f64,
    total: f64,
}

#[derive(Clone, Default)]
struct Node {
    children: Range<u32>,
    /// How likely it is, if it is a throw of the dice.
    weight: u32,
    /// The bit of a state for the piece that its move adds, if it has a rapid estimate.
    piece: u32,
    own: Tally,
    rapid: Tally,
    /// Its value to the first side, once that is certain.
    proven: Option<f64>,
}

struct Tree<'s, 'a, 'e> {
    search: &'s mut Search<'a, 'e>,
    nodes: Vec<Node>,
    states: Vec<u64>,
    width: usize,
    most_nodes: usize,
    /// The mean size of a result, which is the scale of doubt where games are scored.
    usual_result: f64,
    path: Vec<usize>,
    found: Vec<u64>,
    weights: Vec<u32>,
}

impl Search<'_, '_> {
    /// The moves by their playouts, the most trusted first. Each thread grows a tree of its own.
    /// Unless it `looks_ahead`, no reply is looked at but those of the playouts.
    pub fn play_out(
        &mut self,
        state: &[u64],
        moves: &[State],
        share: f64,
        looks_ahead: bool,
    ) -> Result<Vec<Candidate>, Fault> {
        let room = MOST_BYTES / self.threads / (size_of::<Node>() + size_of_val(state));
        let trees = self.on_each_thread(|search, _| {
            let mut grown = (vec![Node::default(); moves.len()], 1.0);
            search.within(share, |search| {
                let mut tree = Tree {
                    search,
                    nodes: vec![Node::default()],
                    states: state.to_vec(),
                    width: state.len(),
                    most_nodes: if looks_ahead { room } else { 0 },
                    usual_result: 1.0,
                    path: Vec::new(),
                    found: moves.concat(),
                    weights: Vec::new(),
                };
                tree.adopt(0)?;
                let stopped = tree.grow();
                grown = (tree.nodes[tree.children(0)].to_vec(), tree.usual_result);
                stopped
            })?;
            Ok(grown)
        })?;
        let (sign, scale) = (sign(self.rules.turn(state), Side::BOTTOM), trees[0].1);
        let mut ranked = Vec::from_iter(moves.iter().enumerate().map(|(index, next)| {
            let node =
                trees.iter().map(|tree| tree.0[index].clone()).fold(Node::default(), Node::with);
            let (mean, visits) = (f64::from(node.estimate()), node.own.visits);
            // However doubtful, it is no worse than a certain loss.
            let least =
                (sign * mean - scale / (visits + 1.0).sqrt()).clamp(-0.99 * scale, f64::MAX);
            let value = sign * node.proven.unwrap_or(mean);
            (node.proven.map_or(least, |_| value), Candidate { state: next.clone(), value })
        }));
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(ranked.into_iter().map(|(_, candidate)| candidate).collect())
    }
}

impl Tally {
    fn add(&mut self, visits: f64, total: f64) {
        (self.visits, self.total) = (self.visits + visits, self.total + total);
    }
}

impl Node {
    /// The same move, in two trees.
    fn with(mut self, other: Node) -> Node {
        self.own.add(other.own.visits, other.own.total);
        self.rapid.add(other.rapid.visits, other.rapid.total);
        Node { proven: self.proven.or(other.proven), ..self }
    }

    /// For the first side. It begins as if from one drawn playout.
    #[inline]
    fn estimate(&self) -> f32 {
        let [own, rapid] = [self.own, self.rapid].map(|it| [it.visits as f32, it.total as f32]);
        let weight = RAPID_TRUST / (RAPID_TRUST + rapid[0]);
        (own[1] + weight * rapid[1]) / (own[0] + weight * rapid[0] + 1.0)
    }
}

/// The bit of the one piece that a move adds, if it takes away none of the mover's.
fn added_piece(rules: &Rules, state: &[u64], next: &[u64]) -> Option<u32> {
    let mut added = None;
    for (word, ((old, new), mask)) in (0..).zip(state.iter().zip(next).zip(&rules.layout.board)) {
        let bits = new & !old & mask;
        if bits != 0
            && (!bits.is_power_of_two()
                || added.replace(64 * word + bits.trailing_zeros()).is_some())
        {
            return None;
        }
    }
    let own = rules.layout.planes[Owner::from(rules.turn(state))].iter().flatten();
    let mut parts = own.flat_map(|plane| plane.parts());
    added.filter(|_| !rules.stacking && parts.all(|part| part.get(state) & !part.get(next) == 0))
}

impl Tree<'_, '_, '_> {
    fn state(&self, node: usize) -> &[u64] {
        &self.states[node * self.width..][..self.width]
    }

    fn children(&self, node: usize) -> Range<usize> {
        self.nodes[node].children.start as usize..self.nodes[node].children.end as usize
    }

    /// Turns values for the first side into values for the side that decides at a node.
    fn sign(&self, node: usize) -> f64 {
        sign(self.search.rules.turn(self.state(node)), Side::BOTTOM)
    }

    fn grow(&mut self) -> Searched<()> {
        let length = self.search.history.len();
        self.prove(0);
        while self.nodes[0].proven.is_none() {
            self.search.clock.tick()?;
            let leaf = self.descend()?;
            let mut end = State::from_slice(self.state(leaf));
            let value = match self.nodes[leaf].proven {
                Some(value) => value,
                None => (self.search.playout(&mut end)?)
                    .map_or(0.0, |outcome| self.search.worth(&end, outcome, Side::BOTTOM)),
            };
            self.search.history.truncate(length);
            self.record(value, &end);
        }
        Ok(())
    }

    fn descend(&mut self) -> Searched<usize> {
        let (mut node, mut siblings) = (0, 0);
        self.path.clear();
        loop {
            self.path.push(node);
            let Node { children, own, proven, .. } = &self.nodes[node];
            let is_ripe = own.visits as usize >= (siblings / SIBLINGS_PER_VISIT).max(2);
            if proven.is_none() && children.is_empty() && is_ripe {
                self.expand(node)?;
            }
            if self.nodes[node].proven.is_some() || self.nodes[node].children.is_empty() {
                return Ok(node);
            }
            (node, siblings) = (self.select(node), self.children(node).len());
            let state = &self.states[node * self.width..][..self.width];
            if self.search.traits.reads_history && self.search.rules.is_turn_start(state) {
                self.search.history.push(state);
            }
        }
    }

    fn expand(&mut self, node: usize) -> Searched<()> {
        if self.nodes.len() > self.most_nodes {
            return Ok(());
        }
        let state = &self.states[node * self.width..][..self.width];
        self.found.clear();
        self.weights.clear();
        if self.search.rules.is_chance(state) {
            self.search.runner.throws(state, &mut self.found, &mut self.weights)?;
        } else {
            self.search.list_moves_but_offers(state, &mut self.found)?;
        }
        self.adopt(node)?;
        self.prove(node);
        Ok(())
    }

    /// Makes the states just found the children of a node.
    fn adopt(&mut self, node: usize) -> Searched<()> {
        let first = self.nodes.len() as u32;
        for (index, state) in self.found.chunks_exact(self.width).enumerate() {
            let weight = self.weights.get(index).copied().unwrap_or(1);
            let proven = self.search.ending(state, Side::BOTTOM)?;
            let piece = added_piece(self.search.rules, self.state(node), state).unwrap_or(NO_PIECE);
            self.nodes.push(Node { weight, piece, proven, ..Node::default() });
        }
        self.states.extend_from_slice(&self.found);
        self.nodes[node].children = first..self.nodes.len() as u32;
        Ok(())
    }

    fn select(&mut self, node: usize) -> usize {
        let children = self.children(node);
        if self.search.rules.is_chance(self.state(node)) {
            let weights = self.nodes[children.clone()].iter().map(|child| child.weight);
            return children.start + self.search.random.weighted(weights);
        }
        let doubt = self.usual_result as f32 * rough_log(self.nodes[node].own.visits).sqrt();
        let (sign, mut best) = (self.sign(node) as f32, (f32::NEG_INFINITY, children.start));
        // Starting anywhere keeps the order of the moves from favouring any.
        let start = children.start + self.search.random.below(children.len());
        for index in (start..children.end).chain(children.start..start) {
            let child = &self.nodes[index];
            let weight = if child.piece == NO_PIECE { EXPLORATION } else { RAPID_EXPLORATION };
            let appeal = match child.proven {
                Some(value) => sign * value as f32,
                None if child.own.visits == 0.0 && child.piece == NO_PIECE => return index,
                None => {
                    sign * child.estimate()
                        + weight * doubt / (child.own.visits as f32 + 1.0).sqrt()
                }
            };
            if appeal > best.0 {
                best = (appeal, index);
            }
        }
        best.1
    }

    /// `end` is where the playout ended.
    fn record(&mut self, value: f64, end: &[u64]) {
        if self.search.traits.scored && value != 0.0 {
            self.usual_result +=
                (value.abs() - self.usual_result) / (self.nodes[0].own.visits + 1.0);
        }
        let mut proving = true;
        while let Some(node) = self.path.pop() {
            self.nodes[node].own.add(1.0, value);
            let children = self.children(node);
            for child in &mut self.nodes[children] {
                let word = end.get(child.piece as usize / 64).copied().unwrap_or(0);
                let is_there = (word >> (child.piece % 64) & 1) as f64;
                child.rapid.add(is_there, is_there * value);
            }
            proving = proving && self.prove(node);
        }
    }

    /// Gives a node its value if its children's are certain enough. Says whether it has one.
    fn prove(&mut self, node: usize) -> bool {
        let children = &self.nodes[self.children(node)];
        if children.is_empty() {
            return self.nodes[node].proven.is_some();
        }
        let all = children.iter().all(|child| child.proven.is_some());
        let values = children.iter().filter_map(|child| child.proven);
        let proven = if self.search.rules.is_chance(self.state(node)) {
            let weights = children.iter().map(|child| f64::from(child.weight));
            let total: f64 = weights.clone().sum();
            all.then(|| values.zip(weights).map(|(value, weight)| value * weight / total).sum())
        } else {
            let sign = self.sign(node);
            let best = values.map(|value| sign * value).fold(f64::NEG_INFINITY, f64::max);
            let unbeatable = !self.search.traits.scored && best > DISCOUNT.powi(1000);
            (all || unbeatable).then_some(DISCOUNT * sign * best)
        };
        self.nodes[node].proven = proven;
        proven.is_some()
    }
}

/// The natural logarithm of a count, to within a tenth, and the same on every machine.
fn rough_log(count: f64) -> f32 {
    let bits = (count as f32 + 1.0).to_bits() - 1f32.to_bits();
    std::f32::consts::LN_2 * bits as f32 / (1 << 23) as f32
}
