//! Chooses one state to stand for all its images.

use super::Symmetry;
use crate::rules::{Field, Rules, State};

/// The chosen image has the least *lead*, which is the first set of pieces. Most leads are then
/// never used, and the positions that remain lie close together in the index.
pub struct Folding {
    turn: Field,
    order: usize,
    /// The symmetries to try, by the player to decide. If players can be swapped, these are the
    /// ones that leave the first player to decide.
    choices: [Choices; 2],
}

struct Choices {
    symmetries: Vec<Symmetry>,
    /// The bytes of a state that any of them sends to the lead. For each value of the byte, and
    /// then each symmetry, the table holds the bits that it gives the lead.
    bytes: Vec<(usize, Vec<u32>)>,
}

impl Folding {
    pub fn new(rules: &Rules, group: &[Symmetry]) -> Folding {
        let first =
            rules.layout.planes.iter().flatten().flatten().next().copied().unwrap_or_default();
        let lead = Field { bits: first.bits.min(32), ..first };
        let swaps = group.iter().any(|symmetry| symmetry.swaps_players);
        let choices = [false, swaps].map(|swapping| {
            let suited = group.iter().filter(|symmetry| symmetry.swaps_players == swapping);
            Choices::new(suited.cloned().collect(), lead)
        });
        Folding { turn: rules.layout.turn, order: group.len(), choices }
    }

    /// The size of the group.
    pub fn order(&self) -> usize {
        self.order
    }

    pub fn swaps_players(&self) -> bool {
        self.choices[1].symmetries[0].swaps_players
    }

    /// `leads` is only room to work in.
    pub fn fold(&self, state: &mut [u64], leads: &mut Vec<u32>) {
        if self.order == 1 {
            return;
        }
        let Choices { symmetries, bytes } = &self.choices[self.turn.get(state) as usize];
        leads.clear();
        leads.resize(symmetries.len(), 0);
        for (byte, table) in bytes {
            let value = (state[byte / 8] >> (byte % 8 * 8)) as u8 as usize;
            let row = &table[value * symmetries.len()..];
            leads.iter_mut().zip(row).for_each(|(lead, bits)| *lead |= bits);
        }
        let least = leads.iter().copied().min();
        let (original, mut image) = (State::from_slice(state), State::from_slice(state));
        state.fill(u64::MAX);
        for (symmetry, _) in symmetries.iter().zip(leads).filter(|(_, lead)| Some(**lead) == least)
        {
            symmetry.permute(&original, &mut image);
            if *image < *state {
                state.copy_from_slice(&image);
            }
        }
        if self.swaps_players() {
            self.turn.set(state, 0);
        }
    }
}

impl Choices {
    fn new(symmetries: Vec<Symmetry>, lead: Field) -> Choices {
        let start = 64 * lead.word + lead.shift;
        let given = |symmetry: &Symmetry, byte: usize, value: usize| -> u32 {
            let targets =
                (0..8).filter(|bit| value >> bit & 1 == 1).map(|bit| symmetry.bits[8 * byte + bit]);
            let offsets = targets.map(|target| (target as usize).wrapping_sub(start));
            offsets.filter(|&offset| offset < lead.bits).map(|offset| 1 << offset).sum()
        };
        let table = |byte: usize| {
            let row = |value| symmetries.iter().map(move |symmetry| given(symmetry, byte, value));
            (byte, (0..256).flat_map(row).collect())
        };
        let bytes = (0..symmetries[0].bits.len() / 8)
            .filter(|&byte| symmetries.iter().any(|symmetry| given(symmetry, byte, 255) != 0))
            .map(table)
            .collect();
        Choices { symmetries, bytes }
    }
}
