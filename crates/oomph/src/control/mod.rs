//! Forgiving input, a designed jump, and actions that chain.

pub(crate) mod arc;
mod bar;
pub(crate) mod buffer;
pub(crate) mod chain;
pub(crate) mod combo;
pub(crate) mod corner;
pub(crate) mod grace;
pub(crate) mod motor;
pub(crate) mod movement;
pub(crate) mod time;
pub(crate) mod travel;

pub use self::bar::BarTrail;
pub use arc::JumpArc;
pub use buffer::ActionBuffer;
pub use chain::{ComboEvent, ComboPlayer};
pub use combo::{Action, Cancel, Combo, Phase};
pub use grace::JumpGrace;
pub use motor::{Contacts, Jump, Motion, Motor};
pub use movement::{Aid, Movement};
