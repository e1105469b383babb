//! Lowers a loop that only adds pieces to stacks and sets variables, without a loop.
//!
//! What it would leave on an empty board is [tabulated](super::tables), and added in one go.

use smallvec::smallvec;

use super::path::Path;
use super::reads::Reads;
use super::tables::{Holder, Tabulated};
use super::vacating::Sown;
use super::{Lowering, Words};
use crate::engine::compile::plan::{Value, ZERO};
use crate::rules::*;

/// The largest number for which a loop is tabulated. It is all ones.
const MAX_ROUNDS: u64 = 31;

impl Lowering<'_> {
    /// `looping` lowers it as it is written, for numbers too large for the table.
    pub fn tabulated_loop(
        &mut self,
        statement: &Statement,
        path: &Path,
        me: Side,
        looping: &dyn Fn(&mut Self, &mut Path),
    ) -> Option<Path> {
        let reads = self.sowing_reads(statement)?;
        let mut given = self.given(&reads, path);
        self.attempt(|this| {
            let (mut is_large, mut is_done, mut after) = (ZERO, true, path.clone());
            let (mut numbers, mut table) = (Vec::new(), None);
            for (at, (_, value)) in given.iter_mut().enumerate() {
                if let [number] = &value[..]
                    && number.known().is_none()
                    && !this.is_sparse(value)
                {
                    numbers.push((at, *number));
                    let excess = this.code.and_not(*number, MAX_ROUNDS);
                    is_large = this.code.or(is_large, excess);
                    *value = smallvec![this.code.and(*number, MAX_ROUNDS)];
                }
            }
            let values = this.either_way(is_large, |this, is_large| {
                let mut path = path.clone();
                match is_large {
                    true => looping(this, &mut path),
                    false => {
                        table = this.sow(statement, &given, &mut path, me);
                        is_done = table.is_some();
                    }
                }
                path.values.into()
            });
            after.values = values.into_vec();
            if let (Some(table), &[number]) = (table, &numbers[..]) {
                this.note_lap(&table, &given, number, [path, &after]);
            }
            is_done.then_some(after)
        })
    }

    /// Notes for which counts a sowing spares the first site that it is given. The count is the only
    /// number that it is given, and comes with its index.
    fn note_lap(
        &mut self,
        table: &Tabulated,
        given: &[(Holder, Words)],
        (number, count): (usize, Value),
        [before, after]: [&Path; 2],
    ) -> Option<()> {
        let planes = Vec::from_iter(self.rules.layout.planes.iter().flatten().flatten().copied());
        let first = given.iter().position(|(_, value)| self.singles.contains_key(value));
        let first = first.filter(|_| self.width == 1)?;
        let (site, lap) = (given[first].1[0], table.least_to_reach(first, number, planes.len())?);
        for plane in planes {
            let (before, after) = (self.get(before, plane), self.get(after, plane));
            if before != after {
                self.sown.insert(after, Sown { before, site, count, lap });
            }
        }
        Some(())
    }

    /// What a loop reads, with the variables that it sets, if it is a sowing.
    fn sowing_reads(&mut self, statement: &Statement) -> Option<Reads> {
        let (mut reads, mut own) = (Reads::default(), Vec::new());
        for part in Statement::flatten(std::slice::from_ref(statement)) {
            part.act.exprs().into_iter().for_each(|expr| reads.add(&self.reader.reads(expr)));
            if let Act::For { slot, .. } | Act::Let(slot, _) = part.act {
                own.push(slot);
            } else if let Act::Set { variable, .. } = part.act {
                reads.add(&Reads { variables: vec![variable], ..Reads::default() });
            } else if !matches!(part.act, Act::Put { place: Place::Sites(_), .. } | Act::If { .. })
            {
                return None;
            }
        }
        reads.slots.retain(|slot| !own.contains(slot));
        (self.rules.stacking && !self.rules.in_order && !reads.pieces).then_some(reads)
    }

    fn sow(
        &mut self,
        statement: &Statement,
        given: &[(Holder, Words)],
        path: &mut Path,
        me: Side,
    ) -> Option<Tabulated> {
        let field = |(holder, _): &(Holder, Words)| {
            if let Holder::Field(field) = *holder { Some(field) } else { None }
        };
        let variables = Vec::from_iter(given.iter().filter_map(field));
        let stacks = || self.rules.layout.planes.iter().flatten();
        let (stacks, planes): (Vec<&Vec<Field>>, Vec<Field>) =
            (stacks().collect(), stacks().flatten().copied().collect());
        let table =
            self.tabulated((std::ptr::from_ref(statement).addr(), me), given, &|this, empty| {
                let mut after = empty.clone();
                this.run(std::slice::from_ref(statement), empty.clone(), me, &mut |_, path| {
                    after = path
                });
                planes
                    .iter()
                    .chain(&variables)
                    .flat_map(|&field| this.get_set(&after, field))
                    .collect()
            })?;
        let mut results = table.words.chunks(self.width).map(Words::from_slice);
        for planes in stacks {
            let held: Vec<Words> = planes.iter().map(|&plane| self.get_set(path, plane)).collect();
            let sum = self.add_digits(&held, &Vec::from_iter(results.by_ref().take(planes.len())));
            let overflow = sum.get(planes.len()).map_or(ZERO, |carry| self.merged(carry));
            self.code.give_up_if(overflow);
            planes.iter().zip(&sum).for_each(|(&plane, digit)| self.set_set(path, plane, digit));
        }
        variables.iter().zip(results).for_each(|(&field, value)| self.set_set(path, field, &value));
        Some(table)
    }
}
