//! Flashes and fades over the whole picture.

use oomph_format::{Unit, declare};

use crate::channel::Channels;
use crate::frame::Screen;
use crate::math::ease::Ease;
use crate::model::{About, Bindable, Reason, Value};
use crate::player::running::Running;
use crate::player::start::Start;
use crate::player::tick::Tick;
use crate::rules::effect::{Channel, Kind};
use crate::{Color, Slider};

declare! {
    /// Flashes the whole screen, and fades. The flash limiter thins these out.
    pub struct FlashOverlay {
        /// Its colour.
        color: Bindable<Color> = "#ffffff";
        /// How opaque it is at first.
        alpha: Value = 0.2, limits(0.0, 1.0), good(0.1, 0.4);
        /// Sweeps across the screen as a band, instead of fading.
        wipe: bool = false;
    }

    /// Fades the screen to a colour, and back.
    pub struct ScreenFade {
        /// Its colour.
        color: Bindable<Color> = "#000000";
        /// How opaque it gets.
        alpha: Value = 1, limits(0.0, 1.0);
        /// How long it takes to cover the screen.
        in_s: f64 = 0.4, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to uncover it, within its length.
        out_s: f64 = 0.4, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flash {
    color: Color,
    wipe: bool,
}

impl Kind for FlashOverlay {
    const ABOUT: About = About::new(Channel::Screen)
        .lasting(0.12, Ease::Linear)
        .good(0.05, 0.3);

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let alpha = start.number(&self.alpha) * start.nearness();
        let color = start.dice.color(&self.color).faded(alpha);
        if color.a == 0.0 || start.span.duration() == 0.0 {
            return;
        }
        if channels.screen.limiter.admits(color.a.into(), start) {
            channels.screen.flashes.add(start.running(Flash {
                color,
                wipe: self.wipe,
            }));
        } else {
            start.skipped(Reason::Limiter);
        }
    }
}

impl Kind for ScreenFade {
    const ABOUT: About = About::new(Channel::Screen).lasting(1.0, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let alpha = start.number(&self.alpha);
        let color = start.dice.color(&self.color).faded(alpha);
        start.ramp(self.in_s, self.out_s);
        channels.screen.fade.note(start);
        channels.screen.fades.add(start.running(color));
    }
}

pub(super) fn mix(
    flashes: &[Running<Flash>],
    fades: &[Running<Color>],
    tick: &Tick<'_>,
    screen: &mut Screen,
) {
    for it in flashes
        .iter()
        .filter(|it| !tick.is_suspended(it.span.clock))
    {
        let decay = it.span.decay(&tick.now).clamp(0.0, 1.0);
        let level = if it.what.wipe { 1.0 } else { decay } * tick.comfort.get(Slider::Flash);
        if screen.overlay.keep_stronger(it.what.color.faded(level)) {
            screen.wipe = it.what.wipe.then_some(1.0 - decay as f32);
        }
    }
    for it in fades {
        screen
            .fade
            .keep_stronger(it.what.faded(it.span.envelope(&tick.now).min(1.0)));
    }
}
