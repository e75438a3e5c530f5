//! `particle_emit`: when particles are born, where, and going which way.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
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
use crate::math::{reseed, signed, turned};
use crate::space::{Camera, Space};
use crate::value::bindable::{Bindable, Vector};
use crate::value::inputs::Inputs;
use crate::value::number::Value;

/// The radius of a ring whose preset gives none, in pixels.
const RING_RADIUS: f32 = 40.0;
/// How far from a 3D camera rain and motes are, in metres.
const WEATHER_DEPTH: (f32, f32) = (4.0, 10.0);

declare! {
    /// Emits particles: all at once, spread over its length, or at a rate while it is held.
    pub struct ParticleEmit {
        /// What kind: a built-in preset, or one from the `particles` section.
        preset: Name = "spark_burst";
        /// How many in all, over all of its layers, in place of the preset's.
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
        /// What a cone is aimed by. If the payload has no `direction`, it points from the payload's `source` to the
        /// target.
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
    /// Its place among its preset's layers.
    pub order: u8,
    /// The time between two births. 0 for a burst.
    pub every_s: f64,
    /// In place of that, a rate that follows a parameter, and its own share of that.
    pub live_rate: Option<(Level, f64, Meter)>,
    pub total: u64,
    pub born: u64,
    /// When it stops giving birth.
    pub until: f64,
    direction: Option<Vec3>,
    color: Option<Color>,
    pub size: Level,
    pub speed: Level,
    /// How far below it the ground is.
    pub drop: f32,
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
        let spot = start.spot(&self.position, self.anchor, self.offset);
        let up = spot.space.up();
        let ground = start
            .event
            .target
            .map(|body| Vec3::from(body.position).dot(up) - body.feet);
        let direction = start.direction(&self.direction);
        let color = self.color.as_ref().map(|color| start.values.color(color));
        let (size, speed) = (start.level(&self.size), start.level(&self.speed));
        let seed = start.values.rng.u64(..);
        // It runs until its last particle is gone, so that `await` waits for what can be seen.
        let until = start.span.end;
        start.last(length_s + Preset::length_s(preset));

        let (layers, style) = (Preset::emitted(preset), start.library.settings.style);
        let total = count.unwrap_or(preset.count.into()).round();
        let all_rates: f64 = layers.clone().map(|it| it.rate).sum();
        for (order, layer) in (0..)
            .zip(layers.clone())
            .filter(|(_, it)| it.styles.is_empty() || it.styles.contains(&style))
        {
            let pattern = self.pattern.unwrap_or(layer.pattern);
            let streams =
                start.held || (pattern == Pattern::Weather && count.is_none() && length_s > 0.0);
            let rate_share = if layers.len() == 1 {
                1.0
            } else {
                layer.rate / all_rates.max(1e-9)
            };
            let rate = rate
                .as_ref()
                .map(|it| it.at_start)
                .or(streams.then_some(preset.rate));
            // Rounding up keeps a single shell or muzzle flash until the slider is at 0.
            let count = (share_of(total, layers.as_slice(), order.into()) * comfort).ceil();
            let (total, every_s) = match rate.map(|rate| rate * rate_share * comfort) {
                _ if live_rate.is_some() => (u64::MAX, 0.0),
                Some(rate) if rate > 0.0 => ((rate * length_s).ceil() as u64, 1.0 / rate),
                Some(_) => (0, 0.0),
                None => (count as u64, length_s / count.max(1.0)),
            };
            emitters.add(
                start.running(Emitter {
                    preset: Arc::clone(layer),
                    pattern,
                    spot,
                    unit: unit(pattern, spot.space, start),
                    z_index: self.z_index.or(layer.z_index),
                    order,
                    every_s,
                    live_rate: live_rate
                        .clone()
                        .map(|rate| (rate, rate_share, Meter::default())),
                    total,
                    born: 0,
                    until: until + layer.delay_s,
                    direction,
                    color: color.filter(|_| !layer.keeps_color || layers.len() == 1),
                    size: size.clone(),
                    speed: speed.clone(),
                    drop: ground.map_or(0.0, |ground| (spot.point.dot(up) - ground).max(0.0)),
                    seed: if order == 0 {
                        seed
                    } else {
                        reseed(seed, order.into())
                    },
                }),
            );
        }
    }

    fn own_length_s(&self, library: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        library.particles.get(&self.preset).map(Preset::length_s)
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

/// How many of a preset's particles one of its layers has. A layer of one, such as a flash, stays one.
fn share_of(total: f64, layers: &[Arc<Placed<Preset>>], at: usize) -> f64 {
    let many = |layers: &[Arc<Placed<Preset>>]| {
        layers
            .iter()
            .map(|it| f64::from(it.count))
            .filter(|it| *it > 1.0)
            .sum::<f64>()
    };
    let left = total - layers.iter().filter(|it| it.count == 1).count() as f64;
    // Rounding the running sum loses none.
    let up_to = |end: usize| (left * many(&layers[..end]) / many(layers)).round();
    match layers[at].count {
        _ if layers.len() == 1 || total == 0.0 => total,
        own @ (0 | 1) => own.into(),
        _ => (up_to(at + 1) - up_to(at)).max(1.0),
    }
}

/// What fills the view goes by that, and the rest by its target.
fn unit(pattern: Pattern, space: Space, start: &Start<'_>) -> f32 {
    if space == start.space && !pattern.fills_view() {
        return start.unit();
    }
    let camera = Camera::of(space, start.cameras);
    let ahead = Vec3::from(camera.position)
        + Vec3::from(camera.forward) * WEATHER_DEPTH.0.midpoint(WEATHER_DEPTH.1);
    start.library.settings.view_unit(&camera, Some(ahead))
}

impl Emitter {
    pub(super) fn motion(&self) -> Motion {
        let preset = &self.preset;
        let gravity = -self.spot.space.up().y * preset.gravity as f32 * self.unit;
        let mut motion = match self.pattern {
            Pattern::Ring => Motion::new(preset, 0.0, 0.0, self.unit),
            _ => Motion::new(preset, preset.drag as f32, gravity, self.unit),
        };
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
            (Pattern::Weather, _) => {
                let slant = turned((self.preset.slant_deg as f32).to_radians());
                Some(Vec3::X * slant.y - up * slant.x)
            }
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
        let depth = WEATHER_DEPTH.0 + rng.f32() * (WEATHER_DEPTH.1 - WEATHER_DEPTH.0);
        let ([right, up], size) = (camera.axes(), camera.size_at(depth));
        let ahead = if camera.space.is_3d() { depth } else { 0.0 };
        Vec3::from(camera.position)
            + Vec3::from(camera.forward) * ahead
            + right * (share - 0.5) * size.x
            + up * height * size.y / 2.0
    }

    /// Its `index`th particle, which follows from its seed alone.
    pub(super) fn newborn(
        &self,
        index: u64,
        born: f32,
        [size, speed]: [f32; 2],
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
        let life_s = preset.life_s.pick(rng);
        let mut velocity = heading * preset.speed.pick(rng) * speed * self.unit;
        let radius = preset.radius as f32 * self.unit;
        let position = match self.pattern {
            Pattern::Burst | Pattern::Cone => self.spot.point + heading * radius * rng.f32(),
            Pattern::Rain => self.in_view(camera, share, 1.04, rng),
            Pattern::Ambient => self.in_view(camera, rng.f32(), signed(rng), rng),
            // Half-way along its fall it is anywhere in the view, so the top is as full as the rest.
            Pattern::Weather => {
                self.in_view(camera, 0.5 + 0.6 * signed(rng), 1.2 * signed(rng), rng)
                    - velocity * life_s / 2.0
            }
            Pattern::Ring => {
                let out = heading * radius.max(RING_RADIUS * self.unit) * speed;
                velocity = -out / life_s;
                self.spot.point + out
            }
        };
        let spin = preset.spin_deg.pick(rng) / 360.0 * signed(rng).signum();
        let own = preset
            .color
            .get((rng.f32() * preset.color.len() as f32) as usize);
        let own = own.copied().unwrap_or(Color::WHITE);
        NewParticle {
            born,
            life_s,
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
