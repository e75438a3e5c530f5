//! Particles, four at a time.
//!
//! A particle's state is a closed formula of its age, so it is the same at any frame rate and nothing
//! is written back. Drag is rational, as that of air is, which leaves only arithmetic in the loop.
//! Each quantity is a `Vec4` with a particle in each lane, so that the loop is SIMD throughout.

use glam::{Mat4, Vec3, Vec4};

use crate::channel::particles::art::Art;
use crate::color::Color;
use crate::frame::world::Particle;
use crate::library::preset::Preset;
use crate::math::sine;

pub(super) const LANES: usize = 4;
type Lanes = Vec4;

/// The share of a life that stands for none, since it is divided by.
const AT_ONCE: f32 = 1e-9;

/// A particle at birth.
#[derive(Clone, Copy, Debug)]
pub(super) struct NewParticle {
    /// Since its batch's epoch.
    pub born: f32,
    pub life_s: f32,

    pub position: Vec3,
    pub velocity: Vec3,
    pub size: f32,
    /// In turns, and turns a second.
    pub angle: f32,
    pub spin: f32,
    pub color: Color,
}

/// What the particles of one batch share, in the units of their space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub drag: f32,
    /// Along y.
    pub gravity: f32,
    growth: f32,
    aspect: f32,
    streak_s: Option<f32>,
    flutter: bool,
    sway: f32,
    pub end_color: Option<Color>,
    /// One over the shares of a life that the fades take.
    rising: f32,
    falling: f32,
}

