//! The symmetries of a game, proved from its board and its rules, and the folding of states.

mod candidates;
mod folding;

pub use folding::Folding;

use crate::engine::Engine;
use crate::rules::board::{Site, SiteSet};
use crate::rules::normal_form::{Relabelling, Terms};
use crate::rules::{Field, Rules, Side, Stop, Type};

/// Folding a state takes time in proportion to the size of the group.
const MAX_GROUP: usize = 512;
/// The bits of a state, times the size of the group.
const MAX_TABLE: usize = 1 << 21;
/// The bits of a state, times the candidates that are tried.
const MAX_TRIED: usize = 1 << 26;

/// What a relabelling does to a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Where each bit goes.
    bits: Vec<u32>,
    /// Whether the bit for the player to decide is then flipped.
    pub swaps_players: bool,
}

impl Symmetry {
    pub fn identity(rules: &Rules) -> Symmetry {
        Symmetry { bits: (0..64 * rules.layout.words as u32).collect(), swaps_players: false }
    }

    fn new(rules: &Rules, relabelling: &Relabelling) -> Symmetry {
        let (layout, mut bits) = (&rules.layout, Symmetry::identity(rules).bits);
        let mut send = |from: Field, to: Field, ty: Type| {
            let start = |field: Field| 64 * field.word + field.shift;
            for bit in 0..from.bits {
                let image = relabelling.bits(ty).map_or(bit, |images| images[bit]);
                bits[start(from) + bit] = (start(to) + image) as u32;
            }
        };
        for (owner, kind) in rules.piece_types() {
            let heir = owner.side().map_or(owner, |side| relabelling.side(side).into());
            for (from, to) in layout.planes[owner][kind].iter().zip(&layout.planes[heir][kind]) {
                send(*from, *to, Type::Sites);
            }
        }
        for (site, from) in layout.columns.fields.iter().enumerate() {
            send(*from, layout.columns.fields[Site(relabelling.sites[site])], Type::Number);
        }
        let counts = layout.reserves.iter().flatten().map(|fields| (fields, Type::Number));
        let values =
            layout.variables.iter().zip(rules.variables.iter().map(|variable| variable.ty));
        for (fields, ty) in counts.chain(values) {
            Side::ALL
                .into_iter()
                .for_each(|side| send(fields[side], fields[relabelling.side(side)], ty));
        }
        Symmetry { bits, swaps_players: relabelling.swaps_players }
    }

    fn then(&self, next: &Symmetry) -> Symmetry {
        Symmetry {
            bits: self.bits.iter().map(|&bit| next.bits[bit as usize]).collect(),
            swaps_players: self.swaps_players != next.swaps_players,
        }
    }

    /// Moves the bits, and leaves the player to decide as it was.
    pub fn permute(&self, state: &[u64], image: &mut [u64]) {
        image.fill(0);
        for (&word, targets) in state.iter().zip(self.bits.chunks_exact(64)) {
            let mut rest = word;
            while rest != 0 {
                let target = targets[rest.trailing_zeros() as usize] as usize;
                image[target / 64] |= 1 << (target % 64);
                rest &= rest - 1;
            }
        }
    }

    /// Where each site goes, unless there are no pieces to tell by.
    pub fn sites(&self, rules: &Rules) -> Option<Vec<usize>> {
        let plane = rules.layout.planes.iter().flatten().flatten().next()?;
        let images = &self.bits[64 * plane.word + plane.shift..][..plane.bits];
        let start = images.iter().min()?;
        Some(images.iter().map(|image| (image - start) as usize).collect())
    }

    /// Turn variables go back to their starting values, as history does when it is set aside.
    fn keeps_starting_values(&self, engine: &Engine) -> bool {
        let (layout, mut image) = (&engine.rules.layout, engine.blank.clone());
        self.permute(&engine.blank, &mut image);
        (0..layout.words).all(|word| {
            (image[word] ^ engine.blank[word]) & (layout.per_turn[word] | !layout.identity[word])
                == 0
        })
    }
}

/// Every way to relabel a board that keeps its neighbours together, which the rules may not respect.
pub fn unproved(rules: &Rules) -> impl Iterator<Item = Symmetry> {
    // To swap the owners in an ordered stack takes more than moving bits.
    let movers = candidates::candidates(rules).filter(|it| !rules.in_order || !it.swaps_players);
    movers.take(MAX_TRIED / (64 * rules.layout.words)).map(|it| Symmetry::new(rules, &it))
}

/// A group of symmetries: all that can be proved, unless there are too many to find or to use.
pub fn prove(engine: &Engine, root: &[u64]) -> Vec<Symmetry> {
    prove_for(&engine.rules, engine, root)
}

/// Those that hold once the opening is over, in which the players need not be alike.
pub fn prove_after_opening(engine: &Engine, root: &[u64]) -> Vec<Symmetry> {
    let mut rules = engine.rules.clone();
    for stop in rules.stops.iter_mut().filter(|stop| stop.in_opening) {
        stop.clone_from(&engine.rules.stops[Stop::TURN]);
    }
    prove_for(&rules, engine, root)
}

fn prove_for(rules: &Rules, engine: &Engine, root: &[u64]) -> Vec<Symmetry> {
    let mut terms = Terms::default();
    let (mut group, mut generators) = (vec![Symmetry::identity(rules)], Vec::new());
    if has_crowded_pick(rules, root) {
        return group;
    }
    let Some(original) = terms.of_rules(rules, &Relabelling::identity(rules)) else { return group };
    for relabelling in candidates::candidates(rules).take(MAX_TRIED / group[0].bits.len()) {
        if terms.is_exhausted() {
            break;
        }
        let symmetry = Symmetry::new(rules, &relabelling);
        // To swap the owners in an ordered stack takes more than moving bits.
        let moves_bits = !rules.in_order || !relabelling.swaps_players;
        if moves_bits
            && !group.contains(&symmetry)
            && terms.of_rules(rules, &relabelling) == Some(original)
            && symmetry.keeps_starting_values(engine)
        {
            generators.push(symmetry);
            let Some(larger) = generate(group.clone(), &generators) else { break };
            group = larger;
        }
    }
    group
}

/// Play leaves one site at most in `last.to`. A written position can have several, and `become`
/// would then take the first, which no symmetry respects.
fn has_crowded_pick(rules: &Rules, root: &[u64]) -> bool {
    rules.variables.iter().zip(&rules.layout.variables).any(|(variable, fields)| {
        let sites: SiteSet = fields[Side::BOTTOM].get_set(root);
        variable.name.starts_with("last.") && sites.len() > 1
    })
}

/// `None` if the group would be too large.
fn generate(mut group: Vec<Symmetry>, generators: &[Symmetry]) -> Option<Vec<Symmetry>> {
    let (limit, mut done) = (MAX_GROUP.min(MAX_TABLE / group[0].bits.len()), 0);
    while done < group.len() {
        for generator in generators {
            let product = group[done].then(generator);
            if !group.contains(&product) {
                group.push(product);
            }
        }
        done += 1;
        if group.len() > limit {
            return None;
        }
    }
    Some(group)
}
