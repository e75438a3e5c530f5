//! Post-processing.

use oomph_format::{Unit, choice, declare};

use crate::channel::screen::limiter::{Shade, StrobeGuard};
use crate::color::Color;
use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;

use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame::screen::{Screen, Shockwave};
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

/// The share of the height that each bar covers at full strength.
const LETTERBOX_BAR: f32 = 0.2;
/// In screen heights.
const SHOCKWAVE_REACH: f64 = 0.9;

choice! {
    /// A post-processing effect.
    #[non_exhaustive]
    pub enum Filter {
        /// Parts red from blue towards the edges.
        ChromaticAberration = "chromatic_aberration",
        /// Closes in from the corners.
        Vignette = "vignette",
        /// Drains the colour.
        Desaturation = "desaturation",
        /// Streaks that rush past the edges.
        SpeedLines = "speed_lines",
        /// A ring that spreads from a point and bends the picture.
        Shockwave = "shockwave",
        /// Smears the picture away from its centre.
        RadialBlur = "radial_blur",
        /// Black bars at the top and the bottom.
        Letterbox = "letterbox",
    }
}

declare! {
    /// Post-processes the picture.
    pub struct ScreenEffect {
        /// Which effect.
        kind: Filter;
        /// How strong it is.
        strength: Value = 0.6, limits(0.0, 1.0), good(0.3, 1.0);
        /// The colour of a vignette (black by default) or of speed lines (white).
        color: Option<Bindable<Color>>;
        /// The centre of a shockwave.
        position: Bindable<Vector> = "@signal.position";
        /// How long it takes to come in. By default at once, or 0.3 s for a letterbox.
        in_s: Option<f64>, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to go, within its length.
        out_s: f64 = 0.3, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningFilter {
    filter: Filter,
    /// With the strength in its alpha.
    shade: Shade,
    spot: Spot,
    /// How long a ring takes to spread. A held one sends ring after ring.
    period_s: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Filters {
    pub running: Pool<RunningFilter>,
    pub vignette: StrobeGuard,
    pub letterbox: StrobeGuard,
    pub desaturation: StrobeGuard,
}

impl Kind for ScreenEffect {
    type Mixer = Filters;
    const ABOUT: About = About::new(Channel::Screen, Role::Filter)
        .lasting(0.5, Ease::InOutSine)
        .example(r#"{ "kind": "vignette" }"#);

    fn start(&self, start: &mut Start<'_>, filters: &mut Self::Mixer) {
        let (usual, in_s, steady) = match self.kind {
            Filter::Vignette => (
                Color::new(0.0, 0.0, 0.0, 1.0),
                0.0,
                Some(&mut filters.vignette),
            ),
            Filter::Letterbox => (Color::WHITE, 0.3, Some(&mut filters.letterbox)),
            Filter::Desaturation => (Color::WHITE, 0.0, Some(&mut filters.desaturation)),
            _ => (Color::WHITE, 0.0, None),
        };
        if let Some(steady) = steady {
            steady.note(start);
        }
        let strength = start.level(&self.strength);
        let color = self
            .color
            .as_ref()
            .map_or(usual, |color| start.values.color(color));
        let spot = start.spot(&self.position, Anchor::Center, [0.0; 2]);
        let period_s = start.length_s.unwrap_or_default().max(crate::math::INSTANT);
        start.ramp(self.in_s.unwrap_or(in_s), self.out_s);
        filters.running.add(start.running(RunningFilter {
            filter: self.kind,
            shade: Shade::new(color, strength, start.nearness()),
            spot,
            period_s,
        }));
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("{}", [Word::Choice(self.kind.name())])
    }
}

pub(super) fn mix(filters: &mut Filters, tick: &mut Tick<'_>, screen: &mut Screen) {
    for it in filters.running.tend(tick) {
        let RunningFilter {
            filter,
            spot,
            period_s,
            ..
        } = it.what;
        let guard = match filter {
            Filter::Vignette => Some(&mut filters.vignette),
            Filter::Desaturation => Some(&mut filters.desaturation),
            Filter::Letterbox => Some(&mut filters.letterbox),
            _ => None,
        };
        let still = guard.is_some();
        let color = it.what.shade.now(guard, &it.origin, tick);
        if !still && (tick.comfort.reduced_motion || tick.is_suspended(it.span.clock)) {
            continue;
        }
        let color = color
            .faded(it.span.envelope(&tick.now).min(1.0) * tick.comfort.get(Slider::ScreenEffects));
        let age = it.span.age(&tick.now);
        let raise = |level: &mut f32, to: f32| *level = level.max(to);
        match filter {
            Filter::ChromaticAberration => raise(&mut screen.chromatic_aberration, color.a),
            Filter::Desaturation => raise(&mut screen.desaturation, color.a),
            Filter::RadialBlur => raise(&mut screen.radial_blur, color.a),
            Filter::Letterbox => raise(&mut screen.letterbox, color.a * LETTERBOX_BAR),
            Filter::Vignette => drop(screen.vignette.keep_stronger(color)),
            Filter::SpeedLines => {
                if screen.speed_lines.keep_stronger(color) {
                    screen.speed_lines_s = (age % 60.0) as f32;
                }
            }
            Filter::Shockwave => {
                let spread = (age / period_s).fract();
                let strength = color.a * (1.0 - spread * spread) as f32;
                if strength > screen.shockwave.map_or(0.0, |wave| wave.strength) {
                    let radius = (0.04 + SHOCKWAVE_REACH * Ease::OutQuad.at(spread)) as f32;
                    screen.shockwave = Some(Shockwave {
                        space: spot.space,
                        position: spot.point.into(),
                        radius,
                        strength,
                    });
                }
            }
        }
    }
}
