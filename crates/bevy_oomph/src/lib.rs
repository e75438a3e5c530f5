//! Game feel as data, for Bevy. Say what happened, in one line; `assets/juice.jsonc` says how that
//! should feel, and is reloaded as you edit it.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_oomph::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, OomphPlugin::default()))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Camera2d, OomphCamera));
//!         let enemy = commands.spawn(Sprite::sized(Vec2::splat(32.0))).id();
//!         commands.fire(Fire::new("enemy_hit").target(enemy).with("damage", 12));
//!     })
//!     .run();
//! ```
//!
//! Without the features `2d`, `3d` and `audio`, only time, events and the controls are left, which
//! is what a server needs.

#[cfg(feature = "audio")]
mod audio;
mod clock;
mod commands;
pub mod control;
mod deliver;
#[cfg(feature = "render")]
mod draw;
mod entity_pool;
mod fire;
mod level;
#[cfg(feature = "render")]
mod menu;
mod outcome;
mod parameter;
mod player;
mod plugin;
mod pose;
mod property;
mod reload;
mod rule_file;
mod rumble;
mod scene;
mod schedule;
mod space;
mod spawn;
mod step;
mod ui_nodes;

pub use oomph::{self, Change, Comfort, Rules, Slider, Spring};

#[cfg(feature = "audio")]
pub use crate::audio::BusPlayer;
#[cfg(feature = "audio")]
pub use crate::audio::OomphAudio;
pub use crate::clock::OwnTimeScale;
pub use crate::commands::{OomphCommands, ParameterCommands};
#[cfg(feature = "render")]
pub use crate::draw::OomphStyle;
pub use crate::fire::{Fire, PayloadValue, Playing};
pub use crate::level::OomphSolid;
#[cfg(feature = "render")]
pub use crate::menu::OomphUi;
pub use crate::outcome::{Animate, Called, Emitted, Finished, Knockback, Recoil, SwapScene};
pub use crate::parameter::SetParameter;
pub use crate::player::Oomph;
pub use crate::plugin::OomphPlugin;
pub use crate::rule_file::RuleFile;
pub use crate::scene::{OomphArea, OomphCamera, OomphGroups, OomphIgnore};
pub use crate::schedule::OomphUpdate;
pub use crate::spawn::SpawnedScene;

/// What most games need.
pub mod prelude {
    pub use crate::{
        Change, Emitted, Finished, Fire, Knockback, Oomph, OomphArea, OomphCamera, OomphCommands,
        OomphGroups, OomphIgnore, OomphPlugin, OomphSolid, OwnTimeScale, ParameterCommands,
        Playing, SetParameter, Slider, SpawnedScene, SwapScene,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
