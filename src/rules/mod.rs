//! The checked form of a game: typed, free of names, and all that the engine sees.

pub mod board;
mod clause;
mod counts;
pub mod dice;
mod example;
mod expr;
mod fold;
mod history;
mod layout;
mod leaflet;
pub mod normal_form;
mod nouns;
mod pattern;
mod reach;
mod side;
mod stacks;

pub use clause::{Act, Clause, ClauseKind, Pick, Role, Statement, Transfer, Written};
pub use example::{Assignment, Example, ExampleLine};
pub use expr::{
    Binary, Expr, Fold, Members, Op, Part, Place, Reach, Repeated, Selector, Type, Unary,
};
pub use history::{KeptHistory, history_rules};
pub use layout::{Columns, Field, Layout, Piece, State};
pub use leaflet::{
    Entry, EntryKind, Leaflet, ListedGame, Mixed, Occasion, OptionValues, Phrase, Region, Saying,
    Setting, Silence, Wording,
};
pub use nouns::NounKind;
pub use pattern::{Criterion, Extreme, Form, Pattern, Stop, StopKind};
pub use reach::Heeding;
pub use side::{Owner, PerSide, Side};

use crate::ids::{IdVec, id};
use crate::rules::board::{Board, Scale, Site, SiteSet};
use crate::text::Span;

id!(KindId);
id!(ReserveId);
id!(VariableId);
id!(ClauseId);
id!(EndingId);
id!(StopId);
id!(
    /// Where a pick, a parameter or a local name keeps its value. No two share one.
    Slot
);

/// A side as a value of type `player`, in which 0 is nobody.
pub fn player_value(side: Side) -> i64 {
    side.0 as i64 + 1
}

/// The side that a value of type `player` stands for.
pub fn side_of(player: i64) -> Option<Side> {
    (player > 0).then(|| Side(player as usize - 1))
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub leaflet: Leaflet,
    pub players: PerSide<String>,
    pub first: Side,
    pub board: Board,
    /// The numberings that expressions refer to.
    pub scales: Vec<Scale>,
    /// The rows that values of type `rows` can hold, by their bit.
    pub rows: Vec<Row>,
    pub kinds: IdVec<KindId, Kind>,
    pub reserves: IdVec<ReserveId, Reserve>,
    pub stacking: bool,
    /// Whether each piece of a stack is above or below each other one.
    pub in_order: bool,
    pub variables: IdVec<VariableId, Variable>,
    pub bookkeeping: Bookkeeping,
    /// `put` statements, each made from one side's point of view.
    pub setup: Vec<(Side, Statement)>,
    pub clauses: IdVec<ClauseId, Clause>,
    /// In the order in which they are tried.
    pub endings: IdVec<EndingId, Ending>,
    pub bans: Vec<Ban>,
    /// Every point at which play can rest. [`Stop::TURN`] is the first.
    pub stops: IdVec<StopId, Stop>,
    /// Where a game begins: the opening if there is one, else the start of a turn.
    pub opening: StopId,
    /// The score that wins a match, if a match is being played.
    pub target: Option<i64>,
    /// How strong `me` is, as a guide for searching players.
    pub evaluation: Option<Expr>,
    /// What the file says of a position, by name, for a network to read: its `evaluate`, and each
    /// definition that is a number or a truth, or can be counted.
    pub facts: Vec<(String, Expr)>,
    pub slot_count: usize,
    pub layout: Layout,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub sites: Vec<Site>,
    pub set: SiteSet,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// What players call it, which is its name unless the file says otherwise.
    pub called: String,
    pub neutral: bool,
    /// How each side's piece is shown in plain text, if the file says.
    pub glyphs: Option<PerSide<String>>,
    /// The same, for a terminal that has Unicode.
    pub rich_glyphs: Option<PerSide<String>>,
}

#[derive(Clone, Debug)]
pub struct Reserve {
    pub name: String,
    /// A number that stands for it in moves, as if it were a point of the track.
    pub number: Option<i64>,
}

/// How long a variable keeps its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Turn,
    Game,
    /// For a game, without counting when positions are compared.
    History,
    Match,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Its field in position text.
    pub name: String,
    pub ty: Type,
    /// The range of a number. A pool holds as many dice as `high`.
    pub low: i64,
    pub high: i64,
    pub lifetime: Lifetime,
    pub per_player: bool,
    /// Without one it starts as zero, false, nobody or none, or as `low` if that is above zero.
    pub initial: Option<Expr>,
    pub pool: Option<Pool>,
    pub counter: Option<Counter>,
    /// False when nothing reads it, so that it takes no room and tells no states apart.
    pub stored: bool,
    pub span: Span,
}

