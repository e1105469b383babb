//! A path is one way through the rules, followed symbolically: a state whose fields are values of
//! the plan, and what is known of how it was reached.

use std::rc::Rc;

use super::runs::Run;
use super::trace::Trace;
use super::{Lowering, Words};
use crate::engine::compile::plan::{Label, Value, ZERO};
use crate::rules::{Field, Lifetime, Rules, Side, Stop, VariableId};

#[derive(Clone, Debug)]
pub struct Path {
    /// In the order of [`Lowering::fields`].
    pub values: Vec<Value>,
    /// The words that the state was read from, and the fields' values at that time. Packing
    /// rewrites only the fields that have changed.
    unpacked: Rc<(Vec<Value>, Vec<Value>)>,
    /// Whether a move or a capture has been played, and not just effects. `None` if that is known
    /// only as the plan runs.
    pub written: Option<bool>,
    pub stopped: bool,
    pub trace: Trace,
}

impl Path {
    /// A copy that needs no words of the state but those that another path does.
    pub fn packed_like(&self, other: &Path) -> Path {
        Path { unpacked: other.unpacked.clone(), ..self.clone() }
    }

    /// A copy that can be played on, as looking ahead does.
    pub fn resumed(&self) -> Path {
        Path { stopped: false, ..self.clone() }
    }
}

pub fn all_fields(rules: &Rules) -> Vec<Field> {
    let (layout, runs) = (&rules.layout, Run::all(&rules.layout.columns));
    let counts = layout.reserves.iter().flatten().chain(&layout.variables).flatten();
    let whole = layout
        .planes
        .iter()
        .flatten()
        .flatten()
        .chain(runs.iter().map(|run| &run.field))
        .chain(counts)
        .chain([&layout.turn, &layout.stop]);
    let mut fields: Vec<Field> = whole.flat_map(|field| field.parts()).collect();
    fields.sort_by_key(|field| (field.word, field.shift));
    fields.dedup();
    fields
}

