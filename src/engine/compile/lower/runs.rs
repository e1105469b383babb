//! Columns that lie side by side in a word are one value of a path, so that the work on stacks in
//! order goes by the number of words, and not of sites.

use crate::rules::{Columns, Field};

/// The columns of some consecutive sites.
#[derive(Clone, Copy)]
pub struct Run {
    pub field: Field,
    pub first: usize,
    pub sites: usize,
}

impl Run {
    /// A run has no more columns than each has bits, which lets one multiplication gather them.
    pub fn all(columns: &Columns) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (site, &next) in columns.fields.iter().enumerate() {
            match runs.last_mut() {
                Some(Run { field, sites, .. })
                    if (field.word, field.shift + field.bits) == (next.word, next.shift)
                        && *sites < next.bits
                        && site % 64 != 0 =>
                {
                    (field.bits, *sites) = (field.bits + next.bits, *sites + 1)
                }
                _ => runs.push(Run { field: next, first: site, sites: 1 }),
            }
        }
        runs
    }

    /// The bits of one column.
    pub fn pitch(self) -> usize {
        self.field.bits / self.sites
    }

    /// The lowest bit of each column.
    pub fn lows(self) -> u64 {
        (0..self.sites).map(|column| 1 << (column * self.pitch())).sum()
    }
}
