//! What a player holds.

use std::sync::Arc;

use oomph_format::Placed;

use crate::capacities::Capacities;
use crate::channel::Channels;
use crate::comfort::Comfort;
use crate::effect::about::Channel;
use crate::effect::instance::Instances;
use crate::effect::limiter::Limiter;
use crate::effect::positions::Positions;
use crate::effect::span::Clocks;
use crate::frame::Frame;
use crate::frame::user::ArgumentLists;
use crate::handle::Handle;
use crate::parameter::store::Parameters;
use crate::player::cooldown::Cooldowns;
use crate::player::history::History;
use crate::player::holds::Holds;
use crate::player::journal::Journal;
use crate::player::loops::Loops;
use crate::player::schedule::Schedule;
use crate::player::transition::Transitions;
use crate::rules::Rules;
use crate::rules::rule::Rule;
use crate::space::{Camera, Id, Inset};
use crate::style::Style;
use crate::translator::Translator;
use crate::warning::Warnings;

/// Plays rules. [`fire`](Self::fire) events at it, and [`step`](Self::step) it once a frame.
#[derive(Clone, Debug)]
pub struct Player {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) comfort: Comfort,
    pub(super) limiter: Limiter,
    /// The smallest texel of the targets since the scene or the rules last changed.
    pub(super) texel: Option<f32>,
    pub(super) translator: Translator,
    pub(super) lists: ArgumentLists,
    pub(super) capacities: Capacities,
    pub(super) cameras: Vec<Camera>,
    pub(super) insets: Vec<Inset>,
    pub(super) paused: bool,
    pub(super) game_speed: f64,
    pub(super) now: Clocks,
    /// The speed at which the game's clock runs until the next step.
    pub(super) time_scale: f64,
    pub(super) instances: Instances,
    /// Fired since the last step.
    pub(super) queue: Vec<Handle>,
    pub(super) parameters: Parameters,
    pub(super) holds: Holds,
    pub(super) cooldowns: Cooldowns,
    pub(super) history: History,
    pub(super) schedule: Schedule,
    pub(super) channels: Channels,
    pub(super) transitions: Transitions,
    pub(super) positions: Positions,
    pub(super) loops: Loops,
    /// From a restore until the next step, the loops that the adapter really plays.
    pub(super) audible: Option<Loops>,
    pub(super) muted: [bool; Channel::ALL.len()],
    pub(super) muted_effects: Option<(Arc<Placed<Rule>>, Vec<usize>)>,
    pub(super) are_thresholds_muted: bool,
    pub(super) lists_target_parameters: bool,
    pub(super) warnings: Warnings,
    pub(super) journal: Journal,
    /// The last id that was given to anything in a frame.
    pub(super) ids: Id,
    pub(super) frame: Frame,
}

impl Player {
    /// As in `Tick`.
    pub(super) fn pixel(&self) -> Option<f32> {
        let settings = &self.rules.0.settings;
        let given = settings.pixel_size.map(|it| it as f32);
        match settings.style {
            Style::Pixel => given.or(self.texel).or(Some(1.0)),
            _ => settings.whole_pixels.then_some(given.unwrap_or(1.0)),
        }
    }
}
