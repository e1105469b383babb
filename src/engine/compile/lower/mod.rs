//! Lowers checked rules to plans, each made for one player at one stop.
//!
//! The rules are run symbolically: options, players and directions are known and fold away, sets
//! become operations on whole words, and picks become loops. A plan gives up at any fault that it
//! meets, and at any construct that is not lowered, so it never has to word an error. It does less
//! work than the plain interpreter, and so may answer where that would meet a fault or a limit.
//! docs/performance.md lists the rewrites, and the file of each.

mod accounts;
mod candidates;
mod columns;
mod counting;
mod dice;
mod distinct;
mod drawing;
mod drawn;
mod expressions;
mod finishing;
mod flow;
mod folds;
mod geometry;
mod lifting;
mod lists;
mod loops;
mod narrowing;
mod path;
mod patterns;
mod pieces;
mod questions;
mod rays;
mod reads;
mod relations;
mod repeats;
mod rows;
mod runs;
mod sampling;
mod sets;
mod sowing;
mod stacks;
mod stages;
mod statements;
mod tables;
mod tallies;
mod trace;
mod tracing;
mod vacating;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub use accounts::Account;
pub use drawn::Drawn;
pub use questions::{Memory, Question, lower};
pub use reads::Reader;

use super::plan::{Builder, Cell, Mark, Value};
use crate::engine::Engine;
use crate::ids::{IdVec, id_vec};
use crate::rules::{Field, Rules, Side, Slot};

/// A value of the rules: one word, or all the words of a set of sites or rows.
type Words = SmallVec<[Value; 2]>;

struct Lowering<'r> {
    engine: &'r Engine,
    rules: &'r Rules,
    code: Builder,
    memory: Memory,
    /// The words in a set.
    width: usize,
    /// The fields of the state, cut so that each lies within one word. A path has a value for each.
    fields: Vec<Field>,
    /// For each owner and kind of piece, its sites in the state that is asked about.
    start_planes: Vec<Words>,
    slots: IdVec<Slot, Words>,
    /// A pick that is about to be made, and the only sites that are wanted of it.
    limit: Option<(Slot, Words)>,
    /// A player, and the values of a state in which they are taken not to be `blocked`.
    unblocked: Option<(Side, Vec<Value>)>,
    /// Whether [`Lowering::stage`] may be used, and whether it has been.
    may_stage: bool,
    has_staged: bool,
    reader: Reader,
    evaluated: FxHashMap<expressions::Occasion, (Words, Mark)>,
    /// With `None` for what is not worth a table. Absent while one is being filled.
    tables: Option<FxHashMap<tables::Heading, Option<tables::Table>>>,
    /// The sets that are known to have exactly one member, with its index.
    singles: FxHashMap<Words, Value>,
    /// The sets that are known to have one member at most.
    sparse: FxHashSet<Words>,
    /// The planes that tabulated sowings have made.
    sown: FxHashMap<Value, vacating::Sown>,
    /// What is left of [`flow::FUEL`] as the plan runs.
    fuel: Cell,
    /// What is left of [`flow::FREE_STEPS`] as lowering goes on.
    free: usize,
    /// The worst cases of the small loops so far, in instructions.
    small_loops: usize,
    /// The most times that the code now being written can run, given the loops around it.
    repeats: usize,
    /// The levels of recursion, and all the steps, that lowering has taken.
    depth: usize,
    effort: usize,
}

impl<'r> Lowering<'r> {
    /// `memory` is the number of words of working memory that are laid out already.
    fn new(engine: &'r Engine, memory: usize) -> Lowering<'r> {
        let (rules, mut code) = (&engine.rules, Builder::new(memory));
        Lowering {
            engine,
            rules,
            fuel: code.cell(flow::FUEL),
            code,
            memory: Memory::new(rules),
            width: rules.set_words(),
            fields: path::all_fields(rules),
            start_planes: Vec::new(),
            slots: id_vec![Words::new(); rules.slot_count],
            limit: None,
            unblocked: None,
            may_stage: true,
            has_staged: false,
            reader: Reader::default(),
            evaluated: FxHashMap::default(),
            tables: None,
            singles: FxHashMap::default(),
            sparse: FxHashSet::default(),
            sown: FxHashMap::default(),
            free: flow::FREE_STEPS,
            small_loops: 0,
            repeats: 1,
            depth: 0,
            effort: 0,
        }
    }
}
