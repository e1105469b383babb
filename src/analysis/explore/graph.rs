//! Every position that can be reached, by breadth, so that each is found by a shortest way.

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::engine::Repeats;
use crate::rules::State;

pub struct Graph {
    /// The way to the first node, without it.
    approach: Vec<State>,
    states: Vec<State>,
    index: FxHashMap<State, usize>,
    parents: Vec<usize>,
    edges: Vec<Vec<usize>>,
    /// Whether play stops at a node, or would if it came there often enough.
    stops: Vec<bool>,
    /// The nodes in which the dice are not in the air.
    pub positions: usize,
}

impl Graph {
    /// Explores from the last state of a path. Gives up as soon as the budget will plainly not do.
    pub fn explore(survey: &mut Survey, path: &[State], budget: usize) -> Option<Graph> {
        let (first, approach) = path.split_last()?;
        let mut graph = Graph {
            approach: approach.to_vec(),
            states: Vec::new(),
            index: FxHashMap::default(),
            parents: Vec::new(),
            edges: Vec::new(),
            stops: Vec::new(),
            positions: 0,
        };
        graph.node_of(first.clone(), 0);
        let (work_before, reads_history) = (survey.work(), survey.rules().reads_history());
        while let Some(state) = graph.states.get(graph.edges.len()).cloned() {
            let (node, spent) = (graph.edges.len(), survey.work() - work_before);
            // Later positions tend to be cheaper, so they are reckoned at half.
            let expected = spent + (graph.states.len() - node) * (spent / (2 * node.max(1)));
            if expected > budget || survey.has_run_away() {
                return None;
            }
            let visit = survey.visit(&state, Repeats::FIRST);
            let stops = visit.is_over || visit.next.is_empty();
            graph.stops.push(stops || reads_history && survey.ends_by_repetition(&state));
            graph.positions += usize::from(!survey.rules().is_chance(&state));
            let edges = visit.next.into_iter().map(|next| graph.node_of(next, node)).collect();
            graph.edges.push(edges);
            if let Some(trouble) = visit.trouble {
                survey.sight(trouble, false, || graph.path_to(node));
            }
        }

        Some(graph)
    }

    fn node_of(&mut self, state: State, parent: usize) -> usize {
        *self.index.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.parents.push(parent);
            self.states.len() - 1
        })
    }

    fn path_to(&self, node: usize) -> Vec<State> {
        let nodes =
            std::iter::successors(Some(node), |&node| (node > 0).then(|| self.parents[node]));
        let back: Vec<_> = nodes.map(|node| self.states[node].clone()).collect();
        self.approach.iter().cloned().chain(back.into_iter().rev()).collect()
    }

    pub fn contains(&self, state: &State) -> bool {
        self.index.contains_key(state)
    }

    /// Whether no line of play from the first node stops.
    pub fn is_endless(&self) -> bool {
        !self.stops.contains(&true)
    }

    /// The way to the nearest node from which play cannot stop, and on until it comes round.
    pub fn dead_end(&self) -> Option<Vec<State>> {
        let (sources, mut can_stop) = (sources(&self.edges), self.stops.clone());
        let mut pending: Vec<usize> = (0..can_stop.len()).filter(|&node| can_stop[node]).collect();
        while let Some(node) = pending.pop() {
            let newly = |&&source: &&usize| !std::mem::replace(&mut can_stop[source], true);
            pending.extend(sources[node].iter().filter(newly));
        }
        let trapped: Vec<bool> = can_stop.iter().map(|can_stop| !can_stop).collect();
        self.circle_within(&trapped)
    }

    /// A way from the start to a node that it has already passed.
    pub fn round_trip(&self) -> Option<Vec<State>> {
        self.circle_within(&leads_to_circle(&self.edges))
    }

    /// Each allowed node must lead to another. Going to the earliest closes the circle soon.
    fn circle_within(&self, allowed: &[bool]) -> Option<Vec<State>> {
        let mut node = allowed.iter().position(|&allowed| allowed)?;
        let (mut path, mut passed) = (self.path_to(node), vec![false; allowed.len()]);
        while !std::mem::replace(&mut passed[node], true) {
            let onward = self.edges[node].iter().copied().filter(|&next| allowed[next]);
            node = onward.min_by_key(|&next| (!passed[next], next))?;
            path.push(self.states[node].clone());
        }
        Some(path)
    }

    /// States that differ only in counters are one position, and may follow one another.
    pub fn can_repeat(&self, survey: &Survey) -> bool {
        let (identity, mut firsts) = (&survey.rules().layout.identity, FxHashMap::default());
        let first_alike = |(node, state): (usize, &State)| {
            let position = state.iter().zip(identity).map(|(word, mask)| word & mask);
            *firsts.entry(position.collect::<State>()).or_insert(node)
        };
        let merged: Vec<usize> = self.states.iter().enumerate().map(first_alike).collect();
        let mut edges = vec![Vec::new(); merged.len()];
        for (node, onward) in self.edges.iter().enumerate() {
            edges[merged[node]].extend(onward.iter().map(|&next| merged[next]));
        }
        leads_to_circle(&edges).contains(&true)
    }
}

/// The edges reversed.
fn sources(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut sources = vec![Vec::new(); edges.len()];
    for (node, onward) in edges.iter().enumerate() {
        onward.iter().for_each(|&next| sources[next].push(node));
    }
    sources
}

/// For each node, whether some way from it goes on for ever.
fn leads_to_circle(edges: &[Vec<usize>]) -> Vec<bool> {
    let mut exits: Vec<usize> = edges.iter().map(Vec::len).collect();
    let mut pending: Vec<usize> = (0..exits.len()).filter(|&node| exits[node] == 0).collect();
    let sources = sources(edges);
    while let Some(node) = pending.pop() {
        for &source in &sources[node] {
            exits[source] -= 1;
            pending.extend((exits[source] == 0).then_some(source));
        }
    }
    exits.iter().map(|&exits| exits > 0).collect()
}
