//! Marks that stay.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::event::Datum;
use crate::frame;
use crate::math::ease::Ease;
use crate::space::valid_point;
use crate::style::Style;
use crate::value::bindable::{Bindable, Vector};
use crate::value::mask::Mask;
use crate::value::number::Value;
use crate::value::texture::Texture;

declare! {
    /// Leaves a mark on the ground, turned at random. In 3D it faces the payload's `normal`, or else lies on
    /// the floor below.
    pub struct Decal {
        /// A built-in shape, or the path of an image.
        texture: Texture = "scorch";
        /// What the texture is multiplied by. By default white for an image, and soot for a shape.
        color: Option<Bindable<Color>>;
        /// Its width and height.
        size: Value = 40, unit(Unit::Pixels), limits(0.0, 10000.0), good(16.0, 96.0);
        /// Where it is.
        position: Bindable<Vector> = "@signal.position";
        /// The point of the target at which it lies.
        anchor: Anchor = "feet";
        /// A shift from there.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// How long it takes to fade, within its length.
        out_s: f64 = 2, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// In 2D, its z-index. Without one, it lies just under its target.
        z_index: Option<i32>, limits(-4096.0, 4096.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningDecal {
    decal: frame::Decal,
    size: Level,
    unit: f32,
    /// It has yet to be laid on the level's floor.
    seeks_floor: bool,
}

impl Kind for Decal {
    type Mixer = Pool<RunningDecal>;
    const ABOUT: About = About::new(Channel::World, Role::Mark).lasting(20.0, Ease::Linear);

    fn start(&self, start: &mut Start<'_>, decals: &mut Self::Mixer) {
        const SOOT: Color = Color::new(0.03, 0.025, 0.03, 0.7);
        let usual = if self.texture.asset().is_some() {
            Color::WHITE
        } else {
            SOOT
        };
        let spot = start.spot(&self.position, self.anchor, self.offset);
        let normal = start.event.payload.get("normal").and_then(Datum::vector);
        let (rotation_deg, size) = (start.values.rng.f32() * 360.0, start.level(&self.size));
        let decal = frame::Decal {
            id: start.next_id(),
            space: spot.space,
            target: start.origin.target,
            position: spot.point.into(),
            normal: normal.unwrap_or_default().normalize_or(Vec3::Y).into(),
            rotation_deg,
            size: 0.0,
            texture: self.texture.clone(),
            z_index: self.z_index,
            color: self
                .color
                .as_ref()
                .map_or(usual, |color| start.values.color(color)),
        };
        start.ramp(0.0, self.out_s);
        let seeks_floor = spot.space.is_3d() && normal.is_none();
        decals.add(start.running(RunningDecal {
            decal,
            size,
            unit: start.unit(),
            seeks_floor,
        }));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            texture: Some(&self.texture),
            stays: true,
            ..Facts::default()
        }
    }
}

/// Moves a decal onto the floor under it, which may slope. One that is too high for that stays where it is.
fn lay_on_floor(decal: &mut frame::Decal, unit: f32, tick: &mut Tick<'_>) {
    const ABOVE: f32 = 12.0;
    const BELOW: f32 = 96.0;
    let [from, to] = [ABOVE, -BELOW].map(|it| Vec3::from(decal.position) + Vec3::Y * it * unit);
    if let Some(met) = tick.surroundings.cast(decal.space, from.into(), to.into())
        && let [Some(point), Some(normal)] = met.map(valid_point)
    {
        (decal.position, decal.normal) = (point.into(), normal.normalize_or(Vec3::Y).into());
    }
}

pub(super) fn show(
    Running { origin, span, what }: &mut Running<RunningDecal>,
    tick: &mut Tick<'_>,
) -> frame::Decal {
    if std::mem::take(&mut what.seeks_floor) {
        lay_on_floor(&mut what.decal, what.unit, tick);
    }
    let (mut decal, settings) = (what.decal.clone(), tick.library.settings);
    decal.size = what.size.now(origin, tick) as f32 * what.unit;
    match (&mut decal.texture, settings.style) {
        (Texture::Mask(mask), Style::Toon) => *mask = mask.hardened(),
        (Texture::Mask(mask @ (Mask::Scorch | Mask::Splat)), Style::Pixel) => {
            let pixel = tick
                .pixel
                .filter(|_| !decal.space.is_3d())
                .unwrap_or(what.unit);
            let cells = if decal.size < 26.0 * pixel {
                16.0
            } else {
                32.0
            };
            *mask = if cells == 16.0 {
                Mask::SmallBlot
            } else {
                Mask::Blot
            };
            decal.size = (decal.size / (cells * pixel)).round().max(1.0) * cells * pixel;
            decal.color =
                decal
                    .color
                    .within(&settings.palette)
                    .faded(if settings.palette.is_empty() {
                        decal.color.a.into()
                    } else {
                        1.0
                    });
        }
        _ => {}
    }
    if let Some(cells) = tick
        .grid(decal.space)
        .filter(|_| !decal.space.is_3d())
        .and_then(|it| it.around(Vec3::ZERO))
    {
        decal.position = cells.snap(decal.position.into()).into();
        decal.rotation_deg = (decal.rotation_deg / 90.0).round() * 90.0;
    }
    decal.color = decal.color.faded(span.envelope(&tick.now).min(1.0));
    decal
}
