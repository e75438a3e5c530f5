//! Shaders as text. A 2D node has one material, so whatever is drawn on it must be joined into one shader.

mod dissolve;
mod join;
mod source;
mod user;

pub use self::dissolve::{dissolve_code, set_dissolve, with_dissolve};
pub use self::join::{with_paint, with_tilt};
pub use self::source::code_of;
pub use self::user::{Base, Layer, UserShaders};
