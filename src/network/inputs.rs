//! Finds the inputs that some weights name in a game's states, and follows their changes.

use super::gauges::{Gauge, parts};
use super::layers::MOST_FACTS;
use super::weights::{Fact, Weights};
use crate::engine::Runner;
use crate::rules::{Field, PerSide, Rules, Side};

/// What each piece beyond a count's steps adds to its last input, and the most that are counted.
const HIGHER: f32 = 0.25;
const HIGHEST: u64 = 64;
/// In spreads.
const FARTHEST_FACT: f32 = 8.0;

/// Each fact for the player to decide and then for the other, centred and scaled.
pub type Facts = [f32; 2 * MOST_FACTS];

#[derive(Debug)]
pub struct Inputs {
    pub views: PerSide<View>,
    facts: Vec<(Source, Fact)>,
}

#[derive(Debug)]
enum Source {
    Defined(usize),
    Mobility,
    /// One that these rules lack stays at its mean.
    Missing,
}

/// The inputs when one side is to decide.
#[derive(Debug)]
pub struct View {
    meters: Vec<Meter>,
    /// For each bit of a state, the meters that read it.
    readers: Vec<Vec<u32>>,
    /// The bits that any does.
    mask: Vec<u64>,
}

#[derive(Debug)]
struct Meter {
    gauge: Gauge,
    row: usize,
    steps: u64,
    most: u64,
}

/// The state that a view was last shown, and its counts there.
#[derive(Clone, Debug)]
pub struct Shown {
    state: Vec<u64>,
    counts: Vec<u8>,
    /// Each row whose input then changed, and by how much.
    pub changes: Vec<(usize, f32)>,
}

impl Inputs {
    /// It fails with the name of a piece and a place that the weights know nothing of. What they
    /// know of and these rules lack is never there.
    pub fn new(rules: &Rules, weights: &Weights) -> Result<Inputs, String> {
        let sites = rules.board.len();
        if sites != weights.sites {
            return Err(format!("a board of {sites} sites"));
        }
        let source = |fact: &Fact| match rules.facts.iter().position(|(name, _)| *name == fact.name)
        {
            Some(index) => Source::Defined(index),
            None if fact.name == Fact::MOBILITY => Source::Mobility,
            None => Source::Missing,
        };
        let [bottom, top] = Side::ALL.map(|side| View::new(rules, weights, side));
        let facts = weights.facts.iter().map(|fact| (source(fact), fact.clone())).collect();
        Ok(Inputs { views: PerSide([bottom?, top?]), facts })
    }

    /// The entries of [`Facts`] that are used.
    pub fn fact_count(&self) -> usize {
        2 * self.facts.len()
    }

    pub fn facts(&self, runner: &mut Runner, state: &[u64]) -> Facts {
        let (me, mut all) = (runner.engine.rules.turn(state), Facts::default());
        for ((source, fact), pair) in self.facts.iter().zip(all.as_chunks_mut::<2>().0) {
            let values = match *source {
                Source::Defined(index) => runner.fact(state, index),
                Source::Mobility => runner.mobility(state),
                Source::Missing => continue,
            };
            *pair = [me, me.other()].map(|side| {
                let spreads = values[side].saturating_sub(fact.centre) as f32 / fact.spread as f32;
                spreads.clamp(-FARTHEST_FACT, FARTHEST_FACT)
            });
        }
        all
    }
}

impl View {
    fn new(rules: &Rules, weights: &Weights, me: Side) -> Result<View, String> {
        let (places, words) = (weights.places(), rules.layout.words);
        let mut view = View {
            meters: Vec::new(),
            readers: vec![Vec::new(); 64 * words],
            mask: vec![0; words],
        };
        for part in parts(rules, me, weights.mirror.as_deref()) {
            let Some(&(row, rows)) = places.get(&*part.name) else {
                if part.is_of_pieces {
                    return Err(part.name);
                }
                continue;
            };
            for &Field { word, shift, bits } in part.gauge.fields() {
                for bit in shift..shift + bits {
                    view.readers[64 * word + bit].push(view.meters.len() as u32);
                    view.mask[word] |= 1 << bit;
                }
            }
            let steps = part.steps.min(rows) as u64;
            let most = if part.can_be_higher && rows > part.steps { HIGHEST } else { steps };
            view.meters.push(Meter { gauge: part.gauge, row, steps, most });
        }
        Ok(view)
    }

    /// As if it had been shown a state with nothing in it.
    pub fn blank(&self) -> Shown {
        Shown {
            state: vec![0; self.mask.len()],
            counts: vec![0; self.meters.len()],
            changes: Vec::new(),
        }
    }

    /// Lists how the inputs differ from what they were.
    #[inline(always)]
    pub fn show(&self, shown: &mut Shown, state: &[u64]) {
        shown.changes.clear();
        for (word, (&bits, mask)) in state.iter().zip(&self.mask).enumerate() {
            let mut changed = (std::mem::replace(&mut shown.state[word], bits) ^ bits) & mask;
            while changed != 0 {
                for &index in &self.readers[64 * word + changed.trailing_zeros() as usize] {
                    let Meter { ref gauge, row, steps, most } = self.meters[index as usize];
                    let new = gauge.read(state).min(most);
                    let old =
                        u64::from(std::mem::replace(&mut shown.counts[index as usize], new as u8));
                    let (low, high, sign) =
                        if old < new { (old, new, 1.0) } else { (new, old, -1.0) };
                    for step in low..high.min(steps) {
                        shown.changes.push((row + step as usize, sign));
                    }
                    if high > low.max(steps) {
                        let more = (high - low.max(steps)) as f32;
                        shown.changes.push((row + steps as usize, sign * HIGHER * more));
                    }
                }
                changed &= changed - 1;
            }
        }
    }
}

impl Shown {
    pub fn clear(&mut self) {
        self.state.fill(0);
        self.counts.fill(0);
    }
}
