//! Rule files, loaded and compiled.

pub(crate) mod effect;
pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod kinds;
mod layers;
mod link;
mod load;
pub(crate) mod needs;
pub(crate) mod profiles;
pub(crate) mod rule;
pub(crate) mod set;
pub(crate) mod transition;

use std::sync::Arc;

use oomph_format::{Diagnostic, Name, Source};

use crate::camera::follow::Follow;
use crate::control::combo::Combo;
use crate::control::movement::Movement;
use crate::files::{Disk, Files, NoFiles};
use crate::rules::error::LoadError;
use crate::rules::load::Loader;
use crate::rules::needs::Needs;
use crate::rules::set::RuleSet;
use crate::sound::bank::Bank;
use crate::trigger::Trigger;
use crate::value::texture::Texture;

/// A loaded set of rules. Clones share it.
#[derive(Clone, Debug)]
pub struct Rules(pub(crate) Arc<RuleSet>);

impl Rules {
    fn of(set: RuleSet) -> Self {
        Self(Arc::new(set))
    }

    /// Loads a file, a folder of files or a built-in profile.
    pub fn load(path_or_profile: &str) -> Result<Self, LoadError> {
        Self::load_from(&Disk::around(path_or_profile), &[path_or_profile])
    }

    /// Loads files, folders or built-in profiles from any store. Later ones are laid over earlier ones.
    pub fn load_from(files: &dyn Files, paths: &[impl AsRef<str>]) -> Result<Self, LoadError> {
        let mut loader = Loader::new(files);
        for path in paths {
            loader.root(path.as_ref());
        }
        loader.finish().map(Self::of)
    }

    /// Reads the text of a rule file. It can extend built-in profiles, but no other files.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let mut loader = Loader::new(&NoFiles);
        loader.source(Source::new("rules", text));
        loader.finish().map(Self::of)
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

    /// The trigger of each rule. Several rules may have the same.
    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.0.rules.values().map(|rule| &rule.trigger)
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
            .map(|it| &it.texture)
            .chain(of_effects)
    }

    /// The paths of the scenes that frames can name.
    pub fn scenes(&self) -> impl Iterator<Item = &Name> {
        self.0
            .effects()
            .filter_map(|it| Some(&it.kind.facts().scene?.path))
    }

    /// An entry of the `movement` section, or a built-in one.
    pub fn movement(&self, name: &str) -> Option<&Movement> {
        self.0.movement.get(name).map(|placed| &placed.value)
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
        Loader::new(&NoFiles)
            .finish()
            .map(Self::of)
            .expect("the built-in files are tested to load")
    }
}
