//! Effects that draw a copy of their target's picture.

pub(crate) mod corpse;
mod cuts;
pub(crate) mod dissolve;
mod live;
pub(crate) mod outline;
mod rim;
pub(crate) mod running;
pub(crate) mod shatter;
mod stand_in;
mod thrown;
