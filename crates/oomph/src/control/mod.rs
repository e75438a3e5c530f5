//! Forgiving input, a designed jump, and actions that chain.

pub(crate) mod arc;
mod bar;
pub(crate) mod buffer;
pub(crate) mod chain;
pub(crate) mod combo;
mod corner;
mod events;
pub(crate) mod grace;
mod jumper;
mod motion;
pub(crate) mod motor;
mod motor_3d;
pub(crate) mod movement;
mod moves;
mod rush;
mod stairs;
mod stun;
pub(crate) mod time;
mod top_down;
mod travel;
mod upright;
mod walls;

pub use self::bar::BarTrail;
pub use arc::JumpArc;
pub use buffer::ActionBuffer;
pub use chain::{ComboEvent, ComboPlayer};
pub use combo::{Action, Cancel, Combo, Phase};
pub use events::MotorEvent;
pub use grace::JumpGrace;
pub use motion::{Contacts, Jump, Motion};
pub use motor::Motor;
pub use motor_3d::{Contacts3d, Motion3d, Motor3d};
pub use movement::{Aid, Movement, Units};
pub use moves::{Dash, Roll, Switch, WallJump, WallSlide};
pub use stairs::{Hit, Probe};
pub use top_down::TopDown;
