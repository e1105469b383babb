//! The parts of a state that a network can read, each as a small count with a name.

use crate::rules::board::Site;
use crate::rules::{
    Field, Lifetime, Owner, Rules, Side, Type, Variable, VariableId, dice, player_value,
};

/// So many pieces on a site, or in a reserve, have an input each. Any more share one.
const STACK_STEPS: usize = 6;
const RESERVE_STEPS: usize = 15;
const NUMBER_STEPS: usize = 8;
/// The faces of dice that are told apart.
const MOST_FACES: i64 = 20;

/// How a count is read from a state. A network needs it to be zero if the bits are all clear.
#[derive(Clone, Debug)]
pub enum Gauge {
    Number(Field),
    /// The binary digits, lowest first.
    Digits(Vec<Field>),
    /// Whether a field has this value, which for a network is not zero.
    Equal(Field, u64),
    /// Whether a column has a top piece whose code, under this mask, is this.
    Top(Field, u64, u64),
    /// The dice that show a face.
    Face(Field, i64),
}

/// A gauge as one player sees it.
#[derive(Clone, Debug)]
pub struct Part {
    /// As in `my king c3`. Weights find their gauges by it.
    pub name: String,
    pub gauge: Gauge,
    /// What a count of zero stands for, and the highest that one can.
    pub bounds: (i64, i64),
    /// The count is told by so many inputs that are 0 or 1, and if it can be higher by one more.
    pub steps: usize,
    pub can_be_higher: bool,
    /// Pieces are always read, and anything else only if it is seen to change.
    pub is_of_pieces: bool,
}

impl Gauge {
    #[inline(always)]
    pub fn read(&self, state: &[u64]) -> u64 {
        match self {
            Gauge::Number(field) => field.get(state),
            Gauge::Digits(bits) => {
                let mut count = 0;
                for bit in bits.iter().rev() {
                    count = 2 * count + (state[bit.word] >> bit.shift & 1);
                }
                count
            }
            Gauge::Equal(field, value) => u64::from(field.get(state) == *value),
            Gauge::Top(column, mask, code) => {
                let stored = column.get(state);
                u64::from(stored != 0 && stored.wrapping_add(1) & mask == *code)
            }
            Gauge::Face(field, face) => {
                dice::faces(field.get(state)).filter(|it| it == face).count() as u64
            }
        }
    }

    pub fn fields(&self) -> &[Field] {
        match self {
            Gauge::Digits(bits) => bits,
            Gauge::Number(field)
            | Gauge::Equal(field, _)
            | Gauge::Top(field, ..)
            | Gauge::Face(field, _) => std::slice::from_ref(field),
        }
    }
}

impl Part {
    pub fn rows(&self) -> usize {
        self.steps + usize::from(self.can_be_higher)
    }
}

/// What a network can read when `me` is to decide. `mirror` takes each site to the one that is to
/// the first player what it is to the second; with it both have the same names, and so share weights.
pub fn parts(rules: &Rules, me: Side, mirror: Option<&[usize]>) -> Vec<Part> {
    // Options change what counts of turns and a match's scores mean, and the other types are rare.
    let is_read = |variable: &Variable| {
        variable.counter.is_none()
            && variable.lifetime != Lifetime::Match
            && !matches!(variable.ty, Type::Directions | Type::Rows | Type::Kinds | Type::Choice(_))
    };
    parts_with(rules, me, mirror, is_read)
}

/// The same with every variable, and with each site under its own name for both players.
pub fn every_part(rules: &Rules, me: Side) -> Vec<Part> {
    parts_with(rules, me, Some(&Vec::from_iter(0..rules.board.len())), |_| true)
}

fn parts_with(
    rules: &Rules,
    me: Side,
    mirror: Option<&[usize]>,
    is_read: fn(&Variable) -> bool,
) -> Vec<Part> {
    let mut namer = Namer { rules, me, mirror, is_of_pieces: true, parts: Vec::new() };
    namer.pieces();
    namer.is_of_pieces = false;
    for (id, stop) in rules.stops.iter_enumerated().skip(1) {
        namer.add(format!("at {}", stop.name), Gauge::Equal(rules.layout.stop, id.0 as u64), 1, 1);
    }
    let variables = rules.variables.iter_enumerated().filter(|(_, it)| it.stored && is_read(it));
    variables.for_each(|(id, _)| namer.variable(id));
    namer.parts
}

