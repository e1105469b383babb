//! A state as a row of numbers, which has the same meaning for either player.

use rustc_hash::FxHashMap;

use crate::network::{Gauge, every_part};
use crate::rules::{PerSide, Side};
use crate::{Error, Game, Move, Picking, Position};

const TRUTH: (i64, i64) = (0, 1);

#[derive(Debug)]
pub struct Features {
    /// As in `my king c3`. The pieces on the board come first, a kind at a time.
    pub names: Vec<String>,
    /// The least and the most that each can be.
    pub bounds: Vec<(i64, i64)>,
    /// For each game of a mixed match, or for the only one.
    views: Vec<PerSide<View>>,
}

/// How one player sees the states of one game. Indices are those of the row.
#[derive(Debug, Default)]
struct View {
    /// Each with what its zero stands for.
    gauges: Vec<(usize, Gauge, i64)>,
    /// What is always 1.
    constants: Vec<usize>,
}

impl Features {
    pub fn new(game: &Game) -> Features {
        let (mut names, mut bounds, mut places) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut place = |name: String, (least, most): (i64, i64)| {
            let place = *places.entry(name).or_insert_with_key(|name: &String| {
                names.push(name.clone());
                bounds.push((0, 0));
                names.len() - 1
            });
            bounds[place] = (least.min(bounds[place].0), most.max(bounds[place].1));
            place
        };
        let mut view = |game: &Game, me: Side| {
            let (rules, mut view) = (game.rules(), View::default());
            let mut parts = every_part(rules, me);
            parts.sort_by_key(|part| matches!(part.gauge, Gauge::Top(..)));
            for part in parts {
                view.gauges.push((place(part.name, part.bounds), part.gauge, part.bounds.0));
            }
            view.gauges.push((
                place("my turn".into(), TRUTH),
                Gauge::Equal(rules.layout.turn, me.0 as u64),
                0,
            ));
            let seat = place("my seat is the top".into(), TRUTH);
            view.constants.extend((me == Side::TOP).then_some(seat));
            let listed = rules.leaflet.listed_game().map(|it| format!("the game is {}", it.name));
            view.constants.extend(listed.map(|name| place(name, TRUTH)));
            view
        };
        let views = game.each().map(|game| PerSide::new(|me| view(&game, me))).collect();
        Features { names, bounds, views }
    }

    /// A position as one of its players sees it.
    pub fn of_position(&self, position: &Position, me: Side) -> Vec<f32> {
        self.row(position.game(), position.state(), me)
    }

    /// Where a move leads.
    pub fn of_move(&self, chosen: &Move, me: Side) -> Vec<f32> {
        self.row(chosen.game(), chosen.state(), me)
    }

    /// A position as the picks so far leave it.
    pub fn of_picking(&self, picking: &Picking, me: Side) -> Result<Vec<f32>, Error> {
        Ok(self.row(picking.position().game(), &picking.shown_state()?, me))
    }

    fn row(&self, game: &Game, state: &[u64], me: Side) -> Vec<f32> {
        let mut row = vec![0.0; self.names.len()];
        self.fill(&mut row, game.present(), state, me);
        row
    }

    /// The row must be all zeros.
    pub(super) fn fill(&self, row: &mut [f32], present: usize, state: &[u64], me: Side) {
        let View { gauges, constants } = &self.views[present][me];
        for (place, gauge, zero) in gauges {
            row[*place] += (zero + gauge.read(state) as i64) as f32;
        }
        constants.iter().for_each(|&place| row[place] = 1.0);
    }
}