impl Motion {
    pub fn new(preset: &Preset, drag: f32, gravity: f32, unit: f32) -> Self {
        Self {
            drag,
            gravity,
            growth: preset.end_size as f32 - 1.0,
            aspect: preset.aspect.unwrap_or(1.0) as f32,
            streak_s: preset.streak_s.map(|seconds| seconds as f32),
            flutter: preset.flutter,
            sway: preset.sway as f32 * unit,
            end_color: preset.end_color,
            rising: 1.0 / (preset.fade_in as f32).max(AT_ONCE),
            falling: 1.0 / (preset.fade_out as f32).max(AT_ONCE),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub len: usize,
    /// When its last particle dies.
    pub dies: f32,
    born: Lanes,
    /// One over the length of its life.
    ageing: Lanes,

    position: [Lanes; 3],
    velocity: [Lanes; 3],
    size: Lanes,
    angle: Lanes,
    spin: Lanes,
    color: [Lanes; 4],
    /// The tag of each one's event.
    owners: [u32; LANES],
}

impl Block {
    pub fn push(&mut self, new: &NewParticle, owner: u32) {
        let lane = self.len;
        self.owners[lane] = owner;
        self.len += 1;
        let dies = new.born + new.life_s;
        self.dies = if lane == 0 { dies } else { self.dies.max(dies) };
        self.born[lane] = new.born;
        self.ageing[lane] = 1.0 / new.life_s;

        for axis in 0..3 {
            self.position[axis][lane] = new.position[axis];
            self.velocity[axis][lane] = new.velocity[axis];
        }
        self.size[lane] = new.size;
        self.angle[lane] = new.angle;
        self.spin[lane] = new.spin;
        for (lanes, part) in self.color.iter_mut().zip(<[f32; 4]>::from(new.color)) {
            lanes[lane] = part;
        }
    }

    /// Kills the particles of these events, and says whether any others are left.
    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) -> bool {
        const LONG_AGO_S: f32 = -1e4;
        let mut left = false;
        for lane in 0..self.len {
            if is_cancelled(self.owners[lane]) {
                (self.born[lane], self.ageing[lane]) = (self.born[lane] + LONG_AGO_S, 1.0);
            }
            left |= !is_cancelled(self.owners[lane]);
        }
        left
    }

    pub fn born(&self) -> f32 {
        self.born[0]
    }

    /// Moves its times to an epoch that is this much later.
    pub fn shift(&mut self, seconds: f32) {
        self.born -= seconds;
        self.dies -= seconds;
    }

    /// Writes those that are alive at `now`.
    #[inline(always)]
    pub fn draw(
        &self,
        now: f32,
        motion: &Motion,
        art: Option<&mut Art<'_>>,
        out: &mut Vec<Particle>,
    ) {
        let time = (now - self.born).max(Lanes::ZERO);
        let spent = time * self.ageing;
        let slowing = (1.0 + motion.drag * time).recip();
        let (travel, fall) = (time * slowing, motion.gravity * time);
        let ([x, y, z], [vx, vy, vz]) = (self.position, self.velocity);
        let (mut x, z) = (x + vx * travel, z + vz * travel);
        let y = y + (vy + 0.5 * fall) * travel;

        let curved = art.as_ref().and_then(|art| art.size(spent));
        let mut width = self.size * curved.unwrap_or(1.0 + motion.growth * spent);
        let mut length = width * motion.aspect;
        let axis = if let Some(streak_s) = motion.streak_s {
            // The nudge gives a particle at a standstill a direction.
            let (vx, vy) = (vx + 1e-6, vy + fall * (1.0 + 0.5 * motion.drag * time));
            // glam's own square root goes through libm, a lane at a time.
            let pace = (vx * vx + vy * vy + vz * vz).map(f32::sqrt);
            length += pace * slowing * slowing * streak_s;
            let unit = pace.max(Lanes::splat(1e-9)).recip();
            [vx * unit, vy * unit, vz * unit]
        } else {
            let angle = self.angle + self.spin * time;
            if motion.sway != 0.0 {
                x += motion.sway * sine(angle);
            }
            if motion.flutter {
                width *= 0.2 + 0.8 * sine(1.7 * angle).abs();
            }
            [sine(angle + 0.25), sine(angle), Lanes::ZERO]
        };

        let [mut r, mut g, mut b, mut a] = self.color;
        if let Some(end) = motion.end_color {
            r += (end.r - r) * spent;
            g += (end.g - g) * spent;
            b += (end.b - b) * spent;
        }
        let shown = ((spent + AT_ONCE) * motion.rising).min((1.0 - spent) * motion.falling);
        a *= shown.min(Lanes::ONE);
        let alive = spent.cmplt(Lanes::ONE).bitmask() & ((1 << self.len) - 1);
        if let Some(art) = art {
            art.dye(spent, [&mut r, &mut g, &mut b, &mut a]);
            for lane in (0..LANES).filter(|lane| alive & (1 << lane) != 0) {
                let traits =
                    [self.size, self.ageing, vx, self.position[0]].map(|it| it[lane].to_bits());
                art.add_frame(
                    spent[lane],
                    traits
                        .into_iter()
                        .fold(0, |seed, bits| seed.rotate_left(7) ^ bits),
                );
            }
        }

        // From a quantity in each vector to a particle in each.
        let places = Mat4::from_cols(x, y, z, length).transpose();
        let turns = Mat4::from_cols(axis[0], axis[1], axis[2], width).transpose();
        let colors = Mat4::from_cols(r, g, b, a).transpose();
        let particle = |lane: usize| {
            let (place, turn) = (places.col(lane), turns.col(lane));
            Particle {
                position: [place.x, place.y, place.z],
                length: place.w,
                axis: [turn.x, turn.y, turn.z],
                width: turn.w,
                color: colors.col(lane).to_array().into(),
            }
        };
        // Writing all four and then dropping the dead keeps the usual case free of branches.
        out.extend([particle(0), particle(1), particle(2), particle(3)]);
        if alive != (1 << LANES) - 1 {
            drop_dead(alive, out);
        }
    }
}

/// Keeps those of the last block's particles whose bits are set.
#[inline(never)]
fn drop_dead(alive: u32, out: &mut Vec<Particle>) {
    let first = out.len() - LANES;
    let mut kept = first;
    for lane in 0..LANES {
        out[kept] = out[first + lane];
        kept += usize::from(alive & (1 << lane) != 0);
    }
    out.truncate(kept);
}
