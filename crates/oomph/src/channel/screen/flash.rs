//! Flashes and fades over the whole picture.

use oomph_format::{Unit, declare};

use crate::channel::screen::strobe::{Shade, StrobeGuard};
use crate::color::Color;
use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;

use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::screen::Screen;
use crate::math::ease::Ease;
use crate::value::bindable::Bindable;
use crate::value::number::Value;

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

#[derive(Clone, Debug)]
pub(crate) struct Flash {
    shade: Shade,
    wipe: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Flashes {
    pub running: Pool<Flash>,

    /// For those that follow a parameter, and so may flash again and again.
    pub steady: StrobeGuard,
}

#[derive(Clone, Debug)]
pub(crate) struct Fades {
    pub running: Pool<Shade>,
    pub steady: StrobeGuard,
}

impl Kind for FlashOverlay {
    type Mixer = Flashes;
    const ABOUT: About = About::new(Channel::Screen, Role::ScreenFlash)
        .lasting(0.12, Ease::Linear)
        .good(0.05, 0.3);

    fn start(&self, start: &mut Start<'_>, flashes: &mut Self::Mixer) {
        let (alpha, nearness) = (start.level(&self.alpha), start.nearness());
        let color = start.values.color(&self.color);
        let most = match alpha.is_live() {
            true => self.alpha.bounds().map_or(1.0, |(_, most)| most),
            false => alpha.at_start,
        };
        let strength = color.faded(most * nearness).a;
        if strength == 0.0 || start.span.duration() == 0.0 {
            return;
        }
        if start.may_flash(strength.into()) {
            flashes.running.add(start.running(Flash {
                shade: Shade::new(color, alpha, nearness),
                wipe: self.wipe,
            }));
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            flash: Some((&self.color, &self.alpha)),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of(
            "flash {} {}",
            [Word::Color(&self.color), Word::Amount(&self.alpha)],
        )
    }
}

impl Kind for ScreenFade {
    type Mixer = Fades;
    const ABOUT: About = About::new(Channel::Screen, Role::Fade).lasting(1.0, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, fades: &mut Self::Mixer) {
        let alpha = start.level(&self.alpha);
        let shade = Shade::new(start.values.color(&self.color), alpha, 1.0);
        start.ramp(self.in_s, self.out_s);
        fades.steady.note(start);
        fades.running.add(start.running(shade));
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("fade to {}", [Word::Color(&self.color)])
    }
}

pub(super) fn mix(
    flashes: &mut Flashes,
    fades: &mut Fades,
    tick: &mut Tick<'_>,
    screen: &mut Screen,
) {
    for it in flashes
        .running
        .tend(tick)
        .iter_mut()
        .filter(|it| !tick.is_suspended(it.span.clock))
    {
        let color = it
            .what
            .shade
            .now(Some(&mut flashes.steady), &it.origin, tick);
        let decay = it.span.decay(&tick.now).clamp(0.0, 1.0);
        let level = if it.what.wipe { 1.0 } else { decay } * tick.comfort.get(Slider::Flash);
        if screen.overlay.keep_stronger(color.faded(level)) {
            screen.wipe = it.what.wipe.then_some(1.0 - decay as f32);
        }
    }
    for it in fades.running.tend(tick) {
        let color = it.what.now(Some(&mut fades.steady), &it.origin, tick);
        screen
            .fade
            .keep_stronger(color.faded(it.span.envelope(&tick.now).min(1.0)));
    }
}
