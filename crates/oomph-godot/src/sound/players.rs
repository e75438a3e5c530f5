//! Godot's three kinds of player behind one face, and a pool of idle ones.

use godot::classes::Viewport;
use godot::classes::audio_stream_player_3d::AttenuationModel;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{AudioStream, AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D};
use godot::prelude::*;
use oomph::Space;
use oomph::sound::Position;

use crate::target::Spaces;

/// Cues follow an area's reverb or bus on this layer. It was Godot's default until 4.7.
const AREA_MASK: u32 = 1;

/// The viewport in whose world a positional sound plays.
pub(super) struct Stage {
    viewport: Gd<Node>,
    is_3d: bool,
}

impl Stage {
    /// `None` where nothing listens, as on a canvas layer. A cue plays from no place there, which is
    /// better than not at all.
    pub fn of(space: Space, spaces: &Spaces) -> Option<Self> {
        let viewport = spaces.host(space)?.try_cast::<Viewport>().ok()?;
        let listens = match space.is_3d() {
            true => {
                crate::engine::camera_3d(&viewport).is_some() && viewport.is_audio_listener_3d()
            }
            false => viewport.is_audio_listener_2d(),
        };
        listens.then(|| Self {
            viewport: viewport.upcast(),
            is_3d: space.is_3d(),
        })
    }
}

pub(super) enum Player {
    Plain(Gd<AudioStreamPlayer>),
    Flat(Gd<AudioStreamPlayer2D>),
    Deep(Gd<AudioStreamPlayer3D>),
}

/// The three have the same methods, but no common base class.
macro_rules! each {
    ($player:expr, $it:ident => $action:expr) => {
        match $player {
            Player::Plain($it) => $action,
            Player::Flat($it) => $action,
            Player::Deep($it) => $action,
        }
    };
}

impl Player {
    fn new(stage: Option<&Stage>) -> Self {
        match stage.map(|stage| stage.is_3d) {
            None => Self::Plain(AudioStreamPlayer::new_alloc()),
            Some(false) => {
                let mut player = AudioStreamPlayer2D::new_alloc();
                player.set_area_mask(AREA_MASK);
                Self::Flat(player)
            }
            Some(true) => {
                let mut player = AudioStreamPlayer3D::new_alloc();
                player.set_area_mask(AREA_MASK);
                // `max_distance` alone then sets the fall-off, as it does in 2D.
                player.set_attenuation_model(AttenuationModel::DISABLED);
                player.set_attenuation_filter_db(-6.0);
                player.set_max_db(6.0);
                Self::Deep(player)
            }
        }
    }

    fn suits(&self, stage: Option<&Stage>) -> bool {
        match (self, stage) {
            (Self::Plain(_), _) | (_, None) => matches!(self, Self::Plain(_)) && stage.is_none(),
            (_, Some(stage)) => {
                matches!(self, Self::Deep(_)) == stage.is_3d
                    && self.node().get_parent().as_ref() == Some(&stage.viewport)
            }
        }
    }

    fn node(&self) -> Gd<Node> {
        each!(self, it => it.clone().upcast())
    }

    /// A game can free any node, this one too.
    pub fn is_usable(&self) -> bool {
        each!(self, it => it.is_instance_valid() && it.is_inside_tree())
    }

    pub fn set_up(&mut self, stream: &Gd<AudioStream>, bus: &StringName) {
        each!(self, it => {
            it.set_stream(stream);
            it.set_bus(bus);
        });
    }

    pub fn set_volume_db(&mut self, decibels: f64) {
        each!(&mut *self, it => it.set_volume_db(decibels as f32));
        self.apply_now();
    }

    pub fn adjust(&mut self, pitch: f64, position: Option<Position>) {
        each!(&mut *self, it => it.set_pitch_scale(pitch as f32));
        let Some(Position {
            point: [x, y, z],
            max_distance,
            ..
        }) = position
        else {
            return;
        };
        match self {
            Self::Plain(_) => {}
            Self::Flat(it) => {
                it.set_position(Vector2::new(x, y));
                it.set_max_distance(max_distance as f32);
            }
            Self::Deep(it) => {
                it.set_position(Vector3::new(x, y, z));
                it.set_max_distance(max_distance as f32);
            }
        }
    }

    pub fn play(&mut self) {
        each!(&mut *self, it => it.play());
        self.apply_now();
    }

    /// A positional player waits for the next physics tick, which may be several frames after the
    /// picture.
    fn apply_now(&mut self) {
        if !matches!(self, Self::Plain(_)) && each!(&*self, it => it.is_playing()) {
            self.node()
                .notify(NodeNotification::INTERNAL_PHYSICS_PROCESS);
        }
    }

    pub fn is_playing(&self) -> bool {
        each!(self, it => it.is_playing())
    }

    pub fn position_s(&mut self) -> f64 {
        each!(self, it => it.get_playback_position().into())
    }
}

pub(super) struct Players {
    parent: Gd<Node>,
    idle: Vec<Player>,
}

impl Players {
    pub fn new(parent: Gd<Node>) -> Self {
        Self {
            parent,
            idle: Vec::new(),
        }
    }

    pub fn take(&mut self, stage: Option<&Stage>) -> Option<Player> {
        self.idle.retain(Player::is_usable);
        if let Some(at) = self.idle.iter().position(|player| player.suits(stage)) {
            return Some(self.idle.swap_remove(at));
        }
        let parent = stage.map_or(&self.parent, |stage| &stage.viewport);
        if !parent.is_instance_valid() || !parent.is_inside_tree() {
            return None;
        }
        let player = Player::new(stage);
        // The core decides what a pause silences.
        player.node().set_process_mode(ProcessMode::ALWAYS);
        parent
            .clone()
            .add_child_ex(&player.node())
            .internal(InternalMode::BACK)
            .done();
        Some(player)
    }

    pub fn give_back(&mut self, mut player: Player) {
        if each!(&player, it => it.is_instance_valid()) {
            each!(&mut player, it => it.set_stream(Gd::null_arg()));
            self.idle.push(player);
        }
    }
}
