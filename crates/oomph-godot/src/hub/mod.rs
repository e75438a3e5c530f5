//! The addon's state, and what is done with the whole of it.

mod access;
mod fire;
mod loading;
mod state;
mod step;
mod watch;

pub use self::access::{rules, shut_down, soon, with};
pub use self::state::Hub;
pub use self::step::on_first_use;
pub use self::watch::relay;
