//! The effect kinds, and how those that run at once are mixed. One module a channel.

pub(crate) mod audio_filter;
pub(crate) mod camera;
pub(crate) mod duck;
pub(crate) mod game;
pub(crate) mod hud;
pub(crate) mod invoke;
pub(crate) mod particles;
pub(crate) mod replica;
pub(crate) mod rumble;
pub(crate) mod screen;
pub(crate) mod sound;
pub(crate) mod target;
pub(crate) mod time;
pub(crate) mod user;
pub(crate) mod world;

use crate::capacities::Capacities;
use crate::channel::sound::mixer::Sound;
use crate::effect::tick::Tick;
use crate::frame::Frame;

#[derive(Clone, Debug)]
pub(crate) struct Channels {
    pub time: time::Channel,
    pub camera: camera::Channel,
    pub screen: screen::Channel,
    pub target: target::Channel,
    pub particles: particles::Channel,
    pub world: world::Channel,
    pub hud: hud::Channel,
    pub duck: duck::Channel,
    pub audio_filters: audio_filter::Channel,
    pub sound: Sound,
    pub rumble: rumble::Channel,
    pub game: game::Channel,
    pub user: user::Channel,
    /// For the kinds that keep nothing.
    pub nothing: (),
}

impl Channels {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            time: time::Channel::new(capacities),
            camera: camera::Channel::new(capacities),
            screen: screen::Channel::new(capacities),
            target: target::Channel::new(capacities),
            particles: particles::Channel::new(capacities),
            world: world::Channel::new(capacities),
            hud: hud::Channel::new(capacities),
            duck: duck::Channel::new(capacities),
            audio_filters: audio_filter::Channel::new(capacities),
            sound: Sound::new(capacities),
            rumble: rumble::Channel::new(capacities),
            game: game::Channel::new(capacities),
            user: user::Channel::new(capacities),
            nothing: (),
        }
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        // First, since the sound channel reads the time scale.
        let bend = self.time.mix(tick, frame);
        self.camera.mix(tick, frame);
        self.screen.mix(tick, frame);
        // Before the targets, whose looks say which have a shader.
        self.user.mix(tick, frame);
        self.target.mix(tick, frame);
        self.particles.mix(tick, frame);
        self.world.mix(tick, frame);
        self.hud.mix(&mut self.sound, tick, frame);
        self.duck.mix(tick, frame);
        self.audio_filters.mix(tick, frame);
        self.sound.mix(bend, tick, frame);
        self.rumble.mix(tick, frame);
        self.game.mix(tick, frame);
    }

    /// Drops what outlives its event, and so would not end with it.
    pub fn clear(&mut self) {
        self.camera.clear();
        self.screen.clear();
        self.particles.clear();
        self.world.clear();
        self.target.replicas.clear();
    }

    /// Drops what these events have left behind.
    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) {
        self.particles.cancel(&is_cancelled);
        self.world.cancel(&is_cancelled);
        self.target.replicas.cancel(&is_cancelled);
    }

    /// After a restore, goes on from the ids that the abandoned future gave out.
    pub fn number_after(&mut self, abandoned: &Self) {
        self.target.number_after(&abandoned.target);

        self.sound.number_after(&abandoned.sound);
    }

    /// Whether nothing has outlived its event.
    pub fn is_idle(&self) -> bool {
        self.has_only_remains() && self.world.is_idle() && self.target.replicas.is_idle()
    }

    /// Whether nothing has but shards, corpses and decals.
    pub fn has_only_remains(&self) -> bool {
        self.screen.is_idle() && self.particles.is_idle() && self.sound.is_idle()
    }
}
