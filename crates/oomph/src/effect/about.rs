//! What every kind of effect says about itself, and the keys that all of them take.

use oomph_format::{Field, Name, Node, Reader, Record, Unit, choice, declare, json};

use crate::math::ease::Ease;
use crate::trigger::Moment;
use crate::value::bindable::Bindable;
use crate::value::condition::Condition;
use crate::value::number::Value;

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

    /// The part that a kind plays in a game's feel. The schedule and the design checks go by it.
    #[non_exhaustive]
    pub enum Role {
        /// Freezes time. The comfort setting `hit_pause` shortens it.
        Pause = "pause",
        /// Changes the game's speed, once its rule's pause is over.
        SlowMotion = "slow_motion",
        /// Shakes the view.
        Shake = "shake",
        /// Zooms or moves the view for a while.
        Framing = "framing",
        /// Flashes the screen.
        ScreenFlash = "screen_flash",
        /// Covers the screen.
        Fade = "fade",
        /// Post-processes the picture.
        Filter = "filter",
        /// Puts text on the screen.
        Banner = "banner",
        /// Flashes its target.
        HitFlash = "hit_flash",
        /// Deforms its target, which springs back.
        Squash = "squash",
        /// Shivers its target.
        Jitter = "jitter",
        /// Brings its target in or takes it away, and may show it small or faint while it waits to start.
        Grow = "grow",
        /// Shows only behind a target that moves.
        Trail = "trail",
        /// Emits particles.
        Particles = "particles",
        /// Puts text in the level.
        Popup = "popup",
        /// Stays on the ground. Nobody waits for its end.
        Mark = "mark",
        /// Takes the place of its target, which is shown until then even if the game removes it.
        Remains = "remains",
        /// Plays a cue.
        Cue = "cue",
        /// Turns other sounds down.
        Duck = "duck",
        /// Changes the music.
        Music = "music",
        /// Rumbles or vibrates.
        Rumble = "rumble",
        /// Pushes its target.
        Knockback = "knockback",
        /// Runs another rule.
        Play = "play",
        /// Nothing that the schedule or a check treats apart.
        Other = "other",
    }

    /// What an effect is run on, besides one target.
    #[non_exhaustive]
    pub enum Each {
        /// Each child of the target that can be seen.
        Children = "children",
    }

    /// The order in which children take their turns.
    #[non_exhaustive]
    pub enum StaggerOrder {
        /// From the first to the last.
        Forward = "forward",
        /// From the last to the first.
        Backward = "backward",
        /// By their distance from the payload's `position`, or else from their middle.
        Outward = "outward",
        /// Shuffled.
        Random = "random",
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
        /// Waits, after its delay and before each repeat, for the music's next beat or bar. With no music
        /// it starts at once.
        wait_for: Moment = "now";
        /// How long it lasts.
        duration_s: Option<Value>, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// How long it lasts, in sixtieths of a second at any frame rate.
        frames: Option<Value>, unit(Unit::Frames), limits(0.0, 216000.0);
        /// How it speeds up and slows down.
        ease: Option<Ease>;
        /// The time that it runs on. By default `feel`, or `ui` in a transition or a rule of class `ui`.
        clock: Option<Clock>;
        /// Tests of the payload, parameters and the target's `group`, all of which must hold.
        when: Condition;
        /// How many times it runs in all.
        repeat: Value = 1, limits(1.0, 1000.0);
        /// The time from one start to the next. Without it, repeats are back to back.
        interval_s: Option<Value>, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// Keeps it going until the game calls `stop`, or its target is gone. With `interval_s`, repeats until
        /// then.
        hold: bool = false;
        /// A node in the payload, or a named child, in place of the fired target.
        target: Option<Bindable<Name>>;
        /// Runs it on each of the target's children instead.
        each: Option<Each>;
        /// With `each`, the time from one child's start to the next one's.
        stagger_s: Value = 0.04, unit(Unit::Seconds), limits(0.0, 60.0), good(0.02, 0.1);
        /// With `each`, who goes first.
        stagger_order: StaggerOrder = "forward";
    }
    checked by one_length;
}

pub(crate) fn one_length(timing: &mut Timing, node: &Node, reader: &mut Reader) {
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
    /// The part that it plays.
    pub role: Role,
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
    /// A stand-in for each key that has no default, as a JSON object.
    pub example: &'static str,
}

impl About {
    pub(crate) const fn new(channel: Channel, role: Role) -> Self {
        Self {
            channel,
            role,
            example: "{}",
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

    pub(crate) const fn example(mut self, keys: &'static str) -> Self {
        self.example = keys;
        self
    }

    /// The shared keys, with this kind's defaults.
    pub(crate) fn timing_fields(self) -> impl Iterator<Item = Field> {
        Timing::fields().iter().cloned().map(move |mut field| {
            match field.name.as_str() {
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
