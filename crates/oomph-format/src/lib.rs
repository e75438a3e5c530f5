//! The file format behind Oomph's rule and design files.
//!
//! A type is declared once with [`declare!`], [`choice!`] or [`tagged!`]. Reading it from JSON
//! with comments, its error messages, its [`Shape`] and its [JSON Schema](json_schema) all come
//! from that declaration.
//!
//! This crate serves Oomph's own crates. Games use `oomph`, which re-exports what they need.
//!
//! ```
//! use oomph_format::{Reader, Source, Unit, declare};
//!
//! declare! {
//!     /// A door that swings.
//!     pub struct Door {
//!         /// How long it takes to open.
//!         open_s: f64 = 0.4, unit(Unit::Seconds), limits(0.0, 10.0), good(0.2, 0.6);
//!     }
//! }
//!
//! let mut reader = Reader::new(Source::new("door.jsonc", r#"{ "opens": 1 }"#));
//! let door: Door = reader.read_document().unwrap();
//! assert_eq!(door.open_s, 0.4);
//! assert_eq!(reader.finish()[0].fix, "did you mean `open_s`?");
//! ```

mod declared;
mod diagnostic;
mod macros;
mod node;
mod parse;
mod reader;
mod schema;
mod shape;
mod source;
mod spec;

pub use declared::{Declared, Map, OneOrMany, Placed, Record};
pub use diagnostic::{Diagnostic, Severity, nearest, suggestion};
pub use node::{Data, Entry, Node};
pub use parse::{MAX_DEPTH, MAX_FILE_BYTES};
pub use reader::Reader;
pub use schema::json_schema;
pub use serde_json::json;
pub use shape::{Field, Shape, Unit, Variant};
pub use source::{Place, Source};
pub use spec::Spec;

/// A short string that clones without allocating.
pub type Name = smol_str::SmolStr;
