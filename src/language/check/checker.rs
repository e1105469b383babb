//! The state of one run of the checker, and the order of its work.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changes;
use super::inherit::{Item, Merged, Namespace};
use super::limits::{
    LEVELS, MAX_KINDS, MAX_NESTING, MAX_OPTIONS, MAX_RESERVES, MAX_TRACKS, MAX_VARIABLES,
};
use super::value::Value;
use crate::ids::{IdVec, id_vec};
use crate::language::syntax::ast::{Definition, Name};
use crate::rules::board::{Board, Course, Scale, SiteSet};
use crate::rules::*;
use crate::speech::{Shelf, Speech};
use crate::text::{Diagnostic, Sources, Span};

/// What a name means, once its definition is checked.
#[derive(Clone, Debug)]
pub enum Entity {
    Value(Value),
    Function {
        parameters: Arc<[(String, Slot, Type)]>,
        body: Value,
    },
    Kind(KindId),
    Variable(VariableId),
    Scale(usize),
    /// A clause is a pattern of one part.
    Pattern(Pattern),
    /// An ending, a reading or a section, which nothing refers to.
    Other,
    /// Its mistake was reported.
    Broken,
}

#[derive(Clone, Debug)]
enum Progress {
    Waiting,
    Checking,
    Done(Entity),
}

/// What the statements so far have named and picked.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub locals: Vec<(String, Value)>,
    /// The sites picked, in order. The last is where geometry starts.
    pub picked: Vec<Expr>,
    /// The definition being checked, after which its counters are named.
    pub owner: String,
}

/// What a declaration with a mistake was to define. Its uses are no further mistakes.
#[derive(Default)]
pub struct Refused<'a> {
    /// Of players and of sites.
    pub names: FxHashSet<&'a str>,
    pub board: bool,
}

pub struct Checker<'a> {
    pub merged: &'a Merged<'a>,
    pub sources: &'a Sources,
    /// Those of the command line, which outrank the files'.
    pub settings: &'a [(String, String)],
    pub shelf: &'a Shelf,
    pub changes: Changes<'a>,
    index: FxHashMap<(Namespace, &'a str), usize>,
    progress: Vec<Progress>,
    /// The items being checked, each of which needs the next.
    pub in_progress: Vec<usize>,
    /// Whether anything refers to each item.
    pub used: Vec<bool>,
    nesting: usize,
    /// What there has been too much of.
    pub exceeded: Vec<&'static str>,
    pub scope: Scope,
    pub diagnostics: Vec<Diagnostic>,
    /// Filled in as definitions are checked.
    pub rules: Rules,
    /// False while the board is a placeholder, against which site names cannot be checked.
    pub has_board: bool,
    pub has_setup: bool,
    pub refused: Refused<'a>,
    /// The variables behind `last.from`, `last.over` and `last.to`.
    pub last: [VariableId; 3],
    /// The counters that each clause resets, by the index of its item.
    pub resets: Vec<(usize, VariableId)>,
    /// The clause that each item became.
    pub clause_of: FxHashMap<usize, ClauseId>,
    /// `pass` and `again`, once they are used.
    pub built_in_clauses: FxHashMap<&'static str, ClauseId>,
    /// The numbered rows of each length.
    pub rows_of_length: FxHashMap<usize, Expr>,
    /// The sites of each row of each length.
    pub row_sets: FxHashMap<usize, Arc<[SiteSet]>>,
    /// How many tables of the board expressions have made.
    pub tables: usize,
    /// How many stops have each name.
    pub stops_named: FxHashMap<String, usize>,
    /// The last number that was put after each name, to tell counters apart.
    pub counters_named: FxHashMap<String, usize>,
    /// How many wordings of phrases have each id.
    pub phrases_named: FxHashMap<String, usize>,
    /// The turn, once it has been checked.
    pub turn: Option<Pattern>,
}