/// Dice that can be rolled.
#[derive(Clone, Debug)]
pub struct Pool {
    pub count: usize,
    pub faces: Vec<i64>,
}

/// What makes a variable count turns. It goes up by one as each turn ends.
#[derive(Clone, Debug)]
pub struct Counter {
    /// Puts it back to zero if it holds as a turn begins. Clauses reset it by setting it to -1.
    pub reset_when: Option<Expr>,
}

/// The variables that the engine itself reads, in the games that need them.
#[derive(Clone, Debug, Default)]
pub struct Bookkeeping {
    /// Who has the next turn, if not the opponent.
    pub next: Option<VariableId>,
    /// Who had the last turn, if not the opponent.
    pub moved: Option<VariableId>,
    /// Points from the earlier games of a match.
    pub score: Option<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Lose,
    Draw,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub name: String,
    pub sentence: Option<String>,
    pub verdict: Verdict,
    pub subject: Subject,
    /// Absent when a clause ends the game, with a statement.
    pub condition: Option<Expr>,
    pub score: Option<Expr>,
    /// A record may go on past it.
    pub claimable: bool,
    pub span: Span,
}

/// A `forbid`. One that reads no history is also an effect at the end of the turn's pattern, so the
/// engine need ask only the others.
#[derive(Clone, Debug)]
pub struct Ban {
    pub name: String,
    pub sentence: Option<String>,
    /// From the side of the player who has moved.
    pub condition: Expr,
    pub span: Span,
}

/// From whose point of view an ending is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The mover's, and then the other's.
    Either,
    Mover,
    Next,
    Side(Side),
}

impl Rules {
    /// The words in a set of sites or of rows.
    pub fn set_words(&self) -> usize {
        self.board.len().max(self.rows.len()).div_ceil(64)
    }

    pub fn has_dice(&self) -> bool {
        self.stops.iter().any(|stop| matches!(stop.kind, StopKind::Rolling { .. }))
    }

