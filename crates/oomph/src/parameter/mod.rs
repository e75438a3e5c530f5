//! Parameters: numbers that the game keeps up to date, and that effects follow.

pub(crate) mod change;
pub(crate) mod declaration;
pub(crate) mod store;
pub(crate) mod track;
mod undo;
