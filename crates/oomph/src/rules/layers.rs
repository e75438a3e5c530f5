//! The sections of several files, laid over one another.

use std::sync::Arc;

use oomph_format::{Map, Name, Place, Placed};

use crate::camera::follow::Follow;
use crate::camera::follow_3d::Follow3d;
use crate::channel::user::UserKinds;
use crate::control::combo::Combo;
use crate::control::movement::MovementEntry;
use crate::library::preset::Preset;
use crate::library::settings::Settings;
use crate::parameter::declaration::Parameter;
use crate::rules::file::Genre;
use crate::rules::rule::Rule;
use crate::rules::set::LoadedFile;
use crate::rules::transition::Transition;
use crate::sound::cue::Cue;
use crate::sound::short::Short;
use crate::sound::track::Track;

/// The sections of all the files so far, each later one laid over those before.
#[derive(Clone)]
pub(crate) struct Layers {
    pub genre: Option<Genre>,
    pub settings: Settings,
    pub settings_places: Vec<Place>,
    pub files: Vec<LoadedFile>,
    pub rules: Map<Placed<Rule>>,
    pub parameters: Map<Placed<Parameter>>,
    pub parameter_uses: Vec<Placed<Name>>,
    pub user_kinds: UserKinds,
    pub particles: Map<Arc<Placed<Preset>>>,
    pub sounds: Map<Short<Cue>>,
    pub music: Map<Track>,
    pub transitions: Map<Placed<Transition>>,
    pub movement: Map<Placed<MovementEntry>>,
    pub cameras: Map<Placed<Follow>>,
    pub cameras_3d: Map<Placed<Follow3d>>,
    pub combos: Map<Placed<Combo>>,
}
