//! A position as lines of text.

use crate::board::Site;
use crate::rules::Rules;
use crate::{Move, Position};

/// What the terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub unicode: bool,
    pub colour: bool,
}

/// Each site at its coordinates, showing its piece or its name, and then the position's text.
pub fn draw_position(position: &Position, _last: Option<&Move>, _style: Style) -> String {
    let rules = position.game().rules();
    let mut lines = Vec::new();
    for rank in rules.board.ranks.levels[0].iter().rev() {
        let mut line = String::new();
        for file in &rules.board.files.levels[0] {
            line += &format!(
                "{:<5}",
                (*rank & *file).first().map_or(String::new(), |site| cell(
                    rules,
                    position.state(),
                    site
                ))
            );
        }
        lines.push(line.trim_end().to_owned());
    }
    format!("{}\n{position}\n", lines.join("\n"))
}

fn cell(rules: &Rules, state: &[u64], site: Site) -> String {
    let Some((owner, kind, count)) = rules.pieces_on(state, site).next() else {
        return rules.board.spoken_name(site, 0);
    };
    let glyph = rules.kinds[kind]
        .glyphs
        .as_ref()
        .map_or(["O", "#", "*"][owner], |glyphs| &glyphs[owner % 2]);
    if count > 1 { format!("{glyph}{count}") } else { glyph.to_owned() }
}
