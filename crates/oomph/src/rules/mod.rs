//! Rule files, loaded and compiled.

pub(crate) mod effect;
pub(crate) mod error;
pub(crate) mod file;
mod gather;
pub(crate) mod kinds;
mod layers;
mod link;
mod load;
pub(crate) mod needs;
mod presets;
pub(crate) mod profiles;
pub(crate) mod rule;
pub(crate) mod set;
pub(crate) mod transition;

use std::sync::Arc;

use oomph_format::{Diagnostic, Name, Source};

use crate::camera::follow::Follow;
use crate::camera::follow_3d::Follow3d;
use crate::control::combo::Combo;
use crate::control::movement::Movement;
use crate::files::{Disk, Files, NoFiles};
use crate::frame::user::DrawnOn;
use crate::library::preset::Preset;
use crate::rules::error::LoadError;
use crate::rules::gather::Gathered;
use crate::rules::needs::Needs;
use crate::rules::set::RuleSet;
use crate::sound::bank::Bank;
use crate::trigger::Trigger;
use crate::value::texture::Texture;

/// A loaded set of rules. Clones share it.
#[derive(Clone, Debug)]
pub struct Rules(pub(crate) Arc<RuleSet>);

impl Rules {
    fn of(gathered: Gathered<'_>) -> Result<Self, LoadError> {
        load::load(gathered).map(|set| Self(Arc::new(set)))
    }

    /// Loads a file, a folder of files or a built-in profile.
    pub fn load(path_or_profile: &str) -> Result<Self, LoadError> {
        Self::load_from(&Disk::around(path_or_profile), &[path_or_profile])
    }

    /// Loads files, folders or built-in profiles from any store. Later ones are laid over earlier ones.
    pub fn load_from(files: &dyn Files, paths: &[impl AsRef<str>]) -> Result<Self, LoadError> {
        let mut gathered = Gathered::new(files);
        for path in paths {
            gathered.root(path.as_ref());
        }
        Self::of(gathered)
    }

    /// Reads the text of a rule file. It can extend built-in profiles, but no other files.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let mut gathered = Gathered::new(&NoFiles);
        gathered.source(Source::new("rules", text));
        Self::of(gathered)
    }

    /// What is wrong but did not stop the load, such as a missing sound.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The cues and the music that these rules can play.
    pub fn bank(&self) -> &Bank {
        &self.0.sound
    }

    /// What the rules of a trigger ask about their target. `None` if it has no rules.
    pub fn needs(&self, trigger: &Trigger) -> Option<&Needs> {
        self.0.needs(trigger)
    }

    /// What a transition's effects ask about their target. `None` if there is none of that name.
    pub fn transition_needs(&self, name: &str) -> Option<Needs> {
        self.0.transition_needs(name)
    }

    /// The trigger of each rule that the game fires. Several rules may have the same.
    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        let all = self.0.rules.values().map(|rule| &rule.trigger);
        all.filter(|trigger| trigger.is_fired_by_game())
    }

    /// The name of each parameter.
    pub fn parameters(&self) -> impl Iterator<Item = &Name> {
        self.0.parameters.keys()
    }

    /// The paths of the rule files and folders that were read. Watch these to reload.
    pub fn paths(&self) -> &[String] {
        &self.0.paths
    }

    /// The textures that frames can name, to load ahead of the first hit. Some come more than once.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let of_effects = self.0.effects().filter_map(|it| it.kind.facts().texture);
        self.0
            .particles
            .values()
            .flat_map(Preset::emitted)
            .map(|it| &it.texture)
            .chain(of_effects)
            .chain(self.0.wipe_images())
    }

    /// Whether any rule has an effect of one of these types, so that an adapter prepares only what is needed.
    pub fn uses(&self, types: &[&str]) -> bool {
        self.0.effects().any(|it| types.contains(&it.kind.name()))
    }

    /// The paths of the scenes that frames can name.
    pub fn scenes(&self) -> impl Iterator<Item = &Name> {
        self.0
            .effects()
            .filter_map(|it| Some(&it.kind.facts().scene?.path))
    }

    /// The paths of the fonts that frames can name.
    pub fn fonts(&self) -> impl Iterator<Item = &Name> {
        self.0
            .effects()
            .filter_map(|it| Some(&it.kind.facts().font?.path))
    }

    /// The paths of the user's own shaders, each with what it is drawn on.
    pub fn shaders(&self) -> impl Iterator<Item = (&Name, DrawnOn)> {
        let declared = self.0.user_kinds.values().map(|it| &it.declared);
        declared.filter_map(|it| Some((&it.shader.as_ref()?.path, it.on)))
    }

    /// The paths of the user's own scripts.
    pub fn scripts(&self) -> impl Iterator<Item = &Name> {
        self.0
            .user_kinds
            .values()
            .filter_map(|it| Some(&it.declared.script.as_ref()?.path))
    }

    /// The paths of the files that effects hand to the user's own code.
    pub fn argument_files(&self) -> impl Iterator<Item = &Name> {
        self.0
            .effects()
            .flat_map(|it| it.kind.facts().given_files())
            .map(|it| &it.path)
    }

    /// An entry of the `movement` section, or a built-in one.
    pub fn movement(&self, name: &str) -> Option<&Movement> {
        self.0.movement.get(name).map(|placed| &placed.value)
    }

    /// The same in metres, for 3D.
    pub fn movement_3d(&self, name: &str) -> Option<&Movement> {
        self.0.movement_3d.get(name)
    }

    /// An entry of the `cameras_3d` section, or a built-in one.
    pub fn camera_3d(&self, name: &str) -> Option<&Follow3d> {
        self.0.cameras_3d.get(name).map(|placed| &placed.value)
    }

    /// An entry of the `combos` section, or a built-in one.
    pub fn combo(&self, name: &str) -> Option<&Combo> {
        self.0.combos.get(name).map(|placed| &placed.value)
    }

    /// An entry of the `cameras` section, or a built-in one.
    pub fn camera(&self, name: &str) -> Option<&Follow> {
        self.0.cameras.get(name).map(|placed| &placed.value)
    }

    /// Everything that was loaded, for Oomph's own tools.
    #[doc(hidden)]
    pub fn rule_set(&self) -> &RuleSet {
        &self.0
    }

    #[doc(hidden)]
    #[deprecated = "use `rule_set`"]
    pub fn book(&self) -> &RuleSet {
        &self.0
    }
}

/// No rules, but the built-in presets, sounds, tunings and transitions.
impl Default for Rules {
    fn default() -> Self {
        Self::of(Gathered::new(&NoFiles)).expect("the built-in files are tested to load")
    }
}
