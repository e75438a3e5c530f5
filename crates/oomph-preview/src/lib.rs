//! Renders Oomph's rules on a built-in stage, with no engine, GPU or display, and counts the
//! [`flashes`] in any footage.
//!
//! This crate serves the `oomph` command, and changes with it.

mod changes;
mod export;
pub mod flashes;
mod folder;
mod job;
mod live;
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
pub use self::live::Live;
pub use self::preview::{Named, Preview, Shown, Summary};

/// Frames a second.
const FPS: usize = 60;

/// At most this many letters of a text, with a mark where it is cut.
fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
