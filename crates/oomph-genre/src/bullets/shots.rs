//! From emitters to single bullets. The game and the check both take their bullets from here.

use super::Spec;

pub(super) type Point = [f64; 2];

/// A bullet that is yet to be fired.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub at_s: f64,
    emitter: usize,
    angle_deg: f64,
}

/// The whole straight course of a fired bullet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub emitter: usize,
    pub origin: Point,
    pub velocity: Point,
    pub radius: f64,
    pub fired_s: f64,
    /// When it has left the arena for good.
    pub gone_s: f64,
}

impl Flight {
    pub fn at(&self, time_s: f64) -> Point {
        [0, 1].map(|axis| self.origin[axis] + self.velocity[axis] * (time_s - self.fired_s))
    }
}

/// Every shot of a pattern, in the order fired.
pub(super) fn schedule(spec: &Spec, seed: u64) -> Vec<Shot> {
    let mut seeds = fastrand::Rng::with_seed(seed);
    let mut shots = Vec::new();
    for (index, emitter) in spec.emitters.iter().enumerate() {
        // A stream each, so that editing one emitter leaves the others as they were.
        let mut random = seeds.fork();
        for volley in 0..emitter.volleys(spec.duration_s) {
            shots.extend((0..emitter.count()).map(|bullet| {
                let unit = f64::from(random.u32(..)) / f64::from(u32::MAX);
                let stray = emitter.firing.jitter_deg * (2.0 * unit - 1.0);
                Shot {
                    at_s: emitter.firing.start_s + emitter.every_s() * f64::from(volley),
                    emitter: index,
                    angle_deg: emitter.angle_deg(volley, bullet) + stray,
                }
            }));
        }
    }
    shots.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
    shots
}

impl Shot {
    /// Fires it while the player is at `target`.
    pub fn fire(&self, spec: &Spec, target: Point) -> Flight {
        let emitter = &spec.emitters[self.emitter];
        let origin = spec.muzzle(emitter);
        let mut angle = self.angle_deg.to_radians();
        if emitter.is_aimed() {
            angle += libm::atan2(target[1] - origin[1], target[0] - origin[0]);
        }
        let velocity = [libm::cos(angle), libm::sin(angle)].map(|it| it * emitter.firing.speed);
        // Past this margin it cannot touch a player on the arena's edge.
        let margin = emitter.firing.radius + spec.player.hitbox + spec.player.graze;
        let leaves = |axis: usize| match velocity[axis] {
            speed if speed > 0.0 => (spec.arena[axis] + margin - origin[axis]) / speed,
            speed if speed < 0.0 => (-margin - origin[axis]) / speed,
            _ => f64::INFINITY,
        };
        Flight {
            emitter: self.emitter,
            origin,
            velocity,
            radius: emitter.firing.radius,
            fired_s: self.at_s,
            gone_s: self.at_s + leaves(0).min(leaves(1)).max(0.0),
        }
    }
}

pub(super) fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

pub(super) fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
