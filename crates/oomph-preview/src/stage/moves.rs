//! Where everyone is, as a function of the game's time since the signal.

use oomph::{Body, Id};

use super::{Act, BAT, CARDS, Figure, HERO, HOPPER, LINEUP, OTHER, Pose, SHOT, Staging};

/// The line that the action is on.
const ROAD: f32 = 60.0;
/// Where the player and the other stand, from the middle.
const APART: f32 = 64.0;
const SHOT_SPEED: f32 = 460.0;
const SHOT_HEIGHT: f32 = 9.0;
const WALK_SPEED: f32 = 80.0;
const DRIVE_SPEED: f32 = 190.0;
const JUMP_HEIGHT: f32 = 56.0;
const JUMP_S: f32 = 0.64;

/// How far something has gone that moves at a speed of 1, and then brakes to a stop at `most`.
fn braking(time_s: f32, most: f32) -> f32 {
    let braked = (time_s - 0.6 * most).clamp(0.0, 0.8 * most);
    time_s.min(1.4 * most) - braked * braked / (1.6 * most)
}

fn arc(time_s: f32) -> f32 {
    let share = (time_s / JUMP_S).clamp(0.0, 1.0);
    4.0 * JUMP_HEIGHT * share * (1.0 - share)
}

/// How far a crate has been pushed: one tile in all.
fn shove(time_s: f32) -> f32 {
    160.0 * braking(time_s.max(0.0), 0.2)
}

impl Staging {
    /// An actor as it stands at the moment of the signal.
    pub fn body(&self, id: Id) -> Body {
        self.pose(id, 0.0)
            .map_or(Body::new(id), |pose| pose.body(1.0))
    }

    /// What stands in for the children of the target.
    pub fn children(&self) -> impl Iterator<Item = Body> {
        let ids: &[Id] = if self.act == Act::Menu {
            &CARDS
        } else {
            &[BAT, HOPPER]
        };
        ids.iter().map(|id| self.body(*id))
    }

    /// `None` if it is not on the stage.
    pub fn pose(&self, id: Id, time_s: f32) -> Option<Pose> {
        let place = |time_s| match id {
            HERO => Some(self.hero(time_s)),
            OTHER => self.other(time_s),
            SHOT => self.shot(time_s),
            _ => self.extra(id, time_s),
        };
        let (figure, [mut x, y], lift) = place(time_s)?;
        let walking = place(time_s + 0.01).is_some_and(|(_, next, _)| next[0] - x > 0.1);
        if self.slides && id == self.act.target() {
            x += self.act.direction()[0] * 260.0 * braking(time_s.max(0.0), 0.3);
        }
        let faces_left = matches!(
            figure,
            Figure::Slime | Figure::Boss | Figure::Bat | Figure::Spit
        );
        let mut pose = Pose::new(id, figure, [x, y], time_s);
        (pose.lift, pose.walking) = (lift, walking);
        pose.facing = if faces_left { -1.0 } else { 1.0 };
        Some(pose)
    }

    fn hero(&self, time_s: f32) -> (Figure, [f32; 2], f32) {
        let (figure, speed) = match self.drives {
            true => (Figure::Kart, DRIVE_SPEED),
            false => (Figure::Hero, WALK_SPEED),
        };
        let (after, reach) = (time_s.max(0.0), figure.size()[0] / 2.0);
        let (x, lift) = match self.act {
            Act::Jump => (-30.0 + speed * time_s.min(JUMP_S), arc(time_s)),
            Act::Land => (speed * time_s.min(0.0), arc(time_s + JUMP_S)),
            Act::Dash if self.drives => (
                -150.0 + 0.5 * speed * time_s.min(0.0) + 420.0 * braking(after, 0.8),
                0.0,
            ),
            Act::Dash => (
                -70.0 + speed * time_s.min(0.0) + 560.0 * braking(after, 0.2),
                0.0,
            ),
            Act::Walk => (speed * (braking(time_s, 1.4) - 0.6), 0.0),
            Act::Pickup | Act::Flag => (speed * braking(time_s, 0.5) - reach, 0.0),
            Act::Push => (speed * time_s.min(0.0) - reach - 23.0 + shove(time_s), 0.0),
            Act::Crash => (speed * time_s.min(0.0) - 90.0 * braking(after, 0.2), 0.0),
            Act::Stand => (0.0, 0.0),
            _ => (-APART, 0.0),
        };
        (figure, [x, ROAD], lift)
    }