struct Namer<'r> {
    rules: &'r Rules,
    me: Side,
    mirror: Option<&'r [usize]>,
    is_of_pieces: bool,
    parts: Vec<Part>,
}

impl<'r> Namer<'r> {
    fn add(&mut self, mut name: String, gauge: Gauge, most: u64, most_steps: usize) {
        if self.me == Side::TOP && self.mirror.is_none() {
            name += " (second player)";
        }
        let (steps, is_of_pieces) = (most.min(most_steps as u64) as usize, self.is_of_pieces);
        let can_be_higher = most > steps as u64;
        self.parts.extend((steps > 0).then_some(Part {
            name,
            gauge,
            bounds: (0, most as i64),
            steps,
            can_be_higher,
            is_of_pieces,
        }));
    }

    fn whose(&self, owner: Owner) -> &'static str {
        owner.side().map_or("neutral", |side| if side == self.me { "my" } else { "their" })
    }

    fn site(&self, site: Site) -> &'r str {
        let seen = self.mirror.filter(|_| self.me == Side::TOP).map_or(site.0, |it| it[site.0]);
        &self.rules.board.points[Site(seen)].name
    }

    fn pieces(&mut self) {
        let (rules, layout) = (self.rules, &self.rules.layout);
        for (owner, kind) in rules.piece_types() {
            let piece = format!("{} {}", self.whose(owner), rules.kinds[kind].name);
            for site in rules.board.sites() {
                let bits = Vec::from_iter(layout.planes[owner][kind].iter().map(|it| it.bit(site)));
                let gauge =
                    if let [only] = bits[..] { Gauge::Number(only) } else { Gauge::Digits(bits) };
                let name = format!("{piece} {}", self.site(site));
                self.add(name.clone(), gauge, layout.tallest_stack(owner, kind), STACK_STEPS);
                if let Some(&column) = layout.columns.fields.get(site) {
                    let (mask, code) =
                        ((1 << layout.columns.width) - 1, layout.columns.code((owner, kind)));
                    self.add(name + " on top", Gauge::Top(column, mask, code), 1, 1);
                }
            }
        }
        for (reserve, kinds) in rules.reserves.iter().zip(&layout.reserves) {
            for (kind, fields) in rules.kinds.iter().zip(kinds) {
                for side in Side::ALL {
                    let name =
                        format!("{} {} in {}", self.whose(side.into()), kind.name, reserve.name);
                    self.add(name, Gauge::Number(fields[side]), fields[side].max(), RESERVE_STEPS);
                }
            }
        }
    }

    fn variable(&mut self, id: VariableId) {
        let (rules, variable) = (self.rules, &self.rules.variables[id]);
        for side in Side::ALL.into_iter().take(1 + usize::from(variable.per_player)) {
            let field = rules.layout.variables[id][side];
            let whose = if variable.per_player { self.whose(side.into()) } else { "the" };
            let name = format!("{whose} {}", variable.name);
            match variable.ty {
                Type::Truth | Type::Number | Type::Choice(_) => {
                    let first = self.parts.len();
                    self.add(name, Gauge::Number(field), field.max(), NUMBER_STEPS);
                    self.parts[first..]
                        .iter_mut()
                        .for_each(|it| it.bounds = (variable.low, variable.high));
                }
                Type::Player => Side::ALL.into_iter().for_each(|player| {
                    let gauge = Gauge::Equal(field, player_value(player) as u64);
                    self.add(format!("{name} is {} side", self.whose(player.into())), gauge, 1, 1)
                }),
                Type::Sites => rules.board.sites().for_each(|site| {
                    self.add(
                        format!("{name} has {}", self.site(site)),
                        Gauge::Number(field.bit(site)),
                        1,
                        1,
                    )
                }),
                Type::Dice => (0..=MOST_FACES).for_each(|face| {
                    self.add(
                        format!("{name} shows {face}"),
                        Gauge::Face(field, face),
                        variable.high as u64,
                        2,
                    )
                }),
                Type::Directions | Type::Rows | Type::Kinds => (0..field.bits).for_each(|bit| {
                    self.add(
                        format!("{name} has member {bit}"),
                        Gauge::Number(field.bit(bit)),
                        1,
                        1,
                    )
                }),
                Type::Nothing | Type::Unknown => {}
            }
        }
    }
}
