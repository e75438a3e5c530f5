//! Things that are thrown, bounce, and come to rest: shards, shells and corpses.
//!
//! Between two bounces a flight is a closed formula. The level is asked about it in stretches of a fixed
//! length, so it is the same at any frame rate, and takes a few rays a second.
//!
//! A flight's own y is up, in 2D too. A 2D level that is seen from above has z down the screen.

use glam::Vec3;

use crate::effect::tick::Tick;
use crate::space::{Id, Space, valid_point};
use crate::surroundings::Surroundings;

/// How much of a flight one ray covers.
const STRETCH_S: f32 = 0.2;
/// What has not landed by now has fallen out of the level.
const LONGEST_S: f32 = 6.0;
/// How far below a floor is looked for, in the rule's pixels.
const DEEPEST: f32 = 600.0;
/// The share of its speed along a surface that a bounce leaves.
const GRIP: f32 = 0.6;
/// Even what does not bounce must come away from a wall.
const LEAST_FROM_WALL: f32 = 0.25;
/// A hop that would be shorter is a landing.
const SHORTEST_HOP_S: f32 = 0.08;
const MOST_BOUNCES: u8 = 10;

/// What the flights from one place meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terrain {
    space: Space,
    /// The height of a floor that stands in for the level's.
    floor: Option<f32>,
    /// In 2D, the y of the line that heights are measured from.
    base: f32,
    /// How much things spread along z: not at all if the level is seen from the side.
    pub depth: f32,
}

impl Terrain {
    /// Looks at the level around a point that is `drop` above its target's feet.
    pub fn around(
        space: Space,
        point: Vec3,
        drop: f32,
        unit: f32,
        target: Option<Id>,
        tick: &mut Tick<'_>,
    ) -> Self {
        let given = tick.library.settings.top_down;
        let is_top_down =
            !space.is_3d() && given.unwrap_or_else(|| tick.surroundings.is_top_down(target));
        let down = -space.up();
        // To the sides too, or what dies over a pit would lie in the air.
        let mut probes = [0.0, 0.7, -0.7]
            .into_iter()
            .map(|aside| point + (down + Vec3::X * aside) * DEEPEST * unit);
        let has_floor = !is_top_down
            && probes.any(|to| {
                tick.surroundings
                    .cast(space, point.into(), to.into())
                    .is_some()
            });
        let (floor, base, depth) = match (space.is_3d(), has_floor) {
            (true, _) => ((!has_floor).then_some(point.y - drop), 0.0, 1.0),
            (false, true) => (None, 0.0, 0.0),
            (false, false) => (
                Some(0.0),
                point.y + drop,
                if is_top_down { 0.7 } else { 0.08 },
            ),
        };
        Self {
            space,
            floor,
            base,
            depth,
        }
    }

    /// Whether it is a 2D level with a height of its own.
    pub fn has_ground_plane(&self) -> bool {
        !self.space.is_3d() && self.floor.is_some()
    }

    /// A point of the level, as a flight has it.
    pub fn start(&self, point: Vec3) -> Vec3 {
        if self.space.is_3d() {
            point
        } else {
            Vec3::new(point.x, self.base - point.y, self.base)
        }
    }

    /// A direction in the level, likewise. On a ground plane it runs along that.
    pub fn along(&self, direction: Vec3) -> Vec3 {
        match (self.space.is_3d(), self.floor) {
            (true, _) => direction,
            (false, Some(_)) => Vec3::new(direction.x, 0.0, direction.y),
            (false, None) => Vec3::new(direction.x, -direction.y, 0.0),
        }
    }

    /// Where a point of a flight is drawn.
    pub fn shown(&self, at: Vec3) -> Vec3 {
        if self.space.is_3d() {
            at
        } else {
            Vec3::new(at.x, at.z - at.y, 0.0)
        }
    }

    /// The point and the normal of the first surface on a line.
    fn cast(&self, from: Vec3, to: Vec3, level: &mut dyn Surroundings) -> Option<[Vec3; 2]> {
        let is_flat = self.has_ground_plane();
        // Walls stand on the ground, whatever the height.
        let [from, to] = [from, to].map(|it| self.shown(if is_flat { it.with_y(0.0) } else { it }));
        let [point, normal] = level
            .cast(self.space, from.into(), to.into())?
            .map(valid_point);
        Some([self.along(point?), self.along(normal?).try_normalize()?])
    }
}

/// What flights of one kind share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forces {
    pub gravity: f32,
    pub drag: f32,
    /// The share of its speed into a surface that it comes away with.
    pub bounce: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Next {
    Look,
    Bounce(Vec3),
    Rest,
    Lost,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    /// As its present arc began, at the age `since_s`.
    position: Vec3,
    velocity: Vec3,
    turns: f32,
    since_s: f32,
    /// In turns a second.
    spin: f32,
    radius: f32,
    /// What happens at the age `until_s`.
    next: Next,
    until_s: f32,
    bounces: u8,
}

