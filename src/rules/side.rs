//! The players, and values that there are one of for each.

use std::ops::{Deref, Index, IndexMut};

use crate::ids::id;

/// One of the players. Its number is its place in `players`, and in a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(pub usize);

impl Side {
    /// Sits at the bottom of the board, whoever moves first.
    pub const BOTTOM: Side = Side(0);
    pub const TOP: Side = Side(1);
    pub const ALL: [Side; 2] = [Side::BOTTOM, Side::TOP];

    pub fn top_if(is_top: bool) -> Side {
        Side(is_top.into())
    }

    pub fn other(self) -> Side {
        Side(1 - self.0)
    }
}

id!(
    /// Whose a piece is: a side's, or nobody's.
    Owner
);

impl Owner {
    pub const NEUTRAL: Owner = Owner(Side::ALL.len());
    pub const ALL: [Owner; 3] = [Owner(0), Owner(1), Owner::NEUTRAL];

    pub fn side(self) -> Option<Side> {
        (self != Owner::NEUTRAL).then_some(Side(self.0))
    }

    /// The side from which its pieces' sites are named and their symbols chosen.
    pub fn viewpoint(self) -> Side {
        self.side().unwrap_or(Side::BOTTOM)
    }

    /// Every owner, in the order in which `me` looks for one piece.
    pub fn nearest_first(me: Side) -> [Owner; 3] {
        [me.into(), Owner::NEUTRAL, me.other().into()]
    }
}

impl From<Side> for Owner {
    fn from(side: Side) -> Owner {
        Owner(side.0)
    }
}

impl PartialEq<Side> for Owner {
    fn eq(&self, side: &Side) -> bool {
        self.0 == side.0
    }
}

/// A value for each side.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct PerSide<T>(pub [T; 2]);

impl<T> PerSide<T> {
    pub fn new(value: impl FnMut(Side) -> T) -> PerSide<T> {
        PerSide(Side::ALL.map(value))
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> PerSide<U> {
        PerSide(self.0.map(change))
    }

    pub fn each_ref(&self) -> PerSide<&T> {
        PerSide(self.0.each_ref())
    }

    /// The first side whose value is such.
    pub fn side_where(&self, is_such: impl FnMut(&T) -> bool) -> Option<Side> {
        self.iter().position(is_such).map(Side)
    }

    /// Each side with its value.
    pub fn pairs(&self) -> impl Iterator<Item = (Side, &T)> {
        Side::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Deref for PerSide<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side.0]
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.0]
    }
}

impl<T> IntoIterator for PerSide<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a PerSide<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