    fn other(&self, time_s: f32) -> Option<(Figure, [f32; 2], f32)> {
        let (figure, x, lift) = match self.act {
            Act::Strike | Act::Kill | Act::Hurt | Act::Death | Act::Lineup => {
                (Figure::Slime, APART, 0.0)
            }
            Act::BossStrike | Act::BossKill => (Figure::Boss, APART + 16.0, 0.0),
            Act::BossEntrance => (Figure::Boss, APART + 16.0, 2400.0 * time_s.min(0.0).powi(2)),
            Act::Explosion => (Figure::Barrel, APART, 0.0),
            Act::Pickup => (Figure::Coin, 4.0, 8.0),
            Act::Flag => return Some((Figure::Flag, [0.0, ROAD - 8.0], 0.0)),
            Act::Push => (Figure::Crate, shove(time_s), 0.0),
            Act::Crash => (Figure::Crate, 40.0, 0.0),
            Act::Menu => (Figure::Panel, 20.0, 40.0),
            _ => return Some((Figure::Slime, [96.0, 14.0], 0.0)),
        };
        Some((figure, [x, ROAD], lift))
    }

    fn shot(&self, time_s: f32) -> Option<(Figure, [f32; 2], f32)> {
        let muzzle = self.muzzle()[0];
        let (figure, x, flying) = match self.act {
            Act::Fire => (
                Figure::Bolt,
                muzzle + 8.0 + SHOT_SPEED * time_s,
                time_s >= 0.0,
            ),
            Act::Strike | Act::Kill | Act::BossStrike | Act::BossKill | Act::Explosion => {
                let (struck, [at, _], _) = self.other(0.0)?;
                let x = at - struck.size()[0] / 2.0 + SHOT_SPEED * time_s;
                (Figure::Bolt, x, time_s < 0.0 && x > muzzle)
            }
            Act::Hurt | Act::Death => {
                let x = 10.0 - APART - 0.7 * SHOT_SPEED * time_s;
                (Figure::Spit, x, time_s < 0.0 && x < APART - 12.0)
            }
            _ => return None,
        };
        flying.then_some((figure, [x, ROAD], SHOT_HEIGHT))
    }

    /// Where the player's shots start.
    pub fn muzzle(&self) -> [f32; 2] {
        [20.0 - APART, ROAD - SHOT_HEIGHT - 4.0]
    }

    /// Onlookers, who never stop moving, so that a pause or slow motion can be seen.
    fn extra(&self, id: Id, time_s: f32) -> Option<(Figure, [f32; 2], f32)> {
        let (sin, cos) = (2.6 * time_s).sin_cos();
        match id {
            _ if self.act == Act::Menu && CARDS.contains(&id) => Some((
                Figure::Card,
                [34.0 * (id - CARDS[0]) as f32 - 14.0, ROAD + 4.0],
                0.0,
            )),
            BAT => Some((
                Figure::Bat,
                [176.0 + 26.0 * sin, 44.0],
                44.0 + 14.0 * sin * cos,
            )),
            HOPPER => Some((
                Figure::Slime,
                [232.0, 84.0],
                0.3 * arc((1.1 * time_s).rem_euclid(0.8)),
            )),
            _ if self.act != Act::Lineup => None,
            _ => {
                let places = [[124.0, 88.0], [8.0, 36.0], [-140.0, 88.0], [-180.0, 42.0]];
                let (_, place) = LINEUP[1..].iter().zip(places).find(|(it, _)| **it == id)?;
                Some((Figure::Slime, place, 0.0))
            }
        }
    }
}
