//! The file that describes a story.

use oomph_format::{Map, Name, Node, Placed, Reader, declare};

use crate::names::{self, Mention};

/// The `to` that leads to any floating scene.
pub(super) const ANY: &str = "*";
pub(super) const MOST_FLAGS: usize = 128;
const MOST_CHOICES: usize = 64;

declare! {
    /// Scenes, the choices between them, and the flags that remember those.
    pub(crate) struct Spec {
        /// The first scene.
        start: Mention;
        /// The scenes.
        scenes: Map<Placed<Scene>>;
    }
    checked by validate;

    /// A scene.
    pub(crate) struct Scene {
        /// The flags that must be set to enter it. `!flag` must not be set.
        needs: Vec<Mention>;
        /// The flags that change what it shows or says.
        reads: Vec<Mention>;
        /// The flags that it sets. `!flag` clears one.
        sets: Vec<Mention>;
        /// The scene that follows without a choice, or `*` for any floating scene.
        next: Option<Mention>;
        /// What the player can do.
        choices: Vec<Placed<Choice>>;
        /// Whether the story ends here.
        ending: bool = false;
        /// Whether `*` can lead to it. It then plays at most once.
        floating: bool = false;
    }

    /// Something that the player can do.
    pub(crate) struct Choice {
        /// What the player is offered.
        text: Option<Name>;
        /// The scene that follows, or `*` for any floating scene.
        to: Mention;
        /// The flags that must be set for it to be offered. `!flag` must not be set.
        needs: Vec<Mention>;
        /// The flags that it sets. `!flag` clears one.
        sets: Vec<Mention>;
    }
}

/// The name of a flag, without its `!`.
pub(super) fn flag(mention: &Mention) -> &str {
    mention.strip_prefix('!').unwrap_or(mention)
}

impl Spec {
    pub(super) fn reads(&self) -> impl Iterator<Item = &Mention> {
        self.scenes.values().flat_map(|scene| {
            let choices = scene.choices.iter().flat_map(|choice| &choice.needs);
            scene.needs.iter().chain(&scene.reads).chain(choices)
        })
    }

    pub(super) fn writes(&self) -> impl Iterator<Item = &Mention> {
        self.scenes.values().flat_map(|scene| {
            let choices = scene.choices.iter().flat_map(|choice| &choice.sets);
            scene.sets.iter().chain(choices)
        })
    }

    /// Every flag that is mentioned.
    pub(super) fn flags(&self) -> Map<()> {
        let mentions = self.writes().chain(self.reads());
        mentions.map(|it| (flag(it).into(), ())).collect()
    }
}

fn validate(story: &mut Spec, node: &Node, reader: &mut Reader) {
    let at = (node, "scenes");
    let floating = story.scenes.values().filter(|scene| scene.floating).count();
    let remembered = (story.flags().len() + floating, MOST_FLAGS);
    let choices = story.scenes.values().map(|scene| scene.choices.len());
    if !(names::within((story.scenes.len(), 2000), "scenes", at, reader)
        && names::within(remembered, "flags and floating scenes", at, reader)
        && names::within((choices.clone().sum(), 8000), "choices", at, reader)
        && names::within(
            (choices.max().unwrap_or(0), MOST_CHOICES),
            "choices in a scene",
            at,
            reader,
        ))
    {
        return;
    }
    names::require([&story.start], "scene", &story.scenes, reader);
    for (name, scene) in &story.scenes {
        let targets = scene.choices.iter().map(|it| &it.to).chain(&scene.next);
        let named = targets.filter(|to| to.value != ANY || floating == 0);
        names::require(named, "scene", &story.scenes, reader);
        let given = [
            scene.next.is_some(),
            !scene.choices.is_empty(),
            scene.ending,
        ];
        if given.iter().filter(|given| **given).count() > 1 {
            let message = format!("`{name}` has more than one of `next`, `choices` and `ending`");
            reader.error_at(
                "conflicting-keys",
                scene.place.clone(),
                message,
                "keep one of them",
            );
        }
    }
}
