//! What every kind of effect is built from. It knows no kind, and no rule.

pub(crate) mod about;
pub(crate) mod facts;
pub(crate) mod flight;
pub(crate) mod grid;
pub(crate) mod instance;
pub(crate) mod kind;
pub(crate) mod level;
pub(crate) mod limiter;
pub(crate) mod meter;
pub(crate) mod pool;
pub(crate) mod positions;
pub(crate) mod resolver;
pub(crate) mod span;
pub(crate) mod springs;
pub(crate) mod start;
pub(crate) mod tick;
pub(crate) mod velocity;
