//! What every effect has, and the list of their kinds.

use oomph_format::{
    Declared, Field, Name, Node, Place, Reader, Record, Shape, Unit, Variant, choice, declare, json,
};

use super::bound::Bindable;
use super::condition::Condition;
use super::value::Value;
use crate::channel::{
    Channels, camera, duck, game, particles, rumble, screen, target, time, world,
};
use crate::math::ease::Ease;
use crate::player::start::Start;
use crate::sound;

choice! {
    /// The time that an effect runs on.
    #[non_exhaustive]
    pub enum Clock {
        /// Ignores hit-pause and slow motion, and stops while the game is paused.
        Feel = "feel",
        /// Follows the game's scaled time.
        Game = "game",
        /// Never stops.
        Ui = "ui",
    }

    /// A group of effects that are mixed together.
    #[non_exhaustive]
    pub enum Channel {
        /// Pauses and slow motion.
        Time = "time",
        /// What moves the view.
        Camera = "camera",
        /// What covers the whole picture.
        Screen = "screen",
        /// What changes one node's look.
        Target = "target",
        /// What appears in the level.
        World = "world",
        /// Cues, ducks and music.
        Sound = "sound",
        /// Rumble.
        Pad = "pad",
        /// What is handed to the game.
        Game = "game",
    }
}

declare! {
    /// The keys that every effect takes.
    pub struct Timing {
        /// How long after the rule fires it starts.
        delay_s: Value = 0, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// How long it lasts.
        duration_s: Option<Value>, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// How long it lasts, in sixtieths of a second at any frame rate.
        frames: Option<Value>, unit(Unit::Frames), limits(0.0, 216000.0);
        /// The curve that it follows.
        ease: Option<Ease>;
        /// The time that it runs on. By default `feel`, or `ui` in a transition or a rule of class `ui`.
        clock: Option<Clock>;
        /// Tests of the payload and the target's `group`, all of which must hold.
        when: Condition;
        /// How many times it runs in all.
        repeat: Value = 1, limits(1.0, 1000.0);
        /// The time from one start to the next. Without it, repeats are back to back.
        interval_s: Option<Value>, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// Runs until it is stopped or its target is gone. With `interval_s`, repeats until then.
        hold: bool = false;
        /// A node in the payload, or a named child, in place of the fired target.
        target: Option<Bindable<Name>>;
    }
    checked by one_length;
}

fn one_length(timing: &mut Timing, node: &Node, reader: &mut Reader) {
    if let (Some(_), Some(frames)) = (&timing.duration_s, node.get("frames")) {
        let message = "`frames` and `duration_s` both give the length";
        reader.error("conflicting-keys", frames, message, "keep one of them");
    }
}

/// What is true of every effect of one kind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// Where it is mixed.
    pub channel: Channel,
    /// How long it lasts unless it says. `None` if it has no length, or finds its own.
    pub duration_s: Option<f64>,
    /// The lengths that feel right.
    pub good_s: Option<(f64, f64)>,
    /// Its curve unless it says.
    pub ease: Ease,
    /// Whether it waits for the end of its rule's hit-pause in the staged order.
    pub staged: bool,
    /// Whether it changes the game, and not only the picture.
    pub changes_game: bool,
}

impl About {
    pub(crate) const fn new(channel: Channel) -> Self {
        Self {
            channel,
            duration_s: None,
            good_s: None,
            ease: Ease::Linear,
            staged: false,
            changes_game: false,
        }
    }

    pub(crate) const fn lasting(mut self, duration_s: f64, ease: Ease) -> Self {
        self.duration_s = Some(duration_s);
        self.ease = ease;
        self
    }

    pub(crate) const fn good(mut self, least_s: f64, most_s: f64) -> Self {
        self.good_s = Some((least_s, most_s));
        self
    }

    pub(crate) const fn staged(mut self) -> Self {
        self.staged = true;
        self
    }

    pub(crate) const fn changing_game(mut self) -> Self {
        self.changes_game = true;
        self
    }

