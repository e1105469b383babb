//! A position as one line of text, the same for every game.

use rustc_hash::FxHashSet;

use super::spelling::natural_order;
use super::values::{read_value, write_value};
use super::{NotationError, NotationProblem};
use crate::board::{Side, SiteSet};
use crate::engine::Engine;
use crate::rules::{
    KindId, NEUTRAL, Owner, Rules, State, Stop, StopId, StopKind, VariableId, dice,
};
use crate::syntax::nearest;

/// Where a position rests when it does not say.
fn implied_stop(rules: &Rules, state: &[u64]) -> StopId {
    rules.just_rolled(state).map_or(Stop::TURN, |(stop, _)| stop)
}

fn owner_name(rules: &Rules, owner: Owner) -> &str {
    rules.players.get(owner).map_or("neutral", String::as_str)
}

/// The kind that is not written out: the first that such an owner can have.
fn plain_kind(rules: &Rules, owner: Owner) -> KindId {
    rules.piece_types().find(|(other, _)| *other == owner).map_or(0, |(_, kind)| kind)
}

/// Each variable's field: its name, with the player's before it if each has one.
fn variable_fields(rules: &Rules) -> Vec<(String, VariableId, Side)> {
    let mut fields = Vec::new();
    for (id, variable) in rules.variables.iter().enumerate().filter(|(_, variable)| variable.stored)
    {
        if variable.per_player {
            fields.extend(
                (0..2).map(|side| (format!("{}.{}", rules.players[side], variable.name), id, side)),
            );
        } else {
            fields.push((variable.name.clone(), id, 0));
        }
    }
    fields
}

pub fn write_position(engine: &Engine, state: &[u64]) -> String {
    let rules = &engine.rules;
    let owners = (0..=NEUTRAL)
        .filter(|&owner| owner != NEUTRAL || rules.kinds.iter().any(|kind| kind.neutral));
    let mut fields: Vec<String> = owners
        .map(|owner| {
            format!("{}: {}", owner_name(rules, owner), write_pieces(rules, state, owner))
                .trim_end()
                .to_owned()
        })
        .collect();
    fields.push(format!("turn: {}", rules.players[rules.turn(state)]));
    if rules.layout.stop.get(state) as StopId != implied_stop(rules, state) {
        fields.push(format!("at: {}", rules.stop(state).name));
    }
    for (name, id, side) in variable_fields(rules) {
        let value = |state: &[u64]| -> SiteSet { rules.layout.variables[id][side].get_set(state) };
        if value(state) != value(&engine.blank) {
            fields.push(format!("{name}: {}", write_value(rules, state, id, side)));
        }
    }
    fields.join("; ")
}

/// Sites by kind and name, then reserves. A track runs from its highest point down, with any
/// numbered reserve in its place.
fn write_pieces(rules: &Rules, state: &[u64], owner: Owner) -> String {
    let mut items: Vec<(i64, KindId, &str, u64)> = Vec::new();
    let rank = |number: Option<i64>| -number.filter(|_| rules.board.is_track()).unwrap_or(0);
    for (_, kind) in rules.piece_types().filter(|(other, _)| *other == owner) {
        for site in 0..rules.board.len() {
            let name = rules.board.name(site, owner);
            items.push((
                rank(name.parse().ok()) - 1,
                kind,
                name,
                rules.layout.count_on(state, owner, kind, site),
            ));
        }
    }
    for (reserve, counts) in
        rules.reserves.iter().zip(&rules.layout.reserves).filter(|_| owner != NEUTRAL)
    {
        items.extend(counts.iter().enumerate().map(|(kind, fields)| {
            (rank(reserve.number), kind, reserve.name.as_str(), fields[owner].get(state))
        }));
    }
    items.retain(|(.., count)| *count > 0);
    let is_reserve = |name: &str| rules.reserves.iter().any(|reserve| reserve.name == name);
    items.sort_by(|left, right| {
        (left.0, !is_reserve(left.2), left.1)
            .cmp(&(right.0, !is_reserve(right.2), right.1))
            .then_with(|| natural_order(left.2, right.2))
    });
    let write = |(_, kind, name, count): (i64, KindId, &str, u64)| {
        let kind = if kind == plain_kind(rules, owner) {
            String::new()
        } else {
            format!("{}@", rules.kinds[kind].name)
        };
        if count == 1 { format!("{kind}{name}") } else { format!("{kind}{name}*{count}") }
    };
    items.into_iter().map(write).collect::<Vec<_>>().join(" ")
}

type Read<T> = Result<T, Box<NotationError>>;

struct Reader<'a> {
    rules: &'a Rules,
    text: &'a str,
    state: State,
}

