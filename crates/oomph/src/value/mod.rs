//! The kinds of value that a rule file holds.

pub(crate) mod bindable;
pub(crate) mod binding;
pub(crate) mod condition;
pub(crate) mod given;
pub(crate) mod inputs;
pub(crate) mod mask;
pub(crate) mod number;
pub(crate) mod range;
pub(crate) mod texture;
pub(crate) mod whole;
