//! Changes rule files as their author would: one value at a time, leaving every other byte alone.
//!
//! A [`Draft`] holds unsaved changes over a set of files. Its [`Form`]s list what can be changed,
//! with units and ranges, so that an editor needs no knowledge of the format. A [`Timeline`] is a
//! rule as bars, found by playing it.
//!
//! ```no_run
//! use oomph_edit::{Draft, Subject};
//!
//! let disk = oomph::Disk::default();
//! let mut draft = Draft::open(&disk, &["juice.jsonc".into()]);
//! draft.set(&disk, &Subject::new("movement", "default"), "coyote_s", &0.12.into())?;
//! draft.save(|path| disk.locate(path))?;
//! # Ok::<(), oomph_edit::Refusal>(())
//! ```

mod bars;
mod changes;
mod curve;
mod draft;
mod form;
mod inputs;
mod json;
mod level;
mod metres;
mod rehearsal;
mod row;
mod samples;
mod splice;
mod subject;
mod take;
mod timeline;
mod write;

pub use crate::curve::Curve;
pub use crate::draft::{Draft, Snapshot};
pub use crate::form::Form;
pub use crate::inputs::Input;
pub use crate::rehearsal::{FPS, Rehearsal, Trial};
pub use crate::row::{Kind, Row};
pub use crate::samples::{Sample, Samples};
pub use crate::subject::Subject;
pub use crate::take::Sounds;
pub use crate::timeline::{Bar, Timeline};
pub use crate::write::create;

/// Why a change or a save was not made, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
