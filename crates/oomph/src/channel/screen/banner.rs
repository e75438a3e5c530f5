//! Text across the screen.

use std::collections::VecDeque;

use crate::effect::level::Level;
use crate::files::Asset;
use oomph_format::{Unit, choice, declare};

use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame;
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Text};
use crate::value::number::Value;

/// How much larger it is as it starts to land.
const LANDS_FROM: f64 = 0.4;

choice! {
    /// How a banner comes and goes. With reduced motion, each only fades.
    #[non_exhaustive]
    pub enum BannerMotion {
        /// It shrinks onto the screen.
        Land = "land",
        /// It comes in from the left, and leaves to the right.
        Slide = "slide",
        /// It falls from the top, and overshoots a little.
        Drop = "drop",
        /// It only fades.
        Still = "still",
    }
}

declare! {
    /// Text across the screen that fades in, holds and goes. The highest priority shows, then the newest.
    pub struct Banner {
        /// What it says. Payload keys go in braces, as in `"Wave {wave}"`.
        text: Text;
        /// Its colour.
        color: Bindable<Color> = "#ffffff";
        /// Its font size, as a share of the screen's height.
        size: Value = 0.12, limits(0.01, 0.5), good(0.06, 0.18);
        /// Where its middle is: 0 is the top of the screen, and 1 the bottom.
        y: Value = 0.32, limits(0.0, 1.0);
        /// How long it takes to fade in.
        in_s: f64 = 0.2, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out, within its length.
        out_s: f64 = 0.4, unit(Unit::Seconds), limits(0.0, 60.0);
        /// The path of a font. Without one, the game's own.
        font: Option<Asset>;
        /// How far its outline reaches, as a share of its size. 0 for none.
        outline: f64 = 0.07, limits(0.0, 0.3), good(0.0, 0.12);
        /// The outline's colour.
        outline_color: Bindable<Color> = "#0f0d1a";
        /// How it moves.
        motion: BannerMotion = "land";
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningBanner {
    banner: frame::Banner,
    motion: BannerMotion,
    size: Level,
    y: Level,
}

impl Kind for Banner {
    type Mixer = Pool<RunningBanner>;
    const ABOUT: About = About::new(Channel::Screen, Role::Banner)
        .lasting(2.0, Ease::OutQuad)
        .good(1.0, 4.0)
        .example(r#"{ "text": "Ready" }"#);

    fn start(&self, start: &mut Start<'_>, banners: &mut Self::Mixer) {
        let Some(text) = start.text(&self.text, None) else {
            return;
        };
        let (size, y) = (start.level(&self.size), start.level(&self.y));
        let banner = frame::Banner {
            text,
            color: start.values.color(&self.color),
            size: size.at_start as f32,
            scale: 1.0,
            x: 0.5,
            y: y.at_start as f32,
            style: frame::TextStyle {
                font: self.font.as_ref().map(|it| it.path.clone()),
                outline: self.outline as f32,
                outline_color: start.values.color(&self.outline_color),
            },
        };
        start.ramp(self.in_s, self.out_s);
        banners.add(start.running(RunningBanner {
            banner,
            motion: self.motion,
            size,
            y,
        }));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            text: Some(&self.text),
            font: self.font.as_ref(),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("banner “{}”", [Word::Text(&self.text)])
    }
}

pub(super) fn mix(
    running: &VecDeque<Running<RunningBanner>>,
    tick: &Tick<'_>,
) -> Option<frame::Banner> {
    let shown = running
        .iter()
        .filter(|it| !tick.is_suspended(it.span.clock));
    let Running {
        span,
        what:
            RunningBanner {
                banner,
                motion,
                size,
                y,
            },
        origin,
    } = shown.max_by_key(|it| it.origin.priority)?;
    let landing = 1.0 - Ease::OutBack.at(span.age(&tick.now) / (1.5 * span.in_s).max(f64::EPSILON));
    let leaving =
        Ease::InQuad.at(1.0 - (span.end - tick.now[span.clock]) / span.out_s.max(f64::EPSILON));
    let moves = tick.comfort.motion();
    let mut banner = banner.clone();
    banner.color = banner.color.faded(span.envelope(&tick.now).min(1.0));
    banner.y = y.now(origin, tick) as f32;
    match motion {
        BannerMotion::Land => banner.scale = (1.0 + LANDS_FROM * landing * moves) as f32,
        BannerMotion::Slide => banner.x += (0.5 * (leaving - landing) * moves) as f32,
        BannerMotion::Drop => banner.y -= (banner.y + banner.size) * (landing * moves) as f32,
        BannerMotion::Still => {}
    }
    // An engine draws its letters anew for each font size, which is slow.
    banner.scale *= (size.now(origin, tick) / size.at_start) as f32;
    Some(banner)
}
