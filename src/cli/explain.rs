//! `merels check --explain`
