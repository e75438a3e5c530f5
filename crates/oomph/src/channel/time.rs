//! Hit-pause and slow motion. The slowest wins, so lengths never add up.

use oomph_format::{Unit, choice, declare};

use crate::capacities::Capacities;
use crate::effect::about;
use crate::effect::about::{About, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::math::ease::Ease;
use crate::math::lerp;
use crate::value::number::Value;

choice! {
    /// What a hit-pause freezes.
    #[non_exhaustive]
    pub enum Scope {
        /// The whole game.
        Global = "global",
        /// Only the target and the payload's `source`.
        Targets = "targets",
    }
}

declare! {
    /// Freezes the game for a moment, so that a hit lands with weight. Light hits take 3 to 5 frames,
    /// medium ones 5 to 8, heavy ones 8 to 13.
    pub struct HitPause {
        /// What it freezes.
        scope: Scope = "global";
    }

    /// Slows the game down. It starts when its own rule's hit-pause ends.
    pub struct TimeScale {
        /// The speed, as a share of the game's own.
        scale: Value = 0.5, unit(Unit::Factor), limits(0.0, 8.0), good(0.2, 0.9);
        /// The pitch that it bends all cues and music to, but for cues on the `UI` bus.
        pitch: Value = 1, unit(Unit::Factor), limits(0.25, 4.0), good(0.5, 1.0);
        /// How long it takes to reach that speed.
        in_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to come back, within its length.
        out_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

impl Kind for HitPause {
    type Mixer = Channel;
    const ABOUT: About = About::new(about::Channel::Time, Role::Pause)
        .lasting(4.0 / 60.0, Ease::Linear)
        .good(3.0 / 60.0, 13.0 / 60.0);

    fn start(&self, start: &mut Start<'_>, time: &mut Self::Mixer) {
        if start.comfort.get(crate::Slider::HitPause) == 0.0 {
            return;
        }
        match self.scope {
            Scope::Global => time.scales.add(start.running([0.0, 1.0].map(Level::from))),
            Scope::Targets => {
                for body in [start.required_target(), start.event.source()]
                    .into_iter()
                    .flatten()
                {
                    let mut pause = start.running(());
                    pause.origin.target = Some(body.id);
                    time.target_pauses.add(pause);
                }
            }
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            freezes_game: self.scope == Scope::Global,
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of(
            match self.scope {
                Scope::Global => "pause",
                Scope::Targets => "pause of the targets",
            },
            [],
        )
    }
}

impl Kind for TimeScale {
    type Mixer = Channel;
    const ABOUT: About = About::new(about::Channel::Time, Role::SlowMotion)
        .lasting(0.15, Ease::InOutSine)
        .good(0.05, 0.8);

    fn start(&self, start: &mut Start<'_>, time: &mut Self::Mixer) {
        let levels = [&self.scale, &self.pitch].map(|it| start.level(it));
        start.ramp(self.in_s, self.out_s);
        time.scales.add(start.running(levels));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            speed: Some(&self.scale),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("speed {}", [Word::Amount(&self.scale)])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    /// Each has a speed and a pitch.
    scales: Pool<[Level; 2]>,
    target_pauses: Pool<()>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            scales: Pool::new(capacities.effects, Tie::Event),
            target_pauses: Pool::new(capacities.effects, Tie::Target),
        }
    }

    /// Returns the pitch that it bends sound to.
    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) -> f64 {
        let (mut slowest, mut lowest) = (f64::INFINITY, f64::INFINITY);
        // Menus run at full speed.
        for it in self.scales.tend(tick).iter().filter(|_| !tick.paused) {
            let [scale, pitch] = it.what.each_ref().map(|level| level.now(&it.origin, tick));
            let envelope = it.span.envelope(&tick.now);
            slowest = slowest.min(lerp(1.0, scale, envelope));
            if pitch != 1.0 {
                lowest = lowest.min(lerp(1.0, pitch, envelope.clamp(0.0, 1.0)));
            }
        }
        if slowest.is_finite() {
            frame.time_scale *= slowest.max(0.0);
        }
        let pauses = self.target_pauses.tend(tick).iter();
        frame
            .paused_targets
            .extend(pauses.filter_map(|pause| pause.origin.target));
        frame.paused_targets.sort_unstable();
        frame.paused_targets.dedup();
        if lowest.is_finite() { lowest } else { 1.0 }
    }
}
