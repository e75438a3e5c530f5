//! Parameters: numbers that the game keeps up to date, and that effects follow.

pub(crate) mod change;
pub(crate) mod declaration;
pub(crate) mod store;
mod track;
mod undo;
