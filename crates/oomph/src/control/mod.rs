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
