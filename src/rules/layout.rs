//! Where each part of a position lies in a state's words.

use smallvec::{SmallVec, smallvec};

use super::board::{Bits, Site};
use super::{KindId, Lifetime, Owner, Rules, Type};
use crate::ids::{IdVec, id_vec};
use crate::rules::{PerSide, ReserveId, VariableId};

/// A whole position, without its history. Equal positions have equal words.
pub type State = SmallVec<[u64; 8]>;

const RESERVE_BITS: usize = 10;

/// Some bits of a state: within one word or, if there are more than 64, from the start of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub word: usize,
    pub shift: usize,
    pub bits: usize,
}

impl Field {
    /// The largest value of a field of one word.
    #[inline]
    pub fn max(self) -> u64 {
        u64::MAX.checked_shr(64 - self.bits.min(64) as u32).unwrap_or(0)
    }

    #[inline(always)]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.max()
    }

    pub fn set(self, state: &mut [u64], value: u64) {
        state[self.word] =
            state[self.word] & !(self.max() << self.shift) | (value & self.max()) << self.shift;
    }

    /// The bits that hold one word of a wide value, which are none past its end.
    pub fn part(self, index: usize) -> Field {
        match self.bits.saturating_sub(64 * index) {
            0 => Field::default(),
            bits => Field { word: self.word + index, shift: self.shift, bits: bits.min(64) },
        }
    }

    pub fn parts(self) -> impl Iterator<Item = Field> {
        (0..self.bits.div_ceil(64)).map(move |index| self.part(index))
    }

    /// The one bit that stands for a member of a set.
    pub fn bit(self, member: impl Into<usize>) -> Field {
        let member = member.into();
        Field { word: self.word + member / 64, shift: self.shift + member % 64, bits: 1 }
    }

    pub fn get_set<const N: usize>(self, state: &[u64]) -> Bits<N> {
        Bits(std::array::from_fn(|index| self.part(index).get(state)))
    }

    pub fn set_set<const N: usize>(self, state: &mut [u64], set: Bits<N>) {
        self.parts().zip(set.0).for_each(|(part, word)| part.set(state, word));
    }
}

pub type Piece = (Owner, KindId);

/// Each site's stack as one number: a one, and then the code of each piece from the bottom up.
/// The planes still count the pieces, so that only what asks about order need look here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// Each holds its number less one, so that an empty site is zero. None unless order counts.
    pub fields: IdVec<Site, Field>,
    /// By their codes.
    pub pieces: Vec<Piece>,
    /// The bits of a code.
    pub width: usize,
    /// The most pieces on one site.
    pub height: usize,
}

impl Columns {
    /// With room for `height` pieces if a word allows.
    fn new(rules: &Rules, height: usize, packer: &mut Packer) -> Columns {
        let pieces = Vec::from_iter(rules.piece_types());
        let width = pieces.len().next_power_of_two().ilog2().max(1) as usize;
        let height = height.min(63 / width);
        let fields = rules.board.sites().map(|_| packer.place(width * height + 1)).collect();
        Columns { fields, pieces, width, height }
    }

    pub fn code(&self, piece: Piece) -> u64 {
        self.pieces.iter().position(|other| *other == piece).unwrap_or(0) as u64
    }
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub words: usize,
    /// By owner and kind, sets of sites that hold the binary digits of each site's count, lowest
    /// first. Without stacking there is one; for pieces that cannot exist, none.
    pub planes: IdVec<Owner, IdVec<KindId, Vec<Field>>>,
    pub columns: Columns,
    /// By reserve, kind and side, a count.
    pub reserves: IdVec<ReserveId, IdVec<KindId, PerSide<Field>>>,
    /// By variable and side, the value less the variable's `low`. Shared ones have one field twice.
    pub variables: IdVec<VariableId, PerSide<Field>>,
    pub turn: Field,
    pub stop: Field,
    /// The bits that belong to any field.
    pub used: State,
    /// The bits that hold the pieces on the board.
    pub board: State,
    /// The bits that count when positions are compared for repetition.
    pub identity: State,
    /// The bits that go back to their starting values as a turn ends.
    pub per_turn: State,
}

