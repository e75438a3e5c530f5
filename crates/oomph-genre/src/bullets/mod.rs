//! Bullet patterns: aimed, fixed-angle, fan, spiral and ring, combined and timed.
//!
//! Positions are in pixels from the arena's top left corner. Angles run clockwise from the right,
//! so 90° is down.
//!
//! ```
//! use oomph_genre::{Design, Source};
//!
//! let text = r#"{ "kind": "bullets", "emitters": [{ "type": "ring", "count": 12 }] }"#;
//! let design = Design::load(Source::new("ring.jsonc", text)).unwrap();
//! let mut pattern = design.bullets().unwrap();
//! let contacts = pattern.step(1.0 / 60.0, Some([192.0, 400.0]));
//! assert!(contacts.is_empty());
//! assert_eq!(pattern.bullets().len(), 12);
//! ```

mod check;
mod figure;
mod grid;
mod pattern;
mod search;
mod shots;
mod spec;

pub(crate) use check::study;
pub use pattern::{Bullet, Contact, Pattern, Touch};
pub(crate) use spec::Spec;
