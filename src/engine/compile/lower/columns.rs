//! Finds and replaces the column of a site, a [run](Run) at a time.

use super::path::Path;
use super::pieces::Candidate;
use super::runs::Run;
use super::{Lowering, Words};
use crate::engine::compile::plan::{Value, ZERO};
use crate::rules::Field;

impl Lowering<'_> {
    /// The column on a site, or an empty one if the set is empty. It gives up for several.
    pub fn column(&mut self, sites: &Words, path: &Path) -> Value {
        if !self.is_sparse(sites) {
            let size = self.size(sites);
            self.require_range(size, 0, 1);
        }
        let stored = self.stored_column(sites, path);
        self.code.add(stored, 1)
    }

    /// There must be one site at most.
    pub fn set_column(&mut self, site: &Words, column: Value, path: &mut Path) {
        let (old, new) = (self.stored_column(site, path), self.code.subtract(column, 1));
        let (change, place) = (self.code.xor(old, new), self.place_in_run(site));
        let change = self.code.shift_up(change, place);
        for run in Run::all(&self.rules.layout.columns) {
            let (here, held) = (self.meets(run, site), self.get(path, run.field));
            let changed = self.code.xor(held, change);
            let changed = self.code.and(changed, run.field.max());
            let value = self.code.select(here, changed, held);
            self.set(path, run.field, value);
        }
    }

    /// The sites whose top piece is one of the candidates.
    pub fn topped_by(&mut self, candidates: &[Candidate], path: &Path) -> Words {
        let (columns, mut topped) = (&self.rules.layout.columns, self.nothing());
        for &(owner, kind, meant) in candidates {
            let mut alike = self.nothing();
            for run in Run::all(columns) {
                let whole = self.code.add(self.get(path, run.field), run.lows());
                let unlike = self.code.xor(whole, run.lows() * columns.code((owner, kind)));
                let marks = (0..columns.width as u64).fold(run.lows().into(), |marks, bit| {
                    let unlike = self.code.shift_down(unlike, bit);
                    self.code.and_not(marks, unlike)
                });
                let top = 64 - run.sites;
                let gatherer = (0..run.sites).map(|it| 1 << (top + it - it * run.pitch()));
                let gathered = self.code.multiply(marks, gatherer.sum::<u64>());
                let gathered = self.code.shift_down(gathered, top as u64);
                let placed = self.code.shift_up(gathered, run.first as u64 % 64);
                alike[run.first / 64] = self.code.or(alike[run.first / 64], placed);
            }
            // The leading one of an empty column can look like a piece.
            let present = self.sites_of(owner, kind, path);
            let sites = self.intersection(&alike, &present);
            let sites = self.only_if(meant, &sites);
            topped = self.union([&topped, &sites]);
        }
        topped
    }

    /// Every site's column.
    pub fn all_columns(&mut self, path: &Path) -> Vec<Value> {
        let runs = Run::all(&self.rules.layout.columns).into_iter();
        let places = runs.flat_map(|run| (0..run.sites).map(move |column| (run, column)));
        let column = |(run, column): (Run, usize)| {
            let field = Field { word: 0, shift: column * run.pitch(), bits: run.pitch() };
            let stored = self.extract(&[self.get(path, run.field)], field);
            self.code.add(stored, 1)
        };
        places.map(column).collect()
    }

    fn stored_column(&mut self, site: &Words, path: &Path) -> Value {
        let columns = &self.rules.layout.columns;
        let word = Run::all(columns).into_iter().fold(ZERO, |found, run| {
            let here = self.meets(run, site);
            self.code.select(here, self.get(path, run.field), found)
        });
        let place = self.place_in_run(site);
        let moved = self.code.shift_down(word, place);
        self.code.and(moved, columns.fields.first().map_or(0, |field| field.max()))
    }

    fn meets(&mut self, run: Run, sites: &Words) -> Value {
        self.code.and(sites[run.first / 64], ((1u64 << run.sites) - 1) << (run.first % 64))
    }

    fn place_in_run(&mut self, site: &Words) -> Value {
        let runs = Run::all(&self.rules.layout.columns).into_iter();
        let places = runs.flat_map(|run| (0..run.sites).map(move |it| (it * run.pitch()) as u64));
        let mut places = Vec::from_iter(places);
        // An empty set has the index after the last bit.
        places.resize(64 * self.width + 1, 0);
        let index = self.lowest_index(site);
        self.code.look_up(&places, index)
    }
}
