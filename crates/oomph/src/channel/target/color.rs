//! Flashing, tinting and blinking a target.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::color::Color;
use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::span::{Accepts, Origin, Span};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::Look;
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::value::bindable::Bindable;
use crate::value::number::Value;

declare! {
    /// Turns the target into a solid silhouette, which fades. A new hit restarts it.
    pub struct HitFlash {
        /// Its colour.
        color: Bindable<Color> = "#ffffff";
        /// How solid it is at first.
        amount: Value = 1, limits(0.0, 1.0), good(0.5, 1.0);
        /// How brightly a mesh glows.
        emission: Value = 2, unit(Unit::Factor), limits(0.0, 16.0), good(1.5, 3.0);
    }

    /// Dyes the target and keeps its shading: poison, frost, rage.
    pub struct Tint {
        /// Its colour.
        color: Bindable<Color> = "#ff4040";
        /// How much of the target's own colour it replaces.
        amount: Value = 0.6, limits(0.0, 1.0), good(0.3, 0.8);
        /// How long it takes to come in.
        in_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
        out_s: f64 = 0.2, unit(Unit::Seconds), limits(0.0, 60.0);
    }

    /// Shows and hides the target in turns, for invincibility. It starts shown.
    pub struct Blink {
        /// How long each turn is.
        turn_frames: Value = 3, unit(Unit::Frames), limits(1.0, 600.0), good(2.0, 3.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Flash {
        color: Color,
        amount: Level,
        emission: Level,
    },
    Tint(Color, Level),
    Blink {
        turn_s: f64,
    },
}

impl Kind for HitFlash {
    type Mixer = dyn Accepts<Change>;
    const ABOUT: About = About::new(Channel::Target, Role::HitFlash)
        .lasting(0.08, Ease::InQuad)
        .good(1.0 / 60.0, 0.12);

    fn start(&self, start: &mut Start<'_>, looks: &mut Self::Mixer) {
        let (color, amount) = (start.values.color(&self.color), start.level(&self.amount));
        let emission = start.level(&self.emission);
        let share = start.target.map_or(1.0, |body| {
            let middle = Vec3::from(body.position) + body.to_middle();
            start.flash_share(amount.at_start * f64::from(color.a), middle, body.size())
        });
        let color = color.faded(share);
        start.on_target(
            looks,
            Change::Flash {
                color,
                amount,
                emission,
            },
        );
    }

    fn facts(&self) -> Facts<'_> {
        Facts::ignoring_scale()
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("hit flash {}", [Word::Color(&self.color)])
    }
}

impl Kind for Tint {
    type Mixer = dyn Accepts<Change>;
    const ABOUT: About = About::new(Channel::Target, Role::Other).lasting(0.5, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, looks: &mut Self::Mixer) {
        let (color, amount) = (start.values.color(&self.color), start.level(&self.amount));
        start.ramp(self.in_s, self.out_s);
        start.on_target(looks, Change::Tint(color, amount));
    }

    fn facts(&self) -> Facts<'_> {
        Facts::ignoring_scale()
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("tint {}", [Word::Color(&self.color)])
    }
}

impl Kind for Blink {
    type Mixer = dyn Accepts<Change>;
    const ABOUT: About = About::new(Channel::Target, Role::Other).lasting(1.0, Ease::Linear);

    fn start(&self, start: &mut Start<'_>, looks: &mut Self::Mixer) {
        let turn_s = start.number(&self.turn_frames) / 60.0;
        start.on_target(looks, Change::Blink { turn_s });
    }

    fn facts(&self) -> Facts<'_> {
        Facts::ignoring_scale()
    }
}

impl Change {
    pub(super) fn apply(&self, origin: &Origin, span: &Span, tick: &Tick<'_>, look: &mut Look) {
        let comfort = tick.comfort.get(Slider::Flash);
        match self {
            Self::Flash {
                color,
                amount,
                emission,
            } => {
                let color = color.faded(amount.now(origin, tick));
                if look
                    .flash
                    .keep_stronger(color.faded(span.decay(&tick.now).min(1.0) * comfort))
                {
                    look.emission = emission.now(origin, tick) as f32;
                }
            }
            Self::Tint(color, amount) => {
                let color = color.faded(amount.now(origin, tick));
                look.tint
                    .keep_stronger(color.faded(span.envelope(&tick.now).min(1.0)));
            }
            // Only the newest blink counts. Two out of step would hide the target for good.
            Self::Blink { turn_s } => {
                let turn = ((span.age(&tick.now) + INSTANT) / turn_s) as u64;
                look.hidden = turn % 2 == 1 && comfort > 0.0 && !tick.is_suspended(span.clock);
            }
        }
    }
}
