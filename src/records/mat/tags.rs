//! What a match's tags mean. One that changes the rules is obeyed or refused, never passed over.

use std::collections::BTreeMap;

use super::problem::MatProblem;
use super::written::{Tag, Written};
use super::{
    BEAVERS_OPTION, CRAWFORD_OPTION, CUBE_LIMIT_OPTION, JACOBY_OPTION, LENGTH_OPTION, option,
};
use crate::records::problem::RecordProblem;
use crate::records::record::is_blank;
use crate::records::referee::Refusal;
use crate::rules::{OptionValues, PerSide, Rules};
use crate::text::Diagnostic;
use crate::text::safe::quote;

pub const VARIATION_TAG: &str = "Variation";
pub const PLAYER_TAGS: PerSide<&str> = PerSide(["Player 1", "Player 2"]);
/// Our own, for the options that have no tag: `name=value`, separated by commas.
pub const OPTIONS_TAG: &str = "MerelsOptions";
/// Our own, above a game whose Crawford game the file does not show.
pub const CRAWFORD_PLAYED_TAG: &str = "CrawfordPlayed";

/// What a file means when it names no variation.
const USUAL_GAME: &str = "backgammon";

/// Options, each with the tags that set it. The first of those is the one that is written.
pub const WRITTEN_RULES: [(&str, &[&str]); 4] = [
    (CRAWFORD_OPTION, &["Crawford", "CrawfordRule"]),
    (JACOBY_OPTION, &["Jacoby", "JacobyRule"]),
    (BEAVERS_OPTION, &["Beaver", "Beavers"]),
    (CUBE_LIMIT_OPTION, &["CubeLimit", "MaxCube"]),
];
/// Those that are only read. No built-in game has the last three, so it is refused if one is on.
const OTHER_RULES: [(&str, &[&str]); 6] = [
    (LENGTH_OPTION, &["MatchLength"]),
    ("cube", &["Cube", "CubeUse", "DoublingCube"]),
    ("raccoons", &["Raccoon", "Raccoons"]),
    ("automatic_doubles", &["AutoDouble", "AutoDoubles", "AutomaticDoubles", "Murphy"]),
    ("holland", &["Holland", "HollandRule"]),
    ("cubeless", &["Cubeless", "NoCube"]),
];

/// Values of options, by name.
pub type Choices = BTreeMap<String, String>;

impl Tag<'_> {
    fn unreadable(&self, expected: &'static str) -> Refusal {
        let problem = RecordProblem::Unreadable { text: quote(self.text), expected };
        Diagnostic::new(&problem, self.span).into()
    }

    pub fn changes_rule(&self) -> Refusal {
        Diagnostic::new(&MatProblem::ChangedRule(quote(self.text)), self.span).into()
    }

    /// A number is how many times something is allowed.
    pub fn switch(&self) -> Result<bool, Refusal> {
        match self.value.trim().to_lowercase().as_str() {
            "on" | "yes" | "true" => Ok(true),
            "off" | "no" | "false" | "none" => Ok(false),
            other => (other.parse::<u32>().map(|times| times > 0))
                .map_err(|_| self.unreadable("the value `On` or `Off`")),
        }
    }

    /// The value that this gives an option, or `None` if rules without the option agree with it.
    fn choice(&self, name: &str, rules: &Rules) -> Result<Option<String>, Refusal> {
        let (value, has_option) = (self.value.trim(), option(rules, name).is_some());
        if name == CUBE_LIMIT_OPTION {
            let is_unlimited =
                value.eq_ignore_ascii_case("unlimited") || self.switch() == Ok(false);
            let limit = if is_unlimited { Ok(i64::MAX) } else { value.parse() };
            let limit = limit.map_err(|_| self.unreadable("a number, as in `1024`"))?;
            let limit = limit.min(highest_cube(rules).unwrap_or(i64::MAX));
            Ok((has_option || !is_unlimited).then(|| limit.to_string()))
        } else if name == LENGTH_OPTION {
            let length: i64 = value.parse().map_err(|_| self.unreadable("a number, as in `7`"))?;
            Ok((has_option || length != rules.target.unwrap_or(0)).then(|| length.to_string()))
        } else {
            let is_on = self.switch()?;
            Ok((has_option || is_on).then(|| is_on.to_string()))
        }
    }
}

/// Tags are alike whatever their letter case, spaces and punctuation.
pub fn is_named(name: &str, wanted: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase())
    }
    letters(name).eq(letters(wanted))
}

