//! Lowers the order of stacks. A column is a number as [`Columns`] has it, with its leading one, and
//! some of its pieces are marked by the lowest bits of their codes.

use super::path::Path;
use super::pieces::Candidate;
use super::{Lowering, Words};
use crate::engine::compile::plan::{ONE, Operator, Value, ZERO};
use crate::rules::board::SiteSet;
use crate::rules::*;

/// A selector as the plan has worked it out.
struct Wanted {
    candidates: Vec<Candidate>,
    /// The bits that so many pieces take, and whether they count from the bottom.
    part: Option<(Value, bool)>,
}

impl<'r> Lowering<'r> {
    fn columns(&self) -> &'r Columns {
        &self.rules.layout.columns
    }

    /// The mark of every level.
    fn all_levels(&self) -> u64 {
        (0..self.columns().height).map(|level| 1 << (level * self.columns().width)).sum()
    }

    /// The bits that a column's pieces take.
    fn length(&mut self, column: Value) -> Value {
        let gap = self.code.apply(Operator::LeadingZeros, column, ZERO);
        self.code.subtract(63, gap)
    }

    fn low_bits(&mut self, count: Value) -> Value {
        let limit = self.code.shift_up(1, count);
        self.code.subtract(limit, 1)
    }

    fn wanted(&mut self, selector: &Selector, path: &Path, me: Side) -> Wanted {
        let Columns { width, height, .. } = *self.columns();
        let part = selector.part.as_ref().and_then(Part::count).map(|count| {
            let count = self.word(count, path, me);
            let (few, many) = (self.code.less(count, 0), self.code.less(height as u64, count));
            let count = self.code.select(many, height as u64, count);
            let count = self.code.select(few, 0, count);
            (
                self.code.multiply(count, width as u64),
                matches!(selector.part, Some(Part::Bottom(_))),
            )
        });
        Wanted { candidates: self.selected(selector, path, me), part }
    }

    /// The marks of the wanted pieces in a column, for each candidate.
    fn marks(&mut self, wanted: &Wanted, column: Value) -> Vec<Value> {
        let (length, levels) = (self.length(column), self.all_levels());
        let mut within = self.low_bits(length);
        if let Some((bits, from_bottom)) = wanted.part {
            let outside = match from_bottom {
                true => self.code.shift_down(within, bits),
                false => self.code.shift_up(u64::MAX, bits),
            };
            within = self.code.and_not(within, outside);
        }
        let within = self.code.and(within, levels);
        let marks = |&(owner, kind, meant): &Candidate| {
            let unlike = self.code.xor(column, levels * self.columns().code((owner, kind)));
            let marks = (0..self.columns().width as u64).fold(within, |marks, bit| {
                let unlike = self.code.shift_down(unlike, bit);
                self.code.and_not(marks, unlike)
            });
            self.code.select(meant, marks, 0)
        };
        wanted.candidates.iter().map(marks).collect()
    }

    /// For each site, the marks of the pieces that a selector means.
    fn marks_by_site(&mut self, selector: &Selector, path: &Path, me: Side) -> Vec<Value> {
        let wanted = self.wanted(selector, path, me);
        let columns = self.all_columns(path);
        let on_site = |column: Value| {
            let marks = self.marks(&wanted, column);
            self.merged(&marks)
        };
        columns.into_iter().map(on_site).collect()
    }

    pub fn occupied_by_level(&mut self, selector: &Selector, path: &Path, me: Side) -> Words {
        if matches!(&selector.part, Some(Part::Top(count)) if count.constant() == Some(1)) {
            let candidates = self.selected(selector, path, me);
            return self.topped_by(&candidates, path);
        }
        let marks = self.marks_by_site(selector, path, me);
        marks.into_iter().enumerate().fold(self.nothing(), |all, (site, marks)| {
            let site = self.only_if(marks, &self.constant(&SiteSet::single(site)));
            self.wordwise(Operator::Or, &all, &site)
        })
    }

    pub fn tally_by_level(
        &mut self,
        selector: &Selector,
        sites: &Words,
        path: &Path,
        me: Side,
    ) -> Value {
        let marks = self.marks_by_site(selector, path, me);
        marks.into_iter().enumerate().fold(ZERO, |total, (site, marks)| {
            let (here, count) =
                (self.code.and(sites[site / 64], 1 << (site % 64)), self.code.ones(marks));
            let count = self.code.select(here, count, 0);
            self.code.add(total, count)
        })
    }

    /// Takes a transfer's pieces from their stack, and gives how many there are of each candidate
    /// and the column that they make. One that only changes its kind stays in the column.
    pub fn lift(
        &mut self,
        transfer: &Transfer,
        sites: &Words,
        path: &mut Path,
        me: Side,
    ) -> (Vec<Candidate>, Value) {
        let (wanted, mut column) =
            (self.wanted(&transfer.pieces, path, me), self.column(sites, path));
        let each = self.marks(&wanted, column);
        let mut marks = self.merged(&each);
        if transfer.one {
            marks = self.lowest(&smallvec::smallvec![marks])[0];
        }
        let (mut taken, mut lifted) = (Vec::new(), ONE);
        for (&(owner, kind, _), own) in wanted.candidates.iter().zip(each) {
            let own = self.code.and(own, marks);
            let count = self.code.ones(own);
            self.adjust_stacks((owner, kind), sites, count, false, path);
            taken.push((owner, kind, count));
            if let Some(new) = transfer.becomes {
                let new = (self.rules.owner_of(new, owner.side().unwrap_or(me)), new);
                let change = self.columns().code((owner, kind)) ^ self.columns().code(new);
                let change = self.code.multiply(own, change);
                column = self.code.xor(column, change);
            }
        }
        if transfer.becomes.is_none() {
            (column, lifted) = self.part_column(column, marks);
        }
        self.set_column(sites, column, path);
        (taken, lifted)
    }

    /// The column of the pieces that are not marked, and that of those that are.
    fn part_column(&mut self, column: Value, marks: Value) -> (Value, Value) {
        let Columns { width, height, .. } = *self.columns();
        let cells = self.open_cells(&[column, ONE, marks]);
        self.when(marks, |this| {
            // From the bottom up, so that the marks above stay where they are.
            this.repeat_while(height, |this| {
                let [left, lifted, marks] = [0, 1, 2].map(|index| this.code.read(cells[index]));
                let place = this.length(marks);
                let (above, from_here) = (this.low_bits(place), this.code.shift_down(left, place));
                let (code, below) = (
                    this.code.and(from_here, (1 << width) - 1),
                    this.code.shift_down(from_here, width as u64),
                );
                let (below, kept) = (this.code.shift_up(below, place), this.code.and(left, above));
                let lifted = this.code.shift_up(lifted, width as u64);
                let next = [
                    this.code.or(below, kept),
                    this.code.or(lifted, code),
                    this.code.and(marks, above),
                ];
                this.write_cells(&cells, &next);
                next[2]
            });
        });
        (self.code.read(cells[0]), self.code.read(cells[1]))
    }

    /// The column of so many of each candidate, the first at the bottom.
    pub fn column_of(&mut self, pieces: &[Candidate]) -> Value {
        pieces.iter().fold(ONE, |below, &(owner, kind, count)| {
            self.require_range(count, 0, self.columns().height as i64);
            let length = self.code.multiply(count, self.columns().width as u64);
            let (bits, lead) = (self.low_bits(length), self.code.shift_up(1, length));
            let codes = self.code.and(bits, self.all_levels() * self.columns().code((owner, kind)));
            let run = self.code.or(lead, codes);
            self.piled(below, run)
        })
    }

    /// One column on top of another.
    fn piled(&mut self, below: Value, above: Value) -> Value {
        let Columns { width, height, .. } = *self.columns();
        let (lower, upper) = (self.length(below), self.length(above));
        let length = self.code.add(lower, upper);
        self.require_range(length, 0, (width * height) as i64);
        let (raised, bits) = (self.code.shift_up(below, upper), self.low_bits(upper));
        let codes = self.code.and(above, bits);
        self.code.or(raised, codes)
    }

    /// Adds a column to that of a site. The planes are left to the caller.
    pub fn stack_up(&mut self, arriving: Value, sites: &Words, under: bool, path: &mut Path) {
        let held = self.column(sites, path);
        let column = if under { self.piled(arriving, held) } else { self.piled(held, arriving) };
        self.set_column(sites, column, path);
    }
}