impl Flight {
    pub fn new(position: Vec3, velocity: Vec3, [turns, spin]: [f32; 2], radius: f32) -> Self {
        Self {
            position,
            velocity,
            turns,
            since_s: 0.0,
            spin,
            radius,
            next: Next::Look,
            until_s: 0.0,
            bounces: 0,
        }
    }

    pub fn is_resting(&self) -> bool {
        self.next == Next::Rest
    }

    pub fn is_lost(&self) -> bool {
        self.next == Next::Lost
    }

    fn time(&self, age_s: f32) -> f32 {
        (age_s.min(self.until_s) - self.since_s).max(0.0)
    }

    pub fn position(&self, age_s: f32, forces: Forces) -> Vec3 {
        self.after(self.time(age_s), forces)
    }

    pub fn velocity(&self, age_s: f32, forces: Forces) -> Vec3 {
        let (time, slowing) = (self.time(age_s), 1.0 + forces.drag * self.time(age_s));
        (self.velocity - Vec3::Y * forces.gravity * time * (1.0 + slowing) / 2.0)
            / (slowing * slowing)
    }

    pub fn turns(&self, age_s: f32) -> f32 {
        self.turns + self.spin * self.time(age_s)
    }

    /// Drag is rational, as that of particles is.
    fn after(&self, time: f32, forces: Forces) -> Vec3 {
        self.position
            + (self.velocity - Vec3::Y * forces.gravity * time / 2.0) * time
                / (1.0 + forces.drag * time)
    }

    /// The time along this arc, from `earliest` on, at which it touches a plane.
    fn meets(&self, [point, normal]: [Vec3; 2], earliest: f32, forces: Forces) -> Option<f32> {
        // What is in a surface already is not pushed out, which would make it jump.
        let gap = (self.after(earliest, forces) - point)
            .dot(normal)
            .min(self.radius);
        let c = (self.position - point).dot(normal) - gap;
        let (a, b) = (
            -forces.gravity * normal.y / 2.0,
            self.velocity.dot(normal) + c * forces.drag,
        );
        let root = (b * b - 4.0 * a * c).max(0.0).sqrt();
        let time = if b < 0.0 {
            2.0 * c / (root - b)
        } else {
            (-b - root) / (2.0 * a)
        };
        (time.is_finite() && time > earliest - 1e-3).then_some(time.max(earliest))
    }

    fn look_ahead(&mut self, forces: Forces, terrain: &Terrain, level: &mut dyn Surroundings) {
        let begins = self.until_s - self.since_s;
        let floor = terrain.floor.map(|height| [Vec3::Y * height, Vec3::Y]);
        let landing = floor
            .and_then(|it| self.meets(it, begins, forces))
            .filter(|it| *it <= begins + STRETCH_S);
        let ends = landing.unwrap_or(begins + STRETCH_S);
        let (from, to) = (self.after(begins, forces), self.after(ends, forces));
        let lead =
            ((to - from).normalize_or_zero() - Vec3::Y * f32::from(to.y < from.y)) * self.radius;
        let met = terrain.cast(from, to + lead, level);
        let met = met.and_then(|plane| Some((self.meets(plane, begins, forces)?, plane[1])));
        let latest = landing.unwrap_or(ends + STRETCH_S);
        let (time, next) = match met
            .filter(|it| it.0 <= latest)
            .or(landing.map(|it| (it, Vec3::Y)))
        {
            Some((time, normal)) => (time, Next::Bounce(normal)),
            None if self.until_s < LONGEST_S => (ends, Next::Look),
            None if forces.gravity == 0.0 => (begins, Next::Rest),
            None => (begins, Next::Lost),
        };
        (self.until_s, self.next) = (self.since_s + time, next);
    }

    fn bounce(&mut self, normal: Vec3, forces: Forces) {
        let (now, is_floor) = (self.until_s, normal.y > 0.5);
        let velocity = self.velocity(now, forces);
        let into = velocity.dot(normal);
        let away = into.abs()
            * if is_floor {
                forces.bounce
            } else {
                forces.bounce.max(LEAST_FROM_WALL)
            };
        (self.position, self.turns) = (self.position(now, forces), self.turns(now));
        (self.since_s, self.bounces) = (now, self.bounces + 1);
        if (is_floor && 2.0 * away <= SHORTEST_HOP_S * forces.gravity.abs())
            || self.bounces == MOST_BOUNCES
        {
            (self.velocity, self.next) = (velocity, Next::Rest);
            return;
        }
        let slowing = if is_floor { GRIP } else { 1.0 };
        self.velocity = (velocity - normal * into) * slowing + normal * away;
        (self.spin, self.next) = (self.spin * GRIP, Next::Look);
    }

    pub fn advance(
        &mut self,
        age_s: f32,
        forces: Forces,
        terrain: &Terrain,
        level: &mut dyn Surroundings,
    ) {
        while self.until_s < age_s {
            match self.next {
                Next::Look => self.look_ahead(forces, terrain, level),
                Next::Bounce(normal) => self.bounce(normal, forces),
                Next::Rest | Next::Lost => return,
            }
        }
    }
}