fn option_of(name: &str) -> Option<&'static str> {
    let sets = |(_, tags): &(&str, &[&str])| tags.iter().any(|tag| is_named(name, tag));
    WRITTEN_RULES.into_iter().chain(OTHER_RULES).find(sets).map(|(option, _)| option)
}

/// Whether a scoresheet stands for this tag, so that a writer makes it afresh.
pub fn is_spent(name: &str) -> bool {
    let own = [VARIATION_TAG, OPTIONS_TAG, CRAWFORD_PLAYED_TAG];
    option_of(name).is_some() || own.iter().any(|tag| is_named(name, tag))
}

/// Whether the inside of a broken tag begins like one that changes the rules.
pub fn is_about_rules(inside: &str) -> bool {
    inside.trim_start().split(|it: char| !it.is_alphanumeric()).next().is_some_and(is_spent)
}

fn highest_cube(rules: &Rules) -> Option<i64> {
    let OptionValues::Number(range) = option(rules, CUBE_LIMIT_OPTION)?.values else { return None };
    range.map(|(_, high)| high)
}

/// A name as the line of scores can hold it. A colon would end it.
pub fn plain_name(name: &str) -> String {
    quote(name).trim().replace([':', ';', '#'], "_")
}

impl<'a> Written<'a> {
    fn filled_tags(&self) -> impl Iterator<Item = &Tag<'a>> {
        self.tags.iter().filter(|tag| !is_blank(&tag.value))
    }

    pub fn tag(&self, name: &str) -> Option<&Tag<'a>> {
        self.filled_tags().find(|tag| is_named(tag.name, name))
    }

    /// The name of the game, which must be `so_far` if the match has begun.
    pub fn variation(&self, so_far: Option<&str>) -> Result<String, Refusal> {
        let mut found = so_far.map(str::to_owned);
        for tag in self.filled_tags().filter(|tag| is_named(tag.name, VARIATION_TAG)) {
            // The name may be followed by the usual number of men: `HyperGammon (3)`.
            let name = tag.value.trim().trim_end_matches("(3)");
            let name: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
            if !is_named(found.get_or_insert_with(|| name.clone()), &name) {
                return Err(tag.changes_rule());
            }
        }
        Ok(found.filter(|name| !name.is_empty()).unwrap_or_else(|| USUAL_GAME.to_owned()))
    }

    /// Adds what the tags and the length say to `choices`, which they may not contradict. Gives
    /// the tags that need an option which the rules lack.
    pub fn choose(
        &self,
        rules: &Rules,
        choices: &mut Choices,
    ) -> Result<Vec<(&Tag<'a>, &'static str)>, Refusal> {
        choices.extend(self.length.map(|(length, _)| (LENGTH_OPTION.into(), length.to_string())));
        let mut unmet = Vec::new();
        for tag in self.filled_tags() {
            let mut choose = |name: &str, value: &str| {
                let chosen = choices.entry(name.to_owned()).or_insert_with(|| value.to_owned());
                if chosen == value { Ok(()) } else { Err(tag.changes_rule()) }
            };
            if is_named(tag.name, OPTIONS_TAG) {
                for setting in tag.value.split(',') {
                    let unreadable = || tag.unreadable("options, as in `cube=false`");
                    let (name, value) = setting.split_once('=').ok_or_else(unreadable)?;
                    choose(name.trim(), value.trim())?;
                }
            } else if let Some(name) = option_of(tag.name)
                && let Some(value) = tag.choice(name, rules)?
            {
                match option(rules, name) {
                    Some(_) => choose(name, &value)?,
                    None => unmet.push((tag, name)),
                }
            }
        }
        Ok(unmet)
    }
}

/// Gives every option that is still open its value for a file that says nothing of it.
pub fn complete(choices: &mut Choices, rules: &Rules) {
    for option in &rules.leaflet.options {
        let usual = match option.name.as_str() {
            LENGTH_OPTION => Some(0),
            // A file that states no limit has none.
            CUBE_LIMIT_OPTION => highest_cube(rules),
            _ => None,
        };
        let usual = usual.map_or_else(|| option.default.clone(), |number| number.to_string());
        choices.entry(option.name.clone()).or_insert(usual);
    }
}

/// The choices that differ from the rules' own. Rules with no length are played at any.
pub fn settings(choices: &Choices, rules: &Rules) -> Vec<(String, String)> {
    let differs = |(name, value): &(String, String)| {
        option(rules, name).map_or(name != LENGTH_OPTION, |option| option.default != *value)
    };
    choices.clone().into_iter().filter(differs).collect()
}
