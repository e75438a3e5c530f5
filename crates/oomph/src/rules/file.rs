//! The top level of a rule file.

use std::sync::LazyLock;

use oomph_format::{
    Data, Declared, Field, Map, Name, Node, OneOrMany, Placed, Reader, Record, Shape, choice,
    declare,
};

use crate::camera::follow::Follow;
use crate::camera::follow_3d::Follow3d;
use crate::channel::user::declaration::UserEffect;
use crate::control::combo::Combo;
use crate::control::movement::MovementEntry;
use crate::library::preset::Preset;
use crate::library::settings::Settings;
use crate::parameter::declaration::Parameter;
use crate::rules::rule::Rule;
use crate::rules::transition::Transition;
use crate::sound::cue::Cue;
use crate::sound::short::Short;
use crate::sound::track::Track;

/// The version of the rule format that this release reads and writes.
pub const FORMAT_VERSION: u32 = 1;

choice! {
    /// A kind of game.
    #[non_exhaustive]
    pub enum Genre {
        /// Low juice: no shake on movement, and never a change of time.
        Puzzle = "puzzle",
        /// High juice.
        Shooter = "shooter",
        /// Speed, shown on the screen.
        Racing = "racing",
        /// Medium juice.
        Rpg = "rpg",
        /// Bodies that squash and stretch.
        Platformer = "platformer",
        /// Short rounds for points: quick effects that leave the field clear.
        Arcade = "arcade",
    }
}

/// A value that is read later, over the one that it inherits.
#[derive(Clone, Debug)]
pub(crate) struct Overlay<T>(pub Node, std::marker::PhantomData<T>);

impl<T: Record> Declared for Overlay<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        reader.object(node, field, T::keys())?;
        Some(Self(node.clone(), std::marker::PhantomData))
    }
}

declare! {
    /// A rule file.
    pub(crate) struct File {
        /// The version of the format.
        version: u32 = 1, limits(1.0, 1e6);
        /// What the design checks hold the file to.
        genre: Option<Genre>;
        /// Profiles (built-in rule files) or paths to start from. This file's rules replace theirs of the same id.
        extends: OneOrMany<Placed<Name>> = [];
        /// Findings of `oomph check` that are not to be reported for this file.
        allow: Vec<Name>;
        /// Settings that apply to every rule.
        settings: Option<Overlay<Settings>>;
        /// How each thing that happens should feel.
        rules: OneOrMany<Placed<Rule>> = [];
        /// Numbers that the game keeps up to date, by name.
        parameters: Map<Overlay<Parameter>>;
        /// Effects of your own, by name.
        effects: Map<Overlay<UserEffect>>;
        /// Particle presets, by name.
        particles: Map<Overlay<Preset>>;
        /// Sound cues, by name.
        sounds: Map<Short<Cue>>;
        /// Pieces of music, by name.
        music: Map<Track>;
        /// Transitions, by name.
        transitions: Map<Placed<Transition>>;
        /// Tunings of the motors, by name.
        movement: Map<Placed<MovementEntry>>;
        /// Tunings of the 2D follow camera, by name.
        cameras: Map<Placed<Follow>>;
        /// Tunings of the 3D follow camera, by name.
        cameras_3d: Map<Placed<Follow3d>>;
        /// Chains of actions, by name.
        combos: Map<Placed<Combo>>;
    }
    checked by known_version;
}

fn known_version(file: &mut File, node: &Node, reader: &mut Reader) {
    if let Some(written) = node
        .get("version")
        .filter(|_| file.version > FORMAT_VERSION)
    {
        let message = format!(
            "this Oomph reads version {FORMAT_VERSION} of the format, not {}",
            file.version
        );
        reader.error("newer-version", written, message, "update Oomph");
    }
}

impl File {
    /// Whether a top-level value is a rule or a list of them, and so has no sections.
    pub(crate) fn is_only_rules(node: &Node) -> bool {
        let of_rule = ["id", "trigger", "effect"]
            .iter()
            .any(|key| node.get(key).is_some());
        (of_rule && node.get("rules").is_none()) || matches!(node.data, Data::List(_))
    }

    /// Reads one top-level value: a whole file, a list of rules or one rule.
    pub(crate) fn read_any(node: &Node, reader: &mut Reader) -> Option<Self> {
        if Self::is_only_rules(node) {
            let rules = reader.read(node, "rule")?;
            static EMPTY: LazyLock<File> = LazyLock::new(File::defaults);
            return Some(Self {
                rules,
                ..EMPTY.clone()
            });
        }
        let keys = Self::keys().chain(["$schema"]);
        reader.object(node, &Field::new::<Self>("the file", ""), keys)?;
        Self::read_fields(node, reader)
    }
}

/// The keys of a rule file's top-level object.
pub fn file_fields() -> Vec<Field> {
    let schema = Field::new::<Option<Name>>("$schema", "Where an editor finds the JSON Schema.");
    File::fields().iter().cloned().chain([schema]).collect()
}

/// Every form that a rule file's top level takes.
pub fn file_shape() -> Shape {
    Shape::AnyOf(vec![
        Shape::Record(file_fields()),
        Rule::shape(),
        Vec::<Rule>::shape(),
    ])
}
