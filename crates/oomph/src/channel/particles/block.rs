//! Particles, eight at a time.
//!
//! A particle's state is a closed formula of its age, so it is the same at any frame rate and nothing
//! is written back. Drag is rational, as that of air is, which leaves only arithmetic in the loop.
//! Each quantity is an array of eight, so that the loop vectorises.

use std::array::from_fn;

use glam::Vec3;

use super::Preset;
use crate::Color;
use crate::frame::Particle;

pub(super) const LANES: usize = 8;
type Lanes = [f32; LANES];

/// A particle at birth.
pub(super) struct Seedling {
    /// Since its batch's epoch.
    pub born: f32,
    pub life_s: f32,
    /// The age at which it lands.
    pub rests_at: f32,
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
    pub end_color: Option<Color>,
    pub fade_in: f32,
    fade_out: f32,
}

impl Motion {
    pub fn new(preset: &Preset, drag: f32, gravity: f32) -> Self {
        Self {
            drag,
            gravity,
            growth: preset.end_size as f32 - 1.0,
            aspect: preset.aspect as f32,
            streak_s: preset.streak_s.map(|seconds| seconds as f32),
            flutter: preset.flutter,
            end_color: preset.end_color,
            fade_in: preset.fade_in as f32,
            fade_out: preset.fade_out as f32,
        }
    }

    /// When a particle that starts at this speed along y has gone `drop` with gravity.
    pub fn landing(&self, speed: f32, drop: f32) -> f32 {
        if self.gravity == 0.0 {
            return f32::MAX;
        }
        let (gravity, speed) = (
            self.gravity.abs(),
            speed * self.gravity.signum() - drop * self.drag,
        );
        (((speed * speed + 2.0 * gravity * drop).max(0.0).sqrt() - speed) / gravity).max(0.0)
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
    rests_at: Lanes,
    position: [Lanes; 3],
    velocity: [Lanes; 3],
    size: Lanes,
    angle: Lanes,
    spin: Lanes,
    color: [Lanes; 4],
    /// The tag of each one's event.
    owners: [u32; LANES],
}

/// The sine of so many turns, within 0.001, from arithmetic alone.
fn sine(turns: f32) -> f32 {
    // Adding and taking away this much rounds to a whole number, with no library call.
    const ROUND: f32 = 12_582_912.0;
    let x = turns - ((turns + ROUND) - ROUND);
    let parabola = 8.0 * x * (1.0 - 2.0 * x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

impl Block {
    pub fn push(&mut self, new: &Seedling, owner: u32) {
        let lane = self.len;
        self.owners[lane] = owner;
        self.len += 1;
        let dies = new.born + new.life_s;
        self.dies = if lane == 0 { dies } else { self.dies.max(dies) };
        self.born[lane] = new.born;
        self.ageing[lane] = 1.0 / new.life_s;
        self.rests_at[lane] = new.rests_at;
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
        self.born = self.born.map(|born| born - seconds);
        self.dies -= seconds;
    }

    /// Writes those that are alive at `now`.
    pub fn draw(&self, now: f32, motion: &Motion, out: &mut Vec<Particle>) {
        let age: Lanes = from_fn(|i| (now - self.born[i]).max(0.0));
        let spent: Lanes = from_fn(|i| age[i] * self.ageing[i]);
        let time: Lanes = from_fn(|i| age[i].min(self.rests_at[i]));
        let slowing: Lanes = from_fn(|i| 1.0 / (1.0 + motion.drag * time[i]));
        let travel: Lanes = from_fn(|i| time[i] * slowing[i]);
        let mut position: [Lanes; 3] = from_fn(|axis| {
            from_fn(|i| self.position[axis][i] + self.velocity[axis][i] * travel[i])
        });
        position[1] = from_fn(|i| position[1][i] + 0.5 * motion.gravity * time[i] * travel[i]);

        let mut width: Lanes = from_fn(|i| self.size[i] * (1.0 + motion.growth * spent[i]));
        let mut length: Lanes = from_fn(|i| width[i] * motion.aspect);
        let axis: [Lanes; 3] = if let Some(streak_s) = motion.streak_s {
            let mut velocity = self.velocity;
            velocity[1] = from_fn(|i| {
                velocity[1][i] + motion.gravity * time[i] * (1.0 + 0.5 * motion.drag * time[i])
            });
            // The nudge gives a particle at a standstill a direction.
            velocity[0] = velocity[0].map(|x| x + 1e-6);
            let [x, y, z] = &velocity;
            let pace: Lanes =
                from_fn(|i| (x[i] * x[i] + y[i] * y[i] + z[i] * z[i]).sqrt().max(1e-9));
            length = from_fn(|i| length[i] + pace[i] * slowing[i] * slowing[i] * streak_s);
            velocity.map(|lanes| from_fn(|i| lanes[i] / pace[i]))
        } else {
            let angle: Lanes = from_fn(|i| self.angle[i] + self.spin[i] * time[i]);
            if motion.flutter {
                width = from_fn(|i| width[i] * (0.2 + 0.8 * sine(1.7 * angle[i]).abs()));
            }
            [
                angle.map(|turns| sine(turns + 0.25)),
                angle.map(sine),
                [0.0; LANES],
            ]
        };

        let mut color = self.color;
        if let Some(end) = motion.end_color {
            for (lanes, end) in color.iter_mut().zip([end.r, end.g, end.b]) {
                *lanes = from_fn(|i| lanes[i] + (end - lanes[i]) * spent[i]);
            }
        }
        let (rising, falling) = (
            1.0 / motion.fade_in.max(1e-9),
            1.0 / motion.fade_out.max(1e-9),
        );
        let shown = |spent: f32| {
            ((spent + 1e-9) * rising)
                .min((1.0 - spent) * falling)
                .min(1.0)
        };
        color[3] = from_fn(|i| color[3][i] * shown(spent[i]));

        for i in (0..LANES).filter(|i| *i < self.len && spent[*i] < 1.0) {
            out.push(Particle {
                position: position.each_ref().map(|lanes| lanes[i]),
                length: length[i],
                axis: axis.each_ref().map(|lanes| lanes[i]),
                width: width[i],
                color: color.each_ref().map(|lanes| lanes[i]).into(),
            });
        }
    }
}
