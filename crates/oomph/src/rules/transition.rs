//! The `transitions` section.

use oomph_format::{Name, OneOrMany, Unit, declare};

use crate::color::Color;
use crate::effect::about::Clock;
use crate::frame::wipe::WipePattern;
use crate::rules::effect::Effect;
use crate::rules::rule::{Class, Rule};

declare! {
    /// A change from one state of the game to another. It runs while the game is paused, and through
    /// a change of scene.
    pub struct Transition {
        /// The colour that covers the screen. Without it, nothing does.
        color: Option<Color>;
        /// The pattern in which it is covered, or the path of a greyscale image. Without one it fades. With one,
        /// `color` is black unless given.
        wipe: Option<WipePattern>;
        /// How long it takes to cover the screen. The scene changes after this.
        out_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0), good(0.2, 0.8);
        /// How long the screen stays covered once the scene has changed.
        hold_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0), good(0.0, 0.4);
        /// How long it takes to uncover the screen.
        in_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0), good(0.2, 0.6);
        /// How long the view then takes to glide to where the game has its camera.
        glide_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0), good(0.4, 0.6);
        /// Where that glide starts, from the game's camera. The view goes there under the cover.
        glide_from: [f64; 2] = [0, -24], unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// Effects that start with it.
        effect: OneOrMany<Effect> = [];
        /// Its row of the budget, which gives its effects' priority.
        class: Option<Class>;
        /// Why it is as it is, for the design document.
        note: Option<Name>;
        /// Names of design findings that it may draw.
        allow: Vec<Name>;
    }
}

impl Transition {
    /// What covers the screen, if anything does.
    pub fn cover(&self) -> Option<Color> {
        self.color
            .or(self.wipe.as_ref().map(|_| Color::new(0.0, 0.0, 0.0, 1.0)))
    }

    /// Its effects as a rule, so that they are scheduled like any others.
    pub(crate) fn rule(&self, name: &Name) -> Rule {
        let mut effect = self.effect.clone();
        for effect in &mut effect.0 {
            effect.timing.clock.get_or_insert(Clock::Ui);
        }
        Rule {
            id: name.clone(),
            trigger: crate::Trigger::Signal(name.clone()),
            effect,
            class: self.class,
            priority: None,
            when: Default::default(),
            chance: 1.0.into(),
            cooldown_s: 0.0,
            range: None,
            hit_order: None,
            signature: Default::default(),
            note: self.note.clone(),
            allow: self.allow.clone(),
        }
    }
}
