//! Godot's three kinds of player behind one face, and a pool of idle ones.

use godot::classes::audio_stream_player_3d::AttenuationModel;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    AudioStream, AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D, Viewport,
};
use godot::prelude::*;
use oomph::Space;
use oomph::sound::Position;

use crate::kept::Kept;
use crate::spaces::Spaces;

/// Cues follow an area's reverb or bus on this layer. It was Godot's default until 4.7.
const AREA_MASK: u32 = 1;

/// The viewport in whose world a positional sound plays.
pub(super) struct SoundWorld {
    viewport: Kept<Node>,
    is_3d: bool,
}

impl SoundWorld {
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
            viewport: Kept::new(viewport.upcast()),
            is_3d: space.is_3d(),
        })
    }
}

pub(super) enum Player {
    Plain(Kept<AudioStreamPlayer>),
    TwoD(Kept<AudioStreamPlayer2D>),
    ThreeD(Kept<AudioStreamPlayer3D>),
}

/// The three have the same methods, but no common base class. It gives `None` if the game has freed it.
macro_rules! each {
    ($player:expr, $it:pat => $action:expr) => {
        match &*$player {
            Player::Plain(kept) => kept.cloned().map(|$it| $action),
            Player::TwoD(kept) => kept.cloned().map(|$it| $action),
            Player::ThreeD(kept) => kept.cloned().map(|$it| $action),
        }
    };
}

impl Player {
    fn new(world: Option<&SoundWorld>) -> Self {
        match world.map(|world| world.is_3d) {
            None => Self::Plain(Kept::new(AudioStreamPlayer::new_alloc())),
            Some(false) => {
                let mut player = AudioStreamPlayer2D::new_alloc();
                player.set_area_mask(AREA_MASK);
                Self::TwoD(Kept::new(player))
            }
            Some(true) => {
                let mut player = AudioStreamPlayer3D::new_alloc();
                player.set_area_mask(AREA_MASK);
                // `max_distance` alone then sets the fall-off, as it does in 2D.
                player.set_attenuation_model(AttenuationModel::DISABLED);
                player.set_attenuation_filter_db(-6.0);
                player.set_max_db(6.0);
                Self::ThreeD(Kept::new(player))
            }
        }
    }

    fn suits(&self, world: Option<&SoundWorld>) -> bool {
        match (self, world) {
            (Self::Plain(_), _) | (_, None) => matches!(self, Self::Plain(_)) && world.is_none(),
            (_, Some(world)) => {
                matches!(self, Self::ThreeD(_)) == world.is_3d
                    && self
                        .node()
                        .and_then(|it| it.get_parent())
                        .is_some_and(|it| world.viewport.is(&it))
            }
        }
    }

    fn node(&self) -> Option<Gd<Node>> {
        each!(self, it => it.upcast())
    }

    pub fn is_usable(&self) -> bool {
        each!(self, it => it.is_inside_tree()) == Some(true)
    }

    pub fn set_stream(&mut self, stream: &Gd<AudioStream>) {
        each!(self, mut it => it.set_stream(stream));
    }

    pub fn set_bus(&mut self, bus: &str) {
        each!(self, mut it => it.set_bus(bus));
    }

    pub fn set_volume_db(&mut self, decibels: f64) {
        each!(self, mut it => it.set_volume_db(decibels as f32));
        self.apply_now();
    }

    pub fn adjust(&mut self, pitch: f64, position: Option<Position>) {
        each!(self, mut it => it.set_pitch_scale(pitch as f32));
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
            Self::TwoD(kept) => kept.cloned().into_iter().for_each(|mut it| {
                it.set_position(Vector2::new(x, y));
                it.set_max_distance(max_distance as f32);
            }),
            Self::ThreeD(kept) => kept.cloned().into_iter().for_each(|mut it| {
                it.set_position(Vector3::new(x, y, z));
                it.set_max_distance(max_distance as f32);
            }),
        }
    }

    pub fn play(&mut self) {
        if self.is_usable() {
            each!(self, mut it => it.play());
            self.apply_now();
        }
    }

    /// A positional player waits for the next physics tick, which may be several frames after the
    /// picture.
    fn apply_now(&mut self) {
        if !matches!(self, Self::Plain(_))
            && self.is_playing()
            && let Some(mut node) = self.node()
        {
            node.notify(NodeNotification::INTERNAL_PHYSICS_PROCESS);
        }
    }

    pub fn is_playing(&self) -> bool {
        each!(self, it => it.is_playing()) == Some(true)
    }

    pub fn position_s(&self) -> f64 {
        each!(self, it => it.clone().get_playback_position().into()).unwrap_or_default()
    }
}

pub(super) struct Players {
    parent: Kept<Node>,
    idle: Vec<Player>,
}

impl Players {
    pub fn new(parent: Kept<Node>) -> Self {
        Self {
            parent,
            idle: Vec::new(),
        }
    }

    pub fn take(&mut self, world: Option<&SoundWorld>) -> Option<Player> {
        self.idle.retain(Player::is_usable);
        if let Some(at) = self.idle.iter().position(|player| player.suits(world)) {
            return Some(self.idle.swap_remove(at));
        }
        let mut parent = world
            .map_or(&self.parent, |world| &world.viewport)
            .in_tree()?
            .clone();
        let player = Player::new(world);
        let mut node = player.node()?;
        // The core decides what a pause silences.
        node.set_process_mode(ProcessMode::ALWAYS);
        parent
            .add_child_ex(&node)
            .internal(InternalMode::BACK)
            .done();
        Some(player)
    }

    pub fn give_back(&mut self, player: Player) {
        if each!(&player, mut it => it.set_stream(Gd::null_arg())).is_some() {
            self.idle.push(player);
        }
    }
}
