//! Particles that settle: they bounce about the level, and stay.

use glam::{Vec3, Vec4};

use crate::channel::particles::art::Art;
use crate::channel::particles::block::NewParticle;
use crate::effect::flight::{Flight, Forces, Terrain};
use crate::frame::world::Particle;
use crate::math::turned;
use crate::space::Space;
use crate::surroundings::Surroundings;

#[derive(Clone, Copy, Debug)]
pub(super) struct Debris {
    /// On its batch's clock.
    pub born_s: f64,
    /// The tag of its event.
    pub owner: u32,
    flight: Flight,
    terrain: Terrain,
    size: f32,
    color: crate::Color,
    seed: u32,
}

impl Debris {
    pub fn new(new: &NewParticle, born_s: f64, owner: u32, space: Space, terrain: Terrain) -> Self {
        let seed = new.velocity.x.to_bits() ^ new.angle.to_bits().rotate_left(11);
        let mut velocity = new.velocity;
        if !space.is_3d() {
            // On the ground it scatters a little in depth.
            let aside = (seed >> 4 & 255) as f32 / 128.0 - 1.0;
            velocity = Vec3::new(
                velocity.x,
                -velocity.y,
                0.2 * aside * terrain.depth * terrain.depth * velocity.length(),
            );
        }
        // The ground of a plane is no line to lie on top of.
        let radius = if terrain.has_ground_plane() {
            0.0
        } else {
            new.size / 2.0
        };
        let flight = Flight::new(
            terrain.start(new.position),
            velocity,
            [new.angle, new.spin],
            radius,
        );
        Self {
            born_s,
            owner,
            flight,
            terrain,
            size: new.size,
            color: new.color,
            seed,
        }
    }

    /// `None` once it has fallen out of the level. It never ages, so its art is that of its birth.
    pub fn step(
        &mut self,
        now_s: f64,
        forces: Forces,
        art: &mut Art<'_>,
        level: &mut dyn Surroundings,
    ) -> Option<Particle> {
        let (age_s, preset) = ((now_s - self.born_s) as f32, art.preset);
        self.flight.advance(age_s, forces, &self.terrain, level);
        if self.flight.is_lost() {
            return None;
        }
        let mut turns = self.flight.turns(age_s);
        let (mut width, mut color) = (
            self.size * art.size(Vec4::ZERO).map_or(1.0, |it| it.x),
            <[f32; 4]>::from(self.color).map(Vec4::splat),
        );
        let mut length = width * preset.aspect.unwrap_or(1.0) as f32;
        if self.flight.is_resting() && length > width {
            turns = (2.0 * turns).round() / 2.0;
        }
        let mut axis = turned(turns * std::f32::consts::TAU).extend(0.0);
        if let Some(streak_s) = preset.streak_s {
            let velocity = self.terrain.shown(self.flight.velocity(age_s, forces));
            (axis, length) = (
                velocity.normalize_or(Vec3::X),
                length + velocity.length() * streak_s as f32,
            );
        } else if preset.flutter {
            width *= 0.2 + 0.8 * axis.x.abs();
        }
        art.dye(Vec4::ZERO, color.each_mut());
        art.add_frame(0.0, self.seed);
        Some(Particle {
            position: self
                .terrain
                .shown(self.flight.position(age_s, forces))
                .into(),
            length,
            axis: axis.into(),
            width,
            color: color.map(|it| it.x).into(),
        })
    }
}
