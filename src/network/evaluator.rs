//! Asks a network about one position after another, working only on what has changed.

use std::sync::Arc;

use multiversion::multiversion;

use super::inputs::{Facts, Inputs, Shown};
use super::layers::{Chances, Layers, Row};
use super::scores::Scores;
use super::weights::Weights;
use crate::engine::Runner;
use crate::rules::{PerSide, Rules, Side};

/// Weights that have found their inputs in some rules. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Network {
    pub weights: Arc<Weights>,
    pub inputs: Arc<Inputs>,
}

impl Network {
    /// It fails as [`Inputs::new`] does.
    pub fn new(rules: &Rules, weights: Arc<Weights>) -> Result<Network, String> {
        Ok(Network { inputs: Arc::new(Inputs::new(rules, &weights)?), weights })
    }
}

/// One thread's use of a network.
#[derive(Clone, Debug)]
pub struct Evaluator {
    network: Network,
    /// For the last position in which each side was to decide.
    latest: PerSide<Box<Latest>>,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Latest {
    sums: Row,
    shown: Shown,
}

impl Evaluator {
    pub fn new(network: Network) -> Evaluator {
        let sums = Layers::of(&network.weights.numbers).rows[0];
        let latest = |side| Box::new(Latest { sums, shown: network.inputs.views[side].blank() });
        Evaluator { latest: PerSide::new(latest), network }
    }

    pub fn scores(&self) -> &Scores {
        &self.network.weights.scores
    }

    /// For the side that is to decide.
    pub fn chances(&mut self, runner: &mut Runner, state: &[u64]) -> Chances {
        let (facts, me) =
            (self.network.inputs.facts(runner, state), runner.engine.rules.turn(state));
        chances(&self.network, &mut self.latest[me], me, state, &facts)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn chances(
    network: &Network,
    latest: &mut Latest,
    me: Side,
    state: &[u64],
    facts: &Facts,
) -> Chances {
    let (Network { weights, inputs }, Latest { sums, shown }) = (network, latest);
    let layers = Layers::of(&weights.numbers);
    inputs.views[me].show(shown, state);
    layers.add_rows(sums, &shown.changes);
    layers.pass(sums, &facts[..inputs.fact_count()], weights.scores.classes()).chances
}
