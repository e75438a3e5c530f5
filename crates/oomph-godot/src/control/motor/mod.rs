//! The nodes that drive a character's body.

mod body;
mod body_3d;
mod events;
mod platformer;
mod platformer_3d;
mod top_down;
