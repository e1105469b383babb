//! Positions as tables see them: a set of sites for each type of piece, and the player to move.

use super::ranks::Ranks;
use crate::engine::Engine;
use crate::rules::{Field, KeptHistory, Piece, Side};
use crate::work::bits::each_byte;

/// Owners times kinds.
pub const MOST_TYPES: usize = 6;

/// Why a game has no tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("it rolls dice")]
    Dice,
    #[error("its pieces stack")]
    Stacks,
    #[error("it has more than 64 sites, or more than {MOST_TYPES} types of piece")]
    Size,
    #[error("its wins have scores")]
    Scores,
    #[error("its moves depend on the game's history")]
    History,
    #[error("a move can leave more to remember than the board and the player to move")]
    Memory,
    #[error("a move that keeps the same pieces can do more than shift one and pass the turn")]
    Shuffle,
    #[error("play can come back to the same numbers of pieces")]
    Circle,
    #[error("a piece can move while there are others in reserve")]
    Reserves,
}

/// It may have room for more types than the game has, and is quickest with none to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement<const TYPES: usize = MOST_TYPES> {
    pub sets: [u64; TYPES],
    pub turn: Side,
}

/// The positions with so many pieces of each type, and one player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    pub counts: [u8; MOST_TYPES],
    pub turn: Side,
}

/// Where each site goes, as a table for each byte of a set.
pub struct Permutation(Box<[[u64; 256]; 8]>);

pub struct Shape {
    pub sites: usize,
    pub types: Vec<Piece>,
    pub ranks: Ranks,
    planes: [Bits; MOST_TYPES],
    turn: Bits,
    /// An empty board, and the bits in which every position of a table is like it, by their words.
    blank: Vec<u64>,
    fixed: Vec<(usize, u64)>,
    /// Likewise those that tables set aside.
    history: Vec<(usize, u64)>,
    /// Those that keep the players as they are, which make a group.
    pub symmetries: Vec<Permutation>,
    /// With one, tables hold only positions in which the first player is to move.
    mirror: Option<Mirror>,
}

/// A [`Field`] of one word, with its mask worked out.
#[derive(Clone, Copy)]
struct Bits {
    word: usize,
    shift: usize,
    mask: u64,
}

impl Bits {
    fn of(field: Field) -> Bits {
        Bits { word: field.word, shift: field.shift, mask: field.max() }
    }

    #[inline(always)]
    fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.mask
    }
}

/// A symmetry that swaps the players.
struct Mirror {
    /// `None` if they stay where they are.
    sites: Option<Permutation>,
    /// The type that each type changes places with.
    twins: [usize; MOST_TYPES],
}

impl Permutation {
    fn new(sites: &[usize]) -> Permutation {
        let image = |place: usize, byte: usize| {
            let sites = sites.iter().skip(8 * place).zip(0..8);
            sites.fold(0, |set, (site, bit)| set | (byte as u64 >> bit & 1) << site)
        };
        Permutation(Box::new(std::array::from_fn(|place| {
            std::array::from_fn(|byte| image(place, byte))
        })))
    }

    #[inline(always)]
    pub fn apply(&self, set: u64) -> u64 {
        let mut image = 0;
        each_byte(
            set,
            #[inline(always)]
            |place, byte| image |= self.0[place][usize::from(byte)],
        );
        image
    }
}

impl<const TYPES: usize> Placement<TYPES> {
    #[inline(always)]
    pub fn has_same_pieces(&self, other: &Self) -> bool {
        let mut differences = 0;
        for (one, other) in self.sets.iter().zip(&other.sets) {
            differences |= one.count_ones() ^ other.count_ones();
        }
        differences == 0
    }

    /// The same pieces, with the other player to move.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Placement { turn: self.turn.other(), ..self }
    }

    #[inline(always)]
    pub fn class(&self) -> Class {
        let mut counts = [0; MOST_TYPES];
        for (count, set) in counts.iter_mut().zip(self.sets) {
            *count = set.count_ones() as u8;
        }
        Class { counts, turn: self.turn }
    }
}

impl Class {
    pub fn pieces(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }
}

fn by_words(masks: impl Iterator<Item = u64>) -> Vec<(usize, u64)> {
    masks.enumerate().filter(|(_, mask)| *mask != 0).collect()
}

#[inline(always)]
fn agree(bits: &[(usize, u64)], one: &[u64], other: &[u64]) -> bool {
    let mut differences = 0;
    for &(word, mask) in bits {
        differences |= (one[word] ^ other[word]) & mask;
    }
    differences == 0
}

