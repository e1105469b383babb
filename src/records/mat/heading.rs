//! What the writer puts above a match: its players, its rules and its other tags.

use super::problem::{unwritable, within};
use super::tags::*;
use super::{LENGTH_OPTION, option};
use crate::Game;
use crate::records::Scoresheet;
use crate::records::limits::TAGS;
use crate::records::pdn::write_tags;
use crate::records::problem::RecordProblem;
use crate::records::record::is_blank;
use crate::rules::{PerSide, Side};
use crate::text::safe::is_control;

pub struct Heading {
    /// As the line of scores has them.
    pub names: PerSide<String>,
    /// Lines of tags.
    pub players: String,
    pub rules: String,
    pub notes: String,
    pub length: String,
}

/// Who played a side, or else the side.
pub fn name(sheet: &Scoresheet, side: Side) -> String {
    let name = sheet.name(side).map(|name| name.replace(is_control, " ").trim().to_owned());
    let name = name.filter(|name| !is_blank(name));
    name.unwrap_or_else(|| sheet.game().rules().players[side].to_owned())
}

impl Heading {
    pub fn of(sheet: &Scoresheet) -> Result<Heading, RecordProblem> {
        let (game, rules) = (sheet.game(), sheet.game().rules());
        let is_side = |name: &str| game.players().iter().any(|it| it.eq_ignore_ascii_case(name));
        let is_tag =
            |name: &str| name.starts_with(char::is_uppercase) && !is_spent(name) && !is_side(name);
        let notes = sheet.record.notes.iter().filter(|(name, _)| is_tag(name));
        let notes: Vec<_> = notes.map(|(name, it)| (name.replace('_', " "), it.clone())).collect();
        let players = PerSide::new(|side| (PLAYER_TAGS[side], name(sheet, side)));
        let names = players.each_ref().map(|(_, name)| plain_name(name));
        let is_noted = |tag: &str| notes.iter().any(|(name, _)| is_named(name, tag));
        let players: Vec<_> = players.into_iter().filter(|(tag, _)| !is_noted(tag)).collect();
        let own = rule_tags(game);
        // One more may mark the Crawford game.
        within(TAGS, players.len() + own.len() + notes.len() + 1)?;
        Ok(Heading {
            names,
            players: write_tags(&players, "; ").map_err(unwritable)?,
            rules: write_tags(&own, "; ").map_err(unwritable)?,
            notes: write_tags(&notes, "; ").map_err(unwritable)?,
            length: format!(" {} point match\n", rules.target.unwrap_or(0)),
        })
    }
}

fn rule_tags(game: &Game) -> Vec<(&'static str, String)> {
    let rules = game.rules();
    let spelling = rules.leaflet.tags.iter().find(|(name, _)| name == VARIATION_TAG);
    let variation = spelling.map_or(game.title(), |(_, value)| value);
    let known = WRITTEN_RULES.into_iter().filter_map(|(name, tags)| {
        let value = match option(rules, name)?.value.as_str() {
            "true" => "On",
            "false" => "Off",
            number => number,
        };
        Some((tags[0], value.to_owned()))
    });
    let has_tag =
        |name: &str| name == LENGTH_OPTION || WRITTEN_RULES.iter().any(|(it, _)| *it == name);
    let others =
        rules.leaflet.options.iter().filter(|it| it.value != it.default && !has_tag(&it.name));
    let others: Vec<String> = others.map(|it| format!("{}={}", it.name, it.value)).collect();
    let others = (!others.is_empty()).then(|| (OPTIONS_TAG, others.join(", ")));
    [(VARIATION_TAG, variation.to_owned())].into_iter().chain(known).chain(others).collect()
}
