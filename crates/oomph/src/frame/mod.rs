//! What a step gives: the levels to show, and the commands to carry out.
//!
//! Levels are relative to the game's own values. With nothing running, every list is empty and
//! every number leaves the game's as it is.

pub(crate) mod command;
pub(crate) mod hud;
pub(crate) mod look;
pub(crate) mod replica;
pub(crate) mod screen;
pub mod shading;
pub(crate) mod sound;
pub(crate) mod text;
pub(crate) mod user;
pub(crate) mod wipe;
pub(crate) mod world;

use oomph_format::Name;

pub use self::command::{Command, PropertyValue};
pub use self::hud::{Counter, Flyer, Reveal};
pub use self::look::{Look, Tilt, View};
pub use self::replica::{Dissolve, Piece, Replica};
pub use self::screen::{Banner, Glitch, Grade, Screen, Shockwave};
pub use self::sound::{BusFilter, Duck};
pub use self::text::TextStyle;
pub use self::user::{Argument, Arguments, DrawnOn, UserEffect};
pub use self::wipe::{Wipe, WipePattern, WipeShape};
pub use self::world::{Decal, Ghost, Light, Particle, ParticleBatch, Popup, Spawn, Triangle};
pub use crate::library::preset::Blend;
use crate::space::{Camera, Id};
pub use crate::value::mask::Mask;
pub use crate::value::texture::Texture;
use crate::warning::Warning;

/// Everything that one frame should show and do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The speed at which to run the game: its own, times any effect. 0 in a hit-pause.
    pub time_scale: f64,
    /// The targets that are in a hit-pause of their own, in order of their numbers.
    pub paused_targets: Vec<Id>,
    /// One view for each camera, in the order given.
    pub views: Vec<View>,
    /// What covers the picture.
    pub screen: Screen,
    /// The targets that are not at rest.
    pub looks: Vec<Look>,
    /// The particles. A batch keeps its position in the list while it has any.
    pub particles: Vec<ParticleBatch>,
    /// The popups, oldest first.
    pub popups: Vec<Popup>,
    /// The decals, oldest first.
    pub decals: Vec<Decal>,
    /// The light flashes.
    pub lights: Vec<Light>,
    /// The after-images, oldest first.
    pub ghosts: Vec<Ghost>,
    /// The copies of targets' pictures.
    pub replicas: Vec<Replica>,
    /// The pieces of all of those.
    pub pieces: Vec<Piece>,
    /// Ribbons and slashes, from the bottom up. They lie just under the particles.
    pub triangles: Vec<Triangle>,
    /// The spawned scenes.
    pub spawns: Vec<Spawn>,
    /// The labels that show a rolling number, one for each.
    pub counters: Vec<Counter>,
    /// The labels that are being typed out, one for each.
    pub reveals: Vec<Reveal>,
    /// The pictures that fly across the screen.
    pub flyers: Vec<Flyer>,
    /// The effects of the user's own, in the order of the `effects` section, and then oldest first.
    pub user_effects: Vec<UserEffect>,
    /// The buses that are ducked.
    pub ducks: Vec<Duck>,
    /// The buses that are filtered.
    pub filters: Vec<BusFilter>,
    /// The gamepads that rumble.
    pub rumble: Vec<Rumble>,
    /// The parameters that the game has set.
    pub parameters: Vec<ParameterLevel>,
    /// What to do once, in this order.
    pub commands: Vec<Command>,
    /// What to tell the developer.
    pub warnings: Vec<Warning>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            time_scale: 1.0,
            paused_targets: Vec::new(),
            views: vec![View::STILL],
            screen: Screen::default(),
            looks: Vec::new(),
            particles: Vec::new(),
            popups: Vec::new(),
            decals: Vec::new(),
            lights: Vec::new(),
            ghosts: Vec::new(),
            replicas: Vec::new(),
            pieces: Vec::new(),
            triangles: Vec::new(),
            spawns: Vec::new(),
            counters: Vec::new(),
            reveals: Vec::new(),
            flyers: Vec::new(),
            user_effects: Vec::new(),
            ducks: Vec::new(),
            filters: Vec::new(),
            rumble: Vec::new(),
            parameters: Vec::new(),
            commands: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl Frame {
    /// The view of the first camera, which is the only one in most games.
    pub fn view(&self) -> &View {
        self.views.first().unwrap_or(&View::STILL)
    }

    /// A target's look, unless it is at rest.
    pub fn look(&self, target: Id) -> Option<&Look> {
        self.looks.iter().find(|look| look.target == target)
    }

    /// The speed at which to run one target: 0 during its own hit-pause.
    pub fn time_scale_of(&self, target: Id) -> f64 {
        if self.paused_targets.binary_search(&target).is_ok() {
            0.0
        } else {
            self.time_scale
        }
    }

    /// The decibels to add to a bus's own volume.
    pub fn duck_db(&self, bus: &str) -> f32 {
        self.ducks
            .iter()
            .find(|duck| duck.bus == bus)
            .map_or(0.0, |duck| duck.db)
    }

    /// What filters a bus, if anything does.
    pub fn filter(&self, bus: &str) -> Option<&BusFilter> {
        self.filters.iter().find(|filter| filter.bus == bus)
    }

    /// How many particles are alive.
    pub fn particle_count(&self) -> usize {
        self.particles.iter().map(|batch| batch.count).sum()
    }

    /// Whether a replica has taken the place of a target.
    pub fn is_replaced(&self, target: Id) -> bool {
        self.replicas
            .iter()
            .any(|it| it.stands_in && it.target == target)
    }

    /// A batch like this empty one, for quads that no emitter gave birth to.
    pub(crate) fn loose_batch(&mut self, like: ParticleBatch) -> &mut ParticleBatch {
        let all = &mut self.particles;
        let same = all.iter().position(|it| it.is_loose && it.is_like(&like));
        let spare = || {
            all.iter()
                .position(|it| it.is_loose && it.particles.is_empty())
        };
        let at = same.or_else(spare).unwrap_or(all.len());
        let like = ParticleBatch {
            is_loose: true,
            ..like
        };
        match all.get_mut(at) {
            Some(_) if same.is_some() => {}
            Some(old) => old.turn_into(like),
            None => all.push(like),
        }
        &mut all[at]
    }

    /// Back to rest, keeping its memory.
    pub(crate) fn reset(&mut self, cameras: &[Camera]) {
        self.paused_targets.clear();
        self.views.clear();
        self.views.extend(cameras.iter().map(|camera| View {
            camera: camera.id,
            ..View::STILL
        }));
        self.screen = Screen::default();
        self.looks.clear();
        for batch in &mut self.particles {
            batch.clear();
        }
        self.popups.clear();
        self.decals.clear();
        self.lights.clear();
        self.ghosts.clear();
        self.replicas.clear();
        self.pieces.clear();
        self.triangles.clear();
        self.spawns.clear();
        self.counters.clear();
        self.reveals.clear();
        self.flyers.clear();
        self.user_effects.clear();
        self.ducks.clear();
        self.filters.clear();
        self.rumble.clear();
        self.parameters.clear();
        self.commands.clear();
        self.warnings.clear();
    }
}

/// A value of a parameter that the game has set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParameterLevel {
    /// The parameter's name.
    pub name: Name,
    /// The target whose own value it is. `None` for the global one.
    pub target: Option<Id>,
    /// The smoothed value, which effects follow.
    pub level: f64,
}

/// The motors of a gamepad, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// Which gamepad. `None` stands for each that has no entry of its own.
    pub pad: Option<u32>,
    /// The heavy, low motor.
    pub low: f32,
    /// The light, high motor.
    pub high: f32,
}