impl<'a> Checker<'a> {
    pub fn new(
        merged: &'a Merged<'a>,
        sources: &'a Sources,
        settings: &'a [(String, String)],
        shelf: &'a Shelf,
    ) -> Checker<'a> {
        let rules = Rules {
            leaflet: Leaflet { speech: Speech::of(shelf), ..merged.leaflet.clone() },
            players: PerSide(["white".into(), "black".into()]),
            first: Side::BOTTOM,
            board: Board::track(2, Course::OPPOSITE),
            scales: Vec::new(),
            rows: Vec::new(),
            kinds: IdVec::new(),
            reserves: IdVec::new(),
            stacking: false,
            in_order: false,
            variables: IdVec::new(),
            bookkeeping: Bookkeeping::default(),
            setup: Vec::new(),
            clauses: IdVec::new(),
            endings: IdVec::new(),
            bans: Vec::new(),
            stops: id_vec![Stop {
                name: "turn".into(),
                kind: StopKind::Decision,
                rest: Pattern::nothing(merged.heading),
                in_opening: false,
                may_be_silent: false,
                follows_first_roll: false,
            }],
            opening: Stop::TURN,
            target: None,
            evaluation: None,
            facts: Vec::new(),
            slot_count: 0,
            layout: Layout::default(),
        };
        Checker {
            merged,
            sources,
            settings,
            shelf,
            changes: Changes::new(merged, sources),
            index: merged
                .items
                .iter()
                .enumerate()
                .map(|(index, item)| ((item.namespace(), item.name.value.as_str()), index))
                .collect(),
            progress: vec![Progress::Waiting; merged.items.len()],
            in_progress: Vec::new(),
            used: vec![false; merged.items.len()],
            nesting: 0,
            exceeded: Vec::new(),
            scope: Scope::default(),
            diagnostics: Vec::new(),
            rules,
            has_board: false,
            has_setup: false,
            refused: Refused::default(),
            last: [VariableId(0); 3],
            resets: Vec::new(),
            clause_of: FxHashMap::default(),
            rows_of_length: FxHashMap::default(),
            built_in_clauses: FxHashMap::default(),
            row_sets: FxHashMap::default(),
            tables: 0,
            stops_named: [("turn".to_owned(), 1)].into_iter().collect(),
            counters_named: FxHashMap::default(),
            phrases_named: FxHashMap::default(),
            turn: None,
        }
    }

    pub fn finish(mut self, diagnostics: &mut Vec<Diagnostic>) -> Option<Rules> {
        if !self.has_room_for_items() {
            diagnostics.append(&mut self.diagnostics);
            return None;
        }
        self.declare_last();
        self.check_players();
        let stacking = self.section("stacking").map(|item| item.definition);
        self.rules.stacking = stacking.is_some();
        self.rules.in_order = matches!(stacking, Some(Definition::Stacking { in_order: true, .. }));
        self.check_settings();
        // Options and kinds are numbered in the order of the file, whoever needs them first.
        self.check_all(|kind| kind == EntryKind::Option);
        self.check_board();
        self.check_all(|kind| matches!(kind, EntryKind::Piece | EntryKind::Reserve));
        self.check_all(|kind| !matches!(kind, EntryKind::Ending(_)));
        self.check_all(|_| true);
        self.check_setup();
        self.place_stops();
        self.attach_resets();
        self.write_headings();
        self.write_entries();
        self.write_nouns();
        self.check_winners();
        self.check_counts();
        self.warn_of_separate_parts();
        let sound = !self.diagnostics.iter().chain(&*diagnostics).any(Diagnostic::is_error);
        // After a mistake, what seems unused may be what the mistake was meant to use.
        if sound {
            self.warn_of_unused();
            self.warn_of_unrolled();
            self.warn_of_unsaid_kinds();
            self.warn_of_shared_symbols();
        }
        diagnostics.append(&mut self.diagnostics);
        self.retract_bad_guesses(diagnostics);
        sound.then(|| {
            self.rules.layout = Layout::new(&self.rules, self.stack_digits(), self.stack_height());
            self.rules
        })
    }

    fn check_all(&mut self, wanted: impl Fn(EntryKind) -> bool) {
        for (index, item) in
            self.merged.items.iter().enumerate().filter(|(_, item)| wanted(item.kind))
        {
            self.checked(index, item.name.span);
        }
    }

    /// Reports the first item past the limit of its kind.
    fn has_room_for_items(&mut self) -> bool {
        let limits = [
            ("kinds of piece", EntryKind::Piece, MAX_KINDS),
            ("reserves", EntryKind::Reserve, MAX_RESERVES),
            ("options", EntryKind::Option, MAX_OPTIONS),
            ("tracks", EntryKind::Track, MAX_TRACKS),
        ];
        for (what, kind, limit) in limits {
            if let Some(item) = self.merged.items.iter().filter(|item| item.kind == kind).nth(limit)
            {
                self.report_excess(what, limit, item.name.span);
            }
        }
        self.exceeded.is_empty()
    }

    fn check_counts(&mut self) {
        if let Some(variable) = self.rules.variables.get(VariableId(MAX_VARIABLES)) {
            self.report_excess("variables", MAX_VARIABLES, variable.span);
        }
        if self.rules.kinds.is_empty() {
            self.report_missing("piece", "piece stone");
        }
        if self.rules.endings.is_empty() {
            self.report_missing("way to end", "draw full \"The board is full\" when no empty");
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(&(Namespace::Definitions, name)).copied()
    }

    pub fn find_section(&self, keyword: &str) -> Option<usize> {
        self.index.get(&(Namespace::Sections, keyword)).copied()
    }

    pub fn section(&self, keyword: &str) -> Option<&'a Item<'a>> {
        self.find_section(keyword).map(|index| &self.merged.items[index])
    }

    pub fn names_of(&self, wanted: impl Fn(EntryKind) -> bool) -> Vec<String> {
        self.merged
            .items
            .iter()
            .filter(|item| wanted(item.kind))
            .map(|item| item.name.value.clone())
            .collect()
    }

    /// What an item means where it is used. `used_at` is blamed for a cycle.
    pub fn entity(&mut self, index: usize, used_at: Span) -> Entity {
        self.used[index] = true;
        self.checked(index, used_at)
    }

    /// Checks an item if that has not been done.
    pub fn checked(&mut self, index: usize, used_at: Span) -> Entity {
        let item = &self.merged.items[index];
        match &self.progress[index] {
            Progress::Done(entity) => return entity.clone(),
            Progress::Checking => {
                self.report_cycle(index, used_at);
                return Entity::Broken;
            }
            Progress::Waiting => self.progress[index] = Progress::Checking,
        }
        let outer = std::mem::replace(
            &mut self.scope,
            Scope { owner: item.name.value.clone(), ..Scope::default() },
        );
        self.in_progress.push(index);
        let entity =
            self.nested(used_at, |checker| checker.define(index)).unwrap_or(Entity::Broken);
        self.in_progress.pop();
        self.scope = outer;
        self.progress[index] = Progress::Done(entity.clone());
        entity
    }

    /// The item that a name must refer to, if it is of a wanted kind.
    pub fn find_as(
        &mut self,
        name: &Name,
        expected: &'static str,
        wanted: impl Fn(EntryKind) -> bool,
    ) -> Option<usize> {
        let Some(index) = self.find(&name.value) else {
            let what = expected.split_once(' ').map_or(expected, |(_article, noun)| noun);
            self.report_unknown(what, name, |checker| checker.names_of(wanted));
            return None;
        };
        let kind = self.merged.items[index].kind;
        if !wanted(kind) {
            self.report_wrong_kind(name, index, expected);
        }
        wanted(kind).then_some(index)
    }

    pub fn entity_as(
        &mut self,
        name: &Name,
        expected: &'static str,
        wanted: impl Fn(EntryKind) -> bool,
    ) -> Entity {
        self.find_as(name, expected, wanted)
            .map_or(Entity::Broken, |index| self.entity(index, name.span))
    }

    /// Goes down one level of a recursive check, unless the levels have run out.
    pub fn descend(&mut self, span: Span) -> bool {
        let has_room = self.nesting < MAX_NESTING;
        if !has_room {
            self.report_excess(LEVELS, MAX_NESTING, span);
        }
        self.nesting += usize::from(has_room);
        has_room
    }

    pub fn ascend(&mut self) {
        self.nesting -= 1;
    }

    /// Runs a check one level down.
    pub fn nested<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let result = self.descend(span).then(|| check(self))?;
        self.ascend();
        Some(result)
    }

    pub fn new_slot(&mut self) -> Slot {
        self.rules.slot_count += 1;
        Slot(self.rules.slot_count - 1)
    }

    /// Gives a name a new slot until the scope is cut back.
    pub fn bind(&mut self, name: &str, ty: Type, span: Span) -> (Slot, Expr) {
        let slot = self.new_slot();
        let local = Expr::new(Op::Local(slot), ty, span);
        self.scope.locals.push((name.to_owned(), Value::Plain(local.clone())));
        (slot, local)
    }

    pub fn add_scale(&mut self, scale: Scale) -> usize {
        self.rules.scales.push(scale);
        self.rules.scales.len() - 1
    }
}
