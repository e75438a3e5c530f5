//! The little game that the rules are shown on. Its origin is the middle of the view, and y is down.

mod act;
mod figures;
mod moves;
pub mod scenery;

use oomph::frame::PropertyValue;
use oomph::{Body, Color, Command, Frame, Id, Name, Point, Surroundings};

pub use self::act::Act;
pub use self::figures::Figure;
use crate::FPS;

pub const HERO: Id = 1;
/// The enemy or the thing that an act is about.
pub const OTHER: Id = 2;
const SHOT: Id = 3;
pub const BAT: Id = 4;
const HOPPER: Id = 5;
/// The enemies that stand in for a recording's targets.
pub const LINEUP: [Id; 5] = [OTHER, 6, 7, 8, 9];
/// The children of a menu.
const CARDS: [Id; 3] = [6, 7, 8];
/// What every label says.
pub const WORDS: &str = "You found 1,250 gold. Well done!";
const ACTORS: Id = 9;
/// What slows a knockback, a second, and what brings it down, in pixels a second squared.
const FRICTION: f32 = 7.0;
const GRAVITY: f32 = 900.0;

/// What the stage does around one signal.
#[derive(Clone, Copy, Debug)]
pub struct Staging {
    pub act: Act,
    /// Whether the player is in a kart.
    pub drives: bool,
    /// Whether the target is sent sliding, to show its trail.
    pub slides: bool,
}

/// One actor, as the game has it before any effect.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub id: Id,
    pub figure: Figure,
    /// The point under its feet, and how far above that it is.
    pub ground: [f32; 2],
    pub lift: f32,
    pub facing: f32,
    pub time_s: f32,
    pub walking: bool,
    pub rotation_deg: f32,
    pub scale: [f32; 2],
    pub modulate: Color,
}

impl Pose {
    fn new(id: Id, figure: Figure, ground: [f32; 2], time_s: f32) -> Self {
        Self {
            id,
            figure,
            ground,
            lift: 0.0,
            facing: 1.0,
            time_s,
            walking: false,
            rotation_deg: 0.0,
            scale: [1.0; 2],
            modulate: Color::WHITE,
        }
    }

    pub fn centre(&self) -> [f32; 2] {
        let [x, y] = self.ground;
        [x, y - self.lift - self.figure.size()[1] / 2.0]
    }

    /// As rules of this `scale` know it.
    pub fn body(&self, scale: f32) -> Body {
        let half = scale * self.figure.size()[1] / 2.0;
        let body = Body::new(self.id).at(self.centre().map(|part| part * scale));
        let side = scale * self.figure.size()[0] / 2.0;
        body.reaching(half, half).spanning(side, side)
    }

    /// Knows the common properties of a Godot node, and passes over the rest.
    fn set(&mut self, name: &str, value: PropertyValue) {
        match (name.trim_start_matches("self_"), value) {
            ("modulate", PropertyValue::Color(color)) => self.modulate = color,
            (name, PropertyValue::Number(number)) => match (name, number as f32) {
                ("modulate:a", alpha) => self.modulate.a = alpha.clamp(0.0, 1.0),
                ("rotation", radians) => self.rotation_deg = radians.to_degrees(),
                ("rotation_degrees", degrees) => self.rotation_deg = degrees,
                ("scale:x", scale) => self.scale[0] = scale,
                ("scale:y", scale) => self.scale[1] = scale,
                _ => {}
            },
            _ => {}
        }
    }
}

/// What the rules have done to one actor.
#[derive(Clone, Default)]
struct Actor {
    /// Its own time since the signal, in frames, so that it is exactly 0 on the signal's frame.
    clock: f32,
    /// How far it has been knocked, sideways and up, and how fast it goes.
    knocked: [f32; 2],
    velocity: [f32; 2],
    properties: Vec<(Name, PropertyValue)>,
    gone: bool,
}

pub struct Stage {
    staging: Staging,
    scale: f32,
    actors: Vec<Actor>,
}

impl Stage {
    /// A stage on which the signal comes after `lead` frames.
    pub fn new(staging: Staging, scale: f32, lead: usize) -> Self {
        let actor = Actor {
            clock: -(lead as f32),
            ..Actor::default()
        };
        Self {
            staging,
            scale,
            actors: vec![actor; ACTORS as usize + 1],
        }
    }

    fn pose(&self, id: Id) -> Option<Pose> {
        let actor = self.actors.get(id as usize).filter(|actor| !actor.gone)?;
        let mut pose = self.staging.pose(id, actor.clock / FPS as f32)?;
        pose.ground[0] += actor.knocked[0];
        pose.lift += actor.knocked[1];
        for (name, value) in &actor.properties {
            pose.set(name, *value);
        }
        Some(pose)
    }

    pub fn locate(&self, id: Id) -> Option<Point> {
        Some(self.pose(id)?.body(self.scale).position)
    }

    /// How a target stands, or stood as it left the stage.
    pub fn last_pose(&self, id: Id) -> Option<Pose> {
        self.pose(id).or_else(|| self.staging.pose(id, 0.0))
    }

    /// Everyone on the stage, from the back to the front.
    pub fn poses(&self) -> Vec<Pose> {
        let mut poses: Vec<_> = (1..=ACTORS).filter_map(|id| self.pose(id)).collect();
        poses.sort_by(|a, b| a.ground[1].total_cmp(&b.ground[1]));
        poses
    }

    /// Carries out a frame's commands, as a game would.
    pub fn obey(&mut self, frame: &Frame) {
        for command in &frame.commands {
            if let Command::Knockback {
                target, velocity, ..
            } = command
                && let Some(actor) = self.actors.get_mut(*target as usize)
            {
                actor.velocity = [velocity[0] / self.scale, -velocity[1] / self.scale];
            } else if let Command::SetProperty {
                target,
                name,
                value,
                ..
            } = command
                && let Some(actor) = self.actors.get_mut(*target as usize)
            {
                actor.properties.retain(|(other, _)| other != name);
                actor.properties.push((name.clone(), *value));
            }
        }
        // What dies stays while an effect shows on it, and through its hit-pause.
        let id = self.staging.act.target();
        let shown = frame.look(id).is_some()
            || frame.time_scale_of(id) == 0.0
            || frame.ghosts.iter().any(|ghost| ghost.target == id)
            || frame
                .commands
                .iter()
                .any(|it| matches!(it, Command::SetProperty { .. }));
        let victim = &mut self.actors[id as usize];
        victim.gone |=
            self.staging.act.is_fatal() && victim.clock >= 0.0 && (!shown || frame.is_replaced(id));
    }

    /// Runs the game for one frame, at the speed that the last frame gave.
    pub fn advance(&mut self, frame: &Frame) {
        for (id, actor) in self.actors.iter_mut().enumerate() {
            let speed = frame.time_scale_of(id as Id) as f32;
            let seconds = speed / FPS as f32;
            let ([x, height], [sideways, up]) = (actor.knocked, actor.velocity);
            actor.clock += speed;
            actor.knocked = [x + sideways * seconds, (height + up * seconds).max(0.0)];
            if self.staging.act == Act::Lineup {
                // They walk back, or a recording's many hits would drive them off the stage.
                actor.knocked[0] *= (-0.5 * FRICTION * seconds).exp();
            }
            actor.velocity = [
                sideways * (-FRICTION * seconds).exp(),
                up - GRAVITY * seconds,
            ];
        }
    }
}

impl Surroundings for Stage {
    fn is_leaving(&mut self, target: Id) -> bool {
        let act = self.staging.act;
        act.is_fatal() && target == act.target() && self.actors[target as usize].clock >= 0.0
    }
}