pub fn read_position(engine: &Engine, text: &str) -> Read<State> {
    let rules = &engine.rules;
    let mut reader = Reader { rules, text, state: engine.blank.clone() };
    let (variables, mut seen) = (variable_fields(rules), FxHashSet::default());
    let (mut stop, mut written) = (None, Vec::new());
    if text.trim().is_empty() {
        return reader
            .refuse(NotationProblem::NotAField { example: rules.players[0].clone() }, text);
    }
    for field in text.split(';').map(str::trim).filter(|field| !field.is_empty()) {
        let Some((name, value)) =
            field.split_once(':').map(|(name, value)| (name.trim(), value.trim()))
        else {
            return reader
                .refuse(NotationProblem::NotAField { example: rules.players[0].clone() }, field);
        };
        if !seen.insert(name) {
            return reader.refuse(NotationProblem::RepeatedField(name.to_owned()), name);
        }
        if let Some(owner) = (0..=NEUTRAL).find(|&owner| owner_name(rules, owner) == name) {
            value.split_whitespace().try_for_each(|item| reader.piece(owner, item))?;
        } else if name == "turn" {
            let side = reader.choose("player", value, &rules.players)?;
            rules.layout.turn.set(&mut reader.state, side as u64);
        } else if name == "at" {
            // Nobody decides while the dice are in the air, so no position rests there.
            let restful = rules
                .stops
                .iter()
                .enumerate()
                .filter(|(_, stop)| !matches!(stop.kind, StopKind::Rolling { .. }));
            let (ids, names): (Vec<StopId>, Vec<String>) =
                restful.map(|(id, stop)| (id, stop.name.clone())).unzip();
            stop = Some(ids[reader.choose("point in a turn", value, &names)?]);
        } else {
            let names: Vec<String> = variables
                .iter()
                .map(|(name, ..)| name.clone())
                .chain(rules.players.clone())
                .chain(["turn".into()])
                .collect();
            let (_, id, side) = variables[reader.choose("field", name, &names)?];
            read_value(rules, &mut reader.state, id, side, value)
                .or_else(|expected| reader.bad_value(value, expected))?;
            written.push((id, side, value));
        }
    }
    if stop.is_none() {
        written.into_iter().try_for_each(|(id, side, value)| reader.check_roll(id, side, value))?;
    }
    let stop = stop.unwrap_or_else(|| implied_stop(rules, &reader.state));
    rules.layout.stop.set(&mut reader.state, stop as u64);
    Ok(reader.state)
}

impl Reader<'_> {
    fn refuse<T>(&self, problem: NotationProblem, part: &str) -> Read<T> {
        Err(NotationError::new(problem, part, self.text))
    }

    fn bad_value<T>(&self, part: &str, expected: String) -> Read<T> {
        self.refuse(NotationProblem::BadValue { text: part.to_owned(), expected }, part)
    }

    fn choose(&self, what: &'static str, name: &str, names: &[String]) -> Read<usize> {
        const LISTED: usize = 12;
        names.iter().position(|known| known == name).ok_or_else(|| {
            let more = if names.len() > LISTED { " and more" } else { "" };
            let known = format!("{}{more}", names[..names.len().min(LISTED)].join(", "));
            let mut error = NotationError::new(
                NotationProblem::Unknown { what, name: name.to_owned(), known },
                name,
                self.text,
            );
            error.suggestion = nearest(name, names).filter(|_| name.chars().count() > 2).cloned();
            error
        })
    }

    /// Dice that have just been rolled are a whole throw of their pool.
    fn check_roll(&self, id: VariableId, side: Side, text: &str) -> Read<()> {
        let faces: Vec<i64> =
            dice::faces(self.rules.scalar(&self.state, id, side) as u64).collect();
        match &self.rules.variables[id].pool {
            Some(pool)
                if !faces.is_empty()
                    && (faces.len() != pool.count
                        || faces.iter().any(|face| !pool.faces.contains(face))) =>
            {
                let (low, high) =
                    (pool.faces.iter().min().unwrap_or(&0), pool.faces.iter().max().unwrap_or(&0));
                self.bad_value(
                    text,
                    format!("the faces of {} dice, each from {low} to {high}", pool.count),
                )
            }
            _ => Ok(()),
        }
    }

    /// Reads `[kind@]place[*count]`.
    fn piece(&mut self, owner: Owner, item: &str) -> Read<()> {
        let (rules, layout) = (self.rules, &self.rules.layout);
        let (piece, count) = item.split_once('*').unwrap_or((item, "1"));
        let count = u64::from(
            count.parse::<u32>().or_else(|_| self.bad_value(count, "a number of pieces".into()))?,
        );
        let (kind, place) = match piece.split_once('@') {
            Some((kind, place)) => (
                self.choose(
                    "kind of piece",
                    kind,
                    &rules.kinds.iter().map(|kind| kind.name.clone()).collect::<Vec<_>>(),
                )?,
                place,
            ),
            None => (plain_kind(rules, owner), piece),
        };
        let crowded = |room| NotationProblem::Crowded { place: place.to_owned(), room };
        if let Some(reserve) =
            rules.reserves.iter().position(|reserve| reserve.name == place && owner != NEUTRAL)
        {
            let field = layout.reserves[reserve][kind][owner];
            let total = field.get(&self.state) + count;
            field.set(&mut self.state, total);
            return if total > field.max() {
                self.refuse(crowded(field.max()), item)
            } else {
                Ok(())
            };
        }
        let Some(site) = rules.board.find(place, owner % 2) else {
            let names: Vec<String> = rules
                .reserves
                .iter()
                .map(|reserve| reserve.name.clone())
                .chain(rules.board.points.iter().map(|point| point.name.clone()))
                .collect();
            return self.choose("site", place, &names).and_then(|_| {
                self.bad_value(place, "a site, since only players have reserves".into())
            });
        };
        if layout.planes[owner][kind].is_empty() {
            return self.bad_value(
                item,
                format!("a piece that can be listed under `{}`", owner_name(rules, owner)),
            );
        }
        let held: u64 = rules
            .pieces_on(&self.state, site)
            .filter(|&(other, other_kind, _)| {
                !rules.stacking || (other, other_kind) == (owner, kind)
            })
            .map(|(.., count)| count)
            .sum();
        if held + count > layout.tallest_stack(owner, kind) {
            return self.refuse(crowded(layout.tallest_stack(owner, kind)), item);
        }
        if count > 0 {
            layout.set_count_on(&mut self.state, owner, kind, site, held + count);
        }
        Ok(())
    }
}