    /// The shared keys, with this kind's defaults.
    fn timing_fields(self) -> impl Iterator<Item = Field> {
        Timing::fields().iter().cloned().map(move |mut field| {
            match field.name {
                "duration_s" => {
                    field.default = self.duration_s.map(|seconds| json!(seconds));
                    field.good = self.good_s;
                }
                "frames" => {
                    field.good = self
                        .good_s
                        .map(|(least, most)| ((least * 60.0).round(), (most * 60.0).round()))
                }
                "ease" => field.default = Some(json!(self.ease.name())),
                _ => {}
            }
            field
        })
    }
}

/// A kind of effect: its declaration, and how it starts.
pub(crate) trait Kind: Record {
    const ABOUT: About;

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels);
}

macro_rules! effect_kinds {
    ($($name:literal => $module:ident::$kind:ident,)*) => {
        oomph_format::tagged! {
            /// An effect's type, with the keys that belong to it.
            #[non_exhaustive]
            pub enum EffectKind by "type" { $($kind($module::$kind) = $name,)* }
        }

        impl EffectKind {
            /// Every type's name, with what is true of it.
            pub const ALL: &[(&str, About)] = &[$(($name, $module::$kind::ABOUT)),*];

            /// What is true of every effect of this kind.
            pub fn about(&self) -> &'static About {
                match self {
                    $(Self::$kind(_) => &$module::$kind::ABOUT,)*
                }
            }

            pub(crate) fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
                match self {
                    $(Self::$kind(kind) => kind.start(start, channels),)*
                }
            }
        }
    };
}

effect_kinds! {
    "hit_pause" => time::HitPause,
    "time_scale" => time::TimeScale,
    "camera_shake" => camera::CameraShake,
    "camera_kick" => camera::CameraKick,
    "camera_zoom" => camera::CameraZoom,
    "camera_lerp" => camera::CameraLerp,
    "flash_overlay" => screen::FlashOverlay,
    "screen_fade" => screen::ScreenFade,
    "screen_effect" => screen::ScreenEffect,
    "banner" => screen::Banner,
    "hit_flash" => target::HitFlash,
    "tint" => target::Tint,
    "blink" => target::Blink,
    "squash" => target::Squash,
    "punch" => target::Punch,
    "vibrate" => target::Vibrate,
    "resize" => target::Resize,
    "trail" => target::Trail,
    "particle_emit" => particles::ParticleEmit,
    "popup" => world::Popup,
    "decal" => world::Decal,
    "light_flash" => world::LightFlash,
    "spawn" => world::Spawn,
    "play_sound" => sound::PlaySound,
    "audio_duck" => duck::AudioDuck,
    "music_state" => sound::MusicState,
    "rumble" => rumble::Rumble,
    "knockback" => game::Knockback,
    "property" => game::Property,
    "emit" => game::Emit,
    "play" => game::Play,
}

/// One effect of a rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// What it is.
    pub kind: EffectKind,
    /// When, how long and on what it runs.
    pub timing: Timing,
    /// Where it is written.
    pub place: Place,
}

impl Effect {
    /// Every type, with its own keys and then the shared ones.
    pub fn variants() -> Vec<Variant> {
        let mut variants = EffectKind::variants();
        for (variant, (_, about)) in variants.iter_mut().zip(EffectKind::ALL) {
            variant.fields.extend(about.timing_fields());
        }
        variants
    }
}

impl Declared for Effect {
    fn shape() -> Shape {
        Shape::Named("Effect", || Shape::Tagged("type", Self::variants()))
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let kind = EffectKind::read_beside(Timing::fields(), node, field, reader);
        let (timing, kind) = (Timing::read_fields(node, reader)?, kind?);
        if kind.about().channel == Channel::Time && timing.clock == Some(Clock::Game) {
            let message = format!(
                "`{}` slows the game's clock, so on that clock it might never end",
                kind.name()
            );
            reader.error(
                "frozen-clock",
                node.get("clock")?,
                message,
                "remove `clock`",
            );
        }
        let place = reader.place(node);
        Some(Self {
            kind,
            timing,
            place,
        })
    }
}
