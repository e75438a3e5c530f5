//! A pattern as it plays in a game.

use super::Spec;
use super::shots::{self, Flight, Point, Shot, between, length};

/// A bullet in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bullet {
    /// Where it is.
    pub position: [f32; 2],
    /// Its velocity in pixels a second.
    pub velocity: [f32; 2],
    /// Its radius.
    pub radius: f32,
    /// Which of the design's `emitters` fired it, counted from 0.
    pub emitter: usize,
}

/// How a bullet met the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// It reached the hitbox, and is gone.
    Hit,
    /// It came within the graze distance and is moving away again. A bullet grazes once.
    Graze,
}

/// A bullet that met the player during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// How it met the player.
    pub touch: Touch,
    /// The bullet, where it came nearest.
    pub bullet: Bullet,
}

#[derive(Clone, Debug)]
struct Live {
    flight: Flight,
    grazed: bool,
}

/// A playing bullet pattern, from [`Design::bullets`](crate::Design::bullets).
///
/// Bullets are placed by time, and tested along their whole path, so the frame rate changes
/// nothing and a fast bullet cannot jump over the player.
#[derive(Clone, Debug)]
pub struct Pattern {
    spec: Spec,
    shots: Vec<Shot>,
    fired: usize,
    live: Vec<Live>,
    contacts: Vec<Contact>,
    time_s: f64,
    player: Option<Point>,
}

impl Pattern {
    pub(crate) fn new(spec: &Spec) -> Self {
        Self {
            spec: spec.clone(),
            shots: shots::schedule(spec, spec.seed.into()),
            fired: 0,
            live: Vec::new(),
            contacts: Vec::new(),
            time_s: 0.0,
            player: None,
        }
    }

    /// Starts again with no bullets, and with this seed or else the design's.
    pub fn restart(&mut self, seed: Option<u64>) {
        self.shots = shots::schedule(&self.spec, seed.unwrap_or(self.spec.seed.into()));
        (self.fired, self.time_s, self.player) = (0, 0.0, None);
        self.live.clear();
    }

    /// Says that the player has jumped to a new place, and did not pass the bullets in between.
    pub fn teleport(&mut self) {
        self.player = None;
    }

    /// Advances by `delta_s`, in which the player moved straight to `player`, and returns each hit
    /// and graze. With no player, or one at no finite place, nothing is touched, and aimed fire goes
    /// to the design's `start`. A time that is negative or not finite counts as 0.
    pub fn step(&mut self, delta_s: f64, player: Option<[f32; 2]>) -> &[Contact] {
        let delta_s = if delta_s.is_finite() {
            delta_s.clamp(0.0, 1e6)
        } else {
            0.0
        };
        let player = player.filter(|at| at.iter().all(|it| it.is_finite()));
        let player = player.map(|at| at.map(f64::from));
        let to = player.unwrap_or(self.spec.start());
        let from = std::mem::replace(&mut self.player, player).unwrap_or(to);
        let (before, now) = (self.time_s, self.time_s + delta_s);
        self.time_s = now;
        let player_at = |time_s: f64| {
            let share = if delta_s > 0.0 {
                (time_s - before) / delta_s
            } else {
                1.0
            };
            between(from, to, share.clamp(0.0, 1.0))
        };
        // The allowance keeps rounding in the sum of frames from putting a volley a frame late.
        while let Some(shot) = self
            .shots
            .get(self.fired)
            .filter(|it| it.at_s <= now + 1e-9)
        {
            let flight = shot.fire(&self.spec, player_at(shot.at_s));
            self.live.push(Live {
                flight,
                grazed: false,
            });
            self.fired += 1;
        }
        self.contacts.clear();
        let (hitbox, graze) = (self.spec.player.hitbox, self.spec.player.graze);
        self.live.retain_mut(|Live { flight, grazed }| {
            if player.is_none() {
                return now < flight.gone_s;
            }
            let span = [before.max(flight.fired_s), now.min(flight.gone_s)];
            let [first, last] = span.map(|time_s| {
                let (bullet, player) = (flight.at(time_s), player_at(time_s));
                [bullet[0] - player[0], bullet[1] - player[1]]
            });
            let share = nearest_share(first, last);
            let gap = length(between(first, last, share)) - flight.radius - hitbox;
            let hit = gap < 0.0;
            // A graze waits until the bullet draws away, so that a plain hit is not one too.
            if hit || (gap < graze && share < 1.0 && !*grazed) {
                *grazed = true;
                self.contacts.push(Contact {
                    touch: if hit { Touch::Hit } else { Touch::Graze },
                    bullet: bullet(flight, span[0] + (span[1] - span[0]) * share),
                });
            }
            !hit && now < flight.gone_s
        });
        &self.contacts
    }

    /// Every bullet in flight, oldest first.
    pub fn bullets(&self) -> impl ExactSizeIterator<Item = Bullet> {
        (self.live.iter()).map(|live| bullet(&live.flight, self.time_s))
    }

    /// How many bullets overlap a circle now, such as a shield or a second player.
    pub fn touching(&self, centre: [f32; 2], radius: f32) -> usize {
        let overlaps = |bullet: &Bullet| {
            let offset = [0, 1].map(|axis| f64::from(bullet.position[axis] - centre[axis]));
            length(offset) < f64::from(bullet.radius + radius)
        };
        self.bullets().filter(overlaps).count()
    }

    /// Whether every bullet has been fired and has gone.
    pub fn is_finished(&self) -> bool {
        self.fired == self.shots.len() && self.live.is_empty()
    }

    /// The Oomph signal that a graze should fire.
    pub fn graze_signal(&self) -> &str {
        &self.spec.graze_signal
    }
}

fn bullet(flight: &Flight, time_s: f64) -> Bullet {
    Bullet {
        position: flight.at(time_s).map(|it| it as f32),
        velocity: flight.velocity.map(|it| it as f32),
        radius: flight.radius as f32,
        emitter: flight.emitter,
    }
}

/// How far along the line from `first` to `last` it comes nearest to the origin, from 0 to 1.
fn nearest_share(first: Point, last: Point) -> f64 {
    let along = [last[0] - first[0], last[1] - first[1]];
    let squared = along[0] * along[0] + along[1] * along[1];
    if squared < 1e-12 {
        return 1.0;
    }
    (-(first[0] * along[0] + first[1] * along[1]) / squared).clamp(0.0, 1.0)
}
