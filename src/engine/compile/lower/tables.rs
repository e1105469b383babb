//! Works out beforehand what depends only on a few sites and small numbers, and not on the pieces.
//!
//! The work is lowered as a plan of its own, which is run for every value of its inputs. A knight's
//! move that is spelled out in ranks and files, or a sowing, is then a look in a table.

use std::rc::Rc;

use smallvec::smallvec;

use super::path::Path;
use super::reads::{Reads, identity};
use super::{Lowering, Words};
use crate::engine::compile::plan::{GIVE_UP, Operator, Portable, Value, ZERO};
use crate::rules::*;

const MAX_ENTRIES: u64 = 8192;
/// The most steps for filling one table, and as many as are the effort of handling one word.
const MAX_STEPS: usize = 3_000_000;
const STEPS_PER_WORD: usize = 4;
/// The most steps for one entry.
const FUEL: u64 = 20_000;
/// An expression smaller than this is not worth the try.
const SMALLEST: usize = 4;
/// What a look in a table costs for each input and each word of the result, in instructions.
const LOOK_COST: usize = 3;

/// Where the tabulated work finds an input.
#[derive(Clone, Copy)]
pub enum Holder {
    Slot(Slot),
    Field(Field),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Input {
    Fixed(Words),
    /// The same as an earlier one.
    Like(usize),
    Site,
    /// A set of one word with a site or none, which comes after the last.
    MaybeSite,
    /// From zero to this.
    Number(u64),
}

/// What is tabulated, for which side, and from which inputs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heading(usize, Side, Vec<Input>);

/// Each word of the result for every entry, and last whether the rules are at fault there.
pub type Table = Rc<Vec<Vec<u64>>>;

/// What a look in a table gives, with that table.
pub struct Tabulated {
    pub words: Words,
    table: Table,
    /// Each with the number of its values.
    inputs: Vec<(Input, u64)>,
}

impl Tabulated {
    /// The least value of the input at `number` for which one of the first `words` holds the site
    /// of the input at `site`, or one more than its last value. `None` if they are other sorts.
    pub fn least_to_reach(&self, site: usize, number: usize, words: usize) -> Option<u64> {
        let ((Input::Site, _), (Input::Number(_), range)) =
            (&self.inputs[site], &self.inputs[number])
        else {
            return None;
        };
        let value = |entry: usize, at: usize| {
            let later: u64 = self.inputs[at + 1..].iter().map(|it| it.1).product();
            entry as u64 / later % self.inputs[at].1
        };
        let entries = self.table[..words].iter().flat_map(|column| column.iter().enumerate());
        let reaching =
            entries.filter(|&(entry, word)| word.unbounded_shr(value(entry, site) as u32) & 1 == 1);
        Some(reaching.map(|(entry, _)| value(entry, number)).min().unwrap_or(*range))
    }
}

impl Lowering<'_> {
    pub fn tabulated_value(&mut self, expr: &Expr, path: &Path, me: Side) -> Option<Words> {
        let reads =
            (expr.size >= SMALLEST).then(|| self.reader.reads(expr)).filter(|it| !it.pieces)?;
        let given = self.given(&reads, path);
        let value = |this: &mut Self, path: &Path| this.evaluate(expr, path, me);
        Some(self.tabulated((identity(expr), me), &given, &value)?.words)
    }

    /// The sites that pass a condition, when `slot` stands for each in turn.
    pub fn tabulated_sites(
        &mut self,
        (slot, condition): (Slot, &Expr),
        path: &Path,
        me: Side,
    ) -> Option<Words> {
        let reads = Some(self.reader.reads(condition)).filter(|it| !it.pieces)?;
        // A value of no words tells this table from that of the condition itself.
        let given = self.with_slot(slot, Words::new(), |this| this.given(&reads, path));
        let passing = |this: &mut Self, path: &Path| {
            let passing = this.open_cells(&this.nothing());
            this.for_each_member(&this.everywhere(), &mut |this, site| {
                let holds =
                    this.with_slot(slot, site.clone(), |this| this.word(condition, path, me));
                let site = this.only_if(holds, &site);
                this.add_to_cells(&passing, &site);
            });
            this.read_cells(&passing)
        };
        Some(self.tabulated((identity(condition), me), &given, &passing)?.words)
    }

    /// The locals and the variables that are read, with their values.
    pub fn given(&self, reads: &Reads, path: &Path) -> Vec<(Holder, Words)> {
        let locals = reads.slots.iter().map(|&slot| (Holder::Slot(slot), self.slots[slot].clone()));
        let mut fields =
            Vec::from_iter(reads.variables.iter().flat_map(|&it| self.rules.layout.variables[it]));
        fields.dedup();
        let variables = fields.into_iter().filter(|field| field.bits > 0).map(|field| {
            (Holder::Field(field), field.parts().map(|part| self.get(path, part)).collect())
        });
        locals.chain(variables).collect()
    }

    /// `lower` must read nothing but what is `given`, and has an empty board.
    pub fn tabulated(
        &mut self,
        (identity, me): (usize, Side),
        given: &[(Holder, Words)],
        lower: &dyn Fn(&mut Self, &Path) -> Words,
    ) -> Option<Tabulated> {
        self.tables.as_ref()?;
        let (mut inputs, mut indices) = (Vec::new(), Vec::new());
        for (_, value) in given {
            let first =
                given.iter().position(|(_, other)| other == value).filter(|&it| it < inputs.len());
            let (input, index) =
                first.map_or_else(|| self.input(value), |it| Some((Input::Like(it), ZERO)))?;
            inputs.push(input);
            indices.push(index);
        }
        let heading = Heading(identity, me, inputs.clone());
        let table = match self.tables.as_ref()?.get(&heading) {
            Some(table) => table.clone()?,
            None => {
                let table = self.fill_table(given, &inputs, lower);
                self.tables.as_mut()?.entry(heading).or_insert(table).clone()?
            }
        };
        let inputs = Vec::from_iter(inputs.iter().map(|input| (input.clone(), self.range(input))));
        let entry = inputs.iter().zip(indices).fold(ZERO, |entry, (&(_, range), index)| {
            let row = self.code.multiply(entry, range);
            self.code.add(row, index)
        });
        self.handle(table.iter().map(Vec::len).sum());
        let (failures, columns) = table.split_last()?;
        let fails = self.code.look_up(failures, entry);
        self.code.give_up_if(fails);
        Some(Tabulated { words: self.look_up_columns(columns, entry), table, inputs })
    }

