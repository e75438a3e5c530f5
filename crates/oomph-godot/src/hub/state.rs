//! What the addon holds.

use std::path::PathBuf;
use std::time::SystemTime;

use godot::classes::{SceneTreeTimer, TranslationServer};
use godot::prelude::*;
use oomph::{Handle, Name, Player, Rules};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::Game;
use crate::kept::Kept;
use crate::level::Viewpoint;
use crate::outbox::Outbox;
use crate::picture::Picture;
use crate::sound::{Filters, Sound};
use crate::spaces::Spaces;

pub struct Hub {
    pub player: Player,
    pub loading: Loading,
    pub spaces: Spaces,
    pub viewpoint: Viewpoint,
    pub clock: FrameClock,
    pub game: Game,
    pub watches: Watches,
    /// The controls that have been fired at since the last step. Their containers may yet move them.
    pub unplaced: Vec<(Handle, Kept<Node>)>,
    /// These two are there while the driver is in the tree.
    pub picture: Option<Picture>,
    pub sound: Option<Sound>,
    pub filters: Filters,
    /// The parameters that the tuning panel holds, and that the game cannot set meanwhile.
    pub pinned: Vec<Name>,
    pub outbox: Outbox,
}

impl Hub {
    pub(super) fn new() -> Self {
        let mut hub = Self {
            player: Player::new(Rules::default()),
            loading: Loading::default(),
            spaces: Spaces::default(),
            viewpoint: Viewpoint::default(),
            clock: FrameClock::default(),
            game: Game::default(),
            watches: Watches::default(),
            unplaced: Vec::new(),
            picture: None,
            sound: None,
            filters: Filters::default(),
            pinned: Vec::new(),
            outbox: Outbox::default(),
        };
        hub.player.list_global_parameters_only();
        crate::comfort::load(hub.player.comfort_mut());
        hub.player.set_translator(|text| {
            let translated = TranslationServer::singleton().translate(text).to_string();
            (translated != text).then_some(translated)
        });
        if crate::engine::in_editor() {
            hub.player.mute_parameter_triggers();
        }
        hub.load_default_rules();
        hub
    }
}

/// Where the driver stands in time.
#[derive(Default)]
pub struct FrameClock {
    pub tree: Option<Gd<SceneTree>>,
    pub driver: Option<Kept<Node>>,
    /// Nodes get no unscaled delta, and the wall clock is wrong under `--fixed-fps`. A timer that
    /// ignores the time scale is right in both.
    pub stopwatch: Option<Gd<SceneTreeTimer>>,
    /// The process frames in which it last stepped, and last caught up with late events.
    pub stepped_in: Option<u64>,
    pub caught_up_in: Option<u64>,
    pub scene: Option<InstanceId>,
    /// The last step left something to clear away.
    pub busy: bool,
    /// The real time that has been stepped through.
    pub elapsed_s: f64,
    /// While this is set, steps take only the time that is put in it.
    pub by_hand: Option<f64>,
}

#[derive(Default)]
pub struct Loading {
    /// What was asked for, each laid over those before.
    pub roots: Vec<String>,
    /// The project's file does not exist, and nothing else has been loaded.
    pub(super) missing: bool,
    pub(super) stamps: Vec<(Option<(SystemTime, u64)>, PathBuf)>,
    pub(super) since_poll_s: f64,
}

/// For each node and prefix, the signals that are connected: those of its script, and those of its class
/// that have a rule.
#[derive(Default)]
pub struct Watches {
    pub(super) nodes: FxHashMap<(InstanceId, String), FxHashSet<String>>,
    pub(super) prune_at: usize,
}