impl Layout {
    /// `depth` is the number of binary digits in the count of pieces on a site, and `height` the most
    /// pieces that a stack in order need hold.
    pub fn new(rules: &Rules, depth: usize, height: usize) -> Layout {
        let mut packer = Packer::default();
        let planes = id_vec![id_vec![Vec::new(); rules.kinds.len()]; Owner::ALL.len()];
        let mut layout = Layout { planes, ..Layout::default() };
        for (owner, kind) in rules.piece_types() {
            layout.planes[owner][kind] =
                (0..depth).map(|_| packer.place(rules.board.len())).collect();
        }
        if rules.in_order {
            let height = height.min((1 << depth) - 1);
            layout.columns = Columns::new(rules, height, &mut packer);
        }
        layout.turn = packer.place(1);
        layout.stop = packer.place(bits_for(rules.stops.len() as i64 - 1));
        for _ in &rules.reserves {
            layout.reserves.push(
                rules.kinds.iter().map(|_| PerSide::new(|_| packer.place(RESERVE_BITS))).collect(),
            );
        }
        for variable in &rules.variables {
            let bits = match variable.ty {
                _ if !variable.stored => 0,
                Type::Sites => rules.board.len(),
                Type::Rows => rules.rows.len(),
                Type::Kinds => rules.kinds.len(),
                Type::Directions => {
                    (64 - rules.board.directions.leading_zeros() as usize).next_multiple_of(8)
                }
                Type::Dice => 8 * variable.high as usize,
                _ => bits_for(variable.high - variable.low),
            };
            let first = packer.place(bits);
            layout.variables.push(PerSide([
                first,
                if variable.per_player { packer.place(bits) } else { first },
            ]));
        }
        layout.words = packer.used.len();
        layout.used =
            packer.used.iter().map(|&bits| Field { bits, ..Field::default() }.max()).collect();
        let mut board = layout.empty_state();
        let planes = layout.planes.iter().flatten().flatten().chain(&layout.columns.fields);
        planes.flat_map(|plane| plane.parts()).for_each(|part| part.set(&mut board, u64::MAX));
        layout.board = board;
        layout.identity =
            layout.mask_of(rules, Lifetime::History).iter().map(|word| !word).collect();
        layout.per_turn = layout.mask_of(rules, Lifetime::Turn);

        layout
    }

    fn mask_of(&self, rules: &Rules, lifetime: Lifetime) -> State {
        let mut mask = self.empty_state();
        for (_, fields) in rules
            .variables
            .iter()
            .zip(&self.variables)
            .filter(|(variable, _)| variable.lifetime == lifetime)
        {
            fields
                .iter()
                .flat_map(|field| field.parts())
                .for_each(|part| part.set(&mut mask, u64::MAX));
        }
        mask
    }

    pub fn empty_state(&self) -> State {
        smallvec![0; self.words]
    }

    /// The most pieces of one owner and kind that fit on a site.
    pub fn tallest_stack(&self, owner: Owner, kind: KindId) -> u64 {
        (1 << self.planes[owner][kind].len()) - 1
    }

    pub fn count_on(&self, state: &[u64], owner: Owner, kind: KindId, site: Site) -> u64 {
        self.planes[owner][kind]
            .iter()
            .enumerate()
            .map(|(digit, plane)| plane.bit(site).get(state) << digit)
            .sum()
    }

    /// The count must be no more than [`Layout::tallest_stack`].
    pub fn set_count_on(
        &self,
        state: &mut [u64],
        owner: Owner,
        kind: KindId,
        site: Site,
        count: u64,
    ) {
        for (digit, plane) in self.planes[owner][kind].iter().enumerate() {
            plane.bit(site).set(state, count >> digit);
        }
    }
}

fn bits_for(largest: i64) -> usize {
    64 - largest.leading_zeros() as usize
}

/// Puts each field in the first word that has room.
#[derive(Default)]
struct Packer {
    used: Vec<usize>,
}

impl Packer {
    fn place(&mut self, bits: usize) -> Field {
        if bits == 0 {
            return Field::default();
        }
        if let Some(word) = self.used.iter().position(|used| used + bits <= 64) {
            self.used[word] += bits;
            return Field { word, shift: self.used[word] - bits, bits };
        }
        let field = Field { word: self.used.len(), shift: 0, bits };
        self.used.extend(field.parts().map(|part| part.bits));
        field
    }
}