impl Shape {
    /// Each symmetry has the image of every site.
    pub fn new(
        engine: &Engine,
        symmetries: &[Vec<usize>],
        mirror: Option<&[usize]>,
    ) -> Result<Shape, Unfit> {
        let (rules, layout) = (&engine.rules, &engine.rules.layout);
        let types = Vec::from_iter(rules.piece_types());
        let obstacles = [
            (rules.has_dice(), Unfit::Dice),
            (rules.stacking, Unfit::Stacks),
            (rules.board.len() > 64 || types.len() > MOST_TYPES, Unfit::Size),
            (rules.endings.iter().any(|ending| ending.score.is_some()), Unfit::Scores),
            (KeptHistory::new(rules).is_needed(), Unfit::History),
        ];
        obstacles.into_iter().find(|(is_met, _)| *is_met).map_or(Ok(()), |(_, why)| Err(why))?;
        let plane = |&(owner, kind): &Piece| layout.planes[owner][kind][0];
        let planes: [Field; MOST_TYPES] =
            std::array::from_fn(|index| types.get(index).map(plane).unwrap_or_default());
        let mut fixed = layout.identity.clone();
        let scores = rules.bookkeeping.score.iter().flat_map(|&score| &layout.variables[score]);
        planes
            .iter()
            .chain([&layout.turn])
            .chain(scores)
            .for_each(|field| field.set(&mut fixed, 0));
        let twin = |&(owner, kind): &Piece| {
            let owner = owner.side().map_or(owner, |side| side.other().into());
            types.iter().position(|it| *it == (owner, kind)).unwrap_or(0)
        };
        let mirror = mirror.map(|sites| Mirror {
            sites: (!sites.is_sorted()).then(|| Permutation::new(sites)),
            twins: std::array::from_fn(|index| types.get(index).map_or(index, twin)),
        });
        Ok(Shape {
            sites: rules.board.len(),
            ranks: Ranks::default(),
            mirror,
            symmetries: symmetries.iter().map(|sites| Permutation::new(sites)).collect(),
            blank: engine.fresh(&engine.blank, Side::BOTTOM).to_vec(),
            turn: Bits::of(layout.turn),
            types,
            planes: planes.map(Bits::of),
            fixed: by_words(fixed.iter().zip(&layout.used).map(|(fixed, used)| fixed & used)),
            history: by_words(layout.identity.iter().map(|identity| !identity)),
        })
    }

    /// How many symmetries there are, with those that swap the players.
    pub fn order(&self) -> usize {
        self.symmetries.len() << u8::from(self.mirror.is_some())
    }

    /// `None` unless a turn is beginning, with empty reserves and nothing else to remember.
    #[inline(always)]
    pub fn read<const TYPES: usize>(&self, state: &[u64]) -> Option<Placement<TYPES>> {
        let mut sets = [0; TYPES];
        for (set, plane) in sets.iter_mut().zip(&self.planes) {
            *set = plane.get(state);
        }
        let turn = Side(self.turn.get(state) as usize);
        agree(&self.fixed, state, &self.blank).then_some(Placement { sets, turn })
    }

    #[inline(always)]
    pub fn have_same_history(&self, one: &[u64], other: &[u64]) -> bool {
        agree(&self.history, one, other)
    }

    #[inline(always)]
    pub fn write<const TYPES: usize>(&self, placement: &Placement<TYPES>, state: &mut [u64]) {
        for (word, blank) in state.iter_mut().zip(&self.blank) {
            *word = *blank;
        }
        for (set, plane) in placement.sets.iter().zip(&self.planes) {
            state[plane.word] |= set << plane.shift;
        }
        state[self.turn.word] |= (placement.turn.0 as u64) << self.turn.shift;
    }

    /// Whether it is one of its own images.
    #[inline(always)]
    pub fn is_symmetric<const TYPES: usize>(&self, placement: &Placement<TYPES>) -> bool {
        let keeps =
            |symmetry: &&Permutation| placement.sets.iter().all(|&it| symmetry.apply(it) == it);
        self.symmetries.iter().filter(keeps).count() > 1
    }

    /// The position that a table holds in its place.
    #[inline(always)]
    pub fn upright<const TYPES: usize>(&self, placement: &Placement<TYPES>) -> Placement<TYPES> {
        let Some(mirror) = self.mirror.as_ref().filter(|_| placement.turn == Side::TOP) else {
            return *placement;
        };
        let mut sets = [0; TYPES];
        for (set, &twin) in sets.iter_mut().zip(&mirror.twins) {
            *set = placement.sets[twin];
            if let Some(sites) = &mirror.sites {
                *set = sites.apply(*set);
            }
        }
        Placement { sets, turn: Side::BOTTOM }
    }

    /// The class that a table holds for the same pieces with `turn` to move.
    pub fn class(&self, counts: [u8; MOST_TYPES], turn: Side) -> Class {
        let sets = counts.map(|count| u64::MAX.checked_shr(64 - u32::from(count)).unwrap_or(0));
        self.upright(&Placement { sets, turn }).class()
    }

    /// Those of the player to move, and those of the other.
    pub fn pieces(&self, class: &Class) -> [usize; 2] {
        [class.turn, class.turn.other()].map(|side| {
            let own = self.types.iter().zip(class.counts).filter(|((owner, _), _)| *owner == side);
            own.map(|(_, count)| usize::from(count)).sum()
        })
    }
}
