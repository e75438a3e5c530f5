//! What a frame asks to have done once.

use oomph_format::Name;

use crate::color::Color;
use crate::frame::user::Arguments;
use crate::handle::Handle;
use crate::sound::command::SoundCommand;
use crate::space::{Id, Point};

/// Something to do once.
///
/// Oomph's adapters deny `clippy::wildcard_enum_match_arm` where they match these, so that a new
/// command fails their checks until they handle it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Start, change or stop a sound.
    Sound(SoundCommand),
    /// The game should push a target.
    #[non_exhaustive]
    Knockback {
        /// What to push.
        target: Id,
        /// How fast and which way, in its space's units a second.
        velocity: Point,
    },
    /// The game should turn its aim, for a `camera_recoil` with `aim`. One comes on each step of the throw
    /// and of the way back.
    #[non_exhaustive]
    Recoil {
        /// The effect's target.
        target: Option<Id>,
        /// How far, to the right and up.
        turn_deg: [f32; 2],
    },
    /// A rule tells the game something.
    #[non_exhaustive]
    Emit {
        /// The name that the rule gives.
        name: Name,
        /// The effect's target.
        target: Option<Id>,
        /// The event, whose payload [`Player::payload`](crate::Player::payload) gives.
        handle: Handle,
    },
    /// Write a property of a target. The last value written stays.
    #[non_exhaustive]
    SetProperty {
        /// Whose property it is.
        target: Id,
        /// Its name or path, in the engine's own terms.
        name: Name,
        /// Its new value.
        value: PropertyValue,
    },
    /// Call a method of a target.
    #[non_exhaustive]
    Call {
        /// Whose method it is.
        target: Id,
        /// Its name.
        method: Name,
        /// What to pass.
        args: Arguments,
        /// The event, whose payload [`Player::payload`](crate::Player::payload) gives.
        handle: Handle,
    },
    /// Play one of a target's own animations from its start.
    #[non_exhaustive]
    Animate {
        /// Whose animation it is.
        target: Id,
        /// Its name.
        clip: Name,
        /// What its own speed is multiplied by.
        speed: f32,
    },
    /// A transition has reached the moment at which to change the scene.
    SwapScene(Handle),
    /// All that an event started has ended.
    Finished(Handle),
}

/// The value of an animated property.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue {
    /// A number.
    Number(f64),
    /// A colour.
    Color(Color),
}

impl From<SoundCommand> for Command {
    fn from(command: SoundCommand) -> Self {
        Self::Sound(command)
    }
}
