//! Quick work on sets of bits, with instructions that only some processors have.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code))]

use multiversion::multiversion;

/// Runs work that is compiled again for recent processors, as far as it is inlined.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
pub fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Visits the bytes of a set by their places, but not the upper four if they are empty. It is much
/// quicker than a loop over as many as a board needs.
#[inline(always)]
pub fn each_byte(set: u64, mut visit: impl FnMut(usize, u8)) {
    for place in 0..4 {
        visit(place, (set >> (8 * place)) as u8);
    }
    if set >> 32 != 0 {
        for place in 4..8 {
            visit(place, (set >> (8 * place)) as u8);
        }
    }
}

/// Closes up a set over the bits that are `taken`, none of which it has.
#[inline(always)]
pub fn close_up(set: u64, taken: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") {
        // SAFETY: the processor has the instruction.
        return unsafe { std::arch::x86_64::_pext_u64(set, !taken) };
    }
    close_up_plainly(set, taken)
}

/// The reverse of [`close_up`].
#[inline(always)]
pub fn open_out(closed: u64, taken: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") {
        // SAFETY: the processor has the instruction.
        return unsafe { std::arch::x86_64::_pdep_u64(closed, !taken) };
    }
    open_out_plainly(closed, taken)
}

pub fn close_up_plainly(mut set: u64, taken: u64) -> u64 {
    let mut closed = 0;
    while set != 0 {
        closed |= 1 << (!taken & !set & (set - 1)).count_ones();
        set &= set - 1;
    }
    closed
}

pub fn open_out_plainly(mut closed: u64, mut taken: u64) -> u64 {
    while taken != 0 {
        let below = !taken & (taken - 1);
        closed = closed & below | (closed & !below) << 1;
        taken &= taken - 1;
    }
    closed
}
