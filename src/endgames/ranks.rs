//! The ways to choose so many sites, in rising order as sets of bits.

use crate::work::bits::each_byte;

/// By `k` and then `n`, the ways to choose `k` things of `n`.
static BINOMIALS: [[u64; 65]; 65] = {
    let (mut table, mut cell) = ([[0; 65]; 65], 0);
    while cell < 65 * 65 {
        let (k, n) = (cell / 65, cell % 65);
        table[k][n] = if k == 0 {
            1
        } else if n == 0 {
            0
        } else {
            table[k][n - 1] + table[k - 1][n - 1]
        };
        cell += 1;
    }
    table
};

pub fn ways(sites: usize, count: usize) -> u64 {
    BINOMIALS.get(count).map_or(0, |row| row[sites])
}

pub fn subsets(sites: usize, count: usize) -> impl Iterator<Item = u64> {
    let first = u64::MAX.checked_shr(64 - count as u32).unwrap_or(0);
    let next = |&set: &u64| {
        let raised = set.checked_add(set & set.wrapping_neg())?;
        Some(raised | ((set ^ raised) >> 2).checked_shr(set.trailing_zeros())?)
    };
    std::iter::successors(Some(first), next).take(ways(sites, count) as usize)
}

/// What each byte of a set adds to its rank, by the number of members below that byte.
pub struct Ranks(Vec<[[u32; 256]; 64]>);

impl Default for Ranks {
    fn default() -> Ranks {
        let mut tables = vec![[[0; 256]; 64]; 8];
        for (place, table) in tables.iter_mut().enumerate() {
            for (below, shares) in table.iter_mut().enumerate().take(8 * place + 1) {
                for byte in 1..256usize {
                    let (last, count) = (byte.ilog2() as usize, byte.count_ones() as usize);
                    let own = ways(8 * place + last, below + count) as u32;
                    shares[byte] = own.wrapping_add(shares[byte ^ 1 << last]);
                }
            }
        }
        Ranks(tables)
    }
}

impl Ranks {
    /// A set's place among the [`subsets`] of its size, of which there must be under 2^32.
    #[inline(always)]
    pub fn of(&self, set: u64) -> usize {
        let (tables, mut rank, mut below) = (&self.0[..8], 0, 0);
        each_byte(
            set,
            #[inline(always)]
            |place, byte| {
                rank += tables[place][below % 64][usize::from(byte)];
                below += byte.count_ones() as usize;
            },
        );
        rank as usize
    }
}
