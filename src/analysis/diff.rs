//! How two games differ.
