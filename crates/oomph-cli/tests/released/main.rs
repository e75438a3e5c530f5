//! What was written or stored for the release still works.
//!
//! `version_1/` was recorded from the release, and is never edited: a failure here is a break.

mod api;
mod calls;
mod designs;
mod format;
mod names;
mod snapshots;
mod support;
