//! The core's player, as a resource.

use std::collections::VecDeque;

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use oomph::{Comfort, Frame, ParameterChange, Player, Rules};

use crate::space::entity_of;
use crate::{Fire, Playing, RuleFile};

/// A game that makes up names must not grow the set of given warnings without end.
const MOST_WARNINGS: usize = 256;

/// The rules in use, what is playing, and the comfort settings.
#[derive(Resource)]
pub struct Oomph {
    pub(crate) player: Player,
    pub(crate) file: Option<Handle<RuleFile>>,
    /// Whether `file` has yet to load or fail.
    pub(crate) loading: bool,
    /// Whether the pipelines that draw effects are still being compiled.
    pub(crate) warming_up: bool,
    /// What was fired before Oomph was ready, in order.
    pub(crate) early: VecDeque<Fire>,
    /// And the last value that each parameter was given.
    pub(crate) early_parameters: Vec<ParameterChange>,
    pub(crate) handles: HashMap<Playing, oomph::Handle>,
    pub(crate) tickets: HashMap<oomph::Handle, Playing>,
    /// The further tickets of stamped events that were fired again.
    pub(crate) repeats: Vec<(oomph::Handle, Playing)>,
    /// What effects multiply the game's speed by, as of the last step that was not paused.
    pub(crate) time_factor: f64,
    warned: HashSet<String>,
}

impl Oomph {
    pub(crate) fn new(player: Player) -> Self {
        Self {
            player,
            file: None,
            loading: false,
            warming_up: false,
            early: default(),
            early_parameters: default(),
            handles: default(),
            tickets: default(),
            repeats: default(),
            time_factor: 1.0,
            warned: default(),
        }
    }

    /// Whether the rule file has loaded and effects can be drawn. Until then, what is fired waits.
    pub fn is_ready(&self) -> bool {
        !self.loading && !self.warming_up
    }

    /// The rules that new events run.
    pub fn rules(&self) -> &Rules {
        self.player.rules()
    }

    /// Changes to another rule file, once that has loaded. What is playing plays on.
    pub fn use_rules(&mut self, file: Handle<RuleFile>) {
        self.file = Some(file);
        self.loading = true;
    }

    /// The comfort settings.
    pub fn comfort(&self) -> &Comfort {
        self.player.comfort()
    }

    /// The comfort settings, to change.
    pub fn comfort_mut(&mut self) -> &mut Comfort {
        self.player.comfort_mut()
    }

    /// What a parameter was last set to, before smoothing: the target's own value, or else the global one, or
    /// else its default. `None` if the rules have none of this name.
    pub fn parameter(&self, name: &str, target: Option<Entity>) -> Option<f64> {
        self.player.parameter(name, target.map(Entity::to_bits))
    }

    /// Whether anything that an event started is still running or yet to start.
    pub fn is_playing(&self, playing: Playing) -> bool {
        self.handles.contains_key(&playing)
            || self.early.iter().any(|fire| fire.ticket == Some(playing))
    }

    pub(crate) fn stop(&mut self, playing: Playing) {
        self.early.retain(|fire| fire.ticket != Some(playing));
        if let Some(handle) = self.handles.get(&playing) {
            self.player.stop(*handle);
        }
    }

    /// Ends those of its effects that are held.
    pub(crate) fn let_go(&mut self, playing: Playing) {
        self.early.retain(|fire| fire.ticket != Some(playing));
        if let Some(handle) = self.handles.get(&playing) {
            self.player.let_go(*handle);
        }
    }

    /// Ends every effect at once, and clears particles and decals. Only sound ramps out.
    pub fn stop_all(&mut self) {
        self.early.clear();
        self.player.stop_all();
        self.time_factor = 1.0;
    }

    /// As [`stop_all`](Self::stop_all), but transitions go on. Call it when a level ends.
    pub fn leave_scene(&mut self) {
        self.early.retain(|fire| fire.is_transition);
        self.player.leave_scene();
        self.time_factor = 1.0;
    }

    /// Keeps a transition's cover up after [`SwapScene`](crate::SwapScene), while a level loads.
    pub fn keep_covered(&mut self, covered: bool) {
        self.player.keep_covered(covered);
    }

    /// Each run of an effect from the `effects` section that has this name, with its target.
    pub fn running<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = (Option<Entity>, &'a oomph::frame::UserEffect)> {
        let all = self.frame().user_effects.iter();
        all.filter(move |it| it.name == name)
            .map(|it| (it.target.and_then(entity_of), it))
    }

    /// Gives the game's translations, for popups and banners. See [`Player::set_translator`].
    pub fn set_translator(
        &mut self,
        translate: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) {
        self.player.set_translator(translate);
    }

    /// The result of the last step, for drawing of your own. Its ids are [`Entity::to_bits`], and
    /// its y points down in 2D.
    pub fn frame(&self) -> &Frame {
        self.player.frame()
    }

    pub(crate) fn warn_once(&mut self, message: String) {
        if self.warned.len() < MOST_WARNINGS && !self.warned.contains(&message) {
            warn!("{message}");
            self.warned.insert(message);
        }
    }
}
