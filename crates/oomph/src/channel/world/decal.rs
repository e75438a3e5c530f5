//! Marks that stay.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::start::{Anchor, Start};
use crate::event::Datum;
use crate::frame;
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;
use crate::value::texture::Texture;

declare! {
    /// Leaves a mark on the ground, turned at random. In 3D it faces the payload's `normal`, or else up.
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

impl Kind for Decal {
    /// Each with its size, and what a pixel of that measures.
    type Mixer = Pool<(frame::Decal, Level, f32)>;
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
        decals.add(start.running((decal, size, start.unit())));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            texture: Some(&self.texture),
            ..Facts::default()
        }
    }
}
