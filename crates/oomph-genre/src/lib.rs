//! The design rules of particular genres, as tools.
//!
//! A [`Design`] is a small file of JSON with comments, whose `kind` says what it describes. Every
//! design can be checked and drawn. Two kinds also run in a game: [`bullets`] and [`layout`].
//! The same design and seed give the same result on every machine.
//!
//! ```
//! use oomph_genre::{Design, Source};
//!
//! let text = r#"{ "kind": "roster", "choices": {
//!     "sword": { "beats": ["axe"] }, "axe": { "beats": ["lance"] }, "lance": { "beats": ["sword"] },
//! } }"#;
//! let design = Design::load(Source::new("triangle.jsonc", text)).unwrap();
//! assert!(design.check().findings.is_empty());
//! ```

pub mod bullets;
mod design;
mod draw;
pub mod layout;
mod names;
mod report;
mod roster;
mod sequence;
mod story;
mod world;

pub use design::{Design, is_design, schema};
pub use oomph_format::{Diagnostic, Severity, Source};
pub use report::Report;
