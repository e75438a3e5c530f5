//! Forgiving input, a designed jump, and actions that chain.

mod arc;
mod buffer;
mod chain;
mod combo;
mod corner;
mod grace;
mod motor;
mod movement;
mod travel;

pub use arc::JumpArc;
pub use buffer::ActionBuffer;
pub use chain::{ComboEvent, ComboPlayer};
pub use combo::{Action, Cancel, Combo, Phase};
pub use grace::JumpGrace;
pub use motor::{Contacts, Jump, Motion, Motor};
pub use movement::{Aid, Movement};

/// Sums of steps are not exact, and a window's last tick must still be inside it.
const TOLERANCE_S: f64 = 1e-6;

/// A step of no time is a freeze, and so is one of a length that makes no sense.
fn takes_time(dt: f64) -> bool {
    (1e-12..=1e6).contains(&dt)
}
