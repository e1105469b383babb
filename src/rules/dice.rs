//! A handful of dice in one word: a byte for each, highest first, holding its face plus one.

pub type Dice = u64;

pub const MAX_DICE: usize = 8;
pub const MAX_FACE: i64 = 254;

/// The faces, highest first.
pub fn faces(dice: Dice) -> impl Iterator<Item = i64> {
    dice.to_le_bytes().into_iter().take_while(|&byte| byte != 0).map(|byte| i64::from(byte) - 1)
}

/// `None` if there is no room for another die, or no such face.
pub fn with(dice: Dice, face: i64) -> Option<Dice> {
    if faces(dice).count() == MAX_DICE || !(0..=MAX_FACE).contains(&face) {
        return None;
    }
    let shift = 8 * faces(dice).take_while(|&other| other > face).count();
    let higher = dice & ((1 << shift) - 1);
    Some(higher | (face as u64 + 1) << shift | (dice ^ higher) << 8)
}

pub fn with_all(dice: Dice, more: impl IntoIterator<Item = i64>) -> Option<Dice> {
    more.into_iter().try_fold(dice, with)
}

/// The same dice less one that shows `face`, if one does.
pub fn without(dice: Dice, face: i64) -> Dice {
    let Some(index) = faces(dice).position(|other| other == face) else { return dice };
    let higher = (1 << (8 * index)) - 1;
    dice & higher | (dice >> 8) & !higher
}
