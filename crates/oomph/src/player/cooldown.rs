//! Rules that wait before they run again.

use oomph_format::Name;
use rustc_hash::FxHashMap;

use crate::effect::about::Clock;
use crate::handle::Handle;

/// The rules that have a cooldown and have run, by id.
pub(super) type Cooldowns = FxHashMap<Name, Cooldown>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cooldown {
    pub clock: Clock,
    pub until: f64,
    pub by: Handle,
}
