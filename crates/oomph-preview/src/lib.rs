//! Renders Oomph's rules on a built-in stage, with no engine, GPU or display, and counts the
//! [`flashes`] in any footage.
//!
//! This crate serves the `oomph` command, and changes with it.

mod export;
pub mod flashes;
mod folder;
mod paint;
mod preview;
mod render;
mod script;
mod stage;
mod take;
#[cfg(test)]
mod tests;
mod timeline;

pub use self::folder::Folder;
pub use self::preview::{Named, Preview, Shown, Summary};

/// Frames a second.
const FPS: usize = 60;
