//! The addon's state, and what is done with the whole of it.

mod access;
mod fire;
mod loading;
mod parameters;
mod state;
mod step;
mod watch;

pub use self::access::{quietly, rules, shut_down, soon, with};
pub use self::state::Hub;
pub use self::step::on_first_use;
pub use self::watch::relay;
