//! Lays a rule file out in the standard way.
