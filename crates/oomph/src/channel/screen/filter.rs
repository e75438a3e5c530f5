//! Post-processing.

use oomph_format::{Unit, choice, declare};

use crate::channel::screen::strobe::{Shade, StrobeGuard};
use crate::color::Color;
use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::math::{INSTANT, reseed};

use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame::screen::{Glitch, Grade, Screen, Shockwave};
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

/// The share of the height that each bar covers at full strength.
const LETTERBOX_BAR: f32 = 0.2;
/// In screen heights.
const SHOCKWAVE_REACH: f64 = 0.9;
/// The length of an impact frame that gives none.
const IMPACT_S: f64 = 3.0 / 60.0;
/// How often a glitch tears anew.
const GLITCH_HZ: f64 = 14.0;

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
        /// Puts the picture out of focus.
        Blur = "blur",
        /// Makes what is bright glow.
        Bloom = "bloom",
        /// Turns the picture into large blocks.
        Pixelate = "pixelate",
        /// Tears strips of the picture sideways, like a bad signal.
        Glitch = "glitch",
        /// Shows the picture in black and one colour, for 3 frames unless it says. The flash limiter thins these out.
        ImpactFrame = "impact_frame",
        /// Changes the picture's colour, contrast and saturation.
        ColorGrade = "color_grade",
    }
}

declare! {
    /// Post-processes the picture.
    pub struct ScreenEffect {
        /// Which effect.
        kind: Filter;
        /// How strong it is.
        strength: Value = 0.6, limits(0.0, 1.0), good(0.3, 1.0);
        /// The colour of a vignette (black by default), of speed lines or an impact frame (white), or of a
        /// grade (warm).
        color: Option<Bindable<Color>>;
        /// What a grade multiplies the contrast by.
        contrast: f64 = 1.25, unit(Unit::Factor), limits(0.0, 4.0), good(0.7, 1.6);
        /// What a grade multiplies the saturation by.
        saturation: f64 = 1.2, unit(Unit::Factor), limits(0.0, 4.0), good(0.0, 2.0);
        /// The centre of a shockwave.
        position: Bindable<Vector> = "@signal.position";
        /// How long it takes to come in. By default at once, or 0.3 s for a letterbox.
        in_s: Option<f64>, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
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
    grade: Grade,
    seed: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Filters {
    pub running: Pool<RunningFilter>,
    pub vignette: StrobeGuard,
    pub letterbox: StrobeGuard,
    pub desaturation: StrobeGuard,
    pub bloom: StrobeGuard,
    pub grade: StrobeGuard,
    /// Its guard may hold a grade up after it has ended.
    pub last_grade: Grade,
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
            Filter::Bloom => (Color::WHITE, 0.0, Some(&mut filters.bloom)),
            Filter::ColorGrade => (
                Color::new(1.0, 0.86, 0.68, 1.0),
                0.0,
                Some(&mut filters.grade),
            ),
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
        let mut out_s = self.out_s;
        if self.kind == Filter::ImpactFrame {
            if start.timing.duration_s.is_none() && start.timing.frames.is_none() {
                start.last(IMPACT_S);
            }
            // It is a cut. Fading would only show it grey.
            out_s = 0.0;
        }
        let nearness = start.nearness();
        let flashes = matches!(self.kind, Filter::ImpactFrame | Filter::Glitch);
        let glare = if self.kind == Filter::Glitch {
            0.2
        } else {
            1.0
        } * strength.at_start
            * nearness;
        if flashes && glare > 0.0 && !start.may_flash(glare) {
            return;
        }
        let (contrast, saturation) = (self.contrast as f32, self.saturation as f32);
        let seed = start.values.rng.u64(..);
        let period_s = start.length_s.unwrap_or_default().max(INSTANT);
        start.ramp(self.in_s.unwrap_or(in_s), out_s);
        filters.running.add(start.running(RunningFilter {
            filter: self.kind,
            shade: Shade::new(color, strength, nearness),
            grade: Grade {
                color,
                contrast,
                saturation,
            },
            seed,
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
            grade,
            seed,
            ..
        } = it.what;
        let guard = match filter {
            Filter::Vignette => Some(&mut filters.vignette),
            Filter::Desaturation => Some(&mut filters.desaturation),
            Filter::Letterbox => Some(&mut filters.letterbox),
            Filter::Bloom => Some(&mut filters.bloom),
            Filter::ColorGrade => Some(&mut filters.grade),
            _ => None,
        };
        let still = guard.is_some() || matches!(filter, Filter::Blur | Filter::Pixelate);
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
            Filter::Blur => raise(&mut screen.blur, color.a),
            Filter::Bloom => raise(&mut screen.bloom, color.a),
            Filter::Pixelate => raise(&mut screen.pixelate, color.a),
            Filter::Glitch if color.a > screen.glitch.strength => {
                screen.glitch = Glitch {
                    strength: color.a,
                    seed: reseed(seed, ((age + INSTANT) * GLITCH_HZ) as u64),
                };
            }
            Filter::Glitch => {}

            Filter::ImpactFrame => drop(
                screen
                    .impact
                    .keep_stronger(color.faded(tick.comfort.get(Slider::Flash))),
            ),
            Filter::ColorGrade => {
                if screen.grade.color.keep_stronger(color) {
                    filters.last_grade = grade;
                }
            }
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