    /// What sort of input a value is, and its index among those of its sort.
    fn input(&mut self, value: &Words) -> Option<(Input, Value)> {
        if value.iter().all(|word| word.known().is_some()) {
            Some((Input::Fixed(value.clone()), ZERO))
        } else if let Some(&index) = self.singles.get(value) {
            (value.len() == self.width).then_some((Input::Site, index))
        } else if self.width == 1
            && self.is_sparse(value)
            && self.code.bits(value[0]) >> self.single_range().min(63) == 0
        {
            let ended = self.code.or(value[0], 1 << self.single_range().min(63));
            let index = self.code.apply(Operator::TrailingZeros, ended, ZERO);
            Some((Input::MaybeSite, index))
        } else {
            let bound = self.code.bound(value[0]);
            (value.len() == 1 && bound < MAX_ENTRIES).then_some((Input::Number(bound), value[0]))
        }
    }

    fn range(&self, input: &Input) -> u64 {
        match input {
            Input::Fixed(_) | Input::Like(_) => 1,
            Input::Site => self.single_range(),
            Input::MaybeSite => self.single_range().min(63) + 1,
            Input::Number(most) => most + 1,
        }
    }

    /// `None` if it would be too large, take too long to fill, or save nothing.
    fn fill_table(
        &mut self,
        given: &[(Holder, Words)],
        inputs: &[Input],
        lower: &dyn Fn(&mut Self, &Path) -> Words,
    ) -> Option<Table> {
        let ranges: Vec<u64> = inputs.iter().map(|input| self.range(input)).collect();
        let entries = ranges.iter().try_fold(1, |all: u64, &range| all.checked_mul(range));
        let entries = entries.filter(|&entries| entries <= MAX_ENTRIES)?;
        let mut apart = Lowering {
            depth: self.depth,
            effort: self.effort,
            free: 0,
            ..Lowering::new(self.engine, inputs.len())
        };
        apart.code.write(apart.fuel, FUEL);
        let (mut empty, mut values) =
            (apart.path_of(vec![ZERO; self.rules.layout.words], &[]), Vec::new());
        for (place, ((holder, _), input)) in given.iter().zip(inputs).enumerate() {
            let index = apart.code.load_like(place, ZERO, (ranges[place] - 1).into());
            let value = match input {
                Input::Fixed(value) => value.clone(),
                Input::Like(earlier) => Words::clone(&values[*earlier]),
                Input::Site => apart.single(index),
                Input::MaybeSite => {
                    let bit = apart.code.shift_up(1, index);
                    let site = apart.code.and(bit, (1 << (ranges[place] - 1)) - 1);
                    apart.sparse_if(true, smallvec![site])
                }
                Input::Number(_) => smallvec![index],
            };
            match *holder {
                Holder::Slot(slot) => apart.slots[slot].clone_from(&value),
                Holder::Field(field) => apart.set_set(&mut empty, field, &value),
            }
            values.push(value);
        }
        let words = lower(&mut apart, &empty);
        let (results, has_gap) = (apart.code.allocate(words.len()), apart.code.has_gap());
        words.iter().zip(results..).for_each(|(&word, place)| apart.code.store(place, ZERO, word));
        apart.code.give_back(0);
        self.effort = apart.effort;

        let plan = apart.code.finish(String::new());
        let portable = Portable::new(&plan);
        let (mut registers, mut memory) = (portable.registers(), vec![0; plan.memory_needed()]);
        let (mut table, mut steps) = (vec![Vec::new(); words.len() + 1], 0);
        for entry in 0..entries {
            ranges.iter().enumerate().rev().fold(entry, |rest, (place, range)| {
                memory[place] = rest % range;
                rest / range
            });
            let mut taken = 0;
            let failed = portable.run(&plan, &mut registers, &mut memory, &mut taken) == GIVE_UP;
            let row = (0..words.len()).map(|word| if failed { 0 } else { memory[results + word] });
            table.iter_mut().zip(row.chain([failed.into()])).for_each(|(it, word)| it.push(word));
            steps += taken;
            // It may have run out of fuel, and the rules are then not at fault.
            if steps > MAX_STEPS || failed && taken as u64 > FUEL / 16 {
                self.handle(steps / STEPS_PER_WORD);
                return None;
            }
        }
        self.handle(steps / STEPS_PER_WORD);
        // The plan also loads each input, stores each word and returns.
        let looking = (LOOK_COST + 1) * (inputs.len() + words.len()) + 1;
        let is_worth_it = entries == 1 || steps > entries as usize * looking;
        let has_failed = has_gap && table[words.len()].contains(&1);
        (is_worth_it && !has_failed).then(|| table.into())
    }

    /// The members that a set of one word or more can have: sites, or else rows, kinds or directions.
    fn single_range(&self) -> u64 {
        let rules = self.rules;
        let directions = 64 - rules.board.directions.leading_zeros() as usize;
        rules.board.len().max(rules.rows.len()).max(rules.kinds.len()).max(directions) as u64
    }
}
