//! What the terminal can show.

use crate::render::Style;

/// The style for standard output.
pub fn style() -> Style {
    Style::default()
}