impl Lowering<'_> {
    /// Reads a state from memory. The fields in `known` are taken to have those values.
    pub fn unpack(&mut self, offset: usize, index: Value, known: &[(Field, Value)]) -> Path {
        let words: Vec<Value> =
            (0..self.rules.layout.words).map(|word| self.code.load(offset + word, index)).collect();
        self.path_of(words, known)
    }

    pub fn path_of(&mut self, words: Vec<Value>, known: &[(Field, Value)]) -> Path {
        let fields = self.fields.clone();
        let value = |field: Field| {
            let known = known.iter().find(|(other, _)| *other == field);
            known.map_or_else(|| self.extract(&words, field), |(_, value)| *value)
        };
        let values: Vec<Value> = fields.into_iter().map(value).collect();
        Path {
            unpacked: Rc::new((words, values.clone())),
            values,
            written: Some(false),
            stopped: false,
            trace: Trace::default(),
        }
    }

    pub fn extract(&mut self, words: &[Value], field: Field) -> Value {
        let shifted = self.code.shift_down(words[field.word], field.shift as u64);
        self.code.and(shifted, field.max())
    }

    /// The word that a field was read from, if the field has not changed since.
    pub fn word_with(&self, path: &Path, field: Field) -> Option<Value> {
        let ((words, original), index) = (&*path.unpacked, self.index_of(field)?);
        (path.values[index] == original[index] && original[index].known().is_none())
            .then(|| words[field.word])
    }

    pub fn pack(&mut self, path: &Path) -> Vec<Value> {
        let (words, original) = &*path.unpacked;
        let mut parts: Vec<Vec<(Value, u64)>> = vec![Vec::new(); words.len()];
        let mut kept = vec![0; words.len()];
        for ((field, &value), &was) in self.fields.iter().zip(&path.values).zip(original) {
            if value == was && value.known().is_none() {
                kept[field.word] |= field.max() << field.shift;
            } else {
                parts[field.word].push((value, field.shift as u64));
            }
        }
        let pack_word = |(word, mut parts): (usize, Vec<(Value, u64)>)| {
            // Older values first, so that what does not change in a loop is combined outside it.
            parts.sort();
            parts.into_iter().fold(
                self.code.and(words[word], kept[word]),
                |packed, (value, shift)| {
                    let placed = self.code.shift_up(value, shift);
                    self.code.or(packed, placed)
                },
            )
        };
        parts.into_iter().enumerate().map(pack_word).collect()
    }

    /// Goes on at `end` from every exit, with the fields of whichever was taken. `None` if there
    /// were no exits. A word in which they differ is packed on each way, which costs nothing on a
    /// way that has left it alone.
    pub fn join_paths(
        &mut self,
        exits: &[(Label, Vec<Value>)],
        end: Label,
        path: &mut Path,
    ) -> Option<()> {
        let (first, fields) = (&exits.first()?.1, self.fields.len());
        let differs =
            |index: &usize| exits.iter().any(|(_, values)| values[*index] != first[*index]);
        let mut differing =
            Vec::from_iter((0..fields).filter(differs).map(|it| self.fields[it].word));
        differing.dedup();
        let mut packed = Vec::new();
        for (label, values) in exits {
            self.code.place(*label);
            path.values.clone_from(values);
            let words = self.pack(path);
            let words = differing.iter().map(|&word| words[word]);
            self.code.leave(values.iter().copied().chain(words).collect(), &mut packed);
        }
        path.values = self.code.join(&packed, end)?;
        let (words, original) = Rc::make_mut(&mut path.unpacked);
        differing
            .iter()
            .zip(path.values.split_off(fields))
            .for_each(|(&word, value)| words[word] = value);
        for (index, _) in
            self.fields.iter().enumerate().filter(|(_, it)| differing.contains(&it.word))
        {
            original[index] = path.values[index];
        }
        Some(())
    }

    fn index_of(&self, field: Field) -> Option<usize> {
        self.fields
            .binary_search_by_key(&(field.word, field.shift), |field| (field.word, field.shift))
            .ok()
            .filter(|_| field.bits > 0)
    }

    pub fn get(&self, path: &Path, field: Field) -> Value {
        self.index_of(field).map_or(ZERO, |index| path.values[index])
    }

    /// The value must fit the field.
    pub fn set(&self, path: &mut Path, field: Field, value: impl Into<Value>) {
        if let Some(index) = self.index_of(field) {
            path.values[index] = value.into();
        }
    }

    pub fn get_set(&self, path: &Path, field: Field) -> Words {
        (0..self.width).map(|word| self.get(path, field.part(word))).collect()
    }

    pub fn set_set(&self, path: &mut Path, field: Field, set: &Words) {
        set.iter().enumerate().for_each(|(word, &value)| self.set(path, field.part(word), value));
    }

    pub fn scalar(&mut self, path: &Path, variable: VariableId, side: Side) -> Value {
        self.code.add(
            self.get(path, self.rules.layout.variables[variable][side]),
            self.rules.variables[variable].low as u64,
        )
    }

    /// Each field that lasts for one turn, with the value that it starts with.
    pub fn turn_fields(&self) -> Vec<(Field, Value)> {
        let variables = self.rules.variables.iter().zip(&self.rules.layout.variables);
        let fields = variables
            .filter(|(variable, _)| variable.lifetime == Lifetime::Turn)
            .flat_map(|(_, fields)| fields);
        fields
            .flat_map(|field| field.parts())
            .map(|part| (part, part.get(&self.engine.blank).into()))
            .collect()
    }

    /// The same position as a turn of `side` begins.
    pub fn fresh(&self, path: &Path, side: Value) -> Path {
        let mut fresh = path.resumed();
        let own = [
            (self.rules.layout.turn, side),
            (self.rules.layout.stop, (Stop::TURN.0 as u64).into()),
        ];
        self.turn_fields()
            .into_iter()
            .chain(own)
            .for_each(|(field, value)| self.set(&mut fresh, field, value));
        fresh
    }
}

/// Lowers what happens next, given the path so far.
pub type Then<'t, L> = &'t mut dyn FnMut(&mut L, Path);
