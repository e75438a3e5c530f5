//! Game feel as data. A game says what happened, in one line; a rule file says how that should feel.
//!
//! This is the core. It knows no engine: you [`fire`](Player::fire) events at a [`Player`], step it
//! once a frame, and draw the [`Frame`] that comes out. The same events and seed give the same
//! frames on any machine. In a macroquad or ggez game, this is all of it:
//!
//! ```
//! use oomph::{Event, Player, Rules};
//! # let (real_frame_time, enemy_id, camera_target) = (1.0_f32 / 60.0, 7, [100.0, 50.0]);
//!
//! let mut oomph = Player::new(Rules::load("impact")?); // or "juice.jsonc"
//!
//! // When something happens:
//! oomph.fire(Event::new("damaged").target(enemy_id).with("damage", 20));
//!
//! // Every frame:
//! let frame = oomph.step(real_frame_time);
//! let game_frame_time = real_frame_time * frame.time_scale as f32;
//! let [dx, dy] = frame.view().offset;
//! let shaken_target = [camera_target[0] + dx, camera_target[1] + dy];
//! let whiteness = frame.look(enemy_id).map_or(0.0, |look| look.flash.a);
//! let music_db = frame.duck_db("Music");
//! # assert_eq!((game_frame_time, whiteness, music_db), (0.0, 1.0, 0.0));
//! # assert_ne!(shaken_target, camera_target);
//! # assert!(oomph.step(real_frame_time).duck_db("Music") < -5.0);
//! # Ok::<(), oomph::LoadError>(())
//! ```

pub mod camera;
mod capacities;
mod channel;
mod color;
mod comfort;
pub mod control;
mod effect;
mod event;
mod files;
pub mod frame;
mod handle;
mod library;
mod math;
mod parameter;
mod player;
mod rules;
pub mod sound;
mod space;
mod style;
mod surroundings;
mod threshold;
pub mod trace;
mod translator;
mod trigger;
mod value;
mod warning;

pub use oomph_format::{Diagnostic, Name, Severity};

pub use crate::capacities::Capacities;
pub use crate::color::Color;
pub use crate::comfort::{Comfort, Slider};
pub use crate::event::{Datum, Event, Payload, Stamp};
pub use crate::files::{Disk, Files};
pub use crate::frame::{Command, Frame};
pub use crate::handle::Handle;
pub use crate::math::ease::Ease;
pub use crate::math::spring::Spring;
pub use crate::parameter::change::ParameterChange;
pub use crate::player::snapshot::Snapshot;
pub use crate::player::state::Player;
pub use crate::rules::Rules;
pub use crate::rules::error::LoadError;
pub use crate::rules::needs::Needs;
pub use crate::space::{Body, Camera, Id, Inset, Point, Space};
pub use crate::surroundings::Surroundings;
pub use crate::threshold::Threshold;
pub use crate::trigger::{Change, Trigger};
pub use crate::warning::Warning;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

#[doc(hidden)]
pub mod model;