    /// Every owner and kind that a piece can have.
    pub fn piece_types(&self) -> impl Iterator<Item = (Owner, KindId)> + use<'_> {
        Owner::ALL.into_iter().flat_map(move |owner| {
            let kinds = self.kinds.iter_enumerated();
            kinds
                .filter(move |(_, kind)| kind.neutral == (owner == Owner::NEUTRAL))
                .map(move |(id, _)| (owner, id))
        })
    }

    /// Whether some move chooses a kind of piece.
    pub fn picks_kinds(&self) -> bool {
        self.clauses.iter().flat_map(|clause| &clause.picks).any(|pick| pick.ty == Type::Kinds)
    }

    /// A kind in a written move: its letter if it has one of its own, and otherwise its name.
    pub fn kind_in_move(&self, kind: KindId) -> &str {
        let letter =
            |kind: KindId| self.kinds[kind].glyphs.as_ref().map(|it| it[Side::BOTTOM].as_str());
        let is_own = |own: &&str| {
            let is_like =
                |other: &KindId| letter(*other).is_some_and(|it| it.eq_ignore_ascii_case(own));
            own.chars().all(char::is_alphabetic) && self.kinds.keys().filter(is_like).count() == 1
        };
        letter(kind).filter(is_own).unwrap_or(&self.kinds[kind].name)
    }

    /// Who owns a piece of this kind when `side` brings it into play.
    pub fn owner_of(&self, kind: KindId, side: Side) -> Owner {
        if self.kinds[kind].neutral { Owner::NEUTRAL } else { side.into() }
    }

    /// The player's name, unless the owner is nobody.
    pub fn owner_name(&self, owner: Owner) -> Option<&str> {
        owner.side().map(|side| self.players[side].as_str())
    }

    /// Who decides in a state.
    pub fn turn(&self, state: &[u64]) -> Side {
        Side(self.layout.turn.get(state) as usize)
    }

    /// Who had the last turn, in a state in which a turn begins.
    pub fn mover(&self, state: &[u64]) -> Side {
        let moved = self.bookkeeping.moved.map(|moved| self.scalar(state, moved, Side::BOTTOM));
        moved.and_then(side_of).unwrap_or(self.turn(state).other())
    }

    pub fn stop_id(&self, state: &[u64]) -> StopId {
        StopId(self.layout.stop.get(state) as usize)
    }
    pub fn stop(&self, state: &[u64]) -> &Stop {
        &self.stops[self.stop_id(state)]
    }

    pub fn is_turn_start(&self, state: &[u64]) -> bool {
        self.stop_id(state) == Stop::TURN
    }

    /// Whether the dice come next, and no player has a choice.
    pub fn is_chance(&self, state: &[u64]) -> bool {
        matches!(self.stop(state).kind, StopKind::Rolling { .. })
    }

    /// Whether a throw that leads from one stop to another has played out a turn with no decision.
    /// It then counts as a move, or a game of dice alone would have no length.
    pub fn is_whole_turn(&self, chance: StopId, after: StopId) -> bool {
        after == Stop::TURN && !self.stops[chance].in_opening
    }

    /// Every statement of every clause, the nested ones included.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.clauses.iter().flat_map(|clause| Statement::flatten(&clause.body))
    }

    /// The stops that follow a turn's rolls, with their pools, where those hold dice.
    fn rolled(&self, state: &[u64]) -> impl Iterator<Item = (StopId, VariableId)> {
        let rolled = self.stops.iter_enumerated().filter_map(|(id, stop)| match stop.kind {
            StopKind::Rolled(pool) if !stop.in_opening => Some((id, pool)),
            _ => None,
        });
        rolled.filter(|&(_, pool)| {
            Side::ALL.into_iter().any(|side| self.scalar(state, pool, side) != 0)
        })
    }

    /// The first pool that holds dice and that a turn rolls, with the stop that follows its roll.
    pub fn just_rolled(&self, state: &[u64]) -> Option<(StopId, VariableId)> {
        self.rolled(state).min_by_key(|&(id, pool)| (pool, !self.stops[id].follows_first_roll))
    }

    /// The same, among the rolls with which a turn can begin.
    pub fn first_rolled(&self, state: &[u64]) -> Option<(StopId, VariableId)> {
        let first = self.rolled(state).filter(|&(id, _)| self.stops[id].follows_first_roll);
        first.min_by_key(|&(_, pool)| pool)
    }

    /// A variable that is not a set of sites or rows. `side` matters only if each player has one.
    pub fn scalar(&self, state: &[u64], variable: VariableId, side: Side) -> i64 {
        (self.layout.variables[variable][side].get(state) as i64)
            .wrapping_add(self.variables[variable].low)
    }

    /// The value must be within the variable's range.
    pub fn set_scalar(&self, state: &mut [u64], variable: VariableId, side: Side, value: i64) {
        self.layout.variables[variable][side]
            .set(state, value.wrapping_sub(self.variables[variable].low) as u64);
    }

    /// The pieces on a site: their owner, kind and number.
    pub fn pieces_on<'a>(
        &'a self,
        state: &'a [u64],
        site: Site,
    ) -> impl Iterator<Item = (Owner, KindId, u64)> + use<'a> {
        let counted = self.piece_types().map(move |(owner, kind)| {
            (owner, kind, self.layout.count_on(state, owner, kind, site))
        });
        counted.filter(|(.., count)| *count > 0)
    }
}

impl Ending {
    /// Who wins when it holds for `side`.
    pub fn winner(&self, side: Side) -> Option<Side> {
        match self.verdict {
            Verdict::Win => Some(side),
            Verdict::Lose => Some(side.other()),
            Verdict::Draw => None,
        }
    }
}

impl Subject {
    /// The points of view to try, in order.
    pub fn sides(self, mover: Side, next: Side) -> impl Iterator<Item = Side> {
        let first = match self {
            Subject::Either | Subject::Mover => mover,
            Subject::Next => next,
            Subject::Side(side) => side,
        };
        std::iter::once(first).chain((self == Subject::Either).then_some(mover.other()))
    }
}

impl Pool {
    /// Each distinct handful, with the number of ways that it can fall.
    pub fn handfuls(&self) -> Vec<(dice::Dice, u32)> {
        let mut ways = std::collections::BTreeMap::from([(0, 1)]);
        for _ in 0..self.count {
            for (held, count) in std::mem::take(&mut ways) {
                for more in self.faces.iter().filter_map(|&face| dice::with(held, face)) {
                    *ways.entry(more).or_default() += count;
                }
            }
        }
        ways.into_iter().collect()
    }
}

impl Variable {
    /// Whether a value that is not a set fits.
    pub fn admits(&self, value: i64) -> bool {
        match self.ty {
            Type::Number => (self.low..=self.high).contains(&value),
            Type::Dice => dice::faces(value as u64).count() as i64 <= self.high,
            _ => true,
        }
    }
}
