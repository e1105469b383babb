//! The values of one class, as its file holds them. docs/analysis.md describes it.

use super::index::Index;
use super::shape::{Class, MOST_TYPES};
use super::worth::Worth;
use crate::work::memory::prefetch;

const MAGIC: &[u8; 16] = b"merels table 1\n\0";
/// The magic, the folder's seal, the class and a spare byte, and the number of distinct values.
const HEADING: usize = 16 + 4 + 8 + 4;
/// For each distinct value: itself, and how many positions have it.
const ENTRY: usize = 2 + 8;

/// Each value that occurs, with its number of positions.
pub type Census = Vec<(Worth, u64)>;

pub struct Table {
    pub index: Index,
    pub census: Census,
    /// The whole file. From `start`, each position has the index of its value in one byte, or in two
    /// if there are more than 256.
    pub bytes: Vec<u8>,
    start: usize,
    is_wide: bool,
}

fn identity(seal: u32, class: &Class) -> Vec<u8> {
    const { assert!(MOST_TYPES == 6) };
    [&MAGIC[..], &seal.to_le_bytes(), &class.counts, &[class.turn.0 as u8, 0]].concat()
}

impl Table {
    /// `values` has one for each number, and the census has all that are not void. `None` if there
    /// is no memory for it.
    pub fn new(
        seal: u32,
        index: Index,
        census: Census,
        values: impl Iterator<Item = Worth>,
    ) -> Option<Table> {
        let (mut bytes, is_wide) = (identity(seal, &index.class), census.len() > 256);
        let mut codes = vec![0u16; 1 << 16];
        bytes.extend((census.len() as u32).to_le_bytes());
        for (&(worth, count), code) in census.iter().zip(0..) {
            codes[worth.0 as u16 as usize] = code;
            bytes.extend(worth.0.to_le_bytes().into_iter().chain(count.to_le_bytes()));
        }
        let (start, code) = (bytes.len(), |worth: Worth| codes[worth.0 as u16 as usize]);
        bytes
            .try_reserve_exact((usize::try_from(index.numbers()).ok()? << u8::from(is_wide)) + 4)
            .ok()?;
        match is_wide {
            true => bytes.extend(values.flat_map(|worth| code(worth).to_le_bytes())),
            false => bytes.extend(values.map(|worth| code(worth) as u8)),
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Some(Table { index, census, bytes, start, is_wide })
    }

    /// The length of the file if it had every value that there is.
    pub fn most_bytes(index: &Index) -> u64 {
        ((HEADING + (ENTRY << 16) + 4) as u64).saturating_add(index.numbers().saturating_mul(2))
    }

    /// It fails with the cause, in words.
    pub fn read(seal: u32, index: Index, bytes: Vec<u8>) -> Result<Table, &'static str> {
        let is_sound =
            |(body, sum): &(&[u8], &[u8; 4])| crc32fast::hash(body).to_le_bytes() == **sum;
        let (body, _) =
            bytes.split_last_chunk().filter(is_sound).ok_or("it is damaged or cut short")?;
        let rest = body.strip_prefix(&identity(seal, &index.class)[..]);
        let (count, rest) =
            rest.and_then(<[u8]>::split_first_chunk).ok_or("it belongs with other tables")?;
        let count = u32::from_le_bytes(*count) as usize;
        let entry = |&[low, high, ref count @ ..]: &[u8; ENTRY]| {
            (Worth(i16::from_le_bytes([low, high])), u64::from_le_bytes(*count))
        };
        let census = Census::from_iter(rest.as_chunks().0.iter().take(count).map(entry));
        let (start, is_wide) = (HEADING + ENTRY * census.len(), count > 256);
        let is_known = |(worth, _): &(Worth, u64)| *worth == Worth::DRAW || worth.plies().is_some();
        if (body.len() - start) as u64 != index.numbers() << u8::from(is_wide)
            || !census.iter().all(is_known)
        {
            return Err("it does not match its heading");
        }
        Ok(Table { index, census, bytes, start, is_wide })
    }

    #[inline(always)]
    pub fn prefetch(&self, number: u64) {
        prefetch(&self.bytes, self.start + ((number as usize) << u8::from(self.is_wide)));
    }

    #[inline(always)]
    pub fn worth(&self, number: u64) -> Worth {
        let code = match (self.is_wide, &self.bytes[self.start..], number as usize) {
            (false, codes, number) => usize::from(codes[number]),
            (true, codes, number) => {
                usize::from(codes[2 * number]) | usize::from(codes[2 * number + 1]) << 8
            }
        };
        self.census.get(code).map_or(Worth::DRAW, |entry| entry.0)
    }
}
