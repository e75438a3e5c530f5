//! What rules tell the game, as events to observe.

use bevy::prelude::*;
use oomph::frame::Arguments;
use oomph::{Command, Name, Payload};

use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::{entity_of, from_core};
use crate::{Oomph, OomphUpdate, Playing, property};

/// A rule asks the game to push an entity. The motors in [`control`](crate::control) obey by themselves.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Knockback {
    /// What to push.
    pub entity: Entity,
    /// How fast and which way, in the world's units a second.
    pub velocity: Vec3,
}

/// A `camera_recoil` with `aim` asks the game to turn its aim. One comes on each frame of the throw and of the
/// way back. A [`FollowCamera3d`](crate::control::FollowCamera3d) obeys by itself.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recoil {
    /// The effect's target.
    pub target: Option<Entity>,
    /// How far, to the right and up.
    pub degrees: Vec2,
}

/// A rule's `emit` tells the game something.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Emitted {
    /// The name that the rule gives.
    pub name: Name,
    /// The effect's target, which may have been despawned.
    pub target: Option<Entity>,
    /// The payload of the event that was fired, in the core's terms: in 2D its y points down.
    pub payload: Payload,
}

/// A rule's `call` asks for a method of an entity. Entities have none, so observe this.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Called {
    /// The effect's target.
    pub entity: Entity,
    /// The rule's `method`.
    pub method: Name,
    /// Its `args`, in the core's terms: in 2D their y points down.
    pub args: Arguments,
}

/// A rule's `animate` asks for a clip. Only the game knows its graph's nodes by name, so observe this.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Animate {
    /// The effect's target.
    pub entity: Entity,
    /// The clip to play from its start.
    pub clip: Name,
    /// What to multiply its speed by.
    pub speed: f32,
}

/// A transition has covered the screen: change the level now.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SwapScene {
    /// What [`transition`](crate::OomphCommands::transition) returned.
    pub playing: Playing,
}

/// All that an event started has ended.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finished {
    /// What [`fire`](crate::OomphCommands::fire) returned.
    pub playing: Playing,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OomphUpdate, tell_game.in_set(OomphSystems::Tell));
}

#[deny(clippy::wildcard_enum_match_arm)]
fn tell_game(oomph: ResMut<Oomph>, scene: Scene, mut commands: Commands) {
    let Oomph {
        player,
        handles,
        tickets,
        repeats,
        ..
    } = oomph.into_inner();
    let living = |id: &u64| entity_of(*id).filter(|entity| scene.exists(*entity));
    let mut finished = Vec::new();
    for command in &player.frame().commands {
        match command {
            // The `audio` feature plays these.
            Command::Sound(_) => {}
            Command::Knockback {
                target, velocity, ..
            } => {
                if let Some(entity) = living(target) {
                    let velocity = from_core(scene.tree.space(entity), *velocity);
                    commands.trigger(Knockback { entity, velocity });
                }
            }
            Command::Recoil {
                target, turn_deg, ..
            } => commands.trigger(Recoil {
                target: target.and_then(entity_of),
                degrees: (*turn_deg).into(),
            }),
            Command::Emit {
                name,
                target,
                handle,
                ..
            } => commands.trigger(Emitted {
                name: name.clone(),
                target: target.and_then(entity_of),
                payload: player.payload(*handle).cloned().unwrap_or_default(),
            }),
            Command::SetProperty {
                target,
                name,
                value,
                ..
            } => {
                if let Some(entity) = living(target) {
                    commands.queue(property::set(entity, name.clone(), *value));
                }
            }
            Command::Call {
                target,
                method,
                args,
                ..
            } => {
                if let Some(entity) = living(target) {
                    commands.trigger(Called {
                        entity,
                        method: method.clone(),
                        args: args.clone(),
                    });
                }
            }
            Command::Animate {
                target,
                clip,
                speed,
                ..
            } => {
                if let Some(entity) = living(target) {
                    commands.trigger(Animate {
                        entity,
                        clip: clip.clone(),
                        speed: *speed,
                    });
                }
            }
            Command::SwapScene(handle) => {
                if let Some(&playing) = tickets.get(handle) {
                    commands.trigger(SwapScene { playing });
                }
            }
            Command::Finished(handle) => {
                finished.extend(tickets.remove(handle));
                if !repeats.is_empty() {
                    let repeated = repeats.extract_if(.., |(of, _)| of == handle);
                    finished.extend(repeated.map(|(_, playing)| playing));
                }
            }
            _ => {}
        }
    }
    finished.iter().for_each(|it| _ = handles.remove(it));
    if !finished.is_empty() {
        commands.queue(move |world: &mut World| tell_finished(finished, world));
    }
}

fn tell_finished(all: Vec<Playing>, world: &mut World) {
    // An event has no key until it is first observed, and most games never wait for one.
    if world.event_key::<Finished>().is_none() {
        return;
    }
    for playing in all {
        world.trigger(Finished { playing });
        world.flush();
    }
}
