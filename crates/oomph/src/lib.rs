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
mod channel;
mod color;
mod comfort;
pub mod control;
mod event;
pub mod frame;
mod math;
mod player;
mod rules;
pub mod sound;
mod stage;
pub mod trace;

pub use oomph_format::{Diagnostic, Name, Severity};

pub use crate::color::Color;
pub use crate::comfort::{Comfort, Slider};
pub use crate::event::{Datum, Event, Payload, Stamp};
pub use crate::frame::{Command, Frame};
pub use crate::math::ease::Ease;
pub use crate::player::Player;
pub use crate::player::capacities::Capacities;
pub use crate::player::instance::Handle;
pub use crate::player::snapshot::Snapshot;
pub use crate::player::warning::Warning;
pub use crate::rules::files::{Disk, Files};
pub use crate::rules::trigger::{Change, Trigger};
pub use crate::rules::{LoadError, Rules};
pub use crate::stage::{Body, Camera, Id, Inset, Point, Space};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

/// The loaded form of a rule file, for Oomph's own tools and adapters. It changes with them, and is
/// no part of the stable interface.
#[doc(hidden)]
pub mod model {
    pub use crate::channel::camera::{CameraKick, CameraLerp, CameraShake, CameraZoom};
    pub use crate::channel::duck::AudioDuck;
    pub use crate::channel::game::{Emit, Knockback, Level, Play, Property};
    pub use crate::channel::particles::{Aim, ParticleEmit, Pattern, Preset};
    pub use crate::channel::rumble::Rumble;
    pub use crate::channel::screen::{
        Banner, FLASH_SPACING_S, Filter, FlashOverlay, ScreenEffect, ScreenFade,
    };
    pub use crate::channel::target::{
        Blink, HitFlash, Pivot, Punch, Resize, Squash, Tint, Trail, Vibrate,
    };
    pub use crate::channel::time::{HitPause, Scope, TimeScale};
    pub use crate::channel::world::{Decal, LightFlash, Popup, Spawn};
    pub use crate::player::journal::{Entry, Reason};
    pub use crate::player::start::Anchor;
    pub use crate::rules::bound::{Bindable, Text, Vector};
    pub use crate::rules::condition::{Comparison, Condition, Literal, Test};
    pub use crate::rules::effect::{About, Channel, Clock, Effect, EffectKind, Timing};
    pub use crate::rules::file::{FORMAT_VERSION, Genre, file_fields, file_shape};
    pub use crate::rules::files::Asset;
    pub use crate::rules::link::{Book, LoadedFile, Needs};
    pub use crate::rules::profiles::{PROFILES, is_built_in};
    pub use crate::rules::rule::{Class, Range, Rule, Signature};
    pub use crate::rules::settings::{AtLimits, HitOrder, Settings};
    pub use crate::rules::transition::Transition;
    pub use crate::rules::value::{Between, Binding, Curve, Formula, Value};
}
