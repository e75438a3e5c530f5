//! `particle_emit`: when particles are born, where, and going which way.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use oomph_format::{Name, Placed, Unit, declare};

use crate::channel::particles::block::{Motion, NewParticle};
use crate::color::Color;
use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Emission, Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::meter::Meter;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::start::{Anchor, Start};
use crate::library::Library;
use crate::library::preset::{Aim, Pattern, Preset};
use crate::math::reseed;
use crate::space::Camera;
use crate::value::bindable::{Bindable, Vector};
use crate::value::inputs::Inputs;
use crate::value::number::Value;

/// The radius of a ring whose preset gives none, in pixels.
const RING_RADIUS: f32 = 40.0;
/// The life of debris. One over `f32::MAX` is subnormal, and slow to compute with.
const FOR_EVER_S: f32 = 1e20;
/// How far from a 3D camera rain and motes are, in metres.
const WEATHER_DEPTH: (f32, f32) = (4.0, 10.0);

declare! {
    /// Emits particles: all at once, spread over its length, or at a rate while it is held.
    pub struct ParticleEmit {
        /// What kind: a built-in preset, or one from the `particles` section.
        preset: Name = "spark_burst";
        /// How many in all, in place of the preset's.
        count: Option<Value>, limits(0.0, 100000.0), good(2.0, 100.0);
        /// How many a second, in place of `count` or of the preset's rate.
        rate: Option<Value>, unit(Unit::PerSecond), limits(0.0, 100000.0);
        /// Where they start and which way they go, in place of the preset's.
        pattern: Option<Pattern>;
        /// Their colour, in place of the preset's.
        color: Option<Bindable<Color>>;
        /// Multiplies their size.
        size: Value = 1, unit(Unit::Factor), limits(0.0, 100.0), good(0.5, 3.0);
        /// Multiplies their speed.
        speed: Value = 1, unit(Unit::Factor), limits(0.0, 100.0), good(0.5, 3.0);
        /// Where they come from. An emitter that lasts follows its target.
        position: Bindable<Vector> = "@signal.position";
        /// The point of the target that they come from.
        anchor: Anchor = "center";
        /// A shift from there.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// What a cone is aimed by. With none in the payload, from its `source` to the target.
        direction: Bindable<Vector> = "@signal.direction";
        /// In 2D, their z-index, in place of the preset's.
        z_index: Option<i32>, limits(-4096.0, 4096.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Emitter {
    pub preset: Arc<Placed<Preset>>,
    pub pattern: Pattern,
    pub spot: Spot,
    pub unit: f32,
    pub z_index: Option<i32>,
    /// The time between two births. 0 for a burst.
    pub every_s: f64,
    /// In place of that, a rate that follows a parameter.
    pub live_rate: Option<(Level, Meter)>,
    pub total: u64,
    pub born: u64,
    /// When it stops giving birth.
    pub until: f64,
    direction: Option<Vec3>,
    color: Option<Color>,
    pub size: Level,
    pub speed: Level,
    /// How far below it the ground is.
    drop: f32,
    seed: u64,
}

impl ParticleEmit {
    fn emission(&self) -> Emission<'_> {
        Emission {
            preset: &self.preset,
            pattern: self.pattern,
            color: self.color.as_ref(),
            count: self.count.as_ref(),
            rate: self.rate.as_ref(),
        }
    }
}

impl Kind for ParticleEmit {
    type Mixer = Pool<Emitter>;
    const ABOUT: About = About::new(Channel::World, Role::Particles).staged();

    fn start(&self, start: &mut Start<'_>, emitters: &mut Self::Mixer) {
        let Some(preset) = start.library.particles.get(&self.preset) else {
            return;
        };
        let (count, rate) = (
            start.values.maybe(&self.count),
            start.maybe_level(&self.rate),
        );
        let (length_s, comfort) = (start.span.duration(), start.comfort.get(Slider::Particles));
        let rate = rate.filter(|_| length_s > 0.0);
        let live_rate = rate.clone().filter(Level::is_live);
        let rate = rate
            .map(|it| it.at_start)
            .or(start.held.then_some(preset.rate));
        // Rounding up keeps a single shell or muzzle flash until the slider is at 0.
        let count = (count.unwrap_or(preset.count.into()).round() * comfort).ceil();
        let (total, every_s) = match rate.map(|rate| rate * comfort) {
            _ if live_rate.is_some() => (u64::MAX, 0.0),
            Some(rate) if rate > 0.0 => ((rate * length_s).ceil() as u64, 1.0 / rate),
            Some(_) => (0, 0.0),
            None => (count as u64, length_s / count.max(1.0)),
        };
        let spot = start.spot(&self.position, self.anchor, self.offset);
        let up = spot.space.up();
        let ground = start
            .event
            .target
            .map(|body| Vec3::from(body.position).dot(up) - body.feet);
        let emitter = Emitter {
            preset: Arc::clone(preset),
            pattern: self.pattern.unwrap_or(preset.pattern),
            spot,
            unit: start.library.settings.unit(spot.space),
            z_index: self.z_index.or(preset.z_index),
            every_s,
            live_rate: live_rate.map(|rate| (rate, Meter::default())),
            total,
            born: 0,
            until: start.span.end,
            direction: start.direction(&self.direction),
            color: self.color.as_ref().map(|color| start.values.color(color)),
            size: start.level(&self.size),
            speed: start.level(&self.speed),
            drop: ground.map_or(0.0, |ground| (spot.point.dot(up) - ground).max(0.0)),
            seed: start.values.rng.u64(..),
        };
        // It runs until its last particle is gone, so that `await` waits for what can be seen.
        start.last(length_s + preset.life_s.1);
        emitters.add(start.running(emitter));
    }

    fn own_length_s(&self, library: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        Some(library.particles.get(&self.preset)?.life_s.1)
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            particles: Some(self.emission()),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of(
            "{} {}",
            [Word::Count(self.emission()), Word::Name(&self.preset)],
        )
    }
}

/// The unit vector at an angle. glam's quaternions round differently with and without SIMD.
fn turned(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

fn signed(rng: &mut fastrand::Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}

impl Emitter {
    pub(super) fn motion(&self) -> Motion {
        let preset = &self.preset;
        let gravity = -self.spot.space.up().y * preset.gravity as f32 * self.unit;
        let mut motion = match self.pattern {
            Pattern::Ring => Motion::new(preset, 0.0, 0.0),
            _ => Motion::new(preset, preset.drag as f32, gravity),
        };
        // Debris never ages, so it would never finish fading in.
        if preset.settle && self.pattern != Pattern::Ring {
            motion.skip_fade_in();
        }
        // Blue sparks must not cool to the preset's orange.
        motion.end_color = motion.end_color.filter(|_| !self.is_recolored());
        motion
    }

    /// A direction within `spread` of `axis`. `share` goes evenly from 0 to 1 over a burst, so that a
    /// few particles do not clump on one side.
    fn within(&self, axis: Vec3, spread: f32, share: f32, rng: &mut fastrand::Rng) -> Vec3 {
        if !self.spot.space.is_3d() {
            return turned((share - 0.5) * spread)
                .rotate(axis.truncate())
                .extend(0.0);
        }
        let cos = 1.0 - rng.f32() * (1.0 - libm::cosf(spread / 2.0));
        let (across, (sin_turn, cos_turn)) =
            (axis.any_orthonormal_pair(), libm::sincosf(share * TAU));
        axis * cos + (across.0 * cos_turn + across.1 * sin_turn) * (1.0 - cos * cos).max(0.0).sqrt()
    }

    fn heading(&self, share: f32, rng: &mut fastrand::Rng) -> Vec3 {
        let (up, spread) = (
            self.spot.space.up(),
            (self.preset.spread_deg as f32).to_radians(),
        );
        let axis = match (self.pattern, self.preset.aim) {
            (Pattern::Rain, _) => return self.within(-up, PI / 5.0, rng.f32(), rng),
            (Pattern::Burst | Pattern::Ring | Pattern::Ambient, _) => None,
            (Pattern::Cone, Aim::Along) => self.direction,
            (Pattern::Cone, Aim::Against) => self.direction.map(|direction| -direction),
            (Pattern::Cone, Aim::Up) => Some(up),
            (Pattern::Cone, Aim::Eject) => {
                Some((up - 0.6 * self.direction.unwrap_or(Vec3::X)).normalize_or(up))
            }
            (Pattern::Cone, Aim::Sideways) => {
                let side = match self.spot.space.is_3d() {
                    true => turned(share * TAU).extend(0.0).xzy(),
                    false => Vec3::X.copysign(Vec3::splat(share - 0.5)),
                };
                let (sin, cos) = libm::sincosf(rng.f32() * spread);
                return side * cos + up * sin;
            }
        };
        match axis {
            Some(axis) => self.within(axis, spread, share, rng),
            None => self.within(up, TAU, share, rng),
        }
    }

    /// A point of the view: `height` goes from −1 at its bottom to 1 at its top.
    fn in_view(&self, camera: &Camera, share: f32, height: f32, rng: &mut fastrand::Rng) -> Vec3 {
        let (forward, is_3d) = (Vec3::from(camera.forward), self.spot.space.is_3d());
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let up = if is_3d {
            right.cross(forward)
        } else {
            Vec3::NEG_Y
        };
        let across = right * (share - 0.5) * camera.size[0] + up * height * camera.size[1] / 2.0;
        let depth = WEATHER_DEPTH.0 + rng.f32() * (WEATHER_DEPTH.1 - WEATHER_DEPTH.0);
        Vec3::from(camera.position)
            + if is_3d {
                (forward + across) * depth
            } else {
                across
            }
    }

    /// Its `index`th particle, which follows from its seed alone.
    pub(super) fn newborn(
        &self,
        index: u64,
        born: f32,
        [size, speed]: [f32; 2],
        motion: &Motion,
        camera: &Camera,
    ) -> NewParticle {
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let (preset, rng) = (
            &self.preset,
            &mut fastrand::Rng::with_seed(reseed(self.seed, index)),
        );
        let even =
            (index as f64 * GOLDEN + (self.seed >> 40) as f64 / f64::from(1 << 24)).fract() as f32;
        let share = (even + 0.05 * rng.f32()).fract();
        let heading = self.heading(share, rng);
        let mut life_s = preset.life_s.pick(rng);
        let mut velocity = heading * preset.speed.pick(rng) * speed * self.unit;
        let radius = preset.radius as f32 * self.unit;
        let position = match self.pattern {
            Pattern::Burst | Pattern::Cone => self.spot.point + heading * radius * rng.f32(),
            Pattern::Rain => self.in_view(camera, share, 1.04, rng),
            Pattern::Ambient => self.in_view(camera, rng.f32(), signed(rng), rng),
            Pattern::Ring => {
                let out = heading * radius.max(RING_RADIUS * self.unit) * speed;
                velocity = -out / life_s;
                self.spot.point + out
            }
        };
        let mut rests_at = f32::MAX;
        if preset.settle && self.pattern != Pattern::Ring {
            // In 2D the ground may be seen from above, so debris scatters a little in depth.
            let scatter = if self.spot.space.is_3d() {
                -1.0
            } else {
                3.0 * rng.f32() - 1.0
            };
            rests_at = motion
                .landing(velocity.y, (self.drop + scatter * self.unit).max(0.0))
                .min(60.0);
            life_s = FOR_EVER_S;
        }
        let spin = preset.spin_deg.pick(rng) / 360.0 * signed(rng).signum();
        let own = preset
            .color
            .get((rng.f32() * preset.color.len() as f32) as usize);
        let own = own.copied().unwrap_or(Color::WHITE);
        NewParticle {
            born,
            life_s,
            rests_at,
            position,
            velocity,
            size: preset.size.pick(rng) * size * self.unit,
            angle: if spin == 0.0 { 0.0 } else { rng.f32() },
            spin,
            color: self.color.map_or(own, |color| color.faded(own.a.into())),
        }
    }

    pub fn is_recolored(&self) -> bool {
        self.color.is_some()
    }
}
