//! One test program, so that it is linked once.

mod answers;
mod architecture;
mod authoring;
mod choosing;
mod commands;
mod common;
#[cfg(unix)]
mod completions;
mod computer;
mod diagnostics;
mod editor;
mod endgames;
mod feedback;
mod formatting;
mod fuzzing;
mod games;
mod leaflet;
mod learning;
mod limits;
mod looks;
mod pictures;
mod playtest;
mod records;
mod releases;
mod reviewing;
mod solving;
mod speed;
mod table;
mod wordings;
mod words;
