//! Movement and combos.
