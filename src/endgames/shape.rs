//! Positions as tables see them: a set of sites for each type of piece, and the player to move.

use crate::engine::Engine;
use crate::rules::{Field, KeptHistory, Piece, Side, State};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub sets: [u64; MOST_TYPES],
    pub turn: Side,
}

/// The positions with so many pieces of each type, and one player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    pub counts: [u8; MOST_TYPES],
    pub turn: Side,
}

/// Where each site goes, as a table for each byte of a set.
pub struct Permutation(Vec<[u64; 256]>);

pub struct Shape {
    pub sites: usize,
    pub types: Vec<Piece>,
    planes: Vec<Field>,
    turn: Field,
    /// An empty board, and the bits in which every position of a table is like it.
    blank: State,
    fixed: State,
    /// Those that keep the players as they are, which make a group.
    pub symmetries: Vec<Permutation>,
    /// One that swaps them, and the type that each type then becomes. With it, tables hold only
    /// positions in which the first player is to move.
    mirror: Option<(Permutation, Vec<usize>)>,
}

impl Permutation {
    fn new(sites: &[usize]) -> Permutation {
        let image = |sites: &[usize], byte: usize| {
            sites.iter().zip(0..).fold(0, |set, (site, bit)| set | (byte as u64 >> bit & 1) << site)
        };
        Permutation(
            sites.chunks(8).map(|sites| std::array::from_fn(|byte| image(sites, byte))).collect(),
        )
    }

    #[inline(always)]
    pub fn apply(&self, mut set: u64) -> u64 {
        let mut image = 0;
        for table in &self.0 {
            image |= table[set as u8 as usize];
            set >>= 8;
        }
        image
    }
}

impl Placement {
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
        let planes =
            Vec::from_iter(types.iter().map(|&(owner, kind)| layout.planes[owner][kind][0]));
        let mut fixed = layout.identity.clone();
        let scores = rules.bookkeeping.score.iter().flat_map(|&score| &layout.variables[score]);
        planes
            .iter()
            .chain([&layout.turn])
            .chain(scores)
            .for_each(|field| field.set(&mut fixed, 0));
        let heir = |&(owner, kind): &Piece| {
            let owner = owner.side().map_or(owner, |side| side.other().into());
            types.iter().position(|it| *it == (owner, kind)).unwrap_or(0)
        };
        Ok(Shape {
            sites: rules.board.len(),
            mirror: mirror.map(|sites| (Permutation::new(sites), types.iter().map(heir).collect())),
            symmetries: symmetries.iter().map(|sites| Permutation::new(sites)).collect(),
            blank: engine.fresh(&engine.blank, Side::BOTTOM),
            turn: layout.turn,
            types,
            planes,
            fixed,
        })
    }

    /// How many symmetries there are, with those that swap the players.
    pub fn order(&self) -> usize {
        self.symmetries.len() << u8::from(self.mirror.is_some())
    }

    /// `None` unless a turn is beginning, with empty reserves and nothing else to remember.
    #[inline(always)]
    pub fn read(&self, state: &[u64]) -> Option<Placement> {
        let (mut sets, mut strange) = ([0; MOST_TYPES], 0);
        for ((word, blank), fixed) in state.iter().zip(&self.blank).zip(&self.fixed) {
            strange |= (word ^ blank) & fixed;
        }
        for (set, plane) in sets.iter_mut().zip(&self.planes) {
            *set = plane.get(state);
        }
        (strange == 0).then_some(Placement { sets, turn: Side(self.turn.get(state) as usize) })
    }

    #[inline(always)]
    pub fn write(&self, placement: &Placement, state: &mut [u64]) {
        for (word, blank) in state.iter_mut().zip(&self.blank) {
            *word = *blank;
        }
        for (set, plane) in placement.sets.iter().zip(&self.planes) {
            state[plane.word] |= set << plane.shift;
        }
        state[self.turn.word] |= (placement.turn.0 as u64) << self.turn.shift;
    }

    /// The position that a table holds in its place.
    #[inline(always)]
    pub fn upright(&self, placement: &Placement) -> Placement {
        let Some((mirror, heirs)) = self.mirror.as_ref().filter(|_| placement.turn == Side::TOP)
        else {
            return *placement;
        };
        let mut sets = [0; MOST_TYPES];
        for (&set, &heir) in placement.sets.iter().zip(heirs) {
            sets[heir] = mirror.apply(set);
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
